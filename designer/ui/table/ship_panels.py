"""The ships of a battle at the table: a list of them all, and one ship's weapons and deck."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QResizeEvent

from designer.drawing.chart.scene import crew_left, fate_word
from designer.model.condition import HULL, Track
from designer.model.engagement import Engagement
from designer.model.pictures import ShipState
from designer.rules.facets.tabletop import Weapon
from designer.table import telling
from designer.table.game import Game
from designer.ui.kit.layout import Card, column
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.tables.wrapping_table import WrappingTable
from designer.ui.kit.text import label
from designer.ui.ship_widgets.deck_picture import DeckPicture
from designer.ui.table.play import Play

_CREW, _STEERED = 2, 3
#: What a cell takes beyond its words.
_PADDING = 17
#: The most of its table that a weapon's name may take.
_NAME_SHARE = 0.56


class ListedShip(NamedTuple):
    number: int
    #: With her side's letter.
    name: str
    hull: int
    full_hull: int
    #: The share of her hands that still stand.
    crew: float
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
                Column("Ship", lambda each: each.name, wide=True, colour=_dim),
                Column("Hull", self._hull_of, numeric=True, colour=_dim),
                Column("Crew", lambda each: f"{each.crew:.0%}", numeric=True, colour=_dim),
                Column(
                    "Steered", lambda each: each.helm, colour=lambda each: _dim(each) or "accent"
                ),
            ],
        )
        self._is_narrow = False
        self._engagement: Engagement | None = None
        self._tracks: list[Sequence[Track]] = []
        self.setToolTip("Click “by hand” or “captain” to change who steers her (S)")
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.clicked.connect(self._click)

    def show_game(self, game: Game, states: Sequence[ShipState], selected: int) -> None:
        rows, engagement = [], game.engagement
        if engagement is not self._engagement:
            self._engagement = engagement
            self._tracks = [game.rules.upkeep.tracks(each.design) for each in engagement.ships]
        for ship, state in enumerate(states):
            full, fighting = int(game.board.battle.ships[ship].full_hull), not state.fate
            helm = "by hand" if game.state["by_hand"][ship] else "captain"
            name, seat = engagement.ship_name(ship), "AB"[engagement.side_of(ship)]
            rows.append(
                ListedShip(
                    ship,
                    # Sisters are told apart by a key, which has the letter already.
                    f"{name} ({seat})" if name == engagement.ships[ship].name else name,
                    full - state.losses.get(HULL, 0),
                    full,
                    crew_left(self._tracks[ship], state.losses),
                    helm if fighting else _briefly(fate_word(game.rules, state.fate)),
                    fighting,
                )
            )
        if rows != self.rows:
            self._show_fitted(rows)
        self.select_places([selected])
        self.scrollTo(self.currentIndex())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            current = self.current()
            self._show_fitted(self.rows)
            self.select(lambda each: each is current)

    def _show_fitted(self, rows: Sequence[ListedShip]) -> None:
        """Give the room to the names, then to any crews' losses, then to the full hulls."""
        width = self.fontMetrics().horizontalAdvance
        names = max((width(each.name) for each in rows), default=0)
        spare = self.viewport().width() - names - width("Hull") - width("Steered") - 3 * _PADDING
        crews = width("100%") + _PADDING
        has_crews = spare >= crews and any(each.crew < 1 for each in rows)
        hulls = max((width(f"{each.full_hull}/{each.full_hull}") for each in rows), default=0)
        self._is_narrow = spare - crews * has_crews < hulls - width("Hull")
        self.setColumnHidden(_CREW, not has_crews)
        self.show_rows(rows)

    def _hull_of(self, ship: ListedShip) -> str:
        """Where the names need the room, only what she has left."""
        return str(ship.hull) if self._is_narrow else f"{ship.hull}/{ship.full_hull}"

    def _click(self, index: QModelIndex) -> None:
        if index.column() == _STEERED and (ship := self.current()):
            self.helm_clicked.emit(ship.number)


class WeaponList(WrappingTable[Weapon]):
    def __init__(self, name: str) -> None:
        super().__init__(
            name,
            [
                Column("Weapon", lambda each: each.name),
                Column("State", lambda each: each.state, wide=True, colour=_readiness),
            ],
            "She has no weapon.",
        )
        self.horizontalHeader().hide()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(Table.SelectionMode.NoSelection)

    def sizeHintForColumn(self, column: int) -> int:
        widths = (self.fontMetrics().horizontalAdvance(each.name) for each in self.rows)
        return min(max(widths, default=0) + _PADDING, int(_NAME_SHARE * self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resizeColumnToContents(0)


class ShipPanel(Card):
    """The selected ship."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        self.heading, self.remarks = label(role="heading", wrap=True), label(wrap=True)
        self.weapons = WeaponList("What can act")
        #: For the owner to place.
        self.deck = DeckPicture(margin=8, captions=False)
        self.deck.setMinimumHeight(120)
        self.setLayout(column(self.heading, self.remarks, (self.weapons, 1), margin=8))

    def show_ship(self, ship: int, state: ShipState) -> None:
        assert self._play.sitting
        game, rulings = self._play.game, self._play.sitting.rulings
        engagement = game.engagement
        self.heading.setText(engagement.ship_name(ship))
        fate = [fate_word(game.rules, state.fate)] if state.fate else []
        design = engagement.ships[ship].design
        crew = crew_left(game.rules.upkeep.tracks(design), state.losses)
        remarks = [*fate, *[f"crew {crew:.0%}"] * (crew < 1), *state.badges]
        remarks += (each.text for each in rulings.modifiers(ship))
        self.remarks.setText(" · ".join(remarks))
        self.remarks.setVisible(bool(remarks))
        self.deck.show_ship(game.rules, design, state.losses)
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


def _readiness(weapon: Weapon) -> str:
    return "good" if weapon.can_fire else "faint"


def _dim(ship: ListedShip) -> str:
    return "" if ship.fighting else "faint"
