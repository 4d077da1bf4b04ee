"""Steel's rules as a record sheet prints them."""

from designer.model.design import Mount
from designer.model.printed import Figures, Grid, Passage, SheetShip
from designer.model.values import Values
from designer.model.words import counted
from designer.rules.facets.handbook import Handbook
from designer.rules.steel import mechanics
from designer.rules.steel.declaration import (
    ARMOURS,
    BANDS,
    COMPONENTS,
    GENERAL,
    NON_PENETRATING,
)
from designer.rules.steel.design.ship import armour_key, band_spans, bore
from designer.rules.steel.effects import effects_in_words, entries_by_roll
from designer.rules.steel.reference import passages
from designer.rules.steel.sheet_figures import guns_left, sheet_figures


class SteelHandbook(Handbook):
    told_keys = ("guns",)

    def figures(self, ship: SheetShip) -> Figures:
        return sheet_figures(self.catalogue, ship)

    def details(self, ship: SheetShip, mount: Mount) -> list[str]:
        gun = self.catalogue.weapons[mount.weapon]
        return [
            f"{guns_left(self.catalogue, ship, mount)}×{bore(gun)}",
            f"{counted(gun.values.number('rate'), 'die', 'dice')} a gun",
            f"AP {gun.values['ap']}, damage {gun.values['damage']}",
        ]

    def needs(self, ship: SheetShip, mount: Mount) -> list[tuple[str, str]]:
        """The roll depends on the target, so it is given for each target score that a hull has."""
        gun, scores = self.catalogue.weapons[mount.weapon], self._target_scores()

        def need(band: int) -> str:
            rolls = "/".join(str(mechanics.roll_needed(n, band, False, False)) for n in scores)
            return f"{rolls}+, {ARMOURS[armour_key(gun, band)]}"

        return [
            (f"{BANDS[band].capitalize()} {start}–{end}", need(band))
            for band, (start, end) in enumerate(band_spans(gun))
        ]

    def reload(self, ship: SheetShip, mount: Mount) -> int:
        return 0

    def shot_tables(self) -> list[Grid]:
        general = self.catalogue.only(GENERAL).values
        scores = "/".join(map(str, self._target_scores()))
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
                "If her armour stopped every hit",
                ("d6", "Hit", "Effect"),
                self._rows(NON_PENETRATING),
                f"A gun's rolls are for target scores {scores}. Save each point of damage "
                "on d6 + the named armour at or above AP, or on a 6. Halve the dice, rounded up, "
                "until the target is hit.",
            ),
        ]

    def reference(self, scenario: Values) -> list[Passage]:
        return passages(self.catalogue, scenario)

    def _target_scores(self) -> list[int]:
        return sorted({hull.values.whole("target_score") for hull in self.catalogue.hulls.values()})

    def _rows(self, table: str) -> tuple[tuple[str, ...], ...]:
        return tuple(
            (
                f"{roll}{'+' * (roll == mechanics.WORST_COMPONENT)}",
                entry.name,
                effects_in_words(entry),
            )
            for roll, entry in entries_by_roll(self.catalogue, table).items()
        )
