"""Every view and dialog fits a small laptop, and its controls do not sprawl on a large screen."""

import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QPushButton, QScrollArea

from designer.campaign import library
from designer.campaign.history import Focus
from designer.ui.kit import screen
from designer.ui.kit.icons import VERB_ICONS, icon_for, icon_picture
from designer.ui.kit.jobs import Job
from designer.ui.shell.pages import PAGES
from tests.support.driver import PATIENCE, choose, turn_to
from tests.support.tour import PAIRS, tour

#: 1366 × 768 at 125%, less the task bar and the title bar of Windows 11.
LAPTOP = QSize(1093, 614 - 48 - 32)


def faults(shown):
    QApplication.processEvents()
    if shown.size().expandedTo(shown.minimumSizeHint()).expandedTo(LAPTOP) != LAPTOP:
        yield f"it is {shown.size()}, and at least {shown.minimumSizeHint()}"
    if shown.width() < shown.minimumSizeHint().width():
        yield f"it is {shown.width()} wide, and needs {shown.minimumSizeHint().width()}"
    areas = [area for area in shown.findChildren(QScrollArea) if area.isVisibleTo(shown)]
    for area in areas:
        if area.widgetResizable() and area.horizontalScrollBar().maximum():
            yield f"{type(area.widget()).__name__} scrolls sideways"
    for button in shown.findChildren(QPushButton):
        scrolls = any(area.isAncestorOf(button) for area in areas)
        if button.window() is shown and button.isVisible() and not scrolls:
            box = QRect(button.mapTo(shown, QPoint()), button.size())
            if not shown.rect().contains(box):
                yield f"{button.text()} is off the window"


@pytest.mark.parametrize("ruleset", PAIRS)
def test_every_view_and_dialog_fits_a_small_laptop(start, qtbot, monkeypatch, ruleset):
    def settle():
        view = window.pages.currentWidget()
        # Only these two lay themselves out by what their work finds.
        if view in (window.pages.view("Duel"), window.pages.view("Table")):
            jobs = view.findChildren(Job)
            qtbot.waitUntil(lambda: not any(job.running for job in jobs), timeout=PATIENCE)

    window = start()
    monkeypatch.setattr(screen, "room", lambda _: LAPTOP)
    window.resize(LAPTOP)
    found = {name: list(faults(shown)) for name, shown in tour(window, ruleset, settle)}
    assert {name: each for name, each in found.items() if each} == {}
    assert {"Shipyard Best loadout", "Fleets After action", "Duel Tactics", "Table"} <= set(found)


def test_a_first_window_takes_the_whole_of_a_small_screen(start, monkeypatch):
    monkeypatch.setattr(screen, "room", lambda _: LAPTOP)
    window = start()
    assert window.isMaximized()


def test_number_boxes_stay_short_on_a_large_screen(window):
    window.resize(2560, 1400)
    for page in PAGES:
        view = turn_to(window, page.title)
        widths = [box.width() for box in view.findChildren(QAbstractSpinBox) if box.isVisible()]
        assert max(widths, default=0) < 250, page.title


def test_every_icon_is_in_the_library_and_follows_its_verb(qapp):
    for name in {*VERB_ICONS.values(), *(page.icon for page in PAGES)}:
        image = icon_picture(name, "#ff0000", 24, 1).toImage()
        assert any(image.pixel(x, y) == 0xFFFF0000 for x in range(24) for y in range(24)), name
    assert [icon_for(text) for text in ("&Add ship…", "Fair fi&ght…", "Address")] == [
        "plus",
        "scale",
        "",
    ]


def test_a_tall_shipyard_plots_the_opponents_fire_too(window, yard, qtbot):
    window.resize(1920, 1000)
    QApplication.processEvents()
    editor = yard.editor
    assert editor.reply_plot.data.condition == f"against {yard.design.name}"
    assert editor.plot.height() < editor.plot.width()
    assert editor.plot.canvas.view.viewRange()[1] == editor.reply_plot.canvas.view.viewRange()[1]
    qtbot.waitUntil(editor.details.mount_plot.isVisible)
    assert [each.name for each in editor.details.mount_plot.data.series] == ["Heavy catapult"]
    window.resize(LAPTOP)
    qtbot.waitUntil(editor.details.mount_plot.isHidden)
    assert not editor.reply_plot.isVisible()


def test_a_warning_does_not_move_the_deck(window, yard):
    window.resize(LAPTOP)
    QApplication.processEvents()
    editor, before = yard.editor, yard.editor.deck.geometry()
    assert not editor.problems.isVisible()
    choose(editor.hull, "Sambuk")
    QApplication.processEvents()
    assert editor.problems.isVisible()
    assert editor.deck.geometry() == before


def test_the_first_steps_fit_over_a_battleship(window, yard):
    window.resize(LAPTOP)
    ids = {design.name: each for each, design in library.designs(yard.campaign).items()}
    window.pages.reveal(Focus(library.DESIGNS, ids["Bismarck"]))
    yard.steps.begin("steel", ())
    QApplication.processEvents()
    assert list(faults(window)) == []
