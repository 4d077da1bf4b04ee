"""A battle's log: events with named facts, kept as rows of whole numbers."""

import zlib
from typing import Annotated, Any, NamedTuple, TypeVar

from designer.rules.battle.records import Wholes

MAX_EVENTS_A_ROUND = 32_768
#: An event's kind, and then its facts.
ROW_LENGTH = 13

#: A named tuple of whole numbers and flags, marked with `@event`.
Event = tuple[Any, ...]
E = TypeVar("E", bound=type[Event])

_kinds: dict[int, Any] = {}


class Log:
    logging: bool
    event_count: int
    events: Annotated[Wholes, (MAX_EVENTS_A_ROUND, ROW_LENGTH)]


def kind_number(kind: type) -> int:
    """The same in every process, since it ends up in cached machine code."""
    return zlib.crc32(f"{kind.__module__}.{kind.__name__}".encode())


def event(kind: E) -> E:
    """Let a named tuple be logged."""
    assert len(kind.__annotations__) < ROW_LENGTH
    _kinds[kind_number(kind)] = kind
    return kind


@event
class LeftTheFight(NamedTuple):
    ship: int
    fate: int


def note(log: Log, happened: Event) -> None:
    """Log an event, if anyone is watching this battle."""
    if log.logging:
        _write(log, as_row(happened))


def as_row(happened: Event) -> tuple[int, ...]:
    return (kind_number(type(happened)), *happened, *[0] * (ROW_LENGTH - 1 - len(happened)))


def take_events(log: Log) -> list[Event]:
    """Empty the log, and give what was in it."""
    events = []
    for number, *facts in log.events[: log.event_count].tolist():
        kind = _kinds[number]
        types = kind.__annotations__.values()
        events.append(kind(*(each(fact) for each, fact in zip(types, facts, strict=False))))
    log.event_count = 0
    return events


def _write(log: Log, row: tuple[int, ...]) -> None:
    if log.event_count < MAX_EVENTS_A_ROUND:
        for index in range(ROW_LENGTH):
            log.events[log.event_count, index] = row[index]
        log.event_count += 1
