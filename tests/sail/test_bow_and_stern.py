"""Hulls that state their own hardpoints, after the author's small cog."""

import math
from dataclasses import replace

import pytest

from designer.exchange.design_text import design_from_keys
from designer.model.design import Mount
from designer.model.errors import Refusal
from designer.model.values import NO_VALUES
from designer.rules import edits
from designer.rules.registry import stock_rulebook
from designer.rules.summary import damage_curves, is_legal
from designer.sim.loadouts import Armoury, Limits
from designer.sim.progress import finish
from designer.sim.replay import replay
from tests.support.ships import design, engagement, fight, stock, with_rule

STOCK = stock_rulebook()["sail"]
PLACES = {"side_hardpoints": 1, "fore_hardpoints": 2, "aft_hardpoints": 2}
RULES = with_rule(STOCK, "hulls", "carrack", hull_points=35, **PLACES)


def cog(**keys):
    return design_from_keys({"hull": "carrack", **keys}, {"sail": RULES})


def test_she_has_the_hardpoints_that_she_states_and_draws_them_apart():
    assert RULES.fitting.places("carrack") == {"port": 1, "starboard": 1, "fore": 2, "aft": 2}
    centres = [slot.centre for slot in RULES.looks.deck(cog()).slots]
    assert len(centres) == 6
    assert all(math.dist(a, b) >= 1 for a in centres for b in centres if a is not b)


def test_the_pairing_rule_holds_in_each_position():
    chaser = cog(fore=["heavy-catapult"], aft=["small-ballista"])
    assert is_legal(RULES, chaser)
    for position, reason in (
        ("fore", "2 hardpoints together, but the bow has none free"),
        ("aft", "the stern has only 1 free"),
        ("port", "has only 1 a side"),
        ("centre", "only to port and starboard and at the bow and at the stern"),
    ):
        with pytest.raises(Refusal, match=reason):
            edits.add(RULES.fitting, chaser, Mount("heavy-catapult", position))


def test_a_stock_hull_still_refuses_a_bow_mount_and_never_fires_one():
    with pytest.raises(Refusal, match=r"Engines mount only to port and starboard\."):
        edits.add(STOCK.fitting, design(), Mount("small-ballista", "fore"))
    results = fight(design(fore=["small-ballista"]), stock("Hedgehog"), runs=50)
    assert results.mounts[0]["shots"] == 0


@pytest.mark.parametrize(("position", "middle"), [("fore", 0), ("aft", 180)])
def test_a_chaser_fires_only_within_30_degrees_of_the_keel(position, middle):
    fought = engagement(cog(**{position: ["large-ballista"]}), stock("Hornet"))
    off_keel = []
    for number in range(8):
        for frame in finish(replay(RULES, replace(fought, plans=(0, 0)), 1, number)).frames:
            (x, y), own = frame.ships[1].place, frame.ships[0]
            angle = math.degrees(math.atan2(y - own.place[1], x - own.place[0])) - own.heading
            if any(line.ship == 0 and line.target is not None for line in frame.lines):
                off_keel.append(abs((angle - middle + 180) % 360 - 180))
    assert len(off_keel) > 4
    assert max(off_keel) < 29.99


def test_a_bow_chaser_counts_in_the_curves_the_odds_and_the_search():
    sides = {"port": ["small-ballista"], "starboard": ["small-ballista"]}
    chaser = cog(**sides, fore=["heavy-catapult"])
    assert damage_curves(RULES, chaser, [6])["Fore"][0] > 0
    with_it, without = (
        fight(ship, stock("Resolute"), 600, rules=RULES) for ship in (chaser, cog(**sides))
    )
    assert with_it.chance(0).value > without.chance(0).value + 0.1
    armoury = Armoury(RULES, cog(), Limits(matching_sides=True))
    assert any(armoury.design_for(each).at("aft") for each in armoury.every_loadout())


def test_a_hit_from_ahead_can_wreck_a_bow_engine():
    fought = engagement(cog(fore=["heavy-catapult"]), stock("Resolute"), orders_a="plain")
    replays = (finish(replay(RULES, replace(fought, plans=(0, 0)), 1, n)) for n in range(12))
    lines = [line.text for each in replays for frame in each.frames for line in frame.lines]
    assert any("(bow)" in line for line in lines)
    assert any("fore 1, heavy catapult, wrecked" in line for line in lines)


def test_a_hull_may_have_a_thousand_hull_points():
    rules = with_rule(STOCK, "hulls", "frigate", hull_points=1000, side_hardpoints=5)
    results = fight(stock("Resolute"), stock("Sea Wolf"), runs=50, rules=rules)
    assert results.hulls[0].median[0] == pytest.approx(1000)
    assert results.chance(0).value > 0.5
    assert rules.handbook.reference(NO_VALUES)


@pytest.mark.parametrize(("catapults", "shown"), [(0, 10), (3, 10), (9, 22), (64, 132)])
def test_hundreds_of_hardpoints_are_drawn_only_as_far_as_she_is_armed(catapults, shown):
    rules = with_rule(STOCK, "hulls", "frigate", hull_points=1000)
    keys = {"hull": "frigate", "starboard": ["heavy-catapult"] * catapults}
    giant = design_from_keys(keys, {"sail": rules})
    assert rules.fitting.places("frigate") == {"port": 333, "starboard": 333}
    assert len(rules.looks.deck(giant).slots) == 2 * shown


def test_a_long_hull_still_has_a_bow():
    rules = with_rule(STOCK, "hulls", "frigate", side_hardpoints=32)
    deck = rules.looks.deck(design(hull="frigate"))
    stem, foremost = max(x for x, _ in deck.outline), max(slot.centre[0] for slot in deck.slots)
    assert stem - foremost > 0.2 * 32
