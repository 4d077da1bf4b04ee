"""The marks that say where a number came from. Each has its own shape, so colour is not needed."""

from PySide6.QtWidgets import QFrame

from designer.model.catalogue import Origin
from designer.ui.kit.layout import card
from designer.ui.kit.text import ORIGIN_MEANINGS, label

MARKS = {Origin.SOURCE: "◆", Origin.RELATED: "◈", Origin.HOUSE: "◇", Origin.OWN: "★"}
#: On a value, or an entry, whose change is waiting to be applied.
HELD = "✎"


def in_words(origin: Origin) -> str:
    return f"{MARKS[origin]} {origin}"


def key_card() -> QFrame:
    lines = [
        label(f"{in_words(origin)}: {meaning}", "faint", wrap=True)
        for origin, meaning in ORIGIN_MEANINGS.items()
    ]
    return card(*lines, title="Where numbers come from")
