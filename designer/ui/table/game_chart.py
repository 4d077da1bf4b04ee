"""The game master's chart: the battle drawn on it, and her clicks and drags made into inputs."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QSizeF

from designer.campaign.table.battles import Sitting
from designer.drawing.chart.painter import ChartPainter
from designer.drawing.chart.scene import Marker
from designer.model.pictures import ShipState
from designer.rules.facets.tabletop import Option
from designer.sim.progress import Progress, part_of
from designer.table import telling
from designer.table.game import Game
from designer.ui.kit.theme import ink
from designer.ui.ship_widgets.battle_chart import BattleChart
from designer.ui.table.chart_picture import Canvas, chart_picture
from designer.ui.table.play import Play
from designer.ui.table.prompt_panel import PromptPanel

_WAKE_ROUNDS = 4
#: With more moves than this, only some of the speeds are lit. The keys and the list have them all.
_MOST_MARKERS, _LIT_SPEEDS = 30, 3

Ready = tuple[Sitting, ChartPainter]


class GameChart(BattleChart):
    def __init__(self, play: Play, prompt: PromptPanel) -> None:
        super().__init__()
        self._play, self._prompt = play, prompt
        self._game: Game | None = None
        self._moves: list[Option] = []
        #: The ships as they were last seen in each round.
        self._seen: dict[int, Sequence[ShipState]] = {}
        self.setFocusProxy(prompt.box)
        prompt.options.pointed.connect(self._show_options)
        self.marker_pointed.connect(
            lambda n: prompt.options.point_at(lambda each: each is self._moves[n])
        )
        self.marker_chosen.connect(lambda n: prompt.choose(self._moves[n]))
        self.target_chosen.connect(self._choose_target)
        self.ship_dropped.connect(self._put)
        self.ship_turned.connect(self._turn)

    def getting_ready(self, opening: Iterator[Progress[Sitting]]) -> Iterator[Progress[Ready]]:
        """Work for a thread: opening a battle, and drawing its ships, which is slow only once."""
        return _get_ready(
            opening, Canvas(QSizeF(self.size()), self.devicePixelRatioF(), self.font(), ink())
        )

    def show_game(self, states: Sequence[ShipState], selected: int) -> None:
        game, same = self._play.game, self._play.game is self._game
        self._game = game
        chart = game.rules.combat.chart(game.board.battle)
        self.show_battle(game.rules, game.engagement, chart, keep_view=same)
        recent = range(game.round - _WAKE_ROUNDS, game.round) if same else ()
        seen = {n: self._seen[n] for n in recent if len(self._seen.get(n, ())) == len(states)}
        self._seen = seen | {game.round: states}
        self.show_ships(states, telling.recent_shots(game), list(seen.values()))
        self.show_chosen_moves(telling.chosen_moves(game))
        self.select(selected)
        movable = () if self._play.is_only_watched else range(len(states))
        self.allow_moving(movable, game.rules.tabletop.turn_degrees)
        self._show_options()

    def _show_options(self) -> None:
        asked, options = self._play.game.question, self._prompt.options.rows
        current = self._prompt.current
        if self._play.game is not self._game or len(self.scene.states) != len(
            self._game.state["ships"]
        ):
            return
        self._moves = lit_moves(options, current)
        place = self._moves.index(current) if current in self._moves else None
        self.show_markers(asked.ship if asked else None, markers_of(self._moves), place)
        if shot := self._game.shot():
            options, current = [shot[1]], shot[1]
        targets = dict.fromkeys(each.ship for each in options if each.ship is not None)
        self.show_targets(targets, current.ship if current else None)

    def _choose_target(self, ship: int) -> None:
        options = [self._prompt.current, *self._prompt.options.rows]
        if option := next((each for each in options if each and each.ship == ship), None):
            self._prompt.choose(option)
        else:
            self.ship_selected.emit(ship)

    def _put(self, ship: int, x: float, y: float) -> None:
        if sitting := self._play.sitting:
            self._play.attempt(lambda: sitting.rulings.put(ship, (x, y)))

    def _turn(self, ship: int, heading: float) -> None:
        if sitting := self._play.sitting:
            degrees = (heading - self.scene.states[ship].heading + 180) % 360 - 180
            steps = round(degrees / (sitting.game.rules.tabletop.turn_degrees or 1))
            self._play.attempt(lambda: sitting.rulings.turn(ship, steps))


def _get_ready(opening: Iterator[Progress[Sitting]], canvas: Canvas) -> Iterator[Progress[Ready]]:
    sitting = yield from part_of(opening, 0, 0.7)
    assert sitting
    game = sitting.game
    picture = ChartPainter(game.rules, game.engagement, game.rules.combat.chart(game.board.battle))
    chart_picture(picture, game.ship_states(), canvas)
    yield Progress(1, (sitting, picture))


def markers_of(moves: list[Option]) -> list[Marker]:
    return [Marker(each.place, each.heading, each.caption) for each in moves if each.place]


def lit_moves(options: Sequence[Option], current: Option | None = None) -> list[Option]:
    """The options that a chart has room to light."""
    moves = [each for each in options if each.place]
    runs = sorted({each.helm[1] for each in moves if each.helm})
    if len(moves) <= _MOST_MARKERS or not runs:
        return moves
    lit = {runs[n * (len(runs) - 1) // (_LIT_SPEEDS - 1)] for n in range(_LIT_SPEEDS)}
    kept = [each for each in moves if each.helm and each.helm[1] in lit]
    return kept if not current or current in kept else [*kept, current]
