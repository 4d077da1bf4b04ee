"""What Undo and Redo mean in the view that is on show: a step of its own, or the campaign's."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from designer.campaign.history import Step
from designer.ui.kit.objects import descendants
from designer.ui.kit.view_history import ViewHistory, ViewStep, next_moment
from designer.ui.shell.pages import PAGES
from designer.ui.workspace import View, Workspace


class _Making(NamedTuple):
    #: Held so that no other step can come by its id.
    step: Step
    moment: int
    page: str


class Undoing(QObject):
    changed = Signal()

    def __init__(
        self, workspace: Workspace, turn_to: Callable[[str], object], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._workspace, self._campaign, self._turn_to = workspace, workspace.campaign, turn_to
        self._page = ""
        self._histories: dict[str, ViewHistory] = {}
        self._made: dict[int, _Making] = {}
        workspace.changed.connect(self._note_steps)

    def follow(self, title: str, view: View) -> None:
        for history in descendants(view, ViewHistory):
            self._histories[title] = history
            history.changed.connect(self.changed)

    def next_step(self, *, backward: bool) -> Step | ViewStep | None:
        """The step that Undo or Redo would take.

        The view's steps and the campaign's go in turn, but those out of sight go last.
        """
        stored, own = self._campaign.history, self._histories.get(self._page)
        steps = stored.done if backward else stored.undone
        own_steps = (own.done if backward else own.undone) if own else []
        if not own_steps:
            return steps[-1] if steps else None
        if not steps or self._elsewhere(steps[-1]):
            return own_steps[-1]
        own_is_later = own_steps[-1].moment > self._making(steps[-1]).moment
        return own_steps[-1] if own_is_later == backward else steps[-1]

    def travel(self, *, backward: bool) -> None:
        if (step := self.next_step(backward=backward)) is None:
            return
        keeper = self._histories[self._page] if isinstance(step, ViewStep) else self._campaign
        (keeper.undo if backward else keeper.redo)()
        self._workspace.said.emit(f"{'Undone' if backward else 'Redone'}: {step.name}")

    def show_first(self, *, backward: bool) -> bool:
        """Go to the next step if it is out of sight, and say so. A key does not name its step."""
        step = self.next_step(backward=backward)
        if not isinstance(step, Step) or not (page := self._elsewhere(step)):
            return False
        self._turn_to(page)
        self._workspace.reveal.emit(step.focus)
        verb = "undo" if backward else "redo"
        if coming := self.next_step(backward=backward):
            self._workspace.said.emit(f"Press again to {verb}: {coming.name}")
        return True

    def _elsewhere(self, step: Step) -> str:
        """The page to turn to, unless this one shows the step or is where it was made."""
        showing = [page.title for page in PAGES if page.shows(step.focus)]
        pages = [*showing, self._making(step).page]
        return "" if self._page in pages else pages[0]

    def _making(self, step: Step) -> _Making:
        return self._made.get(id(step)) or _Making(step, next_moment(), self._page)

    def _note_steps(self) -> None:
        history = self._campaign.history
        self._made = {id(step): self._making(step) for step in (*history.done, *history.undone)}
        self.changed.emit()

    def note_page(self, title: str) -> None:
        self._page = title
        self.changed.emit()
