"""Making entries of a sheet's rows. Each bad cell is named by its row and column."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from designer.exchange.files import read_text
from designer.exchange.incoming import Incoming, require_agreement
from designer.exchange.punctuation import plain
from designer.exchange.rule_tables.decimal_marks import decimal_mark, read_cell_number
from designer.exchange.rule_tables.headings import LIKE, NAME
from designer.exchange.rule_tables.sheet import MAX_BYTES, Row, Sheet, sheet_from_file
from designer.exchange.toml_text import within
from designer.model.catalogue import Entry
from designer.model.errors import Refusal
from designer.model.fields import NUMBERS, Field
from designer.model.values import Value
from designer.model.words import clean_name, id_key, match_id, quoted
from designer.rules.common import ICON
from designer.rules.homebrew import EntryKey, fresh_id, revised, with_homebrew
from designer.rules.registry import RULESETS, Rulebook

_BLANKS = ("", "-", "n/a")
_MOST_FAULTS = 8
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def read_csv_files(
    table: EntryKey, like: str, paths: Sequence[Path], rulebook: Rulebook
) -> list[Incoming]:
    arrivals: list[Incoming] = []
    for path in paths:
        text = read_text(path, MAX_BYTES)
        with within(str(path)):
            arrival = read_sheet(sheet_from_file(text, table), rulebook, str(path), like)
        require_agreement(arrivals, arrival)
        arrivals.append(arrival)
        rulebook = with_homebrew(rulebook, arrival.homebrew)
    return arrivals


def read_sheet(sheet: Sheet, rulebook: Rulebook, source: str, like: str = "") -> Incoming:
    """The entries that a sheet changes or adds.

    `like` names the entry that supplies what a new row lacks, unless the row names one itself.
    """
    if not sheet.rows:
        raise Refusal("There are no rows to read.")
    reader = _RowReader(sheet, rulebook, like)
    for row in sheet.rows:
        reader.read(row)
        if len(reader.faults) > _MOST_FAULTS:
            reader.faults[_MOST_FAULTS:] = ["There are more."]
            break
    if reader.faults:
        raise Refusal("\n".join(reader.faults))
    return Incoming(source, reader.found, ignored=sheet.ignored)


class _RowReader:
    def __init__(self, sheet: Sheet, rulebook: Rulebook, like: str) -> None:
        self.found: dict[EntryKey, Entry] = {}
        self.faults: list[str] = []
        self._sheet, self._table = sheet, sheet.table.declared
        self._currency = RULESETS[sheet.table.ruleset].about.currency
        self._entries = dict(sheet.table.siblings(rulebook))
        self._ids = {_spelling(entry.name): entry.id for entry in self._entries.values()}
        #: The number of the row that gave each name.
        self._given: dict[str, int] = {}
        self._usual_model = self._entry_called(like) if like else None
        numbers = (c for row in sheet.rows for f, c in row.cells.items() if f.kind in NUMBERS)
        self._point = decimal_mark(numbers, sheet.usual_point)

    def read(self, row: Row) -> None:
        faults_before, values = len(self.faults), {}
        name, old, model = "", None, None
        with self._cell(row, NAME):
            name, old = self._subject(row)
            model = old or self._usual_model
        if row.cells.get(LIKE):
            with self._cell(row, LIKE):
                model = self._entry_called(row.cells[LIKE])
        for field, cell in row.cells.items():
            blank = plain(cell).strip().casefold() in _BLANKS
            if field not in (NAME, LIKE) and (field.optional or not blank):
                with self._cell(row, field):
                    values[field.key] = "" if blank else self._value(field, cell)
        if len(self.faults) == faults_before:
            self._make(row, name, old, {**(model.values if model else {}), **values})

    @contextmanager
    def _cell(self, row: Row, field: Field) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            reason = str(refusal).removeprefix(f"{field.key}: ")
            self.faults.append(f"{self._sheet.place(row, field)}: {reason}")

    def _subject(self, row: Row) -> tuple[str, Entry | None]:
        """The row's name, and the entry that it changes unless it is a new one."""
        name = clean_name(" ".join(row.cells[NAME].split()))
        spelling = _spelling(name)
        if (first := self._given.setdefault(spelling, row.number)) != row.number:
            raise Refusal(f"{quoted(name)} is in row {first} too.")
        if spelling in self._ids or not self._table.extensible:
            old = self._entry_called(name)
            return old.name, old
        return name, None

    def _entry_called(self, name: str) -> Entry:
        """The entry of this name or id, in the campaign or in a row above."""
        if entry_id := self._ids.get(_spelling(name)):
            return self._entries[entry_id]
        if by_id := [e for e in self._entries.values() if id_key(e.id) == id_key(name)]:
            return by_id[0]
        by_name = {entry.name: entry for entry in self._entries.values()}
        return by_name[match_id(name, by_name, "entry")]

    def _value(self, field: Field, cell: str) -> Value:
        if field.kind in NUMBERS:
            return read_cell_number(field, cell, self._point, self._currency)
        by_label = {id_key(label): value for value, label in field.choices}
        return field.read(by_label.get(id_key(plain(cell)), plain(cell)))

    def _make(self, row: Row, name: str, old: Entry | None, values: dict[str, Value]) -> None:
        fields = {field.key: field for field in self._table.fields}
        values = {key: "" for key, field in fields.items() if field.optional} | values
        if ICON in fields and ICON not in values:
            values[ICON] = self._most_like(values).values[ICON]
        key = self._sheet.table._replace(id=old.id if old else fresh_id(name, self._entries))
        try:
            entry = revised(key, old, name, values)
        except Refusal as refusal:
            at_fault, _, reason = str(refusal).partition(": ")
            if at_fault not in values:
                reason = self._lacking([f for key, f in fields.items() if key not in values])
            self.faults.append(f"{self._sheet.place(row, fields.get(at_fault, NAME))}: {reason}")
        else:
            self.found[key] = self._entries[key.id] = entry
            self._ids[_spelling(name)] = key.id

    def _most_like(self, values: dict[str, Value]) -> Entry:
        return max(self._entries.values(), key=lambda e: len(e.values.items() & values.items()))

    def _lacking(self, missing: list[Field]) -> str:
        others = f" and {len(missing) - 1} more" if len(missing) > 1 else ""
        return (
            f"a new entry needs this{others}. Fill in what is missing, or name an entry to take "
            "it from, as a Like column does."
        )


def _spelling(name: str) -> str:
    """The form in which names are compared: no case, and plain punctuation."""
    straight = plain(name).translate(_STRAIGHT_QUOTES)
    return " ".join(unicodedata.normalize("NFKC", straight).casefold().split())
