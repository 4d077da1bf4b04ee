"""A Sky battle's events in the game's words."""

from designer.model.catalogue import Catalogue
from designer.model.engagement import Engagement, Fate
from designer.model.pictures import Line
from designer.model.words import counted, signed
from designer.rules.battle.log import Event, LeftTheFight
from designer.rules.naming import mount_names
from designer.rules.sky.battle import events
from designer.rules.sky.declaration import ALTITUDES, BANDS, CRITICALS, EFFECTS
from designer.rules.sky.design.ship import Craft
from designer.rules.sky.handbook import critical_result
from designer.rules.sky.mechanics import FIRE_DICE, WORST_FIRE, past_resistance

_ENDS = {
    Fate.SUNK: "falls out of the sky",
    Fate.CREWLESS: "has no crew left, and drifts away",
    Fate.DISARMED: "has no way left to do harm, and surrenders",
}
#: By the purpose of a contest: what is tried, and what comes of winning.
_CONTESTS = (
    ("block", "she bars the way"),
    ("strafe", "she fires before she moves"),
    ("dog-tail", "she is on her tail"),
    ("shake off", "she is free"),
)


class Narrator:
    def __init__(self, catalogue: Catalogue, engagement: Engagement) -> None:
        self._catalogue = catalogue
        self._engagement = engagement
        self._name = engagement.ship_name
        self._mounts = [name[0].lower() + name[1:] for name in mount_names(catalogue, engagement)]

    def line(self, event: Event) -> Line:
        ship = event[0]
        name = self._name(ship)
        match event:
            case events.Shot(gun=gun, target=target, grade=grade):
                text = f"{name}, {self._mounts[gun]}, at {self._name(target)}, {_shot(event)}."
                return Line(text, ship, target, hit=grade != events.MISS)
            case events.Rammed(_, target, needed, d20, grade):
                text = f"{name} rams {self._name(target)}: {_attack(needed, d20, grade)}."
                return Line(text, ship, target, hit=grade != events.MISS)
        return Line(f"{name} {self._flying(event) or _burning(event) or self._harm(event)}.", ship)

    def _flying(self, event: Event) -> str:
        match event:
            case events.RolledInitiative(_, d20, bonus, again):
                tie = "to break a tie " if again else ""
                return f"rolls {_total(d20, bonus)} {tie}for initiative"
            case events.WorkingAtRange(_, way, done, rounds):
                return _working(f"{'opening' if way > 0 else 'closing'} the range", done, rounds)
            case events.WorkingAtAltitude(_, way, done, rounds):
                return _working("climbing" if way > 0 else "diving", done, rounds)
            case events.WorkingAtTail(_, other, purpose, done, rounds):
                doing = f"turning to {_CONTESTS[purpose][0]} {self._name(other)}"
                return _working(doing, done, rounds)
            case events.ChangedRange(_, other, shift, band):
                verb, word = ("draws off", "from") if shift > 0 else ("closes", "of")
                return f"{verb} to {BANDS[band]} range {word} {self._name(other)}"
            case events.ChangedAltitude(_, shift, altitude):
                return f"{'climbs' if shift > 0 else 'dives'} to {ALTITUDES[altitude]} altitude"
            case events.Contested(other=other):
                return _contest(self._name(other), event)
            case events.GaveUp():
                return "gives up her move"
            case events.PressedOn(_, blocker):
                return f"presses on, so {self._name(blocker)} has double attacks on her this round"
            case events.LostTail(_, other):
                return f"can no longer dog-tail {self._name(other)}"
        return ""

    def _harm(self, event: Event) -> str:
        match event:
            case events.Critical(_, table, face):
                title = list(self._catalogue.tables[CRITICALS].values())[table].name.lower()
                result = critical_result(self._catalogue, table, face).lower()
                return f"takes a critical from the {title}, rolls {face}: {result}"
            case events.Spared(_, effect):
                what = list(EFFECTS.values())[effect].lower().removeprefix("a ")
                return f"has no {what.removeprefix('the ')} that can be hit, and is spared"
            case events.PartHit(ship, number, hits, left):
                craft = Craft(self._catalogue, self._engagement.ships[ship].design)
                part = next(part for part in craft.parts if part.number == number)
                return _struck(f"her {part.name}", hits, left)
            case events.WeaponHit(_, gun, hits, left):
                return _struck(self._mounts[gun], hits, left)
            case events.Exploded(ammunition=True, damage=damage, hull=hull):
                return (
                    f"has her ammunition explode for twice the weapon's damage, {damage} "
                    f"{_left(hull)}, and another critical"
                )
            case events.Exploded(_, _, count, die, damage, hull):
                return f"is rocked as it explodes: {count}d{die} rolls {damage} {_left(hull)}"
            case events.CrewHit(_, struck, damage, killed, left):
                return (
                    f"has {counted(struck, 'hand')} hit for {damage} damage: "
                    f"{killed or 'none'} killed, {left} left"
                )
            case events.CaptainHit(_, damage, points):
                outcome = "killed" if damage >= points else f"{points - damage} left"
                return f"has her captain, at {points} hit points, hit for {damage}: {outcome}"
            case events.TookMaximum(_, most, more, hull):
                return f"takes the maximum, {most}: {more} more damage {_left(hull)}"
            case events.ResistanceHalved(_, resistance):
                return f"has her damage resistance cut to {resistance}"
            case events.Collided():
                return _collision(event)
            case events.ShortHanded(_, hands, needed, penalty):
                result = f"−{penalty} to attacks and agility" if penalty else "no penalty"
                return f"has {hands} of {needed} hands at work: {result if hands else 'no action'}"
        assert isinstance(event, LeftTheFight)
        return _ENDS[Fate(event.fate)]


def _burning(event: Event) -> str:
    match event:
        case events.CaughtFire(_, fire):
            return f"catches fire ({_fire(fire)})"
        case events.FireFed(_, fire):
            return f"has her fire fed by the critical, to {_fire(fire)}"
        case events.Burned(_, fire, damage, hull):
            return f"burns: {_fire(fire)}, rolls {damage} {_left(hull)}"
        case events.FireChanged(teams=0, fire=fire):
            return f"has no team at her fire, which rises to {_fire(fire)}"
        case events.FireChanged(_, teams, each, fire):
            outcome = f"it falls to {_fire(fire)}" if fire else "it is out"
            return f"fights her fire with {counted(teams * each, 'hand')}: {outcome}"
    return ""


def _working(doing: str, done: int, rounds: int) -> str:
    return f"is {doing} (round {done} of {rounds})"


def _fire(stage: int) -> str:
    return f"d{FIRE_DICE[stage]}" + (" and a critical" if stage == WORST_FIRE else "")


def _left(hull: int) -> str:
    return f"({counted(max(0, hull), 'hull point')} left)"


def _total(d20: int, bonus: int) -> str:
    total = signed(d20 + bonus).removeprefix("+")
    return f"{d20}{signed(bonus)} = {total}" if bonus else str(d20)


def _attack(needed: int, d20: int, grade: int) -> str:
    return f"needs {needed}, rolls {d20}: {('a miss', 'a hit', 'a critical hit')[grade]}"


def _shot(shot: events.Shot) -> str:
    last = ", its last shot" if shot.last_shot else ""
    text = f"{BANDS[shot.band]} range{last}: {_attack(shot.needed, shot.d20, shot.grade)}"
    if shot.grade == events.MISS:
        return text
    damage = f"{past_resistance(shot.rolled, shot.resistance)} damage {_left(shot.hull)}"
    return f"{text}; {shot.rolled} less resistance {shot.resistance} is {damage}"


def _contest(other: str, contest: events.Contested) -> str:
    attempt, success = _CONTESTS[contest.purpose]
    own = _total(contest.d20, contest.agility)
    rolls = f"{own} against {_total(contest.their_d20, contest.their_agility)}"
    how = rolls if contest.d20 else "no contest without steering"
    return f"tries to {attempt} {other}, {how}: {success if contest.won else 'she fails'}"


def _struck(what: str, hits: int, left: int) -> str:
    outcome = f"it can take {left} more" if left else "destroyed"
    return f"takes {counted(hits, 'hit')} on {what}: {outcome}"


def _collision(crash: events.Collided) -> str:
    check = "under, so halved" if crash.braced else "not under"
    return (
        f"takes {crash.weight} less resistance {crash.resisted} in the crash, and rolls "
        f"{crash.d20} against agility {crash.agility}, {check}: {crash.damage} damage "
        f"{_left(crash.hull)}"
    )
