"""The design's chance against her sparring partner, refreshed by every edit."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from designer.model.engagement import Engagement
from designer.model.errors import Refusal
from designer.model.words import signed
from designer.sim.batch import sharpen
from designer.sim.checks import rules_for
from designer.sim.progress import Progress
from designer.sim.results import Results
from designer.sim.statistics import Chance
from designer.ui.kit.jobs import Job
from designer.ui.kit.layout import card, column, row
from designer.ui.kit.plots.outcome_bar import OutcomeBar
from designer.ui.kit.text import label, restate, tip
from designer.ui.shipyard.draft import Draft
from designer.ui.shipyard.sparring import Sparring
from designer.ui.workspace import Workspace

MARGIN = 0.01
#: Always the same, so that an edit which changes nothing moves no figure.
SEED = 1


class LiveOdds(QWidget):
    def __init__(self, workspace: Workspace, draft: Draft) -> None:
        super().__init__()
        self._workspace, self._draft = workspace, draft
        #: Only ever of the design as it now stands.
        self.results: Results | None = None
        self._shown: tuple[object, object, Engagement | None] = (None, None, None)
        self._before: Engagement | None = None
        self._chance_before: Chance | None = None
        self._before_is_sharp = False

        self.job, self._job_before = Job(self), Job(self)
        self.sparring = Sparring(workspace, draft)
        self.figure, self.change = label("–", "figure"), label()
        self._margin = label(role="faint")
        self.remark = label(role="faint", wrap=True)
        self.remark.setFixedHeight(3 * self.fontMetrics().height())
        self.remark.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._bar = OutcomeBar()
        figures = row(self.figure, self._margin, None, self.change)
        self.setLayout(column(card(self.sparring, figures, self._bar, self.remark)))
        self.sparring.changed.connect(self._refresh)
        self.job.progressed.connect(self._show_progress)
        self.job.finished.connect(self._show_final)
        self.job.failed.connect(self._show_nothing)
        self._job_before.finished.connect(self._learn_chance_before)
        draft.changed.connect(self._refresh)

    def _refresh(self) -> None:
        draft, sparring = self._draft, self.sparring
        sparring.follow_draft()
        partner = sparring.partner
        wanted = Engagement.duel(draft.combatant, partner, sparring.scenario) if partner else None
        identity, rules, last = self._shown
        if (identity, rules, last) == (draft.identity, draft.rules, wanted):
            return
        self._shown = (draft.identity, draft.rules, wanted)
        same_trial = (
            wanted and last and (last.sides[1], last.scenario) == (wanted.sides[1], wanted.scenario)
        )
        edited = same_trial and (identity, rules) == (draft.identity, draft.rules)
        self._before = last if edited and (self.results or self.job.running) else None
        self._chance_before = self.results.chance(0) if self._before and self.results else None
        self._before_is_sharp = not self.job.running
        self._job_before.cancel()
        self._start(wanted)

    def _start(self, engagement: Engagement | None) -> None:
        self.job.cancel()
        if engagement is None:
            self._show_nothing("Design another ship to spar with.")
            return
        try:
            rules = rules_for(self._workspace.campaign.rulebook, engagement)
        except Refusal as refusal:
            self._show_nothing(f"No odds: {refusal}")
            return
        self.job.start(sharpen, rules, engagement, MARGIN, SEED)
        self._show_nothing("Fighting…")

    def _say(self, remark: str) -> None:
        """Show a message. Three lines may not hold it all."""
        self.remark.setText(remark)
        self.remark.setToolTip(tip(remark))

    def _show_nothing(self, reason: str) -> None:
        self.results = None
        self.figure.setText("–")
        self._margin.clear()
        self.change.clear()
        self._bar.show_results(None)
        self._say(reason)

    def _show_progress(self, progress: Progress[Results]) -> None:
        if progress.result:
            self._show(progress.result, "Sharpening…")
        elif progress.text:
            self._say(progress.text)

    def _show_final(self, results: Results) -> None:
        self._show(results, " ".join(self._draft.rules.combat.briefing(results.engagement)[:1]))
        # The edit came too soon for the design before it to be measured well.
        if self._before and not self._before_is_sharp:
            self._job_before.start(sharpen, self._draft.rules, self._before, MARGIN, SEED)

    def _learn_chance_before(self, results: Results) -> None:
        self._chance_before = results.chance(0)
        self._show_change()

    def _show(self, results: Results, remark: str) -> None:
        self.results, chance = results, results.chance(0)
        self.figure.setText(f"{chance.value:.0%}")
        self.figure.setAccessibleName(f"Chance to win: {chance}")
        self._margin.setText(f"± {100 * chance.margin:.1f} to win")
        self._bar.show_results(results)
        self._say(f"{results.runs:,} duels. {remark}")
        self._show_change()

    def _show_change(self) -> None:
        if not (self.results and self._chance_before):
            return
        now, before = self.results.chance(0), self._chance_before
        points = 100 * (now.value - before.value)
        if now.differs_from(before):
            arrow, role = ("▲", "good") if points > 0 else ("▼", "bad")
            restate(self.change, f"{arrow} {signed(round(points, 1))}", role)
        else:
            slight = round(points, 1)
            restate(self.change, f"≈ {signed(slight)}" if slight else "no change", "faint")
        self.change.setToolTip(f"Points gained by the last edit. Before it: {before}.")
