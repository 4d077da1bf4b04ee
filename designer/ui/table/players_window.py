"""A window for the players' own screen. It is told only what they may be shown."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from designer.drawing.chart.scene import fate_word, hull_word
from designer.model.condition import HULL
from designer.rules.facets.tabletop import Option
from designer.rules.interface import Ruleset
from designer.rules.summary import hull_track_of
from designer.table.players import Shown
from designer.ui.kit.commands import command
from designer.ui.kit.layout import card, column, panel, splitter
from designer.ui.kit.screen import keep_on_screen
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label
from designer.ui.ship_widgets.battle_chart import BattleChart
from designer.ui.ship_widgets.deck_picture import DeckPicture
from designer.ui.table.game_chart import lit_moves, markers_of
from designer.ui.table.ship_panels import WeaponList

#: It is read from across a table, so its type grows in a window that is taller than this.
_USUAL_HEIGHT, _MOST_GROWTH = 720, 1.6
#: About so much of the height under the list of ships is for her choices, deck and weapons.
_OWN_SHARE = 0.52


class PlayersWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Players – Hardpoint")
        self._shown: tuple[Ruleset, Shown] | None = None
        self._ship = 0
        self.chart, self.heading = BattleChart(), label(role="figure", wrap=True)
        self.ships = Table[tuple[str, str]](
            "Ships",
            [
                Column("Ship", lambda each: each[0], wide=True),
                Column("State", lambda each: each[1]),
            ],
        )
        self._name, self._deck = (
            label(role="heading", wrap=True),
            DeckPicture(margin=8, captions=False),
        )
        self.weapons = WeaponList("Her weapons")
        self.question = label(wrap=True)
        self.options = Table[Option](
            "Her choices",
            [
                Column("Choice", lambda each: each.text),
                Column("Then", lambda each: each.detail, wide=True),
            ],
        )
        for table in (self.ships, self.options):
            table.horizontalHeader().hide()
        # Every row is measured, since the longest moves come last.
        self.options.horizontalHeader().setResizeContentsPrecision(-1)
        self.options.setSelectionMode(Table.SelectionMode.NoSelection)
        self.rolls = QPlainTextEdit()
        self.rolls.setAccessibleName("Rolls")
        self.rolls.setReadOnly(True)
        self.rolls.setTabChangesFocus(True)
        for each in (self.options, self.weapons, self.rolls):
            each.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        own = card(self._name, self.question, (self.options, 4), (self._deck, 1), (self.weapons, 4))
        self._rolls_title = label("Rolls", "heading")
        rolls = card(self._rolls_title, (self.rolls, 1))
        side = panel(column(self.heading, self.ships, (own, 7), (rolls, 3)))
        self.setLayout(column(splitter("", (self.chart, 780), (side, 480)), margin=6))
        self.resize(1280, 720)
        keep_on_screen(self)
        full = Qt.WindowState.WindowFullScreen
        command(self, "Full screen", lambda: self.setWindowState(self.windowState() ^ full), "F11")
        self.rolls.verticalScrollBar().rangeChanged.connect(self._show_latest_roll)
        self.weapons.fitted.connect(self._fit_lists)
        self.chart.ship_selected.connect(self._show_ship)
        self.ships.picked.connect(
            lambda: self._show_ship(next(iter(self.ships.selected_places()), 0))
        )

    def show_battle(self, rules: Ruleset, shown: Shown) -> None:
        same = self._shown is not None and self._shown[0] is rules
        self._shown = rules, shown
        self.heading.setText(shown.heading)
        self.chart.show_battle(rules, shown.engagement, shown.chart, keep_view=same)
        self.chart.veil(shown.hidden)
        self.chart.show_ships(shown.ships, shown.shots)
        options = shown.prompt.options if shown.prompt else []
        moves = lit_moves(options)
        self.options.show_rows(moves or options)
        self.chart.show_markers(shown.acting, markers_of(moves))
        everyone = range(len(shown.ships))
        self.ships.show_rows(
            [(shown.engagement.ship_name(n), _hull(rules, shown, n)) for n in everyone]
        )
        self.rolls.setPlainText("\n".join(shown.rolls))
        self._show_latest_roll()
        self._show_ship(shown.acting if shown.acting in shown.weapons else self._ship)
        self.chart.keep_in_view()

    def resizeEvent(self, event: QResizeEvent) -> None:
        growth = min(self.height() / _USUAL_HEIGHT, self.width() / (1.7 * _USUAL_HEIGHT))
        font = QFont()
        font.setPointSizeF(font.pointSizeF() * max(1, min(_MOST_GROWTH, growth)))
        for each in (self.question, self.rolls):
            each.setFont(font)
        tables: tuple[Table[Any], ...] = self.ships, self.options, self.weapons
        for table in tables:
            table.setFont(font)
            table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 8)
            table.show_rows(table.rows)
        font.setBold(True)
        for title in (self._name, self._rolls_title):
            title.setFont(font)
        font.setPointSizeF(2 * font.pointSizeF())
        self.heading.setFont(font)
        self._fit_lists()

    def _show_latest_roll(self) -> None:
        bar = self.rolls.verticalScrollBar()
        bar.setValue(bar.maximum())

    def _fit_lists(self) -> None:
        self.ships.setFixedHeight(
            min(self.ships.height_for(len(self.ships.rows)), self.height() // 4)
        )
        # Her deck has the room that her choices and weapons leave, if that is enough.
        options = self.options.height_for(len(self.options.rows)) * (not self.options.isHidden())
        weapons = max(self.weapons.full_height(), self.weapons.height_for(1))
        spare = _OWN_SHARE * (self.height() - self.ships.height()) - options - weapons
        has_deck = self.options.isHidden() or spare >= self._deck.minimumHeight()
        self._deck.setVisible(has_deck)
        self.options.setMaximumHeight(options if has_deck else self.height())
        self.weapons.setMaximumHeight(weapons)

    def _show_ship(self, ship: int | None) -> None:
        """Show one of their own ships: this one, or else the first."""
        assert self._shown
        rules, shown = self._shown
        self._ship = ship if ship is not None and ship in shown.weapons else min(shown.weapons)
        self.chart.select(self._ship)
        self._name.setText(shown.engagement.ship_name(self._ship))
        asked = shown.prompt if self._ship == shown.acting else None
        self.question.setText(asked.text if asked else "")
        self.question.setVisible(asked is not None)
        self.options.setVisible(bool(asked and asked.options))
        design = shown.engagement.ships[self._ship].design
        self._deck.show_ship(rules, design, shown.ships[self._ship].losses)
        self.weapons.show_rows(shown.weapons[self._ship])
        self._fit_lists()


def _hull(rules: Ruleset, shown: Shown, ship: int) -> str:
    state, size = shown.ships[ship], hull_track_of(rules, shown.engagement.ships[ship].design).size
    left = size - state.losses.get(HULL, 0)
    if state.fate:
        return fate_word(rules, state.fate)
    return f"hull {hull_word(left / size)}" if ship in shown.hidden else f"hull {left} of {size}"
