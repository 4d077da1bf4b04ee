"""How fast battles are fought and loadouts searched, with the machine code already loaded."""

import statistics
import time
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from pathlib import Path

from designer.benchmark.measurement import Measurement, median_seconds, seconds
from designer.benchmark.plain_duel import plain_duels
from designer.exchange.stock_designs import stock_designs
from designer.model.condition import Combatant
from designer.model.engagement import Engagement
from designer.model.values import NO_VALUES, Values
from designer.rules.interface import Ruleset
from designer.rules.registry import DEFAULT_RULESET, stock_rulebook
from designer.sim.batch import sharpen, simulate
from designer.sim.loadouts import Limits
from designer.sim.progress import finish
from designer.sim.search.best import BestQuery, find_best

FRIGATE, CARRACK = "Resolute", "Sea Wolf"


def measure(scratch: Path) -> Iterator[Measurement]:
    for rules in stock_rulebook().values():
        ships = [Combatant(design) for design in stock_designs(rules.about.id)]
        _rate(rules, Engagement.duel(ships[0], ships[0]), 2)
        slowest = min(ships, key=lambda ship: _rate(rules, Engagement.duel(ship, ship), 4000))
        name, rate = rules.about.name, _rate(rules, Engagement.duel(slowest, slowest), 100_000)
        yield Measurement(
            f"{name}: slowest stock twins ({slowest.name})", rate, "duels/s", at_least=50_000
        )
        yield from _settling(rules, ships)
        line = tuple((ships * 2)[:10])
        took = seconds(partial(_settle, rules, Engagement((line, line)), 0.02))
        yield Measurement(f"{name}: 10 against 10 to ±2 points", took, "s", at_most=2)
    yield from _frigates(stock_rulebook()[DEFAULT_RULESET])


def _settling(rules: Ruleset, ships: list[Combatant]) -> Iterator[Measurement]:
    """Each pair of different ships is met once, so its plans have yet to be chosen."""
    duels = (Engagement.duel(*pair) for pair in combinations(ships, 2))
    took = [1000 * seconds(partial(_settle, rules, duel, 0.01)) for duel in duels]
    for which, pick in (("median", statistics.median), ("slowest", max)):
        yield Measurement(f"{rules.about.name}: {which} stock duel to ±1 point", pick(took), "ms")


def _frigates(rules: Ruleset) -> Iterator[Measurement]:
    named = {design.name: Combatant(design) for design in stock_designs(DEFAULT_RULESET)}
    frigate = named[FRIGATE]
    under_way = _rate(rules, Engagement.duel(frigate, frigate), 300_000)
    yield Measurement("Frigates under way", under_way, "duels/s", at_least=100_000)
    anchored = _rate(rules, Engagement.duel(frigate, frigate, Values(anchored=True)), 1_000_000)
    yield Measurement("Frigates at anchor", anchored, "duels/s")
    runs = 20_000
    plain = runs / median_seconds(
        lambda: plain_duels(rules.catalogue, frigate.design, frigate.design, 6, runs, 1), 3
    )
    yield Measurement("The same in plain Python, on one core", plain, "duels/s")
    yield Measurement("Compiled against plain", anchored / plain, "times", at_least=30)
    query = BestQuery(frigate, [named[CARRACK]], NO_VALUES, Limits(), seed=1)
    started, search = time.perf_counter(), find_best(rules, query)
    next(progress for progress in search if progress.result)
    first = time.perf_counter() - started
    yield Measurement("Frigate loadouts: the first leaders", first, "s", at_most=1)
    took = first + seconds(lambda: finish(search))
    yield Measurement("All 2,500 frigate loadouts, under way", took, "s", at_most=10)


def _rate(rules: Ruleset, engagement: Engagement, runs: int) -> float:
    return runs / median_seconds(lambda: finish(simulate(rules, engagement, runs, 1)), 3)


def _settle(rules: Ruleset, engagement: Engagement, margin: float) -> None:
    finish(sharpen(rules, engagement, margin, 1))
