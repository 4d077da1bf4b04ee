"""Where a file dialog starts, and the name that it saves under."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths

from designer import paths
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
