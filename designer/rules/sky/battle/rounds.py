"""The course of a Sky battle: its start, the order of a round, and its end."""

from designer.model.dice import Roller
from designer.rules.battle.referee import (
    CREWLESS,
    DISARMED,
    FIGHTING,
    NOBODY,
    SUNK,
    Referee,
    close_round,
    meet_fates,
    note,
    open_battle,
)
from designer.rules.battle.rolling import set_or_drawn
from designer.rules.sky.battle.bearing import reckon_firepower
from designer.rules.sky.battle.captain import (
    choose_move,
    choose_quarry,
    fire_teams,
    ram_harm,
    wants_to_strafe,
)
from designer.rules.sky.battle.contests import (
    drop_lost_tails,
    try_block,
    try_dog_tail,
    wins_contest,
)
from designer.rules.sky.battle.criticals import burn, set_blow, suffer_critical
from designer.rules.sky.battle.firing import volley
from designer.rules.sky.battle.initiative import roll_initiative
from designer.rules.sky.battle.movement import manoeuvre, ram
from designer.rules.sky.battle.state import (
    BEATEN,
    BLOCK,
    DOG_TAIL,
    FIRE_CHANGED,
    HOLD,
    MANOEUVRE,
    PROPULSION,
    RAM,
    SHORT_HANDED,
    TO_STRAFE,
    Ship,
    SkyBattle,
    can_shoot,
    in_action,
    is_foe,
    works,
)
from designer.rules.sky.mechanics import (
    FIRE,
    FIRE_DICE,
    HIGH,
    LOW,
    WORST_FIRE,
    agility,
    crew_penalty,
    fire_after,
    initiative_bonus,
)


def begin(battle: SkyBattle, dice: Roller, referee: Referee) -> None:
    air = battle.air[0]
    band = set_or_drawn(dice, air.set_range, air.nearest, air.farthest)
    altitudes = (
        set_or_drawn(dice, air.set_altitude[0], LOW, HIGH),
        set_or_drawn(dice, air.set_altitude[1], LOW, HIGH),
    )
    for number in range(len(battle.guns)):
        battle.guns[number] = battle.fresh_guns[number]
    for index in range(len(battle.ships)):
        battle.ships[index] = battle.fresh_ships[index]
        battle.ships[index].altitude = altitudes[battle.ships[index].side]
    for number in range(len(battle.pairs)):
        battle.pairs[number].band = band
    open_battle(referee, battle.ships, dice, air.set_rounds)


def play_round(battle: SkyBattle, dice: Roller, referee: Referee) -> None:
    muster(battle, referee)
    count = roll_initiative(battle, dice, referee)
    declare(battle, count)
    contest(battle, dice, referee, count)
    # One loop for strafers and the rest, so that the attacks are compiled only once.
    for moved in range(2):
        if moved:
            move(battle, dice, referee, count)
        for turn in range(count):
            ship = battle.ships[battle.turns[turn].ship]
            if ship.strafing != bool(moved) and _can_act(ship):
                volley(battle, dice, referee, battle.turns[turn].ship)
    tend_fires(battle, dice, referee)
    end(battle, referee)


def muster(battle: SkyBattle, referee: Referee) -> None:
    """Tell off the fire teams, and work out what follows from the hands and captain left."""
    air = battle.air[0]
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        if not in_action(ship):
            continue
        if ship.must_reckon:
            reckon_firepower(battle, index)
        ship.fire_teams = fire_teams(ship)
        hands = ship.crew + ship.marines - ship.fire_teams * ship.fire_team
        penalty = crew_penalty(hands, ship.crew_needed, air.short_penalty, air.skeleton_penalty)
        if penalty != ship.penalty:
            note(referee, SHORT_HANDED, index, NOBODY, NOBODY, (hands, ship.crew_needed, penalty))
        ship.hands_at_work, ship.penalty = hands, penalty
        captain = ship.captain_level if ship.has_captain else 0
        ship.agility = agility(ship.base_armour, captain, air.agility_a_level) - penalty
        ship.armour_class = ship.base_armour + (captain if air.captain_armour else 0)
        ship.attack_bonus = (captain if air.captain_to_hit else 0) - penalty
        ship.captain_fires = ship.has_captain
        ship.initiative_bonus = initiative_bonus(captain, ship.crew_level)


def declare(battle: SkyBattle, count: int) -> None:
    """No captain knows another's move for the round when he chooses his own."""
    for turn in range(count):
        index = battle.turns[turn].ship
        ship = battle.ships[index]
        ship.move, ship.doubled_on = HOLD, NOBODY
        ship.strafing = ship.pressing_on = False
        ship.quarry = choose_quarry(battle, index)
        if _can_act(ship) and not battle.air[0].anchored:
            choose_move(battle, index)


def contest(battle: SkyBattle, dice: Roller, referee: Referee, count: int) -> None:
    """Blocks are settled, and then who strafes."""
    for turn in range(count):
        if battle.ships[battle.turns[turn].ship].move == BLOCK:
            try_block(battle, dice, referee, battle.turns[turn].ship)
    for turn in range(count):
        index = battle.turns[turn].ship
        ship = battle.ships[index]
        if wants_to_strafe(battle, index):
            ship.strafing = wins_contest(battle, dice, referee, index, ship.mark, TO_STRAFE)


def move(battle: SkyBattle, dice: Roller, referee: Referee, count: int) -> None:
    for turn in range(count):
        index = battle.turns[turn].ship
        ship = battle.ships[index]
        if not in_action(ship):
            continue
        if ship.move == MANOEUVRE:
            manoeuvre(battle, referee, index)
        elif ship.move == DOG_TAIL and in_action(battle.ships[ship.mark]):
            try_dog_tail(battle, dice, referee, index)
        elif ship.move == RAM and in_action(battle.ships[ship.mark]):
            ram(battle, dice, referee, index)
    drop_lost_tails(battle, referee)


def tend_fires(battle: SkyBattle, dice: Roller, referee: Referee) -> None:
    """Each fire burns, and then grows or is beaten down."""
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        if ship.fire == 0 or not in_action(ship):
            continue
        damage = burn(ship, index, dice, referee)
        if ship.fire == WORST_FIRE:
            set_blow(battle.air[0].blow[0], index, damage, FIRE_DICE[WORST_FIRE], FIRE, 0)
            suffer_critical(battle, dice, referee, False)
        if in_action(ship):
            teams = min(ship.fire_teams, (ship.crew + ship.marines) // ship.fire_team)
            ship.fire = fire_after(ship.fire, teams)
            note(referee, FIRE_CHANGED, index, NOBODY, NOBODY, (teams, ship.fire_team, ship.fire))


def end(battle: SkyBattle, referee: Referee) -> None:
    ships = battle.ships
    for index in range(len(ships)):
        ships[index].next_fate = _fate(battle, ships[index])
    meet_fates(referee, ships, BEATEN)
    drop_lost_tails(battle, referee)
    close_round(referee, ships)


def is_armed(battle: SkyBattle, ship: Ship) -> bool:
    for number in range(ship.first_gun, ship.end_gun):
        if can_shoot(ship, battle.guns[number]):
            return True
    return False


def _can_act(ship: Ship) -> bool:
    return in_action(ship) and ship.hands_at_work > 0 and ship.quarry != NOBODY


def _fate(battle: SkyBattle, ship: Ship) -> int:
    if ship.fate != FIGHTING:
        return ship.fate
    if ship.hull <= 0:
        return SUNK
    if ship.crew + ship.marines == 0:
        return CREWLESS
    return FIGHTING if is_armed(battle, ship) or not _is_harmless(battle, ship) else DISARMED


def _is_harmless(battle: SkyBattle, ship: Ship) -> bool:
    """Whether an unarmed ship has enemies left, and could hurt none of them by ramming."""
    can_ram, has_enemy = works(ship, PROPULSION) and not battle.air[0].anchored, False
    for index in range(len(battle.ships)):
        if is_foe(ship, battle.ships[index]):
            if can_ram and ram_harm(ship, battle.ships[index]) > 0:
                return False
            has_enemy = True
    return has_enemy
