"""Between designs and a Sail battle's records: filling them in, and reading losses back."""

from dataclasses import replace

import numpy as np

from designer.model.catalogue import Catalogue
from designer.model.condition import HULL, WRECKED, Combatant, mount_track
from designer.model.design import Design, Mount
from designer.model.dice import Dice
from designer.model.engagement import Engagement
from designer.model.fields import CHANCE
from designer.model.values import Value, Values
from designer.rules.battle.dice import BY_CHANCE, setting
from designer.rules.battle.records import NOBODY, fill, rows
from designer.rules.layout import Placement, lay_out
from designer.rules.orders import ORDERS, orders_in_force
from designer.rules.sail import mechanics
from designer.rules.sail.battle.state import (
    AT_CREW,
    AT_SHIP,
    Damage,
    Engine,
    Lesson,
    Mind,
    Power,
    SailBattle,
    Sea,
    Ship,
    Sighting,
    Sights,
    Study,
)
from designer.rules.sail.crew_odds import Missile, deck_odds
from designer.rules.sail.declaration import COMPASS, EFFECTS, GENERAL
from designer.rules.sail.design.fitting import SailFitting
from designer.rules.sail.design.marines import Marines, marines_of
from designer.rules.sail.design.ship import (
    Emplacement,
    RangeBand,
    damage_row,
    design_values,
    hardpoints,
    manned,
    sharpest_turn,
)
from designer.rules.sail.design.upkeep import HANDS, MARINES, SAILORS, SHOT, SPARE_HANDS, mast_track
from designer.rules.sail.gunnery import mean_hull_damage
from designer.rules.sail.hexes import BOW, NEITHER_SIDE, SIDES


class Preparer:
    """Fills battles' records from one catalogue.

    A search asks for thousands that are much alike, so it remembers each kind of engine and each
    scenario. Threads share it, so a record is remembered only once it is filled.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._general = catalogue.only(GENERAL).values
        self._fitting = SailFitting(catalogue)
        self._engines: dict[tuple[str, Values], tuple[Engine, Sights]] = {}
        self._seas: dict[Values, Sea] = {}

    def battle(self, engagement: Engagement, scenario: Values) -> SailBattle:
        """The records, lacking whatever follows from them. `scenario` has every field filled in."""
        marines = [marines_of(self._catalogue, ship.design) for ship in engagement.ships]
        ship_count = len(engagement.ships)
        source = engine_count = sum(len(ship.design.mounts) for ship in engagement.ships)
        battle = SailBattle(
            sea=rows(Sea, 1),
            ships=rows(Ship, ship_count),
            engines=rows(Engine, engine_count),
            sights=rows(Sights, engine_count + sum(map(bool, marines))),
            sightings=rows(Sighting, ship_count),
            minds=rows(Mind, ship_count),
            power=rows(Power, ship_count),
            studies=rows(Study, ship_count),
            shared_lessons=rows(Lesson, 0),
            shared_tables=np.empty(0, np.int16),
            fresh_sea=rows(Sea, 1),
            fresh_ships=rows(Ship, ship_count),
            fresh_engines=rows(Engine, engine_count),
            fresh_minds=rows(Mind, ship_count),
            fresh_power=rows(Power, ship_count),
        )
        battle.sea[0] = self._sea(scenario)
        number = 0
        for index, combatant in enumerate(engagement.ships):
            ship, side = battle.ships[index], engagement.side_of(index)
            fill(ship, side=side, station=engagement.station_of(index), first_engine=number)
            self._fill_ship(ship, combatant, scenario)
            for placed in lay_out(self._fitting, combatant.design):
                self._fill_engine(battle, index, number, combatant, placed)
                number += 1
            ship.end_engine, battle.studies[index].lessons[:] = number, NOBODY
            if party := marines[index]:
                self._fill_marines(ship, source, battle.sights[source], combatant, party)
                source += 1
        reaches = [battle.sights[each].greatest_range for each in range(source)]
        battle.sea[0].longest_reach = max(reaches, default=0)
        return battle

    def _sea(self, scenario: Values) -> Sea:
        if scenario not in self._seas:
            sea = rows(Sea, 1)[0]
            gauges = range(mechanics.LOWEST_GAUGE, mechanics.HIGHEST_GAUGE + 1)
            table = [damage_row(self._catalogue, gauge).values() for gauge in gauges]
            sea.effects[:, 2:] = [[list(map(cell.count, EFFECTS)) for cell in row] for row in table]
            rules = ("trouble_rounds", "escape_rounds", "hand_points", "hexes_a_hand")
            fill(
                sea,
                anchored=scenario.flag("anchored"),
                set_range=setting(scenario["range"]),
                set_rounds=setting(scenario["rounds"]),
                set_wind=_direction(scenario["wind"]),
                set_bearing=_direction(scenario["bearing"]),
                set_heading=(_direction(scenario["heading_a"]), _direction(scenario["heading_b"])),
                **{key: self._general[key] for key in rules},
            )
            self._seas[scenario] = sea
        return self._seas[scenario]

    def _fill_ship(self, ship: Ship, combatant: Combatant, scenario: Values) -> None:
        entry = self._catalogue.hulls[combatant.design.hull]
        hull, values = entry.values, design_values(self._catalogue, combatant.design)
        hull_left = combatant.left(HULL, hull.whole("hull_points"))
        masts = range(hull.whole("masts"))
        ship.masts[: len(masts)] = [
            combatant.left(mast_track(mast), hull.whole("mast_points")) for mast in masts
        ]
        places = hardpoints(self._catalogue, entry)
        orders, ordered_range = orders_in_force(values, scenario, ship.side)
        fill(
            ship,
            full_hull=hull["hull_points"],
            hull=hull_left,
            strike_at=mechanics.striking_point(values.whole("strike_at"), hull_left),
            hardpoints=[places.get(position, 0) for position in SIDES],
            battle_speed=hull["speed"],
            sharpest_turn=sharpest_turn(self._catalogue, entry),
            mast_count=len(masts),
            mast_points=hull["mast_points"],
            full_sailors=hull["sailing_crew"],
            sailors=combatant.left(SAILORS, hull.whole("sailing_crew")),
            spare_hands=combatant.left(SPARE_HANDS, values.whole("spare_crew")),
            orders=BY_CHANCE if orders == CHANCE else list(ORDERS).index(orders),
            ordered_range=ordered_range,
            shown_side=SIDES[scenario.text("sides").split(",")[ship.side]],
        )

    def _fill_engine(
        self, battle: SailBattle, index: int, number: int, combatant: Combatant, placed: Placement
    ) -> None:
        mount, ship = manned(combatant.design, placed.mount), battle.ships[index]
        battle.engines[number], battle.sights[number] = self._engine(mount)
        engine, side = battle.engines[number], SIDES.get(mount.position, NEITHER_SIDE)
        if side >= BOW and not ship.hardpoints[side]:
            side = NEITHER_SIDE
        end = placed.start + placed.width
        fill(engine, ship=index, side=side, first_hardpoint=placed.start, end_hardpoint=end)
        if combatant.losses:
            fill(
                engine,
                crew=combatant.left(mount_track(mount, HANDS), engine.crew),
                shots=combatant.left(mount_track(mount, SHOT), engine.shots),
                wrecked=not combatant.left(mount_track(mount, WRECKED), 1),
            )
        if side != NEITHER_SIDE and not placed.fits:
            # An overloaded side, fought all the same, exposes its extra engines too.
            ship.hardpoints[side] = max(ship.hardpoints[side], end)

    def _engine(self, mount: Mount) -> tuple[Engine, Sights]:
        """An engine of this kind, fresh and loaded, and its sights."""
        key = (mount.weapon, mount.settings)
        if key not in self._engines:
            engine, sights = rows(Engine, 1)[0], rows(Sights, 1)[0]
            fitted = Emplacement(self._catalogue, mount)
            fill(
                engine,
                base_load=fitted.kind["load"],
                full_crew=fitted.full_crew,
                least_crew=fitted.kind["least_crew"],
                hasted=fitted.values["haste"],
                usual_aim=AT_CREW if fitted.at_crew else AT_SHIP,
                aim_is_open=fitted.values["aim"] == "best",
                crew=fitted.crew,
                shots=fitted.shots,
                loaded=True,
                hit_target=NOBODY,
            )
            at_ship, at_crew = (
                Emplacement(
                    self._catalogue, replace(mount, settings=mount.settings.updated({"aim": aim}))
                ).bands()
                for aim in ("ship", "crew")
            )
            self._aim_at_crew(sights, at_crew, fitted.missile)
            for band in at_ship:
                span = slice(band.start, band.end + 1)
                sights.needed[AT_SHIP, span], sights.gauge[span] = band.needed, band.gauge
                if not fitted.at_crew:
                    sights.mean_harm[span] = round(1000 * mean_hull_damage(self._catalogue, band))
            self._engines[key] = engine, sights
        return self._engines[key]

    def _fill_marines(
        self, ship: Ship, source: int, sights: Sights, combatant: Combatant, marines: Marines
    ) -> None:
        fill(
            ship,
            marine_source=source,
            full_marines=marines.count,
            marines=combatant.left(MARINES, marines.count),
            marine_load=marines.load_rounds,
            rail=marines.rail,
        )
        self._aim_at_crew(sights, marines.bands(), marines.missile)

    def _aim_at_crew(self, sights: Sights, bands: list[RangeBand], missile: Missile) -> None:
        fill(sights, least_range=bands[0].start, greatest_range=bands[-1].end)
        for band in bands:
            span = slice(band.start, band.end + 1)
            felled = deck_odds(self._general, missile, band.needed).mean_felled
            sights.needed[AT_CREW, span] = band.needed
            sights.mean_felled[span] = sights.mean_harm[span] = round(1000 * felled)
        sights.onward_hexes = missile.hexes
        _fill_damage(sights.direct[0], missile.direct)
        if missile.onward:
            _fill_damage(sights.onward[0], missile.onward)


def what_is_left(battle: SailBattle, index: int, design: Design) -> dict[str, int]:
    """By track key."""
    ship = battle.ships[index]
    left = {HULL: ship.hull, SAILORS: ship.sailors, SPARE_HANDS: ship.spare_hands}
    left[MARINES] = ship.marines
    left |= {mast_track(mast): ship.masts[mast] for mast in range(ship.mast_count)}
    for number, mount in enumerate(design.mounts, start=ship.first_engine):
        engine = battle.engines[number]
        left[mount_track(mount, WRECKED)] = not engine.wrecked
        left[mount_track(mount, HANDS)] = engine.crew
        left[mount_track(mount, SHOT)] = engine.shots
    return left


def _direction(value: Value) -> int:
    return BY_CHANCE if value == CHANCE else list(COMPASS).index(str(value))


def _fill_damage(damage: Damage, dice: Dice) -> None:
    fill(damage, dice=dice.count, sides=dice.sides, bonus=dice.bonus)
