"""`duel` with allies, fleet files and saved encounters."""

import json
import sys

import pytest

from designer.campaign import encounters, library
from designer.campaign.fleet import fleets
from designer.cli.main import main
from designer.model.values import Values
from tests.support.ships import fight, stock


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "boat").write_text('name = "Boat"\nhull = "yawl"\norders = "flee"')
    (tmp_path / "ship").write_text('name = "Ship"\nhull = "frigate"\nport = ["heavy-catapult"]')

    def ran(*arguments, status=0):
        assert main([*map(str, arguments), "--json"]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if out else err

    return ran


def test_allies_and_a_fleet_file(run, campaign):
    fleets.add_ships(campaign, "Reds", [(name, stock("Gadfly")) for name in ("One", "Two")])
    run("fleet", "export", "Reds", "-o", "reds.fleet.toml", "--campaign", campaign.path)
    found = run("duel", "ship", "--ally-a", "boat", "reds.fleet.toml", "--runs", 300, "--seed", 1)
    ships = found["ships"]
    assert [(each["side"], each["name"]) for each in ships] == [
        (0, "Ship"),
        (0, "Boat"),
        (1, "One"),
        (1, "Two"),
    ]
    assert ships[1]["survives"] >= ships[1]["escapes"] > 0
    assert len(found["plans"]) == 2
    assert found["plain"]["runs"] == 300


def test_an_encounter_gives_the_windows_figure(run, campaign):
    ships = stock("Resolute"), stock("Gadfly")
    a, b = (
        (encounters.Pick(library.DESIGNS, library.add_design(campaign, each), each.name),)
        for each in ships
    )
    encounters.save_encounter(
        campaign, "Off the Point", encounters.Setup((a, b), Values(range=9), 1000, 7)
    )
    line = ("duel", "--encounter", "off the point", "--campaign", campaign.path)
    assert run(*line)["wins"][0] == fight(*ships, runs=1000, seed=7, range=9).chance(0).value
    changed = run(*line, "--anchored", "--runs", 50)
    assert (changed["runs"], changed["scenario"]["range"], changed["plain"]) == (50, 9, None)
    assert "not both" in run(*line, "ship", status=2)
    assert "Say who fights" in run("duel", "ship", status=2)


def test_compiling_and_progress_show_on_a_terminal(run, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("designer.rules.battle.compiler.Kernel.needs_compiling", True)
    assert main(["duel", "ship", "boat", "--runs", "500"]) == 0
    out, err = capsys.readouterr()
    assert err.startswith("Compiling the Sail rules.")
    assert "Boat gets away in" in out
    assert "100%" in err
    assert err.endswith(" \r")
