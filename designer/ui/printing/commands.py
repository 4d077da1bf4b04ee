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
    """A submenu for Markdown, and for pictures of each ship."""

    def fill(menu: QMenu) -> None:
        from designer.ui.printing import exports

        def save(picture: exports.Picture) -> None:
            exports.save_pictures(view, ships(), picture)

        add_item(menu, "&Copy as Markdown", lambda: exports.copy_markdown(view, subject()))
        add_item(menu, "Save as &Markdown…", lambda: exports.save_markdown(view, subject()))
        if pictures:
            menu.addSeparator()
            for item, picture in exports.PICTURES.items():
                add_item(menu, item, partial(save, picture))
            add_item(
                menu, "Print deck at an &inch a square…", lambda: exports.print_decks(view, ships())
            )

    def ships() -> Ships:
        chosen = subject()
        return chosen.ships if isinstance(chosen, FleetRecord) else chosen

    return lazy_menu(view, title, fill).menuAction()
