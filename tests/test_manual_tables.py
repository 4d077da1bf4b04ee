"""The manual's tables are true to the stock catalogues, the rulesets' keys and its own pages."""

import re
from pathlib import Path

import pytest

from designer.exchange.stock_designs import stock_designs
from designer.model.words import figure, signed
from designer.rules.registry import stock_rulebook
from designer.rules.sail.design.ship import hardpoints
from designer.rules.sky.declaration import SIZES
from designer.rules.steel.design.ship import band_spans
from designer.ui.manual.window import topics

DOCS = Path(__file__).parent.parent / "docs"
SAIL, SKY, STEEL = (stock_rulebook()[name].catalogue for name in ("sail", "sky", "steel"))


def manual_table(page, *first_heads):
    """The rows of the one table whose heads begin so, without marks of origin or code."""
    text = (DOCS / f"{page}.md").read_text("utf-8").replace(" (house)", "").replace("`", "")
    tables = (
        [[cell.strip() for cell in line[1:-1].split("|")] for line in block.splitlines()]
        for block in re.findall(r"(?m)(?:^\|.*\n)+", text)
    )
    (found,) = (rows[2:] for rows in tables if tuple(rows[0][: len(first_heads)]) == first_heads)
    return found


def cells(entry, keys):
    values = (entry.values[key] for key in keys.split())
    return [value if isinstance(value, str) else figure(value) for value in values]


def sail_hull(hull):
    return [
        *cells(hull, "hull_points"),
        str(hardpoints(SAIL, hull)["port"]),
        *cells(hull, "length_ft cargo_tons sailing_crew speed"),
        " × ".join(cells(hull, "masts mast_points")),
        *cells(hull, "berths price"),
    ]


def sail_engine(engine):
    def band(name):
        start, end, gauge = (engine.values[f"{name}_{key}"] for key in ("from", "to", "gauge"))
        return f"{start}–{end} ({signed(gauge) if gauge else 0})" if end else "none"

    return [
        *cells(engine, "hardpoints crew least_crew load"),
        *map(band, ("short", "medium", "long")),
        *cells(engine, "weight_lb shot_lb price"),
    ]


def sail_blows(engine):
    return [cell or "none" for cell in cells(engine, "direct_hit skipping shrapnel")]


def sail_hand_weapon(weapon):
    return cells(weapon, "short_to medium_to long_to load damage price")


def sky_hull(hull):
    def pace(key):
        steps = {1: "", 2: ", for two"}[hull.values[f"{key}_steps"]]
        return f"{hull.values[f'{key}_rounds']}{steps}"

    return [
        *cells(hull, "hit_points resistance armour_class"),
        *map(pace, ("range", "altitude")),
        *cells(hull, "tail_rounds crew fire_team"),
    ]


def sky_places(hull):
    counts = {size: hull.values[f"{size}_slots"] for size in SIZES if hull.values[f"{size}_slots"]}
    slots = ", ".join(f"{count} {size}" for size, count in counts.items())
    if hull.values["pairs"]:
        larger = SIZES[SIZES.index(list(counts)[-1]) + 1]
        slots += f", or 1 {larger}" if len(counts) == 1 else f" (which pair as 1 {larger})"
    places = [str(hull.values[f"{facing}_places"] or "") for facing in ("fore", "side", "aft")]
    below = hull.values["cover_below"]
    return [slots, *places, "all" if below >= sum(counts.values()) else str(below)]


def steel_hull(hull):
    (ship,) = (each.name for each in stock_designs("steel") if each.hull == hull.id)
    return [ship, *cells(hull, "hull_points target_score weak_spot belt deck speed smoke parties")]


def steel_limits(hull):
    limits = (
        cells(hull, f"{p}_mounts {p}_guns {p}_calibre") for p in ("fore", "centre", "aft", "side")
    )
    return ["–" if each[0] == "0" else f"{', '.join(each)}″" for each in limits]


def steel_gun(gun):
    return [*cells(gun, "rate ap damage"), *(str(end) for _, end in band_spans(gun))]


TABLES = [
    ("sail", ("Hull", "Hull points"), SAIL.hulls, sail_hull),
    ("sail", ("Engine", "Hardpoints"), SAIL.weapons, sail_engine),
    ("sail", ("Engine", "Direct hit (related)"), SAIL.weapons, sail_blows),
    ("sail", ("Weapon", "Short"), SAIL.tables["hand_weapons"], sail_hand_weapon),
    ("sky", ("Hull", "Hull points"), SKY.hulls, sky_hull),
    ("sky", ("Hull", "Slots"), SKY.hulls, sky_places),
    ("steel", ("Hull id", "Stock ship"), STEEL.hulls, steel_hull),
    ("steel", ("Hull id", "Fore"), STEEL.hulls, steel_limits),
    ("steel", ("Gun id",), STEEL.weapons, steel_gun),
]


@pytest.mark.parametrize(
    ("page", "heads", "entries", "row"), TABLES, ids=[each[-1].__name__ for each in TABLES]
)
def test_a_table_has_a_true_row_for_every_entry(page, heads, entries, row):
    assert manual_table(page, *heads) == [[entry.id, *row(entry)] for entry in entries.values()]


def test_skys_weapons_are_listed_by_slot_with_their_reach_and_damage():
    listed = [
        [*weapon.split(), slot, reach]
        for slot, reach, weapons in manual_table("sky", "Slot", "Reach")
        for weapon in weapons.split(", ")
    ]
    assert listed == [[each.id, *cells(each, "damage slot reach")] for each in SKY.weapons.values()]


@pytest.mark.parametrize("rules", stock_rulebook().values(), ids=lambda rules: rules.about.id)
def test_every_key_of_a_ruleset_is_listed(rules):
    about, page = rules.about, (DOCS / "keys.md").read_text("utf-8")
    sections = dict(section.split("\n", 1) for section in page.split("\n## "))
    listed = sections["In every ruleset"] + sections[about.name] + sections["People"]
    fields = about.design_fields + about.mount_fields + about.scenario_fields + about.people.fields
    assert [each.key for each in fields if f"`{each.key}`" not in listed] == []


def test_the_readme_lists_every_page_in_the_order_of_the_manuals_contents():
    index = " ".join(links for links, _ in manual_table("../README", "Page"))
    assert re.findall(r"\(docs/(.+?)\)", index) == [topic.path.name for topic in topics()]
