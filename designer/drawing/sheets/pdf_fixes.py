"""Fixes the faults in a PDF as Qt writes it. No fix changes a length, so no offset moves."""

import re

from PySide6.QtGui import QTextLayout

from designer.drawing.sheets.lettering import BODY, font_for

#: Qt 6.8.0.2 ends the Info dictionary with a 2 where >> belongs.
_OPEN_INFO, _CLOSED_INFO = b"/Trapped /False\n2\nendobj", b"/Trapped /False>>\nendobj"
#: In the map by which a font's glyphs are copied out as text: a run of glyphs, and their letters.
_GLYPH_LETTERS = re.compile(rb"(\n<[0-9A-F]{4}> <[0-9A-F]{4}> \[)((?:<[0-9A-F]{4}> )+)")


def fixed_pdf(pdf: bytes, letters: set[str]) -> bytes:
    """Qt's PDF with its faults corrected. `letters` are all that the pages use."""
    return _with_true_letters(pdf.replace(_OPEN_INFO, _CLOSED_INFO, 1), letters)


def _with_true_letters(pdf: bytes, letters: set[str]) -> bytes:
    """Correct the map from glyphs to letters.

    Qt names a glyph by the lowest code that has it, so a space would be copied as a tab, and 大 as
    the radical that looks the same. No search would then find the ship's name.
    """
    by_glyph = {_glyph(letter): letter for letter in sorted(letters) if ord(letter) <= 0xFFFF}

    def true_code(code: bytes) -> bytes:
        letter = chr(int(code[1:-1], 16))
        if letter == "\t":
            letter = " "
        elif letter not in letters and letter.isprintable():
            letter = by_glyph.get(_glyph(letter), letter)
        return b"<%04X> " % ord(letter)

    return _GLYPH_LETTERS.sub(lambda run: run[1] + b"".join(map(true_code, run[2].split())), pdf)


def _glyph(letter: str) -> tuple[tuple[str, int], ...]:
    layout = QTextLayout(letter, font_for(BODY))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    runs = layout.glyphRuns()
    return tuple(
        (run.rawFont().familyName(), index) for run in runs for index in run.glyphIndexes()
    )
