"""Saving several ships in a format that holds one to a file."""

from collections.abc import Callable, Iterator
from pathlib import Path

from designer.exchange.files import write_file
from designer.exchange.record import ShipRecord, Ships
from designer.model.words import counted, slug
from designer.sim.progress import Progress
from designer.ui.kit.file_dialogs import ask_folder
from designer.ui.kit.waiting import Waiting
from designer.ui.workspace import View


def save_in_folder(
    view: View,
    title: str,
    suffix: str,
    ships: Ships,
    content: Callable[[ShipRecord], str | bytes],
    remark: Callable[[], str] = str,
) -> None:
    """Save a file for each ship in a folder.

    Each file is named after its ship, and replaces nothing. `remark` ends the word that they are
    saved.
    """

    def written(folder: Path) -> Iterator[Progress[str]]:
        for done, ship in enumerate(ships):
            yield Progress(done / len(ships))
            write_file(_free_path(folder, slug(ship.name), suffix), content(ship))
        yield Progress(1, f"Saved {counted(len(ships), 'file')} in {folder}{remark()}")

    def write_all(folder: Path) -> None:
        Waiting(view, title, written(folder), view.workspace.said.emit)

    ask_folder(view, f"Choose a folder for {counted(len(ships), 'file')}", write_all)


def _free_path(folder: Path, stem: str, suffix: str) -> Path:
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path
