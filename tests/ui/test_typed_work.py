"""What is typed outlives Esc, and the window's closing."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QMessageBox

from designer.campaign import library
from designer.campaign.books import ledger, log
from designer.campaign.campaign import Campaign
from designer.campaign.fleet import fleets
from designer.model.design import MAX_NOTES
from tests.support.driver import click, dialog, named, pick, turn_to, type_into
from tests.support.homebrew import FRIGATE

pytestmark = pytest.mark.opens_on("Fleets")


def notes(path):
    with Campaign.open(path) as campaign:
        return [each.text for each in log.entries(campaign, log.Scope())]


@pytest.fixture
def writing(window):
    view = turn_to(window, "Fleets")
    view.tabs.setCurrentWidget(view.log)
    click(view.log, "Write…")
    return dialog(window)


def test_escape_closes_a_dialog_in_which_nothing_was_typed(writing):
    QTest.keyClick(writing, Qt.Key.Key_Escape)
    assert not writing.isVisible()


def test_no_number_of_escapes_throws_an_entry_away(window, writing):
    QTest.keyClicks(named(writing, "Entry"), "Raised the cape")
    for _ in range(4):
        QTest.keyClick(dialog(window), Qt.Key.Key_Escape)
    click(writing, "Write")
    assert notes(window.files.campaign.path) == ["Raised the cape"]


def test_an_entry_is_thrown_away_on_request(window, writing):
    QTest.keyClicks(named(writing, "Entry"), "Raised the cape")
    QTest.keyClick(writing, Qt.Key.Key_Escape)
    click(dialog(window, QMessageBox), "Discard")
    path = window.files.campaign.path
    window.close()
    assert notes(path) == []


@pytest.mark.parametrize("text", ["Raised the cape", "x" * MAX_NOTES + "y"], ids=["short", "long"])
def test_an_open_entry_is_written_if_the_window_is_closed(window, writing, text):
    named(writing, "Entry").setPlainText(text)
    type_into(named(writing, "Day"), "900", enter=False)
    path = window.files.campaign.path
    assert window.close()
    assert "".join(reversed(notes(path))) == text


def test_half_typed_names_are_stored_if_the_window_is_closed(window, yard):
    path = window.files.campaign.path
    type_into(yard.editor.name, "Plover", enter=False)
    click(turn_to(window, "Fleets"), "New fleet…")
    type_into(named(dialog(window), "Name"), "Channel", enter=False)
    window.close()
    with Campaign.open(path) as campaign:
        assert "Plover" in [each.name for each in library.designs(campaign).values()]
        assert [each.name for each in fleets.fleets(campaign)] == ["Channel"]


def test_no_money_moves_for_a_form_that_was_never_confirmed(window):
    path, fleet_id = window.files.campaign.path, fleets.add_fleet(window.files.campaign, "Home")
    view = turn_to(window, "Fleets")
    view.tabs.setCurrentWidget(view.ledger)
    click(view.ledger, "Income…")
    for box in dialog(window).findChildren(QLineEdit):
        type_into(box, "12", enter=False)
    window.close()
    with Campaign.open(path) as campaign:
        assert not ledger.treasury(campaign, fleet_id)


def test_a_held_rule_waits_for_the_next_start_and_the_sound_edits_are_stored(window, start):
    def box(label):
        return named(rules.editor, label, QLineEdit)

    path, rules = window.files.campaign.path, turn_to(window, "Rules")
    type_into(box("Hull points"), "0")
    type_into(box("Name"), "Razee", enter=False)
    window.close()

    window = start(path)
    assert "Rules holds 1 change" in window.statusBar().currentMessage()
    stored = FRIGATE.find(window.files.campaign.rulebook)
    assert (stored.name, stored.values["hull_points"]) == ("Razee", 15)
    rules = turn_to(window, "Rules")
    assert (box("Hull points").text(), rules.editor.verdict.isVisible()) == ("0", True)
    click(rules, "Discard")
    pick(window.menuBar(), "Edit", "Undo discard the held change")
    assert box("Hull points").text() == "0"
    click(rules, "Discard")
    window.close()
    assert not turn_to(start(path), "Rules").amendments.held
