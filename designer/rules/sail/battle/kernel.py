"""Sail's compiled entry points. Importing this imports Numba."""

import numpy as np

from designer.rules.battle.compiler import Kernel, compiled_dice
from designer.rules.battle.records import Rows
from designer.rules.battle.referee import Referee
from designer.rules.sail.battle.rounds import play
from designer.rules.sail.battle.state import SailBattle
from designer.rules.sail.captain.foresight import (
    LOADINGS,
    SITUATIONS,
    Scratch,
    table_size,
    work_out,
)


def fight(battle: SailBattle, referees: Rows[Referee], first: int, count: int) -> None:
    for number in range(first, first + count):
        play(battle, compiled_dice(referees[0]), referees[0], number)


def study(battle: SailBattle, first: int, count: int) -> None:
    for number in range(first, first + count):
        if battle.shared_lessons[number].learnt:
            continue
        outer = battle.shared_lessons[number].outer
        size, width = table_size(outer), 2 * outer + 1
        scratch = Scratch(
            moved=np.empty(size, np.float32),
            answered=np.empty(size, np.float32),
            worst=np.empty(LOADINGS * width, np.float32),
            own_view=np.empty(6 * width * width, np.uint16),
            enemy_view=np.empty(6 * width * width, np.uint16),
            gain=np.empty(SITUATIONS, np.float32),
            volley=np.empty(SITUATIONS, np.float32),
        )
        work_out(battle, number, scratch)


KERNEL = Kernel(fight, study)
