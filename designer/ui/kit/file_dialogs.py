"""Asking for a file or a folder: where the dialog starts, and the name that it saves under."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, QUrl
from PySide6.QtWidgets import QFileDialog, QWidget

from designer import paths
from designer.ui.kit.dialogs import confirm, refusals_shown
from designer.ui.kit.settings import window_settings

_LAST = "folder"


def usual_folder() -> Path:
    """The folder to offer: the last used, else Documents, and never the program's own."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    offered = (str(window_settings().value(_LAST, "")), documents)
    return next((Path(each) for each in offered if each and Path(each).is_dir()), Path.home())


def remember_folder(folder: Path) -> None:
    if folder != paths.home():
        settings = window_settings()
        settings.setValue(_LAST, str(folder))
        settings.sync()


def with_suffix(path: Path, suffix: str) -> Path:
    """The path with the suffix added, if it lacks it.

    A full stop in a name starts no suffix. Either half of `.ship.toml` is taken as meant.
    """
    first, last = suffix.split(".")[1], suffix.split(".")[-1]
    if path.suffix.lower() == f".{last}":
        return path
    stem = path.stem if path.suffix.lower() == f".{first}" else path.name.rstrip(".")
    return path.with_name(stem + suffix)


def ask_file_to_open(
    parent: QWidget,
    title: str,
    kinds: str,
    then: Callable[[Path], object],
    folder: Path | None = None,
    *,
    several: bool = False,
) -> QFileDialog:
    """Ask for a file. A native dialog takes no notice of what is set once it is open."""
    dialog = _file_dialog(parent, title, f"{kinds};;All files (*)", then)
    modes = QFileDialog.FileMode
    dialog.setFileMode(modes.ExistingFiles if several else modes.ExistingFile)
    if folder == paths.home():
        # It holds only the first campaign, so it is offered beside the user's own folders.
        dialog.setSidebarUrls([*dialog.sidebarUrls(), QUrl.fromLocalFile(str(folder))])
    elif folder:
        dialog.setDirectory(str(folder))
    dialog.open()
    return dialog


def ask_file_to_save(
    parent: QWidget,
    title: str,
    kinds: str,
    name: str,
    then: Callable[[Path], object],
    *,
    may_replace: bool = True,
) -> QFileDialog:
    """Ask where to save a file.

    `name` is the one offered. Its suffix is added to a name that is typed without it.
    """
    suffix = name.partition(".")[2]

    def save(typed: Path) -> None:
        path = with_suffix(typed, f".{suffix}")
        # The dialog has asked only about the name as it was typed.
        if may_replace and path != typed and os.path.exists(path):  # noqa: PTH110  # too long is no error
            confirm(parent, f"{path.name} already exists.", "Replace", partial(then, path))
        else:
            then(path)

    dialog = _file_dialog(parent, title, kinds, save)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not may_replace)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    dialog.open()
    return dialog


def ask_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title, "", then)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def _file_dialog(
    parent: QWidget, title: str, kinds: str, then: Callable[[Path], object]
) -> QFileDialog:
    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        is_folder = dialog.fileMode() == QFileDialog.FileMode.Directory
        remember_folder(path if is_folder else path.parent)
        with refusals_shown(parent):
            then(path)

    dialog = QFileDialog(parent.window(), title, str(usual_folder()), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(chosen)
    return dialog
