"""What a salvo does to a ship beyond her hull points, and her crew's damage control."""

from designer.model.dice import Roller
from designer.rules.battle.referee import DISARMED, FIGHTING, NOBODY, SUNK, Referee, note
from designer.rules.battle.rolling import pick, roll, roll_many
from designer.rules.steel.battle.state import (
    COMPONENT_HIT,
    FOUGHT_FIRE,
    LEFT_THE_FIGHT,
    LOST_GUNS,
    NOT_PENETRATED,
    TRIED_ENGINES,
    Effect,
    Ship,
    SteelBattle,
)
from designer.rules.steel.mechanics import (
    HOPELESS_REPAIR,
    MAX_FIRES,
    component_bonus,
    component_entry,
    profile_dice,
    repair_needed,
)


def suffer_salvo(
    battle: SteelBattle, dice: Roller, referee: Referee, index: int, hit_count: int, damage: int
) -> None:
    """One roll for the whole salvo, on the milder table if the armour stopped it all."""
    sea, ship = battle.sea[0], battle.ships[index]
    ship.hull -= damage
    if ship.hull > 0:
        if damage:
            total = roll_many(dice, 2, 6)
            bonus = component_bonus(hit_count, sea.worse_hits, sea.worst_hits)
            effect = sea.components[component_entry(total, bonus)]
            note(referee, COMPONENT_HIT, index, NOBODY, NOBODY, (total, bonus, hit_count))
        else:
            face = roll(dice, 6)
            effect = sea.non_penetrating[face]
            note(referee, NOT_PENETRATED, index, NOBODY, NOBODY, (face,))
        _suffer_effect(ship, effect, damage)
        for count in range(effect.main_mounts + effect.light_guns):
            _wreck(battle, dice, referee, index, count < effect.main_mounts)
    settle_fate(referee, ship, index)


def control_damage(dice: Roller, referee: Referee, ship: Ship, index: int) -> None:
    """A die for each fire, which burns a hull point unless it is put out, and one to restart."""
    need = repair_needed(ship.repair_need, ship.parties, ship.full_parties)
    for _ in range(ship.fires):
        face = _repair_roll(dice, need)
        if face >= need:
            ship.fires -= 1
        else:
            ship.hull -= 1
        note(referee, FOUGHT_FIRE, index, NOBODY, NOBODY, (need, face))
    if ship.stopped and ship.engines > 0 and ship.hull > 0:
        face = _repair_roll(dice, need)
        ship.stopped = face < need
        note(referee, TRIED_ENGINES, index, NOBODY, NOBODY, (need, face))


def settle_fate(referee: Referee, ship: Ship, index: int) -> None:
    if ship.fate == FIGHTING and (ship.hull <= 0 or ship.guns == 0):
        ship.fate = SUNK if ship.hull <= 0 else DISARMED
        note(referee, LEFT_THE_FIGHT, index, NOBODY, NOBODY, (ship.fate,))


def _repair_roll(dice: Roller, need: int) -> int:
    return 0 if need == HOPELESS_REPAIR else roll(dice, 6)


def _suffer_effect(ship: Ship, effect: Effect, damage: int) -> None:
    ship.hull -= effect.hull + (damage if effect.damage_again else 0)
    ship.engines = max(0, ship.engines - effect.engines)
    ship.steering = max(0, ship.steering - effect.steering)
    ship.fire_control = max(0, ship.fire_control - effect.fire_control)
    ship.parties = max(0, ship.parties - effect.parties)
    ship.fires = min(MAX_FIRES, ship.fires + effect.fires)
    if effect.stops or ship.engines == 0:
        ship.stopped = True
    if effect.loses_range:
        ship.ranges_found = 0


def _wreck(battle: SteelBattle, dice: Roller, referee: Referee, index: int, main: bool) -> None:
    """A whole mount of her heaviest working calibre, or one gun of a light mount."""
    ship = battle.ships[index]
    least, most = 0, battle.sea[0].light_calibre
    if main:
        least = most = _heaviest_calibre(battle, ship)
    number = _random_turret(battle, dice, ship, least, most)
    if number == NOBODY:
        return
    turret = battle.turrets[number]
    profile, lost = battle.profiles[turret.profile], turret.guns if main else 1
    turret.guns -= lost
    profile.guns -= lost
    ship.guns -= lost
    profile.dice = profile_dice(profile.guns, profile.rate_percent, ship.crew_percent)
    note(referee, LOST_GUNS, index, NOBODY, number, (lost, turret.guns))


def _heaviest_calibre(battle: SteelBattle, ship: Ship) -> int:
    heaviest = 0
    for number in range(ship.first_turret, ship.end_turret):
        if battle.turrets[number].guns:
            heaviest = max(heaviest, battle.turrets[number].calibre)
    return heaviest


def _random_turret(battle: SteelBattle, dice: Roller, ship: Ship, least: int, most: int) -> int:
    """One of her working mounts within these calibres, if she has any."""
    count = 0
    for number in range(ship.first_turret, ship.end_turret):
        turret = battle.turrets[number]
        count += turret.guns > 0 and least <= turret.calibre <= most
    to_pass = pick(dice, count) if count > 1 else 0
    for number in range(ship.first_turret, ship.end_turret):
        turret = battle.turrets[number]
        if turret.guns > 0 and least <= turret.calibre <= most:
            if to_pass == 0:
                return number
            to_pass -= 1
    return NOBODY
