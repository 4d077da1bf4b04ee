"""The file in which the window remembers things between starts."""

from PySide6.QtCore import QSettings

from designer import paths


def window_settings() -> QSettings:
    return QSettings(str(paths.home() / "window.ini"), QSettings.Format.IniFormat)
