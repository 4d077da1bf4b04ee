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
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label

#: For a duel. A fleet action gets fewer, in proportion to its ships.
RUNS_A_RANGE = 4000
_NAMES_WIDTH = 300


@dataclass(frozen=True)
class MountRow:
    ship: str
    mount: str
    means: dict[str, float]


class _MountTable(Table[MountRow]):
    """Its figures spread across a wide page, so that the eye can follow a row."""

    def sizeHintForColumn(self, column: int) -> int:
        return max(super().sizeHintForColumn(column), (self.width() - _NAMES_WIDTH) // 8)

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
        self.plot = Plot("Chance to win at each fixed range, with 95% bands")
        self.job = Job(self)
        self.job.finished.connect(self._plot)
        self._heading = label(role="heading")
        heading = row((self._heading, 1))
        mounts = card(heading, (self.table, 1))
        heading.addWidget(saving_button(mounts, "weapons", self._rows))
        self.setLayout(column((mounts, 1), JobBar(self.job), (self.plot, 1), margin=6))

    def show_results(self, rules: Ruleset, results: Results) -> None:
        self._shown, self._swept = (rules, results), False
        engagement = results.engagement
        names = [
            (engagement.ship_name(index), mount_name(rules.catalogue, ship.design, mount))
            for index, ship in enumerate(engagement.ships)
            for mount in ship.design.mounts
        ]
        self._heading.setText(
            f"What each weapon does in an average fight, and the {rules.about.round_word}s it waits"
        )
        names += [
            (engagement.ship_name(index), other.name)
            for index, ship in enumerate(engagement.ships)
            for other in rules.gunnery.other_fire(ship.design)
        ]
        scores = results.mounts + results.other_fire
        rows = [MountRow(*name, means) for name, means in zip(names, scores, strict=True)]
        self.table.show_rows(rows)
        for key in ("felled", "loading"):
            idle = not any(each.means[key] for each in rows)
            self.table.setColumnHidden(2 + MOUNT_COLUMNS.index(key), idle)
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
            list(self.table.as_text()[0]),
            *([each.ship, each.mount, *each.means.values()] for each in self.table.rows),
        ]


def _mean_column(key: str) -> Column[MountRow]:
    return Column(
        key.replace("_", " ").capitalize(), lambda each: f"{each.means[key]:.2f}", numeric=True
    )
