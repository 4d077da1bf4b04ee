"""Build the bundle that needs no Python, self-test it, and pack it as an archive."""

import argparse
import platform
import shutil
import sys
import tempfile
from pathlib import Path

from trial import ROOT, call, self_test_twice

sys.path.insert(0, str(ROOT))
import run

HERE = ROOT / "packaging"
LINUX_EXTRAS = (
    HERE / "hardpoint.desktop",
    HERE / "add-to-menu.sh",
    ROOT / "resources" / "icons" / "hardpoint.svg",
)


def build(output: Path, scratch: Path) -> Path:
    """Build the program, and give the folder to hand out."""
    compiled = str(scratch / "compiled")
    # For the plainest processor of this family, since the bundle will run on other computers.
    portable = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_CACHE_DIR": compiled}
    call(run.PYTHON, "-m", "designer", "compile", cwd=scratch, **portable)
    options = ("--noconfirm", "--log-level", "WARN", "--distpath", output, "--workpath", scratch)
    recipe = (HERE / "hardpoint.spec", "--", compiled)
    call(run.PYTHON, "-m", "PyInstaller", *options, *recipe, cwd=scratch)
    if sys.platform == "darwin":
        return output / "Hardpoint.app"
    for extra in (ROOT / "LICENSE", *(LINUX_EXTRAS if sys.platform == "linux" else ())):
        shutil.copy(extra, output / "hardpoint")
    return output / "hardpoint"


def pack(folder: Path) -> str:
    """Pack the folder as an archive.

    A zip file would lose the links and modes that only Windows does without.
    """
    name = f"hardpoint-{platform.system()}-{platform.machine()}".lower()
    kind = "zip" if sys.platform == "win32" else "gztar"
    return shutil.make_archive(str(folder.parent / name), kind, folder.parent, folder.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, nargs="?", help="default: a new temporary folder")
    output = (parser.parse_args().output or Path(tempfile.mkdtemp(prefix="hardpoint-"))).resolve()
    for made in (output / "hardpoint", output / "Hardpoint.app"):
        # PyInstaller would delete it, and a clone of the project has that very name.
        if made.exists():
            raise SystemExit(f"{made} already exists. Remove it, or give another folder.")
    run.set_up("bundle")
    with tempfile.TemporaryDirectory() as scratch:
        folder = build(output, Path(scratch))
        programs = folder / "Contents" / "MacOS" if sys.platform == "darwin" else folder
        self_test_twice(programs / "hardpoint", Path(scratch), comes_compiled=True)
    print(f"The bundle is {folder}, and is packed as {pack(folder)}")


if __name__ == "__main__":
    main()
