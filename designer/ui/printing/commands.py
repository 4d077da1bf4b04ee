"""The commands by which a view offers printing and the exports. The rest is imported on use."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QStackedWidget

from designer.exchange.record import FleetRecord, Printable, Ships
from designer.model.errors import Refusal
from designer.ui.kit.commands import add_item, command, lazy_menu
from designer.ui.kit.objects import descendants
from designer.ui.workspace import View

_PRINT = "print"


def print_command(
    view: View, text: str, subject: Callable[[], Printable], *, main: bool = True
) -> QAction:
    """A command that opens the preview.

    A view's main one is also run by Ctrl+P and File > Print.
    """

    def preview() -> None:
        from designer.drawing.sheets.printout import printout_of
        from designer.ui.printing.preview import PrintPreview

        PrintPreview(view, printout_of(subject())).open()

    action = command(view, text, preview, QKeySequence.StandardKey.Print if main else "")
    action.setObjectName(_PRINT if main else "")
    return action


def print_view(views: QStackedWidget | None) -> None:
    """Run the main print command of the view that is on show."""
    actions = descendants(views.currentWidget(), QAction) if views else []
    action = next((each for each in actions if each.objectName() == _PRINT), None)
    if not action or not action.isEnabled():
        raise Refusal(
            "There is nothing to print here. Choose a design in the Shipyard, a fleet in Fleets, "
            "or both sides of a fight in Duel."
        )
    action.trigger()


def export_menu(
    view: View, title: str, subject: Callable[[], Ships | FleetRecord], *, pictures: bool = True
) -> QAction:
    """A submenu for Markdown, and for the deck plan."""

    def fill(menu: QMenu) -> None:
        from designer.ui.printing import exports

        def save_deck(kind: str) -> None:
            chosen = subject()
            exports.save_decks(
                view, chosen.ships if isinstance(chosen, FleetRecord) else chosen, kind
            )

        add_item(menu, "&Copy as Markdown", lambda: exports.copy_markdown(view, subject()))
        add_item(menu, "Save as &Markdown…", lambda: exports.save_markdown(view, subject()))
        for kind in exports.PICTURES if pictures else ():
            add_item(menu, f"Save deck plan as &{kind}…", partial(save_deck, kind))

    return lazy_menu(view, title, fill).menuAction()
