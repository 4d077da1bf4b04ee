"""Under the field: the plots, every figure's odds, and the rules' numbers with their origins."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabWidget

from designer.firing_range.geometry import Reals
from designer.firing_range.interface import Forecast, Graph, Quoted
from designer.ui.kit.layout import column, empty, panel, row
from designer.ui.kit.objects import timer
from designer.ui.kit.plots.plot import Plot
from designer.ui.kit.plots.series import PlotData, Series, Style
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import ORIGIN_MEANINGS, label
from designer.ui.range.range_state import RangeState

#: These wait for a pause in the drag, so that the field itself stays smooth.
_PAUSE_MILLISECONDS = 120


class StudyTabs(QTabWidget):
    def __init__(self, state: RangeState) -> None:
        super().__init__()
        self._state = state
        self.plots: list[Plot] = []
        self._plot_row = row()
        self.figures = Table[int](
            "Figures", self._figure_columns(), "Choose Add one or Add ranks.", several=True
        )
        self.numbers = Table[Quoted](
            "Numbers and their origins",
            [
                Column("Entry", lambda each: each.entry.name),
                Column("Number", lambda each: each.field.label),
                Column("Value", _value, numeric=True),
                Column("Origin", _origin, wide=True),
            ],
        )
        self._credit = label(role="faint")
        self.tabBar().setAccessibleName("More about the shot")
        self._plot_row.setContentsMargins(0, 4, 0, 0)
        self.addTab(panel(self._plot_row), "Plots")
        self.addTab(self.figures, "Figures")
        self.addTab(panel(column(self._credit, (self.numbers, 1), margin=4)), "Numbers")
        self._pause = timer(self, _PAUSE_MILLISECONDS, self._fill, once=True)
        self.currentChanged.connect(self._fill)
        self.figures.picked.connect(self._pick)
        self._picture = state.picture
        state.changed.connect(self._pause.start)
        self._pause.start()

    def _fill(self) -> None:
        """Fill in the page on show, and no other."""
        (self._show_plots, self._show_figures, self._show_numbers)[self.currentIndex()]()

    def _show_plots(self) -> None:
        graphs = self._state.rules.graphs(self._state.scene)
        if [graph.title for graph in graphs] != [plot.accessibleName() for plot in self.plots]:
            empty(self._plot_row)
            self.plots = [Plot(graph.title) for graph in graphs]
            for plot in self.plots:
                self._plot_row.addWidget(plot, 1)
        for plot, graph in zip(self.plots, graphs, strict=True):
            plot.show_data(_plot_data(graph))

    def _show_figures(self) -> None:
        before, now = self._picture, self._state.picture
        self._picture = now
        if before.scene is not now.scene or len(self.figures.rows) != len(now.scene.figures):
            self.figures.show_rows(range(len(now.scene.figures)))
        if set(self.figures.selected()) != self._state.selected_figures:
            self.figures.select(now.selected.__contains__)
        forecast = now.forecast
        for index, odds in (
            (2, forecast and forecast.felled),
            (3, forecast and forecast.mean_damage),
        ):
            self.figures.setColumnHidden(index, odds is None)

    def _show_numbers(self) -> None:
        self._credit.setText(self._state.rules.credit)
        if (numbers := self._state.rules.numbers()) != self.numbers.rows:
            self.numbers.show_rows(numbers)

    def _pick(self) -> None:
        """Select the table's figures on the field, unless the field has since changed."""
        if self._picture.scene is self._state.scene:
            self._state.select(self.figures.selected())

    def _figure_columns(self) -> list[Column[int]]:
        def described(index: int) -> str:
            return self._picture.rules.describe(self._picture.scene.figures[index])

        def odds(title: str, pick: Callable[[Forecast], Reals | None], form: str) -> Column[int]:
            def text(index: int) -> str:
                values = pick(self._picture.forecast) if self._picture.forecast else None
                return "" if values is None else format(values[index], form)

            return Column(title, text, numeric=True)

        return [
            Column("Figure", lambda index: str(index + 1), numeric=True),
            odds("Chance of harm", lambda forecast: forecast.hurt, ".1%"),
            odds("Felled", lambda forecast: forecast.felled, ".1%"),
            odds("Mean damage", lambda forecast: forecast.mean_damage, ".2f"),
            Column("What it is", described, wide=True),
        ]


def _value(number: Quoted) -> str:
    return number.field.show(number.entry.values[number.field.key]) or "none"


def _origin(number: Quoted) -> str:
    origin = number.entry.origins[number.field.key]
    return f"{origin}: {ORIGIN_MEANINGS[origin]}"


def _plot_data(graph: Graph) -> PlotData:
    style = Style.BARS if graph.bars else Style.LINE
    series = [Series(name, graph.xs, ys, style) for name, ys in graph.curves.items()]
    return PlotData(graph.x_label, graph.y_label, series, graph.percent, graph.marks)
