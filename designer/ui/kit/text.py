"""Labels and tooltips in which a user's text stays text."""

from collections.abc import Iterable
from html import escape
from textwrap import fill

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QLabel

from designer.model.catalogue import Origin
from designer.model.findings import Step
from designer.ui.kit.theme import TEXT_ROLES

ORIGIN_MEANINGS = {
    Origin.SOURCE: "stated in the published text",
    Origin.RELATED: "from the same author or game, elsewhere",
    Origin.HOUSE: "Hardpoint's own, filling a gap",
    Origin.OWN: "your own",
}
_LEAST_WRAPPED_WIDTH = 80
#: Against the system's own size of type.
_SIZES = {"figure": 2.0, "title": 1.35, "heading": 1.0}
#: A line of working is folded at this many letters, so that its tooltip stays on the screen.
_LONGEST_STEP = 72


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Make a label.

    The roles that give a size are figure, title and heading, from the largest down. Those that give
    a colour are faint, accent, good, caution and bad.
    """
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    restate(made, text, role)
    made.setWordWrap(wrap)
    if wrap:
        # Otherwise its longest word, which may be a user's, sets the least width of the window.
        made.setMinimumWidth(_LEAST_WRAPPED_WIDTH)
    return made


class Brief(QLabel):
    """Words in a fixed number of lines, so that nothing moves when they change.

    What does not fit gives way to an ellipsis, and the tooltip has it all.
    """

    def __init__(self, lines: int, role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setMinimumWidth(_LEAST_WRAPPED_WIDTH)
        restate(self, "", role)
        self.set_lines(lines)

    def set_lines(self, lines: int) -> None:
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 1)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(tip(text))

    def shown_text(self) -> str:
        def fits(text: str) -> bool:
            box = self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, text)
            return box.height() <= self.height()

        room, text, words = QRect(0, 0, self.width(), 0), self.text(), self.text().split(" ")
        while len(words) > 1 and not fits(text):
            words.pop()
            text = " ".join(words).rstrip(",;:.") + "…"
        return text

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.TextFlag.TextWordWrap, self.shown_text())


def restate(target: QLabel, text: str, role: str = "") -> None:
    target.setText(text)
    target.setForegroundRole(TEXT_ROLES.get(role, QPalette.ColorRole.WindowText))
    font = QFont()
    font.setBold(role in (*_SIZES, "good", "bad"))
    if role in _SIZES:
        font.setPointSizeF(font.pointSizeF() * _SIZES[role])
    if font != target.font():
        target.setFont(font)


def shortened(text: str, most: int = 32) -> str:
    """The text with its middle cut out if need be, since the end often tells two names apart."""
    tail = most // 3
    return text if len(text) <= most else f"{text[: most - tail - 1]}…{text[-tail:]}"


def folded(text: str, metrics: QFontMetrics, width: int) -> str:
    """The text with line breaks between words, wherever a line would pass so many pixels."""
    lines: list[str] = []
    for word in text.split():
        if lines and metrics.horizontalAdvance(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join(lines)


def tip(text: str) -> str:
    """Text as a tooltip. Qt guesses whether one is markup, so it is always given markup."""
    return f"<qt>{escape(text)}</qt>".replace("\n", "<br>") if text else ""


def working_tip(steps: Iterable[Step]) -> str:
    steps = list(steps)
    rows = "".join(
        f"<tr><td style='white-space:pre'>{escape(fill(step.text, _LONGEST_STEP))}</td>"
        f"<td>&nbsp;&nbsp;<i>{step.origin or 'this&nbsp;design'}</i></td></tr>"
        for step in steps
    )
    used = {step.origin for step in steps}
    key = "<br>".join(
        f"<i>{o}</i>: {meaning}" for o, meaning in ORIGIN_MEANINGS.items() if o in used
    )
    return f"<qt><table>{rows}</table><p><small>{key}</small></p></qt>"


def no_mnemonic(text: str) -> str:
    """Text escaped for a menu, button or tab, where & would mark a shortcut."""
    return text.replace("&", "&&")
