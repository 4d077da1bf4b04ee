"""A battle's records, set at a position, on which one step can be tried again and again."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from designer.model.engagement import Engagement, Position
from designer.model.pictures import Line
from designer.rules.battle.dice import Decision, Throw
from designer.rules.battle.log import take_events
from designer.rules.battle.position import FRESH, SHARED
from designer.rules.battle.progress import Standing
from designer.rules.battle.records import Battle, fill, stored_fields
from designer.rules.interface import Ruleset
from designer.sim.stepping import SteppedBattle
from designer.table.asking import AskingDice, Policy, Question, Unanswered
from designer.table.changes import completed
from designer.table.journal import Answer


@dataclass(frozen=True)
class Attempt:
    """How far a step got."""

    #: What stopped it, or None if it is done.
    question: Question | None
    answers: list[Answer]
    #: The throws that it had not made before, with their faces.
    throws: list[tuple[Throw, list[int]]]
    #: All that has happened in it.
    lines: list[Line]
    #: The decision to fire, and its answer, that the dice asked for come of.
    shot: tuple[Decision, int] | None = None


class Board(SteppedBattle):
    def __init__(self, rules: Ruleset, engagement: Engagement, studied: Battle = None) -> None:
        """Set out the battle.

        Until the records have been studied, captains go by rules of thumb.
        """
        battle = rules.combat.prepare(engagement) if studied is None else studied
        super().__init__(rules, engagement, battle)
        self.is_studied = studied is not None
        #: Before anything is set out. It supplies any field that is newer than a stored position.
        self.blank = rules.combat.position(battle, self.referee)
        self._marked: list[tuple[Any, Any]] = []
        self._standing: dict[str, Any] = {}

    def set_at(self, position: Position) -> None:
        self.resume(completed(position, self.blank))
        self.mark()

    def mark(self) -> None:
        """Have each attempt start from how things now stand."""
        self._marked = [
            (array, array.copy())
            for name, array in self.battle._asdict().items()
            if not name.startswith((SHARED, FRESH))
        ]
        self._standing = {
            name: np.copy(getattr(self.referee, name)) for name in stored_fields(Standing)
        }

    def go_to_mark(self) -> None:
        for array, marked in self._marked:
            array[...] = marked
        fill(self.referee, event_count=0, **self._standing)

    def attempt(self, given: list[Answer], policy: Policy) -> Attempt:
        """Play the next step. If it stops at a question, the records are left as they then are."""
        self.go_to_mark()
        dice = AskingDice(self, given, policy)
        try:
            return Attempt(None, dice.answers, dice.throws, self.step(dice))
        except Unanswered as stop:
            events = take_events(self.referee)
            lines = self.rules.combat.narrate(self.engagement, events) if events else []
            asked, shot, is_for_shot = stop.question, dice.shot, self.rules.tabletop.is_for_shot
            if not (shot and isinstance(asked, Throw) and is_for_shot(shot[0], asked)):
                shot = None
            return Attempt(asked, dice.answers, dice.throws, lines, shot)
