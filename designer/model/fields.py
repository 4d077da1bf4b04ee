"""An editable field, declared once. Parsers, forms and command options are made from it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from designer.model.dice import Dice
from designer.model.errors import Refusal
from designer.model.numbers import Typed, checked_number, read_number
from designer.model.values import Value, Values
from designer.model.words import MAX_NAME, clean_name, figure, id_key, match_id, quoted

CHANCE = "chance"

_FLAG_WORDS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Kind(Enum):
    WHOLE = auto()
    NUMBER = auto()
    FLAG = auto()
    CHOICE = auto()
    TEXT = auto()
    DICE = auto()


NUMBERS = (Kind.WHOLE, Kind.NUMBER)


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    kind: Kind = Kind.WHOLE
    #: None when the ruleset works it out, such as a full crew for the engine.
    default: Value | None = None
    least: float = 0
    most: float = 1000
    #: (value, label) pairs of a choice.
    choices: tuple[tuple[str, str], ...] = ()
    #: The catalogue table whose entries are the choices.
    table: str = ""
    #: Whether a whole number may also be `CHANCE`, to be drawn afresh for each battle.
    by_chance: bool = False
    #: Whether it may be left blank. Its value is then "", even if it is a number.
    optional: bool = False
    #: The heading it stands under in a form.
    group: str = ""
    help: str = ""
    #: For a catalogue's field: what a campaign from before the field has, if not the stock value.
    formerly: Value | None = None

    @property
    def units(self) -> list[str]:
        """The words that may stand beside its number: those of its label and its key."""
        return re.findall(r"%|[^\W\d_]+", f"{self.label} {self.key}")

    def read(self, raw: object) -> Value:
        """The value that a person meant, or a refusal that names this field."""
        try:
            return self._read(raw)
        except Refusal as refusal:
            raise Refusal(f"{self.key}: {refusal}") from None

    def show(self, value: Value) -> str:
        if self.kind is Kind.FLAG:
            return "yes" if value else "no"
        if isinstance(value, str):
            return dict(self.choices).get(value, value)
        return figure(value) if round(value, 2) == value else f"{value:,}"

    def _read(self, raw: object) -> Value:
        if not isinstance(raw, str | int | float):
            raise Refusal(f"{quoted(raw)} is not a single value.")
        if isinstance(raw, int) and abs(raw) > 10**18:
            raise Refusal("that number is far too large.")
        text = str(raw).strip()
        if self.optional and not text:
            return ""
        match self.kind:
            case Kind.FLAG:
                if id_key(text) not in _FLAG_WORDS:
                    raise Refusal(f"{quoted(raw)} is neither true nor false.")
                return _FLAG_WORDS[id_key(text)]
            case Kind.CHOICE:
                known = dict(self.choices)
                return text if text in known else match_id(text, known, "choice")
            case Kind.TEXT:
                return clean_name(text, "text")
            case Kind.DICE:
                return str(Dice.parse(text[:MAX_NAME]))
        if self.by_chance and id_key(text) == CHANCE:
            return CHANCE
        return self._read_number(raw)

    def _read_number(self, raw: str | float) -> Value:
        limits = self.least, self.most, 0 if self.kind is Kind.WHOLE else None
        if isinstance(raw, bool):
            raise Refusal(f"{str(raw).lower()} is not a number.")
        if not isinstance(raw, str):
            return checked_number(raw, raw, *limits)
        typed = raw if isinstance(raw, Typed) else Typed(raw)
        return read_number(typed, *limits, (*self.units, *typed.units), typed.notation)


def defaults(fields: Iterable[Field]) -> Values:
    return Values({field.key: field.default for field in fields if field.default is not None})


def match_keys(
    raw: Mapping[str, object], known: Iterable[str], what: str = "key"
) -> dict[str, object]:
    """The same values under the known spelling of their keys. None may be unknown or repeated."""
    known = list(known)
    matched: dict[str, object] = {}
    for typed, value in raw.items():
        key = typed if typed in known else match_id(typed, known, what)
        if key in matched:
            raise Refusal(f"The {what} '{key}' is given twice.")
        matched[key] = value
    return matched


def read_fields(raw: Mapping[str, object], fields: Iterable[Field], what: str = "key") -> Values:
    by_key = {field.key: field for field in fields}
    matched = match_keys(raw, by_key, what)
    return Values({key: by_key[key].read(value) for key, value in matched.items()})
