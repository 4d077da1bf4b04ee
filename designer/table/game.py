"""A battle at the table: the question that it waits on, and playing on from an answer."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import cast

from designer.model.engagement import Engagement, Position
from designer.model.errors import Refusal
from designer.model.pictures import ShipState
from designer.model.values import Values
from designer.rules.battle.dice import Decision, Throw
from designer.rules.battle.records import NOBODY, Battle
from designer.rules.battle.vessel import FIGHTING, MAX_MODIFIERS
from designer.rules.facets.tabletop import Option, Prompt, Roll, Thrown
from designer.rules.interface import Ruleset
from designer.table.arrivals import with_arrival
from designer.table.asking import AS_IT_COMES, Choice, Policy, Question, Reply, as_it_comes
from designer.table.board import Attempt, Board
from designer.table.journal import (
    EVENT,
    ROLL,
    RULING,
    Entrant,
    Journal,
    Note,
    State,
    engagement_of,
)
from designer.table.typed_dice import throw_in_words


class Rolling(StrEnum):
    """Whose dice Hardpoint rolls without being asked."""

    NOBODYS = "nobody"
    CAPTAINS = "captains"
    EVERYBODYS = "everybody"


@dataclass
class Run:
    """What is still to follow from an input."""

    input: str
    #: For the step under way, and for those after it.
    first: Policy
    later: Policy
    #: Whether it goes on through a round's end even when no ship is steered by hand.
    tireless: bool = False


def opening_journal(ships: list[Entrant], position: Position, by_hand: Sequence[bool]) -> Journal:
    journal = Journal()
    state = State(
        ships=ships,
        arriving=[],
        by_hand=list(by_hand),
        modifiers=[[""] * MAX_MODIFIERS for _ in ships],
        begun=False,
        position=position,
        answers=[],
        lines_told=0,
    )
    journal.add(state, [], "")
    return journal


class Game:
    """`inputs` and `rulings` say what is to happen. `advance` then plays as far as it leads."""

    def __init__(
        self,
        rules: Ruleset,
        scenario: Values,
        journal: Journal,
        rolling: Rolling = Rolling.NOBODYS,
        studied: Battle = None,
    ) -> None:
        self.rules, self.scenario, self.journal = rules, scenario, journal
        self.rolling = rolling
        #: What the battle waits on. None while it is being set out, between steps, or over.
        self.question: Question | None = None
        self._shot: tuple[Decision, int] | None = None
        self._run: Run | None = None
        self._prompted: tuple[Choice, Prompt] | None = None
        self._ships = self.state["ships"]
        self.board = Board(rules, engagement_of(self._ships, scenario), studied)
        self.go_to(journal.reached)

    @property
    def state(self) -> State:
        return self.journal.state

    @property
    def engagement(self) -> Engagement:
        return self.board.engagement

    @property
    def is_over(self) -> bool:
        return not self.state["position"]["standing"]["in_progress"]

    @property
    def is_running(self) -> bool:
        return self._run is not None

    @property
    def round(self) -> int:
        """The round under way, or the last one played."""
        return int(self.board.referee.rounds_played)

    @property
    def verdict(self) -> str:
        return self.engagement.verdict(self.state["position"]["standing"]["winner"])

    def ship_states(self) -> list[ShipState]:
        return self.rules.combat.states(self.engagement, self.board.battle)

    def prompt(self) -> Prompt | None:
        if not isinstance(asked := self.question, Choice):
            return None
        if not (self._prompted and self._prompted[0] is asked):
            words, battle = self.rules.tabletop.prompt, self.board.battle
            self._prompted = asked, words(self.engagement, battle, asked.decision, asked.legal)
        return self._prompted[1]

    def shot(self) -> tuple[Decision, Option] | None:
        """The shot that the dice asked for belong to, if they belong to one."""
        if not (self.question and self._shot):
            return None
        (decision, answer), battle = self._shot, self.board.battle
        with suppress(IndexError):  # A ruling has since put her target beyond all range.
            prompt = self.rules.tabletop.prompt(self.engagement, battle, decision, [answer])
            return decision, prompt.options[0]
        return None

    def roll(self) -> Roll | None:
        """The throw that is asked for, with what led to it."""
        if not isinstance(self.question, Throw):
            return None
        thrown = (each for each in self.state["answers"] if "faces" in each)
        earlier = [Thrown(each["to"], each["ship"], each["faces"]) for each in thrown]
        return Roll(self.question, self._shot if self.shot() else None, earlier)

    def is_by_hand(self, question: Question) -> bool:
        ships = [question.ship]
        if isinstance(question, Choice):
            ships = self.rules.tabletop.deciders(
                self.board.battle, question.decision, question.legal
            )
        return any(ship != NOBODY and self.state["by_hand"][ship] for ship in ships)

    def is_fire(self, question: Question | None) -> bool:
        fire = self.rules.tabletop.fire_decisions
        return isinstance(question, Choice) and question.decision.what in fire

    @property
    def is_firing(self) -> bool:
        """Whether the question is any part of a ship's fire: her aim, her target or its dice."""
        asked = self.question
        if isinstance(asked, Choice):
            return self.is_fire(asked) or asked.decision.what in self.rules.tabletop.aim_decisions
        return bool(asked and self._shot)

    def is_move(self, question: Question | None) -> bool:
        moves = self.rules.tabletop.move_decisions
        return isinstance(question, Choice) and question.decision.what in moves

    def use_studied(self, engagement: Engagement, studied: Battle) -> None:
        """Give the captains what they have worked out in the background."""
        if studied is not None and engagement == self.engagement:
            run, self.board = self._run, Board(self.rules, engagement, studied)
            self.go_to(self.journal.reached)
            self._run = run

    def go_to(self, moment: int) -> None:
        """Go back, or forward again. Later moments are kept until there is another input."""
        self.journal.reached, self._run = moment, None
        if self.state["ships"] != self._ships:
            self._ships = self.state["ships"]
            self.board = Board(self.rules, engagement_of(self._ships, self.scenario))
        self.board.set_at(self.state["position"])
        self._find_question()

    def start(self, run: Run) -> None:
        """Say what is to happen. `advance` plays it."""
        if self.is_over:
            raise Refusal("The battle is over.")
        self._run = run

    def carry_on(self) -> None:
        """Pass whatever needs nobody, now that something has changed."""
        if self.question:
            passes = self.usual(self.question) is not None
        else:
            passes = self.state["begun"] and not self.is_over and self._anyone_by_hand
        if passes:
            self._run = Run("", self.usual, self.usual)

    def stop(self) -> None:
        self.go_to(self.journal.reached)

    def advance(self, seconds: float = math.inf) -> None:
        """Play what follows from the last input, but begin no step after so many seconds."""
        deadline = time.perf_counter() + seconds
        while self._run:
            self.play_step()
            if time.perf_counter() >= deadline:
                return

    def play_step(self) -> None:
        """Play one step of what follows from the last input, or as much of it as is answered."""
        run, state = self._run, self.state
        assert run
        attempt = self.board.attempt(state["answers"], run.first)
        notes, self.question, self._shot = self._notes(attempt), attempt.question, attempt.shot
        if attempt.question:
            self._run = None
            if run.input or notes or attempt.answers != state["answers"]:
                told = max(state["lines_told"], len(attempt.lines))
                self.record(run.input, notes, begun=True, answers=attempt.answers, lines_told=told)
            return
        self.board.mark()
        position = self.board.position()
        self.record(run.input, notes, begun=True, answers=[], lines_told=0, position=position)
        run.input, run.first = "", run.later
        if position["standing"]["step"] == 0:
            self.bring_in_arrivals()
            if self.is_over or not (run.tireless or self._anyone_by_hand):
                self._run = None

    def play_last_step(self) -> None:
        """Close the round with rolled dice, as part of the last input."""
        self._run = Run("", as_it_comes, as_it_comes)
        self.play_step()
        self.stop()

    def record(self, input: str, notes: list[Note], **changes: object) -> None:
        """Add a moment. `changes` are to keys of its `State`."""
        self.journal.add(cast(State, {**self.state, **changes}), notes, input)

    def bring_in_arrivals(self) -> None:
        """Add the ships that are waiting to join.

        Call between rounds, with the board at its mark.
        """
        while self.state["arriving"] and not self.is_over:
            ship, *others = self.state["arriving"]
            self.board, state = with_arrival(self.board, self.state, ship, self.scenario)
            text = f"{ship['design']['name']} joins the battle."
            self.journal.add({**state, "arriving": others}, [Note(RULING, self.round, text)], "")
            self._ships = self.state["ships"]

    @property
    def _anyone_by_hand(self) -> bool:
        ships = zip(self.state["by_hand"], self.state["position"]["ships"], strict=True)
        return any(by_hand and ship["fate"] == FIGHTING for by_hand, ship in ships)

    def usual(self, question: Question) -> Reply:
        """The reply that needs nobody, or None if people must be asked."""
        if isinstance(question, Choice):
            if not self.is_by_hand(question):
                return AS_IT_COMES
            plain = self.rules.tabletop.goes_without_saying(self.board.battle, question.decision)
            return question.legal[0] if plain or len(question.legal) == 1 else None
        rolled = self.rolling is Rolling.EVERYBODYS or (
            self.rolling is Rolling.CAPTAINS and not self.is_by_hand(question)
        )
        foregone = self.rules.tabletop.is_foregone(self.board.battle, question)
        return AS_IT_COMES if rolled or foregone else None

    def _find_question(self) -> None:
        self.question = None
        if self.state["begun"] and not self.is_over:
            attempt = self.board.attempt(self.state["answers"], lambda _: None)
            asked, self._shot = attempt.question, attempt.shot
            # Between steps, a question that nobody would be asked is not yet waited on.
            if asked and (self.state["answers"] or self._is_for_people(asked)):
                self.question = asked
            else:
                self.board.go_to_mark()

    def _is_for_people(self, question: Question) -> bool:
        return self.is_fire(question) or self.usual(question) is None

    def _notes(self, attempt: Attempt) -> list[Note]:
        name = self.engagement.ship_name
        rolls = [
            Note(ROLL, self.round, f"{name(throw.ship)} {throw_in_words(throw, faces)}.")
            for throw, faces in attempt.throws
        ]
        return rolls + [
            Note(EVENT, self.round, line.text, int(line.ship), line.target, bool(line.hit))
            for line in attempt.lines[self.state["lines_told"] :]
        ]
