"""The Rules tables used as a spreadsheet, and compared with the stock ones."""

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QScrollArea

from designer.rules.homebrew import EntryKey, homebrew_in
from tests.support import driver
from tests.support.driver import PATIENCE, choose, click, dialog, named, pick, press, turn_to
from tests.support.homebrew import CATAPULT, FRIGATE, from_an_earlier_version

pytestmark = pytest.mark.opens_on("Rules")

LIGHT = CATAPULT._replace(id="light-catapult")
Key = Qt.Key


@pytest.fixture
def rules(window):
    return turn_to(window, "Rules")


@pytest.fixture
def previewed(window, qtbot):
    def wait():
        preview = dialog(window)
        qtbot.waitUntil(lambda: not preview.job.running, timeout=PATIENCE)
        return preview

    return wait


def go_to(rules, key, label):
    rules.turn_to(key)
    QApplication.processEvents()
    grid = rules.grid
    column = [field.label for field in grid.cells.fields].index(label)
    index = grid.cells.index(grid.currentIndex().row(), column)
    grid.scrollTo(index)
    QTest.mouseClick(grid.viewport(), driver.LEFT, pos=grid.visualRect(index).center())
    grid.setFocus()


def keys(rules, *strokes):
    for stroke in strokes:
        for key in stroke if isinstance(stroke, str) else [stroke]:
            QTest.keyClick(rules.window().focusWidget(), key)
            QApplication.processEvents()


def paste(rules, text):
    QApplication.clipboard().setText(text)
    press(rules.grid, "Ctrl+V")


def stored(rules, key):
    return key.find(rules.campaign.rulebook).values


def test_cells_are_typed_over_and_left_by_tab_enter_and_the_arrows(rules):
    go_to(rules, LIGHT, "Full crew")
    keys(rules, "6", Key.Key_Tab, "3", Key.Key_Right, "4", Key.Key_Return, "5", Key.Key_Left)
    keys(rules, "7", Key.Key_Escape, Key.Key_Left, Key.Key_F2, Key.Key_Home, "1", Key.Key_Up)
    assert stored(rules, LIGHT) == LIGHT.stock.values.updated(
        {"crew": 6, "least_crew": 3, "load": 4}
    )
    assert stored(rules, CATAPULT) == CATAPULT.stock.values.updated({"load": 5, "crew": 18})
    assert named(rules.editor, "Full crew", QLineEdit).text() == "6"


def test_a_bad_cell_is_held_in_place_until_it_is_mended(window, rules):
    go_to(rules, LIGHT, "Shrapnel")
    keys(rules, "4-13", Key.Key_Return)
    assert "Light catapult, Shrapnel: '4-13' could be" in window.statusBar().currentMessage()
    assert rules.grid.currentIndex().data() == "4-13"
    keys(rules, "3-18", Key.Key_Return)
    assert (stored(rules, LIGHT)["shrapnel"], rules.key) == ("3d6", CATAPULT)


def test_a_choice_is_typed_a_cell_blanked_and_a_row_added_and_deleted(rules):
    go_to(rules, CATAPULT, "Icon")
    keys(rules, Key.Key_F2, "s", Key.Key_Tab, "Onager", Key.Key_Return)
    onager = CATAPULT._replace(id="onager")
    assert stored(rules, onager) == CATAPULT.stock.values.updated({"icon": "small-ballista"})
    go_to(rules, onager, "Skipping")
    press(rules.grid, "Del")
    assert stored(rules, onager)["skipping"] == ""
    go_to(rules, onager, "Name")
    press(rules.grid, "Del")
    assert not onager.find(rules.campaign.rulebook)


def test_ten_weapons_are_pasted_in_one_step_after_a_preview(window, rules, previewed):
    rules.turn_to(CATAPULT)
    row = "\t1\t3\t2\t2\t1\t4\t1\t5\t8\t0\t9\t14\t-1\t3-18\t\t1d6\t1,250\t4.5\t{}\t0.5\r\n"
    go_to(rules, CATAPULT, "Name")
    paste(rules, "".join(f"Scorpion {n}{row.format(100 + n)}" for n in range(10)))
    preview = previewed()
    assert "adds 10 rule entries" in preview.summary.text()
    assert not homebrew_in(rules.campaign.rulebook)
    click(preview, "Paste")
    added = [entry.values for entry in homebrew_in(rules.campaign.rulebook).values()]
    assert [(v["price"], v["direct_hit"], v["weight_lb"]) for v in added] == [
        (100 + n, "3d6", 1250) for n in range(10)
    ]
    assert rules.grid.currentIndex().data() == "Scorpion 0"
    pick(window.menuBar(), "Edit", "Undo paste into the Sail engines")
    assert not homebrew_in(rules.campaign.rulebook)


def test_a_paste_that_lacks_columns_is_refused_until_a_model_is_chosen(rules, previewed):
    rules.turn_to(CATAPULT)
    paste(rules, "Price\tName\n900\tBombard\n")
    preview = previewed()
    assert "Row 2, Hardpoints: a new entry needs this" in preview.bar.message.text()
    assert not preview.ok.isEnabled()
    choose(preview.like, "Heavy catapult")
    click(previewed(), "Paste")
    assert stored(rules, rules.key) == CATAPULT.stock.values.updated({"price": 900})


def test_copied_cells_paste_into_another_row(rules, previewed):
    go_to(rules, LIGHT, "Full crew")
    press(rules.grid, "Shift+Right")
    press(rules.grid, "Ctrl+Shift+C")
    assert QApplication.clipboard().text() == "Name\tFull crew\tLeast crew\nLight catapult\t4\t2\n"
    press(rules.grid, "Ctrl+C")
    go_to(rules, CATAPULT, "Full crew")
    press(rules.grid, "Ctrl+V")
    click(previewed(), "Paste")
    assert stored(rules, CATAPULT)["crew"] == 4


def test_a_table_goes_out_with_a_decimal_comma_and_finds_its_way_back(
    window, rules, previewed, tmp_path, request
):
    request.addfinalizer(lambda before=QLocale(): QLocale.setDefault(before))  # noqa: B008
    QLocale.setDefault(QLocale("de_DE"))
    file = tmp_path / "engines.csv"
    rules.turn_to(CATAPULT)
    pick(window.menuBar(), "Rules", "Export this table as CSV…")
    driver.choose_file(window, file)
    file.write_bytes(file.read_bytes().replace(b';"4,5";', b";5,5;"))
    turn_to(window, "Shipyard")
    pick(window.menuBar(), "File", "Import…")
    driver.choose_file(window, file)
    click(previewed(), "Import")
    assert stored(rules, CATAPULT._replace(id="small-ballista"))["shot_lb"] == 5.5


def test_the_form_fits_a_small_window_and_tab_goes_through_it_in_order(window, rules, qtbot):
    window.resize(1093, 580)
    for key in (CATAPULT, EntryKey("steel", "hulls", "")):
        rules.turn_to(key)
        qtbot.wait(20)
        assert window.size().toTuple() == (1093, 580)
        assert not rules.editor.findChild(QScrollArea).horizontalScrollBar().maximum()
        rules.editor.name.setFocus()
        for field in key.declared.fields:
            keys(rules, Key.Key_Tab)
            assert window.focusWidget().accessibleName() == field.label


def test_escape_and_the_last_tab_leave_the_grid(window, rules):
    go_to(rules, FRIGATE, "Price")
    keys(rules, Key.Key_Escape)
    assert window.focusWidget() is rules.editor.name.control
    press(rules.grid, "Ctrl+End")
    keys(rules, Key.Key_Tab, Key.Key_Tab)
    assert rules.editor.isAncestorOf(window.focusWidget())


def test_newer_stock_numbers_are_taken_entry_by_entry(window, rules, previewed):
    from_an_earlier_version(rules.campaign, FRIGATE, {"price": 0}, own={"berths": 91})
    from_an_earlier_version(rules.campaign, CATAPULT, {"price": 0})
    click(rules, "↻ 2 newer numbers…")
    comparison = dialog(window)
    frigate, catapult = map(comparison.tree.topLevelItem, range(2))
    assert [frigate.child(0).text(n) for n in range(4)] == ["Berths", "91", "90", "You set it"]
    catapult.setCheckState(0, Qt.CheckState.Unchecked)
    click(comparison, "Take…")
    click(previewed(), "Take")
    assert stored(rules, FRIGATE) == FRIGATE.stock.values.updated({"berths": 91})
    assert stored(rules, CATAPULT)["price"] == 0
    assert rules.compare_button.text() == "↻ 1 newer number…"
