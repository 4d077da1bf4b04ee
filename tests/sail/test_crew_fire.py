"""Sail's fire at crews: engines aimed at crew, solid and masonry shot, and marines."""

import json
from dataclasses import replace

import pytest

from designer.cli.main import main
from designer.exchange.design_text import design_toml
from designer.model.condition import Combatant
from designer.model.engagement import Fate
from designer.model.errors import Refusal
from designer.rules.battle.referee import new_referee
from designer.rules.registry import stock_rulebook
from designer.rules.sail.battle.damage import fell_hand, lose_hand
from designer.rules.sail.battle.rounds import begin, load_or_fire
from designer.rules.sail.declaration import HAND_WEAPONS, SAIL
from designer.rules.sail.hexes import PORT_SIDE
from designer.rules.summary import totals
from designer.sim.progress import finish
from designer.sim.replay import replay
from tests.support.dice import Script
from tests.support.ships import design, engagement, fight, parse_design, stock

RULES = stock_rulebook()["sail"]


def at_crew(weapon, **keys):
    return design(port=[{"weapon": weapon, "aim": "crew", **keys}])


def with_marines(ship, count):
    return replace(ship, settings=ship.settings.updated({"marines": count}))


def anchored(a, b, distance):
    battle = RULES.combat.prepare(engagement(a, b, anchored=True, range=distance))
    referee = new_referee(0)[0]
    begin(battle, Script(), referee)
    return battle, referee


def felled_by(ship, distance, *faces):
    battle, referee = anchored(ship, design(), distance)
    dice = Script(*faces)
    load_or_fire(battle, dice, referee, 0)
    assert not dice.faces
    return battle.ships[1].hands_felled


def test_a_hand_is_armour_class_4_and_falls_to_a_blow_of_4():
    ballista, bare_deck = at_crew("small-ballista"), [(4, 2)] * 3
    assert felled_by(ballista, 2, (20, 11), *bare_deck) == 0
    assert felled_by(ballista, 2, (20, 12), (6, 1), 1, 1, *bare_deck) == 0
    assert felled_by(ballista, 2, (20, 12), (6, 1), 1, 2, *bare_deck) == 1


def test_solid_stone_skips_on_after_a_hit():
    direct, on_a_hand = [(20, 14), (10, 5), 5, 5], [(4, 1), (20, 14), (6, 1), (6, 1)]
    missing_a_hand = [(4, 1), (20, 13)]
    faces = [*direct, *on_a_hand, *missing_a_hand, *on_a_hand]
    assert felled_by(at_crew("light-catapult"), 5, *faces) == 3


def test_masonry_shatters_even_on_a_miss():
    faces = [(20, 2), (4, 1), (20, 20), (8, 4), (4, 1), (20, 20), (8, 3), (4, 3)]
    assert felled_by(at_crew("light-catapult", shot="masonry"), 5, *faces) == 1


def test_exact_odds_of_a_shot_at_crew():
    ship = at_crew("heavy-catapult", shot="masonry")
    hit, direct, shrapnel = 7 / 20, 1 - 1 / 12**3, 33 / 36
    assert RULES.gunnery.shot(ship, ship.mounts[0], 6, None) == pytest.approx(
        {
            "hit": hit,
            "damaging": 1 - (1 - hit * direct) * (1 - hit * shrapnel / 4) ** 3,
            "mean_damage": 0,
            "hands_felled": hit * (direct + 3 * shrapnel / 4),
        }
    )
    assert RULES.gunnery.per_round(ship, ship.mounts[0], 6, None) == 0
    assert RULES.gunnery.hands_felled(ship, 2) == {"Port": 0}


@pytest.mark.parametrize("shot", ["solid", "masonry"])
def test_rolled_fire_agrees_with_the_exact_odds_and_harms_no_hull(shot):
    ship = with_marines(at_crew("light-catapult", shot=shot), 10)
    results = fight(ship, design(), runs=40_000, anchored=True, range=5, rounds=1)
    exact = RULES.gunnery.shot(ship, ship.mounts[0], 5, None)["hands_felled"]
    assert results.mounts[0]["felled"] == pytest.approx(exact, abs=0.02)
    assert RULES.gunnery.other_fire(ship)[0].shot(5)["hands_felled"] == pytest.approx(3 / 20 / 2)
    assert results.other_fire[0]["felled"] == pytest.approx(10 * 3 / 20 / 2, abs=0.02)
    assert results.hulls[1].low[-1] == 15


@pytest.mark.parametrize(
    ("weapon", "reach", "volleys"),
    [("long-bow", 16, 6), ("sling", 9, 6), ("light-crossbow", 7, 4), ("heavy-crossbow", 10, 3)],
)
def test_each_hand_weapon_has_its_own_load_time_and_reach(weapon, reach, volleys):
    ship = design(marines=2, marine_weapon=weapon)
    for distance, shots in ((reach, 2 * volleys), (reach + 1, 0)):
        results = fight(ship, design(), runs=5, anchored=True, range=distance, rounds=12)
        assert results.other_fire[0]["shots"] == shots


def test_only_as_many_marines_shoot_as_the_rail_has_room_for():
    crowded = design("caravel", marines=40)
    assert felled_by(crowded, 1, *[(20, 18)] * 9, *[(6, 4)] * 9) == 9
    messages = " ".join(problem.message for problem in RULES.fitting.problems(crowded))
    assert "room for 9 of her 40 marines" in messages
    assert "45 hands and only 40 berths" in messages
    assert totals(RULES, crowded).cost == 13_000 + 40 * 60


def test_the_fallen_are_spare_hands_and_then_drawn_by_lot_from_all_aboard():
    target = design("caravel", spare_crew=1, marines=3, starboard=["light-catapult"])
    battle, referee = anchored(design(), target, 5)
    ship, engine = battle.ships[1], battle.engines[0]
    for faces, left in (
        ([], (0, 3, 4, 5)),
        ([(12, 3)], (0, 2, 4, 5)),
        ([(11, 6)], (0, 2, 3, 5)),
        ([(10, 6)], (0, 2, 3, 4)),
    ):
        fell_hand(battle, Script(*faces), referee, 1)
        assert (ship.spare_hands, ship.marines, engine.crew, ship.sailors) == left


def test_marines_take_their_share_of_the_damage_tables_crew_hits():
    battle, referee = anchored(design(), design("caravel", marines=3), 5)
    lose_hand(battle, Script((8, 3)), referee, 1, PORT_SIDE)
    lose_hand(battle, Script((7, 3), (3, 1)), referee, 1, PORT_SIDE)
    assert (battle.ships[1].marines, battle.ships[1].sailors) == (2, 4)


def test_fallen_marines_do_not_shoot_in_the_next_battle():
    depleted = Combatant(design(marines=10), {"marines": 7})
    results = fight(depleted, design(), runs=5, anchored=True, rounds=1)
    assert results.other_fire[0]["shots"] == 3


def test_an_unarmed_ship_swept_of_hands_is_beaten():
    results = fight(design(marines=15), design("yawl"), runs=200, anchored=True, range=2)
    assert results.fate_chance(1, Fate.CREWLESS).value == 1


def test_marines_count_toward_her_strongest_range():
    def sought(ship):
        return RULES.combat.briefing(engagement(ship, design(), orders_a="plain"))

    assert "5 hexes" in sought(design(marines=15))[1]
    assert "8 hexes" in sought(design(port=["heavy-catapult"]))[0]
    assert "3 hexes" in sought(stock("Hornet"))[0]


def test_marines_matter_at_close_range_but_do_not_replace_engines():
    hedgehog = stock("Hedgehog")
    close = fight(with_marines(hedgehog, 15), hedgehog, anchored=True, range=2)
    assert close.chance(0).value > 0.6
    assert fight(design(marines=71), hedgehog).chance(0).value < 0.35


def test_the_replay_tells_of_it_and_keeps_count_of_marines():
    played = finish(
        replay(
            RULES, engagement(stock("Hornet"), stock("Tollkeeper"), anchored=True, range=4), 1, 0
        )
    )
    log = "\n".join(line.text for frame in played.frames for line in frame.lines)
    assert "Hornet, 9 marines, at the crew of Tollkeeper, 4 hexes: needs 18;" in log
    assert "light catapult, at the crew of Hornet, 4 hexes: needs 14, rolls" in log
    assert "it shatters" in log
    assert log.count("Hornet loses a marine") == played.frames[-1].ships[0].losses["marines"]


def test_the_file_format_holds_it_and_shot_is_for_catapults_only():
    ship = design(
        marines=4,
        marine_weapon="Heavy Crossbow",
        port=[{"weapon": w, "aim": "crew", "shot": "masonry"} for w in RULES.catalogue.weapons][
            ::2
        ],
    )
    assert parse_design(design_toml(RULES, ship), stock_rulebook()) == ship
    offered = ["shot" in RULES.fitting.mount_values(ship, mount) for mount in ship.mounts]
    assert offered == [False, True]
    messages = " ".join(problem.message for problem in RULES.fitting.problems(ship))
    assert "only a catapult throws masonry" in messages
    assert "she can harm no hull" in messages
    with pytest.raises(Refusal, match="nearest known one is 'sling'"):
        design(marines=1, marine_weapon="slings")


def test_a_hand_weapons_ranges_must_grow():
    table = next(table for table in SAIL.tables if table.key == HAND_WEAPONS)
    sling = RULES.catalogue.tables[HAND_WEAPONS]["sling"].values
    with pytest.raises(Refusal, match="medium_to"):
        table.read({**sling, "medium_to": 3})


def test_the_odds_command_covers_crew_fire_and_marines(tmp_path, capsys):
    path = tmp_path / "hornet.ship.toml"
    path.write_text(design_toml(RULES, stock("Hornet")))
    assert main(["odds", str(path), "--range", "2", "--json"]) == 0
    odds = json.loads(capsys.readouterr().out)
    assert ["hands_felled" in mount for mount in odds["mounts"]] == [False, True] * 2
    assert odds["marine"]["hit"] == 0.15
