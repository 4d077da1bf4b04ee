"""Hulls, slots, facings, cover and the figures of a design."""

import pytest

from designer.model.design import Mount
from designer.model.errors import Refusal
from designer.model.values import Values
from designer.rules import edits
from designer.rules.summary import is_legal, stat_values, totals
from tests.sky.bench import CANNON, SKY, gunboat, ship
from tests.support.ships import fight, with_rule

FITTING = SKY.fitting


def messages(design):
    return " ".join(problem.message for problem in FITTING.problems(design))


def below(design):
    return [FITTING.mount_values(design, mount)["below"] for mount in design.mounts]


@pytest.mark.parametrize(
    ("hull", "figures", "places"),
    [
        ("tiny", (10, 4, 12, 1), {"fore": 1}),
        ("small", (30, 8, 8, 4), {"fore": 2}),
        ("medium", (60, 8, 4, 8), {"fore": 2, "aft": 2}),
        ("big", (120, 10, 2, 16), {"fore": 1, "port": 3, "starboard": 3, "aft": 1}),
        ("huge", (240, 12, 0, 32), {"fore": 2, "port": 4, "starboard": 4, "aft": 2}),
    ],
)
def test_the_five_hulls(hull, figures, places):
    found = stat_values(SKY, ship(hull))
    assert tuple(found[key] for key in ("hull", "resistance", "armour_class", "crew")) == figures
    assert FITTING.places(hull) == places


def test_the_thirteen_weapons():
    listing = {}
    for key, entry in SKY.catalogue.weapons.items():
        listing.setdefault((entry.values["slot"], entry.values["reach"]), []).append(
            f"{key} {entry.values['damage']}"
        )
    assert {size: ", ".join(weapons) for size, weapons in listing.items()} == {
        ("small", "close"): "arbalest 1d12, siege-crossbow 2d8, onager 4d6, small-cannon 1d20",
        ("medium", "medium"): "light-ballista 2d10, medium-cannon 1d20+5, lightning-gun 2d20, "
        "buzz-saw-launcher 2d12",
        ("large", "long"): "heavy-cannon 2d20+5, heavy-ballista 4d10, catapult 6d6",
        ("huge", "long"): "outrageous-cannon 4d20, trebuchet 10d6",
    }


def test_a_plain_file_is_legal_and_its_heaviest_weapon_covers_below():
    plain = ship(fore=[CANNON, CANNON], aft=[CANNON, "light-ballista"])
    assert FITTING.problems(plain) == []
    assert below(plain) == [False, False, False, True]


def test_a_slot_takes_its_size_or_smaller():
    assert is_legal(SKY, ship(fore=[CANNON] * 2, aft=[CANNON] * 2))
    assert "her 1 slot of that size or more is taken" in messages(ship(fore=["medium-cannon"] * 2))
    with pytest.raises(Refusal, match="needs a medium slot, but a tiny hull has only 1 small"):
        edits.place(FITTING, ship("tiny"), "lightning-gun", "fore", 0)


def test_two_of_the_texts_typical_armaments_break_its_listing():
    assert "catapult needs a large slot" in messages(
        ship(fore=[CANNON] * 2, aft=[CANNON, "catapult"])
    )
    side = ["heavy-cannon", "heavy-ballista", CANNON]
    big = ship("big", port=side, starboard=side, fore=["heavy-ballista"], aft=[CANNON])
    assert messages(big).count("has no slot") == 3


def test_either_or_slots_take_two_places_of_one_facing():
    assert is_legal(SKY, ship("small", fore=["medium-cannon"]))
    assert not is_legal(SKY, ship("small", fore=["medium-cannon", CANNON]))
    siege = ship("big", port=["trebuchet", CANNON])
    assert is_legal(SKY, siege)
    assert not is_legal(SKY, ship("big", fore=["trebuchet"]))
    assert "needs a large slot" in FITTING.refusal(siege, Mount("catapult", "starboard"))
    assert "two hardpoints of one facing" in FITTING.refusal(ship("big"), Mount("trebuchet", "aft"))
    one_large = ship("big", aft=["catapult"])
    assert "two large slots" in FITTING.refusal(one_large, Mount("trebuchet", "port"))
    assert FITTING.width("huge", "trebuchet") == 1


def test_a_facing_that_the_hull_lacks_is_an_error():
    assert "has no port hardpoints, only fore, aft" in messages(ship(port=[CANNON]))


def test_cover_below_is_limited_and_marks_come_before_defaults():
    marked = {"weapon": "arbalest", "below": True}
    assert below(ship(fore=[marked, "medium-cannon"])) == [True, False]
    assert "only 1 weapon cover below" in messages(ship(fore=[marked] * 2))
    assert below(ship("small", fore=[CANNON] * 2)) == [True, True]
    assert sum(below(ship("huge", port=[CANNON] * 4))) == 2


def test_cover_below_can_be_moved_and_moved_back():
    design = ship(fore=["arbalest", "medium-cannon"])
    moved = edits.set_mount_values(FITTING, design, ["m1"], {"below": True})
    assert below(moved) == [True, False]
    assert edits.set_mount_values(FITTING, moved, ["m1"], {"below": False}) == design
    declined = edits.set_mount_values(FITTING, design, ["m2"], {"below": False})
    assert below(declined) == [True, False]


def test_only_throwing_engines_take_fire_pots():
    takers = [w for w in SKY.catalogue.weapons if Values(fire_pots=True) in variants(w)]
    assert takers == ["onager", "catapult", "trebuchet"]
    assert "cannot throw fire pots" in messages(ship(fore=[{"weapon": CANNON, "fire_pots": True}]))


def variants(weapon):
    return FITTING.variants(ship("huge"), "fore", weapon)


def test_agility_and_initiative_follow_the_levels():
    found = stat_values(SKY, ship("small", crew_level=2, captain_level=5))
    assert (found["agility"], found["initiative"]) == (13, 3)
    assert stat_values(SKY, ship("small"))["agility"] == 9


def test_a_short_crew_is_a_warning():
    short = gunboat(crew=4)
    assert is_legal(SKY, short)
    assert "are at −4" in messages(short)
    assert messages(gunboat(crew=4, marines=1)) == ""


def test_a_shared_part_has_one_track_and_a_diffuse_part_none():
    winged = ship(shared_part="propulsion-steering", propulsion="sturdy", ammo_store="diffuse")
    tracks = {track.label: track.size for track in SKY.upkeep.tracks(winged)}
    assert tracks == {
        "Hull": 60,
        "Resistance": 8,
        "Propulsion and steering": 2,
        "Crew": 8,
        "Captain": 1,
    }
    assert "steering" not in FITTING.design_values(winged)
    assert "'steering' has no effect" in messages(ship(shared_part="all", steering="sturdy"))


def test_improvements_are_paid_for():
    sturdy = {"weapon": CANNON, "build": "sturdy"}
    fitted = ship(material="metal", prow="ram", steering="fortified", fore=[sturdy])
    assert totals(SKY, fitted).cost == 18_000 + 360 + 360 + 540 + 540


def test_a_hull_with_no_slot_or_half_a_pair_is_refused():
    table, tiny = SKY.about.tables[0], SKY.catalogue.hulls["tiny"].values
    for change in ({"small_slots": 0}, {"fore_places": 0}, {"pairs": True}):
        with pytest.raises(Refusal, match=next(iter(change))):
            table.read({**tiny, **change})


def test_the_largest_hull_that_can_be_made_is_drawn_with_its_places_apart():
    rules = with_rule(SKY, "hulls", "huge", fore_places=6, aft_places=6, side_places=12)
    centres = [slot.centre for slot in rules.looks.deck(ship("huge")).slots]
    assert len(centres) == 36
    for number, (x, y) in enumerate(centres):
        assert all(max(abs(x - u), abs(y - v)) >= 1 for u, v in centres[:number])


def test_an_edited_weapon_reaches_compiled_battles():
    rules = with_rule(SKY, "weapons", "arbalest", damage="10d100", reach="long")
    results = fight(ship(fore=["arbalest"]), gunboat(), runs=200, rules=rules)
    assert (results.chance(0).value, results.median_rounds) == (1, 1)
