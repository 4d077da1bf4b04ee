"""Best loadouts and fair fights."""

import pytest

from designer.exchange.stock_designs import stock_designs
from designer.model.condition import Combatant
from designer.model.errors import Refusal
from designer.model.values import NO_VALUES, Values
from designer.rules.registry import RULESETS, stock_rulebook
from designer.rules.summary import is_legal, stat_values, totals
from designer.sim import loadouts
from designer.sim.loadouts import Armoury, Limits
from designer.sim.progress import finish
from designer.sim.search import best, fair, sifting
from designer.sim.search.best import BestQuery, find_best
from designer.sim.search.fair import FairQuery, find_fair
from designer.sim.search.race import Entrant, Race
from tests.support.ships import design, engagement, fight, stock

SAIL = stock_rulebook()["sail"]
ANCHORED = Values(anchored=True)


@pytest.fixture(autouse=True)
def _few_offers(monkeypatch):
    """Full captains are dear, and a few offers show as much as many."""
    monkeypatch.setattr(fair, "FROM_LIBRARY", 1)
    monkeypatch.setattr(fair, "GENERATED", 2)
    monkeypatch.setattr(best, "FINALISTS", 3)


def search(ship, *opponents, scenario=ANCHORED, **limits):
    rivals = [Combatant(each) for each in opponents]
    query = BestQuery(Combatant(ship), rivals, scenario, Limits(**limits), seed=3, runs=2000)
    return finish(find_best(stock_rulebook()[ship.ruleset], query))


def steel_ship(name):
    return next(each for each in stock_designs("steel") if each.name == name)


def weapons(ship, position):
    return sorted(mount.weapon for mount in ship.at(position))


def test_the_race_finds_what_trying_everything_finds():
    bare, rival = design("caravel"), stock("Kestrel")
    armoury = Armoury(SAIL, bare, Limits(matching_sides=True))
    every = [armoury.design_for(loadout) for loadout in armoury.every_loadout()]
    top = max(fight(each, rival, runs=8000, anchored=True).chance(0).value for each in every)
    found = search(bare, rival, matching_sides=True)
    assert (len(found.field), found.exhaustive) == (len(every), True)
    assert found.best[0].chance.value == pytest.approx(top, abs=0.035)
    chances = [each.chance.value for each in found.best]
    assert chances == sorted(chances, reverse=True)


def test_runs_go_to_the_close_candidates():
    ships = [design(), design(port=["light-catapult"]), stock("Hedgehog"), stock("Resolute")]
    entrants = [
        Entrant(each, [engagement(each, stock("Resolute"), anchored=True)]) for each in ships
    ]
    list(Race(SAIL, 1).run(list(entrants), keep=1))
    assert entrants[0].runs_each == 100
    assert max(each.runs_each for each in entrants) == 900


def test_finalists_are_measured_on_other_dice_than_chose_them():
    found = search(design("baghla"), stock("Gadfly"))
    assert found.query.final_seed != found.query.seed
    again = fight(
        found.best[0].design, stock("Gadfly"), runs=2000, seed=found.query.final_seed, anchored=True
    )
    assert again.chance(0) == found.best[0].chance


def test_several_opponents_count_equally():
    rivals = (stock("Gadfly"), stock("Resolute"))
    found = search(design("baghla"), *rivals)
    wins = [
        fight(found.best[0].design, each, runs=2000, seed=4, anchored=True).chance(0).count
        for each in rivals
    ]
    assert found.best[0].chance.count == sum(wins)


def test_limits_matching_sides_and_kept_mounts_all_hold():
    ship = design(
        "carrack", port=[{"weapon": "light-catapult", "artillerist": "Albert"}, "heavy-catapult"]
    )
    found = search(
        ship, stock("Sea Wolf"), cost=18_700, crew=30, matching_sides=True, kept=frozenset({"m1"})
    )
    for each in found.best:
        assert each.cost <= 18_700
        assert each.crew <= 30
        assert weapons(each.design, "port") == weapons(each.design, "starboard")
        assert each.design.holder("m1").name == "Albert"


def test_new_mounts_get_the_ships_quality_of_crew_but_not_its_numbers():
    ship = design("baghla", port=[{"weapon": "heavy-catapult", "thac0": 11, "crew": 7}])
    new = [
        m for each in search(ship, stock("Gadfly")).best for m in each.design.mounts if m.id != "m1"
    ]
    assert new
    assert all(mount.settings == {"thac0": 11} for mount in new)


def test_impossible_limits_are_refused():
    with pytest.raises(Refusal, match="No legal loadout is within those limits"):
        search(design("yawl"), stock("Gadfly"), cost=10)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_hull_with_too_many_loadouts_is_searched_and_says_so(ruleset, monkeypatch):
    monkeypatch.setattr(loadouts, "MOST_LISTED", 100)
    monkeypatch.setattr(sifting, "GENERATIONS", 3)
    rules = stock_rulebook()[ruleset]
    ship = max(stock_designs(ruleset), key=lambda each: len(each.mounts))
    found = search(ship, ship)
    assert not found.exhaustive
    assert "too many loadouts to list" in found.scope
    assert all(is_legal(rules, each.design) for each in found.best)
    assert found.best[0].chance.value > found.present.chance.value - 0.05


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_fair_fight_comes_near_the_wanted_chance(ruleset):
    rules, designs = stock_rulebook()[ruleset], stock_designs(ruleset)
    ship = sorted(designs, key=lambda each: totals(rules, each).cost)[len(designs) // 2]
    offers = finish(
        find_fair(rules, FairQuery((Combatant(ship),), 0.7, 1, stock_designs(), NO_VALUES, 1))
    )
    assert offers[0].results.chance(0).value == pytest.approx(0.7, abs=0.07)
    assert all(is_legal(rules, offer.design) for offer in offers)
    for offer in offers:
        assert offer.sunk + offer.strikes >= offer.results.chance(1).value - 1e-9


def test_a_damaged_ship_is_offered_weaker_foes_and_so_is_one_facing_several():
    def strength(losses, count):
        query = FairQuery(
            (Combatant(stock("Resolute"), losses),), 0.6, count, stock_designs(), ANCHORED, 1
        )
        offer = finish(find_fair(SAIL, query))[0]
        assert offer.results.chance(0).value == pytest.approx(0.6, abs=0.05)
        assert len(offer.results.engagement.sides[1]) == count
        return fight(offer.design, stock("Resolute"), anchored=True).chance(0).value

    whole = strength({}, 1)
    assert strength({"hull": 6}, 1) < whole - 0.08
    assert strength({}, 3) < whole - 0.08


def test_a_hopeless_hull_is_still_given_guns():
    found = search(design("escort-destroyer", ruleset="steel"), steel_ship("Bismarck"))
    assert found.best[0].chance.value == 0
    assert len(found.best[0].design.mounts) > 1
    assert "No finalist won" in found.scope


def test_leaders_come_early_and_no_finalist_has_room_for_another_weapon():
    bare = design("baghla")
    query = BestQuery(Combatant(bare), [Combatant(stock("Gadfly"))], NO_VALUES, Limits(), 3, 1000)
    steps = [each for each in find_best(SAIL, query) if each.result]
    assert steps[0].done < 0.5
    assert all(each.rough for each in steps[0].result.best)
    found = steps[-1].result
    assert found.mirrors_alike
    assert len(found.field) == len(Armoury(SAIL, bare, Limits()).every_loadout())
    for each in found.best:
        assert not each.rough
        taken = sum(SAIL.fitting.width("baghla", mount.weapon) for mount in each.design.mounts)
        assert taken == sum(SAIL.fitting.places("baghla").values())


def test_an_enemy_drawn_from_a_fleet_is_some_of_its_ships_as_they_are():
    fleet = [Combatant(stock(name), {"hull": 2}) for name in ("Gadfly", "Hedgehog", "Kestrel")]
    fleet.insert(1, Combatant(steel_ship("Bismarck")))
    query = FairQuery((Combatant(stock("Resolute")),), 0.5, 2, (), ANCHORED, 1, fleet)
    offers = finish(find_fair(SAIL, query))
    assert {offer.places for offer in offers} == {(0,), (2,), (3,), (0, 2), (0, 3), (2, 3)}
    for offer in offers:
        assert offer.results.engagement.sides[1] == tuple(fleet[n] for n in offer.places)


def test_people_are_posted_where_they_do_most_good():
    def gunners(weapon, *names):
        return [{"weapon": weapon, "artillerist": name, "thac0": 8} for name in names]

    fumbler = {"weapon": "light-catapult", "artillerist": "Fumbler", "thac0": 25}
    ship = design(
        port=gunners("heavy-catapult", "Ada", "Ben"),
        starboard=[*gunners("heavy-catapult", "Cy", "Di"), fumbler],
    )
    by_hand = design(
        port=[*gunners("small-ballista", "Ada", "Ben"), "small-ballista"],
        starboard=[*gunners("small-ballista", "Cy", "Di"), "small-ballista"],
    )
    found = search(ship, stock("Resolute"), matching_sides=True)
    rival = fight(by_hand, stock("Resolute"), runs=2000, seed=4, anchored=True).chance(0)
    assert found.best[0].chance.value >= rival.value
    names = ["Ada", "Ben", "Cy", "Di", "Fumbler"]
    for each in found.best:
        assert [person.name for person in each.design.company] == names
    # She shows her port side, so that is where the good ones go.
    winner = found.best[0].design
    assert all(winner.holder(mount.id).figures["thac0"] == 8 for mount in winner.at("port"))
    assert "Fumbler: no post." in found.best[0].manning
    assert "her spare hands and marines" in found.held_fixed


def test_hands_are_varied_only_when_asked_and_within_the_limits():
    ship, limits = design("baghla"), {"matching_sides": True, "crew": 24}
    close = Values(anchored=True, range=3)
    fixed = search(ship, stock("Gadfly"), scenario=close, **limits)
    varied = search(ship, stock("Gadfly"), scenario=close, vary_hands=True, **limits)
    assert not any(each.design.settings for each in fixed.best)
    assert varied.best[0].design.settings.get("marines")
    assert varied.best[0].chance.value > fixed.best[0].chance.value
    assert all(each.crew <= 24 for each in varied.best)
    assert "marines" not in varied.held_fixed


def test_plain_loadouts_run_from_the_dearest_guns_to_the_cheapest():
    steel = stock_rulebook()["steel"]
    armoury = Armoury(steel, design("light-cruiser", ruleset="steel"), Limits())
    plain = [armoury.design_for(loadout) for loadout in armoury.plain_loadouts()]
    assert stat_values(steel, plain[0]) == stat_values(steel, steel_ship("Ajax"))
    assert {mount.weapon for mount in plain[-1].mounts} == {"4-inch"}
