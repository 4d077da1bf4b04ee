"""Orders and broadsides: those that all rulesets have, and those of ships that steer on a plane."""

from designer.model.design import PORT, STARBOARD
from designer.model.fields import Field
from designer.model.values import Values
from designer.rules.common import choice

#: Every ruleset has these two, under the design field `orders`.
COMMON_ORDERS = {"best": "Fight to win", "plain": "Close and trade fire"}
ORDERS = {**COMMON_ORDERS, "range": "Fight at a set range", "flee": "Flee"}
BEST, PLAIN, SET_RANGE, FLEE = range(len(ORDERS))
#: A scenario may give a whole side one order, or leave each ship to her own.
SIDE_ORDERS = {"own": "Her own orders", **ORDERS}


def sides_field(label: str) -> Field:
    sides = (PORT, STARBOARD)
    pairs = {f"{a},{b}": f"{a.capitalize()} to {b}" for a in sides for b in sides}
    return choice("sides", label, pairs)


def orders_in_force(own: Values, scenario: Values, side: int) -> tuple[str, int]:
    """A ship's orders, and the range that goes with orders for a set one."""
    seat = "ab"[side]
    if scenario[f"orders_{seat}"] == "own":
        return own.text("orders"), own.whole("fight_range")
    return scenario.text(f"orders_{seat}"), scenario.whole(f"range_{seat}")


def under_way(scenario: Values) -> Values:
    """The scenario without what does not apply to ships that steer."""
    idle = (f"range_{seat}" for seat in "ab" if scenario[f"orders_{seat}"] != "range")
    return scenario.updated(dict.fromkeys(("sides", *idle)))


def idle_orders(own: Values) -> dict[str, str]:
    """The keys that her orders leave without effect, as `Fitting.idle_keys` gives them."""
    return {} if own["orders"] == "range" else {"fight_range": "her orders are not 'range'"}
