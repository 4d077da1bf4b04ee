"""Between designs and a Steel battle's records: filling them in, and reading losses back."""

from itertools import pairwise

import numpy as np

from designer.model.catalogue import Catalogue
from designer.model.condition import HULL, WRECKED, Combatant, mount_track
from designer.model.design import Design
from designer.model.engagement import Engagement
from designer.model.fields import CHANCE
from designer.model.values import Values
from designer.rules.battle.dice import BY_CHANCE, setting
from designer.rules.battle.records import NOBODY, fill, rows
from designer.rules.orders import ORDERS, orders_in_force
from designer.rules.steel import mechanics
from designer.rules.steel.battle.minds import FireTable, Mind, Study, Zones
from designer.rules.steel.battle.state import Guns, Sea, Ship, Sighting, SteelBattle, Turret
from designer.rules.steel.bearings import ARCS_OF, HEADINGS, heading_vector
from designer.rules.steel.declaration import (
    APPROACHES,
    ARMOURS,
    COMPONENTS,
    GENERAL,
    NON_PENETRATING,
)
from designer.rules.steel.design.ship import (
    Profile,
    calibre,
    crew_of,
    design_values,
    named_armour,
    profiles,
)
from designer.rules.steel.design.upkeep import ENGINES, FIRE_CONTROL, PARTIES, SMOKE, STEERING
from designer.rules.steel.effects import entries_by_roll

_EAST, _SOUTH = zip(*map(heading_vector, range(HEADINGS)), strict=True)


def prepare(catalogue: Catalogue, engagement: Engagement, scenario: Values) -> SteelBattle:
    """The fixed figures and the position. `scenario` has every field filled in."""
    armaments = [profiles(catalogue, ship.design) for ship in engagement.ships]
    ship_count, profile_count = len(armaments), sum(map(len, armaments))
    turret_count = sum(len(ship.design.mounts) for ship in engagement.ships)
    battle = SteelBattle(
        sea=rows(Sea, 1),
        ships=rows(Ship, ship_count),
        profiles=rows(Guns, profile_count),
        turrets=rows(Turret, turret_count),
        sightings=rows(Sighting, ship_count),
        minds=rows(Mind, ship_count),
        zones=rows(Zones, 1),
        fire_tables=rows(FireTable, 2 * ship_count),
        studies=rows(Study, 0),
        first_study=np.full((ship_count, ship_count), NOBODY, np.int64),
        shared_values=np.zeros((0,) * 5, np.float32),
        fresh_sea=rows(Sea, 1),
        fresh_ships=rows(Ship, ship_count),
        fresh_profiles=rows(Guns, profile_count),
        fresh_turrets=rows(Turret, turret_count),
        fresh_minds=rows(Mind, ship_count),
    )
    _fill_sea(battle.sea[0], catalogue, scenario)
    fill(battle.sea[0], ship_count=list(map(len, engagement.sides)), active=NOBODY, rolling=NOBODY)
    turret = profile = 0
    for index, combatant in enumerate(engagement.ships):
        ship = battle.ships[index]
        ship.side, ship.station = engagement.side_of(index), engagement.station_of(index)
        ship.ranges_found = (1 << ship_count) - 1 if scenario.flag("range_found") else 0
        ship.first_turret, ship.first_profile = turret, profile
        _fill_ship(ship, catalogue, combatant)
        _give_orders(ship, design_values(combatant.design), scenario)
        for each in armaments[index]:
            _fill_profile(battle, ship, profile, combatant, each)
            profile += 1
        turret += len(combatant.design.mounts)
        ship.end_turret, ship.end_profile = turret, profile
    return battle


def what_is_left(battle: SteelBattle, index: int, design: Design) -> dict[str, int]:
    """By track key."""
    ship = battle.ships[index]
    left = {
        key: getattr(ship, key) for key in (HULL, ENGINES, STEERING, FIRE_CONTROL, PARTIES, SMOKE)
    }
    for number, mount in enumerate(design.mounts, start=ship.first_turret):
        left[mount_track(mount, WRECKED)] = battle.turrets[number].guns
    return left


def _arc(approach: str) -> int:
    return BY_CHANCE if approach == CHANCE else list(APPROACHES).index(approach)


def _fill_sea(sea: Sea, catalogue: Catalogue, scenario: Values) -> None:
    general, anchored = catalogue.only(GENERAL).values, scenario.flag("anchored")
    for table, effects in ((COMPONENTS, sea.components), (NON_PENETRATING, sea.non_penetrating)):
        for roll, entry in entries_by_roll(catalogue, table).items():
            fill(effects[roll], **entry.values)
    approaches = [scenario.text("heading_a"), scenario.text("heading_b")]
    if anchored:
        approaches = scenario.text("sides").split(",")
    fill(
        sea,
        anchored=anchored,
        smoke_allowed=scenario.flag("smoke"),
        set_range=setting(scenario["range"]),
        set_rounds=setting(scenario["rounds"]),
        set_approach=[_arc(approach) for approach in approaches],
        worse_hits=general.whole("worse_hits"),
        worst_hits=general.whole("worst_hits"),
        light_calibre=round(100 * general.number("light_calibre")),
        east=_EAST,
        south=_SOUTH,
    )


def _fill_ship(ship: Ship, catalogue: Catalogue, combatant: Combatant) -> None:
    hull = catalogue.hulls[combatant.design.hull].values
    crew = crew_of(catalogue, combatant.design).values
    engines = combatant.left(ENGINES, mechanics.ENGINE_BOXES)
    fill(
        ship,
        hull=combatant.left(HULL, hull.whole("hull_points")),
        full_hull=hull.whole("hull_points"),
        full_smoke=hull.whole("smoke"),
        target_score=hull.whole("target_score"),
        armour=[hull.whole(key) for key in ARMOURS],
        full_speed=hull.whole("speed"),
        full_parties=hull.whole("parties"),
        crew_percent=crew.whole("rate_percent"),
        repair_need=crew.whole("repair_need"),
        engines=engines,
        stopped=engines == 0,
        steering=combatant.left(STEERING, mechanics.STEERING_BOXES),
        fire_control=combatant.left(FIRE_CONTROL, mechanics.FIRE_CONTROL_BOXES),
        parties=combatant.left(PARTIES, hull.whole("parties")),
        smoke=combatant.left(SMOKE, hull.whole("smoke")),
    )


def _give_orders(ship: Ship, own: Values, scenario: Values) -> None:
    orders, ordered_range = orders_in_force(own, scenario, ship.side)
    fill(
        ship,
        orders=list(ORDERS).index(orders),
        ordered_range=ordered_range,
        shown_arc=_arc(scenario.text("sides").split(",")[ship.side]),
    )


def _fill_profile(
    battle: SteelBattle, ship: Ship, number: int, combatant: Combatant, profile: Profile
) -> None:
    members = {
        turret: mount
        for turret, mount in enumerate(combatant.design.mounts, start=ship.first_turret)
        if mount.id in profile.mounts
    }
    for turret, next_turret in pairwise((*members, NOBODY)):
        mount = members[turret]
        full_guns = profile.mounts[mount.id]
        fill(
            battle.turrets[turret],
            profile=number,
            next_turret=next_turret,
            calibre=round(100 * calibre(profile.entry)),
            full_guns=full_guns,
            guns=combatant.left(mount_track(mount, WRECKED), full_guns),
        )
    fill(
        battle.profiles[number],
        **{key: profile.entry.values[key] for key in ("reach", "ap", "damage")},
        arcs=sum(1 << arc for arc in ARCS_OF[profile.position]),
        named_armour=named_armour(profile.entry),
        rate_percent=profile.rate_percent,
        first_turret=min(members),
    )
