"""What the trials of a side's plans come to, in a sentence or two that a player can act on."""

from fractions import Fraction
from itertools import takewhile
from statistics import fmean

from designer.model.tactics import Plan, mixture_in_words
from designer.rules.interface import Ruleset
from designer.sim.plain import orders_of
from designer.sim.plan_grid import PlanGrid, Prospects

#: Plans whose chances are this near are as good as each other, and this far behind are mistakes.
AS_GOOD, MISTAKE = 0.03, 0.12
#: A plan with this share of a mixture is advised alone.
MOSTLY = 0.75

_ROUND_SHARES = sorted(
    {Fraction(n, d) for d in (3, 4, 10) for n in range(1, d)} | {Fraction(1, 20), Fraction(19, 20)}
)


def wins_how_often(chance: float) -> str:
    """Such as "wins 1 in 5"."""
    if not 0.025 <= chance <= 0.975:
        return "hardly ever wins" if chance < 0.5 else "nearly always wins"
    share = min(_ROUND_SHARES, key=lambda each: abs(each - chance))
    return f"wins {share.numerator} in {share.denominator}"


def advice(rules: Ruleset, grid: PlanGrid, side: int) -> str:
    engagement, prospects, chosen = grid.engagement, grid.prospects[side], grid.tactics[side]
    own = [ship for ship in range(len(engagement.ships)) if engagement.side_of(ship) == side]
    who = "she" if len(own) == 1 else "the side"
    chance = sum(prospects[plan] * share for plan, share in chosen)
    wins = f"{who} {wins_how_often(chance)}"
    if all(orders_of(rules, engagement, ship) == "flee" for ship in own):
        return "Run, as ordered."
    if len(prospects) == 1:
        return f"The orders or the scenario leave no choice of plan: {wins}."
    bar = chance - min(MISTAKE, max(2 * AS_GOOD, chance / 2))
    trap = _trap(grid, side, bar, who)
    if max(prospects.values()) - min(prospects.values()) < 2 * AS_GOOD and not trap:
        return f"The plan matters little: whichever is chosen, {wins}."
    ranges = sorted((plan for plan in prospects if _range_of(plan)), key=_range_of)
    first, best = chosen[0][0], max(ranges, key=prospects.__getitem__, default=None)
    mostly = chosen[0][1] >= MOSTLY
    opening = f"{first.name}; {wins}" if mostly else f"{mixture_in_words(chosen)}; and {wins}"
    remarks = [_mistake(prospects, ranges, bar, who) or trap]
    if mostly and first in ranges:
        opening = f"Fight at {_as_good(prospects, ranges, first)}, and {wins}"
    elif best:
        span, often = _as_good(prospects, ranges, best), wins_how_often(prospects[best])
        kept = f"the best range to keep is {span}, where {who} {often}"
        if prospects[best] < bar:
            kept = f"do not keep one range: even at {span} {who} {often}"
        remarks = [kept, _mistake(prospects, ranges, min(bar, prospects[best] - MISTAKE), who)]
    rest = "; ".join(filter(None, remarks))
    return f"{opening}. {rest[0].upper()}{rest[1:]}." if rest else f"{opening}."


def _range_of(plan: Plan) -> float:
    """0 unless she keeps a range that is a number."""
    return plan.distance if isinstance(plan.distance, int | float) else 0


def _range_words(plan: Plan) -> str:
    """Her range with its unit, as her name has it."""
    return "".join(plan.name.partition(str(plan.distance))[1:])


def _as_good(prospects: Prospects, ranges: list[Plan], best: Plan) -> str:
    """The unbroken span of ranges about this one that do as well: "14 to 16 hexes"."""

    def good(plan: Plan) -> bool:
        return prospects[plan] >= prospects[best] - AS_GOOD

    at = ranges.index(best)
    *_, nearest = takewhile(good, ranges[at::-1])
    *_, farthest = takewhile(good, ranges[at:])
    start = "" if nearest == farthest else f"{nearest.distance} to "
    return start + _range_words(farthest)


def _mistake(prospects: Prospects, ranges: list[Plan], bar: float, who: str) -> str:
    """The costlier end of the ranges, or else the worst plan; or "" if none is under the bar."""
    ends = []
    for words, inward in (("at {} or less", ranges), ("at {} or more", ranges[::-1])):
        if poor := list(takewhile(lambda plan: prospects[plan] < bar, inward)):
            mean = fmean(prospects[plan] for plan in poor)
            ends.append((mean, words.format(_range_words(poor[-1]))))
    if ends:
        mean, where = min(ends)
        return f"{where} {who} {wins_how_often(mean)}"
    worst = min(prospects, key=prospects.__getitem__)
    if prospects[worst] >= bar:
        return ""
    return f"do not {worst.as_clause}: {who} then {wins_how_often(prospects[worst])}"


def _trap(grid: PlanGrid, side: int, bar: float, who: str) -> str:
    """The plan that fares worst against the enemy's best answer, if that is under the bar."""
    chosen = dict(grid.tactics[side])
    cells = [(chances[side].value, plans[side]) for plans, chances in grid.cells.items()]
    poor = [(chance, plan) for chance, plan in cells if chance < bar and plan not in chosen]
    if not poor:
        return ""
    chance, plan = min(poor, key=lambda each: each[0])
    return f"do not {plan.as_clause}: if the enemy answers well, {who} {wins_how_often(chance)}"
