"""Refusing a battle that would give confident, wrong odds."""

from designer.model.condition import HULL
from designer.model.engagement import MAX_SHIPS_A_SIDE, Engagement
from designer.model.errors import IllegalDesign, Refusal
from designer.model.findings import errors_in
from designer.rules.interface import Ruleset
from designer.rules.registry import Rulebook
from designer.rules.summary import hull_track_of


def rules_for(rulebook: Rulebook, engagement: Engagement, allow_illegal: bool = False) -> Ruleset:
    """The ruleset that the engagement is fought by, if it can be fought at all."""
    for seat, side in zip("AB", engagement.sides, strict=True):
        if not side:
            raise Refusal(f"Side {seat} has no ship that can fight.")
        if len(side) > MAX_SHIPS_A_SIDE:
            raise Refusal(f"Side {seat} has {len(side)} ships; the most is {MAX_SHIPS_A_SIDE}.")
    first = engagement.ships[0]
    rules = rulebook[first.design.ruleset]
    for ship in engagement.ships:
        if ship.design.ruleset != first.design.ruleset:
            raise Refusal(
                f"{first.name} is a {rules.about.name} ship and {ship.name} a "
                f"{rulebook[ship.design.ruleset].about.name} ship. Ships of different rulesets "
                "share no ranges, dice or damage, so they cannot fight each other."
            )
    for ship in engagement.ships:
        errors = errors_in(rules.fitting.problems(ship.design))
        if errors and not allow_illegal:
            raise IllegalDesign(f"{ship.name} is illegal. {errors[0].message}")
        if ship.losses.get(HULL) and not hull_track_of(rules, ship.design).left(ship.losses):
            raise Refusal(f"{ship.name} has no hull left to fight with.")
    return rules
