"""Named people: no edit loses or copies one, their figures count, and their skill has a price."""

import random
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from designer.campaign import library, personnel
from designer.campaign.books import ledger
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import after_action, fleets
from designer.campaign.fleet.whereabouts import people_of_fleet
from designer.campaign.ship import Standing
from designer.campaign.transfer.fleet_changes import compare_fleets
from designer.campaign.transfer.stored_fleets import stored_fleets
from designer.campaign.yard import refits, trade
from designer.campaign.yard.refit_quote import refit_quote
from designer.exchange.design_text import design_toml
from designer.exchange.record import ShipRecord
from designer.exchange.stock_designs import stock_designs
from designer.model.design import CAPTAIN, NO_POST, Person
from designer.model.errors import Refusal
from designer.model.values import Values
from designer.rules import company, edits
from designer.rules.naming import mount_names, post_name
from designer.rules.registry import stock_rulebook
from designer.rules.summary import all_problems, stat_values, totals
from designer.sim.loadouts import Armoury, Limits
from designer.sim.progress import finish
from designer.sim.search.manning import Manning
from tests.support.books import enlist, log_texts, now
from tests.support.ships import design, engagement, parse_design, stock

RULEBOOK = stock_rulebook()
SAIL, SKY, STEEL = (RULEBOOK[each] for each in ("sail", "sky", "steel"))
FIGURES = {"sail": Values(thac0=11), "sky": Values(level=6, modifier=3), "steel": Values()}
RELEASED = Path(__file__).parent / "frozen" / "0002.hardpoint"


def mirelles_ship(**more):
    mirelle = {"weapon": "light-catapult", "artillerist": "Mirelle", "thac0": 11}
    thorgrim = {"weapon": "small-ballista", "artillerist": "Thorgrim"}
    return design("carrack", port=[mirelle, "small-ballista"], starboard=[thorgrim], **more)


def posts(ship):
    catalogue = RULEBOOK[ship.ruleset].catalogue
    return [(each.name, post_name(catalogue, ship, each.post)) for each in ship.company]


def roster(ship):
    return [replace(each, post=NO_POST) for each in ship.company]


def an_edit(draw, rules, ship, *, same_hull=False):
    fitting, pick = rules.fitting, lambda among: draw(st.sampled_from(list(among)))
    position, weapon = pick(fitting.places(ship.hull)), pick(rules.catalogue.weapons)
    slot = pick(range(fitting.places(ship.hull)[position]))
    choices = [
        lambda: edits.place(fitting, ship, weapon, position, slot),
        lambda: edits.fill(fitting, ship, weapon, position),
        lambda: edits.mirror(fitting, ship, pick(edits.OPPOSITE)),
        lambda: edits.clear(ship, position),
        lambda: company.posted(ship, pick(ship.company), pick([NO_POST, *company.posts(ship)])),
    ]
    if ship.mounts:
        choices.append(lambda: edits.move(fitting, ship, pick(ship.mounts), position, slot))
    if not same_hull:
        choices.append(lambda: edits.change_hull(fitting, ship, pick(rules.catalogue.hulls)))
    with suppress(Refusal):
        return pick(choices)()
    return ship


def as_best_loadout_would_offer(draw, rules, ship):
    """One of the designs that the search races, without the race."""
    armoury, manning = Armoury(rules, ship, Limits()), Manning(rules, ship, Limits(), ship)
    armed = armoury.design_for(armoury.random_loadout(random.Random(draw(st.integers(0, 99)))))
    return manning.posted(armed) if armed else ship


@settings(
    max_examples=15,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(data=st.data())
def test_a_character_survives_whatever_is_done_to_her_ship(campaign, data):
    ship = data.draw(st.sampled_from(stock_designs()))
    rules = RULEBOOK[ship.ruleset]
    ship = company.signed_on(ship, Person("Mirelle", FIGURES[ship.ruleset], ship.mounts[0].id))
    ship = company.signed_on(ship, Person("Thorgrim", post=ship.mounts[-1].id, player=True))
    everyone, design_id = roster(ship), library.add_design(campaign, ship)

    def check(changed):
        assert roster(changed) == everyone
        held = [each.post for each in changed.company if each.post]
        assert len(set(held)) == len(held)
        assert set(held) <= set(company.posts(changed))
        return changed

    for edit in (an_edit, an_edit, an_edit, as_best_loadout_would_offer, an_edit, an_edit):
        ship = check(edit(data.draw, rules, ship))
        assert posts(check(parse_design(design_toml(rules, ship), RULEBOOK))) == posts(ship)
    before = library.designs(campaign)[design_id]
    library.update_design(campaign, design_id, replace(ship, notes="Edited"), "edit")
    assert library.designs(campaign)[design_id].company == ship.company
    campaign.undo()
    assert check(library.designs(campaign)[design_id]) == before

    enlisted = enlist(campaign, ship)
    refit_id, draft = refits.start_refit(campaign, enlisted.id), enlisted.design
    for _ in range(3):
        draft = an_edit(data.draw, rules, draft, same_hull=True)
    refits.update_draft(campaign, refit_id, draft, "edit")
    refit = refits.refits(campaign)[refit_id]
    refits.carry_out(campaign, refit, refit_quote(rules, enlisted, refit.draft))
    assert posts(check(now(campaign, enlisted).design)) == posts(draft)
    campaign.undo()
    assert now(campaign, enlisted) == enlisted
    # The examples share one campaign, in which her people could not join the next ship.
    fleets.remove_ships(campaign, [enlisted.id])


def test_she_stays_at_her_place_when_its_weapon_is_replaced_or_mirrored_over():
    ship = edits.place(SAIL.fitting, mirelles_ship(), "small-ballista", "port", 0)
    assert posts(ship)[0] == ("Mirelle", "Port 1, small ballista")
    ship = edits.mirror(SAIL.fitting, mirelles_ship(), "starboard")
    assert posts(ship) == [
        ("Mirelle", "Port 1, small ballista"),
        ("Thorgrim", "Starboard 1, small ballista"),
    ]
    assert SAIL.fitting.mount_values(ship, ship.mounts[0])["thac0"] == 11


def test_a_person_fights_as_a_hired_hand_with_her_figures_would():
    named, hired = mirelles_ship(), mirelles_ship()
    hired = edits.set_mount_values(SAIL.fitting, replace(hired, company=()), ["m1"], {"thac0": 11})
    sky = {"ruleset": "sky", "hull": "medium"}
    people = [
        {"name": "Ash", "level": 7, "post": "Captain"},
        {"name": "Bo", "modifier": 4, "post": "fore 1"},
    ]
    pairs = [
        (SAIL, named, hired, 5),
        (
            SKY,
            design(**sky, fore=["onager"], company=people),
            design(**sky, fore=[{"weapon": "onager", "crew_level": 4}], captain_level=7),
            "close",
        ),
    ]
    for rules, one, other, distance in pairs:
        shots = [rules.gunnery.shot(each, each.mounts[0], distance, None) for each in (one, other)]
        assert shots[0] == shots[1]
        assert stat_values(rules, one) == stat_values(rules, other)
        battles = [rules.combat.prepare(engagement(each, other)) for each in (one, other)]
        assert all(map(np.array_equal, *battles))


def test_she_is_named_in_a_battle_and_on_the_sheet():
    ship = mirelles_ship(company=[{"name": "Odo", "post": "captain"}])
    assert mount_names(SAIL.catalogue, engagement(ship, ship))[0].endswith("catapult (Mirelle)")
    record = ShipRecord(SAIL, ship)
    assert {"Artillerist: Mirelle", "THAC0: 11"} <= set(record.mounts[0].details)
    assert ("Odo", "Captain", "THAC0 16, skilled") in record.tables[0].rows


def test_a_mount_still_names_its_artillerist_in_a_file():
    text = design_toml(SAIL, mirelles_ship())
    assert '{weapon = "light-catapult", artillerist = "Mirelle", thac0 = 11}' in text


@pytest.mark.parametrize(
    ("person", "fault"),
    [
        ({"name": "Odo", "post": "port 1"}, "Mirelle holds it already"),
        ({"name": "Odo", "post": "port 9"}, "post 'port 9'"),
        ({"name": "Odo", "level": 3}, "key 'level'"),
        ({"thac0": 3}, "no name"),
    ],
)
def test_a_faulty_person_is_refused_with_the_cause(person, fault):
    with pytest.raises(Refusal, match=f"company, entry 1.*{fault}"):
        mirelles_ship(company=[person])


@pytest.mark.parametrize(
    ("rules", "keys", "extra"),
    [
        (SAIL, {"company": [{"name": "Odo", "thac0": 5}]}, 40 * 66),
        (SAIL, {"company": [{"name": "Odo", "thac0": 5, "player": True}]}, 0),
        (SAIL, {"company": [{"name": "Odo", "thac0": 25}]}, 0),
        (SAIL, {"port": [{"weapon": "small-ballista", "thac0": 20, "skilled": False}]}, 75 - 5 * 7),
        (SKY, {"captain_level": 20}, 50 * 190),
        (SKY, {"crew_level": 3}, 8 * 50 * 3),
        (SKY, {"crew_level": 0}, -8 * 40),
        (STEEL, {"crew_quality": "veteran"}, 2060 * 350),
        (STEEL, {"crew_quality": "green"}, -2060 * 200),
    ],
)
def test_skill_has_a_price(rules, keys, extra):
    hull = rules.catalogue.hulls[rules.about.default_hull]
    ship = design(hull.id, ruleset=rules.about.id, **keys)
    assert totals(rules, ship).cost == hull.values["price"] + extra


def test_levels_come_free_but_a_newcomer_is_paid_for(campaign):
    ship = enlist(campaign, mirelles_ship())
    mirelle = ship.design.company[0]
    better = company.amended(
        ship.design, mirelle, company.with_figures(SAIL, mirelle, {"thac0": 9})
    )
    personnel.change_company(
        campaign, ship, company.signed_on(better, Person("Odo", Values(thac0=14)))
    )
    assert ledger.treasury(campaign, ship.fleet_id) == {"gp": -100 * 40 * 3}
    assert now(campaign, ship).ready_day is None
    assert log_texts(campaign, "Mirelle")[0].startswith("Mirelle: THAC0 11, skilled → THAC0 9")


def test_skill_draws_wages_unless_she_is_a_players(campaign):
    ship = enlist(campaign, mirelles_ship())
    mirelle, common = ship.design.company[0], 20 * (9 + 4 + 2 + 2)
    assert fleets.fleet_totals(campaign, ship.fleet_id).wages(3) == {"gp": 3 * (common + 5 * 20)}
    waived = company.amended(ship.design, mirelle, replace(mirelle, player=True))
    personnel.change_company(campaign, ship, waived)
    assert fleets.fleet_totals(campaign, ship.fleet_id).wages(3) == {"gp": 3 * common}


def test_she_moves_to_another_ship_and_an_open_refit_does_not_bring_her_back(campaign):
    ship, other = enlist(campaign, mirelles_ship()), enlist(campaign, stock("Kestrel"))
    refit_id, mirelle = refits.start_refit(campaign, ship.id), ship.design.company[0]
    going = [personnel.Transfer(mirelle, other.id)]
    personnel.change_company(campaign, ship, company.dismissed(ship.design, mirelle), going)
    with pytest.raises(Refusal, match="only her people's posts"):
        refits.update_draft(campaign, refit_id, ship.design, "edit")
    refit = refits.refits(campaign)[refit_id]
    refits.carry_out(campaign, refit, refit_quote(SAIL, refit.ship, refit.draft))
    assert [each.name for each in now(campaign, ship).design.company] == ["Thorgrim"]
    assert now(campaign, other).design.company == (replace(mirelle, post=NO_POST),)


def test_only_those_whose_post_lost_a_hand_are_asked_about_and_nobody_dies_unasked(campaign):
    ship = enlist(campaign, mirelles_ship(company=[{"name": "Odo", "post": CAPTAIN}, "Pip"]))

    def asked(losses, standing=Standing.AFLOAT):
        result = after_action.outcome(SAIL, ship, losses, standing)
        assert result.after.design == ship.design
        return [each.name for each in after_action.in_danger(SAIL, result)]

    assert asked({"m1.hands": 1, "m2.hands": 1}) == ["Mirelle"]
    assert asked({"m1.wrecked": 1, "hull": 2}) == []
    assert asked({"sailors": 1}) == ["Odo"]
    assert asked({}, Standing.SUNK) == ["Mirelle", "Odo", "Pip", "Thorgrim"]


def test_a_released_campaign_has_its_artillerists_as_people_and_its_old_costs(tmp_path):
    path = Path(shutil.copy(RELEASED, tmp_path))
    named = "json_set(design, '$.mounts[0].settings', json_object('artillerist', ?, 'thac0', 5))"
    with closing(sqlite3.connect(path)) as raw, raw:
        for table in ("design", "ship"):
            raw.execute(
                f"UPDATE {table} SET design = {named} WHERE design LIKE '%\"sail\"%'", ["Ida"]
            )
    with Campaign.open(path) as campaign:
        ships = [s for each in fleets.fleets(campaign) for s in fleets.ships(campaign, each.id)]
        designs = [*library.designs(campaign).values(), *(ship.design for ship in ships)]
        sailing = [each for each in designs if each.ruleset == "sail"]
        assert len(sailing) > 8
        for each in sailing:
            assert Person("Ida", Values(thac0=5), each.mounts[0].id) in each.company
        for each in designs:
            rules = campaign.rulebook[each.ruleset]
            skills = rules.crewing.skills(each)
            assert not any(s.price(rules.catalogue) or s.wage(rules.catalogue) for s in skills)
        potted = stock("Long Goodbye")
        plain = edits.set_mount_values(
            SKY.fitting, potted, [mount.id for mount in potted.mounts], {"fire_pots": False}
        )
        old = campaign.rulebook["sky"]
        assert totals(old, potted).cost == totals(old, plain).cost
        assert totals(SKY, potted).cost > totals(SKY, plain).cost


def test_a_sale_pays_nothing_for_people_and_they_join_the_ship_chosen(campaign):
    sold, kept = enlist(campaign, mirelles_ship(), "Sold"), enlist(campaign, design(), "Kept")
    mirelle = sold.design.company[0]
    master = company.amended(sold.design, mirelle, replace(mirelle, figures=Values(thac0=2)))
    personnel.change_company(campaign, sold, master)
    sold = now(campaign, sold)
    quote = trade.sale_quote(SAIL, sold)
    nameless = replace(sold, design=master.with_company(()))
    assert totals(SAIL, master).cost > totals(SAIL, nameless.design).cost
    assert quote.terms == trade.sale_quote(SAIL, nameless).terms
    trade.sell(campaign, [(sold, quote)], {sold.id: kept.id})
    joined = tuple(replace(each, post=NO_POST) for each in master.company)
    assert now(campaign, kept).design.company == joined
    fleets.remove_ships(campaign, [kept.id])
    (gone,) = (text for text in log_texts(campaign) if text.startswith("Left the campaign"))
    assert "Mirelle, THAC0 2, skilled; Thorgrim" in gone


def test_a_sister_ship_has_hired_hands_where_the_first_has_the_people(campaign):
    built = mirelles_ship()
    first, second = (
        fleets.find_ship(campaign, each)
        for each in fleets.add_ships(campaign, "Reds", [("Hero", built), ("Sister", built)])
    )
    assert (first.design.company, second.design.company) == (built.company, ())
    said = "Mirelle and Thorgrim are aboard Hero, so hired hands serve instead."
    assert said in log_texts(campaign)


def test_one_name_on_two_mounts_is_two_people_and_a_warning():
    engine = {"weapon": "small-ballista", "artillerist": "Thorgrim", "thac0": 13}
    twice = design(port=[engine], starboard=[engine])
    assert len(twice.company) == 2
    assert "2 people aboard are named Thorgrim" in str(all_problems(SAIL, twice))


def test_an_update_from_a_file_names_those_whom_it_would_remove(campaign):
    enlist(campaign, mirelles_ship(), "Hero")
    with campaign.reading() as session:
        (stored,) = stored_fleets(session)
    changes = finish(compare_fleets(RULEBOOK, stored, replace(stored.record(), ships=[])))
    assert "so removed: Mirelle and Thorgrim." in changes.summary
    assert people_of_fleet(campaign, stored.id) == ["Mirelle", "Thorgrim"]
