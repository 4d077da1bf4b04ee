"""The outcome of play-testing Steel's house numbers, held with seeded battles."""

from dataclasses import replace

import pytest

from designer.exchange.stock_designs import stock_designs
from designer.sim.batch import simulate
from designer.sim.progress import finish
from tests.steel.table import STEEL, guns, ship
from tests.support.ships import engagement, stock

BATTLESHIPS = ("Bismarck", "King George V", "Nelson", "Hood")
CRUISERS = ("Prinz Eugen", "Belfast", "Ajax")
DESTROYERS = ("Cossack", "Fletcher", "Ledbury")


def fight(a, b, runs, **scenario):
    """By the captains' first plans, which spares their trials."""
    return finish(simulate(STEEL, replace(engagement(a, b, **scenario), plans=(0, 0)), runs, 1))


@pytest.mark.parametrize("anchored", [False, True])
def test_equal_ships_decide_most_fights_in_5_to_20_turns(anchored):
    for design in stock_designs("steel"):
        results = fight(design, design, 1000, anchored=anchored)
        assert results.lengths[:2, 5:21].sum() > (0.8 if anchored else 0.6) * results.runs, (
            design.name
        )


@pytest.mark.parametrize(("larger", "smaller"), [(BATTLESHIPS, CRUISERS), (CRUISERS, DESTROYERS)])
def test_a_battleship_beats_a_cruiser_and_a_cruiser_a_destroyer(larger, smaller):
    for a in larger:
        for b in smaller:
            assert fight(stock(a), stock(b), 500).chance(0).value > 0.95, (a, b)


@pytest.mark.parametrize("for_the_money", [False, True])
@pytest.mark.parametrize("target", ["Bismarck", "Prinz Eugen", "Fletcher"])
def test_no_gun_is_best_at_every_range(target, for_the_money):
    """Not even among the ranges that all the heavy guns reach."""
    trials = {weapon: ship(fore=[guns(weapon, 4)]) for weapon in STEEL.catalogue.weapons}

    def merit(weapon, distance):
        trial, price = trials[weapon], STEEL.catalogue.weapons[weapon].values["price"]
        damage = STEEL.gunnery.per_round(trial, trial.mounts[0], distance, stock(target))
        return damage / (price if for_the_money else 1)

    always_best = set(trials)
    for distance in range(1, 79):
        merits = {weapon: merit(weapon, distance) for weapon in trials}
        always_best &= {w for w in trials if merits[w] > 0.999 * max(merits.values())}
    assert not always_best


@pytest.mark.parametrize(
    ("carrier", "best", "rivals", "enemy"),
    [
        ("Dreadnought", "12-inch", ["11-inch"], "Dreadnought"),
        ("Dreadnought", "11-inch", ["12-inch"], "Graf Spee"),
        ("Bismarck", "14-inch", ["12-inch", "16-inch"], "Hood"),
        ("Bismarck", "15-inch", ["12-inch", "16-inch"], "Hood"),
        ("Bismarck", "16-inch", ["14-inch", "15-inch"], "King George V"),
    ],
)
def test_each_heavy_gun_has_a_fight_under_way_that_suits_it(carrier, best, rivals, enemy):
    """Captains make the most of reach, which the odds of a shot do not show."""
    built = stock(carrier)
    main = built.at("fore")[0].weapon

    def wins(gun):
        mounts = (replace(m, weapon=gun) if m.weapon == main else m for m in built.mounts)
        return fight(built.with_mounts(mounts), stock(enemy), 1000).chance(0).value

    assert wins(best) > max(map(wins, rivals))
