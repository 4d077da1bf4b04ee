"""Putting the ships in order for a round."""

from designer.model.dice import Roller
from designer.rules.battle.referee import NOBODY, Referee, note
from designer.rules.battle.rolling import roll
from designer.rules.sky.battle.state import ROLLED_INITIATIVE, SkyBattle, in_action


def roll_initiative(battle: SkyBattle, dice: Roller, referee: Referee) -> int:
    """Fill `turns`, highest first, and say how many there are. Ships that tie roll again."""
    turns, count = battle.turns, 0
    for index in range(len(battle.ships)):
        if in_action(battle.ships[index]):
            turns[count].ship, turns[count].tied_with_next = index, True
            count += 1
    first = again = 0
    while first < count - 1:
        last = first
        while last < count - 1 and turns[last].tied_with_next:
            last += 1
        if last == first:
            first += 1
        else:
            _roll_among(battle, dice, referee, first, last, again)
            again = 1
    return count


def _roll_among(
    battle: SkyBattle, dice: Roller, referee: Referee, first: int, last: int, again: int
) -> None:
    turns = battle.turns
    for rolled in range(first, last + 1):
        index, d20 = turns[rolled].ship, roll(dice, 20)
        bonus = battle.ships[index].initiative_bonus
        note(referee, ROLLED_INITIATIVE, index, NOBODY, NOBODY, (d20, bonus, again))
        place = rolled
        while place > first and turns[place - 1].total < d20 + bonus:
            turns[place].ship, turns[place].total = turns[place - 1].ship, turns[place - 1].total
            place -= 1
        turns[place].ship, turns[place].total = index, d20 + bonus
    for place in range(first, last + 1):
        turns[place].tied_with_next = place < last and turns[place].total == turns[place + 1].total
