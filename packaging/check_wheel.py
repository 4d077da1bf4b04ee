"""Build the wheel, install it outside the checkout, and self-test it there.

Run it with the checkout's own Python, whose libraries it borrows, with the rules that the tests
have compiled, unless --fresh is given.
"""

import argparse
import os
import sys
import sysconfig
import tempfile
import venv
import zipfile
from pathlib import Path

from trial import ROOT, call, self_test, self_test_twice

PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def build_wheel(source: str, scratch: Path) -> Path:
    call(*PIP, "wheel", "--no-deps", source, cwd=scratch)
    (wheel,) = scratch.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.split("/")[0] for name in archive.namelist()}
    if (packages := {top for top in tops if not top.endswith(".dist-info")}) != {"designer"}:
        raise SystemExit(f"The wheel should install only designer, and has {sorted(packages)}.")
    print(f"Built {wheel.name}, with only designer at its top level.", flush=True)
    return wheel


def install(wheel: Path, environment: Path, fresh: bool) -> Path:
    """Install the wheel, and give the installed command."""
    venv.create(environment, symlinks=os.name != "nt")
    places = sysconfig.get_paths("venv", {"base": str(environment), "platbase": str(environment)})
    libraries = ("-c", ROOT / "packaging" / "constraints.txt") if fresh else ("--no-deps",)
    call(*PIP, "--python", environment, "install", *libraries, wheel, cwd=environment)
    if not fresh:
        # Python does not follow the .pth files of a folder added so, and one leads to the checkout.
        Path(places["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return Path(places["scripts"], "hardpoint")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--git", action="store_true", help="build the last commit, by its git URL")
    parser.add_argument("--fresh", action="store_true", help="download and compile everything")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        wheel = build_wheel(f"git+{ROOT.as_uri()}" if arguments.git else str(ROOT), scratch)
        program = install(wheel, scratch / "environment", arguments.fresh)
        if arguments.fresh:
            self_test_twice(program, scratch)
        else:
            cache = str(ROOT / ".numba_cache")
            self_test(program, scratch, scratch, NUMBA_CACHE_DIR=cache, NUMBA_BOUNDSCHECK="1")


if __name__ == "__main__":
    main()
