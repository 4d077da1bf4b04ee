"""Small pictures of ships, and table cells that show a ship or her condition."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPixmap
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
)

from designer.drawing.deck import DeckPainter
from designer.drawing.deck_layout import DeckLayout
from designer.drawing.ink import LIGHT
from designer.drawing.strokes import around, fitted, saved, write
from designer.model.design import Design
from designer.rules.interface import Ruleset
from designer.ui.kit.objects import timer
from designer.ui.kit.tables.table import Index, Table
from designer.ui.kit.text import folded, tip
from designer.ui.kit.theme import ink
from designer.ui.ship_widgets.gauges import paint_bar

T = TypeVar("T")

_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
#: A picture shrinks to leave this much for the words, and is left out if it would be too small.
_WORDS_WIDTH, _NARROWEST_PICTURE = 108, 40
#: A picture's width to its height; and the most that a row grows, in lines of text.
_PICTURE_SHAPE, _TALLEST_ROW = 2.6, 7.5
_FRESH_PICTURES_A_TURN = 3


def paint_thumbnail(painter: QPainter, rules: Ruleset, design: Design, box: QRectF) -> None:
    """Paint her from above, as large as fits. Sister ships share one stored picture."""
    mounts = tuple(replace(mount, id=str(number)) for number, mount in enumerate(design.mounts))
    model = Design("", design.ruleset, design.hull, design.settings, mounts)
    # On whole pixels of the screen, or else it would be blurred.
    to_screen = painter.deviceTransform()
    pixels = to_screen.mapRect(box).toRect()
    picture = _picture(rules, model, max(1, pixels.width()), max(1, pixels.height()))
    box = to_screen.inverted()[0].mapRect(QRectF(pixels))
    painter.drawPixmap(box, picture, QRectF(picture.rect()))


def paint_on_sea(painter: QPainter, rules: Ruleset, design: Design, box: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(ink().sea))
    painter.drawRoundedRect(box, 4, 4)
    rim = max(2, box.height() / 14)
    paint_thumbnail(painter, rules, design, box.adjusted(rim + 1, rim, -rim - 1, -rim))


@lru_cache(maxsize=256)
def _picture(rules: Ruleset, design: Design, width: int, height: int) -> QPixmap:
    picture, plan = QPixmap(width, height), DeckLayout(rules, design)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        view = fitted(plan.hull_bounds, QRectF(picture.rect()).adjusted(1, 1, -1, -1))
        DeckPainter(painter, plan, view, LIGHT).paint_bare()
    return picture


class PaintedCell(QStyledItemDelegate):
    """A cell that has the usual background, and paints all else itself."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell: Any = QStyleOptionViewItem(option)  # The stubs lack its fields.
        self.initStyleOption(cell, index)
        text, cell.text = cell.text, ""
        cell.widget.style().drawControl(
            QStyle.ControlElement.CE_ItemViewItem, cell, painter, cell.widget
        )
        if cell.state & QStyle.StateFlag.State_Selected:
            strong = faint = cell.palette.highlightedText().color().name()
        else:
            strong, faint = cell.palette.text().color().name(), ink().faint
        with saved(painter):
            size = painter.fontInfo().pixelSize()
            self.paint_content(painter, QRectF(cell.rect), index, Words(text, strong, faint, size))

    def paint_content(self, painter: QPainter, box: QRectF, index: Index, words: "Words") -> None:
        raise NotImplementedError


class Words(NamedTuple):
    """A cell's own text, the colours that can be read on it, and its size of type."""

    text: str
    strong: str
    faint: str
    size: int


class Portrait(NamedTuple):
    rules: Ruleset
    design: Design
    #: What is written under her name.
    note: str
    #: What her tooltip adds.
    more: str = ""


class PortraitCell(PaintedCell, Generic[T]):
    """A ship's picture, with the cell's text and a note beside it. It makes the rows taller."""

    def __init__(self, table: Table[T], portrait: Callable[[T], Portrait]) -> None:
        super().__init__(table)
        self._table, self._portrait = table, portrait
        self._drawn_afresh, self._left_out = 0, False
        self._next_turn = timer(self, 0, self._go_on, once=True)
        self.fit_rows(0, 0)

    def fit_rows(self, count: int, height: float) -> None:
        """Let so many rows grow to share this height, while their pictures have width to match."""
        line, rows = self._table.fontMetrics().height(), self._table.verticalHeader()
        most = min(_TALLEST_ROW * line, self._table.width() / 3.6 / _PICTURE_SHAPE)
        rows.setDefaultSectionSize(max(2 * line + 10, int(min(most, height / max(1, count)))))

    def paint_content(self, painter: QPainter, box: QRectF, index: Index, words: Words) -> None:
        rules, design, note, _ = self._portrait(self._table.row_on(index.row()))
        box = box.adjusted(4, 3, -4, -3)
        width = min(_PICTURE_SHAPE * box.height(), box.width() - _WORDS_WIDTH, 0.45 * box.width())
        if width >= _NARROWEST_PICTURE:
            frame = QRectF(box.left(), box.top(), width, box.height())
            self._paint_picture(painter, rules, design, frame)
            box.setLeft(frame.right() + 8)
        line = painter.fontMetrics().height() + 2
        roomy = box.height() > 4 * line and box.width() > 1.4 * _WORDS_WIDTH
        notes = [note]
        if box.height() >= 3 * line + 12 * roomy:
            first, *rest = folded(note, painter.fontMetrics(), int(box.width())).split("\n")
            notes = [first, " ".join(rest)] if rest else notes
        rise = QPointF(0, len(notes) * (line / 2 + roomy))
        box = around(box.center() - rise, box.width(), line + 4 * roomy)
        size = words.size * (1.25 if roomy else 1)
        write(painter, box, words.text, words.strong, size, bold=True, align=_LEFT)
        for text in notes:
            box.translate(0, box.height())
            write(painter, box, text, words.faint, words.size - 1 + roomy, align=_LEFT)

    def _paint_picture(
        self, painter: QPainter, rules: Ruleset, design: Design, box: QRectF
    ) -> None:
        """A page of ships that are all different is drawn a few at a time, so as not to stall."""
        if self._drawn_afresh >= _FRESH_PICTURES_A_TURN:
            self._left_out = True
            return
        before = _picture.cache_info().misses
        paint_on_sea(painter, rules, design, box)
        if _picture.cache_info().misses > before:
            self._drawn_afresh += 1
            self._next_turn.start()

    def _go_on(self) -> None:
        if self._left_out:
            self._table.viewport().update()
        self._drawn_afresh, self._left_out = 0, False

    def helpEvent(
        self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        if not index.isValid():
            return False
        *_, note, more = self._portrait(self._table.row_on(index.row()))
        QToolTip.showText(event.globalPos(), tip(f"{index.data()}\n{note}\n{more}".strip()), view)
        return True


class ConditionCell(PaintedCell, Generic[T]):
    """The cell's figure over a bar of the share that is left."""

    def __init__(self, table: Table[T], share: Callable[[T], float], colour: str = "") -> None:
        """`colour` is a name in `Ink`. By default the bar goes from good to bad as it shrinks."""
        super().__init__(table)
        self._table, self._share, self._colour = table, share, colour

    def paint_content(self, painter: QPainter, box: QRectF, index: Index, words: Words) -> None:
        share = self._share(self._table.row_on(index.row()))
        box = around(box.center(), box.width() - 12, 2 * painter.fontMetrics().height() + 4)
        figure = box.adjusted(0, 0, 0, -box.height() / 2 + 2)
        write(painter, figure, words.text, words.strong, words.size, align=_RIGHT)
        state = "good" if share > 2 / 3 else "caution" if share > 1 / 3 else "bad"
        colour = getattr(ink(), self._colour or state)
        paint_bar(painter, QRectF(box.left(), figure.bottom() + 1, box.width(), 8), share, colour)
