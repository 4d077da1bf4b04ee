"""Each fleet's treasury, which is nothing but the sum of its ledger, currency by currency."""

from collections import Counter
from dataclasses import dataclass

from sqlmodel import Session, col, func, select

from designer.campaign.books.bookkeeper import Topic, keeping_books
from designer.campaign.books.calendar import own_calendar
from designer.campaign.campaign import Campaign
from designer.campaign.money import as_decimal, money
from designer.model.errors import Refusal
from designer.model.words import clean_name
from designer.store.tables import LedgerRow

LEDGER = str(LedgerRow.__tablename__)


@dataclass(frozen=True)
class Transaction:
    id: int
    day: int
    fleet_name: str
    text: str
    currency: str
    #: In hundredths: what came in or went out, and what the fleet then had in that currency.
    amount: int
    balance: int


def currencies(campaign: Campaign) -> list[str]:
    return list(dict.fromkeys(rules.about.currency for rules in campaign.rulebook.values()))


def treasury(campaign: Campaign, fleet_id: int) -> dict[str, int]:
    with campaign.reading() as session:
        held = {currency: total for (_, currency), total in _balances(session, fleet_id).items()}
    return {each: held[each] for each in (*currencies(campaign), *held) if each in held}


def transactions(
    campaign: Campaign, fleet_id: int | None, limit: int | None = None
) -> list[Transaction]:
    """The ledger's entries, newest first. With no fleet, those of every fleet there ever was."""
    with campaign.reading() as session:
        balances, found = _balances(session, fleet_id), []
        query = select(LedgerRow).order_by(col(LedgerRow.id).desc()).limit(limit)
        if fleet_id is not None:
            query = query.where(LedgerRow.fleet_id == fleet_id)
        for row in session.connection().execute(query):
            account = row.fleet_id, row.currency
            entry = row.id, row.day, row.fleet_name, row.text, row.currency, row.amount
            found.append(Transaction(*entry, balances[account]))
            balances[account] -= row.amount
        return found


def daily_balances(campaign: Campaign, fleet_id: int, currency: str) -> dict[int, int]:
    """The balance at the end of each day on which money moved, earliest first.

    Entries are added up in the order that they were made, so each is a balance that the fleet
    really had. Where the day was set back, what she held by then counts from the earlier day.
    """
    query = "SELECT day, amount FROM ledger_entry WHERE fleet_id = ? AND currency = ? ORDER BY id"
    # Keeping an object for each of many thousand rows would set off a full garbage collection.
    days, balances, balance = list[int](), list[int](), 0
    with campaign.reading() as session:
        for day, amount in session.connection().exec_driver_sql(query, (fleet_id, currency)):
            balance += amount
            while days and days[-1] >= day:
                del days[-1], balances[-1]
            days.append(day)
            balances.append(balance)
    return dict(zip(days, balances, strict=True))


def spreadsheet_rows(campaign: Campaign, fleet_id: int | None) -> list[tuple[object, ...]]:
    """The ledger, oldest first. A campaign with its own calendar has a last column of dates."""
    own = own_calendar(campaign)
    heads = "Day", "Fleet", "Entry", "Amount", "Balance", "Currency", *(["Date"] if own else [])
    rows: list[tuple[object, ...]] = [heads]
    for each in reversed(transactions(campaign, fleet_id)):
        sums = as_decimal(each.amount), as_decimal(each.balance)
        date = [own.in_words(each.day)] if own else []
        rows.append((each.day, each.fleet_name, each.text, *sums, each.currency, *date))
    return rows


def enter(campaign: Campaign, fleet_id: int, amount: int, currency: str, text: str) -> None:
    """Enter income in the ledger, or with a negative amount an expense."""
    text = clean_name(text, "description")
    _check_currency(campaign, currency)
    if not amount:
        raise Refusal("Give an amount other than 0.")
    with keeping_books(campaign, f"enter {text}") as bookkeeper:
        fleet = bookkeeper.action.about(bookkeeper.fleet(fleet_id))
        bookkeeper.book(fleet, amount, currency, text)
        verb = "Received" if amount > 0 else "Paid"
        bookkeeper.log(Topic.MONEY, f"{verb} {money(abs(amount), currency)}: {text}", fleet)


def set_treasury(campaign: Campaign, fleet_id: int, balance: int, currency: str) -> None:
    """Overrule what a fleet's treasury holds.

    The difference is entered in the ledger, so that the ledger still adds up.
    """
    _check_currency(campaign, currency)
    with keeping_books(campaign, "overrule the treasury") as bookkeeper:
        fleet = bookkeeper.action.about(bookkeeper.fleet(fleet_id))
        held = _balances(bookkeeper.session, fleet_id)[fleet_id, currency]
        fleet.awaits_treasury = False
        if balance != held:
            bookkeeper.book(fleet, balance - held, currency, "Treasury overruled")
            change = f"{money(balance, currency)} in place of {money(held, currency)}"
            bookkeeper.log(Topic.OVERRULED, f"Treasury: {change}.", fleet)


def set_pays_wages(campaign: Campaign, fleet_id: int, pays: bool) -> None:
    """Start or stop a fleet's wages, whether or not it has a treasury."""
    with keeping_books(campaign, "start wages" if pays else "stop wages") as bookkeeper:
        fleet = bookkeeper.action.about(bookkeeper.fleet(fleet_id))
        if fleet.pays_wages != pays or fleet.awaits_treasury:
            fleet.pays_wages, fleet.awaits_treasury = pays, False
            bookkeeper.log(
                Topic.OVERRULED, f"Wages are {'now' if pays else 'no longer'} paid.", fleet
            )


def _check_currency(campaign: Campaign, currency: str) -> None:
    if currency not in currencies(campaign):
        raise Refusal(f"No ruleset reckons in {currency}.")


def _balances(session: Session, fleet_id: int | None) -> Counter[tuple[int, str]]:
    account = col(LedgerRow.fleet_id), col(LedgerRow.currency)
    query = select(*account, func.sum(LedgerRow.amount)).group_by(*account)
    if fleet_id is not None:
        query = query.where(LedgerRow.fleet_id == fleet_id)
    return Counter({(fleet, currency): held for fleet, currency, held in session.exec(query)})
