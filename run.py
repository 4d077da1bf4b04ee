"""Set Hardpoint up in .venv beside this file, if need be, and run it.

python3 run.py              open the window
python3 run.py test         run the tests; further arguments go to pytest
python3 run.py lint         run ruff, mypy and the import rules
python3 run.py duel A B     or any other hardpoint command
"""

import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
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


def usable_pythons(system: str, machine: str, release: "tuple[int, ...]") -> range:
    """The minor versions of Python 3 for which every library has a wheel.

    `release` is that of macOS, or on Linux that of the GNU C library.
    """
    arm = machine.lower() in ("arm64", "aarch64")
    if not arm and machine.lower() not in ("amd64", "x86_64"):
        return range(0)
    if system == "win32":
        return range(12, 15) if arm else range(11, 16)
    needs: list[tuple[int, ...]]
    if system == "darwin":
        needs = [(12,), (13,), (14,)] if arm else [(12,)]
    else:
        needs = [(2, 31), (2, 39), (2, 39)] if arm else [(2, 28), (2, 34), (2, 34)]
    # What Python 3.11 to 3.13 need, then 3.14, then 3.15.
    met = sum(release >= each for each in needs)
    return range(11, 13 + met) if met else range(0)


def system_release() -> "tuple[int, ...]":
    """The release of macOS, or on Linux that of the GNU C library."""
    if sys.platform == "darwin":
        # Not `platform.mac_ver`: a Python built for older Macs is told that every new one is 10.16.
        version = subprocess.check_output(["/usr/bin/sw_vers", "-productVersion"], text=True)
    else:
        version = platform.libc_ver()[1]
    return tuple(int(part) for part in version.strip().split(".") if part.isdigit())


def require_wheels() -> None:
    """Say which Python to use, where pip would only print pages of errors."""
    machine = sysconfig.get_platform().rpartition("-")[2] if os.name == "nt" else platform.machine()
    usable = usable_pythons(sys.platform, machine, system_release())
    if not usable or sys.maxsize < 2**32 or sysconfig.get_config_var("Py_GIL_DISABLED"):
        raise SystemExit(
            "Hardpoint needs a 64-bit Python that is not free-threaded, on Windows, on macOS 12 "
            "or later, or on a Linux with glibc 2.28 or later (2.31 on ARM)."
        )
    if sys.version_info[1] not in usable:
        start = f"py -3.{usable[-1]}" if os.name == "nt" else f"python3.{usable[-1]}"
        # python.org has no installers for Linux.
        source = "with your package manager" if sys.platform == "linux" else "from python.org"
        raise SystemExit(
            f"On this computer Hardpoint's libraries need Python 3.{usable[0]} to 3.{usable[-1]}, "
            f"and this is {platform.python_version()}. Install one of those {source}, and "
            f"then run: {start} run.py"
        )


def environments_python() -> str:
    """The version of the Python in .venv, or nothing if it no longer starts or has no pip."""
    probe = [str(PYTHON), "-I", "-c", "import pip, sys; print(sys.hexversion, end='')"]
    try:
        return subprocess.run(probe, capture_output=True).stdout.decode()
    except OSError:
        return ""


def set_up(extra: str) -> None:
    """Install once, and again only if the requirements or the Python change or the folder moves."""
    requirements = (ROOT / "pyproject.toml").read_bytes() + (ROOT / CONSTRAINTS).read_bytes()
    digest, python = hashlib.sha256(requirements + os.fsencode(ROOT)), environments_python()
    stamp = ENVIRONMENT / f"installed-{extra or 'app'}"
    if stamp.exists() and stamp.read_text() == f"{digest.hexdigest()} {python}":
        return
    require_wheels()
    print("Setting Hardpoint up in .venv. This takes a minute or two, once.", file=sys.stderr)
    # Only this Python is known to have wheels, and .venv may be left from one that had none.
    if python != str(sys.hexversion):
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt", with_pip=True)
    project = f".[{extra}]" if extra else "."
    options = ("--quiet", "--only-binary", ":all:", "--constraint", CONSTRAINTS)
    call(PYTHON, "-m", "pip", "install", *options, "--editable", project)
    point_at_source()
    stamp.write_text(f"{digest.hexdigest()} {sys.hexversion}")
    write_bytecode()
    if not extra:
        print("Compiling the rules, so that no fight has to wait for that.", file=sys.stderr)
        # If this fails or is cut short, the first fight compiles them instead.
        subprocess.call([PROGRAMS / "hardpoint", "compile"], stdout=sys.stderr)


def point_at_source() -> None:
    """Have .venv find this folder by a relative path.

    pip writes the whole path in UTF-8, which Python 3.11 reads in the system's own encoding. On
    Windows that garbles a user's name such as Jörg.
    """
    for libraries in ("Lib", "lib/python*"):
        for pointer in ENVIRONMENT.glob(f"{libraries}/site-packages/*hardpoint*.pth"):
            pointer.write_text(os.path.relpath(ROOT, pointer.parent))


def write_bytecode() -> None:
    """Do for this folder what pip does for a library.

    Where Python is set to write none, each new process would spend half a second on the source.
    """
    subprocess.call([PYTHON, "-m", "compileall", "-q", "designer", "db"], cwd=ROOT)


def main(arguments: "list[str]") -> None:
    if arguments[:1] == ["test"]:
        set_up("test")
        write_bytecode()
        call(PYTHON, "-m", "designer.ui.system_check")
        parallel = ("-n", "auto", "--maxprocesses", 4, "--dist", "worksteal")
        call(PYTHON, "-m", "pytest", *parallel, *arguments[1:])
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
