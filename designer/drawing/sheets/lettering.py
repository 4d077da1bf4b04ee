"""Measuring and wrapping words. None is ever shrunk or cut short: it takes another line."""

from functools import lru_cache

from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption

from designer.drawing.ink import PAPER
from designer.drawing.sheets.marks import Block, Panel, Style, Text, rule, stacked, together

BODY = Style()
BOLD = Style(bold=True)
FAINT = Style(colour=PAPER.faint)
HEADING = Style(9.5, bold=True, serif=True)
_KEY = Style(bold=True, colour=PAPER.page)

#: Fonts are made this much too large and painted small, so that they measure alike on any device.
ENLARGED = 10


def font_for(style: Style) -> QFont:
    font = QFont("DejaVu Serif" if style.serif else "DejaVu Sans")
    font.setStyleHint(QFont.StyleHint.Serif if style.serif else QFont.StyleHint.SansSerif)
    # A ligature would be copied out of the PDF as one strange letter.
    font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setPixelSize(round(style.size * ENLARGED))
    font.setBold(style.bold)
    return font


@lru_cache(maxsize=8192)
def width_of(text: str, style: Style) -> float:
    return QFontMetricsF(font_for(style)).horizontalAdvance(text) / ENLARGED


def line(text: str, style: Style = BODY) -> Block:
    return Block((Text(0, 0, width_of(text, style), style.line, text, style),), style.line)


def paragraph(text: str, width: float, style: Style = BODY, *, align: float = 0) -> Block:
    """Set text in lines that fit a width.

    `align` is the share of the spare room that goes to the left: 0.5 centres each line.
    """
    lines = [part for each in text.splitlines() for part in _wrapped(each, width, style)]
    marks = []
    for number, each in enumerate(lines):
        if length := width_of(each, style):
            x = (width - length) * align
            marks.append(Text(x, number * style.line, length, style.line, each, style))
    return Block(tuple(marks), len(lines) * style.line)


def key_badge(key: str) -> Block:
    """A mount's key as a badge.

    White on black, and the same on the deck plan as beside the weapon.
    """
    letters = line(key, _KEY)
    badge = Panel(0, 0, letters.width + 4, letters.height, PAPER.text, 2.5)
    return together([Block((badge,)), letters.moved(2)])


def heading(text: str, width: float) -> Block:
    return stacked([paragraph(text, width, HEADING), rule(width, 0.7, PAPER.text)], 0.5)


@lru_cache(maxsize=2048)
def _wrapped(text: str, width: float, style: Style) -> tuple[str, ...]:
    text = text.expandtabs(4)
    if width_of(text, style) <= width + 0.01:
        return (text,)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(text, font_for(style))
    layout.setTextOption(option)
    layout.beginLayout()
    # Qt counts in UTF-16, where Python counts whole characters.
    units, lines = text.encode("utf-16-le"), []
    while (part := layout.createLine()).isValid():
        part.setLineWidth(width * ENLARGED)
        start, end = part.textStart(), part.textStart() + part.textLength()
        lines.append(units[2 * start : 2 * end].decode("utf-16-le").rstrip())
    layout.endLayout()
    return tuple(lines)
