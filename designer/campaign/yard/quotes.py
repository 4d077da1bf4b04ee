"""What the yard asks for a job: shown first, open to being overruled, and then settled."""

import math
from dataclasses import dataclass, replace

from designer.campaign.books.bookkeeper import Bookkeeper, Topic
from designer.campaign.books.calendar import MAX_DAYS
from designer.campaign.money import money
from designer.campaign.ship import Ship
from designer.model.errors import Refusal
from designer.model.words import counted


@dataclass(frozen=True)
class Item:
    text: str
    #: In hundredths. It is negative where the yard pays.
    cost: int = 0
    days: float = 0


@dataclass(frozen=True)
class Terms:
    cost: int
    days: int


@dataclass(frozen=True)
class Quote:
    currency: str
    items: tuple[Item, ...]
    #: What the game master put in place of the yard's terms.
    overruled: Terms | None = None

    @property
    def asked(self) -> Terms:
        """The price and days that the yard asks.

        The yard does one thing after another, and a day begun is a day.
        """
        days = math.ceil(round(sum(item.days for item in self.items), 6))
        return Terms(sum(item.cost for item in self.items), min(days, MAX_DAYS))

    @property
    def terms(self) -> Terms:
        return self.overruled or self.asked

    def at(self, terms: Terms | None) -> "Quote":
        return replace(self, overruled=terms)


def require_afloat(ship: Ship) -> None:
    if not ship.afloat:
        raise Refusal(f"{ship.name} is {ship.standing_word}, so the yard can do nothing with her.")


def ready_day(ship: Ship, today: int, days: int) -> int | None:
    """The day on which the ship would leave the yard.

    New work waits for whatever is already in hand.
    """
    return max(today, ship.ready_day or today) + days if days else ship.ready_day


def settle(bookkeeper: Bookkeeper, ship: Ship, job: str, quote: Quote) -> None:
    """Move the money, and log the job and any overruling of its terms."""
    terms, asked, currency = quote.terms, quote.asked, quote.currency
    if not 0 <= terms.days <= MAX_DAYS:
        raise Refusal(f"The yard takes 0 to {MAX_DAYS:,} days over a job.")
    bookkeeper.book(bookkeeper.fleet(ship.fleet_id), -terms.cost, currency, f"{job}: {ship.name}")
    items = "; ".join(item.text for item in quote.items)
    bookkeeper.log(
        Topic.YARD, f"{job}, {_in_words(terms, currency)}." + f" {items}." * bool(items), ship
    )
    if terms != asked:
        change = f"{_in_words(terms, currency)}, in place of {_in_words(asked, currency)}"
        bookkeeper.log(Topic.OVERRULED, f"{job}: {change}.", ship)


def _in_words(terms: Terms, currency: str) -> str:
    paid = f"{money(abs(terms.cost), currency)} {'received' if terms.cost < 0 else 'paid'}"
    return (paid if terms.cost else "free") + f", {counted(terms.days, 'day')}" * (terms.days > 0)
