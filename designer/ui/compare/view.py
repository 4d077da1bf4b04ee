"""Two to eight designs side by side, with their damage curves and an all-against-all heat map."""

from collections.abc import Collection

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from designer.campaign import library
from designer.campaign.encounters import Pick, Setup
from designer.campaign.history import Change
from designer.campaign.rivals import dearest, with_rivals
from designer.model.condition import Combatant
from designer.model.design import Design
from designer.model.engagement import Engagement
from designer.model.errors import Refusal
from designer.rules.interface import Ruleset
from designer.sim.checks import rules_for
from designer.sim.progress import Progress
from designer.sim.sweep import Matchups, all_against_all
from designer.ui.compare.heat_map import HeatMap
from designer.ui.compare.lineup import Compared, Lineup, compared
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.jobs import Job, JobBar
from designer.ui.kit.layout import card, column, panel, row, scrolling, splitter
from designer.ui.kit.objects import timer
from designer.ui.kit.plots.plot import Plot
from designer.ui.kit.plots.saving import saving_button
from designer.ui.kit.tables.check_list import CheckList
from designer.ui.kit.text import label
from designer.ui.ship_widgets.damage_plot import damage_by_design
from designer.ui.ship_widgets.scenario_form import ScenarioForm
from designer.ui.workspace import View, Workspace

FEWEST, MOST = 2, 8
_SUGGESTED = 4
#: The rows grow only where that leaves the plots so many lines more than half of the view.
_LINES_FOR_PLOTS = 9
_PLOT_MILLISECONDS = 30
RUNS, SEED = 5000, 1


class CompareView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._designs: dict[int, Design] = {}
        self._compared: object = None
        self.ruleset = ChoiceBox(
            "Ruleset", tuple((key, each.about.name) for key, each in self.campaign.rulebook.items())
        )
        self.choices = CheckList[int]("Designs to compare")
        self.scenario = ScenarioForm()
        self.job = Job(self)
        self._user_has_chosen, self._offered = False, ""
        self._tables = {
            key: Lineup(rules, self._mean_chance) for key, rules in self.campaign.rulebook.items()
        }
        self._lineups = QStackedWidget()
        for table in self._tables.values():
            table.widened.connect(self._fit_lineup)
            self._lineups.addWidget(table)
        self.plot = Plot("Best side's damage")
        # The plot is slow to draw, and so comes just after the table.
        self._plot_soon = timer(self, _PLOT_MILLISECONDS, self._plot_damage, once=True)
        self.target = ChoiceBox("Target of the damage curves")
        self.heat_map = HeatMap()
        self.hint = label(role="faint", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._right = QStackedWidget()
        self._right.addWidget(self.hint)
        self.target.setMinimumContentsLength(10)
        self.plot.heading.insertLayout(1, row(label("Target", "faint"), self.target))
        self._right.addWidget(
            panel(column((self._lineups, 1), (row((self.plot, 1), (self._heat_card(), 1)), 1)))
        )
        left = column(
            row(label("Designs", "heading"), None, self.ruleset),
            (self.choices, 2),
            label("Scenario", "heading"),
            (scrolling(panel(column(self.scenario, None))), 3),
            JobBar(self.job),
        )
        self.setLayout(column(splitter("compare", (panel(left), 280), (self._right, 980))))
        self.ruleset.activated.connect(self._turn_to_ruleset)
        self.choices.ticks_changed.connect(self._note_choice)
        self.choices.ticks_changed.connect(self._compare)
        self.scenario.changed.connect(self._compare)
        self.target.activated.connect(self._plot_damage)
        self.job.finished.connect(self._show_matchups)
        self.job.progressed.connect(self._show_progress)
        self.heat_map.chosen.connect(self._open_duel)
        self._offer_designs()

    @property
    def _rules(self) -> Ruleset:
        return self.campaign.rulebook[self.ruleset.currentData()]

    @property
    def table(self) -> Lineup:
        return self._tables[self.ruleset.currentData()]

    def showEvent(self, event: QShowEvent) -> None:
        """Compare the present design with her nearest rivals, until the user chooses others."""
        if self.workspace.suggests_fights and not (self._user_has_chosen or event.spontaneous()):
            rivals = with_rivals(self.campaign, self.workspace.present_design, _SUGGESTED)
            if rivals:
                self.ruleset.choose(next(iter(rivals.values())).ruleset)
                self._offer_designs(rivals)
        super().showEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_lineup()

    def _fit_lineup(self) -> None:
        """Give the table room for its rows, but less than half of the view."""
        table, half = self.table, self.height() // 2
        table.portraits.fit_rows(
            len(table.rows), half - _LINES_FOR_PLOTS * self.fontMetrics().height()
        )
        self._lineups.setMaximumHeight(
            min(table.height_for(len(table.rows)), self.height() * 9 // 20)
        )

    def refresh(self, change: Change) -> None:
        self._offer_designs()

    def _heat_card(self) -> QWidget:
        heading = row((label("Chance that the row beats the column", "heading"), 1))
        key = label(
            "Blue: she mostly wins. Orange: she mostly loses. Choose a cell to open its duel.",
            "faint",
            wrap=True,
        )
        made = card(heading, (self.heat_map, 1), key)
        heading.addWidget(saving_button(made, "all against all", self.heat_map.rows))
        return made

    def _mean_chance(self, design: Compared) -> float | None:
        line = self.table.rows.index(design)
        chances = [each.win.value for (a, _), each in self.heat_map.matchups.items() if a == line]
        complete = len(chances) == len(self.table.rows) - 1
        return sum(chances) / len(chances) if chances and complete else None

    def _note_choice(self) -> None:
        self._user_has_chosen = True

    def _turn_to_ruleset(self) -> None:
        """Start with the dearest design of the ruleset, if the Shipyard's is of another."""
        self._user_has_chosen, ruleset = True, self.ruleset.currentData()
        if not self.workspace.suggests_fights:
            self._offer_designs()
        elif ruleset != self._offered:
            present = self.workspace.present_design
            design = library.designs(self.campaign).get(present or 0)
            own = present if design and design.ruleset == ruleset else None
            first = own or dearest(self.campaign, ruleset)
            self._offer_designs(with_rivals(self.campaign, first, _SUGGESTED) if first else {})

    def _offer_designs(self, ticked: Collection[int] = ()) -> None:
        ticked, every = ticked or self.choices.ticked(), library.designs(self.campaign)
        self._offered = self._rules.about.id
        self._lineups.setCurrentWidget(self.table)
        self._designs = {
            each: design for each, design in every.items() if design.ruleset == self._rules.about.id
        }
        self.choices.offer(((design.name, each) for each, design in self._designs.items()), ticked)
        self.scenario.show_scenario(self._rules)
        self._compare()

    def _compare(self) -> None:
        chosen, rules = self.choices.ticked(), self._rules
        ships = [Combatant(self._designs[each]) for each in chosen]
        self.table.show_rows([compared(each, rules, self._designs[each]) for each in chosen])
        self._fit_lineup()
        wanted = (rules, chosen, ships, self.scenario.scenario)
        if wanted == self._compared:
            return
        self._compared = wanted
        self.job.cancel()
        self._plot_soon.stop()
        try:
            self._check(ships)
        except Refusal as refusal:
            self.hint.setText(str(refusal))
            self._right.setCurrentIndex(0)
            return
        self.job.start(all_against_all, rules, ships, self.scenario.scenario, RUNS, SEED)
        self._show_matchups({})
        self._offer_targets(chosen)
        self._plot_soon.start()
        self._right.setCurrentIndex(1)

    def _offer_targets(self, chosen: list[int]) -> None:
        """List the ships that can be the target.

        She may be any of the ruleset, and stays for as long as she is in the library.
        """
        kept = self.target.currentData()
        self.target.clear()
        for each in dict.fromkeys([*chosen, *self._designs]):
            self.target.addItem(self._designs[each].name, each)
        self.target.choose(kept if kept in self._designs else chosen[0])

    def _plot_damage(self) -> None:
        named = [(each.design.name, each.design) for each in self.table.rows]
        target = self._designs[self.target.currentData()]
        self.plot.show_data(damage_by_design(self._rules, named, target))

    def _check(self, ships: list[Combatant]) -> None:
        if len(ships) > MOST:
            raise Refusal(f"At most {MOST} designs can be compared. Untick {len(ships) - MOST}.")
        if len(ships) < FEWEST:
            raise Refusal(f"Tick from {FEWEST} to {MOST} designs to compare them.")
        rules_for(self.campaign.rulebook, Engagement((tuple(ships[:1]), tuple(ships[1:]))))

    def _show_progress(self, progress: Progress[Matchups]) -> None:
        if progress.result:
            self._show_matchups(progress.result)

    def _show_matchups(self, matchups: Matchups) -> None:
        self.heat_map.show_matchups([each.design.name for each in self.table.rows], matchups)
        self.table.viewport().update()

    def _open_duel(self, line: int, place: int) -> None:
        lines, runs = (line, place), RUNS
        if not self.heat_map.matchups[lines].by_side:
            lines, runs = (min(lines), max(lines)), 2 * RUNS
        a, b = (
            Pick(library.DESIGNS, each.id, each.design.name)
            for each in (self.table.rows[n] for n in lines)
        )
        self.workspace.reveal.emit(Setup(((a,), (b,)), self.scenario.scenario, runs, SEED))
