"""What a Steel hull takes, and what her stat card says."""

import pytest

from designer.model.catalogue import Origin
from designer.model.design import Mount
from designer.model.errors import Refusal
from designer.model.findings import Severity
from designer.rules import edits
from designer.rules.summary import is_legal, stat_values
from tests.steel.table import STEEL, guns, ship
from tests.support.ships import stock, with_rule

FITTING, HULLS = STEEL.fitting, STEEL.catalogue.hulls


def gun_counts(design):
    return [FITTING.mount_values(design, mount)["guns"] for mount in design.mounts]


def test_hulls_run_from_destroyer_to_battleship():
    assert len(HULLS) >= 8
    scores = [
        HULLS[hull].values["target_score"] for hull in ("battleship", "heavy-cruiser", "destroyer")
    ]
    assert scores == [4, 5, 6]


def test_the_two_known_facts_are_not_passed_off_as_ours():
    bismarck, gun = stock("Bismarck"), STEEL.catalogue.weapons["11-inch"]
    for position in ("fore", "aft"):
        assert {mount.weapon for mount in bismarck.at(position)} == {"15-inch"}
        assert sum(FITTING.mount_values(bismarck, m)["guns"] for m in bismarck.at(position)) == 4
        assert HULLS[bismarck.hull].origins[f"{position}_guns"] is Origin.SOURCE
    assert stock("Graf Spee").at("fore")[0].weapon == gun.id
    assert (gun.values["reach"], gun.origins["reach"]) == (90, Origin.RELATED)


def test_the_stat_card_has_target_score_armour_and_a_profile_for_each_arc():
    card = [(stat.label, stat.text) for stat in FITTING.stats(stock("Bismarck"))]
    assert card == [
        ("Hull", "64"),
        ("Target score", "4+"),
        ("Weak spot armour", "4"),
        ("Belt armour", "6"),
        ("Deck armour", "5"),
        ("Speed", "15 cm"),
        ("Front/side 15″", "4 dice, AP 10, damage 3, 105 cm"),
        ("Rear/side 15″", "4 dice, AP 10, damage 3, 105 cm"),
        ("Port 6″", "9 dice, AP 6, damage 1, 60 cm"),
        ("Starboard 6″", "9 dice, AP 6, damage 1, 60 cm"),
        ("Crew", "2,060, trained"),
        ("Cost", "8,660,000 GBP"),
    ]


def test_guns_of_one_type_in_one_position_round_their_dice_up_together():
    mixed = ship(port=[guns("6-inch", 1), guns("4-inch", 1), guns("6-inch", 1)])
    figures = stat_values(STEEL, mixed)
    assert (figures["port_6-inch"], figures["port_4-inch"]) == (3, 2)
    assert [STEEL.gunnery.shot(mixed, m, 20, None)["dice"] for m in mixed.mounts] == [2, 2, 1]


@pytest.mark.parametrize(("quality", "dice"), [("green", 3), ("trained", 4), ("veteran", 5)])
def test_a_better_crew_rolls_more_dice(quality, dice):
    assert (
        stat_values(STEEL, ship(fore=["15-inch"] * 2, crew_quality=quality))["fore_15-inch"] == dice
    )


@pytest.mark.parametrize("hull", HULLS)
def test_bare_weapon_ids_fill_any_hull_legally(hull):
    full = ship(hull, **{at: ["4-inch"] * count for at, count in FITTING.places(hull).items()})
    assert is_legal(STEEL, full)
    assert min(gun_counts(full)) >= 1


def test_a_bare_weapon_id_gets_the_turret_of_its_hull():
    assert gun_counts(stock("Nelson"))[-3:] == [3, 3, 3]
    assert gun_counts(stock("Fletcher")) == [1] * 5


@pytest.mark.parametrize(
    ("fore", "position", "weapon", "reason"),
    [
        ([], "port", "4-inch", "A large destroyer has no mounting to port."),
        ([], "fore", "8-inch", "A large destroyer takes guns of up to 5 inches forward, not 8."),
        (["4-inch"] * 2, "fore", "4-inch", "A large destroyer has only 2 mountings forward."),
        (
            [guns("4-inch", 3)],
            "fore",
            "4-inch",
            "A large destroyer takes 4 guns forward, and this makes 5.",
        ),
    ],
)
def test_a_hull_limits_each_position(fore, position, weapon, reason):
    before = ship("large-destroyer", fore=fore)
    mount = Mount(weapon, position, 1)
    assert FITTING.refusal(before, mount) == reason
    [problem] = FITTING.problems(before.with_mounts((*before.mounts, mount)))
    assert (problem.severity, problem.mount_id) == (Severity.ERROR, mount.id)
    assert problem.message.endswith(reason[1:])


def test_placing_a_mount_gives_it_the_guns_that_are_left():
    placed = edits.place(FITTING, ship(fore=[guns("15-inch", 3)]), "15-inch", "fore", 1)
    assert gun_counts(placed) == [3, 1]
    with pytest.raises(Refusal, match="takes 4 guns forward"):
        edits.place(FITTING, ship(fore=[guns("15-inch", 4)]), "15-inch", "fore", 1)


def test_variants_offer_each_gun_count_that_fits_with_the_usual_first():
    variants = FITTING.variants(ship(), "fore", "15-inch")
    assert [each.get("guns") for each in variants] == [None, 4, 3, 1]


def test_a_ship_that_cannot_fight_is_warned_of():
    assert "no guns" in FITTING.problems(ship())[0].message
    [problem] = FITTING.problems(ship(fore=["6-inch"], orders="range", fight_range=70))
    assert problem.severity is Severity.WARNING
    assert "reach only 60 cm" in problem.message


@pytest.mark.parametrize(
    "change", [{"fore_guns": 1}, {"aft_calibre": 0}, {"crew": 3, "parties": 4}]
)
def test_a_hull_that_contradicts_itself_is_refused(change):
    with pytest.raises(Refusal, match=list(change)[-1]):
        STEEL.about.tables[0].read({**HULLS["battleship"].values, **change})


def test_the_most_crowded_hull_draws_its_places_apart():
    most = {"fore_mounts": 4, "centre_mounts": 4, "aft_mounts": 4, "side_mounts": 6, "funnels": 4}
    slots = with_rule(STEEL, "hulls", "battleship", **most).looks.deck(ship()).slots
    assert len(slots) == 24
    for number, slot in enumerate(slots):
        for other in slots[:number]:
            assert max(abs(a - b) for a, b in zip(slot.centre, other.centre, strict=True)) >= 1


def test_hiring_every_party_costs_the_fee_for_every_hand():
    crew = next(track for track in STEEL.upkeep.tracks(ship()) if track.key == "parties")
    assert (crew.size, crew.size * crew.price) == (10, 2060 * 10)
