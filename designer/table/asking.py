"""The dice of a battle at the table. They repeat the answers given so far, and then stop to ask."""

from collections.abc import Callable
from dataclasses import dataclass

from designer.rules.battle.dice import DECLINED, Decision, Throw
from designer.sim.stepping import SteppedBattle
from designer.table.changes import changed
from designer.table.journal import Answer


@dataclass(frozen=True)
class Choice:
    """A decision, with the answers that the rules allow. The captain's is among them."""

    decision: Decision
    legal: list[int]

    @property
    def ship(self) -> int:
        return self.decision.ship


Question = Choice | Throw
#: A decision's answer; a throw's faces; `AS_IT_COMES`; or None, to stop and ask.
Reply = int | list[int] | str | None
Policy = Callable[[Question], Reply]
#: Take the captain's answer, or roll the dice.
AS_IT_COMES = "as it comes"


def as_it_comes(question: Question) -> Reply:
    return AS_IT_COMES


class Unanswered(Exception):  # it is no error
    def __init__(self, question: Question) -> None:
        self.question = question


class AskingDice:
    """Dice that give the answers so far, and stop at the first question that has none.

    Every face is drawn from the battle's own stream, even one that is then typed over.

    So the stream is the same however often a step is run again.
    """

    def __init__(self, stepped: SteppedBattle, given: list[Answer], policy: Policy) -> None:
        self._stepped, self._given, self._policy = stepped, given[::-1], policy
        #: Those that were repeated, and then the new ones.
        self.answers: list[Answer] = []
        #: Each new throw, with its faces.
        self.throws: list[tuple[Throw, list[int]]] = []
        #: The latest decision on whom to fire at, with its answer.
        self.shot: tuple[Decision, int] | None = None
        self._faces: list[int] = []

    def throw(self, throw: Throw) -> None:
        rolled = [self._stepped.own_dice.face(throw.sides) for _ in range(throw.dice)]
        faces = self._repeated(throw.why, throw.ship).get("faces", [])
        if len(faces) != throw.dice or not all(1 <= face <= throw.sides for face in faces):
            reply = self._ask(throw)
            faces = reply if isinstance(reply, list) else rolled
            self.throws.append((throw, faces))
        self.answers.append(Answer(to=throw.why, ship=throw.ship, faces=faces))
        self._faces = faces[::-1]

    def face(self, sides: int) -> int:
        return self._faces.pop()

    def lot(self, count: int, why: str, ship: int) -> int:
        drawn = self._stepped.own_dice.lot(count, why, ship)
        number = self._repeated(why, ship).get("number", drawn)
        self.answers.append(
            Answer(to=why, ship=ship, number=number if 0 <= number < count else drawn)
        )
        return self.answers[-1]["number"]

    def decide(self, decision: Decision) -> int:
        number = self._repeated(decision.what, decision.ship).get("number")
        stepped = self._stepped
        legal = [int(each) for each in stepped.rules.combat.legal_answers(stepped.battle, decision)]
        if number is None or number not in legal:
            # A ruling may have overtaken what the captain had in mind.
            if decision.proposal not in legal:
                decision = decision._replace(proposal=legal[0])
            reply = self._ask(Choice(decision, legal))
            number = reply if isinstance(reply, int) else decision.proposal
        self.answers.append(Answer(to=decision.what, ship=decision.ship, number=number))
        if decision.what in stepped.rules.tabletop.fire_decisions:
            self.shot = None if number == DECLINED else (decision, number)
        return number

    def _repeated(self, to: str, ship: int) -> Answer:
        """The next answer given, if it is to this question. Any rulings before it take effect."""
        stepped = self._stepped
        while self._given and "ruling" in self._given[-1]:
            self.answers.append(self._given.pop())
            position = changed(stepped.position(), self.answers[-1]["ruling"])
            stepped.rules.combat.resume(stepped.battle, stepped.referee, position)
        if self._given and (self._given[-1]["to"], self._given[-1]["ship"]) == (to, ship):
            return self._given.pop()
        return Answer()

    def _ask(self, question: Question) -> Reply:
        # Whatever else was given answered a step that now goes another way. Rulings still stand.
        self._given = [each for each in self._given if "ruling" in each]
        self._repeated("", 0)
        if (reply := self._policy(question)) is None:
            raise Unanswered(question)
        return reply
