"""The sentences about a batch that the window and the command line share."""

from designer.model.engagement import DRAW
from designer.model.tactics import AS_ORDERED, mixture_in_words
from designer.rules.interface import Ruleset
from designer.sim.plain import orders_of
from designer.sim.results import Results


def plans_in_words(results: Results) -> list[str]:
    """A sentence for each side that had a choice."""
    return [
        f"{'AB'[side]}'s plan: {mixture_in_words(mixture)}."
        for side, mixture in enumerate(results.tactics)
        if mixture[0][0] != AS_ORDERED
    ]


def escapes_in_words(rules: Ruleset, results: Results) -> list[str]:
    return [
        f"{results.engagement.ship_name(ship)} gets away in {chance.value:.1%} of fights."
        for ship, chance in results.escapes(rules).items()
    ]


def plain_in_words(rules: Ruleset, plain: Results) -> str:
    a, b, drawn = (f"{plain.chance(winner).value:.0%}" for winner in (0, 1, DRAW))
    fought = plain.engagement
    fleeing = any(orders_of(rules, fought, ship) == "flee" for ship in range(len(fought.ships)))
    who = "all who are not fleeing" if fleeing else "both"
    return (
        f"If {who} simply close and trade fire, A wins {a}, B wins {b} and {drawn} are drawn, "
        f"in {plain.mean_rounds:.1f} {rules.about.round_word}s on average."
    )
