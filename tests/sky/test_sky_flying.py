"""Range, altitude, blocking, strafing, dog-tailing and ramming, by scripted dice."""

import pytest

from designer.model.condition import Combatant
from designer.rules.battle.dice import DECLINED
from designer.rules.battle.records import NOBODY
from designer.rules.sky.arcs import AHEAD, ASTERN
from designer.rules.sky.battle import contests, movement, rounds
from designer.rules.sky.battle.decisions import MOVE, PRESS_ON, RANGE, STRAFE, YES
from designer.rules.sky.battle.events import TO_STRAFE
from designer.rules.sky.battle.state import DOG_TAIL, HOLD, MANOEUVRE
from designer.rules.sky.mechanics import BOARDING, CLOSE, HIGH, LONG, LOW, MEDIUM
from tests.sky.bench import CANNON, Bench, gunboat, ship
from tests.support.dice import Script


def close_and_climb(bench, count):
    bench.a.move, bench.a.wanted_band, bench.a.wanted_altitude = MANOEUVRE, CLOSE, HIGH
    movement.reveal_move(bench.battle, 0)
    places = []
    for _ in range(count):
        movement.manoeuvre(bench.battle, bench.referee, 0)
        places.append((bench.band, bench.a.altitude))
    return places


@pytest.mark.parametrize(
    ("hull", "to_close", "to_high"),
    [("tiny", 8, 1), ("small", 6, 2), ("medium", 4, 4), ("big", 2, 6), ("huge", 1, 8)],
)
def test_each_size_has_its_times_and_both_changes_go_on_together(hull, to_close, to_high):
    bench = Bench(gunboat(hull), range="long", altitude_a="low")
    bands, altitudes = zip(*close_and_climb(bench, 8), strict=True)
    assert (bands.index(CLOSE) + 1, altitudes.index(HIGH) + 1) == (to_close, to_high)


@pytest.mark.parametrize(
    ("lost", "place"), [("steering", (CLOSE, LOW)), ("propulsion", (LONG, HIGH))]
)
def test_lost_parts_stop_her(lost, place):
    bench = Bench(Combatant(gunboat(), {lost: 1}), range="long", altitude_a="low")
    assert close_and_climb(bench, 4)[-1] == place


@pytest.mark.parametrize(("bonus", "to_close"), [(-1, 6), (1, 2), (5, 2)])
def test_each_point_of_a_modifier_to_speed_saves_a_round(bonus, to_close):
    bench = Bench(range="long")
    bench.a.speed_bonus = bonus
    assert [band for band, _ in close_and_climb(bench, 6)].index(CLOSE) + 1 == to_close


def test_a_contest_adds_agility_and_a_tie_is_rolled_again():
    bench = Bench(gunboat("small"))
    assert bench.do(contests.wins_contest, 0, 1, TO_STRAFE, dice=(6, 10, 7, 10))
    assert not bench.do(contests.wins_contest, 0, 1, TO_STRAFE, dice=(5, 10))


def test_a_ship_without_steering_loses_every_contest():
    bench = Bench(b=Combatant(gunboat("tiny"), {"steering": 1}))
    assert bench.do(contests.wins_contest, 0, 1, TO_STRAFE)
    assert not bench.do(contests.wins_contest, 1, 0, TO_STRAFE)


def blocked(dice, answer=YES):
    bench = Bench()
    bench.b.move, bench.b.ranging[0].progress = MANOEUVRE, 1
    bench.do(rounds.block, 0, dice=dice, **{PRESS_ON: answer})
    return bench.b.move, bench.b.ranging[0].progress, len(bench.firing())


def test_a_block_makes_the_mover_give_up_or_take_double_attacks():
    assert blocked((1, 20)) == (MANOEUVRE, 1, 1)
    assert blocked((20, 1)) == (MANOEUVRE, 1, 2)
    assert blocked((20, 1), DECLINED) == (HOLD, 0, 1)


@pytest.mark.parametrize(("dice", "hull"), [((20, 1, 10, 18), 50), ((1, 20), 60)])
def test_a_strafer_who_wins_fires_before_she_draws_off(dice, hull):
    bench = Bench(gunboat("big"), ship(fore=["arbalest"]))
    initiative = (20, 1)
    answers = ({MOVE: MANOEUVRE, RANGE: MEDIUM, STRAFE: YES}, {MOVE: HOLD})
    script = Script(*initiative, *dice)
    script.decide = lambda asked: answers[asked.ship].get(asked.what, asked.proposal)
    rounds.play_round(bench.battle, script, bench.referee)
    assert not script.faces
    assert (bench.band, bench.b.hull) == (MEDIUM, hull)


@pytest.mark.parametrize(
    ("hull", "count"), [("tiny", 1), ("small", 1), ("medium", 2), ("big", 3), ("huge", 4)]
)
def test_a_dog_tail_takes_her_rounds_and_a_contest(hull, count):
    bench = Bench(gunboat(hull))
    for dice, tailing in (((1, 20), NOBODY), ((20, 1), 1)):
        for _ in range(count - 1):
            bench.do(contests.try_dog_tail, 0)
        bench.do(contests.try_dog_tail, 0, dice=dice)
        assert bench.a.tailing == tailing


def tailing(victim):
    bench = Bench(gunboat("tiny"), victim)
    bench.a.move = DOG_TAIL
    bench.do(rounds.move, 0, dice=(20, 1))
    return bench


def test_a_dog_tailer_sits_on_the_weaker_end():
    assert tailing(gunboat()).a.tail_end == ASTERN
    assert tailing(ship(fore=["arbalest"], aft=[CANNON])).a.tail_end == AHEAD


def test_a_tail_is_shaken_off_or_lost_with_the_range_or_her_steering():
    shaken, outrun, crippled, held = (tailing(gunboat("small")) for _ in range(4))
    shaken.do(contests.try_dog_tail, 1, dice=(20, 1))
    outrun.battle.gaps[1].band = MEDIUM
    crippled.a.parts[1].hits_left = 0
    for bench in (shaken, outrun, crippled, held):
        contests.drop_lost_tails(bench.battle, bench.referee)
        assert (bench.a.tailing, bench.b.tailing) == (1 if bench is held else NOBODY, NOBODY)


@pytest.mark.parametrize(("prow", "taken"), [("none", 22), ("ram", 14), ("heavy", 6)])
def test_a_ram_trades_hit_points_less_resistance(prow, taken):
    bench = Bench(gunboat(prow=prow), Combatant(gunboat(), {"hull": 30}))
    bench.do(movement.ram, 0, dice=[2])
    assert (bench.a.hull, bench.b.hull) == (60, 30)
    bench.do(movement.ram, 0, dice=(3, 20, 20))
    assert (bench.a.hull, bench.b.hull) == (60 - taken, 30 - 52)


def test_a_roll_under_agility_halves_a_ram():
    bench = Bench()
    bench.do(movement.ram, 0, dice=(10, 5, 4))
    assert (bench.a.hull, bench.b.hull) == (60 - 26, 60 - 52)


def test_a_ram_can_be_a_critical():
    bench = Bench()
    bench.do(movement.ram, 0, dice=(20, 20, 20, (8, 2)))
    assert bench.b.parts[1].hits_left == 0


def test_a_ram_needs_propulsion_the_nearest_band_and_the_same_altitude():
    for bench in (
        Bench(Combatant(gunboat(), {"propulsion": 1})),
        Bench(range="medium"),
        Bench(five_bands=True),
        Bench(altitude_a="high"),
    ):
        bench.do(movement.ram, 0)
        assert bench.log == []
    boarding = Bench(range="boarding")
    boarding.do(movement.ram, 0, dice=[1])
    assert (boarding.band, boarding.log) == (BOARDING, ["A rams B: needs 3, rolls 1: a miss."])
