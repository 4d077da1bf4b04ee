"""The marks and tips beside a number. Each mark has its own shape, so colour is not needed."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from designer.model.catalogue import Entry, Origin
from designer.model.fields import NUMBERS, Field, Kind
from designer.model.values import Value
from designer.model.words import figure
from designer.ui.kit.layout import card
from designer.ui.kit.text import ORIGIN_MEANINGS, label, tip

MARKS = {Origin.SOURCE: "◆", Origin.RELATED: "◈", Origin.HOUSE: "◇", Origin.OWN: "★"}
#: On a value, or an entry, whose change is waiting to be applied.
HELD = "✎"
AT_FAULT = "✖"
#: On a table for which this version has newer stock numbers than the campaign.
NEWER = "↻"

_KEY = {
    Origin.SOURCE: "the published text",
    Origin.RELATED: "a related source",
    Origin.HOUSE: "a house value",
    Origin.OWN: "your own",
}


class Mark(NamedTuple):
    sign: str
    #: A name in `Ink`.
    colour: str


def mark_for(key: str, entry: Entry, held: Mapping[str, Value], fault: str) -> Mark:
    """The mark of one field. `fault` is why what is held cannot be applied, if it cannot."""
    if fault.startswith(f"{key}: "):
        return Mark(AT_FAULT, "bad")
    if key in held:
        return Mark(HELD, "caution")
    if key not in entry.origins:
        return Mark(HELD, "caution") if held else Mark("", "faint")
    return Mark(
        MARKS[entry.origins[key]], "accent" if entry.origins[key] is Origin.OWN else "faint"
    )


def field_help(field: Field) -> str:
    """What a field is for, and what it takes."""
    span = f"From {figure(field.least)} to {figure(field.most)}." if field.kind in NUMBERS else ""
    dice = "Dice, such as 2d6+2 or 3-18." if field.kind is Kind.DICE else ""
    return f"{field.help} {span}{dice}".strip()


def provenance(field: Field, entry: Entry, stock: Entry | None) -> str:
    text = f"This value is {ORIGIN_MEANINGS[entry.origins[field.key]]}."
    if stock and stock.values[field.key] != entry.values[field.key]:
        text += f"\nThe stock value is {field.show(stock.values[field.key]) or 'blank'}."
    return text


def key_card() -> QFrame:
    lines = [label(f"{MARKS[origin]} {words}", "faint") for origin, words in _KEY.items()]
    for line, origin in zip(lines, _KEY, strict=True):
        line.setToolTip(tip(f"{origin}: {ORIGIN_MEANINGS[origin]}"))
    return card(*lines, title="Where numbers are from")
