# PyInstaller's recipe for the one-folder bundle. packaging/bundle.py runs it.

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from designer import __version__

ROOT = Path(SPECPATH).parent
# The folder of machine code for the rules, given after `--`.
COMPILED = Path(sys.argv[1])
# Their metadata holds their licences.
LIBRARIES = (
    "PySide6-Essentials alembic charset-normalizer filelock numba platformdirs pyqtgraph sqlmodel "
    "lucide tomlkit"
)


def drawn_icon(suffix, size):
    reader = QImageReader(str(ROOT / "resources" / "icons" / "hardpoint.svg"))
    reader.setScaledSize(QSize(size, size))
    path = str(Path(workpath, f"hardpoint.{suffix}"))
    if not reader.read().save(path):
        raise SystemExit(f"Qt could not write {path}.")
    return path


def data_files(folder):
    """Placed as in the wheel."""
    return [
        (str(file), str("designer/_data" / file.parent.relative_to(ROOT)))
        for file in (ROOT / folder).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    ]


def module_name(source):
    return ".".join(source.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


analysis = Analysis(
    [str(ROOT / "designer" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(COMPILED), "designer/_data/compiled"),
        *(file for folder in ("db", "docs", "resources") for file in data_files(folder)),
        *collect_data_files("lucide"),
        *{each for name in LIBRARIES.split() for each in copy_metadata(name, recursive=True)},
    ],
    # Some modules are imported by name, and the migrations are data that nothing analyses.
    hiddenimports=[
        *map(module_name, (ROOT / "designer").rglob("*.py")),
        "alembic.context",
        "alembic.op",
        "lucide",
    ],
    # Optional imports of the libraries, which a developer's environment happens to satisfy.
    excludes=[
        "_pytest",
        "hypothesis",
        "mypy",
        "pygments",
        "pytest",
        "rich",
        "setuptools",
        "tkinter",
    ],
    # Compiled rules are cached under a hash of their source files, so those must be there.
    module_collection_mode={"designer": "pyz+py"},
)
on_windows, on_macos = sys.platform == "win32", sys.platform == "darwin"
archive = PYZ(analysis.pure)


def program(name, console):
    icon = drawn_icon("ico", 256) if on_windows else None
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


programs = [program("hardpoint", console=not on_macos)]
if on_windows:
    # Closing a console kills its program, so the window gets a program that has none.
    programs.append(program("Hardpoint window", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="hardpoint")
if on_macos:
    BUNDLE(
        folder,
        name="Hardpoint.app",
        icon=drawn_icon("icns", 512),
        bundle_identifier="hardpoint.Hardpoint",
        version=__version__,
    )
