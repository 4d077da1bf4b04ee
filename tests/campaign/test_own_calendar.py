import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.campaign.books import calendar, ledger
from designer.campaign.books.calendar import Date
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.yard import repairs
from designer.model.condition import Service
from designer.model.errors import Refusal
from designer.model.own_calendar import Month, OwnCalendar, OwnDate, read_months
from tests.support.books import enlist, hurt, log_texts, now, rules_of
from tests.support.ships import design

MONTHS = (Month("Needfest", 7), Month("Fireseek", 28), Month("Readying", 28), Month("Cold", 28))
OWN = OwnCalendar(MONTHS, "CY").pinned(1, OwnDate(576, 1, 1))


def test_the_date_moves_with_the_days_and_outlasts_closing(campaign):
    calendar.set_date(campaign, Date(1, "1 Fireseek"))
    calendar.set_own_calendar(campaign, OWN)
    assert str(calendar.today(campaign)) == "Day 1, 1 Fireseek 576 CY"
    calendar.advance(campaign, 60, "Market day")
    assert log_texts(campaign)[0] == "60 days passed. It is 5 Cold 576 CY, Market day."
    ledger.enter(campaign, fleets.add_fleet(campaign, "Reds"), 100, "gp", "Cargo")
    assert [row[-1] for row in ledger.spreadsheet_rows(campaign, None)] == ["Date", "5 Cold 576 CY"]
    with Campaign.open(campaign.path) as again:
        assert calendar.own_calendar(again) == OWN
    calendar.set_own_calendar(campaign, None)
    assert calendar.today(campaign) == Date(61, "Market day")


def test_earths_months_agree_with_pythons_dates():
    lengths = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
    earth = OwnCalendar(tuple(Month("M", days) for days in lengths), "", 1, 4)
    earth = earth.pinned(0, OwnDate(1941, 4, 24))
    for day in range(-3000, 3000):
        real = datetime.date(1941, 5, 24) + datetime.timedelta(day)
        assert earth.date_of(day) == (real.year, real.month - 1, real.day)


@given(
    st.lists(st.integers(1, 40), min_size=1, max_size=5),
    st.integers(0, 9),
    st.integers(-(10**7), 10**7) | st.integers(-99, 99),
)
def test_every_day_has_one_date(lengths, leap_years, day):
    own = OwnCalendar(tuple(Month("M", days) for days in lengths), "", 0, leap_years)
    assert own.day_of(own.date_of(day)) == day
    assert own.date_of(day) < own.date_of(day + 1)


def test_a_festival_goes_by_its_name_and_may_come_only_in_leap_years():
    own = OwnCalendar((Month("Sun", 2), Month("Moot", 0)), "", 1, 2).pinned(1, OwnDate(-1, 0, 2))
    dates = ["2 Sun −1", "1 Sun 0", "2 Sun 0", "Moot 0", "1 Sun 1"]
    assert [own.in_words(day) for day in range(1, 6)] == dates
    with pytest.raises(Refusal, match="Moot has 0 days in the year 1"):
        own.day_of(OwnDate(1, 1, 1))


@pytest.mark.parametrize(
    "text",
    [
        "Deep Frost 30\nThaw 28",
        "Month\tDays\r\nDeep Frost\t30\r\n\t\r\nThaw\t28\r\n",
        "Deep Frost;30;\n\n Thaw, 28 days",
        "1. Deep Frost (30 days)\n2. Thaw - 28",
        "30 Deep Frost\n28\tThaw",
        "Deep Frost 30, Thaw (28 days).",
    ],
)
def test_months_are_read_as_people_type_or_paste_them(text):
    assert read_months(text) == (("Deep Frost", 30), ("Thaw", 28))


@pytest.mark.parametrize(
    ("text", "reason"),
    [("Thaw 30\n\nFrost", "Line 3, 'Frost'"), ("Thaw 0", "Thaw must have"), ("M 1\n" * 200, "100")],
)
def test_bad_months_are_named(text, reason):
    with pytest.raises(Refusal, match=reason):
        OwnCalendar(read_months(text))


def test_the_wait_is_for_the_fleets_last_ship_or_else_for_anyones(campaign):
    assert calendar.days_until_ready(campaign, None) is None
    for fleet, lost in (("Reds", 1), ("Blues", 5), ("Reds", 2)):
        ship = hurt(campaign, enlist(campaign, design(), fleet=fleet), {"hull": lost})
        order = repairs.order(rules_of(campaign, ship), ship, Service.REPAIR)
        repairs.place_orders(campaign, [order])
    assert calendar.days_until_ready(campaign, ship.fleet_id) == 4
    calendar.advance(campaign, 4)
    assert now(campaign, ship).status == "ready"
    assert calendar.days_until_ready(campaign, ship.fleet_id) == 6


def test_a_new_fleet_pays_no_wages_until_money_comes_in(campaign):
    fleet = enlist(campaign, design()).fleet_id
    calendar.advance(campaign, 60)
    assert ledger.treasury(campaign, fleet) == {}
    ledger.enter(campaign, fleet, 10_000, "gp", "A patron")
    calendar.advance(campaign, 10)
    assert ledger.treasury(campaign, fleet) == {"gp": 10_000 - 3_800}
    campaign.undo()
    campaign.undo()
    assert not calendar.outlook(campaign, 1).wages
    ledger.set_pays_wages(campaign, fleet, True)
    assert [each.amount for each in calendar.outlook(campaign, 1).wages] == [380]
