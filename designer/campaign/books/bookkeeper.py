"""Keeping the books during an action: storing ships, moving money and writing the log."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple

from sqlmodel import Session, select

from designer.campaign.campaign import Action, Campaign, require
from designer.campaign.money import check_amount
from designer.campaign.ship import Ship, is_among, ship_from, ships_with_people
from designer.campaign.totals import stamp_figures
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.rules.interface import Ruleset
from designer.rules.registry import Rulebook
from designer.rules.summary import with_her_figures
from designer.store.packing import pack_design
from designer.store.row_snapshots import delete_many, insert_many
from designer.store.tables import CalendarRow, FleetRow, LedgerRow, LogRow, RefitRow, ShipRow


class Topic(StrEnum):
    """What a log entry is about."""

    FLEET = "fleet"
    BATTLE = "battle"
    YARD = "yard"
    MONEY = "money"
    CALENDAR = "calendar"
    OVERRULED = "overruled"
    #: The user's own, and the only kind that can be edited.
    NOTE = "note"


class Payment(NamedTuple):
    fleet_id: int
    fleet_name: str
    currency: str
    amount: int


def calendar_row(session: Session) -> CalendarRow:
    return require(session, CalendarRow, 1)


def refit_row(session: Session, ship_id: int) -> RefitRow | None:
    return session.exec(select(RefitRow).where(RefitRow.ship_id == ship_id)).first()


def search_words(entry: LogRow) -> str:
    parts = entry.fleet_name, entry.ship_name, entry.kind, entry.text, entry.gm_notes
    return "\n".join(parts).casefold()


class Bookkeeper:
    def __init__(self, action: Action, rulebook: Rulebook) -> None:
        self.action, self.session, self.rulebook = action, action.session, rulebook
        self.calendar = calendar_row(self.session)
        # The session holds rows weakly, and would read again any that were let go.
        self._fleets: dict[int, FleetRow] = {}
        self._ships: dict[int, ShipRow] = {}

    def rules(self, design: Design) -> Ruleset:
        return self.rulebook[design.ruleset]

    def fleet(self, fleet_id: int) -> FleetRow:
        return self._fleets.setdefault(fleet_id, require(self.session, FleetRow, fleet_id))

    def ship(self, ship_id: int) -> Ship:
        """Read a ship. An undo shows the ship that was last asked for."""
        return ship_from(self.action.about(self._row(ship_id)))

    def ships(self, ship_ids: Sequence[int]) -> list[Ship]:
        """Read many ships in one query."""
        rows = self.session.exec(select(ShipRow).where(is_among(ship_ids)))
        self._ships |= {row.id: row for row in rows}
        return [self.ship(each) for each in ship_ids]

    def unchanged(self, seen: Ship) -> Ship:
        """The ship, if she is still as she was when something was worked out for her."""
        ship = self.ship(seen.id)
        if ship != seen:
            raise Refusal(f"{seen.name} has changed since this was worked out. Start it again.")
        return ship

    def add_ship(self, fleet: FleetRow, design: Design, class_name: str) -> Ship:
        """Add a ship to the fleet.

        She takes a copy of the design, so nothing done to the library can change her.
        """
        row = ShipRow(fleet_id=fleet.id, design=pack_design(design), class_name=class_name)
        stamp_figures(self.rules(design), row, design)
        self.action.about(self.action.add(row))
        self._ships[row.id] = row
        return ship_from(row)

    def store(self, ship: Ship) -> None:
        """Write a ship to her row.

        Every change to a ship's design or condition goes through here.

        Losses past the end of a track are kept, in case the rule that shortened it is changed back.
        """
        rules, row = self.rules(ship.design), self._row(ship.id)
        row.fleet_id, row.design = ship.fleet_id, pack_design(ship.design)
        row.notes, row.standing = ship.notes, ship.standing.value
        row.losses = dict(ship.losses)
        row.ready_day = ship.ready_day if ship.afloat else None
        work = ship.work if row.ready_day is not None else {}
        row.work = {key: min(lost, work[key]) for key, lost in row.losses.items() if key in work}
        stamp_figures(rules, row, ship.design)

    def remove_ships(self, ship_ids: Collection[int]) -> None:
        """Delete these ships. Their drafts go with them. Their entries stay in the log.

        So do the figures of anyone still aboard, so that the log can bring her back.
        """
        ship_ids = set(ship_ids)
        for ship in ships_with_people(self.session, ship_ids):
            rules = self.rules(ship.design)
            people = "; ".join(with_her_figures(rules, each) for each in ship.design.company)
            self.log(Topic.FLEET, f"Left the campaign with her: {people}.", ship)
        for draft in self.session.exec(select(RefitRow)).all():
            if draft.ship_id in ship_ids:
                self.session.delete(draft)
        delete_many(self.session, ShipRow, ship_ids)

    def log(self, topic: Topic, text: str, about: Ship | FleetRow | None) -> LogRow:
        """Write an entry in the log.

        A ship's entry is her fleet's too. One about neither is the whole campaign's.
        """
        ship = about if isinstance(about, Ship) else None
        fleet = self.fleet(about.fleet_id) if isinstance(about, Ship) else about
        entry = LogRow(
            day=self.calendar.day,
            fleet_id=fleet.id if fleet else None,
            fleet_name=fleet.name if fleet else "",
            ship_id=ship.id if ship else None,
            ship_name=ship.name if ship else "",
            kind=topic.value,
            # A sentence may end in a name that has a full stop of its own.
            text=re.sub(r"(?<!\.)\.\.(?= |$)", ".", text),
            words="",
        )
        entry.words = search_words(entry)
        self.session.add(entry)
        return entry

    def book(self, fleet: FleetRow, amount: int, currency: str, text: str) -> None:
        """Enter a sum in the fleet's ledger.

        Money paid out is negative. A treasury may run into debt. The first money that comes in
        gives a new fleet its treasury, and so starts its wages.
        """
        if amount > 0:
            fleet.awaits_treasury = False
        self.book_all([Payment(fleet.id, fleet.name, currency, amount)], text)

    def book_all(self, payments: Sequence[Payment], text: str) -> None:
        for payment in payments:
            check_amount(payment.amount, payment.currency)
        entry = {"day": self.calendar.day, "text": text}
        rows = [payment._asdict() | entry for payment in payments if payment.amount]
        insert_many(self.session, LedgerRow, rows)

    def _row(self, ship_id: int) -> ShipRow:
        return self._ships.setdefault(ship_id, require(self.session, ShipRow, ship_id))


@contextmanager
def keeping_books(campaign: Campaign, name: str) -> Iterator[Bookkeeper]:
    """Open one action on the campaign, and give the bookkeeper that writes for it."""
    with campaign.action(name) as action:
        yield Bookkeeper(action, campaign.rulebook)
