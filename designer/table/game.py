"""A battle at the table: the question that it waits on, and the inputs that move it on."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import cast

from designer.model.engagement import Engagement, Position
from designer.model.errors import Refusal
from designer.model.pictures import Line, ShipState
from designer.model.values import Values
from designer.rules.battle.dice import DECLINED, Decision, Throw
from designer.rules.battle.records import NOBODY, Battle
from designer.rules.battle.vessel import FIGHTING, MAX_MODIFIERS
from designer.rules.facets.tabletop import Option, Prompt, Weapon
from designer.rules.interface import Ruleset
from designer.table.arrivals import with_arrival
from designer.table.asking import AS_IT_COMES, Choice, Policy, Question, Reply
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
from designer.table.typed_dice import faces_called, faces_typed, throw_in_words


class Rolling(StrEnum):
    """Whose dice Hardpoint rolls without being asked."""

    NOBODYS = "nobody"
    CAPTAINS = "captains"
    EVERYBODYS = "everybody"


@dataclass
class _Run:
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
    """An input only says what is to happen. `advance` then plays as far as it leads."""

    def __init__(
        self, rules: Ruleset, scenario: Values, journal: Journal, rolling: Rolling = Rolling.NOBODYS
    ) -> None:
        self.rules, self.scenario, self.journal = rules, scenario, journal
        self.rolling = rolling
        #: What the battle waits on. None while it is being set out, between steps, or over.
        self.question: Question | None = None
        self._shot: tuple[Decision, int] | None = None
        self._run: _Run | None = None
        self._prompted: tuple[Choice, Prompt] | None = None
        self._ships = self.state["ships"]
        self.board = Board(rules, engagement_of(self._ships, scenario))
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

    def weapons(self, ship: int) -> list[Weapon]:
        weapons = self.rules.tabletop.weapons(self.engagement, self.board.battle, ship)
        if self.board.battle.ships[ship].fate == FIGHTING:
            return weapons
        return [Weapon(each.source, each.name, "out of the fight") for each in weapons]

    def recent_shots(self) -> list[Line]:
        """The shots of this round, and any of the last that followed from the latest input."""
        shots: list[Line] = []
        first_round = self.round - 1
        for moment in reversed(self.journal.past):
            then = moment.state["position"]["standing"]["rounds_played"]
            if then < self.round - 1 or moment.state["ships"] is not self.state["ships"]:
                break
            shots += [
                Line("", note.ship, note.target, note.hit)
                for note in moment.notes
                if note.ship is not None and note.target is not None and note.round >= first_round
            ]
            first_round = self.round if moment.input else first_round
        return shots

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
        if engagement == self.engagement:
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

    def choose(self, answer: int, *, with_dice: bool = False) -> None:
        """Answer the decision that is being asked.

        `with_dice` is for a shot whose dice are already thrown.

        Every weapon that can then joins it, and it waits for the dice whoever usually rolls them.
        """

        def waiting(question: Question) -> Reply:
            if isinstance(question, Throw):
                return None
            aims = question.decision.what in self.rules.tabletop.aim_decisions
            return question.legal[0] if aims else self._usual(question)

        if not (isinstance(self.question, Choice) and answer in self.question.legal):
            raise Refusal("The rules do not allow that now.")
        first = _once(answer, waiting if with_dice else self._usual)
        self._start(_Run(f"the {self.question.decision.what} of {self._asked}", first, self._usual))

    def type_dice(self, typed: str) -> None:
        faces = faces_typed(self._throw, typed)
        self._reply(f"the roll {self._throw.why}", faces)

    def call(self, successes: int) -> None:
        """Give the outcome of the throw without its dice."""
        throw, faces = self._throw, faces_called(self._throw, successes)
        text = f"{self._asked} {throw_in_words(throw, faces, called=True)}."
        self.journal.add(self.state, [Note(RULING, self.round, text)], f"the roll {throw.why}")
        self._reply("", faces)

    def go_on(self) -> None:
        """Roll the dice that are asked for, take the captain's choice, or simply play on."""
        if isinstance(self.question, Choice):
            self.choose(self.question.decision.proposal)
        elif self.question:
            self._reply(f"the roll {self.question.why}", AS_IT_COMES)
        else:
            self._start(_Run("play on", self._usual, self._usual))

    def roll_for_captains(self) -> None:
        """Roll all that the captains owe, up to the next question for a player."""

        def policy(question: Question) -> Reply:
            return self._usual(question) if self.is_by_hand(question) else AS_IT_COMES

        if self.question and policy(self.question) is None:
            raise Refusal(f"The captains owe nothing now: {self._asked} is steered by hand.")
        self._start(_Run("the captains' rolls", policy, policy))

    def finish_turn(self, answer: int | None = None) -> None:
        """Fire all that she has with rolled dice, at this target wherever that is legal."""
        asked = self.question if isinstance(self.question, Choice) else None
        if asked and answer is not None and answer not in asked.legal:
            raise Refusal("The rules do not allow that now.")

        def policy(question: Question) -> Reply:
            if not isinstance(question, Choice):
                return AS_IT_COMES
            same = asked is not None and question.decision.what == asked.decision.what
            if same and answer in question.legal:
                return answer
            return AS_IT_COMES if not self.is_by_hand(question) else self._eager(question)

        self._start(_Run(f"the fire of {self._asked}", policy, self._usual))

    def play_until_fire(self) -> None:
        """Let the captains handle every ship, and roll every die, until someone can fire."""

        def policy(question: Question) -> Reply:
            return None if self.is_fire(question) else AS_IT_COMES

        if self.is_fire(self.question):
            raise Refusal(f"{self._asked} can fire now.")
        self._start(_Run("play on until someone can fire", policy, policy, tireless=True))

    def play_out(self) -> None:
        """Let the captains finish the battle, with rolled dice."""
        self._start(_Run("play to the end", as_it_comes, as_it_comes, tireless=True))

    def steer(self, ships: Sequence[int], *, by_hand: bool) -> None:
        steered = [by_hand if n in ships else was for n, was in enumerate(self.state["by_hand"])]
        if steered != self.state["by_hand"]:
            self.record("the change of who steers", [], by_hand=steered)
            self.carry_on()

    def carry_on(self) -> None:
        """Pass whatever needs nobody, now that something has changed."""
        if self.question:
            passes = self._usual(self.question) is not None
        else:
            passes = self.state["begun"] and not self.is_over and self._anyone_by_hand
        if passes:
            self._run = _Run("", self._usual, self._usual)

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
        self._run = _Run("", as_it_comes, as_it_comes)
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
    def _asked(self) -> str:
        ship = self.question.ship if self.question else NOBODY
        return "the table" if ship == NOBODY else self.engagement.ship_name(ship)

    @property
    def _throw(self) -> Throw:
        if not isinstance(self.question, Throw):
            raise Refusal("No dice are asked for just now.")
        return self.question

    @property
    def _anyone_by_hand(self) -> bool:
        ships = zip(self.state["by_hand"], self.state["position"]["ships"], strict=True)
        return any(by_hand and ship["fate"] == FIGHTING for by_hand, ship in ships)

    def _usual(self, question: Question) -> Reply:
        if isinstance(question, Choice):
            if not self.is_by_hand(question):
                return AS_IT_COMES
            plain = self.rules.tabletop.goes_without_saying(self.board.battle, question.decision)
            return question.legal[0] if plain or len(question.legal) == 1 else None
        rolled = self.rolling is Rolling.EVERYBODYS or (
            self.rolling is Rolling.CAPTAINS and not self.is_by_hand(question)
        )
        return AS_IT_COMES if rolled or self.rules.tabletop.is_foregone(question) else None

    def _eager(self, choice: Choice) -> int:
        """The captain's answer, unless he would hold his fire."""
        proposal = choice.decision.proposal
        return choice.legal[0] if proposal == DECLINED and self.is_fire(choice) else proposal

    def _reply(self, input: str, reply: Reply) -> None:
        self._start(_Run(input, _once(reply, self._usual), self._usual))

    def _start(self, run: _Run) -> None:
        if self.is_over:
            raise Refusal("The battle is over.")
        self._run = run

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
        return self.is_fire(question) or self._usual(question) is None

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


def as_it_comes(question: Question) -> Reply:
    return AS_IT_COMES


def _once(reply: Reply, then: Policy) -> Callable[[Question], Reply]:
    replies = [reply]
    return lambda question: replies.pop() if replies else then(question)
