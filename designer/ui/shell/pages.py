"""The window's views, in the order of their tabs. None is imported before the window is up."""

from collections.abc import Callable
from dataclasses import dataclass

from designer.campaign.books.calendar import CALENDAR
from designer.campaign.books.log import LOG
from designer.campaign.encounters import ENCOUNTERS, Setup
from designer.campaign.fleet.fleets import FLEETS
from designer.campaign.history import Focus
from designer.campaign.library import DESIGNS
from designer.campaign.rulebook.catalogues import CATALOGUE
from designer.campaign.ship import SHIPS
from designer.campaign.table.battles import TABLE_BATTLES, Invitation
from designer.campaign.yard.refits import REFITS
from designer.ui.workspace import FirstShip, View


@dataclass(frozen=True)
class Page:
    title: str
    #: The name of its icon, and what it is for in a few words.
    icon: str
    purpose: str
    load: Callable[[], type[View]]
    #: The tables whose rows it can reveal, and the other kinds of thing.
    tables: tuple[str, ...] = ()
    kinds: tuple[type, ...] = ()
    #: The title of its own menu, if it has one.
    menu: str = ""

    def shows(self, subject: object) -> bool:
        return (
            subject.table in self.tables
            if isinstance(subject, Focus)
            else isinstance(subject, self.kinds)
        )


def _shipyard() -> type[View]:
    from designer.ui.shipyard.view import ShipyardView

    return ShipyardView


def _fleets() -> type[View]:
    from designer.ui.fleets.view import FleetsView

    return FleetsView


def _duel() -> type[View]:
    from designer.ui.duel.view import DuelView

    return DuelView


def _table() -> type[View]:
    from designer.ui.table.view import TableView

    return TableView


def _compare() -> type[View]:
    from designer.ui.compare.view import CompareView

    return CompareView


def _rules() -> type[View]:
    from designer.ui.rules.view import RulesView

    return RulesView


def _range() -> type[View]:
    from designer.ui.range.view import RangeView

    return RangeView


PAGES = (
    Page(
        "Shipyard",
        "drafting-compass",
        "Design a ship",
        _shipyard,
        (DESIGNS, REFITS),
        (FirstShip,),
        menu="&Design",
    ),
    Page(
        "Fleets",
        "ship",
        "Keep ships, money and the log",
        _fleets,
        (FLEETS, SHIPS, LOG, CALENDAR),
        menu="F&leet",
    ),
    Page("Duel", "swords", "See the odds of a fight", _duel, (ENCOUNTERS,), (Setup,)),
    Page("Compare", "chart-column", "Set designs against each other", _compare),
    Page("Range", "target", "Try one shot at figures on a field", _range),
    Page(
        "Rules",
        "book-open",
        "Read and change the rules' numbers",
        _rules,
        (CATALOGUE,),
        menu="&Rules",
    ),
    Page(
        "Table",
        "dices",
        "Play a battle, round by round",
        _table,
        (TABLE_BATTLES,),
        (Invitation,),
        menu="&Table",
    ),
)
