"""Sky's rules as a record sheet prints them."""

from designer.model.catalogue import Catalogue
from designer.model.design import Design, Mount
from designer.model.printed import Grid, Passage
from designer.model.values import Values
from designer.model.words import counted, signed
from designer.rules.interface import Handbook
from designer.rules.sky.declaration import (
    BANDS,
    CRITICALS,
    EFFECTS,
    GENERAL,
    JOBS,
    MATERIALS,
    SKY,
    TABLE_COUNT,
    TABLE_DIE,
)
from designer.rules.sky.mechanics import CLOSE
from designer.rules.sky.ship import Craft, Emplacement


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
    def needs(self, design: Design, mount: Mount) -> list[tuple[str, str]]:
        gun = Emplacement(Craft(self.catalogue, design), mount)
        text = f"d20{signed(gun.bonus)}, {gun.damage}{' fire' if gun.has_pots else ''}"
        return [(band.capitalize(), text) for band in BANDS[CLOSE : gun.reach + 1]]

    def reload(self, design: Design, mount: Mount) -> int:
        return 0

    def shot_tables(self) -> list[Grid]:
        rows = tuple(
            (str(face), *(critical_result(self.catalogue, n, face) for n in range(TABLE_COUNT)))
            for face in range(1, TABLE_DIE + 1)
        )
        heads = ("d8", *(entry.name for entry in self.catalogue.tables[CRITICALS].values()))
        burning = ", ".join(
            f"{entry.name.lower()} from table {entry.values['burns_from']}"
            for entry in self.catalogue.tables[MATERIALS].values()
            if entry.values["burns_from"]
        )
        note = (
            "People struck take the weapon's whole roll. Maximum damage by fire ignites a hull "
            f"that burns ({burning or 'none does'}), as does lightning from table "
            f"{self.catalogue.only(GENERAL).values['lightning_from']}."
        )
        return [Grid("A critical: take the damage, then roll d8", heads, rows, note)]

    def reference(self, scenario: Values) -> list[Passage]:
        general = self.catalogue.only(GENERAL).values
        passages = [
            Passage(
                "The round",
                "Tell off fire teams. Roll d20 + initiative, and ties again. Declare moves; settle "
                "blocks and strafes. In order of initiative: strafers attack, all move, the rest "
                "attack. Damage counts at once. Last, fires burn.",
            ),
            Passage("Movement", _HOLDING if scenario.get("anchored") else _MOVING),
            Passage("Arcs", _ARCS if scenario.get("facings", True) else _NO_ARCS),
            Passage(
                "Attacks",
                "A weapon attacks once a round, in its band or any nearer. d20 + level must reach "
                "the armour class; any 20 is a critical hit. Take resistance off the "
                "damage. At a lower ship it needs cover below, or falling shot beyond close range.",
            ),
            Passage(
                "Parts and crew",
                "No steering: no climb, dive, block or dog-tail, and every contest is lost. No "
                "propulsion: no change of range, no ram. No ammo store: one more shot each. No "
                f"captain: his level is lost. A volatile part explodes 1 hit in "
                f"{general['explodes_one_in']}, for d{general['blast_die']} a size class; ammo for "
                "twice the weapon's damage and a critical. Half crew or fewer: "
                f"−{general['short_penalty']}; a tenth: −{general['skeleton_penalty']}.",
            ),
            Passage(
                "Fire",
                "It burns for d4, d6, d8, d10, d12, d20, then d20 and a critical, past resistance. "
                "It grows a step with each critical and each round unfought; each team lowers it "
                "one die instead. At its worst, a critical adds d20 and another critical.",
            ),
            Passage(
                "The end",
                "She is out once her hit points or her crew are gone, or when neither weapon nor "
                "ram could hurt an enemy. If both sides go out together, neither wins.",
            ),
        ]
        options = [
            f"{field.label}: {field.help}"
            for field in SKY.scenario_fields
            if field.group and field.default is False and scenario.get(field.key)
        ]
        return passages + ([Passage("Optional rules", " ".join(options))] if options else [])


_HOLDING = "The ships hold their range and altitude. Nobody blocks, strafes, dog-tails or rams."
_MOVING = (
    "Change range and altitude together, each in her hull's time, or make one other move. A "
    "contest is d20 + agility each, ties again. Block: if she wins, the mover gives up or takes "
    "double attacks. Strafe: win to attack before moving. Dog-tail: at close range, spend her "
    "rounds and win; the same shakes off a pursuer. Ram: at the nearest band and one altitude, "
    "roll to hit; each takes the other's hit points less resistance × prow, halved on a d20 under "
    "her agility."
)
_ARCS = (
    "She brings her fore and aft weapons and one broadside to bear on her quarry; the other "
    "broadside bears on any other enemy. A dog-tailer sits astern or ahead, and only that end's "
    "weapons bear on her."
)
_NO_ARCS = "Every weapon bears. At a dog-tailer she makes two thirds of her attacks, rounded down."
