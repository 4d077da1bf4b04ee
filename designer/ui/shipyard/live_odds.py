"""The design's chance against her sparring partner, refreshed by every edit."""

from PySide6.QtWidgets import QWidget

from designer.model.engagement import Engagement, Fate
from designer.model.errors import Refusal
from designer.model.tactics import AS_ORDERED, mixture_in_words
from designer.model.words import sentence, signed
from designer.sim.batch import sharpen, simulate
from designer.sim.checks import rules_for
from designer.sim.plain import fought_plainly, plain_runs
from designer.sim.progress import Progress
from designer.sim.results import Results
from designer.sim.statistics import Chance
from designer.ui.kit.jobs import Job
from designer.ui.kit.layout import card, column, row
from designer.ui.kit.plots.outcome_bar import OutcomeBar
from designer.ui.kit.text import Brief, label, restate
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

        self.job, self.plain_job, self._job_before = Job(self), Job(self), Job(self)
        self.sparring = Sparring(workspace, draft)
        self.figure, self.change = label("–", "figure"), label()
        self.margin = label(role="faint")
        self.fate, self.plain, self.remark = Brief(1), Brief(1), Brief(2, "faint")
        self._bar = OutcomeBar()
        figures = row(self.figure, self.margin, None, self.change)
        lines = column(self.fate, self.plain, self.remark, spacing=0)
        self.setLayout(column(card(self.sparring, figures, self._bar, lines)))
        self.sparring.changed.connect(self._refresh)
        self.job.progressed.connect(self._show_progress)
        self.job.finished.connect(self._show_final)
        self.job.failed.connect(self._show_nothing)
        self.plain_job.finished.connect(self._show_plain)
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
        known = self.results if self._before else None
        self._chance_before = known.chance(0) if known and not known.rough else None
        self._before_is_sharp = not self.job.running
        self._job_before.cancel()
        self.plain_job.cancel()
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
        for line in (self.margin, self.change, self.fate, self.plain):
            line.clear()
        self._bar.show_results(None)
        self.remark.setText(reason)

    def _show_progress(self, progress: Progress[Results]) -> None:
        if progress.result:
            rough = progress.result.rough
            self._show(
                progress.result, "The captains are trying plans…" if rough else "Sharpening…"
            )
        elif progress.text and not self.results:
            self.remark.setText(progress.text)

    def _show_final(self, results: Results) -> None:
        rules, mixture = self._draft.rules, results.tactics[0]
        remarks = rules.combat.briefing(results.engagement)[:1]
        if mixture[0][0] != AS_ORDERED:
            remarks.insert(0, f"Her plan: {mixture_in_words(mixture)}.")
        self._show(results, " ".join(remarks))
        if plain := fought_plainly(rules, results.engagement):
            self.plain_job.start(simulate, rules, plain, plain_runs(plain), SEED)
        # The edit came too soon for the design before it to be measured well.
        if self._before and not self._before_is_sharp:
            self._job_before.start(sharpen, self._draft.rules, self._before, MARGIN, SEED)

    def _show_plain(self, plain: Results) -> None:
        length = f"{plain.mean_rounds:.0f} {self._draft.rules.about.round_word}s"
        self.plain.setText(f"Just trading fire: {plain.chance(0).value:.0%} to win, in {length}")
        self.plain.setToolTip(
            f"If both simply close and trade fire, she wins {plain.chance(0)} "
            f"and loses {plain.chance(1)}."
        )

    def _learn_chance_before(self, results: Results) -> None:
        self._chance_before = results.chance(0)
        self._show_change()

    def _show(self, results: Results, remark: str) -> None:
        self.results, chance = results, results.chance(0)
        if results.rough:
            self.figure.setText(f"≈{chance.value:.0%}")
            self.figure.setAccessibleName(f"Rough chance to win: {chance.value:.0%}")
            self.margin.setText("to win, roughly")
        else:
            self.figure.setText(f"{chance.value:.0%}")
            self.figure.setAccessibleName(f"Chance to win: {chance}")
            self.margin.setText(f"± {100 * chance.margin:.1f} to win")
            self.margin.setToolTip(f"From {results.runs:,} duels, with 95% confidence.")
            self.fate.setText(self._fate_in_words(results))
        self._bar.show_results(results)
        self.remark.setText(remark)
        self._show_change()

    def _fate_in_words(self, results: Results) -> str:
        rules = self._draft.rules
        sunk = results.fate_chance(0, Fate.SUNK).value
        parts = [
            f"{'partner gets' if ship else 'gets'} away {chance.value:.0%}"
            for ship, chance in results.escapes(rules).items()
        ]
        # The line has little room, so "Sunk 0%" gives way to an escape.
        if round(sunk, 2) or not parts:
            parts.insert(0, f"{rules.combat.fate_words[Fate.SUNK]} {sunk:.0%}")
        parts[0] = sentence(parts[0])
        return " · ".join([*parts, f"{results.mean_rounds:.0f} {rules.about.round_word}s"])

    def _show_change(self) -> None:
        if not (self.results and self._chance_before) or self.results.rough:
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
