"""Steel's compiled entry points. Importing this imports Numba."""

from designer.rules.battle.compiler import Kernel, compiled_dice
from designer.rules.battle.records import Rows
from designer.rules.battle.referee import Referee
from designer.rules.steel.battle.rounds import play
from designer.rules.steel.battle.state import SteelBattle
from designer.rules.steel.captain.study import work_out


def fight(battle: SteelBattle, referees: Rows[Referee], first: int, count: int) -> None:
    for number in range(first, first + count):
        play(battle, compiled_dice(referees[0]), referees[0], number)


def study(battle: SteelBattle, first: int, count: int) -> None:
    for number in range(first, first + count):
        work_out(battle, number)


KERNEL = Kernel(fight, study)
