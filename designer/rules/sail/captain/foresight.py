"""Working out, before a battle, what each of a ship's moves is worth over the rounds to come.

It is value iteration over the enemy's offset, both headings, and which of her broadsides are
loaded, with the wind fixed by turning the chart. A round is worth her fire, less some of the
enemy's, less a little for each hex between them. The enemy is expected to make his best reply part
of the time, and otherwise any reply. Damage is not foreseen.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from designer.rules.sail.battle.state import Lesson, SailBattle
from designer.rules.sail.hexes import (
    ARCS,
    BOW,
    PORT_SIDE,
    bearing_side,
    hex_distance,
    step_q,
    step_r,
    turned,
)
from designer.rules.sail.mechanics import HORIZON

Floats = NDArray[np.float32]

#: A bit for each broadside that is loaded: 1 for port and 2 for starboard.
LOADINGS = 4
#: A lesson's fire is in these parts of each ship's best round.
WHOLE = 1000
#: An enemy's loaded volley is reckoned as this many of her mean rounds.
ROUNDS_A_VOLLEY = 3
_MOST = np.float32(np.iinfo(np.int16).max)
SITUATIONS = ARCS**2 * (HORIZON + 2)


def table_size(radius: int) -> int:
    return 36 * LOADINGS * (2 * radius + 1) ** 2


def second_table(lesson: Lesson) -> int:
    """Where the lesson's table for positions in which both ships have moved begins."""
    return lesson.table_start + table_size(lesson.radius)


def entry(radius: int, heading: int, enemy_heading: int, dq: int, dr: int) -> int:
    """Where a table of this radius has the first of a position's loadings."""
    width = 2 * radius + 1
    return (((heading * 6 + enemy_heading) * width + dr + radius) * width + dq + radius) * LOADINGS


class Scratch(NamedTuple):
    """Working space. Its two tables have a margin, so that no move leads off their edge."""

    #: The worth of each position once she has moved, and once the enemy has too.
    moved: Floats
    answered: Floats
    worst: Floats
    #: By heading and offset, as `_situation` gives them: for her own bearing, and for the enemy's.
    own_view: NDArray[np.uint16]
    enemy_view: NDArray[np.uint16]
    #: By situation: the round's worth if she does not fire, and what her volley adds.
    gain: Floats
    volley: Floats


def work_out(battle: SailBattle, number: int, scratch: Scratch) -> None:
    """Fill one lesson's tables: a position's worth once she has moved, and once both have."""
    lesson, moved = battle.shared_lessons[number], scratch.moved
    _survey(lesson, scratch)
    _start(lesson, moved, scratch.answered)
    for _ in range(lesson.sweeps):
        for enemy_heading in range(6):
            for heading in range(6):
                _choose_and_fire(lesson, heading, enemy_heading, scratch)
        for heading in range(6):
            for enemy_heading in range(6):
                _expect_reply(lesson, heading, enemy_heading, scratch)
    _keep(lesson, moved, battle.shared_tables[lesson.table_start :])
    _keep(lesson, scratch.answered, battle.shared_tables[second_table(lesson) :])
    lesson.learnt = True


def _keep(lesson: Lesson, worths: Floats, table: NDArray[np.int16]) -> None:
    """Store offsets as `off_her_course` gives them, so that the runs of a heading lie together."""
    radius, outer = lesson.radius, lesson.outer
    for heading in range(6):
        origin, abeam = entry(outer, 0, 0, 0, 0), turned(heading, 1)
        forward = entry(outer, 0, 0, step_q(heading), step_r(heading)) - origin
        across = entry(outer, 0, 0, step_q(abeam), step_r(abeam)) - origin
        for enemy_heading in range(6):
            for dr in range(-radius, radius + 1):
                first, count = _row(radius, dr)
                start = entry(outer, heading, enemy_heading, 0, 0) + first * forward + dr * across
                kept = table[entry(radius, heading, enemy_heading, first, dr) :]
                for along in range(count):
                    cell, found = np.uint64(LOADINGS * along), np.uint64(start + along * forward)
                    for loading in range(LOADINGS):
                        worth = worths[found + np.uint64(loading)]
                        kept[cell + np.uint64(loading)] = max(-_MOST, min(_MOST, worth))


def _situation(side: int, enemy_side: int, distance: int) -> int:
    """One number for a distance and for the arcs that bear. It is the sum of its three parts."""
    return (distance * ARCS + enemy_side) * ARCS + side


def _survey(lesson: Lesson, scratch: Scratch) -> None:
    """Work out once what each sweep would ask again."""
    cell = 0
    for heading in range(6):
        for dr in range(-lesson.outer, lesson.outer + 1):
            for dq in range(-lesson.outer, lesson.outer + 1):
                distance = min(HORIZON + 1, hex_distance(dq, dr))
                own, enemy = bearing_side(heading, dq, dr), bearing_side(heading, -dq, -dr)
                scratch.own_view[cell] = _situation(own, 0, distance)
                scratch.enemy_view[cell] = _situation(0, enemy, 0)
                cell += 1
    for distance in range(HORIZON + 2):
        for enemy in range(ARCS):
            for own in range(ARCS):
                gain, volley = -lesson.pull * distance, 0.0
                if distance <= HORIZON:
                    taken = lesson.enemy_fire[enemy, distance]
                    gain += lesson.steady[own, distance] - lesson.caution * taken
                    if own < BOW:
                        # To beat the enemy in the round that she herself is beaten is no victory.
                        survives = max(0.1, 1 - lesson.frailty * taken / WHOLE)
                        volley = lesson.volley[own, distance] * survives
                scratch.gain[_situation(own, enemy, distance)] = gain
                scratch.volley[_situation(own, enemy, distance)] = volley


def _start(lesson: Lesson, moved: Floats, answered: Floats) -> None:
    """Value each position as if the ships stayed that far apart for ever, and never fired."""
    outer, cell = lesson.outer, 0
    for dr in range(-outer, outer + 1):
        for dq in range(-outer, outer + 1):
            for _ in range(LOADINGS):
                moved[cell] = -lesson.pull * hex_distance(dq, dr) / (1 - lesson.discount)
                cell += 1
    for headings in range(36):
        one, other = moved[headings * cell :], answered[headings * cell :]
        for each in range(cell):
            one[each] = other[each] = moved[each]


def _row(radius: int, dr: int) -> tuple[int, int]:
    """The first offset of a row of the hexagon, and how many it has."""
    return max(-radius, -radius - dr), 2 * radius + 1 - abs(dr)


def _choose_and_fire(lesson: Lesson, heading: int, enemy_heading: int, scratch: Scratch) -> None:
    """With both moves made: this round's fire, and then her best move of the next."""
    moved, answered = scratch.moved, scratch.answered
    for dr in range(-lesson.radius, lesson.radius + 1):
        first, count = _row(lesson.radius, dr)
        start = entry(lesson.outer, heading, enemy_heading, first, dr)
        best = answered[start : start + LOADINGS * count]
        for cell in range(len(best)):
            best[cell] = -np.inf
        for turn in range(-lesson.turn, lesson.turn + 1):
            course = turned(heading, turn)
            for run in range(min(1, lesson.speeds[course]), lesson.speeds[course] + 1):
                q, r = first - step_q(course) * run, dr - step_r(course) * run
                then = moved[entry(lesson.outer, course, enemy_heading, q, r) :]
                for cell in range(len(best)):
                    best[cell] = then[cell] if then[cell] > best[cell] else best[cell]
        own = scratch.own_view[entry(lesson.outer, 0, heading, first, dr) // LOADINGS :]
        enemy = scratch.enemy_view[entry(lesson.outer, 0, enemy_heading, first, dr) // LOADINGS :]
        _fire(lesson, best, own[:count], enemy, scratch)


def _fire(
    lesson: Lesson,
    row: Floats,
    own_view: NDArray[np.uint16],
    enemy_view: NDArray[np.uint16],
    scratch: Scratch,
) -> None:
    """Turn the worth of each loading after this round's fire into its worth before."""
    discount = np.float32(lesson.discount)
    p, s = np.float32(lesson.port_reloads), np.float32(lesson.starboard_reloads)
    for along in range(len(own_view)):
        cell, situation = np.uint64(LOADINGS * along), own_view[along] + enemy_view[along]
        one, two, three = cell + np.uint64(1), cell + np.uint64(2), cell + np.uint64(3)
        gain, volley = scratch.gain[situation], scratch.volley[situation]
        neither, port = gain + discount * row[cell], gain + discount * row[one]
        starboard, both = gain + discount * row[two], gain + discount * row[three]
        # An empty broadside may have reloaded by the next round; one that fires now will not have.
        port_empty, port_ready = neither + s * (starboard - neither), port + s * (both - port)
        row[cell] = port_empty + p * (port_ready - port_empty)
        row[one], row[two], row[three] = port_ready, starboard + p * (both - starboard), both
        if volley > 0 and situation % ARCS == PORT_SIDE:
            row[one], row[three] = volley + port_empty, volley + starboard
        elif volley > 0:
            row[two], row[three] = volley + neither + p * (port - neither), volley + port


def _expect_reply(lesson: Lesson, heading: int, enemy_heading: int, scratch: Scratch) -> None:
    """With her move made: what to expect once the enemy has made his."""
    moved, answered, worst = scratch.moved, scratch.answered, scratch.worst
    turn = 0 if lesson.enemy_adrift else lesson.enemy_turn
    for dr in range(-lesson.radius, lesson.radius + 1):
        first, count = _row(lesson.radius, dr)
        start = entry(lesson.outer, heading, enemy_heading, first, dr)
        total = moved[start : start + LOADINGS * count]
        replies = 0
        for cell in range(len(total)):
            total[cell], worst[cell] = 0, np.inf
        for sixths in range(-turn, turn + 1):
            course = turned(enemy_heading, sixths)
            way = 0 if lesson.enemy_adrift else course
            speed = 1 if lesson.enemy_adrift else lesson.enemy_speeds[course]
            for run in range(min(1, speed), speed + 1):
                q, r = first + step_q(way) * run, dr + step_r(way) * run
                then = answered[entry(lesson.outer, heading, course, q, r) :]
                for cell in range(len(total)):
                    total[cell] += then[cell]
                    worst[cell] = then[cell] if then[cell] < worst[cell] else worst[cell]
                replies += 1
        cunning, idle = np.float32(lesson.cunning), np.float32((1 - lesson.cunning) / replies)
        for cell in range(len(total)):
            total[cell] = cunning * worst[cell] + idle * total[cell]
