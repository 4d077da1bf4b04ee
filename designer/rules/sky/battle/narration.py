"""A Sky battle's events in the game's words."""

from designer.model.catalogue import Catalogue
from designer.model.engagement import Engagement, Fate
from designer.model.pictures import Line
from designer.model.words import counted, signed
from designer.rules.battle.referee import NOBODY, Event
from designer.rules.naming import mount_names
from designer.rules.sky.battle import state
from designer.rules.sky.declaration import ALTITUDES, BANDS, CRITICALS, EFFECTS
from designer.rules.sky.design.ship import Craft
from designer.rules.sky.handbook import critical_result
from designer.rules.sky.mechanics import FIRE_DICE, WORST_FIRE, past_resistance

_ENDS = {
    Fate.SUNK: "falls out of the sky",
    Fate.CREWLESS: "has no crew left, and drifts away",
    Fate.DISARMED: "has no way left to do harm, and yields",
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
        self._mounts = [name[0].lower() + name[1:] for name in mount_names(catalogue, engagement)]

    def line(self, event: Event) -> Line:
        ship, facts = int(event.ship), event.facts.tolist()
        name = self._engagement.ship_name(ship)
        other = "" if event.target == NOBODY else self._engagement.ship_name(event.target)
        if event.kind == state.SHOT:
            text = f"{name}, {self._mounts[event.mount]}, at {other}, {_shot(*facts)}."
            return Line(text, ship, int(event.target), hit=facts[3] > 0)
        if event.kind == state.RAMMED:
            needed, d20, hit, critical = facts[:4]
            text = f"{name} rams {other}: {_attack(needed, d20, hit + critical)}."
            return Line(text, ship, int(event.target), hit=bool(hit))
        predicate = (
            _flying(event.kind, other, facts)
            or _burning(event.kind, facts)
            or self._harm(event, facts)
        )
        return Line(f"{name} {predicate}.", ship)

    def _harm(self, event: Event, facts: list[int]) -> str:
        match event.kind:
            case state.CRITICAL:
                table, face = facts[:2]
                title = list(self._catalogue.tables[CRITICALS].values())[table].name.lower()
                result = critical_result(self._catalogue, table, face).lower()
                return f"takes a critical from the {title}, rolls {face}: {result}"
            case state.SPARED:
                what = list(EFFECTS.values())[facts[0]].lower().removeprefix("a ")
                return f"has no {what.removeprefix('the ')} that can be hit, and is spared"
            case state.PART_HIT:
                craft = Craft(self._catalogue, self._engagement.ships[event.ship].design)
                part = next(part for part in craft.parts if part.number == facts[0])
                return _struck(f"her {part.name}", *facts[1:3])
            case state.WEAPON_HIT:
                return _struck(self._mounts[event.mount], *facts[:2])
            case state.EXPLODED:
                ammunition, count, die, damage, hull = facts[:5]
                if ammunition:
                    return (
                        f"has her ammunition explode for twice the weapon's damage, {damage} "
                        f"{_left(hull)}, and another critical"
                    )
                return f"is rocked as it explodes: {count}d{die} rolls {damage} {_left(hull)}"
            case state.CREW_HIT:
                struck, damage, killed, left = facts[:4]
                return (
                    f"has {counted(struck, 'hand')} struck for {damage} damage: "
                    f"{killed or 'none'} killed, {left} left"
                )
            case state.CAPTAIN_HIT:
                damage, points = facts[:2]
                outcome = "killed" if damage >= points else f"{points - damage} left"
                return f"has her captain, at {points} hit points, struck for {damage}: {outcome}"
            case state.TOOK_MAXIMUM:
                return f"takes the maximum, {facts[0]}: {facts[1]} more damage {_left(facts[2])}"
            case state.RESISTANCE_HALVED:
                return f"has her damage resistance cut to {facts[0]}"
            case state.COLLIDED:
                return _collision(*facts[:7])
            case state.SHORT_HANDED:
                hands, needed, penalty = facts[:3]
                effect = f"−{penalty} to attacks and agility" if penalty else "no penalty"
                return f"has {hands} of {needed} hands at work: {effect if hands else 'no action'}"
        return _ENDS[Fate(facts[0])]


def _flying(kind: int, other: str, facts: list[int]) -> str:
    match kind:
        case state.ROLLED_INITIATIVE:
            d20, bonus, again = facts[:3]
            return f"rolls {_total(d20, bonus)} {'to break a tie ' if again else ''}for initiative"
        case state.WORKING_AT:
            change, way, done, rounds = facts[:4]
            if change == state.CHANGED_RANGE:
                doing = "opening the range" if way > 0 else "closing the range"
            elif change == state.CHANGED_ALTITUDE:
                doing = "climbing" if way > 0 else "diving"
            else:
                doing = f"turning to {_CONTESTS[way][0]} {other}"
            return f"is {doing} (round {done} of {rounds})"
        case state.CHANGED_RANGE:
            verb, word = ("draws off", "from") if facts[0] > 0 else ("closes", "of")
            return f"{verb} to {BANDS[facts[1]]} range {word} {other}"
        case state.CHANGED_ALTITUDE:
            return f"{'climbs' if facts[0] > 0 else 'dives'} to {ALTITUDES[facts[1]]} altitude"
        case state.CONTESTED:
            return _contest(other, *facts[:6])
        case state.ABORTED:
            return "gives up her move"
        case state.PRESSED_ON:
            return f"presses on, so {other} has double attacks on her this round"
        case state.LOST_TAIL:
            return f"can no longer dog-tail {other}"
    return ""


def _burning(kind: int, facts: list[int]) -> str:
    match kind:
        case state.CAUGHT_FIRE:
            return f"catches fire ({_fire(facts[0])})"
        case state.FIRE_FED:
            return f"has her fire fed by the critical, to {_fire(facts[0])}"
        case state.BURNED:
            return f"burns: {_fire(facts[0])}, rolls {facts[1]} {_left(facts[2])}"
        case state.FIRE_CHANGED:
            teams, each, fire = facts[:3]
            if not teams:
                return f"has no team at her fire, which rises to {_fire(fire)}"
            outcome = f"it falls to {_fire(fire)}" if fire else "it is out"
            return f"fights her fire with {counted(teams * each, 'hand')}: {outcome}"
    return ""


def _fire(stage: int) -> str:
    return f"d{FIRE_DICE[stage]}" + (" and a critical" if stage == WORST_FIRE else "")


def _left(hull: int) -> str:
    return f"({counted(max(0, hull), 'hit point')} left)"


def _total(d20: int, bonus: int) -> str:
    return f"{d20}{signed(bonus)} = {d20 + bonus}" if bonus else str(d20)


def _attack(needed: int, d20: int, grade: int) -> str:
    return f"needs {needed}, rolls {d20}: {('a miss', 'a hit', 'a critical hit')[grade]}"


def _shot(
    band: int, needed: int, d20: int, grade: int, rolled: int, resistance: int, hull: int, last: int
) -> str:
    text = f"{BANDS[band]} range{', its last shot' if last else ''}: {_attack(needed, d20, grade)}"
    if not grade:
        return text
    damage = past_resistance(rolled, resistance)
    return f"{text}; {rolled} less resistance {resistance} is {damage} damage {_left(hull)}"


def _contest(
    other: str, purpose: int, won: int, own: int, agility: int, theirs: int, their_agility: int
) -> str:
    attempt, success = _CONTESTS[purpose]
    rolls = f"{_total(own, agility)} against {_total(theirs, their_agility)}"
    how = rolls if own else "no contest without steering"
    return f"tries to {attempt} {other}, {how}: {success if won else 'she fails'}"


def _struck(what: str, hits: int, left: int) -> str:
    outcome = f"it can take {left} more" if left else "destroyed"
    return f"takes {counted(hits, 'hit')} on {what}: {outcome}"


def _collision(
    weight: int, resisted: int, d20: int, agility: int, braced: int, damage: int, hull: int
) -> str:
    check = "under, so halved" if braced else "not under"
    return (
        f"takes {weight} less resistance {resisted} in the crash, and rolls {d20} against agility "
        f"{agility}, {check}: {damage} damage {_left(hull)}"
    )
