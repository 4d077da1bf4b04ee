"""The game master's side of the players' window: opening it, and choosing what it is told."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from designer.campaign.table.battles import Sitting
from designer.table.players import shown_to_players
from designer.ui.kit.commands import add_item, command
from designer.ui.kit.text import no_mnemonic
from designer.ui.table.play import Play
from designer.ui.table.players_window import PlayersWindow


class PlayersScreen:
    def __init__(self, owner: QWidget, play: Play) -> None:
        self._owner, self._play = owner, play
        self.window: PlayersWindow | None = None
        self.command = command(owner, "&Players' window", self._open, "Ctrl+Shift+P")

    def fill(self, menu: QMenu, sitting: Sitting) -> None:
        menu.addAction(self.command)
        group, habits, change = QActionGroup(menu), sitting.habits, self._play.change_habits
        for side in (0, 1):
            text = no_mnemonic(f"The players have {sitting.game.engagement.side_name(side)}")
            action = group.addAction(add_item(menu, text, partial(change, players_side=side)))
            action.setCheckable(True)
            action.setChecked(side == habits.players_side)
        allow = partial(change, enemy_in_full=not habits.enemy_in_full)
        action = add_item(menu, "Show them the &enemy's damage", allow)
        action.setCheckable(True)
        action.setChecked(habits.enemy_in_full)

    def tell(self) -> None:
        """Between battles it keeps what it last showed, and its place on the second screen."""
        sitting = self._play.sitting
        if sitting and self.window and self.window.isVisible():
            side, in_full = sitting.habits.players_side, sitting.habits.enemy_in_full
            shown = shown_to_players(sitting.game, side, enemy_in_full=in_full)
            self.window.show_battle(sitting.game.rules, shown)

    def close(self) -> None:
        if self.window:
            self.window.hide()

    def _open(self) -> None:
        if self._play.sitting:
            self.window = self.window or PlayersWindow(self._owner)
            self.window.show()
            self.window.raise_()
            self.tell()
