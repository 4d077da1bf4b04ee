"""Each weapon whose figures or price are ours is the best buy somewhere, by exact odds.

The best buy does the most damage less its price, at some worth of a point of damage. One that is
dearer than a mixture of its rivals which does as much is never the best buy.
"""

from collections import defaultdict

from designer.model.design import FORE, Design, Mount
from designer.model.values import Values
from designer.rules.registry import stock_rulebook
from designer.rules.sail.design.marines import Marines
from designer.rules.sky.declaration import SIZES, USUAL_BANDS

SAIL, SKY, STEEL = (stock_rulebook()[name] for name in ("sail", "sky", "steel"))
#: Money for a point of damage, from 1 to some millions.
WORTHS = [1.1**step for step in range(170)]


def best_buys(offers):
    """Of offers by name, each a (damage, price). Buying nothing is on offer too."""
    offers = {None: (0, 0), **offers}
    return {max(offers, key=lambda n: worth * offers[n][0] - offers[n][1]) for worth in WORTHS}


def offer(rules, hull, mount, distance, target):
    ship = Design("", rules.about.id, hull, mounts=(mount,))
    damage = rules.gunnery.per_round(ship, mount, distance, Design("", rules.about.id, target))
    return damage, next(s.value for s in rules.fitting.mount_stats(ship, mount) if s.key == "cost")


def test_every_sky_weapon_with_pots_and_without_is_the_best_buy_of_its_size_somewhere():
    sizes, ship = defaultdict(dict), Design("", "sky", "huge")
    for weapon, entry in SKY.catalogue.weapons.items():
        for settings in SKY.fitting.variants(ship, FORE, weapon):
            sizes[entry.values["slot"]][weapon, *settings] = Mount(weapon, FORE, 0, settings)
    for size in SIZES:
        found = set()
        for target in SKY.catalogue.hulls:
            for band in USUAL_BANDS:
                mounts = sizes[size].items()
                found |= best_buys({n: offer(SKY, "huge", m, band, target) for n, m in mounts})
        assert found >= sizes[size].keys(), size


def test_every_steel_gun_is_the_best_buy_somewhere_and_the_hardest_hitting_somewhere():
    guns, bought, hardest = STEEL.catalogue.weapons, set(), set()
    calibres = {gun: entry.values["calibre"] for gun, entry in guns.items()}
    limits = {hull.values["fore_calibre"] for hull in STEEL.catalogue.hulls.values()}
    for target in ("destroyer", "heavy-cruiser", "battleship"):
        for distance in range(10, 110, 15):
            mounts = {gun: Mount(gun, FORE, 0, Values(guns=4)) for gun in guns}
            offers = {g: offer(STEEL, "battleship", m, distance, target) for g, m in mounts.items()}
            for limit in limits:
                damage = {gun: offers[gun][0] for gun in guns if calibres[gun] <= limit}
                bought |= best_buys({gun: offers[gun] for gun in damage})
                most = [gun for gun in damage if damage[gun] == max(damage.values())]
                hardest |= set(most) if len(most) == 1 else set()
    assert bought >= guns.keys()
    # The 4.7-inch is a cheaper 5-inch, and every mounting that takes one takes the other.
    assert hardest >= guns.keys() - {"4.7-inch"}


def test_every_hand_weapon_of_sail_is_the_best_buy_at_some_range():
    parties = {key: Marines(SAIL.catalogue, key) for key in SAIL.catalogue.tables["hand_weapons"]}
    found = set()
    for distance in range(1, 17):
        found |= best_buys(
            {key: (p.felled_a_round(distance), p.kind["price"]) for key, p in parties.items()}
        )
    assert found >= parties.keys()
