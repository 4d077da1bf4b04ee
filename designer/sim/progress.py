"""Long work is a generator of its own progress. To cancel it, stop asking for more."""

from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Generic, Never, TypeVar, cast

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


def outcome(work: Generator[Progress[Never], None, T]) -> T:
    """What the work returns, with its progress ignored."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return cast(T, end.value)


def part_of(
    work: Iterator[Progress[T]], start: float, end: float, text: str = ""
) -> Generator[Progress[Never], None, T | None]:
    """Report the work as one stretch of a longer task, and return its result."""
    result = None
    for progress in work:
        result = progress.result
        yield Progress(
            start + (end - start) * min(progress.done, 0.999), text=text or progress.text
        )
    return result
