"""Light and dark. The theme follows the system's unless the user picks one."""

from functools import cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from designer.drawing.ink import DARK, LIGHT, Ink
from designer.ui.kit.flat_style import FlatStyle

CHOICES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}

_Role = QPalette.ColorRole
#: The window behind the panels, a button's face, and every other row of a table.
_SURFACES = {LIGHT: ("#eef1f4", "#ffffff", "#f5f7f9"), DARK: ("#252c35", "#333c47", "#20272f")}

#: Text in these roles takes its colour from parts of the palette that the style has no use for.
TEXT_ROLES = {
    "faint": _Role.PlaceholderText,
    "accent": _Role.Link,
    "good": _Role.Shadow,
    "caution": _Role.LinkVisited,
    "bad": _Role.BrightText,
}


class Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.ink = LIGHT
        self.choice = "system"
        self._desktop_is_dark = QApplication.palette().window().color().lightness() < 128
        self._style = FlatStyle(self.ink)
        QApplication.setStyle(self._style)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def choose(self, choice: str) -> None:
        if choice != self.choice:
            self.choice = choice
            self._apply()

    def _apply(self) -> None:
        scheme = QGuiApplication.styleHints().colorScheme()
        system_dark = scheme == Qt.ColorScheme.Dark or (
            scheme == Qt.ColorScheme.Unknown and self._desktop_is_dark
        )
        self.ink = DARK if {"dark": True, "light": False}.get(self.choice, system_dark) else LIGHT
        QApplication.setPalette(_palette(self.ink))
        QApplication.setPalette(_palette(self.ink), "QMenuBar")  # type: ignore[arg-type]  # the stubs want bytes
        QToolTip.setPalette(_palette(self.ink))
        self._style.ink = self.ink
        self.changed.emit()


@cache
def theme() -> Theme:
    return Theme()


def ink() -> Ink:
    return theme().ink


class _Restyler(QObject):
    def __init__(self, widget: QWidget, sheet: str) -> None:
        super().__init__(widget)
        self._sheet = sheet
        theme().changed.connect(self._apply)
        self._apply()

    def _apply(self) -> None:
        widget = self.parent()
        assert isinstance(widget, QWidget)
        widget.setStyleSheet(self._sheet.format(ink=ink()))


def style(widget: QWidget, sheet: str) -> None:
    """A style sheet that follows the theme through `{ink.…}`.

    Only for a single control: under one for the whole window, views take twice as long to build.
    """
    _Restyler(widget, sheet)


def _palette(colours: Ink) -> QPalette:
    window, button, stripe = _SURFACES[colours]
    palette = QPalette(QColor(button), QColor(window))
    roles = {
        colours.text: (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
        colours.page: (_Role.Base, _Role.HighlightedText, _Role.ToolTipBase),
        colours.accent: (_Role.Highlight, _Role.Link, _Role.Accent),
        colours.faint: (_Role.PlaceholderText,),
        colours.good: (TEXT_ROLES["good"],),
        colours.caution: (TEXT_ROLES["caution"],),
        colours.bad: (TEXT_ROLES["bad"],),
        stripe: (_Role.AlternateBase,),
    }
    for colour, each in roles.items():
        for role in each:
            palette.setColor(role, QColor(colour))
    dimmed = QColor(colours.text)
    dimmed.setAlphaF(0.4)
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, dimmed)
    return palette
