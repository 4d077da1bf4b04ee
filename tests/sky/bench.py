"""Sky ships, and a battle whose steps a test runs as plain Python."""

from designer.rules.battle.log import take_events
from designer.rules.battle.referee import new_referee
from designer.rules.registry import stock_rulebook
from designer.rules.sky.battle import rounds
from designer.rules.sky.battle.criticals import set_blow, suffer_critical, tend_fire
from designer.rules.sky.captain.firepower import take_stock
from designer.rules.sky.mechanics import IMPACT
from tests.support.dice import Script, Seeded
from tests.support.ships import design, engagement

SKY = stock_rulebook()["sky"]
CANNON = "small-cannon"


def ship(hull="medium", **keys):
    return design(hull, ruleset="sky", **keys)


def gunboat(hull="medium", **keys):
    return ship(hull, **{"fore": [CANNON], **keys})


class Bench:
    """Two sides, at close range and holding still. `a` and `b` lead them."""

    def __init__(self, a=None, b=None, **scenario):
        scenario = {"range": "close", **scenario}
        self.engagement = engagement(a or gunboat(name="A"), b or gunboat(name="B"), **scenario)
        self.battle = SKY.combat.prepare(self.engagement)
        self.referee = new_referee(0)[0]
        self.referee.logging = True
        first_of_b = len(self.engagement.sides[0])
        self.a, self.b = self.battle.ships[0], self.battle.ships[first_of_b]
        rounds.begin(self.battle, Seeded(), self.referee)
        self._log = []
        self.open_round()
        self.a.mark = first_of_b
        self.b.mark = 0

    def do(self, step, *arguments, dice=(), **answers):
        """Run a step, which must roll exactly these dice."""
        script = Script(*dice, **answers)
        result = step(self.battle, script, self.referee, *arguments)
        take_stock(self.battle)
        assert not script.faces, "dice were left unrolled"
        return result

    def open_round(self):
        for index in range(len(self.battle.ships)):
            if self.battle.ships[index].fire:
                self.do(rounds.tell_off_fire_teams, index)
        rounds.open_round(self.battle, self.referee)

    def burn(self, *dice):
        self.do(tend_fire, 1, dice=dice)

    def fire(self, *dice, index=0):
        self.do(rounds.attack, index, dice=dice)

    def firing(self, index=0, **answers):
        """Which of her weapons attack, counted in the design's order. Every roll is a 1."""

        class Ones(Script):
            def roll(self, sides):
                return 1

        craft = self.battle.ships[index]
        scores = [self.referee.sources[n] for n in range(craft.first_gun, craft.end_gun)]
        before = [score.shots for score in scores]
        rounds.attack(self.battle, Ones(**answers), self.referee, index)
        return [n for n, score in enumerate(scores) for _ in range(score.shots - before[n])]

    def critical(self, *dice, rolled=10, most=20, kind=IMPACT):
        """A critical on `b`, whose ordinary damage is left out."""
        set_blow(self.battle.air[0].blow[0], 1, rolled, most, kind, self.b.resistance)
        self.do(suffer_critical, True, dice=dice)

    def end(self):
        rounds.end(self.battle, self.referee)

    @property
    def band(self):
        return self.battle.gaps[1].band

    @property
    def log(self):
        self._log += SKY.combat.narrate(self.engagement, take_events(self.referee))
        return [line.text for line in self._log]
