"""The commands, as a script would use them."""

import json
import subprocess
import sys

import pytest

from designer.cli.main import main
from designer.exchange.stock_designs import stock_designs
from designer.ui import system_check

RESOLUTE = """
name = "Resolute"
hull = "frigate"
spare_crew = 4
port = ["heavy-catapult", "heavy-catapult", "light-catapult"]
starboard = [{ weapon = "heavy-catapult", crew = 7, thac0 = 13 }, "empty", "small-ballista"]
"""
CRAMMED = 'hull = "yawl"\nport = ["heavy-catapult"]'


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"good": RESOLUTE, "illegal": CRAMMED, "typo": 'hull = "frigat"'}.items():
        (tmp_path / name).write_text(text)

    def ran(line, status=0):
        assert main(line.split()) == status
        out, err = capsys.readouterr()
        if err:
            assert not out
        return err or (json.loads(out) if "--json" in line else out)

    return ran


def test_check(run):
    found = run("check good --json")
    assert found["legal"]
    assert [problem["severity"] for problem in found["problems"]] == ["warning"]
    assert [(m["position"], m["load_rounds"]) for m in found["mounts"]][2:4] == [
        ("port", 2),
        ("starboard", 5),
    ]
    assert not run("check illegal --json", 1)["legal"]
    assert "has no place" in run("check illegal", 1)
    assert "nearest known one is 'frigate'" in run("check typo", 2)
    assert "No such file" in run("check nowhere", 2)


def test_check_loads_neither_qt_nor_numba(run):
    script = (
        "import sys; from designer.cli.main import main; main(['check', 'good']);"
        "sys.exit(' '.join({'PySide6', 'numba', 'sqlalchemy'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_forgotten_ruleset_is_named(run, tmp_path):
    (tmp_path / "flier").write_text('hull = "Big"\ncrew_level = 2')
    assert 'write ruleset = "sky"' in run("check flier", 2)


def test_examples_wants_a_folder(run):
    assert "good is a file" in run("examples good", 2)


def test_odds_say_when_a_design_is_illegal(run):
    assert run("odds good --range 6 --json")["legal"]
    assert not run("odds illegal --range 6 --json")["legal"]
    assert "Yawl is illegal" in run("odds illegal --range 6")


def test_odds(run):
    mounts = run("odds good --range 4 --json")["mounts"]
    assert [mount["hit"] for mount in mounts] == [0, 0, 0.4, 0, 0.4]
    assert mounts[2]["damaging"] == pytest.approx(0.4 * 15 / 36)
    assert "is not a number" in run("odds good --range far", 2)


def test_duel_repeats_from_its_seed_on_any_threads(run):
    line = "duel good good --runs 900 --anchored --sides port,starboard --json"
    first = run(line)
    again = run(f"{line} --seed {first['seed']} --threads 3")
    assert first == again
    assert sum(first["wins"]) + first["draws"] == pytest.approx(1)
    assert "Resolute (A) wins" in run("duel good good --runs 50 --wind North_West --range chance")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--runs 0", "outside the range"),
        ("--seed x", "not a number"),
        ("--rounds 5000", "outside the range 1 to 1,000"),
        ("--wind north", "--wind: Unknown choice 'north'. The nearest known"),
        ("--orders-a 6", "Choose from 'own', 'best', 'plain'"),
        ("--anchored --wind east", "--wind has no effect at a fixed range"),
    ],
)
def test_duel_names_a_bad_option(run, options, words):
    assert words in run(f"duel good good {options}", 2)


def test_duel_refuses_an_illegal_design_unless_allowed(run):
    assert "illegal" in run("duel good illegal", 1)
    assert run("duel good illegal --allow-illegal --runs 20 --json")["runs"] == 20


def test_best(run):
    found = run("best illegal --against good --anchored --runs 500 --seed 1 --max-crew 7 --json")
    assert found["considered"] == 8
    assert found["best"][0]["design"]["hull"] == "yawl"
    assert "has 1 mount there" in run("best illegal --against good --keep port:2", 2)


def test_fleet_add_takes_all_the_files_or_none(run):
    assert run("fleet list --json")["fleets"] == []
    run("fleet add Red good typo", 2)
    assert run("fleet list --json")["fleets"] == []
    run("fleet add Red good good")
    (fleet,) = run("fleet list --json")["fleets"]
    assert len({ship["id"] for ship in fleet["ships"]}) == 2
    assert fleet["ships"][0]["design"]["starboard"][1:] == ["empty", "small-ballista"]


def test_examples_are_all_legal_and_never_overwrite_an_edited_file(run, tmp_path):
    files = run("examples out --json")["files"]
    assert len(files) == len(stock_designs())
    for file in files:
        assert run(f"check {file} --json")["legal"]
    (tmp_path / "out" / "sail-resolute.ship.toml").write_text("mine")
    assert "differs from the stock design" in run("examples out", 2)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps Qt's libraries apart")
def test_a_missing_qt_library_is_named_with_its_package(run, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(system_check, "_loads", lambda library: "icccm" not in library)
    assert run("", 2).endswith("sudo apt-get install libxcb-icccm4\n")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_the_window_is_refused_without_a_display(run, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(system_check, "_loads", lambda library: True)
    assert "no display" in run("", 2)
