"""Steel's rules as a record sheet prints them."""

from designer.model.design import Design, Mount
from designer.model.printed import Grid, Passage
from designer.model.values import Values
from designer.rules.interface import Handbook
from designer.rules.steel import mechanics
from designer.rules.steel.declaration import (
    ARMOURS,
    BANDS,
    COMPONENTS,
    CREWS,
    GENERAL,
    NON_PENETRATING,
)
from designer.rules.steel.effects import effects_in_words, entries_by_roll
from designer.rules.steel.ship import armour_key, band_spans


class SteelHandbook(Handbook):
    def needs(self, design: Design, mount: Mount) -> list[tuple[str, str]]:
        """The roll depends on the target, so it is given for target scores 4, 5 and 6."""
        gun = self.catalogue.weapons[mount.weapon]

        def rolls(band: int) -> str:
            return "/".join(str(mechanics.roll_needed(n, band, False, False)) for n in (4, 5, 6))

        return [
            (
                f"{BANDS[band].capitalize()} {start}–{end}",
                f"{rolls(band)}+, {ARMOURS[armour_key(gun, band)]}",
            )
            for band, (start, end) in enumerate(band_spans(gun))
        ]

    def reload(self, design: Design, mount: Mount) -> int:
        return 0

    def shot_tables(self) -> list[Grid]:
        general = self.catalogue.only(GENERAL).values
        return [
            Grid(
                "Component damage: one roll for a salvo that cost any hull",
                ("2d6", "Hit", "Effect"),
                self._rows(COMPONENTS),
                f"Add 1 for {general['worse_hits']} or more hits, or 2 for {general['worst_hits']} "
                "or more, saved or not. A main mount is one of her heaviest working calibre; a "
                f"light gun is of {general['light_calibre']} inches or less. Pick by lot.",
            ),
            Grid(
                "Non-penetrating hit: one roll when her armour stopped every hit of a salvo",
                ("d6", "Hit", "Effect"),
                self._rows(NON_PENETRATING),
                "A gun's three rolls are for target scores 4, 5 and 6. Save each point of damage "
                "on d6 + the named armour at or above AP, or on a 6. Halve the dice, rounded up, "
                "until the target is hit.",
            ),
        ]

    def reference(self, scenario: Values) -> list[Passage]:
        movement = (
            "All ships hold the set range, broadside on, and make no smoke. That alone does not "
            "make them dead in the water."
            if scenario.get("anchored")
            else "Turn up to 45°, less 15° for each steering box lost, then steam from half to all "
            "of her speed. Each engine box lost takes off a third of it; round up. She may then "
            "spend a smoke screen, which lasts until she next activates."
        )
        crews = ", ".join(
            f"{crew.name.lower()} {crew.values['repair_need']}+"
            for crew in self.catalogue.tables[CREWS].values()
        )
        return [
            Passage(
                "The turn",
                "Draw lots for the first side; the sides then activate a ship each in turn. She "
                "moves, may make smoke, fires, and controls damage. Damage counts at once.",
            ),
            Passage("Movement", movement),
            Passage(
                "Arcs",
                "The front and rear arcs each span 90°, centred on her keel; the rest is "
                "broadside. Fore guns fire to the front and both sides, aft guns to the rear and "
                "both sides, centre guns to both sides, and the others to their own side.",
            ),
            Passage(
                "To hit",
                "Roll each profile's dice against the target score; a mount lists the rolls for "
                "scores 4/5/6. Score +1 at extreme range, +1 if either ship is in smoke, −1 at "
                "short range, −1 if the target is stopped; never under 2 or over 6. Roll "
                "half the dice, rounded up, until a salvo of hers has hit that target, and always "
                "once her fire control is gone. Lost guns take their share of the dice with them.",
            ),
            Passage(
                "Armour",
                "Multiply hits by damage, and roll that many d6. Each that reaches AP less armour "
                "saves a point, and so does any 6. Any other costs a hull point. Use the armour "
                "that the gun's row names for the range.",
            ),
            Passage(
                "Damage control",
                f"Roll a d6 for each fire, and one if she is dead in the water: {crews}; 1 more "
                "(at most 6) with half her parties or fewer; no roll with none. A fire that is not "
                "put out burns a hull point. With no engine box left she is stopped for good.",
            ),
            Passage(
                "The end",
                "Losing her last hull point or gun beats her. A fleeing ship escapes once every "
                f"enemy is more than {mechanics.HORIZON} cm away.",
            ),
        ]

    def _rows(self, table: str) -> tuple[tuple[str, ...], ...]:
        return tuple(
            (
                f"{roll}{'+' * (roll == mechanics.WORST_COMPONENT)}",
                entry.name,
                effects_in_words(entry),
            )
            for roll, entry in entries_by_roll(self.catalogue, table).items()
        )
