"""The frame of both searches: what is wanted on the left, what was found on the right."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from designer.model.errors import Refusal
from designer.model.values import Values
from designer.rules.interface import Ruleset
from designer.ui.kit.commands import button
from designer.ui.kit.dialogs import Dialog
from designer.ui.kit.jobs import Job, JobBar
from designer.ui.kit.keyboard.keys import ENTER
from designer.ui.kit.keyboard.tab_order import step_focus
from designer.ui.kit.layout import Item, column, panel, row
from designer.ui.kit.plots.saving import save_csv
from designer.ui.kit.tables.table import Table
from designer.ui.kit.text import label
from designer.ui.ship_widgets.scenario_form import ask_scenario


class SearchDialog(Dialog):
    #: Of the findings, each of which has a `subject` that tells it from the rest.
    table: Table[Any]

    def __init__(self, parent: QWidget, title: str, rules: Ruleset, scenario: Values) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(1120, 640)
        self.rules, self.scenario = rules, scenario
        self.job = Job(self)
        self.job_bar = JobBar(self.job)
        self.remark = label(role="faint", wrap=True)
        self.finished.connect(self.job.cancel)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step_focus(self, forward) or super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keep Enter on a finding, which acts on it, from also starting the search again."""
        on_finding = isinstance(self.focusWidget(), Table)
        if not (on_finding and event.key() in ENTER):
            super().keyPressEvent(event)

    def lay_out(
        self,
        wishes: list[Item],
        findings: list[Item],
        search: Callable[[], None],
        *actions: QPushButton,
    ) -> None:
        def start() -> None:
            try:
                search()
            except Refusal as refusal:
                self.job_bar.show_reason(str(refusal))

        search_button = button("Search", start, primary=True)
        search_button.setDefault(True)
        left = panel(
            column(*wishes, button("Scenario…", self._ask_scenario), self.job_bar, search_button)
        )
        left.setFixedWidth(270)
        self._export = button("Save as CSV…", self._save_findings)
        self._export.setEnabled(False)
        foot = row((self.remark, 1), self._export, *actions, button("Close", self.reject))
        self.setLayout(row(left, (column(*findings, foot), 1), margin=12, spacing=12))
        self._invitation = self.table.hint
        self.job.running_changed.connect(self._show_running)

    def show_findings(self, findings: Sequence[Any]) -> None:
        """List what has been found.

        The best is chosen, unless the user has chosen another that is still among them.
        """
        old, chosen = self.table.rows, self.table.current()
        kept = chosen.subject if chosen and chosen is not old[0] else None
        wanted = next((each for each in findings if each.subject == kept), None)
        self.table.show_rows(findings, lambda each: each is (wanted or findings[0]))
        self._export.setEnabled(bool(findings))

    def _show_running(self, running: bool) -> None:
        self.table.hint = "Searching…" if running else self._invitation
        self.table.viewport().update()

    def _save_findings(self) -> None:
        save_csv(self, self.windowTitle(), self.table.as_text())

    def _ask_scenario(self) -> None:
        def use(scenario: Values) -> None:
            if scenario != self.scenario and (self.table.rows or self.job.running):
                self.job.cancel()
                self.remark.setText("⚠ The scenario has changed. Search again.")
            self.scenario = scenario

        ask_scenario(self, self.rules, self.scenario, use)
