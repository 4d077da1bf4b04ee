"""One side's ship in a replay: her deck plan and what she has left."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.drawing.chart.scene import crew_left
from designer.model.engagement import Engagement
from designer.model.pictures import ShipState
from designer.rules.interface import Ruleset
from designer.rules.summary import hull_track_of
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.layout import column
from designer.ui.kit.text import Brief
from designer.ui.ship_widgets.deck_picture import DeckPicture


class ShipCard(QWidget):
    chosen = Signal()

    def __init__(self, side: int) -> None:
        super().__init__()
        self._side = side
        self._choice = ChoiceBox(f"Ship of side {'AB'[side]} to show")
        self.state = Brief(1)
        self.deck = DeckPicture(margin=10, captions=False)
        self.setLayout(column(self._choice, self.state, (self.deck, 1), spacing=2))
        self._choice.activated.connect(self.chosen)

    @property
    def ship(self) -> int:
        return int(self._choice.currentData())

    def choose(self, ship: int) -> None:
        self._choice.setCurrentIndex(self._choice.findData(ship))

    def offer(self, engagement: Engagement) -> None:
        self._choice.clear()
        for ship in range(len(engagement.ships)):
            if engagement.side_of(ship) == self._side:
                self._choice.addItem(engagement.ship_name(ship), ship)

    def show_state(self, rules: Ruleset, engagement: Engagement, state: ShipState) -> None:
        design = engagement.ships[self.ship].design
        hull = hull_track_of(rules, design)
        crew = f"crew {crew_left(rules.upkeep.tracks(design), state.losses):.0%}"
        fate = rules.combat.fate_words.get(state.fate)
        self.state.setText(
            " · ".join(filter(None, (f"Hull {hull.left(state.losses)}/{hull.size}", crew, fate)))
        )
        self.deck.show_ship(rules, design, state.losses)
