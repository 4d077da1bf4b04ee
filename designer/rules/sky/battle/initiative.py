"""Putting the ships in order for a round."""

from designer.rules.battle.dice import BattleDice, roll
from designer.rules.battle.log import Log, note
from designer.rules.battle.records import NOBODY
from designer.rules.sky.battle.events import RolledInitiative
from designer.rules.sky.battle.state import SkyBattle, in_action


def roll_initiative(battle: SkyBattle, dice: BattleDice, log: Log) -> None:
    """Fill `turns`, highest first. Ships that tie roll again."""
    turns, count = battle.turns, 0
    for index in range(len(battle.ships)):
        if in_action(battle.ships[index]):
            turns[count].ship, turns[count].tied_with_next = index, True
            count += 1
    for place in range(count, len(turns)):
        turns[place].ship = NOBODY
    first, again = 0, False
    while first < count - 1:
        last = first
        while last < count - 1 and turns[last].tied_with_next:
            last += 1
        if last == first:
            first += 1
        else:
            _roll_among(battle, dice, log, first, last, again)
            again = True


def _roll_among(
    battle: SkyBattle, dice: BattleDice, log: Log, first: int, last: int, again: bool
) -> None:
    turns = battle.turns
    for rolled in range(first, last + 1):
        index = turns[rolled].ship
        d20, bonus = roll(dice, 20, "for initiative", index), battle.ships[index].initiative_bonus
        note(log, RolledInitiative(index, d20, bonus, again))
        place = rolled
        while place > first and turns[place - 1].total < d20 + bonus:
            turns[place].ship, turns[place].total = turns[place - 1].ship, turns[place - 1].total
            place -= 1
        turns[place].ship, turns[place].total = index, d20 + bonus
    for place in range(first, last + 1):
        turns[place].tied_with_next = place < last and turns[place].total == turns[place + 1].total
