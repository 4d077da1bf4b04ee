"""Fighting one side's plans against the other's, as many times as is asked of each pair."""

import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Never

from designer.rules.battle.records import Battle
from designer.sim.lanes import THREADS, Arena, scratch_referee, thread_pool
from designer.sim.progress import Progress

#: Side A's plan and side B's, by their numbers.
Pair = tuple[int, int]

#: A thread is given about this many duels at a time, and fewer larger battles.
_SLICE = 2000


@dataclass
class Record:
    runs: int = 0
    wins_a: int = 0
    wins_b: int = 0


class Trials:
    """Every pair meets the same dice, so that differences between plans stand out."""

    def __init__(self, arena: Arena, seed: int, twins: bool = False) -> None:
        """Between `twins`, one pair's record serves for its reverse, and neither seat can lead."""
        self._arena, self._seed, self._twins = arena, seed, twins
        self._records: dict[Pair, Record] = {}
        self._lanes: dict[int, Battle] = {}
        self._slice = max(8, _SLICE * 4 // len(arena.engagement.ships) ** 2)

    @property
    def battles_fought(self) -> int:
        return sum(record.runs for record in self._records.values())

    def record(self, pair: Pair) -> Record:
        kept = self._records[self._kept_as(pair)]
        if self._twins and pair[0] == pair[1]:
            return Record(2 * kept.runs, *[kept.wins_a + kept.wins_b] * 2)
        return kept if pair == self._kept_as(pair) else Record(kept.runs, kept.wins_b, kept.wins_a)

    def chance(self, pair: Pair, side: int) -> float:
        record = self.record(pair)
        return (record.wins_b if side else record.wins_a) / record.runs

    def extend(self, goals: Mapping[Pair, int]) -> Iterator[Progress[Never]]:
        """Bring each pair up to that many battles."""
        owed: list[tuple[Pair, int, int]] = []
        for asked, goal in goals.items():
            record = self._records.setdefault(pair := self._kept_as(asked), Record())
            starts = range(record.runs, goal, self._slice)
            owed += [(pair, first, min(self._slice, goal - first)) for first in starts]
            record.runs = max(record.runs, goal)
        while owed:
            shares: list[list[tuple[Pair, int, int]]] = [[] for _ in range(THREADS)]
            loads = [0] * THREADS
            while owed and min(loads) < self._slice:
                lightest = loads.index(min(loads))
                shares[lightest].append(owed.pop())
                loads[lightest] += shares[lightest][-1][2]
            for results in thread_pool().map(self._fight, shares):
                for pair, wins_a, wins_b in results:
                    self._records[pair].wins_a += wins_a
                    self._records[pair].wins_b += wins_b
            yield Progress(0, text="The captains are trying their plans")

    def _kept_as(self, pair: Pair) -> Pair:
        return (min(pair), max(pair)) if self._twins else pair

    def _fight(self, share: list[tuple[Pair, int, int]]) -> list[tuple[Pair, int, int]]:
        thread, results = threading.get_ident(), []
        if thread not in self._lanes:
            self._lanes[thread] = self._arena.lane()
        for pair, first, count in share:
            referees = scratch_referee(self._seed, pair)
            self._arena.kernel.run(self._lanes[thread], referees, first, count)
            wins_a, wins_b, _ = referees[0].endings.sum(axis=1).tolist()
            results.append((pair, wins_a, wins_b))
        return results
