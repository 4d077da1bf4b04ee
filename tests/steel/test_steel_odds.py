"""Steel's exact odds, against worked values and the icepool library."""

import json
from itertools import product

import pytest
from icepool import d6

from designer.cli.main import main
from designer.exchange.stock_designs import stock_designs
from designer.paths import RESOURCES
from designer.rules.steel.gunnery import one_die
from designer.rules.summary import damage_curves
from tests.steel.table import GUNSHIP, STEEL, ship
from tests.support.ships import fight, stock


def test_four_dice_needing_4_with_damage_3_and_ap_10_against_armour_6_do_3():
    shot = STEEL.gunnery.shot(GUNSHIP, GUNSHIP.mounts[0], 50, None)
    assert [shot[key] for key in ("need", "damage", "ap", "armour")] == [4, 3, 10, 6]
    assert damage_curves(STEEL, GUNSHIP, [50])["Front"] == [3]


def test_sampled_damage_agrees_with_the_worked_value():
    harmless = ship(fore=["4-inch"])
    results = fight(GUNSHIP, harmless, 40_000, anchored=True, range=50, rounds=1, range_found=True)
    assert sum(score["damage"] for score in results.mounts[:2]) == pytest.approx(3, abs=0.05)


def icepool_damage(need, damage, ap, armour):
    unsaved = d6.map(lambda face: int(face != 6 and face + armour < ap))
    return (d6 >= need).if_else(damage @ unsaved, 0)


def test_one_die_agrees_with_icepool():
    for case in product(range(2, 7), (1, 3, 4), (3, 7, 11), range(0, 9, 2)):
        lost = icepool_damage(*case)
        expected = ((d6 >= case[0]).probability(True), 1 - lost.probability(0), lost.mean())
        assert one_die(*case) == expected


@pytest.mark.parametrize("target", ["Fletcher", "Prinz Eugen", "Bismarck"])
def test_every_stock_gun_agrees_with_icepool(target):
    hull = STEEL.catalogue.hulls[stock(target).hull].values
    carriers = {m.weapon: (design, m) for design in stock_designs("steel") for m in design.mounts}
    assert set(carriers) == set(STEEL.catalogue.weapons)
    for weapon, (design, mount) in carriers.items():
        gun = STEEL.catalogue.weapons[weapon].values
        for thirds, armour in enumerate(("weak_spot", "belt", "deck"), start=1):
            need = min(6, hull["target_score"] + thirds - 2)
            lost = icepool_damage(need, gun["damage"], gun["ap"], hull[armour])
            shot = STEEL.gunnery.shot(design, mount, gun["reach"] * thirds // 3, stock(target))
            assert shot["mean_damage"] == float(lost.mean())


@pytest.mark.parametrize(
    ("distance", "need", "armour"),
    [(0, 3, 4), (35, 3, 4), (35.1, 4, 6), (70, 4, 6), (71, 5, 5), (105, 5, 5), (105.1, 0, 0)],
)
def test_each_third_of_the_reach_has_its_roll_and_its_armour(distance, need, armour):
    shot = STEEL.gunnery.shot(GUNSHIP, GUNSHIP.mounts[0], distance, None)
    assert (shot["need"], shot["armour"]) == (need, armour)
    assert shot["hit"] == ((7 - need) / 6 if need else 0)


def test_the_plotted_ranges_pass_the_longest_reach_and_can_be_fought_at():
    ranges = STEEL.gunnery.ranges(GUNSHIP)
    field = next(field for field in STEEL.scenario_fields if field.key == "range")
    assert 20 <= len(ranges) <= 30
    assert [field.read(distance) for distance in ranges] == ranges
    assert damage_curves(STEEL, GUNSHIP, ranges)["Port"][-1] == 0


def test_the_odds_command_gives_the_figures_of_one_die(capsys):
    bismarck, hood = (
        str(RESOURCES / "designs" / "steel" / f"{name}.ship.toml") for name in ("bismarck", "hood")
    )
    assert main(["odds", bismarck, "--range", "80", "--target", hood, "--json"]) == 0
    mounts = json.loads(capsys.readouterr().out)["mounts"]
    assert mounts[0]["hit"] == 0
    expected = {"dice": 2, "need": 5, "ap": 10, "armour": 3, "damage": 3, "hit": 1 / 3}
    assert mounts[-1].items() >= {**expected, "mean_damage": 5 / 6}.items()
