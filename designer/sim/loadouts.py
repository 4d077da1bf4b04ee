"""The ways to arm a hull: all of them if they can be listed, or else one at random at a time."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from designer.model.design import MAX_MOUNTS, PORT, STARBOARD, Design, Mount
from designer.model.errors import Refusal
from designer.model.fields import Kind
from designer.model.values import Values
from designer.rules import edits
from designer.rules.interface import Ruleset
from designer.rules.layout import settled
from designer.rules.summary import is_legal, totals

MOST_LISTED = 5000


@dataclass(frozen=True)
class Limits:
    cost: float | None = None
    crew: int | None = None
    matching_sides: bool = False
    #: The ids of mounts that must stay.
    kept: frozenset[str] = frozenset()
    #: Whether the ruleset's `extra_hands` may change.
    vary_hands: bool = False

    def allow(self, rules: Ruleset, design: Design) -> bool:
        """Whether her cost and crew are within them."""
        cost, crew = self.cost, self.crew
        if cost is None and crew is None:
            return True
        figures = totals(rules, design)
        return (cost is None or figures.cost <= cost) and (crew is None or figures.crew <= crew)


@dataclass(frozen=True)
class Option:
    """One way to mount one weapon."""

    position: str
    weapon: str
    settings: Values


#: Indexes into the armoury's options, in order, with repeats. Where on a side a weapon stands
#: changes nothing in a fight, so the order is no part of a loadout.
Loadout = tuple[int, ...]


class Armoury:
    def __init__(self, rules: Ruleset, design: Design, limits: Limits) -> None:
        self._rules, self._fitting, self._limits = rules, rules.fitting, limits
        self._original = design
        self._base = self._with_twins(
            design.with_mounts(m for m in design.mounts if m.id in limits.kept)
        )
        self._crew_settings = self._shared_settings()
        mirrored = STARBOARD if limits.matching_sides else None
        self._positions = [each for each in self._fitting.places(design.hull) if each != mirrored]
        self._options = [
            option
            for position in self._positions
            for weapon in rules.catalogue.weapons
            for settings in self._fitting.variants(self._base, position, weapon)
            if self._takes(self._base, option := Option(position, weapon, settings))
        ]

    def every_loadout(self) -> list[Loadout] | None:
        """List every loadout.

        None if there are too many. Some may yet prove illegal as a whole, or over a limit.
        """
        by_position: list[list[Loadout]] = []
        for position in self._positions:
            indexes = [n for n, option in enumerate(self._options) if option.position == position]
            room = MOST_LISTED // math.prod(map(len, by_position))
            by_position.append(list(islice(self._fillings(self._base, (), indexes), room + 1)))
            if len(by_position[-1]) > room:
                return None
        return [sum(parts, ()) for parts in product(*by_position)]

    def random_loadout(self, dice: random.Random, start: Loadout = ()) -> Loadout:
        """Add weapons at random until no more will go aboard."""
        chosen, design = list(start), self._build(start)
        untried = list(range(len(self._options)))
        while untried:
            index = dice.choice(untried)
            # Ships are mostly armed alike throughout, so a weapon that fits is often tried again.
            while fuller := self._added(design, self._options[index]):
                chosen, design = [*chosen, index], fuller
                if dice.random() < 0.5:
                    break
            else:
                untried.remove(index)
        return tuple(sorted(chosen))

    def plain_loadouts(self) -> Iterator[Loadout]:
        """The obvious loadouts: as many of one weapon as fit, and then of each cheaper one."""
        weapons = self._rules.catalogue.weapons

        def price(index: int) -> float:
            return weapons[self._options[index].weapon].values.number("price")

        dearest_first = sorted(range(len(self._options)), key=price, reverse=True)
        for ceiling in dict.fromkeys(map(price, dearest_first)):
            chosen, design = [], self._base
            for index in (each for each in dearest_first if price(each) <= ceiling):
                while fuller := self._added(design, self._options[index]):
                    chosen.append(index)
                    design = fuller
            yield tuple(sorted(chosen))

    def mutated(self, dice: random.Random, loadout: Loadout) -> Loadout:
        gone = dice.sample(range(len(loadout)), min(len(loadout), dice.randint(1, 3)))
        return self.random_loadout(
            dice, tuple(each for n, each in enumerate(loadout) if n not in gone)
        )

    def present_loadout(self) -> Loadout:
        """The design's own loadout, as nearly as the options allow."""
        loose = (mount for mount in self._original.mounts if mount.id not in self._limits.kept)
        found = (
            next((n for n, o in enumerate(self._options) if self._is(mount, o)), None)
            for mount in loose
        )
        return tuple(sorted(index for index in found if index is not None))

    def places_taken(self, loadout: Loadout) -> int:
        hull = self._base.hull
        return sum(self._fitting.width(hull, self._options[index].weapon) for index in loadout)

    def design_for(self, loadout: Loadout) -> Design | None:
        """The design with this loadout, or None if it is illegal or over a limit."""
        design = self._build(loadout)
        return design if is_legal(self._rules, design) and self._within_limits(design) else None

    def _fillings(
        self, design: Design, so_far: Loadout, indexes: Sequence[int]
    ) -> Iterator[Loadout]:
        yield so_far
        for start, index in enumerate(indexes):
            if self._takes(design, self._options[index]):
                fuller = self._mounted(design, self._options[index])
                yield from self._fillings(fuller, (*so_far, index), indexes[start:])

    def _build(self, loadout: Loadout) -> Design:
        design = self._base
        for index in sorted(
            loadout, key=lambda n: -self._fitting.width(design.hull, self._options[n].weapon)
        ):
            design = self._mounted(design, self._options[index])
        return settled(self._fitting, design)

    def _added(self, design: Design, option: Option) -> Design | None:
        if not self._takes(design, option):
            return None
        fuller = self._mounted(design, option)
        return fuller if self._within_limits(fuller) else None

    def _takes(self, design: Design, option: Option) -> bool:
        for position in self._positions_of(option):
            mount = Mount(option.weapon, position, 0, option.settings)
            if len(design.mounts) >= MAX_MOUNTS or self._fitting.refusal(design, mount):
                return False
            design = design.with_mounts((*design.mounts, mount))
        return True

    def _mounted(self, design: Design, option: Option) -> Design:
        """The mount for an option.

        A like weapon that she already carries there stays the same mount, with its own crew.
        """
        for position in self._positions_of(option):
            here = replace(option, position=position)
            old = (m for m in self._original.mounts if self._is(m, here) and not design.mount(m.id))
            mount = next(old, None) or self._new_mount(design, here)
            slot = sum(self._fitting.width(design.hull, m.weapon) for m in design.at(position))
            design = design.with_mounts((*design.mounts, replace(mount, slot=slot)))
        return design

    def _new_mount(self, design: Design, option: Option) -> Mount:
        bare = Mount(option.weapon, option.position)
        applying = self._fitting.mount_values(design, bare) if self._crew_settings else {}
        inherited = {key: value for key, value in self._crew_settings.items() if key in applying}
        return replace(bare, settings=Values({**inherited, **option.settings}))

    def _positions_of(self, option: Option) -> tuple[str, ...]:
        paired = self._limits.matching_sides and option.position == PORT
        return (PORT, STARBOARD) if paired else (option.position,)

    def _is(self, mount: Mount, option: Option) -> bool:
        if (mount.position, mount.weapon) != (option.position, option.weapon):
            return False
        varied = {
            key
            for each in self._fitting.variants(self._base, mount.position, mount.weapon)
            for key in each
        }
        if not varied:
            return True
        own, wanted = (
            self._fitting.mount_values(self._original, m)
            for m in (mount, replace(mount, settings=option.settings))
        )
        return all(own.get(key) == wanted.get(key) for key in varied)

    def _within_limits(self, design: Design) -> bool:
        return self._limits.allow(self._rules, design)

    def _with_twins(self, kept: Design) -> Design:
        """Add the twins of the mounts that are kept.

        If the sides must match, a mount kept on one side calls for its like on the other.
        """
        if not self._limits.matching_sides:
            return kept
        design = kept
        for side, across in edits.OPPOSITE.items():
            unmatched = Counter(m.weapon for m in kept.at(side)) - Counter(
                m.weapon for m in kept.at(across)
            )
            for weapon in unmatched.elements():
                model = next(mount for mount in kept.at(side) if mount.weapon == weapon)
                try:
                    design = edits.add(
                        self._fitting, design, Mount(weapon, across, model.slot, model.settings)
                    )
                except Refusal as refusal:
                    raise Refusal(
                        f"The sides cannot match with those mounts kept. {refusal}"
                    ) from None
        return design

    def _shared_settings(self) -> Values:
        """What all her mounts have in common and would suit any weapon, such as a THAC0."""
        design, fitting = self._original, self._fitting
        if not design.mounts:
            return Values()
        first = design.mounts[0]
        usual = [
            fitting.mount_values(design, Mount(w, first.position))
            for w in self._rules.catalogue.weapons
        ]
        names = {field.key for field in self._rules.mount_fields if field.kind is Kind.TEXT}
        return Values(
            {
                key: value
                for key, value in first.settings.items()
                if key not in names
                and all(mount.settings.get(key) == value for mount in design.mounts)
                and len({values[key] for values in usual if key in values}) == 1
            }
        )
