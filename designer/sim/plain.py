"""The same fight with no tactics: both sides simply close and trade fire."""

from dataclasses import replace

from designer.model.condition import Combatant
from designer.model.engagement import Engagement
from designer.rules.interface import Ruleset

#: For a duel. Larger battles get fewer, in proportion to their ships.
MOST_RUNS = 10_000


def orders_of(rules: Ruleset, engagement: Engagement, ship: int) -> str:
    """Her orders, the scenario's before her own; or "" where the scenario has no use for any."""
    scenario = rules.combat.scenario_values(engagement.scenario)
    orders = scenario.get(f"orders_{'ab'[engagement.side_of(ship)]}", "")
    if orders == "own":
        orders = rules.fitting.design_values(engagement.ships[ship].design)["orders"]
    return str(orders)


def fought_plainly(rules: Ruleset, engagement: Engagement) -> Engagement | None:
    """Give the same engagement, fought plainly.

    With plain orders for every ship that is not to flee. None if that would change nothing.
    """
    orders = [orders_of(rules, engagement, ship) for ship in range(len(engagement.ships))]
    if set(orders) <= {"", "plain", "flee"}:
        return None
    ships = tuple(
        _ordered(ship, "flee" if given == "flee" else "plain")
        for ship, given in zip(engagement.ships, orders, strict=True)
    )
    scenario = engagement.scenario.updated({"orders_a": None, "orders_b": None})
    first_of_b = len(engagement.sides[0])
    return Engagement((ships[:first_of_b], ships[first_of_b:]), scenario)


def plain_runs(engagement: Engagement, headline_runs: int = MOST_RUNS) -> int:
    return min(headline_runs, 2 * MOST_RUNS // len(engagement.ships))


def _ordered(ship: Combatant, orders: str) -> Combatant:
    settings = ship.design.settings.updated({"orders": orders})
    return replace(ship, design=replace(ship.design, settings=settings))
