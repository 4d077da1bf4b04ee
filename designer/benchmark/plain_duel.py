"""Sail at anchor, port to port, as a plain Python loop.

It is the benchmark's yardstick and the tests' independent check, so it shares no rule with the
ruleset: it takes only numbers from the catalogue, and works the rest out again. It covers solid
shot aimed at ships.
"""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from designer.model.catalogue import Catalogue
from designer.model.design import Design, Mount

# An engine is a list, which Python copies and indexes fastest.
SPENT, LOAD, CREW, SHOTS, NEEDED, ROW, FULL, LEAST, BASE, HASTE = range(10)
LOADED = 999


@dataclass
class _Plan:
    hull: int
    strike_at: int
    spare: int
    hardpoints: int
    #: Those to port, and which of them stands on each hardpoint.
    engines: list[list[int]]
    standing_on: list[int]
    armed_to_starboard: bool


def plain_duels(
    catalogue: Catalogue, a: Design, b: Design, distance: int, runs: int, seed: int
) -> tuple[list[int], int]:
    """The counts of A's wins, B's wins and draws, and the rounds fought in all."""
    table = [
        [
            (cell.count("H"), cell.count("C"), cell.count("E"))
            for first in range(1, 7)
            for cell in (row.values.text(f"roll_{first + second}") for second in range(1, 7))
        ]
        for row in catalogue.tables["damage"].values()
    ]
    plans, chance = (
        [_plan(catalogue, each, distance) for each in (a, b)],
        random.Random(seed).random,
    )
    counts, total_rounds = [0, 0, 0], 0
    for _ in range(runs):
        winner, rounds = _duel(plans, table, chance)
        counts[winner] += 1
        total_rounds += rounds
    return counts, total_rounds


def _duel(
    plans: list[_Plan], table: list[list[tuple[int, int, int]]], chance: Callable[[], float]
) -> tuple[int, int]:
    hulls, spares = [plan.hull for plan in plans], [plan.spare for plan in plans]
    placed = [[engine[:] for engine in plan.engines] for plan in plans]
    usable = [engines[:] for engines in placed]
    for round_number in range(1, 201):
        blows, eventful = [], False
        for side in (0, 1):
            for engine in usable[side]:
                if engine[SPENT] != LOADED:
                    engine[SPENT] = (
                        LOADED if engine[SPENT] + 1 >= engine[LOAD] else engine[SPENT] + 1
                    )
                elif engine[NEEDED]:
                    engine[SPENT] = 0
                    engine[SHOTS] -= 1
                    eventful = eventful or not engine[SHOTS]
                    if chance() * 20 + 1 >= engine[NEEDED]:
                        blows.append((1 - side, table[engine[ROW]][int(chance() * 36)]))
        if not (blows or eventful):
            continue
        for side, (hull_lost, hands_lost, engines_lost) in blows:
            hulls[side] -= hull_lost
            for effect in range(hands_lost + engines_lost):
                if effect < hands_lost and spares[side]:
                    spares[side] -= 1
                    continue
                index = plans[side].standing_on[int(chance() * plans[side].hardpoints)]
                struck = (
                    placed[side][index] if index >= 0 and placed[side][index][LOAD] >= 0 else None
                )
                eventful = True
                if effect >= hands_lost and struck:
                    struck[LOAD] = -1
                elif effect >= hands_lost:
                    hulls[side] -= 1
                elif struck and struck[CREW]:
                    struck[CREW] -= 1
                    struck[LOAD] = _load_time(struck)
        if eventful:
            usable = [
                [each for each in engines if each[LOAD] > 0 and each[SHOTS]] for engines in placed
            ]
        a_beaten, b_beaten = (
            _beaten(plans[0], hulls[0], usable[0]),
            _beaten(plans[1], hulls[1], usable[1]),
        )
        if a_beaten or b_beaten:
            return (2 if a_beaten and b_beaten else int(a_beaten)), round_number
    return 2, 200


def _beaten(plan: _Plan, hull: int, usable: list[list[int]]) -> bool:
    return hull <= plan.strike_at or not (usable or plan.armed_to_starboard or not plan.engines)


def _load_time(engine: list[int]) -> int:
    if engine[CREW] < engine[LEAST]:
        return 0
    rounds = engine[BASE]
    if engine[CREW] < engine[FULL]:
        rounds = math.ceil(rounds * engine[FULL] / engine[CREW]) + 1
    return math.ceil(rounds / 2) if engine[HASTE] else rounds


def _plan(catalogue: Catalogue, design: Design, distance: int) -> _Plan:
    hull, port = catalogue.hulls[design.hull].values.whole("hull_points"), design.at("port")
    widths = (catalogue.weapons[mount.weapon].values.whole("hardpoints") for mount in port)
    standing_on = [index for index, width in enumerate(widths) for _ in range(width)]
    return _Plan(
        hull=hull,
        strike_at=int(design.settings.get("strike_at", hull // 2)),
        spare=int(design.settings.get("spare_crew", 0)),
        hardpoints=hull // 3,
        engines=[_engine(catalogue, mount, distance) for mount in port],
        standing_on=standing_on + [-1] * hull,
        armed_to_starboard=bool(design.at("starboard")),
    )


def _engine(catalogue: Catalogue, mount: Mount, distance: int) -> list[int]:
    kind, own = catalogue.weapons[mount.weapon].values, mount.settings
    thac0, needed, gauge = int(own.get("thac0", 16)), 0, 0
    for band, penalty in (("short", 0), ("medium", 2), ("long", 5)):
        if kind.whole(f"{band}_from") <= distance <= kind.whole(f"{band}_to"):
            needed = min(20, max(2, thac0 - 5 + penalty))
            gauge = kind.whole(f"{band}_gauge") + sum(thac0 <= step for step in (18, 14, 10, 6)) - 1
    gauge -= not own.get("skilled", True)
    engine = [LOADED, 0, int(own.get("crew", kind["crew"])), int(own.get("shots", 60)), needed]
    engine += [min(5, max(-1, gauge)) + 1, kind.whole("crew"), kind.whole("least_crew")]
    engine += [kind.whole("load"), int(own.get("haste", False))]
    engine[LOAD] = _load_time(engine)
    return engine
