"""The manual and the About box."""

import re

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QDesktopServices, QImage, QTextCursor, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from designer import __version__, paths
from designer.ui.kit.theme import ink
from designer.ui.manual.page import anchor_of
from designer.ui.manual.window import FIRST_PAGE, ManualWindow
from tests.support import driver
from tests.support.driver import click, dialog, dismiss, pick, press, type_into

pytestmark = pytest.mark.opens_on("Table")

FIRST = """# Welcome
[Guns](guns.md), [the reload](guns.md#reloading-step-2), [lost](lost.md), [site](https://example.org).

![A ship](pictures/ship.png)
"""
GUNS = (
    "# Guns\n\n"
    + "Filler.\n\n" * 80
    + "## Reloading: step 2\n\nRam it home.\n\n"
    + "More.\n\n" * 80
)
MAGENTA = QColor("magenta")


@pytest.fixture
def manual(window, tmp_path, monkeypatch):
    folder = tmp_path / "docs"
    (folder / "pictures").mkdir(parents=True)
    (folder / FIRST_PAGE).write_text(FIRST)
    (folder / "guns.md").write_text(GUNS)
    picture = QImage(2560, 400, QImage.Format.Format_RGB32)
    picture.fill(MAGENTA)
    picture.save(str(folder / "pictures" / "ship.png"))
    monkeypatch.setattr(paths, "MANUAL", folder)
    press(window, "F1")
    return dialog(window, ManualWindow)


def cursor_in(page, text):
    cursor = page.document().find(text, 0, QTextDocument.FindFlag.FindCaseSensitively)
    cursor.setPosition(cursor.selectionStart() + 2, QTextCursor.MoveMode.MoveAnchor)
    return cursor


def click_link(page, text):
    QTest.mouseClick(
        page.viewport(), driver.LEFT, pos=page.cursorRect(cursor_in(page, text)).center()
    )


def is_on_show(page, text):
    return page.viewport().rect().contains(page.cursorRect(cursor_in(page, text)))


def test_links_lead_to_pages_and_headings_and_back(manual):
    assert [topic.title for topic in manual.contents.rows] == ["Welcome", "Guns"]
    click_link(manual.page, "the reload")
    assert manual.contents.current().title == "Guns"
    assert is_on_show(manual.page, "Ram it home")
    click(manual, "Back")
    assert manual.page.toPlainText().startswith("Welcome")
    click(manual, "Forward")
    assert is_on_show(manual.page, "Ram it home")


def test_other_links_go_to_the_browser_or_are_explained(manual, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    click_link(manual.page, "site")
    assert opened == [QUrl("https://example.org")]
    click_link(manual.page, "lost")
    assert "not a page of the manual" in dismiss(manual)


def test_search_finds_the_page_and_the_words(manual):
    type_into(manual.search, "ram it")
    assert [topic.title for topic in manual.contents.rows] == ["Guns"]
    assert manual.page.textCursor().selectedText() == "Ram it"
    assert is_on_show(manual.page, "Ram it home")


def test_pictures_fit_and_links_follow_the_theme(window, manual, qtbot):
    page = manual.page

    def picture_fits():
        shown = page.viewport().grab().toImage()
        wide = shown.pixelColor(shown.width() - 80, 100) == MAGENTA
        return wide and page.horizontalScrollBar().maximum() == 0

    for choice, width in (("Dark", 1100), ("Light", 700)):
        pick(window.menuBar(), "View", "Theme", choice)
        manual.resize(width, 600)
        qtbot.waitUntil(picture_fits)
        assert cursor_in(page, "Guns").charFormat().foreground().color() == QColor(ink().accent)


def test_there_is_one_manual_and_escape_closes_it(window, manual):
    pick(window.menuBar(), "Help", "Manual")
    assert window.findChildren(ManualWindow) == [manual]
    press(manual.page, Qt.Key.Key_Escape)
    assert not manual.isVisible()


@pytest.mark.parametrize("page", sorted(paths.MANUAL.glob("*.md")), ids=lambda page: page.name)
def test_every_link_and_picture_of_the_real_manual_leads_somewhere_within_it(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = (page.parent / name).resolve() if name else page
        assert target.is_file() and target.is_relative_to(paths.MANUAL), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in map(anchor_of, headings), link


def test_the_real_manual_avoids_the_markdown_that_qt_shows_wrongly():
    for page in paths.MANUAL.glob("*.md"):
        text = page.read_text("utf-8")
        assert "\\|" not in text, f"{page.name}: the backslash before a bar would show"
        assert "```\n\n|" not in text, f"{page.name}: a table right after code loses its heading"


def test_the_about_box_credits_the_five_rule_texts_and_the_libraries(window):
    pick(window.menuBar(), "Help", "About Hardpoint")
    text = " ".join(each.text() for each in dialog(window).findChildren(QLabel))
    authors = (
        "Smolensk, “Ship's Weaponry”",
        "Scrap Princess",
        "Naval War",
        "Chainmail",
        "Splinters",
    )
    for words in (__version__, "MIT", *authors, "PySide6", "Numba", "SQLite", "pyqtgraph"):
        assert words in text
