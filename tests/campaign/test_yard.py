import pytest

from designer.campaign.books import calendar, ledger
from designer.campaign.fleet import fleets
from designer.campaign.ship import Status
from designer.campaign.yard import repairs, trade
from designer.campaign.yard.quotes import Terms
from designer.model.condition import Service
from designer.model.errors import Refusal
from designer.rules.registry import RULESETS
from tests.support.books import (
    a_point_off_everything,
    best_armed,
    enlist,
    hurt,
    log_texts,
    now,
    rules_of,
)
from tests.support.ships import design, stock


def order(campaign, ship, service=Service.REPAIR, only=None):
    return repairs.order(rules_of(campaign, ship), now(campaign, ship), service, only)


@pytest.fixture
def frigate(campaign):
    ship = enlist(campaign, design(port=["heavy-catapult"]), "Frigate")
    ledger.set_pays_wages(campaign, ship.fleet_id, False)
    return ship


def test_a_repair_is_paid_for_now_and_done_on_its_day(campaign, frigate):
    hurt(campaign, frigate, {"hull": 3, f"{frigate.design.mounts[0].id}.wrecked": 1})
    repair = order(campaign, frigate)
    # A fifth of half of 60,000 gp, and 60% of 400 gp; two days a point, and two for the engine.
    assert repair.quote.terms == Terms(624_000, 8)
    repairs.place_orders(campaign, [repair])
    assert ledger.treasury(campaign, frigate.fleet_id) == {"gp": -624_000}
    calendar.advance(campaign, 7)
    assert (now(campaign, frigate).status, now(campaign, frigate).losses["hull"]) == (
        "under repair",
        3,
    )
    calendar.advance(campaign, 1)
    assert now(campaign, frigate) == frigate


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_three_services_put_every_track_right(campaign, ruleset):
    ship = enlist(campaign, best_armed(ruleset))
    ledger.set_pays_wages(campaign, ship.fleet_id, False)
    hurt(campaign, ship, a_point_off_everything(campaign, ship))
    quotes = []
    for service in Service:
        placed = order(campaign, ship, service)
        repairs.place_orders(campaign, [placed])
        quotes.append(placed.quote)
    assert all(quote.terms.cost > 0 for quote in quotes)
    calendar.advance(campaign, sum(quote.terms.days for quote in quotes))
    assert now(campaign, ship) == ship
    spent = sum(quote.terms.cost for quote in quotes)
    assert ledger.treasury(campaign, ship.fleet_id) == {quotes[0].currency: -spent}


def test_work_in_hand_is_not_charged_again_and_new_work_waits_for_it(campaign, frigate):
    hurt(campaign, frigate, {"hull": 3})
    repairs.place_orders(campaign, [order(campaign, frigate, only={"hull": 1})])
    assert order(campaign, frigate).points == {"hull": 2}
    repairs.place_orders(campaign, [order(campaign, frigate)])
    assert now(campaign, frigate).ready_day == 7
    with pytest.raises(Refusal, match="Nothing has been ordered"):
        repairs.place_orders(campaign, [order(campaign, frigate)])


def test_damage_taken_in_the_yard_is_not_repaired_free(campaign, frigate):
    hurt(campaign, frigate, {"hull": 2})
    repairs.place_orders(campaign, [order(campaign, frigate)])
    hurt(campaign, frigate, {"hull": 5})
    calendar.advance(campaign, 30)
    assert now(campaign, frigate).losses == {"hull": 3}


def test_a_ship_lost_in_the_yard_is_not_repaired(campaign, frigate):
    hurt(campaign, frigate, {"hull": 2})
    repairs.place_orders(campaign, [order(campaign, frigate)])
    hurt(campaign, frigate, {"hull": 15})
    calendar.advance(campaign, 30)
    assert (now(campaign, frigate).status, now(campaign, frigate).losses) == ("sunk", {"hull": 15})
    with pytest.raises(Refusal, match="Frigate is sunk"):
        order(campaign, frigate)


def test_an_order_cannot_be_placed_twice(campaign, frigate):
    hurt(campaign, frigate, {"sailors": 4})
    hiring = order(campaign, frigate, Service.HIRE)
    repairs.place_orders(campaign, [hiring])
    with pytest.raises(Refusal, match="has changed"):
        repairs.place_orders(campaign, [hiring])
    assert ledger.treasury(campaign, frigate.fleet_id) == {"gp": -800}


def test_overruled_terms_are_used_and_logged(campaign, frigate):
    hurt(campaign, frigate, {"hull": 1})
    repairs.place_orders(campaign, [order(campaign, frigate).at(Terms(5, 0))])
    assert now(campaign, frigate).status is Status.READY
    assert log_texts(campaign, "overruled repair") == [
        "Repair: 0.05 gp paid, in place of 2,000 gp paid, 2 days."
    ]


def test_buying_and_selling(campaign):
    rules, yawl = campaign.rulebook["sail"], design("yawl", port=["small-ballista"])
    ship_id = trade.buy(campaign, "Reds", "Minnow", yawl, trade.purchase_quote(rules, yawl))
    ship = hurt(campaign, fleets.find_ship(campaign, ship_id), {"hull": 1})
    assert ledger.treasury(campaign, ship.fleet_id) == {"gp": -207_500}
    trade.sell(campaign, [(ship, trade.sale_quote(rules, ship))])
    # Half of 2,075 gp, less 250 gp for the hull point.
    assert ledger.transactions(campaign, ship.fleet_id)[0].amount == 78_750
    assert now(campaign, ship) is None
    assert log_texts(campaign, ship_id=ship_id)[0].startswith("Sale, 787.50 gp received")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_hulk_never_costs_money_to_sell(campaign, ruleset):
    ship = enlist(campaign, best_armed(ruleset))
    rules = rules_of(campaign, ship)
    losses = {t.key: t.size - (t.key == "hull") for t in rules.upkeep.tracks(ship.design)}
    hulk = hurt(campaign, ship, losses)
    assert trade.sale_quote(rules, ship).terms.cost < trade.sale_quote(rules, hulk).terms.cost <= 0


def test_one_action_repairs_resupplies_and_hires(campaign):
    ship = enlist(campaign, stock("Resolute"))
    ship = hurt(campaign, ship, {"hull": 3, "sailors": 2, f"{ship.design.mounts[0].id}.shot": 4})
    orders = [order(campaign, ship, service) for service in Service]
    repairs.place_orders(campaign, orders)
    ready = now(campaign, ship)
    assert (ready.losses, ready.work, ready.ready_day) == ({"hull": 3}, {"hull": 3}, 7)
    bill = sum(each.quote.terms.cost for each in orders)
    assert ledger.treasury(campaign, ship.fleet_id) == {"gp": -bill}
    assert campaign.history.done[-1].name == "make ready Resolute"
    campaign.undo()
    assert now(campaign, ship) == ship
