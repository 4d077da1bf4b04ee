"""The course of a Steel battle. Here alone the captains propose, and the rules carry it out."""

from designer.rules.battle.dice import DECLINED, BattleDice, decide
from designer.rules.battle.log import note
from designer.rules.battle.progress import LAST_STEP, next_round, takes_step
from designer.rules.battle.records import NOBODY, copy_rows
from designer.rules.battle.referee import Referee, close_round, open_battle, starts_afresh
from designer.rules.battle.vessel import FIGHTING
from designer.rules.steel.battle.activation import ACTIVATE, activate, may_activate, open_turn
from designer.rules.steel.battle.damage import control_damage
from designer.rules.steel.battle.events import LayStopped
from designer.rules.steel.battle.fates import settle_escape, settle_fate
from designer.rules.steel.battle.firing import fire_salvo, score_idle
from designer.rules.steel.battle.movement import MOVE, SMOKE, make_smoke, may_make_smoke, steam
from designer.rules.steel.battle.setting_out import set_out
from designer.rules.steel.battle.ship_sets import first_of, has, is_single
from designer.rules.steel.battle.sighting import (
    GUNS,
    JOIN_SALVO,
    TARGET,
    enemies_of,
    last_that_can_fire,
    legal_targets,
    open_to,
    stand_to,
)
from designer.rules.steel.battle.state import SteelBattle
from designer.rules.steel.captain.firepower import forget_tables
from designer.rules.steel.captain.judgement import take_stock
from designer.rules.steel.captain.priorities import choose_ship, size_up
from designer.rules.steel.captain.smoke import choose_smoke
from designer.rules.steel.captain.steering import choose_move
from designer.rules.steel.captain.targets import choose_guns, choose_target

#: A turn's steps: the lot, and then for each activation one to move and one to fire.
LOT, FIRST_ACTIVATION = 0, 1


def play(battle: SteelBattle, dice: BattleDice, referee: Referee, number: int) -> None:
    """Fight battle `number`, or go on with the one under way, as far as the referee allows."""
    if starts_afresh(referee, number):
        begin(battle, dice, referee)
    while next_round(referee):
        play_round(battle, dice, referee)


def begin(battle: SteelBattle, dice: BattleDice, referee: Referee) -> None:
    sea, fresh_sea = battle.sea[0], battle.fresh_sea[0]
    sea.side_to_act, sea.active = fresh_sea.side_to_act, fresh_sea.active
    copy_rows(battle.fresh_ships, battle.ships)
    copy_rows(battle.fresh_profiles, battle.profiles)
    copy_rows(battle.fresh_turrets, battle.turrets)
    copy_rows(battle.fresh_minds, battle.minds)
    forget_tables(battle)
    if not referee.resumed:
        set_out(battle, dice)
    open_battle(referee, battle.ships, dice, sea.set_rounds)


def play_round(battle: SteelBattle, dice: BattleDice, referee: Referee) -> None:
    sea, ships = battle.sea[0], battle.ships
    if takes_step(referee, LOT):
        open_turn(battle, dice, referee)
    for step in range(FIRST_ACTIVATION, FIRST_ACTIVATION + 2 * len(ships), 2):
        waiting = may_activate(battle)
        if not waiting and sea.active == NOBODY:
            break
        if waiting and takes_step(referee, step):
            index = first_of(waiting)
            if not is_single(waiting):
                index = choose_ship(battle, referee, waiting)
                index = decide(dice, ACTIVATE, index, NOBODY, index)
            manoeuvre(battle, dice, referee, index)
        if sea.active != NOBODY and takes_step(referee, step + 1):
            fire_and_repair(battle, dice, referee, sea.active)
    if takes_step(referee, LAST_STEP):
        for index in range(len(ships)):
            settle_fate(referee, ships[index], index)
        close_round(referee, ships)


def manoeuvre(battle: SteelBattle, dice: BattleDice, referee: Referee, index: int) -> None:
    """She is activated, moves, and may make smoke."""
    sea, ship = battle.sea[0], battle.ships[index]
    activate(battle, index)
    if sea.anchored or ship.guns == 0:
        return
    take_stock(battle, referee, index)
    if ship.stopped:
        note(referee, LayStopped(index, ship.engines))
    else:
        move = decide(dice, MOVE, index, NOBODY, choose_move(battle, referee, index))
        steam(sea, referee, ship, index, move)
    if may_make_smoke(sea, ship):
        answer = decide(dice, SMOKE, index, NOBODY, choose_smoke(battle, index))
        if answer != DECLINED:
            make_smoke(referee, ship, index)


def fire_and_repair(battle: SteelBattle, dice: BattleDice, referee: Referee, index: int) -> None:
    """The rest of her activation. Whatever she does takes effect at once."""
    ship = battle.ships[index]
    battle.sea[0].active = NOBODY
    if ship.fate == FIGHTING and ship.guns:
        fire(battle, dice, referee, index)
        # The fight ends with the last enemy, so no fire can take the victory from her.
        if (ship.fires or ship.stopped) and enemies_of(battle, ship):
            control_damage(dice, referee, ship, index)
    settle_fate(referee, ship, index)
    settle_escape(battle, referee, index)


def fire(battle: SteelBattle, dice: BattleDice, referee: Referee, index: int) -> None:
    """One salvo after another, until she holds her fire or nothing is left that bears."""
    ship = battle.ships[index]
    stand_to(battle, ship)
    while True:
        targets = legal_targets(battle, ship)
        if not targets:
            break
        target = decide(dice, TARGET, index, NOBODY, choose_target(battle, referee, index, targets))
        if target == DECLINED:
            break
        _make_up_salvo(battle, dice, index, target, targets)
        fire_salvo(battle, dice, referee, index, target)
        size_up(battle, target)
    enemies = enemies_of(battle, ship)
    for number in range(ship.first_profile, ship.end_profile):
        if not battle.profiles[number].fired:
            score_idle(battle, referee, battle.profiles[number], enemies)


def _make_up_salvo(
    battle: SteelBattle, dice: BattleDice, index: int, target: int, targets: int
) -> None:
    """Each profile that can fire may be kept back, but a salvo needs at least one."""
    ship = battle.ships[index]
    battle.sea[0].target = target
    last, any_joined = last_that_can_fire(battle, ship, target), False
    for number in range(ship.first_profile, last + 1):
        profile = battle.profiles[number]
        if has(open_to(profile), target):
            answer = JOIN_SALVO
            if any_joined or number < last:
                answer = choose_guns(battle, ship, profile, target, targets)
                answer = decide(dice, GUNS, index, profile.first_turret, answer)
            profile.in_salvo = answer != DECLINED
            any_joined |= profile.in_salvo
