"""The table's work for compiled code: setting a battle out, its odds from a position, and hints."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Never

from designer.model.catalogue import Catalogue
from designer.model.engagement import DRAW, Engagement, Position
from designer.rules.battle.position import SHARED
from designer.rules.battle.progress import UNLIMITED
from designer.rules.battle.records import Battle
from designer.rules.interface import Ruleset
from designer.sim.batch import Batch, make_ready
from designer.sim.lanes import Arena
from designer.sim.planning import first_thoughts
from designer.sim.progress import Progress, part_of
from designer.sim.statistics import Chance
from designer.table.asking import AS_IT_COMES
from designer.table.board import Board
from designer.table.changes import completed
from designer.table.journal import Answer

#: These many runs give this margin whatever the odds. Long odds reach it sooner.
MARGIN, ODDS_RUNS = 0.02, 2400
_RUNS_A_LOOK = 400
#: A hint tries every move briefly, and then the best few at length.
SIFTING_RUNS, SHORTLIST = 200, 8
#: The same each time, so that the odds move only when the position does.
_SEED = 1

#: Of side A winning, of side B winning, and of a draw.
Odds = tuple[Chance, Chance, Chance]

#: A table asks about one engagement all evening, and its captains need study it only once.
_latest: list[tuple[Catalogue, Arena, Position]] = []


@dataclass(frozen=True)
class Opening:
    engagement: Engagement
    studied: Battle
    position: Position


def open_battle(
    rules: Ruleset, engagement: Engagement, seed: int, number: int, rounds: int = 0
) -> Iterator[Progress[Opening]]:
    """The batch's fight of this seed and number, after so many rounds."""
    arena, tactics = yield from make_ready(rules, engagement)
    battle, referees = arena.lane(), arena.referee(seed, tactics)
    referees[0].steps_allowed, referees[0].rounds_allowed = UNLIMITED if rounds else 0, rounds
    arena.kernel.run(battle, referees, number, 1)
    yield Progress(1, Opening(engagement, arena.lane(), rules.combat.position(battle, referees[0])))


def study(rules: Ruleset, engagement: Engagement) -> Iterator[Progress[tuple[Engagement, Battle]]]:
    """The battle as its captains have studied it, or None if they had nothing to study."""
    arena, _ = yield from _studied(rules, engagement)
    learnt = any(
        name.startswith(SHARED) and array.size for name, array in arena.battle._asdict().items()
    )
    yield Progress(1, (engagement, arena.lane() if learnt else None))


def odds_from(
    rules: Ruleset, engagement: Engagement, position: Position
) -> Iterator[Progress[Odds]]:
    """The odds if captains fight every ship from here. Rougher ones come first."""
    arena, blank = yield from _studied(rules, engagement)
    yield from _fought(arena, completed(position, blank), ODDS_RUNS)


def rank_moves(
    rules: Ruleset,
    engagement: Engagement,
    position: Position,
    given: list[Answer],
    moves: list[Answer],
) -> Iterator[Progress[list[tuple[int, Chance]]]]:
    """The best of her moves, best first, each with her side's chance of winning after it."""
    arena, _ = yield from _studied(rules, engagement)
    board, side, after = Board(rules, engagement, arena.lane()), 0, {}
    board.set_at(position)
    for move in moves:
        board.attempt([*given, move], lambda _: AS_IT_COMES)
        side, after[move["number"]] = engagement.side_of(move["ship"]), board.position()
    heats = [SIFTING_RUNS] * (len(moves) > SHORTLIST) + [ODDS_RUNS]
    ranked = [(move, Chance(0, 1)) for move in after]
    for heat, runs in enumerate(heats):
        field, ranked = ranked[:SHORTLIST] if heat else ranked, []
        for done, (number, _) in enumerate(field):
            so_far = (heat + done / len(field)) / len(heats)
            odds = yield from part_of(_fought(arena, after[number], runs), so_far, so_far)
            assert odds
            ranked.append((number, odds[side]))
            yield Progress(so_far)
        ranked.sort(key=lambda each: -each[1].value)
    yield Progress(1, ranked)


def _studied(
    rules: Ruleset, engagement: Engagement
) -> Generator[Progress[Never], None, tuple[Arena, Position]]:
    """The arena, and the position that it was prepared with."""
    for catalogue, arena, blank in _latest:
        if arena.engagement == engagement and catalogue == rules.catalogue:
            return arena, blank
    arena, blank = Arena(rules, engagement), Board(rules, engagement).blank
    yield from part_of(arena.study(), 0, 0)
    _latest[:] = [(rules.catalogue, arena, blank)]
    return arena, blank


def _fought(arena: Arena, position: Position, runs: int) -> Iterator[Progress[Odds]]:
    standing = position["standing"]
    if standing["in_progress"]:
        arena = arena.at(position)
        batch = Batch(arena, first_thoughts(arena), _SEED)
        while True:
            goal = min(runs, batch.runs + _RUNS_A_LOOK)
            yield from part_of(batch.up_to(goal), 0, 0)
            results = batch.results()
            odds = results.chance(0), results.chance(1), results.chance(DRAW)
            if goal == runs or max(each.margin for each in odds) <= MARGIN:
                yield Progress(1, odds)
                return
            yield Progress(goal / runs, odds)
    a, b, draw = (Chance(runs * (standing["winner"] == each), runs) for each in (0, 1, DRAW))
    yield Progress(1, (a, b, draw))
