"""The Design menu: what can be done to the library's designs, each as a whole."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from designer.campaign import library
from designer.campaign.encounters import Pick, Setup
from designer.campaign.records import check_count, design_record
from designer.exchange.record import Ships
from designer.model.design import Design
from designer.model.engagement import DEFAULT_RUNS
from designer.model.errors import Refusal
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
from designer.ui.sharing.gm_notes import GmNotesTick
from designer.ui.ship_widgets.hull_dialog import HullDialog
from designer.ui.shipyard import design_files
from designer.ui.shipyard.editor import DesignEditor
from designer.ui.shipyard.fleet_choice import ask_for_fleet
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
        self._new = self._command("&New design…", self.ask_hull, _Key.New)
        self._duplicate = self._command("D&uplicate", self._add_copies, "Ctrl+D")
        self._rename = command(view, "&Rename", editor.start_renaming, "F2")
        self._delete = command(designs.table, "&Delete", self._delete_selected, "Del", local=True)
        self.commission = self._command("Add to &fleet…", self._ask_fleet, "Ctrl+Shift+A")
        self.duel = self._command("Du&el her sparring partner", self._open_duel, "Ctrl+Return")
        self._ways_in = (
            self._command(
                "&Open a file…", partial(imports.ask_for, view, view.workspace), "Ctrl+I"
            ),
            self._command("&Paste", partial(design_files.paste, view, view.workspace), _Key.Paste),
        )
        self._gm_notes = GmNotesTick(view)
        self._ways_out = (
            self._gm_notes,
            self._command("&Save as a file…", self._ask_file, _Key.Save),
            self._command("&Copy as text", self._copy, _Key.Copy),
            printing.print_command(view, "Print record shee&t…", self._records),
            printing.export_menu(view, "E&xport", self._records),
        )
        self._filing = [self._duplicate, self._rename, self.commission, self._delete]
        designs.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        designs.table.addActions(self._filing)
        designs.selection_changed.connect(self._follow_selection)

    def follow(self, design_id: int | None, *, editing: bool) -> None:
        """Enable the commands that suit what is being edited.

        A refit is edited, but is none of the library's designs.
        """
        self._design_id, self._editing = design_id, editing
        for action in (*self._filing, self.duel, *self._ways_out):
            action.setEnabled(design_id is not None)
        for action in (self._rename, *self._editor.searches):
            action.setEnabled(editing)
        self._follow_selection()

    def fill_menu(self, menu: QMenu) -> None:
        hulls = lazy_menu(menu, "New on a &hull", self.fill_hulls).menuAction()
        arm = lazy_menu(menu, "&Arm", self._editor.arming.fill_menu).menuAction()
        arm.setEnabled(self._editing)
        add_commands(menu, self._new, hulls, self._duplicate, self._rename, self._delete, None)
        add_commands(menu, arm, None, *self._editor.searches, self.duel, self.commission, None)
        add_commands(menu, *self._ways_in, None, *self._ways_out)

    def ask_hull(self, ruleset: str = "") -> None:
        """Offer the hulls as pictures: those of this ruleset first, or else of the one on show."""
        ruleset = ruleset or self._shown_rules.about.id
        HullDialog(self._view, self._campaign.rulebook, ruleset, self._add_bare).open()

    def fill_hulls(self, menu: QMenu) -> None:
        """List the hulls of the ruleset on show, then a submenu for each of the others."""
        self._offer_hulls(menu, self._shown_rules)
        menu.addSeparator()
        for rules in self._campaign.rulebook.values():
            if rules.about.id != self._shown_rules.about.id:
                self._offer_hulls(menu.addMenu(f"{rules.about.name}: {rules.about.summary}"), rules)

    def _follow_selection(self) -> None:
        self._delete.setEnabled(self._design_id is not None and bool(self._designs.selected_ids()))

    def _subjects(self) -> dict[int, Design]:
        """The designs selected in the list, or with none the one in the editor."""
        assert self._design_id is not None
        finish_typing(self._editor)
        designs = library.designs(self._campaign)
        return {each: designs[each] for each in self._designs.selected_ids() or [self._design_id]}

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

    def _add_bare(self, rules: Ruleset, hull: str) -> None:
        finish_typing(self._editor)
        name = f"New {noun(rules.catalogue.hulls[hull])}"[:MAX_NAME]
        self.added.emit(library.add_design(self._campaign, Design(name, rules.about.id, hull)))
        self._editor.start_renaming()

    def _add_copies(self) -> None:
        copies = library.duplicate_designs(self._campaign, list(self._subjects()))
        self.added.emit(copies[0])
        self._designs.select(copies)

    def _delete_selected(self) -> None:
        doomed = self._designs.table.selected()
        library.delete_design(self._campaign, *(each.id for each in doomed))
        what, whom = (
            (doomed[0].name, "her")
            if len(doomed) == 1
            else (counted(len(doomed), "design"), "them")
        )
        self._workspace.said.emit(f"Deleted {what}. Undo brings {whom} back.")

    def _ask_fleet(self) -> None:
        designs = self._subjects()
        if len(designs) == 1:
            ask_to_commission(self._view, self._workspace, design_id=next(iter(designs)))
        else:
            ask_for_fleet(self._view, list(designs.values()))

    def _ask_file(self) -> None:
        asked = self._gm_notes.isChecked()
        design_files.ask_to_save(self._view, self._records(), gm_notes=asked)

    def _copy(self) -> None:
        design, *others = self._subjects().values()
        if others:
            raise Refusal(
                "A design's text holds one design. Select just one, save these as files, "
                "or choose Export > Copy as Markdown."
            )
        design_files.copy(self._workspace, design, gm_notes=self._gm_notes.take())

    def _records(self) -> Ships:
        designs = self._subjects().values()
        check_count(len(designs))
        rules, asked = self._workspace.rules, self._gm_notes.take()
        return tuple(design_record(rules(each), each, gm_notes=asked) for each in designs)

    def _open_duel(self) -> None:
        own = tuple(Pick(library.DESIGNS, n, design.name) for n, design in self._subjects().items())
        sparring = self._editor.odds.sparring
        sides = own, (sparring.pick or own[0],)
        self._workspace.reveal.emit(Setup(sides, sparring.scenario, DEFAULT_RUNS, None))
