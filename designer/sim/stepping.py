"""One battle as plain Python, a step at a time. It needs no compiler, and can ask people."""

from designer.model.engagement import Engagement, Position
from designer.model.pictures import Line
from designer.model.tactics import Tactics
from designer.rules.battle.dice import BattleDice, SeededDice
from designer.rules.battle.log import take_events
from designer.rules.battle.records import Battle
from designer.rules.battle.referee import give_plans, new_referee
from designer.rules.interface import Ruleset


class SteppedBattle:
    """A battle that is played a step at a time.

    Left to its own dice, it is the batch's fight of the same seed and number.
    """

    def __init__(self, rules: Ruleset, engagement: Engagement, battle: Battle) -> None:
        """Take charge of a battle.

        `battle` is the engagement's own, as studied. Call `begin` or `resume` next.
        """
        self.rules, self.engagement, self.battle = rules, engagement, battle
        self.referee = new_referee(0)[0]
        self.referee.logging = True
        self.own_dice = SeededDice(self.referee.dice[0])

    def begin(self, tactics: Tactics, seed: int, number: int) -> None:
        if self.engagement.position:
            self.resume(self.engagement.position)
        give_plans(self.referee, tactics)
        self.referee.seed, self.referee.in_progress = seed, False
        self._play(None, number, steps=0)

    def resume(self, position: Position) -> None:
        self.referee.event_count = 0
        self.rules.combat.resume(self.battle, self.referee, position)

    @property
    def is_over(self) -> bool:
        return not self.referee.in_progress

    def step(self, dice: BattleDice | None = None) -> list[Line]:
        """Play the next step, and say what happened in it."""
        assert not self.is_over
        self._play(dice, self.referee.number, steps=1)
        return self.rules.combat.narrate(self.engagement, take_events(self.referee))

    def position(self) -> Position:
        return self.rules.combat.position(self.battle, self.referee)

    def _play(self, dice: BattleDice | None, number: int, steps: int) -> None:
        self.referee.steps_allowed = steps
        self.rules.combat.play(self.battle, dice or self.own_dice, self.referee, number)
