"""What only a new process can show: its memory, and how soon its window and odds are up.

The child imports this module, so it imports little at the top.
"""

import multiprocessing
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import TypeVar

from designer.benchmark.measurement import Measurement

T = TypeVar("T")

MANY_DUELS = 10_000_000


def measure(scratch: Path) -> Iterator[Measurement]:
    if sys.platform != "win32":
        yield Measurement(
            "Peak memory for 10 million duels", _in_child(_peak_megabytes), "MB", at_most=500
        )
    # This one makes the campaign, and compiles the rules if need be.
    _in_child(_clock_the_start)
    to_window, to_odds = [], []
    for _ in range(5):
        started = time.time()
        window, odds = _in_child(_clock_the_start)
        to_window.append(window - started)
        to_odds.append(odds - window)
    yield Measurement(
        "From a warm start to a usable window", statistics.median(to_window), "s", at_most=1.5
    )
    yield Measurement(
        "From that window to odds of ±1 point", statistics.median(to_odds), "s", at_most=2
    )


def _in_child(probe: Callable[[], T]) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(probe).result()


def _peak_megabytes() -> float:
    import resource

    from designer.exchange.stock_designs import stock_designs
    from designer.model.condition import Combatant
    from designer.model.engagement import Engagement
    from designer.model.values import Values
    from designer.rules.registry import DEFAULT_RULESET, stock_rulebook
    from designer.sim.batch import simulate
    from designer.sim.progress import finish

    ship = Combatant(max(stock_designs(DEFAULT_RULESET), key=lambda design: len(design.mounts)))
    duel = Engagement.duel(ship, ship, Values(anchored=True))
    finish(simulate(stock_rulebook()[DEFAULT_RULESET], duel, MANY_DUELS, 1))
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def _clock_the_start() -> tuple[float, float]:
    """The times at which the Shipyard is first painted, and at which its odds are complete."""
    from designer.ui.launch import launch

    window = launch(None)
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication

    from designer.ui.kit.jobs import worker
    from designer.ui.shell.idle_builder import IdleBuilder
    from designer.ui.shipyard.view import ShipyardView

    QApplication.processEvents()
    window.repaint()
    painted = time.time()
    IdleBuilder(window)
    yard = window.findChild(ShipyardView)
    assert isinstance(yard, ShipyardView)
    while yard.editor.odds.job.running:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    assert yard.editor.odds.results
    yard.editor.odds.repaint()
    fought = time.time()
    window.close()
    worker().stop()
    return painted, fought
