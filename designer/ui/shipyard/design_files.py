"""Designs to and from files and the clipboard."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from designer.campaign import library
from designer.campaign.history import Focus
from designer.exchange.design_text import SUFFIX, design_toml, parse_design, read_design
from designer.exchange.files import write_file
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.model.words import slug
from designer.ui.kit.dialogs import ask_file_to_open, ask_file_to_save
from designer.ui.workspace import Workspace

_KINDS = f"Ship designs (*{SUFFIX})"


def ask_to_open(parent: QWidget, workspace: Workspace) -> None:
    def take(path: Path) -> None:
        _add(workspace, read_design(path, workspace.campaign.rulebook), "open")

    ask_file_to_open(parent, "Open a design", _KINDS, take)


def ask_to_save(parent: QWidget, workspace: Workspace, design: Design) -> None:
    def write(path: Path) -> None:
        write_file(path, design_toml(workspace.rules(design), design))
        workspace.said.emit(f"Saved {path}")

    ask_file_to_save(parent, "Save the design", _KINDS, slug(design.name) + SUFFIX, write)


def copy(workspace: Workspace, design: Design) -> None:
    QGuiApplication.clipboard().setText(design_toml(workspace.rules(design), design))
    workspace.said.emit(f"Copied {design.name} as text.")


def paste(workspace: Workspace) -> None:
    try:
        design = parse_design(QGuiApplication.clipboard().text(), workspace.campaign.rulebook)
    except Refusal as refusal:
        raise Refusal(f"The clipboard holds no design that can be read. {refusal}") from None
    _add(workspace, design, "paste")


def _add(workspace: Workspace, design: Design, verb: str) -> None:
    workspace.reveal.emit(
        Focus(library.DESIGNS, library.add_design(workspace.campaign, design, verb))
    )
