"""What Steel's catalogue, designs and scenarios hold."""

from collections.abc import Iterator, Mapping

from designer.model.catalogue import HULLS, WEAPONS, Table
from designer.model.design import AFT, CENTRE, FORE, PORT, STARBOARD
from designer.model.errors import Refusal
from designer.model.fields import Field, Kind
from designer.model.values import Values
from designer.rules.common import PRICE, choice, icon_field, rounds_field, yard_table
from designer.rules.interface import Declaration, People
from designer.rules.orders import ORDERS, SIDE_ORDERS, sides_field
from designer.rules.steel import mechanics
from designer.rules.steel.mechanics import HORIZON

COMPONENTS, NON_PENETRATING, CREWS, GENERAL = "components", "non_penetrating", "crews", "general"
BANDS = ("short", "medium", "extreme")
#: The hull's armour fields and their names, in the order of the bands that strike them.
ARMOURS = {"weak_spot": "weak spot", "belt": "belt", "deck": "deck"}
#: What a gun may name: none of them, and then each in the same order.
ARMOURS_MET = {"by-range": "By range", "weak-spot": "Weak spot", "belt": "Belt", "deck": "Deck"}
#: How the hull's fields for each position begin. Her two sides are alike.
LIMITS_OF = {FORE: "fore", CENTRE: "centre", AFT: "aft", PORT: "side", STARBOARD: "side"}
MAX_GUNS_A_MOUNT = 8
MAX_CALIBRE = 30
USUAL_CREW = "trained"

#: In the order of the arcs: where the enemy lies at the start.
APPROACHES = {
    "ahead": "Enemy ahead",
    "starboard": "Enemy to starboard",
    "astern": "Enemy astern",
    "port": "Enemy to port",
}
#: A range left to chance is drawn evenly from one of these.
CHANCE_RANGE_AT_ANCHOR = (10, 75)
CHANCE_RANGE_UNDER_WAY = (50, 130)


class _GunTable(Table):
    def read(self, raw: Mapping[str, object]) -> Values:
        """A gun need not name an armour."""
        return super().read({"armour": "by-range", **raw})


def _check_hull(hull: Values) -> None:
    prefixes = dict.fromkeys(LIMITS_OF.values())
    if not any(hull.whole(f"{prefix}_mounts") for prefix in prefixes):
        raise Refusal("fore_mounts: a hull needs a mounting in at least one position.")
    for prefix in prefixes:
        mounts = hull.whole(f"{prefix}_mounts")
        if hull.whole(f"{prefix}_guns") < mounts:
            raise Refusal(f"{prefix}_guns: it must allow a gun for each mounting, so {mounts}.")
        if mounts and hull.number(f"{prefix}_calibre") < 1:
            raise Refusal(f"{prefix}_calibre: a position with mountings takes 1 inch or more.")
    if hull.whole("parties") > hull.whole("crew"):
        raise Refusal("parties: there cannot be more parties than hands.")


def _check_general(general: Values) -> None:
    if general.whole("worst_hits") < general.whole("worse_hits"):
        raise Refusal("worst_hits: it cannot be fewer than the hits that add 1.")


def _limit_fields() -> Iterator[Field]:
    for prefix in dict.fromkeys(LIMITS_OF.values()):
        name, most = ("Each side", 6) if prefix == "side" else (prefix.capitalize(), 4)
        yield Field(f"{prefix}_mounts", f"{name}, mountings", most=most, group=name)
        yield Field(f"{prefix}_guns", f"{name}, most guns", most=24, group=name)
        label = f"{name}, largest calibre"
        yield Field(f"{prefix}_calibre", label, Kind.NUMBER, most=MAX_CALIBRE, group=name)


def _fighting_range(key: str, group: str = "") -> Field:
    return Field(key, "Set range, cm", default=30, least=1, most=HORIZON, group=group)


def _side_fields(seat: str) -> tuple[Field, ...]:
    group = f"Side {seat.upper()}"
    return (
        choice(f"heading_{seat}", "Starts with", {"chance": "Any heading", **APPROACHES}, group),
        choice(f"orders_{seat}", "Orders", SIDE_ORDERS, group),
        _fighting_range(f"range_{seat}", group),
    )


#: What an entry of either damage table does. `state.Effect` has the same fields.
EFFECT_FIELDS = (
    Field("hull", "Hull points lost", most=50),
    Field("damage_again", "Salvo's damage again", Kind.FLAG),
    Field("main_mounts", "Main mounts wrecked", most=4, help="Of her heaviest working calibre."),
    Field("light_guns", "Light guns wrecked", most=8),
    Field("engines", "Engine boxes lost", most=mechanics.ENGINE_BOXES),
    Field("stops", "Dead in the water", Kind.FLAG, help="Until damage control succeeds."),
    Field("steering", "Steering boxes lost", most=mechanics.STEERING_BOXES),
    Field("fire_control", "Fire control boxes lost", most=mechanics.FIRE_CONTROL_BOXES),
    Field("loses_range", "Loses the range", Kind.FLAG, help="She fires ranging shots again."),
    Field("fires", "Fires started", most=mechanics.MAX_FIRES),
    Field("parties", "Crew parties lost", most=20),
)

TABLES = (
    Table(
        HULLS,
        "Hulls",
        (
            Field("hull_points", "Hull points", least=1, most=200),
            Field("target_score", "Target score", least=2, most=6, help="The d6 that hits her."),
            *(
                Field(key, f"{name.capitalize()} armour", most=20, help=f"Met at {band} range.")
                for (key, name), band in zip(ARMOURS.items(), BANDS, strict=True)
            ),
            Field("speed", "Speed, cm", least=1, most=40),
            Field("smoke", "Smoke screens", most=10, help="Each lasts until she next activates."),
            Field("crew", "Crew", least=1, most=10_000),
            Field("parties", "Crew parties", least=1, most=20, help="Crew are lost by the party."),
            Field("length_m", "Length, m", least=20, most=500, help="Only for the drawing."),
            Field("funnels", "Funnels", least=1, most=4, help="Only for the drawing."),
            *_limit_fields(),
            PRICE,
        ),
        extensible=True,
        cross_check=_check_hull,
    ),
    _GunTable(
        WEAPONS,
        "Guns",
        (
            Field("calibre", "Calibre, inches", Kind.NUMBER, least=1, most=MAX_CALIBRE),
            Field("rate", "Dice a gun", Kind.NUMBER, least=0.25, most=4, help="The rate of fire."),
            Field("ap", "Armour piercing", least=1, most=26),
            choice(
                "armour",
                "Armour met",
                ARMOURS_MET,
                help="By range: the weak spot at short, the belt at medium, the deck at extreme.",
            ),
            Field("damage", "Damage a hit", least=1, most=10),
            Field("reach", "Reach, cm", least=3, most=HORIZON),
            PRICE,
            icon_field(
                "shield-gun",
                "light-turret",
                "medium-turret",
                "twin-turret",
                "triple-turret",
                "quadruple-turret",
            ),
        ),
        extensible=True,
    ),
    Table(COMPONENTS, "Component damage", EFFECT_FIELDS),
    Table(NON_PENETRATING, "Non-penetrating hits", EFFECT_FIELDS),
    Table(
        CREWS,
        "Crews",
        (
            Field("rate_percent", "Rate of fire, %", least=25, most=200),
            Field("repair_need", "Damage control needs, d6", least=2, most=6),
        ),
    ),
    Table(
        GENERAL,
        "General rules",
        (
            Field("worse_hits", "Hits that add 1 to the component roll", least=1, most=50),
            Field("worst_hits", "Hits that add 2", least=1, most=50),
            Field("light_calibre", "Largest light gun, inches", Kind.NUMBER, most=MAX_CALIBRE),
        ),
        cross_check=_check_general,
    ),
    yard_table(
        Field("component_repair_percent", "Repair of a component box, % of price", most=100),
        Field("component_repair_days", "Days to repair a component box", Kind.NUMBER, most=365),
        Field("smoke_price", "Price of a smoke screen", Kind.NUMBER, most=100_000),
    ),
)

STEEL = Declaration(
    id="steel",
    name="Steel",
    summary="Big-gun warships, from destroyer to battleship",
    credit="“Designing the gunnery mechanic”, design notes for the game Naval War, 2015",
    weapon_word="gun",
    place_word="mounting",
    round_word="turn",
    currency="GBP",
    default_hull="battleship",
    hull_figures=("hull_points", "target_score", "belt", "deck", "speed"),
    tables=TABLES,
    design_fields=(
        Field(
            "crew_quality",
            "Crew",
            Kind.CHOICE,
            USUAL_CREW,
            table=CREWS,
            help="A better crew rolls more dice and is better at damage control.",
        ),
        choice("orders", "Orders", ORDERS, help="How her captain steers in a battle."),
        _fighting_range("fight_range"),
    ),
    mount_fields=(
        Field(
            "guns",
            "Guns",
            least=1,
            most=MAX_GUNS_A_MOUNT,
            help="In this turret or battery. By default, an even share of what the position takes.",
        ),
    ),
    people=People("gun captain"),
    scenario_fields=(
        Field(
            "anchored",
            "Hold the range",
            Kind.FLAG,
            False,
            help="All keep the set range, broadside on, with no manoeuvre and no smoke. "
            "They are not dead in the water.",
        ),
        Field("range", "Range, cm", least=1, most=HORIZON, by_chance=True),
        rounds_field("Turn limit", 60),
        Field("range_found", "Range found", Kind.FLAG, False, help="No ranging shots at first."),
        Field("smoke", "Smoke allowed", Kind.FLAG, True, help="Captains make it when it pays."),
        sides_field("Broadsides shown"),
        *_side_fields("a"),
        *_side_fields("b"),
    ),
    range_field=Field("range", "Range, cm", Kind.NUMBER),
)
