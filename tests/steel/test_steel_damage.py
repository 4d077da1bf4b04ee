"""The two damage tables, damage control, the order of a turn and its end, by scripted dice."""

import pytest

from designer.model.engagement import Fate
from designer.rules.steel.battle import rounds
from designer.rules.steel.battle.damage import suffer_salvo
from tests.steel.table import GUNSHIP, HARMLESS, STEEL, Table, damaged, ship, under_way
from tests.support.ships import stock, with_rule

#: Mounts m1 and m2 are light, and m3 and m4 are main.
VICTIM = ship(name="Victim", port=["6-inch", "6-inch"], fore=["15-inch", "15-inch"])
MISSES = (1, 1, 1, 1)


def suffer(table, hits, damage, *faces):
    return table.play(suffer_salvo, *faces, args=(1, hits, damage))


def outcome(table):
    """Her losses, her badges, and whether she still has the range."""
    return table.losses(1), table.state(1).badges, bool(table.ships[1].ranges_found)


@pytest.mark.parametrize(
    ("faces", "losses", "badges", "keeps_range"),
    [
        ((1, 1), {}, (), True),
        ((1, 2), {}, (), False),
        ((2, 2), {"parties": 1}, (), True),
        ((2, 3, (2, 2)), {"m2.wrecked": 1, "parties": 1}, (), True),
        ((3, 3), {}, ("on fire",), True),
        ((3, 4), {"hull": 5}, (), True),
        ((4, 4), {"steering": 1}, (), True),
        ((4, 5), {"fire_control": 1}, (), False),
        ((5, 5), {"engines": 1, "parties": 1}, (), True),
        ((5, 6, (2, 1)), {"m3.wrecked": 2, "parties": 1}, (), True),
        ((6, 6), {"hull": 5, "engines": 1}, ("dead in the water",), True),
    ],
)
def test_component_entries_2_to_12(faces, losses, badges, keeps_range):
    table = Table(GUNSHIP, VICTIM)
    suffer(table, 2, 4, *faces)
    assert outcome(table) == ({"hull": 4} | losses, badges, keeps_range)


@pytest.mark.parametrize(("hits", "faces"), [(3, (6, 6)), (5, (5, 6)), (5, (6, 6))])
def test_13_and_over_is_the_twelfth_entry(hits, faces):
    assert len(STEEL.catalogue.tables["components"]) == 12
    table = Table(GUNSHIP, VICTIM)
    suffer(table, hits, 4, *faces, (2, 2))
    assert outcome(table) == ({"hull": 8, "m4.wrecked": 2, "parties": 2}, ("on fire",), True)


@pytest.mark.parametrize(
    ("hits", "words"),
    [
        (2, "rolls 6 for component damage: fire on deck"),
        (3, "rolls 6 + 1 for 3 hits for component damage: flooding"),
        (4, "rolls 6 + 1 for 4 hits for component damage: flooding"),
        (5, "rolls 6 + 2 for 5 hits for component damage: steering gear"),
        (9, "rolls 6 + 2 for 9 hits for component damage: steering gear"),
    ],
)
def test_results_are_worse_at_3_and_5_hits(hits, words):
    assert words in suffer(Table(GUNSHIP, VICTIM), hits, 1, 3, 3)[0]


def test_one_roll_serves_every_profile_of_a_salvo_and_counts_saved_hits():
    table = Table(ship(fore=["15-inch"], aft=["15-inch"]), VICTIM)
    fore, aft = (6, 6, 1, 6, 6, 6, 6, 6), (6, 1, 6, 6, 6)
    assert "2 + 1 for 3 hits" in table.fire(*fore, *aft, *HARMLESS)[-1]


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ((1,), ({}, (), True)),
        ((2,), ({}, (), True)),
        ((3,), ({}, (), False)),
        ((4,), ({"parties": 1}, (), True)),
        ((5, (2, 1)), ({"m1.wrecked": 1}, (), True)),
        ((6,), ({}, ("on fire",), True)),
    ],
)
def test_a_salvo_that_is_wholly_saved_rolls_on_the_milder_table(faces, expected):
    table = Table(GUNSHIP, VICTIM)
    assert "non-penetrating" in table.fire(6, 1, 1, 1, 4, 5, 6, *faces)[1]
    assert outcome(table) == expected


def test_a_non_penetrating_hit_cannot_wreck_a_heavy_gun():
    table = Table(GUNSHIP, GUNSHIP)
    suffer(table, 1, 0, 5)
    assert table.losses(1) == {}


def test_a_house_ruled_entry_is_played():
    table = Table(GUNSHIP, VICTIM, with_rule(STEEL, "components", "roll-2", hull=7, fires=2))
    assert "(−7 hull, 2 fires)" in suffer(table, 1, 1, *HARMLESS)[0]
    assert (table.losses(1), table.ships[1].fires) == ({"hull": 8}, 2)


def test_a_fire_burns_until_it_is_put_out():
    table = Table(GUNSHIP, VICTIM)
    table.ships[0].fires = 2
    assert table.activate(*MISSES, 4, 5)[1:] == [
        "Gunship needs 5 to fight a fire, rolls 4: it burns 1 hull.",
        "Gunship needs 5 to fight a fire, rolls 5: it is out.",
    ]
    assert (table.losses(0), table.ships[0].fires) == ({"hull": 1}, 1)


@pytest.mark.parametrize(
    ("lost", "faces", "words"),
    [(4, (1,), "needs 5"), (5, (1,), "needs 6"), (10, (), "has no crew party left")],
)
def test_a_thinned_crew_is_worse_at_damage_control(lost, faces, words):
    table = Table(damaged(GUNSHIP, parties=lost), VICTIM)
    table.ships[0].fires = 1
    assert words in table.activate(*MISSES, *faces)[1]


def test_a_stopped_ship_lies_still_until_her_engines_restart():
    table = under_way(VICTIM, GUNSHIP, smoke=False)
    suffer(table, 1, 1, 6, 6)
    start = table.state(1)
    table.ships[1].heading = 12
    for face in (4, 5):
        assert "lies dead in the water" in table.activate(*MISSES, face, index=1)[0]
        assert table.state(1).place == start.place
    assert "steams" in table.activate(*MISSES, index=1)[0]


def test_the_last_engine_box_stops_her_for_good():
    table = Table(VICTIM, damaged(GUNSHIP, engines=2))
    suffer(table, 1, 1, 5, 5)
    table.activate(*MISSES, index=1)
    assert table.state(1).badges == ("dead in the water",)


@pytest.mark.parametrize(("lot", "order"), [(1, "ABABA"), (2, "BABAA")])
def test_sides_take_turns_with_the_first_drawn_by_lot(lot, order):
    log = Table([GUNSHIP] * 3, [GUNSHIP] * 2).play(rounds.play_round, (2, lot), *MISSES * 5)
    assert "".join(line[9] for line in log[1:]) == order
    assert len({line[9:11] for line in log[1:]}) == 5


def test_a_ship_sunk_before_she_activates_does_not_reply():
    table = Table(GUNSHIP, damaged(VICTIM, hull=63))
    table.ships[0].fires = 1
    log = table.play(rounds.play_round, 1, 6, 1, 1, 1, 1, 6, 6)
    assert log[-1] == "Victim sinks."
    assert (table.referee.in_progress, table.referee.winner) == (False, 0)


def test_a_ship_with_no_gun_left_is_beaten():
    table = Table(GUNSHIP, ship(fore=["15-inch"]))
    suffer(table, 1, 1, 5, 6)
    assert table.state(1).fate is Fate.DISARMED


def test_her_main_mounts_are_the_heaviest_that_still_work():
    spee = stock("Graf Spee")
    turrets = {f"{mount.id}.wrecked": 3 for mount in spee.mounts if mount.weapon == "11-inch"}
    table = Table(GUNSHIP, damaged(spee, **turrets))
    assert "port 3, 6-inch gun (none left)" in suffer(table, 1, 1, 5, 6, (8, 3))[1]
