"""What a command may write over, and what it sends down a pipe."""

import os
import subprocess
import sys

import pytest

from designer.campaign.fleet import fleets
from designer.cli.main import main
from designer.exchange.stock_designs import stock_designs
from tests.support.homebrew import BOMBARD, BOMBARDIER, take

WRITERS = {
    "pdf": ["sheet", "--fleet", "Red"],
    "fleet": ["fleet", "export", "Red"],
    "pack": ["rules", "export"],
}
SUFFIXES = {"pdf": ".pdf", "fleet": ".fleet.toml", "pack": ".rules.toml"}


@pytest.fixture
def write(campaign):
    take(campaign, BOMBARD)
    fleets.add_ships(campaign, "Red", [("Ant", stock_designs()[0])])
    return lambda kind, to: main([*WRITERS[kind], "-o", str(to), "--campaign", str(campaign.path)])


@pytest.mark.parametrize("kind", WRITERS)
def test_only_a_file_of_the_commands_own_kind_is_replaced(
    kind, write, tmp_path, blank_campaign_file, capsys
):
    contents = {
        "pdf": b"%PDF-1.4 old",
        "fleet": f'fleet = "Old"\n{BOMBARD}'.encode("utf-16"),
        "pack": BOMBARD.encode(),
        "design": BOMBARDIER.encode(),
        "campaign": blank_campaign_file.read_bytes(),
        "letter": b"Dear Admiral,",
        "settings": b"[tool]\nwidth = 3",
    }
    for held, content in contents.items():
        path = tmp_path / f"{held}{SUFFIXES[kind]}"
        path.write_bytes(content)
        expected = (0, False) if held == kind else (2, True)
        assert (write(kind, path), path.read_bytes() == content) == expected, held
        assert ("which is not a" in capsys.readouterr().err) == (held != kind)


def test_an_empty_file_goes_by_its_name_and_a_folder_is_refused(write, tmp_path):
    for name, status in (("a.fleet.toml", 0), ("a.hardpoint", 2)):
        (tmp_path / name).touch()
        assert write("fleet", tmp_path / name) == status
    assert write("fleet", tmp_path) == 2


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_piped_output_is_utf_8_whatever_the_system_prefers(encoding, tmp_path):
    path = tmp_path / "a.toml"
    for text, stream in (
        ('name = "大和 é"\nhull = "yawl"', "stdout"),
        ('hull = "大和 é"', "stderr"),
    ):
        path.write_text(text, "utf-8")
        line = [sys.executable, "-m", "designer", "check", path]
        done = subprocess.run(
            line, env=os.environ | {"PYTHONIOENCODING": encoding}, capture_output=True
        )
        assert "大和 é".encode() in getattr(done, stream)
