"""The undo history of the open campaign, and the notice that each change gives."""

import time
from dataclasses import dataclass, replace

from designer.store.images import Images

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


@dataclass(frozen=True)
class Step:
    name: str
    images: Images
    focus: Focus | None
    #: Steps with the same key, made in a run, are merged.
    run_key: object = None


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._run_ends = 0.0

    def add(self, step: Step) -> None:
        in_run = step.run_key is not None and time.monotonic() < self._run_ends
        if in_run and self.done and self.done[-1].run_key == step.run_key:
            step = replace(step, images=self.done.pop().images.followed_by(step.images))
        if step.images.changed():
            self.done = [*self.done[1 - MAX_STEPS :], step]
        self.undone.clear()
        self._run_ends = time.monotonic() + RUN_SECONDS

    def end_run(self) -> None:
        self._run_ends = 0.0
