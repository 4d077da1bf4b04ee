"""Repairing, resupplying and hiring: putting points back on a ship's tracks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from designer.campaign.books.bookkeeper import keeping_books
from designer.campaign.campaign import Campaign
from designer.campaign.fleet.fleets import in_words
from designer.campaign.money import hundredths
from designer.campaign.ship import Ship, unpaid_losses, within
from designer.campaign.yard.quotes import Item, Quote, Terms, ready_day, require_afloat, settle
from designer.model.condition import Losses, Service, Track
from designer.model.errors import Refusal
from designer.rules.interface import Ruleset
from designer.rules.naming import track_name


@dataclass(frozen=True)
class Order:
    #: As she was when the quote was made.
    ship: Ship
    service: Service
    points: Losses
    quote: Quote

    def at(self, terms: Terms | None) -> "Order":
        return replace(self, quote=self.quote.at(terms))


def wanting(rules: Ruleset, ship: Ship, service: Service) -> dict[Track, int]:
    """The points that this service could put right, less any that the yard has in hand."""
    tracks, lost = rules.upkeep.tracks(ship.design), unpaid_losses(rules, ship)
    return {
        track: lost[track.key] for track in tracks if track.service is service and track.key in lost
    }


def order(rules: Ruleset, ship: Ship, service: Service, only: Losses | None = None) -> Order:
    """Draw up an order for all that she wants, or else only so many points of each track."""
    require_afloat(ship)
    points, items = {}, []
    for track, lost in wanting(rules, ship, service).items():
        count = lost if only is None else min(lost, only.get(track.key, 0))
        if count > 0:
            points[track.key] = count
            text = f"{track_name(rules, ship.design, track)} × {count:,}"
            items.append(Item(text, hundredths(track.price, count), track.days * count))
    return Order(ship, service, points, Quote(rules.about.currency, tuple(items)))


def place_orders(campaign: Campaign, orders: Sequence[Order]) -> None:
    """Give orders to the yard: for any ships, one order for each service.

    They are paid for now. Work that takes days is done when the calendar gets there.
    """
    orders = [each for each in orders if each.points]
    if not orders:
        raise Refusal("Nothing has been ordered.")
    ships = list({each.ship.id: each.ship for each in orders}.values())
    service, *others = {each.service for each in orders}
    verb = "make ready" if others else "hire for" if service is Service.HIRE else service
    with keeping_books(campaign, f"{verb} {in_words(ships)}") as bookkeeper:
        for each in orders:
            bookkeeper.unchanged(each.ship)
        for each in orders:
            ship, days = bookkeeper.ship(each.ship.id), each.quote.terms.days
            lost = within(bookkeeper.rules(ship.design).upkeep.tracks(ship.design), ship.losses)
            if days:
                work = Counter(ship.work) + Counter(each.points)
                done = ready_day(ship, bookkeeper.calendar.day, days)
                bookkeeper.store(replace(ship, losses=lost, work=work, ready_day=done))
            else:
                bookkeeper.store(replace(ship, losses=Counter(lost) - Counter(each.points)))
            settle(bookkeeper, ship, each.service.capitalize(), each.quote)
