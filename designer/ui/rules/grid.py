"""A whole catalogue table at a glance: a row for each entry and a column for each field."""

import textwrap
from collections.abc import Callable

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractItemView

from designer.model import catalogue
from designer.model.catalogue import Entry, Origin
from designer.model.fields import Field
from designer.ui.kit.tables.table import Column, Table
from designer.ui.rules.marks import HELD, MARKS

_HEAD_LETTERS = 13
_WIDEST_COLUMN = 240


class EntryGrid(Table[Entry]):
    def __init__(self, table: catalogue.Table, is_held: Callable[[Entry], bool]) -> None:
        name = Column[Entry]("Name", lambda e: f"{HELD} {e.name}" if is_held(e) else e.name)
        super().__init__(table.label, [name, *map(_column, table.fields)])
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Bring the chosen row into view. A new grid has no size yet when its row is chosen."""
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())


def _column(field: Field) -> Column[Entry]:
    def text(entry: Entry) -> str:
        return f"{field.show(entry.values[field.key]) or '–'} {MARKS[entry.origins[field.key]]}"

    def colour(entry: Entry) -> str:
        return "accent" if entry.origins[field.key] is Origin.OWN else ""

    width = max(_HEAD_LETTERS, len(field.label) // 2)
    head = textwrap.fill(field.label, width, break_on_hyphens=False)
    return Column(head, text, numeric=True, colour=colour)
