"""How a captain chooses his move.

He scores a position by his share of the harm done there, each ship's harm being counted as a part
of the other's remaining hit points, and takes the move that raises that score the fastest.
"""

from designer.rules.sky.battle.crew import most_fire_teams
from designer.rules.sky.battle.fates import ram_harm
from designer.rules.sky.battle.movement import shift_due
from designer.rules.sky.battle.state import (
    BLOCK,
    DOG_TAIL,
    HOLD,
    MANOEUVRE,
    OWN_JUDGEMENT,
    PROPULSION,
    RAM,
    RAM_HER,
    STEERING,
    Pace,
    Ship,
    SkyBattle,
    band_between,
    is_lower,
    works,
)
from designer.rules.sky.captain.firepower import firepower, firepower_now, power_of, weaker_end
from designer.rules.sky.mechanics import CLOSE, HIGH

#: Counted as harm to both, so that a quick fight is preferred to a safe but endless one.
IMPATIENCE = 0.03
#: A move must raise the score by this share of itself for each round that it takes.
WORTH_MOVING = 0.01
#: How much more of the enemy than of herself a ram must destroy.
RAM_MARGIN = 0.25
#: Weapons that would need more rounds than this are as good as none.
HOPELESS_ROUNDS = 100


def choose_move(battle: SkyBattle, index: int, mark: int) -> tuple[int, int, int]:
    """Her move, and the band and altitude that she would make for."""
    ship, mind = battle.ships[index], battle.minds[index]
    enemy, here = battle.ships[mark], band_between(battle, index, mark)
    if mind.last_place != here * (HIGH + 1) + ship.altitude:
        mind.last_place, mind.times_aborted = here * (HIGH + 1) + ship.altitude, 0
    band, altitude, score = best_station(battle, index, mark)
    move, nearest = MANOEUVRE, battle.air[0].nearest
    alongside = here == nearest and ship.altitude == enemy.altitude
    if _means_to_ram(battle, index, alongside, score):
        move, band, altitude = RAM if alongside else MANOEUVRE, nearest, enemy.altitude
    else:
        now = _score_at(battle, index, mark, here, ship.altitude)
        rounds = max(
            _rounds_to(ship.ranging[0], here, band),
            _rounds_to(ship.climbing[0], ship.altitude, altitude),
        )
        gain, by_tail = (score - now) / max(1, rounds), _gain_by_tail(battle, index, now)
        if ship.orders < 0 or band == here:
            if by_tail > max(gain, WORTH_MOVING * now):
                move = DOG_TAIL
            elif gain <= WORTH_MOVING * now:
                move = BLOCK if works(ship, STEERING) else HOLD
    return move, band, altitude


def best_station(battle: SkyBattle, index: int, other: int) -> tuple[int, int, float]:
    """The best band and altitude that she can get to and her orders allow, and their score."""
    ship, air, here = battle.ships[index], battle.air[0], band_between(battle, index, other)
    nearest, farthest = air.nearest, air.farthest
    if not works(ship, PROPULSION):
        nearest = farthest = here
    elif ship.orders >= 0:
        nearest = farthest = ship.orders
    lowest, highest = (0, HIGH) if works(ship, STEERING) else (ship.altitude, ship.altitude)
    best_band, best_altitude, best, best_merit = here, ship.altitude, 0.0, -1.0
    for band in range(nearest, farthest + 1):
        for altitude in range(lowest, highest + 1):
            score = _score_at(battle, index, other, band, altitude)
            merit = score * (1 - 0.001 * (abs(band - here) + abs(altitude - ship.altitude)))
            if merit > best_merit:
                best_band, best_altitude, best, best_merit = band, altitude, score, merit
    return best_band, best_altitude, best


def presses_on(battle: SkyBattle, index: int, blocker: int) -> bool:
    """Whether to take a second volley rather than give up a blocked move."""
    ship, mind = battle.ships[index], battle.minds[index]
    if mind.times_aborted >= 2 or firepower_now(battle, index, blocker) == 0:
        return True
    bearable = firepower_now(battle, blocker, index) * 8 < ship.hull * 1000
    mind.times_aborted += not bearable
    return bearable


def wants_to_strafe(battle: SkyBattle, index: int) -> bool:
    """Whether this round's move will leave her with a worse shot than she has now."""
    ship = battle.ships[index]
    here = band_between(battle, index, ship.mark)
    band = here + shift_due(ship, ship.ranging[0], ship.wanted_band - here)
    altitude = ship.altitude + shift_due(
        ship, ship.climbing[0], ship.wanted_altitude - ship.altitude
    )
    lower = int(battle.ships[ship.mark].altitude < altitude)
    after = firepower(battle, index, ship.mark, band, lower)
    return after < firepower_now(battle, index, ship.mark)


def choose_fire_teams(battle: SkyBattle, index: int) -> int:
    """All that can be spared without a penalty, and one whatever it costs."""
    ship = battle.ships[index]
    spare = ship.crew + ship.marines - ship.crew_needed // 2 - 1
    return max(1, min(most_fire_teams(ship), spare // ship.fire_team))


def _means_to_ram(battle: SkyBattle, index: int, alongside: bool, gunnery_score: float) -> bool:
    ship = battle.ships[index]
    enemy = battle.ships[ship.mark]
    if not works(ship, PROPULSION) or ram_harm(ship, enemy) == 0:
        return False
    if ship.altitude != enemy.altitude and not works(ship, STEERING):
        return False
    at_best = power_of(battle, index, ship.mark).freely[CLOSE, 0]
    if ship.orders == RAM_HER or at_best * HOPELESS_ROUNDS < enemy.hull * 1000:
        return True
    dealt, taken = min(1.0, ram_harm(ship, enemy) / enemy.hull), ram_harm(enemy, ship) / ship.hull
    if ship.orders != OWN_JUDGEMENT or dealt < taken + RAM_MARGIN:
        return False
    return alongside or ship.prow > 1 or gunnery_score < 0.5


def _score(ship: Ship, enemy: Ship, given: int, taken: int) -> float:
    # The sliver makes a ship that can do no harm still prefer to take less.
    mine, theirs = (given + 0.001) / (1000 * enemy.hull), taken / (1000 * ship.hull)
    return mine / (mine + theirs + IMPATIENCE)


def _score_at(battle: SkyBattle, index: int, other: int, band: int, altitude: int) -> float:
    enemy = battle.ships[other]
    given = firepower(battle, index, other, band, int(enemy.altitude < altitude))
    taken = firepower(battle, other, index, band, int(altitude < enemy.altitude))
    return _score(battle.ships[index], enemy, given, taken)


def _gain_by_tail(battle: SkyBattle, index: int, now: float) -> float:
    """What she may expect, for each round spent, from getting on her quarry's tail or rid of it."""
    ship, other = battle.ships[index], battle.ships[index].mark
    enemy, here = battle.ships[other], band_between(battle, index, other)
    if here > CLOSE or ship.tailing == other or not works(ship, STEERING):
        return 0.0
    given = power_of(battle, index, other).freely[here, is_lower(battle, index, other)]
    taken = firepower_now(battle, other, index)
    if enemy.tailing != index:
        end, lower = weaker_end(battle, other, index), is_lower(battle, other, index)
        taken = power_of(battle, other, index).toward[here, lower, end]
    # Near enough to the true odds of d20 against d20.
    chance = min(1.0, max(0.05, 0.5 + 0.04 * (ship.agility - enemy.agility)))
    chance = chance if works(enemy, STEERING) else 1.0
    gain: float = (_score(ship, enemy, given, taken) - now) * chance
    return gain / max(1, ship.tail_rounds - ship.tail_progress)


def _rounds_to(pace: Pace, here: int, there: int) -> int:
    changes = (abs(there - here) + pace.steps - 1) // pace.steps
    return changes * pace.rounds - (pace.progress if (there - here) * pace.way > 0 else 0)
