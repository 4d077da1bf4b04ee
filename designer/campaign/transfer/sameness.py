"""Telling whether a design that arrives is one that the campaign has already."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from designer.model.design import Design
from designer.model.words import MAX_NAME
from designer.rules.layout import settled
from designer.rules.registry import Rulebook


def essence(rulebook: Rulebook, design: Design) -> Design:
    """The design without her name, and without what a file may not hold, such as mount ids."""
    mounts = settled(rulebook[design.ruleset].fitting, design).mounts
    ids = {mount.id: str(number) for number, mount in enumerate(mounts)}
    people = (replace(each, post=ids.get(each.post, each.post)) for each in design.company)
    return replace(
        design,
        name="",
        gm_notes="",
        mounts=tuple(replace(mount, id="") for mount in mounts),
        company=tuple(sorted(people, key=lambda each: (each.name, each.post))),
    )


def is_numbered_copy(name: str, original: str) -> bool:
    """Whether `name` could have been given to a newcomer because `original` was taken."""
    copy = re.fullmatch(r"(.+) ([0-9]{1,6})", name.casefold())
    if not copy:
        return False
    numbered = re.fullmatch(r"(.+) ([0-9]{1,6})", original.casefold())
    counts_on = numbered and numbered[1] == copy[1] and int(numbered[2]) < int(copy[2])
    return bool(counts_on) or copy[1] in (original.casefold(), original[: MAX_NAME - 7].casefold())


class KnownDesigns:
    """A library's designs, and those that an import has added to it so far."""

    def __init__(self, rulebook: Rulebook, designs: Iterable[Design]) -> None:
        self._rulebook = rulebook
        self._by_essence: dict[Design, list[Design]] = defaultdict(list)
        #: By ruleset, hull and number of mounts. An essence is slow to work out, so these wait
        #: until a newcomer could be their twin.
        self._waiting: dict[tuple[str, str, int], list[Design]] = defaultdict(list)
        #: With their case folded.
        self.names: set[str] = set()
        for design in designs:
            self.add(design)

    def add(self, design: Design) -> None:
        self._waiting[design.ruleset, design.hull, len(design.mounts)].append(design)
        self.names.add(design.name.casefold())

    def twin_of(self, design: Design) -> str | None:
        """The name of the same design, be it her own or the one that an earlier import gave her.
        Sister ships under names of their own are not twins."""
        if design.name.casefold() not in self.names:
            return None
        for other in self._waiting.pop((design.ruleset, design.hull, len(design.mounts)), []):
            self._by_essence[essence(self._rulebook, other)].append(other)
        # A file usually lacks the game master's notes. If it has them, they must match too.
        alike = [
            other.name
            for other in self._by_essence.get(essence(self._rulebook, design), [])
            if design.gm_notes in ("", other.gm_notes)
        ]
        same = next((name for name in alike if name.casefold() == design.name.casefold()), None)
        return same or next((name for name in alike if is_numbered_copy(name, design.name)), None)
