"""Homebrew, packs and fleet files at the command line."""

import json

import pytest
from pypdf import PdfReader

from designer.cli.main import main
from tests.support.homebrew import BOMBARD, BOMBARDIER, CATAPULT, FRIGATE, change

SLOWER = BOMBARDIER.replace("load = 5", "load = 6")
SHORT_FRIGATES = "[homebrew.sail.hulls.frigate]\nhull_points = 9"


@pytest.fixture
def run(capsys):
    """The exit status, and the JSON or else the message."""

    def ran(*arguments):
        status = main([*map(str, arguments), "--json"])
        printed = capsys.readouterr()
        return status, json.loads(printed.out) if printed.out else printed.err

    return ran


@pytest.fixture
def file(tmp_path):
    def written(text, name="a.ship.toml"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return written


def test_every_command_honours_the_homebrew_that_a_file_carries(run, file, tmp_path):
    ship = file(BOMBARDIER)
    assert run("check", ship)[1]["mounts"][0]["load_rounds"] == 5
    assert run("odds", ship, "--range", "6")[1]["mounts"][0]["hit"] > 0
    quick = file(BOMBARDIER.replace("bombard", "quick").replace("load = 5", "load = 1"), "q.toml")
    assert (
        run("duel", quick, ship, "--anchored", "--runs", "500", "--seed", "1")[1]["wins"][0] > 0.8
    )
    boat = file(BOMBARDIER.replace("frigate", "baghla"), "b.toml")
    found = run("best", boat, "--against", boat, "--anchored", "--runs", "50", "--keep", "port")[1]
    assert found["best"][0]["design"]["homebrew"]["sail"]["weapons"]["bombard"]["load"] == 5
    assert run("sheet", ship, "-o", tmp_path / "a.pdf")[0] == 0
    assert "bombard" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text().lower()
    assert run("fleet", "add", "Red", ship)[0] == 0
    listed = run("fleet", "list")[1]["fleets"][0]["ships"][0]["design"]
    assert listed["homebrew"] == found["best"][0]["design"]["homebrew"]


def test_the_campaigns_numbers_are_used_only_when_it_is_given(run, file, campaign):
    change(campaign, CATAPULT, load=7)
    ship = file('hull = "frigate"\nport = ["heavy-catapult"]')
    assert run("check", ship)[1]["mounts"][0]["load_rounds"] == 3
    assert run("check", ship, "--campaign", campaign.path)[1]["mounts"][0]["load_rounds"] == 7


def test_clashing_definitions_are_refused(run, file, campaign):
    status, said = run("duel", file(BOMBARDIER), file(SLOWER, "b.toml"))
    assert (status, "'bombard'" in said, "b.toml" in said) == (2, True, True)
    short, plain = file(f'hull = "frigate"\n{SHORT_FRIGATES}'), file('hull = "frigate"', "b.toml")
    assert run("check", short)[1]["figures"]["hull"] == 9
    for arguments in (("duel", plain, short), ("check", short, "--campaign", campaign.path)):
        status, said = run(*arguments)
        assert status == 2
        assert "Hull points 15 → 9" in said


def test_fleet_add_overwrites_no_rule_unless_told_how(run, file):
    run("fleet", "add", "Red", file(BOMBARDIER))
    status, said = run("fleet", "add", "Red", file(SLOWER))
    assert status == 2
    assert "--on-clash" in said
    run("fleet", "add", "Red", file(SLOWER), "--on-clash", "keep-both")
    ships = run("fleet", "list")[1]["fleets"][0]["ships"]
    assert [(each["name"], *each["design"]["port"]) for each in ships] == [
        ("Bombardier", "bombard"),
        ("Bombardier", "bombard-imported"),
    ]


def test_a_fleet_goes_out_and_comes_in_whole_or_not_at_all(run, file, tmp_path):
    run("fleet", "add", "=1+1", file(BOMBARDIER))
    out, other = tmp_path / "red.fleet.toml", tmp_path / "other.hardpoint"
    assert run("fleet", "export", "=1+1", "-o", out)[1]["ships"] == 1
    assert "has =1+1" in run("fleet", "export", "Blue", "-o", out)[1]
    assert run("fleet", "import", out, file("hull = 3"), "--campaign", other)[0] == 2
    assert run("fleet", "import", out, "--preview", "--campaign", other)[1]["imported"] is False
    assert not other.exists()
    assert run("fleet", "import", out, "--campaign", other)[0] == 0
    assert run("fleet", "list", "--campaign", other) == run("fleet", "list")


def test_a_pack_that_would_make_designs_illegal_needs_leave(run, file, campaign, tmp_path):
    pack, out = file(SHORT_FRIGATES + BOMBARD), tmp_path / "out.rules.toml"
    here = ("--campaign", campaign.path)
    assert "no house rules" in run("rules", "export", "-o", out, *here)[1]
    taking = ("rules", "import", pack, "--on-clash", "take-theirs", *here)
    assert "Resolute" in [each["name"] for each in run(*taking, "--preview")[1]["made_unfit"]]
    assert run(*taking)[0] == 1
    assert run(*taking, "--allow-illegal")[0] == 0
    campaign.look_for_outside_changes()
    assert FRIGATE.find(campaign.rulebook).values["hull_points"] == 9
    assert run("rules", "export", "-o", out, *here)[1]["entries"] == 2
    assert "not a rule pack" in run("rules", "export", "-o", campaign.path, *here)[1]
    assert "not a design" in run("check", out)[1]


def test_a_fleet_is_skipped_if_it_is_the_same_and_updated_if_asked(run, file):
    text = 'fleet = "Red"\n[[ships]]\nhull = "yawl"\n'
    run("fleet", "import", file(text))
    assert run("fleet", "import", file(text))[1]["changes"][0]["verb"] == "Skip"
    damaged = file(text + "lost.hull = 1")
    assert run("fleet", "import", damaged, "--preview")[1]["could_update"] == ["Red"]
    assert run("fleet", "import", damaged, "--update")[0] == 0
    (fleet,) = run("fleet", "list")[1]["fleets"]
    assert [ship["condition"]["lost"] for ship in fleet["ships"]] == [{"Hull": 1}]


def test_fleet_add_builds_a_ship_for_each_file_even_if_they_are_the_same(run, file):
    ship = file('hull = "yawl"')
    run("fleet", "import", ship)
    assert len(run("fleet", "add", "Red", ship, ship)[1]["added"]) == 2


def test_fleets_and_ships_are_printed_in_a_readers_order(run, file, capsys):
    for fleet, name in (("Zephyr", "Gig"), ("Éclair", "Cutter 10"), ("Éclair", "Cutter 2")):
        run("fleet", "add", fleet, file(f'name = "{name}"\nhull = "yawl"'))
    main(["fleet", "list"])
    order = ["Éclair", "Cutter 2", "Cutter 10", "Zephyr"]
    assert sorted(order, key=capsys.readouterr().out.index) == order
