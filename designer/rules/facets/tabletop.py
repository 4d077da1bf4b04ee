"""The facet that people play through: a battle's decisions in words, and what may be overruled."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, TypeVar

from designer.model.catalogue import Catalogue
from designer.model.engagement import Engagement
from designer.model.fields import Field
from designer.model.pictures import Point
from designer.model.values import Value, Values
from designer.rules.battle.dice import NO_NEED, Decision, Throw

B = TypeVar("B")

#: Fields to rule on, each with its present value.
Settings = list[tuple[Field, Value]]


@dataclass(frozen=True)
class Option:
    """One legal answer to a decision."""

    answer: int
    text: str
    #: What would come of it, such as the weapons that would then bear.
    detail: str = ""
    #: The ship that it picks, so that a click on her can choose it.
    ship: int | None = None
    #: Where a move would leave her on the chart, and on what heading.
    place: Point | None = None
    heading: float = 0
    #: In a word or two, the fire that would bear from there. Empty if none would.
    caption: str = ""
    #: A move's turn to starboard and its run, for the arrow keys.
    helm: tuple[int, int] | None = None
    #: What is added to the question while it is highlighted.
    remark: str = ""


@dataclass(frozen=True)
class Prompt:
    text: str
    options: list[Option]


class Thrown(NamedTuple):
    why: str
    ship: int
    faces: list[int]


@dataclass(frozen=True)
class Roll:
    """A throw that people are asked for."""

    throw: Throw
    #: The decision to fire, and its answer, if the throw is part of a shot.
    shot: tuple[Decision, int] | None
    #: What has been thrown before it in this step.
    earlier: Sequence[Thrown]

    @property
    def plain_need(self) -> str:
        """What a die needs. Of several, it says that they are not added up."""
        if self.throw.need == NO_NEED:
            return ""
        return f"{'each ' * (self.throw.dice > 1)}needs {self.throw.need}"


@dataclass(frozen=True)
class Weapon:
    """What one source of fire can do just now."""

    #: As a `Decision` names it.
    source: int
    name: str
    #: "Black Gull, 6 hexes, needs 9", or why it cannot fire.
    state: str
    can_fire: bool = False


@dataclass(frozen=True)
class Tabletop(ABC, Generic[B]):
    """A ruleset's decisions in words, and the changes that a game master may rule.

    `B` is the ruleset's battle. After any change to one, its caller has it refreshed.
    """

    catalogue: Catalogue

    #: The decisions that choose whom to fire at, and those that make up a move and roll no dice.
    fire_decisions: ClassVar[tuple[str, ...]]
    move_decisions: ClassVar[tuple[str, ...]]
    #: Those that only lay her weapons, and that a broadside leaves to her captain.
    aim_decisions: ClassVar[tuple[str, ...]] = ()
    #: The name of the battle's array that has a record for each mount.
    mount_array: ClassVar[str]
    #: The least turn, in degrees. 0 if ships have no heading.
    turn_degrees: ClassVar[int] = 0

    @abstractmethod
    def prompt(
        self, engagement: Engagement, battle: B, decision: Decision, legal: list[int]
    ) -> Prompt: ...

    @abstractmethod
    def stakes(self, engagement: Engagement, battle: B, roll: Roll) -> str:
        """What the dice need, or else how they are read, as it follows "Roll 2d6 for damage: "."""

    def parties(self, engagement: Engagement, battle: B, roll: Roll) -> str:
        """With what and against whom dice are rolled that are no part of a shot."""
        return ""

    @abstractmethod
    def source_name(self, engagement: Engagement, battle: B, index: int, source: int) -> str: ...

    def source_of(self, battle: B, decision: Decision) -> int:
        """The source of fire that a decision, or the shot that came of it, is now about."""
        return decision.source

    def deciders(self, battle: B, decision: Decision, legal: list[int]) -> list[int]:
        """The ships whose decision it is. It is asked for if any of them is steered by hand."""
        return [decision.ship]

    def moves_chosen(self, battle: B, decision: Decision) -> dict[int, tuple[Point, float]]:
        """The place and heading, by ship, of each move that waits on this decision to be made."""
        return {}

    def goes_without_saying(self, battle: B, decision: Decision) -> bool:
        """Whether no player could want other than the first legal answer."""
        return False

    def is_foregone(self, battle: B, throw: Throw) -> bool:
        """Whether every face of its dice would come to the same, so that nobody need roll them."""
        return False

    def is_for_shot(self, decision: Decision, throw: Throw) -> bool:
        """Whether a throw that follows this choice of target, in its step, is part of the shot."""
        return True

    def is_plain_to_see(self, badge: str) -> bool:
        """Whether her enemies could tell that a ship has this badge."""
        return True

    @abstractmethod
    def weapons(self, engagement: Engagement, battle: B, index: int) -> list[Weapon]: ...

    @abstractmethod
    def set_left(self, engagement: Engagement, battle: B, index: int, key: str, left: int) -> None:
        """Set what she has left on one track."""

    @abstractmethod
    def put(self, battle: B, index: int, place: Point) -> None:
        """Put her as near to this place on the chart as the rules have a place."""

    def end_move_at(self, battle: B, index: int, place: Point) -> None:
        """Have the move that she has just chosen end here."""
        self.put(battle, index, place)

    def turn(self, battle: B, index: int, steps: int) -> None:
        """Turn her to starboard by so many times `turn_degrees`."""

    @abstractmethod
    def ship_settings(self, engagement: Engagement, battle: B, index: int) -> Settings:
        """All of her state that is on no track."""

    @abstractmethod
    def set_ship(self, engagement: Engagement, battle: B, index: int, changes: Values) -> None: ...

    def scene_settings(self, battle: B) -> Settings:
        """What belongs to no ship, such as the wind."""
        return []

    def set_scene(self, battle: B, changes: Values) -> None:
        """Change some of the `scene_settings`."""

    def fight_on(self, battle: B, index: int) -> None:
        """Take away whatever would make her surrender while she can still float."""

    @abstractmethod
    def receive(self, battle: B, before: B, index: int, numbers: Mapping[int, int]) -> None:
        """Give a ship that joins between rounds a place beside her friends.

        `before` is the battle without her, and `numbers` gives its ships' new numbers.
        """
