"""How the log and the ledger are listed: by day, date and fleet, and a part at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QPushButton

from designer.campaign.books.ledger import Transaction
from designer.campaign.books.log import LogEntry
from designer.model.own_calendar import OwnCalendar
from designer.ui.kit.tables.busy_table import BusyTable
from designer.ui.kit.tables.table import Column

T = TypeVar("T", LogEntry, Transaction)

PAGE = 100
_DATE_COLUMN, _FLEET_COLUMN = 1, 2


class DatedTable(BusyTable[T]):
    def __init__(self, name: str, columns: Sequence[Column[T]], hint: str) -> None:
        """Make the table, with these columns after the day, the date and the fleet."""
        self._own: OwnCalendar | None = None
        first: list[Column[T]] = [
            Column("Day", lambda each: f"{each.day:,}", numeric=True),
            Column("Date", lambda each: self._date(each.day), order=lambda each: each.day),
            Column("Fleet", lambda each: each.fleet_name),
        ]
        super().__init__(name, [*first, *columns], hint)

    def show_entries(self, rows: list[T], own: OwnCalendar | None, *, one_fleet: bool) -> None:
        shown_by, self._own = self._own, own
        self.setColumnHidden(_DATE_COLUMN, not own)
        self.setColumnHidden(_FLEET_COLUMN, one_fleet)
        if rows != self.rows or own != shown_by:
            self.show_rows(rows)

    def _date(self, day: int) -> str:
        return self._own.in_words(day) if self._own else ""


class EarlierButton(QPushButton):
    """Holds how many of the latest rows to read, and is on show while there may be more."""

    def __init__(self, read_again: Callable[[], object]) -> None:
        super().__init__("Show earlier entries")
        self.limit = PAGE
        self._read_again = read_again
        self.clicked.connect(self._show_more)

    def start_over(self) -> None:
        self.limit = PAGE
        self._read_again()

    def follow(self, rows_read: int) -> None:
        self.setVisible(rows_read == self.limit)

    def _show_more(self) -> None:
        self.limit *= 4
        self._read_again()
