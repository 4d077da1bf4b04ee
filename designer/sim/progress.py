"""Long work is a generator of its own progress. To cancel it, stop asking for more."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T", covariant=True)


@dataclass(frozen=True)
class Progress(Generic[T]):
    #: From 0 to 1.
    done: float
    #: The answer so far, if there is one. The last progress of a piece of work always has it.
    result: T | None = None
    text: str = ""


def finish(work: Iterator[Progress[T]]) -> T:
    result = deque(work, maxlen=1)[0].result
    assert result is not None
    return result
