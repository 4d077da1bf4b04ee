"""Every design against every other, as coloured cells that can be opened."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from designer.drawing.ink import washed
from designer.sim.statistics import Chance
from designer.sim.sweep import Matchups
from designer.ui.kit.text import tip
from designer.ui.kit.theme import ink, theme

_NOTABLE_DRAWS = 0.1


def _percent(chance: Chance) -> str:
    """A chance as a whole percentage.

    Halves are rounded down, or opposite cells could show 101% between them.
    """
    return f"{(200 * chance.count + chance.runs - 1) // (2 * chance.runs)}%"


class HeatMap(QTableWidget):
    #: With the row's design and the column's.
    opened = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Chance that each design beats each other")
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.setMinimumSectionSize(20)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().setMaximumWidth(150)
        self._names: Sequence[str] = ()
        self.matchups: Matchups = {}
        self.cellClicked.connect(self._open)
        self.cellActivated.connect(self._open)
        theme().changed.connect(self._fill)

    def show_matchups(self, names: Sequence[str], matchups: Matchups) -> None:
        self._names, self.matchups = names, matchups
        self._fill()

    def rows(self) -> list[Sequence[object]]:
        return [
            ("Design", "Against", "Chance to win", "Low (95%)", "High (95%)", "Lose", "Draw"),
            *(
                (
                    *(self._names[line] for line in pair),
                    *(each.win.value, *each.win.interval, each.loss.value, each.draw.value),
                )
                for pair, each in self.matchups.items()
            ),
        ]

    def _fill(self) -> None:
        names, colours = self._names, ink()
        self.clear()
        self.setRowCount(len(names))
        self.setColumnCount(len(names))
        self.setVerticalHeaderLabels([f"{number}  {name}" for number, name in enumerate(names, 1)])
        # With many designs only a column's number fits, and the rows say whose it is.
        self.setHorizontalHeaderLabels(
            [f"{n}  {name}" if len(names) <= 4 else f"v. {n}" for n, name in enumerate(names, 1)]
        )
        for (a, b), each in self.matchups.items():
            drawn = f"\n={_percent(each.draw)}" if each.draw.value >= _NOTABLE_DRAWS else ""
            item = QTableWidgetItem(_percent(each.win) + drawn)
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            lead = each.win.value - each.loss.value
            item.setBackground(washed(colours.series[lead < 0], min(0.7, 0.8 * abs(lead))))
            item.setForeground(QColor(colours.text))
            as_a, as_b = each.by_side
            words = (
                f"{names[a]} beats {names[b]}: {each.win}\n"
                f"She loses {each.loss.value:.1%} and draws {each.draw.value:.1%}.\n"
                f"She wins {as_a.value:.1%} as side A, and {as_b.value:.1%} as side B."
            )
            item.setToolTip(tip(words))
            item.setData(Qt.ItemDataRole.AccessibleTextRole, words)
            self.setItem(a, b, item)

    def _open(self, a: int, b: int) -> None:
        if (a, b) in self.matchups:
            self.opened.emit(a, b)
