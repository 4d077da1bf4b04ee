"""A very large campaign to measure speed on, written many rows at a time."""

from pathlib import Path
from typing import Any

from sqlmodel import insert

from designer.campaign.books.bookkeeper import Topic, keeping_books
from designer.campaign.create import create_campaign
from designer.campaign.totals import stamp_figures
from designer.exchange.stock_designs import stock_designs
from designer.model.condition import HULL
from designer.model.design import Design
from designer.rules.interface import Ruleset
from designer.store.packing import pack_design
from designer.store.tables import FleetRow, LedgerRow, LogRow, ShipRow

_DAYS = 3650
_LOG_ENTRIES_A_TRANSACTION = 5
_ENTRY = "Fell in with a stranger off the point, and lost her in the night."


def build_large_campaign(path: Path, fleet_count: int, ship_count: int, entry_count: int) -> None:
    """Make a ten-year campaign with ships of every stock design, a third of them damaged."""
    with create_campaign(path) as campaign, keeping_books(campaign, "fill") as bookkeeper:
        bookkeeper.calendar.day = _DAYS
        fleets = [
            bookkeeper.action.add(FleetRow(name=f"Fleet {n + 1}", awaits_treasury=False))
            for n in range(fleet_count)
        ]
        kinds = [
            _ship(bookkeeper.rules(design), design, lost)
            for lost in (0, 0, 1)
            for design in stock_designs()
        ]
        ships: list[dict[str, Any]] = []
        entries, transactions = [], []
        for number in range(ship_count):
            kind, fleet = kinds[number % len(kinds)], fleets[number * fleet_count // ship_count]
            design = kind["design"] | {"name": f"Ship {number + 1}"}
            ships.append(kind | {"id": number + 1, "fleet_id": fleet.id, "design": design})
        for number in range(entry_count):
            ship = ships[number * 37 % ship_count]
            fleet, name = bookkeeper.fleet(ship["fleet_id"]), ship["design"]["name"]
            entry = {"day": 1 + number * _DAYS // entry_count, "text": _ENTRY}
            entry |= {"fleet_id": fleet.id, "fleet_name": fleet.name}
            words = f"{fleet.name}\n{name}\n{Topic.NOTE}\n{_ENTRY}".casefold()
            about = {"ship_id": ship["id"], "ship_name": name, "kind": Topic.NOTE.value}
            entries.append(entry | about | {"words": words})
            if number % _LOG_ENTRIES_A_TRANSACTION == 0:
                currency = bookkeeper.rulebook[ship["design"]["ruleset"]].about.currency
                transactions.append(entry | {"currency": currency, "amount": number % 9973 - 4000})
        for table, rows in ((ShipRow, ships), (LogRow, entries), (LedgerRow, transactions)):
            bookkeeper.session.connection().execute(insert(table), rows)


def _ship(rules: Ruleset, design: Design, lost: int) -> dict[str, Any]:
    row = ShipRow(fleet_id=0, design=pack_design(design), class_name=design.name)
    row.losses = {HULL: lost} if lost else {}
    stamp_figures(rules, row, design)
    return row.model_dump(exclude={"id"})
