"""One side of a battle: a ship, or several."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.campaign.campaign import Campaign
from designer.campaign.encounters import Pick
from designer.campaign.ship import SHIPS
from designer.ui.kit.commands import button_for, command
from designer.ui.kit.layout import column, panel, row
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label, tip
from designer.ui.ship_widgets.ship_picker import ShipPicker


class SideBox(QWidget):
    #: With the name of the undo step.
    changed = Signal(str)

    def __init__(self, campaign: Campaign, name: str) -> None:
        super().__init__()
        self._name = name
        self.picks: tuple[Pick, ...] = ()
        self.picker = ShipPicker(campaign, name, whole_fleets=True)
        self.adder = ShipPicker(campaign, f"Add a ship to {name}", whole_fleets=True)
        self.adder.setText("+")
        self.adder.setToolTip(tip(self.adder.accessibleName()))
        self.adder.setFixedWidth(44)
        self.table = Table[tuple[int, Pick]](
            f"Ships of {name}", [Column("Ship", lambda each: each[1].name, wide=True)], several=True
        )
        self.table.horizontalHeader().hide()
        self.table.setFixedHeight(3 * self.table.verticalHeader().defaultSectionSize() + 4)
        take_out = command(self.table, "Take out", self._take_out, "Del", local=True)
        self._list = panel(row((self.table, 1), column(button_for(take_out), None)))
        self.setLayout(
            column(row(label(name, "heading"), (self.picker, 1), self.adder), self._list)
        )
        self.picker.picked.connect(lambda picks: self._change(picks, f"choose {name}"))
        self.adder.picked.connect(self._add)
        self.show_picks(())

    def show_picks(self, picks: tuple[Pick, ...]) -> None:
        self.picks = picks
        text = (
            f"{len(picks)} ships" if len(picks) > 1 else picks[0].name if picks else "Choose a ship"
        )
        self.picker.show_choice(text)
        self.table.show_rows(list(enumerate(picks)))
        self._list.setVisible(len(picks) > 1)

    def _change(self, picks: tuple[Pick, ...], what: str) -> None:
        self.show_picks(tuple(picks))
        self.changed.emit(what)

    def _add(self, picks: tuple[Pick, ...]) -> None:
        """Add ships to the side.

        A design may be added many times; a fleet ship is only one ship.
        """
        aboard = {pick.id for pick in self.picks if pick.table == SHIPS}
        new = (pick for pick in picks if pick.table != SHIPS or pick.id not in aboard)
        self._change((*self.picks, *new), f"add to {self._name}")

    def _take_out(self) -> None:
        gone = {index for index, _ in self.table.selected()}
        left = tuple(pick for index, pick in enumerate(self.picks) if index not in gone)
        self._change(left, f"take out of {self._name}")
