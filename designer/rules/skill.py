"""What skill costs, to engage and by the day. The prices are house values in the yard's table."""

from collections.abc import Iterable
from dataclasses import dataclass

from designer.model.catalogue import Catalogue
from designer.model.design import Person
from designer.model.findings import Stat, Step
from designer.rules.common import YARD
from designer.rules.working import merged


@dataclass(frozen=True)
class Skill:
    """Some of a crew who are better or worse than the usual."""

    who: str
    #: Above the usual, or if negative below it. Each ruleset says what a grade is.
    grades: int
    heads: int = 1

    def price(self, catalogue: Catalogue) -> int:
        """What it costs to engage them.

        Each grade costs one price more than the last, since masters are rare.
        """
        yard = catalogue.only(YARD).values
        if self.grades < 0:
            return self.heads * self.grades * yard.whole("skill_saving")
        return self.heads * self.grades * (self.grades + 1) // 2 * yard.whole("skill_price")

    def wage(self, catalogue: Catalogue) -> float:
        """A day, on top of the common wage."""
        return self.heads * max(0, self.grades) * catalogue.only(YARD).values.number("skill_wage")


def own_skill(person: Person, grades: int) -> Skill:
    """The skill that a named person is priced by.

    A player's character is free, and nobody makes a ship cheaper by coming aboard.
    """
    return Skill(person.name, 0 if person.player else max(0, grades))


def priced(catalogue: Catalogue, skills: Iterable[Skill], currency: str) -> tuple[int, list[Step]]:
    """What these skills add to a price, and the working."""
    total, steps = 0, []
    for skill in skills:
        if price := skill.price(catalogue):
            total += price
            key = "skill_price" if price > 0 else "skill_saving"
            text = f"{skill.who}: {abs(price):,} {currency}{'' if price > 0 else ' less'}"
            origin = catalogue.only(YARD).origins[key]
            steps.append(Step(text, origin))
    return total, merged(steps)


def cost_with_skills(
    catalogue: Catalogue, bare: int, working: Iterable[Step], skills: Iterable[Skill], currency: str
) -> Stat:
    """The figure for a cost that is `bare` with the usual crew, once these skills are paid for."""
    for_skill, steps = priced(catalogue, skills, currency)
    total = max(0, bare + for_skill)
    return Stat("cost", "Cost", total, f"{total:,} {currency}", (*working, *steps))
