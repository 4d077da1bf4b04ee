"""A "Splinters" ballista or catapult on the firing range."""

import math
from functools import lru_cache

import numpy as np

from designer.firing_range import splinters
from designer.firing_range.geometry import SLACK, Reals, polar
from designer.firing_range.heat import Heat, heat_of_discs
from designer.firing_range.interface import (
    Forecast,
    Graph,
    Harm,
    Outline,
    Quoted,
    Shot,
    ShotRules,
    names,
    quote,
)
from designer.firing_range.scene import Figure, Scene
from designer.firing_range.splinters import CATALOGUE, FLOWN, RULES, ForceDice, Newtons
from designer.model.catalogue import Entry, Origin
from designer.model.dice import Roller
from designer.model.fields import Field, Kind, defaults
from designer.model.findings import Stat, Step, cite
from designer.model.pictures import Band, Point, Reach
from designer.model.values import Value, Values
from designer.model.words import counted, figure
from designer.rules.common import choice

_DIRECT = RULES.values.number("direct_within")
_EMBLEMS = {"ballista": "large-ballista", "catapult": "heavy-catapult"}


class SplintersRange(ShotRules):
    name = "Splinters"
    credit = "Alexis Smolensk, “Splinters”, The Tao of D&D, 2009"
    unit = ("hex of 5 ft", "hexes of 5 ft")
    close_lead = 1
    spacing = 2
    fields = (
        choice("engine", "Engine", names(CATALOGUE.weapons)),
        Field("thac0", "THAC0", default=RULES.values["thac0"], least=1, most=25),
        Field("distance", "Aim, hexes away", Kind.NUMBER, least=1, most=150),
    )
    figure_fields = (
        Field(
            "ac",
            "Armour class",
            default=RULES.values["moving_ac"],
            least=-20,
            most=10,
            help="To a siege engine, a moving creature is about −10.",
        ),
        Field("wooden", "Made of wood", Kind.FLAG, False),
    )

    def opening_scene(self) -> Scene:
        scene = Scene((124, 160), (9, 80), (67, 80), defaults(self.fields))
        return scene.with_ranks((69, 80), 3, 5, self.spacing, self.usual_traits)

    def values(self, scene: Scene) -> Values:
        return scene.settings.updated({"distance": round(scene.distance, 2)})

    def edited(self, scene: Scene, key: str, value: Value) -> Scene:
        if key == "distance":
            return scene.aimed_at(scene.line.point(float(value) - scene.distance))
        return super().edited(scene, key, value)

    def close_span(self, scene: Scene) -> float:
        return 19

    def emblem(self, scene: Scene) -> str:
        return _EMBLEMS[scene.settings.text("engine")]

    def reach(self, scene: Scene) -> Reach:
        forces = splinters.force(_engine(scene), FLOWN).tolist()
        spans = zip([0.0, *FLOWN], FLOWN, forces, strict=False)
        return Reach(((0, 360),), tuple(Band("", a, b, f"{n} N") for a, b, n in spans))

    def describe(self, figure: Figure) -> str:
        return f"{'Wood' if figure.traits['wooden'] else 'Creature'}, AC {figure.traits['ac']}"

    def mark(self, figure: Figure) -> str:
        return "▤" if figure.traits["wooden"] else ""

    def forecast(self, scene: Scene) -> Forecast:
        splinters.check_range(scene.distance)
        hurt, damage = _odds(scene)
        target = _target(scene)
        stats = [
            *_force_stats(scene),
            _hit_stat(scene, target),
            _sum_stat("hurt", "Hurt a shot", float(hurt.sum())),
            _sum_stat("damage", "Mean damage", float(damage.sum())),
        ]
        return Forecast(
            _heat(_hit_chance(scene, target)), hurt, stats, damage, pattern=[_cone((0, 0))]
        )

    def fire(self, scene: Scene, dice: Roller) -> Shot:
        splinters.check_range(scene.distance)
        shot, target, full = Shot(), _target(scene), _full_forces(scene)
        if target is not None:
            needed, d20 = _needed(scene, target), shot.roll(dice, 20, "to hit")
            hit = splinters.hits(d20, needed)
            shot.story.append(f"Needs {needed}, rolls {d20}: {'a hit' if hit else 'a miss'}.")
            if hit:
                shot.path.append((0, 0))
                _wound(shot, scene, dice, target, int(full[target]))
                return shot
        d6, d8 = shot.roll(dice, 6, "hexes"), shot.roll(dice, 8, "way")
        landing = splinters.scattered(d6, d8)
        shot.path.append(landing)
        newtons, direct = splinters.blows(
            np.array([landing]), scene.line.measure(scene.places), full
        )
        where = f"{counted(d6, 'hex', 'hexes')} {splinters.DIRECTIONS[d8 - 1]}"
        shot.story.append(
            f"It lands {where}, {'squarely on a figure' if direct[0] else 'and splinters'}."
        )
        shot.pattern += [] if direct[0] else [_cone(landing)]
        reached = newtons[0].nonzero()[0].tolist()
        if len(reached) > 1 and not _engine(scene).values["hurts_all"]:
            reached = [reached[shot.roll(dice, len(reached), "whom") - 1]]
        for index in reached:
            _wound(shot, scene, dice, index, int(newtons[0, index]))
        return shot

    def graphs(self, scene: Scene) -> list[Graph]:
        return [_force_graph(_engine(scene)), _aim_graph(scene), _crowd_graph(scene)]

    def numbers(self) -> list[Quoted]:
        return quote(CATALOGUE, splinters.TABLES)


def _engine(scene: Scene) -> Entry:
    return CATALOGUE.weapons[scene.settings.text("engine")]


def _target(scene: Scene) -> int | None:
    """The figure that is aimed at, or None if the shot is aimed at the ground."""
    return scene.nearest_figure(scene.aim, _DIRECT + SLACK)


def _needed(scene: Scene, target: int) -> int:
    return scene.settings.whole("thac0") - scene.figures[target].traits.whole("ac")


def _hit_chance(scene: Scene, target: int | None) -> float:
    return 0 if target is None else splinters.hit_chance(_needed(scene, target))


def _full_forces(scene: Scene) -> Newtons:
    return splinters.force(_engine(scene), np.hypot(*(scene.places - scene.engine).T))


def _odds(scene: Scene) -> tuple[Reals, Reals]:
    full, target = _full_forces(scene), _target(scene)
    hit = _hit_chance(scene, target)
    hurt, damage = splinters.scattered_odds(_engine(scene), scene.line.measure(scene.places), full)
    hurt, damage = hurt * (1 - hit), damage * (1 - hit)
    if target is not None:
        hurt[target] += hit
        damage[target] += hit * splinters.mean_damage(full)[target]
    return hurt, damage * np.where(scene.traits("wooden"), RULES.values.whole("wood_factor"), 1)


@lru_cache(maxsize=21)
def _heat(hit: float) -> Heat:
    misses = {place: chance * (1 - hit) for place, chance in splinters.scatter().items()}
    return heat_of_discs({(0, 0): hit, **misses}, _DIRECT)


def _cone(apex: Point) -> Outline:
    half, reach = RULES.values.whole("cone") / 2, RULES.values.whole("cone_reach")
    rim = (polar(reach, half * step / 6) for step in range(-6, 7))
    return (apex, *((apex[0] + x, apex[1] + y) for x, y in rim))


def _wound(shot: Shot, scene: Scene, dice: Roller, index: int, newtons: int) -> None:
    pool = ForceDice.of(newtons, scene.figures[index].traits.flag("wooden"))
    faces = [dice.roll(sides) for sides in pool.sides]
    shot.harms[index] = Harm(sum(faces))
    rolled = " ".join(map(str, faces))
    shot.story.append(f"Figure {index + 1} takes {sum(faces)} from {newtons} N ({pool}: {rolled}).")


def _distance_of_interest(scene: Scene) -> float:
    """The distance of the figure nearest the aim point, or else of the aim point itself."""
    nearest = scene.nearest_figure(scene.aim, splinters.MOST_SHORT)
    return scene.distance if nearest is None else math.dist(scene.engine, scene.place_of(nearest))


def _force_stats(scene: Scene) -> list[Stat]:
    engine, hexes = _engine(scene), _distance_of_interest(scene)
    second = splinters.SECONDS[int(splinters.second_of_flight(hexes))]
    full = splinters.force(engine, hexes)
    working = (
        cite(engine, "newtons", "{} N, where a long bow is 1"),
        cite(second, "divisor", f"at {figure(hexes)} hexes, ÷ {{}}, to the nearest even number"),
        Step("A d12 for every two newtons, and a d6 for one left over", Origin.SOURCE),
    )
    broken = (
        *working,
        cite(RULES, "splinter_divisor", "splinters have the force ÷ {}"),
        Step("Every hex to one side of their path halves it again", Origin.SOURCE),
        Step("Halves round up at first, and down after that", Origin.HOUSE),
    )
    forces = (
        ("force", "Direct hit", int(full), working),
        ("splinters", "Splinters", int(splinters.splinter_force(full)), broken),
    )
    return [
        Stat(key, label, n, f"{n} N, {ForceDice.of(n)}", steps) for key, label, n, steps in forces
    ]


def _hit_stat(scene: Scene, target: int | None) -> Stat:
    if target is None:
        always = Step("A shot at the ground always scatters", Origin.HOUSE)
        return Stat("hit", "To hit", 0, "aimed at the ground", (always,))
    chance = _hit_chance(scene, target)
    rule = Step("THAC0 less armour class on a d20; a 20 is no sure hit", Origin.SOURCE)
    return Stat("hit", "To hit", chance, f"needs {_needed(scene, target)}, {chance:.0%}", (rule,))


def _sum_stat(key: str, label: str, total: float) -> Stat:
    counting = Step("Summed over every figure and all 48 falls of the d6 and d8", Origin.SOURCE)
    return Stat(key, label, total, f"{total:.2f}", (counting,))


def _force_graph(engine: Entry) -> Graph:
    forces = splinters.force(engine, FLOWN).tolist()
    bands = [f"{int(end)}\n{ForceDice.of(n)}" for end, n in zip(FLOWN, forces, strict=True)]
    curves = {f"{engine.name}; a long bow is 1 N, 1d6": forces}
    return Graph("Force and dice by distance", "Up to, hexes", "Newtons", bands, curves, bars=True)


def _aim_graph(scene: Scene) -> Graph:
    engine, hexes = _engine(scene), _distance_of_interest(scene)
    damage, best = splinters.damage_by_aim(engine, hexes), splinters.sweet_spot(engine, hexes)
    return Graph(
        "Aiming short",
        "Hexes short",
        "Mean damage",
        range(len(damage)),
        {f"Lone target, {hexes:.0f} hexes: sweet spot {best} short": damage},
        marks=[(best, "")],
    )


def _crowd_graph(scene: Scene) -> Graph:
    shifts = range(-6, 7)
    aims = [scene.aimed_at(scene.line.point(max(n, 1 - scene.distance))) for n in shifts]
    curves = {
        name: [float(_odds(aimed.set(engine=engine))[0].sum()) for aimed in aims]
        for engine, name in (("ballista", "Bolt"), ("catapult", "Stone"))
    }
    return Graph(
        "Bolt against stone, in this crowd", "Aim moved, hexes long", "Figures hurt", shifts, curves
    )
