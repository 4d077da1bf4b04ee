"""The Table view: Hardpoint keeps the books, and the players keep the decisions and the dice."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QMenu, QStackedWidget

from designer.campaign.encounters import ENCOUNTERS, Setup, engagement_for
from designer.campaign.history import Change, Focus
from designer.campaign.library import DESIGNS
from designer.campaign.rulebook.catalogues import CATALOGUE
from designer.campaign.ship import SHIPS
from designer.campaign.table import battles
from designer.campaign.table.battles import TABLE_BATTLES, Invitation, Sitting
from designer.campaign.table.offers import REPLAY, REPORT, RESUME, Encounter, look_at, offers
from designer.campaign.table.report import table_report
from designer.model.engagement import Engagement
from designer.model.words import clean_name
from designer.rules.battle.records import Battle
from designer.rules.interface import Ruleset
from designer.sim.batch import fresh_seed
from designer.sim.checks import rules_for
from designer.sim.progress import finish
from designer.store.tables import BattleRow
from designer.table import inputs
from designer.table.game import Rolling
from designer.table.odds import Opening, open_battle
from designer.ui.fleets.after_action_dialog import AfterActionDialog
from designer.ui.kit.commands import add_commands, add_item, button_for, command, menu_button
from designer.ui.kit.dialogs import ask_name, refusals_shown
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.jobs import Job, JobBar
from designer.ui.kit.layout import column, panel, row
from designer.ui.kit.objects import timer
from designer.ui.kit.text import label, no_mnemonic, shortened, tip
from designer.ui.table.board_page import BoardPage
from designer.ui.table.game_chart import Ready
from designer.ui.table.lobby import Lobby
from designer.ui.table.new_battle import ask_to_begin
from designer.ui.table.offer_card import OfferCard
from designer.ui.table.play import Play
from designer.ui.table.players_screen import PlayersScreen
from designer.ui.table.ruling_menu import RulingMenu
from designer.ui.workspace import View, Workspace

_ROLLING = (
    (Rolling.NOBODYS.value, "Ask for every die"),
    (Rolling.CAPTAINS.value, "Roll the captains' dice"),
    (Rolling.EVERYBODYS.value, "Roll all dice"),
)
#: The report waits until no key has been pressed for this long. Dice that are typed ahead would
#: otherwise land in its boxes, and Enter would apply it unread.
REPORT_PAUSE_MILLISECONDS = 1200
_LEAST_NAME_WIDTH = 60
_APPLIED = str(BattleRow.__tablename__)
_ON_OFFER = (TABLE_BATTLES, _APPLIED, ENCOUNTERS, DESIGNS, SHIPS, CATALOGUE)


class TableView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.play, self.job = Play(self), Job(self)
        self.job_bar, self.board = JobBar(self.job), BoardPage(self.play)
        self.players = PlayersScreen(self, self.play)
        #: What is to be done with the job's result.
        self._then: Callable[[Any], None] = lambda _: None
        self._rulings = RulingMenu(self, self.play, lambda: self.board.selected)
        self._new = command(self, "&New battle…", self._ask_to_begin, "Ctrl+N")
        self._report = command(self, "After a&ction…", self._open_report, "Ctrl+Shift+A")
        self._leave = command(self, "&All battles", self._show_lobby, "Ctrl+L")
        self.lobby = Lobby(self.campaign, self._new, self.job_bar)
        self.rolling = ChoiceBox("Who rolls the dice", _ROLLING)
        self.rolling.setMinimumContentsLength(18)
        self.name, self.round = label(role="heading"), label(role="faint")
        self.name.setMinimumWidth(_LEAST_NAME_WIDTH)
        self._rulings_button = menu_button("Rulin&gs", self._rulings.fill)
        players_button = button_for(self.players.command)
        # A click leaves the focus in the dice box, so that Enter still plays on.
        for each in (self._rulings_button, players_button):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._bar = panel(
            row(
                button_for(self._leave),
                self.name,
                self.round,
                None,
                self.rolling,
                self._rulings_button,
                players_button,
                spacing=8,
            )
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(self.lobby)
        self._pages.addWidget(panel(column(self._bar, (self.board, 1), spacing=4)))
        self.setLayout(column(self._pages))
        self._report_soon = timer(self, REPORT_PAUSE_MILLISECONDS, self._offer_report, once=True)
        self.job.finished.connect(lambda result: self._then(result))
        self.job.running_changed.connect(self.lobby.hold_pictures)
        self.play.changed.connect(self._show_battle)
        self.play.ended.connect(self._report_soon.start)
        self.board.prompt.report_wanted.connect(self._want_report)
        self.board.prompt.key_pressed.connect(self._put_off_report)
        self.lobby.chosen.connect(self._take_offer)
        self.lobby.rename_wanted.connect(self._ask_to_rename)
        self.lobby.delete_wanted.connect(self._delete)
        self._rulings_button.menu().aboutToHide.connect(self._take_focus)
        self.rolling.activated.connect(self._choose_rolling)
        #: When it is first shown, it takes up the latest battle that is under way.
        self._is_new = True
        self.refresh_when_shown(TABLE_BATTLES)

    def refresh(self, change: Change) -> None:
        if self._is_new:
            self._is_new = False
            under_way = [each for each in battles.battles(self.campaign) if each.is_under_way]
            if under_way and not (self.play.sitting or self.job.running):
                self._open(under_way[0].id)
        if not (sitting := self.play.sitting):
            if change.touches(*_ON_OFFER):
                self._list_offers()
        elif change.touches(TABLE_BATTLES, _APPLIED):
            listed = {each.id: each for each in battles.battles(self.campaign)}
            if sitting.id not in listed:
                self.players.close()
                self._show_lobby()
            elif listed[sitting.id].applied != self.play.is_applied:
                self.play.open(sitting)

    def reveal(self, subject: object) -> None:
        if isinstance(subject, Focus):
            is_open = self.play.sitting and self.play.sitting.id == subject.id
            if not is_open and subject.id in [each.id for each in battles.battles(self.campaign)]:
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
        menu.addAction(self._leave)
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
        menu.addSeparator()
        self.players.fill(menu, sitting)
        add_commands(menu, None, self._report)
        add_item(menu, "Rena&me…", partial(self._ask_to_rename, sitting))
        add_item(menu, "&Delete this battle", partial(self._delete, sitting))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._take_focus()

    def _take_focus(self) -> None:
        if self.play.sitting:
            self.board.prompt.box.setFocus()
        else:
            self.lobby.take_focus()

    def _list_offers(self) -> None:
        stored = battles.battles(self.campaign)
        self.lobby.show_offers(offers(self.campaign, stored, self.workspace.present_design))

    def _show_lobby(self) -> None:
        self.job.cancel()
        self._list_offers()
        self._sit_at(None)

    def _take_offer(self, card: OfferCard) -> None:
        offer, look = card.offer, card.look
        with refusals_shown(self):
            if isinstance(offer, battles.Listed):
                self._open(offer.id, look.verb if look else RESUME)
            elif isinstance(offer, Encounter) and card.reason:
                self._ask_to_begin(offer.setup)
            elif setup := (look or finish(look_at(self.campaign, offer))).setup:
                self.begin(setup, (True, False), offer.name if isinstance(offer, Encounter) else "")

    def _open(self, battle_id: int, verb: str = RESUME, studied: Battle = None) -> None:
        opening = battles.reopening(self.campaign, battle_id, studied)
        self._wait_for(partial(self._take_up, verb))
        self.job.start_in_thread(self.board.chart.getting_ready(opening))

    def _wait_for(self, then: Callable[[Any], None]) -> None:
        """Leave any open battle, so that the progress is seen and no key lands in it."""
        if self.play.sitting:
            self._show_lobby()
        self._then = then

    def _take_up(self, verb: str, ready: Ready) -> None:
        sitting, self.board.chart.picture = ready
        if verb == REPORT and sitting.game.journal.redo_point():
            sitting.game.go_to(len(sitting.game.journal.moments) - 1)
        self._sit_at(sitting)
        if verb == REPORT:
            QTimer.singleShot(0, self, self._offer_report)
        elif verb == REPLAY:
            QTimer.singleShot(0, self, self.board.scrubber.play_or_pause)

    def _sit_at(self, sitting: Sitting | None) -> None:
        self.board.start_afresh()
        self.play.open(sitting)
        self._take_focus()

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

        def store(opening: Opening) -> None:
            picks = setup.sides[0] + setup.sides[1]
            with refusals_shown(self):
                begun = battles.begin_battle(self.campaign, rules, picks, opening, by_hand, name)
                self._open(begun, studied=opening.studied)

        self._wait_for(store)
        self.job.start(open_battle, rules, engagement, *fight)

    def _show_battle(self) -> None:
        sitting = self.play.sitting
        self._pages.setCurrentIndex(int(sitting is not None))
        if sitting:
            game = sitting.game
            word = game.rules.about.round_word.capitalize()
            self.name.setText(shortened(sitting.name, 60))
            self.name.setToolTip(tip(sitting.name))
            self.round.setText(f"{word} {game.round}" if game.round else "")
            self.rolling.choose(sitting.habits.rolling.value)
            self.board.show_game()
        else:
            self.board.odds.show_game(None)
        self.players.tell()

    def _choose_rolling(self) -> None:
        with refusals_shown(self):
            self.play.change_habits(rolling=Rolling(self.rolling.currentData()))
        if not self.play.is_only_watched:
            self.play.attempt(self.play.game.carry_on)
        self.board.prompt.box.setFocus()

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

    def _ask_to_rename(self, battle: Sitting | battles.Listed) -> None:
        ask_name(self, "Rename the battle", "Rename", battle.name, partial(self._rename, battle.id))

    def _rename(self, battle_id: int, name: str) -> None:
        battles.rename_battle(self.campaign, battle_id, name)
        if not (sitting := self.play.sitting):
            self._list_offers()
        elif sitting.id == battle_id:
            sitting.name = clean_name(name)
            self._show_battle()

    def _delete(self, battle: Sitting | battles.Listed) -> None:
        battles.delete_battle(self.campaign, battle.id)
        self.workspace.said.emit(f"Deleted {battle.name}. Undo brings it back.")
