"""Telling whether 1.250 in a sheet is a fraction or a thousand, by the sheet's other numbers."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

from designer.model.errors import Refusal
from designer.model.fields import Field
from designer.model.numbers import Typed
from designer.model.values import Value
from designer.model.words import quoted

_DOUBTFUL = re.compile(r"\D*?[1-9]\d{0,2}([.,])\d{3}\D*")
_SCIENTIFIC = re.compile(r"[-+]?[0-9](?:[.,][0-9]+)?[eE][-+]?[0-9]{1,2}")
_MARK = re.compile(r"[.,](?=\d)")


def decimal_mark(cells: Iterable[str], usual: str) -> str:
    """The decimal mark that these numbers show: `usual` if none does, and "" if they disagree."""
    shown = set()
    for cell in cells:
        if (marks := _MARK.findall(cell)) and not _DOUBTFUL.fullmatch(cell):
            # A mark that comes twice is the thousands mark.
            shown.add(marks[-1] if marks.count(marks[-1]) == 1 else ".,".replace(marks[-1], ""))
    return usual if not shown else shown.pop() if len(shown) == 1 else ""


def read_cell_number(field: Field, cell: str, point: str, currency: str) -> Value:
    """The number in a cell. With no known `point`, a doubtful one must make sense in one way."""

    def read(text: str) -> Value:
        typed = Typed(text)
        typed.units = [currency]
        return field.read(typed)

    if _SCIENTIFIC.fullmatch(cell):
        return field.read(float(cell.replace(",", ".")))
    if "price" in field.key:
        # A spreadsheet's format for money adds the sign of its user's own currency.
        cell = "".join(each for each in cell if unicodedata.category(each) != "Sc")
    if not (doubtful := _DOUBTFUL.fullmatch(cell)):
        return read(cell)
    mark = doubtful[1]
    fraction, thousands = cell.replace(mark, "."), cell.replace(mark, "")
    if point:
        return read(fraction if mark == point else thousands)
    readings = []
    for text in (thousands, fraction):
        with suppress(Refusal):
            readings.append(read(text))
    if len(readings) > 1:
        raise Refusal(f"{quoted(cell)} could be {readings[0]} or {readings[1]}; write which.")
    return readings[0] if readings else read(thousands)
