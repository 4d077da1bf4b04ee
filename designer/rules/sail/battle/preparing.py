"""Between designs and a Sail battle's records: filling them in, and reading losses back."""

from dataclasses import asdict

import numpy as np

from designer.model.catalogue import Catalogue
from designer.model.condition import HULL, WRECKED, Combatant, mount_track
from designer.model.design import PORT, STARBOARD, Design
from designer.model.engagement import Engagement
from designer.model.fields import CHANCE
from designer.model.values import Value, Values
from designer.rules.battle.records import fill, rows
from designer.rules.battle.referee import NOBODY
from designer.rules.battle.rolling import BY_CHANCE, setting
from designer.rules.layout import Placement, lay_out
from designer.rules.orders import ORDERS, orders_in_force
from designer.rules.sail import mechanics
from designer.rules.sail.battle.captain import HAND_WORTH
from designer.rules.sail.battle.hexes import NEITHER_SIDE, PORT_SIDE, STARBOARD_SIDE
from designer.rules.sail.battle.rounds import count_engines
from designer.rules.sail.battle.state import Blow, Engine, Power, SailBattle, Sea, Ship, Sights
from designer.rules.sail.crew_odds import Missile, deck_odds
from designer.rules.sail.declaration import COMPASS, EFFECTS, GENERAL
from designer.rules.sail.design.fitting import SailFitting
from designer.rules.sail.design.marines import marines_of
from designer.rules.sail.design.ship import (
    Emplacement,
    RangeBand,
    damage_row,
    design_values,
    hardpoints,
    sharpest_turn,
)
from designer.rules.sail.design.upkeep import HANDS, MARINES, SAILORS, SHOT, SPARE_HANDS, mast_track
from designer.rules.sail.gunnery import mean_hull_damage

_SIDES = {PORT: PORT_SIDE, STARBOARD: STARBOARD_SIDE}


def prepare(catalogue: Catalogue, engagement: Engagement, scenario: Values) -> SailBattle:
    """`scenario` has every field filled in."""
    ship_count = len(engagement.ships)
    engine_count = sum(len(ship.design.mounts) for ship in engagement.ships)
    battle = SailBattle(
        sea=rows(Sea, 1),
        ships=rows(Ship, ship_count),
        engines=rows(Engine, engine_count),
        fresh_ships=rows(Ship, ship_count),
        fresh_engines=rows(Engine, engine_count),
        sights=rows(Sights, engine_count + ship_count),
        power=rows(Power, ship_count),
        blows=rows(Blow, engine_count),
    )
    _fill_sea(battle.sea[0], catalogue, scenario)
    index = number = 0
    for side, line in enumerate(engagement.sides):
        for place_in_line, combatant in enumerate(line):
            ship = battle.ships[index]
            fill(ship, side=side, station=place_in_line - len(line) // 2, first_engine=number)
            _fill_ship(ship, catalogue, combatant)
            _give_orders(ship, design_values(catalogue, combatant.design), scenario)
            for placed in lay_out(SailFitting(catalogue), combatant.design):
                _fill_engine(battle, index, number, catalogue, combatant, placed)
                number += 1
            ship.end_engine, ship.marine_sights = number, engine_count + index
            _fill_marines(battle, ship, catalogue, combatant)
            count_engines(battle, ship)
            ship.began_armed = ship.usable_engines > 0
            index += 1
    np.asarray(battle.fresh_ships)[:] = battle.ships
    np.asarray(battle.fresh_engines)[:] = battle.engines
    return battle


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


def _fill_sea(sea: Sea, catalogue: Catalogue, scenario: Values) -> None:
    general = catalogue.only(GENERAL).values
    gauges = range(mechanics.LOWEST_GAUGE, mechanics.HIGHEST_GAUGE + 1)
    sea.effects[:, 2:] = [
        [
            [cell.count(effect) for effect in EFFECTS]
            for cell in damage_row(catalogue, gauge).values()
        ]
        for gauge in gauges
    ]
    fill(
        sea,
        anchored=scenario.flag("anchored"),
        set_range=setting(scenario["range"]),
        set_rounds=setting(scenario["rounds"]),
        set_wind=_direction(scenario["wind"]),
        set_bearing=_direction(scenario["bearing"]),
        set_heading=(_direction(scenario["heading_a"]), _direction(scenario["heading_b"])),
        trouble_rounds=general.whole("trouble_rounds"),
        escape_rounds=general.whole("escape_rounds"),
        hand_points=general.whole("hand_points"),
        hexes_a_hand=general.whole("hexes_a_hand"),
    )


def _fill_ship(ship: Ship, catalogue: Catalogue, combatant: Combatant) -> None:
    entry = catalogue.hulls[combatant.design.hull]
    hull, values = entry.values, design_values(catalogue, combatant.design)
    hull_left = combatant.left(HULL, hull.whole("hull_points"))
    masts = [
        combatant.left(mast_track(mast), hull.whole("mast_points"))
        for mast in range(hull.whole("masts"))
    ]
    ship.masts[: len(masts)] = masts
    fill(
        ship,
        hull=hull_left,
        strike_at=mechanics.striking_point(values.whole("strike_at"), hull_left),
        hardpoints=hardpoints(catalogue, entry),
        battle_speed=hull.whole("speed"),
        sharpest_turn=sharpest_turn(catalogue, entry),
        mast_count=len(masts),
        masts_standing=sum(points > 0 for points in masts),
        full_sailors=hull.whole("sailing_crew"),
        sailors=combatant.left(SAILORS, hull.whole("sailing_crew")),
        spare_hands=combatant.left(SPARE_HANDS, values.whole("spare_crew")),
        quarry=NOBODY,
    )


def _give_orders(ship: Ship, own: Values, scenario: Values) -> None:
    orders, ship.wanted_range = orders_in_force(own, scenario, ship.side)
    ship.orders = BY_CHANCE if orders == CHANCE else list(ORDERS).index(orders)
    ship.shown_side = _SIDES[scenario.text("sides").split(",")[ship.side]]


def _fill_engine(
    battle: SailBattle,
    index: int,
    number: int,
    catalogue: Catalogue,
    combatant: Combatant,
    placed: Placement,
) -> None:
    mount, engine = placed.mount, Emplacement(catalogue, placed.mount)
    side, ship = _SIDES.get(mount.position, NEITHER_SIDE), battle.ships[index]
    fill(
        battle.engines[number],
        ship=index,
        side=side,
        first_hardpoint=placed.start,
        end_hardpoint=placed.start + placed.width,
        base_load=engine.kind.whole("load"),
        full_crew=engine.full_crew,
        least_crew=engine.kind.whole("least_crew"),
        hasted=engine.values.flag("haste"),
        crew=combatant.left(mount_track(mount, HANDS), engine.crew),
        shots=combatant.left(mount_track(mount, SHOT), engine.shots),
        wrecked=not combatant.left(mount_track(mount, WRECKED), 1),
        loaded=True,
    )
    if side != NEITHER_SIDE:
        # An overloaded side, fought all the same, exposes its extra engines too.
        ship.hardpoints[side] = max(ship.hardpoints[side], placed.start + placed.width)

    at_crew = engine.missile if engine.at_crew else None
    _fill_sights(battle, number, catalogue, engine.bands(), at_crew)


def _fill_marines(
    battle: SailBattle, ship: Ship, catalogue: Catalogue, combatant: Combatant
) -> None:
    if marines := marines_of(catalogue, combatant.design):
        left = combatant.left(MARINES, marines.count)
        fill(ship, marines=left, marine_load=marines.load_rounds, rail=marines.rail)
        _fill_sights(battle, ship.marine_sights, catalogue, marines.bands(), marines.missile)


def _fill_sights(
    battle: SailBattle,
    number: int,
    catalogue: Catalogue,
    bands: list[RangeBand],
    at_crew: Missile | None,
) -> None:
    sights, sea, general = battle.sights[number], battle.sea[0], catalogue.only(GENERAL).values
    fill(sights, least_range=bands[0].start, greatest_range=bands[-1].end)
    sea.longest_reach = max(sea.longest_reach, bands[-1].end)
    for band in bands:
        span = slice(band.start, band.end + 1)
        sights.needed[span], sights.gauge[span] = band.needed, band.gauge
        sights.worth[span] = round(
            HAND_WORTH * deck_odds(general, at_crew, band.needed).mean_felled
            if at_crew
            else 1000 * mean_hull_damage(catalogue, band)
        )
    if at_crew:
        fill(sights, at_crew=True, onward_hexes=at_crew.hexes)
        fill(sights.direct[0], **asdict(at_crew.direct))
        if at_crew.onward:
            fill(sights.onward[0], **asdict(at_crew.onward))
