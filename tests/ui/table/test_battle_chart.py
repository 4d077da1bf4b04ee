"""The chart that a replay and the table share, through real clicks and keys."""

import math
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from designer.drawing.chart.measuring import hex_sector, range_between, snapped
from designer.drawing.chart.scene import Marker
from designer.exchange.stock_designs import stock_designs
from designer.model.engagement import Fate
from designer.model.hex_grid import HEX_ROW
from designer.model.pictures import Chart, ShipState
from designer.rules.registry import stock_rulebook
from designer.rules.sail.hexes import hex_distance
from designer.sim.stepping import SteppedBattle
from designer.ui.ship_widgets.battle_chart import BattleChart
from tests.support.driver import LEFT, drag, named, press
from tests.support.ships import design, engagement, stock

RULES = stock_rulebook()
HEXES = Chart("", hexes=True)


def hex_at(q, r):
    return q + r / 2, r * HEX_ROW


def point(chart, place):
    return chart.picture.at(place).toPoint()


def heard(signal):
    calls = []
    signal.connect(lambda *values: calls.append(values))
    return calls


@pytest.fixture
def empty(qtbot):
    chart = BattleChart()
    qtbot.addWidget(chart)
    chart.resize(900, 600)
    with qtbot.waitExposed(chart):
        chart.show()
    return chart


@pytest.fixture
def chart(empty):
    """A ship with one ballista to port, heading east, and an enemy six hexes off that side."""
    fought = engagement(design(name="Ours", port=["large-ballista"]), design(name="Theirs"))
    empty.show_battle(RULES["sail"], fought, HEXES)
    empty.show_ships([ShipState(at, 0, Fate.FIGHTING, {}) for at in ((0, 0), hex_at(3, -6))])
    return empty


@given(st.integers(-40, 40), st.integers(-40, 40), st.floats(0, math.tau))
def test_a_point_within_a_hex_is_at_the_range_that_the_rules_count(q, r, way):
    x, y = hex_at(q, r)
    found = snapped(HEXES, (x + 0.49 * math.cos(way), y + 0.49 * math.sin(way)))
    assert found == pytest.approx((x, y))
    assert range_between(HEXES, (0, 0), found) == hex_distance(q, r)


@given(st.integers(-20, 20), st.integers(-20, -1))
def test_a_fan_on_hexes_covers_just_the_hexes_that_are_in_range(q, r):
    fan = hex_sector(QPointF(), 4.5, 16.5, 180, 360)
    assert fan.contains(QPointF(*hex_at(q, r))) == (5 <= hex_distance(q, r) <= 16)


@pytest.mark.parametrize("ruleset", RULES)
def test_ten_against_ten_are_all_named_and_no_name_hides_another(empty, ruleset):
    rules, ships = RULES[ruleset], list(stock_designs(ruleset)) * 3
    fought = engagement(ships[:10], ships[10:20])
    game = SteppedBattle(rules, fought, rules.combat.prepare(fought))
    game.referee.steps_allowed = 0
    rules.combat.play(game.battle, game.own_dice, game.referee, 0)
    empty.show_battle(rules, fought, rules.combat.chart(game.battle))
    empty.show_ships(rules.combat.states(fought, game.battle))
    empty.grab()
    boxes = empty.picture.labeller.boxes
    assert set(boxes) == set(range(20))
    assert all(QRectF(empty.rect()).contains(box) for box in boxes.values())
    assert not any(one.intersects(other) for one, other in combinations(boxes.values(), 2))
    buttons = [QRectF(each.geometry()) for each in empty.findChildren(QToolButton)]
    assert not any(box.intersects(each) for box in boxes.values() for each in buttons)
    assert len({empty.picture.length_of(ship) for ship in range(20)}) > 2


def test_a_ship_is_selected_by_click_or_key_and_the_pointer_measures_from_her(chart):
    selected = heard(chart.ship_selected)
    QTest.mouseClick(chart, LEFT, pos=point(chart, hex_at(3, -6)))
    press(chart, "PgDown")
    assert selected == [(1,), (0,)]
    QTest.mouseMove(chart, point(chart, hex_at(3, -6)))
    assert chart.read_out.startswith("Theirs: 6 hexes · port arc · 1 at ")
    QTest.mouseMove(chart, point(chart, hex_at(2, -1)))
    assert "port arc" in chart.read_out, "exactly 30° off the bow is still the broadside"
    QTest.mouseMove(chart, point(chart, hex_at(4, 0)))
    assert chart.read_out == "4 hexes · no weapon bears"
    ours, theirs = chart.scene.states
    chart.show_ships([replace(ours, place=(-1, 0)), theirs])
    assert chart.read_out == "5 hexes · no weapon bears"


def test_moves_that_share_a_hex_are_told_apart_and_keys_choose_too(chart):
    chosen, targets = heard(chart.marker_chosen), heard(chart.target_chosen)
    chart.show_markers(0, [Marker(hex_at(2, 0), heading, "1 bears") for heading in (300, 0, 60)], 0)
    chart.grab()
    QTest.mouseClick(chart, LEFT, pos=chart.picture.marker_spots(chart.scene)[2].toPoint())
    chart.show_markers(0, chart.scene.markers, 0)
    press(chart, "Right")
    press(chart, "Return")
    assert chosen == [(2,), (1,)]
    chart.show_markers()
    chart.show_targets([1])
    QTest.mouseClick(chart, LEFT, pos=point(chart, hex_at(3, -6)))
    assert (targets, chart.scene.selected) == ([(1,)], None)


def test_only_a_movable_ship_is_dragged_and_turned_and_only_by_signal(chart):
    dropped, turned, before = heard(chart.ship_dropped), heard(chart.ship_turned), chart.scene
    chart.allow_moving([0])
    drag(chart, point(chart, (0, 0)), chart, point(chart, hex_at(3, -2)) + QPoint(3, 3))
    knob = chart.picture.turning_handle(chart.scene).toPoint()
    drag(chart, knob, chart, point(chart, (1, -2)))
    press(chart, "Ctrl+Right")
    press(chart, "]")
    drag(chart, point(chart, hex_at(3, -6)), chart, point(chart, (2, 0)))
    assert dropped == [(0, *hex_at(3, -2)), (0, 1, 0)]
    assert turned == [(0, 300), (0, 60)]
    assert chart.scene.states == before.states


def test_the_view_stays_put_until_fit_and_zooms_about_the_pointer(chart):
    view, (ours, theirs) = chart.picture.view, chart.scene.states
    chart.show_ships([ours, replace(theirs, place=(60, 0))])
    assert chart.picture.view == view
    under = chart.place_at(QPointF(100, 100))
    chart.zoom(2, QPointF(100, 100))
    assert chart.place_at(QPointF(100, 100)) == pytest.approx(under)
    chart.keep_in_view()
    assert not chart.rect().contains(point(chart, (60, 0)))
    named(chart, "Fit the ships in view (F)").click()
    assert chart.rect().contains(point(chart, (60, 0)))


def test_a_veiled_ship_looks_the_same_until_her_word_changes(chart):
    def picture(hull_lost):
        ours, theirs = chart.scene.states
        chart.show_ships([ours, replace(theirs, losses={"hull": hull_lost})])
        return chart.grab().toImage()

    assert picture(1) != picture(3)
    chart.veil([1])
    assert picture(1) == picture(3) != picture(9)


def test_turrets_are_sized_by_calibre():
    looks = RULES["steel"].looks
    big, small = (
        max(looks.bare_size(ship, mount) for mount in ship.mounts)
        for ship in (stock("Bismarck"), stock("Ajax"))
    )
    assert big > 1.7 * small
