"""The commands by which a view offers printing and the exports. The rest is imported on use."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from designer.campaign.encounters import Setup
from designer.campaign.records import encounter_to_print
from designer.exchange.record import FleetRecord
from designer.model.errors import Refusal
from designer.ui.kit.commands import add_item, command, lazy_menu
from designer.ui.kit.objects import descendants
from designer.ui.workspace import View

if TYPE_CHECKING:
    from designer.ui.printing.exports import Subject

_PRINT = "print"


def print_command(view: View, text: str, run: Callable[[], object]) -> QAction:
    """The view's command for Ctrl+P and for File > Print."""
    action = command(view, text, run, QKeySequence.StandardKey.Print)
    action.setObjectName(_PRINT)
    return action


def print_view(view: QWidget | None) -> None:
    actions = descendants(view, QAction) if view else []
    action = next((each for each in actions if each.objectName() == _PRINT), None)
    if not action or not action.isEnabled():
        raise Refusal(
            "There is nothing to print here. Choose a design in the Shipyard, a fleet in Fleets, "
            "or both sides of a fight in Duel."
        )
    action.trigger()


def preview(view: View, subject: "Subject") -> None:
    from designer.drawing.sheets.printout import fleet_printout, ships_printout
    from designer.ui.printing.preview import PrintPreview

    if isinstance(subject, FleetRecord):
        PrintPreview(view, fleet_printout(subject)).open()
    else:
        PrintPreview(view, ships_printout(subject)).open()


def preview_encounter(view: View, setup: Setup, name: str) -> None:
    from designer.drawing.sheets.printout import encounter_printout
    from designer.ui.printing.preview import PrintPreview

    PrintPreview(view, encounter_printout(*encounter_to_print(view.campaign, setup), name)).open()


def export_menu(view: View, title: str, subject: Callable[[], "Subject"]) -> QAction:
    """A submenu: Markdown, and for a single ship her deck plan."""

    def fill(menu: QMenu) -> None:
        from designer.ui.printing import exports

        chosen = subject()
        add_item(menu, "&Copy as Markdown", partial(exports.copy_markdown, view, chosen))
        add_item(menu, "Save as &Markdown…", partial(exports.save_markdown, view, chosen))
        if isinstance(chosen, tuple) and len(chosen) == 1:
            for kind in exports.PICTURES:
                save = partial(exports.save_deck, view, chosen[0], kind)
                add_item(menu, f"Save deck plan as &{kind}…", save)

    return lazy_menu(view, title, fill).menuAction()
