"""An engagement made ready to be fought by compiled code, on as many threads as there are cores."""

import copy
import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from typing import Never

from designer.model.engagement import Engagement, Position
from designer.model.tactics import Tactics
from designer.rules.battle.position import SHARED
from designer.rules.battle.records import Battle, Rows
from designer.rules.battle.referee import Referee, give_plans, new_referee
from designer.rules.interface import Ruleset
from designer.sim.progress import Progress

THREADS = min(16, os.cpu_count() or 1)

_scratch = threading.local()


@cache
def thread_pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(THREADS)


class Arena:
    """The battle's records as each fight begins. A thread fights on a lane, which is a copy.

    Until it has been studied, its captains go by rules of thumb, which will do for a first sifting.
    """

    def __init__(self, rules: Ruleset, engagement: Engagement) -> None:
        self.rules, self.engagement = rules, engagement
        self.battle = rules.combat.prepare(engagement)
        self.kernel = rules.combat.kernel()
        self.kernel.load(self.battle)
        self._start: Referee | None = None
        self._pieces: int | None = None
        self._studied = 0

    def study(self, briefly: bool = False) -> Iterator[Progress[Never]]:
        """Let the captains work out what they will look up, and then take up any position.

        Studied `briefly`, they know enough for their first plan. It may then be studied in full.
        """
        combat = self.rules.combat
        if self._pieces is None:
            self.battle, self._pieces = combat.room_to_study(self.battle)
        count = self._pieces
        if briefly and not self.engagement.position:
            count = combat.pieces_for_plan_0(self.battle, count)
        for first in range(self._studied, count, THREADS):
            self._studied = min(count, first + THREADS)
            pieces = range(first, self._studied)
            list(thread_pool().map(lambda n: self.kernel.study(self.battle, n, 1), pieces))
            yield Progress(first / count, text="The captains are sizing each other up")
        self._take_up_position()

    def at(self, position: Position) -> "Arena":
        """The same ships at another position, with all that their captains have studied."""
        arena = copy.copy(self)
        arena.engagement, arena.battle = replace(self.engagement, position=position), self.lane()
        arena._take_up_position()
        return arena

    def _take_up_position(self) -> None:
        if self.engagement.position:
            self._start = new_referee(0)[0]
            self.rules.combat.resume(self.battle, self._start, self.engagement.position)

    def lane(self) -> Battle:
        own = {
            name: array.copy()
            for name, array in self.battle._asdict().items()
            if not name.startswith(SHARED)
        }
        return self.battle._replace(**own)

    def referee(self, seed: int, tactics: Tactics) -> Rows[Referee]:
        referees = new_referee(seed)
        give_plans(referees[0], tactics)
        if self._start is not None:
            referees[0].resumed, referees[0].start[0] = True, self._start.start[0]
        return referees


def scratch_referee(seed: int, plans: tuple[int, int] = (0, 0)) -> Rows[Referee]:
    """This thread's spare referee, for brief trials. Only what trials read starts from nothing."""
    if not hasattr(_scratch, "referees"):
        _scratch.referees = new_referee(seed)
    referees: Rows[Referee] = _scratch.referees
    referee = referees[0]
    referee.seed = seed
    referee.endings[:] = referee.lucks[:] = referee.rounds_fought = 0
    referee.tickets[0], referee.tickets[1] = plans
    return referees
