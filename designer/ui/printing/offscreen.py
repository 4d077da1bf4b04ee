"""Starting Qt for a command that paints but opens no window."""

import sys

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from designer.model.errors import Refusal


def start_offscreen() -> None:
    if not QApplication.instance():
        # Windows needs no display to be set, and its offscreen platform has no fonts.
        QApplication(
            ["hardpoint", *([] if sys.platform == "win32" else ["-platform", "offscreen"])]
        )
    if not QFontDatabase.families():
        raise Refusal(
            "There is no font to print with. On Debian or Ubuntu, install one with:\n"
            "  sudo apt-get install fonts-dejavu-core"
        )
