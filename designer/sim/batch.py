"""Running many seeded battles on every core.

Battle number n depends on the seed and n alone, so neither the number of threads nor the way the
work is cut up can change a result.
"""

import secrets
import time
from collections.abc import Generator, Iterator, Sequence
from typing import Never

from designer.model.engagement import Engagement
from designer.rules.interface import Ruleset
from designer.sim.lanes import THREADS, Arena, thread_pool
from designer.sim.progress import Progress, part_of
from designer.sim.results import Results, gather

#: Work is cut into slices about this long, so that it reports, and can be cancelled, promptly.
SLICE_SECONDS = 0.04
_FIRST_SLICE = 64


def fresh_seed() -> int:
    """Short enough to read aloud and type again."""
    return secrets.randbelow(1_000_000)


class Batch:
    """One engagement, fought more and more times."""

    def __init__(
        self, rules: Ruleset, engagement: Engagement, seed: int, threads: int = THREADS
    ) -> None:
        self.runs = 0
        self._arena = arena = Arena(rules, engagement)
        self._lanes = [(arena.lane(), arena.referee(seed)) for _ in range(threads)]
        self._slice = _FIRST_SLICE

    def advance(self, most: int) -> None:
        """Fight one slice of battles, but no more than `most`."""
        count, lanes, started = min(most, self._slice), len(self._lanes), time.perf_counter()
        bounds = [self.runs + count * lane // lanes for lane in range(lanes + 1)]

        def fight(lane: int) -> None:
            self._arena.kernel.run(
                *self._lanes[lane], bounds[lane], bounds[lane + 1] - bounds[lane]
            )

        list(thread_pool().map(fight, range(lanes)))
        self.runs += count
        rate = count / (time.perf_counter() - started)
        self._slice = max(lanes, min(32 * self._slice, int(rate * SLICE_SECONDS)))

    def results(self) -> Results:
        return gather(
            self._arena.rules, self._arena.engagement, [referee[0] for _, referee in self._lanes]
        )


def simulate(
    rules: Ruleset, engagement: Engagement, runs: int, seed: int, threads: int = THREADS
) -> Iterator[Progress[Results]]:
    batch = Batch(rules, engagement, seed, threads)
    while batch.runs < runs:
        yield Progress(batch.runs / runs)
        batch.advance(runs - batch.runs)
    yield Progress(1, batch.results())


def sharpen(
    rules: Ruleset, engagement: Engagement, margin: float, seed: int, first: int = 200
) -> Iterator[Progress[Results]]:
    """Ever better results, until side A's chance is known to within the margin.

    It looks at set numbers of runs, so the last result repeats from the seed.
    """
    batch, goal = Batch(rules, engagement, seed), first
    while True:
        while batch.runs < goal:
            batch.advance(goal - batch.runs)
            if batch.runs < goal:
                yield Progress(0)
        results = batch.results()
        shortfall = (results.chance(0).margin / margin) ** 2
        yield Progress(min(1, 1 / shortfall), results)
        if shortfall <= 1:
            return
        goal = min(5 * goal, int(1.02 * goal * shortfall) + 1)


def in_series(
    rules: Ruleset,
    fights: Sequence[Engagement],
    runs: int,
    seed: int,
    start: float = 0,
    text: str = "",
) -> Generator[Progress[Never], None, list[Results]]:
    """A batch of each fight in turn, as the stretch of a task from `start` to its end."""
    found, share = [], (1 - start) / max(1, len(fights))
    for index, fight in enumerate(fights):
        at = start + index * share
        results = yield from part_of(simulate(rules, fight, runs, seed), at, at + share, text)
        assert results
        found.append(results)
    return found
