"""Arcs, rolls to hit, ranging shots and armour, by scripted dice."""

import pytest

from designer.rules.steel import bearings
from designer.rules.steel.mechanics import EXTREME, SHORT, roll_needed
from tests.steel.table import GUNSHIP, HARMLESS, Table, damaged, guns, ship, under_way
from tests.support.ships import stock

MISSES = (1, 1, 1, 1)
#: A non-penetrating roll that does nothing.
DUD = 1


@pytest.mark.parametrize(
    ("enemy", "positions"),
    [
        ("ahead", ["fore"]),
        ("astern", ["aft"]),
        ("port", ["fore", "centre", "aft", "port"]),
        ("starboard", ["fore", "centre", "aft", "starboard"]),
    ],
)
def test_only_the_guns_of_the_arc_fire(enemy, positions):
    table = under_way(stock("Dreadnought"), GUNSHIP, heading_a=enemy)
    log = table.fire(*[1, 1] * len(positions))
    assert [line.split()[1] for line in log] == positions


@pytest.mark.parametrize(
    ("dx", "dy", "arc"),
    [
        (100, 99, bearings.FRONT),
        (100, -99, bearings.FRONT),
        (100, 100, bearings.STARBOARD_SIDE),
        (-100, 100, bearings.STARBOARD_SIDE),
        (100, -100, bearings.PORT_SIDE),
        (-100, -99, bearings.REAR),
    ],
)
def test_the_front_and_rear_arcs_end_45_degrees_off_the_keel(dx, dy, arc):
    assert bearings.arc_of(*bearings.heading_vector(0), dx, dy) == arc
    assert bearings.arc_of(*bearings.heading_vector(6), -dy, dx) == arc


def test_a_held_range_shows_the_set_broadside():
    lopsided = ship(starboard=[guns("6-inch", 2)])
    assert Table(lopsided, GUNSHIP).fire() == []
    assert Table(lopsided, GUNSHIP, sides="starboard,port").fire(1, 1, 1)


def test_a_gun_beyond_its_reach_is_silent():
    table = Table(GUNSHIP, GUNSHIP, range=106)
    assert table.fire() == []
    assert table.referee.sources[0].out_of_range == 1


@pytest.mark.parametrize(
    ("distance", "whose", "state", "need"),
    [
        (50, 1, None, 4),
        (71, 1, None, 5),
        (35, 1, None, 3),
        (50, 1, "in_smoke", 5),
        (50, 0, "in_smoke", 5),
        (50, 1, "stopped", 3),
        (50, 0, "stopped", 4),
        (71, 1, "in_smoke", 6),
        (35, 1, "stopped", 2),
    ],
)
def test_the_four_modifiers(distance, whose, state, need):
    table = Table(GUNSHIP, GUNSHIP, range=distance)
    if state:
        table.ships[whose][state] = True
    log = table.fire(need, need - 1, 1, 1, 6, 6, 6, DUD)
    assert f"needs {need}, rolls {need} {need - 1} 1 1: 1 hit." in log[0]


def test_the_roll_needed_stays_within_2_to_6():
    assert roll_needed(6, EXTREME, True, False) == 6
    assert roll_needed(3, SHORT, False, True) == 2


def test_ranging_shots_are_half_the_profile_rounded_up_until_a_hit():
    seven = ship("treaty-battleship", fore=[guns("12-inch", n) for n in (1, 3, 3)])
    table = Table(seven, GUNSHIP, range_found=False)
    assert "ranging shots" in table.fire(*MISSES)[0]
    # Even a hit that the armour stops finds the range.
    assert "has found the range of Gunship" in table.fire(6, 1, 1, 1, 6, 6, 6, DUD)[1]
    assert "ranging" not in table.fire(*[1] * 7)[0]


def test_the_range_is_found_for_the_next_salvo_and_for_that_target_only():
    both_ends = ship(fore=["15-inch"] * 2, aft=["15-inch"] * 2)
    table = Table(both_ends, [GUNSHIP, GUNSHIP], range_found=False)
    table.ships[1].hull = 3
    log = table.fire(6, 1, 1, 1, 1, 1, 1)
    assert "ranging shots" in log[1]
    assert log[-1] == "Gunship (B1) sinks."
    assert all("(B2), 50 cm (medium range, ranging" in line for line in table.fire(*MISSES))


def test_with_no_fire_control_she_never_holds_the_range():
    table = Table(damaged(GUNSHIP, fire_control=3), GUNSHIP)
    table.fire(6, 1, 6, 6, 6, DUD)
    assert "ranging shots" in table.fire(1, 1)[0]


def test_each_point_of_damage_has_its_own_save():
    table = Table(GUNSHIP, GUNSHIP)
    log = table.fire(4, 3, 6, 1, 3, 4, 5, 1, 6, 2, *HARMLESS)
    assert log[0] == (
        "Gunship (A), fore 15″ guns, at Gunship (B), 50 cm (medium range): needs 4, rolls "
        "4 3 6 1: 2 hits. AP 10 against belt armour 6 is saved on 4+, rolls 3 4 5 1 6 2: "
        "3 hull lost."
    )
    assert table.losses(1) == {"hull": 3}


@pytest.mark.parametrize(("distance", "lost"), [(35, 3), (50, 1), (71, 2)])
def test_weak_spot_belt_and_deck_are_struck_as_the_range_grows(distance, lost):
    table = Table(GUNSHIP, GUNSHIP, range=distance)
    table.fire(6, 1, 1, 1, 3, 4, 5, *HARMLESS)
    assert table.losses(1) == {"hull": lost}


def test_a_6_saves_even_a_destroyer():
    table = Table(GUNSHIP, stock("Fletcher"))
    table.fire(6, 1, 1, 1, 6, 5, 6, *HARMLESS)
    assert table.losses(1) == {"hull": 1}


def test_armour_can_be_proof_against_a_gun():
    table = Table(ship(fore=[guns("4-inch", 1)]), GUNSHIP, range=10)
    assert table.fire(6, 6, 1, 1, DUD)[0].endswith("all saved.")


def test_wrecked_guns_take_their_dice_with_them():
    assert Table(damaged(GUNSHIP, **{"m1.wrecked": 1}), GUNSHIP).fire(1, 1, 1)


def test_guns_that_cannot_bear_on_her_target_take_another():
    both_ends = ship(fore=["15-inch"], aft=["15-inch"])
    table = under_way(both_ends, [GUNSHIP, GUNSHIP], heading_a="ahead")
    table.ships[2].x *= -1
    fore, aft = table.fire(*MISSES)
    assert "fore 15″ guns, at Gunship (B1)" in fore
    assert "aft 15″ guns, at Gunship (B2)" in aft
