"""One Sail shot's attacks on creatures: their exact odds, and rolling them."""

from dataclasses import dataclass

import numpy as np

from designer.firing_range.geometry import Reals, hex_corners
from designer.firing_range.interface import Harm, Shot
from designer.firing_range.sail_hexes import (
    TARGET,
    aimed_at,
    onward_hexes,
    roll_onward,
    standing_in,
)
from designer.firing_range.scene import Figure, Scene
from designer.model.dice import Dice, Roller
from designer.model.hex_grid import hex_centre
from designer.rules.sail import mechanics
from designer.rules.sail.crew_odds import Missile, felling_chance, hit_chance, mean_blow

#: The rows of an attack's odds: the chance to hurt, the chance to fell, and the mean damage.
HURT, FELLED, DAMAGE = _ROWS = range(3)


@dataclass(frozen=True)
class Attack:
    scene: Scene
    missile: Missile
    range_penalty: int

    def blow(self, figure: Figure, damage: Dice) -> list[float]:
        """The odds of one attack on one figure."""
        hit, points = hit_chance(self._needed(figure)), figure.traits.whole("hit_points")
        on_a_hit = felling_chance(damage, 1), felling_chance(damage, points), mean_blow(damage)
        return [float(hit) * float(each) for each in on_a_hit]

    def odds(self) -> Reals:
        """The attack's odds, by row and figure."""
        scene, missile = self.scene, self.missile
        assert missile.onward
        odds = np.zeros((len(_ROWS), len(scene.figures)))
        reached = standing_in(scene, onward_hexes(missile.skips, missile.hexes))
        for index in reached.nonzero()[0].tolist():
            odds[:, index] = self.blow(scene.figures[index], missile.onward)
        odds *= reached
        for index in aimed_at(scene):
            odds[:, index] = self.blow(scene.figures[index], missile.direct)
        return odds

    def roll(self, dice: Roller) -> Shot:
        scene, missile = self.scene, self.missile
        assert missile.onward
        shot = Shot(path=[hex_centre(*TARGET)], pattern=[hex_corners(*TARGET)])
        for index in aimed_at(scene):
            self._strike(shot, dice, index, missile.direct)
        for where in roll_onward(shot, dice, missile.skips, missile.hexes):
            shot.pattern.append(hex_corners(*where))
            for index in standing_in(scene, {where: 1}).nonzero()[0].tolist():
                self._strike(shot, dice, index, missile.onward)
        return shot

    def _needed(self, figure: Figure) -> int:
        thac0, armour_class = self.scene.settings.whole("thac0"), figure.traits.whole("ac")
        return mechanics.roll_needed(thac0, armour_class, self.range_penalty)

    def _strike(self, shot: Shot, dice: Roller, index: int, damage: Dice) -> None:
        figure = self.scene.figures[index]
        needed, d20 = self._needed(figure), shot.roll(dice, 20, f"at {index + 1}")
        line = f"Figure {index + 1}: needs {mechanics.shown_need(needed)}, rolls {d20}"
        if not mechanics.hits(d20, needed):
            shot.story.append(f"{line}, a miss.")
            return
        faces = [dice.roll(damage.sides) for _ in range(damage.count)]
        total = max(0, sum(faces) + damage.bonus)
        fallen = mechanics.fells(total, figure.traits.whole("hit_points"))
        if total:
            shot.harms[index] = Harm(total, fallen)
        rolled = f"{damage}: {' '.join(map(str, faces))}"
        shot.story.append(f"{line}; takes {total} ({rolled}){' and falls' * fallen}.")
