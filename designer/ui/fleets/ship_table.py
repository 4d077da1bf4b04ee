"""The table of a fleet's ships. It goes by ids, so only the ships on show are ever read."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QResizeEvent, QShowEvent

from designer.campaign.fleet.roster import Alike, Roster
from designer.campaign.money import hundredths, money
from designer.campaign.ship import Ship, Status, status_word
from designer.campaign.totals import hands_aboard
from designer.model.collation import sort_key
from designer.model.words import figure
from designer.rules.interface import Ruleset
from designer.rules.summary import hull_track_of, is_legal, totals
from designer.ui.kit.tables.busy_table import BusyTable
from designer.ui.kit.tables.table import Column, Index
from designer.ui.ship_widgets.thumbnails import ConditionCell, Portrait, PortraitCell, Words
from designer.ui.workspace import Workspace

_NAME, _CLASS, _HULL, _CREW, _COST = 0, 1, 3, 4, 5
#: In a narrower table the class has no column, and is written under the name.
_LEAST_WIDTH_FOR_CLASS = 820
#: The cost, which her panel gives too, makes way before her picture and name have less than this.
_LEAST_WIDTH_FOR_NAME = 230
_LEAST_BAR = 60
_FADED = 0.65

#: The mark and the colour of each status.
LOOKS = {
    Status.READY: ("✔", "good"),
    Status.DAMAGED: ("⚠", "caution"),
    Status.UNDER_REPAIR: ("⚒", "caution"),
    Status.CAPTURED: ("⚑", "bad"),
    Status.SUNK: ("✖", "bad"),
}


def status_text(rules: Ruleset, ship: Ship) -> str:
    return f"{LOOKS[ship.status][0]} {status_word(rules, ship).capitalize()}"


class _ShipCell(PortraitCell[Ship]):
    """A ship that the fleet has lost is faded."""

    def paint_content(self, painter: QPainter, box: QRectF, index: Index, words: Words) -> None:
        if not self._table.row_on(index.row()).afloat:
            painter.setOpacity(_FADED)
        super().paint_content(painter, box, index, words)


@dataclass(frozen=True)
class _Figures:
    legal: bool
    hull: str
    crew: str
    cost: str
    #: The shares that are left.
    hull_left: float
    crew_left: float


class ShipTable(BusyTable[Ship]):
    def __init__(self, workspace: Workspace) -> None:
        columns: list[Column[Ship]] = [
            Column("Name", self._name, wide=True, colour=self._name_colour),
            Column("Class", lambda ship: ship.class_name),
            Column("Status", self._status, colour=lambda ship: LOOKS[ship.status][1]),
            Column("Hull", lambda ship: self._figures(ship).hull, numeric=True),
            Column("Crew", lambda ship: self._figures(ship).crew, numeric=True),
            Column("Cost", lambda ship: self._figures(ship).cost, numeric=True),
        ]
        super().__init__("Ships", columns, "No ships yet. Choose Add ship.", several=True)
        self._workspace = workspace
        self._ids: list[int] = []
        self._drafted: Collection[int] = ()
        self._known: dict[int, tuple[Ship, Ruleset, _Figures]] = {}
        self._portraits = _ShipCell(self, self._portrait)
        cells = {
            _NAME: self._portraits,
            _HULL: ConditionCell(self, lambda ship: self._figures(ship).hull_left),
            _CREW: ConditionCell(self, lambda ship: self._figures(ship).crew_left),
        }
        for column, cell in cells.items():
            self.setItemDelegateForColumn(column, cell)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setColumnHidden(_CLASS, self.width() < _LEAST_WIDTH_FOR_CLASS)
        super().resizeEvent(event)
        for column in (_HULL, _CREW):
            self.resizeColumnToContents(column)
        self._share_room()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._share_room()

    def _share_room(self) -> None:
        """Give a small fleet large pictures, and keep room for them in a narrow table."""
        self._portraits.fit_rows(len(self.rows), self.height() - self.height_for(0))
        taken = sum(map(self.columnWidth, range(_CLASS, _COST))) + self.sizeHintForColumn(_COST)
        self.setColumnHidden(
            _COST, self.isVisible() and self.width() - taken < _LEAST_WIDTH_FOR_NAME
        )

    def height_wanted(self, room: int) -> int:
        """The height of all its rows, once they have grown as far as they will in this room."""
        self._portraits.fit_rows(len(self.rows), room - self.height_for(0))
        return self.height_for(len(self.rows))

    def sizeHintForColumn(self, column: int) -> int:
        least = max(_LEAST_BAR, self.width() // 9) if column in (_HULL, _CREW) else 0
        return max(least, super().sizeHintForColumn(column))

    def show_roster(self, roster: Roster, drafted: Collection[int]) -> None:
        """List a fleet's ships.

        The selection stays, or else goes to the ship that has taken its place.
        """
        lines, chosen = self.selected_lines(), set(self.selected_ids())
        same_fleet = not set(self._ids[:2] + self._ids[-2:]).isdisjoint(roster.ids)
        self._ids, self._drafted = roster.ids, drafted
        self.show_rows(roster)
        self._share_room()
        line = min(lines[0], len(roster) - 1) if lines and same_fleet else 0
        if staying := chosen.intersection(roster.ids):
            self.select_ids(staying)
        else:
            self.select_places(self._model.places[line : line + 1])

    def lists(self, ship_id: int) -> bool:
        return ship_id in self._ids

    def selected_ids(self) -> list[int]:
        return [self._ids[place] for place in self.selected_places()]

    def selected_ships(self) -> Roster:
        """Unlike `selected`, it costs nothing to count them, however many there are."""
        assert isinstance(self.rows, Roster)
        return self.rows.only(self.selected_ids())

    def select_ids(self, ids: Collection[int]) -> None:
        self.select_places([bisect_left(self._ids, each) for each in ids])

    def sort_keys(self, rows: Sequence[Ship], column: Column[Ship]) -> Sequence[Any]:
        assert isinstance(rows, Roster)
        match column.title:
            case "Name":
                return [sort_key(name) for name in rows.names()]
            case "Class":
                return rows.by_group(Alike.CLASS, column.key)
            case "Status":
                return rows.by_group(Alike.STATUS, column.key)
            case "Hull":
                return rows.by_group(Alike.HULL_POINTS, self._hull_points)
            case "Crew":
                return [hands for hands, _ in rows.hands_and_costs()]
            case "Cost":
                return [cost for _, cost in rows.hands_and_costs()]
        return super().sort_keys(rows, column)

    def sorted_places(self, rows: Sequence[Ship]) -> Sequence[int]:
        places = super().sorted_places(rows)
        if isinstance(rows, Roster):
            rows.shown_order = places
        return places

    def _hull_points(self, ship: Ship) -> tuple[int, int]:
        hull = hull_track_of(self._workspace.rules(ship.design), ship.design)
        return hull.left(ship.losses), hull.size

    def _name(self, ship: Ship) -> str:
        name = ship.name if self._figures(ship).legal else f"✖ {ship.name} (illegal)"
        return f"{name} ✎" if ship.id in self._drafted else name

    def _status(self, ship: Ship) -> str:
        return status_text(self._workspace.rules(ship.design), ship)

    def _portrait(self, ship: Ship) -> Portrait:
        rules = self._workspace.rules(ship.design)
        hull = rules.catalogue.hulls[ship.design.hull].name
        note = f"{ship.class_name} class" if self.isColumnHidden(_CLASS) else hull
        return Portrait(rules, ship.design, note)

    def _name_colour(self, ship: Ship) -> str:
        return "" if self._figures(ship).legal else "bad"

    def _figures(self, ship: Ship) -> _Figures:
        """A ship's figures.

        Kept from one refresh to the next, since most ships have not changed.
        """
        rules, known = self._workspace.rules(ship.design), self._known.get(ship.id)
        if known and known[1] is rules and (known[0] is ship or known[0] == ship):
            figures = known[2]
        else:
            figures = _work_out(rules, ship)
        self._known[ship.id] = ship, rules, figures
        return figures


def _work_out(rules: Ruleset, ship: Ship) -> _Figures:
    hull, whole = hull_track_of(rules, ship.design), totals(rules, ship.design)
    hands = hands_aboard(rules, ship.design, ship.losses)
    return _Figures(
        is_legal(rules, ship.design),
        f"{hull.left(ship.losses):,}/{hull.size:,}",
        f"{hands:,}/{figure(whole.crew)}",
        money(hundredths(whole.cost), rules.about.currency),
        hull.left(ship.losses) / hull.size,
        hands / whole.crew if whole.crew else 0,
    )
