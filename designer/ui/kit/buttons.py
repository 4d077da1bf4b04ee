"""The window's buttons: one with words, and one with an icon alone."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QToolButton,
)

from designer.drawing.strokes import around
from designer.ui.kit.flat_style import PRIMARY, Option, rounded
from designer.ui.kit.icons import icon_for, paint_icon
from designer.ui.kit.theme import ink

_ICON, _GAP, _CHEVRON = 14, 5, 14
#: The room at each end of the words: as wanted, and at the least.
_PADDING, _LEAST_PADDING = 10, 5


def make_primary(button: QPushButton) -> None:
    """Mark the button that matters most on its page."""
    button.setProperty(PRIMARY, True)
    font = button.font()
    font.setBold(True)
    button.setFont(font)


class Button(QPushButton):
    """A button with its verb's icon, which it gives up before its words when room is short."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        icon = (_ICON + _GAP) * bool(icon_for(self.text()))
        return QSize(self._bare_width() + icon + 2 * _PADDING, self.fontMetrics().height() + 11)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._bare_width() + 2 * _LEAST_PADDING, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        option: Option = QStyleOptionButton()
        self.initStyleOption(option)
        option.features &= ~QStyleOptionButton.ButtonFeature.HasMenu
        roomy = self.width() >= self.minimumSizeHint().width() + _ICON + _GAP
        icon = icon_for(self.text()) if roomy else ""
        lead = (_ICON + _GAP) * bool(icon)
        left, middle = (self.width() - self._bare_width() - lead) // 2, self.height() / 2
        colour = ink().page if self.property(PRIMARY) else ink().accent
        painter = QStylePainter(self)
        with painter:
            painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
            option.rect = QRect(left + lead, 0, self._words_width() + 1, self.height())
            painter.drawControl(QStyle.ControlElement.CE_PushButtonLabel, option)
            if not self.isEnabled():
                colour = ink().faint
                painter.setOpacity(0.5)
            if icon:
                paint_icon(painter, icon, QRectF(left, middle - _ICON / 2, _ICON, _ICON), colour)
            if self.menu():
                box = QRectF(option.rect.right() + 3, middle - 6, 12, 12)
                paint_icon(painter, "chevron-down", box, ink().faint)

    def _words_width(self) -> int:
        return self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, self.text()).width()

    def _bare_width(self) -> int:
        return self._words_width() + _CHEVRON * bool(self.menu())


class IconButton(QToolButton):
    """A small button that shows an icon, and says its name in a tooltip."""

    def __init__(self, icon: str, name: str) -> None:
        super().__init__()
        self._icon = icon
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def sizeHint(self) -> QSize:
        side = self.fontMetrics().height() + (6 if self.autoRaise() else 11)
        return QSize(side, side)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        lit = self.isEnabled() and (self.underMouse() or self.isDown())
        with QPainter(self) as painter:
            if lit or not self.autoRaise():
                edge = ink().faint if lit else ink().rule
                rounded(painter, self.rect(), self.palette().button().color(), edge)
            box = around(QRectF(self.rect()).center(), _ICON, _ICON)
            paint_icon(painter, self._icon, box, ink().faint if self.isEnabled() else ink().rule)
