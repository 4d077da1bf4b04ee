"""Fleets as the campaign holds them, to write to a file or to compare with one."""

import json
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from sqlmodel import Session

from designer.campaign.books.bookkeeper import calendar_row
from designer.exchange.fleet_text import FleetInFile, ShipInFile
from designer.store.packing import unpack_design

_ONE_OR_ALL = "(:fleet IS NULL OR {} = :fleet)"
_FLEETS = f"""
    SELECT id, name, notes, pays_wages, gm_notes FROM fleet WHERE {_ONE_OR_ALL.format("id")}
"""
_SHIPS = f"""
    SELECT fleet_id, ship.id, ship.design, class_name, notes, standing, losses, ready_day, work,
        refit.id IS NOT NULL, gm_notes
    FROM ship LEFT JOIN refit ON refit.ship_id = ship.id
    WHERE {_ONE_OR_ALL.format("fleet_id")} ORDER BY ship.id
"""
_TREASURIES = f"""
    SELECT fleet_id, currency, sum(amount) FROM ledger_entry
    WHERE {_ONE_OR_ALL.format("fleet_id")} GROUP BY fleet_id, currency HAVING sum(amount)
"""


class StoredShip(NamedTuple):
    """A ship's row.

    Her design and losses are left as JSON, so that thousands are quick to fetch.
    """

    id: int
    design: str
    class_name: str
    notes: str
    standing: str
    losses: str
    ready_day: int | None
    work: str
    has_draft: bool
    gm_notes: str

    def record(self, today: int) -> ShipInFile:
        design = unpack_design(json.loads(self.design))
        days = None if self.ready_day is None else max(0, self.ready_day - today)
        losses, work = json.loads(self.losses), json.loads(self.work)
        return ShipInFile(
            design, self.class_name, self.notes, self.standing, losses, days, work, self.gm_notes
        )


@dataclass(frozen=True)
class StoredFleet:
    id: int
    name: str
    notes: str
    pays_wages: bool
    #: Hundredths, by each currency that it has or owes any of.
    treasury: dict[str, int]
    ships: list[StoredShip]
    today: int
    gm_notes: str

    def record(self) -> FleetInFile:
        ships = [ship.record(self.today) for ship in self.ships]
        return FleetInFile(
            self.name, self.notes, self.pays_wages, self.treasury, ships, self.gm_notes
        )


def stored_fleets(session: Session, fleet_id: int | None = None) -> list[StoredFleet]:
    """Every fleet, or only the one with this id."""
    query, chosen = session.connection().exec_driver_sql, {"fleet": fleet_id}
    ships: dict[int, list[StoredShip]] = defaultdict(list)
    for fleet, *columns in query(_SHIPS, chosen).all():
        ships[fleet].append(StoredShip(*columns))
    treasuries: dict[int, dict[str, int]] = defaultdict(dict)
    for fleet, currency, held in query(_TREASURIES, chosen).all():
        treasuries[fleet][currency] = held
    today = calendar_row(session).day
    return [
        StoredFleet(each, name, notes, bool(pays), treasuries[each], ships[each], today, secret)
        for each, name, notes, pays, secret in query(_FLEETS, chosen).all()
    ]
