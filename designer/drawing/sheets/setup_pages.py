"""An encounter's set-up: a chart of the start, each ship's place in words, the wind and arcs."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from designer.drawing.chart.backdrop import paint_backdrop
from designer.drawing.chart.measuring import range_unit, read_out_aloft
from designer.drawing.chart.painter import ChartPainter
from designer.drawing.chart.scene import Scene
from designer.drawing.ink import PAPER
from designer.drawing.sheets.counters import counter_pages, ship_key
from designer.drawing.sheets.diagrams import diagrams
from designer.drawing.sheets.lettering import heading
from designer.drawing.sheets.marks import Block, Drawing, stacked
from designer.drawing.sheets.pages import Flow, Page, Paper, masthead
from designer.drawing.sheets.tables import grid_rows
from designer.drawing.strokes import fitted, pen
from designer.exchange.record import EncounterRecord
from designer.model.hex_grid import HEX_ROW
from designer.model.pictures import Chart, Point, ShipState
from designer.model.printed import Grid
from designer.model.words import counted, figure
from designer.sim.stepping import SteppedBattle

_CHANCE = (
    "Whatever is left to chance is shown as one roll might have it. Use that, or roll your own."
)
#: The six ways out of a hex, clockwise from +x.
_HEX_WAYS = ("east", "south-east", "south-west", "west", "north-west", "north-east")
_LEAST_CHART, _LARGEST_CHART = 280, 440


def setup_pages(encounter: EncounterRecord, paper: Paper) -> list[Page]:
    """The set-up, and after it the counters."""
    width, (chart, states) = paper.measure, opening(encounter)
    flow = Flow(paper, f"{encounter.name}: set-up", _CHANCE)
    flow.add(
        masthead(encounter.name, "" if chart.aloft else "North is at the top.", "Set-up", width)
    )
    head, rows = grid_rows(places(encounter, chart, states), width, 1)
    title = "Arcs of fire" if chart.wind is None else "Wind and arcs of fire"
    drawn = diagrams(encounter, chart, width)
    rules = stacked([heading(title, width), drawn], 4) if drawn.height else drawn
    spare = flow.room - stacked([head, *rows, rules]).height - 24
    height = min(_LARGEST_CHART, spare) if spare >= _LEAST_CHART else _LARGEST_CHART
    height = _LEAST_CHART if chart.aloft else height
    flow.add(_chart(encounter, chart, states, QRectF(0, 0, width, height)))
    flow.add_rows(head, rows)
    flow.add(rules)
    return flow.pages() + counter_pages(encounter, chart, paper)


def opening(encounter: EncounterRecord) -> tuple[Chart, list[ShipState]]:
    """How the ships are set out by the rules themselves, as the Table would from the same seed."""
    combat, engagement = encounter.rules.combat, encounter.engagement
    game = SteppedBattle(encounter.rules, engagement, combat.prepare(engagement))
    game.referee.seed, game.referee.steps_allowed = encounter.seed, 0
    combat.play(game.battle, game.own_dice, game.referee, 0)
    return combat.chart(game.battle), combat.states(engagement, game.battle)


def places(encounter: EncounterRecord, chart: Chart, states: Sequence[ShipState]) -> Grid:
    engagement, unit, rows = encounter.engagement, range_unit(encounter.rules), []
    for ship, state in enumerate(states):
        offset = state.place[0] - states[0].place[0], state.place[1] - states[0].place[1]
        where: tuple[str, ...]
        if chart.aloft:
            where = (read_out_aloft(chart, state.place),)
        elif chart.hexes:
            where = _by_hexes(offset) or "–", _HEX_WAYS[round(state.heading / 60) % 6]
        else:
            where = _by_ruler(offset, unit) or "–", f"{round(state.heading + 90) % 360:03}°"
        rows.append((ship_key(engagement, ship), engagement.ship_name(ship), *where))
    heads = ("Starts at",) if chart.aloft else ("From A1", "Heading")
    return Grid("Places", ("Key", "Ship", *heads), tuple(rows))


def _by_hexes(offset: Point) -> str:
    """The shortest way there, in two straight legs at most."""
    x, y = offset
    way = math.floor(math.degrees(math.atan2(y, x)) / 60)
    # Turned so that the first leg runs along +x, the second is the only one that changes row.
    cos, sin = math.cos(math.radians(60 * way)), math.sin(math.radians(60 * way))
    second = round((y * cos - x * sin) / HEX_ROW)
    legs = ((round(x * cos + y * sin - second / 2), way), (second, way + 1))
    return ", then ".join(
        f"{counted(count, 'hex', 'hexes')} {_HEX_WAYS[way % 6]}" for count, way in legs if count
    )


def _by_ruler(offset: Point, unit: str) -> str:
    legs = zip(
        (round(each, 1) for each in offset), (("west", "east"), ("north", "south")), strict=True
    )
    return ", ".join(f"{figure(abs(far))} {unit} {ways[far > 0]}" for far, ways in legs if far)


def _chart(
    encounter: EncounterRecord, chart: Chart, states: Sequence[ShipState], frame: QRectF
) -> Block:
    def paint(painter: QPainter) -> None:
        engagement = encounter.engagement
        picture = ChartPainter(encounter.rules, engagement, chart)
        picture.names = [ship_key(engagement, ship) for ship in range(len(states))]
        extent = picture.extent(state.place for state in states)
        picture.view = fitted(extent, frame.adjusted(30, 40, -30, -20))
        paint_backdrop(painter, chart, picture.view, frame, PAPER)
        picture.paint(painter, frame, PAPER, Scene(states))
        painter.setPen(pen(PAPER.text, 0.7))
        painter.drawRect(frame)

    return Block((Drawing(0, 0, frame.width(), frame.height(), paint),), frame.height())
