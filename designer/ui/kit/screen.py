"""Keeping windows within the screen, however small it is."""

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

#: What a window's title bar and edges take. It is not known until the window is on show.
_FRAME = QSize(0, 32)
_BOUNDLESS = QSize(10_000, 10_000)


def room(window: QWidget) -> QSize:
    """The most that the inside of a window can measure on its screen."""
    if QGuiApplication.platformName() == "offscreen":
        return _BOUNDLESS
    return window.screen().availableSize() - _FRAME


def keep_on_screen(window: QWidget) -> None:
    """Have the window open no larger than its screen, whatever size it has asked for."""
    window.installEventFilter(_Shrinker(window))


class _Shrinker(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and not event.spontaneous():
            assert isinstance(watched, QWidget)
            watched.resize(watched.size().boundedTo(room(watched)))
        return False
