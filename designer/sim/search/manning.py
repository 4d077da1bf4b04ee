"""Ways to man a loadout: where her people are posted, and how many extra hands she carries."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import permutations
from statistics import fmean

from designer.model.design import CAPTAIN, NO_POST, Design, Mount, Person
from designer.model.fields import Field
from designer.model.values import Values
from designer.model.words import counted
from designer.rules.interface import Ruleset
from designer.rules.naming import mount_name
from designer.rules.summary import is_legal, totals
from designer.sim.loadouts import Limits

Change = Callable[[Design], Design]


def extra_hands(rules: Ruleset) -> list[Field]:
    return [field for field in rules.design_fields if field.key in rules.about.extra_hands]


def extra_hands_in_words(rules: Ruleset) -> str:
    return " and ".join(field.label.lower() for field in extra_hands(rules))


class Manning:
    """Her captain stays, and so does anyone at a mount that is kept."""

    def __init__(self, rules: Ruleset, design: Design, limits: Limits, target: Design) -> None:
        self._rules, self._design, self._limits, self._target = rules, design, limits, target
        fixed = {CAPTAIN, *limits.kept}
        self._staying = [person for person in design.company if person.post in fixed]
        self._movable = [person for person in design.company if person.post not in fixed]
        self._hands = extra_hands(rules) if limits.vary_hands else []
        self._powers: dict[tuple[str, Values, Values | None], float] = {}

    def bare(self) -> Design:
        """The design without the hands that are to be varied."""
        return self._with_hands({}, self._design)

    def posted(self, design: Design, favoured: str = "") -> Design:
        """Post each person, the greatest gain first, to the weapon whose fire she betters most.

        People are spread over the positions, unless one is `favoured` and so filled first. Someone
        who would do worse than any hired hand has no post.
        """
        if not self._movable:
            return design
        taken = {person.post for person in self._staying}
        free, waiting = [m for m in design.mounts if m.id not in taken], list(self._movable)
        company, crowding = list(self._staying), Counter[str]()

        def merit(pair: tuple[Person, Mount]) -> tuple[bool, bool, float, bool, int]:
            person, mount = pair
            gain = round(self._power(design, mount, person) - self._power(design, mount, None), 6)
            wanted = gain > 0 and mount.position == favoured
            return gain >= 0, wanted, gain, person.post == mount.id, -crowding[mount.position]

        while free and waiting:
            person, mount = max(((each, mount) for each in waiting for mount in free), key=merit)
            if not merit((person, mount))[0]:
                break
            company.append(replace(person, post=mount.id))
            crowding[mount.position] += 1
            waiting.remove(person)
            free.remove(mount)
        return design.with_company([*company, *(replace(each, post=NO_POST) for each in waiting)])

    def other_postings(self) -> list[Change]:
        if not (self._movable and self._rules.about.people.at_weapon):
            return []
        positions = self._rules.fitting.places(self._design.hull)
        return [partial(self.posted, favoured=position) for position in positions]

    def other_hands(self) -> list[Change]:
        """Half of each kind that will go aboard, or all, then all kinds at once, then her own."""
        keys = [field.key for field in self._hands]
        shares = [{key: share} for share in (0.5, 1) for key in keys]
        shares += [dict(zip(order, (0.5, 1), strict=True)) for order in permutations(keys, 2)]
        changes: list[Change] = [partial(self._filled, each) for each in shares]
        settings = self._design.settings
        if own := {key: settings.whole(key) for key in keys if key in settings}:
            changes.append(partial(self._own, own))
        return changes

    def in_words(self, design: Design) -> str:
        """How she is manned, such as "Mirelle: port 1, small ballista. Marines: 6."."""
        said = []
        for person in design.company:
            if mount := design.mount(person.post):
                post = mount_name(self._rules.catalogue, design, mount)
                said.append(f"{person.name}: {post[0].lower()}{post[1:]}.")
            elif person.post == NO_POST:
                said.append(f"{person.name}: no post.")
        said += [f"{field.label}: {design.settings.get(field.key, 0)}." for field in self._hands]
        return " ".join(said)

    def held_fixed(self) -> str:
        things = ["her hull", "her orders and other settings"]
        if extra_hands(self._rules) and not self._hands:
            things.append(f"her {extra_hands_in_words(self._rules)}")
        things.append("everyone's skill")
        if captain := self._design.holder(CAPTAIN):
            things.append(f"{captain.name} as captain")
        if self._limits.kept:
            things.append(f"{counted(len(self._limits.kept), 'mount')}, with anyone posted there")
        return f"Held fixed: {'; '.join(things)}."

    def _power(self, design: Design, mount: Mount, person: Person | None) -> float:
        """Its mean damage a round over the ranges at which it does any."""
        key = (mount.weapon, mount.settings, person.figures if person else None)
        if key not in self._powers:
            gunnery = self._rules.gunnery
            alone = design.with_company([replace(person, post=mount.id)] if person else [])
            damage = [
                gunnery.per_round(alone, mount, distance, self._target)
                for distance in gunnery.ranges(alone)
            ]
            self._powers[key] = fmean([each for each in damage if each] or [0])
        return self._powers[key]

    def _filled(self, shares: dict[str, float], design: Design) -> Design:
        """The design with that share, of each kind of hand in turn, of all that have room."""
        counts: dict[str, int] = {}
        for key, share in shares.items():
            counts[key] = round(share * self._room_for(key, counts, design))
        return self._with_hands(counts, design)

    def _room_for(self, key: str, others: dict[str, int], design: Design) -> int:
        """How many such hands bring no new warning and pass no limit, up to her working crew."""
        without = self._with_hands({}, design)
        warnings = len(self._rules.fitting.problems(without))

        def too_many(count: int) -> bool:
            fuller = self._with_hands({**others, key: count}, design)
            return len(self._rules.fitting.problems(fuller)) > warnings or not self._allows(fuller)

        most = next(field.most for field in self._hands if field.key == key)
        counts = range(1, int(min(most, totals(self._rules, without).crew)) + 1)
        return bisect_left(counts, True, key=too_many)

    def _own(self, counts: dict[str, int], design: Design) -> Design:
        manned = self._with_hands(counts, design)
        return manned if self._allows(manned) else design

    def _allows(self, design: Design) -> bool:
        return is_legal(self._rules, design) and self._limits.allow(self._rules, design)

    def _with_hands(self, counts: dict[str, int], design: Design) -> Design:
        changes = {field.key: counts.get(field.key) or None for field in self._hands}
        return replace(design, settings=design.settings.updated(changes))
