"""What only a new process can show: its memory, and how soon its window is up.

The child imports this module, so it imports little at the top.
"""

import multiprocessing
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from designer.benchmark.measurement import Measurement

MANY_DUELS = 10_000_000


def measure(scratch: Path) -> Iterator[Measurement]:
    if sys.platform != "win32":
        yield Measurement(
            "Peak memory for 10 million duels", _in_child(_peak_megabytes), "MB", at_most=500
        )
    _in_child(_clock_when_window_is_painted)
    starts = []
    for _ in range(5):
        started = time.time()
        starts.append(_in_child(_clock_when_window_is_painted) - started)
    yield Measurement(
        "From a warm start to a usable window", statistics.median(starts), "s", at_most=1.5
    )


def _in_child(probe: Callable[[], float]) -> float:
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


def _clock_when_window_is_painted() -> float:
    from designer.ui.launch import launch

    window = launch(None)
    from PySide6.QtWidgets import QApplication

    from designer.ui.kit.jobs import worker

    QApplication.processEvents()
    window.repaint()
    now = time.time()
    window.close()
    worker().stop()
    return now
