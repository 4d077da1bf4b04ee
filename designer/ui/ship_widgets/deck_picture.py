"""A deck plan on its sea, to look at."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from designer.drawing.deck import DeckPainter
from designer.drawing.deck_layout import DeckLayout
from designer.drawing.strokes import fitted
from designer.model.condition import Losses
from designer.model.design import Design, Person
from designer.rules.interface import Ruleset
from designer.ui.kit.theme import ink
from designer.ui.ship_widgets.name_tags import paint_tag, tag_boxes, tag_text

#: Pixels to a deck unit at most, so that a small boat is not blown up to look like a frigate.
_LARGEST_SCALE = 88


class DeckPicture(QWidget):
    _takes_weapons = False

    def __init__(self, hint: str = "", margin: int = 22, *, captions: bool = True) -> None:
        """Make an empty picture. `margin` is the room above and below the hull."""
        super().__init__()
        self.plan: DeckLayout | None = None
        self.losses: Losses = {}
        self._hint = hint
        self._margin, self._captions = margin, captions
        self.setAccessibleName("Deck plan")
        self.setMinimumSize(220, 2 * margin + 60)

    def show_ship(self, rules: Ruleset, design: Design, losses: Losses | None = None) -> None:
        if not self.plan or self.plan.rules is not rules or self.plan.design != design:
            self.plan = DeckLayout(rules, design)
        elif self.losses == (losses or {}):
            return
        self.losses = losses or {}
        self.update()

    def show_nothing(self) -> None:
        self.plan = None
        self.update()

    def view(self) -> QTransform:
        assert self.plan
        room = QRectF(self.rect()).adjusted(10, self._margin, -10, -self._margin)
        bounds = QRectF(self.plan.bounds)
        if not self._captions and all(plate.aboard for plate in self.plan.plates):
            bounds.moveCenter(self.plan.hull_bounds.center())
        return fitted(bounds, room, _LARGEST_SCALE)

    def name_tags(self) -> dict[Person, QRectF]:
        return tag_boxes(self.plan, self.view(), QRectF(self.rect())) if self.plan else {}

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            frame = QRectF(self.rect())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ink().sea))
            painter.drawRoundedRect(frame, 6, 6)
            if not self.plan:
                painter.setPen(QColor(ink().faint))
                painter.drawText(
                    frame, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._hint
                )
                return
            self.paint_under(painter)
            deck = DeckPainter(painter, self.plan, self.view(), ink(), self.losses)
            deck.paint(inviting=self._takes_weapons, under_tags=lambda: self.paint_among(painter))
            if self._captions:
                deck.captions(frame.adjusted(10, 4, -10, -4), 12 if self._margin > 30 else 10)
            self.paint_over(painter)
            for person, box in self.name_tags().items():
                paint_tag(painter, box, tag_text(person))

    def paint_under(self, painter: QPainter) -> None:
        """Paint between the sea and the ship, in a subclass."""

    def paint_among(self, painter: QPainter) -> None:
        """Paint between the weapons and their tags, in a subclass."""

    def paint_over(self, painter: QPainter) -> None:
        """Paint on top of the ship, in a subclass."""
