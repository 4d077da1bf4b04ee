"""One figure of the benchmark, with the goal that it is held to."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass

#: In milliseconds: the longest that anything may hold the GUI thread.
LONGEST_STALL = 100


@dataclass(frozen=True)
class Measurement:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    #: Where a worst figure was found.
    case: str = ""

    @property
    def goal(self) -> str:
        if self.at_most is not None:
            return f"under {self.at_most:,g}"
        return "" if self.at_least is None else f"at least {self.at_least:,g}"

    @property
    def met(self) -> bool:
        under = self.at_most is None or self.value < self.at_most
        return under and (self.at_least is None or self.value >= self.at_least)


def seconds(run: Callable[[], object]) -> float:
    started = time.perf_counter()
    run()
    return time.perf_counter() - started


def median_seconds(run: Callable[[], object], times: int = 5) -> float:
    return statistics.median(seconds(run) for _ in range(times))
