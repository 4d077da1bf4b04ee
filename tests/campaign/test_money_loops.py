"""No way round the yard or the calendar makes money, or a debt, out of nothing."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.campaign.books import calendar, ledger
from designer.campaign.ship import Ship, unpaid_losses
from designer.campaign.yard import repairs
from designer.campaign.yard.refit_quote import refit_quote, refitted
from designer.campaign.yard.trade import repair_bill, sale_quote
from designer.exchange.stock_designs import stock_designs
from designer.model.condition import Service
from designer.model.errors import Refusal
from designer.model.fields import Kind
from designer.rules import edits
from designer.rules.registry import RULESETS, stock_rulebook
from tests.support.books import enlist
from tests.support.ships import design, stock

SAIL, SKY = stock_rulebook()["sail"], stock_rulebook()["sky"]


def afloat(built, losses):
    return Ship(1, 1, built, built.name, losses, "")


def fetches(rules, ship):
    return -sale_quote(rules, ship).terms.cost


def bill(rules, ship):
    return repair_bill(rules.upkeep.tracks(ship.design), unpaid_losses(rules, ship))


def cost(rules, ship, draft):
    return refit_quote(rules, ship, draft).terms.cost


def a_setting(draw, fields):
    field = draw(st.sampled_from([f for f in fields if f.kind in (Kind.CHOICE, Kind.WHOLE)]))
    if field.kind is Kind.CHOICE:
        return {field.key: draw(st.sampled_from([value for value, _ in field.choices]))}
    return {field.key: draw(st.integers(int(field.least), int(min(field.most, field.least + 40))))}


def an_edit(draw, rules, built):
    kind = draw(st.sampled_from(["ship", "mount", "mount", "land", "replace"]))
    if kind == "ship" or not built.mounts:
        return edits.set_design_values(rules.fitting, built, a_setting(draw, rules.design_fields))
    mount = built.mounts[draw(st.integers(0, min(2, len(built.mounts) - 1)))]
    if kind == "mount":
        changes = a_setting(draw, rules.mount_fields)
        return edits.set_mount_values(rules.fitting, built, [mount.id], changes)
    if kind == "replace":
        with suppress(Refusal):
            return edits.place(rules.fitting, built, mount.weapon, mount.position, mount.slot)
    return built.without(mount.id)


@pytest.mark.parametrize("ruleset", RULESETS)
@settings(max_examples=120)
@given(st.data())
def test_no_run_of_refits_and_repairs_beats_a_plain_repair_or_sale(ruleset, data):
    rules, draw = stock_rulebook()[ruleset], data.draw
    built = an_edit(draw, rules, draw(st.sampled_from(list(stock_designs(ruleset)))))
    tracks, dice = rules.upkeep.tracks(built), draw(st.randoms(use_true_random=True))
    losses = {t.key: dice.choice([0, t.size, dice.randint(0, t.size)]) for t in tracks}
    ship = first = afloat(built, {key: lost for key, lost in losses.items() if lost})
    spent = 0
    for last in [False] * draw(st.integers(1, 3)) + [True]:
        draft = built if last else an_edit(draw, rules, ship.design)
        price, before = cost(rules, ship, draft), fetches(rules, ship)
        ship, spent = refitted(rules, ship, draft), spent + price
        assert fetches(rules, ship) - before <= price
        if dice.random() < 0.5:
            # Paid for and in hand, as it would be when the next refit is ordered.
            spent += repairs.order(rules, ship, Service.REPAIR).quote.terms.cost
            mended = {t.key for t in rules.upkeep.tracks(ship.design) if t.service == "repair"}
            work = {key: lost for key, lost in ship.losses.items() if key in mended}
            ship = replace(ship, work=work)
    assert spent + bill(rules, ship) >= bill(rules, first)


def test_a_wreck_that_is_rebuilt_sturdier_is_still_a_wreck():
    built = design("big", ruleset="sky")
    draft = edits.set_design_values(SKY.fitting, built, {"steering": "fortified"})
    assert refitted(SKY, afloat(built, {"steering": 1}), draft).losses == {"steering": 3}


def test_a_repair_in_hand_still_covers_a_part_that_is_rebuilt():
    built = design("big", ruleset="sky")
    draft = edits.set_design_values(SKY.fitting, built, {"steering": "fortified"})
    ship = replace(afloat(built, {"steering": 1}), work={"steering": 1})
    assert refitted(SKY, ship, draft).losses_after_work == {}


def test_splitting_a_wrecked_part_costs_its_repair():
    split = design("big", ruleset="sky")
    ship = afloat(edits.set_design_values(SKY.fitting, split, {"shared_part": "all"}), {})
    ship = replace(ship, losses={"propulsion": 1})
    assert cost(SKY, ship, split) == bill(SKY, ship) > 0
    assert refitted(SKY, ship, split).losses == {}


def test_landing_a_wrecked_weapon_does_not_raise_her_price():
    built = design(port=["heavy-catapult"])
    (gun,) = built.mounts
    ship, bare = afloat(built, {f"{gun.id}.wrecked": 1}), built.without(gun.id)
    assert cost(SAIL, ship, bare) == 0
    assert fetches(SAIL, ship) == fetches(SAIL, afloat(bare, {})) == 3_000_000


def test_cheap_shot_cannot_be_changed_for_dear_free():
    stone = design(port=["heavy-catapult"])
    (gun,) = stone.mounts
    masonry = edits.set_mount_values(SAIL.fitting, stone, [gun.id], {"shot": "masonry"})

    def refill(built):
        return repairs.order(SAIL, afloat(built, {f"{gun.id}.shot": 999}), Service.RESUPPLY).quote

    change = cost(SAIL, afloat(masonry, {}), stone)
    assert refill(masonry).terms.cost + change == refill(stone).terms.cost > change > 0


def test_setting_the_day_back_plots_no_debt_that_never_was(campaign):
    fleet = enlist(campaign, stock("Gadfly")).fleet_id
    for day, amount in ((10, 100), (300, 5000), (30, -2000), (40, -500)):
        calendar.set_date(campaign, calendar.Date(day))
        ledger.enter(campaign, fleet, amount, "gp", "Trade")
    assert ledger.daily_balances(campaign, fleet, "gp") == {10: 100, 30: 3100, 40: 2600}
