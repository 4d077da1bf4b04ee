"""Changing the named people of a fleet's ships. It takes no refit and no time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from designer.campaign.books.bookkeeper import Bookkeeper, Topic, keeping_books
from designer.campaign.campaign import Campaign
from designer.campaign.money import hundredths
from designer.campaign.ship import Ship
from designer.model.design import CAPTAIN, NO_POST, Design, Person
from designer.model.errors import Refusal
from designer.rules import company
from designer.rules.interface import Ruleset
from designer.rules.naming import figures_in_words, post_name
from designer.rules.summary import totals


@dataclass(frozen=True)
class Transfer:
    person: Person
    #: The id of the ship that she joins.
    ship_id: int


def engagement_fee(
    rules: Ruleset, before: Design, after: Design, transfers: Sequence[Transfer] = ()
) -> int:
    """What her newcomers' skill costs, in hundredths.

    Those already aboard gain their levels free, and nothing is paid back for one who leaves.
    """
    earlier = {person.name: person for person in before.company}
    people = (*after.company, *(each.person for each in transfers))
    priced = replace(after, company=tuple(earlier.get(each.name, each) for each in people))
    return max(0, hundredths(totals(rules, priced).cost - totals(rules, before).cost))


def change_company(
    campaign: Campaign, seen: Ship, design: Design, transfers: Sequence[Transfer] = ()
) -> None:
    """Store her design with its people changed, and put those who leave aboard other ships."""
    if design == seen.design and not transfers:
        return
    with keeping_books(campaign, f"change the company of {seen.name}") as bookkeeper:
        rules = bookkeeper.rules(design)
        for transfer in transfers:
            _send(bookkeeper, seen, transfer)
        ship = bookkeeper.unchanged(seen)
        bookkeeper.store(replace(ship, design=design))
        if said := " ".join(_changes(rules, ship.design, design, transfers)):
            bookkeeper.log(Topic.FLEET, said, ship)
        fee = engagement_fee(rules, ship.design, design, transfers)
        fleet = bookkeeper.fleet(ship.fleet_id)
        bookkeeper.book(fleet, -fee, rules.about.currency, f"Engaging people: {ship.name}")


def move_everyone(bookkeeper: Bookkeeper, ship: Ship, to_id: int | None) -> None:
    """Put the people of a ship that is about to go aboard another, if one was chosen."""
    if to_id is not None:
        for person in ship.design.company:
            _send(bookkeeper, ship, Transfer(person, to_id))
        bookkeeper.store(replace(ship, design=ship.design.with_company(())))


def _send(bookkeeper: Bookkeeper, ship: Ship, transfer: Transfer) -> None:
    other, name = bookkeeper.ship(transfer.ship_id), transfer.person.name
    check_transfer(ship, other)
    joined = company.signed_on(other.design, replace(transfer.person, post=NO_POST))
    bookkeeper.store(replace(other, design=joined))
    bookkeeper.log(Topic.FLEET, f"{name} came aboard from {ship.name}.", other)
    bookkeeper.log(Topic.FLEET, f"{name} left for {other.name}.", ship)


def check_transfer(ship: Ship, to: Ship) -> None:
    if to.id == ship.id:
        raise Refusal(f"She is aboard {ship.name} already.")
    if not to.afloat:
        raise Refusal(f"{to.name} is {to.standing_word}, so nobody can join her.")
    if to.design.ruleset != ship.design.ruleset:
        raise Refusal(f"{to.name} is a ship of another ruleset.")


def missing(before: Design, after: Design) -> list[Person]:
    """The people of the first company who are not in the second just as they were."""
    return list((Counter(before.company) - Counter(after.company)).elements())


def _changes(
    rules: Ruleset, before: Design, after: Design, transfers: Sequence[Transfer]
) -> Iterator[str]:
    earlier = {person.name: person for person in missing(before, after)}
    for person in missing(after, before):
        old, figures = earlier.pop(person.name, None), figures_in_words(rules, person)
        if old is None:
            yield f"{person.name} joined the company{f' ({figures})' * bool(figures)}."
        elif old.figures != person.figures:
            yield f"{person.name}: {figures_in_words(rules, old)} → {figures}."
        if old and old.player != person.player:
            yield f"{person.name} is {'now' if person.player else 'no longer'} a player's."
        if person.post != (old.post if old else NO_POST):
            post = post_name(rules.catalogue, after, person.post)
            yield f"{person.name} {'took command' if person.post == CAPTAIN else f'→ {post}'}."
    moved = {each.person.name for each in transfers}
    yield from (f"{name} left the company." for name in earlier if name not in moved)
