"""Wins, draws and losses as the parts of one bar."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from designer.drawing.strokes import write
from designer.model.engagement import DRAW
from designer.sim.results import Results
from designer.ui.kit.theme import ink


class OutcomeBar(QWidget):
    def __init__(self, words: tuple[str, str] = ("wins", "loses")) -> None:
        super().__init__()
        self._words = (words[0], "draw", words[1])
        self._shares: tuple[float, ...] = ()
        self.setAccessibleName("Share of wins, draws and losses")
        self.setFixedHeight(20)

    def show_results(self, results: Results | None) -> None:
        self._shares = tuple(results.chance(each).value for each in (0, DRAW, 1)) if results else ()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, frame, outline = ink(), QRectF(self.rect()), QPainterPath()
        outline.addRoundedRect(frame, 4, 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            painter.fillRect(frame, QColor(colours.rule))
            left, fills = 0.0, (colours.series[0], colours.faint, colours.series[1])
            for share, word, fill in zip(self._shares, self._words, fills, strict=False):
                part = QRectF(left, 0, share * frame.width(), frame.height())
                painter.fillRect(part, QColor(fill))
                spellings = (f"{word} {share:.0%}", f"{share:.0%}")
                text = next((each for each in spellings if 7 * len(each) + 10 < part.width()), "")
                write(painter, part, text, colours.page, 11, bold=True)
                left = part.right()
