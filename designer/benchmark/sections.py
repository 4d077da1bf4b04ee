"""Running the benchmark's sections, on scratch files, away from the user's own."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

from designer import paths
from designer.benchmark.measurement import Measurement

#: Each is a module here with a `measure`. Memory goes first, since a child inherits the peak.
USUAL_SECTIONS = (
    "fresh_process",
    "live_window",
    "battles",
    "table",
    "firing_range",
    "pictures",
    "large_campaign",
)
#: These take minutes, and so run only when they are named.
SECTIONS = (*USUAL_SECTIONS, "captains", "notes_export")


def run_sections(names: Sequence[str]) -> Iterator[Measurement]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
    os.environ.setdefault("NUMBA_CACHE_DIR", str(paths.home() / "cache"))
    from designer.ui.application import make_application

    application = make_application()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HARDPOINT_HOME"] = scratch
        for name in names:
            yield from import_module(f"{__package__}.{name}").measure(Path(scratch))
            application.processEvents()
