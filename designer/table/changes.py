"""The difference between two pieces of JSON, so that each moment of a battle is stored small."""

from typing import Any

#: Each is the keys and indexes that lead to a value, and then what that value becomes.
Changes = list[list[Any]]


def changes_between(old: Any, new: Any) -> Changes:
    if old is new or old == new:
        return []
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        keys: Any = new.keys()
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        keys = range(len(new))
    else:
        return [[new]]
    return [[key, *change] for key in keys for change in changes_between(old[key], new[key])]


def changed(old: Any, changes: Changes) -> Any:
    """A copy with the changes made. It shares with the original whatever they leave alone."""
    for change in changes:
        old = _with(old, change)
    return old


def _with(old: Any, change: list[Any]) -> Any:
    if len(change) == 1:
        return change[0]
    new = old.copy()
    new[change[0]] = _with(old[change[0]], change[1:])
    return new


def completed(stored: Any, fresh: Any) -> Any:
    """What was stored, with any field that it lacks taken from `fresh`."""
    if isinstance(stored, dict) and isinstance(fresh, dict):
        return fresh | {key: completed(value, fresh.get(key)) for key, value in stored.items()}
    if isinstance(stored, list) and isinstance(fresh, list) and len(stored) == len(fresh):
        return list(map(completed, stored, fresh))
    return stored
