"""A ship's choices: the one that is highlighted, stepping among them, and hints that rank them."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Signal

from designer.model.errors import Refusal
from designer.rules.facets.tabletop import Option
from designer.sim.statistics import Chance
from designer.table.asking import Choice
from designer.table.game import Game
from designer.table.journal import Answer
from designer.table.odds import rank_moves
from designer.ui.kit.jobs import Job
from designer.ui.kit.tables.table import Column, Table

#: The columns for what would come of a choice, and for hints.
_DETAIL, _HINTS = 1, 2
_PADDING = 18


class OptionList(Table[Option]):
    #: Another option has been highlighted.
    pointed = Signal()
    room_changed = Signal()

    def __init__(self) -> None:
        super().__init__(
            "Her choices",
            [
                Column("Choice", lambda each: each.text),
                Column("Then", lambda each: each.detail, wide=True, colour=_detail_colour),
                Column("Wins", self._hint_for, numeric=True),
            ],
        )
        self._hints: Mapping[int, Chance] = {}
        self.horizontalHeader().hide()
        self.horizontalHeader().sectionResized.connect(self.room_changed)
        self.hint_job = Job(self)
        self.hint_job.finished.connect(self._show_hints)

    def show_options(self, options: Sequence[Option]) -> None:
        self._hints = {}
        self.hint_job.cancel()
        self.setColumnHidden(_HINTS, True)
        self.setVisible(bool(options))
        self.show_rows(options)

    def sizeHintForColumn(self, column: int) -> int:
        """A table measures only its first rows, and would cut the end off a later move."""
        if column or not self.rows:
            return super().sizeHintForColumn(column)
        longest = max((each.text for each in self.rows), key=len)
        return self.fontMetrics().horizontalAdvance(longest) + _PADDING

    def remark(self) -> str:
        """What the list itself has no room to say of the highlighted option."""
        current, lines = self.current(), []
        if current:
            room = self.columnWidth(_DETAIL) - _PADDING
            is_cut = self.fontMetrics().horizontalAdvance(current.detail) > room
            lines = [current.remark or current.detail * (is_cut and current.place is not None)]
        if self._hints:
            lines.append("Ranked by her side's chance of winning.")
        return "\n".join(filter(None, lines))

    def point_at(self, wanted: Callable[[Option], bool]) -> None:
        place = next((n for n, each in enumerate(self.rows) if wanted(each)), None)
        if place is not None:
            self.select_places([place])
            self.scrollTo(self.model().index(place, 0), self.ScrollHint.PositionAtCenter)
            self.pointed.emit()

    def step(self, across: int, up: int) -> None:
        """Follow an arrow key."""
        options, current = self.rows, self.current()
        if not current:
            return
        if current.helm and not self._hints:
            turn, run = current.helm[0] + across, current.helm[1] + up
            helms = [each.helm for each in options if each.helm and each.helm[0] == turn]
            if helms:
                nearest = min(helms, key=lambda helm: abs(helm[1] - run))
                self.point_at(lambda each: each.helm == nearest)
        elif across and current.place and not self._hints:
            # Left and right go as they do on the chart, whichever way her side faces.
            x = current.place[0]
            ways = {each.answer: across * (each.place[0] - x) for each in options if each.place}
            nearest_way = min((way for way in ways.values() if way > 0), default=None)
            self.point_at(lambda each: ways[each.answer] == nearest_way)
        else:
            wanted = options[(options.index(current) + across - up) % len(options)]
            self.point_at(lambda each: each is wanted)

    def ask_for_hints(self, game: Game) -> None:
        asked, state = game.question, game.state
        if not (isinstance(asked, Choice) and game.is_move(asked)):
            raise Refusal("A hint ranks a ship's moves. Ask for it when she is to move.")
        # Her captain's comes first, and stays first among equals.
        legal = sorted(asked.legal, key=lambda each: each != asked.decision.proposal)
        moves = [Answer(to=asked.decision.what, ship=asked.ship, number=n) for n in legal]
        position, given = state["position"], state["answers"]
        self.hint_job.start(rank_moves, game.rules, game.engagement, position, given, moves)

    def _show_hints(self, ranked: list[tuple[int, Chance]]) -> None:
        self._hints = dict(ranked)
        self.setColumnHidden(_HINTS, False)
        places = {answer: place for place, (answer, _) in enumerate(ranked)}
        options = sorted(self.rows, key=lambda each: places.get(each.answer, len(places)))
        self.show_rows(options)
        self.point_at(lambda each: each is options[0])

    def _hint_for(self, option: Option) -> str:
        chance = self._hints.get(option.answer)
        return f"{chance.value:.0%} ± {100 * chance.margin:.0f}" if chance else ""


def _detail_colour(option: Option) -> str:
    return "good" if option.caption else ""
