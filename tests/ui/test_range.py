"""The Range view, by mouse and by keyboard."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from designer.drawing.figures import banners, label_font
from designer.firing_range.scene import ENGINE
from designer.rules.registry import stock_rulebook
from designer.ui.duel.why_page import WhyPage
from designer.ui.ship_widgets.damage_plot import damage_by_side
from tests.support.dice import Script
from tests.support.driver import (
    choose,
    click,
    click_row,
    dialog,
    drag,
    named,
    press,
    turn_to,
    type_into,
)
from tests.support.ships import fight, stock, with_rule

pytestmark = pytest.mark.opens_on("Range")


@pytest.fixture
def view(window):
    window.resize(1280, 720)
    return turn_to(window, "Range")


def pixel(field, place):
    return field.view().map(QPointF(*place)).toPoint()


def drag_piece(field, start, end):
    drag(field, pixel(field, start), field, pixel(field, end))


def figure_of(view, key):
    return view.shot.stats.figures[key].text()


def test_the_odds_follow_a_drag_of_the_aim_point(view):
    choose(named(view, "Scatter"), "No scatter")
    (x, y), before = view.state.scene.aim, figure_of(view, "kills")
    field = view.close_up
    QTest.mousePress(field, Qt.MouseButton.LeftButton, pos=pixel(field, (x, y)))
    QTest.mouseMove(field, pixel(field, (x - 5, y)))
    assert (before, figure_of(view, "kills")) == ("9.00", "0.00")
    assert named(view, "Distance, in").value() == pytest.approx(20, abs=0.1)
    QTest.mouseMove(field, pixel(field, (x - 0.7, y + 0.05)))
    QTest.mouseRelease(field, Qt.MouseButton.LeftButton)
    assert view.state.scene.aim == (x - 0.75, y), "it snaps to a figure"


def test_a_figure_is_dragged_alone_and_a_formation_by_its_flag(view):
    before, field = view.state.scene, view.close_up
    x, y = before.figures[0].place
    drag_piece(field, (x, y), (x - 3, y + 1))
    shifts = view.state.scene.places - before.places
    assert shifts[0] == pytest.approx((-3, 1), abs=0.1)
    assert not shifts[1:].any()
    before = view.state.scene
    flag = banners(view.state.rules, before, field.view())[0][0].center().toPoint()
    drag(field, flag, field, flag + QPoint(0, 60))
    assert ((view.state.scene.places - before.places)[:, 1] > 1).tolist() == [True] * 36 + [False]


def test_dragging_the_engine_out_of_range_or_arc_gives_the_reason(view):
    x, y = view.state.scene.engine
    drag_piece(view.field, (x, y), (x + 15, y))
    assert "Out of range" in view.shot.reason.text()
    assert not view.shot.fire_button.isEnabled()
    drag_piece(view.field, view.state.scene.engine, (x + 15, y + 20))
    assert "Out of arc" in view.shot.reason.text()
    type_into(named(view, "Facing, °"), "-45")
    assert view.shot.fire_button.isEnabled()
    type_into(named(view, "Crew"), "0")
    assert "no crew" in view.shot.reason.text()


def test_fire_shows_the_dice_the_flight_and_the_casualties(view, qtbot):
    choose(named(view, "Scatter"), "Higher")
    view.state.dice = Script(1, 2)
    click(view, "Fire")
    assert [(die.purpose, die.face) for die in view.shot.tray.dice] == [("over", 1), ("under", 2)]
    assert "lands 2″ short" in view.shot.story.toPlainText()
    assert view.shot.toll.text() == "6 figures killed"
    in_the_air = view.close_up.grab().toImage()
    qtbot.waitUntil(lambda: view.state.picture.flight == 1)
    assert view.close_up.grab().toImage() != in_the_air
    press(view.close_up, "Esc")
    assert view.shot.toll.text() == "Not fired yet"


def test_everything_on_the_field_is_possible_by_keyboard(view):
    choose(named(view, "Rules"), "Splinters")
    before, field = view.state.scene, view.field
    for keys in ("E", "Right", "Shift+Right", "R", "Ctrl+Down", "F", "Up", "T"):
        press(field, keys)
    scene = view.state.scene
    assert scene.place_of(ENGINE)[0] == before.engine[0] + 1.25
    assert (scene.places - before.places)[:2, 1].tolist() == [4, 5]
    assert figure_of(view, "hit") == "needs 23, 0%"
    type_into(named(view, "Armour class"), "5")
    assert view.state.scene.traits("ac")[:2] == [5, -10]
    view.state.dice = Script(8, *[2] * 7)
    press(field, "Return")
    assert "Figure 1 takes 14 from 14 N (7d12" in view.shot.story.toPlainText()
    press(field, "Del")
    assert len(view.state.scene.figures) == len(before.figures) - 1


def test_tab_goes_through_the_forms_in_order_after_a_change_of_rules(view):
    choose(named(view, "Rules"), "Sail")
    named(view, "Rules").setFocus()
    visited = []
    for _ in range(8):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        visited.append(
            QApplication.focusWidget().accessibleName() or QApplication.focusWidget().text()
        )
    assert visited == [
        "Engine",
        "Throws",
        "Crew",
        "THAC0",
        "Naval hexes",
        "Armour class",
        "Hit points",
        "Add one",
    ]


def test_ranks_are_added_on_clear_ground_and_too_many_are_refused(view, window):
    click(view, "Add ranks…")
    asking = dialog(window)
    type_into(named(asking, "Ranks"), "50", enter=False)
    type_into(named(asking, "Figures in a rank"), "20", enter=False)
    QTest.keyClick(named(asking, "Figures in a rank"), Qt.Key.Key_Return)
    assert "at most 500 figures" in asking.reason.text()
    type_into(named(asking, "Ranks"), "2")
    places = view.state.scene.places.round(3).tolist()
    assert len({tuple(place) for place in places}) == len(places) == 77
    click(view, "Remove")
    assert len(view.state.scene.figures) == 37


def test_each_set_of_rules_keeps_its_field_and_has_its_plots(view, qtbot):
    qtbot.waitUntil(lambda: bool(view.study.plots))
    assert [plot.accessibleName() for plot in view.study.plots][:3] == [
        "No scatter",
        "Higher die",
        "Lower die",
    ]
    type_into(named(view, "Distance, in"), "17")
    choose(named(view, "Rules"), "Splinters")
    qtbot.waitUntil(lambda: len(view.study.plots) == 3 and bool(view.study.plots[1].data.marks))
    assert view.study.plots[1].data.marks[0][0] == 4
    choose(named(view, "Rules"), "Chainmail")
    assert view.state.scene.distance == 17


def test_the_tables_give_each_figures_odds_and_each_numbers_origin(view, qtbot):
    choose(named(view, "Scatter"), "No scatter")
    view.study.setCurrentIndex(1)
    assert view.study.figures.as_text()[-1][1::3] == ["0.0%", "Troll, too mighty"]
    click_row(view.study.figures, "23")
    named(view, "Under overhead cover").click()
    qtbot.waitUntil(lambda: view.study.figures.as_text()[23][1::3] == ["0.0%", "Man, under cover"])
    assert figure_of(view, "kills") == "8.00"
    view.study.setCurrentIndex(2)
    assert view.study.numbers.as_text()[1][2] == "15"
    assert view.study.numbers.as_text()[1][3].startswith("related")


def test_sail_follows_the_catalogue_in_force(view):
    choose(named(view, "Rules"), "Sail")
    assert figure_of(view, "direct") == "3d10"
    sail = with_rule(stock_rulebook()["sail"], "weapons", "light-catapult", direct_hit="9d4")
    view.state.use_rulebook({"sail": sail})
    assert figure_of(view, "direct") == "9d4"


def test_the_damage_plot_adds_hands_felled_only_for_a_ship_that_fires_at_crews():
    def plotted(name):
        return [
            each.name for each in damage_by_side(stock_rulebook()["sail"], stock(name), None).series
        ]

    assert plotted("Resolute") == ["Port or starboard"]
    assert plotted("Old Lopsides") == ["Port", "Starboard"]
    assert plotted("Hornet")[-2:] == [
        f"{who}, hands felled" for who in ("Port or starboard", "Marines")
    ]


def test_the_why_table_has_hands_felled_and_a_row_for_marines(qtbot):
    page = WhyPage()
    qtbot.addWidget(page)
    page.show_results(stock_rulebook()["sail"], fight(stock("Hornet"), stock("Wayfarer"), runs=200))
    heads, *rows = page.table.as_text()
    felled = [" ".join(head.split()) for head in heads].index("Hands felled")
    assert [row[:2] for row in rows if row[1] == "Marines"] == [["Hornet", "Marines"]]
    assert next(float(row[felled]) for row in rows if row[1] == "Marines") > 0
    assert not page.table.isColumnHidden(felled)
    page.show_results(stock_rulebook()["sail"], fight(stock("Gadfly"), stock("Wayfarer"), runs=200))
    assert page.table.isColumnHidden(felled)


@pytest.mark.parametrize("size", [15, 21, 30])
def test_the_labels_of_neighbours_stand_apart(qapp, size):
    usual = QFont()
    usual.setPixelSize(round(0.6 * size))
    assert QFontMetricsF(label_font(usual, "100", size)).horizontalAdvance("100") < 0.85 * size
    assert label_font(usual, "7", size) == usual
