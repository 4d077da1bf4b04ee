"""Initiative, attacks, arcs, the options and the end of a fight, by scripted dice."""

from dataclasses import replace

import pytest

from designer.model.condition import Combatant
from designer.model.engagement import Fate
from designer.rules.battle.dice import DECLINED
from designer.rules.edits import OPPOSITE
from designer.rules.sky.arcs import AHEAD, ASTERN, TO_PORT, facing_of
from designer.rules.sky.battle import rounds
from designer.rules.sky.battle.decisions import BROADSIDE, QUARRY
from designer.rules.sky.battle.initiative import roll_initiative
from designer.rules.sky.mechanics import crew_penalty
from tests.sky.bench import CANNON, SKY, Bench, gunboat, ship
from tests.support.ships import about_equal, fight, stock

ALL_ROUND = ship("big", port=[CANNON] * 2, starboard=[CANNON] * 3, fore=[CANNON], aft=[CANNON])


def test_initiative_adds_the_mean_level_and_only_ties_roll_again():
    bench = Bench([gunboat(crew_level=2, captain_level=5), gunboat()], gunboat())
    bench.do(roll_initiative, dice=(8, 15, 10, 1, 4))
    assert [bench.battle.turns[n].ship for n in range(3)] == [1, 2, 0]


def test_a_hit_needs_the_armour_class_and_resistance_comes_off():
    bench = Bench()
    bench.fire(2)
    bench.fire(3, 5)
    assert bench.b.hull == 60
    bench.fire(3, 15)
    assert bench.log[-1] == (
        "A, fore 1, small cannon, at B, close range: needs 3, rolls 3: a hit; "
        "15 less resistance 8 is 7 damage (53 hull points left)."
    )


def test_a_20_always_hits_and_is_a_critical():
    hopeless = ship("huge", crew=1, fore=[{"weapon": CANNON, "crew_level": -5}])
    bench = Bench(hopeless, gunboat("tiny"))
    bench.fire(19)
    bench.fire(20, 6, (8, 6))
    assert bench.b.hull == 8


def test_a_gun_may_have_its_own_level():
    bench = Bench(ship(fore=[{"weapon": CANNON, "crew_level": 4}, CANNON]), gunboat("tiny"))
    bench.fire(8, 5, 8)
    assert bench.b.hull == 9


def test_fire_pots_gain_one_a_die():
    bench = Bench(ship(fore=[{"weapon": "onager", "fire_pots": True}]))
    bench.fire(10, 6, 6, 6, 6)
    assert bench.b.hull == 60 - (28 - 8)


def test_the_winner_of_initiative_can_end_it_unanswered():
    bench = Bench(gunboat("tiny"), gunboat("tiny"), anchored=True)
    bench.do(rounds.play_round, dice=(3, 9, 15, 14))
    assert (bench.a.fate, bench.b.hull, bench.referee.winner) == (Fate.SUNK, 10, 1)


@pytest.mark.parametrize(
    ("band", "firing"),
    [("boarding", 3), ("close", 3), ("medium", 2), ("long", 1), ("extreme", 0)],
)
def test_reach(band, firing):
    mixed = ship("huge", port=["catapult", "medium-cannon", CANNON])
    assert Bench(mixed, range=band).firing() == list(range(firing))


def test_a_lower_ship_needs_cover_below_or_a_shot_that_falls_from_afar():
    guns = [{"weapon": w, "below": False} for w in ("medium-cannon", "lightning-gun")]
    design = ship("huge", port=[*guns, "lightning-gun"])
    assert Bench(design, altitude_b="low").firing() == [2]
    assert Bench(design, altitude_b="low", range="medium").firing() == [0, 2]
    assert Bench(design, altitude_b="high").firing() == [0, 1, 2]


def test_her_ends_and_better_broadside_bear_and_the_other_takes_a_second_enemy():
    assert Bench(ALL_ROUND).firing() == [2, 3, 4, 5, 6]
    assert Bench(ALL_ROUND, [gunboat(), gunboat()]).firing() == list(range(7))


def test_a_player_may_show_either_broadside_or_hold_fire():
    assert Bench(ALL_ROUND).firing(broadside=TO_PORT) == [0, 1, 5, 6]
    assert Bench(ALL_ROUND).firing(target=DECLINED) == []


def test_of_two_like_enemies_she_fires_at_the_weaker_wherever_she_is_listed():
    foes = [gunboat(name="Whole"), Combatant(gunboat(name="Hurt"), {"hull": 30})]
    for listed in (foes, foes[::-1]):
        bench = Bench(gunboat(), listed)
        bench.fire(1)
        assert "at Hurt" in bench.log[-1]


@pytest.mark.parametrize(("facing", "firing"), [(AHEAD, [5]), (ASTERN, [6])])
def test_only_weapons_that_face_a_dog_tailer_bear(facing, firing):
    bench = Bench(ALL_ROUND)
    bench.b.tailing, bench.b.tail_end = 0, facing
    assert bench.firing() == firing


def test_without_facings_all_bear_but_a_third_fewer_on_a_dog_tailer():
    bench = Bench(ALL_ROUND, facings=False)
    assert len(bench.firing()) == 7
    bench.b.tailing = 0
    assert len(bench.firing()) == 4


def test_without_the_ammo_store_each_weapon_has_one_more_shot():
    bench = Bench(Combatant(gunboat(aft=[CANNON]), {"ammo_store": 1}))
    assert (bench.firing(), bench.firing()) == ([0, 1], [])
    lost = SKY.combat.states(bench.engagement, bench.battle)[0].losses
    assert Bench(Combatant(gunboat(aft=[CANNON]), lost)).firing() == []


@pytest.mark.parametrize(("hull", "lowest"), [(30, 20), (29, 19), (7, 19), (6, 18)])
def test_criticals_widen_as_the_target_weakens_if_the_option_is_on(hull, lowest):
    for wide, face in ((True, lowest), (False, 20)):
        bench = Bench(wide_criticals=wide)
        bench.b.hull = hull
        bench.fire(face - 1, 1)
        bench.fire(face, 1, (8, 6))


def test_average_damage_rolls_no_damage_dice():
    bench = Bench(average_damage=True)
    bench.fire(10)
    assert bench.b.hull == 58


def test_the_captains_level_counts_where_the_options_say():
    def figures(**options):
        craft = Bench(gunboat(captain_level=3), **options).a
        return craft.armour_class, craft.captains_aim, craft.agility

    assert figures() == (4, 0, 7)
    assert figures(captain_armour=True) == (7, 0, 7)
    assert figures(captain_to_hit=True) == (4, 3, 7)
    assert figures(captain_class=True) == (4, 0, 10)


def test_short_crew_penalties():
    assert [crew_penalty(hands, 32, 4, 8) for hands in (17, 16, 4, 3)] == [0, 4, 4, 8]
    bench = Bench(Combatant(gunboat(), {"crew": 4}))
    assert bench.a.agility == 1
    bench.fire(6)
    bench.fire(7, 1)


def test_marines_replace_the_fallen():
    assert Bench(Combatant(gunboat(marines=5), {"crew": 8})).a.penalty == 0


@pytest.mark.parametrize(
    ("losses", "anchored", "fate"),
    [
        ({"crew": 8}, False, Fate.CREWLESS),
        ({"m1.wrecked": 1}, False, Fate.FIGHTING),
        ({"m1.wrecked": 1}, True, Fate.DISARMED),
        ({"m1.wrecked": 1, "propulsion": 1}, False, Fate.DISARMED),
        ({"m1.wrecked": 1, "hull": 52}, False, Fate.DISARMED),
        ({"propulsion": 1, "steering": 1, "ammo_store": 1}, False, Fate.FIGHTING),
    ],
)
def test_she_is_beaten_with_no_crew_or_no_way_to_do_harm(losses, anchored, fate):
    bench = Bench(Combatant(gunboat(), losses), anchored=anchored)
    bench.end()
    assert bench.a.fate == fate


def lopsided(heavy, light):
    return ship("big", name="A", **{heavy: ["heavy-cannon", "medium-cannon"], light: [CANNON]})


@pytest.mark.parametrize("sides", [("port", "starboard"), ("starboard", "port")])
def test_both_broadsides_never_fire_at_one_ship_when_her_quarry_falls(sides):
    bench = Bench(lopsided(*sides), [Combatant(gunboat(name="B"), {"hull": 59}), gunboat(name="C")])
    bench.do(rounds.attack, 0, dice=(10, 10, 10, 1), **{QUARRY: 1, BROADSIDE: facing_of(sides[0])})
    assert [line.split(", ")[1:4] for line in bench.log] == [
        [f"{sides[0]} 1", "heavy cannon", "at B"],
        [f"{sides[0]} 2", "medium cannon", "at C"],
    ]


def test_a_ship_and_her_mirror_image_fight_a_fleet_alike():
    one, foes = stock("Long Goodbye"), [stock("High Warden"), *[stock("Midge")] * 3]
    mirrored = one.with_mounts(
        replace(mount, position=OPPOSITE.get(mount.position, mount.position))
        for mount in one.mounts
    )
    assert about_equal(*(fight(each, foes, 20_000).chance(0) for each in (one, mirrored)), sigmas=2)


CAPTAINS = {"weapon": CANNON, "by_captain": True}


def test_a_weapon_fired_by_the_captain_takes_no_penalty_while_he_lives():
    def needs(**losses):
        bench = Bench(Combatant(gunboat(fore=[CAPTAINS, CANNON]), losses))
        bench.fire(1, 1)
        return [int(line.split("needs ")[1].split(",")[0]) for line in bench.log[-2:]]

    assert (needs(), needs(crew=4), needs(crew=4, captain=1)) == ([3, 3], [3, 7], [7, 7])


def test_the_odds_and_the_working_know_the_captains_weapon():
    short = gunboat(crew=4, fore=[CAPTAINS, CANNON])
    assert [SKY.gunnery.shot(short, m, "close", None)["hit"] for m in short.mounts] == [0.9, 0.7]
    to_hit = SKY.fitting.mount_stats(short, short.mounts[0])[0]
    assert to_hit.text == "+1"
    assert any("captain" in step.text for step in to_hit.working)
