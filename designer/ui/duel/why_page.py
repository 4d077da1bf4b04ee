"""Why a batch went as it did: what each mount spent its time on, and the odds at each range."""

from dataclasses import dataclass

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from designer.rules.interface import Ruleset
from designer.rules.naming import mount_name
from designer.sim.results import MOUNT_COLUMNS, Results
from designer.sim.sweep import ByRange, by_range_at_anchor
from designer.ui.kit.jobs import Job, JobBar
from designer.ui.kit.layout import card, column, row
from designer.ui.kit.plots.plot import Plot
from designer.ui.kit.plots.saving import saving_button
from designer.ui.kit.plots.series import PlotData, Series
from designer.ui.kit.tables.table import Column
from designer.ui.kit.tables.wrapping_table import WrappingTable
from designer.ui.kit.text import label

#: For a duel. A fleet action gets fewer, in proportion to its ships.
RUNS_A_RANGE = 4000
_NAMES_WIDTH = 400
#: For each of `MOUNT_COLUMNS`, its heading and what that means.
_MEANS = {
    "shots": ("Shots", "How often it fires"),
    "hits": ("Hits", "How many of its shots hit"),
    "damage": ("Damage", "What its hits take from hulls"),
    "felled": ("Hands\nfelled", "By its shots at a crew"),
    "loading": ("Loading", "How long it spends loading"),
    "out_of_arc": ("Out of\narc", "How long it is ready, but bears on no enemy"),
    "out_of_range": ("Out of\nrange", "How long it is ready and bears, but cannot reach"),
}


@dataclass(frozen=True)
class MountRow:
    side: int
    ship: str
    mount: str
    means: dict[str, float]


def mount_rows(rules: Ruleset, results: Results) -> list[MountRow]:
    """Every source of fire, ship by ship."""
    engagement, rows = results.engagement, []
    mounts, others = iter(results.mounts), iter(results.other_fire)
    for index, ship in enumerate(engagement.ships):
        whose, design = (engagement.side_of(index), engagement.ship_name(index)), ship.design
        for mount in design.mounts:
            rows.append(MountRow(*whose, mount_name(rules.catalogue, design, mount), next(mounts)))
        for other in rules.gunnery.other_fire(design):
            rows.append(MountRow(*whose, other.name, next(others)))
    return rows


class _MountTable(WrappingTable[MountRow]):
    """Its figures spread across a wide page, so that the eye can follow a row."""

    def sizeHintForColumn(self, column: int) -> int:
        shown = self.horizontalHeader().count() - self.horizontalHeader().hiddenSectionCount()
        return max(super().sizeHintForColumn(column), (self.width() - _NAMES_WIDTH) // (shown - 1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.show_rows(self.rows)


class WhyPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Ruleset, Results] | None = None
        self._swept = False
        self.table = _MountTable(
            "What each weapon did",
            [
                Column("Ship", lambda each: each.ship),
                Column("Weapon", lambda each: each.mount, wide=True),
                *(_mean_column(key) for key in MOUNT_COLUMNS),
            ],
            "No ship here has a weapon.",
        )
        self.plot = Plot("Chance to win if neither side can change the range, with 95% bands")
        self.job = Job(self)
        self.job.finished.connect(self._plot)
        self._heading = label(role="heading")
        heading = row((self._heading, 1))
        self._mounts = mounts = card(heading, (self.table, 1))
        heading.addWidget(saving_button(mounts, "weapons", self._rows))
        self.setLayout(column((mounts, 6), JobBar(self.job), (self.plot, 5), margin=6))
        self.table.fitted.connect(self._fit_table)

    def _fit_table(self) -> None:
        """Leave to the plot whatever room the rows do not fill."""
        rim = self._mounts.sizeHint().height() - self.table.sizeHint().height()
        rows = self.table.full_height() if self.table.rows else self.table.height_for(2)
        self._mounts.setMaximumHeight(rim + rows)

    def show_results(self, rules: Ruleset, results: Results) -> None:
        self._shown, self._swept = (rules, results), False
        self._heading.setText(
            f"What each weapon does in an average fight, and the {rules.about.round_word}s it waits"
        )
        rows = mount_rows(rules, results)
        for key in ("felled", "loading", "out_of_arc"):
            idle = not any(each.means[key] for each in rows)
            self.table.setColumnHidden(2 + MOUNT_COLUMNS.index(key), idle)
        self.table.show_rows(rows)
        self.job.cancel()
        self.plot.show_data(PlotData("", "", ()))
        if self.isVisible():
            self._sweep()

    def showEvent(self, event: QShowEvent) -> None:
        self._sweep()

    def _sweep(self) -> None:
        if self._shown and not self._swept and not self.job.running:
            rules, results = self._shown
            runs = 2 * RUNS_A_RANGE // len(results.engagement.ships)
            self.job.start(by_range_at_anchor, rules, results.engagement, runs, results.seed)

    def _plot(self, by_range: ByRange) -> None:
        assert self._shown
        (rules, results), self._swept = self._shown, True
        series = []
        for side in (0, 1):
            chances = [pair[side] for pair in by_range.values()]
            low, high = zip(*(chance.interval for chance in chances), strict=True)
            name = results.engagement.side_name(side)
            series.append(
                Series(name, list(by_range), [each.value for each in chances], band=(low, high))
            )
        self.plot.show_data(
            PlotData(rules.about.range_field.label, "Chance to win", series, percent=True)
        )

    def _rows(self) -> list[list[object]]:
        return [
            [title.replace("\n", " ") for title in self.table.as_text()[0]],
            *([each.ship, each.mount, *each.means.values()] for each in self.table.rows),
        ]


def _mean_column(key: str) -> Column[MountRow]:
    title, meaning = _MEANS[key]
    return Column(title, lambda each: f"{each.means[key]:.2f}", numeric=True, meaning=meaning)
