"""Sail's rules as a record sheet prints them."""

from designer.model.design import Design, Mount
from designer.model.printed import Grid, Passage
from designer.model.values import Values
from designer.rules.interface import Handbook
from designer.rules.sail.declaration import BANDS, GENERAL, HAND_WEAPONS
from designer.rules.sail.marines import Marines, marines_of
from designer.rules.sail.mechanics import HIGHEST_GAUGE, HORIZON, LOWEST_GAUGE, shown_need
from designer.rules.sail.ship import Emplacement, damage_row


class SailHandbook(Handbook):
    def needs(self, design: Design, mount: Mount) -> list[tuple[str, str]]:
        engine = Emplacement(self.catalogue, mount)
        missile = engine.missile
        at_crew = (
            f"crew {missile.direct}, {'skips' if missile.skips else 'shatters'} {missile.onward}"
        )
        return [
            (
                f"{band.name.capitalize()} {band.start}–{band.end}",
                f"{shown_need(band.needed)}+, "
                + (at_crew if engine.at_crew else f"gauge {band.gauge}"),
            )
            for band in engine.bands()
        ]

    def reload(self, design: Design, mount: Mount) -> int:
        return Emplacement(self.catalogue, mount).load_rounds()

    def shot_tables(self) -> list[Grid]:
        rows = tuple(
            (str(gauge), *(cell or "–" for cell in damage_row(self.catalogue, gauge).values()))
            for gauge in range(LOWEST_GAUGE, HIGHEST_GAUGE + 1)
        )
        return [
            Grid(
                "A hit on d20, then 2d6 in the gauge's row",
                ("Gauge", *map(str, range(2, 13))),
                rows,
                "H: a hull point. R: a point off a random standing mast. C: a spare hand, else a "
                "hand at a random hardpoint of the struck side, else a sailor. E: wrecks the "
                "engine at a random hardpoint of that side, else a hull point.",
            ),
            self._hand_weapons(),
        ]

    def own_tables(self, design: Design) -> list[Grid]:
        damage, hand_weapons = self.shot_tables()
        return [damage, hand_weapons] if marines_of(self.catalogue, design) else [damage]

    def _hand_weapons(self) -> Grid:
        parties = [Marines(self.catalogue, key) for key in self.catalogue.tables[HAND_WEAPONS]]
        needs = (shown_need(band.needed) for band in parties[0].bands())
        heads = (f"{name.capitalize()} {need}+" for name, need in zip(BANDS, needs, strict=True))
        rows = tuple(
            (
                party.entry.name,
                *(f"{band.start}–{band.end}" for band in party.bands()),
                str(party.load_rounds),
                str(party.missile.direct),
            )
            for party in parties
        )
        return Grid(
            "Marines: a d20 each, on any bearing", ("Weapon", *heads, "Load", "Damage"), rows
        )

    def reference(self, scenario: Values) -> list[Passage]:
        general = self.catalogue.only(GENERAL).values
        movement = (
            "The ships lie still at the set range, each showing her set side."
            if scenario.get("anchored")
            else f"Turn up to 60° (120° if under {general['nimble_under_ft']} ft long), then sail "
            "from 1 hex up to her speed. Start from her battle speed: full with the wind on the "
            "quarter, −1 running before it, −2 close-hauled. Scale that by her standing masts, "
            "rounding up, and take 1 off if she lacks any sailors; she always makes 1. She cannot "
            "sail into the wind's eye. Dismasted or without sailors, she keeps her heading and is "
            "blown 1 hex. If two ships make for one hex, both turn but neither moves."
        )
        return [
            Passage(
                "The round",
                "Move; load or fire; suffer; end. All ships take each step together, so effects "
                "are applied only after every shot is rolled. Engines begin loaded.",
            ),
            Passage("Movement", movement),
            Passage(
                "Arcs",
                "An engine fires to its own side, at a target at least 30° off both bow and stern. "
                "A hit falls on her nearer side; a coin picks the side for a shot along her keel.",
            ),
            Passage(
                "Loading",
                "Tick one box of the reload track each round; the engine may fire in the round "
                "after the last. A short crew takes load × full crew ÷ hands, rounded up, plus "
                f"{general['trouble_rounds']}. Haste halves the time, rounded up. Below its least "
                "crew, wrecked or out of shot, it does nothing. Hands do not change engines.",
            ),
            Passage(
                "Effects",
                "Roll the number shown or more on d20; 20 never misses, and 1 never hits. "
                "Then roll 2d6 on the damage table, where each letter is one effect. Empty "
                "hardpoints count in a random pick. A mast falls with its last point.",
            ),
            Passage(
                "Fire at crew",
                f"A hand is AC {general['hand_ac']} and falls to a blow of "
                f"{general['hand_points']} or more. Hit or miss, solid stone skips through "
                f"{general['skip_hexes']} more hexes, and masonry or a bolt shatters over 3. Each "
                f"holds a hand 1 time in {general['hexes_a_hand']}; roll to hit him likewise. The "
                "fallen are spare hands, then drawn by lot from all aboard. With no spare hand, a "
                "C takes a marine if such a lot falls on one. Marines shoot together, at most "
                f"{general['rail_a_hull_point']} for each point of her whole hull.",
            ),
            Passage(
                "Striking",
                "She sinks at 0 hull. She strikes at or below her mark (if she began there, at her "
                "next loss of hull), or when she began armed and has no usable engine left. If "
                f"both fall together, neither wins. She escapes beyond {HORIZON} hexes or, if "
                f"fleeing, after {general['escape_rounds']} rounds without being fired on.",
            ),
        ]
