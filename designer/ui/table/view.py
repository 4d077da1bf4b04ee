"""The Table view: Hardpoint keeps the books, and the players keep the decisions and the dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QShowEvent
from PySide6.QtWidgets import QApplication, QMenu, QStackedWidget

from designer.campaign.encounters import Setup, engagement_for
from designer.campaign.history import Change, Focus
from designer.campaign.table import battles
from designer.campaign.table.battles import TABLE_BATTLES, Invitation, Sitting
from designer.campaign.table.report import table_report
from designer.model.engagement import Engagement
from designer.model.errors import Refusal
from designer.rules.interface import Ruleset
from designer.sim.batch import fresh_seed
from designer.sim.checks import rules_for
from designer.store.tables import BattleRow
from designer.table import inputs
from designer.table.game import Rolling
from designer.table.odds import Opening, open_battle
from designer.table.players import shown_to_players
from designer.ui.fleets.after_action_dialog import AfterActionDialog
from designer.ui.kit.commands import add_commands, add_item, button_for, command, menu_button
from designer.ui.kit.dialogs import ask_name, refusals_shown
from designer.ui.kit.emblem import emblem
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.jobs import Job, JobBar
from designer.ui.kit.layout import column, panel, row
from designer.ui.kit.objects import timer
from designer.ui.kit.text import label, no_mnemonic
from designer.ui.table.board_page import BoardPage
from designer.ui.table.new_battle import ask_to_begin
from designer.ui.table.play import Play
from designer.ui.table.players_window import PlayersWindow
from designer.ui.table.ruling_menu import RulingMenu
from designer.ui.workspace import View, Workspace

_INVITATION = (
    "Fight it out round by round, with your own dice or Hardpoint's.\n"
    "Begin from an encounter, from ships in Fleets, or from any round of a replay in Duel."
)
_ROLLING = (
    (Rolling.NOBODYS.value, "Ask for every die"),
    (Rolling.CAPTAINS.value, "Roll the captains' dice"),
    (Rolling.EVERYBODYS.value, "Roll all dice"),
)
#: The report waits until no key has been pressed for this long. Dice that are typed ahead would
#: otherwise land in its boxes, and Enter would apply it unread.
REPORT_PAUSE_MILLISECONDS = 1200
_APPLIED = str(BattleRow.__tablename__)


class TableView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.play, self.job = Play(self), Job(self)
        self.job_bar, self.board = JobBar(self.job), BoardPage(self.play)
        self.players: PlayersWindow | None = None
        self._begin_with: Callable[[Opening], Sitting] | None = None
        self._rulings = RulingMenu(self, self.play, lambda: self.board.selected)
        self._new = command(self, "&New battle…", self._ask_to_begin, "Ctrl+N")
        self._players = command(self, "&Players' window", self._show_players, "Ctrl+Shift+P")
        self._report = command(self, "After a&ction…", self._open_report, "Ctrl+Shift+A")
        self.battles = ChoiceBox("Battle")
        self.rolling = ChoiceBox("Who rolls the dice", _ROLLING)
        self.rolling.setMinimumContentsLength(18)
        self.round = label(role="heading")
        self._rulings_button = menu_button("Rulin&gs", self._rulings.fill)
        self._tools = panel(
            row(self.round, None, self.rolling, self._rulings_button, button_for(self._players))
        )
        self._hint = label(_INVITATION, "faint", wrap=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        begin = row(None, button_for(self._new, primary=True), None)
        self._pages = QStackedWidget()
        self._pages.addWidget(
            panel(
                column(None, emblem("dices", "Play a battle"), self._hint, begin, None, spacing=16)
            )
        )
        self._pages.addWidget(self.board)
        self._bar = panel(
            row((self.battles, 1), button_for(self._new), (self._tools, 2), spacing=10)
        )
        self.setLayout(column(self._bar, self.job_bar, (self._pages, 1), spacing=4))
        self._report_soon = timer(self, REPORT_PAUSE_MILLISECONDS, self._offer_report, once=True)
        self.job.finished.connect(self._take_opening)
        self.play.changed.connect(self._show_battle)
        self.play.ended.connect(self._report_soon.start)
        self.board.prompt.report_wanted.connect(self._want_report)
        self.board.prompt.key_pressed.connect(self._put_off_report)
        self.battles.activated.connect(lambda: self._open(self.battles.currentData()))
        self.rolling.activated.connect(self._choose_rolling)
        self.refresh_when_shown(TABLE_BATTLES)

    def refresh(self, change: Change) -> None:
        if not change.touches(TABLE_BATTLES, _APPLIED):
            return
        listed, sitting = self._list_battles(), self.play.sitting
        if sitting and sitting.id in listed:
            if listed[sitting.id].applied != self.play.is_applied:
                self.play.open(sitting)
        else:
            self._open(next((each.id for each in listed.values() if not each.applied), None))

    def reveal(self, subject: object) -> None:
        if isinstance(subject, Focus):
            if subject.id in self._list_battles():
                self._open(subject.id)
        elif isinstance(subject, Invitation) and subject.replayed:
            rules, engagement, *fight = subject.replayed
            self._set_out(rules, engagement, subject.setup, (True, False), "", *fight)
        elif isinstance(subject, Invitation):
            self._ask_to_begin(subject.setup)

    def begin(self, setup: Setup, by_hand: tuple[bool, bool], name: str = "") -> None:
        engagement = engagement_for(self.campaign, setup)
        rules = rules_for(self.campaign.rulebook, engagement)
        seed = fresh_seed() if setup.seed is None else setup.seed
        self._set_out(rules, engagement, setup, by_hand, name, seed, 0)

    def fill_menu(self, menu: QMenu) -> None:
        menu.addAction(self._new)
        if not (sitting := self.play.sitting):
            return
        self._rulings.fill(menu.addMenu("&Rulings"))
        game, everyone = sitting.game, range(len(sitting.game.state["ships"]))
        steering = menu.addMenu("&Steer")
        for side in (0, 1):
            ships = [ship for ship in everyone if game.engagement.side_of(ship) == side]
            for by_hand, how in ((True, "by hand"), (False, "by captains")):
                steer = partial(
                    self.play.enter, partial(inputs.steer, game, ships, by_hand=by_hand)
                )
                add_item(steering, no_mnemonic(f"{game.engagement.side_name(side)} {how}"), steer)
        add_commands(menu, None, self._players)
        self._offer_players_choices(menu, sitting)
        add_commands(menu, None, self._report)
        rename = partial(ask_name, self, "Rename the battle", "Rename", sitting.name, self._rename)
        add_item(menu, "Rena&me…", rename)
        add_item(menu, "&Delete this battle", partial(self._delete, sitting))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.board.prompt.box.setFocus()

    def _offer_players_choices(self, menu: QMenu, sitting: Sitting) -> None:
        group, habits, change = QActionGroup(menu), sitting.habits, self.play.change_habits
        for side in (0, 1):
            text = no_mnemonic(f"The players have {sitting.game.engagement.side_name(side)}")
            action = group.addAction(add_item(menu, text, partial(change, players_side=side)))
            action.setCheckable(True)
            action.setChecked(side == habits.players_side)
        allow = partial(change, enemy_in_full=not habits.enemy_in_full)
        action = add_item(menu, "Show them the &enemy's damage", allow)
        action.setCheckable(True)
        action.setChecked(habits.enemy_in_full)

    def _list_battles(self) -> dict[int, battles.Listed]:
        listed = {each.id: each for each in battles.battles(self.campaign)}
        self.battles.clear()
        self.battles.setPlaceholderText("Earlier battles")
        for each in listed.values():
            self.battles.addItem(
                f"{each.name} (day {each.day:,}{', applied' * each.applied})", each.id
            )
        self.battles.choose(self.play.sitting.id if self.play.sitting else None)
        self._bar.setVisible(bool(listed))
        return listed

    def _open(self, battle_id: int | None) -> None:
        sitting = None
        try:
            sitting = None if battle_id is None else battles.open_sitting(self.campaign, battle_id)
            self._hint.setText(_INVITATION)
        except Refusal as refusal:
            self._hint.setText(str(refusal))
        self._sit_at(sitting)

    def _sit_at(self, sitting: Sitting | None) -> None:
        self.play.open(sitting)
        self._list_battles()
        self.board.prompt.box.setFocus()

    def _ask_to_begin(self, setup: Setup | None = None) -> None:
        ask_to_begin(self, self.campaign, setup, self.begin)

    def _set_out(
        self,
        rules: Ruleset,
        engagement: Engagement,
        setup: Setup,
        by_hand: tuple[bool, bool],
        name: str,
        *fight: int,
    ) -> None:
        """Begin a battle.

        `fight` is a seed, a fight's number, and perhaps how many rounds have been played.
        """
        picks = setup.sides[0] + setup.sides[1]
        self._begin_with = partial(
            battles.begin_battle, self.campaign, rules, picks, by_hand=by_hand, name=name
        )
        self.job.start(open_battle, rules, engagement, *fight)

    def _take_opening(self, opening: Opening) -> None:
        assert self._begin_with
        with refusals_shown(self):
            self._sit_at(self._begin_with(opening))

    def _show_battle(self) -> None:
        sitting = self.play.sitting
        self._pages.setCurrentIndex(int(sitting is not None))
        self._tools.setVisible(sitting is not None)
        if sitting:
            game = sitting.game
            word = game.rules.about.round_word.capitalize()
            self.round.setText(f"{word} {game.round}" if game.round else "")
            self.rolling.choose(sitting.habits.rolling.value)
            self.board.show_game()
        else:
            self.board.odds.show_game(None)
        self._tell_players()

    def _choose_rolling(self) -> None:
        with refusals_shown(self):
            self.play.change_habits(rolling=Rolling(self.rolling.currentData()))
        if not self.play.is_applied:
            self.play.attempt(self.play.game.carry_on)
        self.board.prompt.box.setFocus()

    def _show_players(self) -> None:
        if self.play.sitting:
            self.players = self.players or PlayersWindow(self)
            self.players.show()
            self.players.raise_()
            self._tell_players()

    def _tell_players(self) -> None:
        if not (self.players and self.players.isVisible()):
            return
        if sitting := self.play.sitting:
            side, in_full = sitting.habits.players_side, sitting.habits.enemy_in_full
            shown = shown_to_players(sitting.game, side, enemy_in_full=in_full)
            self.players.show_battle(sitting.game.rules, shown)
        else:
            self.players.hide()

    def _put_off_report(self) -> None:
        if self._report_soon.isActive():
            self._report_soon.start()

    def _want_report(self) -> None:
        if not self._report_soon.isActive():
            self._report.trigger()

    def _offer_report(self) -> None:
        if self.play.awaits_report and self.isVisible() and not QApplication.activeModalWidget():
            self._report.trigger()

    def _open_report(self) -> None:
        self._report_soon.stop()
        if self.play.sitting:
            report, clashes = table_report(self.play.sitting)
            ships = [each.before for each in report.outcomes]
            AfterActionDialog(self, self.workspace, ships, report, clashes).open()

    def _rename(self, name: str) -> None:
        if sitting := self.play.sitting:
            battles.rename_battle(self.campaign, sitting.id, name)
            sitting.name = self._list_battles()[sitting.id].name

    def _delete(self, sitting: Sitting) -> None:
        battles.delete_battle(self.campaign, sitting.id)
        self.workspace.said.emit(f"Deleted {sitting.name}. Undo brings it back.")
