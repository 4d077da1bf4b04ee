"""Replaying a finished battle round by round."""

from bisect import bisect_left

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSlider, QWidget

from designer.ui.kit.commands import button
from designer.ui.kit.layout import row
from designer.ui.kit.objects import timer
from designer.ui.table.play import Play

_ROUND_MILLISECONDS = 800


class Scrubber(QWidget):
    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        #: The start, and the moment at which each round closed.
        self._moments: list[int] = []
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Round of the replay")
        self._button = button("Replay", self.play_or_pause)
        self._beat = timer(self, _ROUND_MILLISECONDS, self._next_round, once=False)
        self.setLayout(row(self._button, (self.slider, 1)))
        self.slider.valueChanged.connect(self._show_round)

    def show_game(self) -> None:
        journal = self._play.game.journal
        self.setVisible(not journal.moments[-1].state["position"]["standing"]["in_progress"])
        if not self._play.is_replay:
            self._pause()
        if not self.isHidden():
            standings = (each.state["position"]["standing"] for each in journal.moments)
            ends: dict[int, int] = {}
            for number, standing in enumerate(standings):
                if standing["step"] == 0:
                    ends.setdefault(standing["rounds_played"], number)
            self._moments = [*list(ends.values())[:-1], len(journal.moments) - 1]
            with QSignalBlocker(self.slider):
                self.slider.setRange(0, len(self._moments) - 1)
                self.slider.setValue(bisect_left(self._moments, journal.reached))

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause()

    def play_or_pause(self) -> None:
        if self._beat.isActive():
            self._pause()
            return
        if self.slider.value() == self.slider.maximum():
            self.slider.setValue(0)
        else:
            self._show_round(self.slider.value())
        if self._play.is_replay:
            self._button.setText("Pause")
            self._beat.start()

    def _show_round(self, place: int) -> None:
        self._play.go_to(self._moments[place], replay=True)

    def _pause(self) -> None:
        self._beat.stop()
        self._button.setText("Replay")

    def _next_round(self) -> None:
        self.slider.setValue(self.slider.value() + 1)
