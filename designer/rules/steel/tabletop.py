"""Steel at the table: its decisions in words, and what the game master may overrule."""

from collections.abc import Mapping

from designer.model.condition import WRECKED, mount_track
from designer.model.engagement import Engagement
from designer.model.fields import Field, Kind
from designer.model.pictures import Point
from designer.model.values import Values
from designer.model.words import counted
from designer.rules.battle.dice import DECLINED, Decision, Throw
from designer.rules.battle.records import fill
from designer.rules.battle.vessel import FIGHTING, is_enemy
from designer.rules.common import choice
from designer.rules.facets.tabletop import Option, Prompt, Roll, Settings, Tabletop, Weapon
from designer.rules.naming import noun
from designer.rules.orders import ORDERS
from designer.rules.steel.battle.activation import ACTIVATE
from designer.rules.steel.battle.firing import need_to_hit
from designer.rules.steel.battle.movement import (
    MAKE_SMOKE,
    MOVE,
    SMOKE,
    displacement,
    turn_and_run,
    turned,
)
from designer.rules.steel.battle.setting_out import INTERVAL
from designer.rules.steel.battle.ship_sets import has, is_single
from designer.rules.steel.battle.sighting import (
    GUNS,
    JOIN_SALVO,
    TARGET,
    bears,
    distance_and_arc,
    has_the_range,
    legal_targets,
    nearest_enemy,
    open_to,
)
from designer.rules.steel.battle.state import Guns, Ship, SteelBattle
from designer.rules.steel.bearings import HEADINGS, UNITS_A_CM
from designer.rules.steel.mechanics import (
    DEGREES_A_STEP,
    HORIZON,
    MAX_FIRES,
    component_bonus,
    range_band,
    salvo_dice,
)

_FARTHEST_CM = 100_000
#: The heading, in steps from east, that a compass calls 0°.
_NORTH = 3 * HEADINGS // 4
_COURSES = {str(step): f"{step * DEGREES_A_STEP:03}°" for step in range(HEADINGS)}


class SteelTabletop(Tabletop[SteelBattle]):
    fire_decisions = (TARGET,)
    move_decisions = (MOVE, SMOKE)
    aim_decisions = (GUNS,)
    mount_array = "turrets"
    turn_degrees = DEGREES_A_STEP

    def prompt(
        self, engagement: Engagement, battle: SteelBattle, decision: Decision, legal: list[int]
    ) -> Prompt:
        index, ship = decision.ship, battle.ships[decision.ship]
        if decision.what == ACTIVATE:
            ships = [
                Option(
                    each, engagement.ship_name(each), _bearing(engagement, battle, each)[1], each
                )
                for each in legal
            ]
            return Prompt("Which ship of her side activates next?", ships)
        if decision.what == MOVE:
            return Prompt("Choose her move.", [_move(engagement, battle, index, n) for n in legal])
        if decision.what == TARGET:
            salvoes = [self._salvo(engagement, battle, index, each) for each in legal]
            return Prompt("Choose the target of her next salvo.", salvoes)
        if decision.what == SMOKE:
            text = f"Make smoke? She has {counted(int(ship.smoke), 'screen')}."
            return Prompt(text, [Option(MAKE_SMOKE, "Make smoke"), Option(DECLINED, "No smoke")])
        target, profile = int(battle.sea[0].target), battle.turrets[decision.source].profile
        guns = self.source_name(engagement, battle, index, decision.source)
        odds = _dice_and_need(
            battle, ship, battle.profiles[profile], target, battle.sightings[target].distance
        )
        return Prompt(
            f"Do these guns join the salvo?\n{guns} → {engagement.ship_name(target)}",
            [
                Option(JOIN_SALVO, "Join the salvo", odds),
                Option(DECLINED, "Keep them", "for another target"),
            ],
        )

    def stakes(self, engagement: Engagement, battle: SteelBattle, roll: Roll) -> str:
        if roll.plain_need:
            return roll.plain_need
        if roll.throw.dice == 1:
            return "read on its table"
        sea = battle.sea[0]
        bonus = component_bonus(sea.salvo_hits, sea.worse_hits, sea.worst_hits)
        return f"add {bonus} for {sea.salvo_hits} hits" if bonus else "read on its table"

    def parties(self, engagement: Engagement, battle: SteelBattle, roll: Roll) -> str:
        ship = battle.ships[roll.throw.ship]
        return f"Damage control, with {counted(int(ship.parties), 'party', 'parties')}"

    def source_name(
        self, engagement: Engagement, battle: SteelBattle, index: int, source: int
    ) -> str:
        mount = engagement.ships[index].design.mounts[source - battle.ships[index].first_turret]
        return f"{mount.position.capitalize()}, {noun(self.catalogue.weapons[mount.weapon])}"

    def source_of(self, battle: SteelBattle, decision: Decision) -> int:
        return int(battle.sea[0].rolling) if decision.what == TARGET else decision.source

    def deciders(self, battle: SteelBattle, decision: Decision, legal: list[int]) -> list[int]:
        return legal if decision.what == ACTIVATE else [decision.ship]

    def goes_without_saying(self, battle: SteelBattle, decision: Decision) -> bool:
        """Guns that are kept back have nobody else to fire at."""
        ship = battle.ships[decision.ship]
        return decision.what == GUNS and is_single(legal_targets(battle, ship))

    def is_foregone(self, battle: SteelBattle, throw: Throw) -> bool:
        return throw.why == "to save" and throw.need == 1

    def is_for_shot(self, decision: Decision, throw: Throw) -> bool:
        """Whether the throw belongs to the shot just chosen.

        She goes on to her own damage control in the same step.
        """
        return throw.ship != decision.ship or throw.why == "to hit"

    def weapons(self, engagement: Engagement, battle: SteelBattle, index: int) -> list[Weapon]:
        ship, weapons = battle.ships[index], []
        enemies = _enemies(battle, ship)
        for profile in _profiles(battle, ship):
            in_arc = [each for each in enemies if bears(profile, each[1])]
            ready = bool(profile.dice and in_arc and in_arc[0][0] <= profile.reach)
            state = "wrecked" if not profile.dice else "out of range" if in_arc else "do not bear"
            if ready:
                distance, _, target = in_arc[0]
                odds = _dice_and_need(battle, ship, profile, target, distance)
                state = f"{engagement.ship_name(target)}, {distance} cm, {odds}"
            name = self.source_name(engagement, battle, index, profile.first_turret)
            weapons.append(Weapon(int(profile.first_turret), name, state, ready))
        return weapons

    def set_left(
        self, engagement: Engagement, battle: SteelBattle, index: int, key: str, left: int
    ) -> None:
        ship, mounts = battle.ships[index], engagement.ships[index].design.mounts
        keys = [mount_track(mount, WRECKED) for mount in mounts]
        if key in keys:
            battle.turrets[ship.first_turret + keys.index(key)].guns = left
        else:
            fill(ship, **{key: left})

    def put(self, battle: SteelBattle, index: int, place: Point) -> None:
        x, y = (round(UNITS_A_CM * max(-_FARTHEST_CM, min(_FARTHEST_CM, each))) for each in place)
        fill(battle.ships[index], x=x, y=y)

    def turn(self, battle: SteelBattle, index: int, steps: int) -> None:
        battle.ships[index].heading = (battle.ships[index].heading + steps) % HEADINGS

    def ship_settings(self, engagement: Engagement, battle: SteelBattle, index: int) -> Settings:
        ship = battle.ships[index]
        settings: Settings = [
            (choice("heading", "Course", _COURSES), str((ship.heading - _NORTH) % HEADINGS)),
            (choice("orders", "Her captain's orders", ORDERS), list(ORDERS)[ship.orders]),
            (Field("ordered_range", "Range, if set", most=HORIZON), int(ship.ordered_range)),
            (Field("fires", "Fires", most=MAX_FIRES), int(ship.fires)),
            (Field("stopped", "Dead in the water", Kind.FLAG), bool(ship.stopped)),
            (Field("in_smoke", "In smoke", Kind.FLAG), bool(ship.in_smoke)),
        ]
        for _, _, enemy in _enemies(battle, ship):
            name = engagement.ship_name(enemy)
            field = Field(str(enemy), name, Kind.FLAG, group="Has the range of")
            settings.append((field, bool(has(ship.ranges_found, enemy))))
        return settings

    def set_ship(
        self, engagement: Engagement, battle: SteelBattle, index: int, changes: Values
    ) -> None:
        ship = battle.ships[index]
        for key, value in changes.items():
            if key == "heading":
                ship.heading = (int(value) + _NORTH) % HEADINGS
            elif key == "orders":
                ship.orders = list(ORDERS).index(str(value))
            elif key.isdigit():
                ship.ranges_found = ship.ranges_found & ~(1 << int(key)) | int(value) << int(key)
            else:
                fill(ship, **{key: value})

    def scene_settings(self, battle: SteelBattle) -> Settings:
        sea, field = battle.sea[0], Field("range", "Range, cm", least=1, most=HORIZON)
        return [(field, int(sea.starting_range))] if sea.anchored else []

    def set_scene(self, battle: SteelBattle, changes: Values) -> None:
        sea = battle.sea[0]
        further = changes.whole("range") - sea.starting_range
        sea.starting_range += further
        for index in range(len(battle.ships)):
            battle.ships[index].x += battle.ships[index].side * further * UNITS_A_CM

    def receive(
        self, battle: SteelBattle, before: SteelBattle, index: int, numbers: Mapping[int, int]
    ) -> None:
        ship = battle.ships[index]
        friends = [battle.ships[n] for n in numbers.values() if battle.ships[n].side == ship.side]
        last = max(
            [each for each in friends if each.fate == FIGHTING] or friends, key=lambda s: s.y
        )
        fill(ship, x=last.x, y=last.y + INTERVAL * UNITS_A_CM, heading=last.heading)

    def _salvo(
        self, engagement: Engagement, battle: SteelBattle, index: int, target: int
    ) -> Option:
        if target == DECLINED:
            return Option(target, "Hold fire")
        ship, distance = battle.ships[index], battle.sightings[target].distance
        ready = [each for each in _profiles(battle, ship) if has(open_to(each), target)]
        odds = "; ".join(_dice_and_need(battle, ship, each, target, distance) for each in ready)
        guns = " · ".join(
            self.source_name(engagement, battle, index, each.first_turret) for each in ready
        )
        return Option(
            target, engagement.ship_name(target), f"{distance} cm, {odds}", target, remark=guns
        )


def _move(engagement: Engagement, battle: SteelBattle, index: int, move: int) -> Option:
    ship, (turn, run) = battle.ships[index], turn_and_run(int(move))
    here = {"x": ship.x, "y": ship.y, "heading": ship.heading}
    heading = turned(int(ship.heading), turn)
    east, south = displacement(battle.sea[0], heading, run)
    x, y = ship.x + east, ship.y + south
    fill(ship, x=x, y=y, heading=heading)
    dice, bearing = _bearing(engagement, battle, index)
    fill(ship, **here)
    way = f"{abs(turn) * DEGREES_A_STEP}° to {'starboard' if turn > 0 else 'port'}"
    return Option(
        int(move),
        f"{way if turn else 'Ahead'}, {run} cm",
        bearing,
        place=(float(x / UNITS_A_CM), float(y / UNITS_A_CM)),
        heading=float(heading * DEGREES_A_STEP),
        caption=f"{dice}d6" if dice else "",
        helm=(turn, run),
    )


def _bearing(engagement: Engagement, battle: SteelBattle, index: int) -> tuple[int, str]:
    """The dice that she could roll at the nearest enemy from where she lies, and that in words."""
    ship = battle.ships[index]
    enemy = nearest_enemy(battle, ship)
    distance, arc = distance_and_arc(battle.sea[0], ship, battle.ships[enemy])
    dice = sum(
        int(salvo_dice(profile.dice, has_the_range(ship, enemy)))
        for profile in _profiles(battle, ship)
        if bears(profile, arc) and distance <= profile.reach
    )
    words = f"{dice}d6 at {distance} cm on {engagement.ship_name(enemy)}"
    return dice, words if dice else ""


def _dice_and_need(
    battle: SteelBattle, ship: Ship, profile: Guns, target: int, distance: int
) -> str:
    enemy, band = battle.ships[target], range_band(distance, profile.reach)
    need = need_to_hit(ship, enemy, band, ship.in_smoke or enemy.in_smoke)
    return f"{salvo_dice(profile.dice, has_the_range(ship, target))}d6 needing {need}"


def _profiles(battle: SteelBattle, ship: Ship) -> list[Guns]:
    return [battle.profiles[number] for number in range(ship.first_profile, ship.end_profile)]


def _enemies(battle: SteelBattle, ship: Ship) -> list[tuple[int, int, int]]:
    """The distance, arc and number of each, nearest first."""
    return sorted(
        (*distance_and_arc(battle.sea[0], ship, battle.ships[other]), other)
        for other in range(len(battle.ships))
        if is_enemy(ship, battle.ships[other])
    )
