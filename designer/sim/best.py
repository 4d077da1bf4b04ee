"""Finding the loadout with the best chance against given opponents."""

import random
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Never

from designer.model.condition import Combatant
from designer.model.design import Design
from designer.model.engagement import Engagement
from designer.model.errors import Refusal
from designer.model.values import Values
from designer.rules.interface import Ruleset
from designer.rules.naming import loadout_in_words
from designer.rules.summary import is_legal, totals
from designer.sim.batch import in_series
from designer.sim.loadouts import Armoury, Limits, Loadout
from designer.sim.progress import Progress, part_of
from designer.sim.race import HEATS, Entrant, Race
from designer.sim.statistics import Chance

FINALISTS = 8
FINAL_RUNS = 10_000
#: For a hull with too many loadouts to list: broods, their size, and the parents of each.
GENERATIONS, BROOD, PARENTS = 10, 80, 12


@dataclass(frozen=True)
class BestQuery:
    ship: Combatant
    opponents: Sequence[Combatant]
    scenario: Values
    limits: Limits
    seed: int
    #: For each finalist, against each opponent.
    runs: int = FINAL_RUNS

    @property
    def final_seed(self) -> int:
        """A seed that played no part in choosing the finalists, so cannot flatter them."""
        return self.seed + 1

    def duels(self, design: Design) -> list[Engagement]:
        own = Combatant(design, self.ship.losses)
        return [Engagement.duel(own, opponent, self.scenario) for opponent in self.opponents]


@dataclass(frozen=True)
class Finalist:
    design: Design
    chance: Chance
    cost: float
    crew: float


@dataclass(frozen=True)
class BestFound:
    query: BestQuery
    #: False if there were too many loadouts to list, so that a better one may exist.
    exhaustive: bool
    best: list[Finalist]
    #: The design as it stands, measured like the finalists, if it is legal.
    present: Finalist | None
    #: The cost, rough chance and description of every loadout considered.
    field: list[tuple[float, float, str]]

    @property
    def scope(self) -> str:
        if self.best[0].chance.count:
            return self._coverage
        return f"{self._coverage} No finalist won a fight, so they are ranked by harm done."

    @property
    def _coverage(self) -> str:
        if self.exhaustive:
            return f"All {len(self.field):,} legal loadouts within the limits were raced."
        return (
            f"This hull has too many loadouts to list, so {len(self.field):,} were searched. "
            "A better one may exist."
        )


def find_best(rules: Ruleset, query: BestQuery) -> Iterator[Progress[BestFound]]:
    yield Progress(0, text="Listing the loadouts")
    armoury, race = Armoury(rules, query.ship.design, query.limits), Race(rules, query.seed, aim=1)
    listed = armoury.every_loadout()
    if listed is None:
        entrants = yield from _breed(armoury, race, query)
    else:
        entrants = yield from _enter_all(armoury, listed, query)
    if not entrants:
        raise Refusal("No legal loadout is within those limits. Raise them, or keep fewer mounts.")
    costs = {entrant: totals(rules, entrant.design).cost for entrant in entrants}
    # Cheapest first, so that it wins any tie.
    leaders = sorted(entrants, key=costs.__getitem__)
    yield from part_of(race.run(leaders, FINALISTS), 0.4 if listed is None else 0.1, 0.85)

    designs, present = [leader.design for leader in leaders], query.ship.design
    designs += [present] if is_legal(rules, present) else []
    measured = yield from _measure(rules, query, designs)
    # Those that never win keep the race's order, or the unarmed hull would head them.
    best = sorted(
        measured[: len(leaders)],
        key=lambda each: (-each.chance.value, each.cost if each.chance.count else 0),
    )
    field = [
        (costs[entrant], entrant.chance.value, loadout_in_words(rules, entrant.design))
        for entrant in entrants
    ]
    as_she_is = next(iter(measured[len(leaders) :]), None)
    yield Progress(1, BestFound(query, listed is not None, best, as_she_is, field))


def _enter_all(
    armoury: Armoury, listed: list[Loadout], query: BestQuery
) -> Generator[Progress[Never], None, list[Entrant]]:
    entrants = []
    for number, loadout in enumerate(listed):
        if design := armoury.design_for(loadout):
            entrants.append(Entrant(design, query.duels(design)))
        if number % 100 == 0:
            yield Progress(0.1 * number / len(listed), text="Listing the loadouts")
    return entrants


def _breed(
    armoury: Armoury, race: Race, query: BestQuery
) -> Generator[Progress[Never], None, list[Entrant]]:
    """Start from her own loadout and random ones, then keep changing a few weapons of the best."""
    dice = random.Random(query.seed)
    met: dict[Entrant, Loadout] = {}
    tried: set[Loadout] = set()
    # The plain ones enter last: as parents they would crowd out odd loadouts that do better.
    given = {0: [armoury.present_loadout()], GENERATIONS - 1: list(armoury.plain_loadouts())}
    for generation in range(GENERATIONS):
        progress: Progress[Never] = Progress(
            0.4 * generation / GENERATIONS, text=f"Searching: {len(met):,} loadouts tried"
        )
        parents, brood = race.ranked(list(met))[:PARENTS], []
        for number in range(BROOD):
            if number < len(given.get(generation, ())):
                loadout = given[generation][number]
            elif parents:
                loadout = armoury.mutated(dice, met[dice.choice(parents)])
            else:
                loadout = armoury.random_loadout(dice)
            if loadout not in tried and (design := armoury.design_for(loadout)):
                brood.append(Entrant(design, query.duels(design)))
                met[brood[-1]] = loadout
            tried.add(loadout)
            if number % 20 == 0:
                yield progress
        # Parents run again, so that one which was only lucky does not go on breeding.
        for group, (runs, _) in ((brood, HEATS[0]), (parents, HEATS[2])):
            for _ in race.heat(group, runs):
                yield progress
    return list(met)


def _measure(
    rules: Ruleset, query: BestQuery, designs: list[Design]
) -> Generator[Progress[Never], None, list[Finalist]]:
    fights = [duel for design in designs for duel in query.duels(design)]
    text = "Measuring the finalists on fresh dice"
    found = iter((yield from in_series(rules, fights, query.runs, query.final_seed, 0.85, text)))
    finalists = []
    for design in designs:
        wins = sum(next(found).chance(0).count for _ in query.opponents)
        figures, chance = totals(rules, design), Chance(wins, query.runs * len(query.opponents))
        finalists.append(Finalist(design, chance, figures.cost, figures.crew))
    return finalists
