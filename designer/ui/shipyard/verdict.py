"""Whether the design is legal, her figures, and the list of her problems."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from designer.model.findings import Severity, errors_in
from designer.model.words import counted
from designer.rules.summary import all_problems
from designer.ui.kit.layout import card, column, scrolling
from designer.ui.kit.text import label, restate
from designer.ui.kit.theme import ink, theme
from designer.ui.ship_widgets.stat_grid import StatSheet
from designer.ui.shipyard.draft import Draft

_MOUNT_ID = Qt.ItemDataRole.UserRole


class Verdict(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.headline = label()
        self.stats = StatSheet()
        self._area = scrolling(self.stats, snug=True)
        self.setLayout(column(card(self.headline, (self._area, 1))))
        draft.changed.connect(self._refresh)

    def _refresh(self) -> None:
        fitting, design = self._draft.rules.fitting, self._draft.design
        problems = all_problems(self._draft.rules, design)
        if errors := errors_in(problems):
            restate(self.headline, f"✖ Illegal: {counted(len(errors), 'error')}", "bad")
        else:
            doubts = f", with {counted(len(problems), 'warning')}" if problems else ""
            restate(self.headline, f"✔ Legal{doubts}", "good")
        stats = fitting.stats(design)
        self.stats.show_stats(stats)
        self._area.updateGeometry()


class ProblemList(QListWidget):
    """Lists a design's problems, and is hidden while there are none."""

    mount_chosen = Signal(str)

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.setAccessibleName("Errors and warnings")
        self.setWordWrap(True)
        self.setFrameShape(self.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(3 * self.fontMetrics().height() + 2)
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)
        draft.changed.connect(self._refresh)
        theme().changed.connect(self._refresh)

    def _refresh(self) -> None:
        if self._draft.identity is None:
            return
        problems = all_problems(self._draft.rules, self._draft.design)
        self.clear()
        for problem in sorted(problems, key=lambda each: each.severity is not Severity.ERROR):
            is_error = problem.severity is Severity.ERROR
            item = QListWidgetItem(f"{'✖' if is_error else '⚠'} {problem.message}", self)
            item.setForeground(QColor(ink().bad if is_error else ink().caution))
            item.setData(_MOUNT_ID, problem.mount_id)
        self.setVisible(bool(problems))

    def _choose(self, item: QListWidgetItem) -> None:
        self.mount_chosen.emit(item.data(_MOUNT_ID))
