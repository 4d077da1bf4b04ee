"""Tables as CSV that a spreadsheet opens rightly."""

import csv
import io
from collections.abc import Iterable, Sequence


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """The rows as CSV, with a byte-order mark, which is how Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: object) -> object:
    """Make a cell safe for a spreadsheet.

    A leading apostrophe keeps a spreadsheet from taking text for a formula.
    """
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return cell
