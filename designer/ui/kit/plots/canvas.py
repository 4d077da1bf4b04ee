"""A pyqtgraph drawing area with two axes.

`PlotWidget` would do, but it builds menus that we never show, and takes three times as long.
"""

from html import escape

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QGraphicsScene, QSizePolicy

from designer.ui.kit.theme import ink

#: A title's box is this much longer than its words.
_TITLE_PADDING = 8
#: How far the first figure of an axis may stand out into the corner, and the last past its end.
_CORNER, _END = 20, 6
#: Along the foot, figures of more letters than this are set farther apart.
_SHORT_FIGURE = 4


class _Axis(pg.AxisItem):  # type: ignore[misc]  # pyqtgraph has no types
    #: For days and rounds, which have no fractions to mark.
    whole = False

    def resizeEvent(self, event: object = None) -> None:
        """Let a long title run down into the corner, and leave it out if it would still be cut."""
        super().resizeEvent(event)
        if self.label is not None and self.scene() and self.orientation == "left":
            length = self.label.boundingRect().width() - _TITLE_PADDING
            self.label.setY(max(self.label.y(), length))
            self.label.setOpacity(float(length <= self.getViewWidget().height()))

    def boundingRect(self) -> QRectF:
        """Take in the corner, or else pyqtgraph would drop the figure at the origin."""
        box: QRectF = super().boundingRect()
        upright = self.orientation == "left"
        return box.adjusted(0, -_END, 0, _CORNER) if upright else box.adjusted(-_CORNER, 0, _END, 0)

    def tickSpacing(self, least: float, most: float, size: float) -> list[tuple[float, float]]:
        if self.orientation == "bottom" and len(f"{most:,.0f}") > _SHORT_FIGURE:
            size /= 3
        levels = super().tickSpacing(least, most, size)
        return [(max(1, step) if self.whole else step, offset) for step, offset in levels]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        """Write the axis's numbers plainly.

        pyqtgraph would write a battleship's cost as 7.5e+06.
        """
        if max(map(abs, values), default=0) >= 1e6:
            return [f"{value / 1e6:,g}M" if value else "0" for value in values]
        return [f"{round(value, 9) or 0:,g}" for value in values]


class Canvas:
    def __init__(self) -> None:
        self.widget = pg.GraphicsLayoutWidget()
        # pyqtgraph's items change size without telling Qt's index, which can then keep pointers
        # to deleted ones, and crash. A plot has too few items to need an index.
        self.widget.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.widget.setMinimumSize(130, 90)
        self.widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.widget.ci.setContentsMargins(0, _END, _END, 0)
        self.widget.ci.setSpacing(0)
        self.view = pg.ViewBox(enableMouse=False, enableMenu=False)
        # Views are registered only to be linked, and the register complains at exit.
        self.view.unregister()
        self.view.disableAutoRange()
        self.x_axis, self.y_axis = (_Axis(edge, linkView=self.view) for edge in ("bottom", "left"))
        for item, line, column in ((self.y_axis, 0, 0), (self.view, 0, 1), (self.x_axis, 1, 1)):
            self.widget.addItem(item, line, column)
        for axis in (self.x_axis, self.y_axis):
            axis.setStyle(maxTickLevel=1, maxTextLevel=0)
            axis.setTickDensity(1.3)
            axis.setZValue(-1000)
        self.y_axis.setGrid(40)
        self._styled: tuple[str, ...] = ()

    def name_axes(self, x_label: str, y_label: str, categories: list[str]) -> None:
        """Label the axes, in the theme's colours. Categories stand at x = 0, 1, 2…"""
        colours = ink()
        self.x_axis.setTicks([list(enumerate(categories))] if categories else None)
        if self._styled == (x_label, y_label, colours.page):
            return
        self._styled = (x_label, y_label, colours.page)
        self.widget.setBackground(colours.page)
        small = {"font-size": f"{0.9 * self.widget.font().pointSizeF():.1f}pt"}
        for axis, title in ((self.x_axis, x_label), (self.y_axis, y_label)):
            axis.setPen(colours.faint)
            axis.setTextPen(colours.faint)
            # Left to itself, pyqtgraph would show 0.4 as 400 with a note of the factor.
            axis.setLabel(escape(title), siPrefixEnableRanges=(), color=colours.faint, **small)
            axis.setVisible(bool(title))
