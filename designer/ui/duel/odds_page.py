"""A batch's odds, how its fights ended, and the two plots of their course."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from designer.model.engagement import DRAW, SURVIVING, YIELDING, Fate
from designer.model.words import counted
from designer.rules.interface import Ruleset
from designer.sim.results import Ending, Results
from designer.sim.statistics import quantile
from designer.ui.kit.layout import card, column, row
from designer.ui.kit.plots.outcome_bar import OutcomeBar
from designer.ui.kit.plots.plot import Plot
from designer.ui.kit.plots.series import PlotData, Series, Style
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label, shortened

_ORDER = (0, DRAW, 1)
#: The plots stop where this share of the fights is over; the rest would squash them.
_SHARE_PLOTTED = 0.995


class OddsPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._results: Results | None = None
        self.names = {winner: label(role="heading", wrap=True) for winner in _ORDER}
        self.figures = {winner: label(role="figure") for winner in _ORDER}
        self.intervals = {winner: label(role="faint") for winner in _ORDER}
        self._bar = OutcomeBar(("A", "B"))
        self.summary: QLabel = label(role="faint", wrap=True)
        self.endings = Table[Ending](
            "How the fights ended",
            [
                Column("How it ended", lambda ending: ending.text, wide=True),
                Column("Share", lambda ending: str(ending.chance), numeric=True),
            ],
        )
        self.endings.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.ships = Table[int]("Who fought", self._ship_columns())
        self.ships.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.hull_plot = Plot("Hull over time: median and 10–90% band")
        self.length_plot = Plot("Length of the fight")
        headline = row(
            *(
                (column(self.names[w], self.figures[w], self.intervals[w], spacing=0), 1)
                for w in _ORDER
            )
        )
        self.setLayout(
            column(
                card(headline, self._bar, self.summary),
                (row((self.hull_plot, 1), (self.length_plot, 1)), 2),
                (row((self.endings, 1), (self.ships, 1)), 1),
                margin=6,
            )
        )

    def show_results(self, rules: Ruleset, results: Results) -> None:
        self._results, engagement = results, results.engagement
        self._bar.show_results(results)
        for winner in _ORDER:
            chance = results.chance(winner)
            self.names[winner].setText(shortened(_outcome(results, winner), 36))
            self.figures[winner].setText(f"{chance.value:.1%}")
            self.intervals[winner].setText(
                "95% interval: {:.1%} to {:.1%}".format(*chance.interval)
            )
        unit = rules.about.round_word
        briefing = rules.combat.briefing(engagement) if len(engagement.ships) <= 4 else []
        self.summary.setText(
            f"{counted(results.runs, 'fight')} from seed {results.seed}. The median one lasts "
            f"{counted(results.median_rounds, unit)}; the mean is {results.mean_rounds:.1f}. "
            + " ".join(briefing)
        )
        self.endings.show_rows(results.how_it_ended(rules))
        self.ships.show_rows(range(len(engagement.ships)))
        span = int(quantile(results.lengths.sum(axis=0), _SHARE_PLOTTED)) + 1
        self.hull_plot.show_data(_hull_data(results, unit, span))
        self.length_plot.show_data(_length_data(results, unit, span))

    def _ship_columns(self) -> list[Column[int]]:
        def results() -> Results:
            assert self._results
            return self._results

        def chance(title: str, *fates: Fate) -> Column[int]:
            return Column(
                title, lambda ship: f"{results().fate_chance(ship, *fates).value:.1%}", numeric=True
            )

        return [
            Column("Side", lambda ship: "AB"[results().engagement.side_of(ship)]),
            Column("Who fought", lambda ship: results().engagement.ship_name(ship), wide=True),
            chance("Survives", *SURVIVING),
            chance("Yields", *YIELDING),
            chance("Is lost", Fate.SUNK),
        ]


def results_rows(rules: Ruleset, results: Results) -> list[Sequence[object]]:
    """The page's figures for a spreadsheet, with chances as fractions."""
    chances = [(_outcome(results, winner), results.chance(winner)) for winner in _ORDER]
    chances += [(ending.text, ending.chance) for ending in results.how_it_ended(rules)]
    chances += [
        (f"{results.engagement.ship_name(ship)} survives", results.fate_chance(ship, *SURVIVING))
        for ship in range(len(results.engagement.ships))
    ]
    return [
        ("Measure", "Value", "Low (95%)", "High (95%)"),
        *((name, chance.value, *chance.interval) for name, chance in chances),
        ("Fights", results.runs),
        ("Seed", results.seed),
        ("Mean length", results.mean_rounds),
        ("Median length", results.median_rounds),
    ]


def _outcome(results: Results, winner: int) -> str:
    return (
        "Draw" if winner == DRAW else f"{'AB'[winner]}: {results.engagement.side_name(winner)} wins"
    )


def _hull_data(results: Results, unit: str, span: int) -> PlotData:
    series = [
        Series(
            results.engagement.side_name(side),
            range(span),
            hull.median[:span],
            band=(hull.low[:span], hull.high[:span]),
        )
        for side, hull in enumerate(results.hulls)
    ]
    return PlotData(unit.capitalize(), "Hull points", series)


def _length_data(results: Results, unit: str, span: int) -> PlotData:
    series = [
        Series(
            _outcome(results, winner),
            range(1, span),
            (results.lengths[winner, 1:span] / results.runs).tolist(),
            Style.BARS,
            colour="faint" if winner == DRAW else "",
        )
        for winner in (0, 1, DRAW)
    ]
    return PlotData(f"{unit.capitalize()}s", "Share of fights", series, percent=True)
