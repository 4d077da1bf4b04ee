"""The steps of a round, run as plain Python with scripted dice."""

from designer.model.condition import Combatant
from designer.model.engagement import DRAW, Fate
from designer.rules.battle.dice import DECLINED
from designer.rules.battle.log import take_events
from designer.rules.battle.progress import next_round
from designer.rules.battle.referee import new_referee
from designer.rules.registry import stock_rulebook
from designer.rules.sail.battle import movement, rounds
from designer.rules.sail.battle.sighting import shot_number
from designer.rules.sail.battle.state import AT_CREW
from tests.support.dice import Script, Seeded
from tests.support.ships import design, engagement

SAIL = stock_rulebook()["sail"]
HEAVY = "heavy-catapult"
MISS = ((20, 1),)


def hit(total):
    """With a default heavy catapult at 6 hexes this is gauge 3."""
    return ((20, 20), (6, total // 2), (6, total - total // 2))


class Fight:
    def __init__(self, a, b, **scenario):
        self.engagement = engagement(a, b, **{"anchored": True, **scenario})
        self.battle, self.referee = SAIL.combat.prepare(self.engagement), new_referee(0)[0]
        self.referee.logging = True
        rounds.begin(self.battle, Seeded(), self.referee)

    def play(self, *faces, dice=None):
        script = Script(*faces)
        self.referee.event_count = 0
        assert next_round(self.referee)
        rounds.play_round(self.battle, dice or script, self.referee)
        assert not script.faces
        return SAIL.combat.states(self.engagement, self.battle)

    def log(self):
        events = take_events(self.referee)
        return [line.text for line in SAIL.combat.narrate(self.engagement, events)]


def gunboat(**settings):
    return design(name="Gunboat", port=[{"weapon": HEAVY, **settings}])


def silent(**keys):
    """Her engines are on the side turned away, or out of range."""
    return design(**{"name": "Target", "starboard": [HEAVY], **keys})


def test_an_engine_begins_loaded_and_fires_every_load_plus_one_rounds():
    fight = Fight(gunboat(), silent())
    for faces in (MISS, (), (), (), MISS, (), (), (), MISS):
        fight.play(*faces)
    score = fight.referee.sources[0]
    assert (score.shots, score.loading) == (3, 6)
    assert fight.referee.sources[1].out_of_arc == 9


def test_the_log_gives_each_roll():
    fight = Fight(gunboat(), silent())
    states = fight.play((20, 15), (6, 3), (6, 4), (3, 2))
    assert "needs 13, rolls 15; gauge 3, rolls 7: two hull, one rigging" in fight.log()[0]
    assert states[1].losses == {"hull": 2, "mast-2": 1}


def test_a_mast_at_nothing_falls_and_is_not_picked_again():
    fight = Fight([gunboat(), gunboat()], Combatant(silent(), {"mast-1": 3}))
    assert fight.play(*hit(3), *hit(3), (3, 1), (2, 1))[2].losses == {"mast-1": 4, "mast-2": 1}


def test_a_spare_hand_is_lost_first():
    assert Fight(gunboat(), silent(spare_crew=1)).play(*hit(4))[1].losses == {"hull": 1, "spare": 1}


def test_a_crew_hit_falls_on_the_engine_at_that_hardpoint_or_else_the_sailors():
    target = silent(port=["empty", HEAVY])
    for hardpoint, lost in ((1, "sailors"), (2, "m1.hands"), (3, "m1.hands"), (4, "sailors")):
        states = Fight(gunboat(), target).play(*hit(4), *MISS, (5, hardpoint))
        assert states[1].losses == {"hull": 1, lost: 1, "m1.shot": 1}


def test_an_engine_hit_wrecks_what_is_there_or_else_costs_a_hull_point():
    target = silent(port=[HEAVY])
    assert Fight(gunboat(), target).play(*hit(10), *MISS, (5, 2))[1].losses == {
        "hull": 2,
        "m1.wrecked": 1,
        "m1.shot": 1,
    }
    assert Fight(gunboat(), target).play(*hit(10), *MISS, (5, 3))[1].losses["hull"] == 3
    wrecked = Combatant(target, {"m1.wrecked": 1})
    assert Fight(gunboat(), wrecked).play(*hit(10), (5, 1))[1].losses["hull"] == 3


def test_the_side_shown_is_the_side_struck():
    fight = Fight(gunboat(), silent(), sides="port,starboard")
    assert fight.play(*hit(10), *MISS, (5, 1))[1].losses["m1.wrecked"] == 1


def test_a_hand_lost_while_loading_lengthens_the_load():
    fight = Fight(gunboat(shots=1), silent(port=[HEAVY]))
    fight.battle.ships[0].began_armed = False
    fight.play(*hit(4), *MISS, (5, 1))
    for faces in ((), (), (), (), (), MISS):
        fight.play(*faces)
    assert fight.referee.sources[1].loading == 5


def test_fire_is_simultaneous_so_both_can_sink():
    wreck = Combatant(design(port=[HEAVY], strike_at=0), {"hull": 14})
    fight = Fight(wreck, wreck)
    assert [state.fate for state in fight.play(*hit(5), *hit(5))] == [Fate.SUNK] * 2
    assert fight.referee.winner == DRAW


def test_she_strikes_at_half_her_hull_rounded_down():
    for lost, fate in ((6, Fate.FIGHTING), (7, Fate.STRUCK)):
        assert Fight(gunboat(), Combatant(silent(), {"hull": lost})).play(*hit(5))[1].fate is fate


def test_one_that_starts_below_her_mark_is_pointed_out_and_strikes_at_her_next_loss():
    target = Combatant(silent(), {"hull": 10})
    assert Fight(gunboat(), target).play(*MISS)[1].fate is Fate.FIGHTING
    fight = Fight(gunboat(), target)
    assert fight.play(*hit(5))[1].fate is Fate.STRUCK
    assert "surrender at her next loss" in " ".join(SAIL.combat.briefing(fight.engagement))


def test_she_strikes_when_her_last_shot_is_gone_but_not_if_she_began_unarmed():
    states = Fight(gunboat(shots=1), design()).play(*MISS)
    assert [state.fate for state in states] == [Fate.DISARMED, Fate.FIGHTING]


def test_the_round_limit_is_a_draw():
    fight = Fight(silent(), silent(), rounds=2)
    fight.play()
    fight.play()
    assert (fight.referee.in_progress, fight.referee.winner) == (False, DRAW)


def test_a_dismasted_ship_drifts_downwind_without_turning():
    hulk = Combatant(silent(), {f"mast-{n}": 4 for n in (1, 2, 3)})
    fight = Fight(hulk, silent(), anchored=False, range=30, wind="west", heading_a="north-west")
    state = fight.play(dice=Seeded())[0]
    assert (state.place, state.heading, state.badges) == ((1, 0), 240, ("adrift",))


def test_ships_bound_for_one_hex_stay_put_and_block_a_third():
    fight = Fight([silent(), silent()], silent(), anchored=False)
    for ship, (here, there) in zip(fight.battle.ships, ((0, 1), (2, 1), (3, 2)), strict=True):
        ship.q, ship.next_q, ship.r, ship.next_r = here, there, 0, 0
    movement.keep_clear(fight.battle, fight.referee)
    assert [ship.next_q for ship in fight.battle.ships] == [0, 2, 3]


def legal_runs(ship, **scenario):
    """By heading, with the wind from the west and the ship heading east."""
    setting = {"anchored": False, "wind": "west", "heading_a": "east", **scenario}
    battle = Fight(ship, silent(), **setting).battle
    runs = {}
    for move in movement.legal_moves(battle.sea[0], battle.ships[0]):
        heading, run = movement.heading_and_run(move)
        runs.setdefault(int(heading), []).append(run)
    return runs


def test_a_ship_short_of_sailing_crew_is_a_hex_slower_but_still_sails():
    assert legal_runs(silent()) == {5: [1, 2, 3], 0: [1, 2], 1: [1, 2, 3]}
    short_handed = Combatant(silent(), {"sailors": 1})
    assert legal_runs(short_handed) == {5: [1, 2], 0: [1], 1: [1, 2]}
    assert legal_runs(short_handed, heading_a="south-west") == {1: [1, 2], 2: [1], 3: [0]}


def test_only_a_ship_under_60_ft_turns_120_degrees():
    assert set(legal_runs(design("baghla"))) == {4, 5, 0, 1, 2}
    assert set(legal_runs(design("caravel"))) == {5, 0, 1}


def test_an_engine_may_hold_its_fire_or_aim_at_the_crew():
    fight = Fight(gunboat(), silent(spare_crew=2))
    assert not any(state.losses for state in fight.play(dice=Script(shot=DECLINED)))
    at_crew = Script((20, 20), *[(12, 6)] * 3, *[(4, 2)] * 3, shot=shot_number(1, AT_CREW))
    assert fight.play(dice=at_crew)[1].losses == {"spare": 1}
