"""The Help menu. What it opens is imported when it is first wanted."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from designer.ui.kit.commands import add_commands, command


def fill_help(menu: QMenu, window: QWidget, welcome: Callable[[], None]) -> None:
    about = command(window, "&About Hardpoint", lambda: _show_about(window))
    about.setMenuRole(QAction.MenuRole.AboutRole)
    manual = command(window, "&Manual", lambda: _show_manual(window), "F1")
    add_commands(menu, manual, command(window, "&Welcome…", welcome), None, about)


def _show_manual(window: QWidget) -> None:
    from designer.ui.manual.window import show_manual

    show_manual(window)


def _show_about(window: QWidget) -> None:
    from designer.ui.shell.about import AboutBox

    AboutBox(window).open()
