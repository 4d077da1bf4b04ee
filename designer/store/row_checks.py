"""Finding a row that SQLite has stored soundly, but that Hardpoint would never have written."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

from sqlalchemy import JSON, Boolean, Column, Integer, Table

from designer.model.catalogue import Entry
from designer.model.errors import Refusal
from designer.model.own_calendar import unpack_calendar
from designer.model.words import quoted
from designer.rules.homebrew import EntryKey
from designer.rules.registry import RULESETS, Rulebook
from designer.store import json_checks
from designer.store.rulebook import rulebook_of
from designer.store.tables import MAX_AMOUNT, MAX_DAY, Row

#: The store cannot import these from the campaign, so a test holds each to its original.
STANDINGS = ("afloat", "captured", "sunk")
LOG_KINDS = ("fleet", "battle", "yard", "money", "calendar", "overruled", "note")

_CHOICES = {
    "ship.standing": STANDINGS,
    "log_entry.kind": LOG_KINDS,
    "ledger_entry.currency": tuple(rules.about.currency for rules in RULESETS.values()),
}
#: By column name. The yard's work can run on past the calendar's last day.
_RANGES = {
    "day": (-MAX_DAY, MAX_DAY),
    "ready_day": (-100 * MAX_DAY, 100 * MAX_DAY),
    "amount": (-MAX_AMOUNT, MAX_AMOUNT),
    "reached": (0, MAX_AMOUNT),
    "hands": (0, MAX_AMOUNT),
    "weapons": (0, MAX_AMOUNT),
    "skill_wages": (0, MAX_AMOUNT),
}
_DESIGN_HOLDERS = ("design", "ship", "refit")
_NAMES = dict.fromkeys(_DESIGN_HOLDERS, "json_extract(design, '$.name')") | dict.fromkeys(
    ("fleet", "encounter", "catalogue_entry", "table_battle"), "name"
)
_NAMELESS = """
    json_type(design, '$.name') IS NOT 'text' OR json_type(design, '$.notes') IS NOT 'text'
"""
_OTHER_HULL = """
    SELECT refit.id FROM refit JOIN ship ON ship.id = ship_id
    WHERE json_extract(refit.design, '$.ruleset', '$.hull')
        != json_extract(ship.design, '$.ruleset', '$.hull')
"""


class WrongRow(Refusal):
    """A row holds what the program could not have written.

    Its message is a clause that names the row and the fault.
    """


def check_rows(raw: sqlite3.Connection) -> None:
    """Raise `WrongRow` for the first that is wrong. Call inside a transaction."""
    for table in Row.metadata.tables.values():
        _check_columns(raw, table)
    if orphan := raw.execute("PRAGMA foreign_key_check").fetchone():
        raise _wrong(raw, orphan[0], orphan[1], f"it belongs to a {orphan[2]} that is not there")
    if raw.execute("SELECT id FROM calendar").fetchall() != [(1,)]:
        raise WrongRow("the calendar table should have row 1 and no other")
    _check_each(raw, "calendar", "own", unpack_calendar)
    rulebook = _stored_rulebook(raw)
    for holder in _DESIGN_HOLDERS:
        _check_designs(raw, holder, rulebook)
    for column in ("losses", "work"):
        _check_each(raw, "ship", column, partial(json_checks.check_points, column))
    _check_each(raw, "encounter", "setup", partial(json_checks.check_setup, rulebook))
    _check_each(raw, "table_battle", "terms", json_checks.check_terms)
    if refit := raw.execute(_OTHER_HULL).fetchone():
        raise _wrong(raw, "refit", refit[0], "its hull is not its ship's")


@lru_cache(maxsize=8192)
def stored_entry(
    ruleset: str, table: str, entry_id: str, name: str, numbers: str, origins: str
) -> tuple[EntryKey, Entry]:
    """A catalogue row's entry. Remembered by the row's text, so that each is checked only once."""
    key = EntryKey(ruleset, table, entry_id)
    return key, json_checks.read_entry(key, name, _parsed(numbers), _parsed(origins))


def _check_columns(raw: sqlite3.Connection, table: Table) -> None:
    """Check the plain columns, in one pass of SQLite's own, since a log can be very long."""
    cases = " ".join(f"WHEN NOT ({_soundness(each)}) THEN '{each.name}'" for each in table.columns)
    query = f"SELECT id, CASE {cases} END AS fault FROM {table.name} WHERE fault IS NOT NULL"
    if found := raw.execute(f"{query} LIMIT 1").fetchone():
        row_id, column = found
        read = f'SELECT "{column}" FROM {table.name} WHERE id = ?'
        (value,) = raw.execute(read, (row_id,)).fetchone()
        raise _wrong(raw, table.name, row_id, f"{column} cannot be {quoted(value)}")


def _soundness(column: Column[Any]) -> str:
    """SQL that is true of a sound value."""
    name = f'"{column.name}"'
    if isinstance(column.type, JSON):
        # Whether it is JSON at all is asked of files of every schema, in `checking`.
        test = f"typeof({name}) = 'text' AND json_type({name}) = 'object'"
    elif isinstance(column.type, Boolean):
        test = f"typeof({name}) = 'integer' AND {name} IN (0, 1)"
    else:
        test = f"typeof({name}) = '{'integer' if isinstance(column.type, Integer) else 'text'}'"
    if choices := _CHOICES.get(str(column)):
        test += f" AND {name} IN ({', '.join(map(repr, choices))})"
    if limits := _RANGES.get(column.name):
        test += f" AND {name} BETWEEN {limits[0]} AND {limits[1]}"
    return f"{name} IS NULL OR {test}" if column.nullable else test


def _stored_rulebook(raw: sqlite3.Connection) -> Rulebook:
    query = "SELECT id, ruleset, table_key, entry_id, name, numbers, origins FROM catalogue_entry"
    entries = []
    for row_id, *columns in raw.execute(f"{query} ORDER BY id").fetchall():
        with _blaming(raw, "catalogue_entry", row_id):
            entries.append(stored_entry(*columns))
    return rulebook_of(dict(entries))


def _check_designs(raw: sqlite3.Connection, table: str, rulebook: Rulebook) -> None:
    if found := raw.execute(f"SELECT id FROM {table} WHERE {_NAMELESS} LIMIT 1").fetchone():
        raise _wrong(raw, table, found[0], "its design's name and notes should be text")
    nameless = "json_remove(design, '$.name', '$.notes')"
    _check_each(raw, table, nameless, partial(json_checks.check_design, rulebook))


def _check_each(
    raw: sqlite3.Connection, table: str, value: str, check: Callable[[dict[str, Any]], object]
) -> None:
    """Check each different JSON value once. It comes as bytes, which may not be UTF-8."""
    query = f"SELECT min(id), CAST({value} AS BLOB) FROM {table} GROUP BY 2"
    for row_id, packed in raw.execute(query).fetchall():
        with _blaming(raw, table, row_id):
            check(_parsed(packed))


def _parsed(packed: str | bytes) -> Any:
    try:
        return json.loads(packed)
    except (ValueError, RecursionError):
        raise Refusal("it is garbled") from None


@contextmanager
def _blaming(raw: sqlite3.Connection, table: str, row_id: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise _wrong(raw, table, row_id, str(refusal).removesuffix(".")) from None


def _wrong(raw: sqlite3.Connection, table: str, row_id: int, fault: str) -> WrongRow:
    query = f"SELECT CAST({_NAMES.get(table, 'NULL')} AS BLOB) FROM {table} WHERE id = ?"
    (name,) = raw.execute(query, (row_id,)).fetchone()
    called = f", {quoted(name.decode(errors='replace'))}" if name else ""
    return WrongRow(f"row {row_id} of the {table} table{called}: {fault}")
