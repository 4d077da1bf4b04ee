"""Finding opponents that give a ship, or several, a wanted chance of winning."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from designer.model.condition import Combatant
from designer.model.design import Design
from designer.model.engagement import DRAW, YIELDING, Engagement, Fate
from designer.model.values import Values
from designer.model.words import MAX_NAME, sentence
from designer.rules.interface import Ruleset
from designer.rules.naming import noun
from designer.rules.summary import is_legal
from designer.sim.batch import in_series
from designer.sim.loadouts import Armoury, Limits
from designer.sim.progress import Progress, part_of
from designer.sim.race import Entrant, Race
from designer.sim.results import Results

LOADOUTS_A_HULL = 10
FROM_LIBRARY, GENERATED = 4, 6
#: A library design farther than this from the wanted chance is not offered.
NEAR = 0.15
#: For a duel. Larger battles get fewer, in proportion to their ships.
FINAL_RUNS = 8000


@dataclass(frozen=True)
class FairQuery:
    ships: tuple[Combatant, ...]
    wanted: float
    #: How many of the opponent she faces at once.
    count: int
    library: Sequence[Design]
    scenario: Values
    seed: int

    def against(self, opponent: Design) -> Engagement:
        return Engagement((self.ships, (Combatant(opponent),) * self.count), self.scenario)


@dataclass(frozen=True)
class Opponent:
    design: Design
    in_library: bool
    #: On dice that played no part in choosing her.
    results: Results

    @property
    def sunk(self) -> float:
        return self._own_fate(Fate.SUNK)

    @property
    def strikes(self) -> float:
        return self._own_fate(*YIELDING)

    def unfitness(self, wanted: float) -> float:
        """How far the match is from the one wanted.

        A chance that is made up with draws is a poor match, however near it comes.
        """
        return abs(self.results.chance(0).value - wanted) + self.results.chance(DRAW).value / 4

    def _own_fate(self, *fates: Fate) -> float:
        """The mean over the ships for which an opponent was sought."""
        own = range(len(self.results.engagement.sides[0]))
        return sum(self.results.fate_chance(ship, *fates).value for ship in own) / len(own)


def find_fair(rules: Ruleset, query: FairQuery) -> Iterator[Progress[list[Opponent]]]:
    """Search for opponents that make an even fight, the best match first."""
    race, ships = Race(rules, query.seed, query.wanted), len(query.ships) + query.count
    heats = 4 if ships <= 4 else 2
    usable = [d for d in query.library if d.ruleset == rules.about.id and is_legal(rules, d)]
    known = [Entrant(design, [query.against(design)]) for design in usable]
    made = []
    for design in _generated(rules, random.Random(query.seed)):
        made.append(Entrant(design, [query.against(design)]))
        if len(made) % 50 == 1:
            yield Progress(0, text="Building opponents")
    yield from part_of(race.run(known, FROM_LIBRARY, heats), 0, 0.1)
    yield from part_of(race.run(made, 4 * GENERATED, heats), 0.1, 0.8)

    known = [each for each in known if abs(each.chance.value - query.wanted) <= NEAR]
    chosen = known + _varied(made)
    fights, runs = [each.engagements[0] for each in chosen], max(1000, 2 * FINAL_RUNS // ships)
    found = yield from in_series(
        rules, fights, runs, query.seed + 1, 0.8, "Measuring on fresh dice"
    )
    offers = [
        Opponent(each.design, each in known, results)
        for each, results in zip(chosen, found, strict=True)
    ]
    generated = sorted(offers[len(known) :], key=lambda offer: offer.unfitness(query.wanted))
    offers = offers[: len(known)] + generated[:GENERATED]
    yield Progress(1, sorted(offers, key=lambda offer: offer.unfitness(query.wanted)))


def _generated(rules: Ruleset, dice: random.Random) -> Iterator[Design]:
    for hull in rules.catalogue.hulls.values():
        armoury = Armoury(rules, Design("", rules.about.id, hull.id), Limits(matching_sides=True))
        for loadout in dict.fromkeys(armoury.random_loadout(dice) for _ in range(LOADOUTS_A_HULL)):
            if (design := armoury.design_for(loadout)) and design.mounts:
                for quality, crewed in rules.fitting.crew_qualities(design):
                    yield replace(crewed, name=sentence(f"{quality} {noun(hull)}")[:MAX_NAME])


def _varied(ranked: list[Entrant]) -> list[Entrant]:
    """The best few, but each hull and quality of crew once before any comes twice."""
    firsts = {entrant.design.name: entrant for entrant in reversed(ranked)}
    ranked = sorted(ranked, key=lambda entrant: firsts[entrant.design.name] is not entrant)
    return ranked[: 2 * GENERATED]
