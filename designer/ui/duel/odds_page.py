"""A batch's odds, how its fights ended, and the two plots of their course."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QSizePolicy, QWidget

from designer.model.engagement import DRAW, SURVIVING, YIELDING, Fate
from designer.model.words import counted
from designer.rules.interface import Ruleset
from designer.sim.batch import simulate
from designer.sim.plain import fought_plainly, plain_runs
from designer.sim.results import Ending, Results
from designer.sim.statistics import quantile
from designer.sim.wording import escapes_in_words, plain_in_words, plans_in_words
from designer.ui.duel.why_page import mount_rows
from designer.ui.kit.jobs import Job
from designer.ui.kit.layout import card, column, panel, row
from designer.ui.kit.plots.outcome_bar import OutcomeBar
from designer.ui.kit.plots.plot import Plot
from designer.ui.kit.plots.series import PlotData, Series, Style
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.tables.wrapping_table import WrappingTable
from designer.ui.kit.text import label, shortened
from designer.ui.ship_widgets.ship_pictures import ShipPictures

_ORDER = (0, DRAW, 1)
#: The plots stop where this share of the fights is over; the rest would squash them.
_SHARE_PLOTTED = 0.995
#: More would be hairlines, so in a long fight several rounds share a bar.
_MOST_BARS = 45
#: With more ships than this, remarks on each would crowd out the plots.
_MOST_REMARKED = 4
#: The width that the ships' pictures leave for the odds between them.
_HEADLINE_WORDS = 440
_SIDE, _NAME, _SURVIVES, _ESCAPES, _SURRENDERS = range(5)
#: What the table of endings needs if none is to take more than two lines.
_ENDINGS_WIDTH = 300
_LONGEST_NAME = 24


class OddsPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._results: Results | None = None
        self._rules: Ruleset | None = None
        self.plain_job = Job(self)
        self.plain, self.escapes = label(wrap=True), label(wrap=True)
        self.crew_fire = label(wrap=True)
        self.names = {winner: label(role="heading", wrap=True) for winner in _ORDER}
        self.figures = {winner: label(role="figure") for winner in _ORDER}
        self.intervals = {winner: label(role="faint") for winner in _ORDER}
        self._bar = OutcomeBar(("A", "B"))
        self.summary: QLabel = label(role="faint", wrap=True)
        self.endings = WrappingTable[Ending](
            "How the fights ended",
            [
                Column("How it ended", lambda ending: ending.text, wide=True),
                Column("Share", lambda ending: str(ending.chance), numeric=True),
            ],
        )
        self.ships = Table[int]("Who fought", self._ship_columns())
        self.ships.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.hull_plot = Plot("Hull over time: median and 10–90% band")
        self.length_plot = Plot("Length of the fight")
        self.pictures = [
            ShipPictures(f"Ships of side {seat}", opposed=seat == "B") for seat in "AB"
        ]
        self.plans = label(role="faint", wrap=True)
        self._tables_row = row(self.endings, self.ships)
        self._tables = panel(self._tables_row)
        for table in (self.endings, self.ships):
            table.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        headline = row(self.pictures[0], (self._outcomes(), 1), self.pictures[1], spacing=10)
        words = column(
            self.escapes, self.crew_fire, self.plain, self.plans, self.summary, spacing=2
        )
        self.setLayout(
            column(
                card(headline, self._bar, words),
                (row((self.hull_plot, 1), (self.length_plot, 1)), 1),
                (self._tables, 1),
                margin=6,
            )
        )
        self.endings.fitted.connect(self._fit_tables)
        self.plain_job.finished.connect(self._show_plain)
        self.plain_job.failed.connect(self.plain.setText)

    def _outcomes(self) -> QLayout:
        """Lay out the three chances on one line, however the names above them wrap."""
        grid, align = QGridLayout(), Qt.AlignmentFlag
        grid.setVerticalSpacing(0)
        for place, side in enumerate((align.AlignLeft, align.AlignHCenter, align.AlignRight)):
            winner = _ORDER[place]
            grid.setColumnStretch(place, winner != DRAW)
            for line, labels in enumerate((self.names, self.figures, self.intervals)):
                labels[winner].setAlignment(side | align.AlignBottom)
                grid.addWidget(labels[winner], line, place)
            self.intervals[winner].setToolTip("The true chance lies here, with 95% confidence.")
        return column(None, grid, None, spacing=0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def _share_room(self) -> None:
        """Let the headline grow with the page, and give the tables only what they fill."""
        height = max(4 * self.fontMetrics().height(), min(self.height() // 5, self.width() // 11))
        width = max(0, min(round(2.6 * height), (self.width() - _HEADLINE_WORDS) // 2))
        for picture in self.pictures:
            picture.ask_for(QSize(width, height))
        font = self.figures[0].font()
        font.setPixelSize(round(0.34 * height))
        for figure in self.figures.values():
            figure.setFont(font)
        self._share_tables_width()
        self._fit_tables()

    def _fit_tables(self) -> None:
        tallest = max(self.endings.full_height(), self.ships.height_for(len(self.ships.rows)))
        self._tables.setMaximumHeight(min(tallest, self.height() // 4))

    def _share_tables_width(self) -> None:
        """Keep the ships' names readable. "Survives" follows from the rest, so it goes first."""
        if not (results := self._results):
            return
        ships, engagement = self.ships, results.engagement
        names = (shortened(engagement.ship_name(ship), _LONGEST_NAME) for ship in ships.rows)
        widest = max(map(self.fontMetrics().horizontalAdvance, ("Who fought", *names))) + 36
        ships.setColumnHidden(_SURVIVES, False)
        wanted = ships.horizontalHeader().length() - ships.columnWidth(_NAME) + widest
        if wanted > self.width() - _ENDINGS_WIDTH:
            wanted -= ships.columnWidth(_SURVIVES)
            ships.setColumnHidden(_SURVIVES, True)
        self._tables_row.setStretch(0, max(1, min(self.width() - wanted, self.width() // 2) - 12))
        self._tables_row.setStretch(1, max(wanted, self.width() // 2 - 12))

    def show_results(self, rules: Ruleset, results: Results) -> None:
        self._rules, self._results, engagement = rules, results, results.engagement
        self._start_plain(rules, results)
        self._bar.show_results(results)
        for winner in _ORDER:
            chance = results.chance(winner)
            self.names[winner].setText(shortened(_outcome(results, winner), 36))
            self.figures[winner].setText(f"{chance.value:.1%}")
            self.intervals[winner].setText("{:.1%} to {:.1%}".format(*chance.interval))
        for picture, side in zip(self.pictures, engagement.sides, strict=True):
            picture.show_ships(rules, [ship.design for ship in side])
        self.plans.setText("\n".join(plans_in_words(results)))
        self.plans.setVisible(bool(self.plans.text()))
        unit = rules.about.round_word
        briefing = (
            rules.combat.briefing(engagement) if len(engagement.ships) <= _MOST_REMARKED else []
        )
        escapes = escapes_in_words(rules, results)
        if len(escapes) > _MOST_REMARKED:
            escapes = ["The table says how often each ship gets away."]
        self.escapes.setText(" ".join(escapes))
        self.escapes.setVisible(bool(escapes))
        self.crew_fire.setText(_crew_fire_in_words(rules, results))
        self.crew_fire.setVisible(bool(self.crew_fire.text()))
        self.summary.setText(
            f"{counted(results.runs, 'fight')} from seed {results.seed}, with 95% intervals. "
            f"The median one lasts "
            f"{counted(results.median_rounds, unit)}; the mean is {results.mean_rounds:.1f}. "
            + " ".join(briefing)
        )
        self.endings.show_rows(results.how_it_ended(rules))
        self.ships.show_rows(range(len(engagement.ships)))
        ships = range(len(engagement.ships))
        yields = any(results.fate_chance(ship, *YIELDING).count for ship in ships)
        # Two ships are told apart in the headline, and their names need the room.
        for index, wanted in ((_SIDE, len(ships) > 2), (_ESCAPES, escapes), (_SURRENDERS, yields)):
            self.ships.setColumnHidden(index, not wanted)
        self._share_room()
        span = int(quantile(results.lengths.sum(axis=0), _SHARE_PLOTTED)) + 1
        self.hull_plot.show_data(_hull_data(results, unit, span))
        self.length_plot.show_data(_length_data(results, unit, span))

    def _start_plain(self, rules: Ruleset, results: Results) -> None:
        self.plain_job.cancel()
        plain = fought_plainly(rules, results.engagement)
        self.plain.setText("If both simply close and trade fire…")
        self.plain.setVisible(plain is not None)
        if plain:
            runs = plain_runs(plain, results.runs)
            self.plain_job.start(simulate, rules, plain, runs, results.seed)

    def _show_plain(self, plain: Results) -> None:
        assert self._rules
        self.plain.setText(plain_in_words(self._rules, plain))

    def _ship_columns(self) -> list[Column[int]]:
        def results() -> Results:
            assert self._results
            return self._results

        def chance(title: str, *fates: Fate) -> Column[int]:
            return Column(
                title, lambda ship: f"{results().fate_chance(ship, *fates).value:.1%}", numeric=True
            )

        return [
            Column("", lambda ship: "AB"[results().engagement.side_of(ship)]),
            Column("Who fought", lambda ship: results().engagement.ship_name(ship), wide=True),
            chance("Survives", *SURVIVING),
            chance("Gets away", Fate.ESCAPED),
            chance("Surrenders", *YIELDING),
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
    chances += [
        (f"{results.engagement.ship_name(ship)} gets away", chance)
        for ship, chance in results.escapes(rules).items()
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


def _crew_fire_in_words(rules: Ruleset, results: Results) -> str:
    """Explain a side that does its harm to hands, and so may win without marking a hull."""
    rows, said = mount_rows(rules, results), []
    for side, seat in enumerate("AB"):
        felled, damage = (
            sum(each.means[key] for each in rows if each.side == side)
            for key in ("felled", "damage")
        )
        if felled > max(damage, 0.5):
            said.append(f"{seat} shoots at the crew, and fells {felled:.1f} hands a fight.")
    return " ".join([*said, "The plot of hulls does not show that."]) if said else ""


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
    """Plot how long the fights lasted. A bar stands at the last of the rounds that it counts."""
    step = ceil(span / _MOST_BARS)
    ends = range(step, span + step - 1, step)
    series = [
        Series(
            _outcome(results, winner),
            ends,
            [
                int(results.lengths[winner, end - step + 1 : end + 1].sum()) / results.runs
                for end in ends
            ],
            Style.BARS,
            colour="faint" if winner == DRAW else "",
        )
        for winner in (0, 1, DRAW)
    ]
    axis = f"{unit.capitalize()}s" + f", {step} to a bar" * (step > 1)
    return PlotData(axis, "Share of fights", series, percent=True)
