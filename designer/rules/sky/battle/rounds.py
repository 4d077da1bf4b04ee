"""The course of a Sky battle. Here alone the captains propose, and the rules carry it out."""

from designer.rules.battle.dice import DECLINED, BattleDice, set_or_drawn
from designer.rules.battle.progress import LAST_STEP, next_round, takes_step
from designer.rules.battle.records import NOBODY, copy_rows
from designer.rules.battle.referee import (
    Referee,
    close_round,
    meet_fates,
    open_battle,
    starts_afresh,
)
from designer.rules.battle.vessel import MAX_SHIPS, draw_stations
from designer.rules.sky.arcs import AHEAD, ASTERN, TO_PORT, TO_STARBOARD
from designer.rules.sky.battle.bearing import bring_to_bear, has_broadside
from designer.rules.sky.battle.contests import (
    answer_block,
    drop_lost_tails,
    has_block_to_try,
    may_strafe,
    try_dog_tail,
    wins_block,
    wins_contest,
)
from designer.rules.sky.battle.crew import assign_crew, most_fire_teams
from designer.rules.sky.battle.criticals import tend_fire
from designer.rules.sky.battle.decisions import (
    ALTITUDE,
    BROADSIDE,
    FIRE_TEAMS,
    MARK,
    MOVE,
    PRESS_ON,
    QUARRY,
    RANGE,
    STRAFE,
    TAIL_END,
    agrees,
    aim,
    choose,
    from_to,
    nearest_option,
)
from designer.rules.sky.battle.events import TO_STRAFE
from designer.rules.sky.battle.fates import fate_of
from designer.rules.sky.battle.firing import shoot
from designer.rules.sky.battle.initiative import roll_initiative
from designer.rules.sky.battle.movement import (
    legal_altitudes,
    legal_bands,
    legal_moves,
    manoeuvre,
    ram,
    reveal_move,
)
from designer.rules.sky.battle.state import (
    DOG_TAIL,
    HOLD,
    MANOEUVRE,
    RAM,
    SkyBattle,
    band_between,
    can_act,
    can_shoot,
    foes_of,
    has_mark,
    in_action,
)
from designer.rules.sky.captain.fire_fighting import choose_fire_teams
from designer.rules.sky.captain.firepower import take_stock, weaker_end
from designer.rules.sky.captain.steering import (
    choose_move,
    presses_on,
    wants_to_strafe,
)
from designer.rules.sky.captain.targets import choose_broadside, choose_quarry, choose_target
from designer.rules.sky.mechanics import HIGH, LOW

#: The first step of each part of a round. Most have a step for each ship.
(
    TELL_OFF,
    INITIATIVE,
    DECLARE,
    REVEAL,
    BLOCKS,
    STRAFES,
    EARLY_ATTACKS,
    MOVES,
    AFTER_MOVES,
    LATE_ATTACKS,
    FIRES,
) = range(0, 11 * MAX_SHIPS, MAX_SHIPS)


def play(battle: SkyBattle, dice: BattleDice, referee: Referee, number: int) -> None:
    """Fight battle `number`, or go on with the one under way, as far as the referee allows."""
    if starts_afresh(referee, number):
        begin(battle, dice, referee)
    while next_round(referee):
        play_round(battle, dice, referee)


def begin(battle: SkyBattle, dice: BattleDice, referee: Referee) -> None:
    copy_rows(battle.fresh_ships, battle.ships)
    copy_rows(battle.fresh_guns, battle.guns)
    copy_rows(battle.fresh_minds, battle.minds)
    copy_rows(battle.fresh_powers, battle.powers)
    if referee.resumed:
        copy_rows(battle.fresh_gaps, battle.gaps)
        copy_rows(battle.fresh_turns, battle.turns)
    else:
        _set_out(battle, dice)
    open_battle(referee, battle.ships, dice, battle.air[0].set_rounds)


def play_round(battle: SkyBattle, dice: BattleDice, referee: Referee) -> None:
    ships, under_way = battle.ships, not battle.air[0].anchored
    for index in range(len(ships)):
        burning = most_fire_teams(ships[index]) > 0 and in_action(ships[index])
        if burning and takes_step(referee, TELL_OFF + index):
            tell_off_fire_teams(battle, dice, referee, index)
    if takes_step(referee, INITIATIVE):
        open_round(battle, referee)
        roll_initiative(battle, dice, referee)
    if under_way:
        _declare_and_contest(battle, dice, referee)
    # One loop for strafers and the rest, so that the attacks are compiled only once.
    for late in range(int(not under_way), 2):
        if late and under_way:
            _make_moves(battle, dice, referee)
        for turn in range(len(ships)):
            index, step = battle.turns[turn].ship, (LATE_ATTACKS if late else EARLY_ATTACKS) + turn
            due = _acts(battle, index) and ships[index].strafing != bool(late)
            if due and takes_step(referee, step):
                attack(battle, dice, referee, index)
                take_stock(battle)
    for index in range(len(ships)):
        if ships[index].fire and in_action(ships[index]) and takes_step(referee, FIRES + index):
            tend_fire(battle, dice, referee, index)
            take_stock(battle)
    if takes_step(referee, LAST_STEP):
        end(battle, referee)


def tell_off_fire_teams(battle: SkyBattle, dice: BattleDice, referee: Referee, index: int) -> None:
    ship = battle.ships[index]
    options, proposal = from_to(0, most_fire_teams(ship)), choose_fire_teams(ship)
    ship.fire_teams = choose(battle.air[0], dice, FIRE_TEAMS, index, options, proposal)


def open_round(battle: SkyBattle, referee: Referee) -> None:
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        ship.move, ship.doubled_on = HOLD, NOBODY
        ship.strafing = ship.pressing_on = False
        if in_action(ship):
            assign_crew(battle.air[0], ship, index, referee)


def declare(battle: SkyBattle, dice: BattleDice, referee: Referee, index: int) -> None:
    """Ask for her move. No other captain learns of it until all are revealed."""
    air, ship = battle.air[0], battle.ships[index]
    foes = foes_of(battle, ship)
    if foes == 0:
        return
    proposal = choose_quarry(battle, referee, index, foes, False)
    mark = ship.mark = choose(air, dice, MARK, index, foes, proposal)
    move, band, altitude = choose_move(battle, referee, index)
    ship.move = choose(air, dice, MOVE, index, legal_moves(battle, index, mark), move)
    if ship.move == MANOEUVRE:
        bands = legal_bands(battle, index, mark)
        ship.wanted_band = choose(air, dice, RANGE, index, bands, nearest_option(band, bands))
        altitudes = legal_altitudes(ship, ship.wanted_band != band_between(battle, index, mark))
        altitude = nearest_option(altitude, altitudes)
        ship.wanted_altitude = choose(air, dice, ALTITUDE, index, altitudes, altitude)


def block(battle: SkyBattle, dice: BattleDice, referee: Referee, index: int) -> None:
    mover = battle.ships[index].mark
    if wins_block(battle, dice, referee, index):
        goes_on = battle.ships[mover].pressing_on or agrees(
            battle.air[0], dice, PRESS_ON, mover, presses_on(battle, referee, mover, index)
        )
        answer_block(battle, referee, index, goes_on)


def strafe(battle: SkyBattle, dice: BattleDice, referee: Referee, index: int) -> None:
    ship = battle.ships[index]
    if agrees(battle.air[0], dice, STRAFE, index, wants_to_strafe(battle, index)):
        ship.strafing = wins_contest(battle, dice, referee, index, ship.mark, TO_STRAFE)


def move(battle: SkyBattle, dice: BattleDice, referee: Referee, index: int) -> None:
    air, ship = battle.air[0], battle.ships[index]
    if ship.move == MANOEUVRE:
        manoeuvre(battle, referee, index)
    elif ship.move == RAM and has_mark(battle, ship):
        ram(battle, dice, referee, index)
        take_stock(battle)
    elif ship.move == DOG_TAIL and has_mark(battle, ship):
        on_her_tail = try_dog_tail(battle, dice, referee, index)
        if on_her_tail and air.facings:
            ends, proposal = from_to(AHEAD, ASTERN), weaker_end(battle, ship.mark, index)
            ship.tail_end = choose(air, dice, TAIL_END, index, ends, proposal)


def attack(battle: SkyBattle, dice: BattleDice, referee: Referee, index: int) -> None:
    """Each weapon that bears attacks once, or twice at a ship that pressed on through her block.

    The broadside that she shows her quarry fires first. It follows her to a new quarry if that one
    falls, so the far broadside can never add its fire to the same ship.
    """
    air, ship = battle.air[0], battle.ships[index]
    sided = has_broadside(battle, ship)
    ship.quarry, ship.broadside, ship.turned_on_pursuers = NOBODY, TO_PORT, 0
    if not _has_quarry(battle, dice, referee, index, sided):
        return
    if sided:
        sides, proposal = from_to(TO_PORT, TO_STARBOARD), choose_broadside(battle, index)
        ship.broadside = choose(air, dice, BROADSIDE, index, sides, proposal)
    count = ship.end_gun - ship.first_gun
    # Twice through her weapons: that broadside, and then the rest.
    for step in range(0 if sided else count, 2 * count):
        number = ship.first_gun + (step if step < count else step - count)
        gun = battle.guns[number]
        if (sided and gun.facing == ship.broadside) != (step < count) or not can_shoot(ship, gun):
            continue
        if not _has_quarry(battle, dice, referee, index, sided):
            return
        targets = bring_to_bear(battle, index, gun, referee.sources[number])
        if targets == 0:
            continue
        proposal = choose_target(battle, index, number, targets)
        target = aim(air, dice, index, number, targets, proposal)
        for _ in range(0 if target == DECLINED else 2 if target == ship.doubled_on else 1):
            if can_shoot(ship, gun) and in_action(battle.ships[target]):
                shoot(battle, dice, referee, index, number, target)


def end(battle: SkyBattle, referee: Referee) -> None:
    ships = battle.ships
    for index in range(len(ships)):
        ships[index].next_fate = fate_of(battle, ships[index])
    meet_fates(referee, ships)
    drop_lost_tails(battle, referee)
    close_round(referee, ships)


def _set_out(battle: SkyBattle, dice: BattleDice) -> None:
    air = battle.air[0]
    band = set_or_drawn(dice, air.set_range, air.nearest, air.farthest, "for the range")
    altitudes = (
        set_or_drawn(dice, air.set_altitude[0], LOW, HIGH, "for side A's altitude"),
        set_or_drawn(dice, air.set_altitude[1], LOW, HIGH, "for side B's altitude"),
    )
    for index in range(len(battle.ships)):
        battle.ships[index].altitude = altitudes[battle.ships[index].side]
    for number in range(len(battle.gaps)):
        battle.gaps[number].band = band
    draw_stations(battle.ships, dice)


def _acts(battle: SkyBattle, index: int) -> bool:
    return index != NOBODY and can_act(battle.ships[index])


def _declare_and_contest(battle: SkyBattle, dice: BattleDice, referee: Referee) -> None:
    ships, turns = battle.ships, battle.turns
    for turn in range(len(ships)):
        if _acts(battle, turns[turn].ship) and takes_step(referee, DECLARE + turn):
            declare(battle, dice, referee, turns[turn].ship)
    if takes_step(referee, REVEAL):
        for index in range(len(ships)):
            reveal_move(battle, index)
    for turn in range(len(ships)):
        index = turns[turn].ship
        due = _acts(battle, index) and has_block_to_try(battle, ships[index])
        if due and takes_step(referee, BLOCKS + turn):
            block(battle, dice, referee, index)
    for turn in range(len(ships)):
        index = turns[turn].ship
        due = _acts(battle, index) and may_strafe(battle, ships[index])
        if due and takes_step(referee, STRAFES + turn):
            strafe(battle, dice, referee, index)


def _make_moves(battle: SkyBattle, dice: BattleDice, referee: Referee) -> None:
    for turn in range(len(battle.ships)):
        index = battle.turns[turn].ship
        due = _acts(battle, index) and battle.ships[index].move >= MANOEUVRE
        if due and takes_step(referee, MOVES + turn):
            move(battle, dice, referee, index)
    if takes_step(referee, AFTER_MOVES):
        drop_lost_tails(battle, referee)


def _has_quarry(
    battle: SkyBattle, dice: BattleDice, referee: Referee, index: int, sided: bool
) -> bool:
    """Whether she has a quarry, after picking one if hers is out of action."""
    ship = battle.ships[index]
    if ship.quarry != NOBODY and in_action(battle.ships[ship.quarry]):
        return True
    foes = foes_of(battle, ship)
    if foes:
        ship.quarry = choose_quarry(battle, referee, index, foes, True)
        # Without a broadside, it changes nothing that her weapons may do.
        if sided:
            ship.quarry = choose(battle.air[0], dice, QUARRY, index, foes, ship.quarry)
    return foes != 0
