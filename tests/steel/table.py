"""A Steel battle laid out for a test, and played as plain Python."""

from designer.model.condition import Combatant
from designer.rules.battle.log import take_events
from designer.rules.battle.referee import new_referee
from designer.rules.registry import stock_rulebook
from designer.rules.steel.battle import rounds
from tests.support.dice import Script, Seeded
from tests.support.ships import design, engagement

STEEL = stock_rulebook()["steel"]
#: Faces of the component roll that come to 2, which does nothing more.
HARMLESS = (1, 1)


def ship(hull="battleship", **keys):
    return design(hull, ruleset="steel", **keys)


def guns(weapon, count):
    return {"weapon": weapon, "guns": count}


def damaged(fresh, **losses):
    return Combatant(fresh, losses)


#: One profile: 4 dice, AP 10, damage 3, reach 105.
GUNSHIP = ship(name="Gunship", fore=["15-inch", "15-inch"])


class Table:
    """Unless told otherwise, the range is held at 50 cm and has been found."""

    def __init__(self, a, b, rules=STEEL, **scenario):
        self.rules = rules
        usual = {"anchored": True, "range": 50, "range_found": True}
        self.engagement = engagement(a, b, **usual | scenario)
        self.battle = rules.combat.prepare(self.engagement)
        self.ships = self.battle.ships
        self.referee = new_referee(0)[0]
        self.referee.logging = True
        self.referee.whole_rounds = True
        rounds.begin(self.battle, Seeded(), self.referee)

    def play(self, step, *faces, args=(), **answers):
        """Run a step, which must roll exactly these faces. Gives what the log says of it."""
        dice, self.referee.event_count = Script(*faces, **answers), 0
        step(self.battle, dice, self.referee, *args)
        assert not dice.faces
        events = take_events(self.referee)
        return [line.text for line in self.rules.combat.narrate(self.engagement, events)]

    def fire(self, *faces, by=0, **answers):
        return self.play(rounds.fire, *faces, args=(by,), **answers)

    def activate(self, *faces, index=0, **answers):
        def both_halves(*args):
            rounds.manoeuvre(*args)
            rounds.fire_and_repair(*args)

        return self.play(both_halves, *faces, args=(index,), **answers)

    def state(self, index):
        return self.rules.combat.states(self.engagement, self.battle)[index]

    def losses(self, index):
        return self.state(index).losses


def under_way(a, b, distance=50, heading_a="port", **scenario):
    return Table(a, b, anchored=False, range=distance, heading_a=heading_a, **scenario)
