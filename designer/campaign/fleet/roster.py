"""A fleet's list of ships: read as it is looked at, or whole for a spreadsheet."""

from collections.abc import Callable, Sequence
from typing import TypeVar, overload

from sqlmodel import col, select

from designer.campaign.campaign import Campaign, require
from designer.campaign.fleet import fleets
from designer.campaign.money import as_decimal, hundredths
from designer.campaign.ship import Ship, ship_from
from designer.campaign.totals import hands_aboard
from designer.model.errors import Refusal
from designer.rules.summary import hull_track_of, is_legal, totals
from designer.store.tables import ShipRow

T = TypeVar("T")

_PAGE = 16
_SISTERS = """
    SELECT group_concat(id) FROM ship WHERE fleet_id = ?
    GROUP BY json_remove(design, '$.name', '$.notes'), class_name, losses, standing, ready_day
"""
_HEADS = (
    *("Name", "Class", "Ruleset", "Hull", "Legal", "Status", "Ready on day"),
    *("Hull points left", "Hull points", "Hands aboard", "Crew", "Weapons"),
    *("Cost", "Currency", "Notes"),
)


class Roster(Sequence[Ship]):
    """Holds the ids, and reads ships a page at a time. Make a new one when ships change."""

    def __init__(self, campaign: Campaign, fleet_id: int | None) -> None:
        self._campaign, self._fleet_id = campaign, fleet_id
        self._read: dict[int, Ship] = {}
        # One string of ids comes out of SQLite many times sooner than a row for each.
        query = "SELECT group_concat(id) FROM ship WHERE fleet_id = ?"
        with campaign.reading() as session:
            listed = session.connection().exec_driver_sql(query, (fleet_id,)).scalar()
        self.ids = sorted(map(int, listed.split(","))) if listed else []

    def __len__(self) -> int:
        return len(self.ids)

    @overload
    def __getitem__(self, line: int) -> Ship: ...

    @overload
    def __getitem__(self, line: slice) -> list[Ship]: ...

    def __getitem__(self, line: int | slice) -> Ship | list[Ship]:
        if isinstance(line, slice):
            return [self[each] for each in range(len(self))[line]]
        if self.ids[line] not in self._read:
            self._read_page(line % len(self) // _PAGE * _PAGE)
        if self.ids[line] not in self._read:
            raise Refusal("That ship is no longer in the campaign.")
        return self._read[self.ids[line]]

    def names(self) -> list[str]:
        """In the order of `ids`, without reading the ships."""
        query = "SELECT id, json_extract(design, '$.name') FROM ship WHERE fleet_id = ?"
        with self._campaign.reading() as session:
            rows = session.connection().exec_driver_sql(query, (self._fleet_id,))
            names = {row[0]: row[1] for row in rows}
        return [names.get(each, "") for each in self.ids]

    def by_sisters(self, work_out: Callable[[Ship], T]) -> list[T]:
        """For each of `ids`, something that her name has no part in. Few ships need be read."""
        found: dict[int, T] = {}
        with self._campaign.reading() as session:
            for (listed,) in session.connection().exec_driver_sql(_SISTERS, (self._fleet_id,)):
                ids = [int(each) for each in listed.split(",")]
                found |= dict.fromkeys(ids, work_out(ship_from(require(session, ShipRow, ids[0]))))
        return [
            found[each] if each in found else work_out(self[n]) for n, each in enumerate(self.ids)
        ]

    def _read_page(self, start: int) -> None:
        query = select(ShipRow).where(col(ShipRow.id).in_(self.ids[start : start + _PAGE]))
        with self._campaign.reading() as session:
            self._read |= {row.id: ship_from(row) for row in session.exec(query)}


def spreadsheet_rows(campaign: Campaign, fleet_id: int) -> list[tuple[object, ...]]:
    return [_HEADS, *(_row(campaign, ship) for ship in fleets.ships(campaign, fleet_id))]


def _row(campaign: Campaign, ship: Ship) -> tuple[object, ...]:
    design, rules = ship.design, campaign.rulebook[ship.design.ruleset]
    hull, figures = hull_track_of(rules, design), totals(rules, design)
    return (
        *(ship.name, ship.class_name, rules.about.name, rules.catalogue.hulls[design.hull].name),
        *("yes" if is_legal(rules, design) else "no", ship.status.value, ship.ready_day),
        *(hull.left(ship.losses), hull.size),
        *(hands_aboard(rules, design, ship.losses), figures.crew, len(design.mounts)),
        *(as_decimal(hundredths(figures.cost)), rules.about.currency, ship.notes),
    )
