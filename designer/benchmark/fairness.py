"""How far anything but the ships themselves can move their odds. All figures are in points."""

import random
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from designer.benchmark.pairings import Pairing, harmless_ally, improvements, under_orders
from designer.model.condition import Combatant
from designer.model.design import Design
from designer.model.engagement import DRAW, Engagement
from designer.rules.interface import Ruleset
from designer.rules.naming import loadout_in_words
from designer.sim.batch import simulate
from designer.sim.progress import finish
from designer.sim.results import Results

#: Orders are sifted with few runs, and the most promising are measured again on other dice.
SIFTING_RUNS, RUNS, ORDERS_MEASURED = 400, 10_000, 2
#: A change that clearly helps in this many runs is not measured further, nor is a foregone fight.
GLANCE_RUNS, CLEARLY = 1000, 0.04

#: Each check of a pairing starts from the same fight.
_recent: deque[tuple[object, Results]] = deque(maxlen=32)


@dataclass(frozen=True, order=True)
class Finding:
    points: float
    case: str


def order_gain(rules: Ruleset, pairing: Pairing) -> Finding:
    """The most that side A gains over her captain's judgement by any order but to flee."""
    a, b = pairing
    own = _fight(rules, [a], [b]).chance(0).value
    ordered = [under_orders(a, orders) for orders in rules.combat.orders_worth_trying(a)]

    def unanswered(design: Design) -> float:
        """Against the enemy's first thought, which costs no trials and flatters the order."""
        sides = ((Combatant(design),), (Combatant(b),))
        fought = Engagement(sides, plans=(None, 0))
        return finish(simulate(rules, fought, SIFTING_RUNS, 2)).chance(0).value

    # The enemy's answer can only lower an order's chance, so the rest need not be measured.
    promising = sorted(((unanswered(each), n) for n, each in enumerate(ordered)), reverse=True)
    answered = [
        (_fight(rules, [ordered[n]], [b], 2 * SIFTING_RUNS, 3).chance(0).value, n)
        for rank, (chance, n) in enumerate(promising)
        if rank == 0 or chance > own + 0.01
    ]
    chance, number = max(
        (_fight(rules, [ordered[n]], [b]).chance(0).value if rough > own - CLEARLY else rough, n)
        for rough, n in sorted(answered, reverse=True)[:ORDERS_MEASURED]
    )
    orders = " ".join(
        str(ordered[number].settings.get(key, "")) for key in ("orders", "fight_range")
    )
    return Finding(100 * (chance - own), f"{_case(rules, pairing)}: {own:.0%}, {orders.strip()}")


def improvement_losses(rules: Ruleset, pairing: Pairing, seed: int) -> Iterator[Finding]:
    for words, before, after in improvements(rules, pairing[0], random.Random(seed)):
        for runs in (GLANCE_RUNS, RUNS):
            old, new = (
                _fight(rules, [each], [pairing[1]], runs).chance(0).value
                for each in (before, after)
            )
            if new > old + CLEARLY or min(old, 1 - new) < 0.01:
                break
        yield Finding(100 * (old - new), f"{_case(rules, pairing)}: {old:.0%}, {words}")


def bystander_shift(rules: Ruleset, pairing: Pairing) -> Finding:
    a, b = pairing
    alone = _fight(rules, [a], [b]).chance(0)
    joined = _fight(rules, [harmless_ally(rules), Combatant(a)], [b]).chance(0)
    return Finding(100 * abs(joined.value - alone.value), f"{_case(rules, pairing)}: {alone}")


def listing_shift(rules: Ruleset, pairings: Sequence[Pairing]) -> Finding:
    """Between a fleet action of these pairings and the same with side A listed backward."""
    a, b = zip(*pairings, strict=True)
    one, other = (_fight(rules, side, b, 2 * RUNS).chance(0) for side in (a, a[::-1]))
    return Finding(100 * abs(one.value - other.value), ", ".join(each.name for each in a + b))


def fleet_draws(rules: Ruleset, pairings: Sequence[Pairing]) -> Finding:
    a, b = zip(*pairings, strict=True)
    drawn = _fight(rules, a, b, 2 * RUNS).chance(DRAW)
    return Finding(100 * drawn.value, ", ".join(each.name for each in a + b))


def draws(rules: Ruleset, pairing: Pairing) -> Finding | None:
    """Judge how often a pairing is drawn. None unless each ship can hurt the other."""
    for ship, target in (pairing, pairing[::-1]):
        gunnery = rules.gunnery
        if not any(
            gunnery.per_round(ship, mount, distance, target)
            for mount in ship.mounts
            for distance in gunnery.ranges(ship)
        ):
            return None
    results = _fight(rules, pairing[:1], pairing[1:])
    how = max(results.how_it_ended(rules), key=lambda e: (e.winner == DRAW) * e.chance.count).key
    return Finding(100 * results.chance(DRAW).value, f"{_case(rules, pairing)}: {how}")


def _fight(
    rules: Ruleset,
    a: Sequence[Design | Combatant],
    b: Sequence[Design | Combatant],
    runs: int = RUNS,
    seed: int = 1,
) -> Results:
    first, second = (
        tuple(each if isinstance(each, Combatant) else Combatant(each) for each in side)
        for side in (a, b)
    )
    fought = Engagement((first, second))
    for asked, results in _recent:
        if asked == (rules, fought, runs, seed):
            return results
    results = finish(simulate(rules, fought, runs, seed))
    _recent.append(((rules, fought, runs, seed), results))
    return results


def _case(rules: Ruleset, pairing: Pairing) -> str:
    """Stock ships by name, and random ones in full."""
    return " against ".join(
        each.name if each.notes else f"{each.name}, {each.hull} ({loadout_in_words(rules, each)})"
        for each in pairing
    )
