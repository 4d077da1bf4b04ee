"""What Sail's catalogue, designs and scenarios hold."""

import re
from collections.abc import Iterator
from itertools import pairwise

from designer.model.catalogue import HULLS, WEAPONS, Table
from designer.model.design import MAX_MOUNTS
from designer.model.errors import Refusal
from designer.model.fields import Field, Kind
from designer.model.values import Values
from designer.rules.common import PRICE, choice, icon_field, rounds_field, yard_table
from designer.rules.interface import Declaration, People
from designer.rules.orders import ORDERS, SIDE_ORDERS, sides_field
from designer.rules.sail.mechanics import HORIZON

HAND_WEAPONS, DAMAGE, GENERAL = "hand_weapons", "damage", "general"
BANDS = ("short", "medium", "long")
#: Hull, rigging, crew and engine.
EFFECTS = "HRCE"
_EFFECTS_HELP = "A letter for each effect: H for hull, R for rigging, C for crew, E for engine."
MAX_MASTS = 8
MAX_HARDPOINTS_AN_END = 8
MAX_MARINES = 500

SHOT_KINDS = {"solid": "Solid stone", "masonry": "Masonry"}
#: In the order of the hex headings.
COMPASS = {
    "east": "East",
    "south-east": "South-east",
    "south-west": "South-west",
    "west": "West",
    "north-west": "North-west",
    "north-east": "North-east",
}
#: A range left to chance is drawn evenly from one of these.
CHANCE_RANGE_AT_ANCHOR = (2, 14)
CHANCE_RANGE_UNDER_WAY = (8, 28)
_GAUGE = "The row of the damage table on which a hit is rolled. A higher one does more harm."
_THAC0 = "“To hit armour class 0”: the least that a d20 must show to do so. Lower is better."


def _check_engine(engine: Values) -> None:
    if engine.whole("least_crew") > engine.whole("crew"):
        raise Refusal("least_crew: it cannot be more than the full crew.")
    spans = [(band, engine.whole(f"{band}_from"), engine.whole(f"{band}_to")) for band in BANDS]
    if spans[0][1:] == (0, 0):
        del spans[0]
    for band, start, end in spans:
        if start < 1:
            raise Refusal(f"{band}_from: a band starts at 1 hex or more.")
        if end < start:
            raise Refusal(f"{band}_to: the band ends at {end}, before it starts at {start}.")
    for (nearer, _, end), (band, start, _) in pairwise(spans):
        if start != end + 1:
            fault = "leaves a gap after" if start > end else "overlaps"
            raise Refusal(f"{band}_from: {start} {fault} the {nearer} band, which ends at {end}.")


def _check_hand_weapon(weapon: Values) -> None:
    for nearer, band in pairwise(BANDS):
        if weapon.whole(f"{band}_to") <= weapon.whole(f"{nearer}_to"):
            raise Refusal(f"{band}_to: it must be farther than the {nearer} range.")


def _check_damage_row(row: Values) -> None:
    for key in row:
        if not re.fullmatch(f"[{EFFECTS}]{{0,12}}", row.text(key).upper()):
            raise Refusal(f"{key}: write up to 12 of the letters H, R, C and E, or nothing.")


def _band_fields() -> Iterator[Field]:
    for band in BANDS:
        name = f"{band.capitalize()} range"
        hint = "0 to 0 for an engine with no short range." if band == "short" else ""
        yield Field(f"{band}_from", f"{name}, from hex", most=HORIZON, help=hint)
        yield Field(f"{band}_to", f"{name}, to hex", most=HORIZON, help=hint)
        yield Field(f"{band}_gauge", f"{name}, gauge", least=-9, most=9, help=_GAUGE)


def _hardpoints(where: str, label: str, hint: str) -> Field:
    most = MAX_MOUNTS // 2 if where == "side" else MAX_HARDPOINTS_AN_END
    return Field(f"{where}_hardpoints", label, most=most, optional=True, help=hint)


def _direction(key: str, label: str) -> Field:
    return choice(key, label, {"chance": "By chance", **COMPASS}, group="Wind and headings")


def _orders(seat: str) -> tuple[Field, Field]:
    orders = {**SIDE_ORDERS, "chance": "By chance"}
    return (
        choice(f"orders_{seat}", f"Side {seat.upper()}", orders, group="Orders"),
        Field(f"range_{seat}", "Set range", default=6, least=1, most=HORIZON, group="Orders"),
    )


TABLES = (
    Table(
        HULLS,
        "Hulls",
        (
            Field("hull_points", "Hull points", least=1, most=1000),
            _hardpoints("side", "Hardpoints a side", "Blank for the text's count, by hull points."),
            _hardpoints("fore", "Hardpoints fore", "A house rule. Blank for none."),
            _hardpoints("aft", "Hardpoints aft", "A house rule. Blank for none."),
            Field("length_ft", "Length, ft", least=5),
            Field("cargo_tons", "Cargo, tons", Kind.NUMBER, most=100_000),
            Field("sailing_crew", "Sailing crew", least=1, most=200),
            Field("knots", "Knots", Kind.NUMBER, most=100),
            Field("speed", "Battle speed, hexes", least=1, most=12),
            Field("masts", "Masts", least=1, most=MAX_MASTS),
            Field("mast_points", "Points a mast", least=1, most=20),
            Field("berths", "Berths", least=1, most=5000),
            PRICE,
        ),
        extensible=True,
    ),
    Table(
        WEAPONS,
        "Engines",
        (
            Field("hardpoints", "Hardpoints", least=1, most=4),
            Field("crew", "Full crew", least=1, most=40),
            Field("least_crew", "Least crew", least=1, most=40),
            Field("load", "Rounds to load", least=1, most=20),
            *_band_fields(),
            Field("direct_hit", "Direct hit on a creature", Kind.DICE),
            Field(
                "skipping",
                "Skipping",
                Kind.DICE,
                optional=True,
                help="Leave it blank for an engine that shoots bolts, which never skip.",
            ),
            Field("shrapnel", "Shrapnel", Kind.DICE),
            Field("weight_lb", "Weight, lb", Kind.NUMBER, most=1_000_000),
            Field("shot_lb", "Weight of a shot, lb", Kind.NUMBER, most=10_000),
            PRICE,
            Field("shot_price", "Price of a fresh shot", Kind.NUMBER, most=100_000),
            icon_field("small-ballista", "large-ballista", "light-catapult", "heavy-catapult"),
        ),
        extensible=True,
        cross_check=_check_engine,
    ),
    Table(
        HAND_WEAPONS,
        "Hand weapons",
        (
            *(
                Field(f"{band}_to", f"{band.capitalize()} range, to hex", least=1, most=HORIZON)
                for band in BANDS
            ),
            Field("load", "Rounds to load", least=1, most=20),
            Field("damage", "Damage", Kind.DICE),
            PRICE,
        ),
        extensible=True,
        cross_check=_check_hand_weapon,
    ),
    Table(
        DAMAGE,
        "Damage table",
        tuple(
            Field(f"roll_{n}", f"On {n}", Kind.TEXT, optional=True, help=_EFFECTS_HELP)
            for n in range(2, 13)
        ),
        cross_check=_check_damage_row,
    ),
    Table(
        GENERAL,
        "General rules",
        (
            Field("hull_per_hardpoint", "Hull points for each hardpoint a side", least=3, most=20),
            Field("ship_ac", "A ship's armour class", least=-10, most=10),
            Field("medium_penalty", "To hit at medium range", most=20),
            Field("long_penalty", "To hit at long range", most=20),
            Field("unskilled_penalty", "Gauge lost without the skill", most=6),
            Field("trouble_rounds", "Extra rounds for a short crew", most=10),
            Field("thac0", "Default THAC0", least=1, most=25, help=_THAC0),
            Field("shots", "Default shots an engine", most=999),
            Field("nimble_under_ft", "Turns 120° if shorter than, ft"),
            Field("escape_rounds", "Rounds unmolested to escape", least=1),
            Field("hand_ac", "A hand's armour class", least=-10, most=10),
            Field("hand_points", "Damage that fells a hand", least=1, most=100),
            Field("hexes_a_hand", "One deck hex in this many holds a hand", least=1, most=20),
            Field("skip_hexes", "5-ft hexes that a skipping stone attacks", least=1, most=6),
            Field("marine_thac0", "A marine's THAC0", least=1, most=25, help=_THAC0),
            Field("deck_penalty", "To hit, for a marine on a pitching deck", most=20),
            Field("rail_a_hull_point", "Marines who can shoot, a hull point", least=1, most=50),
        ),
    ),
    yard_table(
        Field("rigging_repair_percent", "Repair of all rigging, % of price", most=200),
        Field("rigging_repair_days", "Days to repair a mast point", Kind.NUMBER, most=365),
        Field("masonry_percent", "Masonry shot, % of the price of solid", most=200),
    ),
)

_AIMS = {"best": "Captain's choice", "ship": "Ship", "crew": "Crew"}
_AIM_HELP = (
    "Crew fire harms no hull. Left the choice, a captain under way who fights to win takes "
    "whichever wins more often; any other aims at the ship."
)

_ARTILLERIST_FIELDS = (
    Field("thac0", "THAC0", least=1, most=25, help=_THAC0),
    Field("skilled", "Skilled", Kind.FLAG, True, help="Has the artillerist's skill."),
)

SAIL = Declaration(
    id="sail",
    name="Sail",
    summary="Sailing ships with ballistae and catapults",
    credit="Alexis Smolensk, “Ship's Weaponry”, The Tao of D&D, 2016",
    weapon_word="engine",
    place_word="hardpoint",
    round_word="round",
    currency="gp",
    default_hull="frigate",
    hull_figures=("hull_points", "speed", "sailing_crew", "berths", "cargo_tons"),
    tables=TABLES,
    design_fields=(
        Field("spare_crew", "Spare hands", default=0, help="They are lost before any others."),
        choice("orders", "Orders", ORDERS),
        Field("fight_range", "Set range", default=6, least=1, most=HORIZON),
        Field(
            "strike_at",
            "Surrenders at hull",
            help="She gives up at this many hull points. At 0 she fights until she sinks.",
        ),
        Field("marines", "Marines", default=0, most=MAX_MARINES, help="They shoot at crews."),
        Field("marine_weapon", "Armed with", Kind.CHOICE, "long-bow", table=HAND_WEAPONS),
    ),
    mount_fields=(
        Field("crew", "Crew", most=99),
        Field("shots", "Shots", most=999),
        *_ARTILLERIST_FIELDS,
        Field("haste", "Haste", Kind.FLAG, False, help="The whole crew is hasted."),
        choice("aim", "Aim at", _AIMS, help=_AIM_HELP),
        choice("shot", "Throws", SHOT_KINDS, help="Among a crew, stone skips; masonry shatters."),
    ),
    extra_hands=("marines", "spare_crew"),
    people=People(
        "artillerist",
        _ARTILLERIST_FIELDS,
        at_weapon={field.key: field.key for field in _ARTILLERIST_FIELDS},
        name_key="artillerist",
    ),
    scenario_fields=(
        Field("anchored", "At anchor", Kind.FLAG, False, help="Nobody moves; the range is fixed."),
        Field("range", "Range, hexes", least=1, most=HORIZON, by_chance=True),
        rounds_field("Round limit", 200),
        sides_field("Sides shown"),
        _direction("wind", "Wind from"),
        _direction("bearing", "B, seen from A"),
        _direction("heading_a", "A's heading"),
        _direction("heading_b", "B's heading"),
        *_orders("a"),
        *_orders("b"),
    ),
    range_field=Field("range", "Range, hexes"),
)
