"""Fitting a ship, by mouse and by keyboard."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QMenu

from designer.campaign import library
from designer.rules.registry import stock_rulebook
from designer.ui.shipyard.deck_view import DeckView
from designer.ui.shipyard.holding import Drop
from tests.support import driver
from tests.support.driver import (
    LEFT,
    click,
    click_row,
    dialog,
    drag,
    mount,
    new_design,
    pick,
    place_point,
    press,
    type_into,
    weapon_point,
)
from tests.support.ships import AWKWARD_NAMES, design, stock


@pytest.fixture
def frigate(yard):
    new_design(yard, "Frigate")
    return yard


def side(yard, position):
    return [(each.slot, each.weapon.split("-")[0]) for each in yard.design.at(position)]


def line(yard):
    return yard.editor.arming.line.text()


def undo_text(window):
    return driver.plain(window.menus.undo.text())


def test_drag_to_mount_move_swap_and_remove(frigate):
    deck, weapons = frigate.editor.deck, frigate.weapons
    drag(
        weapons.viewport(),
        weapon_point(weapons, "Heavy catapult"),
        deck,
        place_point(deck, "port", 4),
    )
    assert side(frigate, "port") == [(3, "heavy")]
    assert deck.plan.plates[0].box.width() > 2
    mount(frigate, "Small ballista", "starboard", 0)
    drag(deck, place_point(deck, "starboard", 0), deck, place_point(deck, "starboard", 2))
    assert side(frigate, "starboard") == [(2, "small")]
    drag(deck, place_point(deck, "starboard", 2), deck, place_point(deck, "port", 3))
    assert (side(frigate, "port"), side(frigate, "starboard")) == ([(3, "small")], [(2, "heavy")])
    drag(deck, place_point(deck, "port", 3), deck, QPoint(20, 30))
    assert side(frigate, "port") == []


def test_engines_slide_to_make_room_for_a_pair(frigate):
    for slot in (1, 3):
        mount(frigate, "Small ballista", "port", slot)
    ids = {each.id for each in frigate.design.mounts}
    mount(frigate, "Heavy catapult", "port", 2)
    assert side(frigate, "port") == [(1, "small"), (2, "heavy"), (4, "small")]
    assert ids < {each.id for each in frigate.design.mounts}


def test_everything_by_keyboard(frigate):
    deck, weapons = frigate.editor.deck, frigate.weapons
    weapons.setCurrentRow(0)
    for keys in ("Down", "Return"):
        press(weapons, keys)
    assert deck.hasFocus()
    for keys in ("Down", "Return"):
        press(deck, keys)
    assert side(frigate, "starboard") == [(0, "large")]
    for keys in ("Return", "Up", "Left", "Return", "Down", "3"):
        press(deck, keys)
    assert (side(frigate, "port"), side(frigate, "starboard")) == ([(1, "large")], [(1, "light")])
    assert deck.accessibleName() == "Deck plan, starboard hardpoint 2: Light catapult"
    press(deck, "Backspace")
    assert side(frigate, "starboard") == []


def test_a_fifth_heavy_is_refused_in_the_games_words(frigate, window):
    pick(window.menuBar(), "Design", "Arm", "Fill port with", "Heavy catapult")
    pick(window.menuBar(), "Design", "Arm", "Mirror port to starboard")
    before = frigate.design
    mount(frigate, "Heavy catapult", "port", 4)
    assert "the two free hardpoints are on opposite sides" in line(frigate)
    assert frigate.design == before


def test_a_held_weapon_lights_its_places_and_previews_the_change(frigate, window):
    pick(window.menuBar(), "Design", "Arm", "Fill port with", "Heavy catapult")
    deck = frigate.editor.deck
    QTest.mouseClick(
        frigate.weapons.viewport(), LEFT, pos=weapon_point(frigate.weapons, "Heavy catapult")
    )
    lit = [
        s
        for s, drop in deck.holding.outcomes.items()
        if isinstance(drop, Drop) and drop.on_empty_place
    ]
    assert [slot.position for slot in lit] == ["starboard"] * 5
    QTest.mouseMove(deck, place_point(deck, "starboard", 1))
    assert (
        line(frigate)
        == "Damage a round +0.17 (starboard, range 5) · crew +8 · weight +4.05 t · cost +400 gp"
    )


def test_figures_follow_an_edit_and_show_their_working(frigate, qtbot):
    mount(frigate, "Heavy catapult", "port", 0)
    editor = frigate.editor
    qtbot.waitUntil(
        lambda: bool(editor.plot.data.series) and 0 < max(editor.plot.data.series[0].ys) < 0.2
    )
    full = max(editor.plot.data.series[0].ys)
    type_into(editor.details.mount_form.editors["crew"].control, "7")
    load = editor.details.mount_stats.figures["load_rounds"]
    assert load.text() == "5 rounds"
    assert "3 × 8 ÷ 7 hands, rounded up" in load.toolTip()
    assert "source" in load.toolTip()
    assert editor.verdict.stats.figures["crew"].text() == "26 / 90"
    assert "house" in editor.verdict.stats.figures["cost"].toolTip()
    qtbot.waitUntil(lambda: max(editor.plot.data.series[0].ys) == pytest.approx(full * 4 / 6))
    assert max(editor.plot.data.series[1].ys) == 0


def test_a_figure_that_differs_between_weapons_is_blank_until_one_is_typed(yard):
    original, details = yard.design, yard.editor.details
    details.setCurrentIndex(1)
    box = details.all_form.editors["crew"].control
    assert (box.text(), box.lineEdit().placeholderText()) == ("", "(mixed)")
    press(box, "Return")
    assert yard.design == original
    type_into(box, "0")
    assert {each.settings["crew"] for each in yard.design.mounts} == {0}
    press(box, "Ctrl+Z")
    assert (yard.design, box.text()) == (original, "")


def test_a_right_click_offers_to_mount_only_on_a_place(frigate):
    def first_item(point):
        QTest.mouseClick(deck, Qt.MouseButton.RightButton, pos=point)
        menu = deck.findChild(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly)
        menu.aboutToShow.emit()
        return next(each.text() for each in menu.actions() if each.text())

    deck = frigate.editor.deck
    assert first_item(place_point(deck, "port", 0)) == "Mount here"
    assert first_item(QPoint(5, 5)) == "Fill port with"


def test_a_bulk_edit_and_a_run_of_clicks_are_one_step_each(yard, window):
    original, details = yard.design, yard.editor.details
    details.setCurrentIndex(1)
    box = details.all_form.editors["thac0"].control
    for _ in range(3):
        press(box, "Down")
    assert {each.settings["thac0"] for each in yard.design.mounts} == {13}
    sharper = yard.design
    pick(window.menuBar(), "Design", "Arm", "Clear port")
    assert undo_text(window) == "Undo clear port"
    press(box, "Ctrl+Z")
    assert yard.design == sharper
    press(box, "Ctrl+Z")
    assert (yard.design, box.value(), window.menus.undo.isEnabled()) == (original, 16, False)
    press(box, "Ctrl+Y")
    assert yard.design == sharper


def test_a_smaller_hull_keeps_everything_and_each_error_leads_to_its_mount(yard):
    click_row(yard.library.table, "Resolute")
    before = yard.design
    driver.choose(yard.editor.hull, "Caravel")
    assert {each.id for each in yard.design.mounts} == {each.id for each in before.mounts}
    assert "Nothing was dropped" in line(yard)
    assert yard.editor.verdict.headline.text().startswith("✖ Illegal")
    assert ["✖ Resolute", "illegal"] in yard.library.table.as_text()
    problems = yard.editor.problems
    QTest.mouseClick(
        problems.viewport(), LEFT, pos=problems.visualItemRect(problems.item(0)).center()
    )
    assert yard.editor.deck.selected == yard.design.at("port")[1]
    driver.choose(yard.editor.hull, "Frigate")
    assert yard.design == before


def test_library_search_duplicate_rename_delete_and_undo(yard, window, qtbot):
    type_into(yard.library.search, "CARRACK ballista", enter=False)
    assert {"Fat Margin", "Sea Wolf"} <= {each.name for each in yard.library.table.rows}
    assert "Resolute" not in {each.name for each in yard.library.table.rows}
    click_row(yard.library.table, "Sea Wolf")
    press(yard.library.table, "Ctrl+D")
    assert yard.design.name == "Sea Wolf 2"
    type_into(yard.editor.name, "Sea Dog")
    press(yard.library.table, "Del")
    assert "Sea Dog" not in {each.name for each in library.designs(yard.campaign).values()}
    driver.turn_to(window, "Duel")
    pick(window.menuBar(), "Edit", "Undo delete Sea Dog")
    qtbot.waitUntil(lambda: yard.isVisible() and yard.design.name == "Sea Dog")


def test_an_empty_name_is_refused(yard, window):
    name = yard.design.name
    type_into(yard.editor.name, "  ")
    assert "cannot be empty" in driver.dismiss(window)
    assert yard.design.name == yard.editor.name.text() == name


def test_a_name_still_being_typed_is_kept_on_quitting(yard, window, start):
    type_into(yard.editor.name, "Half typed", enter=False)
    path = yard.campaign.path
    window.close()
    assert start(path).pages.view("Shipyard").design.name == "Half typed"


def test_an_emptied_library_says_what_to_do(yard):
    for each in library.designs(yard.campaign):
        library.delete_design(yard.campaign, each)
    assert any(
        "Choose New" in each.text() and each.isVisible() for each in yard.findChildren(QLabel)
    )
    press(yard.library.table, "Ctrl+N")
    click(dialog(yard.window()), "Design her")
    assert yard.editor.isVisible()


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_copy_and_paste_keep_any_name(yard, name):
    type_into(yard.editor.name, name)
    press(yard.editor.deck, "Ctrl+C")
    clipboard, first = QGuiApplication.clipboard(), yard.design
    clipboard.setText(f"Try her:\n```toml\n{clipboard.text()}```\n")
    press(yard.editor.deck, "Ctrl+V")
    assert yard.design.name == f"{name} 2"
    assert yard.design.mounts == first.mounts
    assert all(
        each.textFormat() != Qt.TextFormat.AutoText
        for each in yard.findChildren(QLabel)
        if name in each.text()
    )
    clipboard.clear()


def test_the_library_is_a_sound_item_model(yard, qtmodeltester):
    qtmodeltester.check(yard.library.table.model())
    assert yard.library.table.model().rowCount() >= 8


def test_the_damage_axis_shows_true_figures_in_every_ruleset(yard, qtbot):
    plot = yard.editor.plot
    axis = plot.canvas.y_axis
    for ruleset in ("Sky", "Sail", "Steel"):
        before = plot.data
        driver.choose(yard.library.ruleset, ruleset)
        qtbot.waitUntil(lambda before=before: plot.data != before)
        assert axis.autoSIPrefixScale == 1
    assert axis.tickStrings([0, 7.5e6], 1, 5e5) == ["0", "7.5M"]
    assert axis.tickStrings([0.1 * 3, 61_900], 1, 1) == ["0.3", "61,900"]


def test_a_weapons_tooltip_does_not_outlast_its_ship(qtbot):
    deck, rules = DeckView(), stock_rulebook()["sail"]
    qtbot.addWidget(deck)
    deck.show_ship(rules, stock("Resolute"))
    with qtbot.waitExposed(deck):
        deck.show()
    QTest.mouseMove(deck, deck.view().map(deck.plan.plates[0].box.center()).toPoint())
    qtbot.waitUntil(lambda: "catapult" in deck.toolTip())
    deck.show_ship(rules, design())
    assert deck.toolTip() == ""
