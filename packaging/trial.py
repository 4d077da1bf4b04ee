"""Trying an installed `hardpoint` as a user would have it, away from the checkout."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def call(*command: object, cwd: Path, **variables: str) -> str:
    """Gives its standard output, or ends the script."""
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


def self_test_twice(program: Path, scratch: Path) -> None:
    """From two folders with one home: the first run compiles the rules, and the second must not."""
    home = str(scratch / "home")
    # The checkout is the one folder where a path that is wrongly relative would find something.
    for turn, folder in (("first", scratch), ("second", ROOT)):
        said = call(program, "self-test", "--json", cwd=folder, HARDPOINT_HOME=home)
        compiled = json.loads(said)["compiled"]
        print(f"The {turn} self-test passed; rulesets compiled: {compiled}.", flush=True)
        if bool(compiled) != (turn == "first"):
            raise SystemExit("The rules should be compiled on the first start, and never again.")
