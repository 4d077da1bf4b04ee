"""Dragging people between posts on a deck plan."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from designer.drawing.ink import washed
from designer.drawing.strokes import pen, write
from designer.model.design import CAPTAIN, NO_POST, Person
from designer.ui.kit.theme import ink
from designer.ui.ship_widgets import name_tags
from designer.ui.ship_widgets.deck_picture import DeckPicture


class PostDragging(QWidget):
    """Lies over a deck plan, and shows the posts while someone is carried to one."""

    #: The person, and her new post. The open sea stands for none.
    dropped = Signal(object, str)
    picked = Signal(object)

    def __init__(self, deck: DeckPicture) -> None:
        super().__init__(deck)
        self._deck = deck
        self._pressed: tuple[Person, QPointF] | None = None
        self._carried: Person | None = None
        self._pointer = QPointF()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        deck.installEventFilter(self)

    def press(self, person: Person, on_screen: QPointF) -> None:
        """Take hold of someone, here or in a list. It becomes a drag once the pointer moves."""
        self._pressed = person, on_screen

    def follow(self, event: QMouseEvent) -> bool:
        """Carry on with a drag, if one has begun, wherever the pointer's events are going."""
        if not self._pressed:
            return False
        person, start = self._pressed
        self._pointer = self._deck.mapFromGlobal(event.globalPosition())
        if event.type() == QEvent.Type.MouseButtonRelease:
            carried, self._carried, self._pressed = self._carried, None, None
            self.hide()
            if carried and (post := self._post_under_pointer()) is not None:
                self.dropped.emit(carried, post)
        elif (event.globalPosition() - start).manhattanLength() >= QApplication.startDragDistance():
            self._carried = person
            self.setGeometry(self._deck.rect())
            self.show()
        self.update()
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        if event.type() in (QEvent.Type.MouseMove, QEvent.Type.MouseButtonRelease):
            return self.follow(event)
        tags = self._deck.name_tags().items() if event.button() == Qt.MouseButton.LeftButton else ()
        person = next((each for each, box in tags if box.contains(event.position())), None)
        if person:
            self.press(person, event.globalPosition())
            self.picked.emit(person)
        return bool(person)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._carried:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            chosen, boxes = self._post_under_pointer(), self._post_boxes()
            for post, box in boxes.items():
                style = Qt.PenStyle.SolidLine if post == chosen else Qt.PenStyle.DashLine
                painter.setPen(pen(ink().accent, 2.5, style))
                painter.setBrush(washed(ink().accent, 0.3 if post == chosen else 0.06))
                painter.drawRoundedRect(box, 6, 6)
            for person, box in self._deck.name_tags().items():
                name_tags.paint_tag(painter, box, name_tags.tag_text(person))
            if self._deck.plan and not self._deck.plan.design.holder(CAPTAIN):
                write(painter, boxes[CAPTAIN], "Captain", ink().text, 12, bold=True)
            text = self._carried.name + " (no post)" * (chosen == NO_POST)
            name_tags.paint_loose_tag(painter, self._pointer - QPointF(0, 12), text)

    def _post_boxes(self) -> dict[str, QRectF]:
        plan = self._deck.plan
        assert plan
        captains = name_tags.captains_box(QRectF(self._deck.rect())).adjusted(-4, -3, 4, 12)
        view = self._deck.view()
        return {CAPTAIN: captains} | {p.mount.id: view.mapRect(p.box) for p in plan.plates}

    def _post_under_pointer(self) -> str | None:
        """The post at which a person would be dropped.

        None outside the picture, or on her deck away from any weapon: the drag is given up.
        """
        plan, point = self._deck.plan, self._pointer
        if not plan or not QRectF(self._deck.rect()).contains(point):
            return None
        tags = ((person.post, box) for person, box in self._deck.name_tags().items())
        for post, box in (*tags, *self._post_boxes().items()):
            if box.contains(point):
                return post
        return None if self._deck.view().mapRect(plan.hull_bounds).contains(point) else NO_POST
