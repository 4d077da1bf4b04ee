"""The course of a Sail battle. Here alone the captains propose, and the rules carry it out."""

from designer.rules.battle.dice import DECLINED, BattleDice, decide
from designer.rules.battle.progress import LAST_STEP, next_round, takes_step
from designer.rules.battle.records import NOBODY, copy_rows
from designer.rules.battle.referee import (
    Referee,
    close_quiet_round,
    close_round,
    meet_fates,
    open_battle,
    starts_afresh,
)
from designer.rules.battle.vessel import FIGHTING, MAX_SHIPS
from designer.rules.sail.battle.damage import refresh_ship, suffer
from designer.rules.sail.battle.fates import fate_of
from designer.rules.sail.battle.firing import (
    engine_is_ready,
    has_target,
    marines_are_ready,
    marines_shoot,
    shoot,
)
from designer.rules.sail.battle.movement import MOVE, adrift, declare_move, make_moves
from designer.rules.sail.battle.setting_out import set_out
from designer.rules.sail.battle.sighting import SHOT, sides_that_bear, sight_enemies
from designer.rules.sail.battle.state import SailBattle
from designer.rules.sail.captain.helm import choose_move
from designer.rules.sail.captain.judgement import choose_shot, reconsider

#: A round's steps. Each ship has one of her own to choose her move, and one to fire.
CHOOSE, SAIL, FIRE = 0, MAX_SHIPS, MAX_SHIPS + 1


def play(battle: SailBattle, dice: BattleDice, referee: Referee, number: int) -> None:
    """Fight battle `number`, or go on with the one under way, as far as the referee allows."""
    if starts_afresh(referee, number):
        begin(battle, dice, referee)
    while next_round(referee):
        play_round(battle, dice, referee)


def begin(battle: SailBattle, dice: BattleDice, referee: Referee) -> None:
    copy_rows(battle.fresh_ships, battle.ships)
    copy_rows(battle.fresh_engines, battle.engines)
    battle.sea[0].quiet_rounds = battle.fresh_sea[0].quiet_rounds
    battle.sea[0].calm = False
    if _needs_captains(battle):
        copy_rows(battle.fresh_minds, battle.minds)
        copy_rows(battle.fresh_power, battle.power)
    if not referee.resumed:
        set_out(battle, dice)
    open_battle(referee, battle.ships, dice, battle.sea[0].set_rounds)


def play_round(battle: SailBattle, dice: BattleDice, referee: Referee) -> None:
    ships = battle.ships
    if not battle.sea[0].anchored:
        for index in range(len(ships)):
            ship = ships[index]
            if ship.fate == FIGHTING and not adrift(ship) and takes_step(referee, CHOOSE + index):
                proposal = choose_move(battle, referee, index)
                declare_move(ship, decide(dice, MOVE, index, NOBODY, proposal))
        if takes_step(referee, SAIL):
            make_moves(battle, referee)
            battle.sea[0].quiet_rounds += 1
            for index in range(len(ships)):
                ships[index].rounds_unmolested += 1
    for index in range(len(ships)):
        if ships[index].fate == FIGHTING and takes_step(referee, FIRE + index):
            load_or_fire(battle, dice, referee, index)
            _take_stock(battle, index)
    if takes_step(referee, LAST_STEP):
        if battle.sea[0].calm:
            close_quiet_round(referee, ships)
        else:
            suffer(battle, dice, referee)
            end(battle, referee)


def load_or_fire(battle: SailBattle, dice: BattleDice, referee: Referee, index: int) -> None:
    """Each of her engines in turn, and then her marines."""
    ship = battle.ships[index]
    sides, sighted = sides_that_bear(battle, ship), 0
    for number in range(ship.first_engine, ship.end_engine):
        engine, score = battle.engines[number], referee.sources[number]
        if engine_is_ready(engine, sides, score):
            sighted = sighted or sight_enemies(battle, ship)
            if has_target(battle, number, sighted, score):
                shot = decide(
                    dice, SHOT, index, number, choose_shot(battle, referee, index, number, sighted)
                )
                if shot != DECLINED:
                    shoot(battle, dice, referee, number, shot)
    if ship.marines > 0 and marines_are_ready(ship, referee.sources[ship.marine_source]):
        source, sighted = ship.marine_source, sighted or sight_enemies(battle, ship)
        if has_target(battle, source, sighted, referee.sources[source]):
            shot = decide(
                dice, SHOT, index, source, choose_shot(battle, referee, index, source, sighted)
            )
            if shot != DECLINED:
                marines_shoot(battle, dice, referee, index, shot)


def end(battle: SailBattle, referee: Referee) -> None:
    ships = battle.ships
    for index in range(len(ships)):
        _take_stock(battle, index)
        ships[index].next_fate = fate_of(battle, ships[index])
    meet_fates(referee, ships)
    close_round(referee, ships)
    battle.sea[0].calm = battle.sea[0].anchored


def _take_stock(battle: SailBattle, index: int) -> None:
    if battle.ships[index].must_refresh:
        refresh_ship(battle, battle.ships[index])
        if _needs_captains(battle):
            reconsider(battle, index)


def _needs_captains(battle: SailBattle) -> bool:
    """Two ships at anchor have nothing to think about."""
    return not battle.sea[0].anchored or len(battle.ships) > 2
