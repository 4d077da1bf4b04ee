"""Sky's rules as a record sheet prints them."""

from designer.model.catalogue import Catalogue
from designer.model.condition import mount_track
from designer.model.design import Mount
from designer.model.printed import Figures, Grid, Passage, SheetShip
from designer.model.values import Values
from designer.model.words import counted, signed
from designer.rules.facets.handbook import Handbook
from designer.rules.sky.declaration import (
    BANDS,
    CRITICALS,
    EFFECTS,
    GENERAL,
    JOBS,
    MATERIALS,
    TABLE_COUNT,
    TABLE_DIE,
)
from designer.rules.sky.design.ship import Emplacement
from designer.rules.sky.design.upkeep import READY_SHOT
from designer.rules.sky.mechanics import CLOSE, average_damage
from designer.rules.sky.reference import passages
from designer.rules.sky.sheet_figures import Readiness, sheet_figures


def critical_result(catalogue: Catalogue, table: int, face: int) -> str:
    if face == TABLE_DIE:
        return "Roll twice, from the first" if table == TABLE_COUNT - 1 else "Roll on the next"
    values = list(catalogue.tables[CRITICALS].values())[table].values
    effect = values.text(f"roll_{face}")
    if effect == "crew":
        return f"{values['crew_percent']}% of the crew"
    if effect in (*JOBS, "weapon"):
        return f"{EFFECTS[effect]}, {counted(values.whole('part_hits'), 'hit')}"
    return EFFECTS[effect]


class SkyHandbook(Handbook):
    def figures(self, ship: SheetShip) -> Figures:
        return sheet_figures(self.catalogue, ship)

    def details(self, ship: SheetShip, mount: Mount) -> list[str]:
        now = Readiness(self.catalogue, ship)
        gun = Emplacement(now.craft, mount)
        last = "one shot left" if ship.left(mount_track(mount, READY_SHOT), 1) else "no shot"
        return [
            f"{gun.damage} {gun.damage_type}"
            if ship.scenario.get("average_damage")
            else gun.damage_type,
            "shot falls" if gun.kind.flag("gravity") else "",
            "" if now.works("ammo_store") else last,
        ]

    def needs(self, ship: SheetShip, mount: Mount) -> list[tuple[str, str]]:
        now = Readiness(self.catalogue, ship)
        gun = Emplacement(now.craft, mount)
        dice, average = gun.damage, ship.scenario.get("average_damage")
        damage = max(0, average_damage(dice.count, dice.sides, dice.bonus)) if average else dice
        text = f"d20{signed(now.to_hit(gun))}, {damage}"
        return [(band.capitalize(), text) for band in BANDS[CLOSE : gun.reach + 1]]

    def reload(self, ship: SheetShip, mount: Mount) -> int:
        return 0

    def shot_tables(self) -> list[Grid]:
        rows = tuple(
            (str(face), *(critical_result(self.catalogue, n, face) for n in range(TABLE_COUNT)))
            for face in range(1, TABLE_DIE + 1)
        )
        heads = (
            f"d{TABLE_DIE}",
            *(entry.name for entry in self.catalogue.tables[CRITICALS].values()),
        )
        burning = ", ".join(
            f"{entry.name.lower()} from table {entry.values['burns_from']}"
            for entry in self.catalogue.tables[MATERIALS].values()
            if entry.values["burns_from"]
        )
        note = (
            "People hit take the weapon's whole roll. Maximum damage replaces the roll; by fire "
            f"it ignites a hull that burns ({burning or 'none does'}), as does lightning from "
            f"table {self.catalogue.only(GENERAL).values['lightning_from']}."
        )
        return [Grid(f"A critical: take the damage, then roll d{TABLE_DIE}", heads, rows, note)]

    def reference(self, scenario: Values) -> list[Passage]:
        return passages(self.catalogue.only(GENERAL).values, scenario)
