"""Set Hardpoint up in .venv beside this file, if need be, and run it.

python3 run.py              open the window
python3 run.py test         run the tests; further arguments go to pytest
python3 run.py lint         run ruff, mypy and the import rules
python3 run.py duel A B     or any other hardpoint command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = Path("packaging", "constraints.txt")


def call(*command: object, cwd: "Path | None" = ROOT) -> None:
    if status := subprocess.call([str(part) for part in command], cwd=cwd):
        raise SystemExit(status)


def set_up(extra: str) -> None:
    """Install once, and again only if the requirements change or the folder moves."""
    requirements = (ROOT / "pyproject.toml").read_bytes() + (ROOT / CONSTRAINTS).read_bytes()
    wanted = hashlib.sha256(requirements + os.fsencode(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'app'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting Hardpoint up in .venv. This takes a minute or two, once.", file=sys.stderr)
    if not (PYTHON.exists() and any(PROGRAMS.glob("pip*"))):
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt", with_pip=True)
    project = f".[{extra}]" if extra else "."
    call(PYTHON, "-m", "pip", "install", "--quiet", "-c", CONSTRAINTS, "-e", project)
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> None:
    if arguments[:1] == ["test"]:
        set_up("test")
        call(PYTHON, "-m", "designer.ui.system_check")
        call(PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses", 4, *arguments[1:])
    elif arguments[:1] == ["lint"]:
        set_up("lint")
        call(PYTHON, "-m", "ruff", "check")
        call(PYTHON, "-m", "ruff", "format", "--check")
        call(PYTHON, "-m", "mypy")
        call(PROGRAMS / "lint-imports")
    else:
        set_up("")
        call(PROGRAMS / "hardpoint", *arguments, cwd=None)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is run before anything is installed
        raise SystemExit("Hardpoint needs Python 3.11 or later.")
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        raise SystemExit(130) from None
