"""Between designs and a Sky battle's records: filling them in, and reading losses back."""

from typing import Any

import numpy as np

from designer.model.catalogue import Catalogue
from designer.model.condition import HULL, WRECKED, Combatant, mount_track
from designer.model.design import Design
from designer.model.engagement import Engagement
from designer.model.fields import CHANCE
from designer.model.values import Value, Values
from designer.rules.battle.dice import BY_CHANCE, setting
from designer.rules.battle.position import FRESH
from designer.rules.battle.records import NOBODY, fill, rows
from designer.rules.sky import mechanics
from designer.rules.sky.arcs import ASTERN, facing_of
from designer.rules.sky.battle import state
from designer.rules.sky.battle.state import Air, Gap, Gun, Ship, SkyBattle, Turn
from designer.rules.sky.battle.thoughts import Mind, Outlook, Power, Worth
from designer.rules.sky.declaration import (
    ALTITUDES,
    BANDS,
    CRITICALS,
    DAMAGE_TYPES,
    EFFECTS,
    GENERAL,
    JOBS,
    TABLE_DIE,
)
from designer.rules.sky.design.ship import Craft, Emplacement
from designer.rules.sky.design.upkeep import CAPTAIN, CREW, MARINES, READY_SHOT, RESISTANCE
from designer.rules.sky.gunnery import damage_a_hit, hit_chance

_ORDERS = {"best": state.OWN_JUDGEMENT, "plain": state.TRADE_FIRE, "ram": state.RAM_HER}
_SWITCHES = (
    *("anchored", "facings", "wide_criticals", "average_damage"),
    *("captain_armour", "captain_to_hit"),
)


def prepare(catalogue: Catalogue, engagement: Engagement, scenario: Values) -> SkyBattle:
    """The records, less what follows from them. `scenario` has every field filled in."""
    crafts = [Craft(catalogue, ship.design) for ship in engagement.ships]
    guns = [gun for craft in crafts for gun in craft.emplacements]
    count = len(crafts)
    changing: dict[str, Any] = {
        "ships": rows(Ship, count),
        "guns": rows(Gun, len(guns)),
        "gaps": rows(Gap, state.gap_count(count)),
        "turns": rows(Turn, count),
        "minds": rows(Mind, count),
        "powers": rows(Power, count**2),
    }
    fresh = {FRESH + name: array.copy() for name, array in changing.items()}
    worths = rows(Worth, len(guns) * count)
    battle = SkyBattle(rows(Air, 1), worths=worths, outlook=rows(Outlook, 1), **changing, **fresh)
    _fill_air(battle.air[0], catalogue, scenario)
    first = 0
    for index, (craft, combatant) in enumerate(zip(crafts, engagement.ships, strict=True)):
        end = first + len(craft.design.mounts)
        ship, side = battle.ships[index], engagement.side_of(index)
        fill(ship, side=side, station=engagement.station_of(index), first_gun=first, end_gun=end)
        orders = "best" if scenario.flag("anchored") else scenario.text(f"orders_{'ab'[side]}")
        _fill_ship(
            ship, craft, combatant, craft.values.text("orders") if orders == "own" else orders
        )
        battle.minds[index].quarry = battle.turns[index].ship = NOBODY
        for number in range(first, end):
            _fill_gun(battle.guns[number], guns[number], combatant)
        first = end
    _fill_worths(battle, guns)
    return battle


def what_is_left(battle: SkyBattle, index: int, design: Design) -> dict[str, int]:
    """By track key."""
    ship = battle.ships[index]
    left = {HULL: ship.hull, RESISTANCE: ship.resistance, CREW: ship.crew, MARINES: ship.marines}
    left[CAPTAIN] = ship.has_captain
    left |= {job: ship.parts[number].hits_left for number, job in enumerate(JOBS)}
    for number, mount in enumerate(design.mounts, start=ship.first_gun):
        left[mount_track(mount, WRECKED)] = battle.guns[number].hits_left
        left[mount_track(mount, READY_SHOT)] = battle.guns[number].has_ready_shot
    return left


def _one_of(names: tuple[str, ...], value: Value) -> int:
    return BY_CHANCE if value == CHANCE else names.index(str(value))


def _fill_air(air: Air, catalogue: Catalogue, scenario: Values) -> None:
    five = scenario.flag("five_bands")
    tables = [entry.values for entry in catalogue.tables[CRITICALS].values()]
    # Fire pots are already reckoned into each gun's dice.
    fill(air, **catalogue.only(GENERAL).values.updated({"pot_penalty": None}))
    fill(air, **{key: scenario.flag(key) for key in _SWITCHES})
    fill(
        air,
        set_range=_one_of(BANDS, scenario["range"]),
        set_rounds=setting(scenario["rounds"]),
        set_altitude=[_one_of(ALTITUDES, scenario[f"altitude_{seat}"]) for seat in "ab"],
        nearest=mechanics.BOARDING if five else mechanics.CLOSE,
        farthest=mechanics.EXTREME if five else mechanics.LONG,
        agility_a_level=mechanics.agility_a_level(scenario.flag("captain_class")),
        effects=[
            [list(EFFECTS).index(table.text(f"roll_{face}")) for face in range(1, TABLE_DIE)]
            for table in tables
        ],
        part_hits=[table["part_hits"] for table in tables],
        crew_percent=[table["crew_percent"] for table in tables],
    )


def _fill_ship(ship: Ship, craft: Craft, combatant: Combatant, orders: str) -> None:
    hull, values = craft.hull, craft.values
    fill(ship, **{key: hull[key] for key in ("size_class", "tail_rounds", "fire_team")})
    fill(
        ship,
        hull=combatant.left(HULL, hull.whole("hit_points")),
        full_hull=hull["hit_points"],
        base_armour=hull["armour_class"],
        resistance=combatant.left(RESISTANCE, hull.whole("resistance")),
        full_resistance=hull["resistance"],
        prow=craft.prow.values["multiplier"],
        burns_from=craft.material.values["burns_from"],
        crew_needed=hull["crew"],
        full_crew=values["crew"],
        full_marines=values["marines"],
        crew=combatant.left(CREW, values.whole("crew")),
        marines=combatant.left(MARINES, values.whole("marines")),
        crew_level=values["crew_level"],
        captain_level=values["captain_level"],
        has_captain=combatant.left(CAPTAIN, 1),
        orders=_ORDERS[orders] if orders in _ORDERS else state.AT_BAND + BANDS.index(orders),
        part_for_job=craft.part_for_job,
        tail_end=ASTERN,
        **dict.fromkeys(("tailing", "turning_on", "mark", "doubled_on"), NOBODY),
    )
    fill(ship, hands_at_work=ship.crew + ship.marines, captain_commands=ship.has_captain)
    fill(ship.ranging[0], rounds=hull["range_rounds"], steps=hull["range_steps"])
    fill(ship.climbing[0], rounds=hull["altitude_rounds"], steps=hull["altitude_steps"])
    for part in craft.parts:
        left = combatant.left(part.key, part.hits)
        fill(
            ship.parts[part.number],
            hits_left=left,
            full_hits=part.hits,
            diffuse=not part.hits,
            volatile=part.volatile,
        )


def _fill_gun(record: Gun, gun: Emplacement, combatant: Combatant) -> None:
    dice = gun.damage
    fill(
        record,
        hits_left=combatant.left(mount_track(gun.mount, WRECKED), gun.hits_to_wreck),
        full_hits=gun.hits_to_wreck,
        diffuse=not gun.build.values["hits"],
        volatile=gun.values["volatile"],
        facing=facing_of(gun.mount.position),
        reach=gun.reach,
        level=gun.values["crew_level"],
        dice_count=dice.count,
        dice_sides=dice.sides,
        dice_bonus=dice.bonus,
        damage_type=DAMAGE_TYPES.index(gun.damage_type),
        gravity=gun.kind["gravity"],
        covers_below=gun.values["below"],
        by_captain=gun.by_captain,
        has_ready_shot=combatant.left(mount_track(gun.mount, READY_SHOT), 1),
    )


def _fill_worths(battle: SkyBattle, guns: list[Emplacement]) -> None:
    ships = [battle.ships[index] for index in range(len(battle.ships))]
    defences = [(int(ship.base_armour), int(ship.resistance)) for ship in ships]
    # Never quite nothing: a weapon that cannot pierce her may still roll a critical.
    np.asarray(battle.worths)["thousandths"] = [
        max(1, round(1000 * hit_chance(bonus, armour) * damage_a_hit(dice, resistance)))
        for bonus, dice in ((gun.bonus, gun.damage) for gun in guns)
        for armour, resistance in defences
    ]
