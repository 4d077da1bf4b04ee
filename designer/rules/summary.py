"""Answers about a design that every ruleset gives in the same way."""

from designer.model.design import Design
from designer.model.findings import errors_in
from designer.model.values import Value
from designer.rules.interface import Ruleset


def is_legal(rules: Ruleset, design: Design) -> bool:
    return not errors_in(rules.fitting.problems(design))


def totals(rules: Ruleset, design: Design) -> dict[str, float]:
    """Her figures by key; `hull`, `crew` and `cost` are always there."""
    return {stat.key: stat.value for stat in rules.fitting.stats(design) if stat.value is not None}


def damage_curves(
    rules: Ruleset, design: Design, ranges: list[Value], target: Design | None = None
) -> dict[str, list[float]]:
    """Exact mean damage a round at each of the ranges, for each side or arc."""
    gunnery = rules.gunnery
    return {
        name: [
            sum(gunnery.per_round(design, mount, distance, target) for mount in mounts)
            for distance in ranges
        ]
        for name, mounts in gunnery.batteries(design).items()
    }
