"""A battle on offer, as one large button: its chart, its name, and what a click does."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from designer.campaign.campaign import Campaign
from designer.campaign.table.offers import REPLAY, Look, Offer, Rivals, look_at
from designer.drawing.chart.painter import ChartPainter
from designer.drawing.ink import washed
from designer.drawing.strokes import pen, saved, write
from designer.sim.progress import Progress, part_of
from designer.ui.kit.flat_style import rounded
from designer.ui.kit.keyboard.keys import ENTER
from designer.ui.kit.text import tip
from designer.ui.kit.theme import ink
from designer.ui.table.chart_picture import Canvas, chart_picture

_RADIUS, _MARGIN, _VERB_WIDTH = 8, 10, 72
_LEFT = Qt.AlignmentFlag.AlignLeft

Drawn = tuple[Look, tuple[Canvas, QImage]]


class OfferCard(QAbstractButton):
    #: It is on show, and lacks a picture of its present size and colours.
    look_wanted = Signal()

    def __init__(self, parent: QWidget, offer: Offer) -> None:
        super().__init__(parent)
        self.offer = offer
        self.look: Look | None = None
        self.is_wanted = False
        #: Why it cannot be shown, if it cannot.
        self.reason = ""
        self._title = "A duel" if isinstance(offer, Rivals) else offer.name
        self._picture: tuple[Canvas, QImage] | None = None
        self.setAccessibleName(self._title)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def words_height(self) -> int:
        return 2 * self.fontMetrics().height() + 2 * _MARGIN

    def drawing(self, campaign: Campaign) -> Iterator[Progress[Drawn]]:
        """Work for a thread: finding out what it shows, and drawing that."""
        looking = iter([Progress(1, self.look)]) if self.look else look_at(campaign, self.offer)
        return _draw(looking, self._canvas())

    def show_drawn(self, drawn: Drawn) -> None:
        look, self._picture = drawn
        self.look, self._title, self.is_wanted = look, look.title, False
        self.setAccessibleName(f"{look.verb} {look.title}")
        self.setToolTip(tip(f"{look.title}\n{look.remark}"))
        self.update()

    def show_reason(self, reason: str) -> None:
        self.reason, self.is_wanted = reason, False
        self.setAccessibleDescription(reason)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self.reason or (self._picture and self._picture[0] == self._canvas())):
            self.is_wanted = True
            self.look_wanted.emit()
        frame, outline = QRectF(self.rect()).adjusted(1, 1, -1, -1), QPainterPath()
        outline.addRoundedRect(frame, _RADIUS, _RADIUS)
        lit = self.underMouse() or self.hasFocus()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, washed(ink().page, 1))
            with saved(painter):
                painter.setClipPath(outline)
                self._paint_picture(painter)
            self._paint_words(painter, lit)
            painter.strokePath(outline, pen(ink().accent if lit else ink().rule, 1 + lit))

    def _picture_box(self) -> QRectF:
        return QRectF(0, 0, self.width(), self.height() - self.words_height)

    def _canvas(self) -> Canvas:
        return Canvas(self._picture_box().size(), self.devicePixelRatioF(), self.font(), ink())

    def _paint_picture(self, painter: QPainter) -> None:
        box = self._picture_box()
        painter.fillRect(box, washed(ink().sea, 1))
        if self.reason:
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.setPen(ink().text)
            painter.drawText(box.adjusted(_MARGIN, 0, -_MARGIN, 0), flags, self.reason)
        elif self._picture:
            painter.drawImage(box, self._picture[1])

    def _paint_words(self, painter: QPainter, lit: bool) -> None:
        size, line, look = painter.fontInfo().pixelSize(), self.fontMetrics().height(), self.look
        top, right = self._picture_box().bottom() + _MARGIN, self.width() - _MARGIN
        first = QRectF(_MARGIN, top - 3, right - _MARGIN, line)
        write(painter, first, self._title, ink().text, size, bold=True, align=_LEFT)
        if not look:
            return
        verb = QRectF(right - _VERB_WIDTH, top + line - 2, _VERB_WIDTH, line + 5)
        second = QRectF(_MARGIN, verb.top(), verb.left() - 4 - _MARGIN, verb.height())
        write(painter, second, look.remark, ink().faint, size - 1, align=_LEFT)
        strong = lit or not (look.verb == REPLAY or isinstance(self.offer, Rivals))
        rounded(
            painter, verb, washed(ink().accent, 1 if strong else 0.12), radius=verb.height() / 2
        )
        write(painter, verb, look.verb, ink().page if strong else ink().accent, size - 1, bold=True)


def _draw(looking: Iterator[Progress[Look]], canvas: Canvas) -> Iterator[Progress[Drawn]]:
    look = yield from part_of(looking, 0, 1)
    assert look
    chart = ChartPainter(look.rules, look.engagement, replace(look.chart, caption=""))
    yield Progress(1, (look, (canvas, chart_picture(chart, look.states, canvas))))
