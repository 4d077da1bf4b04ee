"""Batches in series: one engagement at every range, or every design against every other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from designer.model.condition import Combatant
from designer.model.engagement import DRAW, Engagement
from designer.model.values import Value, Values
from designer.rules.interface import Ruleset
from designer.sim.batch import in_series
from designer.sim.progress import Progress
from designer.sim.results import Results
from designer.sim.statistics import Chance

#: Each side's chance of winning, by range.
ByRange = dict[Value, tuple[Chance, Chance]]


@dataclass(frozen=True)
class Matchup:
    """One ship's fortunes against another, over duels in which each took side A as often."""

    win: Chance
    loss: Chance
    draw: Chance
    #: Her chance of winning as side A, and as side B.
    by_side: tuple[Chance, Chance]


#: By (row, column): how the row's ship fares against the column's.
Matchups = dict[tuple[int, int], Matchup]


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
    """Fight every design against every other.

    Each pair fights `runs` duels each way round, since a scenario may favour a side.

    Opposite cells count the very same duels, so one ship's wins are the other's losses.
    """
    pairs = list(permutations(range(len(ships)), 2))
    fights = [Engagement.duel(ships[a], ships[b], scenario) for a, b in pairs]
    found = yield from in_series(rules, fights, runs, seed)
    fought = dict(zip(pairs, found, strict=True))
    yield Progress(1, {(a, b): _matchup(fought[a, b], fought[b, a]) for a, b in pairs})


def _matchup(as_a: Results, as_b: Results) -> Matchup:
    win, loss, draw = (
        Chance(as_a.chance(first).count + as_b.chance(second).count, as_a.runs + as_b.runs)
        for first, second in ((0, 1), (1, 0), (DRAW, DRAW))
    )
    return Matchup(win, loss, draw, (as_a.chance(0), as_b.chance(1)))
