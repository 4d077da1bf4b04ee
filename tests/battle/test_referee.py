"""Who has won, whatever the ruleset."""

import pytest

from designer.model.engagement import DRAW, Fate
from designer.rules.battle.progress import next_round
from designer.rules.battle.records import fill, rows
from designer.rules.battle.referee import close_round, new_referee, open_battle
from designer.rules.battle.vessel import Vessel
from tests.support.dice import Script

FIGHTS, ESCAPED, SUNK, STRUCK = Fate.FIGHTING, Fate.ESCAPED, Fate.SUNK, Fate.STRUCK


def verdict(a, b, bystander=None):
    """The winner once the ships have these fates, or None if the battle goes on."""
    ships, referee = rows(Vessel, len(a + b)), new_referee(0)[0]
    open_battle(referee, ships, Script(), 10)
    next_round(referee)
    for index, fate in enumerate(a + b):
        fill(ships[index], side=index >= len(a), fate=fate, bystander=index == bystander)
    close_round(referee, ships)
    return None if referee.in_progress else referee.winner


@pytest.mark.parametrize(
    ("a", "b", "winner"),
    [
        ([FIGHTS, SUNK], [FIGHTS], None),
        ([FIGHTS], [STRUCK, SUNK], 0),
        ([SUNK], [STRUCK], DRAW),
        ([ESCAPED], [FIGHTS], DRAW),
        ([ESCAPED, SUNK], [FIGHTS], 1),
        ([ESCAPED, SUNK], [FIGHTS, STRUCK], DRAW),
        ([ESCAPED, SUNK, SUNK], [FIGHTS, STRUCK], 1),
        ([ESCAPED, SUNK], [SUNK, SUNK], 0),
    ],
)
def test_a_side_is_beaten_with_its_last_ship_or_by_quitting_after_greater_losses(a, b, winner):
    assert verdict(a, b) == winner
    assert verdict(b, a) == {0: 1, 1: 0}.get(winner, winner)


def test_a_bystander_wins_nothing_when_the_last_warships_fall_together():
    assert verdict([FIGHTS, SUNK], [STRUCK]) == 0
    assert verdict([FIGHTS, SUNK], [STRUCK], bystander=0) == DRAW
    assert verdict([FIGHTS, FIGHTS], [STRUCK], bystander=0) == 0
