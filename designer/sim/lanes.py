"""An engagement made ready to be fought by compiled code, on as many threads as there are cores."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from designer.model.engagement import Engagement
from designer.rules.battle.position import SHARED
from designer.rules.battle.records import Battle, Rows
from designer.rules.battle.referee import Referee, new_referee
from designer.rules.interface import Ruleset

THREADS = min(16, os.cpu_count() or 1)

_scratch = threading.local()


@cache
def thread_pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(THREADS)


class Arena:
    """The battle's records as each fight begins. A thread fights on a lane, which is a copy."""

    def __init__(self, rules: Ruleset, engagement: Engagement) -> None:
        self.rules, self.engagement = rules, engagement
        self.battle = rules.combat.prepare(engagement)
        self._start = None
        if engagement.position:
            referee = new_referee(0)[0]
            rules.combat.resume(self.battle, referee, engagement.position)
            self._start = referee.start[0]
        self.kernel = rules.combat.kernel()
        self.kernel.load(self.battle)

    def lane(self) -> Battle:
        own = {
            name: array.copy()
            for name, array in self.battle._asdict().items()
            if not name.startswith(SHARED)
        }
        return self.battle._replace(**own)

    def referee(self, seed: int) -> Rows[Referee]:
        return self._briefed(new_referee(seed), seed)

    def scratch_referee(self, seed: int) -> Rows[Referee]:
        """This thread's spare referee, for brief trials. Only its endings start from nothing."""
        if not hasattr(_scratch, "referees"):
            _scratch.referees = new_referee(seed)
        np.asarray(_scratch.referees[0].endings)[:] = 0
        return self._briefed(_scratch.referees, seed)

    def _briefed(self, referees: Rows[Referee], seed: int) -> Rows[Referee]:
        referee = referees[0]
        referee.seed, referee.resumed = seed, self._start is not None
        if self._start is not None:
            referee.start[0] = self._start
        return referees
