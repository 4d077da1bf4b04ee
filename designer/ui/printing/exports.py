"""Ships and fleets as Markdown, and their deck plans, tokens and maps."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from designer.drawing.deck_files import deck_png, deck_svg
from designer.drawing.deck_map import DeckMap
from designer.drawing.sheets.printout import decks_printout
from designer.drawing.tabletop_files import (
    USUAL_SQUARE,
    map_png,
    map_universal_vtt,
    pixels_a_square,
    scale_in_words,
    token_png,
)
from designer.exchange.files import write_file
from designer.exchange.markdown import SUFFIX, fleet_markdown, ship_markdown
from designer.exchange.record import FleetRecord, ShipRecord, Ships
from designer.model.words import slug
from designer.sim.progress import Progress
from designer.ui.kit.file_dialogs import ask_file_to_save
from designer.ui.kit.waiting import Waiting, save_with_progress
from designer.ui.printing.preview import PrintPreview
from designer.ui.ship_widgets.ship_files import save_in_folder
from designer.ui.workspace import View


@dataclass(frozen=True)
class Picture:
    """A kind of picture of a ship."""

    name: str
    format: str
    suffix: str
    content: Callable[[ShipRecord], bytes]
    #: Added to her name, so that her token does not take the place of her deck plan.
    ending: str = ""
    #: What to add to the word that the files are saved.
    remark: Callable[[Ships], str] = lambda ships: ""


def _scale(ships: Ships) -> str:
    if len(ships) == 1:
        return f": {scale_in_words(DeckMap(ships[0]))}"
    hulls = {(ship.design.ruleset, ship.design.hull): ship for ship in ships}.values()
    squares = ((ship.hull, pixels_a_square(DeckMap(ship))) for ship in hulls)
    coarser = "".join(f"; {hull}: {pixels}" for hull, pixels in squares if pixels < USUAL_SQUARE)
    return f". A square is {USUAL_SQUARE} pixels{coarser}."


#: By their menu items.
PICTURES = {
    "Save deck plan as &PNG…": Picture("deck plan", "PNG", ".png", deck_png),
    "Save deck plan as &SVG…": Picture("deck plan", "SVG", ".svg", deck_svg),
    "Save &token for a virtual tabletop…": Picture("token", "PNG", ".png", token_png, "-token"),
    "Save &deck to scale as PNG…": Picture("deck", "PNG", ".png", map_png, "-deck", _scale),
    "Save deck to scale as &Universal VTT…": Picture(
        "deck", "Universal VTT", ".dd2vtt", map_universal_vtt, "-deck", _scale
    ),
}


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


def save_pictures(view: View, ships: Ships, picture: Picture) -> None:
    """Save one ship's picture as a file, or those of several in a folder."""

    def written(path: Path) -> Iterator[Progress[str]]:
        yield Progress(0, text="Drawing…")
        content = picture.content(ships[0])
        yield Progress(0.9, text="Writing the file…")
        write_file(path, content)
        yield Progress(1, f"Saved {path}{picture.remark(ships)}")

    def write(path: Path) -> None:
        Waiting(view, title, written(path), view.workspace.said.emit)

    title, suffix = f"Save the {picture.name}", picture.suffix
    if len(ships) == 1:
        name = slug(ships[0].name) + picture.ending + suffix
        ask_file_to_save(view, title, f"{picture.format} (*{suffix})", name, write)
    else:
        remark = partial(picture.remark, ships)
        save_in_folder(view, title, picture.ending + suffix, ships, picture.content, remark)


def print_decks(view: View, ships: Ships) -> None:
    PrintPreview(view, decks_printout(ships)).open()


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
