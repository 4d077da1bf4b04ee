"""A Sky ship's captain, crew and gunners. A grade of skill is a level."""

from designer.model.design import Design, Mount, Person
from designer.model.values import Values
from designer.model.words import counted
from designer.rules.facets.crewing import Crewing
from designer.rules.skill import Skill, own_skill
from designer.rules.sky.declaration import USUAL_LEVEL
from designer.rules.sky.design.ship import Craft, person_values


class SkyCrewing(Crewing):
    def person_values(self, person: Person) -> Values:
        return person_values(person)

    def person_skill(self, person: Person) -> Skill:
        values = person_values(person)
        return own_skill(person, max(values.whole("level"), values.whole("modifier")) - USUAL_LEVEL)

    def hired_skills(self, design: Design) -> list[Skill]:
        hands = Craft(self.catalogue, design).hands
        crew, captain = (
            int(design.settings.get(key, USUAL_LEVEL)) for key in ("crew_level", "captain_level")
        )
        return [
            Skill(f"{counted(hands, 'hand')} of level {crew}", crew - USUAL_LEVEL, hands),
            Skill(f"Captain of level {captain}", captain - USUAL_LEVEL),
            *(gunner(mount) for mount in design.mounts if "crew_level" in mount.settings),
        ]


def gunner(mount: Mount) -> Skill:
    """The one who is hired for a weapon with a level of its own."""
    level = int(mount.settings.get("crew_level", USUAL_LEVEL))
    return Skill(f"Gunner of level {level}", max(0, level - USUAL_LEVEL))
