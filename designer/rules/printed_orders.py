"""A ship's orders as her record sheet gives them, for the rulesets whose ships steer."""

from designer.model.fields import CHANCE
from designer.model.printed import Figures, SheetShip
from designer.model.values import Values
from designer.rules.orders import orders_in_force

_WORDS = {"best": "Fight to win", "plain": "Trade fire", "flee": "Flee", CHANCE: "By chance"}


def orders_figures(ship: SheetShip, own: Values, unit: str) -> Figures:
    """Her side's orders, if the scenario gives any, or else her own."""
    seat = "ab"[ship.side]
    scenario = Values({f"orders_{seat}": "own", f"range_{seat}": 0, **ship.scenario})
    orders, distance = orders_in_force(own, scenario, ship.side)
    text = _WORDS.get(orders, f"Range {distance}{unit}")
    return {
        "orders": ("Orders", "" if ship.scenario.get("anchored") else text),
        "fight_range": ("", ""),
    }
