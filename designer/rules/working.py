"""The working that is shown for a figure."""

from collections import Counter
from collections.abc import Iterable

from designer.model.findings import Step


def merged(steps: Iterable[Step]) -> list[Step]:
    """The steps with like ones told once, as "4 × Heavy catapult: 400 gp each"."""
    return [
        step if times == 1 else Step(f"{times} × {step.text} each", step.origin)
        for step, times in Counter(steps).items()
    ]
