"""The undo history of the open campaign, and the notice that each change gives."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from designer.rules.registry import Rulebook
from designer.store.row_snapshots import Snapshots

#: Edits of one thing that follow each other within this time are one step.
RUN_SECONDS = 1.5
MAX_STEPS = 500


@dataclass(frozen=True)
class Focus:
    """What a step is about, so that an undo can show it: a table's name and a row's id."""

    table: str
    id: int


@dataclass(frozen=True)
class Change:
    #: The names of the tables that changed.
    tables: frozenset[str]
    #: Set by an undo or redo, which should be shown.
    focus: Focus | None = None

    def touches(self, *tables: str) -> bool:
        return not self.tables.isdisjoint(tables)


class Tie(NamedTuple):
    """A row that a step bears on but does not touch, and why it would forbid an undo."""

    row_id: int
    objection: str


@dataclass(frozen=True)
class Step:
    name: str
    snapshots: Snapshots
    #: The rules that were in force when it began.
    rulebook: Rulebook
    focus: Focus | None
    #: Steps with the same key, made in a run, are merged.
    run_key: object = None
    #: Those that it had when it was made.
    ties: frozenset[Tie] = frozenset()


class History:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._run_ends = 0.0

    def add(self, step: Step) -> None:
        in_run = step.run_key is not None and self._clock() < self._run_ends
        if in_run and self.done and self.done[-1].run_key == step.run_key:
            last = self.done.pop()
            merged = last.snapshots.followed_by(step.snapshots)
            step = replace(step, snapshots=merged, ties=last.ties | step.ties)
        if step.snapshots.changed():
            self.done = [*self.done[1 - MAX_STEPS :], step]
        self.undone.clear()
        self._run_ends = self._clock() + RUN_SECONDS

    def end_run(self) -> None:
        self._run_ends = 0.0
