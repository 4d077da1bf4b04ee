"""How far a battle has got. It can stop before any step of a round, and go on from there."""

from typing import Annotated

from designer.model.engagement import DRAW, MAX_ROUNDS
from designer.rules.battle.records import ANY_BITS, Rows, Span, Wholes, stored
from designer.rules.battle.streams import Stream
from designer.rules.battle.vessel import A_FATE, MAX_SHIPS

UNLIMITED = 2**62
#: Every round ends with the step of this number, which closes it.
LAST_STEP = 1000


@stored
class Standing:
    """The referee's part of a position."""

    in_progress: bool
    winner: Annotated[int, Span(0, DRAW)]
    round_limit: Annotated[int, Span(1, MAX_ROUNDS)]
    #: The round under way counts as played.
    rounds_played: Annotated[int, Span(0, MAX_ROUNDS)]
    #: The first step of the round that is still to come; 0 between rounds.
    step: Annotated[int, Span(0, LAST_STEP)]
    #: The fate of the last ship that each side lost.
    last_loss: Annotated[Wholes, 2, A_FATE]
    #: Each ship's fate when the last round closed.
    known_fate: Annotated[Wholes, MAX_SHIPS, A_FATE]
    #: What each side's captains have settled on, by the ruleset's own numbers.
    plan: Annotated[Wholes, 2, ANY_BITS]

    dice: Annotated[Rows[Stream], 1]
    #: Captains toss their coins from a stream of their own, and so never disturb the dice.
    whims: Annotated[Rows[Stream], 1]


class BattleProgress(Standing):
    #: How many more rounds may be begun, and steps taken, before handing back.
    rounds_allowed: int
    steps_allowed: int
    #: This round is played from end to end, so its steps need no counting.
    whole_rounds: bool


def next_round(progress: BattleProgress) -> bool:
    """Whether to play a round, or the rest of one."""
    if not progress.in_progress or progress.steps_allowed == 0:
        return False
    progress.whole_rounds = progress.step == 0 and progress.steps_allowed > LAST_STEP
    if progress.step == 0:
        if progress.rounds_allowed == 0:
            return False
        progress.rounds_allowed -= 1
        progress.rounds_played = min(MAX_ROUNDS, progress.rounds_played + 1)
    return True


def takes_step(progress: BattleProgress, step: int) -> bool:
    """Whether to play this step of the round now. A round numbers its steps upward from 0."""
    if progress.whole_rounds:
        return True
    if step < progress.step or progress.steps_allowed == 0:
        return False
    progress.steps_allowed -= 1
    progress.step = step + 1
    return True
