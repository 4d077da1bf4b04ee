"""Rows of cells as CSV or as clipboard text, in the form that the user's spreadsheet expects."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import chain

from designer.model.errors import Refusal
from designer.model.numbers import UNKNOWN, Notation

CSV_SUFFIX = ".csv"

# A spreadsheet that expects another separator starts a cell there, so those places count too.
_CELL_START = r"^(?='*\s*[-=+@])|(?<=[,;\t])(?='*[-=+@])"
_FORMULA = re.compile(_CELL_START)
_GUARD = re.compile(f"(?:{_CELL_START})'")
_END = "\uffff"


class Figures(str):
    """The program's own text for a cell, in which numbers are written as 1,250.5."""


def csv_bytes(rows: Iterable[Sequence[object]], notation: Notation = UNKNOWN) -> bytes:
    """The rows as CSV, with a byte-order mark, which is how Excel knows UTF-8.

    Where the decimal mark is a comma, a spreadsheet expects semicolons between the cells.
    """
    text, separator = io.StringIO(), ";" if notation.point == "," else ","
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_written(cell, notation) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def clipboard_text(rows: Iterable[Sequence[object]], notation: Notation) -> str:
    """The rows as spreadsheets copy and paste them."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows([_written(cell, notation) for cell in row] for row in rows)
    return text.getvalue()


def split_rows(text: str, separator: str) -> Iterator[list[str]]:
    """Each row's cells, trimmed, and without the apostrophes that guard against formulas."""
    lines = io.StringIO(text.lstrip("\ufeff").rstrip("\x1a"), newline="")
    # An open quotation mark swallows every row below it, and so this last one too.
    reader = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
    number = 1
    with suppress(csv.Error):
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            yield [_GUARD.sub("", cell.strip()) for cell in cells]
            number += 1
    raise Refusal(f"Row {number} has a quotation mark that is never closed.")


def _written(cell: object, notation: Notation) -> object:
    """The cell with the user's decimal mark, and with no text that could be taken for a formula."""
    if isinstance(cell, float | Decimal) and notation.point == ",":
        return str(cell).replace(".", ",")
    if isinstance(cell, Figures) and notation.point == ",":
        cell = re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: "," * (mark[0] == "."), cell)
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell
