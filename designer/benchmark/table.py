"""How quickly the Table answers an input, and gives the odds from a position."""

import statistics
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from designer.benchmark.measurement import Measurement, median_seconds, seconds
from designer.campaign import library
from designer.campaign.encounters import Pick, Setup
from designer.model.values import NO_VALUES
from designer.rules.registry import RULESETS
from designer.sim.progress import finish
from designer.table.game import Game
from designer.table.odds import odds_from
from designer.ui.kit.jobs import worker
from designer.ui.shell.main_window import MainWindow
from designer.ui.table.view import TableView

INPUTS = 100
#: By the ships on a side: the most milliseconds for an input.
GOALS = {1: 50, 10: 100}


def measure(scratch: Path) -> Iterator[Measurement]:
    window = MainWindow(scratch / "Table.hardpoint")
    window.resize(1366, 768)
    window.show()
    assert window.pages
    view = window.pages.turn_to("Table")
    assert isinstance(view, TableView)
    for ruleset, rules in RULESETS.items():
        # The best armed comes first, so that the duel has inputs enough.
        designs = sorted(library.designs(view.campaign).items(), key=lambda d: -len(d[1].mounts))
        picks = [
            Pick(library.DESIGNS, number, design.name)
            for number, design in designs
            if design.ruleset == ruleset and design.mounts
        ]
        for size, goal in GOALS.items():
            line, name = tuple((picks * size)[:size]), f"{rules.about.name}, {size} a side"
            view.begin(Setup((line, line), NO_VALUES, 1, seed=1), (True, False))
            while view.job.running:
                time.sleep(0.01)
                QApplication.processEvents()
            took = 1000 * statistics.quantiles(_input_seconds(view), n=20)[-1]
            yield Measurement(f"{name}: 19 inputs in 20 stored and drawn in", took, "ms", goal)
            view.play.go_to(view.play.game.journal.reached // 2)
            view.board.odds.show_game(None)
            took = median_seconds(partial(_work_out_odds, view.play.game))
            yield Measurement(f"{name}: odds from a position to ±2 points", took, "s", 0.5)
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    worker().stop()


def _input_seconds(view: TableView) -> list[float]:
    """Time each input, from the key to the next drawing.

    Captains who take longer are drawn as they go.
    """
    game, times = view.play.game, list[float]()

    def press_enter() -> None:
        view.board.prompt.go.click()
        view.repaint()

    while len(times) < INPUTS and not game.is_over:
        times.append(seconds(press_enter))
        while game.is_running:
            QApplication.processEvents()
    return times


def _work_out_odds(game: Game) -> None:
    finish(odds_from(game.rules, game.engagement, game.state["position"]))
