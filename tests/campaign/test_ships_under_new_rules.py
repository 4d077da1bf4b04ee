"""What a change of rules does to ships that are already afloat."""

import pytest

from designer.campaign.books import calendar
from designer.campaign.fleet import after_action, fleets
from designer.campaign.ship import Standing, Status
from designer.campaign.yard import repairs
from designer.campaign.yard.refit_quote import refit_quote
from designer.model.condition import Service
from tests.support.books import enlist, everything, hurt, now, rules_of
from tests.support.files import sql
from tests.support.homebrew import FRIGATE, change
from tests.support.ships import design


@pytest.fixture
def ship(campaign):
    return enlist(campaign, design(port=["heavy-catapult"]), "Anson")


def test_a_new_name_or_fleet_mends_nothing_while_a_rule_has_shortened_her_tracks(campaign, ship):
    losses = hurt(campaign, ship, {"hull": 9, "sailors": 12}).losses
    change(campaign, FRIGATE, hull_points=8, sailing_crew=4)
    fleets.rename_ship(campaign, ship.id, "Howe")
    fleets.move_ships(campaign, [ship.id], fleets.add_fleet(campaign, "Blues"))
    change(campaign, FRIGATE, **FRIGATE.stock.values)
    assert now(campaign, ship).losses == losses


def test_the_yard_charges_for_a_shortened_track_once_and_makes_it_whole(campaign, ship):
    def repair(only=None):
        order = repairs.order(rules_of(campaign, ship), now(campaign, ship), Service.REPAIR, only)
        repairs.place_orders(campaign, [order])
        return order.points

    hurt(campaign, ship, {"hull": 9})
    repair({"hull": 3})
    change(campaign, FRIGATE, hull_points=8)
    assert not refit_quote(rules_of(campaign, ship), now(campaign, ship), ship.design).items
    assert repair() == {"hull": 5}
    calendar.advance(campaign, 100)
    assert now(campaign, ship).status is Status.READY


def test_losses_on_a_track_that_has_gone_can_be_overruled_away(campaign, ship):
    masts = [t.key for t in rules_of(campaign, ship).upkeep.tracks(ship.design)[1:4]]
    ship = hurt(campaign, ship, dict.fromkeys(masts, 1))
    change(campaign, FRIGATE, masts=1)
    result = after_action.outcome(rules_of(campaign, ship), ship, ship.losses, Standing.AFLOAT)
    after_action.overrule_condition(campaign, result)
    assert len(now(campaign, ship).losses) == 1


def test_totals_follow_the_rules_through_an_advance_and_its_undoing(campaign, ship):
    def totals():
        summed = fleets.fleet_totals(campaign, ship.fleet_id)
        return summed.ships, summed.hands.total(), summed.cost["gp"]

    fleets.add_ships(campaign, "Reds", [(name, ship.design) for name in ("Howe", "Rodney")])
    before, (_, hands, cost) = everything(campaign), totals()
    hurt(campaign, ship, {"sailors": 2})
    change(campaign, FRIGATE, price=61_000, sailing_crew=20)
    changed, stale = (
        (3, hands + 3 - 2, cost + 300_000),
        sql(campaign.path, "SELECT stamp FROM ship"),
    )
    assert totals() == changed
    calendar.advance(campaign, 1)
    assert totals() == changed
    assert set(stale).isdisjoint(sql(campaign.path, "SELECT stamp FROM ship"))
    for _ in range(3):
        campaign.undo()
    assert (everything(campaign), totals()) == (before, (3, hands, cost))
    for _ in range(3):
        campaign.redo()
    assert totals() == changed
