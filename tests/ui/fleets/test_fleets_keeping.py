"""Her own calendar and notes, prizes, Make ready and waiting for the yard, in the window."""

import pytest
from PySide6.QtTest import QTest

from designer.campaign.books import calendar, ledger
from designer.campaign.ship import Standing
from designer.model.design import Person
from designer.ui.kit.forms.number_box import NumberBox
from tests.support import driver
from tests.support.books import enlist, hurt, now
from tests.support.driver import click, dialog, dismiss, named, pick, turn_to, type_into
from tests.support.ships import design, stock

pytestmark = pytest.mark.opens_on("Fleets")


@pytest.fixture
def campaign(window):
    return window.files.campaign


def test_her_calendar_starts_from_her_label_and_dates_the_log_and_ledger(window, campaign):
    ledger.enter(campaign, enlist(campaign, design()).fleet_id, 100, "gp", "Cargo")
    calendar.set_date(campaign, calendar.Date(1, "1 Fireseek 576"))
    view = turn_to(window, "Fleets")
    click(view, "Your own calendar…")
    form = dialog(window)
    form.months.setPlainText("Needfest 7\nFireseek")
    click(form, "Use it")
    assert "Line 2, 'Fireseek'" in form.reason.text()
    form.months.setPlainText("Needfest 7\nFireseek 28\nReadying 28\nColdeven 28")
    type_into(named(form, "Era"), "CY")
    calendar.advance(campaign, 60)
    assert (view.calendar.own_date.text(), view.calendar.free_label.text()) == (
        "5 Coldeven 576 CY",
        "",
    )
    for page, dates in (
        (view.ledger, ["5 Coldeven 576 CY", "1 Fireseek 576 CY"]),
        (view.log, None),
    ):
        view.tabs.setCurrentWidget(page)
        shown = [line[1] for line in page.table.as_text()[1:]]
        assert not page.table.isColumnHidden(1)
        assert shown == (dates or ["1 Fireseek 576 CY"] * 2)
    pick(window.menuBar(), "Fleet", "Your own calendar…")
    click(dialog(window), "Use it")
    assert campaign.history.done[-1].name == "advance 60 days"


def test_make_ready_and_then_wait_for_the_yard(window, campaign):
    ship = enlist(campaign, stock("Resolute"))
    hurt(campaign, ship, {"hull": 3, "sailors": 2, f"{ship.design.mounts[0].id}.shot": 4})
    view = turn_to(window, "Fleets")
    click(view, "Make ready…")
    click(dialog(window), "Hire")
    click(dialog(window), "Make ready")
    assert now(campaign, ship).losses == {"hull": 3, "sailors": 2}
    click(view, "Until the yard finishes")
    assert (view.calendar.day.text(), now(campaign, ship).losses) == ("Day 7", {"sailors": 2})
    pick(window.menuBar(), "Fleet", "Advance until the yard finishes")
    assert dismiss(window) == "No ship is in the yard."


def test_taking_a_prize_asks_about_her_crew(window, campaign):
    pirate = enlist(campaign, design().with_company([Person("Morg"), Person("Tam")]), "Pirate")
    hurt(campaign, pirate, {}, Standing.CAPTURED)
    captor = enlist(campaign, design(marines=6), "Captor", "Blues")
    driver.click_row(turn_to(window, "Fleets").fleet_table, "Reds")
    pick(window.menuBar(), "Fleet", "Yard", "Take as a prize into", "Blues")
    form = dialog(window)
    type_into(named(form, "Signing on", NumberBox), "3", enter=False)
    click(form, "Tam stays aboard")
    type_into(named(form, "Marines", NumberBox), "6")
    prize = now(campaign, pirate)
    assert (prize.losses, prize.design.company) == ({"sailors": 10}, (Person("Tam"),))
    assert now(campaign, captor).losses == {"marines": 6}


def test_her_notes_are_stored_as_they_are_typed_even_on_an_entry_not_her_own(window, campaign):
    ship = enlist(campaign, design())
    view = turn_to(window, "Fleets")
    QTest.keyClicks(view.ships.ship.notes.secret, "A mimic")
    QTest.keyClicks(view.fleet_notes.secret, "Spies")
    assert (now(campaign, ship).gm_notes, view.fleet_table.current().gm_notes) == (
        "A mimic",
        "Spies",
    )
    view.tabs.setCurrentWidget(view.log)
    driver.click_row(view.log.table, "fleet")
    QTest.keyClicks(view.log.gm_notes, "Stolen goods")
    type_into(view.log.search, "stolen")
    assert [entry.gm_notes for entry in view.log.table.rows] == ["Stolen goods"]
    campaign.undo()
    assert not view.log.table.rows


@pytest.mark.parametrize("path", [("Yard", "Sell…"), ("Ship", "Remove")])
def test_a_ship_that_goes_asks_where_her_people_go(window, campaign, path):
    going = enlist(campaign, design().with_company([Person("Mirelle")]), "Going")
    kept = enlist(campaign, design(), "Kept")
    view = turn_to(window, "Fleets")
    driver.click_row(view.ship_table, "Going")
    pick(window.menuBar(), "Fleet", *path)
    asking = dialog(window)
    assert named(asking, "Where the people of Going go").currentText() == "Aboard Kept"
    asking.ok.click()
    assert now(campaign, kept).design.company == going.design.company
