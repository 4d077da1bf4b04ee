"""How soon the odds follow an edit, and how long the GUI thread is ever kept busy."""

import gc
import os
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer

from designer.benchmark.measurement import LONGEST_STALL, Measurement
from designer.campaign import library
from designer.campaign.history import Focus
from designer.ui.kit.jobs import worker
from designer.ui.kit.objects import timer
from designer.ui.shell.idle_builder import IdleBuilder
from designer.ui.shell.main_window import MainWindow
from designer.ui.shipyard.editor import DesignEditor
from designer.ui.shipyard.view import ShipyardView

#: Each makes a design not seen before, since the captains remember their plans.
EDITS = 20


class _Pulse:
    """A timer that would fire every millisecond, were the GUI thread never busy."""

    def __init__(self, window: MainWindow) -> None:
        self._beats: list[float] = []
        self._timer = timer(window, 1, self._beat, once=False)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._until: Callable[[], bool] = bool
        self._loop = QEventLoop()

    def wait(self, until: Callable[[], bool]) -> None:
        self._until = until
        self._timer.start()
        self._loop.exec()
        self._timer.stop()

    def rest(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        self.wait(lambda: time.perf_counter() > end)

    def longest_stall(self) -> float:
        """The longest gap between beats since it was last asked, in milliseconds."""
        beats, self._beats = self._beats, []
        return 1000 * max((b - a for a, b in pairwise(beats)), default=0)

    def _beat(self) -> None:
        self._beats.append(time.perf_counter())
        if self._until():
            self._loop.quit()


def measure(scratch: Path) -> Iterator[Measurement]:
    warm_cache = os.environ["NUMBA_CACHE_DIR"]
    os.environ["NUMBA_CACHE_DIR"] = str(scratch / "cold-cache")
    window = MainWindow(scratch / "live.hardpoint")
    try:
        window.show()
        gc.freeze()
        assert window.pages
        yard = window.pages.turn_to("Shipyard")
        assert isinstance(yard, ShipyardView)
        pulse, started = _Pulse(window), time.perf_counter()
        pulse.rest(0.3)
        pulse.longest_stall()
        builder = IdleBuilder(window)
        pulse.wait(lambda: builder.is_done)
        pulse.wait(lambda: not yard.editor.odds.job.running)
        yield Measurement("First odds with nothing compiled", time.perf_counter() - started, "s")
        yield Measurement(
            "Longest GUI stall while compiling and building views",
            pulse.longest_stall(),
            "ms",
            at_most=LONGEST_STALL,
        )
        first, sharp = zip(
            *(_time_edit(pulse, yard.editor, 25 - n) for n in range(EDITS)), strict=True
        )
        yield Measurement(
            "From an edit to the rough odds", statistics.median(first), "ms", at_most=50
        )
        yield Measurement("From an edit to ±1 point", statistics.median(sharp), "ms", at_most=300)
        yield Measurement(
            "Longest GUI stall while editing", pulse.longest_stall(), "ms", at_most=LONGEST_STALL
        )
        designs = library.designs(yard.campaign)
        turns = (partial(yard.reveal, Focus(library.DESIGNS, each)) for each in designs)
        slowest = max(_time_stall(pulse, turn, 0.15) for turn in turns)
        yield Measurement(
            "Longest GUI stall in showing a stock design", slowest, "ms", at_most=LONGEST_STALL
        )
        tabs = range(1, window.tabs.count())
        turns = (partial(window.tabs.setCurrentIndex, index) for index in tabs)
        slowest = max(_time_stall(pulse, turn, 0.6) for turn in turns)
        window.tabs.setCurrentIndex(0)
        yield Measurement(
            "Longest GUI stall in first opening a view", slowest, "ms", at_most=LONGEST_STALL
        )
    finally:
        window.close()
        worker().stop()
        os.environ["NUMBA_CACHE_DIR"] = warm_cache


def _time_edit(pulse: _Pulse, editor: DesignEditor, thac0: int) -> tuple[float, float]:
    """Time a change in the form, through the stored transaction, to the painted figure."""
    odds, before = editor.odds, editor.draft.design
    pulse.wait(lambda: not odds.plain_job.running)
    pulse.rest(0.1)
    started = time.perf_counter()
    QTimer.singleShot(0, lambda: editor.details.mount_form.editors["thac0"].edited.emit(thac0))
    pulse.wait(lambda: editor.draft.design != before and odds.results is not None)
    odds.repaint()
    first = time.perf_counter()
    pulse.wait(lambda: not odds.job.running)
    odds.repaint()
    return 1000 * (first - started), 1000 * (time.perf_counter() - started)


def _time_stall(pulse: _Pulse, act: Callable[[], object], seconds: float) -> float:
    QTimer.singleShot(20, act)
    pulse.rest(seconds)
    return pulse.longest_stall()
