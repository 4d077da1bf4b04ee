"""What each of Sky's rolls needs, and whom it is against, for the people who make it."""

from designer.model.engagement import Engagement
from designer.model.words import signed
from designer.rules.battle.dice import Throw
from designer.rules.facets.tabletop import Roll, Thrown
from designer.rules.sky.battle.state import BLOCK, DOG_TAIL, SkyBattle
from designer.rules.sky.mechanics import lowest_critical

_CONTEST, _RAM = "for a contest of agility", "to ram"
_HAND, _CAPTAIN = "for a hand's hit points", "for her captain's hit points"


def stakes(battle: SkyBattle, roll: Roll) -> str:
    throw, air = roll.throw, battle.air[0]
    ship, blow = battle.ships[throw.ship], air.blow[0]
    if roll.plain_need:
        other = battle.ships[roll.shot[1] if roll.shot else ship.mark]
        critical = lowest_critical(other.hull, other.full_hull, air.wide_criticals)
        return f"{roll.plain_need}, and {max(critical, throw.need)} for a critical"
    if throw.why == "for damage" and roll.shot:
        bonus = battle.guns[roll.shot[0].source].dice_bonus
        resistance = battle.ships[roll.shot[1]].resistance
        need = max(throw.dice, resistance + 1 - bonus)
        added = f", before its {signed(int(bonus))}" if bonus else ""
        return f"needs {need} to harm her{added}"
    if rival := _roll_to_beat(roll):
        total = rival.faces[0] + battle.ships[rival.ship].agility
        return f"needs {total - ship.agility + 1} to beat a total of {total}"
    return {
        _CONTEST: f"she adds {signed(int(ship.agility))}, and the higher total wins",
        "for initiative": f"she adds {signed(int(ship.initiative_bonus))}, and the highest leads",
        "to brace": f"needs {ship.agility - 1} or less, to be under her agility",
        "for the critical": f"read on its table, where {throw.sides} leads to a further roll",
        _HAND: f"needs {blow.rolled + 1} for him to live",
        _CAPTAIN: f"needs {blow.rolled + 1} for him to live",
        "for an explosion, on a 1": "any other face is safe",
        "for the blast": "she loses so many hull points",
        "for her fire": "she loses so many hull points",
    }.get(throw.why, "")


def parties(engagement: Engagement, battle: SkyBattle, roll: Roll) -> str:
    name, throw = engagement.ship_name, roll.throw
    if throw.why == _CONTEST:
        return _contest(engagement, battle, roll)
    throws = [*roll.earlier, Thrown(throw.why, throw.ship, [])]
    if rammers := [each.ship for each in throws if each.why == _RAM]:
        return f"{name(rammers[-1])} rams {name(int(battle.ships[rammers[-1]].mark))}"
    return ""


def is_foregone(battle: SkyBattle, throw: Throw) -> bool:
    """Whether it is for the hit points of someone whom the blow kills whatever he has."""
    most = throw.dice * throw.sides
    return throw.why in (_HAND, _CAPTAIN) and bool(most <= battle.air[0].blow[0].rolled)


def _contest(engagement: Engagement, battle: SkyBattle, roll: Roll) -> str:
    """Who tries what. The ship that tries it rolls first."""
    first = _roll_to_beat(roll)
    index = first.ship if first else roll.throw.ship
    ship, name = battle.ships[index], engagement.ship_name
    verb = "block" if ship.move == BLOCK else "strafe"
    if ship.move == DOG_TAIL:
        verb = "shake off" if battle.ships[ship.mark].tailing == index else "dog-tail"
    is_again = sum(each.why == _CONTEST for each in roll.earlier) >= 2
    return f"{'A tie, so again: ' * is_again}{name(index)} tries to {verb} {name(int(ship.mark))}"


def _roll_to_beat(roll: Roll) -> Thrown | None:
    """A contest's dice come in pairs. This is the first, if the second is being asked for."""
    contests = [each for each in roll.earlier if each.why == _CONTEST]
    return contests[-1] if roll.throw.why == _CONTEST and len(contests) % 2 else None
