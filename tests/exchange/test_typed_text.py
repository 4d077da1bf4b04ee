"""Designs, fleets and rule packs as phones, chat, mail and Notepad leave them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.exchange.files import read_text
from designer.exchange.incoming import read_incoming
from designer.exchange.toml_text import parse_toml
from designer.model.errors import Refusal
from designer.rules.registry import stock_rulebook
from tests.support.homebrew import incoming_from

DESIGN = """\
name = "Sœur d’Été – “II”"
hull = "caravel"
marines = 2
marine_weapon = "long-bow"
port = ["small-ballista", { weapon = "light-catapult", crew = 5 }]
"""
FLEET = f'fleet = "Côte"\n[[ships]]\n{DESIGN}lost = {{ mast-1 = 1, "port-1-shot" = 2 }}\n'
PACK = """\
[homebrew.sail.weapons.heavy-catapult]
name = "Trébuchet"
like = "light-catapult"
direct_hit = "2d6-1"
"""
KINDS = pytest.mark.parametrize("text", [DESIGN, FLEET, PACK], ids=["design", "fleet", "pack"])
MANGLINGS = {
    "curled": lambda text: re.sub(r'"([^"]*)"', r"“\1”", text),
    "curled singly": lambda text: re.sub(r'"([^"]*)"', r"‘\1’", text),
    "half curled": lambda text: re.sub(r'"([^"]*)"', r'"\1”', text),
    "German": lambda text: re.sub(r'"([^"]*)"', r"„\1“", text),
    "en dashes": lambda text: text.replace("-", "–"),
    "unbreakable": lambda text: text.replace("-", "\u2011").replace(" = ", "\xa0=\u202f"),
    "invisible": lambda text: "\u200b" + text.replace("\n", "\u200e\n").replace("-", "-\u200b"),
    "chat": lambda text: f"[09:41] Ann: it's done\n\n{text}\nPort side too weak?\n:)",
    "fence in a line": lambda text: f"look ```toml\n{text}``` good?",
    "tight fence": lambda text: f"look ```{text.strip()}``` good?",
    "open fence": lambda text: f"```toml\n{text}",
    "mail": lambda text: f"Subject: ships\n\n{text}\n-- \nAnn\nhttps://example.org/?a=1",
    "reply": lambda text: "Ann wrote:\n" + re.sub(r"(?m)^", "> ", text) + "\nThanks!",
}


def read(text):
    (incoming,) = incoming_from(text)
    return incoming


def weapons(listed, hull='hull = "frigate"'):
    return [mount.weapon for mount in read(f"{hull}\nport = [{listed}]").design.mounts]


@KINDS
@pytest.mark.parametrize("mangling", MANGLINGS)
def test_mangled_text_reads_as_the_clean_one(text, mangling):
    assert read(MANGLINGS[mangling](text)) == read(text)


@KINDS
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_each_of_notepads_encodings_reads_alike(text, encoding, tmp_path):
    path = tmp_path / "saved.txt"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    (found,), clean = read_incoming([path], stock_rulebook()), read(text)
    assert (found.design, found.fleet) == (clean.design, clean.fleet)
    assert found.homebrew == clean.homebrew


@settings(max_examples=300)
@given(st.text("a é§±«Ã©大Ω😀\x85\x1b\u200b\u2028", max_size=80), st.booleans())
def test_utf_8_is_never_taken_for_anything_else(tmp_path, name, marked):
    path, text = tmp_path / "odd.toml", f'name = "{name}"'
    path.write_bytes(text.encode("utf-8-sig" if marked else "utf-8"))
    assert read_text(path, 1000) == text


@pytest.mark.parametrize(
    "notes",
    ["She said “go”, and\xa0went – fast", "12” guns, it’s said", "No. #1", "use ```toml``` here"],
)
def test_a_note_stays_as_typed_while_the_rest_is_mended(notes):
    for written in (f'"{notes}"', f"“{notes}”", f"“””\n{notes}”””"):
        text = f"hull\xa0= “yawl”\nnotes = {written}"
        for whole in (text, f"Hi\n{text}\nBye", f"```\n{text}\n```"):
            assert read(whole).design.notes == notes


@pytest.mark.parametrize(
    "line",
    [
        "spare_crew: 4",
        "spare_crow 4",
        'starboard ["small-ballista"]',
        "Starboard the same as port",
        "2 heavy catapults",
        "marines = four men",
        '"light-catapult",',
    ],
)
def test_a_line_that_could_belong_is_never_dropped_as_talk(line):
    for text, number in ((f'Hi\nhull = "yawl"\n{line}\nBye', 3), (f'Hi\n{line}\nhull = "yawl"', 2)):
        with pytest.raises(Refusal, match=f"at line {number}"):
            read(text)


def test_counts_plurals_and_names_are_understood():
    for typed in ("2x small ballista", "2 Small Ballistae", "small-ballistas ×2"):
        assert weapons(f'"{typed}"') == ["small-ballista"] * 2
    text = 'hull = "frigate"\nport = ["2 empty", { weapon = "2x small ballista", crew = 3 }]'
    mounts = read(text).design.mounts
    assert [(m.slot, m.settings) for m in mounts] == [(2, {"crew": 3}), (3, {"crew": 3})]


def test_a_number_in_an_id_is_no_count():
    steel = f'ruleset = "steel"\nhull = "{next(iter(stock_rulebook()["steel"].catalogue.hulls))}"'
    assert weapons('"16 inch", "2 6-inch guns"', steel) == ["16-inch", "6-inch", "6-inch"]
    with pytest.raises(Refusal, match='Write "1x 6-inch" or "16-inch"'):
        weapons('"1 6-inch"', steel)


def test_a_users_own_id_may_hold_a_dash():
    pack = '[homebrew.sail.weapons."mark–2"]\nlike = "small-ballista"'
    assert read(f'hull = "yawl"\nport = ["Mark–2"]\n{pack}').design.mounts[0].weapon == "mark–2"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Look:\n```\nhull = yawl\n```", ["line 3", 'Write hull = "yawl"']),
        ("port = [small ballista, empty]", ['["small ballista", "empty"]']),
        ('fleet = "A"\npays_wages = FALSE', ["line 2", "pays_wages = false"]),
        ('aft = ["a"]\nhull = "b"\naft = [\n"c",\n]', ["line 3", "'aft' is given twice", "list"]),
        ('port = ["a"\nstarboard = ["b"]', ["line 1", "] after the last"]),
        ('port = ["a" "b"]', ["comma between"]),
        ('hull = "yawl"\nname = “A” notes = “B”', ["line 2"]),
        ('hull = "yawl"\nname = "A" notes = "B"', ["line 2", "one key to a line"]),
        ("spare crew = 4", ["spare_crew = 4"]),
        (PACK + "price = 1,500", ["line 5", "1500 or 1.5"]),
        ("[ships]\nhull = 'a'\n[ships]", ["line 3", "[[ships]]"]),
        ('```\nhull = "yawl"\n```\nmarines = 2', ["Line 4", "outside the code block"]),
        ('hull = "yawl"\nGuns = ["onager"]', ["port, starboard"]),
        ('hull = "yawl"\nport = ["99 small ballistas"]', ["from 1 to 64"]),
        ('hull = "yawl"\nport = ["2x smal balista"]', ["'small-ballista'"]),
        ("[homebrew.sail.hulls.caravl]\nprice = 9", ["'caravel'", 'like = "caravel"']),
        ('name = "Red"\n[[ships]]\nhull = "yawl"', ["'fleet' is missing"]),
        ("Hull: a yawl\nShe has 2 guns.", ["not a design"]),
        ("Good morning!", ["not a design"]),
        ("{\\rtf1 hull = 1}", ["plain text"]),
        (f'hull = "yawl"\nport = [0x{"f" * 5000}]', ["port: that number is far too large"]),
        (f'fleet = "A"\n[[ships]]\nname = 0x{"f" * 5000}', ["name: that number is far too large"]),
        (f"{PACK}load = {'9' * 5000}", ["line 5 is far too large"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_says_where_and_what_to_write(text, words):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert all(word in str(refused.value) for word in words), refused.value


def test_the_design_that_prose_is_shown_can_be_read():
    with pytest.raises(Refusal) as refused:
        parse_toml("A fine ship")
    assert len(read(str(refused.value).split("\n", 1)[1]).design.mounts) == 2


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*"\"'“”‘’[]{}=,#\\\n`> a1", "hull", "```", '"""', "\u200b"])))
def test_any_jumble_is_read_or_refused(pieces):
    try:
        assert isinstance(parse_toml("".join(pieces)), dict)
    except Refusal as refusal:
        assert str(refusal)


def test_a_large_fleet_is_read_whatever_its_file_is_called(tmp_path):
    ship = f'[[ships]]\nhull = "yawl"\nship_notes = "{"a" * 19_000}"\n'
    (tmp_path / "navy.txt").write_text(f'fleet = "Navy"\n{ship * 60}')
    assert len(read_incoming([tmp_path / "navy.txt"], stock_rulebook())[0].fleet.ships) == 60


def test_too_many_ships_are_refused_before_any_is_parsed():
    with pytest.raises(Refusal, match="10,001 ships; the limit is 10,000"):
        parse_toml('fleet = "Navy"' + "\r\n[[ships]]\r\nnot TOML" * 10_001)
