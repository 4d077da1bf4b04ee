"""Using the window as a person does: by what its controls say, with clicks and keys."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QWidget,
)

LEFT = Qt.MouseButton.LeftButton
#: Long enough for a first compilation on a slow, busy machine.
PATIENCE = 240_000


def plain(text):
    return text.replace("&&", "\0").replace("&", "").replace("\0", "&").split("\t")[0].strip()


def named(parent, name, kind=QWidget):
    """The visible control with this accessible name."""
    found = [w for w in parent.findChildren(kind) if w.accessibleName() == name and w.isVisible()]
    assert found, f"nothing named {name!r} is on show"
    return found[0]


def find_button(parent, text):
    found = [
        b for b in parent.findChildren(QAbstractButton) if b.isVisible() and plain(b.text()) == text
    ]
    assert found, f"no button says {text!r}"
    return found[0]


def click(parent, text):
    # Near the left end, since a wide check box is blank in the middle.
    found = find_button(parent, text)
    QTest.mouseClick(found, LEFT, pos=QPoint(8, found.height() // 2))


def type_into(box, text, enter=True):
    box.setFocus()
    box.selectAll()
    if text.isascii():
        QTest.keyClicks(box, text)
    else:
        box.insert(text)
    if enter:
        QTest.keyClick(box, Qt.Key.Key_Return)


def choose(combo, text):
    index = combo.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert index >= 0, f"{text!r} is not offered"
    combo.showPopup()
    combo.view().setCurrentIndex(combo.model().index(index, 0))
    QTest.keyClick(combo.view(), Qt.Key.Key_Return)


def menu_item(menu, *path):
    for text in path:
        if hasattr(menu, "aboutToShow"):
            menu.aboutToShow.emit()
        actions = {plain(action.text()): action for action in menu.actions()}
        assert text in actions, f"{text!r} is not among {list(actions)}"
        action = actions[text]
        menu = QMenu.menuInAction(action)
    return action


def pick(menu, *path):
    """Choose an item from a menu bar, or a button's menu, by the texts that lead to it."""
    action = menu_item(menu.menu() if isinstance(menu, QAbstractButton) else menu, *path)
    assert action.isEnabled(), f"{path} is disabled"
    action.trigger()
    QApplication.processEvents()


def dialog(window, kind=QDialog):
    QApplication.processEvents()
    found = [each for each in window.findChildren(kind) if each.isVisible()]
    assert found, "no dialog is open"
    return found[-1]


def dismiss(window):
    """Close the open message, and give its text."""
    box = dialog(window, QMessageBox)
    text = box.text()
    box.close()
    window.activateWindow()
    QApplication.processEvents()
    return text


def choose_file(window, path):
    chooser = dialog(window, QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()
    QApplication.processEvents()


def click_row(table, text, modifier=Qt.KeyboardModifier.NoModifier):
    line = next(n for n, cells in enumerate(table.as_text()[1:]) if text in cells)
    index = table.model().index(line, 0)
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), LEFT, modifier, table.visualRect(index).center())


def tick(check_list, *names):
    for name in names:
        check_list.setCurrentItem(check_list.findItems(name, Qt.MatchFlag.MatchExactly)[0])
        QTest.keyClick(check_list, Qt.Key.Key_Space)


def turn_to(window, title):
    index = [window.tabs.tabText(n) for n in range(window.tabs.count())].index(title)
    QTest.mouseClick(window.tabs, LEFT, pos=window.tabs.tabRect(index).center())
    QApplication.processEvents()
    return window.pages.view(title)


def add_ships(side_box, words, quantity=1):
    """Add the first that the search finds to a side of the Duel view, and say what it answered."""
    QTest.mouseClick(side_box.adder, LEFT)
    search = dialog(side_box.window())
    type_into(search.quantity, str(quantity), enter=False)
    type_into(search.search, words)
    answer = search.outcome.text()
    click(search, "Close")
    side_box.window().activateWindow()
    QApplication.processEvents()
    return answer


def place_point(deck, position, index):
    slot = next(s for s in deck.plan.deck.slots if (s.position, s.index) == (position, index))
    return deck.view().map(QPointF(*slot.centre)).toPoint()


def weapon_point(weapons, name):
    item = weapons.findItems(name, Qt.MatchFlag.MatchStartsWith)[0]
    weapons.scrollToItem(item)
    return weapons.visualItemRect(item).center()


def mount(yard, weapon, position, index):
    """Click a weapon and then its place."""
    QTest.mouseClick(yard.weapons.viewport(), LEFT, pos=weapon_point(yard.weapons, weapon))
    QTest.mouseClick(yard.editor.deck, LEFT, pos=place_point(yard.editor.deck, position, index))


def drag(source, start, target, end):
    end = source.mapFromGlobal(target.mapToGlobal(end))
    QTest.mousePress(source, LEFT, pos=start)
    QTest.mouseMove(source, (start + end) / 2)
    QTest.mouseMove(source, end)
    QTest.mouseRelease(source, LEFT, pos=end)


def press(widget, keys):
    """Such as "Ctrl+Z", sent to the widget once it has the focus."""
    widget.window().activateWindow()
    widget.setFocus()
    QApplication.processEvents()
    QTest.keySequence(widget, keys)
    QApplication.processEvents()


def new_design(yard, hull):
    """Choose New, and then a hull of the ruleset on show."""
    QTest.mouseClick(yard.new_button, LEFT)
    choose_hull(yard.window(), hull)


def choose_hull(window, hull):
    click_row(dialog(window).hulls, hull)
    click(dialog(window), "Design her")
    window.activateWindow()
    QApplication.processEvents()
