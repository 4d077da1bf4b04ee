"""Named fields for compiled code.

A layout is a class of annotations. It gives the type checker the fields and NumPy the memory, so
the same function runs compiled, or as plain Python in a test or at the table.
"""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

#: Inside a layout, write `Annotated[Wholes, shape]` or `Annotated[Rows[Layout], length]`.
Wholes = NDArray[np.int64]
#: A named tuple of record arrays that only its ruleset understands.
Battle = Any

NOBODY = -1

_SCALARS = {int: np.int64, bool: np.bool_, float: np.float64}
_stored_layouts: set[type] = set()


@dataclass(frozen=True)
class Span:
    """The values that a stored whole number may have, as the last item of its `Annotated`.

    `most` may name another field of the same record.
    """

    least: int
    most: int | str


#: A stored whole number that declares no span of its own is a count.
COUNT = Span(0, 1_000_000)
ANY_BITS = Span(-(2**63), 2**63 - 1)
#: The number of a ship in the battle, or `NOBODY`; and a set of ships, with a bit for each.
A_SHIP, SOME_SHIPS = Span(NOBODY, "the last ship"), Span(0, "all ships")
ShipNumber = Annotated[int, A_SHIP]


class Rows(Protocol[T]):
    """An array of records."""

    def __getitem__(self, index: int) -> T: ...
    def __setitem__(self, index: int, value: T) -> None: ...
    def __len__(self) -> int: ...


def stored(layout: type[T]) -> type[T]:
    """Mark the fields that this class itself declares as part of a battle's position."""
    _stored_layouts.add(layout)
    return layout


@cache
def stored_fields(layout: type) -> dict[str, Any]:
    """The annotations that the layout has from classes marked `stored`."""
    marked = [each for each in layout.__mro__ if each in _stored_layouts]
    hints = get_type_hints(layout, include_extras=True)
    return {
        name: hint
        for name, hint in hints.items()
        if any(name in each.__annotations__ for each in marked)
    }


def rows(layout: type[T], count: int) -> Rows[T]:
    """Records with every field zero."""
    return cast(Rows[T], np.zeros(count, _dtype(cast(type, layout))))


def fill(record: object, **values: object) -> None:
    for name, value in values.items():
        cast(Any, record)[name] = value


def copy_rows(source: Rows[T], copy: Rows[T]) -> None:
    for index in range(len(source)):
        copy[index] = source[index]


@cache
def _dtype(layout: type) -> np.dtype[Any]:
    hints = get_type_hints(layout, include_extras=True)
    # In plain Python such a field would be hidden behind NumPy's own attribute.
    if hidden := [name for name in hints if hasattr(np.record, name)]:
        raise TypeError(f"{layout.__name__} cannot have fields named {hidden}")
    # Smallest first: flags then pack together, and the busiest fields share a few cache lines.
    storage = {name: np.dtype(_storage(hint)) for name, hint in hints.items()}
    fields = np.dtype(sorted(storage.items(), key=lambda each: each[1].itemsize), align=True)
    return np.dtype((np.record, fields))


def _storage(hint: Any) -> Any:
    kind, shape, *_ = get_args(hint) if get_origin(hint) is Annotated else (hint, None)
    if kind in _SCALARS:
        return _SCALARS[kind]
    return (_dtype(get_args(kind)[0]) if get_origin(kind) is Rows else np.int64, shape)
