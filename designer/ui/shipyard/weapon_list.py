"""The weapons that can be mounted, to click or drag onto the deck."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
)
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyleOptionViewItem,
)

from designer.drawing.deck import PLATE
from designer.drawing.strokes import around, paint_weapon, write
from designer.model.collation import search_key, search_terms, sort_key
from designer.model.design import Design
from designer.model.words import counted, figure
from designer.rules.interface import Ruleset
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.keyboard.keys import ENTER
from designer.ui.kit.tables.table import Index
from designer.ui.kit.text import tip
from designer.ui.kit.theme import ink
from designer.ui.ship_widgets.thumbnails import PaintedCell, Words
from designer.ui.ship_widgets.weapon_figures import Figure, misfits, weapon_figures

_ICON = 34
_ID, _RULES, _BLURB, _FIGURE, _DETAILS, _MISFIT = (Qt.ItemDataRole.UserRole + n for n in range(6))
_USUAL, _BY_NAME = "Usual order", "Name"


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
        self.setItemDelegate(_WeaponCell(self))
        #: These two are for the owner to place above the list.
        self.search, self.order = QLineEdit(), ChoiceBox("Sort the weapons by")
        self.search.setPlaceholderText("Search")
        self.search.setAccessibleName("Search the weapons")
        self.search.setClearButtonEnabled(True)
        self.order.setMinimumContentsLength(9)
        self.order.setToolTip("Sort by a figure, the greatest first. Each weapon then shows it.")
        self.search.textChanged.connect(self._fill)
        self.order.activated.connect(self._fill)
        self._figures: dict[str, Figure] = {}
        self._misfits: dict[str, str] = {}
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._shown: tuple[Ruleset, str] | None = None
        self._pressed_at: QPointF | None = None
        self._dragging = False

    def show_weapons(self, rules: Ruleset, design: Design) -> None:
        before, self._shown = self._shown, (rules, design.hull)
        self._misfits = misfits(rules, design)
        if before != self._shown:
            self._figures, kept = weapon_figures(rules, design.hull), self.order.currentText()
            self.order.clear()
            self.order.addItems([_USUAL, _BY_NAME, *self._figures])
            self.order.setCurrentIndex(max(0, self.order.findText(kept)))
            self.order.view().setMinimumWidth(self.order.view().sizeHintForColumn(0) + 24)
            if before and before[0].about is not rules.about:
                self.search.clear()
            self._fill()
        self._mark_misfits()

    def listed(self) -> list[str]:
        """The ids of the weapons on show, from the top down."""
        return [self.item(line).data(_ID) for line in range(self.count())]

    def _fill(self) -> None:
        if not self._shown:
            return
        (rules, hull), chosen = self._shown, self.weapon()
        entries, order = rules.catalogue.weapons, self.order.currentText()
        figures = {each: self._figures[order](each) for each in entries if order in self._figures}
        weapons = sorted(entries, key=lambda each: -(figures.get(each) or 0))
        if order == _BY_NAME:
            weapons.sort(key=lambda each: sort_key(entries[each].name))
        self.clear()
        for weapon in weapons:
            entry, blurb = entries[weapon], rules.looks.blurb(weapon)
            width, sorted_by = rules.fitting.width(hull, weapon), figures.get(weapon)
            places = counted(width, rules.about.place_word)
            words = search_key(f"{entry.name} {blurb} {places}")
            if not all(term in words for term in search_terms(self.search.text())):
                continue
            item = QListWidgetItem(entry.name, self)
            item.setData(_RULES, rules)
            price = f"{entry.values.whole('price'):,} {rules.about.currency}"
            usual = counted(width, "place") if width > 1 else ""
            item.setData(_ID, weapon)
            item.setData(_BLURB, blurb)
            item.setData(_FIGURE, usual if sorted_by is None else figure(sorted_by))
            item.setData(_DETAILS, f"{entry.name}\n{blurb}\nTakes {places}; costs {price}")
            if weapon == chosen:
                self.setCurrentItem(item)
        self._mark_misfits()

    def _mark_misfits(self) -> None:
        for item in map(self.item, range(self.count())):
            reason = self._misfits.get(item.data(_ID), "")
            details = f"{item.data(_DETAILS)}\n{reason}".strip()
            item.setData(_MISFIT, bool(reason))
            item.setData(Qt.ItemDataRole.AccessibleTextRole, details.replace("\n", ". "))
            item.setToolTip(tip(details))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._shown and not self.count():
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(ink().faint))
                centred = Qt.AlignmentFlag.AlignCenter
                painter.drawText(self.viewport().rect(), centred, "No weapon matches.")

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
        if event.key() in (*ENTER, Qt.Key.Key_Space) and self.weapon():
            self.taken_by_keyboard.emit(self.weapon())
        elif event.key() == Qt.Key.Key_Escape:
            self.let_go.emit()
        else:
            super().keyPressEvent(event)


class _WeaponCell(PaintedCell):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(_ICON, max(_ICON, 2 * QFontMetrics(QApplication.font()).height()) + 4)

    def paint_content(self, painter: QPainter, box: QRectF, index: Index, words: Words) -> None:
        left, right = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
        painter.setOpacity(0.45 if index.data(_MISFIT) else 1)
        frame = around(QPointF(box.left() + 2 + _ICON / 2, box.center().y()), _ICON, _ICON)
        icon = _icon(index.data(_RULES), index.data(_ID))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawPixmap(frame, icon, QRectF(icon.rect()))
        line = box.adjusted(_ICON + 8, 2, -4, -box.height() / 2)
        under, shown = line.translated(0, line.height()), index.data(_FIGURE)
        write(painter, line, shown, words.faint, words.size, align=right)
        write(painter, under, index.data(_BLURB), words.faint, words.size - 1, align=left)
        line.setRight(line.right() - painter.fontMetrics().horizontalAdvance(shown) - 2)
        write(painter, line, words.text, words.strong, words.size, align=left)


@lru_cache(maxsize=256)
def _icon(rules: Ruleset, weapon: str) -> QPixmap:
    size = 2 * _ICON
    picture = QPixmap(size, size)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(PLATE))
        painter.drawRoundedRect(QRectF(1, 1, size - 2, size - 2), 9, 9)
        paint_weapon(painter, rules, weapon, QRectF(5, 5, size - 10, size - 10))
    return picture
