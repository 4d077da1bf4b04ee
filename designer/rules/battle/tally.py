"""The score of a batch of battles.

Its record has a fixed size, so memory does not grow with the number of battles, and it only adds
whole numbers, so the score does not depend on how battles are shared among threads.
"""

from typing import Annotated

from designer.model.design import MAX_MOUNTS
from designer.model.engagement import MAX_ROUNDS, Fate
from designer.rules.battle.records import Rows, Wholes
from designer.rules.battle.vessel import ESCAPED, FIGHTING, MAX_SHIPS, SUNK, V

#: A draw's ending is scored under one of these.
ROUND_LIMIT, ESCAPE, BOTH_BEATEN = FIGHTING, ESCAPED, SUNK
#: A side with more hull points than this has them plotted in this many steps.
HULL_LEVELS = 240
#: A ship's sources of fire besides her mounts.
MAX_OTHER_FIRE = 2
LUCK_UNIT = 4096


class FireScore:
    shots: int
    hits: int
    damage: int
    #: Hands, by fire that was aimed at them.
    felled: int
    loading: int
    out_of_arc: int
    out_of_range: int


class Tally:
    starting_hull: Annotated[Wholes, 2]
    hull_now: Annotated[Wholes, 2]
    #: How far this battle's dice have favoured side A. See `score_luck`.
    luck: int
    #: By winner: the sum of battles' luck, and of its square.
    lucks: Annotated[Wholes, (3, 2)]
    #: Of all battles together.
    rounds_fought: int

    #: By winner, then by the loser's fate or the kind of draw.
    endings: Annotated[Wholes, (3, len(Fate))]
    fates: Annotated[Wholes, (MAX_SHIPS, len(Fate))]
    #: By winner and length: how many battles, and one more than the number of the first.
    lengths: Annotated[Wholes, (3, MAX_ROUNDS + 1)]
    examples: Annotated[Wholes, (3, MAX_ROUNDS + 1)]
    #: By side, round and level: battles that came to that level then, less those that left it.
    hull_changes: Annotated[Wholes, (2, MAX_ROUNDS + 1, HULL_LEVELS + 1)]
    #: By source of fire: every ship's mounts in turn, and then every ship's other fire.
    sources: Annotated[Rows[FireScore], MAX_SHIPS * (MAX_MOUNTS + MAX_OTHER_FIRE)]


def score_luck(tally: Tally, side: int, surplus: int, hull: int) -> None:
    """Record what a shot did beyond its mean, in thousandths, to a ship with this hull to lose.

    Luck averages nothing, so trials of plans can subtract it and need far fewer battles.
    """
    tally.luck += (-surplus if side else surplus) * (LUCK_UNIT // max(1, min(LUCK_UNIT, hull)))


def score_start(tally: Tally, ships: Rows[V]) -> None:
    tally.luck = 0
    for side in range(2):
        tally.starting_hull[side] = tally.hull_now[side] = _side_hull(ships, side)
        tally.hull_changes[side, 0, _hull_level(tally, side)] += 1


def score_round(tally: Tally, ships: Rows[V], round_number: int) -> None:
    for side in range(2):
        hull = _side_hull(ships, side)
        if hull != tally.hull_now[side]:
            tally.hull_changes[side, round_number, _hull_level(tally, side)] -= 1
            tally.hull_now[side] = hull
            tally.hull_changes[side, round_number, _hull_level(tally, side)] += 1


def score_battle(
    tally: Tally, ships: Rows[V], number: int, rounds: int, winner: int, ending: int
) -> None:
    tally.endings[winner, ending] += 1
    luck = (tally.luck + LUCK_UNIT // 2) // LUCK_UNIT
    tally.lucks[winner, 0] += luck
    tally.lucks[winner, 1] += luck * luck
    tally.rounds_fought += rounds
    tally.lengths[winner, rounds] += 1
    first = tally.examples[winner, rounds]
    if first == 0 or number < first:
        tally.examples[winner, rounds] = number + 1
    for index in range(len(ships)):
        tally.fates[index, ships[index].fate] += 1


def _side_hull(ships: Rows[V], side: int) -> int:
    hull = 0
    for index in range(len(ships)):
        if ships[index].side == side:
            hull += max(0, ships[index].hull)
    return hull


def _hull_level(tally: Tally, side: int) -> int:
    start = tally.starting_hull[side]
    hull: int = min(tally.hull_now[side], start)
    if start > HULL_LEVELS:
        hull = (hull * HULL_LEVELS + start - 1) // start
    return hull
