"""The 5-ft hexes that a Sail shot passes through. They are laid along the line of fire."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

import numpy as np

from designer.firing_range.geometry import Reals
from designer.firing_range.heat import Heat, chances_by_hex, heat_of_hexes
from designer.firing_range.interface import Shot
from designer.firing_range.scene import Scene
from designer.model.dice import Roller
from designer.model.hex_grid import hex_centre

Hex = tuple[int, int]

TARGET: Hex = (0, 0)
#: The three hexes behind any hex.
ONWARD: Mapping[str, Hex] = {"left": (1, -1), "straight on": (1, 0), "right": (0, 1)}


@cache
def onward_hexes(skips: bool, count: int) -> Mapping[Hex, float]:
    """The chance that each hex behind the target is attacked."""
    if not skips:
        return dict.fromkeys(ONWARD.values(), 1.0)
    attacked: dict[Hex, float] = defaultdict(float)
    latest = {ONWARD["straight on"]: 1.0}
    for _ in range(count):
        following: dict[Hex, float] = defaultdict(float)
        for (q, r), chance in latest.items():
            attacked[q, r] += chance
            for dq, dr in ONWARD.values():
                following[q + dq, r + dr] += chance / len(ONWARD)
        latest = following
    return dict(attacked)


@cache
def heat(skips: bool, count: int) -> Heat:
    return heat_of_hexes({TARGET: 1, **onward_hexes(skips, count)})


def roll_onward(shot: Shot, dice: Roller, skips: bool, count: int) -> list[Hex]:
    """The hexes behind the target that this one shot attacks."""
    if not skips:
        shot.story.append("It shatters.")
        return list(ONWARD.values())
    ways = ["straight on"]
    ways += [list(ONWARD)[shot.roll(dice, 3, "skip") - 1] for _ in range(count - 1)]
    shot.story.append(f"It skips {', then '.join(ways)}.")
    hexes = [(q, r) for q, r in np.cumsum([ONWARD[way] for way in ways], axis=0).tolist()]
    shot.path += [hex_centre(*each) for each in hexes]
    return hexes


def standing_in(scene: Scene, hexes: Mapping[Hex, float]) -> Reals:
    """For each figure, the chance given for its hex."""
    # The nudge settles which hex holds a figure on an edge, whatever the rounding.
    return chances_by_hex(hexes, scene.line.measure(scene.places) + 1e-6)


def aimed_at(scene: Scene) -> list[int]:
    """The figure nearest the aim point, if it stands in that hex."""
    nearest = scene.nearest_figure(scene.aim)
    return [nearest] if nearest is not None and standing_in(scene, {TARGET: 1})[nearest] else []
