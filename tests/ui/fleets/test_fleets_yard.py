"""After-action reports, the yard and refits, through the real widgets."""

from dataclasses import replace
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from designer.campaign import library
from designer.campaign.books import ledger
from designer.campaign.fleet import fleets
from designer.campaign.ship import Standing, Status
from designer.campaign.yard import refits
from designer.model.words import MAX_NAME
from designer.rules.registry import RULESETS
from designer.rules.summary import hull_track_of
from designer.ui.fleets.tick_boxes import TickBoxes
from designer.ui.kit.forms.number_box import NumberBox
from designer.ui.search.fair_dialog import FairDialog
from tests.support import driver
from tests.support.books import (
    a_point_off_everything,
    best_armed,
    enlist,
    everything,
    hurt,
    log_texts,
    now,
    rules_of,
)
from tests.support.driver import PATIENCE, click, dialog, dismiss, named, pick, turn_to, type_into
from tests.support.homebrew import FRIGATE, change
from tests.support.ships import stock

pytestmark = pytest.mark.opens_on("Fleets")

CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
)


@pytest.fixture
def campaign(window):
    return window.files.campaign


@pytest.fixture
def resolute(window, campaign):
    ship = enlist(campaign, stock("Resolute"))
    turn_to(window, "Fleets")
    return ship


def fleet_menu(window, *path):
    pick(window.menuBar(), "Fleet", *path)


def tick(parent, track, box):
    boxes = named(parent, f"Boxes for {track}", TickBoxes)
    QTest.mouseClick(boxes, driver.LEFT, pos=boxes.box(box - 1).center().toPoint())


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_form_has_the_sheets_boxes_and_a_preview_changes_nothing(window, campaign, ruleset):
    ship = enlist(campaign, best_armed(ruleset))
    before, tracks = everything(campaign), rules_of(campaign, ship).upkeep.tracks(ship.design)
    click(turn_to(window, "Fleets"), "After action…")
    form = dialog(window).form
    assert [(key, box.maximum()) for key, box in form.lost.items()] == [
        (t.key, t.size) for t in tracks
    ]
    tick(form, "Hull", 3)
    hull = hull_track_of(rules_of(campaign, ship), ship.design)
    assert form.preview.text() == f"Hull {hull.size} → {hull.size - 3}"
    assert form.deck.losses == {"hull": 3}
    tick(form, "Hull", 3)
    assert form.deck.losses == {"hull": 2}
    click(dialog(window), "Cancel")
    click(dialog(window), "Discard")
    assert not form.isVisible()
    assert everything(campaign) == before


def test_neither_enter_nor_escape_ends_a_half_filled_report(window, campaign, resolute):
    before = everything(campaign)
    fleet_menu(window, "After action…")
    report = dialog(window)
    type_into(report.title, "Off the point")
    assert report.focusWidget() is report.form.lost["hull"]
    type_into(report.focusWidget(), "4", enter=False)
    QTest.keyClick(report, Qt.Key.Key_Escape)
    click(dialog(window), "Keep editing")
    assert (report.isVisible(), everything(campaign)) == (True, before)
    click(report, "Apply")
    assert now(campaign, resolute).losses == {"hull": 4}


def test_a_ship_added_by_mistake_can_be_taken_out_of_a_report(window, campaign, resolute):
    enlist(campaign, stock("Sea Wolf"), fleet="Blues")
    fleet_menu(window, "After action…")
    report = dialog(window)
    pick(report.adder, "Blues", "Sea Wolf")
    click(report, "Take out")
    assert not driver.find_button(report, "Take out").isEnabled()
    click(report, "Apply")
    assert len(log_texts(campaign, "battle")) == 1


def test_a_new_ship_is_first_offered_in_her_fleets_ruleset(window, resolute):
    fleet_menu(window, "Add ship…")
    assert "(Sail, " in named(dialog(window), "Design").currentText()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_dialog_fits_and_names_its_controls(window, campaign, ruleset):
    long_name = "W" * MAX_NAME
    library.add_design(campaign, replace(best_armed(ruleset), name=long_name), "add")
    ship = enlist(campaign, best_armed(ruleset), long_name, long_name)
    hurt(campaign, ship, a_point_off_everything(campaign, ship))
    view = turn_to(window, "Fleets")
    paths = [("Yard", job) for job in ("Repair…", "Resupply…", "Hire…", "Buy a ship…", "Sell…")]
    paths += [("Ship", "Overrule her condition…"), ("After action…",), ("Rename fleet…",)]
    paths += [
        ("Advance the calendar…",),
        ("Set the date…",),
        ("Your own calendar…",),
        ("Print the fleet…",),
    ]
    openers = [partial(fleet_menu, window, *path) for path in paths]
    for page, texts in (
        (view.ledger, ("Income…", "Overrule the treasury…")),
        (view.log, ("Write…",)),
    ):
        openers += [partial(click_on_page, view, page, text) for text in texts]
    for opener in openers:
        opener()
        shown = dialog(window)
        assert shown.width() <= 1280 and shown.height() <= 720, shown.windowTitle()
        for control in shown.findChildren(QWidget):
            if isinstance(control, CONTROLS) and not isinstance(control.parent(), CONTROLS):
                text = isinstance(control, QAbstractButton) and control.text()
                assert control.accessibleName() or text or not control.isVisible(), control
        shown.close()


def click_on_page(view, page, text):
    view.tabs.setCurrentWidget(page)
    click(page, text)


def test_one_report_covers_both_sides_and_is_one_undo_step(window, campaign, resolute):
    wolf = enlist(campaign, stock("Sea Wolf"), fleet="Blues")
    before = everything(campaign)
    fleet_menu(window, "After action…")
    report = dialog(window)
    type_into(named(report, "Hull", NumberBox), "4")
    pick(report.adder, "Blues", "Sea Wolf")
    driver.choose(report.form.standing, "Captured")
    driver.click_row(report.table, "Resolute")
    assert report.form.lost["hull"].value() == 4
    click(report, "Apply")
    assert (now(campaign, resolute).losses, now(campaign, wolf).status) == ({"hull": 4}, "captured")
    campaign.undo()
    assert everything(campaign) == before


def test_a_repair_shows_its_terms_and_may_be_cut_down_or_overruled(window, campaign, resolute):
    fleet_menu(window, "Yard", "Repair…")
    assert "no damage to repair" in dismiss(window)
    hurt(campaign, resolute, {"hull": 5})
    fleet_menu(window, "Yard", "Repair…")
    type_into(named(dialog(window), "Hull", NumberBox), "2")
    assert (now(campaign, resolute).work, ledger.treasury(campaign, 1)) == (
        {"hull": 2},
        {"gp": -400_000},
    )
    fleet_menu(window, "Yard", "Repair…")
    QTest.keyClick(driver.find_button(dialog(window), "Overrule"), Qt.Key.Key_Space)
    days = named(dialog(window), "Days", NumberBox)
    assert (named(dialog(window), "Cost", NumberBox).value(), days.value()) == (6000, 6)
    type_into(days, "1")
    assert window.pages.currentWidget().ships.ship.status.text().endswith("day 6: 5 days to go")
    assert len(log_texts(campaign, "overruled")) == 1


def test_buy_sell_take_a_prize_and_save_a_design(window, campaign, resolute):
    fleet_menu(window, "Yard", "Buy a ship…")
    driver.choose(named(dialog(window), "Design"), "Kestrel")
    click(dialog(window), "Buy her")
    price = -ledger.treasury(campaign, 1)["gp"]
    fleet_menu(window, "Yard", "Sell…")
    click(dialog(window), "Sell")
    assert ledger.treasury(campaign, 1)["gp"] == -price / 2 < 0

    blues = fleets.add_fleet(campaign, "Blues")
    fleet_menu(window, "Ship", "Overrule her condition…")
    driver.choose(named(dialog(window), "Her fate"), "Captured")
    click(dialog(window), "Overrule")
    fleet_menu(window, "Yard", "Take as a prize into", "Blues")
    click(dialog(window), "Take")
    assert (now(campaign, resolute).fleet_id, now(campaign, resolute).afloat) == (blues, True)

    driver.click_row(window.pages.currentWidget().fleet_table, "Blues")
    fleet_menu(window, "Ship", "Save as a design")
    saved = window.pages.currentWidget().design
    assert (saved.name, saved.mounts) == ("Resolute 2", resolute.design.mounts)


@pytest.mark.live_odds
def test_a_refit_is_drafted_in_the_shipyard_kept_and_carried_out(
    start, window, campaign, resolute, qtbot
):
    kept = {"hull": 2, f"{resolute.design.mounts[-1].id}.shot": 7}
    hurt(campaign, resolute, kept)
    designs = library.designs(campaign)
    fleet_menu(window, "Yard", "Refit")
    yard = window.pages.currentWidget()
    driver.mount(yard, "Small ballista", "port", 0)
    draft = yard.design
    assert "Comes off: Port 1, heavy catapult (−200 gp)" in yard.refit.items.toPlainText()
    assert yard.editor.deck.losses == kept
    qtbot.waitUntil(lambda: bool(yard.editor.odds.results), timeout=PATIENCE)
    assert yard.editor.odds.results.engagement.ships[0].losses == kept
    pick(window.menuBar(), "Edit", f"Undo {campaign.history.done[-1].name}")
    assert yard.design == resolute.design
    pick(window.menuBar(), "Edit", f"Redo {campaign.history.undone[-1].name}")
    assert (library.designs(campaign), now(campaign, resolute).design) == (designs, resolute.design)

    window.close()
    window = start(campaign.path)
    campaign, yard = window.files.campaign, turn_to(window, "Shipyard")
    pick(driver.find_button(yard, "✎ 1 unfinished refit"), "Resolute")
    click(yard, "Finish later")
    assert yard.design in designs.values()
    turn_to(window, "Fleets")
    fleet_menu(window, "Yard", "Refit")
    click(yard, "Carry out…")
    click(dialog(window), "Refit")
    ship = window.pages.currentWidget().ship_table.current()
    assert (ship.design, ship.losses, ship.status) == (draft, kept, Status.UNDER_REPAIR)
    assert turn_to(window, "Shipyard").design in designs.values()


def test_a_draft_is_not_removed_with_its_ship_unasked(window, campaign, resolute):
    refits.start_refit(campaign, resolute.id)
    fleet_menu(window, "Ship", "Remove")
    assert "unfinished refit" in dismiss(window)
    assert refits.refits(campaign)


def test_a_replay_is_applied_once(window, campaign, resolute, qtbot):
    wolf = hurt(campaign, enlist(campaign, stock("Sea Wolf"), fleet="Blues"), {"hull": 2})
    fleet_menu(window, "Fight…")
    duel = window.pages.currentWidget()
    pick(duel.panel.sides[1].picker, "Blues", "The whole fleet")
    type_into(duel.panel.seed, "3")
    duel.panel.runs.setValue(50)
    with qtbot.waitSignal(duel.job.finished, timeout=PATIENCE):
        click(duel, "Fight")
    with qtbot.waitSignal(duel.replay.job.finished, timeout=PATIENCE):
        duel.tabs.setCurrentWidget(duel.replay)
    first, *_, last = duel.replay.replay.frames
    assert first.ships[1].losses == {"hull": 2}
    click(duel, "Apply to the fleets…")
    assert now(campaign, wolf) == wolf
    click(dialog(window), "Apply")
    assert [now(campaign, s).losses for s in (resolute, wolf)] == [s.losses for s in last.ships]
    click(duel, "Apply to the fleets…")
    assert "already been applied" in dismiss(window)


def test_a_lost_ship_is_neither_fought_nor_left_out_in_silence(window, campaign, resolute):
    hurt(campaign, enlist(campaign, stock("Kestrel")), {}, Standing.SUNK)
    window.pages.currentWidget().ship_table.selectAll()
    fleet_menu(window, "Fair fight…")
    assert dialog(window).text() == "Staying behind: Kestrel (sunk)."
    click(dialog(window), "Go on without them")
    dialog(window, FairDialog).close()

    side = turn_to(window, "Duel").panel.sides[0]
    pick(side.picker, "Reds", "Kestrel")
    assert (dismiss(window), side.picks) == ("Kestrel is sunk, so she cannot fight.", ())
    pick(side.picker, "Reds", "The whole fleet")
    assert dismiss(window) == "Staying behind: Kestrel (sunk)."
    assert [each.name for each in side.picks] == ["Resolute"]


def test_the_treasury_is_shown_whole_and_takes_no_more_room_as_it_changes(window, resolute):
    treasury, widths = window.pages.currentWidget().treasury, set()
    for _ in range(3):
        ledger.enter(window.files.campaign, resolute.fleet_id, -(10**11), "gp", "Ransom")
        widths.add(treasury.width())
    assert len(widths) == 1
    assert treasury.fontMetrics().horizontalAdvance(treasury.text()) < treasury.width()


def test_a_ship_says_what_a_change_of_rules_has_done_to_her(window, campaign, resolute):
    hurt(campaign, resolute, {"hull": 6})
    change(campaign, FRIGATE, hull_points=5)
    panel = window.pages.currentWidget().ships.ship
    said = panel.wants.text() + panel.bars.accessibleDescription()
    assert all(words in said for words in ("✖ Illegal. Port 1", "no room for", "Hull 0/5"))
