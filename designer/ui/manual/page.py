"""Showing one Markdown page of the manual, in the theme's colours and at the window's width."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
    QTextFrameFormat,
    QTextOption,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from designer.drawing.ink import washed
from designer.ui.kit.objects import timer
from designer.ui.kit.theme import ink, theme

_MARGIN = 18
_SETTLE_MILLISECONDS = 120
_Property = QTextFormat.Property


def anchor_of(heading: str) -> str:
    """A heading's anchor as GitHub makes it, so that one link serves there and here."""
    return re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-")


def _stems(words: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[\w-]{4,}", words.lower())}


class ManualPage(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Page")
        self.setOpenLinks(False)
        self.setWordWrapMode(QTextOption.WrapMode.WordWrap)
        self.zoomIn(1)
        self.document().setUndoRedoEnabled(False)
        self.path = Path()
        self._markdown = ""
        self._refit = timer(self, _SETTLE_MILLISECONDS, self._redraw, once=True)
        theme().changed.connect(self._redraw)

    def show_page(self, path: Path, anchor: str = "") -> None:
        self.path, self._markdown = path, path.read_text("utf-8")
        self._draw()
        headings = (block for block in self._blocks() if block.blockFormat().headingLevel())
        heading = next((each for each in headings if anchor_of(each.text()) == anchor), None)
        self._scroll_to(heading or self.document().begin())

    def turn_to_subject(self, subject: str) -> None:
        """Scroll to the part that names the subject, or else to the heading most like it."""
        heading = self.document().begin()
        found = [((False, 0), heading)]
        for block in self._blocks():
            heading = block if block.blockFormat().headingLevel() else heading
            likeness = subject in block.text(), len(_stems(subject) & _stems(heading.text()))
            found.append((likeness, heading))
        self._scroll_to(max(found, key=lambda each: each[0])[1])

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Load a picture, scaled to fit.

        Qt itself would show a picture at its full size, or shrink it coarsely.
        """
        picture = QImage(str(self.path.parent / QUrl(name).path()))
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _MARGIN - 8
        if picture.width() > room > 0:
            ratio = self.devicePixelRatioF()
            smoothly = Qt.TransformationMode.SmoothTransformation
            picture = picture.scaledToWidth(round(room * ratio), smoothly)
            picture.setDevicePixelRatio(ratio)
        return picture

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if "![" in self._markdown and event.size().width() != event.oldSize().width():
            self._refit.start()

    def _redraw(self) -> None:
        at_top = self.cursorForPosition(self.viewport().rect().topLeft()).blockNumber()
        self._draw()
        self._scroll_to(self.document().findBlockByNumber(at_top))

    def _scroll_to(self, block: QTextBlock) -> None:
        self.setTextCursor(QTextCursor(block))
        layout = self.document().documentLayout()
        # Asking for the size finishes the layout, which Qt otherwise does a piece at a time.
        layout.documentSize()
        self.verticalScrollBar().setValue(round(layout.blockBoundingRect(block).top()) - _MARGIN)

    def _draw(self) -> None:
        document = self.document()
        document.clear()
        document.setMarkdown(self._markdown)
        document.setDocumentMargin(_MARGIN)
        # Laid out once, when all the changes have been made.
        edit = QTextCursor(document)
        edit.beginEditBlock()
        for block in self._blocks():
            _style_block(block)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _style_table(frame)
        edit.endEditBlock()

    def _blocks(self) -> Iterator[QTextBlock]:
        return map(self.document().findBlockByNumber, range(self.document().blockCount()))


def _style_block(block: QTextBlock) -> None:
    style, cursor = block.blockFormat(), QTextCursor(block)
    if style.headingLevel():
        style.setTopMargin(20 if block.blockNumber() else 0)
        style.setBottomMargin(8)
    elif style.hasProperty(_Property.BlockCodeLanguage):
        style.setBackground(washed(ink().faint, 0.12))
        style.setNonBreakableLines(False)
    cursor.setBlockFormat(style)
    runs: list[Any] = block.textFormats()
    for run in runs:
        look = QTextCharFormat()
        if run.format.isAnchor():
            look.setForeground(QColor(ink().accent))
            look.setFontUnderline(True)
        if run.format.fontFixedPitch() or run.format.hasProperty(_Property.FontFamilies):
            look.setFontFamilies(["DejaVu Sans Mono", "Menlo", "Consolas", "monospace"])
        if look.propertyCount():
            cursor.setPosition(block.position() + run.start)
            cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(look)


def _style_table(table: QTextTable) -> None:
    style = table.format()
    style.setBorder(0)
    style.setBorderCollapse(True)
    style.setCellSpacing(0)
    style.setCellPadding(4)
    style.setTopMargin(6)
    style.setBottomMargin(10)
    table.setFormat(style)
    for line, place in product(range(table.rows()), range(table.columns())):
        cell = table.cellAt(line, place)
        look = cell.format().toTableCellFormat()
        look.setRightPadding(9)
        look.setBottomBorder(1)
        look.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        look.setBottomBorderBrush(QColor(ink().rule if line else ink().faint))
        cell.setFormat(look)
