"""Sail's rules as a record sheet prints them."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from designer.model.design import Mount
from designer.model.printed import Figures, Grid, Passage, SheetShip, mount_place
from designer.model.values import Values
from designer.rules.facets.handbook import Handbook
from designer.rules.layout import lay_out
from designer.rules.sail.declaration import BANDS, GENERAL, HAND_WEAPONS
from designer.rules.sail.design.fitting import SailFitting
from designer.rules.sail.design.marines import Marines, marines_of
from designer.rules.sail.design.ship import Emplacement, RangeBand, damage_row, manned
from designer.rules.sail.mechanics import HIGHEST_GAUGE, LOWEST_GAUGE, sailing_speed, shown_need
from designer.rules.sail.reference import DEGREES_AN_EDGE, passages
from designer.rules.sail.sheet_figures import engine_now, sheet_figures


class SailHandbook(Handbook):
    told_keys = ("crew", "shots", "aim")

    def figures(self, ship: SheetShip) -> Figures:
        return sheet_figures(self.catalogue, ship)

    def details(self, ship: SheetShip, mount: Mount) -> list[str]:
        engine = engine_now(self.catalogue, ship, mount)
        placements = lay_out(SailFitting(self.catalogue), ship.design)
        placed = next(each for each in placements if each.mount.id == mount.id)
        hands = f"{engine.crew}/{engine.full_crew} hands, least {engine.kind['least_crew']}"
        return [
            f"hardpoint {_span(placed.start + 1, placed.start + placed.width)}",
            hands,
            "" if engine.load_rounds() else "cannot load",
        ]

    def needs(self, ship: SheetShip, mount: Mount) -> list[tuple[str, str]]:
        engine = Emplacement(self.catalogue, manned(ship.design, mount))
        blow = f", crew {_blow(engine)}" if engine.at_crew else ""
        return [
            (f"{band.name.capitalize()} {band.start}–{band.end}", _need(engine, band) + blow)
            for band in engine.bands()
        ]

    def reload(self, ship: SheetShip, mount: Mount) -> int:
        return engine_now(self.catalogue, ship, mount).load_rounds()

    def points_of_sail(self) -> list[tuple[float, str]]:
        def effect(off_downwind: int) -> str:
            ample = 10
            speed = sailing_speed(ample, off_downwind, 1, 1, False)
            if not speed:
                return "stays put"
            return "full speed" if speed == ample else f"speed −{ample - speed}"

        return [(off * DEGREES_AN_EDGE, effect(off)) for off in range(4)]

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
                "hand at a random hardpoint of the side hit, else a sailor. E: wrecks the "
                "engine at a random hardpoint of that side, else a hull point.",
            ),
            self._hand_weapons(self.catalogue.tables[HAND_WEAPONS]),
        ]

    def own_tables(self, ship: SheetShip) -> list[Grid]:
        tables = [self._engines(ship)] if ship.design.mounts else []
        tables.append(self.shot_tables()[0])
        if marines := marines_of(self.catalogue, ship.design):
            tables.append(self._hand_weapons([marines.entry.id]))
        return tables

    def reference(self, scenario: Values) -> list[Passage]:
        return passages(self.catalogue.only(GENERAL).values, scenario)

    def _engines(self, ship: SheetShip) -> Grid:
        """Engines that are alike share a row."""
        keys: dict[tuple[str, ...], list[str]] = {}
        for mount in ship.design.mounts:
            engine = Emplacement(self.catalogue, manned(ship.design, mount))
            aim = {"aim": "ship" if engine.at_crew else "crew"}
            other = Emplacement(
                self.catalogue, replace(mount, settings=engine.mount.settings.updated(aim))
            )
            needs = {band.name: _need(other, band) for band in other.bands()}
            row = (
                f"crew {_blow(other)}" if other.at_crew else "ship",
                *(needs.get(name, "–") for name in BANDS),
                _loading(engine),
            )
            keys.setdefault(row, []).append(mount_place(ship.design, mount)[1])
        return Grid(
            "The other aim, and loading as hands fall",
            ("Engines", "Aimed at", *map(str.capitalize, BANDS), "Hands → rounds to load"),
            tuple((" ".join(alike), *row) for row, alike in keys.items()),
        )

    def _hand_weapons(self, weapons: Iterable[str]) -> Grid:
        parties = [Marines(self.catalogue, key) for key in weapons]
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


def _need(engine: Emplacement, band: RangeBand) -> str:
    return f"{shown_need(band.needed)}+{'' if engine.at_crew else f', gauge {band.gauge}'}"


def _blow(engine: Emplacement) -> str:
    missile = engine.missile
    return f"{missile.direct}, {'skips' if missile.skips else 'shatters'} {missile.onward}"


def _loading(engine: Emplacement) -> str:
    """Rounds to load for each number of hands down to its least crew: "4→2, 3→4, 2→5"."""
    hands = range(engine.crew, engine.kind.whole("least_crew") - 1, -1)
    alike = ((rounds, list(crews)) for rounds, crews in groupby(hands, engine.load_rounds))
    return ", ".join(f"{_span(crews[-1], crews[0])}→{rounds}" for rounds, crews in alike) or "–"


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"
