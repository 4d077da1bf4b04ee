"""The intents that a captain's plan leaves him to choose among, and his guess at the enemy's."""

from designer.rules.battle.progress import Standing
from designer.rules.battle.referee import Referee, whim
from designer.rules.sky.battle.fates import ram_harm
from designer.rules.sky.battle.movement import can_turn_on
from designer.rules.sky.battle.state import (
    AT_BAND,
    LIE_IN_WAIT,
    OWN_JUDGEMENT,
    RAM_HER,
    TRADE_FIRE,
    Air,
    Ship,
    SkyBattle,
    is_foe,
)
from designer.rules.sky.battle.thoughts import Outlook, Sketch
from designer.rules.sky.captain.doctrine import (
    AT_EVERY_CHANCE,
    DARING,
    DIVE,
    DODGE,
    HARRY,
    HEIGHT,
    LAST_RESORT,
    LEVEL,
    PERSIST,
    RAMMING,
    STANCE,
    STAY,
    habit,
    plan_of,
)
from designer.rules.sky.captain.firepower import MILLI
from designer.rules.sky.captain.forecast import ANY_BAND, after_collision, race
from designer.rules.sky.mechanics import CLOSE, LONG, LOW, MEDIUM

#: Weapons that would need more rounds than this are as good as none.
HOPELESS_ROUNDS = 100
#: The rounds for which an enemy who has not been moving is expected to stay as she is.
LINGERING = 2
#: He gives up waiting once either ship has had time to change the range this often.
CHANGES_AWAITED = 3
#: Kept from a shot for so long, he takes whatever it costs to get one.
MOST_QUIET_ROUNDS = 24


def guess_intent(battle: SkyBattle, standing: Standing, index: int) -> None:
    """Give the outlook's enemy the intent that suits her, unless she is seen to have another."""
    air, outlook = battle.air[0], battle.outlook[0]
    own, enemy, here = outlook.now[0], outlook.now[1], outlook.band
    band, best = air.nearest, -1.0
    for each in range(CLOSE, LONG + 1):
        given, taken = enemy.fire[each, 0] * MILLI, own.fire[each, 0] * MILLI
        chance = race(outlook, enemy.hull, own.hull, given, taken)
        if chance > best:
            band, best = each, chance
    rams = (
        enemy.has_propulsion and after_collision(outlook, enemy, own, enemy.hull, own.hull) > best
    )
    band, way = air.nearest if rams else band, enemy.ranging[0].way
    if standing.rounds_played > 1 and band != here and way == 0:
        enemy.lingers = LINGERING
    elif (band - here) * way < 0:
        band = max(air.nearest, min(air.farthest, here + way))
    enemy.band, enemy.height = band, LEVEL if rams or enemy.altitude >= own.altitude else STAY
    if enemy.climbing[0].way < 0 or standing.rounds_played == 1:
        enemy.height = DIVE
    enemy.rams = False
    enemy.turns = battle.ships[battle.ships[index].mark].turning_on == index and enemy.outflying > 0


def list_intents(battle: SkyBattle, referee: Referee, index: int) -> None:
    """Fill the outlook with the intents that her plan allows, the least restless first."""
    ship, air, outlook = battle.ships[index], battle.air[0], battle.outlook[0]
    own, enemy, plan = outlook.now[0], outlook.now[1], plan_of(ship, referee)
    stance, ramming = habit(plan, STANCE), habit(plan, RAMMING)
    level = own.altitude == enemy.altitude
    alongside = level and outlook.band == air.nearest
    can_ram = own.has_propulsion and ram_harm(ship, battle.ships[ship.mark]) > 0
    can_ram &= level or own.climbing[0].steps > 0
    can_turn = can_turn_on(battle, index, ship.mark) and ship.tailing != ship.mark
    can_turn &= _gains_by_turning(own, enemy)
    hopeless = own.fire[CLOSE, 0] * MILLI * HOPELESS_ROUNDS < enemy.hull
    rams = can_ram and (hopeless or stance == RAM_HER or (ramming == AT_EVERY_CHANCE and alongside))
    outlook.intent_count = 0
    if stance == TRADE_FIRE and not rams:
        _offer_plain(outlook, can_turn)
    elif not rams:
        kept = max(air.nearest, stance - AT_BAND) if stance >= AT_BAND else ANY_BAND
        persists, quiet = habit(plan, DARING) == PERSIST, battle.minds[index].quiet_rounds
        patient = _is_patient(outlook, quiet if persists else referee.rounds_played)
        # Orders bind her. A plan does not keep her out of a fight for ever.
        if ship.orders == OWN_JUDGEMENT and not (patient or own.fire[max(CLOSE, kept), 0]):
            kept = ANY_BAND
        coming = enemy.ranging[0].way < 0 or referee.rounds_played == 1
        waits = (stance == LIE_IN_WAIT and coming and patient) or _dawdles(ship, outlook, referee)
        can_turn &= kept <= CLOSE
        if can_turn:
            _offer(outlook, ANY_BAND, 1 << STAY, False, True)
        if not (can_turn and habit(plan, DARING) == HARRY):
            heights = _heights(outlook, habit(plan, HEIGHT))
            _offer_stations(outlook, heights, kept, coming, waits, patient)
            may_close = alongside or (kept <= CLOSE and not waits)
            rams = can_ram and ramming != LAST_RESORT and may_close and _ram_pays(battle, index)
    if rams:
        _offer_rams(air, outlook, habit(plan, HEIGHT))
    if outlook.intent_count == 0:
        _offer(outlook, air.nearest, 1 << LEVEL, False, False)


def _dawdles(ship: Ship, outlook: Outlook, referee: Referee) -> bool:
    """Whether he lets a round of a lull pass, so that nobody can tell when he will set out.

    Else two ships that each stop for the other would do so for ever.
    """
    own, enemy, here = outlook.now[0], outlook.now[1], outlook.band
    still = own.ranging[0].way == enemy.ranging[0].way == 0
    lull = still and own.fire[here, 0] == enemy.fire[here, 0] == 0 and referee.rounds_played > 1
    return lull and ship.orders == OWN_JUDGEMENT and whim(referee, 2) == 0


def _is_patient(outlook: Outlook, rounds: int) -> bool:
    """Both captains wait equally long, and longer for an enemy who is on her way."""
    own, enemy = outlook.now[0].ranging[0], outlook.now[1].ranging[0]
    if enemy.way < 0:
        return rounds <= MOST_QUIET_ROUNDS
    return rounds <= CHANGES_AWAITED * max(own.rounds, enemy.rounds)


def _offer_stations(
    outlook: Outlook, heights: int, kept: int, coming: bool, waits: bool, patient: bool
) -> None:
    """To stand and block, or to make for a band and keep it.

    Only while he is patient may he give ground to where she cannot fire.
    """
    own, enemy, here = outlook.now[0], outlook.now[1], outlook.band
    moves = own.has_propulsion and not waits
    stands = not moves or (kept in (ANY_BAND, here) and (coming or own.fire[here, 0] > 0))
    if stands:
        _offer(outlook, ANY_BAND, heights, False, False)
    for band in range(CLOSE, LONG + 1 if moves else 0):
        useful = own.fire[band, 0] > 0 or (coming and patient and band >= here)
        same_as_standing = stands and band == here and (enemy.band == here or band == LONG)
        if not same_as_standing and (band == kept or (kept == ANY_BAND and useful)):
            # A dive costs nothing more, if she is on the move as it is.
            dives = int(band != here) & (heights >> DIVE)
            _offer(outlook, band, heights & ~(dives << STAY), False, False)


def _heights(outlook: Outlook, planned: int) -> int:
    """The heights worth a look, with a bit for each."""
    own, enemy = outlook.now[0], outlook.now[1]
    if own.climbing[0].steps == 0:
        return 1 << STAY
    if own.altitude > enemy.altitude and own.fire[CLOSE, 1] == 0:
        return 1 << DIVE
    if STAY <= planned <= DODGE:
        return 1 << planned
    fears_ram = (
        enemy.has_propulsion
        and outlook.band <= MEDIUM
        and enemy.hull - own.ram_resistance > max(0, own.hull - enemy.ram_resistance)
    )
    # He does not dive to a still enemy, only to dodge her again next round.
    bobs = (
        fears_ram and outlook.band > CLOSE and enemy.altitude == LOW and enemy.ranging[0].way == 0
    )
    return 1 << STAY | int(own.altitude > LOW and not bobs) << DIVE | int(fears_ram) << DODGE


def _offer_rams(air: Air, outlook: Outlook, planned: int) -> None:
    own, enemy, far_off = outlook.now[0], outlook.now[1], outlook.band > air.nearest
    may_dive = far_off and own.altitude > LOW and own.altitude >= enemy.altitude
    heights = 1 << LEVEL | int(may_dive) << DIVE
    if far_off and planned in (STAY, DIVE):
        heights = 1 << planned
    _offer(outlook, air.nearest, heights, True, False)


def _offer_plain(outlook: Outlook, can_turn: bool) -> None:
    """To her strongest range, and out of any place in which her weapons do not bear."""
    own, enemy = outlook.now[0], outlook.now[1]
    band = _strongest_band(own, outlook.band)
    masked = own.altitude > enemy.altitude and own.fire[band, 1] < own.fire[band, 0]
    shakes_off = can_turn and own.tailed > 0 and _gains_by_turning(own, enemy)
    heights = 1 << (LEVEL if masked else STAY)
    _offer(outlook, ANY_BAND if band == outlook.band else band, heights, False, shakes_off)


def _offer(outlook: Outlook, band: int, heights: int, rams: bool, turns: bool) -> None:
    for height in range(STAY, LEVEL + 1):
        if heights >> height & 1:
            intent = outlook.intents[outlook.intent_count]
            intent.band, intent.height, intent.rams, intent.turns = band, height, rams, turns
            outlook.intent_count += 1


def _strongest_band(own: Sketch, here: int) -> int:
    """The first band on her way in at which all her weapons reach."""
    band = here
    while band > CLOSE and own.fire[band, 0] < own.fire[CLOSE, 0]:
        band -= 1
    return band


def _gains_by_turning(own: Sketch, enemy: Sketch) -> bool:
    """Whether a dog-tail move would free her own weapons, or mask the enemy's."""
    if own.tailed > 0:
        lower = int(enemy.altitude < own.altitude)
        return bool(own.fire_when_tailed[lower] < own.fire[CLOSE, lower])
    lower = int(own.altitude < enemy.altitude)
    return bool(enemy.fire_when_tailed[lower] < enemy.fire[CLOSE, lower])


def _ram_pays(battle: SkyBattle, index: int) -> bool:
    """With other enemies still to fight, a ram must cost them more strength than it costs her."""
    ship, others = battle.ships[index], 0
    enemy, minds = battle.ships[ship.mark], battle.minds
    for number in range(len(battle.ships)):
        if number != ship.mark and is_foe(ship, battle.ships[number]):
            others += minds[number].menace
    dealt = min(ram_harm(ship, enemy), enemy.hull) * (minds[ship.mark].menace + 1)
    return others == 0 or dealt > min(ram_harm(enemy, ship), ship.hull) * minds[index].menace
