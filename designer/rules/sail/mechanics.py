"""Sail's rules, each as one function of whole numbers.

Exact odds, the figures in the Shipyard and compiled battles all call these.
"""

LOWEST_GAUGE, HIGHEST_GAUGE = -1, 5
CANNOT_LOAD = 0
#: Beyond this many hexes a ship has escaped, so no weapon may reach farther.
HORIZON = 40
#: Shrapnel attacks the hexes behind its target: to the left, straight on and to the right.
SHRAPNEL_HEXES = 3


def hardpoints_a_side(hull_points: int, hull_per_hardpoint: int) -> int:
    return hull_points // hull_per_hardpoint


def load_rounds(
    load: int, full_crew: int, least_crew: int, crew: int, hasted: bool, trouble: int
) -> int:
    if crew < least_crew:
        return CANNOT_LOAD
    if crew < full_crew:
        load = (load * full_crew + crew - 1) // crew + trouble
    return (load + 1) // 2 if hasted else load


def roll_needed(thac0: int, armour_class: int, range_penalty: int) -> int:
    return thac0 - armour_class + range_penalty


def hits(d20: int, needed: int) -> bool:
    return d20 == 20 or (d20 != 1 and d20 >= needed)


def shown_need(needed: int) -> int:
    """The least face that hits, given that a 20 always does and a 1 never."""
    return max(2, min(20, needed))


def fells(damage: int, hit_points: int) -> bool:
    return damage >= hit_points


def thac0_gauge(thac0: int) -> int:
    if thac0 >= 19:
        return -1
    if thac0 >= 15:
        return 0
    if thac0 >= 11:
        return 1
    return 2 if thac0 >= 7 else 3


def gauge(band_gauge: int, thac0: int, skilled: bool, unskilled_penalty: int) -> int:
    total = band_gauge + thac0_gauge(thac0) - (0 if skilled else unskilled_penalty)
    return max(LOWEST_GAUGE, min(HIGHEST_GAUGE, total))


def sharpest_turn(nimble: bool) -> int:
    """The most that she may turn in a round, in hex edges."""
    return 2 if nimble else 1


def sailing_speed(
    battle_speed: int, off_downwind: int, masts_standing: int, masts: int, short_handed: bool
) -> int:
    """The most hexes she can sail, heading 0 to 3 sixths of a circle from straight downwind."""
    speed = battle_speed - int(off_downwind == 0) - 2 * int(off_downwind == 2)
    if masts_standing < masts:
        speed = (max(0, speed) * masts_standing + masts - 1) // masts
    return 0 if off_downwind == 3 else max(1, speed - int(short_handed))


def striking_point(strike_at: int, starting_hull: int) -> int:
    """The hull points at which she strikes.

    If she is already down to her mark at the start, one more point lost beats her.
    """
    return min(strike_at, starting_hull - 1)
