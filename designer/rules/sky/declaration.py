"""What Sky's catalogue, designs and scenarios hold."""

from collections.abc import Iterator

from designer.model.catalogue import HULLS, WEAPONS, Table
from designer.model.errors import Refusal
from designer.model.fields import CHANCE, Field, Kind
from designer.model.values import Values
from designer.rules.common import MAX_PRICE, PRICE, choice, icon_field, rounds_field, yard_table
from designer.rules.interface import Declaration, People
from designer.rules.orders import COMMON_ORDERS, SIDE_ORDERS
from designer.rules.sky.mechanics import (
    CRITICAL_FACE,
    WIDER_CRITICAL,
    WIDEST_CRITICAL,
    agility_a_level,
)

CRITICALS, BUILDS, MATERIALS, PROWS = "criticals", "builds", "materials", "prows"
GENERAL = "general"

#: Each of these is in the order of its numbers in `mechanics` or `state`.
BANDS = ("boarding", "close", "medium", "long", "extreme")
ALTITUDES = ("low", "middle", "high")
DAMAGE_TYPES = ("impact", "piercing", "slashing", "fire", "lightning")
JOBS = {"propulsion": "Propulsion", "steering": "Steering", "ammo_store": "Ammo store"}
EFFECTS = {
    **JOBS,
    "weapon": "A mounted weapon",
    "crew": "The crew",
    "goods": "Goods",
    "maximum": "Maximum damage",
    "resistance": "Resistance halved",
    "captain": "The captain",
}

SIZES = ("small", "medium", "large", "huge")
USUAL_BANDS = BANDS[1:4]
CREW_LEVELS = ("press-ganged", "trained", "seasoned", "veteran", "elite")
#: The last face of a critical table always leads on to another roll.
TABLE_COUNT, TABLE_DIE = 3, 8
USUAL_LEVEL, MAX_LEVEL = 1, 20

ORDERS = {
    **COMMON_ORDERS,
    **{band: f"Fight at {band} range" for band in USUAL_BANDS},
    "ram": "Ram",
}
#: For each choice, its label and the part that does each of the `JOBS`.
SHARING = {
    "none": ("None: three parts", (0, 1, 2)),
    "propulsion-steering": ("Propulsion and steering", (0, 0, 2)),
    "propulsion-ammo": ("Propulsion and ammo", (0, 1, 0)),
    "steering-ammo": ("Steering and ammo", (0, 1, 1)),
    "all": ("All three jobs", (0, 0, 0)),
}

_BUILD_HELP = "Plain takes 1 hit, sturdy 2 and fortified 3. A diffuse part cannot be hit."
_VOLATILE_HELP = "Each hit that it takes may make it explode."
_SURCHARGE = Field("price_percent", "Extra price, %")


def _named(*words: str) -> dict[str, str]:
    return {word: word.capitalize() for word in words}


def _listed(key: str, label: str, table: str, default: str, group: str, help: str) -> Field:
    return Field(key, label, Kind.CHOICE, default, table=table, group=group, help=help)


def _option(key: str, label: str, help: str, default: bool = False) -> Field:
    return Field(key, label, Kind.FLAG, default, group="Optional rules", help=help)


def _altitude(seat: str) -> Field:
    choices = {**_named("middle", "low", "high"), CHANCE: "By chance"}
    return choice(f"altitude_{seat}", f"Side {seat.upper()}", choices, "Starting altitude")


def _side_orders(seat: str) -> Field:
    choices = {"own": SIDE_ORDERS["own"], **ORDERS}
    return choice(f"orders_{seat}", f"Side {seat.upper()}", choices, "Orders")


def _part_fields() -> Iterator[Field]:
    for job, label in JOBS.items():
        yield _listed(job, label, BUILDS, "plain", "Parts", _BUILD_HELP)
        key, volatile = f"{job}_volatile", f"Volatile {label.lower()}"
        yield Field(key, volatile, Kind.FLAG, False, group="Parts", help=_VOLATILE_HELP)


def _check_hull(hull: Values) -> None:
    counts = [count for size in SIZES if (count := hull.whole(f"{size}_slots"))]
    if not counts:
        raise Refusal("small_slots: a hull needs at least one slot of some size.")
    if not any(hull.whole(f"{facing}_places") for facing in ("fore", "side", "aft")):
        raise Refusal("fore_places: a hull needs at least one place on some facing.")
    if hull.flag("pairs") and counts[-1] < 2:
        raise Refusal("pairs: a pair needs two slots of her largest size, and she has one.")


TABLES = (
    Table(
        HULLS,
        "Hulls",
        (
            Field("size_class", "Size class", least=1, most=10, help="Dice of an exploding part."),
            Field("hit_points", "Hull points", least=1, most=5000),
            Field("resistance", "Damage resistance", most=100),
            Field("armour_class", "Armour class", least=-10, most=30),
            Field("range_rounds", "Rounds to change range", least=1, most=20),
            Field("range_steps", "Bands in one change", least=1, most=4),
            Field("altitude_rounds", "Rounds to change altitude", least=1, most=20),
            Field("altitude_steps", "Altitudes in one change", least=1, most=2),
            Field("tail_rounds", "Rounds to dog-tail", least=1, most=20),
            *(Field(f"{size}_slots", f"{size.capitalize()} slots", most=36) for size in SIZES),
            Field(
                "pairs",
                "Largest slots pair",
                Kind.FLAG,
                help="Two of her largest slots can take one weapon of the next size up.",
            ),
            Field("fore_places", "Places fore", most=6),
            Field("side_places", "Places a side", most=12),
            Field("aft_places", "Places aft", most=6),
            Field("cover_below", "Weapons that cover below", most=36),
            Field("crew", "Crew needed", least=1),
            Field("fire_team", "Hands in a fire team", least=1),
            PRICE,
        ),
        extensible=True,
        cross_check=_check_hull,
    ),
    Table(
        WEAPONS,
        "Weapons",
        (
            choice("slot", "Slot", _named(*SIZES)),
            choice("reach", "Reach", _named(*USUAL_BANDS)),
            Field("damage", "Damage", Kind.DICE, "1d20"),
            choice("damage_type", "Damage type", _named(*DAMAGE_TYPES)),
            Field("gravity", "Shot falls", Kind.FLAG, help="It can be lobbed at a lower ship."),
            Field("takes_pots", "Can throw fire pots", Kind.FLAG),
            Field("pot_price", "Price of fire pots", most=MAX_PRICE, optional=True, formerly=""),
            PRICE,
            icon_field(
                *("arbalest", "siege-crossbow", "onager", "small-cannon", "light-ballista"),
                *("medium-cannon", "lightning-gun", "buzz-saw-launcher", "heavy-cannon"),
                *("heavy-ballista", "catapult", "outrageous-cannon", "trebuchet"),
            ),
        ),
        extensible=True,
    ),
    Table(
        CRITICALS,
        "Critical tables",
        (
            *(choice(f"roll_{face}", f"On {face}", EFFECTS) for face in range(1, TABLE_DIE)),
            Field("part_hits", "Hits on a part", least=1, most=10),
            Field("crew_percent", "Crew hit, %", least=1, most=100),
        ),
    ),
    Table(
        BUILDS,
        "Builds of parts",
        (Field("hits", "Hits it takes", most=10, help="0 if it cannot be hit."), _SURCHARGE),
    ),
    Table(
        MATERIALS,
        "Hull materials",
        (
            Field("burns_from", "Burns from critical table", most=TABLE_COUNT, help="0 for never."),
            _SURCHARGE,
        ),
    ),
    Table(
        PROWS,
        "Ramming prows",
        (Field("multiplier", "Times resistance in a ram", least=1, most=10), _SURCHARGE),
    ),
    Table(
        GENERAL,
        "General rules",
        (
            Field("short_penalty", "Penalty at half crew", most=20),
            Field("skeleton_penalty", "Penalty at a tenth of the crew", most=20),
            Field("explodes_one_in", "A volatile part explodes 1 hit in", least=1, most=100),
            Field("blast_die", "Die of an exploding part", least=2, most=100),
            Field("crew_die", "Crew's hit die", least=2, most=100),
            Field("pressed_die", "Hit die at level 0", least=2, most=100),
            Field("captain_die", "Captain's hit die", least=2, most=100),
            Field("lightning_from", "Lightning ignites from table", least=1, most=TABLE_COUNT),
            Field(
                "pot_penalty",
                "Damage lost a die with fire pots",
                least=-10,
                most=10,
                help="Below 0, they gain.",
            ),
        ),
    ),
    yard_table(
        Field("part_percent", "Price of a plain part, % of hull", most=100),
        Field("part_repair_days", "Days to repair a hit on a part", Kind.NUMBER, most=365),
        Field("shot_price", "Price of a ready shot", Kind.NUMBER, most=100_000),
    ),
)

_DESIGN_FIELDS = (
    Field(
        "crew_level",
        "Crew level",
        default=USUAL_LEVEL,
        most=MAX_LEVEL,
        group="Crew",
        help="Added to hit: {}.".format(", ".join(f"{n} {x}" for n, x in enumerate(CREW_LEVELS))),
    ),
    Field(
        "captain_level",
        "Captain level",
        default=USUAL_LEVEL,
        most=MAX_LEVEL,
        group="Crew",
        help="Added to her armour class to make her agility.",
    ),
    Field("crew", "Crew", least=1, group="Crew", help="Half her need or fewer brings a penalty."),
    Field(
        "marines",
        "Marines",
        default=0,
        group="Crew",
        help="Extra hands, who fill gaps in the crew and man the fire teams.",
    ),
    choice("orders", "Orders", ORDERS, "Crew"),
    _listed("material", "Material", MATERIALS, "wood", "Hull", "It decides what sets her alight."),
    _listed("prow", "Prow", PROWS, "none", "Hull", "It multiplies her resistance in a ram."),
    choice(
        "shared_part",
        "Shared part",
        {key: label for key, (label, _) in SHARING.items()},
        "Parts",
        "One part that does several jobs, as wings both drive and steer.",
    ),
    *_part_fields(),
)

_MOUNT_FIELDS = (
    Field(
        "crew_level",
        "Gunners' level",
        least=-5,
        most=MAX_LEVEL,
        help="For this weapon alone. A character's ability modifier may stand in for it.",
    ),
    Field(
        "by_captain",
        "Fired by the captain",
        Kind.FLAG,
        False,
        help="While he lives, it takes no penalty for a short crew.",
    ),
    Field(
        "below",
        "Covers below",
        Kind.FLAG,
        help="It can fire at a lower ship at any range. Unless you choose, the heaviest do.",
    ),
    Field(
        "fire_pots",
        "Fire pots",
        Kind.FLAG,
        False,
        help="Fire damage, so a critical can ignite. They have a price.",
    ),
    _listed("build", "Build", BUILDS, "plain", "", _BUILD_HELP),
    Field("volatile", "Volatile", Kind.FLAG, False, help=_VOLATILE_HELP),
)

_PEOPLE = People(
    "gunner",
    (
        Field("level", "Level", default=USUAL_LEVEL, most=MAX_LEVEL),
        Field(
            "modifier",
            "To hit",
            least=-5,
            most=MAX_LEVEL,
            help="At a weapon. It follows her level, unless you put an ability modifier here.",
        ),
    ),
    at_weapon={"crew_level": "modifier"},
    as_captain={"captain_level": "level"},
)

_SCENARIO_FIELDS = (
    Field("anchored", "Hold station", Kind.FLAG, False, help="No manoeuvres; the range is fixed."),
    choice(
        "range",
        "Range",
        {**_named("long", "medium", "close", "extreme", "boarding"), CHANCE: "By chance"},
        help="Extreme and boarding range bring in all five bands.",
    ),
    rounds_field("Round limit", 100),
    _side_orders("a"),
    _side_orders("b"),
    _altitude("a"),
    _altitude("b"),
    _option(
        "facings",
        "Record facings",
        "If off, every weapon bears, and a dog-tailed ship makes a third fewer attacks.",
        default=True,
    ),
    _option(
        "wide_criticals",
        "Wider criticals",
        f"{WIDER_CRITICAL}–{CRITICAL_FACE} on a target below half her hull points, and "
        f"{WIDEST_CRITICAL}–{CRITICAL_FACE} at a tenth.",
    ),
    _option("five_bands", "Five range bands", "Adds extreme range, and boarding range for rams."),
    _option("average_damage", "Average damage", "Weapons do their average, rounded down."),
    _option("captain_armour", "Captain adds to AC", "His level is added to her armour class."),
    _option("captain_to_hit", "Captain adds to hit", "His level is added to her attack rolls."),
    _option(
        "captain_class",
        "Captain is a class",
        f"Each of his levels gives {agility_a_level(True)} agility, not {agility_a_level(False)}.",
    ),
)

SKY = Declaration(
    id="sky",
    name="Sky",
    summary="Flying ships with cannon, catapults and lightning",
    credit="Scrap Princess, “Pew Pew Pew flying ship combat”, 2013",
    weapon_word="weapon",
    place_word="hardpoint",
    round_word="round",
    currency="gp",
    default_hull="medium",
    hull_figures=("hit_points", "armour_class", "resistance", "crew"),
    tables=TABLES,
    design_fields=_DESIGN_FIELDS,
    mount_fields=_MOUNT_FIELDS,
    extra_hands=("marines",),
    people=_PEOPLE,
    scenario_fields=_SCENARIO_FIELDS,
    range_field=choice("range", "Range band", _named(*USUAL_BANDS)),
)
