"""Whether the odds describe the ships, over every stock pairing and as many random ones."""

import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path

from designer.benchmark import fairness
from designer.benchmark.fairness import Finding
from designer.benchmark.measurement import Measurement
from designer.benchmark.pairings import Pairing, random_pairings, stock_pairings
from designer.rules.interface import Ruleset
from designer.rules.registry import stock_rulebook

RANDOM_PAIRINGS, SEED = 100, 2027
#: Pairings are put together in threes to make fleet actions; this many of them.
FLEET_ACTIONS = 12


def measure(scratch: Path) -> Iterator[Measurement]:
    for rules in stock_rulebook().values():
        yield from judge(
            rules, stock_pairings(rules) + random_pairings(rules, RANDOM_PAIRINGS, SEED)
        )


def judge(rules: Ruleset, pairings: Sequence[Pairing]) -> Iterator[Measurement]:
    gains: list[Finding] = []
    losses: list[Finding] = []
    shifts: list[Finding] = []
    drawn: list[Finding] = []
    for number, pairing in enumerate(pairings):
        gains.append(fairness.order_gain(rules, pairing))
        losses += fairness.improvement_losses(rules, pairing, number)
        shifts.append(fairness.bystander_shift(rules, pairing))
        drawn += filter(None, [fairness.draws(rules, pairing)])
    fleets = [pairings[first :: len(pairings) // 3][:3] for first in range(FLEET_ACTIONS)]
    orders = [fairness.listing_shift(rules, fleet) for fleet in fleets]

    name = rules.about.name
    over = 100 * sum(gain.points > 3 for gain in gains) / len(gains)
    yield Measurement(f"{name}: pairings in which an order gains over 3", over, "%", at_most=5)
    yield _worst(f"{name}: most gained by an order", gains, 6)
    over = 100 * sum(loss.points > 3 for loss in losses) / len(losses)
    yield Measurement(f"{name}: improvements that lose over 3", over, "%")
    yield _worst(f"{name}: most lost by an improvement", losses, 3)
    yield _worst(f"{name}: most moved by a harmless ally", shifts, 3)
    yield _worst(f"{name}: most moved by the order of a list", orders, 2)
    mean = statistics.mean(each.points for each in drawn)
    yield Measurement(f"{name}: draws, on average", mean, "%", at_most=5)
    yield _worst(f"{name}: draws, at worst", drawn, 15, "%")
    drawn = [fairness.fleet_draws(rules, fleet) for fleet in fleets]
    yield _worst(f"{name}: draws in fleet actions, at worst", drawn, 15, "%")


def _worst(name: str, findings: list[Finding], goal: float, unit: str = "points") -> Measurement:
    worst = max(findings)
    return Measurement(name, worst.points, unit, at_most=goal, case=worst.case)
