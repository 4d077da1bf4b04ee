"""What holds for the window as a whole."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QScrollBar,
    QSplitter,
    QTabBar,
    QTabWidget,
    QWidget,
)

from designer.campaign import library
from designer.campaign.fleet import fleets
from designer.ui.kit.theme import theme
from designer.ui.shell import idle_builder
from designer.ui.shell.faults import FaultReporter
from designer.ui.shell.pages import PAGES
from tests.support import driver
from tests.support.driver import PATIENCE, pick, turn_to

CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
)
#: What lies inside these is Qt's own, and is worked through its parent.
COMPOUNDS = (QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar)


def controls(view):
    for widget in view.findChildren(QWidget):
        inner = isinstance(widget, QScrollBar | QHeaderView) or isinstance(
            widget.parent(), COMPOUNDS
        )
        if isinstance(widget, CONTROLS) and widget.isVisible() and not inner:
            yield widget


def every_page(window, title, qtbot):
    """The view, with each of its tabs forward in turn."""
    if title == "Duel":
        driver.click(turn_to(window, "Shipyard"), "Duel")
        qtbot.waitUntil(lambda: window.pages.view("Duel").results is not None, timeout=PATIENCE)
    view = turn_to(window, title)
    yield view
    for tabs in view.findChildren(QTabWidget):
        for index in range(tabs.count()):
            tabs.setCurrentIndex(index)
            QApplication.processEvents()
            yield view


@pytest.mark.parametrize("title", [page.title for page in PAGES])
def test_every_view_fits_and_every_control_has_a_name_and_takes_the_keyboard(start, title, qtbot):
    window = start()
    for view in every_page(window, title, qtbot):
        least = window.minimumSizeHint()
        assert least.width() <= 1280
        assert least.height() <= 720
        found = list(controls(view))
        assert found
        for control in found:
            name = control.accessibleName() or (
                isinstance(control, QAbstractButton) and control.text()
            )
            assert name, f"{control} in {control.parent()} has no name"
            assert control.focusPolicy() & Qt.FocusPolicy.TabFocus, f"Tab skips {name}"


def test_layout_theme_and_view_are_remembered(window, start):
    path = window.files.campaign.path
    pick(window.menuBar(), "View", "Theme", "Dark")
    assert window.menuBar().palette().window().color().lightness() < 100
    turn_to(window, "Duel").findChild(QSplitter, "duel").moveSplitter(420, 1)
    window.close()
    theme().choose("light")

    again = start()
    again.resize(1280, 720)
    QApplication.processEvents()
    assert again.files.campaign.path == path
    assert theme().choice == "dark"
    left, right = again.pages.currentWidget().findChild(QSplitter, "duel").sizes()
    assert left / right > 0.45
    theme().choose("system")


def test_a_fault_is_logged_and_shown_once_and_loses_nothing(yard, window, home, capsys):
    before, reporter = library.designs(yard.campaign), FaultReporter(window)
    with pytest.raises(ZeroDivisionError) as fault, yard.campaign.action("half done") as action:
        action.add(library.design_row(action.session, yard.design))
        raise ZeroDivisionError("a bug")
    for _ in range(2):
        reporter(fault.type, fault.value, fault.tb)
    assert len([box for box in window.findChildren(QMessageBox) if box.isVisible()]) == 1
    assert str(home / "errors.log") in driver.dismiss(window)
    assert (home / "errors.log").read_text().count("ZeroDivisionError: a bug") == 2
    assert library.designs(yard.campaign) == before


def test_no_two_commands_of_a_menu_share_a_mnemonic(window):
    for title in [page.title for page in PAGES]:
        turn_to(window, title)
        for top in window.menuBar().actions():
            menu = QMenu.menuInAction(top)
            menu.aboutToShow.emit()
            texts = [action.text().replace("&&", "") for action in menu.actions()]
            keys = [text.partition("&")[2][0].lower() for text in texts if "&" in text]
            assert len(keys) == len(set(keys)), ", ".join(texts)


def test_a_views_shortcuts_sleep_while_it_is_hidden_even_after_its_menu_was_opened(start):
    window = start()
    turn_to(window, "Fleets")
    driver.menu_item(window.menuBar(), "Fleet", "Add ship…")
    yard = turn_to(window, "Shipyard")
    driver.press(yard.editor.deck, "Ctrl+N")
    driver.choose_hull(window, "Frigate")
    assert yard.design.name == "New frigate"

    driver.menu_item(window.menuBar(), "Design", "Duplicate")
    before = library.designs(yard.campaign)
    driver.press(turn_to(window, "Compare").choices, "Ctrl+D")
    assert library.designs(yard.campaign) == before


def test_views_are_built_while_idle_and_show_what_changed_since(window, qtbot, monkeypatch):
    monkeypatch.setattr(idle_builder, "_PAUSE_MILLISECONDS", 0)
    builder, shown = idle_builder.IdleBuilder(window), window.pages.currentWidget()
    qtbot.waitUntil(lambda: builder.is_done, timeout=PATIENCE)
    assert window.pages.count() == window.tabs.count()
    assert window.pages.currentWidget() is shown
    assert window.files.campaign.changes == 0
    fleets.add_fleet(window.files.campaign, "Home Fleet")
    assert window.pages.turn_to("Fleets").fleet_table.current().name == "Home Fleet"
