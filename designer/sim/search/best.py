"""Finding the loadout with the best chance against given opponents."""

import random
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from designer.model.condition import Combatant
from designer.model.design import Design
from designer.model.engagement import Engagement
from designer.model.errors import Refusal
from designer.model.values import Values
from designer.rules.interface import Ruleset
from designer.rules.naming import loadout_in_words
from designer.rules.summary import is_legal, totals
from designer.sim.batch import simulate
from designer.sim.loadouts import Armoury, Limits
from designer.sim.progress import Progress, part_of
from designer.sim.search.manning import Change, Manning
from designer.sim.search.race import Entrant, Race, rehearse
from designer.sim.search.sifting import Sieve, either_way_round, is_symmetrical
from designer.sim.statistics import Chance
from designer.sim.worker import Work

FINALISTS = 8
FINAL_RUNS = 10_000
#: Semi-finalists: fully armed ones, ones with room to spare, and then neighbours of the leader.
FULLY_ARMED, WITH_ROOM, NEIGHBOURS = 20, 3, 8
SEMI_FINAL_RUNS = 2000
#: Every other way to man her is tried on this many leaders, and kept if it seems to gain this much.
PIONEERS, WORTH_CHANGING = 2, 0.01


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
    #: Her people's posts, and any hands that were varied, in words.
    manning: str
    #: Not yet measured on fresh dice, so her chance may flatter her, or be a hasty captain's.
    rough: bool = False

    @property
    def subject(self) -> Design:
        return self.design


@dataclass(frozen=True)
class BestFound:
    query: BestQuery
    #: False if there were too many loadouts to list, so that a better one may exist.
    exhaustive: bool
    held_fixed: str
    best: list[Finalist]
    #: The design as it stands, measured like the finalists, if it is legal.
    present: Finalist | None = None
    #: The cost, rough chance and description of every loadout considered.
    field: list[tuple[float, float, str]] = field(default_factory=list)
    #: Whether a loadout and its mirror image were raced as one.
    mirrors_alike: bool = False

    @property
    def scope(self) -> str:
        if self.best[0].chance.count:
            return self._coverage
        return f"{self._coverage} No finalist won a fight, so they are ranked by harm done."

    @property
    def _coverage(self) -> str:
        if self.exhaustive:
            pairs = ", each with its mirror image as one" if self.mirrors_alike else ""
            return f"All {len(self.field):,} legal loadouts within the limits were raced{pairs}."
        return (
            f"This hull has too many loadouts to list, so {len(self.field):,} were searched. "
            "A better one may exist."
        )


def find_best(rules: Ruleset, query: BestQuery) -> Iterator[Progress[BestFound]]:
    """Whenever the leaders change, the progress has them as its result."""
    yield Progress(0, text="Listing the loadouts")
    yield from _Search(rules, query).run()


class _Search:
    def __init__(self, rules: Ruleset, query: BestQuery) -> None:
        self._rules, self._query = rules, query
        self._race = Race(rules, query.seed)
        target = query.opponents[0].design
        self._manning = Manning(rules, query.ship.design, query.limits, target)
        armoury = Armoury(rules, self._manning.bare(), query.limits)
        self._sieve, self._listed = Sieve(armoury, self._race, self._enter), armoury.every_loadout()
        self._so_far = BestFound(query, self._listed is not None, self._manning.held_fixed(), [])
        self._reported = self._so_far
        #: Those that have been rehearsed.
        self._semi_final: dict[Entrant, Finalist] = {}

    def run(self) -> Iterator[Progress[BestFound]]:
        yield from self._sift()
        if not self._sieve.entrants:
            raise Refusal(
                "No legal loadout is within those limits. Raise them, or keep fewer mounts."
            )
        yield from self._fight_semi_final((yield from self._semi_finalists()), 0.55, 0.7)
        yield from self._fight_semi_final(self._neighbours(), 0.7, 0.75)
        yield from self._try_changes(self._manning.other_postings(), "Trying other posts")
        yield from self._try_changes(self._manning.other_hands(), "Trying more hands")
        yield from self._fight_final()

    def _enter(self, design: Design) -> Entrant:
        manned = self._manning.posted(design)
        return Entrant(manned, self._query.duels(manned))

    def _sift(self) -> Iterator[Progress[BestFound]]:
        sieve, shown = self._sieve, 0
        if self._listed is None:
            steps = sieve.breed(random.Random(self._query.seed))
        else:
            steps = sieve.try_all(self._listed, self._mirrors_are_alike())
        for done in steps:
            if len(sieve.entrants) > 1.5 * shown:
                shown = len(sieve.entrants)
                leaders = self._race.ranked(self._fully_armed())[:FINALISTS]
                self._lead([self._finalist(each.design, each.chance) for each in leaders])
            yield self._progress(0.45 * done, f"Sifting: {len(sieve.met):,} loadouts tried")

    def _mirrors_are_alike(self) -> bool:
        """Whether nothing in the fight tells port from starboard."""
        query, combat = self._query, self._rules.combat
        return (
            not query.limits.matching_sides
            and "sides" not in combat.scenario_values(query.scenario)
            and combat.seats_alike(query.scenario)
            and not any(ship.losses for ship in (query.ship, *query.opponents))
            and all(is_symmetrical(ship.design) for ship in query.opponents)
        )

    def _semi_finalists(self) -> Generator[Progress[BestFound], None, list[Entrant]]:
        """Studied captains rank loadouts differently, so each mix of weapons has a turn."""
        everyone, full = self._sieve.entrants, self._fully_armed()
        leaders = list(full)
        for progress in self._race.run(leaders, FULLY_ARMED):
            yield self._progress(0.45 + 0.1 * progress.done, progress.text)
        ranked = list(dict.fromkeys(leaders + self._race.ranked(full)))
        ranked = _firsts(ranked, [either_way_round(each.design) for each in ranked])
        mixes = [frozenset(mount.weapon for mount in each.design.mounts) for each in ranked]
        by_turns = (each for pair in zip_longest(ranked, _firsts(ranked, mixes)) for each in pair)
        chosen = list(dict.fromkeys(filter(None, by_turns)))[:FULLY_ARMED]
        roomy = self._race.ranked(list(filter(self._has_room, everyone)))[:WITH_ROOM]
        # Each meets the best loadout that has all her weapons and more.
        filled = (
            next(
                (other for other in ranked if not self._weapons(each) - self._weapons(other)), each
            )
            for each in roomy
        )
        return list(dict.fromkeys([*chosen, *roomy, *filled]))

    def _neighbours(self) -> list[Entrant]:
        """The untried loadouts that differ least from the semi-final's leader."""
        best = self._weapons(self._semi_final_order()[0])
        tried = {either_way_round(each.design) for each in self._semi_final}
        untried = [
            each
            for each in self._race.ranked(self._fully_armed())
            if either_way_round(each.design) not in tried
        ]
        return sorted(untried, key=lambda each: (best - self._weapons(each)).total())[:NEIGHBOURS]

    def _fight_semi_final(
        self, entrants: list[Entrant], start: float, end: float
    ) -> Iterator[Progress[BestFound]]:
        for number, entrant in enumerate(entrants):
            done = start + (end - start) * number / len(entrants)
            text = f"Semi-final: loadout {len(self._semi_final) + 1}"
            chance = yield from self._try(entrant.design, done, text)
            self._semi_final[entrant] = self._finalist(entrant.design, chance)
            if len(self._semi_final) >= FINALISTS:
                self._lead([self._semi_final[each] for each in self._semi_final_order()])

    def _try_changes(self, changes: list[Change], text: str) -> Iterator[Progress[BestFound]]:
        """The first leaders try every change, and the rest try those that were kept."""
        proven: list[Change] = []
        # One with room for a weapon may have the money, or the berths, for hands instead.
        roomy = list(filter(self._has_room, self._semi_final))[:1]
        for number, entrant in enumerate(dict.fromkeys(self._semi_final_order() + roomy)):
            best, kept = self._semi_final[entrant], None
            start, tried = best.design, [best.design]
            for change in changes if number < PIONEERS or entrant in roomy else list(proven):
                if (design := change(start)) not in tried:
                    tried.append(design)
                    chance = yield from self._try(design, 0.75, text)
                    if chance.value > best.chance.value + WORTH_CHANGING:
                        best, kept = self._finalist(design, chance), change
            self._semi_final[entrant] = best
            proven += [kept] if kept and kept not in proven else []

    def _semi_final_order(self) -> list[Entrant]:
        fought = self._worth_advising(self._semi_final)
        return sorted(fought, key=lambda each: -fought[each].chance.value)[:FINALISTS]

    def _worth_advising(self, fought: dict[Entrant, Finalist]) -> dict[Entrant, Finalist]:
        """Drop each loadout with room to spare, unless it clearly beats every fully armed one."""
        full = (each.chance for entrant, each in fought.items() if not self._has_room(entrant))
        bar = max(full, key=lambda chance: chance.value, default=None)
        return {
            entrant: each
            for entrant, each in fought.items()
            if not (bar and self._has_room(entrant))
            or (each.chance.value > bar.value and each.chance.differs_from(bar))
        }

    def _fight_final(self) -> Iterator[Progress[BestFound]]:
        query, text = self._query, "Full captains are fighting the finalists"
        measured, present = {}, None
        for number, entrant in enumerate(self._semi_final_order()):
            done = 0.75 + 0.24 * number / FINALISTS
            design = self._semi_final[entrant].design
            chance = yield from self._measure(
                simulate, design, query.runs, query.final_seed, done, text
            )
            measured[entrant] = self._finalist(design, chance, rough=False)
        if is_legal(self._rules, design := query.ship.design):
            chance = yield from self._measure(
                simulate, design, query.runs, query.final_seed, 0.99, text
            )
            present = self._finalist(design, chance, rough=False)
        # Those that never win keep the race's order, which is by the harm that they do.
        best = sorted(
            self._worth_advising(measured).values(),
            key=lambda each: (-each.chance.value, each.cost if each.chance.count else 0),
        )
        points = {
            each: (
                totals(self._rules, each.design).cost,
                each.chance.value,
                loadout_in_words(self._rules, each.design),
            )
            for each in self._sieve.entrants
        }
        everyone = [points[each] for each in self._sieve.met.values()]
        paired = len(everyone) > len(points)
        found = replace(self._so_far, best=best, present=present)
        yield Progress(1, replace(found, field=everyone, mirrors_alike=paired))

    def _try(
        self, design: Design, done: float, text: str
    ) -> Generator[Progress[BestFound], None, Chance]:
        runs = -(-SEMI_FINAL_RUNS // len(self._query.opponents))
        return self._measure(rehearse, design, runs, self._query.seed, done, text)

    def _measure(
        self, fight: Work, design: Design, runs: int, seed: int, done: float, text: str
    ) -> Generator[Progress[BestFound], None, Chance]:
        """Her chance over that many duels with each opponent."""
        yield self._progress(done, text)
        duels = self._query.duels(design)
        wins = 0
        for duel in duels:
            results = yield from part_of(fight(self._rules, duel, runs, seed), done, done, text)
            assert results
            wins += results.chance(0).count
        return Chance(wins, runs * len(duels))

    def _fully_armed(self) -> list[Entrant]:
        return [each for each in self._sieve.entrants if not self._has_room(each)]

    def _has_room(self, entrant: Entrant) -> bool:
        return self._sieve.entrants[entrant] in self._sieve.with_room

    def _weapons(self, entrant: Entrant) -> Counter[int]:
        return Counter(self._sieve.entrants[entrant])

    def _finalist(self, design: Design, chance: Chance, rough: bool = True) -> Finalist:
        figures = totals(self._rules, design)
        return Finalist(
            design, chance, figures.cost, figures.crew, self._manning.in_words(design), rough
        )

    def _lead(self, leaders: list[Finalist]) -> None:
        self._so_far = replace(self._so_far, best=leaders)

    def _progress(self, done: float, text: str) -> Progress[BestFound]:
        news, self._reported = self._so_far.best != self._reported.best, self._so_far
        return Progress(done, self._so_far if news else None, text)


def _firsts(ranked: list[Entrant], kinds: Sequence[object]) -> list[Entrant]:
    """The first of each kind."""
    firsts: dict[object, Entrant] = {}
    for entrant, kind in zip(ranked, kinds, strict=True):
        firsts.setdefault(kind, entrant)
    return list(firsts.values())
