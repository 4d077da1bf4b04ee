"""The armour that a Steel gun meets, set in the Rules view."""

from PySide6.QtWidgets import QComboBox

from tests.support.driver import choose, click_row, named, turn_to


def test_it_is_chosen_in_the_rules_view(window):
    view = turn_to(window, "Rules")
    choose(view.ruleset, "Steel")
    click_row(view.tables, "Guns")
    choose(named(view.editor, "Armour met", QComboBox), "Deck")
    assert view.key.find(view.campaign.rulebook).values["armour"] == "deck"
