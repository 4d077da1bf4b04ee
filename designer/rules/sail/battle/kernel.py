"""Sail's compiled entry point. Importing this imports Numba."""

from designer.rules.battle.compiler import Kernel, starts_afresh
from designer.rules.battle.records import Rows
from designer.rules.battle.referee import Referee, next_round
from designer.rules.sail.battle.rounds import begin, play_round
from designer.rules.sail.battle.state import SailBattle


def fight(battle: SailBattle, referees: Rows[Referee], first: int, count: int) -> None:
    referee = referees[0]
    for number in range(first, first + count):
        if starts_afresh(referee, number):
            begin(battle, referee.dice[0], referee)
        while next_round(referee):
            play_round(battle, referee.dice[0], referee)


KERNEL = Kernel(fight)
