"""How this user's system writes numbers. It needs no window, so a command may ask too."""

from PySide6.QtCore import QLocale

from designer.model.numbers import Notation


def own_notation() -> Notation:
    locale = QLocale()
    return Notation("," if locale.decimalPoint() == "," else ".", locale.groupSeparator())
