"""Chances with their intervals, and quantiles of counted values."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Z_95 = 1.959964


@dataclass(frozen=True)
class Chance:
    """A share of battles, with its 95% Wilson interval."""

    count: int
    runs: int

    @property
    def value(self) -> float:
        return self.count / self.runs

    @property
    def margin(self) -> float:
        """Half the interval's width."""
        spread = self.count * (self.runs - self.count) / self.runs + Z_95**2 / 4
        return Z_95 * math.sqrt(spread) / (self.runs + Z_95**2)

    @property
    def interval(self) -> tuple[float, float]:
        centre = (self.count + Z_95**2 / 2) / (self.runs + Z_95**2)
        return max(0.0, centre - self.margin), min(1.0, centre + self.margin)

    def differs_from(self, other: "Chance") -> bool:
        """Whether the gap between the two is more than the dice would explain."""
        return abs(self.value - other.value) > math.hypot(self.margin, other.margin)

    def __str__(self) -> str:
        return f"{self.value:.1%} ± {100 * self.margin:.1f}"


def quantile(counts: NDArray[np.int64], share: float) -> NDArray[np.int64]:
    """The least index along the last axis with at least this share of the counts at or below it."""
    running = counts.cumsum(axis=-1)
    return np.asarray((running >= share * running[..., -1:]).argmax(axis=-1))
