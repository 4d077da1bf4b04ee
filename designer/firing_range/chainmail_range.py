"""A Chainmail catapult on the firing range."""

from functools import lru_cache

import numpy as np

from designer.firing_range import chainmail
from designer.firing_range.chainmail import CATALOGUE, CREATURES, RULES, SCATTERS
from designer.firing_range.geometry import SLACK, Flags, Reals, angle_between, discs_touch_squares
from designer.firing_range.heat import Heat, heat_of_discs
from designer.firing_range.interface import (
    Forecast,
    Graph,
    Harm,
    Quoted,
    Shot,
    ShotRules,
    names,
    quote,
)
from designer.firing_range.scene import Figure, Scene
from designer.model.catalogue import Entry, Origin
from designer.model.dice import Roller
from designer.model.errors import Refusal
from designer.model.fields import Field, Kind, defaults
from designer.model.findings import Stat, Step, cite
from designer.model.pictures import Band, Point, Reach
from designer.model.values import Value, Values
from designer.model.words import counted, figure
from designer.rules.common import choice
from designer.rules.naming import noun
from designer.rules.outlines import oval

_CREATURES = CATALOGUE.tables[CREATURES]
_BASE = RULES.values.number("base")
_MOST_ERROR = 12
_GUESS = "The most that the player's guess is out. Small errors are likelier than large ones."
_CALL = "The call"


class ChainmailRange(ShotRules):
    name = "Chainmail"
    credit = "Chainmail's rules, as analysed in “Catapult Fire In Chainmail”, 2011"
    unit = ("inch", "inches")
    harm_word = "killed"
    square_bases = True
    figure_size = spacing = _BASE
    fields = (
        choice("engine", "Engine", names(CATALOGUE.weapons)),
        Field("crew", "Crew", default=RULES.values["full_crew"], most=99),
        Field("facing", "Facing, °", default=0, least=-180, most=180, help="Clockwise from east."),
        Field("moved", "It has moved", Kind.FLAG, False),
        Field("stood", "Turns still since", default=0, most=99),
        Field("distance", "Distance, in", Kind.NUMBER, least=1, most=99, group=_CALL),
        Field("offset", "Right (−left), in", Kind.NUMBER, least=-600, most=600, group=_CALL),
        choice("scatter", "Scatter", SCATTERS, _CALL, "The higher die is the rule as printed."),
        Field(
            "range_error", "Range error, in", default=0, most=_MOST_ERROR, group=_CALL, help=_GUESS
        ),
        Field("offset_error", "Side error, in", default=0, most=4, group=_CALL, help=_GUESS),
    )
    figure_fields = (
        choice("creature", "Creature", names(_CREATURES)),
        Field("covered", "Under overhead cover", Kind.FLAG, False),
    )

    def opening_scene(self) -> Scene:
        # With no scatter there would be no odds to see, and no dice to roll.
        scene = Scene((56, 72), (4, 36), (29, 36), defaults(self.fields)).set(scatter="lower")
        scene = scene.with_ranks((27.5, 36), 4, 9, _BASE, self.usual_traits)
        return scene.with_ranks(
            (32.5, 36), 1, 1, 0, self.usual_traits.updated({"creature": "troll"})
        )

    def values(self, scene: Scene) -> Values:
        offset = chainmail.offset_to_call(scene.distance, scene.line.bearing, self.facing(scene))
        call = {"distance": round(scene.distance, 2), "offset": round(offset, 2) + 0.0}
        values = scene.settings.updated(call)
        return values if values["moved"] else values.updated({"stood": None})

    def edited(self, scene: Scene, key: str, value: Value) -> Scene:
        if key not in ("distance", "offset"):
            return super().edited(scene, key, value)
        call = self.values(scene).updated({key: value})
        legs = call.number("distance"), call.number("offset")
        return scene.aimed_at(chainmail.called_place(scene.engine, self.facing(scene), *legs))

    def facing(self, scene: Scene) -> float:
        return scene.settings.number("facing")

    def close_span(self, scene: Scene) -> float:
        """The units that a close look takes in: room for the stone to stray, within limits."""
        rule, range_error, _ = _spread(scene)
        widest = max(chainmail.scatter(rule)) + range_error + _radius(scene)
        return max(11, min(16, 2 * widest + 0.5))

    def emblem(self, scene: Scene) -> str:
        return f"{scene.settings['engine']}-catapult"

    def reach(self, scene: Scene) -> Reach:
        least, greatest = _range(_engine(scene))
        facing, arc = self.facing(scene), RULES.values.whole("arc")
        band = Band("range", least, greatest, f"{least}–{greatest}″")
        return Reach(((facing - arc, facing + arc),), (band,))

    def describe(self, figure: Figure) -> str:
        name = _CREATURES[figure.traits.text("creature")].name
        return name + (f", {reason}" if (reason := _why_safe(figure)) else "")

    def mark(self, figure: Figure) -> str:
        return "⌂" if figure.traits["covered"] else "★" if _why_safe(figure) else ""

    def forecast(self, scene: Scene) -> Forecast:
        self._check(scene)
        killed, radius = _chances(scene), _radius(scene)
        heat = _heat(*_spread(scene), radius)
        return Forecast(
            heat, killed, _stats(scene, float(killed.sum())), pattern=[oval((0, 0), radius)]
        )

    def fire(self, scene: Scene, dice: Roller) -> Shot:
        self._check(scene)
        shot, (rule, range_error, offset_error) = Shot(), _spread(scene)
        along, right = (_guess(dice, most) for most in (range_error, offset_error))
        if range_error or offset_error:
            shot.story.append(f"The player's guess is {_off_the_mark(along, right)}.")
        if rule != "none":
            faces = shot.roll(dice, 6, "over"), shot.roll(dice, 6, "under")
            along += chainmail.inches_long(rule, *faces)
        shot.story.append(f"The stone lands {_off_the_mark(along, right)}.")
        shot.path.append((along, right))
        shot.pattern.append(oval((along, right), _radius(scene)))
        for index in _touched(scene, [(along, right)])[0].nonzero()[0].tolist():
            if reason := _why_safe(scene.figures[index]):
                shot.story.append(f"Figure {index + 1} is spared: {reason}.")
            else:
                shot.harms[index] = Harm(fallen=True)
        if shot.harms:
            shot.story.append(f"Killed: {', '.join(str(index + 1) for index in shot.harms)}.")
        return shot

    def graphs(self, scene: Scene) -> list[Graph]:
        inches, errors = range(-6, 7), range(0, _MOST_ERROR + 1, 2)
        notes = {"none": "as called", "higher": "as printed", "lower": "corrected: 2d6 − 7"}
        scatters = [
            Graph(
                title,
                "Inches long (−short)",
                "Chance",
                inches,
                {notes[rule]: [float(chainmail.scatter(rule).get(n, 0)) for n in inches]},
                bars=True,
                percent=True,
            )
            for rule, title in SCATTERS.items()
        ]
        kills = [float(_chances(scene.set(range_error=most)).sum()) for most in errors]
        guessing = Graph(
            "Guessing the range", "Error, inches", "Kills a shot", errors, {"at this aim": kills}
        )
        return [*scatters, guessing]

    def numbers(self) -> list[Quoted]:
        return quote(CATALOGUE, chainmail.TABLES)

    def _check(self, scene: Scene) -> None:
        engine, settings = _engine(scene), scene.settings
        chainmail.turns_per_shot(engine, settings.whole("crew"))
        wait = engine.values.whole("settling_turns") - settings.whole("stood")
        if settings["moved"] and wait > 0:
            raise Refusal(f"It has moved, and must stand still for {counted(wait, 'more turn')}.")
        least, greatest = _range(engine)
        if not least - SLACK <= scene.distance <= greatest + SLACK:
            raise Refusal(
                f"Out of range: the call is {figure(scene.distance)}″, and a {noun(engine)} "
                f"throws {least}″ to {greatest}″."
            )
        turn, arc = angle_between(scene.line.bearing, self.facing(scene)), RULES.values.whole("arc")
        if abs(turn) > arc + SLACK:
            side = "right" if turn > 0 else "left"
            raise Refusal(f"Out of arc: the aim is {abs(turn):.1f}° {side}; the most is {arc}°.")


def _engine(scene: Scene) -> Entry:
    return CATALOGUE.weapons[scene.settings.text("engine")]


def _range(engine: Entry) -> tuple[int, int]:
    return engine.values.whole("least_range"), engine.values.whole("greatest_range")


def _radius(scene: Scene) -> float:
    return _engine(scene).values.number("disc") / 2


def _spread(scene: Scene) -> tuple[str, int, int]:
    settings = scene.settings
    return settings.text("scatter"), settings.whole("range_error"), settings.whole("offset_error")


def _why_safe(figure: Figure) -> str:
    if figure.traits["covered"]:
        return "under cover"
    return "" if _CREATURES[figure.traits.text("creature")].values["killable"] else "too mighty"


def _touched(scene: Scene, landings: list[Point]) -> Flags:
    discs = scene.line.locate(np.array(landings, dtype=float))
    return discs_touch_squares(discs, _radius(scene), scene.places, _BASE)


def _chances(scene: Scene) -> Reals:
    landings = chainmail.landings(*_spread(scene))
    touched = np.array(list(landings.values())) @ _touched(scene, list(landings))
    return np.asarray(touched * np.array([not _why_safe(each) for each in scene.figures]))


@lru_cache(maxsize=8)
def _heat(rule: str, range_error: int, offset_error: int, radius: float) -> Heat:
    return heat_of_discs(chainmail.landings(rule, range_error, offset_error), radius)


def _guess(dice: Roller, most: int) -> float:
    sides = chainmail.guess_die(most)
    return (dice.roll(sides) - dice.roll(sides)) * chainmail.GUESS_STEP if most else 0


def _off_the_mark(along: float, right: float) -> str:
    errors = ((along, "long", "short"), (right, "right", "left"))
    parts = [f"{figure(abs(by))}″ {more if by > 0 else less}" for by, more, less in errors if by]
    return " and ".join(parts) or "on the mark"


def _stats(scene: Scene, kills: float) -> list[Stat]:
    engine, crew = _engine(scene), scene.settings.whole("crew")
    turns, bases = chainmail.turns_per_shot(engine, crew), chainmail.bases_covered(engine)
    summed = Step("The sum of every figure's chance; any base that the disc touches", Origin.SOURCE)
    rate = (
        cite(engine, "turns", "fires every {} turns"),
        cite(RULES, "full_crew", f"1 more for each hand short of {{}}; it has {crew}"),
    )
    disc = (cite(engine, "disc", "a disc {}″ across"), cite(RULES, "base", "bases {}″ square"))
    return [
        Stat("kills", "Kills a shot", kills, f"{kills:.2f}", (summed, *disc)),
        Stat(
            "kills_a_turn", "Kills a turn", kills / turns, f"{kills / turns:.2f}", (summed, *rate)
        ),
        Stat("turns", "Fires every", turns, counted(turns, "turn"), rate),
        Stat("bases", "Disc's area", bases, f"{bases:.2f} bases", disc),
    ]
