"""Advice for each side, and plan against plan as a grid whose cells open their fights."""

from collections.abc import Sequence
from textwrap import fill

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QWidget

from designer.model.tactics import Plan
from designer.rules.interface import Ruleset
from designer.sim.advice import advice
from designer.sim.batch import simulate
from designer.sim.plan_grid import SEED, PlanGrid, plan_against_plan
from designer.sim.results import Results
from designer.ui.kit.jobs import Job, JobBar
from designer.ui.kit.layout import card, column, row
from designer.ui.kit.plots.saving import saving_button
from designer.ui.kit.tables.chance_grid import ChanceGrid
from designer.ui.kit.text import label, shortened
from designer.ui.kit.theme import theme

#: In letters, for the headings of rows.
_ROW_WIDTH = 26
#: On a taller page the advice grows, by up to so much, or the cells would dwarf it.
_USUAL_HEIGHT, _MOST_GROWTH = 700, 1.35


class TacticsPage(QWidget):
    #: With the `Results` of a cell's fights.
    opened = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.grid: PlanGrid | None = None
        self._rules: Ruleset | None = None
        self.job, self.cell_job = Job(self), Job(self)
        self._names = [label(role="heading", wrap=True) for _ in "AB"]
        self.advice = [label(wrap=True) for _ in "AB"]
        for each in self.advice:
            each.setAlignment(Qt.AlignmentFlag.AlignTop)
            each.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.cells = ChanceGrid("Side A's chance with each plan against each of side B's")
        self._key = label(role="faint", wrap=True)
        heading = row((label("Chance that A wins: A's plans down, B's across", "heading"), 1))
        grid = card(heading, (self.cells, 1), self._key)
        heading.addWidget(saving_button(grid, "plan against plan", self._rows))
        sides = [
            (card(name, (words, 1)), 1)
            for name, words in zip(self._names, self.advice, strict=True)
        ]
        bars = column(JobBar(self.job), JobBar(self.cell_job), spacing=0)
        self.setLayout(column(row(*sides), bars, (grid, 1), margin=6))
        self.job.finished.connect(self._show_grid)
        self.cell_job.finished.connect(self.opened)
        self.cells.chosen.connect(self._open)
        theme().changed.connect(self._fill)

    def resizeEvent(self, event: QResizeEvent) -> None:
        font = QFont()
        growth = max(1, min(_MOST_GROWTH, self.height() / _USUAL_HEIGHT))
        font.setPointSizeF(font.pointSizeF() * growth)
        for words in self.advice:
            words.setFont(font)
        font.setBold(True)
        for name in self._names:
            name.setFont(font)

    def show_results(self, rules: Ruleset, results: Results) -> None:
        self._rules, self.grid = rules, None
        self.cell_job.cancel()
        for side, name in enumerate(self._names):
            name.setText(f"{'AB'[side]}: {shortened(results.engagement.side_name(side), 48)}")
            self.advice[side].setText("…")
        self.cells.lay_out([], [])
        self._key.clear()
        self.job.start(plan_against_plan, rules, results.engagement)

    def _show_grid(self, grid: PlanGrid) -> None:
        assert self._rules
        self.grid = grid
        for side, words in enumerate(self.advice):
            words.setText(advice(self._rules, grid, side))
        self._key.setText(
            f"★ marks what the captains chose. Blue favours A, and orange B. "
            f"Choose a cell to watch its {grid.runs:,} fights."
        )
        self._fill()

    def _fill(self) -> None:
        if not (grid := self.grid):
            return
        down, across = grid.shown
        self.cells.lay_out(
            [fill(grid.heading(0, plan), _ROW_WIDTH) for plan in down],
            [grid.heading(1, plan) for plan in across],
        )
        for (a, b), (win, loss) in grid.cells.items():
            words = f"A: {a.name}.\nB: {b.name}.\nA wins {win}, and B {loss}."
            self.cells.show_chance(down.index(a), across.index(b), win, loss, words)

    def _open(self, line: int, place: int) -> None:
        if self.grid and self._rules:
            fight = self.grid.fight_of(self.grid.shown[0][line], self.grid.shown[1][place])
            self.cell_job.start(simulate, self._rules, fight, self.grid.runs, SEED)

    def _rows(self) -> list[Sequence[object]]:
        def line(a: Plan, b: Plan) -> Sequence[object]:
            return (a.name, b.name, *(chance.value for chance in cells[a, b]))

        cells = self.grid.cells if self.grid else {}
        return [("A's plan", "B's plan", "A wins", "B wins"), *(line(*plans) for plans in cells)]
