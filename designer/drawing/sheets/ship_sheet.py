"""One ship's record sheet."""

from dataclasses import dataclass

from designer.drawing.sheets.boxes import ship_tracks
from designer.drawing.sheets.lettering import BOLD, HEADING, heading, paragraph
from designer.drawing.sheets.marks import Block, rule, stacked, together
from designer.drawing.sheets.pages import GAP, Flow, Page, Paper, masthead
from designer.drawing.sheets.plan import SheetPlan
from designer.drawing.sheets.tables import GUTTER, figure_columns, figure_width, rule_tables
from designer.drawing.sheets.weapons import weapon_rows
from designer.exchange.record import ShipRecord
from designer.rules.interface import Ruleset

_WRITING_LINE = 16
#: The scale under which a deck plan looks cramped, so that a closer setting is tried.
_HANDSOME_SCALE = 27


@dataclass(frozen=True)
class _Setting:
    """How closely a sheet is set. The type is the same size in all."""

    ship_box: float
    mount_box: float
    padding: float


_OPEN, _CLOSE, _TIGHT = _Setting(11, 7.5, 1.6), _Setting(8.5, 6.5, 0.8), _Setting(7, 5.8, 0.2)


def credit(rules: Ruleset) -> str:
    return f"After {rules.about.credit}; with house values."


def ship_pages(ship: ShipRecord, paper: Paper, corner: str = "Record sheet") -> list[Page]:
    """Lay out a ship's sheet: on one page if any setting allows, else on as many as it needs."""
    plan = SheetPlan(ship)
    for setting in (_OPEN, _CLOSE, _TIGHT):
        sheet = _Sheet(ship, paper, corner, setting)
        least = plan.least_scale if setting is _TIGHT else max(plan.least_scale, _HANDSOME_SCALE)
        if top := sheet.plan_within(plan, sheet.spare_height(), least):
            return sheet.pages([top])
    sheet = _Sheet(ship, paper, corner, _CLOSE)
    scale = max(plan.least_scale, plan.scale_for(paper.measure, paper.height / 4))
    return sheet.pages([*plan.strips(paper.measure, scale), sheet.figures(paper.measure)])


class _Sheet:
    """A sheet's parts, less the deck plan and the figures, which take whatever room is left."""

    def __init__(self, ship: ShipRecord, paper: Paper, corner: str, setting: _Setting) -> None:
        self._ship, self._paper, self._setting = ship, paper, setting
        width = paper.measure
        self._masthead = masthead(ship.name, ship.description, corner, width)
        self._problems = paragraph("\n".join(ship.problems), width, BOLD)
        self._tracks = ship_tracks(ship, width, setting.ship_box)
        self._weapons = (
            weapon_rows(
                ship, width, setting.mount_box, setting.padding + 0.8, even=setting is not _TIGHT
            )
            if ship.mounts
            else (Block(), [])
        )
        self._tables = rule_tables(ship.tables, width, setting.padding)
        self._notes = paragraph(ship.all_notes, width)

    def figures(self, width: float) -> Block:
        return figure_columns(self._ship.figures, width, self._setting.padding + 0.3)

    def spare_height(self) -> float:
        flow = self._flow([])
        return flow.room - GAP - 0.01 if flow.page_count == 1 else 0

    def plan_within(self, plan: SheetPlan, height: float, least_scale: float) -> Block | None:
        """Lay out the deck plan with the figures below or beside, whichever leaves it larger."""
        width = self._paper.measure
        narrow = width - GUTTER - min(width / 2, max(130, figure_width(self._ship.figures) + 0.01))
        below, beside = self.figures(width), self.figures(width - GUTTER - narrow)
        over = plan.scale_for(width, height - below.height - 3)
        abreast = plan.scale_for(narrow, height) if beside.height <= height else 0
        if max(over, abreast) < least_scale:
            return None
        if over > abreast:
            return stacked([*plan.strips(width, over), below], 3)
        drawn = stacked(plan.strips(narrow, abreast))
        drop = max(0, beside.height - drawn.height) / 2
        return together([drawn.moved(down=drop), beside.moved(narrow + GUTTER)])

    def pages(self, top: list[Block]) -> list[Page]:
        flow, width = self._flow(top), self._paper.measure
        if (lines := int((flow.room - GAP - HEADING.line - 2) / (_WRITING_LINE + 0.25))) > 1:
            ruled = [rule(width, 0.25).moved(down=_WRITING_LINE)] * lines
            flow.add(stacked([heading("Notes", width), *ruled]))
        return flow.pages()

    def _flow(self, top: list[Block]) -> Flow:
        flow = Flow(self._paper, self._ship.name, credit(self._ship.rules))
        flow.add(self._masthead)
        flow.add(self._problems, may_break=True)
        for block in top:
            flow.add(block)
        flow.add(self._tracks, may_break=True)
        flow.add_rows(*self._weapons)
        for table in self._tables:
            flow.add(table)
        flow.add(self._notes, may_break=True)
        return flow
