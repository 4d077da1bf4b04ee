"""The odds from the present position, and their course over the rounds so far."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QWidget

from designer.model.engagement import Position
from designer.sim.progress import Progress
from designer.table.game import Game
from designer.table.journal import State, engagement_of
from designer.table.odds import Odds, odds_from
from designer.ui.kit.jobs import Job
from designer.ui.kit.layout import column
from designer.ui.kit.objects import timer
from designer.ui.kit.plots.plot import Plot
from designer.ui.kit.plots.series import PlotData, Series
from designer.ui.kit.text import label, shortened
from designer.ui.kit.theme import TEXT_ROLES

#: Inputs that come faster than this are not each worked out.
_PAUSE_MILLISECONDS = 150
#: A longer name would not fit on a line of the legend.
_LONGEST_NAME = 26


class OddsPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.job = Job(self)
        self.figures = label(role="heading", wrap=True)
        self.figures.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.figures.setContentsMargins(0, 5, 0, 0)
        self.figures.setAccessibleName("Odds from here")
        self.plot = Plot("Odds from here, ±2")
        self.setToolTip("If captains fought every ship from here on")
        self.plot.layout().addWidget(self.figures)
        self.setLayout(column(self.plot))
        self._game: Game | None = None
        #: By the id of a position, which is held so that no other can come by that id.
        self._known: dict[int, tuple[Position, Odds]] = {}
        self._asked: Position = {}
        self._soon = timer(self, _PAUSE_MILLISECONDS, self._work, once=True)
        self.job.progressed.connect(self._show_rough)
        self.job.finished.connect(self._learn)
        self.job.failed.connect(self.figures.setText)

    @property
    def present(self) -> Odds | None:
        known = self._known.get(id(self._game.state["position"])) if self._game else None
        return known[1] if known else None

    def show_game(self, game: Game | None) -> None:
        if game is not self._game:
            self._game, self._known = game, {}
            self.job.cancel()
            self.figures.setText("Working out the odds…")
        if not self.present:
            self._show_figures(self.figures.text(), settled=False)
        self._soon.start()

    def _rounds(self, game: Game) -> dict[int, State]:
        """The last state of each round so far."""
        states = (moment.state for moment in game.journal.past)
        return {state["position"]["standing"]["rounds_played"]: state for state in states}

    def _work(self) -> None:
        """Show what is known, and ask for the latest that is not."""
        if not (game := self._game):
            return
        rounds = self._rounds(game)
        self._draw(game, rounds)
        wanted = (
            each for each in reversed(rounds.values()) if id(each["position"]) not in self._known
        )
        if (state := next(wanted, None)) and not self.job.running:
            self._asked = state["position"]
            engagement = engagement_of(state["ships"], game.scenario)
            self.job.start(odds_from, game.rules, engagement, self._asked)

    def _learn(self, odds: Odds) -> None:
        self._known[id(self._asked)] = self._asked, odds
        if not self._soon.isActive():
            self._work()

    def _show_rough(self, progress: Progress[Odds]) -> None:
        game = self._game
        if game and progress.result and self._asked is game.state["position"]:
            self._show_figures(_in_words(progress.result), settled=False)

    def _show_figures(self, text: str, *, settled: bool) -> None:
        self.figures.setText(text)
        self.figures.setForegroundRole(
            QPalette.ColorRole.WindowText if settled else TEXT_ROLES["faint"]
        )

    def _draw(self, game: Game, rounds: dict[int, State]) -> None:
        names = [
            f"{seat}: {shortened(game.engagement.side_name(side), _LONGEST_NAME)}"
            for side, seat in enumerate("AB")
        ]
        if odds := self.present:
            self._show_figures(_in_words(odds), settled=True)
        known = {
            number: self._known[id(state["position"])][1]
            for number, state in rounds.items()
            if id(state["position"]) in self._known
        }
        if known:
            series = [
                Series(names[side], list(known), [each[side].value for each in known.values()])
                for side in (0, 1)
            ]
            word = game.rules.about.round_word.capitalize()
            self.plot.show_data(PlotData(word, "Wins", series, percent=True, least_top=1))


def _in_words(odds: Odds) -> str:
    named = zip(("A", "B", "draw"), odds, strict=True)
    return " · ".join(f"{name}\N{NBSP}{chance.value:.0%}" for name, chance in named)
