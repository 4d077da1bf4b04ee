import pytest

from designer.model.condition import HULL, Combatant
from designer.model.engagement import DRAW, Fate
from designer.model.errors import Refusal
from designer.model.values import Values
from designer.rules.battle.dice import NO_NEED, Throw
from designer.rules.registry import RULESETS
from designer.sim.progress import finish
from designer.sim.replay import replay
from designer.sim.statistics import Chance
from designer.table import inputs
from designer.table.game import Game, Rolling
from designer.table.journal import EVENT, Answer, Journal
from designer.table.odds import odds_from, rank_moves
from designer.table.players import shown_to_players
from designer.table.rulings import Rulings
from designer.table.typed_dice import faces_called, faces_typed
from tests.support import books
from tests.support.ships import about_equal, design, stock
from tests.support.table import PLAIN, armed, go_on, log, new_game, to_hit

each_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def twins(ruleset, **how):
    return new_game(books.best_armed(ruleset), books.best_armed(ruleset), **PLAIN, **how)


def events(game):
    return [note.text for each in game.journal.past for note in each.notes if note.kind == EVENT]


@each_ruleset
@pytest.mark.parametrize("by_hand", [False, True], ids=["played out", "one input at a time"])
def test_left_to_captains_and_rolled_dice_it_is_the_fight_of_the_batch(ruleset, by_hand):
    a, b, c, *_ = armed(ruleset)
    game = new_game([a, c], b, (by_hand, False), seed=5, number=3, rounds=0)
    fought = finish(replay(game.rules, game.engagement, 5, 3))
    if by_hand:
        go_on(game, lambda game: game.round > 6 or game.is_over)
    if not game.is_over:
        inputs.play_out(game)
        game.advance()
    assert events(game) == [line.text for frame in fought.frames for line in frame.lines]
    assert game.ship_states() == fought.frames[-1].ships
    assert (game.verdict, game.round) == (fought.verdict, fought.rounds)


@each_ruleset
def test_a_battle_can_be_taken_up_at_a_round_of_its_replay(ruleset):
    game = twins(ruleset, rounds=2)
    fought = finish(replay(game.rules, game.engagement, 1, 0))
    assert (game.round, game.ship_states()) == (2, fought.frames[2].ships)


@each_ruleset
def test_every_box_and_setting_can_be_overruled(ruleset):
    game = twins(ruleset)
    rulings = Rulings(game)
    for track, _, left in rulings.tracks(1):
        rulings.change_ship(1, {track.key: left - 1})
        assert game.ship_states()[1].losses == {track.key: 1}
        game.go_to(0)
    for field, was in rulings.ship_settings(0):
        others = [value for value, _ in field.choices] or [field.most, field.least]
        wanted = not was if isinstance(was, bool) else next(n for n in others if n != was)
        rulings.change_ship(0, {}, Values({field.key: wanted}))
        assert {each.key: now for each, now in rulings.ship_settings(0)}[field.key] == wanted
        assert log(game)[-1].startswith("Ruling: ")
        game.go_to(0)


@each_ruleset
def test_a_modifier_counts_for_the_roll_that_is_asked_for_and_then_runs_out(ruleset):
    game = twins(ruleset)
    go_on(game, to_hit)
    before, rulings, now = game.question, Rulings(game), game.round
    rulings.add_modifier([before.ship], "fog", -20, 0, 1)
    assert game.question.need > before.need
    assert rulings.modifiers(before.ship)[0].text.startswith("fog, −20 to hit, 1 ")
    go_on(game, lambda game: game.round > now)
    assert rulings.modifiers(before.ship) == []
    assert game.board.battle.ships[before.ship].hit_bonus == 0


@each_ruleset
def test_a_ruling_in_the_midst_of_a_broadside_stands(ruleset):
    game = twins(ruleset)
    go_on(game, lambda game: game.state["lines_told"] and game.question)
    ship = game.question.ship
    Rulings(game).change_ship(ship, {HULL: 2})
    position = game.state["position"]
    go_on(game, lambda game: game.state["position"] != position)
    assert game.board.battle.ships[ship].hull <= 2


@each_ruleset
def test_a_ship_that_is_brought_in_joins_at_the_end_of_the_round(ruleset):
    game = twins(ruleset)
    go_on(game, to_hit)
    rulings, now = Rulings(game), game.round
    rulings.change_ship(1, {HULL: int(game.board.battle.ships[1].full_hull) - 1})
    rulings.bring_in(0, Combatant(armed(ruleset)[0]))
    assert len(game.engagement.ships) == 2
    go_on(game, lambda game: game.round > now)
    assert [len(side) for side in game.engagement.sides] == [2, 1]
    assert [bool(each.losses.get(HULL)) for each in game.ship_states()[1:]] == [False, True]
    assert len({each.place for each in game.ship_states()}) == 3
    assert finish(odds_from(game.rules, game.engagement, game.state["position"]))[0].value > 0.3


@each_ruleset
def test_a_surrender_ends_the_battle_and_can_be_refused(ruleset):
    game = twins(ruleset)
    go_on(game)
    Rulings(game).set_fate(1, Fate.STRUCK)
    assert game.is_over
    assert game.verdict == f"{game.engagement.side_name(0)} wins"
    Rulings(game).set_fate(1, Fate.FIGHTING)
    go_on(game)
    assert not game.is_over


def test_a_ship_whose_surrender_is_refused_fights_until_she_sinks():
    game = new_game(stock("Resolute"), stock("Resolute"), anchored=True)
    rulings = Rulings(game)
    rulings.change_ship(1, {HULL: 2}, Values(strike_at=5))
    go_on(game, lambda game: game.is_over)
    if game.ship_states()[1].fate is Fate.SUNK:
        rulings.change_ship(1, {HULL: 2})
    rulings.set_fate(1, Fate.FIGHTING)
    inputs.play_out(game)
    game.advance()
    assert game.ship_states()[1].fate is not Fate.STRUCK


def test_ending_the_battle_lets_hits_already_rolled_be_suffered():
    game = new_game(stock("Resolute"), stock("Resolute"), anchored=True)
    go_on(game, to_hit)
    for typed in ("20", "12"):
        inputs.type_dice(game, typed)
        game.advance()
    Rulings(game).end(DRAW)
    assert game.verdict == "A draw"
    assert game.ship_states()[1].losses[HULL] > 0


def test_a_boarding_takes_losses_and_the_ship():
    game = new_game(stock("Resolute"), [stock("Resolute"), stock("Kestrel")])
    Rulings(game).board({0: {"sailors": 3}, 1: {"sailors": 0}}, taken=1)
    assert [each.fate for each in game.ship_states()] == [Fate.FIGHTING, Fate.STRUCK, Fate.FIGHTING]
    assert game.board.battle.ships[0].sailors == 3
    assert log(game)[-1].endswith("Resolute (B1) is taken.")


@pytest.mark.parametrize("ruleset", ["sail", "steel"])
def test_putting_a_ship_somewhere_when_she_is_to_move_is_her_move(ruleset):
    game = twins(ruleset, by_hand=(True, False))
    go_on(game, lambda game: game.is_move(game.question))
    now = game.round
    Rulings(game).put(0, (-40, 0))
    game.advance()
    if game.round == now and game.is_move(game.question):
        assert not game.prompt().options[0].helm
    assert game.ship_states()[0].place == (-40, 0)
    game.go_to(game.journal.undo_point()[0])
    assert game.round == now
    assert game.prompt().options[0].helm


def test_the_players_are_shown_no_secret():
    enemy = design(port=[{"weapon": "heavy-catapult"}], gm_notes="A mimic", notes="Hers")
    game = new_game(stock("Resolute"), enemy, (False, True))
    Rulings(game).change_ship(1, {HULL: 9, "sailors": 1})
    before = shown_to_players(game, 0, enemy_in_full=False)
    Rulings(game).change_ship(1, {HULL: 10, "sailors": 2})
    assert shown_to_players(game, 0, enemy_in_full=False) == before
    assert "mimic" not in repr(before)
    assert shown_to_players(game, 0, enemy_in_full=True).ships[1] == game.ship_states()[1]
    go_on(game)
    assert game.state["position"]["standing"]["step"] > 0
    assert shown_to_players(game, 1, enemy_in_full=False).ships[0].place == before.ships[0].place


@each_ruleset
def test_the_odds_from_a_position_agree_with_playing_on_from_it(ruleset):
    game = twins(ruleset, by_hand=(False, False), anchored=True)
    full = int(game.board.battle.ships[0].full_hull)
    for ship, share in enumerate((0.2, 0.1)):
        Rulings(game).change_ship(ship, {HULL: 1 + int(share * full)})
    go_on(game)
    start, wins, runs = game.state, 0, 60
    odds = finish(odds_from(game.rules, game.engagement, start["position"]))
    for number in range(runs):
        standing = start["position"]["standing"] | {"dice": [{"counter": number * 7919}]}
        game.record("", [], **start | {"position": start["position"] | {"standing": standing}})
        game.stop()
        inputs.play_out(game)
        game.advance()
        wins += game.state["position"]["standing"]["winner"] == 0
    assert odds[0].margin <= 0.02
    assert about_equal(odds[0], Chance(wins, runs), sigmas=3)


def test_a_hint_ranks_moves_by_the_chance_of_winning():
    game = new_game(stock("Resolute"), stock("Resolute"), range=5)
    go_on(game)
    asked = game.question
    moves = [Answer(to=asked.decision.what, ship=0, number=each) for each in asked.legal]
    ranked = finish(rank_moves(game.rules, game.engagement, game.state["position"], [], moves))
    chances = [chance.value for _, chance in ranked]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > chances[-1]
    assert {move for move, _ in ranked} <= set(asked.legal)


def test_one_input_rolls_all_that_the_captains_owe_and_one_fires_a_broadside():
    game = new_game(stock("Resolute"), stock("Resolute"), (False, True), anchored=True)
    go_on(game)
    inputs.roll_for_captains(game)
    game.advance()
    assert (game.round, game.question.ship, game.is_fire(game.question)) == (1, 1, True)
    ready = sum(
        w.can_fire for w in game.rules.tabletop.weapons(game.engagement, game.board.battle, 1)
    )
    inputs.finish_turn(game, game.question.legal[0])
    game.advance()
    assert sum(text.startswith("Resolute (B), ") for text in events(game)) == ready > 1


@each_ruleset
def test_one_input_plays_on_until_someone_can_fire(ruleset):
    game = twins(ruleset, by_hand=(False, False))
    inputs.play_until_fire(game)
    game.advance()
    assert game.is_fire(game.question)
    assert not any(note.target is not None for each in game.journal.past for note in each.notes)


def test_a_position_from_before_a_field_was_added_still_opens():
    game = twins("sail")
    game.rolling = Rolling.EVERYBODYS
    record = game.journal.moments[0].record()
    for ship in record["changes"][0][0]["position"]["ships"]:
        del ship["rounds_unmolested"]
    assert Game(game.rules, game.scenario, Journal([record], 0)).ship_states() == game.ship_states()


D20, SUM, POOL = Throw(1, 20, 9, "", 0), Throw(2, 6, NO_NEED, "", 0), Throw(3, 6, 4, "", 0)


@pytest.mark.parametrize(
    ("throw", "typed", "faces"),
    [
        (D20, " 14 ", [14]),
        (SUM, "3+5", [3, 5]),
        (SUM, "11", [6, 5]),
        (POOL, "4, 1, 6", [4, 1, 6]),
        (POOL, "416", [4, 1, 6]),
    ],
)
def test_dice_are_read_as_people_type_them(throw, typed, faces):
    assert faces_typed(throw, typed) == faces


@pytest.mark.parametrize(
    ("throw", "typed", "reason"),
    [
        (D20, "21", "cannot show 21"),
        (D20, "0", "cannot show 0"),
        (D20, "-3", "not a roll"),
        (D20, "9" * 5000, "not a roll"),
        (SUM, "13", "cannot total 13"),
        (SUM, "7 1", "cannot show 7"),
        (POOL, "2", "That is 1 die"),
    ],
    ids=range(7),
)
def test_an_impossible_die_is_refused(throw, typed, reason):
    with pytest.raises(Refusal, match=reason):
        faces_typed(throw, typed)


def test_an_outcome_can_be_called_without_its_dice():
    assert faces_called(POOL, 2) == [4, 4, 3]
    for throw, successes in ((POOL, 4), (SUM, 1)):
        with pytest.raises(Refusal):
            faces_called(throw, successes)
