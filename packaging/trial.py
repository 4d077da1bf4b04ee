"""Trying an installed `hardpoint` as a user would have it, away from the checkout."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def call(*command: object, cwd: Path, **variables: str) -> str:
    """Run a command and give its standard output, or end the script."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name != "PYTHONPATH" and not name.startswith("NUMBA_")
    }
    words = [str(word) for word in command]
    done = subprocess.run(
        words, cwd=cwd, env=inherited | variables, stdout=subprocess.PIPE, text=True
    )
    if done.returncode:
        raise SystemExit(f"{done.stdout}{' '.join(words)} ended with status {done.returncode}.")
    return done.stdout


def self_test(program: Path, scratch: Path, folder: Path, **variables: str) -> int:
    """Run the self-test, and give how many rulesets it had to compile."""
    home = str(scratch / "home")
    said = call(program, "self-test", "--json", cwd=folder, HARDPOINT_HOME=home, **variables)
    compiled: int = json.loads(said)["compiled"]
    print(f"The self-test passed in {folder}; rulesets compiled: {compiled}.", flush=True)
    return compiled


def self_test_twice(program: Path, scratch: Path, *, comes_compiled: bool = False) -> None:
    """Run the self-test twice.

    From two folders with one home: only the first run compiles the rules, and not even that if
    they come compiled.
    """
    # The checkout is the one folder where a path that is wrongly relative would find something.
    first, second = (self_test(program, scratch, folder) for folder in (scratch, ROOT))
    if comes_compiled and (first or second):
        raise SystemExit("The rules were compiled again, so the shipped machine code is not used.")
    if not comes_compiled and (not first or second):
        raise SystemExit("The rules should be compiled on the first start, and never again.")
