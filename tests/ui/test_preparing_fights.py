"""Rosters, saved encounters, and a fair fight that ends in a fight."""

import pytest

from designer.campaign import encounters
from designer.campaign.fleet import fleets
from designer.campaign.ship import SHIPS
from designer.model.values import Values
from designer.ui.search.fair_dialog import ask_fair_fight
from tests.support.driver import (
    add_ships,
    choose,
    click,
    click_row,
    dialog,
    pick,
    turn_to,
    type_into,
)
from tests.support.ships import stock

pytestmark = pytest.mark.opens_on("Duel")


@pytest.fixture
def campaign(window):
    made = window.files.campaign
    fleets.add_ships(made, "Home", [("Hero", stock("Resolute"))])
    fleets.add_ships(made, "Pirates", [("Shark", stock("Sea Wolf")), ("Gnat", stock("Gadfly"))])
    return made


def ship_named(campaign, name):
    everyone = (s for fleet in fleets.fleets(campaign) for s in fleets.ships(campaign, fleet.id))
    return next(ship for ship in everyone if ship.name == name)


@pytest.fixture
def fair(window, campaign, yard):
    hero = ship_named(campaign, "Hero")
    ask_fair_fight(
        yard, yard.workspace, [hero.combatant], (encounters.pick_of(hero),), Values(anchored=True)
    )
    return dialog(window)


def test_a_side_is_a_roster_with_quantities(window, campaign):
    side = turn_to(window, "Duel").panel.sides[0]
    assert add_ships(side, "GADF sail", 10).startswith("Side A has 10 ships, and side B 0")
    add_ships(side, "pirates whole")
    assert side.table.as_text()[1:] == [["10 ×", "Gadfly"], ["1 ×", "Shark"], ["1 ×", "Gnat"]]
    assert "the most is 20" in add_ships(side, "hedgehog", 9)
    assert "has her already" in add_ships(side, "shark")
    click_row(side.table, "Gadfly")
    for text, count in (("One more", 13), ("One fewer", 12), ("Take out", 2)):
        click(side, text)
        assert len(side.picks) == count


def test_an_encounter_says_when_it_is_changed_and_when_a_ship_has_changed_fleets(window, campaign):
    panel = turn_to(window, "Duel").panel
    pick(panel.sides[0].picker, "Home", "Hero")
    pick(panel.sides[1].picker, "Pirates", "Shark")
    pick(panel.menu_button, "Save as…")
    click(dialog(window), "Save")
    shark = ship_named(campaign, "Shark")
    fleets.rename_ship(campaign, shark.id, "Prize")
    assert not panel.caution.isVisible()
    click(panel, "At anchor")
    assert "Changed since it was saved" in panel.caution.text()
    click(panel, "At anchor")
    assert not panel.caution.isVisible()
    fleets.move_ships(campaign, [shark.id], ship_named(campaign, "Hero").fleet_id)
    assert panel.caution.text() == "⚠ Prize has moved to Home since this encounter was saved."
    pick(panel.menu_button, "Update Hero against Shark")
    assert not panel.caution.isVisible()


def test_a_fair_fight_from_a_fleet_opens_in_duel_with_the_same_figure(window, fair, settle):
    choose(fair.source, "Pirates")
    type_into(fair.count, "2")
    settle(fair.job)
    assert {row[0] for row in fair.table.as_text()[1:]} == {"Shark", "Gnat", "Shark, Gnat"}
    offer = fair.table.current()
    click(fair, "Open in Duel")
    duel = window.pages.currentWidget()
    settle(duel.job)
    assert duel.results.chance(0) == offer.results.chance(0)
    assert {pick.table for side in duel.panel.setup.sides for pick in side} == {SHIPS}


def test_a_fair_fight_goes_to_the_table(window, fair, settle):
    choose(fair.source, "Pirates")
    click(fair, "Search")
    settle(fair.job)
    pick(fair.uses, "Play at the table…")
    assert window.pages.currentWidget() is window.pages.view("Table")
    assert dialog(window) is not fair


def test_made_up_opponents_become_an_encounter_or_join_a_fleet(window, campaign, fair, settle):
    type_into(fair.count, "2")
    settle(fair.job)
    click_row(fair.table, "generated")
    offer = fair.table.current()
    pick(fair.uses, "Save as an encounter…")
    click(dialog(fair), "Save")
    ((_, setup),) = encounters.encounters(campaign).values()
    assert encounters.engagement_for(campaign, setup) == offer.results.engagement
    pick(fair.uses, "Add to a fleet…")
    click(dialog(fair), "Add")
    assert ship_named(campaign, f"{offer.design.name} 2").design.mounts == offer.design.mounts
