"""The plans that a side's captains may fight by, and their choice among them."""

from dataclasses import dataclass

from designer.model.values import Value


@dataclass(frozen=True)
class Plan:
    #: What the ruleset's captains know it by. Plan 0 is the one that they start from.
    number: int
    #: As an order, with no full stop: "Stand off at 12 hexes".
    name: str
    #: The range that it keeps, if it keeps one.
    distance: Value | None = None

    @property
    def title(self) -> str:
        """Its name, without any explanation after a colon."""
        return self.name.partition(":")[0]

    @property
    def as_clause(self) -> str:
        """Its title, for the middle of a sentence."""
        return self.title[0].lower() + self.title[1:]


#: The only plan of a side whose ships all have orders of their own, or no choice to make.
AS_ORDERED = Plan(0, "Follow orders")

#: Plans, each with the share of battles in which it is used, the commonest first.
Mixture = tuple[tuple[Plan, float], ...]
#: A mixture for each side.
Tactics = tuple[Mixture, Mixture]


def mixture_in_words(mixture: Mixture) -> str:
    """Plans in words: "In 60% of fights, hold 4 hexes; in 40%, hold 12 hexes"."""
    if len(mixture) == 1:
        return mixture[0][0].name
    (first, _), *others = mixture
    # The first takes what rounding leaves, so that the shares add up.
    share = 1 - sum(round(100 * part) for _, part in others) / 100
    rest = "; ".join(f"in {part:.0%}, {plan.as_clause}" for plan, part in others)
    return f"In {share:.0%} of fights, {first.as_clause}; {rest}"
