"""Seeded random numbers, the same compiled and as plain Python.

The generator is SplitMix64 (Steele, Lea and Flood), whose whole state is a counter. Its sums and
products go through NumPy's functions, since the operators would warn of the overflow that it needs.
"""

from typing import Annotated

import numpy as np

from designer.rules.battle.records import ANY_BITS, stored

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@stored
class Stream:
    counter: Annotated[int, ANY_BITS]


def start_stream(stream: Stream, seed: int, number: int) -> None:
    """Set the stream to one that depends on the seed and the number alone."""
    start = _mix(np.add(_mix(np.add(np.uint64(seed), _GOLDEN)), np.uint64(number)))
    stream.counter = np.int64(start)  # type: ignore[assignment]


def next_below(stream: Stream, count: int) -> int:
    """One of 0 to count − 1."""
    counter = np.add(np.uint64(stream.counter), _GOLDEN)
    stream.counter = np.int64(counter)  # type: ignore[assignment]
    return int(np.int64(((_mix(counter) >> np.uint64(32)) * np.uint64(count)) >> np.uint64(32)))


def _mix(bits: np.uint64) -> np.uint64:
    bits = np.multiply(bits ^ (bits >> np.uint64(30)), np.uint64(0xBF58476D1CE4E5B9))
    bits = np.multiply(bits ^ (bits >> np.uint64(27)), np.uint64(0x94D049BB133111EB))
    return np.uint64(bits ^ (bits >> np.uint64(31)))
