"""How fast the chart draws a fleet action, and how long the pictures of a ship take to export."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF

from designer.benchmark.measurement import Measurement, median_seconds, seconds
from designer.drawing.sheets.pages import PAPERS
from designer.drawing.sheets.pdf import write_pdf
from designer.drawing.sheets.printout import Printout, decks_printout, printout_of
from designer.drawing.sheets.setup_pages import opening
from designer.drawing.tabletop_files import map_universal_vtt, token_png
from designer.exchange.record import EncounterRecord, ShipRecord
from designer.exchange.stock_designs import stock_designs
from designer.model.condition import Combatant
from designer.model.engagement import Engagement
from designer.model.pictures import Line
from designer.rules.registry import stock_rulebook
from designer.sim.progress import finish
from designer.ui.ship_widgets.battle_chart import BattleChart

A_SIDE = 10


def measure(scratch: Path) -> Iterator[Measurement]:
    for ruleset, rules in stock_rulebook().items():
        name, designs = rules.about.name, list(stock_designs(ruleset))
        ships = tuple(map(Combatant, designs * A_SIDE))
        fight = EncounterRecord(name, rules, Engagement((ships[:A_SIDE], ships[-A_SIDE:])))
        title = f"{name} chart: {A_SIDE} a side, panned and redrawn"
        yield Measurement(title, 1000 * _pan_seconds(fight), "ms", at_most=30)
        largest = ShipRecord(rules, max(designs, key=lambda each: rules.looks.size_ft(each)[0]))
        for what, export in (
            ("token", partial(token_png, largest)),
            ("deck as Universal VTT", partial(map_universal_vtt, largest)),
            ("deck as PDF", partial(_print, decks_printout((largest,)), scratch)),
        ):
            yield Measurement(f"{name} {what}", 1000 * seconds(export), "ms", case=largest.name)
        printing = seconds(partial(_print, printout_of(fight), scratch))
        yield Measurement(f"{name} encounter of {A_SIDE} a side as PDF", 1000 * printing, "ms")


def _pan_seconds(fight: EncounterRecord) -> float:
    """Time a pan of the chart, with every ship firing, and one of them selected."""
    (backdrop, states), chart = opening(fight), BattleChart()
    everyone = range(len(states))
    chart.resize(1000, 620)
    chart.show_battle(fight.rules, fight.engagement, backdrop)
    chart.show_ships(
        states, [Line("", ship, everyone[-1 - ship], ship % 2 == 0) for ship in everyone]
    )
    chart.select(0)

    def step() -> None:
        chart.pan(QPointF(1, 0))
        chart.grab()

    return median_seconds(step, 21)


def _print(printout: Printout, scratch: Path) -> None:
    pages = finish(printout.lay_out(PAPERS["a4"]))
    finish(write_pdf(pages, printout.title, scratch / "pictures.pdf"))
