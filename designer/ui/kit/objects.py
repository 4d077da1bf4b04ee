"""Finding child objects and making timers, with the types that Qt's own stubs lack."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

T = TypeVar("T", bound=QObject)


def descendants(parent: QObject, kind: type[T]) -> list[T]:
    return list(parent.findChildren(kind))


def timer(parent: QObject, milliseconds: int, run: Callable[[], object], *, once: bool) -> QTimer:
    """Make a timer that calls `run`. It is not yet started."""
    made = QTimer(parent)
    made.setInterval(milliseconds)
    made.setSingleShot(once)
    made.timeout.connect(run)
    return made
