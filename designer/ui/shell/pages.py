"""The window's views, in the order of their tabs. Each is imported when it is first wanted."""

from collections.abc import Callable
from dataclasses import dataclass

from designer.campaign.catalogues import CATALOGUE
from designer.campaign.calendar import CALENDAR
from designer.campaign.encounters import ENCOUNTERS, Setup
from designer.campaign.fleets import FLEETS, SHIPS
from designer.campaign.history import Focus
from designer.campaign.library import DESIGNS
from designer.campaign.log import LOG
from designer.campaign.refits import REFITS
from designer.ui.workspace import View, Workspace


@dataclass(frozen=True)
class Page:
    title: str
    build: Callable[[Workspace], View]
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


def _shipyard(workspace: Workspace) -> View:
    from designer.ui.shipyard.view import ShipyardView

    return ShipyardView(workspace)


def _fleets(workspace: Workspace) -> View:
    from designer.ui.fleets.view import FleetsView

    return FleetsView(workspace)


def _duel(workspace: Workspace) -> View:
    from designer.ui.duel.view import DuelView

    return DuelView(workspace)


def _compare(workspace: Workspace) -> View:
    from designer.ui.compare.view import CompareView

    return CompareView(workspace)


def _rules(workspace: Workspace) -> View:
    from designer.ui.rules.view import RulesView

    return RulesView(workspace)


def _range(workspace: Workspace) -> View:
    from designer.ui.range.view import RangeView

    return RangeView(workspace)


PAGES = (
    Page("Shipyard", _shipyard, (DESIGNS, REFITS), menu="&Design"),
    Page("Fleets", _fleets, (FLEETS, SHIPS, LOG, CALENDAR), menu="F&leet"),
    Page("Duel", _duel, (ENCOUNTERS,), (Setup,)),
    Page("Compare", _compare),
    Page("Range", _range),
    Page("Rules", _rules, (CATALOGUE,), menu="&Rules"),
)
