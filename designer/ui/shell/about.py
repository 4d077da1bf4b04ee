"""The About box: the version, the licence, and whose work the program stands on."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFormLayout, QLabel, QWidget

from designer import __version__
from designer.firing_range.registry import shot_rules
from designer.paths import RESOURCES
from designer.rules.registry import RULESETS, stock_rulebook
from designer.ui.kit.commands import button
from designer.ui.kit.dialogs import Dialog
from designer.ui.kit.layout import card, column, row
from designer.ui.kit.text import label

_LIBRARIES = {
    "Window": "Qt and PySide6 (LGPL 3), pyqtgraph (MIT), Lucide's icons (ISC)",
    "Battles": "Numba and llvmlite (BSD), LLVM (Apache 2.0), NumPy (BSD)",
    "Campaigns": "SQLite (public domain), SQLModel, SQLAlchemy, Alembic and Pydantic (MIT)",
    "The rest": "Python (PSF), TOML Kit, platformdirs and filelock (MIT)",
}


class AboutBox(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Hardpoint")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        icon = QLabel()
        icon.setPixmap(QIcon(str(RESOURCES / "icons" / "hardpoint.svg")).pixmap(80, 80))
        heading = column(
            label(f"Hardpoint {__version__}", "figure"),
            label("A ship designer and fleet manager that shows the odds of the fight."),
            label("© The Hardpoint developers. Free software under the MIT licence.", "faint"),
            spacing=2,
        )
        house = label("Values marked “house” are Hardpoint's own, not these authors'.", "faint")
        close = button("Close", self.accept, primary=True)
        close.setDefault(True)
        self.setLayout(
            column(
                row(icon, (heading, 1), spacing=14),
                card(_listing(_rule_credits()), house, title="The rules are the work of"),
                card(_listing(_LIBRARIES), title="Built with"),
                row(None, close),
                margin=16,
                spacing=12,
            )
        )


def _rule_credits() -> dict[str, str]:
    credits = {each.about.name: each.about.credit for each in RULESETS.values()}
    for name, rules in shot_rules(stock_rulebook()).items():
        if rules.credit not in credits.values():
            credits.setdefault(name, rules.credit)
    return credits


def _listing(credits: dict[str, str]) -> QFormLayout:
    form = QFormLayout()
    for subject, credit in credits.items():
        name = label(subject, "faint")
        name.setMinimumWidth(name.fontMetrics().averageCharWidth() * 12)
        form.addRow(name, label(credit))
    return form
