from functools import partial

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from designer.campaign import encounters, library
from designer.campaign.books import log as ships_log
from designer.campaign.encounters import Pick, Setup
from designer.model.condition import HULL
from designer.model.engagement import Fate
from designer.model.values import Values
from designer.rules.battle.dice import Throw
from designer.rules.registry import RULESETS
from designer.table import inputs, telling
from designer.table.game import Game
from designer.ui.kit.dialogs import FormDialog
from tests.support import books
from tests.support.driver import (
    LEFT,
    PATIENCE,
    choose,
    click,
    dialog,
    dismiss,
    drag,
    find_button,
    named,
    pick,
    press,
    turn_to,
    type_into,
)
from tests.support.ships import design, stock
from tests.support.table import PLAIN, armed, log, to_hit

Key = Qt.Key


@pytest.fixture
def table(window):
    return turn_to(window, "Table")


@pytest.fixture
def begin(table, settle):
    def begun(a, b, by_hand=(True, False), **scenario):
        known = {each.name: number for number, each in library.designs(table.campaign).items()}
        ids = (known.get(each.name) or library.add_design(table.campaign, each) for each in (a, b))
        picks = [Pick(library.DESIGNS, each, "") for each in ids]
        table.begin(Setup(((picks[0],), (picks[1],)), Values(scenario), 1, 1), by_hand)
        settle(table.job)
        return table.play.game

    return begun


@pytest.fixture
def keys(table, qtbot):
    """Types at the table, where a new line is Enter, and waits for the captains."""

    def typed(*presses):
        for each in presses:
            for key in each if isinstance(each, str) else [each]:
                QTest.keyClick(table.board.prompt.box, Key.Key_Return if key == "\n" else key)
                if table.play.game.is_running:
                    qtbot.waitUntil(lambda: not table.play.game.is_running, timeout=PATIENCE)

    return typed


def asked(table):
    return table.board.prompt.question.text()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_battle_is_played_by_hand_from_encounter_to_applied_report(
    window, table, settle, keys, qtbot, ruleset
):
    campaign, built = table.campaign, books.best_armed(ruleset)
    red, blue = (books.enlist(campaign, built, name, name) for name in ("Red", "Blue"))
    full = campaign.rulebook[ruleset].upkeep.tracks(built)[0].size
    books.hurt(campaign, blue, {HULL: full - 1})
    near = {"sail": {"range": 7}, "steel": {"range": 50}}.get(ruleset, {})
    sides = (encounters.pick_of(red),), (encounters.pick_of(blue),)
    encounters.save_encounter(campaign, "Off the point", Setup(sides, Values(PLAIN | near), 1, 1))
    click(table, "New battle…")
    choose(named(dialog(window), "Saved encounter"), "Off the point")
    choose(named(dialog(window), "Who steers"), "Both sides by hand")
    click(dialog(window), "Set the ships out")
    settle(table.job)
    game = table.play.game
    while not game.is_over:
        throw = game.question
        if isinstance(throw, Throw):
            keys(" ".join([str(1 if throw.ship else throw.sides - 1)] * throw.dice))
        keys("\n")
        assert not table.board.prompt.reason.text()
    assert game.verdict == "Red wins"
    keys("14\n", "8\n")
    assert not QApplication.activeModalWidget(), "dice typed ahead would land in the report"
    qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None, timeout=PATIENCE)
    press(dialog(window).title, "Ctrl+Return")
    assert not books.now(campaign, blue).afloat
    entries = ships_log.entries(campaign, ships_log.Scope(ship_id=red.id))
    assert any("Off the point" in each.text and "at the table" in each.text for each in entries)
    pick(window.menuBar(), "Table", "After action…")
    assert "already been applied" in dismiss(window)
    keys("\n", "p")
    assert (game.round, "only be replayed" in table.board.prompt.reason.text()) == (0, True)


@pytest.mark.parametrize(("distance", "need", "least_harmful"), [(5, 10, 5), (10, 13, 8)])
def test_albert(table, begin, keys, distance, need, least_harmful):
    """He hits 11 in 20 and then harms 5 in 6; at long range, 8 in 20 and 15 in 36."""
    albert = {"weapon": "light-catapult", "artillerist": "Albert", "thac0": 13, "skilled": True}
    game = begin(design(port=[albert]), design(name="Hulk"), anchored=True, range=distance)
    keys("\n")
    weapon = table.board.ship.weapons.as_text()[1]
    assert "Albert" in weapon[0]
    assert weapon[1] == f"Hulk, {distance} hexes, needs {need}"
    keys(f"{need - 1}\n")
    assert "a miss" in table.board.log.toPlainText()
    for total in (least_harmful - 1, least_harmful):
        table.play.go_to(1)
        keys(f"{need}\n")
        assert asked(table).startswith(f"Roll 2d6 for damage: needs {least_harmful} to harm her")
        assert asked(table).endswith("light catapult (Albert) → Hulk")
        keys(f"{total}\n")
        assert bool(game.ship_states()[1].losses) == (total == least_harmful)


def test_a_broadside_is_one_key_and_the_captains_dice_another(table, begin, keys):
    game = begin(stock("Resolute"), stock("Sea Wolf"), anchored=True)
    keys("\n", "b")
    assert game.question.ship == 1
    assert sum(text.startswith("Resolute, ") for text in log(game)) > 1
    keys("c")
    assert game.round > 1


def test_an_impossible_die_is_refused_and_an_outcome_can_be_called(table, begin, keys):
    game = begin(stock("Resolute"), stock("Sea Wolf"), anchored=True)
    keys("\n", "21\n")
    assert table.board.prompt.reason.text() == "A d20 cannot show 21."
    keys(Key.Key_Escape, "h")
    assert asked(table).startswith("Roll 2d6 for damage")
    assert any("calls success" in text for text in log(game))


def test_a_die_typed_at_a_target_counts_though_hardpoint_rolls_all_dice(table, begin, keys):
    game = begin(stock("Resolute"), stock("Sea Wolf"), anchored=True)
    choose(table.rolling, "Roll all dice")
    keys("\n", "1\n")
    assert "Resolute rolls 1 to hit" in log(game)[0]
    assert begin(stock("Resolute"), stock("Sea Wolf")).rolling is game.rolling


def test_dice_that_nothing_asks_for_do_not_stand_in_the_way_of_enter(table, begin, keys):
    game = begin(stock("Resolute"), stock("Sea Wolf"))
    keys("\n", "12\n")
    assert table.board.prompt.reason.text() == "No dice are asked for just now."
    keys("\n")
    assert game.round == 2


def test_the_buttons_keep_their_places_and_the_shot_stays_marked(table, begin, keys):
    begin(stock("Resolute"), stock("Sea Wolf"), anchored=True)
    board, places = table.board, []
    for typed in ("\n", "\n", "h"):
        keys(typed)
        QApplication.processEvents()
        buttons = (board.prompt.go, *board.prompt.buttons.values())
        places.append([each.mapTo(board, each.rect().center()) for each in buttons])
        assert board.chart.scene.targets == (1,)
    assert places[0] == places[1] == places[2]
    assert board.ship.weapons.current().state == "firing"


def test_a_chart_that_was_panned_finds_the_ship_that_is_waited_on(table, begin, keys):
    game, chart = begin(stock("Resolute"), stock("Sea Wolf")), table.board.chart
    chart.zoom(2)
    chart.pan(QPointF(3000, 0))
    scale = chart.picture.view.m11()
    keys("\n")
    assert chart.rect().contains(chart.picture.at(game.ship_states()[0].place).toPoint())
    assert chart.picture.view.m11() == pytest.approx(scale)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_fate_that_can_be_ruled_can_be_drawn(table, begin, ruleset):
    begin(*armed(ruleset)[:2])
    click(table, "Players' window")
    for fate in (Fate.STRUCK, Fate.ESCAPED):
        table.play.go_to(0)
        table.play.enter(partial(table.play.sitting.rulings.set_fate, 1, fate))
        table.grab()
        table.players.window.grab()
        assert {each.state for each in telling.weapons(table.play.game, 1)} == {"out of the fight"}
        assert table.players.window.ships.as_text()[2][1] in ("struck", "surrendered", "escaped")


def test_the_players_see_their_own_moves_with_none_picked_out(table, begin, keys, settle):
    game = begin(stock("Resolute"), stock("Sea Wolf"), by_hand=(True, True))
    click(table, "Players' window")
    keys("\n", "?")
    settle(table.board.prompt.options.hint_job)
    players = table.players.window
    assert players.options.rows == game.prompt().options
    assert players.chart.scene.markers
    assert players.chart.scene.current_marker is None
    assert players.options.current() is None
    keys("\n")
    assert game.question.ship == 1
    assert not (players.chart.scene.markers or players.options.rows or players.question.text())


def test_moves_are_chosen_by_arrows_or_by_a_click_and_ships_are_dragged(table, begin, keys):
    game, chart = begin(stock("Resolute"), stock("Sea Wolf")), table.board.chart
    x, y = game.ship_states()[1].place
    drag(chart, chart.picture.at((x, y)).toPoint(), chart, chart.picture.at((x + 2, y)).toPoint())
    assert game.ship_states()[1].place == pytest.approx((x + 2, y))
    keys("\n", *[Key.Key_Left] * 4, Key.Key_Right)
    wanted = table.board.prompt.current
    assert wanted.helm[0] == min(each.helm[0] for each in game.prompt().options) + 1
    keys("\n")
    assert game.ship_states()[0].place == wanted.place
    marker = chart.scene.markers[-1]
    QTest.mouseClick(chart, LEFT, pos=chart.picture.at(marker.place).toPoint())
    keys(Key.Key_Shift)
    assert game.ship_states()[0].place == marker.place
    x, y = marker.place
    drag(
        chart,
        chart.picture.at((x, y)).toPoint(),
        chart,
        chart.picture.at((x + 1.5, y + 2.6)).toPoint(),
    )
    assert any("Resolute is moved" in line for line in log(game))


def test_a_move_that_waits_for_the_others_is_shown_to_the_game_master_only(table, begin, keys):
    begin(stock("Resolute"), stock("Sea Wolf"), by_hand=(True, True))
    click(table, "Players' window")
    keys("\n")
    move = table.board.prompt.current
    keys("\n")
    table.grab()
    assert table.board.chart.scene.chosen_moves == {0: (move.place, move.heading)}
    assert not table.players.window.chart.scene.chosen_moves
    keys("\n")
    assert not table.board.chart.scene.chosen_moves


def test_undo_and_the_log_go_back_and_the_battle_is_there_next_time(
    window, table, begin, keys, start, settle
):
    game = begin(stock("Resolute"), stock("Sea Wolf"), anchored=True)
    keys("\n", "1\n", "20\n")
    press(table.board.prompt.box, "Ctrl+Z")
    assert asked(table).startswith("Roll d20 to hit")
    press(table.board.prompt.box, "Ctrl+Y")
    keys("7\n")
    lines = table.board.log
    lines.setTextCursor(lines.document().find("a miss"))
    QTest.mouseClick(lines.viewport(), LEFT, pos=lines.cursorRect().center())
    assert "a miss" in log(game)[-1]
    before, path = asked(table), table.campaign.path
    window.close()
    again = turn_to(start(path), "Table")
    settle(again.job)
    assert (asked(again), log(again.play.game)) == (before, log(game))


def test_the_game_master_rules_and_the_players_see_only_what_they_may(window, table, begin, keys):
    game = begin(stock("Resolute"), stock("Sea Wolf"), anchored=True)
    keys(Key.Key_PageDown)
    press(table.board.prompt.box, "Ctrl+E")
    headings = [each.text() for each in dialog(window).findChildren(QLabel) if each.font().bold()]
    assert any(each.startswith("Port 1, ") and ":" not in each for each in headings)
    type_into(named(dialog(window), "Hull"), "7", enter=False)
    click(dialog(window), "Rule")
    assert game.ship_states()[1].losses == {HULL: 7}
    pick(window.menuBar(), "Table", "Rulings", "Give a modifier…")
    type_into(named(dialog(window), "Name of the modifier"), "fog", enter=False)
    type_into(named(dialog(window), "To hit"), "-4", enter=False)
    click(dialog(window), "Rule")
    assert log(game)[-1] == "Ruling: Sea Wolf: fog, −4 to hit, 3 rounds."
    click(table, "Players' window")
    assert not any(letter.isdigit() for letter in table.players.window.ships.as_text()[2][1])
    pick(window.menuBar(), "Table", "Show them the enemy's damage")
    assert " of " in table.players.window.ships.as_text()[2][1]
    pick(window.menuBar(), "Table", "Rulings", "Boarding…")
    choose(named(dialog(window, FormDialog), "Result"), "Resolute takes Sea Wolf")
    click(dialog(window, FormDialog), "Rule")
    assert table.players.window.heading.text() == game.verdict == "Resolute wins"


def test_a_boarding_takes_its_own_fallen_on_top_of_earlier_losses(window, table, begin):
    game = begin(stock("Resolute"), stock("Sea Wolf"), anchored=True)
    for _ in range(2):
        pick(window.menuBar(), "Table", "Rulings", "Boarding…")
        type_into(named(dialog(window), "Resolute Sailing crew"), "3", enter=False)
        click(dialog(window), "Rule")
    assert list(game.ship_states()[0].losses.values()) == [6]


def test_enter_still_plays_on_after_a_ruling_from_the_button(table, begin):
    game = begin(stock("Resolute"), stock("Sea Wolf"))
    rulings = find_button(table, "Rulings")
    rulings.setFocus()
    rulings.menu().popup(rulings.mapToGlobal(rulings.rect().bottomLeft()))
    QTest.keyClick(rulings.menu(), "r")
    assert log(game)[-1].endswith("by lot.")
    assert table.window().focusWidget() is table.board.prompt.box


def test_a_new_battle_keeps_nothing_that_was_typed_or_selected_in_the_last(table, begin, keys):
    begin(stock("Resolute"), stock("Sea Wolf"))
    keys(Key.Key_PageDown, "12")
    begin(stock("Resolute"), stock("Sea Wolf"))
    assert (table.board.selected, table.board.prompt.box.text()) == (0, "")


def test_a_click_on_a_rounds_heading_goes_to_its_start(table, begin, keys):
    game, lines = begin(stock("Resolute"), stock("Sea Wolf"), range=40), table.board.log
    keys("\n\n")
    at_start = game.ship_states()
    keys("\n\n")
    lines.setTextCursor(lines.document().find("Round 2"))
    QTest.mouseClick(lines.viewport(), LEFT, pos=lines.cursorRect().center())
    assert (game.round, game.is_move(game.question), game.ship_states()) == (2, True, at_start)


def test_hands_that_fall_are_shown_though_the_hull_is_whole(window, table, begin):
    begin(stock("Resolute"), stock("Kestrel"))
    pick(window.menuBar(), "Table", "Rulings", "Boarding…")
    type_into(named(dialog(window), "Kestrel Sailing crew"), "2", enter=False)
    click(dialog(window), "Rule")
    table.board.select(1)
    assert table.board.ship.remarks.text().startswith("crew 80%")
    assert table.board.ships.as_text()[2][2] == "80%"


def test_the_wind_is_set_or_rolled_and_ships_are_turned_and_brought_in(
    window, table, begin, keys, settle
):
    game = begin(stock("Resolute"), stock("Sea Wolf"), wind="east")
    pick(window.menuBar(), "Table", "Rulings", "Change the scene…")
    choose(named(dialog(window), "Wind from"), "West")
    click(dialog(window), "Rule")
    assert table.board.chart.picture.chart.wind == 0
    pick(window.menuBar(), "Table", "Rulings", "Roll the wind")
    assert log(game)[-1].endswith("by lot.")
    heading = game.ship_states()[0].heading
    keys("]", "s")
    assert game.ship_states()[0].heading == (heading + 60) % 360
    pick(window.menuBar(), "Table", "Rulings", "Bring in a ship…")
    pick(named(dialog(window), "Ship to bring in: Choose a ship"), "Kestrel")
    click(dialog(window), "Bring her in")
    assert [row[-1] for row in table.board.ships.as_text()[1:]] == ["captain"] * 3
    pick(window.menuBar(), "Table", "Delete this battle")
    assert table.play.sitting is None
    pick(window.menuBar(), "Edit", "Undo delete Resolute against Sea Wolf")
    settle(table.job)
    assert log(table.play.game) == log(game)


def test_a_stored_battle_is_renamed_from_its_card_and_resumes_at_her_captains_choice(
    window, table, begin, keys, settle
):
    game = begin(stock("Resolute"), stock("Hedgehog"))
    keys("\n")
    unstudied = partial(Game, game.rules, game.scenario, game.journal)
    while unstudied().question == game.question:
        keys("\n")
    chosen = table.board.prompt.current
    click(table, "All battles")
    table.lobby.cards[0].customContextMenuRequested.emit(QPoint())
    menu = QApplication.activePopupWidget()
    menu.close()
    pick(menu, "Rename…")
    named(dialog(window), "Name").setText("Off the point")
    click(dialog(window), "Rename")
    assert table.lobby.cards[0].offer.name == "Off the point"
    table.lobby.cards[0].click()
    settle(table.job)
    settle(table.play.study_job)
    assert table.board.prompt.current == chosen


def test_the_odds_follow_the_position_and_a_hint_comes_on_request(
    table, begin, keys, qtbot, settle
):
    begin(stock("Resolute"), stock("Resolute"))
    table.play.enter(lambda: table.play.sitting.rulings.change_ship(1, {HULL: 2}))
    keys("\n")
    qtbot.waitUntil(lambda: table.board.odds.present is not None, timeout=PATIENCE)
    assert table.board.odds.present[0].value > 0.7
    assert "%" not in str(table.board.prompt.options.as_text())
    keys("?")
    settle(table.board.prompt.options.hint_job)
    assert "%" in table.board.prompt.options.as_text()[1][2]


def test_a_replay_is_taken_up_at_the_round_on_show(window, table, settle):
    picks = [Pick(library.DESIGNS, library.add_design(table.campaign, stock("Resolute")), "")] * 2
    table.workspace.reveal.emit(Setup(((picks[0],), (picks[1],)), Values(), 100, 1))
    duel = window.pages.view("Duel")
    settle(duel.job)
    duel.tabs.setCurrentWidget(duel.replay)
    settle(duel.replay.job)
    duel.replay.scrubber.setValue(4)
    click(duel, "Play from here")
    settle(table.job)
    assert table.isVisible()
    assert table.play.game.ship_states() == duel.replay.replay.frames[4].ships


def drawn_cards(table, qtbot):
    cards = table.lobby.cards
    qtbot.waitUntil(
        lambda: all(each.look or each.accessibleDescription() for each in cards), timeout=PATIENCE
    )
    return cards


def test_a_card_begins_the_battle_that_it_shows_and_then_resumes_and_replays_it(
    window, table, keys, qtbot, settle
):
    picks = [encounters.pick_of(books.enlist(table.campaign, stock("Kestrel"), n, n)) for n in "AB"]
    setup = Setup(((picks[0],), (picks[1],)), Values(), 1, None)
    encounters.save_encounter(table.campaign, "Off the point", setup)
    card, *duels = drawn_cards(table, qtbot)
    assert [each.look.rules.about.id for each in duels] == list(RULESETS)
    QTest.mouseClick(card, LEFT)
    settle(table.job)
    assert (table.name.text(), table.play.game.ship_states()) == ("Off the point", card.look.states)
    keys("\n", "\n")
    before = log(table.play.game)
    click(table, "All battles")
    assert drawn_cards(table, qtbot)[0].accessibleName() == "Resume Off the point"
    QTest.keyClick(QApplication.focusWidget(), Key.Key_Return)
    settle(table.job)
    assert log(table.play.game) == before
    table.play.enter(partial(table.play.sitting.rulings.end, 0))
    click(table, "All battles")
    card = drawn_cards(table, qtbot)[-1]
    assert card.accessibleName() == "Report Off the point"
    card.click()
    qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None, timeout=PATIENCE)
    press(dialog(window).title, "Ctrl+Return")
    click(table, "All battles")
    drawn_cards(table, qtbot)[-1].click()
    qtbot.waitUntil(lambda: table.play.sitting and table.play.game.round == 0, timeout=PATIENCE)


def test_an_encounter_that_cannot_be_fought_says_why_on_its_card(table, qtbot):
    ship = books.enlist(table.campaign, stock("Kestrel"), "Red", "Red")
    picks = (encounters.pick_of(ship),)
    encounters.save_encounter(table.campaign, "Lost", Setup((picks, picks), Values(), 1, 1))
    books.hurt(table.campaign, ship, {HULL: 999})
    card = drawn_cards(table, qtbot)[-1]
    assert "cannot fight" in card.accessibleDescription()
    card.click()
    assert QApplication.activeModalWidget().windowTitle().startswith("New battle")
    QApplication.activeModalWidget().reject()


def test_the_broadside_key_does_not_make_a_move(table, begin, keys):
    game = begin(stock("Resolute"), stock("Sea Wolf"))
    keys("\n", "b")
    assert (game.round, game.is_move(game.question)) == (1, True)


def test_the_key_of_a_greyed_button_rolls_nobodys_dice(table, begin, keys):
    game = begin(stock("Thunderhead"), stock("Thunderhead"), (True, True), anchored=True)
    keys("\n", "b")
    assert (game.question.why, log(game)) == ("for initiative", [])
    while not to_hit(game):
        keys("\n")
    told = log(game)
    keys("p")
    assert log(game) == told


def test_enter_during_a_replay_does_not_discard_the_rest_of_the_battle(table, begin, keys, qtbot):
    game = begin(stock("Resolute"), stock("Sea Wolf"), anchored=True)
    table.play.enter(partial(inputs.play_out, game))
    qtbot.waitUntil(lambda: game.is_over, timeout=PATIENCE)
    whole = list(game.journal.moments)
    keys("\n\n\n\np")
    assert (game.journal.moments, game.is_over) == (whole, False)
    table.board.log.moment_chosen.emit(0)
    keys("\n")
    assert len(game.journal.moments) < len(whole)
