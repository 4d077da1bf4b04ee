"""Which of a Sky ship's weapons bear which way, for battles, damage curves and drawings alike."""

from functools import cache, partial

from designer.model.design import AFT, PORT, STARBOARD
from designer.rules.arcs import arcs_where

#: The way that a weapon faces, or that an enemy lies.
TO_PORT, TO_STARBOARD, AHEAD, ASTERN = WAYS = range(4)
_FACINGS = {PORT: TO_PORT, STARBOARD: TO_STARBOARD, AFT: ASTERN}


def facing_of(position: str) -> int:
    """A weapon in a position that Sky lacks, fought all the same, faces ahead."""
    return _FACINGS.get(position, AHEAD)


def covers(facing: int, ahead: float, starboard: float) -> bool:
    """Whether a weapon bears on a point. An end covers half the circle, and a side a quarter."""
    if facing >= AHEAD:
        return ahead >= 0 if facing == AHEAD else ahead <= 0
    return (starboard if facing == TO_STARBOARD else -starboard) >= abs(ahead)


def bears(facing: int, lies: int) -> bool:
    """Whether a weapon bears on an enemy who lies dead ahead, dead astern or abeam."""
    ahead = int(lies == AHEAD) - int(lies == ASTERN)
    return covers(facing, ahead, int(lies == TO_STARBOARD) - int(lies == TO_PORT))


@cache
def drawn_arcs(position: str) -> tuple[tuple[float, float], ...]:
    return arcs_where(partial(covers, facing_of(position)))
