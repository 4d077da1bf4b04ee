"""Choosing who fights at the table, and who steers."""

from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout, QLayout, QWidget

from designer.campaign.campaign import Campaign
from designer.campaign.encounters import Setup
from designer.ui.duel.setup_panel import SetupPanel
from designer.ui.kit.commands import finish_typing
from designer.ui.kit.dialogs import FormDialog, name_box
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.objects import descendants

_ROOMY = 560
_STEERING = {
    "Side A by hand, side B by captains": (True, False),
    "Side B by hand, side A by captains": (False, True),
    "Both sides by hand": (True, True),
    "Both sides by captains": (False, False),
}


def ask_to_begin(
    parent: QWidget,
    campaign: Campaign,
    setup: Setup | None,
    begin: Callable[[Setup, tuple[bool, bool], str], None],
) -> None:
    """Ask how a new battle is to start.

    `begin` is given the setup, whether each side is steered by hand, and the battle's name.
    """
    panel, name, form = SetupPanel(campaign, batch=False), name_box("Name"), QFormLayout()
    panel.refresh()
    if setup:
        panel.show_setup(setup)
    name.setPlaceholderText("After the encounter, or the ships")
    steering = ChoiceBox("Who steers", tuple((text, text) for text in _STEERING))
    form.addRow("&Who steers", steering)
    form.addRow("&Name", name)

    def accept() -> None:
        finish_typing(panel)
        title = name.text().strip() or panel.encounter.currentText()
        begin(panel.setup, _STEERING[steering.currentData()], title)

    dialog = FormDialog(parent, "New battle", "Set the ships out", accept, (panel, 1), form)
    panel.changed.connect(dialog.reason.hide)
    # Until they are first shown, the filled-in parts do not say how much room they now need.
    for layout in reversed(descendants(panel, QLayout)):
        layout.invalidate()
        layout.activate()
    dialog.fit_around(panel.area, panel.minimumWidth() + 24)
    # The sides may yet be filled, and their lists need room.
    dialog.resize(dialog.width(), max(dialog.height(), 0 if setup else _ROOMY))
    dialog.open()
    panel.encounter.setFocus()
