"""How controls are drawn: Fusion's sizes and behaviour, in flat shapes of the theme's colours.

A style sheet for the whole window could do the same, but views would take twice as long to build.
"""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter
from PySide6.QtWidgets import QProxyStyle, QStyle, QStyleOptionButton, QStyleOptionMenuItem, QWidget

from designer.drawing.ink import Ink, washed
from designer.drawing.strokes import around, saved
from designer.ui.kit.icons import paint_icon

#: The property that marks the one button of a page that matters most.
PRIMARY = "primary"
RADIUS = 5

_Part, _Element, _Complex = QStyle.PrimitiveElement, QStyle.ControlElement, QStyle.ComplexControl
_State, _Sub = QStyle.StateFlag, QStyle.SubControl
_CLEAR = QColor(0, 0, 0, 0)
#: The stubs give a style's options none of their fields.
Option = Any
_Drawing = Callable[[Option, QPainter, Any], None]


def rounded(
    painter: QPainter,
    box: QRect | QRectF,
    fill: str | QColor,
    edge: str | QColor = _CLEAR,
    radius: float = RADIUS,
) -> None:
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(edge))
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


class FlatStyle(QProxyStyle):
    def __init__(self, ink: Ink) -> None:
        super().__init__("Fusion")
        self.ink = ink
        self._parts: dict[QStyle.PrimitiveElement, _Drawing] = {
            _Part.PE_PanelButtonCommand: self._button,
            _Part.PE_PanelButtonTool: self._button,
            _Part.PE_FrameLineEdit: self._box_edge,
            _Part.PE_Frame: self._frame,
            _Part.PE_FrameFocusRect: self._focus,
            _Part.PE_FrameTabWidget: self._line_under_tabs,
            _Part.PE_FrameTabBarBase: _nothing,
            _Part.PE_FrameStatusBarItem: _nothing,
            _Part.PE_PanelMenu: self._popup,
            _Part.PE_FrameMenu: _nothing,
            _Part.PE_PanelTipLabel: self._popup,
            _Part.PE_IndicatorCheckBox: self._tick_box,
            _Part.PE_IndicatorItemViewItemCheck: self._tick_box,
            _Part.PE_IndicatorRadioButton: self._radio,
            _Part.PE_IndicatorArrowDown: self._arrow_down,
        }
        self._elements: dict[QStyle.ControlElement, _Drawing] = {
            _Element.CE_TabBarTabShape: self._tab,
            _Element.CE_PushButtonLabel: self._button_label,
            _Element.CE_HeaderSection: self._header,
            _Element.CE_HeaderEmptyArea: self._header,
            _Element.CE_Splitter: self._splitter_grip,
            _Element.CE_MenuBarEmptyArea: _nothing,
            _Element.CE_MenuItem: self._menu_item,
            _Element.CE_MenuBarItem: self._menu_title,
            _Element.CE_ProgressBarGroove: self._progress_groove,
            _Element.CE_ProgressBarContents: self._progress,
            _Element.CE_ProgressBarLabel: self._progress_label,
        }
        self._complexes: dict[QStyle.ComplexControl, _Drawing] = {
            _Complex.CC_ComboBox: self._choice_box,
            _Complex.CC_SpinBox: self._number_box,
            _Complex.CC_ScrollBar: self._scroll_bar,
            _Complex.CC_Slider: self._slider,
        }

    def drawPrimitive(
        self, part: QStyle.PrimitiveElement, option: Option, painter: QPainter, widget: Any = None
    ) -> None:
        if draw := self._parts.get(part):
            draw(option, painter, widget)
        else:
            super().drawPrimitive(part, option, painter, widget)

    def drawControl(
        self, part: QStyle.ControlElement, option: Option, painter: QPainter, widget: Any = None
    ) -> None:
        if draw := self._elements.get(part):
            draw(option, painter, widget)
        else:
            super().drawControl(part, option, painter, widget)

    def drawComplexControl(
        self, part: QStyle.ComplexControl, option: Option, painter: QPainter, widget: Any = None
    ) -> None:
        if draw := self._complexes.get(part):
            draw(option, painter, widget)
        else:
            super().drawComplexControl(part, option, painter, widget)

    def _edge(self, option: Option) -> QColor:
        if not option.state & _State.State_Enabled:
            return washed(self.ink.faint, 0.2)
        if option.state & _State.State_HasFocus:
            return QColor(self.ink.accent)
        return washed(self.ink.faint, 0.8 if option.state & _State.State_MouseOver else 0.45)

    def _button(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        state, box = option.state, option.rect
        enabled, down = state & _State.State_Enabled, state & _State.State_Sunken
        if enabled and _is_primary(widget):
            edge = self.ink.text if state & _State.State_HasFocus else self.ink.accent
            rounded(painter, box, self.ink.accent, edge)
        elif state & _State.State_On:
            rounded(painter, box, washed(self.ink.accent, 0.18), self.ink.accent)
        else:
            face = option.palette.button().color() if enabled else _CLEAR
            rounded(painter, box, face, self._edge(option))
        if enabled and (down or state & _State.State_MouseOver):
            rounded(painter, box, washed(self.ink.text, 0.16 if down else 0.06))

    def _button_label(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        shown: Option = QStyleOptionButton(option)
        # Qt gives its own buttons, such as OK, icons of another set.
        shown.icon = QIcon()
        if option.state & _State.State_Enabled and _is_primary(widget):
            palette = shown.palette
            palette.setColor(palette.ColorRole.ButtonText, QColor(self.ink.page))
            shown.palette = palette
        super().drawControl(_Element.CE_PushButtonLabel, shown, painter, widget)

    def _box_edge(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        rounded(painter, option.rect, _CLEAR, self._edge(option), 3)

    def _frame(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        rounded(painter, option.rect, _CLEAR, self.ink.rule, 2)

    def _focus(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        if option.state & _State.State_KeyboardFocusChange:
            rounded(painter, option.rect, _CLEAR, self.ink.accent, 3)

    def _popup(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        painter.fillRect(option.rect, QColor(self.ink.page))
        rounded(painter, option.rect, _CLEAR, washed(self.ink.faint, 0.8), 0)

    def _header(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        box = option.rect
        painter.fillRect(box, QColor(self.ink.page))
        if option.state & _State.State_Horizontal:
            painter.fillRect(box.left(), box.bottom(), box.width(), 1, QColor(self.ink.rule))

    def _menu_item(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        super().drawControl(_Element.CE_MenuItem, option, painter, widget)
        # Fusion's own line is darker than the menu, and so is lost in a dark one.
        if option.menuItemType == QStyleOptionMenuItem.MenuItemType.Separator and not option.text:
            box = option.rect.adjusted(5, 0, -5, 0)
            painter.fillRect(box.left(), box.center().y(), box.width(), 1, QColor(self.ink.rule))

    def _menu_title(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        if option.state & _State.State_Selected:
            rounded(painter, option.rect, washed(self.ink.accent, 0.2))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextShowMnemonic
        enabled = bool(option.state & _State.State_Enabled)
        role = option.palette.ColorRole.WindowText
        self.drawItemText(painter, option.rect, flags, option.palette, enabled, option.text, role)

    def _line_under_tabs(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        box = option.rect
        painter.fillRect(box.left(), box.top() + 1, box.width(), 1, QColor(self.ink.rule))

    def _tab(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        box = option.rect
        if option.state & _State.State_Selected:
            rounded(painter, box, washed(self.ink.accent, 0.12), radius=3)
            painter.fillRect(box.left(), box.bottom() - 1, box.width(), 2, QColor(self.ink.accent))
        elif option.state & _State.State_MouseOver:
            rounded(painter, box, washed(self.ink.text, 0.06), radius=3)

    def _tick_box(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        state, box = option.state, around(QRectF(option.rect).center(), 14, 14)
        if state & (_State.State_On | _State.State_NoChange):
            fill = self.ink.accent if state & _State.State_Enabled else self.ink.faint
            rounded(painter, box, fill, self.ink.page, 3)
            mark = "check" if state & _State.State_On else "minus"
            paint_icon(painter, mark, box.adjusted(1, 1, -1, -1), self.ink.page)
        else:
            edge = self.ink.faint if state & _State.State_Enabled else self.ink.rule
            rounded(painter, box, self.ink.page, edge, 3)

    def _radio(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        centre, chosen = QRectF(option.rect).center(), option.state & _State.State_On
        live = self.ink.accent if chosen else self.ink.faint
        colour = live if option.state & _State.State_Enabled else self.ink.rule
        rounded(painter, around(centre, 14, 14), self.ink.page, colour, 7)
        if chosen:
            rounded(painter, around(centre, 9, 9), colour, radius=4)

    def _chevron(self, option: Option, painter: QPainter, way: str, box: QRect) -> None:
        colour = self.ink.faint if option.state & _State.State_Enabled else self.ink.rule
        paint_icon(painter, f"chevron-{way}", around(QRectF(box).center(), 12, 12), colour)

    def _arrow_down(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        self._chevron(option, painter, "down", option.rect)

    def _field(self, option: Option, painter: QPainter) -> None:
        if option.frame:
            rounded(painter, option.rect, self.ink.page, self._edge(option), 3)
        else:
            painter.fillRect(option.rect, QColor(self.ink.page))

    def _choice_box(self, option: Option, painter: QPainter, widget: QWidget) -> None:
        self._field(option, painter)
        arrow = self.subControlRect(_Complex.CC_ComboBox, option, _Sub.SC_ComboBoxArrow, widget)
        self._chevron(option, painter, "down", arrow)

    def _number_box(self, option: Option, painter: QPainter, widget: QWidget) -> None:
        self._field(option, painter)
        for way, part in (("up", _Sub.SC_SpinBoxUp), ("down", _Sub.SC_SpinBoxDown)):
            box = self.subControlRect(_Complex.CC_SpinBox, option, part, widget)
            if not box.isEmpty():
                self._chevron(option, painter, way, box)

    def _scroll_bar(self, option: Option, painter: QPainter, widget: QWidget) -> None:
        def place(part: QStyle.SubControl) -> QRect:
            return self.subControlRect(_Complex.CC_ScrollBar, option, part, widget)

        painter.fillRect(option.rect, option.palette.window())
        thumb = washed(self.ink.faint, 0.8 if option.state & _State.State_MouseOver else 0.45)
        rounded(painter, place(_Sub.SC_ScrollBarSlider).adjusted(3, 3, -3, -3), thumb, radius=4)
        ways = ("left", "right") if option.state & _State.State_Horizontal else ("up", "down")
        self._chevron(option, painter, ways[0], place(_Sub.SC_ScrollBarSubLine))
        self._chevron(option, painter, ways[1], place(_Sub.SC_ScrollBarAddLine))

    def _slider(self, option: Option, painter: QPainter, widget: QWidget) -> None:
        knob = self.subControlRect(_Complex.CC_Slider, option, _Sub.SC_SliderHandle, widget)
        centre = QRectF(knob).center()
        track = QRectF(option.rect.left() + 2, centre.y() - 3, option.rect.width() - 4, 6)
        colour = self.ink.accent if option.state & _State.State_Enabled else self.ink.rule
        rounded(painter, track, self.ink.rule, radius=2)
        track.setRight(centre.x())
        rounded(painter, track, colour, radius=2)
        edge = self.ink.text if option.state & _State.State_HasFocus else self.ink.page
        rounded(painter, around(centre, 15, 15), colour, edge, 7)

    def _progress_groove(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        rounded(painter, option.rect, self.ink.page, self.ink.rule, 3)

    def _progress(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        if span := option.maximum - option.minimum:
            done = QRectF(option.rect)
            done.setWidth(done.width() * max(0, option.progress - option.minimum) / span)
            rounded(painter, done, washed(self.ink.accent, 0.4), radius=3)
        else:
            # Fusion's moving stripes, for work whose length is not yet known.
            super().drawControl(_Element.CE_ProgressBarContents, option, painter, widget)

    def _progress_label(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        painter.setPen(QColor(self.ink.text))
        painter.drawText(option.rect, Qt.AlignmentFlag.AlignCenter, option.text)

    def _splitter_grip(self, option: Option, painter: QPainter, widget: QWidget | None) -> None:
        upright = option.rect.height() > option.rect.width()
        grip = around(QRectF(option.rect).center(), *((3, 28) if upright else (28, 3)))
        rounded(painter, grip, washed(self.ink.faint, 0.35), radius=1)


def _is_primary(widget: QWidget | None) -> bool:
    return bool(widget and widget.property(PRIMARY))


def _nothing(option: Option, painter: QPainter, widget: QWidget | None) -> None:
    """Leave out a part that Fusion draws."""
