"""What a question is said to belong to, and what the players are told of the enemy."""

import pytest

from designer.model.values import Values
from designer.rules.battle.dice import Throw
from designer.rules.registry import RULESETS
from designer.table import inputs
from designer.table.odds import MARGIN, odds_from
from designer.table.players import shown_to_players
from designer.table.rulings import Rulings
from designer.table.telling import chosen_moves, roll_asked, weapons
from tests.support.ships import stock
from tests.support.table import PLAIN, armed, go_on, log, new_game, to_hit


def test_dice_thrown_for_a_salvo_bring_every_gun_into_it():
    game = new_game(stock("Hood"), [stock("Ajax"), stock("Belfast")], range=40, anchored=True)
    go_on(game, lambda game: game.is_fire(game.question) and game.question.ship == 0)
    inputs.choose(game, 1, with_dice=True)
    game.advance()
    assert to_hit(game)


def test_fighting_her_own_fire_is_no_part_of_her_shot():
    game = new_game(stock("Hood"), stock("Bismarck"), range=40, anchored=True)
    Rulings(game).change_ship(0, {}, Values({"fires": 1}))
    go_on(game, lambda game: isinstance(game.question, Throw) and "fires" in game.question.why)
    assert (game.shot(), game.is_firing) == (None, False)


def test_nobody_is_asked_for_a_save_that_cannot_fail():
    game = new_game(stock("Ledbury"), stock("Bismarck"), range=10, anchored=True)
    go_on(game, lambda game: to_hit(game) and game.question.ship == 0)
    inputs.call(game, game.question.dice)
    game.advance()
    assert any("to save, needing 1" in text for text in log(game))


def test_nobody_is_asked_for_the_hit_points_of_a_hand_who_cannot_live():
    game = new_game(stock("Thunderhead"), stock("Thunderhead"), anchored=True)
    go_on(game, to_hit)
    inputs.type_dice(game, "20")
    game.advance()
    for typed in (str(game.question.dice * game.question.sides), "1"):
        inputs.type_dice(game, typed)
        game.advance()
    assert any("for a hand's hit points" in text for text in log(game))
    assert game.is_fire(game.question)


def test_dice_that_are_not_added_up_say_so():
    game = new_game(stock("Bismarck"), stock("Bismarck"), range=50, anchored=True)
    go_on(game, to_hit)
    assert roll_asked(game).startswith("Roll 2d6 to hit: each needs 4")


def test_a_move_that_waits_on_other_ships_is_known_until_it_is_made():
    game = new_game(stock("Resolute"), stock("Hedgehog"), **PLAIN)
    go_on(game)
    move = game.prompt().options[0]
    inputs.choose(game, move.answer)
    game.advance()
    assert chosen_moves(game) == {0: (move.place, move.heading)}
    go_on(game)
    assert chosen_moves(game) == {}


def answer(game, *replies):
    """Choose each option by its text, and type each number as a die."""
    for reply in replies:
        if isinstance(reply, int):
            inputs.type_dice(game, str(reply))
        else:
            inputs.choose(game, next(x.answer for x in game.prompt().options if x.text == reply))
        game.advance()


def offered(game):
    return {each.text: each.detail for each in game.prompt().options}


def sky_duel():
    return new_game(stock("Iron Argument"), stock("Fair Weather"), **PLAIN)


def test_a_manoeuvre_says_how_long_it_takes_and_a_contest_what_it_is_for():
    game = sky_duel()
    go_on(game)
    answer(game, 15, 5, "Manoeuvre")
    assert offered(game)["Close"] == "4 rounds; 4 weapons in reach"
    answer(game, "Close", "Middle", "Block")
    assert roll_asked(game).endswith("\nFair Weather tries to block Iron Argument")
    answer(game, 13, 10, 18)
    assert roll_asked(game).endswith("A tie, so again: Fair Weather tries to block Iron Argument")
    answer(game, 3, "Press on", "Strafe")
    assert roll_asked(game).endswith("\nIron Argument tries to strafe Fair Weather")
    answer(game, 19, 2, 15, 5, "Manoeuvre")
    assert offered(game)["Medium"] == "1 round; 1 weapon in reach"


def test_a_dog_tailed_ship_is_told_what_bears_and_may_shake_her_pursuer_off():
    game = sky_duel()
    Rulings(game).change_ship(0, {}, Values({"1": "close"}))
    Rulings(game).change_ship(0, {}, Values({"tailing": "1"}))
    go_on(game)
    answer(game, 5, 15)
    assert offered(game)["Shake off"] == "a contest after 2 rounds of turning"
    listed = [each.name for each in weapons(game, 1) if "needs" in each.state]
    answer(game, "Hold", "Hold")
    fired = []
    while game.question.ship == 1:
        fired.append(game.prompt().text)
        answer(game, "Hold fire")
    assert (len(listed), listed) == (2, fired)


def test_fire_teams_say_what_they_gain_and_cost():
    game = sky_duel()
    Rulings(game).change_ship(1, {}, Values({"fire": "2"}))
    go_on(game)
    assert offered(game) == {
        "None": "it rises to d8",
        "1 team": "it falls to d4; −4 to attacks and agility",
        "2 teams": "it goes out; she does nothing else",
    }
    answer(game, "2 teams")
    assert {each.state for each in weapons(game, 1)} == {"no hands at work"}


def test_rough_odds_come_before_the_sure_ones():
    game = new_game(stock("Hood"), stock("Hood"))
    steps = odds_from(game.rules, game.engagement, game.state["position"])
    margins = [step.result[0].margin for step in steps if step.result]
    assert margins[0] > 0.04
    assert margins[-1] == pytest.approx(MARGIN, abs=0.001)


def test_an_enemys_fire_is_seen_but_not_what_is_broken_within():
    game = new_game(stock("Thunderhead"), stock("High Warden"), **PLAIN)
    Rulings(game).change_ship(1, {"steering": 0}, Values({"fire": "1"}))
    burning, broken = game.ship_states()[1].badges
    assert shown_to_players(game, 0, enemy_in_full=False).ships[1].badges == (burning,)
    assert shown_to_players(game, 0, enemy_in_full=True).ships[1].badges == (burning, broken)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_roll_says_what_it_needs_and_every_shot_what_fires_at_whom(ruleset):
    a, b = sorted(armed(ruleset), key=lambda each: -len(each.mounts))[:2]
    game, shots = new_game(a, b, **PLAIN), 0
    while not game.is_over and shots < 40:
        go_on(game)
        if isinstance(game.question, Throw):
            dice, _, parties = roll_asked(game).partition("\n")
            assert dice.partition(": ")[2], dice
            if "to hit" in dice:
                shots, firer = shots + 1, game.question.ship
                weapon, _, target = parties.partition(" → ")
                assert weapon in [each.name for each in weapons(game, firer)]
                assert target.endswith(game.engagement.ship_name(1 - firer))
    assert shots
