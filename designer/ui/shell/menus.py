"""The menu bar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QTabBar

from designer.model.errors import Refusal
from designer.rules.registry import RULESETS
from designer.ui.kit.commands import (
    add_commands,
    add_item,
    command,
    empty_menu,
    hold_key,
    lazy_menu,
)
from designer.ui.kit.text import no_mnemonic
from designer.ui.kit.theme import CHOICES, theme
from designer.ui.preferences import Preferences
from designer.ui.printing.commands import print_view
from designer.ui.shell.campaign_files import CampaignFiles
from designer.ui.shell.campaign_pages import CampaignPages
from designer.ui.shell.drops import FileDrops
from designer.ui.shell.help_menu import fill_help
from designer.ui.shell.pages import PAGES, Page
from designer.ui.workspace import View

_Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(
        self,
        window: QMainWindow,
        tabs: QTabBar,
        files: CampaignFiles,
        drops: FileDrops,
        preferences: Preferences,
        pages: Callable[[], CampaignPages | None],
    ) -> None:
        super().__init__(window)
        self._window, self._tabs = window, tabs
        self._preferences, self._pages = preferences, pages
        self.undo = command(window, "&Undo", partial(self._travel, backward=True), _Key.Undo)
        self.redo = command(window, "&Redo", partial(self._travel, backward=False), _Key.Redo)
        hold_key(self.undo, partial(self._show_first, backward=True))
        hold_key(self.redo, partial(self._show_first, backward=False))
        redo_keys = [
            *QKeySequence.keyBindings(_Key.Redo),
            QKeySequence("Ctrl+Y"),
            QKeySequence("Ctrl+Shift+Z"),
        ]
        self.redo.setShortcuts(list({keys.toString(): keys for keys in redo_keys}.values()))
        bar = window.menuBar()
        self._fill_file(bar.addMenu("&File"), files, drops)
        add_commands(bar.addMenu("&Edit"), self.undo, self.redo)
        self._page_menus = [self._page_menu(page) for page in PAGES if page.menu]
        tabs.currentChanged.connect(self._empty_page_menus)
        self._fill_view(bar.addMenu("&View"))
        fill_help(bar.addMenu("&Help"), window, self.welcome)
        self._files = files

    def welcome(self) -> None:
        from designer.ui.welcome.dialog import Welcome

        if not (pages := self._pages()):
            raise Refusal("Open a campaign first, or start one.")
        start = partial(self._files.ask_to_create, with_sample=True)
        Welcome(self._window, pages.workspace, start).open()

    def update_commands(self) -> None:
        pages = self._pages()
        for action, verb, backward in ((self.undo, "&Undo", True), (self.redo, "&Redo", False)):
            step = pages.undoing.next_step(backward=backward) if pages else None
            action.setEnabled(step is not None)
            action.setText(f"{verb} {no_mnemonic(step.name)}" if step else verb)
        for menu in self._page_menus:
            menu.setEnabled(pages is not None)

    def _fill_file(self, menu: QMenu, files: CampaignFiles, drops: FileDrops) -> None:
        window = self._window
        add_commands(
            menu,
            command(window, "&New campaign…", files.ask_to_create, "Ctrl+Shift+N"),
            lazy_menu(menu, "New &campaign in", partial(_offer_rulesets, files)).menuAction(),
            command(window, "&Open campaign…", files.ask_to_open, _Key.Open),
            lazy_menu(menu, "Open &recent", files.fill_recent).menuAction(),
            None,
            command(window, "&Import…", drops.ask_to_import),
            command(window, "&Export notes for Obsidian…", self._export_notes),
            None,
            command(window, "&Back up now", files.backups.back_up_now),
            command(window, "Re&store a backup…", files.ask_to_restore),
            None,
            command(window, "&Print…", lambda: print_view(self._pages())),
            None,
            command(window, "&Quit", window.close, "Ctrl+Q"),
        )

    def _export_notes(self) -> None:
        from designer.ui.sharing.notes_dialog import ask_to_export_notes

        pages = self._pages()
        view = pages.currentWidget() if pages else None
        if not isinstance(view, View):
            raise Refusal("No campaign is open.")
        ask_to_export_notes(view)

    def _fill_view(self, menu: QMenu) -> None:
        window = self._window
        for index, page in enumerate(PAGES):
            turn = partial(self._tabs.setCurrentIndex, index)
            menu.addAction(command(window, page.title, turn, f"Ctrl+{index + 1}"))
        menu.addSeparator()
        themes, group = menu.addMenu("&Theme"), QActionGroup(menu)
        for choice, text in CHOICES.items():
            action = group.addAction(command(window, text, partial(self._choose_theme, choice)))
            action.setCheckable(True)
            action.setChecked(choice == theme().choice)
            themes.addAction(action)

    def _page_menu(self, page: Page) -> QMenu:
        """Make a view's menu.

        Its commands act on what their view has selected, so they wait until it is on show.
        """
        window = self._window

        def fill(menu: QMenu) -> None:
            pages = self._pages()
            view = pages.view(page.title) if pages else None
            if view and view.isVisible():
                view.fill_menu(menu)
            else:
                turn = partial(self._tabs.setCurrentIndex, PAGES.index(page))
                add_item(menu, f"Go to {page.title}", turn)

        menu = lazy_menu(window.menuBar(), page.menu, fill)
        window.menuBar().addMenu(menu)
        return menu

    def _empty_page_menus(self) -> None:
        """Empty the views' menus.

        A command left in the menu bar would keep its shortcut alive while its view is hidden.
        """
        for menu in self._page_menus:
            empty_menu(menu)

    def _choose_theme(self, choice: str) -> None:
        theme().choose(choice)
        self._preferences.keep("theme", choice)

    def _travel(self, *, backward: bool) -> None:
        if pages := self._pages():
            try:
                pages.undoing.travel(backward=backward)
            finally:
                self.update_commands()

    def _show_first(self, *, backward: bool) -> bool:
        pages = self._pages()
        return pages is not None and pages.undoing.show_first(backward=backward)


def _offer_rulesets(files: CampaignFiles, menu: QMenu) -> None:
    for key, ruleset in RULESETS.items():
        add_item(menu, f"{ruleset.about.name}…", partial(files.ask_to_create, key))
