import shutil

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QComboBox, QLineEdit

from designer.campaign import library
from designer.campaign.fleet import fleets
from designer.campaign.rulebook.consequences import Harm
from designer.cli.main import main
from designer.rules.homebrew import EntryKey, homebrew_in
from designer.rules.registry import RULESETS
from designer.ui.manual.window import ManualWindow
from designer.ui.rules.marks import MARKS
from designer.ui.ship_widgets.harm_table import harm_table
from tests.support import driver
from tests.support.driver import (
    PATIENCE,
    choose,
    click,
    click_row,
    dialog,
    named,
    new_design,
    pick,
    turn_to,
)
from tests.support.homebrew import CATAPULT, FRIGATE
from tests.support.ships import AWKWARD_NAMES, stock

pytestmark = pytest.mark.opens_on("Rules")


@pytest.fixture
def rules(window):
    return turn_to(window, "Rules")


def enter(rules, label, text):
    driver.type_into(named(rules.editor, label, QLineEdit), text)


def add(rules, name, model):
    click(rules, "Add…")
    form = dialog(rules.window())
    choose(named(form, "Start from", QComboBox), model)
    driver.type_into(named(form, "Name", QLineEdit), name, enter=False)
    click(form, "Add")


def stored(rules, key):
    return key.find(rules.campaign.rulebook).values


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_number_of_every_table_is_on_show_with_its_origin(rules, ruleset, qtmodeltester):
    choose(rules.ruleset, ruleset.about.name)
    for table in ruleset.about.tables:
        click_row(rules.tables, table.label)
        entries = rules.campaign.rulebook[ruleset.about.id].catalogue.tables[table.key]
        assert rules.grid.cells.rows == list(entries.values())
        for column, field in enumerate(table.fields, start=1):
            marks = {each: MARKS[entry.origins[field.key]] for each, entry in entries.items()}
            shown = [rules.grid.cells.cell(row, column).mark.sign for row in range(len(entries))]
            assert shown == list(marks.values())
            assert rules.editor.form.editors[field.key].isVisible()
            assert rules.editor.form.marks[field.key].text() == marks[rules.key.id]
    qtmodeltester.check(rules.grid.model())


def test_an_edit_is_stored_marked_undone_in_view_and_reset(window, rules, qtbot):
    enter(rules, "Hull points", "18")
    assert stored(rules, FRIGATE)["hull_points"] == 18
    assert rules.editor.form.marks["hull_points"].text() == "★"
    assert len(rules.editor.picture.plan.deck.slots) == 12
    click_row(rules.tables, "Engines")
    turn_to(window, "Fleets")
    pick(window.menuBar(), "Edit", "Undo change Frigate")
    qtbot.waitUntil(lambda: rules.isVisible() and rules.key == FRIGATE)
    assert named(rules.editor, "Hull points", QLineEdit).text() == "15"
    pick(window.menuBar(), "Edit", "Redo change Frigate")
    enter(rules, "Name", "Razee")
    click(rules, "Reset")
    assert FRIGATE.find(rules.campaign.rulebook) == FRIGATE.stock


@pytest.mark.parametrize(
    ("label", "typed", "words"),
    [
        ("Full crew", "0", "Full crew: '0' is outside the range 1 to 40"),
        ("Long range, from hex", "11", "Long range, from hex: 11 leaves a gap"),
        ("Shrapnel", "1000000d6", "Shrapnel: '1000000d6' is out of range"),
        ("Weight, lb", "1,5,0", "Weight, lb: '1,5,0' is not a number"),
        ("Name", "light CATAPULT", "Name: the Sail engines already include Light catapult"),
        ("Name", " ", "name cannot be empty"),
    ],
)
def test_a_bad_value_is_held_with_its_field_named(rules, label, typed, words):
    rules.turn_to(CATAPULT)
    before = named(rules.editor, label, QLineEdit).text()
    enter(rules, label, typed)
    assert words in rules.editor.verdict.text()
    assert not rules.editor.apply_button.isVisible()
    assert not rules.campaign.history.done
    click(rules.editor, "Discard")
    assert named(rules.editor, label, QLineEdit).text() == before


def test_numbers_that_must_move_together_are_stored_once_they_agree(rules):
    rules.turn_to(CATAPULT)
    enter(rules, "Medium range, to hex", "10")
    for row in (0, 3):
        rules.grid.selectRow(row)
    assert rules.grid.cells.cell(3, 0).mark.sign == "✎"
    enter(rules, "Shrapnel", "2D6 + 2")
    enter(rules, "Long range, from hex", "11")
    changes = {"medium_to": 10, "long_from": 11, "shrapnel": "2d6+2"}
    assert stored(rules, CATAPULT) == CATAPULT.stock.values.updated(changes)
    assert len(rules.campaign.history.done) == 1


@pytest.mark.parametrize("ships", [1, 150], ids=["at once", "in a thread"])
def test_what_a_change_makes_illegal_is_shown_before_it_is_applied(rules, qtbot, ships):
    fleets.add_ships(rules.campaign, "Red", [("<b>x</b>", stock("Resolute"))] * ships)
    enter(rules, "Berths", "91")
    qtbot.waitUntil(lambda: stored(rules, FRIGATE)["berths"] == 91, timeout=PATIENCE)
    enter(rules, "Hull points", "12")
    qtbot.waitUntil(rules.editor.harm.isVisible, timeout=PATIENCE)
    assert [line[:2] for line in rules.editor.harm.as_text()].count(["<b>x</b>", "Red"]) == ships
    assert stored(rules, FRIGATE)["hull_points"] == 15
    click(rules.editor, "Apply anyway")
    assert stored(rules, FRIGATE)["hull_points"] == 12
    assert stock("Resolute") in library.designs(rules.campaign).values()


def test_copies_with_awkward_names_can_be_made_and_deleted_with_every_view_open(window, rules):
    for name in AWKWARD_NAMES:
        add(rules, name, "Yawl")
        assert (
            rules.grid.currentIndex().data()
            == named(rules.editor, "Name", QLineEdit).text()
            == name
        )
    click_row(rules.tables, "Engines")
    click(rules, "Copy…")
    click(dialog(window), "Add")
    assert rules.grid.currentIndex().data() == "Small ballista 2"
    titles = [window.tabs.tabText(index) for index in range(window.tabs.count())]
    for title in titles:
        turn_to(window, title)
    click(turn_to(window, "Rules"), "Delete")
    for title in titles:
        turn_to(window, title)
    assert [e.name for e in homebrew_in(rules.campaign.rulebook).values()] == list(AWKWARD_NAMES)


def test_the_whole_ruleset_is_reset_after_a_preview_and_added_entries_stay(window, rules, qtbot):
    enter(rules, "Berths", "91")
    add(rules, "Razee", "Frigate")
    pick(window.menuBar(), "Rules", "Reset the whole ruleset…")
    preview = dialog(window)
    qtbot.waitUntil(preview.ok.isEnabled, timeout=PATIENCE)
    assert preview.items.as_text()[1:] == [["Replace", "Sail hulls", "Frigate", "Berths 91 → 90"]]
    click(preview, "Reset")
    assert [entry.name for entry in homebrew_in(rules.campaign.rulebook).values()] == ["Razee"]


def test_a_new_hull_and_weapon_are_mounted_fought_printed_and_found_on_another_computer(
    window, rules, start, qtbot, tmp_path, monkeypatch
):
    add(rules, "Büffel", "Carrack")
    enter(rules, "Hull points", "21")
    assert rules.editor.caption.text() == "Hardpoints: 7 port, 7 starboard."
    click_row(rules.tables, "Engines")
    add(rules, "AC/20", "Heavy catapult")
    enter(rules, "Hardpoints", "3")

    yard = turn_to(window, "Shipyard")
    new_design(yard, "Büffel")
    driver.type_into(yard.editor.name, "=1+1")
    driver.mount(yard, "AC/20", "port", 0)
    driver.mount(yard, "AC/20", "port", 4)
    armed, file = yard.design, tmp_path / "own.ship.toml"
    assert [(m.position, m.weapon) for m in armed.mounts] == [("port", "ac-20")] * 2
    pick(window.menuBar(), "Design", "Save as a file…")
    driver.choose_file(window, file)

    def chance_in(window):
        duel = turn_to(window, "Duel")
        pick(duel.panel.sides[0].picker, "Sail designs", "=1+1")
        pick(duel.panel.sides[1].picker, "Sail designs", "Sea Wolf")
        driver.type_into(duel.panel.seed, "7")
        with qtbot.waitSignal(duel.job.finished, timeout=PATIENCE):
            click(duel, "Fight")
        return duel.results.chance(0).value

    before = chance_in(window)
    turn_to(window, "Rules")
    enter(rules, "Rounds to load", "1")
    after = chance_in(window)
    assert after > before + 0.05
    turn_to(window, "Rules")
    click(rules, "Delete")
    assert "in use, by =1+1" in driver.dismiss(window)
    window.close()

    monkeypatch.setenv("HARDPOINT_HOME", str(tmp_path / "elsewhere"))
    (tmp_path / "stick").mkdir()
    window = start(shutil.copy(tmp_path / "window.hardpoint", tmp_path / "stick" / "c.hardpoint"))
    assert turn_to(window, "Shipyard").design == armed
    assert chance_in(window) == after
    assert main(["sheet", str(file), "-o", str(tmp_path / "own.pdf")]) == 0
    printed = PdfReader(tmp_path / "own.pdf").pages[0].extract_text()
    assert all(name in printed for name in ("=1+1", "Büffel", "AC/20"))


def test_a_long_name_leaves_room_for_the_reason_that_a_ship_is_harmed(qtbot):
    table = harm_table()
    qtbot.addWidget(table)
    table.resize(800, 100)
    table.show_rows([Harm("W" * 120, "W" * 120, "She has no hull.")])
    table.show()
    assert table.columnWidth(2) > 300


def test_the_manual_stands_beside_a_table_at_the_part_that_explains_it(window, rules, qtbot):
    def heading_on_show():
        return text.isVisible() and text.textCursor().block().text()

    window.resize(1920, 1000)
    text = rules.editor.text
    for table, heading in (
        ("weapons", "Weapons"),
        ("criticals", "Criticals"),
        ("yard", "The yard"),
    ):
        rules.turn_to(EntryKey("sky", table, ""))
        qtbot.waitUntil(lambda heading=heading: heading_on_show() == heading)
        assert rules.grid.verticalScrollBar().maximum() == 0
    text.anchorClicked.emit(QUrl("table.md"))
    assert window.findChild(ManualWindow).page.path.name == "table.md"
