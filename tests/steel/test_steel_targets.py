"""Whom the captains fire at, and which ship they activate first."""

import pytest

from designer.rules.steel.battle import rounds
from designer.rules.steel.captain import plans
from tests.steel.table import GUNSHIP, Table, damaged, guns, ship
from tests.support.ships import stock

MISSES = (1, 1, 1, 1)
PICKET = ship("escort-destroyer", name="Picket", fore=[guns("4-inch", 1)])


@pytest.mark.parametrize("order", [1, -1])
def test_of_like_enemies_she_fires_at_the_one_nearest_to_sinking(order):
    table = Table(GUNSHIP, [GUNSHIP, damaged(GUNSHIP, hull=30)][::order])
    assert f"at Gunship (B{2 if order == 1 else 1})" in table.fire(*MISSES)[0]


def test_she_fires_at_the_dangerous_enemy_and_not_the_one_that_sinks_soonest():
    table = Table(GUNSHIP, [damaged(PICKET, hull=10), stock("Hood")])
    assert "at Hood" in table.fire(*MISSES)[0]
    table.referee.plan[0] = plans.plan_number(plans.STUDIED, aim=plans.BY_WEAKNESS)
    assert "at Picket" in table.fire(*MISSES)[0]


def test_she_keeps_to_the_enemy_whose_range_she_has_found():
    table = Table(GUNSHIP, [damaged(GUNSHIP, hull=5), GUNSHIP], range_found=False)
    table.ships[0].ranges_found = 1 << 2
    assert "at Gunship (B2)" in table.fire(*MISSES)[0]


def test_light_guns_leave_the_armour_that_they_cannot_pierce_to_the_heavy_ones():
    mixed = ship("heavy-cruiser", fore=["15-inch"], port=[guns("6-inch", 2)])
    heavy, light = Table(mixed, [stock("Ajax"), stock("Bismarck")], range=30).fire(*[1] * 5)
    assert "15″ guns, at Bismarck" in heavy
    assert "6″ guns, at Ajax" in light


def test_the_ship_with_most_fire_to_lose_is_activated_first():
    table = Table([PICKET, GUNSHIP, damaged(GUNSHIP, hull=60)], GUNSHIP)
    log = table.play(rounds.play_round, 1, *MISSES * 3)
    assert [line[9:11] for line in log[1:]] == ["A3", "B)", "A2"]
