"""Rule packs, and the homebrew that a design carries."""

import pytest

from designer.exchange.design_text import design_toml
from designer.exchange.homebrew_text import pack_toml
from designer.model.catalogue import Origin
from designer.model.errors import Refusal
from designer.rules.homebrew import EntryKey, entries_in, fresh_id, homebrew_in, with_homebrew
from designer.rules.registry import stock_rulebook
from tests.support.homebrew import BOMBARD, BOMBARDIER, FRIGATE, incoming_from
from tests.support.ships import design


def test_every_stock_entry_of_every_ruleset_survives_a_pack():
    everything = entries_in(stock_rulebook())
    (pack,) = incoming_from(pack_toml(everything))
    assert pack.homebrew == everything


def test_a_pack_may_give_only_what_it_changes_and_only_that_is_the_users_own():
    (pack,) = incoming_from('[homebrew.Sail.Hulls."FRIGATE"]\nhull-points = 18\nmasts = 3')
    entry = pack.homebrew[FRIGATE]
    assert entry.values == FRIGATE.stock.values.updated({"hull_points": 18})
    assert entry.origins == {**FRIGATE.stock.origins, "hull_points": Origin.OWN}


def test_a_copy_passes_off_none_of_its_numbers_as_the_authors():
    (entry,) = incoming_from(BOMBARD)[0].homebrew.values()
    assert (entry.values["load"], entry.values["crew"]) == (5, 8)
    assert set(entry.origins.values()) == {Origin.OWN}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (BOMBARD + "long_from = 11", "weapons.bombard: long_from: 11 leaves a gap"),
        (BOMBARD + "crew = 0", "crew: 0 is outside the range"),
        (BOMBARD + "crow = 3", "nearest known one is 'crew'"),
        ('[homebrew.sky.weapons.onager]\ndamage = "1000000d6"', "damage: .* out of range"),
        ("[homebrew.sail.hulls.raft]\nhull_points = 3", "missing: length_ft, cargo"),
        (BOMBARD.replace("bombard", "Emp-ty"), "cannot be an id"),
        (BOMBARD + BOMBARD.replace(".bombard", ".Bom_bard"), "given twice"),
        ("[homebrew.sail.damage.gauge6]", "Unknown row 'gauge6'"),
        ("[homebrew.sail.guns.x]", "Unknown table 'guns'"),
        ("[homebrew.sail]\nhulls = 3", "homebrew.sail.hulls: this must be a table"),
        ("format = 2" + BOMBARD, "newer Hardpoint"),
    ],
)
def test_a_bad_value_is_refused_with_its_field_named(text, words):
    with pytest.raises(Refusal, match=words):
        incoming_from(text)


def test_a_design_carries_what_she_is_built_from_and_nothing_else():
    (pack, ship) = incoming_from(
        """
        [homebrew.sky.weapons.zapper]
        like = "arbalest"
        damage = "2d6+2"
        [homebrew.sky.weapons.unused]
        like = "arbalest"
        [homebrew.sky.builds.sturdy]
        hits = 4
        [homebrew.sky.materials.wood]
        burns_from = 3
        """,
        'ruleset = "sky"\nhull = "small"\nfore = [{ weapon = "zapper", build = "sturdy" }]',
    )
    rulebook = with_homebrew(stock_rulebook(), pack.homebrew)
    assert homebrew_in(rulebook) == pack.homebrew
    (shared,) = incoming_from(design_toml(rulebook["sky"], ship.design))
    assert shared.design == ship.design
    unused = EntryKey("sky", "weapons", "unused")
    assert shared.homebrew == {key: e for key, e in pack.homebrew.items() if key != unused}


def test_a_default_is_carried_only_by_a_design_that_it_applies_to():
    (pack,) = incoming_from("[homebrew.sail.hand_weapons.long-bow]\nload = 2")
    rules = with_homebrew(stock_rulebook(), pack.homebrew)["sail"]
    assert "long-bow" not in design_toml(rules, design())
    assert incoming_from(design_toml(rules, design(marines=5)))[0].homebrew == pack.homebrew


def test_two_texts_that_define_one_id_differently_clash():
    other = BOMBARDIER.replace("load = 5", "load = 6").replace(".bombard", ".BOM_BARD")
    with pytest.raises(Refusal, match="text 2 to text 1: Rounds to load 6 → 5"):
        incoming_from(BOMBARDIER, other)
    assert len(incoming_from(BOMBARDIER, BOMBARDIER)) == 2


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Empty", "empty-2"), ("Fri gate", "fri-gate-2"), ("大和", "大和"), ("???", "unnamed")],
)
def test_a_new_id_cannot_be_mistaken_for_another(name, expected):
    assert fresh_id(name, ["frigate"]) == expected
