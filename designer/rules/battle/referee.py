"""The referee: decides when a battle is over, keeps the score and writes the log.

Its record has a fixed size, so memory does not grow with the number of battles, and it only adds
whole numbers, so the score does not depend on how battles are shared among threads.
"""

from typing import Annotated, TypeVar

from designer.model.design import MAX_MOUNTS
from designer.model.dice import Roller
from designer.model.engagement import DRAW, MAX_ROUNDS, MAX_SHIPS_A_SIDE, Fate
from designer.rules.battle.records import Rows, Wholes
from designer.rules.battle.rolling import set_or_drawn
from designer.rules.common import CHANCE_ROUNDS

FIGHTING, ESCAPED, SUNK, STRUCK, DISARMED, CREWLESS = (fate.value for fate in Fate)
#: A draw's ending is scored under one of these.
ROUND_LIMIT, ESCAPE, BOTH_BEATEN = FIGHTING, ESCAPED, SUNK

NOBODY = -1
MAX_SHIPS = 2 * MAX_SHIPS_A_SIDE
#: A side with more hull points than this has them plotted in this many steps.
HULL_LEVELS = 240
MAX_EVENTS_A_ROUND = 32_768


class Vessel:
    """The fields that each ruleset's ship record begins with."""

    side: int
    hull: int
    fate: int
    #: For a ruleset that judges every ship before any is beaten.
    next_fate: int


V = TypeVar("V", bound=Vessel)


class MountScore:
    shots: int
    hits: int
    damage: int
    #: Hands, by fire that was aimed at them.
    felled: int
    loading: int
    out_of_arc: int
    out_of_range: int


class Event:
    """Something that happened, for the ruleset to put into words. Kinds are its own."""

    kind: int
    ship: int
    target: int
    #: Counted through every ship's mounts in turn.
    mount: int
    facts: Annotated[Wholes, 8]


class SeededDice(Roller):
    """The state of a SplitMix64 generator (Steele, Lea and Flood), which only counts upward."""

    counter: int


class Referee:
    seed: int
    dice: Annotated[Rows[SeededDice], 1]
    logging: bool
    #: Rounds to play before handing back; a replay goes one at a time.
    allowance: int

    in_progress: bool
    number: int
    rounds_played: int
    round_limit: int
    winner: int
    #: The fate of the last ship that each side lost.
    last_loss: Annotated[Wholes, 2]
    known_fate: Annotated[Wholes, MAX_SHIPS]
    starting_hull: Annotated[Wholes, 2]
    hull_now: Annotated[Wholes, 2]

    #: By winner, then by the loser's fate or the kind of draw.
    endings: Annotated[Wholes, (3, len(Fate))]
    fates: Annotated[Wholes, (MAX_SHIPS, len(Fate))]
    #: By winner and length: how many battles, and one more than the number of the first.
    lengths: Annotated[Wholes, (3, MAX_ROUNDS + 1)]
    examples: Annotated[Wholes, (3, MAX_ROUNDS + 1)]
    #: By side, round and level: battles that came to that level then, less those that left it.
    hull_changes: Annotated[Wholes, (2, MAX_ROUNDS + 1, HULL_LEVELS + 1)]
    mounts: Annotated[Rows[MountScore], MAX_SHIPS * MAX_MOUNTS]
    #: By ship, in a ruleset whose marines shoot.
    marines: Annotated[Rows[MountScore], MAX_SHIPS]

    event_count: int
    events: Annotated[Rows[Event], MAX_EVENTS_A_ROUND]


def note(
    referee: Referee, kind: int, ship: int, target: int, mount: int, facts: tuple[int, ...]
) -> None:
    """Log an event, if this battle is being replayed. There are one to eight facts."""
    if referee.logging and referee.event_count < MAX_EVENTS_A_ROUND:
        event = referee.events[referee.event_count]
        event.kind, event.ship, event.target, event.mount = kind, ship, target, mount
        for index in range(len(facts)):
            event.facts[index] = facts[index]
        referee.event_count += 1


def open_battle(referee: Referee, ships: Rows[V], dice: Roller, round_limit: int) -> None:
    """Call once the ships stand at their start."""
    referee.in_progress = True
    referee.rounds_played = 0
    referee.round_limit = set_or_drawn(dice, round_limit, CHANCE_ROUNDS[0], CHANCE_ROUNDS[1])
    for index in range(len(ships)):
        referee.known_fate[index] = FIGHTING
    for side in range(2):
        hull = _side_hull(ships, side)
        referee.starting_hull[side] = referee.hull_now[side] = hull
        referee.hull_changes[side, 0, _hull_level(referee, side)] += 1


def next_round(referee: Referee) -> bool:
    if not referee.in_progress or referee.allowance == 0:
        return False
    referee.allowance -= 1
    referee.rounds_played += 1
    return True


def meet_fates(referee: Referee, ships: Rows[V], event_kind: int) -> None:
    """Each ship's next fate takes effect, and is logged if it is news."""
    for index in range(len(ships)):
        ship = ships[index]
        if ship.next_fate != ship.fate:
            ship.fate = ship.next_fate
            note(referee, event_kind, index, NOBODY, NOBODY, (ship.fate,))


def close_round(referee: Referee, ships: Rows[V]) -> None:
    """Call once the round's fates are settled."""
    for side in range(2):
        hull = _side_hull(ships, side)
        if hull != referee.hull_now[side]:
            referee.hull_changes[side, referee.rounds_played, _hull_level(referee, side)] -= 1
            referee.hull_now[side] = hull
            referee.hull_changes[side, referee.rounds_played, _hull_level(referee, side)] += 1
    anyone_left = False
    for index in range(len(ships)):
        ship = ships[index]
        if ship.fate != referee.known_fate[index]:
            anyone_left = True
            referee.known_fate[index] = ship.fate
            if ship.fate >= SUNK:
                referee.last_loss[ship.side] = ship.fate
    if anyone_left:
        _judge(referee, ships)
    if referee.in_progress and referee.rounds_played >= referee.round_limit:
        _close_battle(referee, ships, DRAW, ROUND_LIMIT)


def _judge(referee: Referee, ships: Rows[V]) -> None:
    """A side is beaten when all its ships are, or when it quits the field having lost more."""
    a_fighting, a_escaped, a_lost = _muster(ships, 0)
    b_fighting, b_escaped, b_lost = _muster(ships, 1)
    if a_fighting and b_fighting:
        return
    a_beaten = a_fighting == 0 and (a_escaped == 0 or a_lost > b_lost)
    b_beaten = b_fighting == 0 and (b_escaped == 0 or b_lost > a_lost)
    if a_beaten == b_beaten:
        _close_battle(referee, ships, DRAW, BOTH_BEATEN if a_beaten else ESCAPE)
    else:
        loser = 0 if a_beaten else 1
        _close_battle(referee, ships, 1 - loser, referee.last_loss[loser])


def _muster(ships: Rows[V], side: int) -> tuple[int, int, int]:
    fighting = escaped = lost = 0
    for index in range(len(ships)):
        ship = ships[index]
        if ship.side == side:
            fighting += ship.fate == FIGHTING
            escaped += ship.fate == ESCAPED
            lost += ship.fate >= SUNK
    return fighting, escaped, lost


def _close_battle(referee: Referee, ships: Rows[V], winner: int, ending: int) -> None:
    referee.in_progress = False
    referee.winner = winner
    referee.endings[winner, ending] += 1
    referee.lengths[winner, referee.rounds_played] += 1
    first = referee.examples[winner, referee.rounds_played]
    if first == 0 or referee.number < first:
        referee.examples[winner, referee.rounds_played] = referee.number + 1
    for index in range(len(ships)):
        referee.fates[index, ships[index].fate] += 1


def _side_hull(ships: Rows[V], side: int) -> int:
    hull = 0
    for index in range(len(ships)):
        if ships[index].side == side:
            hull += max(0, ships[index].hull)
    return hull


def _hull_level(referee: Referee, side: int) -> int:
    start = referee.starting_hull[side]
    hull: int = min(referee.hull_now[side], start)
    if start > HULL_LEVELS:
        hull = (hull * HULL_LEVELS + start - 1) // start
    return hull
