"""A captain's look ahead: two ships flown on for some rounds, each doing her mean damage.

Each follows a set intent. The result is a rough chance of winning, good only for comparing intents.
"""

from math import sqrt

from designer.rules.battle.records import NOBODY
from designer.rules.sky.battle.movement import rounds_needed
from designer.rules.sky.battle.state import (
    BLOCK,
    DOG_TAIL,
    MANOEUVRE,
    PROPULSION,
    RAM,
    STEERING,
    Air,
    Pace,
    Ship,
    SkyBattle,
    band_between,
    works,
)
from designer.rules.sky.battle.thoughts import Course, Outlook, Sketch
from designer.rules.sky.captain.doctrine import DIVE, DODGE, LEVEL
from designer.rules.sky.captain.firepower import MILLI, power_of, weaker_end
from designer.rules.sky.mechanics import CLOSE, HIGH, LOW

#: An intent's band, when she means to leave the range to the enemy.
ANY_BAND = NOBODY
#: How the first round goes: as it may, or with her move blocked and pressed home, or given up.
UNBLOCKED, PRESSED, GIVEN_UP = range(3)

#: Rounds flown at most. The mean of the last few is taken to go on for ever.
HORIZON, LAST_FEW = 10, 4
#: A fight that would last this many rounds is as likely to be drawn as won.
PATIENCE = 40
#: Hit points' worth of the last blow that is wasted, on average.
OVERKILL = 4
#: About a quarter of the variance that goes with each point of mean damage.
LUCK = 2.5
#: What each round's wait takes off the worth of a ram.
DELAY = 0.01


def size_up(battle: SkyBattle, index: int, other: int, rounds_left: int) -> None:
    """Fill in the outlook with the two ships as they stand."""
    outlook = battle.outlook[0]
    outlook.band = band_between(battle, index, other)
    outlook.haste = 1 / max(1, min(PATIENCE, rounds_left))
    _sketch(battle, outlook.now[0], index, other)
    _sketch(battle, outlook.now[1], other, index)


def contest_chance(ship: Ship, rival: Ship) -> float:
    """Near enough to the true odds of d20 against d20."""
    if not works(ship, STEERING):
        return 0.0
    lead = ship.agility - rival.agility
    return min(0.98, max(0.02, 0.5 + 0.044 * lead)) if works(rival, STEERING) else 1.0


def fire_of(own: Sketch, enemy: Sketch, band: int) -> float:
    lower = int(enemy.altitude < own.altitude)
    free: float = own.fire[band, lower] * MILLI
    if own.tailed == 0 or band > CLOSE:
        return free
    return free + own.tailed * (float(own.fire_when_tailed[lower]) * MILLI - free)


def race(outlook: Outlook, hull: float, enemy_hull: float, given: float, taken: float) -> float:
    """Her chance if both go on doing this much a round."""
    if hull <= 0 or enemy_hull <= 0:
        return 1.0 if hull > 0 else 0.0
    staying, enemy_staying = hull + OVERKILL, enemy_hull + OVERKILL
    return _chance(given * staying, taken * enemy_staying, outlook.haste * staying * enemy_staying)


def after_collision(
    outlook: Outlook, own: Sketch, enemy: Sketch, hull: float, enemy_hull: float
) -> float:
    """Her chance if they collide with these hit points, and then fight it out alongside."""
    dealt, suffered = max(0, hull - enemy.ram_resistance), max(0, enemy_hull - own.ram_resistance)
    given, taken, chance = own.fire[CLOSE, 0] * MILLI, enemy.fire[CLOSE, 0] * MILLI, 0.0
    for braced in range(2):
        left = hull - suffered * (0.5 if braced else 1)
        for enemy_braced in range(2):
            enemy_left = enemy_hull - dealt * (0.5 if enemy_braced else 1)
            share = own.bracing if braced else 1 - own.bracing
            share *= enemy.bracing if enemy_braced else 1 - enemy.bracing
            # Whoever can now ram without hurt to herself will go on doing so.
            again, enemy_again = left - enemy.ram_resistance, enemy_left - own.ram_resistance
            more = again if again > 0 >= enemy_again and own.has_propulsion else 0.0
            enemy_more = enemy_again if enemy_again > 0 >= again and enemy.has_propulsion else 0.0
            chance += share * race(outlook, left, enemy_left, given + more, taken + enemy_more)
    return chance


def next_move(air: Air, own: Sketch, enemy: Sketch, band: int) -> tuple[int, int, int]:
    """The move that her intent calls for, and the band and altitude that it would make for."""
    if own.rams and own.has_propulsion and band == air.nearest and own.altitude == enemy.altitude:
        return RAM, band, own.altitude
    if own.turns and band <= CLOSE:
        return DOG_TAIL, band, own.altitude
    wanted, altitude = _band_to_make_for(air, own, enemy, band), _altitude_to_make_for(own, enemy)
    return MANOEUVRE if wanted != band or altitude != own.altitude else BLOCK, wanted, altitude


def foresee(air: Air, outlook: Outlook, opening: int) -> float:
    """The first ship's chance, if both follow the intents that they now have."""
    outlook.later[0], outlook.later[1] = outlook.now[0], outlook.now[1]
    own, enemy, band = outlook.later[0], outlook.later[1], outlook.band
    staying, enemy_staying = own.hull + OVERKILL, enemy.hull + OVERKILL
    # Each as a share of what the ship can bear: so far, this round, and in the last few.
    done = borne = given = taken = late_given = late_taken = 0.0
    rounds = 0
    while rounds < HORIZON:
        move, wanted, altitude = next_move(air, own, enemy, band)
        reply, enemy_wanted, enemy_altitude = next_move(air, enemy, own, band)
        pressed = rounds == 0 and opening == PRESSED
        yielded = rounds == 0 and opening == GIVEN_UP
        if yielded:
            move, wanted, altitude = BLOCK, band, own.altitude
        if band == air.nearest and own.altitude == enemy.altitude:
            hull, enemy_hull = own.hull - borne * staying, enemy.hull - done * enemy_staying
            crash = _crash(outlook, max(1.0, hull), max(1.0, enemy_hull), RAM in (move, reply))
            if crash >= 0:
                # The guns may have settled it by then.
                settled = max(done, borne) ** 2
                so_far = _chance(done, borne, rounds * outlook.haste)
                return settled * so_far + (1 - settled) * crash * (1 - DELAY * rounds)
        shift = _fly(own.ranging[0], wanted - band) + _fly(enemy.ranging[0], enemy_wanted - band)
        band = max(air.nearest, min(air.farthest, band + shift))
        own.altitude += _fly(own.climbing[0], altitude - own.altitude)
        enemy.altitude += _fly(enemy.climbing[0], enemy_altitude - enemy.altitude)
        if band > CLOSE:
            own.tailed = enemy.tailed = 0
        if move == DOG_TAIL:
            _turn(own, enemy)
        if reply == DOG_TAIL:
            _turn(enemy, own)
        given, taken = (
            fire_of(own, enemy, band) / enemy_staying,
            fire_of(enemy, own, band) / staying,
        )
        if move == BLOCK and reply != BLOCK and not yielded:
            given *= 1 + own.outflying
        elif pressed or (reply == BLOCK and move != BLOCK):
            taken *= 2 if pressed else 1 + enemy.outflying
        at_rest = move == reply == BLOCK and not yielded and enemy.lingers <= 0
        enemy.lingers -= 1
        if done + given >= 1 or borne + taken >= 1 or at_rest:
            break
        done, borne, rounds = done + given, borne + taken, rounds + 1
        if rounds > HORIZON - LAST_FEW:
            late_given, late_taken = late_given + given, late_taken + taken
    if rounds == HORIZON:
        given, taken = late_given / LAST_FEW, late_taken / LAST_FEW
    more = 1 / max(given / (1 - done), taken / (1 - borne), outlook.haste)
    return _chance(done + more * given, borne + more * taken, (rounds + more) * outlook.haste)


def _crash(outlook: Outlook, hull: float, enemy_hull: float, declared: bool) -> float:
    """Her chance after a collision at these mean hit points, or −1 if nobody would ram."""
    own, enemy = outlook.later[0], outlook.later[1]
    if not declared:
        given, taken = fire_of(own, enemy, CLOSE), fire_of(enemy, own, CLOSE)
        apart = race(outlook, hull, enemy_hull, given, taken)
        if (
            not enemy.has_propulsion
            or after_collision(outlook, own, enemy, hull, enemy_hull) >= apart
        ):
            return -1.0
    # A few hit points either way decide a ram, and the dice will not have given the mean.
    luck, chance = sqrt(LUCK * max(0.0, own.hull - hull + enemy.hull - enemy_hull)), 0.0
    for sign in range(-1, 2, 2):
        lucky, unlucky = max(1.0, hull + sign * luck), max(1.0, enemy_hull - sign * luck)
        chance += after_collision(outlook, own, enemy, lucky, unlucky) / 2
    return chance


def _chance(done: float, borne: float, time_spent: float) -> float:
    """Of winning a race of three: her fire, the enemy's, and the clock.

    The cube gives about the spread that the dice do, in a fight of a few volleys.
    """
    own = done * done * done
    return own / (own + borne * borne * borne + time_spent * time_spent * time_spent + 1e-18)


def _sketch(battle: SkyBattle, sketch: Sketch, index: int, other: int) -> None:
    ship, enemy, power = battle.ships[index], battle.ships[other], power_of(battle, index, other)
    sketch.hull, sketch.altitude, sketch.lingers = ship.hull, ship.altitude, 0
    sketch.ram_resistance, sketch.has_propulsion = (
        ship.resistance * ship.prow,
        works(ship, PROPULSION),
    )
    sketch.bracing = min(1.0, max(0.0, (ship.agility - 1) / 20))
    sketch.outflying = contest_chance(ship, enemy)
    sketch.tail_rounds, sketch.tail_progress = ship.tail_rounds, 0
    if ship.turning_on == other:
        sketch.tail_progress = ship.tail_progress
    sketch.tailed = 1.0 if enemy.tailing == index else 0.0
    end = enemy.tail_end if enemy.tailing == index else weaker_end(battle, index, other)
    for lower in range(2):
        sketch.fire_when_tailed[lower] = power.toward[CLOSE, lower, end]
        for band in range(battle.air[0].nearest, battle.air[0].farthest + 1):
            sketch.fire[band, lower] = power.freely[band, lower]
    _set_course(sketch.ranging[0], ship, ship.ranging[0], works(ship, PROPULSION))
    _set_course(sketch.climbing[0], ship, ship.climbing[0], works(ship, STEERING))


def _set_course(course: Course, ship: Ship, pace: Pace, able: bool) -> None:
    course.rounds, course.steps = rounds_needed(ship, pace), pace.steps if able else 0
    course.way, course.progress = pace.way if able else 0, pace.progress


def _band_to_make_for(air: Air, own: Sketch, enemy: Sketch, band: int) -> int:
    """Where she wants to be, unless the enemy is bringing her there.

    Once there, she works against an enemy who is about to change the range.
    """
    course, theirs = own.ranging[0], enemy.ranging[0]
    if own.band == ANY_BAND or course.steps == 0 or own.lingers > 0:
        return band
    if own.band == band - 1 > air.nearest and theirs.way < 0 and _fears_overshooting(own, enemy):
        return band
    if own.band != band or theirs.steps == 0 or enemy.band in (band, ANY_BAND) or enemy.lingers > 0:
        return own.band
    way = 1 if enemy.band < band else -1
    if _rounds_to_go(course, way) < _rounds_to_go(theirs, -way):
        return band
    return max(air.nearest, min(air.farthest, band + way))


def _fears_overshooting(own: Sketch, enemy: Sketch) -> bool:
    """Whether she would fare worse a band nearer than she wants. It is never true of both ships."""
    here, nearer = own.band, own.band - 1
    return bool(
        own.fire[here, 0] * enemy.fire[nearer, 0] > own.fire[nearer, 0] * enemy.fire[here, 0]
    )


def _altitude_to_make_for(own: Sketch, enemy: Sketch) -> int:
    if own.climbing[0].steps == 0:
        return own.altitude
    if own.height == DIVE:
        return LOW
    if own.height == DODGE and own.altitude == enemy.altitude:
        return LOW if own.altitude > LOW else LOW + 1
    if own.height == DODGE and (own.altitude - enemy.altitude) * enemy.climbing[0].way == 1:
        return max(LOW, min(HIGH, own.altitude + enemy.climbing[0].way))
    # The lower ship waits for one who is diving to her, lest they change places for ever.
    if own.height == LEVEL and not (own.altitude < enemy.altitude and enemy.climbing[0].way < 0):
        return enemy.altitude
    return own.altitude


def _rounds_to_go(course: Course, way: int) -> int:
    return course.rounds - (course.progress if course.way == way else 0)


def _fly(course: Course, to_go: int) -> int:
    """A round's work, and how far it moves her."""
    way = int(to_go > 0) - int(to_go < 0)
    course.progress, course.way = course.progress + 1 if way == course.way else 1, way
    if way == 0 or course.progress < course.rounds:
        return 0
    course.progress = 0
    return way * min(course.steps, abs(to_go))


def _turn(own: Sketch, enemy: Sketch) -> None:
    """A round's work on a dog-tail. She goes on until she has more likely than not succeeded."""
    own.tail_progress += 1
    if own.tail_progress >= own.tail_rounds:
        own.tail_progress = 0
        if own.tailed > 0.25:
            own.tailed *= 1 - own.outflying
            own.turns = own.tailed > 0.25
        else:
            enemy.tailed += (1 - enemy.tailed) * own.outflying
            own.turns = enemy.tailed < 0.75
