"""The design's chance against her sparring partner, refreshed by every edit."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from designer.campaign import library
from designer.campaign.encounters import Pick, find_combatant
from designer.model.condition import Combatant
from designer.model.engagement import Engagement
from designer.model.errors import Refusal
from designer.model.values import NO_VALUES, Values
from designer.model.words import signed
from designer.rules.summary import is_legal, totals
from designer.sim.batch import sharpen
from designer.sim.checks import rules_for
from designer.sim.progress import Progress
from designer.sim.results import Results
from designer.sim.statistics import Chance
from designer.ui.kit.commands import button
from designer.ui.kit.jobs import Job
from designer.ui.kit.layout import card, column, row
from designer.ui.kit.outcome_bar import OutcomeBar
from designer.ui.kit.scenario_form import ask_scenario
from designer.ui.kit.ship_picker import ShipPicker
from designer.ui.kit.text import label, restate
from designer.ui.shipyard.draft import Draft
from designer.ui.workspace import Workspace

MARGIN = 0.01
#: Always the same, so that an edit which changes nothing moves no figure.
SEED = 1


class LiveOdds(QWidget):
    partner_changed = Signal()

    def __init__(self, workspace: Workspace, draft: Draft) -> None:
        super().__init__()
        self._workspace, self._draft = workspace, draft
        self.partner: Combatant | None = None
        #: Only ever of the design as it now stands.
        self.results: Results | None = None
        self._picks: dict[str, Pick] = {}
        self._scenarios: dict[str, Values] = {}
        self._shown: tuple[object, object, Engagement | None] = (None, None, None)
        self._before: Engagement | None = None
        self._chance_before: Chance | None = None
        self._before_is_sharp = False

        self.job, self._job_before = Job(self), Job(self)
        self.picker = ShipPicker(workspace.campaign, "Sparring partner")
        self.figure, self.change = label("–", "figure"), label()
        self._margin = label(role="faint")
        self.remark = label(role="faint", wrap=True)
        self.remark.setFixedHeight(3 * self.fontMetrics().height())
        self._bar = OutcomeBar()
        heading = row(
            label("Against", "heading"), (self.picker, 1), button("Scenario…", self._ask_scenario)
        )
        figures = row(self.figure, self._margin, None, self.change)
        self.setLayout(column(card(heading, figures, self._bar, self.remark)))
        self.picker.picked.connect(self._choose_partner)
        self.job.progressed.connect(self._show_progress)
        self.job.finished.connect(self._show_final)
        self.job.failed.connect(self._show_nothing)
        self._job_before.finished.connect(self._learn_chance_before)
        draft.changed.connect(self._refresh)

    @property
    def pick(self) -> Pick | None:
        return self._picks.get(self._draft.design.ruleset)

    @property
    def scenario(self) -> Values:
        return self._scenarios.get(self._draft.design.ruleset, NO_VALUES)

    def _choose_partner(self, picks: tuple[Pick, ...]) -> None:
        self._picks[self._draft.design.ruleset] = picks[0]
        self._refresh()
        self.partner_changed.emit()

    def _ask_scenario(self) -> None:
        def use(scenario: Values) -> None:
            self._scenarios[self._draft.design.ruleset] = scenario
            self._refresh()

        ask_scenario(self, self._draft.rules, self.scenario, use)

    def _find_partner(self) -> Combatant | None:
        """The one chosen if she is still there, or else the library's nearest in cost."""
        campaign, rules, own = self._workspace.campaign, self._draft.rules, self._draft.design
        if self.pick:
            try:
                return find_combatant(campaign, self.pick)
            except Refusal as refusal:
                self._workspace.said.emit(f"The sparring partner has changed. {refusal}")
                del self._picks[own.ruleset]
        rivals = {
            each: design
            for each, design in library.designs(campaign).items()
            if design.ruleset == own.ruleset and design.mounts and is_legal(rules, design)
        }
        if not rivals:
            return None
        cost = totals(rules, own)["cost"]

        def unfitness(each: int) -> tuple[bool, float]:
            rival = rivals[each]
            return rival == own, abs(totals(rules, rival)["cost"] - cost)

        chosen = min(rivals, key=unfitness)
        self._picks[own.ruleset] = Pick(library.DESIGNS, chosen, rivals[chosen].name)
        return Combatant(rivals[chosen])

    def _refresh(self) -> None:
        draft = self._draft
        self.picker.ruleset, self.partner = draft.design.ruleset, self._find_partner()
        self.picker.show_choice(self.partner.name if self.partner else "Nobody")
        wanted = (
            Engagement.duel(draft.combatant, self.partner, self.scenario) if self.partner else None
        )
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

    def _show_nothing(self, reason: str) -> None:
        self.results = None
        self.figure.setText("–")
        self._margin.clear()
        self.change.clear()
        self._bar.show_results(None)
        self.remark.setText(reason)

    def _show_progress(self, progress: Progress[Results]) -> None:
        if progress.result:
            self._show(progress.result, "Sharpening…")
        elif progress.text:
            self.remark.setText(progress.text)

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
        self.remark.setText(f"{results.runs:,} duels. {remark}")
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
            restate(self.change, f"≈ {signed(round(points, 1))}", "faint")
        self.change.setToolTip(f"Points gained by the last edit. Before it: {before}.")
