"""The campaign's count of days. Advancing it pays wages and finishes the yard's work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlmodel import Session, col, func, select

from designer.campaign.books.bookkeeper import (
    Bookkeeper,
    Payment,
    Topic,
    calendar_row,
    keeping_books,
)
from designer.campaign.campaign import Campaign
from designer.campaign.money import money
from designer.campaign.ship import Ship, ship_from
from designer.campaign.totals import stamp_stale_ships, totals_by_fleet
from designer.model.errors import Refusal
from designer.model.own_calendar import (
    OwnCalendar,
    day_in_words,
    month_named_in,
    pack_calendar,
    unpack_calendar,
)
from designer.model.words import clean_name, counted
from designer.rules.registry import Rulebook
from designer.store.tables import MAX_DAY, CalendarRow, FleetRow, ShipRow

CALENDAR = str(CalendarRow.__tablename__)
#: The longest single advance or stay in the yard, and the furthest day either side of day 0.
MAX_DAYS = 36_500


@dataclass(frozen=True)
class Date:
    day: int
    #: Free text, which changes only when it is typed again.
    label: str = ""
    #: The day as the game's own calendar has it, if there is one: "3 Frostmonth 412".
    own: str = ""

    def __str__(self) -> str:
        return ", ".join(filter(None, (f"Day {self.day:,}", self.own, self.label)))


@dataclass(frozen=True)
class Outlook:
    """What an advance would do."""

    wages: Sequence[Payment]
    finished: Sequence[Ship]


def today(campaign: Campaign) -> Date:
    with campaign.reading() as session:
        return _date(calendar_row(session))


def own_calendar(campaign: Campaign) -> OwnCalendar | None:
    with campaign.reading() as session:
        return unpack_calendar(calendar_row(session).own)


def set_own_calendar(campaign: Campaign, own: OwnCalendar | None) -> None:
    """Give every day a date, or with None go back to numbers alone. No time passes.

    A label that names one of the months stood in for the date, and would go stale beside it.
    """
    with keeping_books(campaign, "change the calendar") as bookkeeper:
        calendar = bookkeeper.action.about(bookkeeper.calendar)
        if own == unpack_calendar(calendar.own):
            return
        calendar.own = pack_calendar(own)
        text = f"The calendar was changed. It is {day_in_words(own, calendar.day)}."
        if own and month_named_in(calendar.label, own.months) is not None:
            text += f" That takes the place of the label “{calendar.label}”."
            calendar.label = ""
        bookkeeper.log(Topic.CALENDAR, text, None)


def days_until_ready(campaign: Campaign, fleet_id: int | None) -> int | None:
    """The days until the yard has finished with this fleet's ships, or if it has none, with all."""
    last = select(func.max(ShipRow.ready_day))
    with campaign.reading() as session:
        day = session.exec(last.where(ShipRow.fleet_id == fleet_id)).one()
        day = session.exec(last).one() if day is None else day
        return None if day is None else min(MAX_DAYS, max(1, day - calendar_row(session).day))


def outlook(campaign: Campaign, days: int) -> Outlook:
    with campaign.reading() as session:
        due = _due(session, calendar_row(session).day + days)
        return Outlook(_wages(session, campaign.rulebook, days), [ship_from(row) for row in due])


def advance(
    campaign: Campaign,
    days: int,
    label: str | None = None,
    overruled: Mapping[tuple[int, str], int] | None = None,
) -> None:
    """Let days pass, paying wages and finishing the yard's work.

    `overruled` has the wages to pay in place of the usual, by fleet id and currency.
    """
    if not 1 <= days <= MAX_DAYS:
        raise Refusal(f"The calendar advances by 1 to {MAX_DAYS:,} days at a time.")
    with keeping_books(campaign, f"advance {counted(days, 'day')}") as bookkeeper:
        calendar = bookkeeper.action.about(bookkeeper.calendar)
        end = check_day(calendar.day + days)
        stamp_stale_ships(bookkeeper.session, bookkeeper.rulebook)
        payroll = _wages(bookkeeper.session, bookkeeper.rulebook, days)
        for row in _due(bookkeeper.session, end):
            _finish_work(bookkeeper, ship_from(row))
        calendar.day = end
        if label is not None:
            calendar.label = _clean_label(label)
        _pay(bookkeeper, payroll, f"Wages for {counted(days, 'day')}", overruled or {})
        # The entry is dated by its day's number, but a label or a calendar may change.
        named = ", ".join(filter(None, (_date(calendar).own, calendar.label)))
        text = f"{counted(days, 'day')} passed." + f" It is {named}." * bool(named)
        bookkeeper.log(Topic.CALENDAR, text, None)


def set_date(campaign: Campaign, date: Date) -> None:
    """Overrule the date. No time passes: nothing is paid, and the yard has as long to go."""
    with keeping_books(campaign, "set the date") as bookkeeper:
        calendar = bookkeeper.action.about(bookkeeper.calendar)
        old = _date(calendar)
        calendar.day, calendar.label = check_day(date.day), _clean_label(date.label)
        new = _date(calendar)
        for row in _due(bookkeeper.session, MAX_DAY + MAX_DAY):
            assert row.ready_day is not None
            row.ready_day += new.day - old.day
        if new != old:
            topic = Topic.CALENDAR if new.day == old.day else Topic.OVERRULED
            bookkeeper.log(topic, f"The date was changed from “{old}” to “{new}”.", None)


def check_day(day: int) -> int:
    if abs(day) > MAX_DAY:
        raise Refusal(f"The calendar runs from day −{MAX_DAY:,} to day {MAX_DAY:,}.")
    return day


def _date(row: CalendarRow) -> Date:
    own = unpack_calendar(row.own)
    return Date(row.day, row.label, own.in_words(row.day) if own else "")


def _clean_label(label: str) -> str:
    return clean_name(label, "label") if label.strip() else ""


def _due(session: Session, day: int) -> Sequence[ShipRow]:
    ready_day = col(ShipRow.ready_day)
    return session.exec(select(ShipRow).where(ready_day <= day).order_by(ready_day)).all()


def _wages(session: Session, rulebook: Rulebook, days: int) -> list[Payment]:
    totals = totals_by_fleet(session, rulebook)
    paying = select(FleetRow.id, FleetRow.name).where(FleetRow.pays_wages)
    paying = paying.where(~col(FleetRow.awaits_treasury))
    return [
        Payment(fleet_id, name, currency, amount)
        for fleet_id, name in session.exec(paying.order_by(col(FleetRow.id)))
        for currency, amount in totals[fleet_id].wages(days).items()
    ]


def _finish_work(bookkeeper: Bookkeeper, ship: Ship) -> None:
    assert ship.ready_day is not None
    bookkeeper.store(replace(ship, losses=ship.losses_after_work, ready_day=None))
    bookkeeper.log(Topic.YARD, "Left the yard, with the work done.", ship).day = ship.ready_day


def _pay(
    bookkeeper: Bookkeeper,
    payroll: Sequence[Payment],
    text: str,
    overruled: Mapping[tuple[int, str], int],
) -> None:
    payments = []
    for wages in payroll:
        paid = overruled.get((wages.fleet_id, wages.currency), wages.amount)
        payments.append(wages._replace(amount=-paid))
        if paid != wages.amount:
            new, old = (money(amount, wages.currency) for amount in (paid, wages.amount))
            fleet = bookkeeper.fleet(wages.fleet_id)
            bookkeeper.log(Topic.OVERRULED, f"{text}: {new} in place of {old}.", fleet)
    bookkeeper.book_all(payments, text)
