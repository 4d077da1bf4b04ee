"""A Steel ship's crew. A grade of skill is a row of the table of crews.

No one person's skill counts among so many, so her named people have no figures.
"""

from designer.model.design import Design, Person
from designer.model.values import NO_VALUES, Values
from designer.rules.facets.crewing import Crewing
from designer.rules.skill import Skill, own_skill
from designer.rules.steel.declaration import CREWS, USUAL_CREW
from designer.rules.steel.design.ship import crew_of


class SteelCrewing(Crewing):
    def person_values(self, person: Person) -> Values:
        return NO_VALUES

    def person_skill(self, person: Person) -> Skill:
        return own_skill(person, 0)

    def hired_skills(self, design: Design) -> list[Skill]:
        crew, ranks = crew_of(self.catalogue, design), list(self.catalogue.tables[CREWS])
        hands = self.catalogue.hulls[design.hull].values.whole("crew")
        grades = ranks.index(crew.id) - ranks.index(USUAL_CREW)
        return [Skill(f"{hands:,} {crew.name.lower()} hands", grades, hands)]
