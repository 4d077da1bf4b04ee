"""A first, quick look at a hull's loadouts, by captains who go by rules of thumb."""

import random
from collections.abc import Callable, Iterator

from designer.model.design import Design, Mount
from designer.rules.edits import OPPOSITE
from designer.sim.loadouts import Armoury, Loadout
from designer.sim.search.race import HEATS, Entrant, Race

#: For a hull with too many loadouts to list: broods, their size, and the parents of each.
GENERATIONS, BROOD, PARENTS = 10, 80, 12
_AT_ONCE = 40


class Sieve:
    """Gives each loadout that it meets a first heat. Its steps yield how far they have come."""

    def __init__(self, armoury: Armoury, race: Race, enter: Callable[[Design], Entrant]) -> None:
        self._armoury, self._race, self._enter = armoury, race, enter
        #: Those that have been raced.
        self.entrants: dict[Entrant, Loadout] = {}
        #: Every legal loadout met, with its entrant, who may be its mirror image.
        self.met: dict[Loadout, Entrant] = {}
        #: Those to which another weapon could be added within the limits.
        self.with_room: set[Loadout] = set()

    def try_all(self, listed: list[Loadout], mirrors_alike: bool) -> Iterator[float]:
        """Race every listed loadout.

        The fullest go first, so that the early leaders are good ones.
        """
        listed = sorted(listed, key=self._armoury.places_taken, reverse=True)
        standing_for: dict[object, Entrant] = {}
        for start in range(0, len(listed), _AT_ONCE):
            group = {}
            for loadout in listed[start : start + _AT_ONCE]:
                if design := self._armoury.design_for(loadout):
                    key = either_way_round(design) if mirrors_alike else loadout
                    if key not in standing_for:
                        standing_for[key] = self._enter(design)
                        group[standing_for[key]] = loadout
                    self.met[loadout] = standing_for[key]
                    self.with_room |= {loadout[:n] + loadout[n + 1 :] for n in range(len(loadout))}
            for _ in self._race.heat(list(group), HEATS[0][0]):
                yield start / len(listed)
            self.entrants |= group

    def breed(self, dice: random.Random) -> Iterator[float]:
        """Start from her own loadout and random ones, and keep changing a few weapons of the best.

        Every one is filled until no more will go aboard.
        """
        armoury, tried = self._armoury, set()
        # The plain ones enter last: as parents they would crowd out odd loadouts that do better.
        given = {0: [armoury.present_loadout()], GENERATIONS - 1: list(armoury.plain_loadouts())}
        for generation in range(GENERATIONS):
            parents, brood = self._race.ranked(list(self.entrants))[:PARENTS], {}
            for number in range(BROOD):
                if number < len(given.get(generation, ())):
                    loadout = armoury.random_loadout(dice, given[generation][number])
                elif parents:
                    loadout = armoury.mutated(dice, self.entrants[dice.choice(parents)])
                else:
                    loadout = armoury.random_loadout(dice)
                if loadout not in tried and (design := armoury.design_for(loadout)):
                    self.met[loadout] = self._enter(design)
                    brood[self.met[loadout]] = loadout
                tried.add(loadout)
                if number % 20 == 0:
                    yield generation / GENERATIONS
            # Parents run again, so that one which was only lucky does not go on breeding.
            for group, (runs, _) in ((list(brood), HEATS[0]), (parents, HEATS[2])):
                for _ in self._race.heat(group, runs):
                    yield generation / GENERATIONS
            self.entrants |= brood


def either_way_round(design: Design) -> object:
    """The same for a design and for her mirror image."""
    return frozenset(_armament(design, turned) for turned in ({}, OPPOSITE))


def is_symmetrical(design: Design) -> bool:
    return _armament(design, {}) == _armament(design, OPPOSITE)


def _armament(design: Design, turned: dict[str, str]) -> tuple[object, ...]:
    def described(mount: Mount) -> tuple[str, str, str]:
        person = design.holder(mount.id)
        crew = repr((mount.settings, person and person.figures))
        return turned.get(mount.position, mount.position), mount.weapon, crew

    return tuple(sorted(map(described, design.mounts)))
