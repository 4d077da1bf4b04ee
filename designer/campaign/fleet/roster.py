"""A fleet's list of ships: read as it is looked at, or whole for a spreadsheet."""

from collections.abc import Callable, Sequence
from copy import copy
from enum import StrEnum
from typing import TypeVar, overload

from sqlmodel import Session, col, select

from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.money import as_decimal, hundredths
from designer.campaign.ship import Ship, ship_from
from designer.campaign.totals import hands_aboard, hands_and_costs
from designer.model.condition import HULL
from designer.model.errors import Refusal
from designer.rules.summary import hull_track_of, is_legal, totals
from designer.store.tables import ShipRow

T = TypeVar("T")

_PAGE = 16
_GROUPS = "SELECT group_concat(id) FROM ship WHERE fleet_id = ? GROUP BY {}"
_HEADS = (
    *("Name", "Class", "Ruleset", "Hull", "Legal", "Status", "Ready on day"),
    *("Hull points left", "Hull points", "Hands aboard", "Crew", "Weapons"),
    *("Cost", "Currency", "Notes"),
)


class Alike(StrEnum):
    """What ships must share to have the same class, status or hull points, in SQL."""

    CLASS = "class_name"
    #: With her hull whole, the word for her depends on which other tracks have losses.
    STATUS = f"""
        standing, ready_day IS NULL, json_extract(design, '$.ruleset'),
        CASE WHEN json_extract(losses, '$.{HULL}') THEN '{HULL}'
        ELSE (SELECT group_concat(key) FROM json_each(ship.losses)) END
    """
    HULL_POINTS = f"json_remove(design, '$.name', '$.notes'), json_extract(losses, '$.{HULL}')"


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
        #: Places in `ids`, from the top of the list as it is shown. A page is a run of these.
        self.shown_order: Sequence[int] = range(len(self.ids))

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
            self._read_page(line % len(self))
        if self.ids[line] not in self._read:
            raise Refusal("That ship is no longer in the campaign.")
        return self._read[self.ids[line]]

    def only(self, ids: Sequence[int]) -> "Roster":
        """These of its ships, in this order. They too are read only as they are looked at."""
        part = copy(self)
        part.ids, part.shown_order = list(ids), range(len(ids))
        return part

    def damaged(self) -> "Roster":
        """Those that have lost anything, found without reading the others."""
        query = "SELECT id FROM ship WHERE fleet_id = ? AND losses != '{}'"
        with self._campaign.reading() as session:
            found = set(session.connection().exec_driver_sql(query, (self._fleet_id,)).scalars())
        return self.only([each for each in self.ids if each in found])

    def names(self) -> list[str]:
        """The ships' names in the order of `ids`, without reading the ships."""
        query = "SELECT id, json_extract(design, '$.name') FROM ship WHERE fleet_id = ?"
        with self._campaign.reading() as session:
            rows = session.connection().exec_driver_sql(query, (self._fleet_id,))
            names = {row[0]: row[1] for row in rows}
        return [names.get(each, "") for each in self.ids]

    def by_id(self, ship_id: int) -> Ship:
        return self[self.ids.index(ship_id)]

    def afloat_names(self, like: Ship) -> dict[int, str]:
        """The names, by id, of the ships afloat that are of the same ruleset as this one."""
        query = """
            SELECT id, json_extract(design, '$.name') FROM ship WHERE fleet_id = ?
            AND standing = 'afloat' AND json_extract(design, '$.ruleset') = ? ORDER BY id
        """
        with self._campaign.reading() as session:
            values = (self._fleet_id, like.design.ruleset)
            return {row[0]: row[1] for row in session.connection().exec_driver_sql(query, values)}

    def hands_and_costs(self) -> list[tuple[int, int]]:
        """Each ship's hands aboard and cost, in the order of `ids`, without reading the ships."""
        with self._campaign.reading() as session:
            found = hands_and_costs(session, self._campaign.rulebook, self._fleet_id)
        return [found.get(each, (0, 0)) for each in self.ids]

    def by_group(self, alike: Alike, work_out: Callable[[Ship], T]) -> list[T]:
        """Work something out for each of `ids`, reading only one ship of all that are alike."""
        with self._campaign.reading() as session:
            rows = session.connection().exec_driver_sql(_GROUPS.format(alike), (self._fleet_id,))
            groups = [[int(each) for each in listed.split(",")] for (listed,) in rows]
            self._read_ships(session, [ids[0] for ids in groups])
        found: dict[int, T] = {}
        for ids in groups:
            found |= dict.fromkeys(ids, work_out(self._read[ids[0]]))
        return [
            found[each] if each in found else work_out(self[n]) for n, each in enumerate(self.ids)
        ]

    def _read_page(self, place: int) -> None:
        start = self.shown_order.index(place) // _PAGE * _PAGE
        page = self.shown_order[start : start + _PAGE]
        with self._campaign.reading() as session:
            self._read_ships(session, [self.ids[each] for each in page])

    def _read_ships(self, session: Session, ids: Sequence[int]) -> None:
        if unread := [each for each in ids if each not in self._read]:
            query = select(ShipRow).where(col(ShipRow.id).in_(unread))
            self._read |= {row.id: ship_from(row) for row in session.exec(query)}


def spreadsheet_rows(
    campaign: Campaign, fleet_id: int, *, gm_notes: bool = False
) -> list[tuple[object, ...]]:
    ships = fleets.ships(campaign, fleet_id)
    if not gm_notes:
        return [_HEADS, *(_row(campaign, ship) for ship in ships)]
    rows = ((*_row(campaign, ship), ship.all_gm_notes) for ship in ships)
    return [(*_HEADS, "Game master's notes"), *rows]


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
