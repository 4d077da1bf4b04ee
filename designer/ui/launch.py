"""Getting the window up quickly. Qt is imported only once the system is known to bear it."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING

from designer.ui.system_check import require_desktop

if TYPE_CHECKING:
    from designer.ui.shell.main_window import MainWindow


def launch(campaign: Path | None) -> "MainWindow":
    require_desktop()
    # All that is made now lives for ever. Sweeping it would slow the start, and later stall edits.
    gc.disable()
    try:
        from designer.ui.application import open_window

        return open_window(campaign)
    finally:
        gc.freeze()
        gc.enable()
