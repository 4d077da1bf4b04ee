"""Figures with their labels. Each shows its working in a tooltip, or when it has the focus."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QToolTip, QWidget

from designer.model.findings import Stat
from designer.ui.kit.layout import empty
from designer.ui.kit.text import label, working_tip


class _Figure(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), self.toolTip(), self)


class StatGrid(QWidget):
    def __init__(self, columns: int = 1) -> None:
        super().__init__()
        self.figures: dict[str, QLabel] = {}
        self._captions: dict[str, QLabel] = {}
        self._columns = columns
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)
        self._grid.setHorizontalSpacing(10)
        for column in range(columns):
            self._grid.setColumnStretch(2 * column + 1, 1)

    def show_stats(self, stats: Sequence[Stat]) -> None:
        if list(self.figures) != [stat.key for stat in stats]:
            self._rebuild(stats)
        for stat in stats:
            caption, figure = self._captions[stat.key], self.figures[stat.key]
            caption.setText(stat.label)
            figure.setText(stat.text)
            figure.setAccessibleName(f"{stat.label}: {stat.text}")
            figure.setAccessibleDescription(". ".join(step.text for step in stat.working))
            caption.setToolTip(working_tip(stat.working))
            figure.setToolTip(caption.toolTip())

    def _rebuild(self, stats: Sequence[Stat]) -> None:
        empty(self._grid)
        self.figures = {stat.key: _Figure() for stat in stats}
        self._captions = {stat.key: label(role="faint") for stat in stats}
        for index, stat in enumerate(stats):
            line, column = divmod(index, self._columns)
            self.figures[stat.key].setWordWrap(self._columns == 1)
            self._grid.addWidget(
                self._captions[stat.key], line, 2 * column, Qt.AlignmentFlag.AlignTop
            )
            self._grid.addWidget(self.figures[stat.key], line, 2 * column + 1)
