"""The dialog that builds a named ship from a design and adds her to a fleet."""

from PySide6.QtWidgets import QFormLayout, QWidget

from designer.campaign import fleets, library
from designer.campaign.history import Focus
from designer.model.errors import Refusal
from designer.rules.summary import is_legal
from designer.ui.kit.dialogs import FormDialog, name_box
from designer.ui.kit.editors import ChoiceBox
from designer.ui.workspace import Workspace


def ask_to_commission(
    parent: QWidget, workspace: Workspace, design_id: int | None = None, fleet_name: str = ""
) -> None:
    campaign = workspace.campaign
    designs = library.designs(campaign)
    if not designs:
        raise Refusal("There is no design to build. Make one in the Shipyard first.")
    built_to, name, fleet = ChoiceBox("Design"), name_box("Ship's name"), ChoiceBox("Fleet")
    for each, design in designs.items():
        rules = workspace.rules(design)
        mark = "" if is_legal(rules, design) else ", illegal"
        hull = rules.catalogue.hulls[design.hull].name
        built_to.addItem(f"{design.name} ({rules.about.name}, {hull}{mark})", each)
    fleet.setEditable(True)
    fleet.setToolTip("Type another name to start a new fleet.")
    fleet.addItems([each.name for each in fleets.fleets(campaign)] or ["First Fleet"])
    fleet.setCurrentText(fleet_name or fleet.currentText())

    def suggest_name() -> None:
        if not name.isModified():
            name.setText(designs[built_to.currentData()].name)
            name.selectAll()

    def build() -> None:
        order = (name.text(), designs[built_to.currentData()])
        (ship_id,) = fleets.add_ships(campaign, fleet.currentText(), [order])
        workspace.reveal.emit(Focus(fleets.SHIPS, ship_id))

    built_to.choose(design_id or next(iter(designs)))
    built_to.currentIndexChanged.connect(suggest_name)
    suggest_name()
    form = QFormLayout()
    form.addRow("&Design", built_to)
    form.addRow("&Name", name)
    form.addRow("&Fleet", fleet)
    FormDialog(parent, "Add a ship to a fleet", "Add her", build, form).open()
    (name if design_id else built_to).setFocus()
