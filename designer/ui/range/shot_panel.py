"""The odds of the shot that is laid, the Fire button, and what the last shot did."""

from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from designer.firing_range.interface import Shot
from designer.model.words import counted
from designer.ui.kit.commands import button
from designer.ui.kit.layout import card, column
from designer.ui.kit.text import label
from designer.ui.range.dice_tray import DiceTray
from designer.ui.range.range_state import RangeState
from designer.ui.ship_widgets.stat_grid import StatGrid


class ShotPanel(QWidget):
    def __init__(self, state: RangeState) -> None:
        super().__init__()
        self._state = state
        self.stats = StatGrid()
        self.reason = label(role="bad", wrap=True)
        self.fire_button = button("Fire", state.fire, primary=True)
        self.fire_button.setToolTip("Ctrl+Enter")
        self.tray = DiceTray()
        self.toll = label(role="heading")
        self.story = QPlainTextEdit()
        self.story.setAccessibleName("What the shot did")
        self.story.setReadOnly(True)
        self.story.setTabChangesFocus(True)
        self.story.setFrameShape(QFrame.Shape.NoFrame)
        self.story.document().setDocumentMargin(0)
        self.story.setMinimumHeight(40)
        self.story.setPlaceholderText("Choose Fire to roll one shot.")
        self.setLayout(
            column(
                card(self.stats, self.reason, title="This shot, exactly"),
                self.fire_button,
                (card(self.toll, self.tray, (self.story, 1)), 1),
            )
        )
        state.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        state, forecast, shot = self._state, self._state.picture.forecast, self._state.picture.shot
        if forecast:
            self.stats.show_stats(forecast.stats)
        self.stats.setVisible(bool(forecast))
        self.reason.setText(f"✖ {state.refusal}")
        self.reason.setVisible(not forecast)
        self.fire_button.setEnabled(bool(forecast))
        self.toll.setText(self._toll(shot) if shot else "Not fired yet")
        self.tray.show_dice(shot.dice if shot else ())
        story = "\n".join(shot.story) if shot else ""
        if story != self.story.toPlainText():
            self.story.setPlainText(story)

    def _toll(self, shot: Shot) -> str:
        word, harms = self._state.rules.harm_word, shot.harms.values()
        if not harms:
            return f"Nobody {word}"
        felled = sum(harm.fallen and harm.damage is not None for harm in harms)
        return f"{counted(len(harms), 'figure')} {word}" + (f", {felled} felled" if felled else "")
