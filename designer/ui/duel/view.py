"""The Duel view: set a fight up on the left, and read its odds, tactics and replay on the right."""

import contextlib
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QTabWidget

from designer.campaign.encounters import ENCOUNTERS, Pick, Setup, engagement_for
from designer.campaign.history import Change, Focus
from designer.campaign.library import DESIGNS
from designer.campaign.records import encounter_record
from designer.campaign.rivals import with_rivals
from designer.campaign.table.battles import Invitation
from designer.exchange.record import EncounterRecord
from designer.model.errors import Refusal
from designer.model.values import NO_VALUES
from designer.rules.interface import Ruleset
from designer.sim.batch import fresh_seed, simulate
from designer.sim.checks import rules_for
from designer.sim.results import Results
from designer.sim.wording import plans_in_words
from designer.ui.duel.odds_page import OddsPage, results_rows
from designer.ui.duel.replay_page import ReplayPage
from designer.ui.duel.setup_panel import SetupPanel
from designer.ui.duel.tactics_page import TacticsPage
from designer.ui.duel.why_page import WhyPage
from designer.ui.fleets.battle_dialog import ask_to_apply
from designer.ui.kit.commands import button, command, finish_typing
from designer.ui.kit.jobs import Job, JobBar
from designer.ui.kit.layout import column, panel, row, splitter
from designer.ui.kit.objects import timer
from designer.ui.kit.plots.saving import save_csv
from designer.ui.kit.text import label
from designer.ui.printing.commands import print_command
from designer.ui.sharing.gm_notes import GmNotesTick
from designer.ui.workspace import View, Workspace

_INVITATION = "Choose a ship or a fleet for each side, then Fight."


class DuelView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.results: Results | None = None
        #: The rules and setup of the results on show, and of the batch under way.
        self.fought: tuple[Ruleset, Setup] | None = None
        self._fighting: tuple[Ruleset, Setup] | None = None
        self._unfilled: set[int] = set()
        self.job = Job(self)
        self.job_bar = JobBar(self.job)
        self.panel = SetupPanel(self.campaign)
        self.fight_button = button("Fight", self.fight, primary=True)
        command(self, "Fight", self.fight, "Ctrl+Return")
        self._gm_notes = GmNotesTick(self)
        self.panel.uses.append(self._gm_notes)
        self.panel.uses.append(print_command(self, "&Print for the table…", self._printable))
        self.panel.uses.append(command(self, "Play at the &table…", self._play_at_table))
        self.odds, self.why, self.replay = OddsPage(), WhyPage(), ReplayPage()
        self.tactics = TacticsPage()
        self._pages: dict[str, OddsPage | TacticsPage | WhyPage | ReplayPage] = {
            "Odds": self.odds,
            "Tactics": self.tactics,
            "Why": self.why,
            "Replay": self.replay,
        }
        #: Says so while the replay is of a cell of the Tactics page.
        self.forced_plans = label(role="caution", wrap=True)
        back = button("Back to the captains' own plans", self._replay_own_plans)
        self._forced_bar = panel(row((self.forced_plans, 1), back))
        self._forced_bar.hide()
        self.replay.toolbar.addWidget(button("Apply to the fleets…", self._apply_battle))
        self.replay.toolbar.addWidget(button("Play from here", self._play_from_here))
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Results")
        for title, page in self._pages.items():
            self.tabs.addTab(page, title)
        save = button("Save results as CSV…", self._save_results)
        save.setFixedHeight(self.tabs.tabBar().sizeHint().height() - 3)
        # Beside the tabs, so that nothing moves under the pointer when it comes and goes.
        self.stale = label(role="caution")
        self.stale.hide()
        self.tabs.setCornerWidget(panel(row(self.stale, save)))
        self._hint = label(_INVITATION, "faint")
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._right = QStackedWidget()
        self._right.addWidget(self._hint)
        self._right.addWidget(panel(column((self.tabs, 1), self._forced_bar)))
        left = column((self.panel, 1), self.job_bar, self.fight_button)
        self.setLayout(column(splitter("duel", (panel(left), 310), (self._right, 950))))
        self.job.finished.connect(self._show_results)
        self.job.running_changed.connect(self._show_running)
        self.panel.changed.connect(self._mark_if_stale)
        self.tabs.currentChanged.connect(self._fill_page)
        self.tactics.opened.connect(self._replay_cell)
        self.refresh_when_shown(ENCOUNTERS)
        # Not at once, since the view may have been brought forward to be given a setup.
        self._suggest_soon = timer(self, 0, self._suggest, once=True)
        self._suggested: Setup | None = None

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.workspace.suggests_fights and not event.spontaneous():
            self._suggest_soon.start()

    def _suggest(self) -> None:
        """Fight the present design against her nearest rival, until the user sets up a fight."""
        setup = self.panel.setup
        if any(setup.sides) and not (self._suggested and setup.same_as(self._suggested)):
            return
        pair = with_rivals(self.campaign, self.workspace.present_design, 2)
        if len(pair) < 2:
            return
        a, b = (Pick(DESIGNS, each, design.name) for each, design in pair.items())
        wanted = replace(setup, sides=((a,), (b,)), scenario=NO_VALUES)
        if not (self._suggested and wanted.sides == self._suggested.sides):
            self.panel.start_with(wanted)
            self._suggested = self.panel.setup
            self.fight()

    def refresh(self, change: Change) -> None:
        self.panel.refresh()
        self._mark_if_stale()

    def reveal(self, subject: object) -> None:
        self._suggest_soon.stop()
        self._suggested = None
        if isinstance(subject, Focus):
            self.panel.open_encounter(subject.id)
        elif isinstance(subject, Setup):
            self.panel.show_setup(subject)
            if all(subject.sides):
                self.tabs.setCurrentWidget(self.odds)
                self.fight()

    def fight(self) -> None:
        finish_typing(self.panel)
        setup = self.panel.setup
        self.job.cancel()
        try:
            engagement = engagement_for(self.campaign, setup)
            rules = rules_for(self.campaign.rulebook, engagement)
        except Refusal as refusal:
            self.job_bar.show_reason(str(refusal))
            return
        self._fighting = rules, setup
        self.job.start(
            simulate,
            rules,
            engagement,
            setup.runs,
            fresh_seed() if setup.seed is None else setup.seed,
        )

    def _show_running(self, running: bool) -> None:
        self._hint.setText("Fighting…" if running else _INVITATION)
        self._mark_if_stale()

    def _show_results(self, results: Results) -> None:
        self.results, self.fought = results, self._fighting
        self.forced_plans.clear()
        self.tactics.job.cancel()
        self.tactics.cell_job.cancel()
        self._unfilled = set(range(self.tabs.count()))
        self._fill_page()
        self._right.setCurrentIndex(1)
        self._mark_if_stale()

    def _fill_page(self) -> None:
        """Fill in the page on show, if it has not yet been looked at."""
        index = self.tabs.currentIndex()
        if self.results and self.fought and index in self._unfilled:
            self._unfilled.remove(index)
            list(self._pages.values())[index].show_results(self.fought[0], self.results)
        replaying = self.tabs.currentWidget() is self.replay
        self._forced_bar.setVisible(replaying and bool(self.forced_plans.text()))

    def _replay_cell(self, results: Results) -> None:
        assert self.fought
        self._unfilled.discard(self.tabs.indexOf(self.replay))
        self.forced_plans.setText(" ".join(["From the Tactics page.", *plans_in_words(results)]))
        self.replay.show_results(self.fought[0], results)
        self.tabs.setCurrentWidget(self.replay)
        self._fill_page()

    def _replay_own_plans(self) -> None:
        self.forced_plans.clear()
        self._unfilled.add(self.tabs.indexOf(self.replay))
        self._fill_page()

    def _mark_if_stale(self) -> None:
        current = False
        if self.results and self.fought:
            rules = self.fought[0]
            with contextlib.suppress(Refusal):
                same_ships = (
                    engagement_for(self.campaign, self.panel.setup) == self.results.engagement
                )
                current = (
                    same_ships
                    and self.campaign.rulebook[rules.about.id].catalogue == rules.catalogue
                )
        under_way = self.job.running and self._fighting and self._fighting[1] == self.panel.setup
        advice = "New ones are coming." if under_way else "Choose Fight."
        self.stale.setText(f"⚠ Out of date. {advice}")
        self.stale.setVisible(not current)

    def _apply_battle(self) -> None:
        if not (self.fought and self.replay.replay) or self.replay.job.running:
            raise Refusal("Wait for the replay, so that you see the battle that you apply.")
        ask_to_apply(self, self.workspace, *self.fought, self.replay.replay)

    def _play_at_table(self) -> None:
        finish_typing(self.panel)
        self.workspace.reveal.emit(Invitation(self.panel.setup))

    def _play_from_here(self) -> None:
        fought, rounds = self.replay.replay, self.replay.scrubber.value()
        if not (self.fought and fought) or self.replay.job.running:
            raise Refusal("Wait for the replay, so that you see where you take it up.")
        if rounds == fought.rounds:
            raise Refusal("The battle is over by then. Move the slider to an earlier round.")
        rules, setup = self.fought
        replayed = rules, fought.engagement, fought.seed, fought.number, rounds
        self.workspace.reveal.emit(Invitation(setup, replayed))

    def _printable(self) -> EncounterRecord:
        setup, name = self.panel.setup, self.panel.encounter.currentText()
        return encounter_record(self.campaign, setup, name, gm_notes=self._gm_notes.take())

    def _save_results(self) -> None:
        if self.results and self.fought:
            save_csv(self, "duel", results_rows(self.fought[0], self.results))
