"""A walk through every view, every page of it, and every dialog that a menu or a button opens.

Dialogs are found by trying each command whose name ends in an ellipsis, so a new one is met too.
"""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QMenu,
    QMessageBox,
    QPushButton,
    QTabWidget,
)

from designer.campaign import library
from designer.campaign.encounters import Pick, Setup
from designer.campaign.fleet import after_action, fleets
from designer.campaign.history import Focus
from designer.campaign.ship import SHIPS, Standing
from designer.model.catalogue import HULLS
from designer.model.condition import HULL, WRECKED, mount_track
from designer.model.values import NO_VALUES
from designer.rules.homebrew import EntryKey
from tests.support import driver

#: The largest ship of each ruleset, and a match for her.
PAIRS = {
    "sail": ("Resolute", "Hedgehog"),
    "sky": ("Cinder Wench", "Fair Weather"),
    "steel": ("Bismarck", "King George V"),
}
#: Commands that open a window though their names have no ellipsis.
_OPENERS = {"Manual", "About Hardpoint", "Players' window"}


def tour(window, ruleset, settle):
    """Yield a name and the window on show, for each stop. `settle` waits for running work."""
    pages, tried = window.pages, set()
    campaign = pages.workspace.campaign
    designs = library.designs(campaign)
    ids = {design.name: each for each, design in designs.items()}
    a, b = (Pick(library.DESIGNS, ids[name], name) for name in PAIRS[ruleset])
    setup = Setup(((a,), (b,)), NO_VALUES, 200, 1)

    def stops(title):
        view = driver.turn_to(window, title)
        settle()
        for page in _pages(view):
            settle()
            yield f"{title} {page}".strip(), window
            yield from _dialogs(window, _buttons(view), tried, title)
        yield from _dialogs(window, _menu_items(window.menuBar()), tried, title)

    pages.reveal(Focus(library.DESIGNS, a.id))
    yield from stops("Shipyard")
    pages.reveal(Focus(SHIPS, _damaged_ship(campaign, designs[a.id], designs[b.id])))
    yield from stops("Fleets")
    pages.reveal(setup)
    yield from stops("Duel")
    yield from stops("Compare")
    yield from stops("Range")
    pages.turn_to("Rules").turn_to(EntryKey(ruleset, HULLS, designs[a.id].hull))
    yield from stops("Rules")
    pages.turn_to("Table").begin(setup, (True, False))
    yield from stops("Table")


def _damaged_ship(campaign, design, consort):
    built = [("Valiant", design), ("Vigilant", consort)]
    first, _ = fleets.add_ships(campaign, fleets.fleets(campaign)[0].name, built)
    ship = fleets.find_ship(campaign, first)
    losses = {HULL: 5, mount_track(design.mounts[0], WRECKED): 1}
    hurt = after_action.outcome(campaign.rulebook[design.ruleset], ship, losses, Standing.AFLOAT)
    after_action.apply_report(campaign, after_action.Report("A brush with raiders", [hurt]))
    return first


def _pages(view):
    """Bring each of the view's pages forward in turn, and give its title."""
    books = [tabs for tabs in view.findChildren(QTabWidget) if tabs.isVisible()]
    yield ""
    for tabs in books:
        first = tabs.currentIndex()
        for index in range(tabs.count()):
            if index != first and tabs.isTabVisible(index):
                tabs.setCurrentIndex(index)
                QApplication.processEvents()
                yield driver.plain(tabs.tabText(index))
        tabs.setCurrentIndex(first)


def _buttons(parent):
    for button in parent.findChildren(QPushButton):
        if button.isVisible() and button.isEnabled():
            if button.menu():
                yield from _menu_items(button.menu())
            else:
                yield driver.plain(button.text()), button.click


def _menu_items(top):
    # Each is found again when its turn comes, since a menu is refilled whenever the view changes.
    for path in list(_paths(top)):
        yield path[-1], lambda path=path: driver.menu_item(top, *path).trigger()


def _paths(menu):
    if isinstance(menu, QMenu):
        menu.aboutToShow.emit()
    for action in menu.actions():
        text = driver.plain(action.text())
        if submenu := QMenu.menuInAction(action):
            yield from ((text, *rest) for rest in _paths(submenu))
        elif action.isEnabled():
            yield (text,)


def _dialogs(window, commands, tried, title):
    for text, run in commands:
        if text in tried or not (text.endswith("…") or text in _OPENERS):
            continue
        before = _windows()
        run()
        QApplication.processEvents()
        for opened in _windows() - before:
            # A message is a refusal for now, and the system draws its own file dialogs.
            if not isinstance(opened, QMessageBox):
                tried.add(text)
            if not isinstance(opened, QMessageBox | QFileDialog):
                name = f"{title} {text.rstrip('…')}"
                for page in _pages(opened):
                    yield f"{name} {page}".strip(), opened
            opened.close()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        window.pages.turn_to(title)


def _windows():
    return {each for each in QApplication.topLevelWidgets() if each.isVisible()}
