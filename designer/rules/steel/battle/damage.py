"""What a salvo does to a ship beyond her hull points, and her crew's damage control."""

from designer.rules.battle.dice import (
    BattleDice,
    draw_lot,
    next_face,
    roll,
    roll_needing,
    roll_total,
    throw,
)
from designer.rules.battle.log import note
from designer.rules.battle.records import NOBODY
from designer.rules.battle.referee import Referee
from designer.rules.steel.battle.events import (
    ComponentHit,
    FoughtFire,
    LostGuns,
    NotPenetrated,
    TriedEngines,
)
from designer.rules.steel.battle.fates import settle_fate
from designer.rules.steel.battle.state import Effect, Guns, Ship, SteelBattle
from designer.rules.steel.mechanics import (
    HOPELESS_REPAIR,
    MAX_FIRES,
    component_bonus,
    component_entry,
    profile_dice,
    repair_needed,
    salvo_dice,
    share_of_dice,
)


def suffer_salvo(
    battle: SteelBattle, dice: BattleDice, referee: Referee, index: int, hit_count: int, damage: int
) -> None:
    """One roll for the whole salvo, on the milder table if the armour stopped it all."""
    sea, ship = battle.sea[0], battle.ships[index]
    ship.hull -= damage
    if ship.hull > 0:
        if damage:
            total = roll_total(dice, 2, 6, "for component damage", index)
            bonus = component_bonus(hit_count, sea.worse_hits, sea.worst_hits)
            effect = sea.components[component_entry(total, bonus)]
            note(referee, ComponentHit(index, total, bonus, hit_count))
        else:
            face = roll(dice, 6, "for a non-penetrating hit", index)
            effect = sea.non_penetrating[face]
            note(referee, NotPenetrated(index, face))
        _suffer_effect(ship, effect, damage)
        for count in range(effect.main_mounts + effect.light_guns):
            _wreck(battle, dice, referee, index, count < effect.main_mounts)
    settle_fate(referee, ship, index)


def control_damage(dice: BattleDice, referee: Referee, ship: Ship, index: int) -> None:
    """A die for each fire, which burns a hull point unless it is put out, and one to restart."""
    need = repair_needed(ship.repair_need, ship.parties, ship.full_parties)
    can_try = need != HOPELESS_REPAIR
    throw(dice, ship.fires if can_try else 0, 6, need, "to fight fires", index)
    for _ in range(ship.fires):
        face = next_face(dice, 6) if can_try else 0
        if face >= need:
            ship.fires -= 1
        else:
            ship.hull -= 1
        note(referee, FoughtFire(index, need, face))
    if ship.stopped and ship.engines > 0 and ship.hull > 0:
        face = roll_needing(dice, 6, need, "to restart her engines", index) if can_try else 0
        ship.stopped = face < need
        note(referee, TriedEngines(index, need, face))


def count_dice(battle: SteelBattle, ship: Ship, profile: Guns) -> None:
    """Work out a profile's dice from the guns that its mounts have left, and each mount's share."""
    number, guns = profile.first_turret, 0
    while number != NOBODY:
        number, guns = battle.turrets[number].next_turret, guns + battle.turrets[number].guns
    profile.dice = profile_dice(guns, profile.rate_percent, ship.crew_percent)
    number, guns_before = profile.first_turret, 0
    while guns and number != NOBODY:
        turret = battle.turrets[number]
        for found in (False, True):
            dice = salvo_dice(profile.dice, found)
            turret.dice[int(found)] = share_of_dice(dice, guns_before, turret.guns, guns)
        number, guns_before = turret.next_turret, guns_before + turret.guns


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


def _wreck(battle: SteelBattle, dice: BattleDice, referee: Referee, index: int, main: bool) -> None:
    """A whole mount of her heaviest working calibre, or one gun of a light mount."""
    ship = battle.ships[index]
    least, most = 0, battle.sea[0].light_calibre
    if main:
        least = most = _heaviest_calibre(battle, ship)
    number = _random_turret(battle, dice, index, least, most)
    if number == NOBODY:
        return
    turret = battle.turrets[number]
    lost = turret.guns if main else 1
    turret.guns -= lost
    ship.guns -= lost
    count_dice(battle, ship, battle.profiles[turret.profile])
    note(referee, LostGuns(index, number, lost, turret.guns))


def _heaviest_calibre(battle: SteelBattle, ship: Ship) -> int:
    heaviest = 0
    for number in range(ship.first_turret, ship.end_turret):
        if battle.turrets[number].guns:
            heaviest = max(heaviest, battle.turrets[number].calibre)
    return heaviest


def _random_turret(battle: SteelBattle, dice: BattleDice, index: int, least: int, most: int) -> int:
    """One of her working mounts within these calibres, if she has any."""
    ship, count = battle.ships[index], 0
    for number in range(ship.first_turret, ship.end_turret):
        turret = battle.turrets[number]
        count += turret.guns > 0 and least <= turret.calibre <= most
    to_pass = draw_lot(dice, count, "for the mount that is hit", index) if count > 1 else 0
    for number in range(ship.first_turret, ship.end_turret):
        turret = battle.turrets[number]
        if turret.guns > 0 and least <= turret.calibre <= most:
            if to_pass == 0:
                return number
            to_pass -= 1
    return NOBODY
