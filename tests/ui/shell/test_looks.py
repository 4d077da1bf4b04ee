"""Words are never cut without a mark, and pictures use the room that a screen has."""

from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from designer.model.condition import Combatant
from designer.model.design import Design
from designer.model.engagement import Engagement
from designer.rules.registry import RULESETS, stock_rulebook
from designer.ui.duel.odds_page import _length_data
from designer.ui.kit.dialogs import FormDialog
from designer.ui.kit.forms.form import FieldForm
from designer.ui.kit.forms.number_box import NumberBox
from designer.ui.kit.tables.chance_grid import ChanceGrid
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import Brief
from designer.ui.ship_widgets.hull_dialog import HullTable
from designer.ui.ship_widgets.stat_grid import StatSheet
from tests.support.driver import tick, turn_to

PLAN = "Stay where the enemy is weak, and fire only when it is cheap"


def on_show(qtbot, widget, width, height):
    qtbot.addWidget(widget)
    widget.resize(width, height)
    widget.show()
    QApplication.processEvents()
    return widget


def test_words_that_do_not_fit_end_in_an_ellipsis_and_the_tooltip_has_them_all(qtbot):
    brief = on_show(qtbot, Brief(1), 150, 20)
    brief.setText(PLAN)
    assert brief.shown_text().endswith("…")
    assert PLAN.startswith(brief.shown_text()[:-1])
    assert PLAN in brief.toolTip()
    brief.resize(900, 20)
    assert brief.shown_text() == PLAN


def test_a_grids_headings_fold_to_their_columns_or_give_way_to_short_ones(qtbot):
    grid = on_show(qtbot, ChanceGrid("Plans"), 900, 300)
    grid.lay_out(["One"], [PLAN, "Dreadnought"] * 2, ["1", "2", "3", "4"])
    grid.resize(560, 300)
    heading = grid.horizontalHeaderItem(0).text()
    assert heading.split() == PLAN.split()
    assert grid.fontMetrics().size(0, heading).width() < grid.columnWidth(0)
    grid.resize(200, 300)
    assert grid.horizontalHeaderItem(0).text() == "1"


def test_an_empty_table_has_room_for_its_headings_and_explains_them(qtbot):
    table = on_show(qtbot, Table("Odds", [Column(PLAN, str, meaning="A plan")]), 900, 100)
    assert table.columnWidth(0) > table.fontMetrics().horizontalAdvance(PLAN)
    tip = table.model().headerData(0, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole)
    assert "A plan" in tip


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_hull_has_its_figures_and_a_row_that_holds_her_picture(qtbot, ruleset):
    rules = stock_rulebook()[ruleset]
    table = on_show(qtbot, HullTable(rules), 950, 400)
    assert table.current().bare.hull == rules.about.default_hull
    assert all(all(cells) for cells in table.as_text())
    for line, hull in enumerate(table.rows):
        assert table.rowHeight(line) > hull.extent.height() * table.scale


@pytest.mark.parametrize("width", [250, 480])
def test_no_figure_of_a_ship_is_cut_short(qtbot, width):
    sheet = on_show(qtbot, StatSheet(), width, 400)
    for rules in stock_rulebook().values():
        sheet.show_stats(rules.fitting.stats(Design("", rules.about.id, rules.about.default_hull)))
        QApplication.processEvents()
        for figure in sheet.figures.values():
            assert figure.width() >= figure.fontMetrics().horizontalAdvance(figure.text())


def test_a_tick_box_stands_beside_the_part_that_it_speaks_of(qtbot):
    sky, form = stock_rulebook()["sky"], FieldForm(2)
    form.show_values(sky.design_fields, sky.fitting.design_values(Design("", "sky", "medium")))
    on_show(qtbot, form, 700, 400)
    middles = {each.field.label: each.geometry().center().y() for each in form.editors.values()}
    assert middles["Steering"] == middles["Volatile steering"]


@pytest.mark.parametrize("title", ["Fleets", "Compare"])
def test_pictures_grow_with_the_window_and_let_it_shrink_again(window, title):
    window.resize(1920, 1000)
    view = turn_to(window, title)
    if title == "Compare":
        tick(view.choices, "Gadfly", "Kestrel")
    QApplication.processEvents()
    table = view.ship_table if title == "Fleets" else view.table
    large = table.verticalHeader().defaultSectionSize()
    window.resize(1093, 534)
    QApplication.processEvents()
    assert (window.width(), window.height()) == (1093, 534)
    assert table.verticalHeader().defaultSectionSize() < large


def test_a_long_figure_far_down_a_table_is_not_cut(qtbot):
    table = on_show(qtbot, Table("Sums", [Column("Sum", str, numeric=True)]), 400, 150)
    table.show_rows([1] * 200 + [123456789012])
    table.scrollToBottom()
    assert table.columnWidth(0) > table.fontMetrics().horizontalAdvance("123456789012")


def test_typing_replaces_the_number_that_a_dialog_opens_on(window):
    box = NumberBox("Ranks", 1, 50)
    box.setValue(3)
    FormDialog(window, "Add ranks", "Add", lambda: None, box).open()
    QApplication.processEvents()
    QTest.keyClicks(box, "4")
    assert box.whole() == 4


def test_a_column_that_comes_back_has_room_for_its_heading(qtbot):
    table = on_show(qtbot, Table("Odds", [Column("Surrenders", str)]), 400, 100)
    table.setColumnHidden(0, True)
    table.show_rows([1])
    table.setColumnHidden(0, False)
    assert table.columnWidth(0) > table.fontMetrics().horizontalAdvance("Surrenders")


def test_a_shot_does_not_move_the_fields_of_the_range(window):
    window.resize(1093, 534)
    view = turn_to(window, "Range")
    QApplication.processEvents()
    before = view.close_up.geometry()
    view.state.fire()
    QApplication.processEvents()
    assert view.close_up.geometry() == before


@pytest.mark.parametrize("longest", [7, 45, 46, 157])
def test_the_bars_of_a_fights_length_count_every_fight_once(longest):
    lengths = np.zeros((3, 201), int)
    lengths[:, 1 : longest + 1] = 1
    fight = Engagement.duel(*[Combatant(Design("Gull", "sail", "yawl"))] * 2)
    results = SimpleNamespace(lengths=lengths, runs=lengths.sum(), engagement=fight)
    series = _length_data(results, "round", longest + 1).series
    assert sum(sum(each.ys) for each in series) == pytest.approx(1)
    assert len(series[0].xs) <= 45


def test_several_ships_are_a_squadron_named_after_the_first():
    fat, gull = (Combatant(Design(name, "sail", "yawl")) for name in ("Fat Margin", "Gull"))
    assert Engagement(((fat, fat), (gull,))).side_name(0) == "Fat Margin's squadron"
    twins = Engagement(((fat, gull), (fat,)))
    assert [twins.side_name(side) for side in (0, 1)] == ["Squadron A", "Fat Margin (B)"]
