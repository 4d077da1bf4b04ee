"""The facet that rates a ship's people."""

from abc import ABC, abstractmethod

from designer.model.design import Design, Person
from designer.model.values import Values
from designer.rules.facets.facet import Facet
from designer.rules.skill import Skill


class Crewing(Facet, ABC):
    """How skilled her people and her hired hands are. Posts make no difference to the price."""

    @abstractmethod
    def person_values(self, person: Person) -> Values:
        """The value of each of a person's fields, with the defaults worked out."""

    @abstractmethod
    def person_skill(self, person: Person) -> Skill: ...

    @abstractmethod
    def hired_skills(self, design: Design) -> list[Skill]:
        """The skills of the hands who have no name."""

    def skills(self, design: Design) -> list[Skill]:
        return [*self.hired_skills(design), *map(self.person_skill, design.company)]
