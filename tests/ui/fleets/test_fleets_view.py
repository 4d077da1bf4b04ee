"""Fleets, the ledger, the calendar and the log, through the real widgets."""

import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from designer.campaign import library
from designer.campaign.books import calendar, ledger, log
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.campaign.ship import Standing
from designer.ui.kit.forms.number_box import NumberBox
from tests.support import driver
from tests.support.books import enlist, everything, hurt
from tests.support.driver import click, click_row, dialog, named, pick, press, turn_to, type_into
from tests.support.ships import design, stock

pytestmark = pytest.mark.opens_on("Fleets")


@pytest.fixture
def campaign(window):
    return window.files.campaign


@pytest.fixture
def view(window, campaign):
    enlist(campaign, design(), "Frigate")
    enlist(campaign, stock("Kestrel"), "<b>x</b>")
    fleets.add_fleet(campaign, "Blues")
    return turn_to(window, "Fleets")


def cells(table, title):
    heads, *rows = table.as_text()
    return [row[heads.index(title)] for row in rows]


def number(parent, name, text):
    type_into(named(parent, name, NumberBox), text, enter=False)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_an_empty_campaign_shows_every_page_and_a_fleet_can_be_started(window):
    view = turn_to(window, "Fleets")
    for index in (1, 2, 0):
        view.tabs.setCurrentIndex(index)
    assert not driver.find_button(view, "Fight…").isEnabled()
    click(view, "New fleet…")
    type_into(named(dialog(window), "Name", QLineEdit), "Reds")
    click(view, "Add ship…")
    driver.choose(named(dialog(window), "Design"), "Kestrel")
    click(dialog(window), "Add her")
    assert (view.fleet_table.current().name, cells(view.ship_table, "Name")) == (
        "Reds",
        ["Kestrel"],
    )


def test_rename_move_remove_and_undo(window, view, qtmodeltester):
    qtmodeltester.check(view.ship_table.model())
    click_row(view.ship_table, "<b>x</b>")
    press(view.ship_table, "F2")
    type_into(named(dialog(window), "Name", QLineEdit), "大和")
    assert view.ship_table.current().name == "大和"
    pick(window.menuBar(), "Fleet", "Ship", "Move to", "Blues")
    assert cells(view.fleet_table, "Ships") == ["1", "1"]
    press(view.ship_table, "Del")
    assert cells(view.ship_table, "Name") == []
    press(view.ship_table, "Ctrl+Z")
    assert cells(view.ship_table, "Name") == ["Frigate"]


def test_removing_a_fleet_asks_first_and_leaves_its_log(window, view, campaign):
    before = everything(campaign)
    pick(window.menuBar(), "Fleet", "Remove fleet")
    assert everything(campaign) == before
    click(dialog(window), "Remove")
    view.tabs.setCurrentWidget(view.log)
    driver.choose(view.log.whose, "The whole campaign")
    assert "Frigate" in cells(view.log.table, "Ship")
    campaign.undo()
    assert everything(campaign) == before


def test_notes_are_stored_as_they_are_typed(view, campaign):
    QTest.keyClicks(view.fleet_notes.shared, "Ours")
    click_row(view.ship_table, "<b>x</b>")
    QTest.keyClicks(view.ships.ship.notes.shared, "Leaks")
    assert fleets.fleets(campaign)[0].notes == "Ours"
    assert [ship.notes for ship in fleets.ships(campaign, 1)] == ["", "Leaks"]


def test_condition_and_totals_follow_the_campaign(view, campaign):
    frigate, kestrel = fleets.ships(campaign, 1)
    hurt(campaign, frigate, {"hull": 4, "sailors": 9})
    hurt(campaign, kestrel, {}, Standing.CAPTURED)
    assert view.ship_table.as_text()[1][2:] == ["⚠ Damaged", "11/15", "10/19", "60,000 gp"]
    assert cells(view.ship_table, "Status")[1] == "⚑ Captured"
    assert view.ships.ship.deck.losses == {"hull": 4, "sailors": 9}
    bars = view.ships.ship.bars.accessibleDescription()
    assert bars == "Hull 11/15. Foremast 4/4. Mainmast 4/4. Mizzen 4/4. Sailing crew 10/19"
    assert "Hull 15 → 11" in view.ships.ship.latest.text()
    totals = "1 ship, and 1 lost · 0 weapons · 10 crew · 60,000 gp · wages 2 gp a day"
    assert view.ships.totals.text().endswith("no wages until money comes in")
    ledger.enter(campaign, 1, 100, "gp", "Cargo")
    assert view.ships.totals.text() == totals


def test_the_window_picks_up_what_another_program_writes(view, campaign, qtbot):
    with Campaign.open(campaign.path) as other:
        enlist(other, stock("Gadfly"))
    qtbot.waitUntil(lambda: "Gadfly" in cells(view.ship_table, "Name"))


def test_money_and_time_show_in_the_ledger_and_its_plot(window, view):
    view.tabs.setCurrentWidget(view.ledger)
    click(view, "Income…")
    number(dialog(window), "Amount", "100,5")
    type_into(named(dialog(window), "What it is for", QLineEdit), "Cargo")
    click(view, "Advance…")
    advance = dialog(window)
    number(advance, "Days", "10")
    # 58 gp for the hands, and 8 gp for the skill of two artillerists of THAC0 14.
    assert cells(advance.wages, "Wages") == ["66 gp"]
    number(advance, "Wages to pay instead", "50")
    type_into(named(advance, "Label for the date"), "3 Thaw")
    assert (view.calendar.day.text(), view.calendar.free_label.text()) == ("Day 11", "3 Thaw")
    assert cells(view.ledger.table, "Balance") == ["50.50 gp", "100.50 gp"]
    (line,) = view.ledger.plot.data.series
    assert (line.xs[-1], line.ys[-1], max(line.ys)) == (11, 50.5, 100.5)
    click(view, "Overrule the treasury…")
    number(dialog(window), "Amount", "-3")
    click(dialog(window), "Overrule")
    assert view.treasury.text() == "⚠ In debt. Treasury: −3 gp"


def test_the_log_takes_a_back_dated_entry_and_finds_it(window, view, campaign):
    calendar.advance(campaign, 9)
    view.tabs.setCurrentWidget(view.log)
    driver.choose(view.log.whose, "Ship: Frigate")
    click(view, "Write…")
    QTest.keyClicks(named(dialog(window), "Entry", QPlainTextEdit), "Saw a kraken")
    number(dialog(window), "Day", "4")
    click(dialog(window), "Write")
    type_into(view.log.search, "KRAKEN")
    assert view.log.table.as_text()[1:] == [["4", "", "Reds", "Frigate", "note", "Saw a kraken"]]
    click_row(view.log.table, "Saw a kraken")
    click(view.log, "Delete")
    assert not view.log.table.rows


def test_a_long_log_is_read_a_part_at_a_time(view, campaign):
    fleets.add_ships(campaign, "Reds", [("Boat", design("yawl"))] * 120)
    view.tabs.setCurrentWidget(view.log)
    assert len(view.log.table.rows) == 100
    click(view, "Show earlier entries")
    assert view.log.table.rows == log.entries(campaign, log.Scope(1))


def test_roster_and_ledger_save_as_csv_in_which_text_stays_text(
    window, view, campaign, tmp_path, qtbot
):
    enlist(campaign, stock("Kestrel"), "=1+1")
    ledger.enter(campaign, 1, -1250, "gp", "=Büffel")
    for what in ("roster", "ledger"):
        pick(window.menuBar(), "Fleet", f"Save the {what} as CSV…")
        driver.choose_file(window, tmp_path / f"{what}.csv")
        qtbot.waitUntil((tmp_path / f"{what}.csv").exists, timeout=driver.PATIENCE)
    assert [row["Name"] for row in read_csv(tmp_path / "roster.csv")] == [
        "Frigate",
        "<b>x</b>",
        "'=1+1",
    ]
    (entry,) = read_csv(tmp_path / "ledger.csv")
    assert (entry["Entry"], entry["Amount"], entry["Balance"]) == ("'=Büffel", "-12.50", "-12.50")


def test_several_ships_stay_selected_through_a_change(view, campaign):
    click_row(view.ship_table, "<b>x</b>", Qt.KeyboardModifier.ControlModifier)
    calendar.advance(campaign, 1)
    assert [ship.name for ship in view.ship_table.selected()] == ["Frigate", "<b>x</b>"]


def test_a_small_fleet_leaves_its_room_to_the_chosen_ships_deck(window, view, campaign, qtbot):
    window.resize(1920, 1000)
    table, panel = view.ship_table, view.ships.ship
    qtbot.waitUntil(lambda: panel.large_deck.height() > 400)
    assert panel.large_deck.isVisible()
    assert not panel.deck.isVisible()
    assert table.verticalScrollBar().maximum() == 0
    fleets.add_ships(campaign, "Reds", [(f"No. {n}", table.current().design) for n in range(20)])
    qtbot.waitUntil(lambda: table.height() > 800)
    assert panel.deck.isVisible()
    assert not panel.large_deck.isVisible()


def test_a_flying_ship_is_brought_down_and_not_sunk(view, campaign):
    flier = next(each for each in library.designs(campaign).values() if each.ruleset == "sky")
    (ship_id,) = fleets.add_ships(campaign, "Reds", [("Lark", flier)])
    hurt(campaign, fleets.find_ship(campaign, ship_id), {}, Standing.SUNK)
    assert cells(view.ship_table, "Status")[-1] == "✖ Brought down"


def test_the_logs_list_keeps_the_game_masters_notes_from_onlookers(view, campaign):
    log.write_note(campaign, log.Scope(1), "A pilot comes aboard.", gm_notes="He is a spy.")
    view.tabs.setCurrentWidget(view.log)
    assert cells(view.log.table, "Entry")[0] == "A pilot comes aboard. [with GM's notes]"
    assert "spy" not in str(view.log.table.as_text()) + view.log.gm_notes.toPlainText()


def test_the_view_opens_on_the_fleet_last_shown(start, window, view):
    click_row(view.fleet_table, "Blues")
    window.close()
    assert turn_to(start(), "Fleets").fleet_table.current().name == "Blues"


def test_tab_leads_from_an_amount_to_its_reason_which_may_be_left_blank(window, view):
    view.tabs.setCurrentWidget(view.ledger)
    click(view, "Income…")
    form = dialog(window)
    type_into(named(form, "Amount"), "5", enter=False)
    press(named(form, "Amount"), "Tab")
    assert form.focusWidget() is named(form, "What it is for")
    click(form, "Enter")
    assert cells(view.ledger.table, "Entry") == ["Income"]
