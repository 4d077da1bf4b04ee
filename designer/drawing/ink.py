"""The colours that things are drawn in: on a light screen, a dark one, or paper."""

from dataclasses import dataclass

from PySide6.QtGui import QColor

from designer.model.design import PORT, STARBOARD


@dataclass(frozen=True)
class Ink:
    text: str
    faint: str
    page: str
    rule: str
    sea: str
    sea_line: str
    port: str
    starboard: str
    accent: str
    good: str
    caution: str
    bad: str
    #: For the lines of a plot. The first two are the sides of a battle.
    series: tuple[str, ...]
    #: For stacked bars, in the same order. They differ in lightness, so they need no colour.
    fills: tuple[str, ...]
    #: Outlines and pale greys, with no colour.
    on_paper: bool = False

    def position(self, position: str) -> str:
        return {PORT: self.port, STARBOARD: self.starboard}.get(position, self.faint)


LIGHT = Ink(
    text="#1d2630",
    faint="#566370",
    page="#ffffff",
    rule="#cfd6dd",
    sea="#d8e9f1",
    sea_line="#b3cfdd",
    port="#b9332b",
    starboard="#1b7343",
    accent="#1765ad",
    good="#1b7343",
    caution="#8f5b00",
    bad="#b9332b",
    series=("#1765ad", "#c75b00", "#1b7343", "#8a48b5", "#b9332b", "#0b7f86", "#7d6a00", "#566370"),
    fills=("#1765ad", "#f2a04e", "#1d2630"),
)
DARK = Ink(
    text="#e4e9ee",
    faint="#9eabb8",
    page="#1b2128",
    rule="#3b4651",
    sea="#14293a",
    sea_line="#27445b",
    port="#ff8277",
    starboard="#5fd08d",
    accent="#64b1f5",
    good="#5fd08d",
    caution="#f0bb52",
    bad="#ff8277",
    series=("#64b1f5", "#ffa14f", "#5fd08d", "#c99af0", "#ff8277", "#4fd0d6", "#dcc84f", "#9eabb8"),
    fills=("#3580c4", "#ffab61", "#f4f7fa"),
)
PAPER = Ink(
    text="#000000",
    faint="#444444",
    page="#ffffff",
    rule="#888888",
    sea="#ffffff",
    sea_line="#bbbbbb",
    port="#000000",
    starboard="#000000",
    accent="#000000",
    good="#000000",
    caution="#000000",
    bad="#000000",
    series=("#000000", "#666666"),
    fills=("#000000", "#bbbbbb", "#666666"),
    on_paper=True,
)


def washed(colour: str, opacity: float) -> QColor:
    wash = QColor(colour)
    wash.setAlphaF(opacity)
    return wash


def pale_grey(colour: str, darkest: float = 0.8) -> QColor:
    """The colour's lightness, squeezed between `darkest` and white to spare the printer's ink."""
    source = QColor(colour)
    level = darkest + (1 - darkest) * min(1, source.lightnessF() * 1.35)
    return QColor.fromRgbF(level, level, level, source.alphaF())
