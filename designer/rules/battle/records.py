"""Named fields for compiled code.

A layout is a class of annotations. It gives the type checker the fields and NumPy the memory, so
the same function runs compiled, or as plain Python in a test.
"""

from functools import cache
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

#: Inside a layout, write `Annotated[Wholes, shape]` or `Annotated[Rows[Layout], length]`.
Wholes = NDArray[np.int64]

_SCALARS = {int: np.int64, bool: np.bool_, float: np.float64}


class Rows(Protocol[T]):
    """An array of records."""

    def __getitem__(self, index: int) -> T: ...
    def __setitem__(self, index: int, value: T) -> None: ...
    def __len__(self) -> int: ...


def rows(layout: type[T], count: int) -> Rows[T]:
    """Records with every field zero."""
    return cast(Rows[T], np.zeros(count, _dtype(cast(type, layout))))


def fill(record: object, **values: object) -> None:
    for name, value in values.items():
        cast(Any, record)[name] = value


@cache
def _dtype(layout: type) -> np.dtype[Any]:
    hints = get_type_hints(layout, include_extras=True)
    # In plain Python such a field would be hidden behind NumPy's own attribute.
    if hidden := [name for name in hints if hasattr(np.record, name)]:
        raise TypeError(f"{layout.__name__} cannot have fields named {hidden}")
    fields = np.dtype([(name, *_storage(hint)) for name, hint in hints.items()], align=True)
    return np.dtype((np.record, fields))


def _storage(hint: Any) -> tuple[Any, ...]:
    if get_origin(hint) is not Annotated:
        return (_SCALARS[hint],)
    array, shape = get_args(hint)
    return (_dtype(get_args(array)[0]) if get_origin(array) is Rows else np.int64, shape)
