"""Where the program's own files and the user's files live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

RESOURCES = _DATA / "resources"
MIGRATIONS = _DATA / "db"
MANUAL = _DATA / "docs"
#: Machine code for the rules. Only a bundle has this folder.
COMPILED = _DATA / "compiled"


def home() -> Path:
    """The folder for everything the program stores. It may not exist yet."""
    chosen = os.environ.get("HARDPOINT_HOME")
    return Path(chosen or platformdirs.user_data_dir("Hardpoint", False)).expanduser().absolute()


def default_campaign() -> Path:
    return home() / "Campaign.hardpoint"
