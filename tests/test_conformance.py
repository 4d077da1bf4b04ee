"""What every registered ruleset must do."""

import math
import pickle
import re
from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.campaign import library
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.exchange.design_text import design_toml
from designer.exchange.stock_designs import stock_designs
from designer.model.catalogue import Origin
from designer.model.condition import HULL, WRECKED, Combatant, Service, mount_track
from designer.model.design import POSITIONS, Design
from designer.model.engagement import DRAW, Fate
from designer.model.errors import Refusal
from designer.model.fields import CHANCE
from designer.model.printed import SheetShip
from designer.model.values import NO_VALUES
from designer.paths import RESOURCES
from designer.rules import edits
from designer.rules.layout import lay_out
from designer.rules.registry import RULESETS, stock_rulebook
from designer.rules.summary import damage_curves, hull_track_of, is_legal, stat_values, totals
from designer.sim.batch import simulate
from designer.sim.progress import finish
from designer.sim.replay import replay
from tests.support.ships import about_equal, engagement, fight, parse_design, with_rule


@pytest.fixture(params=RULESETS, scope="module")
def rules(request):
    return stock_rulebook()[request.param]


@pytest.fixture(scope="module")
def designs(rules):
    return stock_designs(rules.about.id)


@pytest.fixture(scope="module")
def warship(rules, designs):
    """The dearest stock design."""
    return max(designs, key=lambda design: totals(rules, design).cost)


def test_stock_designs_are_legal_and_explained(rules, designs):
    assert len(designs) >= 8
    for design in designs:
        assert is_legal(rules, design), design.name
        assert design.notes


def test_stock_designs_survive_text_that_fits_a_chat_message(rules, designs):
    for design in designs:
        text = design_toml(rules, design)
        assert parse_design(text, stock_rulebook()) == design
        assert len(f"```toml\n{text}```") <= 2000


def test_stock_designs_survive_the_database(campaign, designs):
    ids = fleets.add_ships(campaign, "All", [(design.name, design) for design in designs])
    with Campaign.open(campaign.path) as again:
        assert [fleets.find_ship(again, each).design for each in ids] == list(designs)
        assert set(designs) <= set(library.designs(again).values())


def test_every_number_has_an_origin_and_every_weapon_an_icon(rules):
    for entries in rules.catalogue.tables.values():
        for entry in entries.values():
            assert set(entry.origins) == set(entry.values)
            assert Origin.OWN not in entry.origins.values()
    for weapon in rules.catalogue.weapons:
        assert (RESOURCES / "icons" / rules.about.id / f"{rules.looks.icon(weapon)}.svg").is_file()


def test_every_hull_draws_each_of_its_places_apart(rules):
    for hull in rules.catalogue.hulls:
        slots = rules.looks.deck(Design("", rules.about.id, hull)).slots
        assert Counter(slot.position for slot in slots) == dict(rules.fitting.places(hull))
        for slot in slots:
            assert slot.position != "port" or slot.centre[1] < 0
            assert slot.position != "starboard" or slot.centre[1] > 0
            for other in slots:
                gap = max(abs(a - b) for a, b in zip(slot.centre, other.centre, strict=True))
                assert other is slot or gap >= 1


def test_the_working_of_a_cost_adds_up(rules, designs):
    def amount(text):
        times, price = re.search(r"(\d+) × ", text), re.findall(r"[\d,]+(?= [gG])", text)[-1]
        sign = -1 if " less" in text else 1
        return sign * int(price.replace(",", "")) * (int(times[1]) if times else 1)

    for design in designs:
        cost = next(stat for stat in rules.fitting.stats(design) if stat.key == "cost")
        assert sum(amount(step.text) for step in cost.working) == cost.value, design.name


def test_designs_are_described_in_full(rules, designs):
    for design in designs:
        assert {"hull", "crew", "cost"} <= set(stat_values(rules, design))
        assert all(stat.working for stat in rules.fitting.stats(design))
        tracks = rules.upkeep.tracks(design)
        assert (tracks[0].key, tracks[0].size) == (HULL, totals(rules, design).hull)
        assert len({track.key for track in tracks}) == len(tracks)
        assert any(track.service is Service.HIRE for track in tracks)
        for mount in design.mounts:
            assert mount_track(mount, WRECKED) in {track.key for track in tracks}
            assert "cost" in {stat.key for stat in rules.fitting.mount_stats(design, mount)}
            assert rules.handbook.needs(SheetShip(design), mount)
            assert rules.gunnery.reach(design, mount).arcs
        curves = damage_curves(rules, design, rules.gunnery.ranges(design))
        assert max(max(curve) for curve in curves.values()) > 0
    assert rules.handbook.shot_tables()
    assert len(rules.handbook.reference(NO_VALUES)) >= 4


@settings(max_examples=40)
@given(data=st.data())
def test_accepted_edits_keep_a_design_legal_and_its_text_true(rules, data):
    fitting = rules.fitting
    design = Design(
        "Trial", rules.about.id, data.draw(st.sampled_from(list(rules.catalogue.hulls)))
    )
    for _ in range(10):
        weapon = data.draw(st.sampled_from(list(rules.catalogue.weapons)))
        position, slot = data.draw(st.sampled_from(POSITIONS)), data.draw(st.integers(0, 4))
        try:
            if design.mounts and data.draw(st.booleans()):
                mount = data.draw(st.sampled_from(design.mounts))
                design = edits.move(fitting, design, mount, position, slot)
            else:
                design = edits.place(fitting, design, weapon, position, slot)
        except Refusal as refusal:
            assert str(refusal).endswith(".")
        assert is_legal(rules, design)
        assert all(placed.fits for placed in lay_out(fitting, design))
    text = design_toml(rules, design)
    assert design_toml(rules, parse_design(text, stock_rulebook())) == text


@pytest.mark.parametrize("anchored", [False, True])
def test_identical_ships_win_equally_often(rules, designs, anchored):
    for design in designs:
        results = fight(design, design, anchored=anchored)
        assert about_equal(results.chance(0), results.chance(1)), design.name


def test_a_seed_repeats_on_any_number_of_threads(rules, designs, warship):
    fought = engagement(warship, designs[1])
    one, three = (finish(simulate(rules, fought, 1500, 9, threads)) for threads in (1, 3))
    assert np.array_equal(one.lengths, three.lengths)
    assert np.array_equal(one.examples, three.examples)
    assert (one.hulls, one.mounts) == (three.hulls, three.mounts)
    assert one.mounts != finish(simulate(rules, fought, 1500, 10)).mounts


def test_the_replay_is_the_duel_that_the_batch_counted(rules, warship):
    results = fight(warship, warship, runs=25, seed=4)
    replays = [finish(replay(rules, results.engagement, 4, number)) for number in range(25)]
    counted = {key: n for key, n in np.ndenumerate(results.lengths) if n}
    assert Counter((each.winner, each.rounds) for each in replays) == counted
    for winner in (0, 1):
        typical = replays[results.typical(winner)]
        assert typical.winner == winner
        assert typical.frames[-1].ships[1 - winner].fate >= Fate.SUNK
        assert not any(state.losses for state in typical.frames[0].ships)
        assert any(line.hit for frame in typical.frames for line in frame.lines)
    assert pickle.loads(pickle.dumps(replays[0])) == replays[0]


def test_sampled_shots_agree_with_the_exact_odds(rules, designs, warship):
    """The first round at anchor, when nothing has yet been hurt."""
    compared = 0
    for design in designs:
        ranges = rules.gunnery.ranges(design)
        for distance in (ranges[0], ranges[len(ranges) // 3], ranges[len(ranges) * 2 // 3]):
            results = fight(design, warship, runs=6000, anchored=True, range=distance, rounds=1)
            for mount, score in zip(design.mounts, results.mounts, strict=False):
                shots = score["shots"] * results.runs
                if shots:
                    exact = rules.gunnery.shot(design, mount, distance, warship)["hit"]
                    spread = math.sqrt(exact * (1 - exact) / shots)
                    assert score["hits"] / score["shots"] == pytest.approx(exact, abs=5 * spread)
                    compared += 1
    assert compared >= len(designs)


def test_every_duel_ends(rules, designs):
    unarmed = Design("Bare", rules.about.id, rules.about.default_hull)
    for a, b in combinations_with_replacement((*designs, unarmed), 2):
        results = fight(a, b, runs=40, rounds=60)
        assert sum(results.chance(winner).count for winner in (0, 1, DRAW)) == 40
        assert sum(ending.chance.count for ending in results.how_it_ended(rules)) == 40
        assert results.lengths.shape[1] <= 61
        assert all(line.endswith(".") for line in rules.combat.briefing(results.engagement))


def test_whatever_may_be_left_to_chance_can_be(rules, warship):
    by_chance = {field.key: CHANCE for field in rules.scenario_fields if field.by_chance}
    assert fight(warship, warship, runs=200, **by_chance).chance(0).count > 0


def test_two_ships_beat_one(warship):
    assert fight([warship, warship], warship, runs=1000).chance(0).value > 0.7


def test_the_largest_fleets_all_take_part(rules, warship):
    results = fight([warship] * 20, [warship] * 20, runs=12)
    each = len(warship.mounts)
    for ship in range(40):
        assert sum(score["shots"] for score in results.mounts[ship * each : (ship + 1) * each]) > 0


def test_a_damaged_ship_starts_so_and_does_worse(rules, warship):
    hull = hull_track_of(rules, warship)
    wrecks = [t for t in rules.upkeep.tracks(warship) if t.key.endswith(WRECKED)][::2]
    losses = {HULL: hull.size // 3} | {track.key: track.size for track in wrecks}
    results = fight(Combatant(warship, losses), warship, runs=2000)
    assert results.chance(0).value < results.chance(1).value - 0.1
    assert finish(replay(rules, results.engagement, 1, 0)).frames[0].ships[0].losses == losses


def test_any_condition_is_carried_into_battle_and_out_again(rules, warship):
    for track in rules.upkeep.tracks(warship)[1:]:
        for lost in (1, track.size):
            fought = engagement(Combatant(warship, {track.key: lost}), warship, rounds=3)
            frames = finish(replay(rules, fought, 1, 0)).frames
            assert frames[0].ships[0].losses == {track.key: lost}
            assert frames[-1].ships[0].losses[track.key] >= lost


def test_an_illegal_design_can_still_be_fought(rules, warship):
    for hull in rules.catalogue.hulls:
        crammed = edits.change_hull(rules.fitting, warship, hull)
        assert len(crammed.mounts) == len(warship.mounts)
        assert fight(crammed, warship, runs=20).runs == 20
    astray = warship.with_mounts(
        replace(mount, position=POSITIONS[index % 5]) for index, mount in enumerate(warship.mounts)
    )
    assert fight(astray, warship, runs=20).runs == 20


def test_any_catalogue_value_that_is_accepted_can_be_fought_with(rules, warship):
    """Each number in turn at each end of its range, with bounds checks on."""
    in_use = {"hulls": [warship.hull], "weapons": [warship.mounts[0].weapon]}
    for table in rules.about.tables:
        for entry_id in in_use.get(table.key, list(rules.catalogue.tables[table.key])[:1]):
            values = rules.catalogue.tables[table.key][entry_id].values
            for field in table.fields:
                for extreme in (field.least, field.most):
                    try:
                        accepted = table.read({**values, field.key: extreme})
                    except Refusal:
                        continue
                    changed = with_rule(rules, table.key, entry_id, **accepted)
                    assert changed.looks.deck(warship).outline
                    assert changed.fitting.stats(warship)
                    assert fight(warship, warship, runs=4, rules=changed, rounds=25).runs == 4


def test_better_crews_win_more(rules, warship):
    qualities = [design for _, design in rules.fitting.crew_qualities(warship)]
    assert len(qualities) >= 3
    results = fight(qualities[-1], qualities[0], orders_a="plain", orders_b="plain")
    assert results.chance(0).value > results.chance(1).value
