"""A gun that names the armour that it meets."""

import tomllib

import pytest

from designer.exchange.homebrew_text import pack_toml, read_homebrew
from designer.model.catalogue import WEAPONS
from designer.rules.registry import stock_rulebook
from tests.steel.table import GUNSHIP, HARMLESS, STEEL, Table, ship
from tests.support.sheets import record
from tests.support.ships import fight, with_rule

PLUNGING = with_rule(STEEL, WEAPONS, "15-inch", armour="deck")


@pytest.mark.parametrize(
    ("named", "met"),
    [("by-range", [4, 6, 5]), ("weak-spot", [4] * 3), ("belt", [6] * 3), ("deck", [5] * 3)],
)
def test_the_odds_use_it_at_every_range(named, met):
    gunnery = with_rule(STEEL, WEAPONS, "15-inch", armour=named).gunnery
    shots = [gunnery.shot(GUNSHIP, GUNSHIP.mounts[0], cm, None) for cm in (20, 50, 100)]
    assert [shot["armour"] for shot in shots] == met


def test_a_battle_saves_against_it():
    table = Table(GUNSHIP, GUNSHIP, PLUNGING)
    log = table.fire(6, 1, 1, 1, 4, 4, 5, *HARMLESS)
    assert "against deck armour 5 is saved on 5+" in log[0]
    assert table.losses(1) == {"hull": 2}


def test_the_sheet_and_the_shipyard_name_it():
    needs = record(GUNSHIP, rules=PLUNGING).mounts[0].needs
    assert [text.split(", ")[1] for _, text in needs.values()] == ["deck"] * 3
    assert "deck" in [s.text for s in PLUNGING.fitting.mount_stats(GUNSHIP, GUNSHIP.mounts[0])]


@pytest.mark.parametrize(
    ("line", "named"), [("", "by-range"), ('Armour = "Weak spot"', "weak-spot")]
)
def test_a_pack_may_name_it_or_leave_it_out(line, named):
    def read(text):
        return read_homebrew(tomllib.loads(text)["homebrew"], stock_rulebook())

    pack = read(
        "[homebrew.steel.weapons.mortar]\ncalibre = 9\nrate = 1\nap = 6\ndamage = 2\nreach = 30\n"
        f'price = 9000\nicon = "shield-gun"\n{line}'
    )
    assert [entry.values["armour"] for entry in pack.values()] == [named]
    assert read(pack_toml(pack)) == pack


def test_compiled_battles_agree_with_the_exact_odds():
    held = {"anchored": True, "range": 50, "rounds": 1, "range_found": True}
    results = fight(GUNSHIP, ship(fore=["4-inch"]), 40_000, rules=PLUNGING, **held)
    exact = sum(PLUNGING.gunnery.per_round(GUNSHIP, mount, 50, None) for mount in GUNSHIP.mounts)
    assert exact == 4
    assert sum(score["damage"] for score in results.mounts[:2]) == pytest.approx(exact, abs=0.06)
