"""Paints laid-out pages, on the screen or on any device that has pages."""

from collections.abc import Generator, Iterable, Sequence
from typing import Never

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPagedPaintDevice, QPageSize, QPainter, QTransform

from designer.drawing.deck import DeckPainter
from designer.drawing.ink import PAPER
from designer.drawing.sheets.lettering import BODY, ENLARGED, font_for
from designer.drawing.sheets.marks import Boxes, DeckPiece, Drawing, Mark, Panel, Text
from designer.drawing.sheets.pages import Page, Paper
from designer.drawing.strokes import cross_out, fitted, pen, saved
from designer.model.errors import Refusal
from designer.sim.progress import Progress

_STRUCK = "#b4b4b4"
#: How far down its line a text's baseline lies.
_BASELINE = 0.79


def page_size(paper: Paper) -> QPageSize:
    return QPageSize(QPageSize.PageSizeId[paper.name])


def paint_pages(
    device: QPagedPaintDevice, pages: Sequence[Page]
) -> Generator[Progress[Never], None, None]:
    painter = QPainter()
    if not painter.begin(device):
        raise Refusal("The printer could not be started.")
    try:
        for done, page in enumerate(pages):
            yield Progress(done / len(pages), text=f"Page {done + 1:,} of {len(pages):,}")
            if done and not device.newPage():
                raise Refusal("The printer took no more pages.")
            paint_page(painter, page, QRectF(0, 0, device.width(), device.height()))
    finally:
        ended = painter.end()
    if not ended:
        raise Refusal("The printer did not finish the pages.")


def paint_page(painter: QPainter, page: Page, target: QRectF) -> None:
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(
            fitted(QRectF(0, 0, page.paper.width, page.paper.height), target), True
        )
        paint_marks(painter, page.marks)


def paint_marks(painter: QPainter, marks: Iterable[Mark]) -> None:
    for mark in marks:
        with saved(painter):
            _paint_mark(painter, mark)


def _paint_mark(painter: QPainter, mark: Mark) -> None:
    box = QRectF(mark.x, mark.y, mark.width, mark.height)
    match mark:
        case Text():
            painter.translate(mark.x, mark.y + _BASELINE * mark.height)
            painter.scale(1 / ENLARGED, 1 / ENLARGED)
            painter.setFont(font_for(mark.style))
            painter.setPen(QColor(mark.style.colour))
            painter.drawText(QPointF(), mark.text)
        case Panel():
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(mark.fill))
            painter.drawRoundedRect(box, mark.radius, mark.radius)
        case Boxes():
            _paint_boxes(painter, mark)
        case Drawing():
            # The clip leaves room for a line along the edge.
            painter.setClipRect(box.adjusted(-0.4, -0.4, 0.4, 0.4), Qt.ClipOperation.IntersectClip)
            painter.translate(box.topLeft())
            painter.setFont(font_for(BODY))
            mark.paint(painter)
        case DeckPiece():
            painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
            origin = box.topLeft() - QPointF(*mark.corner) * mark.scale
            view = QTransform(mark.scale, 0, 0, mark.scale, origin.x(), origin.y())
            DeckPainter(painter, mark.layout, view, PAPER, mark.ship.losses).paint()


def _paint_boxes(painter: QPainter, mark: Boxes) -> None:
    boxes = [QRectF(mark.x + x, mark.y, mark.height, mark.height) for x in mark.offsets]
    for box in boxes[: mark.lost]:
        painter.fillRect(box, QColor(_STRUCK))
        cross_out(painter, box.adjusted(0.6, 0.6, -0.6, -0.6), PAPER.text, 0.7)
    painter.setPen(pen(PAPER.faint, 0.45))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if mark.track:
        painter.drawRects(boxes)
    else:
        for box in boxes:
            painter.drawEllipse(box)
