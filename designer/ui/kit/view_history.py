"""Undo for what a view holds and the campaign does not, such as the sides of a duel."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from PySide6.QtCore import QObject, Signal

from designer.campaign.history import MAX_STEPS

#: Each call gives a higher number, to tell which of two steps came later.
next_moment = count().__next__


@dataclass(frozen=True)
class ViewStep:
    #: As the Edit menu gives it, after "Undo".
    name: str
    undo: Callable[[], object]
    redo: Callable[[], object]
    #: What it changed, for `forget`.
    subject: object = None
    moment: int = field(default_factory=next_moment)


class ViewHistory(QObject):
    """Undo steps that a view keeps for itself.

    Make one inside a view, and the window's Undo and Redo use it while the view is on show.
    """

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.done: list[ViewStep] = []
        self.undone: list[ViewStep] = []

    def add(self, step: ViewStep) -> None:
        self.done, self.undone = [*self.done[1 - MAX_STEPS :], step], []
        self.changed.emit()

    def forget(self, subject: object) -> None:
        self.done = [step for step in self.done if step.subject != subject]
        self.undone = [step for step in self.undone if step.subject != subject]
        self.changed.emit()

    def undo(self) -> None:
        self.undone.append(self.done.pop())
        self.undone[-1].undo()
        self.changed.emit()

    def redo(self) -> None:
        self.done.append(self.undone.pop())
        self.done[-1].redo()
        self.changed.emit()
