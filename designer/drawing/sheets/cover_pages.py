"""The pages that go before the ships' sheets: a fleet's roster, and an encounter's reference."""

from collections import Counter
from dataclasses import replace

from designer.drawing.sheets.lettering import heading, paragraph
from designer.drawing.sheets.marks import Block, Style, stacked, together
from designer.drawing.sheets.pages import GAP, Flow, Page, Paper, masthead
from designer.drawing.sheets.ship_sheet import credit
from designer.drawing.sheets.tables import GUTTER, figure_columns, grid_rows, rule_tables
from designer.exchange.record import EncounterRecord, FleetRecord
from designer.model.fields import CHANCE, Field
from designer.model.printed import Passage
from designer.model.values import Value

#: The size of the rules' type and the padding of table rows, from the most open setting on.
_SETTINGS = ((9.5, 1.6), (9, 1.0), (8, 0.2))


def roster_pages(fleet: FleetRecord, paper: Paper) -> list[Page]:
    width = paper.measure
    flow = Flow(paper, fleet.name, "Each ship's sheet follows, under her number.")
    flow.add(masthead(fleet.name, fleet.summary(), "Fleet", width))
    roster = fleet.roster()
    # A line for each position, or else a count would be parted from its weapon.
    rows = tuple((*rest, arms.replace(". ", "\n"), cost) for *rest, arms, cost in roster.rows)
    flow.add_rows(*grid_rows(replace(roster, rows=rows), width, 3))
    flow.add(paragraph(fleet.notes.strip(), width), may_break=True)
    return flow.pages()


def reference_pages(encounter: EncounterRecord, paper: Paper) -> list[Page]:
    title, rules, engagement = encounter.name, encounter.rules, encounter.engagement
    width, values = paper.measure, encounter.scenario
    labels = Counter(field.label for field in rules.scenario_fields)
    scenario = [
        _setting(field, values[field.key], with_group=labels[field.label] > 1)
        for field in rules.scenario_fields
        if field.key in values and (values[field.key] is not False or not field.group)
    ]
    sides = "\n".join(f"Side {seat}: {engagement.side_name(n)}" for n, seat in enumerate("AB"))
    briefing = " ".join(rules.combat.briefing(engagement))
    for size, padding in _SETTINGS:
        flow = Flow(paper, title, credit(rules))
        flow.add(masthead(title, sides, f"{rules.about.name} reference", width))
        flow.add(stacked([heading("Scenario", width), figure_columns(scenario, width, padding)]))
        flow.add(_two_columns(rules.handbook.reference(values), width, Style(size)))
        for table in rule_tables(rules.handbook.shot_tables(), width, padding):
            flow.add(table)
        if briefing:
            words = paragraph(briefing, width, Style(size))
            flow.add(stacked([heading("Briefing", width), words], 2))
        if flow.page_count == 1:
            break
    return flow.pages()


def _setting(field: Field, value: Value, *, with_group: bool) -> tuple[str, str]:
    label = f"{field.group}: {field.label}" if with_group else field.label
    return label, "by chance" if value == CHANCE else field.show(value)


def _two_columns(passages: list[Passage], width: float, style: Style) -> Block:
    room = (width - GUTTER) / 2
    blocks = [
        stacked([heading(each.title, room), paragraph(each.text, room, style)], 2)
        for each in passages
    ]
    ways = (
        together([stacked(blocks[:cut], GAP), stacked(blocks[cut:], GAP).moved(room + GUTTER)])
        for cut in range(len(blocks), 0, -1)
    )
    return min(ways, key=lambda way: way.height)
