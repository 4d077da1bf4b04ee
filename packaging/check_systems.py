"""Check that `run.py` is right about which systems have a wheel of every library. Needs uv."""

import os
import subprocess
import sys

from trial import ROOT

sys.path.insert(0, str(ROOT))
import run

#: What uv calls a system, and the same as `run.usable_pythons` takes it.
SYSTEMS: list[tuple[str, str, str, tuple[int, ...]]] = [
    ("x86_64-pc-windows-msvc", "win32", "amd64", ()),
    ("aarch64-pc-windows-msvc", "win32", "arm64", ()),
    *(("aarch64-apple-darwin", "darwin", "arm64", (release,)) for release in (11, 12, 13, 14)),
    *(("x86_64-apple-darwin", "darwin", "x86_64", (release,)) for release in (12, 14)),
    *((f"x86_64-manylinux_2_{n}", "linux", "x86_64", (2, n)) for n in (17, 28, 34)),
    *((f"aarch64-manylinux_2_{n}", "linux", "aarch64", (2, n)) for n in (28, 31, 39)),
]
PYTHONS = range(11, 16)


def installs(target: str, release: tuple[int, ...], minor: int) -> bool:
    command = ["uv", "pip", "compile", "pyproject.toml", "--extra", "test", "--quiet"]
    command += ["--constraint", str(run.CONSTRAINTS), "--only-binary", ":all:"]
    command += ["--python-platform", target, "--python-version", f"3.{minor}"]
    macos = {"MACOSX_DEPLOYMENT_TARGET": f"{release[0]}.0"} if "darwin" in target else {}
    done = subprocess.run(command, cwd=ROOT, env=os.environ | macos, capture_output=True, text=True)
    if done.returncode and "No solution found" not in done.stderr:
        raise SystemExit(done.stderr)
    return not done.returncode


def main() -> None:
    mistakes = 0
    for target, system, machine, release in SYSTEMS:
        found = [minor for minor in PYTHONS if installs(target, release, minor)]
        promised = list(run.usable_pythons(system, machine, release))
        mistakes += found != promised
        verdict = "" if found == promised else f", but run.py says {promised}"
        print(f"{system} {'.'.join(map(str, release))} on {machine}: {found}{verdict}", flush=True)
    raise SystemExit(bool(mistakes))


if __name__ == "__main__":
    main()
