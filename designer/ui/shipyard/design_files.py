"""Designs to and from files and the clipboard."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from designer.exchange.design_text import SUFFIX, design_toml
from designer.exchange.files import write_file
from designer.exchange.record import ShipRecord, Ships
from designer.model.design import Design
from designer.model.words import slug
from designer.ui.kit.file_dialogs import ask_file_to_save
from designer.ui.sharing import imports
from designer.ui.ship_widgets.ship_files import save_in_folder
from designer.ui.workspace import View, Workspace

_KINDS = f"Ship designs (*{SUFFIX})"


def ask_to_save(view: View, ships: Ships, *, gm_notes: bool) -> None:
    def text(ship: ShipRecord) -> str:
        return design_toml(ship.rules, ship.design, gm_notes=gm_notes)

    def write(path: Path) -> None:
        write_file(path, text(ships[0]))
        view.workspace.said.emit(f"Saved {path}{_notes_in_words(ships[0].design, gm_notes)}")

    if len(ships) == 1:
        ask_file_to_save(view, "Save the design", _KINDS, slug(ships[0].name) + SUFFIX, write)
    else:
        save_in_folder(view, "Save the designs", SUFFIX, ships, text)


def _notes_in_words(design: Design, asked: bool) -> str:
    return f", {'with' if asked else 'without'} the game master's notes" * bool(design.gm_notes)


def copy(workspace: Workspace, design: Design, *, gm_notes: bool) -> None:
    text = design_toml(workspace.rules(design), design, gm_notes=gm_notes)
    QGuiApplication.clipboard().setText(text)
    workspace.said.emit(f"Copied {design.name} as text{_notes_in_words(design, gm_notes)}.")


def paste(parent: QWidget, workspace: Workspace) -> None:
    imports.take_text(parent, workspace, QGuiApplication.clipboard().text())
