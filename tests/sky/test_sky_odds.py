"""Exact odds, against icepool and against sampled battles."""

import icepool
import pytest

from designer.rules.summary import damage_curves
from tests.sky.bench import CANNON, SKY, gunboat, ship
from tests.support.ships import fight, stock


def shot(design, band="close", target=None):
    return SKY.gunnery.shot(design, design.mounts[0], band, target)


@pytest.mark.parametrize("weapon", SKY.catalogue.weapons)
def test_exact_odds_agree_with_icepool(weapon):
    kind = SKY.catalogue.weapons[weapon].values
    dice = kind.dice("damage")
    for pots in {False, kind["takes_pots"]}:
        damage = dice.count @ (icepool.d(dice.sides) + int(pots)) + dice.bonus
        for level in (-5, 1, 4):
            mount = {"weapon": weapon, "crew_level": level, "fire_pots": pots}
            for hull, entry in SKY.catalogue.hulls.items():
                need = min(20, entry.values["armour_class"] - level)
                hit = (icepool.d20 >= need).probability(True)
                past = (damage - entry.values["resistance"]).clip(0, None).mean()
                found = shot(ship("huge", fore=[mount]), target=ship(hull))
                assert found["hit"] == pytest.approx(float(hit))
                assert found["mean_damage"] == pytest.approx(float(hit * past))


def test_the_shortcut_stands_beside_the_exact_figure():
    design = gunboat()
    stats = {stat.key: stat.value for stat in SKY.fitting.mount_stats(design, design.mounts[0])}
    assert (stats["damage_a_hit"], stats["shortcut_a_hit"]) == (3.9, 2.5)
    assert shot(design) == pytest.approx({"hit": 0.9, "mean_damage": 3.51, "shortcut": 2.25})


def test_a_weapon_fires_in_its_band_and_every_nearer_one():
    for weapon, bands in ((CANNON, 1), ("medium-cannon", 2), ("catapult", 3)):
        design = ship("huge", fore=[weapon])
        hits = [shot(design, band)["hit"] for band in SKY.gunnery.ranges(design)]
        assert hits == [1] * bands + [0] * (3 - bands)


def test_a_short_crew_shoots_worse():
    assert shot(gunboat(crew=4))["hit"] == 0.7
    assert shot(gunboat("huge", crew=3), target=ship("tiny"))["hit"] == 0.1


def test_a_broadside_counts_both_ends():
    curves = damage_curves(SKY, ship("huge", port=[CANNON], fore=[CANNON], aft=[CANNON]), ["close"])
    assert {name: curve[0] for name, curve in curves.items()} == pytest.approx(
        {"Port": 5.4, "Starboard": 3.6, "Astern": 1.8}
    )


def test_sampled_damage_is_the_exact_mean_and_a_little_more_for_criticals():
    design, target = stock("High Warden"), ship("huge", fore=[CANNON])
    results = fight(design, target, runs=40_000, anchored=True, range="long", rounds=1)
    exact = shot(design, "long", target)["mean_damage"]
    assert exact - 0.1 < results.mounts[0]["damage"] / results.mounts[0]["shots"] < exact + 0.3
