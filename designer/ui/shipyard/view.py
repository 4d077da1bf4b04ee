"""The Shipyard: the library on the left, and the editor on whichever design is chosen."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QStackedWidget

from designer.campaign import library
from designer.campaign.history import Change, Focus
from designer.campaign.rivals import showpiece
from designer.campaign.yard import refits
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.ui.kit.commands import (
    button,
    button_for,
)
from designer.ui.kit.dialogs import show_refusal
from designer.ui.kit.layout import column, panel, row, splitter
from designer.ui.kit.text import label
from designer.ui.shipyard.design_commands import DesignCommands
from designer.ui.shipyard.editor import DesignEditor
from designer.ui.shipyard.library_list import LibraryList
from designer.ui.shipyard.refit_panel import RefitPanel
from designer.ui.shipyard.weapon_list import WeaponList
from designer.ui.welcome.first_steps import FirstSteps
from designer.ui.workspace import FirstShip, View, Workspace


class ShipyardView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.current_id: int | None = None
        self._designs: dict[int, Design] = {}
        self.library = LibraryList(self.campaign.rulebook)
        self.weapons = WeaponList()
        self.editor = DesignEditor(workspace, self.weapons)
        self.refit = RefitPanel(workspace, self.editor.draft)
        self._commands = DesignCommands(self, self.editor, self.library)
        self.editor.toolbar.addWidget(button_for(self._commands.commission, "Add to fleet…"))
        self.editor.odds_bar.addWidget(button_for(self._commands.duel, "Duel"))

        hint = label("The library is empty. Choose New, or paste a design.", "faint")
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._slip = QStackedWidget()
        self._slip.addWidget(hint)
        self._slip.addWidget(self.editor)
        self.new_button = button("New…", self._commands.ask_hull)
        designs = column(row(label("Designs", "heading"), None, self.new_button), self.library)
        designs.addWidget(self.refit.reminder)
        self._pane = QStackedWidget()
        self._pane.addWidget(panel(designs))
        self._pane.addWidget(self.refit)
        weapons = column(
            label("Weapons", "heading"),
            row((self.weapons.search, 1), self.weapons.order),
            self.weapons,
        )
        lists = splitter("shipyard-lists", (self._pane, 300), (panel(weapons), 340), vertical=True)
        self.steps = FirstSteps(self._commands.ask_hull, self._commands.duel)
        body = splitter("shipyard", (lists, 250), (self._slip, 1010))
        self.setLayout(column(self.steps, (body, 1)))

        self._commands.added.connect(self._show_design)
        self.library.chosen.connect(self._show_design)
        self.editor.draft.proposed.connect(self._store)
        self.refit.left.connect(lambda: self._show_design(self.current_id))
        self.refit.read()
        self._designs = library.designs(self.campaign)
        self._show_design(showpiece(self.campaign))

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
        elif isinstance(subject, FirstShip):
            self.steps.begin(subject.ruleset, self._designs)

    def fill_menu(self, menu: QMenu) -> None:
        self._commands.fill_menu(menu)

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
        self.editor.draft.is_refit = True
        if self.refit.open_draft(refit_id):
            self._pane.setCurrentWidget(self.refit)
            self._slip.setCurrentWidget(self.editor)
            self.weapons.setEnabled(True)
            self.editor.hull.setEnabled(False)
            self._commands.follow(None, editing=True)

    def _show_design(self, design_id: int | None) -> None:
        self.current_id, self.refit.current = design_id, None
        self.workspace.present_design = design_id
        self.editor.draft.is_refit = False
        self._pane.setCurrentIndex(0)
        self.editor.hull.setEnabled(True)
        if design_id is None:
            self.editor.odds.job.cancel()
        else:
            design = self._designs[design_id]
            self.editor.draft.show(design_id, self.workspace.rules(design), design, {})
            self.steps.follow(design_id, self.workspace.rules(design), design)
        self.weapons.setEnabled(design_id is not None)
        self._slip.setCurrentIndex(design_id is not None)
        self.library.show_designs(self._designs, self.campaign.rulebook, design_id)
        self._commands.follow(design_id, editing=design_id is not None)

    def _store(self, design: Design, what: str, run_key: object) -> None:
        try:
            if self.refit.current:
                refits.update_draft(self.campaign, self.refit.current.id, design, what, run_key)
            elif self.current_id is not None:
                library.update_design(self.campaign, self.current_id, design, what, run_key)
        except Refusal as refusal:
            self._show_current()
            show_refusal(self.window(), str(refusal))
