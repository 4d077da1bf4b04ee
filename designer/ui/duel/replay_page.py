"""One fight of the batch, played back round by round."""

from dataclasses import replace
from functools import partial
from html import escape

from PySide6.QtCore import QAbstractAnimation, Qt, QVariantAnimation
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSlider, QTextEdit, QWidget

from designer.drawing.chart.scene import fate_word
from designer.model.engagement import DRAW, Fate
from designer.model.pictures import ShipState
from designer.model.words import counted
from designer.rules.interface import Ruleset
from designer.sim.replay import Replay, replay
from designer.sim.results import Results
from designer.ui.duel.ship_card import ShipCard
from designer.ui.kit.buttons import IconButton
from designer.ui.kit.commands import button
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.forms.number_box import NumberBox
from designer.ui.kit.jobs import Job, JobBar
from designer.ui.kit.layout import column, panel, row, splitter
from designer.ui.kit.text import label
from designer.ui.kit.theme import ink, theme
from designer.ui.ship_widgets.battle_chart import BattleChart

ROUND_MILLISECONDS = 800
#: The share of a round's time that the ships spend moving; its shots show for the rest.
_MOVING = 0.45
#: The log shows the latest rounds that fit in this many lines; scrub back for earlier ones.
_LOG_LINES = 120
_LOG_HEADING = "<div style='color:{0}'><a name='{1}'></a><b>{2} {1}</b></div>"
_LOG_LINE = "<div style='margin-left:24px; text-indent:-12px; font-weight:{}'>{}</div>"
#: Wakes show this many rounds. The view holds the ships for a few rounds either way.
_WAKE_ROUNDS, _ROUNDS_IN_VIEW = 8, 2
_SPEEDS = {"½×": 0.5, "1×": 1, "2×": 2, "4×": 4}


class ReplayPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.replay: Replay | None = None
        self._batch: tuple[Ruleset, Results] | None = None
        self._playing = 0
        self.job = Job(self)
        self.typical = {
            winner: button(text, partial(self._open_typical, winner))
            for winner, text in ((0, "Typical win"), (1, "Typical loss"), (DRAW, "Typical draw"))
        }
        for winner, words in enumerate(("A fight that side A wins", "A fight that side A loses")):
            self.typical[winner].setToolTip(f"{words}, of the usual length")
        self.number = NumberBox("Number of the fight to replay", 1, 1)
        self.verdict = label(role="heading", wrap=True)
        self.chart = BattleChart()
        self.cards = (ShipCard(0), ShipCard(1))
        self.play = button("Play", self._play_or_pause)
        self.back, self.forward = (
            self._step_button(*each)
            for each in (("step-back", "Step back", -1), ("step-forward", "Step forward", 1))
        )
        self.speed = ChoiceBox("Speed of the replay")
        self.speed.addItems(list(_SPEEDS))
        self.speed.setCurrentText("1×")
        self.speed.setFixedWidth(56)
        self.scrubber = QSlider(Qt.Orientation.Horizontal)
        self.scrubber.setAccessibleName("Round")
        self._round = label()
        self.log = QTextEdit()
        self.log.setReadOnly(True)
        self.log.setTabChangesFocus(True)
        self.log.setAccessibleName("Log of the fight")
        self._animation = QVariantAnimation(self)
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)

        choices = row(*self.typical.values(), label("Fight no."), self.number, None)
        #: The row of its verdict, for the owner's buttons that act on this fight.
        self.toolbar = row((self.verdict, 1))
        controls = self.back, self.play, self.forward, self.speed, (self.scrubber, 1), self._round
        chart = column((self.chart, 1), row(*controls))
        stage = splitter("replay", (panel(chart), 620), (panel(column(*self.cards)), 310))
        body = splitter("replay-log", (stage, 430), (self.log, 130), vertical=True)
        self.setLayout(column(choices, self.toolbar, JobBar(self.job), (body, 1), margin=6))
        self.job.finished.connect(self._show_replay)
        self.number.valueChanged.connect(self._fetch)
        self.scrubber.valueChanged.connect(self._show_round)
        self.scrubber.actionTriggered.connect(self._pause)
        self._animation.valueChanged.connect(self._animate)
        self._animation.finished.connect(self._play_next_round)
        for card in self.cards:
            card.chosen.connect(partial(self._select_from, card))
        self.chart.ship_selected.connect(self._show_card)
        theme().changed.connect(self._show_round)

    def _step_button(self, icon: str, name: str, rounds: int) -> IconButton:
        def step() -> None:
            self._pause()
            self.scrubber.setValue(self.scrubber.value() + rounds)

        made = IconButton(icon, name)
        made.clicked.connect(step)
        made.setAutoRepeat(True)
        return made

    def _select_from(self, card: ShipCard) -> None:
        if self.replay:
            self.chart.select(card.ship)
            self._show_round()

    def _show_card(self, ship: int) -> None:
        if self.replay:
            self.cards[self.replay.engagement.side_of(ship)].choose(ship)
            self._show_round()

    def show_results(self, rules: Ruleset, results: Results) -> None:
        self._pause()
        self.job.cancel()
        self._batch, self.replay = (rules, results), None
        self.number.blockSignals(True)
        self.number.setMaximum(results.runs)
        self.number.blockSignals(False)
        for winner, control in self.typical.items():
            control.setEnabled(results.typical(winner) is not None)
        if self.isVisible():
            self._open_likeliest()

    def showEvent(self, event: QShowEvent) -> None:
        if self._batch and not self.replay and not self.job.running:
            self._open_likeliest()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause()

    def _open_likeliest(self) -> None:
        assert self._batch
        results = self._batch[1]
        self._open_typical(max(self.typical, key=lambda winner: results.chance(winner).count))

    def _open_typical(self, winner: int) -> None:
        assert self._batch
        self.number.blockSignals(True)
        self.number.setValue((self._batch[1].typical(winner) or 0) + 1)
        self.number.blockSignals(False)
        self._fetch()

    def _fetch(self) -> None:
        if self._batch:
            self._pause()
            rules, results = self._batch
            self.job.start(
                replay, rules, results.engagement, results.seed, round(self.number.value()) - 1
            )

    def _show_replay(self, fought: Replay) -> None:
        assert self._batch
        rules, self.replay = self._batch[0], fought
        self.verdict.setText(_verdict(rules, fought))
        self.chart.show_battle(rules, fought.engagement, fought.chart)
        self.chart.show_ships(fought.frames[0].ships)
        self.chart.select(0)
        for card in self.cards:
            card.offer(fought.engagement)
        self.scrubber.blockSignals(True)
        self.scrubber.setRange(0, fought.rounds)
        self.scrubber.setValue(0)
        self.scrubber.blockSignals(False)
        self._show_round()

    def _show_round(self) -> None:
        if not (self.replay and self._batch):
            return
        rules, fought, now = self._batch[0], self.replay, self.scrubber.value()
        unit = rules.about.round_word.capitalize()
        self._round.setText(f"{unit} {now} of {fought.rounds}")
        self._show_moment(fought, now)
        for card in self.cards:
            card.show_state(rules, fought.engagement, fought.frames[now].ships[card.ship])
        lines: list[str] = []
        for number in range(now, 0, -1):
            if len(lines) < _LOG_LINES:
                lines[:0] = [
                    _LOG_HEADING.format(ink().faint, number, unit),
                    *(
                        _LOG_LINE.format("bold" if line.hit else "normal", escape(line.text))
                        for line in fought.frames[number].lines
                    ),
                ]
        self.log.setHtml("".join(lines) or "Press Play, or drag the slider.")
        self.log.scrollToAnchor(str(now))

    def _show_moment(self, fought: Replay, now: int, progress: float = 1) -> None:
        """Show a round on the chart. Below a progress of 1 the ships are still making its move."""

        def ships_in(number: int) -> list[ShipState]:
            before, after = (
                fought.frames[max(0, min(fought.rounds, n))].ships for n in (number - 1, number)
            )
            if progress == 1:
                return after
            return [_between(a, b, progress) for a, b in zip(before, after, strict=True)]

        earlier = [frame.ships for frame in fought.frames[max(0, now - _WAKE_ROUNDS) : now]]
        self.chart.show_ships(ships_in(now), fought.frames[now].lines * (progress == 1), earlier)
        rounds = [ships_in(now + n) for n in range(-_ROUNDS_IN_VIEW, _ROUNDS_IN_VIEW + 1)]
        self.chart.follow(
            ships[ship].place
            for ship, first in enumerate(rounds[0])
            if first.fate is Fate.FIGHTING
            for ships in rounds
        )

    def _play_or_pause(self) -> None:
        if self._animation.state() == QAbstractAnimation.State.Running:
            self._pause()
        elif self.replay:
            if self.scrubber.value() == self.replay.rounds:
                self.scrubber.setValue(0)
            self.play.setText("Pause")
            self._play_next_round()

    def _pause(self) -> None:
        self._animation.stop()
        self.play.setText("Play")
        self._show_round()

    def _play_next_round(self) -> None:
        self._playing = self.scrubber.value() + 1
        if self._playing > self.scrubber.maximum():
            self._pause()
        else:
            speed = _SPEEDS[self.speed.currentText()]
            self._animation.setDuration(round(ROUND_MILLISECONDS / speed))
            self._animation.start()

    def _animate(self, elapsed: float) -> None:
        if not self.replay or self._animation.state() != QAbstractAnimation.State.Running:
            return
        if elapsed < _MOVING:
            self._show_moment(self.replay, self._playing, elapsed / _MOVING)
        else:
            self.scrubber.setValue(self._playing)


def _verdict(rules: Ruleset, fought: Replay) -> str:
    """Who won and when; and in a duel, what became of a ship that was out of it by then."""
    words = f"{fought.verdict} in {counted(fought.rounds, rules.about.round_word)}"
    last = fought.frames[-1].ships
    fates = [
        f"{fought.engagement.ship_name(ship)} {fate_word(rules, state.fate)}"
        for ship, state in enumerate(last)
        if state.fate and len(last) == 2
    ]
    return f"{'; '.join([words, *fates])}."


def _between(before: ShipState, after: ShipState, share: float) -> ShipState:
    (x1, y1), (x2, y2) = before.place, after.place
    turn = (after.heading - before.heading + 180) % 360 - 180
    place = (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share)
    return replace(before, place=place, heading=before.heading + turn * min(1, 2 * share))
