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
