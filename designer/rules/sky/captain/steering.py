"""How a captain chooses his move: he looks ahead along each intent that his plan allows."""

from designer.model.engagement import MAX_ROUNDS
from designer.rules.battle.progress import Standing
from designer.rules.battle.referee import Referee
from designer.rules.battle.vessel import MAX_SHIPS
from designer.rules.sky.battle.fates import is_armed, ram_harm
from designer.rules.sky.battle.movement import shift_due
from designer.rules.sky.battle.state import (
    BLOCK,
    HOLD,
    MANOEUVRE,
    RAM,
    STEERING,
    TRADE_FIRE,
    Air,
    SkyBattle,
    band_between,
    in_action,
    is_foe,
    works,
)
from designer.rules.sky.battle.thoughts import Intent, Outlook
from designer.rules.sky.captain.doctrine import (
    DARING,
    DIVE,
    PRESS_HOME,
    STANCE,
    habit,
    plan_of,
)
from designer.rules.sky.captain.firepower import MILLI, firepower, firepower_now
from designer.rules.sky.captain.forecast import (
    GIVEN_UP,
    PRESSED,
    UNBLOCKED,
    foresee,
    next_move,
    size_up,
)
from designer.rules.sky.captain.intents import (
    LINGERING,
    MOST_QUIET_ROUNDS,
    guess_intent,
    list_intents,
)
from designer.rules.sky.mechanics import CLOSE, HIGH

#: An unarmed ship whose ram would take less than this share of an enemy leaves her to friends.
WORTH_RAMMING = 0.25
#: Being lower seldom hurts, and guards against what a forecast misses.
LIKING_FOR_DEPTH = 1.02
#: A second volley of less than this share of her hit points never stops her.
BEARABLE = 1 / 16


def choose_move(battle: SkyBattle, referee: Referee, index: int) -> tuple[int, int, int]:
    """Her move against her mark, and the band and altitude that she would make for."""
    ship, air, outlook = battle.ships[index], battle.air[0], battle.outlook[0]
    if _keeps_out_of_the_way(battle, index):
        return HOLD, band_between(battle, index, ship.mark), ship.altitude
    mind, mark = battle.minds[index], ship.mark
    quiet = firepower_now(battle, index, mark) == 0
    mind.quiet_rounds = min(MAX_ROUNDS, mind.quiet_rounds + 1) if quiet else 0
    _look_at(battle, referee, index)
    scene, before = _scene(outlook, mark), mind.scene
    mind.scene = scene
    # On a passage out of everyone's reach he need not think again until something changes, or
    # his patience may have run out.
    on_passage = quiet and outlook.band > CLOSE and ship.ranging[0].way != 0
    on_passage &= referee.rounds_played <= MOST_QUIET_ROUNDS
    if not (on_passage and scene == before and firepower_now(battle, mark, index) == 0):
        list_intents(battle, referee, index)
        _adopt(mind, _best_intent(air, outlook))
    _adopt(outlook.now[0], mind)
    move, band, altitude = next_move(air, outlook.now[0], outlook.now[1], outlook.band)
    return HOLD if move == BLOCK and not works(ship, STEERING) else move, band, altitude


def presses_on(battle: SkyBattle, standing: Standing, index: int, blocker: int) -> bool:
    """Whether to take a second volley rather than give up a blocked move."""
    ship, outlook, plan = (
        battle.ships[index],
        battle.outlook[0],
        plan_of(battle.ships[index], standing),
    )
    volley = _fire_after_moves(battle, blocker, index) * MILLI
    stubborn = habit(plan, DARING) == PRESS_HOME or habit(plan, STANCE) == TRADE_FIRE
    stubborn |= battle.minds[index].quiet_rounds > MOST_QUIET_ROUNDS
    if stubborn or ship.move == RAM or volley < BEARABLE * ship.hull:
        return True
    if blocker != ship.mark:
        return firepower_now(battle, index, ship.mark) == 0
    _look_at(battle, standing, index)
    _adopt(outlook.now[0], battle.minds[index])
    outlook.now[1].turns, outlook.now[1].lingers = False, LINGERING
    pressed = given_up = 0.0
    for opening in range(PRESSED, GIVEN_UP + 1):
        pressed, given_up = given_up, foresee(battle.air[0], outlook, opening)
    return pressed >= given_up


def wants_to_strafe(battle: SkyBattle, index: int) -> bool:
    """Attacking first is a gain, unless this round's moves will give her a better shot."""
    mark = battle.ships[index].mark
    now = firepower_now(battle, index, mark)
    return now > 0 and now >= _fire_after_moves(battle, index, mark)


def _fire_after_moves(battle: SkyBattle, index: int, other: int) -> int:
    """Her fire at the other, once both have made the moves that they have revealed."""
    air, here = battle.air[0], band_between(battle, index, other)
    shift, altitude = _shifts_due(battle, index)
    enemy_shift, enemy_altitude = _shifts_due(battle, other)
    band = max(air.nearest, min(air.farthest, here + shift + enemy_shift))
    return firepower(battle, index, other, band, int(enemy_altitude < altitude))


def _best_intent(air: Air, outlook: Outlook) -> Intent:
    choice, best = 0, -1.0
    for number in range(outlook.intent_count if outlook.intent_count > 1 else 0):
        intent = outlook.intents[number]
        _adopt(outlook.now[0], intent)
        chance = foresee(air, outlook, UNBLOCKED) * (
            LIKING_FOR_DEPTH if intent.height == DIVE else 1
        )
        if chance > best:
            choice, best = number, chance
    return outlook.intents[choice]


def _scene(outlook: Outlook, mark: int) -> int:
    """A number that changes with her mark, either's place, or the way that the enemy is going."""
    own, enemy = outlook.now[0], outlook.now[1]
    places = (outlook.band * (HIGH + 1) + own.altitude) * (HIGH + 1) + enemy.altitude
    ways = (enemy.ranging[0].way + 1) * 3 + enemy.climbing[0].way + 1
    return (places * 9 + ways) * MAX_SHIPS + mark


def _look_at(battle: SkyBattle, standing: Standing, index: int) -> None:
    rounds_left = standing.round_limit - standing.rounds_played + 1
    size_up(battle, index, battle.ships[index].mark, rounds_left)
    guess_intent(battle, standing, index)


def _shifts_due(battle: SkyBattle, index: int) -> tuple[int, int]:
    """The bands that her revealed move will take her this round, and the altitude it ends at."""
    ship = battle.ships[index]
    if ship.move != MANOEUVRE:
        return 0, ship.altitude
    bands = ship.wanted_band - band_between(battle, index, ship.mark)
    rise = shift_due(ship, ship.climbing[0], ship.wanted_altitude - ship.altitude)
    return shift_due(ship, ship.ranging[0], bands), ship.altitude + rise


def _keeps_out_of_the_way(battle: SkyBattle, index: int) -> bool:
    """Whether she is unarmed, too light to ram to much effect, and has a friend who can fight."""
    ship, has_friend = battle.ships[index], False
    if ship.orders > TRADE_FIRE or is_armed(battle, ship):
        return False
    for number in range(len(battle.ships)):
        other = battle.ships[number]
        if is_foe(ship, other) and ram_harm(ship, other) >= WORTH_RAMMING * other.hull:
            return False
        has_friend |= other.side == ship.side and in_action(other) and is_armed(battle, other)
    return has_friend


def _adopt(holder: Intent, intent: Intent) -> None:
    holder.band, holder.height = intent.band, intent.height
    holder.rams, holder.turns = intent.rams, intent.turns
