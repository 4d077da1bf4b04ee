"""The Shipyard: the library on the left, and the editor on whichever design is chosen."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QStackedWidget

from designer.campaign import library, refits
from designer.campaign.encounters import Pick, Setup
from designer.campaign.history import Change, Focus
from designer.exchange.record import ShipRecord
from designer.exchange.stock_designs import stock_designs
from designer.model.design import Design
from designer.model.engagement import DEFAULT_RUNS
from designer.model.errors import Refusal
from designer.model.words import MAX_NAME
from designer.rules.interface import Ruleset
from designer.rules.naming import noun
from designer.rules.registry import DEFAULT_RULESET
from designer.rules.summary import totals
from designer.ui.fleets.commissioning import ask_to_commission
from designer.ui.kit.commands import (
    add_commands,
    add_item,
    button_for,
    command,
    lazy_menu,
    menu_button,
)
from designer.ui.kit.dialogs import show_refusal
from designer.ui.kit.layout import column, panel, row, splitter
from designer.ui.kit.text import label, no_mnemonic
from designer.ui.printing import commands as printing
from designer.ui.sharing import imports
from designer.ui.shipyard import design_files
from designer.ui.shipyard.editor import DesignEditor
from designer.ui.shipyard.library_list import LibraryList
from designer.ui.shipyard.refit_panel import RefitPanel
from designer.ui.shipyard.weapon_list import WeaponList
from designer.ui.workspace import View, Workspace

_Key = QKeySequence.StandardKey


class ShipyardView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.current_id: int | None = None
        self._designs: dict[int, Design] = {}
        self.library = LibraryList(self.campaign.rulebook)
        self.weapons = WeaponList()
        self.editor = DesignEditor(workspace, self.weapons)
        self.refit = RefitPanel(workspace, self.editor.draft)
        self._make_commands()
        self.editor.toolbar.addWidget(button_for(self._commission, "Add to fleet…"))
        self.editor.odds_bar.addWidget(button_for(self._duel, "Duel"))

        hint = label("The library is empty. Choose New, or paste a design.", "faint")
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._slip = QStackedWidget()
        self._slip.addWidget(hint)
        self._slip.addWidget(self.editor)
        self.new_button = menu_button("New", self._fill_new)
        designs = column(row(label("Designs", "heading"), None, self.new_button), self.library)
        designs.addWidget(self.refit.reminder)
        self._pane = QStackedWidget()
        self._pane.addWidget(panel(designs))
        self._pane.addWidget(self.refit)
        weapons = column(label("Weapons", "heading"), self.weapons)
        lists = splitter("shipyard-lists", (self._pane, 340), (panel(weapons), 300), vertical=True)
        self.setLayout(column(splitter("shipyard", (lists, 250), (self._slip, 1010))))

        self.library.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.library.table.addActions(
            [self._duplicate, self._rename, self._commission, self._delete]
        )
        self.library.chosen.connect(self._show_design)
        self.editor.draft.proposed.connect(self._store)
        self.refit.left.connect(lambda: self._show_design(self.current_id))
        self.refit.read()
        self._designs = library.designs(self.campaign)
        self._show_design(self._showpiece())

    @property
    def design(self) -> Design:
        return self.editor.draft.design

    def refresh(self, change: Change) -> None:
        before, self._designs = self._designs, library.designs(self.campaign)
        if self.current_id not in self._designs:
            self.current_id = self._neighbour(before)
        self.refit.read()
        self._show_current()

    def reveal(self, subject: object) -> None:
        if isinstance(subject, Focus) and subject.table == refits.REFITS:
            self._show_refit(subject.id)
        elif isinstance(subject, Focus) and subject.id in self._designs:
            self._show_design(subject.id)

    def fill_menu(self, menu: QMenu) -> None:
        new = lazy_menu(menu, "New on a &hull", self._fill_new).menuAction()
        arm = lazy_menu(menu, "&Arm", self.editor.arming.fill_menu).menuAction()
        arm.setEnabled(self.weapons.isEnabled())
        add_commands(
            menu, self._new, new, self._duplicate, self._rename, self._delete, None, arm, None
        )
        add_commands(
            menu, *self.editor.searches, self._duel, self._commission, None, *self._sharing
        )

    def _make_commands(self) -> None:
        workspace = self.workspace
        self._new = command(self, "&New design", self._add_like_current, _Key.New)
        self._duplicate = command(self, "D&uplicate", self._add_copy, "Ctrl+D")
        self._rename = command(self, "&Rename", self._start_renaming, "F2")
        self._delete = command(
            self.library.table, "&Delete", self._delete_current, "Del", local=True
        )
        self._commission = command(
            self,
            "Add to &fleet…",
            lambda: ask_to_commission(self, workspace, design_id=self.current_id),
            "Ctrl+Shift+A",
        )
        self._duel = command(self, "Du&el her sparring partner", self._open_duel, "Ctrl+Return")
        save = command(
            self,
            "&Save as a file…",
            lambda: design_files.ask_to_save(self, workspace, self.design),
            _Key.Save,
        )
        copy = command(
            self, "&Copy as text", lambda: design_files.copy(workspace, self.design), _Key.Copy
        )
        sheets = (
            printing.print_command(self, "Print record shee&t…", self._records),
            printing.export_menu(self, "E&xport", self._records),
        )
        self._sharing = [
            command(self, "&Open a file…", partial(imports.ask_for, self, workspace), "Ctrl+I"),
            save,
            copy,
            command(self, "&Paste", partial(design_files.paste, self, workspace), _Key.Paste),
            *sheets,
        ]
        self._need_a_design = [
            *self.editor.searches,
            self._duplicate,
            self._rename,
            self._delete,
            self._commission,
            self._duel,
            save,
            copy,
            *sheets,
        ]

    def _records(self) -> tuple[ShipRecord]:
        return (ShipRecord(self.workspace.rules(self.design), self.design),)

    def _showpiece(self) -> int | None:
        """To open on: the user's newest design, or else the default ruleset's dearest."""
        if not self._designs:
            return None
        newest = max(self._designs)
        if self._designs[newest] not in stock_designs():
            return newest
        own = [each for each, design in self._designs.items() if design.ruleset == DEFAULT_RULESET]
        return max(own or self._designs, key=self._cost)

    def _cost(self, design_id: int) -> float:
        design = self._designs[design_id]
        return totals(self.workspace.rules(design), design)["cost"]

    def _neighbour(self, before: dict[int, Design]) -> int | None:
        """What to show in place of a design that has gone."""
        ruleset = before[self.current_id].ruleset if self.current_id in before else None
        alike = [each for each, design in self._designs.items() if design.ruleset == ruleset]
        return next(iter(alike or self._designs), None)

    def _show_current(self) -> None:
        if self.refit.current:
            self._show_refit(self.refit.current.id)
        else:
            self._show_design(self.current_id)

    def _show_refit(self, refit_id: int) -> None:
        """The library's commands wait, since the editor is not on any of its designs."""
        if self.refit.open_draft(refit_id):
            self._pane.setCurrentWidget(self.refit)
            self._slip.setCurrentWidget(self.editor)
            self.weapons.setEnabled(True)
            self.editor.hull.setEnabled(False)
            for action in self._need_a_design:
                action.setEnabled(action in (*self.editor.searches, self._rename))

    def _show_design(self, design_id: int | None) -> None:
        self.current_id, self.refit.current = design_id, None
        self._pane.setCurrentIndex(0)
        self.editor.hull.setEnabled(True)
        if design_id is None:
            self.editor.odds.job.cancel()
        else:
            design = self._designs[design_id]
            self.editor.draft.show(design_id, self.workspace.rules(design), design, {})
        self.weapons.setEnabled(design_id is not None)
        self._slip.setCurrentIndex(design_id is not None)
        self.library.show_designs(self._designs, self.campaign.rulebook, design_id)
        for action in self._need_a_design:
            action.setEnabled(design_id is not None)

    def _store(self, design: Design, what: str, run_key: object) -> None:
        try:
            if self.refit.current:
                refits.update_draft(self.campaign, self.refit.current.id, design, what, run_key)
            elif self.current_id is not None:
                library.update_design(self.campaign, self.current_id, design, what, run_key)
        except Refusal as refusal:
            self._show_current()
            show_refusal(self.window(), str(refusal))

    def _fill_new(self, menu: QMenu) -> None:
        """The hulls of the ruleset on show, then a submenu for each of the others."""
        shown = self.library.ruleset.currentData()
        for rules in sorted(
            self.campaign.rulebook.values(), key=lambda each: each.about.id != shown
        ):
            about = rules.about
            target = menu if about.id == shown else menu.addMenu(f"{about.name}: {about.summary}")
            for hull in rules.catalogue.hulls.values():
                add_item(target, no_mnemonic(hull.name), partial(self._add_bare, rules, hull.id))
            if about.id == shown:
                menu.addSeparator()

    def _add_like_current(self) -> None:
        rules = self.campaign.rulebook[self.library.ruleset.currentData()]
        self._add_bare(rules, rules.about.default_hull)

    def _add_bare(self, rules: Ruleset, hull: str) -> None:
        name = f"New {noun(rules.catalogue.hulls[hull])}"[:MAX_NAME]
        self._show_design(library.add_design(self.campaign, Design(name, rules.about.id, hull)))
        self._start_renaming()

    def _add_copy(self) -> None:
        self._show_design(library.add_design(self.campaign, self.design, "duplicate"))

    def _start_renaming(self) -> None:
        self.editor.name.setFocus()
        self.editor.name.selectAll()

    def _delete_current(self) -> None:
        assert self.current_id is not None
        name = self.design.name
        library.delete_design(self.campaign, self.current_id)
        self.workspace.said.emit(f"Deleted {name}. Undo brings her back.")

    def _open_duel(self) -> None:
        assert self.current_id is not None
        own, odds = Pick(library.DESIGNS, self.current_id, self.design.name), self.editor.odds
        self.workspace.reveal.emit(
            Setup(((own,), (odds.pick or own,)), odds.scenario, DEFAULT_RUNS, None)
        )
