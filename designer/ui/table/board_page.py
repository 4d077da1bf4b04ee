"""An open battle: its ships and odds, the chart over the log, and what it waits on."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from designer.model.pictures import ShipState
from designer.table import inputs
from designer.ui.kit.layout import column, panel, splitter
from designer.ui.table.game_chart import GameChart
from designer.ui.table.log_view import LogView
from designer.ui.table.odds_panel import OddsPanel
from designer.ui.table.play import Play
from designer.ui.table.prompt_panel import PromptPanel
from designer.ui.table.scrubber import Scrubber
from designer.ui.table.ship_panels import ShipList, ShipPanel

#: A page that is less tall has room for a deck only under a list of so few ships.
_TALL, _FEW_SHIPS = 640, 4


class BoardPage(QWidget):
    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        self.selected = 0
        self._states: Sequence[ShipState] = ()
        self._asked: object = None
        self.prompt = PromptPanel(play, self._obey)
        self.chart, self.log = GameChart(play, self.prompt), LogView()
        self.ships, self.ship = ShipList(), ShipPanel(play)
        self.odds, self.scrubber = OddsPanel(), Scrubber(play)
        self.ships.setFocusProxy(self.prompt.box)
        fleet = panel(column((self.ships, 3), (self.ship.deck, 1)))
        left = splitter("table-ships", (fleet, 340), (self.odds, 300), vertical=True)
        stage = panel(column((self.chart, 1), self.scrubber, spacing=2))
        middle = splitter("table-log", (stage, 470), (self.log, 140), vertical=True)
        right = splitter("table-prompt", (self.prompt, 445), (self.ship, 195), vertical=True)
        self.setLayout(column(splitter("table", (left, 290), (middle, 620), (right, 430))))
        self.chart.ship_selected.connect(self.select)
        self.ships.picked.connect(self._select_picked)
        self.ships.helm_clicked.connect(self.change_helm)
        self.prompt.replay_wanted.connect(self.scrubber.play_or_pause)
        self.log.moment_chosen.connect(self._go_back)

    def start_afresh(self) -> None:
        """Forget what was selected and half typed in the last battle."""
        self.selected, self._asked = 0, None
        self.prompt.box.clear()

    def show_game(self) -> None:
        game = self._play.game
        asked = game.question and (game.question.ship, game.round, type(game.question))
        # A ship that the game master has selected stays so until the question moves on.
        if game.question and asked != self._asked:
            self.selected = game.question.ship
        self._asked, self._states = asked, game.ship_states()
        self.selected = min(self.selected, len(self._states) - 1)
        self.prompt.show_game()
        self.chart.show_game(self._states, self.selected)
        self.select(self.selected)
        self.log.show_journal(game.journal, game.rules.about.round_word)
        self.odds.show_game(game)
        self.scrubber.show_game()
        self._make_room_for_ships()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room_for_ships()

    def select(self, ship: int) -> None:
        self.selected = ship
        self.chart.select(ship)
        self.chart.keep_in_view()
        self.ships.show_game(self._play.game, self._states, ship)
        self.ship.show_ship(ship, self._states[ship])

    def change_helm(self, ship: int) -> None:
        game = self._play.game
        self._play.stop()
        self._play.attempt(
            lambda: inputs.steer(game, [ship], by_hand=not game.state["by_hand"][ship])
        )

    def _make_room_for_ships(self) -> None:
        has_deck = self.height() >= _TALL or len(self._states) <= _FEW_SHIPS
        self.ship.deck.setVisible(has_deck)
        rows = self.ships.height_for(len(self._states))
        self.ships.setMaximumHeight(rows if has_deck else max(rows, self.height()))

    def _select_picked(self) -> None:
        if ship := self.ships.current():
            self.select(ship.number)

    def _go_back(self, moment: int) -> None:
        self._play.go_to(moment)
        self.prompt.box.setFocus()

    def _obey(self, event: QKeyEvent) -> bool:
        """The keys that are not about the question: the chart's, and a few more."""
        if event.text().upper() == "S":
            self.change_helm(self.selected)
        elif event.key() != Qt.Key.Key_Space:
            event.accept()
            self.chart.keyPressEvent(event)
            return event.isAccepted()
        return True
