"""Batches in series: one engagement at every range, or every design against every other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from designer.model.condition import Combatant
from designer.model.engagement import DRAW, Engagement
from designer.model.values import Value, Values
from designer.rules.interface import Ruleset
from designer.sim.batch import in_series, simulate
from designer.sim.progress import Progress, part_of
from designer.sim.results import Results
from designer.sim.statistics import Chance

#: Each side's chance of winning, by range.
ByRange = dict[Value, tuple[Chance, Chance]]


@dataclass(frozen=True)
class Matchup:
    """One ship's fortunes against another, with no advantage from her side."""

    win: Chance
    loss: Chance
    draw: Chance
    #: Her chance of winning as side A, and as side B, if the scenario tells them apart.
    by_side: tuple[Chance, Chance] | None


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
    """Fight every design against every other, and report each pair as it is done.

    A pair fights `runs` duels each way round; or, if the scenario favours neither side, twice as
    many with the earlier design as side A, so that her captains need plan only once. Opposite cells
    count the very same duels, so one ship's wins are the other's losses.
    """
    pairs, alike = list(combinations(range(len(ships)), 2)), rules.combat.seats_alike(scenario)
    matchups: Matchups = {}
    for number, (a, b) in enumerate(pairs):
        fought = []
        for first, second in [(a, b)] if alike else [(a, b), (b, a)]:
            fight = Engagement.duel(ships[first], ships[second], scenario)
            batch = simulate(rules, fight, 2 * runs if alike else runs, seed)
            done = number / len(pairs)
            results = yield from part_of(batch, done, done, f"Pair {number + 1} of {len(pairs)}")
            assert results
            fought.append(results)
        matchups = matchups | {
            (a, b): _matchup(list(zip(fought, (0, 1), strict=False))),
            (b, a): _matchup(list(zip(fought, (1, 0), strict=False))[::-1]),
        }
        yield Progress((number + 1) / len(pairs), matchups)


def _matchup(batches: list[tuple[Results, int]]) -> Matchup:
    """Add up one design's batches against another.

    Each batch comes with the side that she took in it, side A first.
    """
    runs = sum(results.runs for results, _ in batches)
    wins = [results.chance(side) for results, side in batches]
    won = sum(chance.count for chance in wins)
    drawn = sum(results.chance(DRAW).count for results, _ in batches)
    by_side = (wins[0], wins[1]) if len(wins) > 1 else None
    return Matchup(
        Chance(won, runs), Chance(runs - won - drawn, runs), Chance(drawn, runs), by_side
    )
