"""Buying and selling ships."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from designer.campaign.books.bookkeeper import keeping_books
from designer.campaign.campaign import Campaign
from designer.campaign.fleet.fleets import build, fleet_named, in_words
from designer.campaign.money import hundredths, percent_of
from designer.campaign.personnel import move_everyone
from designer.campaign.ship import Ship, unpaid_losses
from designer.campaign.yard.quotes import Item, Quote, ready_day, require_afloat, settle
from designer.model.condition import Losses, Service, Track
from designer.model.design import Design, Mount
from designer.rules.common import YARD
from designer.rules.interface import Ruleset
from designer.rules.summary import totals


def resale(rules: Ruleset, price: int) -> int:
    return percent_of(price, _resale_percent(rules))


def repair_bill(tracks: Iterable[Track], losses: Losses) -> int:
    damaged = (track for track in tracks if track.service is Service.REPAIR)
    return sum(hundredths(track.price, track.size - track.left(losses)) for track in damaged)


def mount_price(rules: Ruleset, design: Design, mount: Mount) -> int:
    stats = rules.fitting.mount_stats(design, mount)
    return hundredths(next(stat.value or 0 for stat in stats if stat.key == "cost"))


def worth(rules: Ruleset, ship: Ship) -> dict[str, int]:
    """What each weapon would fetch, by its mount's id, and under "" the rest of her.

    Each is the resale share of its price less its own repairs, and never below nothing. So she
    fetches the same whole as in pieces, and to strip a wreck before selling her gains nothing.
    """
    design, unpaid = ship.design, unpaid_losses(rules, ship)
    tracks = rules.upkeep.tracks(design)
    values = {m.id: resale(rules, mount_price(rules, design, m)) for m in design.mounts}
    values[""] = _sound_value(rules, design) - sum(values.values())
    return {
        part: max(0, value - repair_bill((t for t in tracks if t.mount_id == part), unpaid))
        for part, value in values.items()
    }


def purchase_quote(rules: Ruleset, design: Design) -> Quote:
    price = hundredths(totals(rules, design).cost)
    return Quote(rules.about.currency, (Item("New, armed, manned and supplied", price),))


def buy(campaign: Campaign, fleet_name: str, name: str, design: Design, quote: Quote) -> int:
    with keeping_books(campaign, f"buy {name.strip()}") as bookkeeper:
        ship = build(bookkeeper, fleet_named(bookkeeper.action, fleet_name), design, name)
        bookkeeper.store(
            replace(ship, ready_day=ready_day(ship, bookkeeper.calendar.day, quote.terms.days))
        )
        settle(bookkeeper, ship, "Purchase", quote)
        return ship.id


def sale_quote(rules: Ruleset, ship: Ship) -> Quote:
    """What a ship would sell for.

    A share of her price, less the repairs that she needs and that are not yet paid for.
    """
    require_afloat(ship)
    value = _sound_value(rules, ship.design)
    but = ", without her named people" * bool(ship.design.company)
    items = [Item(f"{_resale_percent(rules)}% of her price{but}", -value)]
    if (less := value - sum(worth(rules, ship).values())) > 0:
        items.append(Item("Less for her damage", less))
    return Quote(rules.about.currency, tuple(items))


def sell(
    campaign: Campaign,
    sales: Sequence[tuple[Ship, Quote]],
    people_to: Mapping[int, int] | None = None,
) -> None:
    """`people_to` has the ship that each one's named people join, by her id."""
    with keeping_books(campaign, f"sell {in_words([ship for ship, _ in sales])}") as bookkeeper:
        for seen, quote in sales:
            ship = bookkeeper.unchanged(seen)
            move_everyone(bookkeeper, ship, (people_to or {}).get(ship.id))
            settle(bookkeeper, ship, "Sale", quote)
            bookkeeper.remove_ships([ship.id])


def _sound_value(rules: Ruleset, design: Design) -> int:
    """Named people are not for sale, or their free levels would make money."""
    return resale(rules, hundredths(totals(rules, design.with_company(())).cost))


def _resale_percent(rules: Ruleset) -> int:
    return rules.catalogue.only(YARD).values.whole("resale_percent")
