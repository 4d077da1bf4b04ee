"""Sky's rules, each as one function of whole numbers.

Exact odds, the figures in the Shipyard and compiled battles all call these.
"""

#: The first and the last are used only with five range bands.
BOARDING, CLOSE, MEDIUM, LONG, EXTREME = range(5)
LOW, MIDDLE, HIGH = range(3)
IMPACT, PIERCING, SLASHING, FIRE, LIGHTNING = range(5)

#: A fire's stages count from 1. The last is a d20 with a free critical.
FIRE_DICE = (0, 4, 6, 8, 10, 12, 20, 20)
LARGEST_FIRE_DIE, WORST_FIRE = 6, 7
#: The lowest face that is a critical: as a rule, below half her hit points, and at a tenth.
CRITICAL_FACE, WIDER_CRITICAL, WIDEST_CRITICAL = 20, 19, 18


def agility(armour_class: int, captain_level: int, a_level: int) -> int:
    return armour_class + captain_level * a_level


def agility_a_level(captain_is_a_class: bool) -> int:
    return 2 if captain_is_a_class else 1


def initiative_bonus(captain_level: int, crew_level: int) -> int:
    return (captain_level + crew_level) // 2


def crew_penalty(hands: int, needed: int, short: int, skeleton: int) -> int:
    if hands * 10 <= needed:
        return skeleton
    return short if hands * 2 <= needed else 0


def attack_bonus(level: int, captains_aim: int, penalty: int, by_captain: bool) -> int:
    """What is added to the d20. A weapon that the captain fires escapes a short crew's penalty."""
    return level + captains_aim - (0 if by_captain else penalty)


def roll_needed(bonus: int, armour_class: int) -> int:
    """The lowest face that hits. A 20 always does."""
    return max(1, min(20, armour_class - bonus))


def hits(d20: int, bonus: int, armour_class: int) -> bool:
    return d20 >= roll_needed(bonus, armour_class)


def lowest_critical(hull: int, full_hull: int, widening: bool) -> int:
    if widening and hull * 10 <= full_hull:
        return WIDEST_CRITICAL
    return WIDER_CRITICAL if widening and hull * 2 < full_hull else CRITICAL_FACE


def past_resistance(damage: int, resistance: int) -> int:
    return max(0, damage - resistance)


def average_damage(count: int, sides: int, bonus: int) -> int:
    return count * (sides + 1) // 2 + bonus


def reaches(reach: int, band: int) -> bool:
    return band <= reach


def can_fire_down(band: int, covers_below: bool, gravity: bool) -> bool:
    """A shot that falls can be lobbed at a lower ship, unless she is right underneath."""
    return covers_below or (gravity and band > CLOSE)


def attacks_when_tailed(attacks: int) -> int:
    """How many of her attacks she can make on a dog-tailer, when facings are not recorded."""
    return attacks * 2 // 3


def rounds_for_a_change(hulls_rounds: int, speed_bonus: int) -> int:
    """Of range or altitude. Each point of a game master's modifier to speed saves a round."""
    return max(1, hulls_rounds - speed_bonus)


def rolls_under(d20: int, score: int) -> bool:
    return d20 < score


def ram_damage(other_hull: int, resistance: int, prow: int, braced: bool) -> int:
    damage = past_resistance(other_hull, resistance * prow)
    return damage // 2 if braced else damage


def hands_struck(hands: int, percent: int) -> int:
    return (hands * percent + 99) // 100


def ignites(damage_type: int, burns_from: int, table: int, lightning_from: int) -> bool:
    """Critical tables are numbered from 1; a material that burns from table 0 never does."""
    if burns_from == 0 or table < burns_from:
        return False
    return damage_type == FIRE or (damage_type == LIGHTNING and table >= lightning_from)


def teams_to_quench(fire: int) -> int:
    return min(fire, LARGEST_FIRE_DIE)


def fire_after(fire: int, teams: int) -> int:
    """A fire's stage after a round in which this many teams fought it."""
    if teams == 0:
        return min(WORST_FIRE, fire + 1)
    return max(0, teams_to_quench(fire) - teams)
