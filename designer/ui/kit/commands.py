"""Menu items and buttons. A refusal from what they run is shown as a message."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

from designer.ui.kit.buttons import Button, make_primary
from designer.ui.kit.dialogs import refusals_shown
from designer.ui.kit.objects import descendants
from designer.ui.kit.theme import style

Shortcut = QKeySequence.StandardKey | str


def command(
    owner: QWidget,
    text: str,
    run: Callable[[], object],
    shortcut: Shortcut = "",
    *,
    local: bool = False,
) -> QAction:
    """Make an action for menus, buttons and keys.

    A shortcut works while the owner is on show, or if `local` only while it has the focus.
    """
    action = QAction(text, owner)
    action.triggered.connect(_guarded(owner, run))
    if shortcut:
        if shortcut == "Del":
            # A Mac's keyboard has only Backspace, and calls it Delete.
            action.setShortcuts([QKeySequence("Del"), QKeySequence("Backspace")])
        elif isinstance(shortcut, str):
            action.setShortcut(QKeySequence(shortcut))
        else:
            action.setShortcuts(shortcut)
        if local:
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        owner.addAction(action)
        # In a menu that has been opened, its key would work though the owner were hidden.
        hold_key(action, lambda: not owner.isVisible())
    return action


def hold_key(action: QAction, held: Callable[[], bool]) -> None:
    """Keep the shortcut from running the command while `held` says so. Its menu item still does."""
    action.installEventFilter(_KeyHold(action, held))


class _KeyHold(QObject):
    def __init__(self, action: QAction, held: Callable[[], bool]) -> None:
        super().__init__(action)
        self._held = held

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.Shortcut and self._held()


def button(text: str, run: Callable[[], object], *, primary: bool = False) -> QPushButton:
    made = Button(text)
    made.clicked.connect(_guarded(made, run))
    if primary:
        make_primary(made)
    return made


def button_for(action: QAction, text: str = "", *, primary: bool = False) -> QPushButton:
    """A button that runs the command, and is enabled when it is."""
    made = button(text or action.text().replace("&", ""), action.trigger, primary=primary)
    made.setEnabled(action.isEnabled())
    action.enabledChanged.connect(made.setEnabled)
    return made


def menu_button(text: str, fill: Callable[[QMenu], object]) -> QPushButton:
    made = Button(text)
    made.setMenu(lazy_menu(made, "", fill))
    return made


def lazy_menu(parent: QWidget, title: str, fill: Callable[[QMenu], object]) -> QMenu:
    """A menu that is filled afresh each time that it opens, so it is never out of date."""

    def refill() -> None:
        _clear(menu)
        with refusals_shown(_opener(menu)):
            fill(menu)

    menu = QMenu(title, parent)
    style(menu, "QMenu {{ menu-scrollable: 1; }}")
    menu.aboutToShow.connect(refill)
    empty_menu(menu)
    return menu


def empty_menu(menu: QMenu) -> None:
    """Leave it one idle item until it is next filled, since macOS hides a menu that has none."""
    _clear(menu)
    menu.addAction("…").setEnabled(False)


def _clear(menu: QMenu) -> None:
    for submenu in descendants(menu, QMenu):
        submenu.deleteLater()
    # Not `clear`, after which PySide takes a lasting submenu's action for deleted.
    for action in menu.actions():
        menu.removeAction(action)
        if action.parent() is menu:
            action.deleteLater()


def add_item(menu: QMenu, text: str, run: Callable[[], object]) -> QAction:
    """An item that lasts until the menu is next filled."""
    action = menu.addAction(text)
    action.triggered.connect(_guarded(_opener(menu), run))
    return action


def add_commands(menu: QMenu, *actions: QAction | None) -> None:
    """Add commands to a menu. None is a separator."""
    for action in actions:
        if action is None:
            menu.addSeparator()
        else:
            menu.addAction(action)


def finish_typing(form: QWidget) -> None:
    """Have what is half typed reported, since a shortcut leaves the focus in its box."""
    typing = form.focusWidget()
    if typing and typing.hasFocus():
        typing.clearFocus()
        typing.setFocus()


def leave_undo_to_window(editor: QWidget) -> None:
    """Make Undo in this editor mean the campaign's, since its changes are stored at once."""
    editor.installEventFilter(_UndoPass(editor))


class _UndoPass(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        half_typed = isinstance(watched, QLineEdit) and watched.isModified()
        keys = QKeySequence.StandardKey
        return not half_typed and (event.matches(keys.Undo) or event.matches(keys.Redo))


def _guarded(owner: QWidget, run: Callable[[], object]) -> Callable[[], None]:
    def guarded() -> None:
        with refusals_shown(owner):
            run()

    return guarded


def _opener(menu: QWidget) -> QWidget:
    """The widget behind any depth of submenus, since a menu is a window of its own."""
    return _opener(menu.parentWidget()) if isinstance(menu, QMenu) else menu
