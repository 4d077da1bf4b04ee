"""A Sky battle as its replay draws it: range across, altitude up."""

import math
from collections.abc import Iterator

from designer.model.pictures import Chart, Point
from designer.rules.battle.records import NOBODY
from designer.rules.battle.vessel import FIGHTING
from designer.rules.sky.arcs import ASTERN
from designer.rules.sky.battle.state import SkyBattle, band_between, works
from designer.rules.sky.declaration import ALTITUDES, BANDS, JOBS
from designer.rules.sky.mechanics import FIRE_DICE

#: Between neighbouring bands, and between altitudes.
ACROSS, UP = 3.0, 3.4
_LACKS = tuple(f"no {label.lower()}" for label in JOBS.values())


def chart(battle: SkyBattle) -> Chart:
    air, fleets = battle.air[0], len(battle.ships) > 2
    return Chart(
        "From the side. Each ship is shown at her range from the "
        + ("nearest enemy." if fleets else "other."),
        columns=tuple(
            (_across(battle, side, band), BANDS[band])
            for side in (0, 1)
            for band in range(air.nearest, air.farthest + 1)
        ),
        rows=tuple((-altitude * UP, name) for altitude, name in enumerate(ALTITUDES)),
        aloft=True,
        ship_length=min(2.2, 1.2 * UP / _grid(battle)[1]),
    )


def place(battle: SkyBattle, index: int) -> Point:
    """In a fleet each ship keeps her own spot about the crossing of her band and altitude."""
    ship, everyone = battle.ships[index], range(len(battle.ships))
    enemies = [other for other in everyone if battle.ships[other].side != ship.side]
    fighting = [other for other in enemies if battle.ships[other].fate == FIGHTING]
    band = min(band_between(battle, index, other) for other in fighting or enemies)
    columns, rows = _grid(battle)
    column, row = divmod(sum(battle.ships[other].side == ship.side for other in range(index)), rows)
    return (
        _across(battle, ship.side, band) + ACROSS * ((column + 0.5) / columns - 0.5),
        float(UP * ((row + 0.5) / rows - 0.5 - ship.altitude)),
    )


def heading(battle: SkyBattle, index: int) -> float:
    """Toward the enemy, unless one is on her tail."""
    ships = [battle.ships[other] for other in range(len(battle.ships))]
    chased = any(ship.tailing == index and ship.tail_end == ASTERN for ship in ships)
    return 180.0 * (bool(ships[index].side) != chased)


def badges(battle: SkyBattle, index: int) -> Iterator[str]:
    ship = battle.ships[index]
    if ship.fire:
        yield f"on fire (d{FIRE_DICE[ship.fire]})"
    if ship.tailing != NOBODY:
        yield "dog-tailing"
    yield from (lack for job, lack in enumerate(_LACKS) if not works(ship, job))
    if ship.penalty:
        yield "short-handed"


def _across(battle: SkyBattle, side: int, band: int) -> float:
    return float((2 * side - 1) * ACROSS * (band - battle.air[0].nearest + 0.6))


def _grid(battle: SkyBattle) -> tuple[int, int]:
    """The columns and rows that hold the larger side."""
    on_b = sum(int(battle.ships[index].side) for index in range(len(battle.ships)))
    most = max(on_b, len(battle.ships) - on_b)
    # With no more than two columns, every ship has a free side for her name.
    columns = 1 if most <= 4 else 2
    return columns, math.ceil(most / columns)
