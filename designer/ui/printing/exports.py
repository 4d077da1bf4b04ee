"""Ships and fleets as Markdown, and deck plans as pictures."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog

from designer.drawing.deck_files import deck_png, deck_svg
from designer.exchange.files import write_file
from designer.exchange.markdown import SUFFIX, fleet_markdown, ship_markdown
from designer.exchange.record import FleetRecord, ShipRecord, Ships
from designer.model.words import slug
from designer.sim.progress import Progress
from designer.ui.kit.dialogs import ask_file_to_save, show_refusal
from designer.ui.kit.jobs import Job, JobBar
from designer.ui.kit.layout import column
from designer.ui.kit.objects import timer
from designer.ui.workspace import View

PICTURES = {"PNG": deck_png, "SVG": deck_svg}
#: Work that is over sooner shows no progress, which would only flash by.
_QUIET_MILLISECONDS = 300


def copy_markdown(view: View, subject: Ships | FleetRecord) -> None:
    def copy(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        view.workspace.said.emit(f"Copied {_name(subject)} as Markdown.")

    _Waiting(view, "Copy as Markdown", _markdown(subject), copy)


def save_markdown(view: View, subject: Ships | FleetRecord) -> None:
    def written(path: Path) -> Iterator[Progress[str]]:
        for progress in _markdown(subject):
            if progress.result is not None:
                write_file(path, progress.result)
            yield progress

    name = slug(_name(subject)) + SUFFIX
    _save(view, "Save as Markdown", f"Markdown (*{SUFFIX})", name, written)


def save_deck(view: View, ship: ShipRecord, kind: str) -> None:
    def written(path: Path) -> Iterator[Progress[Path]]:
        write_file(path, PICTURES[kind](ship))
        yield Progress(1, path)

    suffix = kind.lower()
    _save(
        view, "Save the deck plan", f"{kind} (*.{suffix})", f"{slug(ship.name)}.{suffix}", written
    )


def _name(subject: Ships | FleetRecord) -> str:
    if isinstance(subject, FleetRecord):
        return subject.name
    return subject[0].name if len(subject) == 1 else f"{len(subject)} ships"


def _markdown(subject: Ships | FleetRecord) -> Iterator[Progress[str]]:
    if isinstance(subject, FleetRecord):
        parts, count = fleet_markdown(subject), len(subject.ships) + 1
    else:
        parts, count = map(ship_markdown, subject), len(subject)
    made: list[str] = []
    for part in parts:
        yield Progress(len(made) / count)
        made.append(part)
    yield Progress(1, "\n".join(made))


def _save(
    view: View, title: str, kinds: str, name: str, work: Callable[[Path], Iterator[Progress[Any]]]
) -> None:
    def write(path: Path) -> None:
        _Waiting(view, title, work(path), lambda _: view.workspace.said.emit(f"Saved {path}"))

    ask_file_to_save(view, title, kinds, name, write)


class _Waiting(QDialog):
    """Does the work in a thread, and comes forward with progress and Cancel if that takes long."""

    def __init__(
        self, view: View, title: str, work: Iterator[Progress[Any]], then: Callable[[Any], object]
    ) -> None:
        super().__init__(view)
        self.setWindowTitle(title)
        self.setMinimumWidth(360)
        job = Job(self)
        self.setLayout(column(JobBar(job), margin=12))
        self._delay = timer(self, _QUIET_MILLISECONDS, self.open, once=True)
        self._delay.start()
        job.finished.connect(then)
        job.failed.connect(partial(show_refusal, view.window()))
        job.running_changed.connect(self._close_when_over)
        self.rejected.connect(job.cancel)
        job.start_in_thread(work)

    def _close_when_over(self, running: bool) -> None:
        if not running:
            self._delay.stop()
            self.hide()
            self.deleteLater()
