"""Work in a thread that the user waits for, such as writing a large file."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from designer.sim.progress import Progress
from designer.ui.kit.dialogs import Dialog, show_refusal
from designer.ui.kit.file_dialogs import ask_file_to_save
from designer.ui.kit.jobs import Job, JobBar
from designer.ui.kit.layout import column
from designer.ui.kit.objects import timer
from designer.ui.workspace import View

#: Work that is over sooner shows no progress, which would only flash by.
_QUIET_MILLISECONDS = 300


def save_with_progress(
    view: View, title: str, kinds: str, name: str, work: Callable[[Path], Iterator[Progress[Any]]]
) -> None:
    def write(path: Path) -> None:
        Waiting(view, title, work(path), lambda _: view.workspace.said.emit(f"Saved {path}"))

    ask_file_to_save(view, title, kinds, name, write)


class Waiting(Dialog):
    """Does the work in a thread, and comes forward with progress and Cancel if that takes long."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        work: Iterator[Progress[Any]],
        then: Callable[[Any], object],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(360)
        job = Job(self)
        self.setLayout(column(JobBar(job), margin=12))
        self._delay = timer(self, _QUIET_MILLISECONDS, self.open, once=True)
        self._delay.start()
        job.finished.connect(then)
        job.failed.connect(partial(show_refusal, parent.window()))
        job.running_changed.connect(self._close_when_over)
        self.rejected.connect(job.cancel)
        job.start_in_thread(work)

    def _close_when_over(self, running: bool) -> None:
        if not running:
            self._delay.stop()
            self.hide()
            self.deleteLater()
