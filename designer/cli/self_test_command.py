"""The `self-test` command."""

import argparse
import os
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from designer import __version__, paths
from designer.cli.shared import DONE, add_command, report
from designer.model.words import counted

if TYPE_CHECKING:
    from designer.cli.shared import Commands


def add_to(commands: "Commands") -> None:
    add_command(commands, "self-test", "check that this copy of the program works", self_test)


def self_test(arguments: argparse.Namespace) -> int:
    from designer.ui.system_check import require_qt_libraries

    require_qt_libraries()
    from designer.ui.self_test import run_checks

    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if sys.platform == "win32":
        # Offscreen, Qt does not look for the system's fonts there.
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
    # Compiled rules are all that it shares with the user's own files.
    cache = Path(os.environ.get("NUMBA_CACHE_DIR") or paths.home() / "cache")
    os.environ["NUMBA_CACHE_DIR"] = str(cache)
    compiled_before, checks = _machine_code(cache), []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HARDPOINT_HOME"] = scratch
        for name, finding in run_checks(Path(scratch)):
            checks.append({"name": name, "finding": finding})
            if not arguments.json:
                print(f"ok  {name:<12}{finding}", flush=True)
    compiled = len({file.parent for file, _ in _machine_code(cache) - compiled_before})
    report(
        arguments,
        {"passed": True, "version": __version__, "checks": checks, "compiled": compiled},
        [f"Hardpoint {__version__} passed. It had to compile {counted(compiled, 'ruleset')}."],
    )
    return DONE


def _machine_code(cache: Path) -> set[tuple[Path, int]]:
    """Each file that was compiled here, and not copied from a bundle's own, with its date."""
    return {
        (file, file.stat().st_mtime_ns)
        for file in cache.glob("*/*.nbc")
        if not _is_copy(file, paths.COMPILED / file.relative_to(cache))
    }


def _is_copy(file: Path, original: Path) -> bool:
    return original.is_file() and file.read_bytes() == original.read_bytes()
