"""Working out beforehand what each position against one enemy is worth, some turns ahead.

A position is the distance and the bearing of each ship from the other's bow. Its value is the fire
that she can expect to give from there, less what she must take at his rate of exchange, if both
steer as well as they can. It is found by value iteration over both orders of activation.
"""

import math

import numpy as np
from numpy.typing import NDArray

from designer.rules.battle.records import fill, rows
from designer.rules.orders import BEST
from designer.rules.steel.battle.minds import Fighter, FireTable, Study
from designer.rules.steel.battle.state import Sea, Ship, SteelBattle
from designer.rules.steel.bearings import HEADINGS, UNIT, arc_by_bow, bearing_steps
from designer.rules.steel.captain.firepower import keep_up, unsigned, whole_cm
from designer.rules.steel.captain.helm import turn_of, way_of
from designer.rules.steel.mechanics import least_run

Values = NDArray[np.float32]

#: In larger battles no one enemy matters enough to be worth the time.
MOST_PAIRS = 9
#: His first study of an enemy asks for an even exchange of their best broadsides, and his second
#: for one this much better. All the first studies come before the second ones.
WARINESS = 1.4
#: The distances considered, out to this many moves beyond the longer reach.
DISTANCES, MOVES_BEYOND = 28, 3
TURNS_AHEAD, DISCOUNT = 4, 0.85
#: Each cm beyond her reach costs this share of her best broadside a turn, so that he seeks battle.
SHYNESS = 0.005
#: The layers of a study's values. Those that he looks up hold them as she ends her move, when the
#: enemy is still to act in that turn, and when he has acted. The rest are room for working.
BEFORE_ENEMY, AFTER_ENEMY, _ONE, _OTHER, _RUNS = _LAYERS = range(5)


def with_studies(battle: SteelBattle) -> SteelBattle:
    """The battle with the terms of every study, and room for their values."""
    ships = battle.ships
    armed = [index for index in range(len(ships)) if ships[index].guns]
    pairs = [
        (own, other) for own in armed for other in armed if ships[own].side != ships[other].side
    ]
    if battle.sea[0].anchored or len(pairs) > 2 * MOST_PAIRS:
        return battle
    pairs = [pair for pair in pairs if ships[pair[0]].orders == BEST and not ships[pair[0]].stopped]
    studies, first_study = rows(Study, 2 * len(pairs)), battle.first_study.copy()
    for number, (index, enemy) in enumerate(pairs):
        first_study[index, enemy] = number
        _set_terms(battle, studies[number], index, enemy)
        studies[len(pairs) + number] = studies[number]
        studies[len(pairs) + number].exchange_rate *= WARINESS
    values = np.zeros((len(studies), len(_LAYERS), DISTANCES, HEADINGS, 2 * HEADINGS), np.float32)
    return battle._replace(studies=studies, first_study=first_study, shared_values=values)


def _set_terms(battle: SteelBattle, study: Study, index: int, enemy: int) -> None:
    own, other = study.fighters[0], study.fighters[1]
    for fighter, ship, target in ((own, index, enemy), (other, enemy, index)):
        table = battle.fire_tables[ship]
        keep_up(battle, table, ship, target)
        fill(
            fighter,
            speed=way_of(battle.ships[ship]),
            sharpest_turn=turn_of(battle.ships[ship]),
            strongest=max(1, table.strongest),
            fire=table.at[battle.zones[0].zone_of],
        )
    study.exchange_rate = own.strongest / other.strongest
    study.reach = battle.minds[index].reach
    span = max(study.reach, battle.minds[enemy].reach) + MOVES_BEYOND * max(own.speed, other.speed)
    study.spacing = span / (DISTANCES - 1)


def still_holds(study: Study, ship: Ship, enemy: Ship, own: FireTable, threat: FireTable) -> bool:
    """Whether both ships are still much as they were studied."""
    return _is_like(study.fighters[0], ship, own) and _is_like(study.fighters[1], enemy, threat)


def _is_like(fighter: Fighter, ship: Ship, table: FireTable) -> bool:
    return 5 * way_of(ship) >= 3 * fighter.speed and 5 * table.strongest >= 2 * fighter.strongest


def span_of(study: Study) -> float:
    return study.spacing * (DISTANCES - 1)


def value_at(values: Values, rows_out: float, bearing: float, crossing: int) -> float:
    """Look up a layer. `bearing` is from her bow, and `crossing` is her heading less his."""
    rows_out, bearing = min(rows_out, DISTANCES - 1.001), bearing + HEADINGS
    row, step = unsigned(int(rows_out)), unsigned(int(bearing))
    farther, beyond = rows_out - row, bearing - step
    own = step % HEADINGS
    next_own = 0 if own == HEADINGS - 1 else own + 1
    his = unsigned(step + crossing + HEADINGS // 2) % HEADINGS
    near = (1 - beyond) * float(values[row, own, his]) + beyond * float(
        values[row, next_own, his + 1]
    )
    far = (1 - beyond) * float(values[row + 1, own, his]) + beyond * float(
        values[row + 1, next_own, his + 1]
    )
    return near + farther * (far - near)


def work_out(battle: SteelBattle, number: int) -> None:
    """Fill in one study's values. Each row holds the bearings twice over, so that none wraps."""
    sea, study, values = battle.sea[0], battle.studies[number], battle.shared_values[number]
    own, enemy, rate = study.fighters[0], study.fighters[1], study.exchange_rate
    before, after = values[BEFORE_ENEMY], values[AFTER_ENEMY]
    one, other, runs = values[_ONE], values[_OTHER], values[_RUNS]
    _open_turn(study, after, after, after, 0.0)
    for turn in range(TURNS_AHEAD + 1):
        _change_seats(after, one)
        _activate(sea, study.spacing, enemy, rate, one, runs, other)
        _change_seats(other, before)
        if turn < TURNS_AHEAD:
            _activate(sea, study.spacing, own, 1.0, after, runs, other)
            _change_seats(other, one)
            _activate(sea, study.spacing, enemy, rate, one, runs, other)
            _change_seats(other, one)
            _activate(sea, study.spacing, own, 1.0, before, runs, other)
            _open_turn(study, one, other, after, DISCOUNT / 2)


def _open_turn(
    study: Study, his_first: Values, hers_first: Values, out: Values, weight: float
) -> None:
    """The value before the lot is drawn, from those with either ship going first."""
    for row in range(DISTANCES):
        shyness = (
            SHYNESS * study.fighters[0].strongest * max(0.0, row * study.spacing - study.reach)
        )
        for own in range(HEADINGS):
            for his in range(HEADINGS):
                value = weight * (his_first[row, own, his] + hers_first[row, own, his]) - shyness
                out[row, own, his] = out[row, own, his + HEADINGS] = value


def _change_seats(values: Values, out: Values) -> None:
    """The same values, as the other captain sees them."""
    for row in range(DISTANCES):
        for own in range(HEADINGS):
            for his in range(HEADINGS):
                out[row, own, his] = out[row, own, his + HEADINGS] = -values[row, his, own]


def _activate(
    sea: Sea,
    spacing: float,
    fighter: Fighter,
    rate: float,
    onward: Values,
    runs: Values,
    out: Values,
) -> None:
    """The value before a ship turns, steams and fires, from the value `onward` when she has."""
    for row in range(DISTANCES):
        # First for no turn, at full speed and at her least. A turn only changes her own bearing.
        for own in range(HEADINGS):
            ahead, abeam = (
                row * spacing * sea.east[own] / UNIT,
                row * spacing * sea.south[own] / UNIT,
            )
            for half, run in enumerate((fighter.speed, least_run(fighter.speed))):
                worth = runs[row, own, half * HEADINGS : (half + 1) * HEADINGS]
                _steam(spacing, fighter, rate, onward, own, ahead - run, abeam, worth)
            for his in range(HEADINGS):
                best = max(runs[row, own, his], runs[row, own, his + HEADINGS])
                runs[row, own, his] = out[row, own, his] = best
        for own in range(HEADINGS):
            for turn in range(1, fighter.sharpest_turn + 1):
                port, starboard = (
                    runs[row, (own + turn) % HEADINGS],
                    runs[row, (own - turn) % HEADINGS],
                )
                for his in range(HEADINGS):
                    out[row, own, his] = max(out[row, own, his], max(port[his], starboard[his]))


def _steam(
    spacing: float,
    fighter: Fighter,
    rate: float,
    onward: Values,
    own: int,
    ahead: float,
    abeam: float,
    out: Values,
) -> None:
    """The worth of a run that leaves the enemy there, for each way that he may be heading."""
    distance = math.sqrt(ahead * ahead + abeam * abeam)
    fire = np.float32(rate * fighter.fire[whole_cm(distance), arc_by_bow(ahead, abeam)])
    rows_out, bearing = (
        min(distance / spacing, DISTANCES - 1.001),
        bearing_steps(ahead, abeam) + HEADINGS,
    )
    row, step = int(rows_out), int(bearing)
    farther, beyond = np.float32(rows_out - row), np.float32(bearing - step)
    # The line of sight swings by the same angle for both ships.
    swing, first, second = (step - own) % HEADINGS, step % HEADINGS, (step + 1) % HEADINGS
    near_first, near_second = onward[row, first, swing:], onward[row, second, swing + 1 :]
    far_first, far_second = onward[row + 1, first, swing:], onward[row + 1, second, swing + 1 :]
    for his in range(len(out)):
        near = near_first[his] + beyond * (near_second[his] - near_first[his])
        far = far_first[his] + beyond * (far_second[his] - far_first[his])
        out[his] = fire + near + farther * (far - near)
