"""What a plan's number tells a captain. It has a few bits for each of his habits.

Every habit is 0 where it is left to his judgement, so plan 0 leaves him free in all of them.
"""

from designer.rules.battle.progress import Standing
from designer.rules.sky.battle.state import OWN_JUDGEMENT, Ship

#: Where each habit's bits begin. A stance is one of the orders in `state`.
STANCE, HEIGHT, RAMMING, DARING, PICKING = 0, 3, 6, 9, 12
_BITS, _PLAN_COUNT = 0b111, 1 << 15

#: Heights: to keep her altitude, to get as low as she can, to leave the enemy's, to match it.
STAY, DIVE, DODGE, LEVEL = range(1, 5)
#: Ramming: only when she has no other way to do harm, or whenever she is alongside.
LAST_RESORT, AT_EVERY_CHANCE = 1, 2
#: Daring: to press on through every block, to dog-tail whenever that would spoil enemy fire, or to
#: go back to her range after every clash, even if she cannot fire from there.
PRESS_HOME, HARRY, PERSIST = 1, 2, 3
#: Picking targets: whoever falls soonest, or whoever has the most fire.
WEAKEST, STRONGEST = 1, 2


def plan_of(ship: Ship, standing: Standing) -> int:
    """A ship with orders of her own takes them as her stance, and is free in all else."""
    if ship.orders != OWN_JUDGEMENT:
        return ship.orders << STANCE
    plan: int = standing.plan[ship.side]
    return plan if 0 <= plan < _PLAN_COUNT else 0


def habit(plan: int, which: int) -> int:
    return (plan >> which) & _BITS
