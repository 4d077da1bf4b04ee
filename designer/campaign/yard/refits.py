"""Refits. The draft is kept in the campaign, so that its edits can be undone and outlast a quit."""

from collections import Counter
from dataclasses import dataclass, replace

from sqlmodel import col, select

from designer.campaign.books.bookkeeper import Topic, keeping_books, refit_row
from designer.campaign.campaign import Campaign, require
from designer.campaign.ship import Ship, ship_from
from designer.campaign.yard.quotes import Quote, ready_day, require_afloat, settle
from designer.campaign.yard.refit_quote import refitted
from designer.model.design import NO_POST, Design, Person
from designer.model.errors import Refusal
from designer.store.packing import pack_design, unpack_design
from designer.store.tables import RefitRow, ShipRow

REFITS = str(RefitRow.__tablename__)


@dataclass(frozen=True)
class Refit:
    id: int
    ship: Ship
    draft: Design


def refits(campaign: Campaign) -> dict[int, Refit]:
    """Every unfinished draft, by its id."""
    query = select(RefitRow, ShipRow).join(ShipRow).order_by(col(RefitRow.id))
    with campaign.reading() as session:
        return {row.id: _refit(row, ship_from(ship)) for row, ship in session.exec(query)}


def _refit(row: RefitRow, ship: Ship) -> Refit:
    """The draft with the ship's people as they now are. It has a say only in their posts.

    While it lies open they may gain levels, die or leave, and it must not bring them back.
    """
    draft = unpack_design(row.design)
    drafted, people, newcomers = list(draft.company), [], []
    for person in ship.design.company:
        if earlier := next((each for each in drafted if each.name == person.name), None):
            drafted.remove(earlier)
            people.append(replace(person, post=earlier.post))
        else:
            newcomers.append(person)
    taken = {person.post for person in people}
    people += [replace(each, post=NO_POST) if each.post in taken else each for each in newcomers]
    return Refit(row.id, ship, draft.with_company(people))


def _roster(design: Design) -> Counter[Person]:
    return Counter(replace(person, post=NO_POST) for person in design.company)


def drafted_ship_ids(campaign: Campaign) -> set[int]:
    with campaign.reading() as session:
        return set(session.exec(select(RefitRow.ship_id)))


def start_refit(campaign: Campaign, ship_id: int) -> int:
    """Open a draft of a ship's refit.

    If she has an unfinished draft, that is the one that goes on.
    """
    with keeping_books(campaign, "start a refit") as bookkeeper:
        ship = bookkeeper.ship(ship_id)
        require_afloat(ship)
        bookkeeper.action.name = f"start refitting {ship.name}"
        row = refit_row(bookkeeper.session, ship_id) or bookkeeper.action.add(
            RefitRow(ship_id=ship_id, design=pack_design(ship.design))
        )
        return bookkeeper.action.about(row).id


def update_draft(
    campaign: Campaign, refit_id: int, draft: Design, what: str, run_key: object = None
) -> None:
    with campaign.action(what, None if run_key is None else (REFITS, refit_id, run_key)) as action:
        row = action.about(require(action.session, RefitRow, refit_id))
        if draft.hull != row.design["hull"]:
            raise Refusal("A refit cannot change her hull. Buy a new ship, and sell this one.")
        if _roster(draft) != _roster(
            ship_from(require(action.session, ShipRow, row.ship_id)).design
        ):
            raise Refusal(
                "A refit changes only her people's posts. To add, dismiss or change someone, "
                "choose Company… in Fleets, which takes no time."
            )
        row.design = pack_design(draft)


def discard(campaign: Campaign, refit_id: int) -> None:
    with campaign.action("discard a refit") as action:
        row = action.about(require(action.session, RefitRow, refit_id))
        action.name = f"discard the refit of {row.design['name']}"
        action.session.delete(row)


def carry_out(campaign: Campaign, refit: Refit, quote: Quote) -> None:
    """Pay for a refit and apply it.

    She takes the new design at once, and stays in the yard for the days that it takes.
    """
    with keeping_books(campaign, f"refit {refit.ship.name}") as bookkeeper:
        ship, row = (
            bookkeeper.unchanged(refit.ship),
            require(bookkeeper.session, RefitRow, refit.id),
        )
        require_afloat(ship)
        if _refit(row, ship).draft != refit.draft:
            raise Refusal("The draft has changed since this was worked out. Start it again.")
        rules = bookkeeper.rules(ship.design)
        after = replace(
            refitted(rules, ship, refit.draft),
            ready_day=ready_day(ship, bookkeeper.calendar.day, quote.terms.days),
        )
        bookkeeper.store(after)
        bookkeeper.session.delete(row)
        settle(bookkeeper, after, "Refit", quote)
        if after.name != ship.name:
            bookkeeper.log(Topic.FLEET, f"Renamed from {ship.name} to {after.name}.", after)
