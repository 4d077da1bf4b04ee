"""Batches in series: one engagement at every range, or every design against every other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from designer.model.condition import Combatant
from designer.model.engagement import Engagement
from designer.model.values import Value, Values
from designer.rules.interface import Ruleset
from designer.sim.batch import in_series
from designer.sim.progress import Progress
from designer.sim.statistics import Chance

#: Each side's chance of winning, by range.
ByRange = dict[Value, tuple[Chance, Chance]]
#: By (row, column): the chance that the row's ship beats the column's.
Matchups = dict[tuple[int, int], Chance]


def by_range_at_anchor(
    rules: Ruleset, engagement: Engagement, runs: int, seed: int
) -> Iterator[Progress[ByRange]]:
    ranges = max((rules.gunnery.ranges(ship.design) for ship in engagement.ships), key=len)
    scenarios = [engagement.scenario.updated({"anchored": True, "range": each}) for each in ranges]
    fights = [replace(engagement, scenario=scenario) for scenario in scenarios]
    found = yield from in_series(rules, fights, runs, seed)
    chances = [(results.chance(0), results.chance(1)) for results in found]
    yield Progress(1, dict(zip(ranges, chances, strict=True)))


def all_against_all(
    rules: Ruleset, ships: Sequence[Combatant], scenario: Values, runs: int, seed: int
) -> Iterator[Progress[Matchups]]:
    """The row's ship always takes side A, since a scenario need not treat the sides alike."""
    pairs = list(permutations(range(len(ships)), 2))
    fights = [Engagement.duel(ships[a], ships[b], scenario) for a, b in pairs]
    found = yield from in_series(rules, fights, runs, seed)
    yield Progress(1, {pair: results.chance(0) for pair, results in zip(pairs, found, strict=True)})
