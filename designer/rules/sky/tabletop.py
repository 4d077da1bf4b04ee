"""Sky at the table: its decisions in words, and what the game master may overrule."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import product

import numpy as np

from designer.model.condition import WRECKED, mount_track
from designer.model.engagement import Engagement
from designer.model.fields import Field
from designer.model.pictures import Point
from designer.model.values import Values
from designer.model.words import counted, sentence
from designer.rules.battle.dice import DECLINED, Decision, Throw
from designer.rules.battle.records import NOBODY, fill
from designer.rules.common import choice
from designer.rules.facets.tabletop import Option, Prompt, Roll, Settings, Tabletop, Weapon
from designer.rules.naming import manned_mount_name
from designer.rules.sky import move_words, roll_words
from designer.rules.sky.arcs import AHEAD, ASTERN, TO_PORT, bears
from designer.rules.sky.battle import decisions, side_view
from designer.rules.sky.battle.bearing import can_hit_at
from designer.rules.sky.battle.firing import needed_to_hit
from designer.rules.sky.battle.state import (
    Gun,
    SkyBattle,
    band_between,
    can_act,
    can_shoot,
    gap_between,
    in_action,
    is_foe,
    is_lower,
)
from designer.rules.sky.declaration import ALTITUDES, BANDS, JOBS
from designer.rules.sky.design.upkeep import CAPTAIN, READY_SHOT
from designer.rules.sky.mechanics import FIRE_DICE, WORST_FIRE

_QUESTIONS = {
    decisions.MARK: "Against whom does she move?",
    decisions.MOVE: "Declare her move against {mark}. All are revealed together.",
    decisions.RANGE: "What range from {mark} does she make for?",
    decisions.ALTITUDE: "What altitude does she make for?",
    decisions.PRESS_ON: "She is blocked. Does she press on?",
    decisions.STRAFE: "{mark} has declared: {move}. Does she try to strafe her?",
    decisions.TAIL_END: "She has won the dog-tail. Which end does she sit on?",
    decisions.QUARRY: "To whom does she turn her broadside?",
    decisions.BROADSIDE: "Which broadside does she show?",
    decisions.FIRE_TEAMS: "How many teams fight her fire?",
}
_PLAIN_ANSWERS = {
    (decisions.PRESS_ON, decisions.YES): ("Press on", "the blocker attacks her twice over"),
    (decisions.PRESS_ON, DECLINED): ("Give up the move", "her work on it is lost"),
    (decisions.STRAFE, decisions.YES): ("Strafe", "win a contest, and attack before moving"),
    (decisions.STRAFE, DECLINED): ("No strafe", "attack after moving"),
    (decisions.TARGET, DECLINED): ("Hold fire", ""),
}
_FIRES = {str(level): f"d{FIRE_DICE[level]}, level {level}" for level in range(1, WORST_FIRE + 1)}


class SkyTabletop(Tabletop[SkyBattle]):
    fire_decisions = (decisions.TARGET,)
    move_decisions = (decisions.MARK, decisions.MOVE, decisions.RANGE, decisions.ALTITUDE)
    aim_decisions = (decisions.QUARRY, decisions.BROADSIDE)
    mount_array = "guns"

    def prompt(
        self, engagement: Engagement, battle: SkyBattle, decision: Decision, legal: list[int]
    ) -> Prompt:
        if decision.what == decisions.TARGET:
            text = self.source_name(engagement, battle, decision.ship, decision.source)
        else:
            mark, move = max(0, int(battle.ships[decision.ship].mark)), ""
            if decision.what == decisions.STRAFE:
                move = move_words.move_option(battle, mark, battle.ships[mark].move).text.lower()
            text = _QUESTIONS[decision.what].format(mark=engagement.ship_name(mark), move=move)
        if decision.what == decisions.ALTITUDE:
            legal = sorted(legal, reverse=True)
        return Prompt(text, [_option(engagement, battle, decision, each) for each in legal])

    def stakes(self, engagement: Engagement, battle: SkyBattle, roll: Roll) -> str:
        return roll_words.stakes(battle, roll)

    def parties(self, engagement: Engagement, battle: SkyBattle, roll: Roll) -> str:
        return roll_words.parties(engagement, battle, roll)

    def is_foregone(self, battle: SkyBattle, throw: Throw) -> bool:
        return roll_words.is_foregone(battle, throw)

    def is_plain_to_see(self, badge: str) -> bool:
        return badge.startswith(("on fire", "dog-tailing"))

    def weapons(self, engagement: Engagement, battle: SkyBattle, index: int) -> list[Weapon]:
        ship, weapons = battle.ships[index], []
        foes = sorted(_foes(battle, index), key=lambda foe: band_between(battle, index, foe))
        for number in range(ship.first_gun, ship.end_gun):
            gun = battle.guns[number]
            reached = [foe for foe in foes if _reaches(battle, index, gun, foe)]
            target = next((foe for foe in reached if _may_bear(battle, index, gun, foe)), None)
            state = "does not bear on her dog-tailer" if reached else "out of reach"
            if not can_shoot(ship, gun):
                state = "out of shot"
            elif not can_act(ship):
                state, target = "no hands at work", None
            elif target is not None:
                odds = _range_and_need(battle, index, gun, target)
                state = f"{engagement.ship_name(target)}, {odds}"
            name = self.source_name(engagement, battle, index, number)
            state = state if gun.hits_left else "wrecked"
            weapons.append(Weapon(number, name, state, target is not None))
        return weapons

    def set_left(
        self, engagement: Engagement, battle: SkyBattle, index: int, key: str, left: int
    ) -> None:
        ship = battle.ships[index]
        for number, mount in enumerate(engagement.ships[index].design.mounts, ship.first_gun):
            for part, name in ((WRECKED, "hits_left"), (READY_SHOT, "has_ready_shot")):
                if key == mount_track(mount, part):
                    fill(battle.guns[number], **{name: left})
                    return
        if key in JOBS:
            ship.parts[list(JOBS).index(key)].hits_left = left
        else:
            fill(ship, **{"has_captain" if key == CAPTAIN else key: left})

    def put(self, battle: SkyBattle, index: int, place: Point) -> None:
        def miss(spot: tuple[int, int]) -> float:
            with _supposing(battle, index, nearest, *spot):
                return math.dist(place, side_view.place(battle, index))

        air = battle.air[0]
        nearest = min(_foes(battle, index) or [index], key=lambda n: band_between(battle, index, n))
        spots = product(range(air.nearest, air.farthest + 1), range(len(ALTITUDES)))
        _shift(battle, index, nearest, *min(spots, key=miss))

    def ship_settings(self, engagement: Engagement, battle: SkyBattle, index: int) -> Settings:
        ship, air, foes = battle.ships[index], battle.air[0], _foes(battle, index)
        names = {str(foe): engagement.ship_name(foe) for foe in foes}
        altitudes = {name: sentence(name) for name in ALTITUDES}
        bands = {name: sentence(name) for name in BANDS[air.nearest : air.farthest + 1]}
        tailing = ship.tailing if ship.tailing in foes else NOBODY
        settings: Settings = [
            (choice("altitude", "Altitude", altitudes), ALTITUDES[ship.altitude]),
            (choice("fire", "Fire", {"0": "None", **_FIRES}), str(ship.fire)),
            (choice("tailing", "Dog-tails", {str(NOBODY): "Nobody", **names}), str(tailing)),
        ]
        for foe in foes:
            field: Field = choice(str(foe), names[str(foe)], bands, "Range to")
            settings.append((field, BANDS[band_between(battle, index, foe)]))
        return settings

    def set_ship(
        self, engagement: Engagement, battle: SkyBattle, index: int, changes: Values
    ) -> None:
        for key, value in changes.items():
            if key == "altitude":
                battle.ships[index].altitude = ALTITUDES.index(str(value))
            elif key.isdigit():
                gap_between(battle, index, int(key)).band = BANDS.index(str(value))
            else:
                fill(battle.ships[index], **{key: int(value)})

    def receive(
        self, battle: SkyBattle, before: SkyBattle, index: int, numbers: Mapping[int, int]
    ) -> None:
        for (one, new_one), (other, new_other) in product(numbers.items(), repeat=2):
            gap_between(battle, new_one, new_other).band = band_between(before, one, other)
        ships = battle.ships
        friends = [each for each in numbers.values() if ships[each].side == ships[index].side]
        leader = next((each for each in friends if in_action(ships[each])), friends[0])
        ships[index].altitude = ships[leader].altitude
        for other in range(len(ships)):
            gap_between(battle, index, other).band = battle.air[0].farthest

    def source_name(
        self, engagement: Engagement, battle: SkyBattle, index: int, source: int
    ) -> str:
        design = engagement.ships[index].design
        mount = design.mounts[source - battle.ships[index].first_gun]
        return manned_mount_name(self.catalogue, design, mount)


def _option(engagement: Engagement, battle: SkyBattle, decision: Decision, answer: int) -> Option:
    what, index, ship = decision.what, decision.ship, battle.ships[decision.ship]
    if (what, answer) in _PLAIN_ANSWERS:
        return Option(answer, *_PLAIN_ANSWERS[what, answer])
    match what:
        case decisions.MOVE:
            return move_words.move_option(battle, index, answer)
        case decisions.RANGE:
            to_go = answer - band_between(battle, index, ship.mark)
            time = move_words.time_to_go(ship, ship.ranging[0], to_go)
            option = Option(answer, sentence(BANDS[answer]), time)
            return _placed(battle, index, option, answer, ship.altitude)
        case decisions.ALTITUDE:
            time = move_words.time_to_go(ship, ship.climbing[0], answer - ship.altitude)
            option = Option(answer, sentence(ALTITUDES[answer]), time)
            return _placed(battle, index, option, ship.wanted_band, answer)
        case decisions.FIRE_TEAMS:
            return move_words.fire_teams_option(battle, index, answer)
        case decisions.TAIL_END:
            facing = sum(bears(gun.facing, answer) for gun in _guns(battle, ship.mark, index))
            end = {AHEAD: "Her bow", ASTERN: "Her stern"}[answer]
            return Option(answer, end, f"{counted(facing, 'weapon')} of hers would bear")
        case decisions.BROADSIDE:
            facing = sum(bears(gun.facing, answer) for gun in _guns(battle, index, ship.quarry))
            side = "Port" if answer == TO_PORT else "Starboard"
            return Option(answer, side, f"{counted(facing, 'weapon')} would bear")
        case decisions.TARGET:
            detail = _range_and_need(battle, index, battle.guns[decision.source], answer)
        case _:
            altitude = ALTITUDES[battle.ships[answer].altitude]
            detail = f"{BANDS[band_between(battle, index, answer)]} range, {altitude}"
    return Option(answer, engagement.ship_name(answer), detail, answer)


def _placed(battle: SkyBattle, index: int, option: Option, band: int, altitude: int) -> Option:
    """The option, with where it would bring her and what would reach from there."""
    mark = battle.ships[index].mark
    with _supposing(battle, index, mark, band, altitude):
        place, guns = side_view.place(battle, index), len(_guns(battle, index, mark))
    detail = f"{option.detail}; {counted(guns, 'weapon')} in reach" if guns else option.detail
    heading, caption = side_view.heading(battle, index), f"{guns} in reach" if guns else ""
    return replace(option, detail=detail, place=place, heading=heading, caption=caption)


def _range_and_need(battle: SkyBattle, index: int, gun: Gun, target: int) -> str:
    need = needed_to_hit(battle.ships[index], battle.ships[target], gun.level, gun.by_captain)
    return f"{BANDS[band_between(battle, index, target)]} range, needs {need}"


def _foes(battle: SkyBattle, index: int) -> list[int]:
    ships = battle.ships
    return [other for other in range(len(ships)) if is_foe(ships[index], ships[other])]


def _reaches(battle: SkyBattle, index: int, gun: Gun, target: int) -> bool:
    band, lower = band_between(battle, index, target), is_lower(battle, index, target)
    return bool(can_shoot(battle.ships[index], gun) and can_hit_at(gun, band, lower))


def _may_bear(battle: SkyBattle, index: int, gun: Gun, target: int) -> bool:
    """She can turn any weapon on an enemy, unless that one is dog-tailing her."""
    other = battle.ships[target]
    return other.tailing != index or not battle.air[0].facings or bears(gun.facing, other.tail_end)


def _guns(battle: SkyBattle, index: int, target: int) -> list[Gun]:
    """Her weapons that could fire at the target, if they faced her."""
    ship = battle.ships[index]
    guns = (battle.guns[number] for number in range(ship.first_gun, ship.end_gun))
    return [gun for gun in guns if _reaches(battle, index, gun, target)]


def _shift(battle: SkyBattle, index: int, mark: int, band: int, altitude: int) -> None:
    """Bring her to this band from her mark. As in a manoeuvre, the whole enemy line goes alike."""
    air, ship, shift = battle.air[0], battle.ships[index], band - band_between(battle, index, mark)
    ship.altitude = altitude
    for other in range(len(battle.ships)):
        if battle.ships[other].side != ship.side:
            gap = gap_between(battle, index, other)
            gap.band = max(air.nearest, min(air.farthest, gap.band + shift))


@contextmanager
def _supposing(
    battle: SkyBattle, index: int, mark: int, band: int, altitude: int
) -> Iterator[None]:
    gaps, was = np.asarray(battle.gaps).copy(), battle.ships[index].altitude
    _shift(battle, index, mark, band, altitude)
    try:
        yield
    finally:
        np.asarray(battle.gaps)[:], battle.ships[index].altitude = gaps, was
