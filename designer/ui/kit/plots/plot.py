"""A pyqtgraph plot with a title, labelled axes, a legend, a hover read-out and ways to save it."""

import textwrap
from functools import cached_property
from html import escape
from itertools import cycle

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QColor, QHideEvent

from designer.drawing.ink import washed
from designer.model.values import Value
from designer.model.words import figure, sentence
from designer.ui.kit.layout import Card, column, row
from designer.ui.kit.plots.canvas import Canvas
from designer.ui.kit.plots.read_out import ReadOut
from designer.ui.kit.plots.saving import saving_button
from designer.ui.kit.plots.series import PlotData, Series, Style
from designer.ui.kit.text import label, shortened
from designer.ui.kit.theme import ink, theme

#: Each series has its own marker as well as its own colour: pyqtgraph's name, and the legend's.
_MARKERS = (
    ("o", "●"),
    ("s", "■"),
    ("t1", "▲"),
    ("d", "◆"),
    ("t", "▼"),
    ("star", "★"),
    ("+", "✚"),
    ("x", "✖"),
)
_MOST_MARKERS = 24
_LONGEST_NAME = 44


class Plot(Card):
    def __init__(self, title: str, hint: str = "") -> None:
        """Make an empty plot. `hint` stands in for the drawing until there is one."""
        super().__init__()
        self._hint = label(hint, "faint", wrap=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName(title)
        self.data = PlotData("", "", ())
        self._categories: list[str] = []
        self._legend = label(wrap=True)
        self._legend.setTextFormat(Qt.TextFormat.RichText)
        self.read_out = ReadOut(self)
        more = saving_button(self, title, lambda: self.data.rows())
        #: The row of its title, for a control of the owner's.
        self.heading = row((label(title, "heading"), 1), more)
        self._room = column((self._hint, 1))
        self.setLayout(column(self.heading, self._legend, (self._room, 1), margin=8, spacing=0))

    @cached_property
    def canvas(self) -> Canvas:
        """The drawing area, made when there is first something to draw."""
        canvas = Canvas()
        canvas.widget.scene().sigMouseMoved.connect(self._hover)
        self._hint.hide()
        self._room.addWidget(canvas.widget, 1)
        theme().changed.connect(self._draw)
        return canvas

    def show_data(self, data: PlotData) -> None:
        if data != self.data:
            self.data = data
            self._draw()

    def leaveEvent(self, event: QEvent) -> None:
        self.read_out.hide()

    def hideEvent(self, event: QHideEvent) -> None:
        self.read_out.hide()

    def _draw(self) -> None:
        data, view = self.data, self.canvas.view
        names = (x for series in data.series for x in series.xs if isinstance(x, str))
        self._categories = list(dict.fromkeys(names))
        self.read_out.hide()
        view.clear()
        self.canvas.x_axis.whole = all(x % 1 == 0 for s in data.series for x in self._xs(s))
        self.canvas.name_axes(data.x_label, data.y_label + ", %" * data.percent, self._categories)
        entries, stack = [], np.zeros(max((len(series.xs) for series in data.series), default=0))
        named = [getattr(ink(), series.colour) for series in data.series if series.colour]
        spare_colours = cycle(colour for colour in ink().series if colour not in named)
        for index, series in enumerate(data.series):
            colour = getattr(ink(), series.colour) if series.colour else next(spare_colours)
            symbol, glyph = _MARKERS[index % len(_MARKERS)]
            if series.style is Style.BARS:
                glyph, colour = "█", ink().fills[index % len(ink().fills)]
                self._draw_bars(series, colour, stack)
            else:
                self._draw_line(series, colour, symbol, index)
            name = escape(shortened(series.name, _LONGEST_NAME)).replace(" ", "&nbsp;")
            entries.append(f"<span style='color:{colour}'>{glyph}</span>&nbsp;{name}")
        for x, name in data.marks:
            options = {"position": 0.92, "color": ink().text}
            pen = pg.mkPen(ink().faint, style=Qt.PenStyle.DashLine)
            view.addItem(pg.InfiniteLine(x, pen=pen, label=name, labelOpts=options))
        if data.condition:
            entries.insert(
                0, f"<b>{escape(shortened(sentence(data.condition), _LONGEST_NAME))}</b>"
            )
        self._legend.setText(f"<small>{' &nbsp; '.join(entries)}</small>")
        self._set_ranges(float(stack.max(initial=0)))

    def _xs(self, series: Series) -> list[float]:
        return [self._place(x) for x in series.xs]

    def _place(self, x: Value) -> float:
        return self._categories.index(x) if isinstance(x, str) else x

    def _scaled(self, ys: ArrayLike) -> NDArray[np.float64]:
        return np.array(np.multiply(ys, 100 if self.data.percent else 1), dtype=float)

    def _draw_bars(self, series: Series, colour: str, stack: NDArray[np.float64]) -> None:
        heights, xs = self._scaled(series.ys), self._xs(series)
        brush = QColor(colour)
        width = 0.9 * float(np.diff(xs).min()) if len(xs) > 1 else 0.9
        below = stack[: len(xs)]
        bars = pg.BarGraphItem(
            x=xs, y0=below.copy(), height=heights, width=width, brush=brush, pen=pg.mkPen(None)
        )
        self.canvas.view.addItem(bars)
        below += heights

    def _draw_line(self, series: Series, colour: str, symbol: str, index: int) -> None:
        xs, ys = np.array(self._xs(series), dtype=float), self._scaled(series.ys)
        if series.band:
            low, high = (pg.PlotCurveItem(xs, self._scaled(edge)) for edge in series.band)
            self.canvas.view.addItem(pg.FillBetweenItem(low, high, brush=washed(colour, 0.18)))
        every = 1
        if series.style is Style.LINE:
            # Every other line is dashed, so one that lies on another does not hide it.
            dashes = Qt.PenStyle.DashLine if index % 2 else Qt.PenStyle.SolidLine
            # Its width is in the screen's own pixels, whatever the scale.
            pen = pg.mkPen(colour, width=2 * self.devicePixelRatioF(), style=dashes)
            self.canvas.view.addItem(pg.PlotCurveItem(xs, ys, pen=pen, antialias=True))
            every = max(2 if len(xs) > 8 else 1, -(-len(xs) // _MOST_MARKERS))
        marked = slice(index % every, None, every)
        crowded = series.style is Style.POINTS and len(xs) > 100
        size = 6 if series.style is Style.LINE or crowded else 10
        self.canvas.view.addItem(
            pg.ScatterPlotItem(
                xs[marked],
                ys[marked],
                symbol=symbol,
                size=size,
                brush=washed(colour, 0.3 if crowded else 1),
                pen=None,
                antialias=True,
            )
        )

    def _set_ranges(self, top: float) -> None:
        xs = [x for series in self.data.series for x in self._xs(series)] or [0, 1]
        edges = (edge for each in self.data.series for edge in (each.ys, *(each.band or ())))
        ys = [y for edge in (*edges, [self.data.least_top]) for y in self._scaled(edge).tolist()]
        spare = 0.5 if self._categories or min(xs) == max(xs) else 0.02 * (max(xs) - min(xs))
        if top:
            # Half a bar stands out at each end.
            spare = float(np.diff(np.unique(xs)).min(initial=max(1, np.ptp(xs)))) / 2
        low, high = min([0, *ys]), max([top, *ys]) or 1
        self.canvas.view.setRange(
            xRange=(min(xs) - spare, max(xs) + spare),
            yRange=(low - 0.06 * (high - low), high + 0.08 * (high - low)),
            padding=0,
        )

    def _hover(self, scene_point: QPointF) -> None:
        view = self.canvas.view
        if not view.sceneBoundingRect().contains(scene_point) or not any(
            s.xs for s in self.data.series
        ):
            self.read_out.hide()
            return
        words = self._reading(view.mapSceneToView(scene_point), view.viewPixelSize())
        self.read_out.show_beside(self.canvas.widget.mapToGlobal(scene_point.toPoint()), words)

    def _reading(self, point: QPointF, pixel: tuple[float, float]) -> str:
        """Every line's value at the nearest x, or else the one nearest point of a scatter."""
        data = self.data
        points = [(s, n, x) for s in data.series for n, x in enumerate(self._xs(s))]
        across = (np.array([x for _, _, x in points]) - point.x()) / pixel[0]
        down = [
            (self._scaled(series.ys) - point.y()) / pixel[1] * (series.style is Style.POINTS)
            for series in data.series
        ]
        nearest = points[int(np.hypot(across, np.concatenate(down)).argmin())]
        alone = nearest[0].style is Style.POINTS
        shown = [nearest] if alone else [each for each in points if each[2] == nearest[2]]
        x = nearest[0].xs[nearest[1]]
        lines = [f"{data.x_label}: {x if isinstance(x, str) else figure(x)}"]
        for series, n, _ in shown:
            name = shortened(series.name, _LONGEST_NAME)
            band = " to ".join(data.show_y(edge[n]) for edge in series.band or ())
            lines.append(f"{name}: {data.show_y(series.ys[n])}" + (f" ({band})" if band else ""))
            lines += [textwrap.fill(note, 48) for note in series.notes[n : n + 1]]
        return "\n".join(lines)
