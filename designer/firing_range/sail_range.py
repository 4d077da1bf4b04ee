"""A Sail engine firing at creatures on the firing range."""

import math
from dataclasses import replace

from designer.firing_range.geometry import SLACK, hex_corners
from designer.firing_range.interface import Forecast, Graph, Quoted, Shot, ShotRules, names, quote
from designer.firing_range.sail_attack import FELLED, Attack
from designer.firing_range.sail_hexes import TARGET, heat, onward_hexes
from designer.firing_range.scene import Figure, Scene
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
from designer.rules.sail.declaration import GENERAL, SAIL, SHOT_KINDS
from designer.rules.sail.design.ship import Emplacement, RangeBand, range_penalty

#: Five-foot hexes in a naval one.
NAVAL = 4
_BLOW_NAMES = {"direct_hit": "Direct hit", "skipping": "Skipping", "shrapnel": "Shrapnel"}
_QUOTED = {
    WEAPONS: ("direct_hit", "skipping", "shrapnel", "least_crew", "medium_from", "long_to"),
    GENERAL: ("medium_penalty", "long_penalty", "skip_hexes", "hand_ac", "hand_points"),
}


class SailRange(ShotRules):
    name = "Sail"
    credit = SAIL.credit
    unit = ("hex of 5 ft", "hexes of 5 ft")
    staggered = True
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

    def close_span(self, scene: Scene) -> float:
        return 11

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
        engine, band = self._engine(scene), self._band(scene)
        hurt, felled, damage = self._attack(scene, band).odds()
        path = engine.missile.skips, engine.missile.hexes
        pattern = [hex_corners(*each) for each in (TARGET, *onward_hexes(*path))]
        stats = [
            self._band_stat(engine, band),
            *_damage_stats(engine),
            _sum_stat("hurt", "Hurt a shot", float(hurt.sum())),
            _sum_stat("felled", "Felled a shot", float(felled.sum())),
        ]
        return Forecast(heat(*path), hurt, stats, damage, felled, pattern)

    def fire(self, scene: Scene, dice: Roller) -> Shot:
        return self._attack(scene, self._band(scene)).roll(dice)

    def graphs(self, scene: Scene) -> list[Graph]:
        engine = self._engine(scene)
        hexes = range(1, engine.kind.whole("long_to") + 2)
        kinds = SHOT_KINDS if engine.throws_stones else {"solid": "Bolt"}
        nearest = scene.nearest_figure(scene.aim)
        one = Figure(scene.aim, self.usual_traits) if nearest is None else scene.figures[nearest]

        def by_range(chances: dict[RangeBand, float]) -> list[float]:
            return [sum(y for b, y in chances.items() if b.start <= n <= b.end) for n in hexes]

        blows, crowds = {}, {}
        for kind, name in kinds.items():
            attacks = {band: self._attack(scene.set(shot=kind), band) for band in engine.bands()}
            crowds[name] = by_range({b: each.odds()[FELLED].sum() for b, each in attacks.items()})
            for key, dice in _blows(self._engine(scene.set(shot=kind))).items():
                chances = {b: each.blow(one, dice)[FELLED] for b, each in attacks.items()}
                blows[f"{_BLOW_NAMES[key]}, {dice}"] = by_range(chances)
        single = "One attack on the figure nearest the aim"
        return [
            Graph(single, "Naval hexes", "Felled", hexes, blows, percent=True),
            Graph("This crowd, at each range", "Naval hexes", "Felled a shot", hexes, crowds),
        ]

    def numbers(self) -> list[Quoted]:
        tables = (
            replace(table, fields=tuple(f for f in table.fields if f.key in _QUOTED[table.key]))
            for table in SAIL.tables
            if table.key in _QUOTED
        )
        return quote(self.sail.catalogue, tables)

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

    def _attack(self, scene: Scene, band: RangeBand) -> Attack:
        penalty = range_penalty(self._general.values, band.index)
        return Attack(scene, self._engine(scene).missile, penalty)

    def _band_stat(self, engine: Emplacement, band: RangeBand) -> Stat:
        penalty, name = range_penalty(self._general.values, band.index), band.name
        working = [cite(engine.entry, f"{name}_to", f"{name} range ends at {{}} naval hexes")]
        if band.index:
            working.append(cite(self._general, f"{name}_penalty", "needs {} more"))
        return Stat("band", "Range", penalty, f"{name}, {signed(-penalty)} to hit", tuple(working))


def _naval_hexes(scene: Scene) -> int:
    return math.floor(scene.distance / NAVAL + 0.5 + SLACK)


def _blows(engine: Emplacement) -> dict[str, Dice]:
    """Its direct damage and then its onward damage, by their catalogue keys."""
    onward = "skipping" if engine.missile.skips else "shrapnel"
    return {key: engine.kind.dice(key) for key in ("direct_hit", onward)}


def _damage_stats(engine: Emplacement) -> list[Stat]:
    return [
        Stat(name, _BLOW_NAMES[key], None, str(dice), (cite(engine.entry, key, "{}"),))
        for name, (key, dice) in zip(("direct", "onward"), _blows(engine).items(), strict=True)
    ]


def _sum_stat(key: str, label: str, total: float) -> Stat:
    summed = Step("The sum of every figure's chance", Origin.HOUSE)
    return Stat(key, label, total, f"{total:.2f}", (summed,))
