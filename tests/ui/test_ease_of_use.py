"""What gets in a user's way: long names, the keyboard's path, half-typed text and stale words."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from designer.campaign import library
from designer.model.words import MAX_NAME
from designer.sim.progress import Progress
from designer.ui.kit.keyboard.focus_ring import FocusRing
from tests.support import driver
from tests.support.driver import click, click_row, dialog, pick, press, tick, turn_to, type_into

LONG_NAME = "<b>A&B</b> ".ljust(MAX_NAME, "W")


def tab_stops(window, keys, count):
    names = []
    for _ in range(count):
        press(window.focusWidget(), keys)
        names.append(window.focusWidget().accessibleName() or window.focusWidget().text())
    return names


@pytest.mark.live_odds
def test_a_long_name_pushes_nothing_off_the_screen(yard, window, settle):
    deck_width = yard.editor.deck.width()
    type_into(yard.editor.name, LONG_NAME)
    settle(yard.editor.odds.job)
    QApplication.processEvents()
    assert yard.editor.deck.width() == deck_width

    click(yard, "Duel")
    duel = window.pages.currentWidget()
    settle(duel.job)
    picker = duel.panel.sides[0].picker
    assert picker.sizeHint().width() <= picker.width()
    assert duel.odds.names[0].text().endswith("W wins")
    duel.tabs.setCurrentWidget(duel.why)
    settle(duel.why.job)
    assert not duel.why.table.horizontalScrollBar().isVisible()

    compare = turn_to(window, "Compare")
    tick(compare.choices, LONG_NAME, "Gadfly")
    settle(compare.job)
    assert not compare.table.horizontalScrollBar().isVisible()
    assert window.minimumSizeHint().width() <= 1280


def test_tab_follows_the_page(yard, window):
    yard.editor.hull.setFocus()
    stops = tab_stops(window, "Tab", 6)
    assert stops[:2] + stops[3:] == ["Arm", "Add to fleet…", "What to edit", "Crew", "Shots"]
    duel = turn_to(window, "Duel")
    duel.panel.sides[1].adder.setFocus()
    assert tab_stops(window, "Tab", 1) == ["At anchor"]
    duel.fight_button.setFocus()
    assert tab_stops(window, "Shift+Tab", 3) == ["Seed", "Number of fights", "Side B"]


def test_a_ring_shows_where_tab_has_gone(yard, window):
    yard.library.ruleset.setFocus()
    for control, presses in ((yard.library.table, 1), (yard.weapons, 3)):
        tab_stops(window, "Tab", presses)
        rings = [each for each in window.findChildren(FocusRing) if each.isVisible()]
        assert [ring.parent() for ring in rings] == [control]


def test_a_search_closes_if_its_design_is_taken_away(yard, window):
    click(yard, "Best loadout…")
    closed = []
    dialog(window).rejected.connect(lambda: closed.append(True))
    library.delete_design(yard.campaign, yard.current_id)
    assert closed


@pytest.mark.parametrize("keys", ["Ctrl+N", "Ctrl+D"])
def test_a_shortcut_keeps_a_name_that_is_still_being_typed(yard, keys):
    design_id = yard.current_id
    type_into(yard.editor.name, "Half Moon", enter=False)
    press(yard.editor.name, keys)
    assert library.designs(yard.campaign)[design_id].name == "Half Moon"


def test_the_duel_is_of_the_figure_just_typed_and_opens_on_its_odds(yard, window, settle):
    duel = turn_to(window, "Duel")
    duel.tabs.setCurrentWidget(duel.replay)
    turn_to(window, "Shipyard")
    before, thac0 = yard.design, yard.editor.details.mount_form.editors["thac0"].control
    type_into(thac0, "9", enter=False)
    press(thac0, "Ctrl+Return")
    settle(duel.job)
    assert duel.results.engagement.ships[0].design == yard.design != before
    assert duel.odds.isVisible()

    distance = duel.panel.scenario.editors["range"].control
    type_into(distance, "7", enter=False)
    press(distance, "Ctrl+Return")
    settle(duel.job)
    assert duel.results.engagement.scenario == {"range": 7}


def test_each_design_gets_her_own_match_until_a_partner_is_chosen(yard):
    sparring = yard.editor.odds.sparring
    click_row(yard.library.table, "Resolute")
    assert sparring.partner.design.hull == "frigate"
    click_row(yard.library.table, "Gadfly")
    match = sparring.partner
    assert match.design.hull == "baghla"
    driver.choose(yard.editor.hull, "Frigate")
    assert sparring.partner == match
    pick(sparring.picker, "Hornet")
    click_row(yard.library.table, "Resolute")
    assert sparring.partner.name == "Hornet"


def test_a_match_that_has_become_illegal_is_replaced(yard):
    sparring = yard.editor.odds.sparring
    match = sparring.partner.design
    library.update_design(yard.campaign, sparring.pick.id, replace(match, hull="yawl"), "shrink")
    assert sparring.partner.name != match.name


def test_a_bare_side_cannot_be_mirrored_over_an_armed_one(yard, window):
    pick(window.menuBar(), "Design", "Arm", "Clear port")
    for text, offered in (("Mirror port to starboard", False), ("Mirror starboard to port", True)):
        assert driver.menu_item(window.menuBar(), "Design", "Arm", text).isEnabled() is offered


def test_enter_on_an_opponent_opens_the_duel_and_does_not_search_again(yard, window, settle):
    click_row(yard.library.table, "Gadfly")
    click(yard, "Fair fight…")
    search = dialog(window)

    def toggle_anchor():
        click(search, "Scenario…")
        click(dialog(search), "At anchor")
        click(dialog(search), "Use it")

    toggle_anchor()
    click(search, "Search")
    assert search.table.hint == "Searching…"
    settle(search.job)
    toggle_anchor()
    assert "Search again" in search.remark.text()
    click_row(search.table, "generated")
    offer = search.table.current()
    press(search.table, "Return")
    duel = window.pages.currentWidget()
    settle(duel.job)
    assert duel.results.engagement == offer.results.engagement
    assert offer.design in library.designs(yard.campaign).values()


def test_word_of_a_compilation_stays_until_the_fights_begin(window):
    duel = turn_to(window, "Duel")
    for progress in (Progress(0, text="Compiling"), Progress(0), Progress(0, text="Racing")):
        duel.job.receive(progress)
        assert duel.job_bar.message.text() == "Compiling"
    duel.job.receive(Progress(0.1))
    assert not duel.job_bar.message.isVisible()


def test_too_many_ticks_say_how_many_to_take_back(window):
    compare = turn_to(window, "Compare")
    for _ in range(9):
        QTest.keyClick(compare.choices, Qt.Key.Key_Down)
        QTest.keyClick(compare.choices, Qt.Key.Key_Space)
    assert compare.hint.text().endswith("Untick 1.")
