"""Finding opponents that give a ship, or several, a wanted chance of winning."""

import random
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from statistics import median
from typing import Never

from designer.model.condition import Combatant
from designer.model.design import Design
from designer.model.engagement import DRAW, YIELDING, Engagement, Fate
from designer.model.errors import Refusal
from designer.model.values import Values
from designer.model.words import MAX_NAME, sentence
from designer.rules.interface import Ruleset
from designer.rules.naming import noun
from designer.rules.summary import hull_track_of, is_legal
from designer.sim.batch import simulate
from designer.sim.loadouts import Armoury, Limits
from designer.sim.progress import Progress, part_of
from designer.sim.results import Results
from designer.sim.search.race import Entrant, Race, rehearse
from designer.sim.worker import Work

LOADOUTS_A_HULL = 10
#: The most that are offered of each kind.
FROM_LIBRARY, GENERATED, FROM_FLEET = 4, 6, 10
#: The most groups that are drawn from a fleet.
MOST_GROUPS = 150
#: A library design farther than `NEAR` from the wanted chance is not offered. The search for a kind
#: ends once all its offers are within `CLOSE`.
NEAR, CLOSE = 0.15, 0.04
#: For a duel: runs under hasty captains, in rehearsal, and under full ones; and how many are
#: rehearsed for each offer. Larger battles get fewer, in proportion to their ships.
SIFTING_RUNS, TRIAL_RUNS, FINAL_RUNS, TRIES_AN_OFFER = 200, 1500, 8000, 4
_FIGHTING = "Fighting the likeliest"


@dataclass(frozen=True)
class FairQuery:
    ships: tuple[Combatant, ...]
    wanted: float
    #: How many of the opponent she faces at once; or from a fleet, the most ships.
    count: int
    library: Sequence[Design]
    scenario: Values
    seed: int
    #: If there are any, the enemy is drawn from these alone.
    fleet: Sequence[Combatant] = ()

    def against(self, enemies: Sequence[Combatant]) -> Engagement:
        return Engagement((self.ships, tuple(enemies)), self.scenario)


@dataclass(frozen=True)
class Opponent:
    design: Design
    in_library: bool
    #: If the enemy is drawn from the query's fleet: each ship's place in it.
    places: tuple[int, ...]
    #: On dice that played no part in choosing her.
    results: Results

    @property
    def subject(self) -> tuple[Combatant, ...]:
        return self.results.engagement.sides[1]

    @property
    def sunk(self) -> float:
        return self._own_fate(Fate.SUNK)

    @property
    def strikes(self) -> float:
        return self._own_fate(*YIELDING)

    def unfitness(self, wanted: float) -> float:
        return _unfitness(self.results, wanted)

    def _own_fate(self, *fates: Fate) -> float:
        """The mean over the ships for which an opponent was sought."""
        own = range(len(self.results.engagement.sides[0]))
        return sum(self.results.fate_chance(ship, *fates).value for ship in own) / len(own)


def find_fair(rules: Ruleset, query: FairQuery) -> Iterator[Progress[list[Opponent]]]:
    """Search for opponents that make an even fight. Each result has the best match first."""
    search, dice = _Search(rules, query), random.Random(query.seed)
    if query.fleet:
        yield from search.among(_groups(rules, query, dice), FROM_FLEET, 0, 1)
    else:

        def entrant(design: Design) -> Entrant:
            return Entrant(design, [query.against([Combatant(design)] * query.count)])

        known = {entrant(design): () for design in query.library if _can_fight(rules, design)}
        yield from search.among(known, FROM_LIBRARY, 0, 0.2, in_library=True)
        made: dict[Entrant, tuple[int, ...]] = {}
        for design in _generated(rules, dice):
            made[entrant(design)] = ()
            if len(made) % 50 == 1:
                yield Progress(0.2, text="Building opponents")
        yield from search.among(made, GENERATED, 0.2, 1)
    yield Progress(1, search.offers)


class _Search:
    def __init__(self, rules: Ruleset, query: FairQuery) -> None:
        self._rules, self._query = rules, query
        self._scale = 2 / (len(query.ships) + query.count)
        self.offers: list[Opponent] = []

    def among(
        self,
        field: Mapping[Entrant, tuple[int, ...]],
        most: int,
        start: float,
        end: float,
        in_library: bool = False,
    ) -> Iterator[Progress[list[Opponent]]]:
        """Add the best few of these to the offers. Each comes with her places in the fleet."""
        query, middle, others = self._query, (start + end) / 2, self.offers
        heat = Race(self._rules, query.seed).heat(list(field), self._runs(SIFTING_RUNS, 30))
        for done in heat:
            yield Progress(start + (middle - start) * done, text="Sifting opponents")
        tries = min(len(field), round(most * max(1.5, TRIES_AN_OFFER * self._scale)))
        tried: dict[Entrant, float] = {}
        kept: list[Opponent] = []
        bar = NEAR if in_library else 2
        while len(tried) < tries and bar > CLOSE:
            done = middle + (end - middle) * len(tried) / tries
            entrant = _likeliest(field, tried, query.wanted, varied=not query.fleet)
            trial = yield from self._fight(
                rehearse, entrant, self._runs(TRIAL_RUNS, 300), query.seed, done
            )
            tried[entrant] = trial.chance(0).value
            if _unfitness(trial, query.wanted) < bar:
                runs = self._runs(FINAL_RUNS, 1000)
                results = yield from self._fight(simulate, entrant, runs, query.seed + 1, done)
                tried[entrant] = results.chance(0).value
                offer = Opponent(entrant.design, in_library, field[entrant], results)
                kept = self._best_first([*kept, offer])[:most]
                bar = kept[-1].unfitness(query.wanted) if len(kept) == most else bar
                self.offers = self._best_first(others + kept)
                yield Progress(done, self.offers, _FIGHTING)

    def _fight(
        self, fight: Work, entrant: Entrant, runs: int, seed: int, done: float
    ) -> Generator[Progress[Never], None, Results]:
        batch = fight(self._rules, entrant.engagements[0], runs, seed)
        results: Results | None = yield from part_of(batch, done, done, _FIGHTING)
        assert results
        return results

    def _runs(self, for_a_duel: int, least: int) -> int:
        return max(least, round(for_a_duel * self._scale))

    def _best_first(self, offers: list[Opponent]) -> list[Opponent]:
        return sorted(offers, key=lambda offer: offer.unfitness(self._query.wanted))


def _unfitness(results: Results, wanted: float) -> float:
    """How far a match is from the one wanted.

    A chance that is made up with draws is a poor match, however near it comes.
    """
    return abs(results.chance(0).value - wanted) + results.chance(DRAW).value / 4


def _likeliest(
    field: Iterable[Entrant], tried: Mapping[Entrant, float], wanted: float, varied: bool
) -> Entrant:
    """The untried one whom full captains should bring nearest to the wanted chance.

    They are expected to differ from hasty ones as they did against others of her hull. If
    offers are to be `varied`, a hull and crew that have been tried count as a little farther off.
    """
    shifts: dict[str, list[float]] = {}
    for entrant, chance in tried.items():
        shifts.setdefault(entrant.design.hull, []).append(chance - entrant.chance.value)
    by_hull = {hull: median(each) for hull, each in shifts.items()}
    usual = median(by_hull.values()) if by_hull else 0
    repeats = Counter(entrant.design.name for entrant in tried if varied)

    def miss(entrant: Entrant) -> float:
        # A foregone conclusion stays one, whoever the captains are.
        hasty, shift = entrant.chance.value, by_hull.get(entrant.design.hull, usual)
        expected = hasty + shift * min(1, 10 * hasty, 10 * (1 - hasty))
        return abs(expected - wanted) + CLOSE / 2 * repeats[entrant.design.name]

    return min((entrant for entrant in field if entrant not in tried), key=miss)


def _can_fight(rules: Ruleset, design: Design) -> bool:
    return design.ruleset == rules.about.id and is_legal(rules, design)


def _groups(
    rules: Ruleset, query: FairQuery, dice: random.Random
) -> dict[Entrant, tuple[int, ...]]:
    """Groups of the fleet's ships, of every size up to the query's count."""
    fit = [
        place
        for place, ship in enumerate(query.fleet)
        if _can_fight(rules, ship.design) and hull_track_of(rules, ship.design).left(ship.losses)
    ]
    if not fit:
        raise Refusal(f"That fleet has no other {rules.about.name} ship that can fight.")
    sizes = cycle(range(1, min(query.count, len(fit)) + 1))
    drawn = (tuple(sorted(dice.sample(fit, size))) for size in islice(sizes, 10 * MOST_GROUPS))
    groups = {}
    for places in islice(dict.fromkeys(drawn), MOST_GROUPS):
        enemies = [query.fleet[place] for place in places]
        groups[Entrant(enemies[0].design, [query.against(enemies)])] = places
    return groups


def _generated(rules: Ruleset, dice: random.Random) -> Iterator[Design]:
    for hull in rules.catalogue.hulls.values():
        armoury = Armoury(rules, Design("", rules.about.id, hull.id), Limits(matching_sides=True))
        for loadout in dict.fromkeys(armoury.random_loadout(dice) for _ in range(LOADOUTS_A_HULL)):
            if (design := armoury.design_for(loadout)) and design.mounts:
                for quality, crewed in rules.fitting.crew_qualities(design):
                    yield replace(crewed, name=sentence(f"{quality} {noun(hull)}")[:MAX_NAME])
