"""What a ruleset is. Nothing outside a ruleset's package asks which one it has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar

from designer.model.catalogue import Catalogue, Table
from designer.model.condition import Track
from designer.model.design import CAPTAIN, PORT, STARBOARD, Design, Mount, Person
from designer.model.engagement import Engagement, Fate, Position
from designer.model.fields import Field, Kind
from designer.model.findings import Gauge, Problem, Stat, warning
from designer.model.pictures import Chart, Deck, Line, Reach, Shape, ShipState
from designer.model.printed import Figures, Grid, Passage, SheetShip
from designer.model.tactics import Plan
from designer.model.values import NO_VALUES, Value, Values
from designer.rules.battle.dice import BattleDice, Decision
from designer.rules.battle.log import Event
from designer.rules.battle.position import keep_as_start, put_position, take_position
from designer.rules.battle.progress import Standing
from designer.rules.battle.records import Battle, fill, stored_fields
from designer.rules.battle.referee import Referee
from designer.rules.battle.vessel import add_up_modifiers
from designer.rules.skill import Skill
from designer.rules.tabletop import Tabletop

if TYPE_CHECKING:
    from designer.rules.battle.compiler import Kernel


@dataclass(frozen=True)
class Facet:
    """One side of a ruleset, working from one catalogue."""

    catalogue: Catalogue


class Fitting(Facet, ABC):
    """What may be mounted where, and what it adds up to."""

    @abstractmethod
    def places(self, hull: str) -> Mapping[str, int]:
        """How many places the hull has in each position that it has at all."""

    @abstractmethod
    def width(self, hull: str, weapon: str) -> int:
        """How many places the weapon takes."""

    @abstractmethod
    def refusal(self, design: Design, mount: Mount) -> str | None:
        """Why this mount cannot be added to the design, in the game's words."""

    @abstractmethod
    def problems(self, design: Design) -> list[Problem]: ...

    @abstractmethod
    def design_values(self, design: Design) -> Values:
        """The value of every field that applies to this design, with the defaults worked out."""

    @abstractmethod
    def mount_values(self, design: Design, mount: Mount) -> Values:
        """The value of every field that applies to this mount, with the defaults worked out."""

    @abstractmethod
    def stats(self, design: Design) -> list[Stat]:
        """Her figures. Among them are the keys `hull`, `crew` and `cost`."""

    @abstractmethod
    def gauges(self, design: Design) -> list[Gauge]:
        """The limits that she is designed within."""

    @abstractmethod
    def telling_figures(self, design: Design) -> dict[str, str]:
        """By a short heading, what most explains her results besides her hull and her weapons.

        Every design has the same headings.
        """

    @abstractmethod
    def mount_stats(self, design: Design, mount: Mount) -> list[Stat]:
        """One mount's figures. Among them is the key `cost`, its share of the ship's."""

    @abstractmethod
    def crew_qualities(self, design: Design) -> list[tuple[str, Design]]:
        """The design with each named quality of crew, from the worst to the best."""

    def other_improvements(self, design: Design) -> list[tuple[str, Design]]:
        """The design with each thing added, besides weapons and crew, that should only help her."""
        return []

    def variants(self, design: Design, position: str, weapon: str) -> Iterable[Values]:
        """The settings with which to try mounting a weapon, the most usual first."""
        return (NO_VALUES,)

    def idle_keys(self, design: Design) -> Mapping[str, str]:
        """The design fields that her other settings leave without effect, each with why."""
        return {}

    def idle_key_warnings(self, design: Design) -> list[Problem]:
        return [
            warning(f"'{key}' has no effect, because {reason}.")
            for key, reason in self.idle_keys(design).items()
            if key in design.settings
        ]


class Crewing(Facet, ABC):
    """How skilled her people and her hired hands are. Posts make no difference to the price."""

    @abstractmethod
    def person_values(self, person: Person) -> Values:
        """The value of each of a person's fields, with the defaults worked out."""

    @abstractmethod
    def person_skill(self, person: Person) -> Skill: ...

    @abstractmethod
    def hired_skills(self, design: Design) -> list[Skill]:
        """Those of the hands who have no name."""

    def skills(self, design: Design) -> list[Skill]:
        return [*self.hired_skills(design), *map(self.person_skill, design.company)]


@dataclass(frozen=True)
class OtherFire:
    """A source of fire that is no mounted weapon, such as a party of archers."""

    #: The word for one of those who shoot, and the name of them all.
    key: str
    name: str
    #: Like `Gunnery.shot`, for one of them at a range.
    shot: Callable[[Value], dict[str, float]]


class Gunnery(Facet, ABC):
    """The exact odds of a shot. With no target, the ship fires at her own twin."""

    @abstractmethod
    def ranges(self, design: Design) -> list[Value]:
        """The ranges worth plotting, nearest first. Each is also a valid scenario range."""

    @abstractmethod
    def shot(
        self, design: Design, mount: Mount, distance: Value, target: Design | None
    ) -> dict[str, float]:
        """`hit` and `mean_damage` of one shot, and whatever else the ruleset can tell."""

    @abstractmethod
    def per_round(
        self, design: Design, mount: Mount, distance: Value, target: Design | None
    ) -> float:
        """The mount's mean damage a round, over a long fight."""

    @abstractmethod
    def batteries(self, design: Design) -> Mapping[str, tuple[Mount, ...]]:
        """The mounts that can fire together, by the name of their side or arc."""

    @abstractmethod
    def reach(self, design: Design, mount: Mount) -> Reach: ...

    def hands_felled(self, design: Design, distance: Value) -> Mapping[str, float]:
        """Mean hands felled a round, by the name of each part of her fire that is aimed at crew."""
        return {}

    def other_fire(self, design: Design) -> list[OtherFire]:
        """Her sources of fire besides her mounts. Battles number them after all ships' mounts."""
        return []


class Looks(Facet, ABC):
    @abstractmethod
    def deck(self, design: Design) -> Deck: ...

    def profile(self, design: Design) -> tuple[Shape, ...]:
        """Her picture from the side, hull first, for a chart that is `aloft`."""
        return ()

    def chart_size(self, design: Design) -> float:
        """Her length on a chart, as a multiple of its `ship_length`."""
        along = [x for x, _ in self.deck(design).outline]
        return min(1.5, (max(along) - min(along)) / 8)

    def size_ft(self, design: Design) -> tuple[float, float | None]:
        """Her true length and beam. With no beam, her deck plan's proportions are true.

        Unless a ruleset says otherwise, hulls have a `length_ft` and a sailing ship's lines.
        """
        length = self.catalogue.hulls[design.hull].values.whole("length_ft")
        return length, length / min(6, 2.6 + length / 120)

    def bare_size(self, design: Design, mount: Mount) -> float | None:
        """The size of its icon in deck units, if the weapon stands on the deck with no plate."""
        return None

    def icon(self, weapon: str) -> str:
        """The name of an SVG in the ruleset's icon folder. The weapon in it points up."""
        return self.catalogue.weapons[weapon].values.text("icon")

    def fitted_icon(self, design: Design, mount: Mount, icon: str) -> str:
        """The SVG text of its weapon's icon, redrawn where this mount differs from it."""
        return icon

    @abstractmethod
    def blurb(self, weapon: str) -> str:
        """A few words on the weapon, for the list that it is picked from."""

    @abstractmethod
    def tag(self, design: Design, mount: Mount) -> str:
        """A word or two to write on the mount in the deck plan."""


class Upkeep(Facet, ABC):
    @abstractmethod
    def tracks(self, design: Design) -> list[Track]:
        """All that she can lose, `HULL` first. Each mount has a `WRECKED` track."""


class Handbook(Facet, ABC):
    """What a record sheet must say for the ship to be played on paper, as she now is."""

    #: The mount fields that its row tells of in other ways, so that they are not listed again.
    told_keys: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def figures(self, ship: SheetShip) -> Figures:
        """Those that her losses or the scenario can change, and those that only play asks for."""

    @abstractmethod
    def details(self, ship: SheetShip, mount: Mount) -> list[str]:
        """A few words each, to stand under the weapon's name."""

    @abstractmethod
    def needs(self, ship: SheetShip, mount: Mount) -> list[tuple[str, str]]:
        """(heading, text) for each range: the roll needed, and what a hit then does."""

    @abstractmethod
    def reload(self, ship: SheetShip, mount: Mount) -> int:
        """The boxes of the mount's reload track; 0 if it fires every round, or cannot load."""

    @abstractmethod
    def shot_tables(self) -> list[Grid]: ...

    def points_of_sail(self) -> list[tuple[float, str]]:
        """What each heading, in degrees off downwind, does to a ship. Empty if there is no wind."""
        return []

    def own_tables(self, ship: SheetShip) -> list[Grid]:
        """Those of the shot tables that this ship has a use for, and any that are hers alone."""
        return self.shot_tables()

    @abstractmethod
    def reference(self, scenario: Values) -> list[Passage]:
        """Setting up, round order, movement, arcs, effects and how a fight ends."""


class Combat(Facet, ABC):
    """Battles, compiled or as plain Python."""

    #: What is said of a ship with each fate that the ruleset has: "sunk", "surrendered".
    fate_words: ClassVar[Mapping[Fate, str]]
    #: Stored with each position.
    rules_version: ClassVar[int]
    #: Scales the number of trials by which captains choose plans: more where battles are quick.
    trial_effort: ClassVar[float] = 1

    @abstractmethod
    def scenario_values(self, scenario: Values) -> Values:
        """The value of every field that applies to this scenario, with the defaults worked out."""

    @abstractmethod
    def prepare(self, engagement: Engagement) -> Battle:
        """The battle's records before anything is drawn by chance, whatever her position."""

    @abstractmethod
    def refresh(self, battle: Battle) -> None:
        """Work out again all that follows from the stored fields."""

    @abstractmethod
    def play(self, battle: Battle, dice: BattleDice, referee: Referee, number: int) -> None:
        """Do as plain Python what the kernel does for one battle."""

    @abstractmethod
    def legal_answers(self, battle: Battle, decision: Decision) -> list[int]:
        """All that the rules allow, at the moment when the decision is asked for."""

    @abstractmethod
    def plans(self, engagement: Engagement, battle: Battle, side: int) -> list[Plan]:
        """The plans that the side's `best` captains choose among by trial, plan 0 first.

        Whatever a user could order them to do, short of fleeing, should be among them or nearly.
        """

    @abstractmethod
    def orders_worth_trying(self, design: Design) -> list[Values]:
        """The design settings of every order under which she might win, other than `best`."""

    def room_to_study(self, battle: Battle) -> tuple[Battle, int]:
        """The battle with room for what the kernel's `study` works out, and its count of pieces."""
        return battle, 0

    def pieces_for_plan_0(self, battle: Battle, count: int) -> int:
        """How many of the first pieces are enough for a first, rough figure."""
        return count

    def seats_alike(self, scenario: Values) -> bool:
        """Whether the scenario treats side A as it does side B."""
        values = self.scenario_values(scenario)
        settings = [
            {key[:-2]: value for key, value in values.items() if key.endswith(seat)}
            for seat in ("_a", "_b")
        ]
        sides = str(values.get("sides", ",")).split(",")
        return settings[0] == settings[1] and sides[0] == sides[1]

    def broadsides_alike(self, scenario: Values) -> bool:
        """Whether the scenario is its own mirror image."""
        settings = map(str, self.scenario_values(scenario).values())
        return not any(side in setting for setting in settings for side in (PORT, STARBOARD))

    def position(self, battle: Battle, referee: Referee) -> Position:
        return take_position(self.rules_version, battle, referee)

    def resume(self, battle: Battle, referee: Referee, position: Position) -> None:
        """Set a prepared battle and its referee at a position, which later battles begin from."""

        def refresh() -> None:
            add_up_modifiers(battle.ships, referee.rounds_played + (referee.step == 0))
            self.refresh(battle)

        put_position(self.rules_version, battle, referee, position, refresh)
        keep_as_start(battle)
        fill(referee.start[0], **{key: getattr(referee, key) for key in stored_fields(Standing)})
        referee.resumed = True

    @abstractmethod
    def kernel(self) -> "Kernel":
        """The compiled entry point. Only this imports Numba."""

    def briefing(self, engagement: Engagement) -> list[str]:
        """What is worth knowing beforehand, such as the range each captain will seek."""
        battle = self.likely_start(engagement)
        return [
            f"{engagement.ship_name(index)} {remark}."
            for index in range(len(engagement.ships))
            for remark in self.remarks(engagement, battle, index)
        ]

    def likely_start(self, engagement: Engagement) -> Battle:
        """The battle that the briefing describes."""
        return self.prepare(engagement)

    @abstractmethod
    def remarks(self, engagement: Engagement, battle: Battle, index: int) -> Iterable[str]:
        """What the briefing says of one ship, each to follow her name."""

    @abstractmethod
    def chart(self, battle: Battle) -> Chart: ...

    @abstractmethod
    def states(self, engagement: Engagement, battle: Battle) -> list[ShipState]: ...

    @abstractmethod
    def narrate(self, engagement: Engagement, events: list[Event]) -> list[Line]:
        """One round's events in the game's words."""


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

    def _with_choices(self, fields: tuple[Field, ...]) -> tuple[Field, ...]:
        def listed(table: str) -> tuple[tuple[str, str], ...]:
            return tuple((entry.id, entry.name) for entry in self.catalogue.tables[table].values())

        return tuple(
            replace(each, choices=listed(each.table)) if each.table else each for each in fields
        )
