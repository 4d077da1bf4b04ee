"""The welcome, the views that open on something, and the aids to designing. Nothing is fought."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from designer.campaign import library
from designer.campaign.history import Focus
from designer.model.design import Design
from designer.rules.registry import RULESETS, stock_rulebook
from designer.ui.kit.jobs import Job
from designer.ui.ship_widgets.weapon_figures import misfits, weapon_figures
from designer.ui.shipyard.holding import Holding
from designer.ui.workspace import Workspace
from tests.support import driver
from tests.support.driver import LEFT, choose, click, dialog, mount, pick, turn_to, type_into
from tests.support.ships import stock


@pytest.fixture(autouse=True)
def asked(monkeypatch):
    """The names of the work that was asked for, none of which is done."""
    names = []
    monkeypatch.setattr(Job, "start", lambda job, work, *_: names.append(work.__name__))
    monkeypatch.setattr(Workspace, "suggests_fights", True)
    return names


def welcome(window, ruleset):
    pick(window.menuBar(), "Help", "Welcome…")
    QTest.mouseClick(dialog(window).tiles[ruleset], LEFT)
    return dialog(window)


def show(window, name):
    designs = library.designs(window.files.campaign)
    window.pages.reveal(Focus(library.DESIGNS, next(n for n in designs if designs[n].name == name)))
    return window.pages.currentWidget()


def sides(duel):
    QApplication.processEvents()
    return [[each.name for each in side] for side in duel.panel.setup.sides]


def test_three_steps_lead_to_a_duel_of_ones_own(window, yard, asked):
    click(welcome(window, "sky"), "Design a Sky ship")
    driver.choose_hull(window, "Small")
    assert [each.text()[0] for each in yard.steps.captions] == ["✔", "2", "3"]
    mount(yard, "Onager", "fore", 0)
    click(yard, "Duel her now")
    assert sides(window.pages.currentWidget())[0] == [yard.design.name]
    assert asked.count("simulate") == 1
    assert yard.steps.isHidden()


def test_a_campaign_in_one_ruleset_offers_it_first_and_has_a_battle_ready(window, tmp_path):
    click(welcome(window, "steel"), "Start a Steel campaign…")
    driver.choose_file(window, tmp_path / "Atlantic.hardpoint")
    assert turn_to(window, "Shipyard").design.ruleset == "steel"
    click(turn_to(window, "Fleets"), "Add ship…")
    designs = driver.named(dialog(window), "Design", QComboBox)
    assert all("(Steel," in designs.itemText(line) for line in range(8))
    dialog(window).reject()
    click(welcome(window, "steel"), "Fight it")
    assert sides(window.pages.currentWidget())[1] == ["Black Thorn"]
    assert window.pages.currentWidget().panel.encounter.currentText().startswith("The raider")


def test_duel_and_compare_follow_the_present_design_until_the_user_chooses(window):
    def compared():
        return [each.design.name for each in turn_to(window, "Compare").table.rows]

    show(window, "Gadfly")
    assert sides(turn_to(window, "Duel")) == [["Gadfly"], ["Kestrel"]]
    assert compared() == ["Gadfly", "Hornet", "Kestrel", "Wayfarer"]
    show(window, "Bismarck")
    duel = turn_to(window, "Duel")
    assert sides(duel)[0] == ["Bismarck"]
    driver.add_ships(duel.panel.sides[0], "Cossack")
    assert "Bismarck" in compared()
    driver.tick(window.pages.currentWidget().choices, "Ajax")
    show(window, "Gadfly")
    assert sides(turn_to(window, "Duel"))[0] == ["Bismarck", "Cossack"]
    assert {"Ajax", "Bismarck"} < set(compared())


def test_weapons_are_searched_sorted_and_mounted_by_their_place_in_the_list(window):
    yard = show(window, "Midge")
    choose(yard.weapons.order, "Price")
    type_into(yard.weapons.search, "small slot")
    weapons = yard.editor.draft.rules.catalogue.weapons
    prices = [weapons[each].values["price"] for each in yard.weapons.listed()]
    assert len(prices) == 4
    assert prices == sorted(prices, reverse=True)
    driver.press(yard.editor.deck, "4")
    assert [each.weapon for each in yard.design.mounts] == yard.weapons.listed()[3:]


@pytest.mark.parametrize("name", ["Resolute", "Long Goodbye", "Belfast"])
def test_a_weapon_is_dimmed_just_when_the_deck_has_no_free_place_for_it(name):
    full = stock(name)
    rules, design = stock_rulebook()[full.ruleset], full.without(full.mounts[-1].id)
    assert set(misfits(rules, design)) == {
        each
        for each in rules.catalogue.weapons
        if not Holding(rules, design, each).first_free_place()
    }


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_weapon_has_every_figure_even_on_a_hull_too_small_for_it(ruleset):
    rules = stock_rulebook()[ruleset]
    bare = Design("Bare", ruleset, next(iter(rules.catalogue.hulls)))
    assert misfits(rules, bare)
    damage, *others = weapon_figures(rules, bare.hull).values()
    assert all(damage(each) > 0 for each in rules.catalogue.weapons)
    assert all(figure(each) is not None for figure in others for each in rules.catalogue.weapons)


def test_the_gauges_follow_an_edit_and_small_weapons_are_named_apart(window):
    yard = show(window, "Hedgehog")
    assert [each.text for each in yard.editor.deck.weapon_names()] == ["Small ballista"]
    assert yard.editor.gauges.gauges[0].text == "10 / 10"
    driver.press(yard.editor.deck, "Del")
    assert yard.editor.gauges.gauges[0].text == "8 / 10"
    deck = show(window, "Thunderhead").editor.deck
    named, weapons = deck.weapon_names(), deck.plan.rules.catalogue.weapons
    assert {each.text for each in named} == {weapons[m.weapon].name for m in yard.design.mounts}
    assert all(QRectF(deck.rect()).contains(each.box) for each in named)
    assert not any(a.box.intersects(b.box) for a in named for b in named if a is not b)
