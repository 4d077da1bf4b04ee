"""Choosing each side's plans by trial, so that neither could win more often with another.

Each side in turn races all its plans against what the enemy has settled on, and keeps the winner
if it does better. The plans kept are then mixed as game theory prescribes: the double oracle method
of McMahan, Gordon and Blum. Trials have dice of their own, the same for every seed, so plans depend
on the ships and the scenario alone, and cannot flatter the battles that are then counted.
"""

import math
from collections.abc import Generator, Iterator
from dataclasses import astuple, replace
from typing import Never

from designer.model.catalogue import Catalogue
from designer.model.condition import Combatant
from designer.model.engagement import MAX_SEED, Engagement
from designer.model.tactics import Mixture, Plan, Tactics
from designer.model.values import NO_VALUES
from designer.rules.battle.referee import PLAN_TICKETS
from designer.rules.company import posts
from designer.rules.edits import OPPOSITE
from designer.sim.equilibrium import equilibrium
from designer.sim.lanes import Arena
from designer.sim.progress import Progress, part_of
from designer.sim.trials import Pair, Trials

TRIAL_SEED = MAX_SEED + 2
#: Each heat's battles for a plan, in all, and the most plans that may start it.
HEATS = ((40, 1000), (100, 16), (250, 9), (600, 5), (1300, 3), (2500, 1))
#: Battles for each pair of the plans that are kept.
MIXING_RUNS = 1000
MOST_ROUNDS = 5
#: A new plan must seem to gain this much.
WORTH_KEEPING = 0.008
#: A plan leaves the race once it is this many standard errors short of that.
DOUBT = 2
#: What a draw costs a side, where a win is worth 1 and a loss nothing.
DRAW_COST = 0.1
#: What it costs to take as long as the ruleset's usual round limit.
DELAY_COST = 0.05
#: Near this chance of winning and below it, a side hardly minds either cost.
SLIM_CHANCE = 0.02
#: A plan with less than this share of a mixture is dropped.
LEAST_SHARE = 0.1

Shares = dict[int, float]

_MOST_REMEMBERED = 256
_remembered: dict[str, tuple[Catalogue, Tactics]] = {}


def plans_on_offer(arena: Arena) -> tuple[list[Plan], list[Plan]]:
    """Each side's plans; or just one, if the engagement or its position has settled that."""
    engagement, offers = arena.engagement, []
    settled = engagement.position["standing"]["plan"] if engagement.position else engagement.plans
    for side, number in enumerate(settled):
        plans = arena.rules.combat.plans(engagement, arena.battle, side)
        if number is not None:
            plans = [next((plan for plan in plans if plan.number == number), plans[0])]
        offers.append(plans)
    return offers[0], offers[1]


def first_thoughts(arena: Arena) -> Tactics:
    """What the captains would do without any trial."""
    a, b = plans_on_offer(arena)
    return ((a[0], 1.0),), ((b[0], 1.0),)


def choose_tactics(arena: Arena) -> Generator[Progress[Never], None, Tactics]:
    """Choose each side's mixture of plans by trial, in an arena that has been studied."""
    if all(len(plans) == 1 for plans in plans_on_offer(arena)):
        return first_thoughts(arena)
    rules = arena.rules
    fought, swapped = _standard_form(arena)
    essentials = _signature(fought)
    scenario = sorted(rules.combat.scenario_values(fought.scenario).items())
    key = repr((rules.about.id, essentials, scenario, fought.plans))
    if (known := _remembered.get(key)) is None or known[0] != rules.catalogue:
        if essentials != _signature(arena.engagement) or swapped:
            arena = Arena(rules, fought)
            yield from part_of(arena.study(), 0, 0)
        twins = essentials[0] == essentials[1] and fought.plans[0] == fought.plans[1]
        council = _Council(arena, twins and rules.combat.seats_alike(fought.scenario))
        known = (rules.catalogue, (yield from council.meet()))
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        _remembered[key] = known
    a, b = known[1]
    return (b, a) if swapped else (a, b)


def _standard_form(arena: Arena) -> tuple[Engagement, bool]:
    """The engagement as it is tried, and whether its sides have changed seats.

    Trials are chancy, so fights that differ in nothing that counts must be given the very same
    ones: whatever the order of a list, the seats, which way round the ships are armed, or the
    bystanders present.
    """
    given, combat = arena.engagement, arena.rules.combat
    sides: tuple[list[Combatant], list[Combatant]] = ([], [])
    for index, ship in enumerate(given.ships):
        if not arena.battle.ships[index].bystander:
            sides[given.side_of(index)].append(ship)
    ships = [list(sides[side] or given.sides[side]) for side in (0, 1)]
    forms = []
    for mirror in (False, True) if combat.broadsides_alike(given.scenario) else (False,):
        a, b = (
            tuple(sorted(map(_mirrored, side) if mirror else side, key=_essentials))
            for side in ships
        )
        forms.append((replace(given, sides=(a, b)), False))
        if combat.seats_alike(given.scenario):
            forms.append((replace(given, sides=(b, a), plans=given.plans[::-1]), True))
    return min(forms, key=lambda form: _signature(form[0]))


def _mirrored(ship: Combatant) -> Combatant:
    mounts = (replace(m, position=OPPOSITE.get(m.position, m.position)) for m in ship.design.mounts)
    return replace(ship, design=ship.design.with_mounts(mounts))


def _signature(engagement: Engagement) -> list[list[str]]:
    return [list(map(_essentials, side)) for side in engagement.sides]


def _essentials(ship: Combatant) -> str:
    """All about her that counts in a fight, and so not her name."""
    design, losses = ship.design, dict(ship.losses)
    mounts = []
    for number, mount in enumerate(design.mounts):
        mounts.append((mount.position, mount.slot, mount.weapon, sorted(mount.settings.items())))
        losses = {key.replace(f"{mount.id}.", f"{number}:"): lost for key, lost in losses.items()}
    settings = sorted(design.settings.items())
    manning = [
        (number, sorted(person.figures.items()))
        for number, post in enumerate(posts(design))
        if (person := design.holder(post))
    ]
    return repr((design.hull, settings, mounts, manning, sorted(losses.items())))


class _Council:
    def __init__(self, arena: Arena, twins: bool) -> None:
        self._trials, self._twins = Trials(arena, TRIAL_SEED, twins), twins
        self._plans = [{plan.number: plan for plan in side} for side in plans_on_offer(arena)]
        self._kept = [[next(iter(plans))] for plans in self._plans]
        self._shares: list[Shares] = [{kept[0]: 1.0} for kept in self._kept]
        #: The enemy's mixture that each side last raced its plans against.
        self._answered: list[Shares] = [{}, {}]
        # Larger battles take longer, and one ship's plan counts for less in them.
        self._effort = math.pow(2 / len(arena.engagement.ships), 0.75)
        self._round_cost = DELAY_COST / arena.rules.combat.scenario_values(NO_VALUES).whole(
            "rounds"
        )

    def meet(self) -> Generator[Progress[Never], None, Tactics]:
        for _ in range(MOST_ROUNDS):
            reply = yield from self._better_plan(0)
            replies = [reply, reply if self._twins else (yield from self._better_plan(1))]
            if replies == [None, None]:
                break
            for kept, reply in zip(self._kept, replies, strict=True):
                kept += [] if reply is None else [reply]
            yield from self._mix()
        return self._mixture(0), self._mixture(1)

    def _better_plan(self, side: int) -> Generator[Progress[Never], None, int | None]:
        """The best reply to the enemy's mixture, if it beats every plan that is kept already."""
        if self._answered[side] == self._shares[1 - side]:
            return None
        self._answered[side] = self._shares[1 - side]
        field = [plan for plan in self._plans[side] if plan not in self._kept[side]]
        in_use, bar, error = list(self._shares[side]), 0.0, 1.0
        for runs, places in HEATS:
            field, runs = field[:places], self._runs(runs)
            # A lone plan that is clearly better needs no more trials.
            if not field or (
                len(field) == 1 and bar and self._value(side, field[0]) - DOUBT * error >= bar
            ):
                break
            yield from self._trials.extend(
                {
                    _pair(side, plan, other): math.ceil(runs * share)
                    for plan in field + in_use
                    for other, share in self._shares[1 - side].items()
                }
            )
            bar = max(self._value(side, plan) for plan in in_use) + WORTH_KEEPING
            usual = _pair(side, in_use[0], next(iter(self._shares[1 - side])))
            # A fight that has always gone one way may still go the other once in so many runs.
            variance = max(1 / runs, self._trials.record(usual).estimate(side)[1])
            error = math.sqrt(2 * variance / runs)
            field = [
                plan for plan in field if min(1, self._value(side, plan) + DOUBT * error) >= bar
            ]
            field = self._without_doubles(side, field, in_use)
            field.sort(key=lambda plan: -self._value(side, plan))
        return field[0] if field and self._value(side, field[0]) >= bar else None

    def _without_doubles(self, side: int, field: list[int], in_use: list[int]) -> list[int]:
        """Plans often differ only in what never comes about. One of each such lot will do."""
        firsts: dict[tuple[object, ...], int] = {}
        for plan in in_use + field:
            records = (self._trials.record(_pair(side, plan, o)) for o in self._shares[1 - side])
            firsts.setdefault(tuple(map(astuple, records)), plan)
        return [plan for plan in firsts.values() if plan in field]

    def _mix(self) -> Iterator[Progress[Never]]:
        kept = self._kept
        runs = self._runs(MIXING_RUNS)
        yield from self._trials.extend({(a, b): runs for a in kept[0] for b in kept[1]})
        payoffs = [
            [[self._payoff(side, plan, other) for other in kept[1 - side]] for plan in kept[side]]
            for side in (0, 1)
        ]
        for side, shares in enumerate(equilibrium(*payoffs)):
            self._shares[side] = _in_tickets(dict(zip(kept[side], shares, strict=True)))

    def _value(self, side: int, plan: int) -> float:
        enemy = self._shares[1 - side].items()
        return sum(self._payoff(side, plan, each) * part for each, part in enemy)

    def _payoff(self, side: int, plan: int, other: int) -> float:
        """Her chance to win. The further ahead she is, the more she also minds losing.

        A draw costs both sides a little, and so does delay, or the weaker would refuse battle.
        """
        record = self._trials.record(pair := _pair(side, plan, other))
        wins, losses = (self._trials.chance(pair, each) for each in (side, 1 - side))
        cost = DRAW_COST * (1 - wins - losses) + self._round_cost * record.rounds / record.runs
        worth = wins - max(0.0, wins - losses) * losses / 2
        # The cost shrinks with her chance, lest a hopeless ship prefer a quick death.
        return worth / (1 + cost / (worth + SLIM_CHANCE))

    def _runs(self, for_a_duel: int) -> int:
        return math.ceil(for_a_duel * self._effort)

    def _mixture(self, side: int) -> Mixture:
        return tuple((self._plans[side][plan], part) for plan, part in self._shares[side].items())


def _pair(side: int, own: int, other: int) -> Pair:
    return (other, own) if side else (own, other)


def _in_tickets(shares: Shares) -> Shares:
    """The commonest first, without the rare ones, and in whole tickets."""
    kept = sorted((plan for plan in shares if shares[plan] >= LEAST_SHARE), key=shares.__getitem__)
    total = sum(shares[plan] for plan in kept)
    tickets = {plan: round(PLAN_TICKETS * shares[plan] / total) for plan in reversed(kept)}
    tickets[kept[-1]] += PLAN_TICKETS - sum(tickets.values())
    return {plan: count / PLAN_TICKETS for plan, count in tickets.items()}
