"""Racing many candidates, so that the runs go to those that may yet be the best.

Their captains have studied nothing, so a race is quick, and only a first sifting.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Never

import numpy as np

from designer.model.design import Design
from designer.model.engagement import Engagement
from designer.rules.interface import Ruleset
from designer.sim.batch import Batch
from designer.sim.lanes import Arena, scratch_referee, thread_pool
from designer.sim.planning import first_thoughts
from designer.sim.progress import Progress, part_of
from designer.sim.results import Results
from designer.sim.statistics import Chance

#: Each heat's runs, in all, and the most candidates that may start it.
HEATS = ((100, 100_000), (300, 300), (900, 90))
#: About this many ships' battles are fought between two reports.
_SLICE = 12_000


def rehearse(
    rules: Ruleset, engagement: Engagement, runs: int, seed: int
) -> Iterator[Progress[Results]]:
    """A batch under captains who have studied each other, but been spared the trial of plans."""
    arena = Arena(rules, engagement)
    yield from part_of(arena.study(briefly=True), 0, 0)
    batch = Batch(arena, first_thoughts(arena), seed)
    yield from batch.up_to(runs)
    yield Progress(1, batch.results())


@dataclass(eq=False)
class Entrant:
    """A design, judged by side A's mean chance over these engagements."""

    design: Design
    engagements: Sequence[Engagement]
    wins: int = 0
    #: Side A's hits, plus the hull points that they took; armour may stop them all.
    harm: int = 0
    runs_each: int = 0
    arenas: list[Arena] = field(default_factory=list)

    @property
    def chance(self) -> Chance:
        return Chance(self.wins, self.runs_each * len(self.engagements))


class Race:
    """All entrants meet the same dice."""

    def __init__(self, rules: Ruleset, seed: int) -> None:
        self._rules, self._seed = rules, seed

    def ranked(self, entrants: Sequence[Entrant]) -> list[Entrant]:
        """Of those that never win, the one that does the most harm comes nearest to it."""

        def standing(entrant: Entrant) -> tuple[float, float]:
            effort = 0 if entrant.wins else entrant.harm / max(1, entrant.runs_each)
            return -entrant.chance.value, -effort

        return sorted(entrants, key=standing)

    def run(self, field: list[Entrant], keep: int) -> Iterator[Progress[Never]]:
        """Cut the list down, in place, to those that may be among the best few, best first."""
        for number, (runs, places) in enumerate(HEATS):
            if number:
                field[:] = self._still_in_it(field, keep)[: max(keep, places)]
            text = f"Heat {number + 1} of {len(HEATS)}: {len(field):,} in the running"
            for done in self.heat(field, runs):
                yield Progress((number + done) / len(HEATS), text=text)
        field[:] = self.ranked(field)

    def heat(self, entrants: Sequence[Entrant], runs: int) -> Iterator[float]:
        """Bring each entrant up to this many runs, shared among her engagements."""
        if not entrants:
            return
        engagements = entrants[0].engagements
        goal = -(-runs // len(engagements))
        weight = sum(len(each.ships) for each in engagements)
        step = min(goal, max(1, _SLICE // 4 // weight))
        at_once = max(4, _SLICE // (step * weight))
        for start in range(0, len(entrants), at_once):
            group = entrants[start : start + at_once]
            while behind := [entrant for entrant in group if entrant.runs_each < goal]:
                list(thread_pool().map(lambda entrant: self._fight(entrant, goal, step), behind))
                yield start / len(entrants)

    def _fight(self, entrant: Entrant, goal: int, step: int) -> None:
        count = min(step, goal - entrant.runs_each)
        entrant.arenas = entrant.arenas or [
            Arena(self._rules, each) for each in entrant.engagements
        ]
        own_mounts = sum(len(ship.design.mounts) for ship in entrant.engagements[0].sides[0])
        for arena in entrant.arenas:
            referees = scratch_referee(self._seed)
            scores = np.asarray(referees[0].sources)[:own_mounts]
            scores[:] = 0
            arena.kernel.run(arena.battle, referees, entrant.runs_each, count)
            entrant.wins += int(referees[0].endings[0].sum())
            entrant.harm += int(scores["hits"].sum() + scores["damage"].sum())
        entrant.runs_each += count

    def _still_in_it(self, entrants: Sequence[Entrant], keep: int) -> list[Entrant]:
        """The entrants that are not clearly behind the last of the leaders."""
        ranked = self.ranked(entrants)
        bar = min((leader.chance.interval[0] for leader in ranked[:keep]), default=0)
        return [entrant for entrant in ranked if entrant.chance.interval[1] >= bar]
