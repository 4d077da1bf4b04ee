from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from designer.campaign import house_rules, library
from designer.campaign.fleet import fleets
from designer.campaign.ship import Standing
from designer.exchange.stock_designs import stock_designs
from designer.model.design import Design
from designer.rules.homebrew import EntryKey
from designer.ui.duel.ship_search import ShipSearch
from designer.ui.fleets.ship_table import ShipTable
from designer.ui.kit.tables.cell_order import cell_key
from designer.ui.kit.tables.check_list import CheckList
from designer.ui.kit.tables.table import Column, Table
from tests.support import driver
from tests.support.books import enlist, hurt
from tests.support.driver import click, click_row, dialog, pick, press, turn_to, type_into

pytestmark = pytest.mark.opens_on("Fleets")

CTRL = Qt.KeyboardModifier.ControlModifier
NAMES = ["Cutter 10", "Zephyr", "Éclair", "Cutter 2", "Widow\u2019s Kiss"]


def click_heading(table, column):
    header = table.horizontalHeader()
    middle = header.sectionViewportPosition(column) + header.sectionSize(column) // 2
    QTest.mouseClick(header.viewport(), driver.LEFT, pos=QPoint(middle, header.height() // 2))


def shown(table, column=0):
    return [cells[column] for cells in table.as_text()[1:]]


def names(campaign):
    return [design.name for design in library.designs(campaign).values()]


@pytest.fixture
def campaign(window):
    campaign = window.files.campaign
    stock = list(library.designs(campaign))
    for name in NAMES:
        library.add_design(campaign, Design(name, "sail", "frigate"))
    library.delete_design(campaign, *stock)
    return campaign


@pytest.fixture
def cutters(yard, campaign):
    click_row(yard.library.table, "Cutter 2")
    click_row(yard.library.table, "Cutter 10", CTRL)
    return yard.library.table


def test_a_heading_sorts_up_then_down_then_not_at_all(qtbot):
    sums = ["1,250 gp", "−400 gp", "", "90.50 gp"]
    table = Table("Sums", [Column("Sum", str, numeric=True, wide=True)])
    qtbot.addWidget(table)
    table.show()
    table.show_rows(sums, lambda each: each == "1,250 gp")
    rising = ["−400 gp", "90.50 gp", "1,250 gp", ""]
    for expected in (rising, rising[::-1], sums):
        click_heading(table, 0)
        assert (shown(table), table.selected(), table.rows) == (expected, ["1,250 gp"], sums)


@pytest.mark.parametrize("column", range(1, 6))
def test_a_fleet_sorts_by_what_its_cells_say_even_after_a_rule_changes(window, campaign, column):
    for number, design in enumerate(stock_designs()[::-1]):
        ship = enlist(campaign, design, f"Ship {number}")
        if number % 3:
            hurt(campaign, ship, {"hull": number % 3}, list(Standing)[number % 5 % 3])
        elif design.ruleset == "sail":
            hurt(campaign, ship, {"sailors" if number % 2 else "mast-1": 1})
    frigate = EntryKey("sail", "hulls", "frigate")
    entry = frigate.find(campaign.rulebook)
    cheap = replace(entry, values=entry.values.updated({"price": 1000, "sailing_crew": 2}))
    house_rules.change_entry(campaign, frigate, cheap)
    window.resize(1920, 1000)
    table = turn_to(window, "Fleets").findChild(ShipTable)
    click_heading(table, column)
    keys = [cell_key(text, numeric=column > 2) for text in shown(table, column)]
    keys = [key[1] if column > 2 else key for key in keys]
    assert len(keys) == len(stock_designs())
    assert keys == sorted(keys)


def test_the_library_is_in_a_readers_order_and_is_searched_from_a_plain_keyboard(yard, campaign):
    table = yard.library.table
    assert shown(table) == ["Cutter 2", "Cutter 10", "Éclair", NAMES[-1], "Zephyr"]
    for typed, found in (("eclair", "Éclair"), ("widow's", NAMES[-1])):
        type_into(yard.library.search, typed, enter=False)
        assert shown(table) == [found]


def test_ships_for_a_fight_are_searched_from_a_plain_keyboard_too(yard, campaign):
    finder = ShipSearch(yard, campaign, "sail", 0, lambda side, picks: "")
    finder.open()
    for typed, found in (("eclair", "Éclair"), ("widow's", NAMES[-1])):
        type_into(finder.search, typed, enter=False)
        assert shown(finder.table) == [found]
    finder.accept()


def test_a_sorted_fleet_acts_on_the_ship_that_was_clicked(window, campaign):
    hulls = ["frigate", "yawl", "frigate", "yawl", "frigate"]
    built = [(name, Design(hull, "sail", hull)) for name, hull in zip(NAMES, hulls, strict=True)]
    fleets.add_ships(campaign, "Home", built)
    table = turn_to(window, "Fleets").ship_table
    click_heading(table, 3)
    assert shown(table, 1) == sorted(hulls, reverse=True)
    click_heading(table, 0)
    click_row(table, "Cutter 10")
    press(table, "Del")
    assert shown(table) == ["Cutter 2", "Éclair", NAMES[-1], "Zephyr"]
    assert table.current().name == "Éclair"


def test_del_spares_a_design_that_the_search_hides(yard, campaign):
    click_row(yard.library.table, "Zephyr")
    type_into(yard.library.search, "eclair", enter=False)
    press(yard.library.table, "Del")
    assert len(names(campaign)) == len(NAMES)
    click_row(yard.library.table, "Éclair")
    press(yard.library.table, "Del")
    assert set(NAMES) - set(names(campaign)) == {"Éclair"}


def test_del_takes_only_those_of_the_selection_that_are_on_show(yard, campaign, cutters):
    type_into(yard.library.search, "cutter 10", enter=False)
    press(cutters, "Del")
    assert set(NAMES) - set(names(campaign)) == {"Cutter 10"}


def test_shift_and_arrows_extend_the_selection(yard, campaign):
    click_row(yard.library.table, "Zephyr")
    for _ in range(2):
        press(yard.library.table, "Shift+Up")
    assert [each.name for each in yard.library.table.selected()] == ["Éclair", NAMES[-1], "Zephyr"]


def test_several_are_duplicated_and_deleted_in_one_step_each(campaign, cutters):
    press(cutters, "Ctrl+D")
    assert [each.name for each in cutters.selected()] == ["Cutter 3", "Cutter 11"]
    press(cutters, "Del")
    assert sorted(names(campaign)) == sorted(NAMES)
    for count in (7, 5):
        press(cutters, "Ctrl+Z")
        assert len(names(campaign)) == count


@pytest.mark.parametrize(
    ("command", "suffix"),
    [(["Save as a file…"], ".ship.toml"), (["Export", "Save deck plan as SVG…"], ".svg")],
)
def test_several_are_saved_in_a_folder_and_replace_nothing(
    qtbot, window, cutters, tmp_path, command, suffix
):
    (folder := tmp_path / "out").mkdir()
    (folder / f"cutter-2{suffix}").write_text("mine")
    pick(window.menuBar(), "Design", *command)
    driver.choose_file(window, folder)
    qtbot.waitUntil(lambda: "Saved 2 files" in window.statusBar().currentMessage())
    stems = {each.name.removesuffix(suffix) for each in folder.iterdir()}
    assert stems == {"cutter-2", "cutter-2-2", "cutter-10"}
    assert (folder / f"cutter-2{suffix}").read_text() == "mine"


def test_several_join_a_fleet_together(window, campaign, cutters):
    pick(window.menuBar(), "Design", "Add to fleet…")
    click(dialog(window), "Add them")
    (fleet,) = fleets.fleets(campaign)
    assert [ship.name for ship in fleets.ships(campaign, fleet.id)] == ["Cutter 2", "Cutter 10"]


def test_several_are_printed_together(window, cutters, monkeypatch):
    from designer.drawing.sheets import printout

    printed, real = [], printout.printout_of
    monkeypatch.setattr(printout, "printout_of", lambda ships: printed.extend(ships) or real(ships))
    pick(window.menuBar(), "File", "Print…")
    dialog(window).reject()
    assert [ship.name for ship in printed] == ["Cutter 2", "Cutter 10"]


@pytest.mark.parametrize("x", [10, 60], ids=["box", "words"])
def test_a_click_anywhere_on_a_line_ticks_it_once(qtbot, x):
    names = CheckList[str]("Names")
    qtbot.addWidget(names)
    names.offer((name, name) for name in NAMES)
    names.show()
    point = QPoint(x, names.visualItemRect(names.item(1)).center().y())
    for ticked in (["Zephyr"], []):
        QTest.mouseClick(names.viewport(), driver.LEFT, pos=point)
        assert names.ticked() == ticked
