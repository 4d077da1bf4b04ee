"""What a ruleset is. Nothing outside a ruleset's package asks which one it has."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from designer.model.catalogue import Catalogue, Table
from designer.model.design import CAPTAIN
from designer.model.fields import Field, Kind
from designer.rules.battle.records import Battle
from designer.rules.facets.combat import Combat
from designer.rules.facets.crewing import Crewing
from designer.rules.facets.fitting import Fitting
from designer.rules.facets.gunnery import Gunnery
from designer.rules.facets.handbook import Handbook
from designer.rules.facets.looks import Looks
from designer.rules.facets.tabletop import Tabletop
from designer.rules.facets.upkeep import Upkeep


@dataclass(frozen=True)
class People:
    """What a ruleset knows of a named person."""

    #: What one who is posted at a weapon is called.
    gunner_word: str
    fields: tuple[Field, ...] = ()
    #: The mount's fields, and the design's, that a person at that post sets aside: each with the
    #: key of her own figure that counts instead.
    at_weapon: Mapping[str, str] = field(default_factory=dict, hash=False)
    as_captain: Mapping[str, str] = field(default_factory=dict, hash=False)
    #: The key, if any, by which a mount in a file can name its person.
    name_key: str = ""

    @property
    def name_fields(self) -> tuple[Field, ...]:
        return (Field(self.name_key, "", Kind.TEXT, optional=True),) if self.name_key else ()

    def keys_at(self, post: str) -> Mapping[str, str]:
        return self.as_captain if post == CAPTAIN else self.at_weapon if post else {}


@dataclass(frozen=True)
class Declaration:
    """The fixed facts of a ruleset, whatever its catalogue holds."""

    id: str
    name: str
    summary: str
    credit: str
    #: What the ruleset calls a weapon, a place for one, a round and its money.
    weapon_word: str
    place_word: str
    round_word: str
    currency: str
    default_hull: str
    #: The keys of the figures in `HULLS` that a hull is chosen by, besides her price.
    hull_figures: tuple[str, ...]
    #: `HULLS`, `WEAPONS` and `YARD` are among them.
    tables: tuple[Table, ...]
    design_fields: tuple[Field, ...]
    mount_fields: tuple[Field, ...]
    people: People
    #: `anchored`, `range` and `rounds` are among them.
    scenario_fields: tuple[Field, ...]
    #: The range of one shot; its label names the unit.
    range_field: Field
    #: The keys of the design fields that count hands who are not needed to work her.
    extra_hands: tuple[str, ...] = ()


class Ruleset:
    """A rule system with one catalogue. A subclass declares itself and sets up its facets."""

    about: ClassVar[Declaration]

    fitting: Fitting
    crewing: Crewing
    gunnery: Gunnery
    looks: Looks
    upkeep: Upkeep
    handbook: Handbook
    combat: Combat
    tabletop: Tabletop[Battle]

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.design_fields = self._with_choices(self.about.design_fields)
        self.mount_fields = self._with_choices(self.about.mount_fields)
        self.scenario_fields = self._with_choices(self.about.scenario_fields)

    def __reduce__(self) -> tuple[type[Self], tuple[Catalogue]]:
        """Leave behind what the facets remember, which another thread may be adding to."""
        return type(self), (self.catalogue,)

    def _with_choices(self, fields: tuple[Field, ...]) -> tuple[Field, ...]:
        def listed(table: str) -> tuple[tuple[str, str], ...]:
            return tuple((entry.id, entry.name) for entry in self.catalogue.tables[table].values())

        return tuple(
            replace(each, choices=listed(each.table)) if each.table else each for each in fields
        )
