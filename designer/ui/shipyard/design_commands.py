"""The Design menu: what can be done to the library's designs, each as a whole."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from designer.campaign import library
from designer.campaign.encounters import Pick, Setup
from designer.exchange.record import ShipRecord
from designer.model.design import Design
from designer.model.engagement import DEFAULT_RUNS
from designer.model.words import MAX_NAME, counted
from designer.rules.interface import Ruleset
from designer.rules.naming import noun
from designer.ui.fleets.commissioning import ask_to_commission
from designer.ui.kit.commands import (
    Shortcut,
    add_commands,
    add_item,
    command,
    finish_typing,
    lazy_menu,
)
from designer.ui.kit.text import no_mnemonic
from designer.ui.printing import commands as printing
from designer.ui.sharing import imports
from designer.ui.shipyard import design_files
from designer.ui.shipyard.editor import DesignEditor
from designer.ui.shipyard.library_list import LibraryList
from designer.ui.workspace import View

_Key = QKeySequence.StandardKey


class DesignCommands(QObject):
    #: With the id of a design that has just been made.
    added = Signal(int)

    def __init__(self, view: View, editor: DesignEditor, designs: LibraryList) -> None:
        super().__init__(view)
        self._view, self._editor, self._designs = view, editor, designs
        self._workspace, self._campaign = view.workspace, view.campaign
        self._design_id: int | None = None
        self._editing = False
        self._new = self._command("&New design", self._add_usual, _Key.New)
        self._duplicate = self._command("D&uplicate", self._add_copy, "Ctrl+D")
        self._rename = command(view, "&Rename", editor.start_renaming, "F2")
        self._delete = command(designs.table, "&Delete", self._delete_current, "Del", local=True)
        self.commission = self._command("Add to &fleet…", self._ask_fleet, "Ctrl+Shift+A")
        self.duel = self._command("Du&el her sparring partner", self._open_duel, "Ctrl+Return")
        self._ways_in = (
            self._command(
                "&Open a file…", partial(imports.ask_for, view, view.workspace), "Ctrl+I"
            ),
            self._command("&Paste", partial(design_files.paste, view, view.workspace), _Key.Paste),
        )
        self._ways_out = (
            self._command("&Save as a file…", self._ask_file, _Key.Save),
            self._command("&Copy as text", self._copy, _Key.Copy),
            printing.print_command(view, "Print record shee&t…", self._records),
            printing.export_menu(view, "E&xport", self._records),
        )
        self._filing = [self._duplicate, self._rename, self.commission, self._delete]
        designs.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        designs.table.addActions(self._filing)

    def follow(self, design_id: int | None, *, editing: bool) -> None:
        """A refit is edited, but is none of the library's designs."""
        self._design_id, self._editing = design_id, editing
        for action in (*self._filing, self.duel, *self._ways_out):
            action.setEnabled(design_id is not None)
        for action in (self._rename, *self._editor.searches):
            action.setEnabled(editing)

    def fill_menu(self, menu: QMenu) -> None:
        hulls = lazy_menu(menu, "New on a &hull", self.fill_hulls).menuAction()
        arm = lazy_menu(menu, "&Arm", self._editor.arming.fill_menu).menuAction()
        arm.setEnabled(self._editing)
        add_commands(menu, self._new, hulls, self._duplicate, self._rename, self._delete, None)
        add_commands(menu, arm, None, *self._editor.searches, self.duel, self.commission, None)
        add_commands(menu, *self._ways_in, None, *self._ways_out)

    def fill_hulls(self, menu: QMenu) -> None:
        """The hulls of the ruleset on show, then a submenu for each of the others."""
        self._offer_hulls(menu, self._shown_rules)
        menu.addSeparator()
        for rules in self._campaign.rulebook.values():
            if rules.about.id != self._shown_rules.about.id:
                self._offer_hulls(menu.addMenu(f"{rules.about.name}: {rules.about.summary}"), rules)

    @property
    def _design(self) -> Design:
        return self._editor.draft.design

    @property
    def _shown_rules(self) -> Ruleset:
        return self._campaign.rulebook[self._designs.ruleset.currentData()]

    def _command(self, text: str, run: Callable[[], object], shortcut: Shortcut) -> QAction:
        def run_on_what_is_shown() -> None:
            finish_typing(self._editor)
            run()

        return command(self._view, text, run_on_what_is_shown, shortcut)

    def _offer_hulls(self, menu: QMenu, rules: Ruleset) -> None:
        for hull in rules.catalogue.hulls.values():
            places = counted(sum(rules.fitting.places(hull.id).values()), rules.about.place_word)
            text = f"{no_mnemonic(hull.name)}\t{places}"
            add_item(menu, text, partial(self._add_bare, rules, hull.id))

    def _add_usual(self) -> None:
        self._add_bare(self._shown_rules, self._shown_rules.about.default_hull)

    def _add_bare(self, rules: Ruleset, hull: str) -> None:
        finish_typing(self._editor)
        name = f"New {noun(rules.catalogue.hulls[hull])}"[:MAX_NAME]
        self.added.emit(library.add_design(self._campaign, Design(name, rules.about.id, hull)))
        self._editor.start_renaming()

    def _add_copy(self) -> None:
        self.added.emit(library.add_design(self._campaign, self._design, "duplicate"))

    def _delete_current(self) -> None:
        assert self._design_id is not None
        name = self._design.name
        library.delete_design(self._campaign, self._design_id)
        self._workspace.said.emit(f"Deleted {name}. Undo brings her back.")

    def _ask_fleet(self) -> None:
        ask_to_commission(self._view, self._workspace, design_id=self._design_id)

    def _ask_file(self) -> None:
        design_files.ask_to_save(self._view, self._workspace, self._design)

    def _copy(self) -> None:
        design_files.copy(self._workspace, self._design)

    def _records(self) -> tuple[ShipRecord]:
        finish_typing(self._editor)
        return (ShipRecord(self._workspace.rules(self._design), self._design),)

    def _open_duel(self) -> None:
        assert self._design_id is not None
        own = Pick(library.DESIGNS, self._design_id, self._design.name)
        sparring = self._editor.odds.sparring
        self._workspace.reveal.emit(
            Setup(((own,), (sparring.pick or own,)), sparring.scenario, DEFAULT_RUNS, None)
        )
