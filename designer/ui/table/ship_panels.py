"""The ships of a battle at the table: a list of them all, and one ship's weapons and deck."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, Qt, Signal

from designer.drawing.chart.scene import fate_word
from designer.model.condition import HULL
from designer.model.pictures import ShipState
from designer.rules.facets.tabletop import Weapon
from designer.table import telling
from designer.table.game import Game
from designer.ui.kit.layout import Card, column
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label
from designer.ui.ship_widgets.deck_picture import DeckPicture
from designer.ui.table.play import Play

_STEERED = 2


class ListedShip(NamedTuple):
    number: int
    name: str
    side: int
    hull: str
    #: Who steers her, or what became of her.
    helm: str
    fighting: bool


class ShipList(Table[ListedShip]):
    #: With the number of a ship whose helm was clicked.
    helm_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__(
            "Ships in the battle",
            [
                Column(
                    "Ship", lambda each: f"{'AB'[each.side]}  {each.name}", wide=True, colour=_dim
                ),
                Column("Hull", lambda each: each.hull, numeric=True, colour=_dim),
                Column(
                    "Steered", lambda each: each.helm, colour=lambda each: _dim(each) or "accent"
                ),
            ],
        )
        self.setToolTip("Click “by hand” or “captain” to change who steers her (S)")
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.clicked.connect(self._click)

    def show_game(self, game: Game, states: Sequence[ShipState], selected: int) -> None:
        rows, engagement = [], game.engagement
        for ship, state in enumerate(states):
            full, fighting = int(game.board.battle.ships[ship].full_hull), not state.fate
            helm = "by hand" if game.state["by_hand"][ship] else "captain"
            rows.append(
                ListedShip(
                    ship,
                    engagement.ship_name(ship),
                    engagement.side_of(ship),
                    f"{full - state.losses.get(HULL, 0)}/{full}",
                    helm if fighting else _briefly(fate_word(game.rules, state.fate)),
                    fighting,
                )
            )
        if rows != self.rows:
            self.show_rows(rows)
        self.select_places([selected])
        self.scrollTo(self.currentIndex())

    def _click(self, index: QModelIndex) -> None:
        if index.column() == _STEERED and (ship := self.current()):
            self.helm_clicked.emit(ship.number)


def weapons_table(name: str) -> Table[Weapon]:
    def colour(weapon: Weapon) -> str:
        return "good" if weapon.can_fire else "faint"

    table = Table[Weapon](
        name,
        [
            Column("Weapon", lambda each: each.name, wide=True),
            Column("State", lambda each: each.state, colour=colour),
        ],
        "She has no weapon.",
    )
    table.horizontalHeader().hide()
    table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    table.setSelectionMode(Table.SelectionMode.NoSelection)
    return table


class ShipPanel(Card):
    """The selected ship."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        self.heading, self.remarks = label(role="heading", wrap=True), label(wrap=True)
        self.weapons = weapons_table("What can act")
        #: For the owner to place.
        self.deck = DeckPicture(margin=8, captions=False)
        self.deck.setFixedHeight(120)
        self.setLayout(column(self.heading, self.remarks, (self.weapons, 1), margin=8))

    def show_ship(self, ship: int, state: ShipState) -> None:
        assert self._play.sitting
        game, rulings = self._play.game, self._play.sitting.rulings
        engagement = game.engagement
        self.heading.setText(engagement.ship_name(ship))
        fate = [fate_word(game.rules, state.fate)] if state.fate else []
        remarks = [*fate, *state.badges, *(each.text for each in rulings.modifiers(ship))]
        self.remarks.setText(" · ".join(remarks))
        self.remarks.setVisible(bool(remarks))
        self.deck.show_ship(game.rules, engagement.ships[ship].design, state.losses)
        weapons = telling.weapons(game, ship)
        used = telling.source_in_use(game)
        source = used[1] if used and used[0] == ship else None
        if game.shot():
            weapons = [
                replace(w, state="firing", can_fire=True) if w.source == source else w
                for w in weapons
            ]
        weapons.sort(key=lambda each: not each.can_fire)
        if weapons != self.weapons.rows:
            self.weapons.show_rows(weapons)
        self.weapons.select(lambda each: each.source == source)


def _briefly(fate: str) -> str:
    """A long word would leave no room for the names. The chart and her panel give it in full."""
    return fate if len(fate) <= len("by hand") else "out"


def _dim(ship: ListedShip) -> str:
    return "" if ship.fighting else "faint"
