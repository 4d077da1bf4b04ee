"""Fighting one side's plans against the other's, as many times as is asked of each pair."""

import threading
from collections import deque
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
    #: Side A's luck, added up over all battles, over those that each side won, and squared.
    luck: int = 0
    luck_a: int = 0
    luck_b: int = 0
    luck_squared: int = 0
    rounds: int = 0

    def add(self, other: "Record") -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)

    def reversed(self) -> "Record":
        lucks = (-self.luck, -self.luck_b, -self.luck_a, self.luck_squared)
        return Record(self.runs, self.wins_b, self.wins_a, *lucks, self.rounds)

    def estimate(self, side: int) -> tuple[float, float]:
        """The side's chance with its luck taken out, and one battle's variance about that."""
        wins, luck_in_wins = (self.wins_b, self.luck_b) if side else (self.wins_a, self.luck_a)
        chance, luck = wins / self.runs, self.luck / self.runs
        covariance = luck_in_wins / self.runs - chance * luck
        slope = covariance / max(1, self.luck_squared / self.runs - luck**2)
        return chance - slope * luck, chance * (1 - chance) - slope * covariance


class Trials:
    """The records of pairs of plans.

    Every pair meets the same dice, so that differences between plans stand out.
    """

    def __init__(self, arena: Arena, seed: int, twins: bool = False) -> None:
        """Start with no records.

        Between `twins`, one pair's record serves for its reverse, and neither seat can lead.
        """
        self._arena, self._seed, self._twins = arena, seed, twins
        self._records: dict[Pair, Record] = {}
        self._lanes: dict[int, Battle] = {}
        self._slice = max(8, _SLICE * 4 // len(arena.engagement.ships) ** 2)

    def record(self, pair: Pair) -> Record:
        kept = self._records[self._kept_as(pair)]
        if self._twins and pair[0] == pair[1]:
            both_ways = kept.reversed()
            both_ways.add(kept)
            return both_ways
        return kept if pair == self._kept_as(pair) else kept.reversed()

    def chance(self, pair: Pair, side: int) -> float:
        return min(1.0, max(0.0, self.record(pair).estimate(side)[0]))

    def extend(self, goals: Mapping[Pair, int]) -> Iterator[Progress[Never]]:
        """Bring each pair up to that many battles."""
        spans = []
        for asked, goal in goals.items():
            record = self._records.setdefault(pair := self._kept_as(asked), Record())
            spans.append((pair, range(record.runs, goal)))
            record.runs = max(record.runs, goal)
        # Some plans fight far longer than others, so each thread takes small pieces as it is free.
        piece = min(self._slice, sum(len(span) for _, span in spans) // (4 * THREADS) + 1)
        owed = deque(
            (pair, span[n : n + piece]) for pair, span in spans for n in range(0, len(span), piece)
        )
        while owed:
            for results in thread_pool().map(self._fight, [owed] * THREADS):
                for pair, record in results:
                    self._records[pair].add(record)
            yield Progress(0, text="The captains are trying their plans")

    def _kept_as(self, pair: Pair) -> Pair:
        return (min(pair), max(pair)) if self._twins else pair

    def _fight(self, owed: deque[tuple[Pair, range]]) -> list[tuple[Pair, Record]]:
        """Fight a slice of what is owed. The records lack their runs, which are counted already."""
        thread, fought, results = threading.get_ident(), 0, []
        if thread not in self._lanes:
            self._lanes[thread] = self._arena.lane()
        while fought < self._slice:
            try:
                pair, numbers = owed.pop()
            except IndexError:
                break
            referees, fought = scratch_referee(self._seed, pair), fought + len(numbers)
            self._arena.kernel.run(self._lanes[thread], referees, numbers.start, len(numbers))
            wins_a, wins_b, _ = referees[0].endings.sum(axis=1).tolist()
            lucks, squares = referees[0].lucks.T.tolist()
            luck = (sum(lucks), lucks[0], lucks[1], sum(squares))
            results.append((pair, Record(0, wins_a, wins_b, *luck, int(referees[0].rounds_fought))))
        return results
