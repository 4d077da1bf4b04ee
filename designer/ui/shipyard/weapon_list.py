"""The weapons that can be mounted, to click or drag onto the deck."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem

from designer.drawing.deck import PLATE
from designer.drawing.strokes import paint_weapon
from designer.model.words import counted
from designer.rules.interface import Ruleset
from designer.ui.kit.text import tip

_ICON = 34
_ID = Qt.ItemDataRole.UserRole


class WeaponList(QListWidget):
    taken = Signal(str)
    taken_by_keyboard = Signal(str)
    double_clicked = Signal(str)
    let_go = Signal()
    #: With the pointer's place on the screen.
    dragged = Signal(QPointF)
    released = Signal(QPointF)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Weapons")
        self.setIconSize(QSize(_ICON, _ICON))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._shown: tuple[Ruleset, str] | None = None
        self._pressed_at: QPointF | None = None
        self._dragging = False

    def show_weapons(self, rules: Ruleset, hull: str) -> None:
        if self._shown == (rules, hull):
            return
        self._shown, chosen = (rules, hull), self.weapon()
        self.clear()
        for weapon, entry in rules.catalogue.weapons.items():
            width, blurb = rules.fitting.width(hull, weapon), rules.looks.blurb(weapon)
            item = QListWidgetItem(
                _icon(rules, weapon), f"{entry.name}  {'▪' * width}\n{blurb}", self
            )
            places = counted(width, rules.about.place_word)
            item.setData(_ID, weapon)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{entry.name}, {places}, {blurb}")
            price = f"{entry.values.whole('price'):,} {rules.about.currency}"
            item.setToolTip(tip(f"{entry.name}\n{blurb}\nTakes {places}; costs {price}"))
            if weapon == chosen:
                self.setCurrentItem(item)

    def weapon(self) -> str:
        """The id of the weapon last chosen, or ""."""
        return str(self.currentItem().data(_ID)) if self.currentItem() else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and self.itemAt(event.position().toPoint()):
            self._pressed_at = event.position()
            self.taken.emit(self.weapon())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at:
            travel = (event.position() - self._pressed_at).manhattanLength()
            self._dragging |= travel >= QApplication.startDragDistance()
        if self._dragging:
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.dragged.emit(event.globalPosition())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        # A click that slipped a little is still a click, and the weapon stays in hand.
        if self._dragging and not self.viewport().rect().contains(event.position().toPoint()):
            self.released.emit(event.globalPosition())
        self._pressed_at, self._dragging = None, False
        self.viewport().unsetCursor()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if item := self.itemAt(event.position().toPoint()):
            self.double_clicked.emit(item.data(_ID))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.weapon():
            self.taken_by_keyboard.emit(self.weapon())
        elif event.key() == Qt.Key.Key_Escape:
            self.let_go.emit()
        else:
            super().keyPressEvent(event)


def _icon(rules: Ruleset, weapon: str) -> QIcon:
    size = 3 * _ICON
    picture = QPixmap(size, size)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(PLATE))
        painter.drawRoundedRect(QRectF(2, 2, size - 4, size - 4), 14, 14)
        paint_weapon(painter, rules, weapon, QRectF(8, 8, size - 16, size - 16))
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon
