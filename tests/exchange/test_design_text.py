"""The design file, as docs/file-formats.md describes it."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.exchange.design_text import design_toml, read_design
from designer.exchange.stock_designs import stock_designs
from designer.model.errors import Refusal
from designer.rules.registry import stock_rulebook
from designer.rules.summary import is_legal
from tests.support.ships import AWKWARD_NAMES, design, parse_design

RESOLUTE = """\
format = 1                 # may be left out
name = "Resolute"
ruleset = "sail"
hull = "frigate"
spare_crew = 4
strike_at = 7
port = ["heavy-catapult", "heavy-catapult", "light-catapult"]
starboard = [
  { weapon = "heavy-catapult", crew = 7, thac0 = 13, skilled = true, shots = 40 },
  "empty",                 # holds one hardpoint open
  "small-ballista",
]
"""


def parse(text):
    return parse_design(text, stock_rulebook())


def written(ship):
    return design_toml(stock_rulebook()[ship.ruleset], ship)


def test_every_key_of_the_example_lands_where_it_should():
    ship = parse(RESOLUTE)
    assert (ship.name, ship.ruleset, ship.hull) == ("Resolute", "sail", "frigate")
    assert dict(ship.settings) == {"spare_crew": 4, "strike_at": 7}
    assert [(m.position, m.slot, m.weapon) for m in ship.mounts] == [
        ("port", 0, "heavy-catapult"),
        ("port", 2, "heavy-catapult"),
        ("port", 4, "light-catapult"),
        ("starboard", 0, "heavy-catapult"),
        ("starboard", 3, "small-ballista"),
    ]
    assert dict(ship.mounts[3].settings) == {"crew": 7, "thac0": 13, "skilled": True, "shots": 40}
    assert parse(written(ship)) == ship


def test_a_hull_is_enough():
    ship = parse('hull = "yawl"')
    assert (ship.name, ship.ruleset, ship.mounts) == ("Yawl", "sail", ())


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + RESOLUTE.replace("\n", "\r\n"),
        f"```toml\n{RESOLUTE}```",
        RESOLUTE.replace(" ", "\xa0"),
        f"Here she is:\n```\n{RESOLUTE}```\nGood hunting!",
        RESOLUTE.replace('"heavy-catapult"', '" Heavy Catapult "').replace("frigate", "FRIGATE"),
        RESOLUTE.replace("small-ballista", "small_ballista").replace("spare_crew", "Spare-Crew"),
    ],
)
def test_the_ways_that_people_save_and_paste_give_the_same_ship(text):
    assert parse(text) == parse(RESOLUTE)


def test_a_position_that_the_ruleset_lacks_is_illegal_but_readable():
    ship = parse('hull = "frigate"\nfore = ["small-ballista"]')
    assert not is_legal(stock_rulebook()["sail"], ship)
    assert parse(written(ship)).mounts[0].position == "fore"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("spare_crew", "spare_crow", ["spare_crow", "'spare_crew'"]),
        ("frigate", "frigat", ["frigat'", "'frigate'"]),
        ("small-ballista", "smal-balista", ["starboard, entry 3", "'small-ballista'"]),
        ("thac0", "thaco", ["thaco", "'thac0'"]),
        ('"sail"', '"sale"', ["sale", "'sail'"]),
        ("crew = 7", "crew = -1", ["crew", "range 0 to 99"]),
        ("crew = 7", "crew = 7.5", ["crew", "whole"]),
        ("crew = 7", "crew = nan", ["crew"]),
        ("crew = 7", f"crew = {10**30}", ["crew", "too large"]),
        ("skilled = true", 'skilled = "perhaps"', ["skilled"]),
        ("format = 1", "format = 2", ["newer Hardpoint"]),
        ('hull = "frigate"', "", ["no hull"]),
        ('"empty"', "3", ["starboard, entry 2"]),
        ("strike_at", "Spare-crew", ["given twice"]),
    ],
)
def test_a_mistake_is_named(old, new, words):
    with pytest.raises(Refusal) as refused:
        parse(RESOLUTE.replace(old, new))
    assert all(word in str(refused.value) for word in words), refused.value


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (RESOLUTE.encode() + b"#" * 1_000_000, "limit of 1 MB"),
        (b"PK\x03\x04\x00\x00\x81", "not plain text"),
        (b"", "no design here"),
        (b"port = " + b"[" * 5000, "not valid TOML"),
    ],
    ids=["large", "binary", "empty", "deep"],
)
def test_a_file_that_is_no_design_is_refused_by_name(tmp_path, content, words):
    path = tmp_path / "odd.ship.toml"
    path.write_bytes(content)
    with pytest.raises(Refusal, match=f"odd.ship.toml.*{words}"):
        read_design(path, stock_rulebook())


def test_every_stock_ship_fits_a_chat_message():
    assert max(len(f"```toml\n{written(ship)}```") for ship in stock_designs()) <= 2000


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_awkward_names_come_back(name):
    ship = design(name=name, notes=name, port=[{"weapon": "small-ballista", "artillerist": name}])
    assert parse(written(ship)) == ship


@settings(max_examples=150)
@given(st.text(st.sampled_from("a大 \"'\\`\n\r\t\x00\x08\x1b\x7f\x85\u2028\ufeff#[]=😀")))
def test_any_notes_come_back(notes):
    ship = replace(design(), notes=notes)
    assert parse(written(ship)) == ship
