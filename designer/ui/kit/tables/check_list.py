"""A list of things to tick."""

from collections.abc import Collection, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

T = TypeVar("T")


class CheckList(QListWidget, Generic[T]):
    ticks_changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSpacing(2)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self._things: list[T] = []
        self.itemChanged.connect(self.ticks_changed)

    def offer(self, named: Iterable[tuple[str, T]], ticked: Collection[T] = ()) -> None:
        self.clear()
        self._things = []
        for text, thing in named:
            item = QListWidgetItem(text)
            item.setCheckState(
                Qt.CheckState.Checked if thing in ticked else Qt.CheckState.Unchecked
            )
            self._things.append(thing)
            self.addItem(item)
            if thing in ticked and not self.currentItem():
                self.setCurrentItem(item)

    def ticked(self) -> list[T]:
        states = (self.item(line).checkState() for line in range(self.count()))
        return [
            thing
            for thing, state in zip(self._things, states, strict=True)
            if state == Qt.CheckState.Checked
        ]

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Let a click on the words do what one on the box does."""
        item, ticked = self.itemAt(event.position().toPoint()), Qt.CheckState.Checked
        clicked = (
            item and item is self.currentItem() and event.button() == Qt.MouseButton.LeftButton
        )
        before = item.checkState() if clicked else None
        super().mouseReleaseEvent(event)
        if clicked and item.checkState() == before:
            item.setCheckState(Qt.CheckState.Unchecked if before == ticked else ticked)
