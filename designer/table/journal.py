"""The moments of a battle, in order, and the one that it stands at.

A moment holds how things stand, so nothing is ever worked out again from a seed: better captains
or a later version cannot change what has happened.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

from designer.model.condition import Combatant
from designer.model.engagement import Engagement, Position
from designer.model.values import Values
from designer.store.packing import pack_design, unpack_design
from designer.table.changes import Changes, changed, changes_between


class Entrant(TypedDict):
    """A ship as she entered the battle."""

    side: int
    design: dict[str, Any]
    losses: dict[str, int]
    #: Her id in a fleet, unless she is only a design.
    ship_id: int | None


class Answer(TypedDict, total=False):
    """A decision, throw or lot of the step under way; or a ruling that was made in its midst."""

    to: str
    ship: int
    #: A decision's answer or a lot; or a throw's faces.
    number: int
    faces: list[int]
    ruling: Changes


class State(TypedDict):
    #: In the order by which the battle numbers them.
    ships: list[Entrant]
    #: Those who join when the round ends.
    arriving: list[Entrant]
    by_hand: list[bool]
    #: For each ship, the name of the modifier in each of her slots.
    modifiers: list[list[str]]
    #: Until then the ships are being set out.
    begun: bool
    #: As it was before the step under way.
    position: Position
    answers: list[Answer]
    #: How many of that step's lines are in the log already.
    lines_told: int


EVENT, ROLL, RULING = "event", "roll", "ruling"
IN_PROGRESS = "in_progress"


class Note(NamedTuple):
    """A line of the log."""

    kind: str
    round: int
    text: str
    #: A shot's ship and target, by their numbers at that moment.
    ship: int | None = None
    target: int | None = None
    hit: bool = False


@dataclass(frozen=True)
class Moment:
    state: State
    notes: Sequence[Note]
    #: What somebody did, as it follows "Undo". Empty if it only followed from the moment before.
    input: str
    #: From the state before it.
    changes: Changes

    def record(self) -> dict[str, Any]:
        notes = [list(note) for note in self.notes]
        return {"input": self.input, "changes": self.changes, "notes": notes}


class Journal:
    def __init__(self, records: Iterable[Mapping[str, Any]] = (), reached: int = -1) -> None:
        self.moments: list[Moment] = []
        self.reached = reached
        state: Any = None
        for record in records:
            state = changed(state, record["changes"])
            notes = [Note(*note) for note in record["notes"]]
            self.moments.append(Moment(state, notes, str(record["input"]), record["changes"]))
        #: How many of the moments are in the campaign file as they are here.
        self.stored = len(self.moments)

    @property
    def state(self) -> State:
        return self.moments[self.reached].state

    @property
    def past(self) -> list[Moment]:
        return self.moments[: self.reached + 1]

    def add(self, state: State, notes: Sequence[Note], input: str) -> None:
        """Add the next moment, in place of any that were undone."""
        before = self.state if self.moments else None
        changes = changes_between(before, state)
        self.reached += 1
        self.moments[self.reached :] = [Moment(changed(before, changes), notes, input, changes)]
        self.stored = min(self.stored, self.reached)

    def undo_point(self) -> tuple[int, str] | None:
        """The moment before the last input, and that input."""
        for number in range(self.reached, 0, -1):
            if self.moments[number].input:
                return number - 1, self.moments[number].input
        return None

    def redo_point(self) -> tuple[int, str] | None:
        """The last moment that followed from the next input, and that input."""
        last = self.reached + 1
        if last == len(self.moments):
            return None
        while last + 1 < len(self.moments) and not self.moments[last + 1].input:
            last += 1
        return last, self.moments[self.reached + 1].input or "play on"


def ends_the_battle(record: Mapping[str, Any]) -> bool:
    """Whether a stored moment closes the battle, or is the first of one that is closed already."""
    return any(
        change == ["position", "standing", IN_PROGRESS, False]
        or (len(change) == 1 and not change[0]["position"]["standing"][IN_PROGRESS])
        for change in record["changes"]
    )


def entrant(side: int, ship: Combatant, ship_id: int | None = None) -> Entrant:
    design, losses = pack_design(ship.design), dict(ship.losses)
    return Entrant(side=side, design=design, losses=losses, ship_id=ship_id)


def engagement_of(ships: Sequence[Entrant], scenario: Values) -> Engagement:
    a, b = (
        tuple(
            Combatant(unpack_design(each["design"]), each["losses"])
            for each in ships
            if each["side"] == side
        )
        for side in (0, 1)
    )
    return Engagement((a, b), scenario)
