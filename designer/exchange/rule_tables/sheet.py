"""Cutting a CSV file or a paste into rows whose cells are known by field."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import NamedTuple

from designer.exchange.rule_tables.headings import (
    LIKE,
    MAX_COLUMNS,
    NAME,
    Header,
    find_header,
    nearest_field,
)
from designer.exchange.spreadsheet import split_rows
from designer.model.errors import Refusal
from designer.model.fields import Field
from designer.model.words import counted, quoted
from designer.rules.homebrew import MAX_ENTRIES, EntryKey

MAX_BYTES = 2_000_000

_MOST_ROWS = 2 * MAX_ENTRIES
_LIKE_A_VALUE = re.compile(r"\W*\d.{0,14}|yes|no|true|false", re.IGNORECASE)
_ROW_NUMBERS = re.compile(r"\W*(|id|no|nr|row|index|page|unnamed.*)\W*", re.IGNORECASE)


class Row(NamedTuple):
    #: From 1, as a spreadsheet shows it.
    number: int
    cells: dict[Field, str]


@dataclass
class Sheet:
    table: EntryKey
    #: Where each field's column is, from 0.
    columns: dict[Field, int]
    #: The decimal mark to go by if the numbers show none, or "".
    usual_point: str
    rows: list[Row] = field(default_factory=list)
    #: Each part that was passed over, and why.
    ignored: list[tuple[str, str]] = field(default_factory=list)

    def place(self, row: Row, of: Field) -> str:
        """A cell in words: "Row 4, column C (Full crew)"."""
        if of not in self.columns:
            return f"Row {row.number}, {of.label}"
        return f"Row {row.number}, column {_letters(self.columns[of])} ({of.label})"


class Selection(NamedTuple):
    """Where a paste with no headings goes."""

    #: The names of the rows on show, from the first that is selected to the table's end.
    names: Sequence[str]
    #: Of the first selected cell. The names are column 0.
    column: int
    height: int = 1
    width: int = 1


def sheet_from_file(text: str, table: EntryKey) -> Sheet:
    header = find_header(text, table)
    return _under_headings(text, table, header, "." if header.separator == "," else "")


def sheet_from_paste(text: str, table: EntryKey, at: Selection, point: str) -> Sheet:
    """Rows with headings, or that start with names, go by name. Other cells go by position."""
    if len(text) > MAX_BYTES:
        raise Refusal(f"It is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    header = find_header(text, table)
    if header.known > 1 and (NAME in header.fields or header.known * 2 > len(header.fields)):
        return _under_headings(text, table, header, point)
    block = list(_filled_rows(text, "\t", 0, keep_blank=at.column > 0))
    if len(block) == 1 and len(block[0][1]) == 1 and at.column:
        block = [
            (line + 1, block[0][1] * at.width) for line in range(min(at.height, len(at.names)))
        ]
    fields = (NAME, *table.declared.fields)[at.column :]
    width = max((len(cells) for _, cells in block), default=0)
    if any(any(cells[len(fields) :]) for _, cells in block):
        raise Refusal(
            f"It has {width} columns, and the table has {len(fields)} from {fields[0].label} on. "
            "Start further left, or copy the headings too."
        )
    if at.column and len(block) > len(at.names):
        raise Refusal(
            f"It has {counted(len(block), 'row')}, and the table has {len(at.names)} from here "
            "down. To add rows, paste them with their names, in the Name column."
        )
    sheet = Sheet(table, {each: n for n, each in enumerate(fields[:width])}, point)
    for line, (number, cells) in enumerate(block):
        named = {NAME: at.names[line]} if at.column else {}
        sheet.rows.append(Row(number, named | _by_field(sheet, cells)))
    return sheet


def _under_headings(text: str, table: EntryKey, header: Header, point: str) -> Sheet:
    if NAME not in header.fields:
        labels = ", ".join(quoted(each.label) for each in table.declared.fields[:2])
        raise Refusal(
            f"There is no Name column. The {table.table_name} need a row of headings: "
            f"'Name', and others such as {labels}."
        )
    (number, headings), *body = _filled_rows(text, header.separator, header.row)
    body = [(row, cells) for row, cells in body if cells != headings]
    sheet = Sheet(table, {}, point)
    for column, each in enumerate(header.fields):
        if each in sheet.columns:
            where = f"Row {number}, columns {_letters(sheet.columns[each])} and {_letters(column)}"
            raise Refusal(f"{where}: {each.label} is given twice.")
        if each:
            sheet.columns[each] = column
    last = max(column for column, heading in enumerate(headings) if heading)
    for row, cells in body:
        if any(cells[last + 1 :]):
            raise Refusal(
                f"Row {row} has more cells than there are headings. Give each column a heading, "
                f"and put quotation marks around a cell that holds {quoted(header.separator)}."
            )
    for column in set(range(last + 1)) - set(sheet.columns.values()):
        if filled := [cells[column] for _, cells in body if any(cells[column : column + 1])]:
            _pass_over(sheet, number, column, headings[column], filled)
    for row, cells in body:
        if _is_remark(sheet, cells):
            sheet.ignored.append(
                (f"Row {row}", f"It is no entry: {quoted(next(filter(None, cells)))}.")
            )
        else:
            sheet.rows.append(Row(row, _by_field(sheet, cells)))
    return sheet


def _filled_rows(
    text: str, separator: str, first: int, keep_blank: bool = False
) -> Iterator[tuple[int, list[str]]]:
    count = 0
    for row, cells in enumerate(split_rows(text, separator)):
        if row >= first and (keep_blank or any(cells)):
            count += 1
            if count > _MOST_ROWS or any(cells[MAX_COLUMNS:]):
                raise Refusal(f"A table has at most {MAX_ENTRIES} rows and {MAX_COLUMNS} columns.")
            yield row + 1, cells[:MAX_COLUMNS] or [""]


def _by_field(sheet: Sheet, cells: list[str]) -> dict[Field, str]:
    return {each: cells[n] if n < len(cells) else "" for each, n in sheet.columns.items()}


def _pass_over(sheet: Sheet, row: int, column: int, heading: str, cells: list[str]) -> None:
    """Ignore a column such as Notes, but refuse one that may be a missing field misnamed."""
    missing = [each for each in sheet.table.declared.fields if each not in sheet.columns]
    counts_rows = _ROW_NUMBERS.fullmatch(heading) and (heading or column == 0)
    has_values = not counts_rows and all(map(_LIKE_A_VALUE.fullmatch, cells))
    if meant := nearest_field(heading, missing, 0 if has_values else 0.7):
        raise Refusal(
            f"Row {row}, column {_letters(column)}: the {sheet.table.table_name} have no column "
            f"{quoted(heading)}. The nearest that the sheet lacks is {quoted(meant.label)}. "
            "Change the heading, or delete the column."
        )
    sheet.ignored.append((f"Column {_letters(column)}", f"The table has no {quoted(heading)}."))


def _is_remark(sheet: Sheet, cells: list[str]) -> bool:
    """Whether the row is a subheading, a row of units, a total or a footnote."""
    filled, name = [cell for cell in cells if cell], _by_field(sheet, cells)[NAME]
    if filled[0].casefold().rstrip("s:") == "total":
        return True
    if sheet.columns.keys() <= {NAME, LIKE} or any(map(_LIKE_A_VALUE.fullmatch, filled)):
        return False
    return len(filled) == 1 or not name


def _letters(column: int) -> str:
    ahead, letter = divmod(column, len(ascii_uppercase))
    return (_letters(ahead - 1) if ahead else "") + ascii_uppercase[letter]
