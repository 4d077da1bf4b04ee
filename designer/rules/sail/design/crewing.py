"""A Sail ship's artillerists. A grade of skill is a point of THAC0."""

from designer.model.design import Design, Mount, Person
from designer.model.values import Values
from designer.rules.facets.crewing import Crewing
from designer.rules.sail.declaration import GENERAL
from designer.rules.skill import Skill, own_skill

#: To lack the skill loses a gauge, which these points of THAC0 would about win back.
_UNSKILLED_GRADES = 3


class SailCrewing(Crewing):
    def person_values(self, person: Person) -> Values:
        return self._values(person.figures)

    def person_skill(self, person: Person) -> Skill:
        return own_skill(person, self._grades(self.person_values(person)))

    def hired_skills(self, design: Design) -> list[Skill]:
        return [self.artillerist(mount) for mount in design.mounts if mount.settings]

    def artillerist(self, mount: Mount) -> Skill:
        """The one who is hired with the engine."""
        values = self._values(mount.settings)
        who = "Artillerist" if values["skilled"] else "Unskilled artillerist"
        return Skill(f"{who} of THAC0 {values['thac0']}", self._grades(values))

    def _values(self, given: Values) -> Values:
        usual = self.catalogue.only(GENERAL).values["thac0"]
        return Values(thac0=given.get("thac0", usual), skilled=given.get("skilled", True))

    def _grades(self, values: Values) -> int:
        better = self.catalogue.only(GENERAL).values.whole("thac0") - values.whole("thac0")
        return better - _UNSKILLED_GRADES * (not values["skilled"])
