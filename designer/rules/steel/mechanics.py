"""Steel's rules, each as one function of whole numbers.

Exact odds, the figures in the Shipyard and compiled battles all call these.
"""

#: A band also picks the armour that is struck, unless the gun names one: weak spot, belt or deck.
SHORT, MEDIUM, EXTREME = range(3)
OUT_OF_RANGE = -1
#: The roll needed to hit stays within these.
EASIEST_ROLL, HARDEST_ROLL = 2, 6
#: For a gun that names no armour.
BY_RANGE = -1
#: Beyond this many cm a fleeing ship has escaped, so no gun may reach farther.
HORIZON = 150

LEAST_COMPONENT, WORST_COMPONENT = 2, 13
ENGINE_BOXES, STEERING_BOXES, FIRE_CONTROL_BOXES = 3, 2, 3
MAX_FIRES = 6
#: More than a d6 can show.
HOPELESS_REPAIR = 7
#: Headings are this many degrees apart.
DEGREES_A_STEP = 15


def band_end(reach: int, band: int) -> int:
    """The farthest whole cm of a band. Each is a third of the gun's reach."""
    return reach * (band + 1) // 3


def range_band(distance: int, reach: int) -> int:
    if distance > reach:
        return OUT_OF_RANGE
    return int(distance > band_end(reach, SHORT)) + int(distance > band_end(reach, MEDIUM))


def roll_needed(target_score: int, band: int, smoke: bool, dead_in_the_water: bool) -> int:
    harder = int(band == EXTREME) + int(smoke)
    easier = int(band == SHORT) + int(dead_in_the_water)
    return max(EASIEST_ROLL, min(HARDEST_ROLL, target_score + harder - easier))


def hits(d6: int, needed: int) -> bool:
    return d6 >= needed


def profile_dice(guns: int, rate_percent: int, crew_percent: int) -> int:
    """The dice that a profile rolls.

    `rate_percent` is the dice that a hundred such guns roll. Fractions round up.
    """
    return (guns * rate_percent * crew_percent + 9999) // 10000


def salvo_dice(dice: int, range_found: bool) -> int:
    return dice if range_found else (dice + 1) // 2


def share_of_dice(dice: int, guns_before: int, guns: int, all_guns: int) -> int:
    """How many of a profile's dice are put down to one mount. The shares add up to them all."""
    before = (dice * guns_before + all_guns - 1) // all_guns
    return (dice * (guns_before + guns) + all_guns - 1) // all_guns - before


def armour_met(named: int, band: int) -> int:
    """Which of the target's three armours the gun meets."""
    return band if named == BY_RANGE else named


def save_needed(armour: int, ap: int) -> int:
    """Die + armour at or above AP saves, and so does any 6."""
    return max(1, min(6, ap - armour))


def saves(d6: int, armour: int, ap: int) -> bool:
    return d6 >= save_needed(armour, ap)


def component_bonus(hit_count: int, worse_at: int, worst_at: int) -> int:
    return int(hit_count >= worse_at) + int(hit_count >= worst_at)


def component_entry(two_d6: int, bonus: int) -> int:
    return min(WORST_COMPONENT, two_d6 + bonus)


def top_speed(full_speed: int, engines: int) -> int:
    return (full_speed * engines + ENGINE_BOXES - 1) // ENGINE_BOXES


def least_run(speed: int) -> int:
    return (speed + 1) // 2


def sharpest_turn(steering: int) -> int:
    """The most that she may turn, in steps of 15°. She has one even on her screws alone."""
    return 1 + steering


def repair_needed(crew_need: int, parties: int, full_parties: int) -> int:
    if parties == 0:
        return HOPELESS_REPAIR
    return min(6, crew_need + int(2 * parties <= full_parties))
