"""A ruleset's numbers, each with where it came from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from designer.model.errors import Refusal
from designer.model.fields import NUMBERS, Field, read_fields
from designer.model.values import Values

HULLS = "hulls"
WEAPONS = "weapons"


class Origin(StrEnum):
    SOURCE = "source"
    RELATED = "related"
    HOUSE = "house"
    OWN = "own"


@dataclass(frozen=True)
class Entry:
    """One hull, weapon or table row. Its id never changes."""

    id: str
    name: str
    values: Values
    origins: Mapping[str, Origin]


class MissingValue(Refusal):
    """An entry lacks a field that its table needs."""


@dataclass(frozen=True)
class Table:
    """What the entries of one catalogue table must hold."""

    key: str
    label: str
    fields: tuple[Field, ...]
    #: Whether users may add entries, as they may hulls but not rows of a 2d6 table.
    extensible: bool = False
    #: Raises a refusal, naming the field, if values that are each in range disagree.
    cross_check: Callable[[Values], None] | None = None

    def read(self, raw: Mapping[str, object]) -> Values:
        """A whole entry's values, fit to be handed to compiled code.

        An optional number that is left out is blank.
        """
        blanks = {f.key: "" for f in self.fields if f.optional and f.kind in NUMBERS}
        values = Values({**blanks, **read_fields(raw, self.fields, "field")})
        for field in self.fields:
            if field.key not in values:
                raise MissingValue(f"{field.key}: a value is needed.")
        if self.cross_check:
            self.cross_check(values)
        return values

    def with_label(self, fault: str) -> str:
        """A refusal from `read`, with the field's label in place of its key."""
        key, _, reason = fault.partition(": ")
        labels = {"name": "Name"} | {field.key: field.label for field in self.fields}
        return f"{labels[key]}: {reason}" if key in labels else fault


@dataclass(frozen=True)
class Catalogue:
    """The entries of one ruleset, by table and id, in the order in which they are listed."""

    tables: Mapping[str, Mapping[str, Entry]]

    @property
    def hulls(self) -> Mapping[str, Entry]:
        return self.tables[HULLS]

    @property
    def weapons(self) -> Mapping[str, Entry]:
        return self.tables[WEAPONS]

    def only(self, table: str) -> Entry:
        """The entry of a table that has just one, such as the general rules."""
        return next(iter(self.tables[table].values()))

    def with_entry(self, table: str, entry: Entry) -> "Catalogue":
        return Catalogue({**self.tables, table: {**self.tables[table], entry.id: entry}})
