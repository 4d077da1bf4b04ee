"""One side of a battle: a ship, or a roster of several with their quantities."""

from collections import Counter

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.campaign.campaign import Campaign
from designer.campaign.encounters import Pick
from designer.campaign.ship import SHIPS
from designer.model.engagement import MAX_SHIPS_A_SIDE
from designer.model.errors import Refusal
from designer.ui.kit.commands import button, button_for, command
from designer.ui.kit.layout import column, panel, row
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label, tip
from designer.ui.ship_widgets.ship_picker import ShipPicker

_MOST_LINES = 5


class SideBox(QWidget):
    #: With the name of the undo step.
    changed = Signal(str)
    search_wanted = Signal()

    def __init__(self, campaign: Campaign, name: str) -> None:
        super().__init__()
        self._name = name
        self.picks: tuple[Pick, ...] = ()
        self.picker = ShipPicker(campaign, name, whole_fleets=True)
        self.adder = button("Add…", self.search_wanted.emit)
        self.adder.setAccessibleName(f"Add ships to {name}")
        self.adder.setToolTip(tip("Search the designs and fleets, and add any number of ships"))
        self.adder.setFixedWidth(self.fontMetrics().horizontalAdvance("Add…") + 20)
        self.table = Table[tuple[Pick, int]](
            f"Ships of {name}",
            [
                Column("No.", lambda each: f"{each[1]} ×", numeric=True),
                Column("Ship", lambda each: each[0].name, wide=True),
            ],
            several=True,
        )
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setMinimumSectionSize(0)
        more = command(self.table, "One more", self._one_more, "+", local=True)
        fewer = command(self.table, "One fewer", self._one_fewer, "-", local=True)
        take_out = command(self.table, "Take out", self._take_out, "Del", local=True)
        self._changes = more, fewer, take_out
        self.table.picked.connect(self._offer_changes)
        self._list = panel(column(self.table, row(*map(button_for, (more, fewer, take_out)))))
        heading = label(name, "heading")
        heading.setFixedWidth(heading.fontMetrics().horizontalAdvance("Side W"))
        self.setLayout(column(row(heading, (self.picker, 1), self.adder), self._list))
        self.picker.picked.connect(lambda picks: self._change(picks, f"choose {name}"))
        self.show_picks(())

    def show_picks(self, picks: tuple[Pick, ...]) -> None:
        self.picks, chosen = picks, self._chosen()
        text = (
            f"{len(picks)} ships" if len(picks) > 1 else picks[0].name if picks else "Choose a ship"
        )
        self.picker.show_choice(text)
        roster = list(Counter(picks).items())
        self.table.show_rows(roster, lambda each: each[0] in chosen or len(roster) == 1)
        lines = min(len(roster), _MOST_LINES)
        self.table.setFixedHeight(self.table.height_for(lines))
        self._list.setVisible(len(picks) > 1)
        self._offer_changes()

    def add(self, picks: tuple[Pick, ...]) -> None:
        """Put a ship on this side.

        A design may be added many times; a fleet ship is only one ship.
        """
        aboard = {pick.id for pick in self.picks if pick.table == SHIPS}
        new = [pick for pick in picks if pick.table != SHIPS or pick.id not in aboard]
        if not new:
            raise Refusal(f"A fleet's ship is only one ship, and {self._name} has her already.")
        if (count := len(self.picks) + len(new)) > MAX_SHIPS_A_SIDE:
            raise Refusal(f"{self._name} would have {count} ships; the most is {MAX_SHIPS_A_SIDE}.")
        self._change((*self.picks, *new), f"add to {self._name}")

    def _change(self, picks: tuple[Pick, ...], what: str) -> None:
        self.show_picks(tuple(picks))
        self.changed.emit(what)

    def _offer_changes(self) -> None:
        for action in self._changes:
            action.setEnabled(bool(self._chosen()))

    def _chosen(self) -> list[Pick]:
        return [pick for pick, _ in self.table.selected()]

    def _one_more(self) -> None:
        if chosen := self._chosen():
            self.add(tuple(chosen))

    def _one_fewer(self) -> None:
        backward = list(reversed(self.picks))
        for pick in self._chosen():
            backward.remove(pick)
        self._change(tuple(reversed(backward)), f"take out of {self._name}")

    def _take_out(self) -> None:
        gone = self._chosen()
        left = tuple(pick for pick in self.picks if pick not in gone)
        self._change(left, f"take out of {self._name}")
