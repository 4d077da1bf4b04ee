"""The plans that a side's captains try, each with its name as an order."""

from collections.abc import Iterator

from designer.model.tactics import AS_ORDERED, Plan
from designer.rules.sky.battle.state import (
    AT_BAND,
    LIE_IN_WAIT,
    OWN_JUDGEMENT,
    RAM_HER,
    TRADE_FIRE,
    SkyBattle,
    in_action,
)
from designer.rules.sky.captain import doctrine
from designer.rules.sky.captain.doctrine import DARING, HEIGHT, PICKING, RAMMING, STANCE
from designer.rules.sky.declaration import BANDS
from designer.rules.sky.mechanics import CLOSE, LONG

_HEIGHTS = {
    doctrine.DIVE << HEIGHT: "diving as low as she can",
    doctrine.STAY << HEIGHT: "keeping her altitude",
}
_HABITS = {
    **_HEIGHTS,
    doctrine.PRESS_HOME << DARING: "pressing on through blocks",
}
_HABITS_AT_CLOSE_RANGE = {
    doctrine.DODGE << HEIGHT: "keeping off the enemy's altitude",
    doctrine.LAST_RESORT << RAMMING: "without ramming",
    doctrine.AT_EVERY_CHANCE << RAMMING: "ramming whenever alongside",
    doctrine.HARRY << DARING: "dog-tailing at every chance",
}
_HABITS_STANDING_OFF = {doctrine.PERSIST << DARING: "drawing off again after each clash"}
_PICKINGS = {
    doctrine.WEAKEST << PICKING: "the weakest enemy first",
    doctrine.STRONGEST << PICKING: "the best-armed enemy first",
}


def plans_for(battle: SkyBattle, side: int) -> list[Plan]:
    ships = [battle.ships[index] for index in range(len(battle.ships))]
    present = [index for index, ship in enumerate(ships) if in_action(ship) and not ship.bystander]
    foes = [index for index in present if ships[index].side != side]
    free = [n for n in present if ships[n].side == side and ships[n].orders == OWN_JUDGEMENT]
    pickings = _PICKINGS if len(foes) > 1 else {}
    if not free or (battle.air[0].anchored and not pickings):
        return [AS_ORDERED]
    if battle.air[0].anchored:
        named = {0: "the most dangerous enemy for her hull first", **pickings}
        return [Plan(number, f"Fire at {words}") for number, words in named.items()]
    firing_at = {number: f"firing at {words}" for number, words in pickings.items()}
    plans = []
    for stance, habits in _stances():
        plans.append(stance)
        plans += [
            Plan(stance.number | number, f"{stance.name}, {words}", stance.distance)
            for number, words in {**habits, **firing_at}.items()
        ]
    return plans


def _stances() -> Iterator[tuple[Plan, dict[int, str]]]:
    """Each with the habits that it is worth trying with."""
    every_habit = {**_HABITS, **_HABITS_AT_CLOSE_RANGE}
    yield (
        Plan(OWN_JUDGEMENT << STANCE, "Seek the range that suits her, round by round"),
        every_habit,
    )
    yield Plan(TRADE_FIRE << STANCE, "Make for her strongest range and trade fire"), {}
    yield Plan(RAM_HER << STANCE, "Close and ram"), _HABITS
    yield Plan(LIE_IN_WAIT << STANCE, "Let the enemy come to her"), _HEIGHTS
    for band in range(CLOSE, LONG + 1):
        name = "Fight at close range" if band == CLOSE else f"Stand off at {BANDS[band]} range"
        habits = every_habit if band == CLOSE else {**_HABITS, **_HABITS_STANDING_OFF}
        yield Plan((AT_BAND + band) << STANCE, name, BANDS[band]), habits
