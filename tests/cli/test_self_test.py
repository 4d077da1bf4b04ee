"""`hardpoint self-test`, in a process of its own, since it starts a whole application."""

import json
import subprocess
import sys

from designer.rules.registry import RULESETS

FAULTY_PAINTING = """
from designer.cli.main import main
from designer.ui.shell.main_window import MainWindow

MainWindow.paintEvent = lambda *_: 1 / 0
raise SystemExit(main(["self-test"]))
"""


def python(*words, cwd):
    return subprocess.run([sys.executable, *words], cwd=cwd, capture_output=True, encoding="utf-8")


def test_it_passes_from_any_folder_and_leaves_the_users_files_alone(tmp_path):
    done = python("-m", "designer", "self-test", "--json", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    names = [check["name"] for check in json.loads(done.stdout)["checks"]]
    assert {"Window", "Table", "Sheet", *(e.about.name for e in RULESETS.values())} <= set(names)
    assert list(tmp_path.iterdir()) == []


def test_a_fault_that_qt_would_swallow_fails_it(tmp_path):
    done = python("-c", FAULTY_PAINTING, cwd=tmp_path)
    assert done.returncode == 2
    assert "ZeroDivisionError" in done.stderr
    assert "passed" not in done.stdout
