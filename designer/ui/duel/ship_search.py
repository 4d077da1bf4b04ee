"""One searchable list of every design, fleet and ship, from which both sides are filled."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from designer.campaign import library
from designer.campaign.campaign import Campaign
from designer.campaign.encounters import Pick, pick_of, sortie
from designer.campaign.fleet import fleets
from designer.campaign.fleet.roster import Roster
from designer.campaign.ship import Ship
from designer.model.collation import search_key, search_terms
from designer.model.engagement import MAX_SHIPS_A_SIDE
from designer.model.errors import Refusal
from designer.ui.kit.commands import button
from designer.ui.kit.dialogs import Dialog
from designer.ui.kit.forms.number_box import NumberBox
from designer.ui.kit.keyboard.keys import ENTER
from designer.ui.kit.layout import column, row
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label, restate


@dataclass(frozen=True)
class Offer:
    name: str
    source: str
    #: A design's pick; or else what reads the ships, since a fleet may have thousands.
    design: Pick | None = None
    ships: Callable[[], list[Ship]] = list


class ShipSearch(Dialog):
    """Finds ships for a fight. It stays open, so that one visit fills both sides."""

    def __init__(
        self,
        parent: QWidget,
        campaign: Campaign,
        ruleset: str,
        side: int,
        add: Callable[[int, tuple[Pick, ...]], str],
    ) -> None:
        """Designs of `ruleset` come first, and Enter adds to `side`.

        `add` does it, and says how the sides then stand.
        """
        super().__init__(parent.window())
        self.setWindowTitle("Add ships")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(620, 520)
        self._side, self._add_picks = side, add
        self._offers = [(search_key(f"{o.name} {o.source}"), o) for o in _offers(campaign, ruleset)]
        self.search = QLineEdit()
        self.search.setAccessibleName("Search")
        self.search.setPlaceholderText("Search by name, hull, ruleset or fleet")
        self.search.setClearButtonEnabled(True)
        self.table = Table[Offer](
            "Designs, fleets and ships",
            [
                Column("Name", lambda each: each.name, wide=True),
                Column("From", lambda each: each.source, wide=True),
            ],
            "Nothing has all those words.",
            several=True,
        )
        self.quantity = NumberBox("How many of each design", 1, MAX_SHIPS_A_SIDE)
        self.quantity.setValue(1)
        self.outcome = label(wrap=True)
        adders = (
            button(f"Add to side {seat}", partial(self._add, number), primary=number == side)
            for number, seat in enumerate("AB")
        )
        foot = row(label("How many"), self.quantity, *adders, None, button("Close", self.accept))
        self.setLayout(column(self.search, (self.table, 1), self.outcome, foot, margin=12))
        self.search.textChanged.connect(self._narrow)
        self.table.doubleClicked.connect(lambda: self._add(side))
        self._narrow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter adds, and the arrows move through the list while the search box has the focus."""
        if event.key() in ENTER:
            self._add(self._side)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.search.hasFocus():
            self.table.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _narrow(self) -> None:
        found = self._offers
        for word in search_terms(self.search.text()):
            found = [each for each in found if word in each[0]]
        self.table.show_rows([offer for _, offer in found])
        self.table.select_places([0] if found else [])

    def _add(self, side: int) -> None:
        try:
            if not (chosen := self.table.selected()):
                raise Refusal("Choose a design, a fleet or a ship.")
            count = self.quantity.whole()
            picks = [each.design for each in chosen if each.design for _ in range(count)]
            ships = list({ship.id: ship for each in chosen for ship in each.ships()}.values())
            going, behind = sortie(ships) if ships else ([], "")
            sides = self._add_picks(side, (*picks, *map(pick_of, going)))
        except Refusal as refusal:
            restate(self.outcome, str(refusal), "bad")
        else:
            restate(self.outcome, f"{sides} {behind}")
            self.search.selectAll()


def _offers(campaign: Campaign, ruleset: str) -> Iterator[Offer]:
    designs, order = library.designs(campaign).items(), [ruleset, *campaign.rulebook]
    for design_id, design in sorted(designs, key=lambda each: order.index(each[1].ruleset)):
        rules = campaign.rulebook[design.ruleset]
        source = f"{rules.about.name} design, {rules.catalogue.hulls[design.hull].name}"
        yield Offer(design.name, source, Pick(library.DESIGNS, design_id, design.name))
    for fleet in fleets.fleets(campaign):
        if roster := Roster(campaign, fleet.id):
            yield Offer(
                fleet.name, "The whole fleet", None, partial(fleets.ships, campaign, fleet.id)
            )
            for line, name in enumerate(roster.names()):
                yield Offer(name, fleet.name, None, partial(_ship, roster, line))


def _ship(roster: Roster, line: int) -> list[Ship]:
    return [roster[line]]
