"""A battle's position as plain named data, fit for JSON, and back again.

It holds the `stored` fields of the referee and of each of the battle's arrays. Compiled code checks
no bounds, so every value is held to its span on the way back in.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np

from designer.model.engagement import Position
from designer.model.errors import Refusal
from designer.rules.battle.progress import Standing
from designer.rules.battle.records import (
    A_SHIP,
    COUNT,
    SOME_SHIPS,
    Battle,
    Rows,
    Span,
    stored_fields,
)

#: A battle's array `fresh_ships` holds `ships` as every battle of a batch begins.
FRESH = "fresh_"
#: An array named `shared_…` never changes in a fight, and is too large to copy for each thread.
SHARED = "shared_"
#: The array of what captains remember. It is no part of the rules, so it has no version: whatever
#: a position lacks of it, they work out again.
MINDS = "minds"


def take_position(version: int, battle: Battle, standing: Standing) -> Position:
    position = {"rules_version": version, "standing": _plain(standing, Standing)}
    for name, layout in stored_arrays(battle.__class__).items():
        position[name] = [_plain(record, layout) for record in getattr(battle, name)]
    return position


def put_position(
    version: int,
    battle: Battle,
    standing: Standing,
    position: Position,
    refresh: Callable[[], None],
) -> None:
    """Write the position into a battle that was prepared for the same ships.

    `refresh` works out whatever follows from it.
    """
    if position.get("rules_version") != version:
        raise Refusal("This position was stored under another version of the rules.")
    reader, arrays = _Reader(len(battle.ships)), stored_arrays(battle.__class__)
    reader.record(standing, Standing, position.get("standing"), "standing")
    for name in arrays.keys() - {MINDS}:
        reader.records(getattr(battle, name), arrays[name], position.get(name), name)
    refresh()
    if MINDS in position:
        reader.lenient = True
        reader.records(battle.minds, arrays[MINDS], position[MINDS], MINDS)


def keep_as_start(battle: Battle) -> None:
    """Have every battle of a batch begin as this one now stands."""
    for name in battle._fields:
        if name.startswith(FRESH):
            getattr(battle, name)[:] = getattr(battle, name.removeprefix(FRESH))


@cache
def stored_arrays(battle_type: type) -> dict[str, type]:
    """The layouts, by name, of the battle's arrays that a position holds a part of."""
    layouts = {
        name: get_args(hint)[0]
        for name, hint in get_type_hints(battle_type).items()
        if get_origin(hint) is Rows and not name.startswith(FRESH)
    }
    return {name: layout for name, layout in layouts.items() if stored_fields(layout)}


@cache
def field_kind(hint: Any) -> type | Span:
    """A stored field's nested layout, `bool`, or the span of its whole numbers."""
    kind, *extras = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    if get_origin(kind) is Rows:
        nested: type = get_args(kind)[0]
        return nested
    return bool if kind is bool else next((each for each in extras if type(each) is Span), COUNT)


def _plain(record: Any, layout: type) -> dict[str, Any]:
    plain = {}
    for name, hint in stored_fields(layout).items():
        kind = field_kind(hint)
        if isinstance(kind, Span) or kind is bool:
            plain[name] = record[name].tolist()
        else:
            plain[name] = [_plain(each, kind) for each in record[name]]
    return plain


class _Reader:
    def __init__(self, ship_count: int) -> None:
        self.lenient = False
        self._limits = {A_SHIP.most: ship_count - 1, SOME_SHIPS.most: 2**ship_count - 1}

    def records(self, records: Any, layout: type, plain: object, where: str) -> None:
        if not isinstance(plain, list) or len(plain) != len(records):
            raise _damaged(where, f"should list {len(records)}")
        for index, each in enumerate(plain):
            self.record(records[index], layout, each, f"{where} {index + 1}")

    def record(self, record: Any, layout: type, plain: object, where: str) -> None:
        if not isinstance(plain, dict):
            raise _damaged(where, "is missing")
        for name, hint in stored_fields(layout).items():
            kind, value = field_kind(hint), plain.get(name)
            if value is None and self.lenient:
                continue
            if isinstance(kind, Span):
                record[name] = self._wholes(record, name, kind, value, f"{where}, {name}")
            elif kind is not bool:
                self.records(record[name], kind, value, f"{where}, {name}")
            elif isinstance(value, bool):
                record[name] = value
            else:
                raise _damaged(f"{where}, {name}", "should be true or false")

    def _wholes(self, record: Any, name: str, span: Span, value: object, where: str) -> object:
        most = span.most
        if isinstance(most, str):
            most = self._limits[most] if most in self._limits else int(record[most])
        count = len(record[name]) if isinstance(record[name], np.ndarray) else None
        numbers = value if isinstance(value, list) and len(value) == count else [value]
        if len(numbers) != (count or 1) or not all(
            type(each) is int and span.least <= each <= most for each in numbers
        ):
            raise _damaged(where, f"should be from {span.least} to {most}")
        return value


def _damaged(where: str, fault: str) -> Refusal:
    return Refusal(f"The stored position is damaged: {where} {fault}.")
