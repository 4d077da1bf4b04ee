"""The one reader of numbers, for boxes, pastes, files and command options.

The window writes 1,250.5 on every machine, and its user may write 1.250,5. Both are read, since
the marks nearly always tell which is which. One mark before three digits does not: see `_meaning`.
"""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal

from designer.model.errors import Refusal
from designer.model.words import figure, quoted

_LONGEST = 80
_USUAL_MARKS = str.maketrans("−–’٬٫", "--''.")
_PARTS = re.compile(r"([^\W\d_]*) ?([+-]?) ?([\d.,](?:[\d.,' ]*[\d.,])?) ?(%|[^\W\d_]*)")
_UNGROUPED = re.compile(r"(?P<whole>\d*)(?:[.,](?P<fraction>\d*))?")
#: Groups of three, or of two before the last as in India. The decimal mark is not the group mark.
_GROUPED = re.compile(
    r"(?P<whole>(?!0)\d{1,3}(?P<mark>[.,' ])(?:(?:\d{3}(?P=mark))*|(?:\d{2}(?P=mark))*)\d{3})"
    r"(?:(?!(?P=mark))[.,](?P<fraction>\d*))?"
)


@dataclass(frozen=True)
class Notation:
    """A locale's decimal mark and thousands mark."""

    point: str
    group: str


#: Of a file or an option, which must mean the same whoever wrote it and wherever it is read.
UNKNOWN = Notation("", "")


class Typed(str):
    """Text from a box, with what is needed to read it later as a number."""

    notation: Notation = UNKNOWN
    units: Collection[str] = ()


def read_number(
    text: str,
    least: float,
    most: float,
    decimals: int | None = None,
    units: Collection[str] = (),
    notation: Notation = UNKNOWN,
) -> int | float:
    """The number that was meant, with at most so many decimals. It is never rounded or cut."""
    if not text.strip():
        raise Refusal("a number is needed.")
    parts = _PARTS.fullmatch(_tidied(text)) if len(text) <= _LONGEST else None
    if not parts:
        raise Refusal(f"{quoted(text)} is not a number.")
    before, sign, digits, after = parts.groups()
    for unit in filter(None, (before, after)):
        if not any(_same_unit(unit, known) for known in units):
            raise Refusal(f"{quoted(text)} is not a number: {quoted(unit)} is no unit here.")
    as_written = decimals == 0 or bool(before or after)
    number = _meaning(text, sign, digits, notation, as_written, max(-least, most))
    return checked_number(number, text, least, most, decimals)


def checked_number(
    number: Decimal | float, given: object, least: float, most: float, decimals: int | None
) -> int | float:
    if not least <= float(number) <= most:
        raise Refusal(f"{quoted(given)} is outside the range {figure(least)} to {figure(most)}.")
    if number == int(number):
        return int(number)
    if decimals == 0:
        raise Refusal(f"{quoted(given)} is not a whole number.")
    if decimals and number != round(number, decimals):
        raise Refusal(f"{quoted(given)} has more than {decimals} decimals.")
    return float(number)


def write_number(number: float, notation: Notation) -> str:
    """Write a number for a box: in full, with no thousands marks, in a form that reads back."""
    text = f"{Decimal(str(number)).normalize():f}"
    if notation.point != ",":
        return text
    return text.replace(".", ",") + "0" * bool(_GROUPED.fullmatch(text.removeprefix("-")))


def _tidied(text: str) -> str:
    letters = unicodedata.normalize("NFKC", text).translate(_USUAL_MARKS)
    seen = (each for each in letters if unicodedata.category(each) != "Cf")
    return " ".join("".join(str(unicodedata.decimal(each, each)) for each in seen).split())


def _same_unit(one: str, other: str) -> bool:
    short, long = sorted((one.casefold(), other.casefold()), key=len)
    return long in (short, f"{short}s", f"{short}es")


def _meaning(
    text: str, sign: str, digits: str, notation: Notation, as_written: bool, largest: float
) -> Decimal:
    """Decide what the marks in a number mean.

    `as_written` is whether a comma can be taken for the window's own thousands mark.
    """
    grouped, plain = (_value(sign, form.fullmatch(digits)) for form in (_GROUPED, _UNGROUPED))
    if grouped is None or plain is None:
        if (only := plain if grouped is None else grouped) is None:
            raise Refusal(f"{quoted(text)} is not a number: its marks are out of place.")
        return only
    if "." in digits:
        return grouped if notation.group == "." else plain
    if notation.point == "." or as_written:
        return grouped
    if notation.point == "," and abs(grouped) > largest:
        return plain
    fraction = write_number(float(plain), notation)
    raise Refusal(f"the comma in {quoted(text)} is ambiguous; write {grouped} or {fraction}.")


def _value(sign: str, match: re.Match[str] | None) -> Decimal | None:
    if not match or not (match["whole"] or match["fraction"]):
        return None
    whole = re.sub(r"\D", "", match["whole"])
    return Decimal(f"{sign}{whole}.{match['fraction'] or ''}")
