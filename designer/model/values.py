"""A frozen set of named plain values, read back with their types."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NoReturn, Self

from designer.model.dice import Dice

Value = int | float | bool | str

# Underneath it is a dict, because every figure reads these. The type checker sees only a Mapping.
if TYPE_CHECKING:

    class _ReadOnly(Mapping[str, Value]):
        def __init__(self, values: Mapping[str, Value] = ..., /, **more: Value) -> None: ...
        def __getitem__(self, key: str) -> Value: ...
        def __iter__(self) -> Iterator[str]: ...
        def __len__(self) -> int: ...
else:

    class _ReadOnly(dict):
        __slots__ = ()

        def _refuse(self, *_arguments: object, **_more: object) -> NoReturn:
            raise TypeError("Values cannot be changed: make a copy with `updated`.")

        __setitem__ = __delitem__ = __ior__ = _refuse
        clear = pop = popitem = setdefault = update = _refuse


class Values(_ReadOnly):
    """A mapping that refuses to be changed, and so can be a cache key."""

    __slots__ = ()

    def __reduce__(self) -> tuple[type[Self], tuple[dict[str, Value]]]:
        # Pickle and copy would otherwise make an empty one and fill it.
        return type(self), (dict(self),)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def updated(self, changes: Mapping[str, Value | None]) -> Self:
        """A copy with these changes; None takes a key out."""
        merged = {**self, **changes}
        return type(self)({key: value for key, value in merged.items() if value is not None})

    def whole(self, key: str) -> int:
        return int(self[key])

    def number(self, key: str) -> float:
        return float(self[key])

    def flag(self, key: str) -> bool:
        return bool(self[key])

    def text(self, key: str) -> str:
        return str(self[key])

    def dice(self, key: str) -> Dice:
        return Dice.parse(self.text(key))


NO_VALUES = Values()
