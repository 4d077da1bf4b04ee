import shutil
from dataclasses import replace

import pytest
from sqlalchemy import event

from designer.campaign import house_rules, library
from designer.campaign.books import calendar, ledger
from designer.campaign.books.bookkeeper import keeping_books
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.ship import Standing
from designer.campaign.transfer import importing
from designer.campaign.transfer.fleet_export import export_fleet
from designer.campaign.yard import refits
from designer.exchange.design_text import design_from_keys, design_keys, design_toml
from designer.exchange.merging import OnClash
from designer.exchange.stock_designs import stock_designs
from designer.model.errors import Refusal
from designer.rules.homebrew import entries_in, homebrew_in
from designer.sim.progress import finish
from tests.support.homebrew import BOMBARD, BOMBARDIER, CATAPULT, FRIGATE, change, plan, take
from tests.support.ships import AWKWARD_NAMES

BIG_FRIGATE = 'name = "Big"\nhull = "frigate"\n[homebrew.sail.hulls.frigate]\nhull_points = 18'
FLEET = 'fleet = "Red"\n[[ships]]\nname = "Anson"\nhull = "frigate"\nport = ["small-ballista"]\n'


def contents(campaign):
    return entries_in(campaign.rulebook), library.designs(campaign), fleets.fleets(campaign)


def hull_points(campaign, name):
    design = next(each for each in library.designs(campaign).values() if each.name == name)
    return campaign.rulebook["sail"].catalogue.hulls[design.hull].values["hull_points"]


def condition(campaign, ship):
    """All that there is to know of her, without the ids that are her campaign's own."""
    rules = campaign.rulebook[ship.design.ruleset]
    tracks = [
        (ship.losses.get(t.key), ship.work.get(t.key)) for t in rules.upkeep.tracks(ship.design)
    ]
    days = ship.ready_day and ship.ready_day - calendar.today(campaign).day
    return design_keys(rules, ship.design), ship.class_name, ship.notes, ship.status, days, tracks


def test_a_pack_a_design_and_a_fleet_are_one_undo_step(campaign):
    before = contents(campaign)
    leaning = 'name = "Resolute"\nhull = "caravel"\nport = ["bombard"]'
    planned = take(campaign, leaning, BOMBARD, FLEET.replace("small-ballista", "bombard"))
    assert [item.name for item in planned.items] == ["Resolute", "Red", "Bombard"]
    assert "will be Resolute 2" in planned.items[0].detail
    assert (hull_points(campaign, "Resolute"), hull_points(campaign, "Resolute 2")) == (15, 9)
    after = contents(campaign)
    campaign.undo()
    assert contents(campaign) == before
    campaign.redo()
    assert contents(campaign) == after


@pytest.mark.parametrize(
    ("on_clash", "verb", "mine", "theirs"),
    [
        (OnClash.BOTH, "Keep both", 15, 18),
        (OnClash.MINE, "Keep mine", 15, 15),
        (OnClash.THEIRS, "Replace", 18, 18),
    ],
)
def test_each_way_to_settle_a_clash(campaign, on_clash, verb, mine, theirs):
    planned = take(campaign, BIG_FRIGATE, 'name = "Plain"\nhull = "frigate"', on_clash=on_clash)
    assert planned.items[-1].verb == verb
    assert "Hull points 15 → 18" in planned.items[-1].detail
    found = [hull_points(campaign, name) for name in ("Resolute", "Plain", "Big")]
    assert found == [mine, mine, theirs]


def test_importing_the_same_homebrew_again_adds_no_second_copy(campaign):
    for _ in range(2):
        take(campaign, BIG_FRIGATE, BOMBARDIER)
    assert [e.name for e in homebrew_in(campaign.rulebook).values()] == [
        "Frigate (imported)",
        "Bombard",
    ]
    assert not plan(campaign, BOMBARD).changes_anything


def test_a_plan_is_refused_whole_if_the_rules_have_changed_since(campaign):
    planned = plan(campaign, BOMBARDIER, FLEET)
    change(campaign, FRIGATE, berths=91)
    before = contents(campaign)
    with pytest.raises(Refusal, match="changed since"):
        importing.carry_out(campaign, planned, "import")
    assert contents(campaign) == before


def test_a_fleet_arrives_in_another_campaign_in_the_same_condition(
    campaign, tmp_path, blank_campaign_file
):
    engine = house_rules.add_entry(campaign, CATAPULT, "AC/20")
    own = design_from_keys({"hull": "frigate", "port": ["empty", engine.id]}, campaign.rulebook)
    built = [(name, own) for name in AWKWARD_NAMES] + [(d.name, d) for d in stock_designs()]
    ids = fleets.add_ships(campaign, "Büffel <b>", built)
    calendar.advance(campaign, 40)
    with keeping_books(campaign, "batter them") as bookkeeper:
        for number, ship in enumerate(map(bookkeeper.ship, ids)):
            tracks = bookkeeper.rules(ship.design).upkeep.tracks(ship.design)
            losses = {t.key: 1 + n % t.size for n, t in enumerate(tracks) if (n + number) % 3}
            yard = {"ready_day": 45, "work": dict(list(losses.items())[:2])} if number % 2 else {}
            standing = list(Standing)[number % 3]
            bookkeeper.store(replace(ship, losses=losses, standing=standing, notes="a\nb", **yard))
    (fleet,) = fleets.fleets(campaign)
    ledger.enter(campaign, fleet.id, 123_456_789, "GBP", "Prize money")
    path = finish(export_fleet(campaign, fleet, tmp_path / "out.fleet.toml"))

    with Campaign.open(shutil.copy(blank_campaign_file, tmp_path / "other.hardpoint")) as other:
        take(other, path.read_text("utf-8"))
        (arrived,) = fleets.fleets(other)
        assert arrived == replace(fleet, awaits_treasury=False)
        assert ledger.treasury(other, arrived.id) == ledger.treasury(campaign, fleet.id)
        assert [condition(other, ship) for ship in fleets.ships(other, arrived.id)] == [
            condition(campaign, ship) for ship in fleets.ships(campaign, fleet.id)
        ]
        assert (
            fleets.fleet_totals(other, arrived.id).cost
            == fleets.fleet_totals(campaign, fleet.id).cost
        )
        assert not plan(other, path.read_text("utf-8")).changes_anything
    assert not plan(campaign, path.read_text("utf-8"), update=True).changes_anything


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("lost = { hull = 16 }", "ship 1, 'Anson': lost: hull: 16 is outside the range 0 to 15"),
        ("lost = { starboard-1-shot = 1 }", "nearest known one is 'port-1-shot'"),
        ("lost = 3", "lost: this must be a table"),
        ('standing = "sank"', "'sunk'"),
        ("lost.hull = 1\nmending.hull = 1", "days_in_yard"),
        ("lost.hull = 1\nmending.hull = 2\ndays_in_yard = 1", "more than she has lost"),
        ('standing = "sunk"\ndays_in_yard = 1', "cannot be in the yard"),
        ("[treasury]\nsp = 3", "Unknown currency 'sp'"),
    ],
)
def test_a_condition_that_cannot_be_is_refused(campaign, line, words):
    with pytest.raises(Refusal, match=words):
        plan(campaign, FLEET + line)


def verbs(planned):
    return [(item.verb, item.name) for item in planned.items]


def test_the_librarys_own_files_are_all_skipped(campaign):
    held = library.designs(campaign).values()
    planned = plan(campaign, *(design_toml(campaign.rulebook[d.ruleset], d) for d in held))
    assert verbs(planned) == [("Skip", design.name) for design in held]
    assert not planned.changes_anything


def test_a_design_that_was_renamed_on_import_is_known_the_next_time(campaign):
    other = 'name = "Resolute"\nhull = "yawl"'
    assert verbs(take(campaign, other, other)) == [("Add", "Resolute"), ("Skip", "Resolute")]
    assert plan(campaign, other).items[0].detail.endswith("library already, as Resolute 2.")


def test_sisters_and_changed_designs_are_not_skipped(campaign):
    take(campaign, 'name = "Cutter 2"\nhull = "yawl"')
    texts = ['name = "Cutter 1"', 'name = "Cutter 3"', 'name = "Cutter 2"\nnotes = "Leaks"']
    planned = plan(campaign, *(f'{text}\nhull = "yawl"' for text in texts))
    assert [design.name for design in planned.designs] == ["Cutter 1", "Cutter 3", "Cutter 4"]


def test_the_library_is_read_once_however_many_designs_arrive(campaign):
    planned = plan(campaign, *(f'name = "Gig {n}"\nhull = "yawl"' for n in range(40)))
    statements = []
    with campaign.reading() as session:
        connection = session.connection()
    event.listen(connection, "before_cursor_execute", lambda *call: statements.append(call[2]))
    importing.carry_out(campaign, planned, "import")
    assert sum("FROM design" in each and "WHERE" not in each for each in statements) == 1


def test_a_fleet_that_differs_is_added_beside_its_namesake_only_once(campaign):
    take(campaign, FLEET)
    damaged = FLEET + "lost.hull = 3"
    assert take(campaign, damaged, damaged).updatable == ["Red"]
    assert verbs(take(campaign, damaged)) == [("Skip", "Red")]
    assert [each.name for each in fleets.fleets(campaign)] == ["Red", "Red 2"]


def test_a_fleet_is_updated_from_its_own_file_in_one_step(campaign, tmp_path):
    armed = design_from_keys({"hull": "frigate", "port": ["small-ballista"]}, campaign.rulebook)
    armed = armed.with_mounts([replace(armed.mounts[0], id="kept")])
    ids = fleets.add_ships(campaign, "Red", [(n, armed) for n in ("Ant", "Bee", "Cat", "Doe")])
    for ship_id in ids[:2]:
        refits.start_refit(campaign, ship_id)
    (fleet,) = fleets.fleets(campaign)
    ledger.enter(campaign, fleet.id, 5000, "gp", "Prize")
    before = fleets.ships(campaign, fleet.id)
    text = finish(export_fleet(campaign, fleet, tmp_path / "red")).read_text("utf-8")
    text = text.replace('"Ant"', '"Ant"\nlost = { port-1-shot = 2 }\ndays_in_yard = 3')
    text = text.replace('"Bee"', '"Bee"\nspare_crew = 2').replace("Cat", "Elk")
    text = text.replace("50.0", "20.5")

    planned = take(campaign, text, update=True)
    assert verbs(planned) == [
        *(("Update", "Red"), ("Remove", "Cat")),
        *(("Update", "Ant"), ("Update", "Bee"), ("Add", "Elk")),
    ]
    assert "draft is discarded" in planned.items[3].detail
    after = {ship.name: ship for ship in fleets.ships(campaign, fleet.id)}
    assert sorted(after) == ["Ant", "Bee", "Doe", "Elk"]
    ready_day = calendar.today(campaign).day + 3
    assert after["Ant"] == replace(before[0], losses={"kept.shot": 2}, ready_day=ready_day)
    assert (after["Bee"].id, after["Bee"].design.settings) == (ids[1], {"spare_crew": 2})
    assert after["Doe"] == before[3]
    assert refits.drafted_ship_ids(campaign) == {ids[0]}
    assert ledger.treasury(campaign, fleet.id) == {"gp": 2050}
    assert not plan(campaign, text, update=True).changes_anything

    campaign.undo()
    assert fleets.ships(campaign, fleet.id) == before
    assert refits.drafted_ship_ids(campaign) == set(ids[:2])
    assert ledger.treasury(campaign, fleet.id) == {"gp": 5000}


def test_of_two_namesakes_the_one_that_changed_is_updated(campaign):
    ship = '[[ships]]\nhull = "yawl"\n'
    take(campaign, f'fleet = "Red"\n{ship}lost.hull = 1\n{ship}')
    take(campaign, f'fleet = "Red"\n{ship}{ship}lost.hull = 2', update=True)
    (fleet,) = fleets.fleets(campaign)
    by_id = sorted(fleets.ships(campaign, fleet.id), key=lambda each: each.id)
    assert [each.losses for each in by_id] == [{"hull": 2}, {}]


def test_an_update_is_refused_if_the_fleet_has_changed_since_the_preview(campaign):
    take(campaign, FLEET)
    planned = plan(campaign, FLEET + "lost.hull = 3", update=True)
    fleets.add_ships(campaign, "Red", [("Late", stock_designs()[0])])
    with pytest.raises(Refusal, match="Red has changed since"):
        importing.carry_out(campaign, planned, "import")
