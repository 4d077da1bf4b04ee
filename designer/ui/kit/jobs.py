"""Long work off the GUI thread, and the bar that shows its progress."""

import contextlib
import itertools
import threading
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from designer.rules.interface import Ruleset
from designer.sim.progress import Progress
from designer.sim.worker import Failed, Finished, Listener, Report, Work, Worker, carry_out
from designer.ui.kit.commands import button
from designer.ui.kit.layout import column, row
from designer.ui.kit.text import label, restate


@cache
def worker() -> Worker:
    """The one child process that all jobs share."""
    return Worker()


class _Courier(QObject):
    """Carries reports to the GUI thread. It outlives the jobs, which threads never touch."""

    arrived = Signal(int, object)

    def __init__(self) -> None:
        super().__init__()
        self.jobs: dict[int, Job] = {}
        self.numbers = itertools.count(1)
        self.arrived.connect(self._deliver)

    def _deliver(self, number: int, report: Report) -> None:
        if job := self.jobs.get(number):
            job.receive(report)


@cache
def _courier() -> _Courier:
    return _Courier()


class Job(QObject):
    """Runs one piece of work at a time. Once replaced or cancelled, it is never heard from."""

    #: With a `Progress`.
    progressed = Signal(object)
    #: With the work's last result.
    finished = Signal(object)
    failed = Signal(str)
    running_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._ending = contextlib.ExitStack()
        self.running = False
        self.destroyed.connect(partial(contextlib.ExitStack.close, self._ending))

    def start(self, work: Work, rules: Ruleset, *arguments: object) -> None:
        """Run `work(rules, *arguments)` in the child process, where battles are fought."""

        def launch(listener: Listener) -> None:
            self._ending.callback(
                worker().cancel, worker().submit(listener, work, rules, *arguments)
            )

        self._begin(launch)

    def start_in_thread(self, work: Iterator[Progress[Any]]) -> None:
        """Run work that fights no battle, such as writing a file, in a thread."""

        def launch(listener: Listener) -> None:
            cancelled = threading.Event()
            self._ending.callback(cancelled.set)
            threading.Thread(target=carry_out, args=(work, listener, cancelled)).start()

        self._begin(launch)

    def cancel(self) -> None:
        self._ending.close()
        self._set_running(False)

    def receive(self, report: Report) -> None:
        if not isinstance(report, Finished | Failed):
            self.progressed.emit(report)
            return
        self.cancel()
        if isinstance(report, Finished):
            self.finished.emit(report.result)
            return
        self.failed.emit(report.message)
        if report.fault:
            raise RuntimeError(f"Work in the background failed:\n{report.fault}")

    def _begin(self, launch: Callable[[Listener], None]) -> None:
        self._ending.close()
        courier = _courier()
        number = next(courier.numbers)
        courier.jobs[number] = self
        self._ending.callback(courier.jobs.pop, number)
        launch(partial(courier.arrived.emit, number))
        self._set_running(True)

    def _set_running(self, running: bool) -> None:
        if running or self.running:
            self.running = running
            self.running_changed.emit(running)


class JobBar(QWidget):
    """Progress and Cancel while the job runs, and the reason if it fails."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        self._bar = QProgressBar()
        self._bar.setAccessibleName("Progress")
        self.cancel_button = button("Cancel", job.cancel)
        self.message = label(wrap=True)
        self.setLayout(column(row((self._bar, 1), self.cancel_button), self.message, spacing=2))
        job.running_changed.connect(self._show_running)
        job.progressed.connect(self._show_progress)
        job.failed.connect(self.show_reason)
        self._show_running(False)

    def show_reason(self, reason: str) -> None:
        self._say(reason, "bad")

    def _show_running(self, running: bool) -> None:
        self._bar.setRange(0, 0)
        self._bar.setVisible(running)
        self.cancel_button.setVisible(running)
        self._say("")

    def _show_progress(self, progress: Progress[object]) -> None:
        self._bar.setRange(0, 1000 if progress.done else 0)
        self._bar.setValue(round(1000 * progress.done))
        # Until the work has moved, what it said first holds: that it waits for a compilation.
        if progress.done or not self.message.text():
            self._say(progress.text)

    def _say(self, text: str, role: str = "faint") -> None:
        restate(self.message, text, role)
        self.message.setVisible(bool(text))
