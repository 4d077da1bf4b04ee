"""Steel's compiled entry point. Importing this imports Numba."""

from designer.rules.battle.compiler import Kernel, compiled_dice
from designer.rules.battle.records import Rows
from designer.rules.battle.referee import Referee
from designer.rules.steel.battle.rounds import play
from designer.rules.steel.battle.state import SteelBattle


def fight(battle: SteelBattle, referees: Rows[Referee], first: int, count: int) -> None:
    for number in range(first, first + count):
        play(battle, compiled_dice(referees[0]), referees[0], number)


KERNEL = Kernel(fight)
