"""An encounter's advice, on a page of its own so that the players need not see it."""

from designer.drawing.sheets.lettering import heading, paragraph
from designer.drawing.sheets.marks import stacked
from designer.drawing.sheets.pages import Flow, Page, Paper, masthead
from designer.drawing.sheets.tables import grid_rows
from designer.exchange.record import EncounterRecord
from designer.model.printed import Grid
from designer.sim.advice import advice
from designer.sim.plan_grid import PlanGrid


def tactics_pages(encounter: EncounterRecord, plans: PlanGrid, paper: Paper) -> list[Page]:
    width, (down, across) = paper.measure, plans.shown
    flow = Flow(paper, encounter.name, "For the game master.")
    flow.add(masthead("Tactics", encounter.name, "For the game master", width))
    for side, seat in enumerate("AB"):
        title = heading(f"Side {seat}: {encounter.engagement.side_name(side)}", width)
        flow.add(stacked([title, paragraph(advice(encounter.rules, plans, side), width)], 2))
    rows = tuple(
        (
            plans.heading(0, a, "*"),
            *(" / ".join(f"{each.value:.0%}" for each in plans.cells[a, b]) for b in across),
        )
        for a in down
    )
    heads = ("A's plan down, B's across", *(plans.heading(1, b, "*") for b in across))
    flow.add_rows(*grid_rows(Grid("Chance that A wins / that B wins", heads, rows), width, 3))
    note = f"* Chosen by the program's captains. Each figure is of {plans.runs:,} fights."
    flow.add(paragraph(note, width))
    return flow.pages()
