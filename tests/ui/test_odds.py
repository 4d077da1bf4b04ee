"""Live odds, the searches, Compare, and the Duel view's pages."""

import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QToolButton

from designer.campaign import library
from designer.campaign.history import Focus
from designer.exchange.stock_designs import stock_designs
from designer.model.engagement import Fate
from designer.rules.registry import RULESETS
from tests.support import driver
from tests.support.driver import (
    LEFT,
    PATIENCE,
    click,
    click_row,
    dialog,
    pick,
    press,
    tick,
    turn_to,
    type_into,
)

pytestmark = pytest.mark.opens_on("Duel")


@pytest.fixture
def duel(window):
    view = turn_to(window, "Duel")
    pick(view.panel.sides[0].picker, "Sail designs", "Resolute")
    pick(view.panel.sides[1].picker, "Sail designs", "Sea Wolf")
    type_into(view.panel.runs, "2000")
    type_into(view.panel.seed, "1")
    return view


@pytest.mark.live_odds
def test_live_odds_are_never_stale_and_show_the_change(yard, window, settle):
    click_row(yard.library.table, "Resolute")
    odds, seen, captions = yard.editor.odds, [], []
    pick(odds.sparring.picker, "Hedgehog")
    settle(odds.job)
    before = odds.results.chance(0)
    odds.job.progressed.connect(lambda _: seen.append(odds.results))
    odds.job.progressed.connect(lambda _: captions.append(odds.margin.text()))
    # Not `pick`, which lets events run: the first odds could be in before it returned.
    driver.menu_item(window.menuBar(), "Design", "Arm", "Clear port").trigger()
    assert (odds.results, odds.figure.text()) == (None, "–")
    settle(odds.job)
    seen = [each for each in seen if each]
    assert {each.engagement.ships[0].design for each in seen} == {yard.design}
    now = odds.results.chance(0)
    assert next(filter(None, captions)) == "to win, roughly"
    assert odds.margin.text().startswith("±")
    assert odds.fate.text().startswith(f"Sunk {odds.results.fate_chance(0, Fate.SUNK).value:.0%}")
    settle(odds.plain_job)
    assert odds.plain.text().startswith("Just trading fire: ")
    assert seen[0].chance(0).margin > 0.01 >= now.margin
    assert odds.change.text() == f"▼ −{100 * (before.value - now.value):.1f}".removesuffix(".0")


@pytest.mark.live_odds
def test_a_newer_edit_cancels_the_older_run(yard, settle, qtbot):
    odds, finished = yard.editor.odds, []
    settle(odds.job)
    odds.job.finished.connect(finished.append)
    for _ in range(4):
        QTest.keyClick(yard.editor.details.mount_form.editors["thac0"].control, Qt.Key.Key_Down)
    settle(odds.job)
    assert [each.engagement.ships[0].design for each in finished] == [yard.design]
    qtbot.waitUntil(lambda: bool(odds.change.text()), timeout=PATIENCE)


@pytest.mark.live_odds
def test_an_illegal_design_has_no_odds_but_a_reason(yard):
    driver.choose(yard.editor.hull, "Yawl")
    assert yard.editor.odds.figure.text() == "–"
    assert "is illegal" in yard.editor.odds.remark.text()


@pytest.mark.live_odds
def test_the_sparring_scenario_goes_with_her_to_the_duel(yard, window, settle):
    click(yard, "Scenario…")
    click(dialog(window), "At anchor")
    click(dialog(window), "Use it")
    settle(yard.editor.odds.job)
    sparred = yard.editor.odds.results.engagement
    assert sparred.scenario == {"anchored": True}
    click(yard, "Duel")
    view = window.pages.currentWidget()
    settle(view.job)
    assert view.results.engagement == sparred


def test_best_loadout_is_applied_as_one_undo_step(yard, window, settle):
    click_row(yard.library.table, "Gadfly")
    driver.choose(yard.editor.hull, "Baghla")
    before = yard.design
    click(yard, "Best loadout…")
    search = dialog(window)
    click(search, "Both sides alike")
    click(search, "Search")
    settle(search.job)
    assert "All 8 legal loadouts" in search.remark.text()
    assert len(search.plot.data.series[0].xs) == 8
    chosen = search.table.current().design
    click(search, "Apply to the design")
    assert yard.design == chosen != before
    pick(window.menuBar(), "Edit", "Undo apply the best loadout")
    assert yard.design == before


def test_a_search_can_be_cancelled(yard, window):
    click(yard, "Best loadout…")
    search = dialog(window)
    click(search, "Search")
    assert search.job.running
    click(search, "Cancel")
    assert not search.job.running
    assert all(each.rough for each in search.table.rows)


def test_a_fair_opponent_is_saved_with_one_click(yard, window, settle):
    click(yard, "Scenario…")
    click(dialog(window), "At anchor")
    click(dialog(window), "Use it")
    click(yard, "Fair fight…")
    search = dialog(window)
    click(search, "Search")
    settle(search.job)
    assert search.table.rows[0].results.chance(0).value == pytest.approx(0.7, abs=0.05)
    click_row(search.table, "generated")
    pick(search.uses, "Save to the library")
    assert search.table.current().design in library.designs(yard.campaign).values()


def test_a_cell_of_the_comparison_opens_that_very_duel(window, settle, qtbot):
    view = turn_to(window, "Compare")
    tick(view.choices, "Gadfly")
    assert view.hint.isVisible()
    tick(view.choices, "Hedgehog", "Resolute")
    settle(view.job)
    qtbot.waitUntil(lambda: len(view.plot.data.series) == 3)
    assert [each.name for each in view.plot.data.series] == ["Gadfly", "Hedgehog", "Resolute"]
    cells = view.heat_map
    QTest.mouseClick(cells.viewport(), LEFT, pos=cells.visualItemRect(cells.item(2, 0)).center())
    opened = window.pages.currentWidget()
    settle(opened.job)
    assert [ship.name for ship in opened.results.engagement.ships] == ["Gadfly", "Resolute"]
    assert opened.results.chance(1) == cells.matchups[2, 0].win


def test_a_duel_can_be_cancelled_and_the_window_closed_in_the_middle_of_one(duel, window, qtbot):
    type_into(duel.panel.runs, "1000000000")
    with qtbot.waitSignal(duel.job.progressed, timeout=PATIENCE):
        click(duel, "Fight")
    click(duel, "Cancel")
    assert (duel.job.running, duel.results) == (False, None)
    click(duel, "Fight")
    assert window.close()
    assert not duel.job.running


def test_a_fight_at_crews_is_explained_and_a_flight_leaves_room_for_names(duel, window, settle):
    window.resize(1092, 600)
    pick(duel.panel.sides[1].picker, "Sail designs", "Fat Margin")
    driver.choose(duel.panel.scenario.editors["orders_b"].findChild(QComboBox), "Flee")
    click(duel, "Fight")
    settle(duel.job)
    assert duel.odds.crew_fire.text().startswith("A shoots at the crew")
    assert duel.odds.ships.columnWidth(1) > duel.fontMetrics().horizontalAdvance("Fat Margin")


def test_results_are_marked_once_the_setup_or_a_ship_changes(duel, window, settle):
    click(duel, "Fight")
    settle(duel.job)
    assert not duel.stale.isVisible()
    place = duel.odds.mapTo(duel, duel.odds.rect().topLeft())
    click(duel, "At anchor")
    QApplication.processEvents()
    assert duel.stale.isVisible()
    assert duel.odds.mapTo(duel, duel.odds.rect().topLeft()) == place
    click(duel, "At anchor")
    assert not duel.stale.isVisible()
    library.delete_design(duel.campaign, duel.panel.sides[1].picks[0].id)
    assert duel.stale.isVisible()
    click(duel, "Fight")
    assert "Sea Wolf is no longer in the campaign" in duel.job_bar.message.text()


def test_a_cell_of_the_tactics_page_opens_its_fights_in_the_replay(duel, settle):
    click(duel, "Fight")
    settle(duel.job)
    settle(duel.odds.plain_job)
    assert "close and trade fire, A wins" in duel.odds.plain.text()
    page = duel.tactics
    duel.tabs.setCurrentWidget(page)
    settle(page.job)
    assert all("she wins" in each.text() for each in page.advice)
    cell = page.cells.item(page.cells.rowCount() - 1, 0)
    QTest.mouseClick(page.cells.viewport(), LEFT, pos=page.cells.visualItemRect(cell).center())
    settle(page.cell_job)
    settle(duel.replay.job)
    a, b = page.grid.shown[0][-1], page.grid.shown[1][0]
    assert duel.replay.isVisible()
    assert duel.replay.replay.engagement.plans == (a.number, b.number)
    assert duel.forced_plans.isVisible()
    click(duel, "Back to the captains' own plans")
    settle(duel.replay.job)
    assert duel.replay.replay.engagement == duel.results.engagement


def test_ships_of_two_rulesets_are_refused_with_the_reason(duel):
    pick(duel.panel.sides[1].picker, "Steel designs", "Bismarck")
    click(duel, "Fight")
    assert "different rulesets" in duel.job_bar.message.text()


def test_a_fleet_action_lists_who_fought(duel, settle):
    driver.add_ships(duel.panel.sides[1], "sea wolf")
    click(duel, "Fight")
    settle(duel.job)
    assert [row[1] for row in duel.odds.ships.as_text()[1:]] == [
        "Resolute",
        "Sea Wolf (B1)",
        "Sea Wolf (B2)",
    ]
    assert duel.results.chance(1).value > 0.5


@pytest.mark.parametrize("ruleset", RULESETS)
def test_why_and_replay_in_every_ruleset(duel, ruleset, settle, qtbot):
    ship = max(stock_designs(ruleset), key=lambda each: len(each.mounts))
    for side in duel.panel.sides:
        pick(side.picker, f"{RULESETS[ruleset].about.name} designs", ship.name)
    click(duel, "Fight")
    settle(duel.job)
    duel.tabs.setCurrentWidget(duel.why)
    settle(duel.why.job)
    assert len(duel.why.table.rows) == 2 * len(ship.mounts)
    assert max(duel.why.plot.data.series[0].ys) > 0.3

    page = duel.replay
    duel.tabs.setCurrentWidget(page)
    for text, winner in (("Typical loss", 1), ("Typical win", 0)):
        click(page, text)
        settle(page.job)
        assert page.replay.winner == winner
    click(page, "Play")
    qtbot.waitUntil(lambda: page.scrubber.value() == 1)
    click(page, "Pause")
    press(page.scrubber, "End")
    page.back.click()
    assert page.chart.scene.states == page.replay.frames[-2].ships
    page.forward.click()
    assert page.cards[1].deck.losses == page.replay.frames[-1].ships[1].losses != {}
    assert "rolls" in page.log.toPlainText()
    type_into(page.number, "1234")
    settle(page.job)
    assert page.replay.number == 1233


def test_plots_read_out_and_save_and_results_go_to_csv(duel, window, settle, tmp_path):
    click(duel, "Fight")
    settle(duel.job)
    plot = duel.odds.hull_plot
    plot.canvas.widget.scene().sigMouseMoved.emit(plot.canvas.view.sceneBoundingRect().center())
    assert plot.read_out.text().startswith("Round: ")
    assert "Sea Wolf: " in plot.read_out.text()
    pick(plot.findChild(QToolButton), "Save picture…")
    driver.choose_file(window, tmp_path / "hull.png")
    assert QImage(str(tmp_path / "hull.png")).width() == 2 * plot.width()
    click(duel, "Save results as CSV…")
    driver.choose_file(window, tmp_path / "duel.csv")
    rows = list(csv.reader((tmp_path / "duel.csv").read_text("utf-8-sig").splitlines()))
    assert rows[1][:2] == ["A: Resolute wins", str(duel.results.chance(0).value)]


@pytest.mark.live_odds
@pytest.mark.parametrize("name", ["Gadfly", "Thunderhead", "Bismarck"])
def test_the_shipyard_has_odds_in_every_ruleset(yard, settle, name):
    designs = library.designs(yard.campaign)
    yard.reveal(Focus(library.DESIGNS, next(k for k, d in designs.items() if d.name == name)))
    odds = yard.editor.odds
    settle(odds.job)
    assert odds.results.engagement.ships[0].design.name == name
    assert odds.figure.text() == f"{odds.results.chance(0).value:.0%}"
