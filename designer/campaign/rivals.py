"""Which designs a view opens on, before the user has chosen any."""

from collections.abc import Mapping
from itertools import islice, pairwise

from designer.campaign import library
from designer.campaign.campaign import Campaign
from designer.exchange.stock_designs import stock_designs
from designer.model.design import Design
from designer.rules.interface import Ruleset
from designer.rules.summary import is_legal, totals

#: Two designs make a match if the cheaper costs at least this share of the other.
_MATCHED = 0.75


def showpiece(campaign: Campaign) -> int | None:
    """The user's newest design, or else the dearest of the campaign's own ruleset."""
    designs = library.designs(campaign)
    if not designs:
        return None
    newest = designs[max(designs)]
    if newest not in stock_designs(newest.ruleset):
        return max(designs)
    return dearest(campaign, campaign.ruleset) or max(designs)


def dearest(campaign: Campaign, ruleset: str) -> int | None:
    """The dearest design that has a rival near her cost, since walkovers show nothing."""
    designs = library.designs(campaign)
    own = (each for each, design in designs.items() if design.ruleset == ruleset)
    pair = best_match(campaign.rulebook[ruleset], designs)
    return pair[0] if pair else next(own, None)


def best_match(
    rules: Ruleset, designs: Mapping[int, Design], favourite: int | None = None
) -> tuple[int, int] | None:
    """The favourite and her match, or the dearest two that are matched, or else the nearest."""
    costs = {
        number: max(1, totals(rules, design).cost)
        for number, design in designs.items()
        if design.ruleset == rules.about.id and design.mounts and is_legal(rules, design)
    }

    def merit(pair: tuple[int, int]) -> tuple[float, bool]:
        return min(_MATCHED, costs[pair[1]] / costs[pair[0]]), favourite in pair

    pairs = pairwise(sorted(costs, key=costs.__getitem__, reverse=True))
    pair = max(pairs, key=merit, default=None)
    return pair[::-1] if pair and pair[1] == favourite else pair


def with_rivals(campaign: Campaign, design_id: int | None, count: int) -> dict[int, Design]:
    """So many designs that can fight: this one if she can, and then those nearest in cost.

    With no such design, the showpiece stands in for her.
    """
    designs = library.designs(campaign)
    design_id = design_id if design_id in designs else showpiece(campaign)
    if design_id is None:
        return {}
    own = designs[design_id]
    rules, cost = campaign.rulebook[own.ruleset], _cost(campaign, own)
    armed = [each for each, d in designs.items() if d.ruleset == own.ruleset and d.mounts]
    armed.sort(key=lambda each: (each != design_id, abs(_cost(campaign, designs[each]) - cost)))
    legal = (each for each in armed if is_legal(rules, designs[each]))
    return {each: designs[each] for each in islice(legal, count)}


def _cost(campaign: Campaign, design: Design) -> float:
    return totals(campaign.rulebook[design.ruleset], design).cost
