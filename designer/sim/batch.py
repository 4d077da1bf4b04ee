"""Running many seeded battles on every core.

Battle number n depends on the seed and n alone, so neither the number of threads nor the way the
work is cut up can change a result.
"""

import secrets
import time
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from typing import Never

from designer.model.engagement import Engagement
from designer.model.tactics import Tactics
from designer.rules.interface import Ruleset
from designer.sim.lanes import THREADS, Arena, thread_pool
from designer.sim.planning import choose_tactics, first_thoughts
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

    def __init__(self, arena: Arena, tactics: Tactics, seed: int, threads: int = THREADS) -> None:
        self.runs = 0
        self._arena, self._tactics = arena, tactics
        self._lanes = [(arena.lane(), arena.referee(seed, tactics)) for _ in range(threads)]
        self._slice = _FIRST_SLICE

    def advance(self, most: int) -> None:
        """Fight one slice of battles, but no more than `most`."""
        count, lanes, started = min(most, self._slice), len(self._lanes), time.perf_counter()
        bounds = [self.runs + count * lane // lanes for lane in range(lanes + 1)]
        run = self._arena.kernel.run

        def fight(lane: int) -> None:
            run(*self._lanes[lane], bounds[lane], bounds[lane + 1] - bounds[lane])

        list(thread_pool().map(fight, range(lanes)))
        self.runs += count
        rate = count / (time.perf_counter() - started)
        self._slice = max(lanes, min(32 * self._slice, int(rate * SLICE_SECONDS)))

    def up_to(self, runs: int) -> Iterator[Progress[Never]]:
        while self.runs < runs:
            self.advance(runs - self.runs)
            if self.runs < runs:
                yield Progress(self.runs / runs)

    def results(self) -> Results:
        referees = [referee[0] for _, referee in self._lanes]
        return gather(self._arena.rules, self._arena.engagement, self._tactics, referees)


def make_ready(
    rules: Ruleset, engagement: Engagement
) -> Generator[Progress[Never], None, tuple[Arena, Tactics]]:
    """The engagement's arena, studied, and the tactics that its captains choose."""
    arena = Arena(rules, engagement)
    yield from part_of(arena.study(), 0, 0)
    return arena, (yield from choose_tactics(arena))


def simulate(
    rules: Ruleset, engagement: Engagement, runs: int, seed: int, threads: int = THREADS
) -> Iterator[Progress[Results]]:
    yield Progress(0)
    arena, tactics = yield from make_ready(rules, engagement)
    batch = Batch(arena, tactics, seed, threads)
    yield from batch.up_to(runs)
    yield Progress(1, batch.results())


def sharpen(
    rules: Ruleset, engagement: Engagement, margin: float, seed: int, first: int = 200
) -> Iterator[Progress[Results]]:
    """Ever better results, until side A's chance is known to within the margin.

    The first is rough: it comes before the captains have tried their plans. It looks at set numbers
    of runs, so the last result repeats from the seed.
    """
    arena = Arena(rules, engagement)
    yield from part_of(arena.study(briefly=True), 0, 0)
    batch = Batch(arena, first_thoughts(arena), seed)
    yield from part_of(batch.up_to(first), 0, 0)
    yield Progress(0, replace(batch.results(), rough=True))
    yield from part_of(arena.study(), 0, 0)
    batch = Batch(arena, (yield from choose_tactics(arena)), seed)
    goal = 5 * first
    while True:
        yield from part_of(batch.up_to(goal), 0, 0)
        results = batch.results()
        shortfall = (results.chance(0).margin / margin) ** 2
        yield Progress(min(1, 1 / shortfall), results)
        if shortfall <= 1:
            return
        goal = min(12 * goal, int(1.02 * goal * shortfall) + 1)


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
