"""The battle's log. A click on a line goes back to it.

A line's `userState` is the number of the round that it heads, if it is a heading.
"""

from bisect import bisect_right

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from designer.table.journal import ROLL, RULING, Journal, Moment
from designer.ui.kit.keyboard.keys import ENTER
from designer.ui.kit.theme import ink, theme

_Move = QTextCursor.MoveOperation
_KEEP = QTextCursor.MoveMode.KeepAnchor


class LogView(QPlainTextEdit):
    #: With the number of a moment.
    moment_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Log of the battle")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.setPlaceholderText("What happens is told here. Click a line to go back to it.")
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self._journal, self._round_word = Journal(), ""
        #: For each moment that is written: itself, where its text ends, and the last round headed.
        self._written: list[tuple[Moment, int, int]] = []
        theme().changed.connect(self._write_again)

    def show_journal(self, journal: Journal, round_word: str) -> None:
        """Show the battle's log.

        Only what has changed is written. Whatever has been undone is greyed.
        """
        self._journal, self._round_word = journal, round_word
        written, moments = self._written, journal.moments
        del written[len(moments) :]
        while written and written[-1][0] is not moments[len(written) - 1]:
            written.pop()
        _, end, headed = written[-1] if written else (None, 0, 0)
        cursor = self._from(end)
        cursor.beginEditBlock()
        cursor.removeSelectedText()
        for moment in moments[len(written) :]:
            for note in moment.notes:
                if note.kind != ROLL:
                    if note.round > headed:
                        headed = note.round
                        _write(
                            cursor, f"{round_word.capitalize()} {headed}", ink().faint, bold=True
                        )
                        cursor.block().setUserState(headed)
                    colour = ink().caution if note.kind == RULING else ink().text
                    _write(cursor, note.text, colour, bold=note.hit)
            written.append((moment, cursor.position(), headed))
        cursor.endEditBlock()
        undone = QTextEdit.ExtraSelection()
        here = written[journal.reached][1] if written else 0
        undone.cursor = self._from(here)  # type: ignore[attr-defined]
        undone.format.setForeground(QColor(ink().faint))  # type: ignore[attr-defined]
        undone.format.setBackground(QColor(ink().rule))  # type: ignore[attr-defined]
        self.setExtraSelections([undone])
        cursor.setPosition(here)
        self.setTextCursor(cursor)
        self.ensureCursorVisible()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.ensureCursorVisible()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() is Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            self._choose()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._choose()
        else:
            super().keyPressEvent(event)

    def _choose(self) -> None:
        """Go to the last moment before anything further was told, or to a round's start."""
        ends, block = [end for _, end, _ in self._written], self.textCursor().block()
        line = bisect_right(ends, block.position())
        if block.userState() > 0:
            line = self._start_of(block.userState(), line)
        if line < len(ends):
            moments = self._journal.moments
            while (
                line + 1 < len(ends)
                and ends[line + 1] == ends[line]
                and not moments[line + 1].input
            ):
                line += 1
            self.moment_chosen.emit(line)

    def _start_of(self, round_number: int, first_told: int) -> int:
        """The moment at which a round was about to begin: for the first, with the ships set out."""
        for number, moment in enumerate(self._journal.moments[:first_told]):
            standing = moment.state["position"]["standing"]
            is_ready = moment.state["begun"] or self._journal.moments[number + 1].state["begun"]
            if is_ready and (standing["rounds_played"], standing["step"]) == (round_number - 1, 0):
                return number
        return first_told

    def _from(self, position: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        cursor.movePosition(_Move.End, _KEEP)
        return cursor

    def _write_again(self) -> None:
        self._written.clear()
        self.show_journal(self._journal, self._round_word)


def _write(cursor: QTextCursor, text: str, colour: str, *, bold: bool) -> None:
    style = QTextCharFormat()
    style.setForeground(QColor(colour))
    style.setFontWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    if cursor.position():
        cursor.insertBlock()
    cursor.insertText(text, style)
    cursor.block().setUserState(0)
