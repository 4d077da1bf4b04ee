"""The critical tables, explosions, casualties and fire, by scripted dice."""

import pytest

from designer.model.condition import Combatant
from designer.rules.sky.battle import rounds
from designer.rules.sky.battle.state import AMMO_STORE, PROPULSION, STEERING, works
from designer.rules.sky.mechanics import FIRE, IMPACT, LIGHTNING, WORST_FIRE, fire_after
from tests.sky.bench import CANNON, SKY, Bench, gunboat, ship

GOODS = (8, 6)


def target(hull="medium", **keys):
    return Bench(b=gunboat(hull, name="B", **keys))


def losses(bench):
    return SKY.combat.states(bench.engagement, bench.battle)[1].losses


@pytest.mark.parametrize(
    ("table", "faces"),
    [
        (1, {2: "steering", 3: "propulsion", 4: "m1.wrecked", 5: "ammo_store"}),
        (2, {2: "steering", 3: "propulsion", 4: "m1.wrecked", 5: "ammo_store"}),
        (3, {2: "steering", 3: "propulsion", 4: "ammo_store", 5: "m1.wrecked"}),
    ],
)
def test_each_table_strikes_a_part_once_more_than_the_last(table, faces):
    strong = dict.fromkeys(("steering", "propulsion", "ammo_store"), "fortified")
    for face, track in faces.items():
        bench = target(fore=[{"weapon": CANNON, "build": "fortified"}], **strong)
        bench.critical(*[8] * (table - 1), face, *[1] * (track == "m1.wrecked"))
        assert losses(bench) == {track: table}


@pytest.mark.parametrize(("build", "hits"), [("plain", 1), ("sturdy", 2), ("fortified", 3)])
def test_a_part_works_until_its_last_hit(build, hits):
    bench = target(steering=build)
    for _ in range(hits):
        assert works(bench.b, STEERING)
        bench.critical(2)
    assert not works(bench.b, STEERING)


def test_goods_and_parts_that_cannot_be_hit_cost_nothing():
    bench = target(steering="diffuse", fore=[{"weapon": CANNON, "build": "diffuse"}])
    for face in (2, 4, 6):
        bench.critical(face)
    assert losses(bench) == {}
    assert works(bench.b, STEERING)
    assert "B has no steering that can be hit, and is spared." in bench.log


def test_one_part_loses_all_its_jobs():
    bench = target(shared_part="propulsion-steering")
    bench.critical(2)
    assert [works(bench.b, job) for job in (PROPULSION, STEERING, AMMO_STORE)] == [0, 0, 1]


def test_the_weapon_struck_is_one_still_standing():
    bench = Bench(b=Combatant(ship(fore=[CANNON] * 2, aft=[CANNON]), {"m2.wrecked": 1}))
    bench.critical(4, (2, 2))
    assert losses(bench) == {"m2.wrecked": 1, "m3.wrecked": 1}
    assert bench.firing(1) == [0]


def test_maximum_damage_replaces_the_roll():
    bench = Bench()
    bench.fire(20, 11, 7)
    assert bench.b.hull == 60 - (20 - 8)


def test_halved_resistance_and_rolling_twice():
    bench = target()
    bench.critical(8, 8, 8, 8, 7, 2)
    assert losses(bench) == {"resistance": 4, "steering": 1}
    bench.fire(10, 10)
    assert bench.b.hull == 54


@pytest.mark.parametrize(("table", "struck"), [(1, 4), (2, 8), (3, 16)])
def test_a_share_of_the_crew_takes_the_damage(table, struck):
    bench = target("huge")
    bench.critical(*[8] * (table - 1), 1, (6, 4), *[(6, 3)] * (struck - 1), rolled=3)
    assert losses(bench) == {"crew": struck - 1}


def test_crew_hit_dice_follow_their_level_and_marines_share_the_risk():
    target(crew_level=0).critical(1, (4, 1))
    veterans = target(crew_level=3, marines=2)
    veterans.critical(1, 4, 4, 3)
    veterans.critical(1, 4, 4, 2, (10, 9))
    assert losses(veterans) == {"marines": 1}


def test_the_captains_wounds_add_up_and_his_level_dies_with_him():
    bench = target(captain_level=2, crew_level=2)
    bench.critical(8, 8, 7, (8, 8), (8, 7))
    assert losses(bench) == {}
    bench.critical(8, 8, 7)
    bench.open_round()
    assert (losses(bench), bench.b.agility, bench.b.initiative_bonus) == ({"captain": 1}, 4, 1)


@pytest.mark.parametrize(("hull", "dice"), [("tiny", 1), ("medium", 3), ("huge", 5)])
def test_a_volatile_part_explodes_one_hit_in_four_for_a_d20_a_size(hull, dice):
    bench = target(hull, propulsion="fortified", propulsion_volatile=True)
    bench.critical(8, 3, (4, 2), (4, 1), *[(20, 7)] * dice)
    assert losses(bench) == {"hull": 7 * dice, "propulsion": 3}


def test_a_volatile_weapon_explodes_like_a_part():
    bench = target(fore=[{"weapon": CANNON, "volatile": True}])
    bench.critical(4, 1, (4, 1), 1, 2, 3)
    assert losses(bench) == {"hull": 6, "m1.wrecked": 1}


def test_ammunition_explodes_for_twice_the_damage_and_another_critical():
    bench = target(ammo_store_volatile=True)
    bench.critical(5, (4, 1), (8, 2), rolled=11)
    assert losses(bench) == {"hull": 22, "ammo_store": 1, "steering": 1}


@pytest.mark.parametrize(
    ("material", "kind", "by_table"),
    [
        ("wood", FIRE, [1, 1, 1]),
        ("wood", LIGHTNING, [0, 1, 1]),
        ("wood", IMPACT, [0, 0, 0]),
        ("live-wood", FIRE, [0, 1, 1]),
        ("meat", LIGHTNING, [0, 1, 1]),
        ("metal", FIRE, [0, 0, 0]),
    ],
)
def test_fire_needs_a_cause_and_a_hull_that_burns(material, kind, by_table):
    for dice, fire in zip([(7,), (8, 6), (8, 8, 6)], by_table, strict=True):
        bench = target(material=material)
        bench.critical(*dice, kind=kind)
        assert bench.b.fire == fire


def test_an_unfought_fire_grows_to_a_d20_and_a_free_critical():
    bench = target()
    bench.b.fire = 1
    for sides in (4, 6, 8, 10, 12, 20):
        bench.burn((sides, 2))
    for _ in range(2):
        bench.burn((20, 2), GOODS)
    assert bench.b.hull == 60 - 16


def test_any_critical_feeds_a_fire_and_at_the_worst_adds_one_more():
    bench = target()
    bench.b.fire = WORST_FIRE - 1
    bench.critical(GOODS)
    assert (bench.b.fire, bench.b.hull) == (WORST_FIRE, 60)
    bench.critical((20, 9), GOODS, GOODS)
    assert bench.b.hull == 51


def test_96_hands_put_out_the_worst_fire_on_a_huge_ship():
    assert [fire_after(WORST_FIRE, teams) for teams in (1, 5, 6)] == [5, 1, 0]
    bench = target("huge", marines=96)
    bench.b.fire = WORST_FIRE
    bench.open_round()
    bench.burn((20, 1), GOODS)
    assert bench.log[-1] == "B fights her fire with 96 hands: it is out."
    assert bench.b.penalty == 0


@pytest.mark.parametrize(("marines", "penalty"), [(0, 4), (4, 0)])
def test_hands_at_a_fire_do_not_work_the_ship(marines, penalty):
    bench = target(marines=marines)
    bench.b.fire = 3
    bench.open_round()
    bench.burn((8, 1))
    assert (bench.b.fire, bench.b.penalty) == (2, penalty)


def test_a_lone_pilot_who_fights_a_fire_does_nothing_else():
    bench = Bench(gunboat("tiny"), gunboat("tiny"), anchored=True)
    bench.b.fire = 1
    bench.do(rounds.play_round, dice=(1, 20, 2, (4, 3)))
    assert (bench.b.fire, bench.b.hull) == (0, 7)
