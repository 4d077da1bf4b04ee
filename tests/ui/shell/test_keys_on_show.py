"""A key acts only on what can be seen."""

import pytest
from PySide6.QtWidgets import QLineEdit

from designer.campaign.fleet import fleets
from designer.campaign.yard import refits
from tests.support.driver import (
    add_ships,
    click,
    click_row,
    dialog,
    menu_item,
    named,
    pick,
    press,
    turn_to,
    type_into,
)
from tests.support.homebrew import FRIGATE
from tests.support.ships import stock


@pytest.fixture
def note(window):
    """Gives the fleet's note, whose writing is the campaign's last step."""
    campaign = window.files.campaign
    fleets.add_ships(campaign, "Home", [(name, stock("Resolute")) for name in ("Ajax", "Hero")])
    named(turn_to(window, "Fleets"), "Notes on the fleet").setPlainText("Owes the king")
    return lambda: fleets.fleets(campaign)[0].notes


def side_a(duel):
    return [each.name for each in duel.panel.setup.sides[0]]


def test_undo_in_duel_puts_the_ship_back_and_leaves_the_note(window, note):
    duel = turn_to(window, "Duel")
    side = duel.panel.sides[0]
    pick(side.picker, "Home", "The whole fleet")
    click_row(side.table, "Ajax")
    press(side.table, "Del")
    assert window.menus.undo.text() == "&Undo take out of Side A"
    steps = [("Ctrl+Z", ["Ajax", "Hero"]), ("Ctrl+Z", []), ("Ctrl+Y", ["Ajax", "Hero"])]
    for keys, expected in steps:
        press(duel.fight_button, keys)
        assert (side_a(duel), note(), duel.isVisible()) == (expected, "Owes the king", True)


def test_the_duels_steps_and_its_saved_encounters_are_undone_in_turn(window, note):
    duel = turn_to(window, "Duel")
    pick(duel.panel.sides[0].picker, "Home", "Ajax")
    pick(duel.panel.menu_button, "Save as…")
    click(dialog(window), "Save")
    add_ships(duel.panel.sides[0], "hero home")
    states = [([], 0), (["Ajax"], 0), (["Ajax"], 1), (["Ajax", "Hero"], 1)]
    for keys, expected in (("Ctrl+Z", states[-2::-1]), ("Ctrl+Y", states[1:])):
        for state in expected:
            press(duel.fight_button, keys)
            assert (side_a(duel), duel.panel.encounter.count()) == state


@pytest.mark.parametrize("title", ["Shipyard", "Duel", "Compare", "Range", "Rules"])
def test_the_key_first_turns_to_a_step_that_is_out_of_sight(window, note, title):
    turn_to(window, title)
    press(window.tabs, "Ctrl+Z")
    assert (note(), window.pages.view("Fleets").isVisible()) == ("Owes the king", True)
    assert window.statusBar().currentMessage() == "Press again to undo: edit a fleet's notes"
    press(window.tabs, "Ctrl+Z")
    assert note() == ""


def test_undo_in_rules_takes_back_the_held_change_and_not_the_one_before(window):
    rules = turn_to(window, "Rules")
    box = named(rules.editor, "Hull points", QLineEdit)
    type_into(box, "18")
    type_into(box, "0")
    for shown, stored in (("18", 18), ("15", 15)):
        press(box, "Ctrl+Z")
        now = FRIGATE.find(rules.campaign.rulebook).values["hull_points"]
        assert (box.text(), now, rules.amendments.held) == (shown, stored, {})


def test_a_ships_keys_sleep_behind_the_ledger_though_her_menu_has_been_opened(window, note):
    view = window.pages.view("Fleets")
    menu_item(window.menuBar(), "Fleet", "Yard", "Refit")
    for page, drafts in ((view.ledger, 0), (view.ships, 1)):
        view.tabs.setCurrentWidget(page)
        press(view.fleet_table, "Ctrl+R")
        assert len(refits.drafted_ship_ids(view.campaign)) == drafts
