"""Figures with their labels. Each shows its working in a tooltip, or when it has the focus."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QToolTip, QWidget

from designer.model.findings import Stat
from designer.ui.kit.layout import empty, panel, row
from designer.ui.kit.text import label, working_tip

#: Between two figures abreast, and between a figure and its label.
_GUTTER, _GAP = 16, 4
#: A figure of more letters than this has a line of its own, however wide the sheet.
_SHORT = 20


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
        self._arrange()

    def _arrange(self) -> None:
        for index, (key, figure) in enumerate(self.figures.items()):
            line, column = divmod(index, self._columns)
            figure.setWordWrap(self._columns == 1)
            figure.setContentsMargins(0, 0, _GUTTER * (column < self._columns - 1), 0)
            self._grid.addWidget(self._captions[key], line, 2 * column, Qt.AlignmentFlag.AlignTop)
            self._grid.addWidget(figure, line, 2 * column + 1)


class StatSheet(StatGrid):
    """A ship's figures, two abreast. Those too long for that follow, with a line each."""

    def __init__(self) -> None:
        super().__init__(0)
        self._grid.setHorizontalSpacing(_GUTTER)
        self._cells: dict[str, QWidget] = {}
        self._long: list[str] | None = None
        for column in (0, 1):
            self._grid.setColumnStretch(column, 1)

    def show_stats(self, stats: Sequence[Stat]) -> None:
        super().show_stats(stats)
        for stat in stats:
            if len(stat.text) > _SHORT and ", " in stat.text:
                # It breaks only at a comma, so that no number is parted from its unit.
                parts = (part.replace(" ", "\N{NBSP}") for part in stat.text.split(", "))
                self.figures[stat.key].setText(", ".join(parts))
        self._flow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow()

    def _arrange(self) -> None:
        self._cells, self._long = {}, None
        for key, figure in self.figures.items():
            figure.setAlignment(Qt.AlignmentFlag.AlignRight)
            self._captions[key].setAlignment(Qt.AlignmentFlag.AlignTop)
            cell = self._cells[key] = panel(row(self._captions[key], (figure, 1), spacing=_GAP))
            cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def _flow(self) -> None:
        width, half = self.fontMetrics().horizontalAdvance, (self.width() - _GUTTER) / 2 - _GAP
        wordy = {key for key, figure in self.figures.items() if len(figure.text()) > _SHORT}
        long = [
            key
            for key, figure in self.figures.items()
            if key in wordy or width(self._captions[key].text() + figure.text()) > half
        ]
        if long == self._long:
            return
        self._long, short = long, [key for key in self.figures if key not in long]
        # What wraps goes last, where a small screen may have to scroll to it.
        long = sorted(long, key=wordy.__contains__)
        for key, cell in self._cells.items():
            self._grid.removeWidget(cell)
            self.figures[key].setWordWrap(key in long)
        down = ceil(len(short) / 2)
        for index, key in enumerate(short):
            self._grid.addWidget(self._cells[key], index % down, index // down)
        for line, key in enumerate(long, down):
            self._grid.addWidget(self._cells[key], line, 0, 1, 2)
