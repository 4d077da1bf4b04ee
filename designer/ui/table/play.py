"""The open battle. Every input goes through here, to be played, stored and shown."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from designer.campaign.table.battles import Sitting
from designer.campaign.table.report import has_fleet_ships
from designer.model.engagement import Engagement
from designer.model.errors import Refusal
from designer.rules.battle.records import Battle
from designer.table.game import Game
from designer.table.odds import study
from designer.ui.kit.jobs import Job
from designer.ui.kit.objects import timer
from designer.ui.kit.view_history import ViewHistory, ViewStep

#: Captains play for about this long before the window is drawn again.
_SLICE_SECONDS = 0.02


class Play(QObject):
    changed = Signal()
    #: An input has brought the battle to its end.
    ended = Signal()
    refused = Signal(str)
    #: The captains have studied the battle, and may now propose something else.
    studied = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.sitting: Sitting | None = None
        self.is_applied = False
        #: A finished battle is on show at an earlier round. An input would discard all the rest.
        self.is_replay = False
        self.history = ViewHistory(self)
        self.study_job = Job(self)
        self._studying: Engagement | None = None
        self._more = timer(self, 0, partial(self.attempt, lambda: None), once=True)
        self.study_job.finished.connect(self._use_studied)

    @property
    def game(self) -> Game:
        assert self.sitting
        return self.sitting.game

    @property
    def is_only_watched(self) -> bool:
        return self.is_applied or self.is_replay

    @property
    def awaits_report(self) -> bool:
        """Whether the battle is over, and fleets have yet to take its result."""
        sitting = None if self.is_applied else self.sitting
        return bool(sitting and sitting.game.is_over and has_fleet_ships(sitting))

    def open(self, sitting: Sitting | None) -> None:
        self._more.stop()
        self.study_job.cancel()
        self.sitting, self._studying, self.is_replay = sitting, None, False
        self.is_applied = bool(sitting and sitting.is_applied)
        self._show()

    def enter(self, act: Callable[[], object]) -> None:
        """Make an input, and play what follows from it."""
        if not self.sitting:
            raise Refusal("Begin a battle first.")
        if self.is_applied:
            raise Refusal("This battle has been applied to the fleets, and can only be replayed.")
        if self.is_replay:
            raise Refusal("This is a replay. To play on from a line of the log, click it first.")
        was_over = self.game.is_over
        act()
        self.game.advance(_SLICE_SECONDS)
        self._store_and_show()
        if self.game.is_running:
            self._more.start()
        elif self.game.is_over and not was_over:
            self.ended.emit()

    def attempt(self, act: Callable[[], object]) -> bool:
        """Like `enter`, but a refusal is only announced."""
        try:
            self.enter(act)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        return True

    def go_to(self, moment: int, *, replay: bool = False) -> None:
        self._more.stop()
        self.is_replay = replay and moment < len(self.game.journal.moments) - 1
        try:
            self.game.go_to(moment)
            self._store_and_show()
        except Refusal as refusal:
            self.refused.emit(str(refusal))

    def stop(self) -> None:
        if self.sitting and self.game.is_running:
            self.go_to(self.game.journal.reached)

    def change_habits(self, **changes: object) -> None:
        assert self.sitting
        self.sitting.change_habits(**changes)
        self._store_and_show()

    def _store_and_show(self) -> None:
        assert self.sitting
        try:
            self.sitting.store()
        except Refusal:
            self.game.stop()
            raise
        finally:
            self._show()

    def _show(self) -> None:
        journal = self.game.journal if self.sitting and not self.is_applied else None
        self.history.done = self._steps(journal.undo_point() if journal else None)
        self.history.undone = self._steps(journal.redo_point() if journal else None)
        self.history.changed.emit()
        if self.sitting and not self.game.board.is_studied and not self.game.is_over:
            self._study()
        self.changed.emit()

    def _steps(self, point: tuple[int, str] | None) -> list[ViewStep]:
        """The one step that Undo or Redo would take. The battle itself remembers the rest."""
        if not point:
            return []
        go = partial(self.go_to, point[0])
        return [ViewStep(point[1], go, go)]

    def _study(self) -> None:
        if self._studying is not self.game.engagement:
            self._studying = self.game.engagement
            self.study_job.start(study, self.game.rules, self.game.engagement)

    def _use_studied(self, studied: tuple[Engagement, Battle]) -> None:
        self.game.use_studied(*studied)
        self.studied.emit()
