import pytest

from designer.campaign.fleet import fleets
from designer.campaign.ship import Standing
from designer.campaign.totals import hands_aboard
from designer.campaign.yard import trade
from designer.campaign.yard.prizes import Prize, crew_left, take_prizes
from designer.model.design import CAPTAIN, Person
from designer.model.errors import Refusal
from designer.model.values import Values
from designer.rules.registry import RULESETS
from tests.support.books import best_armed, enlist, everything, hurt, log_texts, now, rules_of
from tests.support.ships import design, stock


@pytest.fixture
def captor(campaign):
    return enlist(campaign, design(marines=6), "Captor", "Blues")


@pytest.fixture
def pirate(campaign):
    """A frigate with 15 of her 19 sailors left, and 8 marines."""
    ship = enlist(campaign, design(marines=8), "Pirate")
    return hurt(campaign, ship, {"hull": 6, "sailors": 4}, Standing.CAPTURED)


def payroll(campaign, ship):
    return fleets.fleet_totals(campaign, ship.fleet_id).hands.total()


def test_her_crew_stays_off_the_payroll_unless_it_signs_on(campaign, captor, pirate):
    take_prizes(campaign, [Prize(pirate)], captor.fleet_id)
    prize = now(campaign, pirate)
    assert (prize.fleet_id, prize.status, prize.losses["hull"]) == (captor.fleet_id, "damaged", 6)
    assert payroll(campaign, captor) == 25
    assert "Her crew: 23 held as prisoners. No prize crew." in log_texts(campaign, ship_id=prize.id)


def test_a_prize_crew_leaves_its_own_ship_and_one_undo_brings_it_back(campaign, captor, pirate):
    before = everything(campaign)
    orders = Prize(pirate, 5, "put ashore", captor, {"marines": 6, "sailors": 2})
    take_prizes(campaign, [orders], captor.fleet_id)
    assert now(campaign, captor).losses == {"marines": 6, "sailors": 2}
    assert now(campaign, pirate).losses == {"hull": 6, "sailors": 6, "marines": 8}
    assert payroll(campaign, captor) == 25 + 5
    assert log_texts(campaign, "signed") == [
        "Her crew: 5 signed on, 18 put ashore. A prize crew of 8 hands from Captor."
    ]
    campaign.undo()
    assert everything(campaign) == before


def test_those_who_sign_on_man_her_weapons_before_she_has_marines(campaign, captor):
    ship = hurt(campaign, enlist(campaign, stock("Hornet")), {}, Standing.CAPTURED)
    take_prizes(campaign, [Prize(ship, signing_on=5 + 12 + 1)], captor.fleet_id)
    assert now(campaign, ship).losses == {"marines": 8}


def test_what_cannot_be_done_is_refused_and_changes_nothing(campaign, captor, pirate):
    second = hurt(campaign, enlist(campaign, design()), {}, Standing.CAPTURED)
    afloat, steel = enlist(campaign, design()), enlist(campaign, stock("Bismarck"), fleet="Blues")
    before, four = everything(campaign), {"marines": 4}
    for reason, prizes in {
        "Only a captured ship": [Prize(afloat)],
        "only 23 who could sign on": [Prize(pirate, 24)],
        "room for a prize crew of 4, not 5": [Prize(pirate, 23, "", captor, {"sailors": 5})],
        "only 2 left to send": [Prize(each, 0, "", captor, four) for each in (pirate, second)],
        "another ruleset": [Prize(pirate, 0, "", steel, {"parties": 1})],
        "not afloat in the captors' fleet": [Prize(pirate, 0, "", afloat, {"sailors": 1})],
    }.items():
        with pytest.raises(Refusal, match=reason):
            take_prizes(campaign, prizes, captor.fleet_id)
    with pytest.raises(Refusal, match="Choose her captors' fleet"):
        take_prizes(campaign, [Prize(pirate)], pirate.fleet_id)
    with pytest.raises(Refusal, match="is captured"):
        trade.sale_quote(rules_of(campaign, pirate), pirate)
    assert everything(campaign) == before


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_ruleset_can_keep_a_whole_crew_or_none(campaign, ruleset):
    ship = hurt(campaign, enlist(campaign, best_armed(ruleset)), {}, Standing.CAPTURED)
    rules, blues = rules_of(campaign, ship), fleets.add_fleet(campaign, "Blues")
    take_prizes(campaign, [Prize(ship, sum(crew_left(rules, ship).values()))], blues)
    assert now(campaign, ship).status == "ready"
    campaign.undo()
    take_prizes(campaign, [Prize(ship)], blues)
    assert hands_aboard(rules, ship.design, now(campaign, ship).losses) == 0


def test_named_people_leave_only_if_they_are_sent_and_the_log_keeps_their_figures(campaign, captor):
    captive, rogue = Person("Mirelle", player=True), Person("Morg", Values(thac0=9), CAPTAIN)
    ship = enlist(campaign, design().with_company([captive, rogue]))
    ship = hurt(campaign, ship, {}, Standing.CAPTURED)
    take_prizes(campaign, [Prize(ship, leaving=[rogue])], captor.fleet_id)
    assert now(campaign, ship).design.company == (captive,)
    assert "Held as prisoners too: Morg, THAC0 9, skilled." in log_texts(campaign)[0]


@pytest.mark.parametrize("signing_on", [0, 8])
def test_a_captain_is_told_apart_from_the_hands(campaign, captor, signing_on):
    ship = hurt(campaign, enlist(campaign, stock("Cinder Wench")), {}, Standing.CAPTURED)
    take_prizes(campaign, [Prize(ship, signing_on)], captor.fleet_id)
    (said,) = log_texts(campaign, "Her crew")
    assert f"{16 - signing_on} held as prisoners, her captain taken off." in said
