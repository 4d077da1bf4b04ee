"""Making room in a position for a ship that joins the battle between two rounds."""

from collections.abc import Mapping
from typing import Any

from designer.model.values import Values
from designer.rules.battle.position import MINDS, field_kind, stored_arrays
from designer.rules.battle.records import A_SHIP, SOME_SHIPS, stored_fields
from designer.rules.battle.vessel import FIGHTING, MAX_MODIFIERS
from designer.table.board import Board
from designer.table.journal import Entrant, State, engagement_of


def with_arrival(
    before: Board, state: State, ship: Entrant, scenario: Values
) -> tuple[Board, State]:
    """The board and the state once she has joined her side, as its last ship."""
    index = sum(each["side"] <= ship["side"] for each in state["ships"])
    ships = _inserted(state["ships"], index, [ship])
    board = Board(before.rules, engagement_of(ships, scenario))
    numbers = {old: old + (old >= index) for old in range(len(state["ships"]))}
    first_mount = sum(len(each["design"]["mounts"]) for each in ships[:index])
    tabletop, old, position = board.rules.tabletop, before.position(), dict(board.blank)
    hers = {
        "ships": slice(index, index + 1),
        tabletop.mount_array: slice(first_mount, first_mount + len(ship["design"]["mounts"])),
    }
    for name, layout in stored_arrays(board.battle.__class__).items():
        records = [_renumbered(record, layout, numbers) for record in old[name]]
        if name in hers:
            position[name] = _inserted(records, hers[name].start, position[name][hers[name]])
        elif len(records) == len(position[name]):
            position[name] = records
    known_fates = _inserted(old["standing"]["known_fate"], index, [FIGHTING])[:-1]
    position["standing"] = old["standing"] | {"known_fate": known_fates}
    # Every captain thinks again, as he does on taking up any position.
    position.pop(MINDS, None)
    board.resume(position)
    tabletop.receive(board.battle, before.battle, index, numbers)
    board.rules.combat.refresh(board.battle)
    board.set_at(board.position())
    side_by_hand = (
        steered and each["side"] == ship["side"]
        for steered, each in zip(state["by_hand"], state["ships"], strict=True)
    )
    return board, {
        **state,
        "ships": ships,
        "by_hand": _inserted(state["by_hand"], index, [any(side_by_hand)]),
        "modifiers": _inserted(state["modifiers"], index, [[""] * MAX_MODIFIERS]),
        "position": board.position(),
    }


def _inserted(old: list[Any], index: int, new: list[Any]) -> list[Any]:
    return [*old[:index], *new, *old[index:]]


def _renumbered(record: dict[str, Any], layout: type, numbers: Mapping[int, int]) -> dict[str, Any]:
    record = dict(record)
    for name, hint in stored_fields(layout).items():
        value = record[name]
        if field_kind(hint) == A_SHIP and isinstance(value, int):
            record[name] = numbers.get(value, value)
        elif field_kind(hint) == SOME_SHIPS and isinstance(value, int):
            record[name] = sum((value >> old & 1) << new for old, new in numbers.items())
    return record
