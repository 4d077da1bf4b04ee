"""A frozen set of named plain values, read back with their types."""

from collections.abc import Iterator, Mapping
from typing import Self

from designer.model.dice import Dice

Value = int | float | bool | str


class Values(Mapping[str, Value]):
    def __init__(self, values: Mapping[str, Value] | None = None, /, **more: Value) -> None:
        self._values = {**(values or {}), **more}

    def __getitem__(self, key: str) -> Value:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return f"Values({self._values!r})"

    def updated(self, changes: Mapping[str, Value | None]) -> Self:
        """A copy with these changes; None takes a key out."""
        merged = {**self._values, **changes}
        return type(self)({key: value for key, value in merged.items() if value is not None})

    def whole(self, key: str) -> int:
        return int(self._values[key])

    def number(self, key: str) -> float:
        return float(self._values[key])

    def flag(self, key: str) -> bool:
        return bool(self._values[key])

    def text(self, key: str) -> str:
        return str(self._values[key])

    def dice(self, key: str) -> Dice:
        return Dice.parse(self.text(key))


NO_VALUES = Values()
