"""A Sky design read together with its catalogue."""

from dataclasses import dataclass
from functools import cached_property

from designer.model.catalogue import Catalogue, Entry
from designer.model.design import CAPTAIN, Design, Mount, Person
from designer.model.dice import Dice
from designer.model.fields import defaults
from designer.model.values import Values
from designer.rules.sky import mechanics
from designer.rules.sky.declaration import (
    BANDS,
    BUILDS,
    GENERAL,
    JOBS,
    MATERIALS,
    PROWS,
    SHARING,
    SKY,
    USUAL_LEVEL,
)

_DESIGN_DEFAULTS = defaults(SKY.design_fields)
_MOUNT_DEFAULTS = defaults(SKY.mount_fields)


@dataclass(frozen=True)
class Part:
    """A part of the ship that does one job or more, numbered and keyed by the first."""

    number: int
    jobs: tuple[str, ...]
    build: Entry
    volatile: bool

    @property
    def key(self) -> str:
        return self.jobs[0]

    @property
    def name(self) -> str:
        *first, last = (JOBS[job].lower() for job in self.jobs)
        return f"{', '.join(first)} and {last}" if first else last

    @property
    def hits(self) -> int:
        """0 if it is diffuse."""
        return self.build.values.whole("hits")


class Craft:
    """A hull with her crew, parts and weapons."""

    def __init__(self, catalogue: Catalogue, design: Design) -> None:
        self.catalogue = catalogue
        self.design = design
        self.entry = catalogue.hulls[design.hull]
        self.hull = self.entry.values
        self.general = catalogue.only(GENERAL).values
        self.values = Values({**_DESIGN_DEFAULTS, "crew": self.hull["crew"], **design.settings})
        if captain := design.holder(CAPTAIN):
            self.values = self.values.updated({"captain_level": person_values(captain)["level"]})
        self.material = catalogue.tables[MATERIALS][self.values.text("material")]
        self.prow = catalogue.tables[PROWS][self.values.text("prow")]
        self.part_for_job = SHARING[self.values.text("shared_part")][1]

    @property
    def hands(self) -> int:
        return self.values.whole("crew") + self.values.whole("marines")

    @property
    def penalty(self) -> int:
        return self.penalty_with(self.hands)

    def penalty_with(self, hands: int) -> int:
        short, skeleton = (self.general.whole(f"{key}_penalty") for key in ("short", "skeleton"))
        return mechanics.crew_penalty(hands, self.hull.whole("crew"), short, skeleton)

    @property
    def parts(self) -> list[Part]:
        jobs: dict[int, tuple[str, ...]] = {}
        for job, number in zip(JOBS, self.part_for_job, strict=True):
            jobs[number] = (*jobs.get(number, ()), job)
        builds, values = self.catalogue.tables[BUILDS], self.values
        return [
            Part(number, own, builds[values.text(own[0])], values.flag(f"{own[0]}_volatile"))
            for number, own in jobs.items()
        ]

    @property
    def emplacements(self) -> list["Emplacement"]:
        return [Emplacement(self, mount) for mount in self.design.mounts]

    @property
    def marked_below(self) -> list[Mount]:
        return [mount for mount in self.design.mounts if mount.settings.get("below")]

    @cached_property
    def below_by_default(self) -> set[str]:
        """The ids of the heaviest unmarked weapons, as many as the marked ones leave room for."""
        weapons = self.catalogue.weapons
        unmarked = [mount for mount in self.design.mounts if "below" not in mount.settings]
        unmarked.sort(key=lambda mount: -weapons[mount.weapon].values.dice("damage").mean)
        room = max(0, self.hull.whole("cover_below") - len(self.marked_below))
        return {mount.id for mount in unmarked[:room]}


class Emplacement:
    """A weapon with its gunners."""

    def __init__(self, craft: Craft, mount: Mount) -> None:
        self.craft = craft
        self.mount = mount
        self.entry = craft.catalogue.weapons[mount.weapon]
        self.kind = self.entry.values
        usual = {
            "crew_level": craft.values["crew_level"],
            "below": mount.id in craft.below_by_default,
        }
        self.values = Values({**_MOUNT_DEFAULTS, **usual, **mount.settings})
        self.gunner = craft.design.holder(mount.id)
        if self.gunner:
            self.values = self.values.updated(
                {"crew_level": person_values(self.gunner)["modifier"]}
            )
        self.build = craft.catalogue.tables[BUILDS][self.values.text("build")]

    @property
    def reach(self) -> int:
        return BANDS.index(self.kind.text("reach"))

    @property
    def by_captain(self) -> bool:
        return self.values.flag("by_captain")

    @property
    def bonus(self) -> int:
        level = self.values.whole("crew_level")
        return mechanics.attack_bonus(level, 0, self.craft.penalty, self.by_captain)

    @property
    def has_pots(self) -> bool:
        return self.values.flag("fire_pots") and self.kind.flag("takes_pots")

    @property
    def damage(self) -> Dice:
        dice = self.kind.dice("damage")
        lost = dice.count * self.craft.general.whole("pot_penalty") if self.has_pots else 0
        return Dice(dice.count, dice.sides, dice.bonus - lost)

    @property
    def damage_type(self) -> str:
        return "fire" if self.has_pots else self.kind.text("damage_type")

    @property
    def hits_to_wreck(self) -> int:
        """The boxes of its wreck track.

        A diffuse weapon is never hit, but a game master may still rule it wrecked.
        """
        return max(1, self.build.values.whole("hits"))

    @property
    def price(self) -> int:
        plain = self.kind.whole("price")
        return plain + surcharge(self.build, plain) + self.pot_price

    @property
    def pot_price(self) -> int:
        return int(self.kind["pot_price"] or 0) if self.has_pots else 0


def person_values(person: Person) -> Values:
    level = person.figures.get("level", USUAL_LEVEL)
    return Values({"level": level, "modifier": level, **person.figures})


def surcharge(entry: Entry, price: int) -> int:
    """What a build, material or prow adds to a price."""
    return price * entry.values.whole("price_percent") // 100
