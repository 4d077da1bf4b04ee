"""Light and dark. The theme follows the system's unless the user picks one."""

from functools import cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from designer.drawing.ink import DARK, LIGHT, Ink
from designer.paths import RESOURCES

CHOICES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}

_Role = QPalette.ColorRole
#: The window behind the panels, a button's face, and every other row of a table.
_SURFACES = {LIGHT: ("#eef1f4", "#f8f9fb", "#f5f7f9"), DARK: ("#252c35", "#333c47", "#20272f")}

_STYLE = """
QLabel[role="heading"] {{ font-weight: bold; color: {ink.faint}; }}
QLabel[role="figure"] {{ font-size: 20pt; font-weight: bold; }}
QLabel[role="faint"] {{ color: {ink.faint}; }}
QLabel[role="good"] {{ color: {ink.good}; font-weight: bold; }}
QLabel[role="caution"] {{ color: {ink.caution}; }}
QLabel[role="bad"] {{ color: {ink.bad}; font-weight: bold; }}
QFrame#card {{ background: {ink.page}; border: 1px solid {ink.rule}; border-radius: 6px; }}
QPushButton#primary {{
    background: {ink.accent}; color: {ink.page}; font-weight: bold;
    border: 2px solid {ink.accent}; border-radius: 4px; padding: 4px 16px;
}}
QPushButton#primary:focus {{ border-color: {ink.text}; }}
QPushButton#primary:disabled {{
    background: {ink.rule}; border-color: {ink.rule}; color: {ink.faint};
}}
QTabWidget::pane {{ border: 1px solid {ink.rule}; border-radius: 4px; top: -1px; }}
Table::item {{ padding: 0 4px; border: none; }}
Table::item:selected {{ background: {ink.accent}; color: {ink.page}; }}
QHeaderView::section {{
    background: {button}; padding: 2px 6px; border: none; border-bottom: 1px solid {ink.rule};
}}
QCheckBox::indicator, QAbstractItemView::indicator {{
    width: 13px; height: 13px; border: 1px solid {ink.faint}; border-radius: 3px;
    background: {ink.page};
}}
QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{
    background: {ink.accent}; image: url("{icons}/tick-{name}.svg");
}}
QCheckBox::indicator:indeterminate {{
    background: {ink.faint}; image: url("{icons}/dash-{name}.svg");
}}
QCheckBox::indicator:disabled {{ border-color: {ink.rule}; }}
QTabBar#views::tab {{
    padding: 5px 16px; border: none; border-bottom: 3px solid transparent; color: {ink.faint};
}}
QTabBar#views::tab:selected {{ color: {ink.text}; border-bottom-color: {ink.accent}; }}
QTabBar#views::tab:hover {{ color: {ink.text}; }}
QTabBar#views::tab:focus {{ background: {ink.page}; }}
"""


class Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.ink = LIGHT
        self.choice = "system"
        self._desktop_is_dark = QApplication.palette().window().color().lightness() < 128
        QApplication.setStyle("Fusion")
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
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.setPalette(_palette(self.ink))
        name, icons = "dark" if self.ink is DARK else "light", (RESOURCES / "icons").as_posix()
        button = _SURFACES[self.ink][1]
        application.setStyleSheet(
            _STYLE.format(ink=self.ink, name=name, icons=icons, button=button)
        )
        self.changed.emit()


@cache
def theme() -> Theme:
    return Theme()


def ink() -> Ink:
    return theme().ink


def _palette(colours: Ink) -> QPalette:
    window, button, stripe = _SURFACES[colours]
    palette = QPalette(QColor(button), QColor(window))
    roles = {
        colours.text: (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
        colours.page: (_Role.Base, _Role.HighlightedText, _Role.ToolTipBase),
        colours.accent: (_Role.Highlight, _Role.Link, _Role.Accent),
        colours.faint: (_Role.PlaceholderText,),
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
