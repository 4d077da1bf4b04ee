"""The facet that battles are fought through."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar

from designer.model.design import PORT, STARBOARD, Design
from designer.model.engagement import Engagement, Fate, Position
from designer.model.pictures import Chart, Line, ShipState
from designer.model.tactics import Plan
from designer.model.values import Values
from designer.rules.battle.dice import BattleDice, Decision
from designer.rules.battle.log import Event
from designer.rules.battle.position import keep_as_start, put_position, take_position
from designer.rules.battle.progress import Standing
from designer.rules.battle.records import Battle, fill, stored_fields
from designer.rules.battle.referee import Referee
from designer.rules.battle.vessel import add_up_modifiers
from designer.rules.facets.facet import Facet

if TYPE_CHECKING:
    from designer.rules.battle.compiler import Kernel


class Combat(Facet, ABC):
    """Battles, compiled or as plain Python."""

    #: What is said of a ship with each fate that the ruleset has: "sunk", "surrendered".
    fate_words: ClassVar[Mapping[Fate, str]]
    #: Stored with each position.
    rules_version: ClassVar[int]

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
