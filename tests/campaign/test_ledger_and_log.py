import pytest

from designer.campaign.books import calendar, ledger, log
from designer.campaign.books.calendar import Date
from designer.campaign.books.log import Scope
from designer.campaign.fleet import fleets
from designer.campaign.money import hundredths, money
from designer.campaign.ship import Standing
from designer.campaign.yard import repairs
from designer.model.condition import Service
from designer.model.errors import Refusal
from designer.store.tables import MAX_AMOUNT
from tests.support.books import enlist, everything, hurt, log_texts, now, rules_of
from tests.support.ships import design, stock


@pytest.fixture
def frigate(campaign):
    """Nineteen hands, at 0.2 gp a day each."""
    ship = enlist(campaign, design(), "Frigate")
    ledger.set_treasury(campaign, ship.fleet_id, 0, "gp")
    return ship


def test_money_is_exact():
    assert [hundredths(0.1, 3), hundredths(1.005), hundredths(0.125)] == [30, 101, 13]
    assert [money(each, "gp") for each in (-5, 123_450, 0)] == ["−0.05 gp", "1,234.50 gp", "0 gp"]


def test_wages_are_for_the_hands_aboard_ships_afloat(campaign, frigate):
    hurt(campaign, frigate, {"sailors": 4})
    hurt(campaign, enlist(campaign, design()), {}, Standing.CAPTURED)
    before = everything(campaign)
    assert [each.amount for each in calendar.outlook(campaign, 10).wages] == [3_000]
    assert everything(campaign) == before
    calendar.advance(campaign, 10, "3 Frostmonth")
    assert ledger.treasury(campaign, frigate.fleet_id) == {"gp": -3_000}
    assert calendar.today(campaign) == Date(11, "3 Frostmonth")
    campaign.undo()
    assert everything(campaign) == before


def test_a_mixed_fleet_keeps_each_currency_apart(campaign, frigate):
    bismarck = enlist(campaign, stock("Bismarck"))
    hands = rules_of(campaign, bismarck).catalogue.hulls[bismarck.design.hull].values["crew"]
    calendar.advance(campaign, 1)
    assert ledger.treasury(campaign, frigate.fleet_id) == {"gp": -380, "GBP": -30 * hands}


def test_wages_can_be_overruled_or_stopped_and_that_is_logged(campaign, frigate):
    calendar.advance(campaign, 1, overruled={(frigate.fleet_id, "gp"): 100})
    ledger.set_pays_wages(campaign, frigate.fleet_id, False)
    calendar.advance(campaign, 1)
    assert ledger.treasury(campaign, frigate.fleet_id) == {"gp": -100}
    assert log_texts(campaign, "overruled") == [
        "Wages are no longer paid.",
        "Wages for 1 day: 1 gp in place of 3.80 gp.",
    ]


def test_finished_work_is_logged_on_its_own_day_and_setting_the_date_passes_no_time(
    campaign, frigate
):
    ship = hurt(campaign, frigate, {"hull": 2})
    repairs.place_orders(campaign, [repairs.order(rules_of(campaign, ship), ship, Service.REPAIR)])
    held = ledger.treasury(campaign, ship.fleet_id)
    calendar.set_date(campaign, Date(100))
    assert (now(campaign, ship).ready_day, ledger.treasury(campaign, ship.fleet_id)) == (104, held)
    assert len(log_texts(campaign, "overruled date")) == 1
    calendar.advance(campaign, 30)
    assert log.entries(campaign, Scope(ship_id=ship.id))[0].day == 104


def test_the_ledger_adds_up_after_the_treasury_is_overruled(campaign, frigate):
    fleet = frigate.fleet_id
    ledger.enter(campaign, fleet, 10_000, "gp", "Cargo")
    calendar.advance(campaign, 5)
    ledger.set_treasury(campaign, fleet, 50, "gp")
    entries = [(each.amount, each.balance) for each in ledger.transactions(campaign, fleet)]
    assert entries == [(-8_050, 50), (-1_900, 8_100), (10_000, 10_000)]
    assert ledger.transactions(campaign, fleet, limit=2)[1].balance == 8_100
    assert ledger.daily_balances(campaign, fleet, "gp") == {1: 10_000, 6: 50}
    assert log_texts(campaign, "overruled") == ["Treasury: 0.50 gp in place of 81 gp."]


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda c: ledger.enter(c, 1, 0, "gp", "Nothing"), "other than 0"),
        (lambda c: ledger.enter(c, 1, 5, "gp", " "), "cannot be empty"),
        (lambda c: ledger.enter(c, 1, 5, "shells", "Beads"), "No ruleset reckons"),
        (lambda c: ledger.enter(c, 1, MAX_AMOUNT + 1, "gp", "Hoard"), "cannot count past"),
        (lambda c: ledger.enter(c, 9, 5, "gp", "Astray"), "no longer in the campaign"),
        (lambda c: calendar.advance(c, 0), "1 to 36,500"),
        (lambda c: calendar.set_date(c, Date(10**8)), "calendar runs from"),
        (lambda c: log.write_note(c, Scope(1), "Prophecy", 2), "has not come yet"),
        (lambda c: log.write_note(c, Scope(1), " "), "cannot be empty"),
        (lambda c: log.delete_note(c, 1), "Only your own"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(campaign, frigate, attempt, reason):
    before = everything(campaign)
    with pytest.raises(Refusal, match=reason):
        attempt(campaign)
    assert everything(campaign) == before


def test_own_entries_can_be_back_dated_edited_and_deleted(campaign, frigate):
    calendar.advance(campaign, 9)
    hers = Scope(ship_id=frigate.id)
    log.write_note(campaign, hers, "Today")
    entry = log.write_note(campaign, hers, "Launched", day=-300)
    assert [each.day for each in log.entries(campaign, hers)] == [10, 1, -300]
    log.edit_note(campaign, entry, "Christened", 5)
    assert log_texts(campaign, fleet_id=frigate.fleet_id)[:2] == ["Today", "Christened"]
    assert log_texts(campaign, "launched") == []
    log.delete_note(campaign, entry)
    assert log_texts(campaign, "christened") == []


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("BÜFFEL", 1),
        ("大和", 1),
        ("100%", 1),
        ("%", 1),
        ("_", 0),
        ("' OR 1 --", 0),
        ("met reds", 1),
    ],
)
def test_a_search_takes_words_as_they_are_typed_in_any_case(campaign, search, found):
    log.write_note(
        campaign, Scope(fleets.add_fleet(campaign, "Reds")), "Met Büffel and 大和, 100%."
    )
    assert len(log_texts(campaign, search)) == found


def test_a_name_that_ends_in_a_full_stop_gets_no_second_one(campaign, frigate):
    fleets.rename_ship(campaign, frigate.id, "H.M.S. St. Anne.")
    assert "Renamed from Frigate to H.M.S. St. Anne." in log_texts(campaign)
