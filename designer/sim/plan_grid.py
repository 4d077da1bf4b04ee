"""Plan against plan: how every plan fares, and a grid of the few that matter."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from designer.model.engagement import Engagement
from designer.model.tactics import Mixture, Plan, Tactics
from designer.rules.interface import Ruleset
from designer.sim.batch import make_ready
from designer.sim.planning import plans_on_offer
from designer.sim.progress import Progress, part_of
from designer.sim.statistics import Chance
from designer.sim.trials import Trials

#: Always the same, so that advice depends on the ships and the scenario alone.
SEED = 1
#: For each plan, and each cell, in a duel. Larger battles get fewer, in proportion to their ships.
RUNS = 1500
MOST_SHOWN = 5

#: Each of a side's plans, with its chance of winning against what the enemy's captains chose.
Prospects = dict[Plan, float]


@dataclass(frozen=True)
class PlanGrid:
    engagement: Engagement
    tactics: Tactics
    prospects: tuple[Prospects, Prospects]
    #: Each side's plans that matter, those chosen first.
    shown: tuple[list[Plan], list[Plan]]
    runs: int
    #: By side A's plan and side B's: each side's chance of winning.
    cells: dict[tuple[Plan, Plan], tuple[Chance, Chance]]

    def fight_of(self, a: Plan, b: Plan) -> Engagement:
        """A batch of this, of `runs` battles from `SEED`, is the very one that its cell counted."""
        return replace(self.engagement, plans=(a.number, b.number))

    def heading(self, side: int, plan: Plan, star: str = "★") -> str:
        """The plan's title, starred if the captains chose it."""
        return f"{star} {plan.title}" if plan in dict(self.tactics[side]) else plan.title


def plan_against_plan(rules: Ruleset, engagement: Engagement) -> Iterator[Progress[PlanGrid]]:
    arena, tactics = yield from make_ready(rules, engagement)
    trials, runs = Trials(arena, SEED), math.ceil(2 * RUNS / len(engagement.ships))
    prospects: tuple[Prospects, Prospects] = ({}, {})
    for side, plans in enumerate(plans_on_offer(arena)):
        for count, plan in enumerate(plans):
            shares = {
                (other.number, plan.number) if side else (plan.number, other.number): share
                for other, share in tactics[1 - side]
            }
            goals = {pair: math.ceil(runs * share) for pair, share in shares.items()}
            done = 0.4 * (side + count / len(plans))
            yield from part_of(trials.extend(goals), done, done, "Trying every plan")
            prospects[side][plan] = sum(trials.chance(p, side) * s for p, s in shares.items())
    shown = _that_matter(tactics[0], prospects[0]), _that_matter(tactics[1], prospects[1])
    pairs = {(a, b): (a.number, b.number) for a in shown[0] for b in shown[1]}
    filling = trials.extend(dict.fromkeys(pairs.values(), runs))
    yield from part_of(filling, 0.8, 1, "Fighting plan against plan")
    records = {plans: trials.record(pair) for plans, pair in pairs.items()}
    cells = {
        plans: (Chance(record.wins_a, record.runs), Chance(record.wins_b, record.runs))
        for plans, record in records.items()
    }
    yield Progress(1, PlanGrid(engagement, tactics, prospects, shown, runs, cells))


def _that_matter(chosen: Mixture, prospects: Prospects) -> list[Plan]:
    """Pick the plans for the grid.

    Those chosen, the best two with no set range, the best with one, the worst, and the next.
    """
    ranked = sorted(prospects, key=prospects.__getitem__, reverse=True)
    free = [plan for plan in ranked if plan.distance is None]
    best_range = [plan for plan in ranked if plan.distance is not None][:1]
    used = [plan for plan, _ in chosen]
    wanted = [*used, *best_range, *free[:2], ranked[-1], *free, *ranked]
    kept = list(dict.fromkeys(wanted))[: max(MOST_SHOWN, len(used))]
    return used + [plan for plan in ranked if plan in kept and plan not in used]
