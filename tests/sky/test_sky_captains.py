"""What captains do in whole, compiled battles."""

from itertools import combinations_with_replacement

import pytest

from designer.benchmark.pairings import under_orders
from designer.exchange.stock_designs import stock_designs
from designer.model.condition import Combatant
from designer.model.engagement import DRAW
from designer.model.values import NO_VALUES
from designer.sim.progress import finish
from designer.sim.replay import replay
from tests.sky.bench import CANNON, SKY, gunboat, ship
from tests.support.ships import engagement, fight, stepped, stock


def frames(a, b, count=1, **scenario):
    fought = engagement(a, b, **scenario)
    return [each for n in range(count) for each in finish(replay(SKY, fought, 1, n)).frames]


def log(a, b, count=6, **scenario):
    return "\n".join(line.text for each in frames(a, b, count, **scenario) for line in each.lines)


@pytest.mark.parametrize(
    ("a", "b", "words"),
    [
        ("Fair Weather", "Fair Weather", "closes to close range"),
        ("Fair Weather", "Fair Weather", "dives to low altitude"),
        ("Swift Errand", "Midge", "she is on her tail"),
        ("Swift Errand", "Swift Errand", "she is free"),
        ("Stormpetrel", "Cinder Wench", "has double attacks"),
        ("Fair Weather", "Stormpetrel", "gives up her move"),
        ("Iron Argument", "Fair Weather", "Iron Argument rams"),
    ],
)
def test_stock_captains_use_the_rules(a, b, words):
    assert words in log(stock(a), stock(b), count=12)


def test_a_captain_strafes_before_he_draws_out_of_his_own_reach():
    text = log(stock("High Warden"), ship("huge", fore=[CANNON] * 2), range="close")
    assert "High Warden tries to strafe" in text
    assert "she fires before she moves" in text


def test_a_captain_dives_to_bring_his_weapons_to_bear():
    above = ship(name="A", fore=[{"weapon": CANNON, "below": False}], orders="close")
    assert "A dives to middle" in log(above, gunboat("big", orders="close"), altitude_a="high")


def test_a_faster_ship_with_longer_reach_keeps_out_of_close_range():
    results = fight(stock("High Warden"), stock("Fair Weather"), runs=500)
    assert results.chance(0).value == 1
    small_cannons = results.mounts[-4:-1]
    assert all(score["shots"] < 0.1 and score["out_of_range"] > 1 for score in small_cannons)


def test_an_unarmed_ship_rams_and_a_weaker_armed_one_does_not():
    assert "Hulk rams" in log(ship(name="Hulk"), gunboat("small"))
    weaker = Combatant(gunboat(name="Weak"), {"hull": 30})
    assert "Weak rams" not in log(weaker, gunboat("big", orders="close"), rounds=3)


def test_the_longer_reach_does_not_meet_a_charge_halfway():
    """Were both to close at once, Iron Argument would lose her rounds of fire at medium range."""
    ships = (under_orders(stock(name), NO_VALUES) for name in ("Iron Argument", "Cinder Wench"))
    assert fight(*ships, runs=500).chance(0).value > 0.55


def test_ships_that_hold_station_never_manoeuvre():
    held = frames(stock("Iron Argument"), stock("Stormpetrel"), anchored=True, range="medium")
    assert len({tuple(state.place for state in each.ships) for each in held}) == 1
    assert not any("tries to" in line.text for each in held for line in each.lines)


def test_ships_start_at_long_range_and_middle_altitude():
    played = finish(replay(SKY, engagement(gunboat(), gunboat()), 1, 0))
    columns, rows = dict(played.chart.columns), dict(played.chart.rows)
    places = [state.place for state in played.frames[0].ships]
    assert [(columns[x], rows[y]) for x, y in places] == [("long", "middle")] * 2


def test_a_fleet_finishes_off_the_weakest_enemy():
    enemies = [gunboat("huge", name="Whole"), Combatant(gunboat("huge"), {"hull": 100})]
    first = frames([ship("huge", fore=["catapult"])] * 2, enemies, anchored=True, range="long")[1]
    assert [line.target for line in first.lines if line.target is not None] == [3, 3]


def test_fires_break_out_and_are_shown():
    pots = ship("huge", port=[{"weapon": "onager", "fire_pots": True}] * 4)
    played = frames(pots, gunboat("huge"), 12, anchored=True, range="close")
    assert any("on fire (d6)" in each.ships[1].badges for each in played)


def test_stock_duels_are_decided():
    for a, b in combinations_with_replacement(stock_designs("sky"), 2):
        assert fight(a, b, runs=300).chance(DRAW).value < 0.03, (a.name, b.name)


def test_a_melee_with_every_option_runs_as_plain_python_and_can_be_told():
    options = {f.key: True for f in SKY.scenario_fields if f.group == "Optional rules"}
    chances = dict.fromkeys(("range", "altitude_a", "altitude_b"), "chance")
    fleet = list(stock_designs("sky"))
    fought = engagement(fleet, fleet, **options, **chances, rounds=20)
    game, lines = stepped(fought, seed=3, number=0), []
    while not game.is_over:
        lines += game.step()
    assert sum("falls out of the sky" in line.text for line in lines) >= len(fleet) - 2
