"""What the window remembers between starts. None of it is the user's work."""

from pathlib import Path

from PySide6.QtCore import QByteArray

from designer.ui.kit.settings import window_settings

MOST_RECENT = 8


class Preferences:
    def __init__(self) -> None:
        self._settings = window_settings()

    def text(self, key: str, default: str = "") -> str:
        return str(self._settings.value(key, default))

    def state(self, key: str) -> QByteArray:
        value = self._settings.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def keep(self, key: str, value: str | QByteArray) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()

    def recent_campaigns(self) -> list[Path]:
        """The campaigns that were opened lately, the last first."""
        return [Path(line) for line in self.text("recent").splitlines()]

    def remember_campaign(self, path: Path) -> None:
        recent = dict.fromkeys([path, *self.recent_campaigns()])
        self.keep("recent", "\n".join(map(str, list(recent)[:MOST_RECENT])))
