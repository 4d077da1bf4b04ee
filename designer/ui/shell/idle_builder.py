"""Builds the other views while the user looks about, so that no tab is slow to open."""

from collections.abc import Iterator
from contextlib import suppress

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from designer.model.errors import Refusal
from designer.ui.kit.objects import timer
from designer.ui.shell.main_window import MainWindow

_PAUSE_MILLISECONDS = 120


class IdleBuilder(QObject):
    """Takes one step at a time, but none during a drag, and begins again with each campaign."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._steps: Iterator[None] = iter(())
        self._next = timer(self, _PAUSE_MILLISECONDS, self._advance, once=True)
        window.files.switched.connect(self._begin)
        self._begin()

    @property
    def is_done(self) -> bool:
        return not self._next.isActive()

    def _begin(self) -> None:
        pages = self._window.pages
        self._steps = pages.build_ahead() if pages else iter(())
        self._next.start()

    def _advance(self) -> None:
        # A refusal is passed over: opening that view will meet it again, and say so.
        with suppress(StopIteration, Refusal):
            if not QApplication.mouseButtons():
                next(self._steps)
            self._next.start()
