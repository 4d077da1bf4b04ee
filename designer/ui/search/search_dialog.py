"""The frame of both searches: what is wanted on the left, what was found on the right."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from designer.model.errors import Refusal
from designer.model.values import Values
from designer.rules.interface import Ruleset
from designer.ui.kit.commands import button
from designer.ui.kit.jobs import Job, JobBar
from designer.ui.kit.layout import Item, column, panel, row
from designer.ui.kit.scenario_form import ask_scenario
from designer.ui.kit.text import label


class SearchDialog(QDialog):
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
        foot = row((self.remark, 1), *actions, button("Close", self.reject))
        self.setLayout(row(left, (column(*findings, foot), 1), margin=12, spacing=12))

    def _ask_scenario(self) -> None:
        def use(scenario: Values) -> None:
            self.scenario = scenario

        ask_scenario(self, self.rules, self.scenario, use)
