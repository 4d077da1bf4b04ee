"""Designs to and from files and the clipboard."""

from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from designer.exchange.design_text import SUFFIX, design_toml
from designer.exchange.files import write_file
from designer.model.design import Design
from designer.model.words import slug
from designer.ui.kit.dialogs import ask_file_to_save
from designer.ui.sharing import imports
from designer.ui.workspace import Workspace

_KINDS = f"Ship designs (*{SUFFIX})"


def ask_to_save(parent: QWidget, workspace: Workspace, design: Design) -> None:
    def write(path: Path) -> None:
        write_file(path, design_toml(workspace.rules(design), design))
        workspace.said.emit(f"Saved {path}")

    ask_file_to_save(parent, "Save the design", _KINDS, slug(design.name) + SUFFIX, write)


def copy(workspace: Workspace, design: Design) -> None:
    QGuiApplication.clipboard().setText(design_toml(workspace.rules(design), design))
    workspace.said.emit(f"Copied {design.name} as text.")


def paste(parent: QWidget, workspace: Workspace) -> None:
    imports.take_text(parent, workspace, QGuiApplication.clipboard().text())
