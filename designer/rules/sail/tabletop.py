"""Sail at the table: its decisions in words, and what the game master may overrule."""

from collections import Counter
from collections.abc import Mapping
from itertools import count

from designer.model.condition import HULL, WRECKED, mount_track
from designer.model.engagement import Engagement
from designer.model.errors import Refusal
from designer.model.fields import Field, Kind
from designer.model.hex_grid import hex_at, hex_centre
from designer.model.pictures import Point
from designer.model.values import Values
from designer.model.words import counted
from designer.rules.battle.dice import DECLINED, Decision
from designer.rules.battle.records import fill
from designer.rules.battle.vessel import FIGHTING
from designer.rules.common import choice
from designer.rules.facets.tabletop import Option, Prompt, Roll, Settings, Tabletop, Weapon
from designer.rules.naming import manned_mount_name
from designer.rules.orders import ORDERS
from designer.rules.sail.battle.crew_fire import marines_shooting
from designer.rules.sail.battle.movement import MOVE, adrift, heading_and_run
from designer.rules.sail.battle.setting_out import INTERVAL
from designer.rules.sail.battle.sighting import (
    SHOT,
    bears,
    distance_between,
    is_engine,
    may_fire_at,
    sight_enemies,
    target_and_aim,
)
from designer.rules.sail.battle.state import AT_CREW, Engine, SailBattle, Ship, Sighting
from designer.rules.sail.declaration import COMPASS
from designer.rules.sail.design import upkeep
from designer.rules.sail.hexes import hex_distance, step_q, step_r, turned
from designer.rules.sail.mechanics import CANNOT_LOAD, HORIZON, LOWEST_GAUGE, shown_need

_FARTHEST = 10_000
_POINTS = list(COMPASS)
_SHIP_TRACKS = {
    HULL: "hull",
    upkeep.SAILORS: "sailors",
    upkeep.SPARE_HANDS: "spare_hands",
    upkeep.MARINES: "marines",
}


class SailTabletop(Tabletop[SailBattle]):
    fire_decisions = (SHOT,)
    move_decisions = (MOVE,)
    mount_array = "engines"
    turn_degrees = 60

    def prompt(
        self, engagement: Engagement, battle: SailBattle, decision: Decision, legal: list[int]
    ) -> Prompt:
        if decision.what == MOVE:
            moves = [_move(engagement, battle, decision.ship, move) for move in legal]
            return Prompt("Choose her move. All ships then move at once.", moves)
        name = self.source_name(engagement, battle, decision.ship, decision.source)
        return Prompt(name, [_shot(engagement, battle, decision, shot) for shot in legal])

    def stakes(self, engagement: Engagement, battle: SailBattle, roll: Roll) -> str:
        if roll.plain_need or not roll.shot:
            return roll.plain_need
        (decision, shot), sea = roll.shot, battle.sea[0]
        sights, (target, aim) = battle.sights[decision.source], target_and_aim(shot)
        if aim == AT_CREW:
            damage = (sights.onward if roll.earlier[-1].why.endswith("path") else sights.direct)[0]
            each = f" on each {damage.dice}d{damage.sides}" * int(roll.throw.dice > damage.dice)
            return f"needs {max(damage.dice, sea.hand_points - damage.bonus)}{each} to fell him"
        gauge = sights.gauge[
            distance_between(sea, battle.ships[decision.ship], battle.ships[target])
        ]
        harmful = [
            total for total in range(2, 13) if sea.effects[gauge - LOWEST_GAUGE, total].any()
        ]
        need = f"needs {harmful[0]} to harm her" if harmful else "nothing harms her"
        return f"{need}, at gauge {gauge}".replace("-", "−")

    def moves_chosen(
        self, battle: SailBattle, decision: Decision
    ) -> dict[int, tuple[Point, float]]:
        chosen = _have_chosen(battle, decision.ship) if decision.what == MOVE else {}
        return {
            index: (hex_centre(ship.next_q, ship.next_r), ship.next_heading * 60.0)
            for index, ship in chosen.items()
        }

    def weapons(self, engagement: Engagement, battle: SailBattle, index: int) -> list[Weapon]:
        ship, weapons = battle.ships[index], []
        sightings = _sightings(battle, ship)
        for source in _sources(ship):
            state = _why_idle(battle, ship, source)
            seen = next((each for each in sightings if may_fire_at(battle, source, each)), None)
            can_fire = not state and seen is not None
            if not state and seen is not None:
                aim = battle.engines[source].usual_aim if is_engine(battle, source) else AT_CREW
                odds = _range_and_need(battle, ship, source, seen.ship, aim)
                state = f"{engagement.ship_name(seen.ship)}, {odds}"
            elif not state:
                in_arc = any(bears(battle, source, each) for each in sightings)
                state = "loaded, out of range" if in_arc else "loaded, does not bear"
            name = self.source_name(engagement, battle, index, source)
            weapons.append(Weapon(source, name, state, can_fire))
        return weapons

    def set_left(
        self, engagement: Engagement, battle: SailBattle, index: int, key: str, left: int
    ) -> None:
        ship = battle.ships[index]
        if key in _SHIP_TRACKS:
            fill(ship, **{_SHIP_TRACKS[key]: left})
        for mast in range(ship.mast_count):
            if key == upkeep.mast_track(mast):
                ship.masts[mast] = left
        engine_tracks = (
            (WRECKED, {"wrecked": not left}),
            (upkeep.HANDS, {"crew": left}),
            (upkeep.SHOT, {"shots": left}),
        )
        for number, mount in enumerate(engagement.ships[index].design.mounts, ship.first_engine):
            for part, values in engine_tracks:
                if key == mount_track(mount, part):
                    fill(battle.engines[number], **values)

    def put(self, battle: SailBattle, index: int, place: Point) -> None:
        ship, (q, r) = battle.ships[index], _hex_at(place)
        if _is_taken(battle, index, q, r):
            raise Refusal("Another ship lies in that hex.")
        # A move that she has chosen, and not yet made, goes with her.
        dq, dr = ship.next_q - ship.q, ship.next_r - ship.r
        if hex_distance(dq, dr) > HORIZON:
            dq = dr = 0
        fill(ship, q=q, r=r, next_q=q + dq, next_r=r + dr)

    def end_move_at(self, battle: SailBattle, index: int, place: Point) -> None:
        battle.ships[index].next_q, battle.ships[index].next_r = _hex_at(place)

    def turn(self, battle: SailBattle, index: int, steps: int) -> None:
        ship = battle.ships[index]
        ship.heading, ship.next_heading = (
            (ship.heading + steps) % 6,
            (ship.next_heading + steps) % 6,
        )

    def ship_settings(self, engagement: Engagement, battle: SailBattle, index: int) -> Settings:
        ship = battle.ships[index]
        most = int(ship.full_hull)
        settings: Settings = [
            (choice("heading", "Heading", COMPASS), _POINTS[ship.heading]),
            (choice("orders", "Her captain's orders", ORDERS), list(ORDERS)[max(0, ship.orders)]),
            (Field("ordered_range", "Range, if set", most=HORIZON), int(ship.ordered_range)),
            (Field("strike_at", "Surrenders at hull", most=most), max(0, int(ship.strike_at))),
        ]
        for number in range(ship.first_engine, ship.end_engine):
            engine = battle.engines[number]
            if engine.usable:
                name = self.source_name(engagement, battle, index, number)
                field = Field(str(number), name, most=int(engine.load_time), group="Rounds to load")
                settings.append((field, _rounds_to_load(engine)))
        if ship.marines:
            most = int(ship.marine_load)
            field = Field("marine_rounds_to_load", "Marines", most=most, group="Rounds to load")
            settings.append((field, int(ship.marine_rounds_to_load)))
        return settings

    def set_ship(
        self, engagement: Engagement, battle: SailBattle, index: int, changes: Values
    ) -> None:
        ship = battle.ships[index]
        for key, value in changes.items():
            if key == "heading":
                self.turn(battle, index, _POINTS.index(str(value)) - ship.heading)
            elif key == "orders":
                ship.orders = list(ORDERS).index(str(value))
            elif key.isdigit():
                engine = battle.engines[int(key)]
                engine.loaded, engine.rounds_loading = not value, engine.load_time - int(value)
            else:
                fill(ship, **{key: value})

    def scene_settings(self, battle: SailBattle) -> Settings:
        sea = battle.sea[0]
        if sea.anchored:
            return [
                (Field("range", "Range, hexes", least=1, most=HORIZON), int(sea.starting_range))
            ]
        wind = Field(
            "wind", "Wind from", Kind.CHOICE, choices=tuple(COMPASS.items()), by_chance=True
        )
        return [(wind, _POINTS[turned(sea.downwind, 3)])]

    def set_scene(self, battle: SailBattle, changes: Values) -> None:
        sea = battle.sea[0]
        if "wind" in changes:
            sea.downwind = turned(_POINTS.index(changes.text("wind")), 3)
        if "range" in changes:
            further, sea.starting_range = (
                changes.whole("range") - sea.starting_range,
                changes.whole("range"),
            )
            for index in range(len(battle.ships)):
                ship = battle.ships[index]
                ship.q, ship.r = ship.q - ship.side * (further // 2), ship.r + ship.side * further

    def fight_on(self, battle: SailBattle, index: int) -> None:
        ship = battle.ships[index]
        fill(ship, strike_at=-1, began_armed=False, swept=False, rounds_unmolested=0)

    def receive(
        self, battle: SailBattle, before: SailBattle, index: int, numbers: Mapping[int, int]
    ) -> None:
        ship = battle.ships[index]
        friends = [battle.ships[n] for n in numbers.values() if battle.ships[n].side == ship.side]
        leader = next((each for each in friends if each.fate == FIGHTING), friends[0])
        astern = turned(leader.heading, 3)
        wake = (
            (leader.q + step_q(astern) * hexes, leader.r + step_r(astern) * hexes)
            for hexes in count(INTERVAL, INTERVAL)
        )
        q, r = next(each for each in wake if not _is_taken(battle, index, *each))
        fill(ship, q=q, r=r, heading=leader.heading, next_q=q, next_r=r)
        ship.orders = max(0, ship.orders)

    def source_name(
        self, engagement: Engagement, battle: SailBattle, index: int, source: int
    ) -> str:
        ship, design = battle.ships[index], engagement.ships[index].design
        if not is_engine(battle, source):
            return counted(int(marines_shooting(ship)), "marine")
        return manned_mount_name(self.catalogue, design, design.mounts[source - ship.first_engine])


def _move(engagement: Engagement, battle: SailBattle, index: int, move: int) -> Option:
    ship, (heading, run) = battle.ships[index], heading_and_run(int(move))
    here = {"q": ship.q, "r": ship.r, "heading": ship.heading}
    q, r = ship.q + step_q(heading) * run, ship.r + step_r(heading) * run
    fill(ship, q=q, r=r, heading=heading)
    sightings = _sightings(battle, ship)
    fill(ship, **here)
    bearing: Counter[tuple[int, int]] = Counter()
    for source in _sources(ship):
        if not _why_idle(battle, ship, source):
            seen = next((each for each in sightings if may_fire_at(battle, source, each)), None)
            if seen is not None:
                bearing[seen.ship, int(seen.distance)] += 1
    detail = "; ".join(
        f"{times} on {engagement.ship_name(target)} at {distance}"
        for (target, distance), times in bearing.items()
    )
    # She knows what her friends have chosen.
    for other, friend in _have_chosen(battle, index).items():
        if friend.side == ship.side and (friend.next_q, friend.next_r) == (q, r):
            detail, bearing = f"would foul {engagement.ship_name(other)}", Counter()
    turn = (heading - int(ship.heading) + 3) % 6 - 3
    way = f"{abs(turn) * 60}° to {'starboard' if turn > 0 else 'port'}"
    return Option(
        int(move),
        f"{way if turn else 'Ahead'}, {counted(run, 'hex', 'hexes') if run else 'staying put'}",
        detail,
        place=hex_centre(q, r),
        heading=heading * 60.0,
        caption=f"{bearing.total()} can fire" if bearing else "",
        helm=(turn, run),
    )


def _have_chosen(battle: SailBattle, index: int) -> dict[int, Ship]:
    """The ships that choose their moves before this one. They go in the order of their numbers."""
    earlier = {other: battle.ships[other] for other in range(index)}
    return {n: ship for n, ship in earlier.items() if ship.fate == FIGHTING and not adrift(ship)}


def _shot(engagement: Engagement, battle: SailBattle, decision: Decision, shot: int) -> Option:
    if shot == DECLINED:
        return Option(shot, "Hold fire")
    target, aim = target_and_aim(shot)
    name = engagement.ship_name(target)
    odds = _range_and_need(battle, battle.ships[decision.ship], decision.source, target, aim)
    return Option(shot, f"The crew of {name}" if aim == AT_CREW else name, odds, target)


def _range_and_need(battle: SailBattle, ship: Ship, source: int, target: int, aim: int) -> str:
    distance = int(distance_between(battle.sea[0], ship, battle.ships[target]))
    need = shown_need(battle.sights[source].needed[aim, distance] - ship.hit_bonus)
    return f"{counted(distance, 'hex', 'hexes')}, needs {need}"


def _sources(ship: Ship) -> list[int]:
    marines = [int(ship.marine_source)] if ship.marines else []
    return [*range(ship.first_engine, ship.end_engine), *marines]


def _sightings(battle: SailBattle, ship: Ship) -> list[Sighting]:
    """Her enemies, nearest first, on records of their own: a turn under way uses the battle's."""
    own = battle._replace(sightings=battle.sightings.copy())  # type: ignore[attr-defined]
    sightings = [own.sightings[number] for number in range(sight_enemies(own, ship))]
    return sorted(sightings, key=lambda seen: seen.distance)


def _rounds_to_load(engine: Engine) -> int:
    return 0 if engine.loaded else max(1, int(engine.load_time - engine.rounds_loading))


def _why_idle(battle: SailBattle, ship: Ship, source: int) -> str:
    """Why it could not fire even at an enemy in its sights."""
    rounds = int(ship.marine_rounds_to_load)
    if is_engine(battle, source):
        engine = battle.engines[source]
        if engine.wrecked:
            return "wrecked"
        if not engine.usable:
            return "too few hands" if engine.load_time == CANNOT_LOAD else "out of shot"
        rounds = _rounds_to_load(engine)
    return f"loading, {counted(rounds, 'round')}" if rounds else ""


def _hex_at(place: Point) -> tuple[int, int]:
    return hex_at(*(max(-_FARTHEST, min(_FARTHEST, each)) for each in place))


def _is_taken(battle: SailBattle, index: int, q: int, r: int) -> bool:
    others = (battle.ships[other] for other in range(len(battle.ships)) if other != index)
    return any(each.fate == FIGHTING and (each.q, each.r) == (q, r) for each in others)
