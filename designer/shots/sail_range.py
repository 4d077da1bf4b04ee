"""A Sail engine firing at creatures. The field is in 5-ft hexes, laid along the line of fire."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

import numpy as np

from designer.model.catalogue import WEAPONS, Origin
from designer.model.design import PORT, Mount
from designer.model.dice import Dice, Roller
from designer.model.errors import Refusal
from designer.model.fields import Field, defaults
from designer.model.findings import Stat, Step, cite
from designer.model.pictures import Band, Reach
from designer.model.values import Value, Values
from designer.model.words import counted, signed
from designer.rules.common import choice
from designer.rules.interface import Ruleset
from designer.rules.naming import a_noun
from designer.rules.sail import mechanics
from designer.rules.sail.crew_odds import Missile, felling_chance, hit_chance, mean_blow
from designer.rules.sail.declaration import GENERAL, SAIL, SHOT_KINDS
from designer.rules.sail.ship import Emplacement, RangeBand, range_penalty
from designer.shots.geometry import SLACK, Reals, hex_centre, hex_corners
from designer.shots.heat import Heat, chances_by_hex, heat_of_hexes
from designer.shots.interface import Forecast, Graph, Harm, Quoted, Shot, ShotRules, names, quote
from designer.shots.scene import Figure, Scene

Hex = tuple[int, int]

#: Five-foot hexes in a naval one.
NAVAL = 4
TARGET: Hex = (0, 0)
#: The three hexes behind any hex.
ONWARD: Mapping[str, Hex] = {"left": (1, -1), "straight on": (1, 0), "right": (0, 1)}
_QUOTED = {
    WEAPONS: ("direct_hit", "skipping", "shrapnel", "least_crew", "medium_from", "long_to"),
    GENERAL: ("medium_penalty", "long_penalty", "skip_hexes", "hand_ac", "hand_points"),
}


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
def _heat(skips: bool, count: int) -> Heat:
    return heat_of_hexes({TARGET: 1, **onward_hexes(skips, count)})


class SailRange(ShotRules):
    name = "Sail"
    credit = SAIL.credit
    unit = ("hex of 5 ft", "hexes of 5 ft")
    staggered = True
    close_span = 11
    close_lead = 1.5

    def __init__(self, sail: Ruleset) -> None:
        super().__init__(sail)
        self._general = sail.catalogue.only(GENERAL)
        general = self._general.values
        self.fields = (
            choice("engine", "Engine", names(sail.catalogue.weapons)),
            choice("shot", "Throws", SHOT_KINDS),
            Field("crew", "Crew", most=99),
            Field("thac0", "THAC0", default=general["thac0"], least=1, most=25),
            Field("distance", "Naval hexes", least=1, most=mechanics.HORIZON, help="20 ft each."),
        )
        self.figure_fields = (
            Field("ac", "Armour class", default=general["hand_ac"], least=-10, most=10),
            Field("hit_points", "Hit points", default=general["hand_points"], least=1, most=999),
        )

    def opening_scene(self) -> Scene:
        reach = NAVAL * max(e.values.whole("long_to") for e in self.sail.catalogue.weapons.values())
        middle = round(0.76 * reach)
        scene = Scene((reach + 12, 2 * middle), (6, middle), (30, middle), defaults(self.fields))
        scene = scene.with_ranks(scene.aim, 4, 5, 1, self.usual_traits, self.staggered)
        return scene.set(engine="light-catapult")

    def values(self, scene: Scene) -> Values:
        engine = self._engine(scene)
        shown = scene.settings.updated({"crew": engine.crew, "distance": _naval_hexes(scene)})
        return shown if engine.throws_stones else shown.updated({"shot": None})

    def edited(self, scene: Scene, key: str, value: Value) -> Scene:
        if key == "distance":
            return scene.aimed_at(scene.line.point(NAVAL * int(value) - scene.distance))
        edited = super().edited(scene, key, value)
        if key == "engine":
            return edited.set(crew=self._engine(edited).full_crew)
        return edited

    def adopt(self, scene: Scene) -> Scene:
        opening = self.opening_scene()
        if self.emblem(scene) not in self.sail.catalogue.weapons:
            scene = self.edited(scene, "engine", self.emblem(opening))
        return replace(scene, size=max(scene.size, opening.size))

    def emblem(self, scene: Scene) -> str:
        return scene.settings.text("engine")

    def reach(self, scene: Scene) -> Reach:
        bands = tuple(
            Band(band.name, NAVAL * (band.start - 0.5), NAVAL * (band.end + 0.5), band.name)
            for band in self._engine(scene).bands()
        )
        return Reach(((0, 360),), bands)

    def describe(self, figure: Figure) -> str:
        return (
            f"AC {figure.traits['ac']}, {counted(figure.traits.whole('hit_points'), 'hit point')}"
        )

    def forecast(self, scene: Scene) -> Forecast:
        engine = self._engine(scene)
        band, missile = self._band(scene), engine.missile
        hurt, felled, damage = self._odds(scene, missile, band)
        heat = _heat(missile.skips, missile.hexes)
        pattern = [
            hex_corners(*each) for each in (TARGET, *onward_hexes(missile.skips, missile.hexes))
        ]
        stats = self._stats(engine, band, float(hurt.sum()), float(felled.sum()))
        return Forecast(heat, hurt, stats, damage, felled, pattern)

    def fire(self, scene: Scene, dice: Roller) -> Shot:
        band, missile, shot = self._band(scene), self._engine(scene).missile, Shot()
        assert missile.onward
        shot.path.append(hex_centre(*TARGET))
        shot.pattern.append(hex_corners(*TARGET))
        for index in _target(scene):
            self._attack(shot, scene, dice, band, index, missile.direct)
        if not missile.skips:
            shot.story.append("It shatters.")
        for where in _skip(shot, dice, missile.hexes) if missile.skips else ONWARD.values():
            shot.pattern.append(hex_corners(*where))
            for index in _standing_in(scene, {where: 1}).nonzero()[0].tolist():
                self._attack(shot, scene, dice, band, index, missile.onward)
        return shot

    def graphs(self, scene: Scene) -> list[Graph]:
        engine = self._engine(scene)
        hexes = range(1, engine.kind.whole("long_to") + 2)
        kinds = SHOT_KINDS if engine.throws_stones else {"solid": "Bolt"}
        missiles = {name: self._engine(scene.set(shot=key)).missile for key, name in kinds.items()}
        blows = {"Direct hit": engine.missile.direct} | {
            "Skipping" if each.skips else "Shrapnel": each.onward
            for each in missiles.values()
            if each.onward
        }
        nearest = scene.nearest_figure(scene.aim)
        one = Figure(scene.aim, self.usual_traits) if nearest is None else scene.figures[nearest]

        def by_range(in_bands: list[float]) -> list[float]:
            spans = list(zip(engine.bands(), in_bands, strict=True))
            return [sum(y for band, y in spans if band.start <= n <= band.end) for n in hexes]

        attacks = {
            f"{name}, {dice}": by_range(
                [self._blow(scene, band, one, dice)[1] for band in engine.bands()]
            )
            for name, dice in blows.items()
        }
        crowds = {
            name: by_range(
                [float(self._odds(scene, each, band)[1].sum()) for band in engine.bands()]
            )
            for name, each in missiles.items()
        }
        return [
            Graph(
                "One attack on the figure nearest the aim",
                "Naval hexes",
                "Felled",
                hexes,
                attacks,
                percent=True,
            ),
            Graph("This crowd, at each range", "Naval hexes", "Felled a shot", hexes, crowds),
        ]

    def numbers(self) -> list[Quoted]:
        return [
            each
            for table in SAIL.tables
            for each in quote(
                self.sail.catalogue.tables[table.key].values(),
                [field for field in table.fields if field.key in _QUOTED.get(table.key, ())],
            )
        ]

    def _engine(self, scene: Scene) -> Emplacement:
        settings = scene.settings.updated({"engine": None, "aim": "crew"})
        return Emplacement(self.sail.catalogue, Mount(self.emblem(scene), PORT, 0, settings))

    def _band(self, scene: Scene) -> RangeBand:
        engine, hexes = self._engine(scene), _naval_hexes(scene)
        name, bands = a_noun(engine.entry), engine.bands()
        if engine.load_rounds() == mechanics.CANNOT_LOAD:
            least = counted(engine.kind.whole("least_crew"), "hand")
            raise Refusal(f"Too few crew: {name} needs {least}, and has {engine.crew or 'none'}.")
        if not (band := engine.band_at(hexes)):
            raise Refusal(
                f"Out of range: the aim is {counted(hexes, 'naval hex', 'naval hexes')} away, and "
                f"{name} reaches {bands[0].start} to {bands[-1].end}."
            )
        return band

    def _needed(self, scene: Scene, band: RangeBand, figure: Figure) -> int:
        penalty = range_penalty(self._general.values, band.index)
        return mechanics.roll_needed(
            scene.settings.whole("thac0"), figure.traits.whole("ac"), penalty
        )

    def _blow(self, scene: Scene, band: RangeBand, figure: Figure, damage: Dice) -> list[float]:
        """The chance that one attack hurts, the chance that it fells, and its mean damage."""
        hit, points = (
            hit_chance(self._needed(scene, band, figure)),
            figure.traits.whole("hit_points"),
        )
        on_a_hit = felling_chance(damage, 1), felling_chance(damage, points), mean_blow(damage)
        return [float(hit) * float(each) for each in on_a_hit]

    def _odds(self, scene: Scene, missile: Missile, band: RangeBand) -> Reals:
        """The three rows of `_blow`, by figure."""
        assert missile.onward
        odds = np.zeros((3, len(scene.figures)))
        reached = _standing_in(scene, onward_hexes(missile.skips, missile.hexes))
        for index in reached.nonzero()[0].tolist():
            odds[:, index] = self._blow(scene, band, scene.figures[index], missile.onward)
        odds *= reached
        for index in _target(scene):
            odds[:, index] = self._blow(scene, band, scene.figures[index], missile.direct)
        return odds

    def _attack(
        self, shot: Shot, scene: Scene, dice: Roller, band: RangeBand, index: int, damage: Dice
    ) -> None:
        figure, name = scene.figures[index], f"Figure {index + 1}"
        needed, d20 = self._needed(scene, band, figure), shot.roll(dice, 20, f"at {index + 1}")
        line = f"{name}: needs {mechanics.shown_need(needed)}, rolls {d20}"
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

    def _stats(
        self, engine: Emplacement, band: RangeBand, hurt: float, felled: float
    ) -> list[Stat]:
        missile, penalty = engine.missile, range_penalty(self._general.values, band.index)
        onward = "skipping" if missile.skips else "shrapnel"
        span = [
            cite(engine.entry, f"{band.name}_to", f"{band.name} range ends at {{}} naval hexes")
        ]
        span += [cite(self._general, f"{band.name}_penalty", "needs {} more")] if band.index else []
        summed = (Step("The sum of every figure's chance", Origin.HOUSE),)
        return [
            Stat(
                "band",
                "Range",
                penalty,
                f"{band.name}, {signed(-penalty)} to hit",
                tuple(span),
            ),
            Stat(
                "direct",
                "Direct hit",
                None,
                str(missile.direct),
                (cite(engine.entry, "direct_hit", "{}"),),
            ),
            Stat(
                "onward",
                onward.capitalize(),
                None,
                str(missile.onward),
                (cite(engine.entry, onward, "{}"),),
            ),
            Stat("hurt", "Hurt a shot", hurt, f"{hurt:.2f}", summed),
            Stat("felled", "Felled a shot", felled, f"{felled:.2f}", summed),
        ]


def _naval_hexes(scene: Scene) -> int:
    return math.floor(scene.distance / NAVAL + 0.5 + SLACK)


def _standing_in(scene: Scene, hexes: Mapping[Hex, float]) -> Reals:
    # The nudge settles which hex holds a figure on an edge, whatever the rounding.
    return chances_by_hex(hexes, scene.line.measure(scene.places) + 1e-6)


def _target(scene: Scene) -> list[int]:
    """The figure nearest the aim point, if it stands in that hex."""
    nearest = scene.nearest_figure(scene.aim)
    return [nearest] if nearest is not None and _standing_in(scene, {TARGET: 1})[nearest] else []


def _skip(shot: Shot, dice: Roller, count: int) -> list[Hex]:
    ways = ["straight on"]
    ways += [list(ONWARD)[shot.roll(dice, 3, "skip") - 1] for _ in range(count - 1)]
    shot.story.append(f"It skips {', then '.join(ways)}.")
    hexes = [(q, r) for q, r in np.cumsum([ONWARD[way] for way in ways], axis=0).tolist()]
    shot.path += [hex_centre(*each) for each in hexes]
    return hexes
