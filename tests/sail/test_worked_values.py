"""The figures that the text and the rulings work out."""

import math
from fractions import Fraction
from itertools import product

import pytest
from icepool import d6, d20

from designer.model.design import Design
from designer.model.findings import Severity
from designer.rules.registry import stock_rulebook
from designer.rules.sail import hexes, mechanics
from designer.rules.sail.design.ship import damage_row
from designer.rules.summary import is_legal, stat_values
from designer.sim.loadouts import Armoury, Limits
from tests.support.ships import design, fight

SAIL = stock_rulebook()["sail"]
HEAVY, LIGHT = "heavy-catapult", "light-catapult"


def load_rounds(weapon, **settings):
    ship = design(port=[{"weapon": weapon, **settings}])
    return SAIL.fitting.mount_stats(ship, ship.mounts[0])[0].value


def shot(distance, weapon, **settings):
    ship = design(port=[{"weapon": weapon, **settings}])
    return SAIL.gunnery.shot(ship, ship.mounts[0], distance, None)


def test_hardpoints_a_side():
    sides = {hull: SAIL.fitting.places(hull) for hull in SAIL.catalogue.hulls}
    expected = {"sambuk": 1, "yawl": 1, "baghla": 2, "caravel": 3, "carrack": 4, "frigate": 5}
    assert sides == {hull: {"port": n, "starboard": n} for hull, n in expected.items()}


def test_a_frigate_takes_four_heavy_and_two_light_but_not_five_heavy():
    assert is_legal(SAIL, design(port=[HEAVY, HEAVY, LIGHT], starboard=[HEAVY, LIGHT, HEAVY]))
    assert not is_legal(SAIL, design(port=[HEAVY] * 3, starboard=[HEAVY] * 2))


def test_a_pair_need_not_be_neighbours():
    assert is_legal(SAIL, design(port=["empty", HEAVY, LIGHT, "empty", HEAVY]))


def test_nothing_mounts_fore_or_aft():
    assert not is_legal(SAIL, design(fore=[LIGHT]))


def test_a_frigate_has_fifty_loadouts_a_side():
    bare = Design("", "sail", "frigate")
    assert len(Armoury(SAIL, bare, Limits(matching_sides=True)).every_loadout()) == 50
    assert len(Armoury(SAIL, bare, Limits()).every_loadout()) == 2500


@pytest.mark.parametrize(
    ("weapon", "settings", "rounds"),
    [
        (HEAVY, {"crew": 2}, 13),
        (HEAVY, {"crew": 7}, 5),
        ("small-ballista", {"crew": 1}, 3),
        (HEAVY, {}, 3),
        (HEAVY, {"crew": 20}, 3),
        (HEAVY, {"crew": 1}, None),
        (HEAVY, {"haste": True}, 2),
        (HEAVY, {"haste": True, "crew": 2}, 7),
    ],
)
def test_load_times(weapon, settings, rounds):
    assert load_rounds(weapon, **settings) == rounds


@pytest.mark.parametrize(
    ("distance", "hit", "damages"), [(5, 11 / 20, 5 / 6), (10, 8 / 20, 15 / 36)]
)
def test_albert(distance, hit, damages):
    odds = shot(distance, LIGHT, thac0=13)
    assert odds["hit"] == pytest.approx(hit)
    assert odds["damaging"] == pytest.approx(hit * damages)


def test_catapults_have_no_short_range():
    assert [shot(distance, HEAVY)["hit"] > 0 for distance in (4, 5, 16, 17)] == [
        False,
        True,
        True,
        False,
    ]


def test_a_twenty_always_hits_and_a_one_always_misses():
    assert shot(17, "small-ballista", thac0=25)["hit"] == 1 / 20
    assert shot(1, "small-ballista", thac0=1)["hit"] == 19 / 20


def test_gauge_by_thac0_and_skill():
    steps = {20: -1, 19: -1, 18: 0, 15: 0, 14: 1, 11: 1, 10: 2, 7: 2, 6: 3}
    assert {thac0: mechanics.thac0_gauge(thac0) for thac0 in steps} == steps
    assert mechanics.gauge(1, 13, False, 1) == 1
    assert (mechanics.gauge(-1, 20, False, 1), mechanics.gauge(3, 5, True, 1)) == (-1, 5)


def test_mean_damage_agrees_with_icepool():
    row = damage_row(SAIL.catalogue, 3)
    hull_points = (2 @ d6).map(lambda roll: row[roll].count("H"))
    expected = Fraction((d20 >= 13).probability(True)) * hull_points.mean()
    assert shot(6, HEAVY)["mean_damage"] == pytest.approx(float(expected))


def test_two_frigates_anchored_six_hexes_apart_fight_about_fifteen_rounds():
    frigate = design(port=[HEAVY, HEAVY, LIGHT], starboard=[HEAVY, HEAVY, LIGHT])
    assert 14 <= fight(frigate, frigate, runs=20_000, anchored=True).median_rounds <= 16


def test_crew_weight_and_cost():
    figures = stat_values(
        SAIL, design(spare_crew=4, port=[HEAVY, {"weapon": LIGHT, "crew": 3, "shots": 10}])
    )
    assert figures["crew"] == 19 + 4 + 8 + 3
    assert figures["weight"] == (1500 + 60 * 110 + 600 + 10 * 50) / 2000
    assert figures["cost"] == 60_000 + 400 + 150


@pytest.mark.parametrize(
    ("keys", "severity", "words"),
    [
        ({"port": [{"weapon": LIGHT, "crew": 1}]}, Severity.ERROR, "at least 2 hands"),
        ({"port": [{"weapon": LIGHT, "crew": 3}]}, Severity.WARNING, "short crew"),
        ({"spare_crew": 10}, Severity.WARNING, "berths"),
        ({"port": [{"weapon": LIGHT, "shots": 700}]}, Severity.WARNING, "she carries 15 t"),
    ],
)
def test_errors_and_warnings(keys, severity, words):
    (problem,) = SAIL.fitting.problems(design("sambuk", **keys))
    assert problem.severity is severity
    assert words in problem.message


def test_speed_by_wind_masts_and_hands():
    assert [mechanics.sailing_speed(3, off, 3, 3, False) for off in range(4)] == [2, 3, 1, 0]
    assert mechanics.sailing_speed(5, 1, 1, 2, False) == 3
    assert mechanics.sailing_speed(5, 1, 1, 2, True) == 2
    assert mechanics.sailing_speed(3, 2, 1, 3, True) == 1


def test_arcs_agree_with_trigonometry_and_include_the_thirty_degree_diagonals():
    for heading, q, r in product(range(6), range(-9, 10), range(-9, 10)):
        if (q, r) == (0, 0):
            continue
        angle = round(
            (math.degrees(math.atan2(r * math.sqrt(3) / 2, q + r / 2)) - 60 * heading) % 360, 6
        )
        starboard, port = 30 <= angle <= 150, 210 <= angle <= 330
        end = hexes.STERN if 90 < angle < 270 else hexes.BOW
        expected = hexes.STARBOARD_SIDE if starboard else hexes.PORT_SIDE if port else end
        assert hexes.bearing_side(heading, q, r) == expected


def test_the_arcs_drawn_are_30_degrees_off_bow_and_stern():
    arcs = [hexes.drawn_arcs(position) for position in ("starboard", "port", "fore", "aft")]
    assert arcs == [((30, 150),), ((210, 330),), ((-30, 30),), ((150, 210),)]
