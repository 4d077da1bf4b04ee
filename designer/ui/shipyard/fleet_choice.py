"""The dialog that adds a ship of each of several designs to a fleet."""

from collections.abc import Sequence

from designer.campaign.fleet import fleets
from designer.campaign.history import Focus
from designer.campaign.ship import SHIPS
from designer.model.design import Design
from designer.model.words import counted
from designer.ui.kit.dialogs import FormDialog
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.text import label
from designer.ui.workspace import View


def ask_for_fleet(view: View, designs: Sequence[Design]) -> None:
    def add() -> None:
        built = [(design.name, design) for design in designs]
        ships = fleets.add_ships(view.campaign, fleet.currentText(), built)
        view.workspace.reveal.emit(Focus(SHIPS, ships[0]))

    fleet = ChoiceBox("Fleet")
    fleet.setEditable(True)
    fleet.addItems([each.name for each in fleets.fleets(view.campaign)] or ["First Fleet"])
    if name := fleet.lineEdit():
        name.selectAll()
    note = "Each is named after her design, and is not paid for. Type a name to start a new fleet."
    if any(design.company for design in designs):
        note += (
            " Named people who are aboard another ship stay there, and hired hands serve instead."
        )
    title = f"Add {counted(len(designs), 'ship')} to a fleet"
    FormDialog(
        view, title, "Add them", add, label("Fleet"), fleet, label(note, "faint", wrap=True)
    ).open()
