"""Ships and fleets as Markdown, and deck plans as pictures."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from designer.drawing.deck_files import deck_png, deck_svg
from designer.exchange.files import write_file
from designer.exchange.markdown import SUFFIX, fleet_markdown, ship_markdown
from designer.exchange.record import FleetRecord, Ships
from designer.model.words import slug
from designer.sim.progress import Progress
from designer.ui.kit.waiting import Waiting, save_with_progress
from designer.ui.ship_widgets.ship_files import save_in_folder
from designer.ui.workspace import View

PICTURES = {"PNG": deck_png, "SVG": deck_svg}


def copy_markdown(view: View, subject: Ships | FleetRecord) -> None:
    def copy(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        view.workspace.said.emit(f"Copied {_name(subject)} as Markdown.")

    Waiting(view, "Copy as Markdown", _markdown(subject), copy)


def save_markdown(view: View, subject: Ships | FleetRecord) -> None:
    def written(path: Path) -> Iterator[Progress[str]]:
        for progress in _markdown(subject):
            if progress.result is not None:
                write_file(path, progress.result)
            yield progress

    name = slug(_name(subject)) + SUFFIX
    save_with_progress(view, "Save as Markdown", f"Markdown (*{SUFFIX})", name, written)


def save_decks(view: View, ships: Ships, kind: str) -> None:
    def written(path: Path) -> Iterator[Progress[Path]]:
        write_file(path, PICTURES[kind](ships[0]))
        yield Progress(1, path)

    suffix = f".{kind.lower()}"
    if len(ships) == 1:
        name = slug(ships[0].name) + suffix
        save_with_progress(view, "Save the deck plan", f"{kind} (*{suffix})", name, written)
    else:
        save_in_folder(view, "Save the deck plans", suffix, ships, PICTURES[kind])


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
