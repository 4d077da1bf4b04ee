"""Finding a sheet's row of headings, and which field each heading means."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from itertools import islice
from typing import NamedTuple

from designer.exchange.spreadsheet import split_rows
from designer.model.errors import Refusal
from designer.model.fields import Field, Kind
from designer.model.words import MAX_NAME, match_id
from designer.rules.homebrew import EntryKey
from designer.rules.registry import RULESETS

NAME = Field("name", "Name", Kind.TEXT)
#: Names the entry that supplies whatever a row leaves out.
LIKE = Field("like", "Like", Kind.TEXT)

MAX_COLUMNS = 200

_SEPARATORS = "\t;,|"
_ROWS_SEARCHED = 100


class Header(NamedTuple):
    separator: str
    #: From 0.
    row: int
    #: For each column, the field that it holds, if it is one.
    fields: Sequence[Field | None]

    @property
    def known(self) -> int:
        return len(set(self.fields) - {None})


def every_table() -> dict[str, EntryKey]:
    """Each table by the name that commands know it by, such as `sail.weapons`."""
    return {
        f"{ruleset}.{table.key}": EntryKey(ruleset, table.key, "")
        for ruleset, rules in RULESETS.items()
        for table in rules.about.tables
    }


def table_named(typed: str) -> EntryKey:
    """The table that `sail.weapons` means, or `sail.engines`, as the Rules view has it."""
    tables = every_table()
    labelled = {_bare(key.table_name): key for key in tables.values()}
    return labelled.get(_bare(typed)) or tables[match_id(typed, tables, "table")]


def likeliest_table(text: str, preferred: EntryKey | None = None) -> EntryKey:
    """The table that has the most of a sheet's headings.

    A tie goes to the preferred table, and then to the others of its ruleset.
    """
    rows, ruleset = list(_first_rows(text)), preferred.ruleset if preferred else None
    return max(
        every_table().values(),
        key=lambda t: (_best_header(rows, t).known, t == preferred, t.ruleset == ruleset),
    )


def find_header(text: str, table: EntryKey) -> Header:
    """The row that has the most of the table's headings, under whichever separator shows them."""
    return _best_header(_first_rows(text), table)


def nearest_field(heading: str, fields: Iterable[Field], cutoff: float) -> Field | None:
    spellings = {_bare(text): field for field in fields for text in (field.key, field.label)}
    found = get_close_matches(_bare(heading), spellings, n=1, cutoff=cutoff)
    return spellings[found[0]] if found else None


def _first_rows(text: str) -> Iterator[tuple[str, int, list[str]]]:
    """The rows that might be headings, cut at each separator in turn."""
    for separator in _SEPARATORS:
        with suppress(Refusal):
            for row, cells in enumerate(islice(split_rows(text, separator), _ROWS_SEARCHED)):
                yield separator, row, [_bare(cell) for cell in cells[:MAX_COLUMNS]]


def _best_header(rows: Iterable[tuple[str, int, list[str]]], table: EntryKey) -> Header:
    meanings = _meanings(table)
    separator, row, cells = max(
        rows, key=lambda each: len(meanings.keys() & each[2]), default=(_SEPARATORS[0], 0, [])
    )
    return Header(separator, row, [meanings.get(cell) for cell in cells])


@cache
def _meanings(table: EntryKey) -> Mapping[str, Field]:
    """Fields by label and by key; and by label with the currency added or the unit left off."""
    fields, currency = (NAME, LIKE, *table.declared.fields), RULESETS[table.ruleset].about.currency
    stems = [_bare(field.label.partition(",")[0]) for field in fields]
    return {
        **{
            stem: field for stem, field in zip(stems, fields, strict=True) if stems.count(stem) == 1
        },
        **{_bare(field.label + currency): field for field in fields},
        **{_bare(field.key): field for field in fields},
        **{_bare(field.label): field for field in fields},
    }


def _bare(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading[:MAX_NAME].casefold())
