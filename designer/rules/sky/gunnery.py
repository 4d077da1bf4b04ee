"""The exact odds of a Sky shot, by counting die faces."""

from collections.abc import Mapping
from functools import lru_cache

from designer.model.design import Design, Mount
from designer.model.dice import Dice
from designer.model.pictures import Band, Reach
from designer.model.values import Value
from designer.rules.facets.gunnery import Gunnery
from designer.rules.sky import mechanics
from designer.rules.sky.arcs import ASTERN, TO_PORT, TO_STARBOARD, bears, drawn_arcs, facing_of
from designer.rules.sky.declaration import BANDS, USUAL_BANDS
from designer.rules.sky.design.ship import Craft, Emplacement

_ways = lru_cache(maxsize=256)(Dice.ways)


@lru_cache(maxsize=4096)
def hit_chance(bonus: int, armour_class: int) -> float:
    return sum(mechanics.hits(face, bonus, armour_class) for face in range(1, 21)) / 20


@lru_cache(maxsize=4096)
def damage_a_hit(dice: Dice, resistance: int) -> float:
    ways = _ways(dice)
    total = sum(n * mechanics.past_resistance(damage, resistance) for damage, n in ways.items())
    return total / sum(ways.values())


def shortcut_a_hit(dice: Dice, resistance: int) -> float:
    """The text's estimate. It is low whenever a roll can fall short of the resistance."""
    return max(0.0, dice.mean - resistance)


class SkyGunnery(Gunnery):
    def ranges(self, design: Design) -> list[Value]:
        return list(USUAL_BANDS)

    def shot(
        self, design: Design, mount: Mount, distance: Value, target: Design | None
    ) -> dict[str, float]:
        gun = Emplacement(Craft(self.catalogue, design), mount)
        hull = self.catalogue.hulls[(target or design).hull].values
        in_reach = mechanics.reaches(gun.reach, BANDS.index(str(distance)))
        hit = hit_chance(gun.bonus, hull.whole("armour_class")) if in_reach else 0.0
        return {
            "hit": hit,
            "mean_damage": hit * damage_a_hit(gun.damage, hull.whole("resistance")),
            "shortcut": hit * shortcut_a_hit(gun.damage, hull.whole("resistance")),
        }

    def per_round(
        self, design: Design, mount: Mount, distance: Value, target: Design | None
    ) -> float:
        return self.shot(design, mount, distance, target)["mean_damage"]

    def batteries(self, design: Design) -> Mapping[str, tuple[Mount, ...]]:
        sided = self.catalogue.hulls[design.hull].values.whole("side_places")
        ways = {"Port": TO_PORT, "Starboard": TO_STARBOARD} if sided else {"All weapons": TO_PORT}
        return {
            name: tuple(mount for mount in design.mounts if bears(facing_of(mount.position), way))
            for name, way in {**ways, "Astern": ASTERN}.items()
        }

    def reach(self, design: Design, mount: Mount) -> Reach:
        farthest = BANDS.index(self.catalogue.weapons[mount.weapon].values.text("reach"))
        bands = tuple(
            Band(BANDS[band], band - 1, band, "range")
            for band in range(mechanics.CLOSE, farthest + 1)
        )
        return Reach(drawn_arcs(mount.position), bands)
