"""The decisions that a player at the table may make otherwise than a captain."""

from designer.rules.battle.dice import DECLINED
from designer.rules.steel.battle import movement, rounds
from tests.steel.table import GUNSHIP, STEEL, Table, damaged, ship, under_way
from tests.support.dice import Seeded

BOTH_ENDS = ship(name="Both", fore=["15-inch"], aft=["15-inch"])


def questions(table, *answers):
    """Play a turn of misses. Gives (what, legal answers) for each decision, as far as answered."""
    asked, dice, answers = [], Seeded(), list(answers)

    def decide(decision):
        asked.append((decision.what, STEEL.combat.legal_answers(table.battle, decision)))
        return answers.pop(0) if answers else decision.proposal

    dice.decide, dice.roll = decide, lambda sides: 1
    rounds.play_round(table.battle, dice, table.referee)
    return asked


def test_a_side_chooses_which_ship_to_activate_while_it_has_a_choice():
    asked = questions(Table([GUNSHIP] * 3, GUNSHIP, range=150), 2, 0)
    assert asked == [("activate", [0, 1, 2]), ("activate", [0, 1])]


def test_any_turn_and_any_run_from_half_speed_to_full_is_legal():
    table = under_way(damaged(GUNSHIP, steering=1), GUNSHIP, distance=150)
    moves = {movement.turn_and_run(move) for move in questions(table)[0][1]}
    assert moves == {(turn, run) for turn in range(-2, 3) for run in range(8, 16)}
    table = under_way(GUNSHIP, GUNSHIP, distance=150)
    assert table.activate(move=movement.move_number(1, 11), smoke=movement.MAKE_SMOKE) == [
        "Gunship (A) turns 15° to starboard and steams 11 cm.",
        "Gunship (A) makes smoke (0 screens left).",
    ]


def test_a_modifier_to_speed_changes_her_runs():
    table = under_way(GUNSHIP, GUNSHIP)
    table.ships[0].speed_bonus = -11
    assert {movement.turn_and_run(m)[1] for m in movement.legal_moves(table.ships[0])} == {2, 3, 4}


def test_she_may_hold_her_fire_which_is_not_scored_as_idle():
    table = Table(GUNSHIP, GUNSHIP)
    assert table.fire(target=DECLINED) == []
    assert table.referee.sources[0].out_of_range == table.referee.sources[0].out_of_arc == 0


def test_guns_kept_out_of_a_salvo_may_fire_at_another_enemy_but_not_the_same():
    asked = questions(Table(BOTH_ENDS, [GUNSHIP] * 2), 2, DECLINED)
    assert asked[:3] == [
        ("target", [1, 2, DECLINED]),
        ("guns", [1, DECLINED]),
        ("target", [1, DECLINED]),
    ]
