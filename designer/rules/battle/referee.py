"""The referee opens each battle, and decides when it is over and who has won."""

from typing import Annotated

from designer.model.engagement import DRAW
from designer.model.tactics import Tactics
from designer.rules.battle.dice import BattleDice, set_or_drawn
from designer.rules.battle.log import LeftTheFight, Log, note
from designer.rules.battle.progress import UNLIMITED, BattleProgress, Standing
from designer.rules.battle.records import Rows, Wholes, rows
from designer.rules.battle.streams import next_below, start_stream
from designer.rules.battle.tally import (
    BOTH_BEATEN,
    ESCAPE,
    ROUND_LIMIT,
    Tally,
    score_battle,
    score_round,
    score_start,
)
from designer.rules.battle.vessel import ESCAPED, FIGHTING, SUNK, V, add_up_modifiers
from designer.rules.common import CHANCE_ROUNDS

#: Each battle draws one of this many tickets for each side, and a plan is written on each.
PLAN_TICKETS = 40


class Briefing:
    """What all the battles of a batch have in common."""

    seed: int
    number: int
    tickets: Annotated[Wholes, (2, PLAN_TICKETS)]
    #: Whether they go on from a position, and how that stood.
    resumed: bool
    start: Annotated[Rows[Standing], 1]


class Referee(Log, Tally, Briefing, BattleProgress):
    pass


def new_referee(seed: int) -> Rows[Referee]:
    referees = rows(Referee, 1)
    referee = referees[0]
    referee.seed, referee.rounds_allowed, referee.steps_allowed = seed, UNLIMITED, UNLIMITED
    return referees


def give_plans(referee: Referee, tactics: Tactics) -> None:
    for side, mixture in enumerate(tactics):
        referee.tickets[side] = [
            plan.number for plan, share in mixture for _ in range(round(share * PLAN_TICKETS))
        ]


def starts_afresh(referee: Referee, number: int) -> bool:
    """Seed the dice and draw the plans for this battle, unless one is under way."""
    if referee.in_progress:
        return False
    referee.number = number
    start_stream(referee.dice[0], referee.seed, number)
    start_stream(referee.whims[0], referee.seed, UNLIMITED + number)
    for side in range(2):
        referee.plan[side] = referee.tickets[side, whim(referee, PLAN_TICKETS)]
    return True


def whim(referee: Referee, count: int) -> int:
    """One of 0 to count − 1, for a captain who has no reason to prefer any."""
    return next_below(referee.whims[0], count)


def open_battle(referee: Referee, ships: Rows[V], dice: BattleDice, round_limit: int) -> None:
    """Start the battle.

    Call once the ships stand at their start.
    """
    referee.in_progress = True
    if referee.resumed:
        start = referee.start[0]
        referee.round_limit = start.round_limit
        referee.rounds_played, referee.step = start.rounds_played, start.step
        referee.last_loss[0], referee.last_loss[1] = start.last_loss[0], start.last_loss[1]
        referee.plan[0], referee.plan[1] = start.plan[0], start.plan[1]
    else:
        least, most = CHANCE_ROUNDS
        referee.round_limit = set_or_drawn(dice, round_limit, least, most, "for the round limit")
        referee.rounds_played = referee.step = 0
    for index in range(len(ships)):
        referee.known_fate[index] = (
            referee.start[0].known_fate[index] if referee.resumed else FIGHTING
        )
    score_start(referee, ships)


def meet_fates(referee: Referee, ships: Rows[V]) -> None:
    """Each ship's next fate takes effect, and is logged if it is news."""
    for index in range(len(ships)):
        ship = ships[index]
        if ship.next_fate != ship.fate:
            ship.fate = ship.next_fate
            note(referee, LeftTheFight(index, ship.fate))


def close_round(referee: Referee, ships: Rows[V]) -> None:
    """Score the round, and end the battle if it is decided.

    Call in a round's last step, once its fates are settled.
    """
    score_round(referee, ships, referee.rounds_played)
    anyone_left, sides_hurt = False, 0
    for index in range(len(ships)):
        ship = ships[index]
        if ship.fate != referee.known_fate[index]:
            anyone_left = True
            referee.known_fate[index] = ship.fate
            if ship.fate >= SUNK:
                referee.last_loss[ship.side] = ship.fate
                sides_hurt |= (not ship.bystander) << ship.side
    if sides_hurt == 0b11 and _only_bystanders_are_left(ships):
        _close_battle(referee, ships, DRAW, BOTH_BEATEN)
    elif anyone_left:
        _judge(referee, ships)
    close_quiet_round(referee, ships)


def close_quiet_round(referee: Referee, ships: Rows[V]) -> None:
    """All of `close_round` that is needed if no ship's hull or fate can have changed."""
    referee.step = 0
    # Only a position can hold modifiers.
    if referee.resumed:
        add_up_modifiers(ships, referee.rounds_played + 1)
    if referee.in_progress and referee.rounds_played >= referee.round_limit:
        _close_battle(referee, ships, DRAW, ROUND_LIMIT)


def _judge(referee: Referee, ships: Rows[V]) -> None:
    """End the battle if a side is out.

    A side is beaten when all its ships are, or when it quits the field having lost more.
    """
    a_fighting, a_escaped, a_lost = _count_fates(ships, 0)
    b_fighting, b_escaped, b_lost = _count_fates(ships, 1)
    if a_fighting and b_fighting:
        return
    a_beaten = a_fighting == 0 and (a_escaped == 0 or a_lost > b_lost)
    b_beaten = b_fighting == 0 and (b_escaped == 0 or b_lost > a_lost)
    if a_beaten == b_beaten:
        _close_battle(referee, ships, DRAW, BOTH_BEATEN if a_beaten else ESCAPE)
    else:
        loser = 0 if a_beaten else 1
        _close_battle(referee, ships, 1 - loser, referee.last_loss[loser])


def _only_bystanders_are_left(ships: Rows[V]) -> bool:
    """Whether every ship that could fight is beaten.

    When the last warships fall together, a ship that could never fight wins nothing.
    """
    left = False
    for index in range(len(ships)):
        left |= ships[index].fate < SUNK and not ships[index].bystander
    return not left


def _count_fates(ships: Rows[V], side: int) -> tuple[int, int, int]:
    fighting = escaped = lost = 0
    for index in range(len(ships)):
        ship = ships[index]
        if ship.side == side:
            fighting += ship.fate == FIGHTING
            escaped += ship.fate == ESCAPED
            lost += ship.fate >= SUNK
    return fighting, escaped, lost


def _close_battle(referee: Referee, ships: Rows[V], winner: int, ending: int) -> None:
    referee.in_progress, referee.winner = False, winner
    score_battle(referee, ships, referee.number, referee.rounds_played, winner, ending)
