"""A Steel battle's events in the game's words."""

from collections.abc import Iterator

from designer.model.catalogue import Catalogue, Entry
from designer.model.engagement import Engagement, Fate
from designer.model.pictures import Line
from designer.model.words import counted
from designer.rules.battle.referee import Event
from designer.rules.naming import mount_names, noun
from designer.rules.steel import mechanics
from designer.rules.steel.battle import state
from designer.rules.steel.declaration import ARMOURS, BANDS, COMPONENTS, NON_PENETRATING
from designer.rules.steel.design.ship import armour_key, bore
from designer.rules.steel.effects import effects_in_words, entries_by_roll

_ENDS = {
    Fate.SUNK: "sinks",
    Fate.DISARMED: "has no gun left, and is beaten",
    Fate.ESCAPED: "escapes over the horizon",
}


class Narrator:
    def __init__(self, catalogue: Catalogue, engagement: Engagement) -> None:
        self._catalogue = catalogue
        self._engagement = engagement
        self._mounts = [mount for ship in engagement.ships for mount in ship.design.mounts]
        self._mount_names = mount_names(catalogue, engagement)

    def lines(self, events: list[Event]) -> Iterator[Line]:
        """Each die is an event of its own, told with the profile's fire that follows it."""
        to_hit: list[int] = []
        to_save: list[int] = []
        for event in events:
            facts, ship = event.facts.tolist(), int(event.ship)
            if event.kind == state.ROLLED_TO_HIT:
                to_hit.append(facts[0])
            elif event.kind == state.ROLLED_TO_SAVE:
                to_save.append(facts[0])
            elif event.kind == state.FIRED:
                text = self._fire(event, facts, to_hit, to_save)
                yield Line(text, ship, int(event.target), hit=bool(to_save))
                to_hit, to_save = [], []
            else:
                name = self._engagement.ship_name(ship)
                yield Line(f"{name} {self._predicate(event, facts)}.", ship)

    def _fire(self, event: Event, facts: list[int], to_hit: list[int], to_save: list[int]) -> str:
        distance, band, need, hit_count, damage, found, smoke, stopped = facts
        mount, name = self._mounts[event.mount], self._engagement.ship_name
        gun = self._catalogue.weapons[mount.weapon]
        circumstances = {
            f"{BANDS[band]} range": True,
            "ranging shots": not found,
            "smoke": smoke,
            "target dead in the water": stopped,
        }
        listed = ", ".join(text for text, holds in circumstances.items() if holds)
        text = (
            f"{name(event.ship)}, {mount.position} {bore(gun)} guns, at {name(event.target)}, "
            f"{distance} cm ({listed}): needs {need}, rolls {_faces(to_hit)}: "
        )
        if not hit_count:
            return f"{text}no hit."
        hull = self._catalogue.hulls[self._engagement.ships[event.target].design.hull].values
        met = armour_key(gun, band)
        armour, ap = hull.whole(met), gun.values.whole("ap")
        return (
            f"{text}{counted(hit_count, 'hit')}. AP {ap} against {ARMOURS[met]} "
            f"armour {armour} is saved on {mechanics.save_needed(armour, ap)}+, rolls "
            f"{_faces(to_save)}: {f'{damage} hull lost' if damage else 'all saved'}."
        )

    def _predicate(self, event: Event, facts: list[int]) -> str:
        match event.kind:
            case state.WON_THE_LOT:
                return "wins the lot and activates first"
            case state.STEAMED:
                return _course(*facts[:2])
            case state.LAY_STOPPED:
                return "lies dead in the water" + ("" if facts[0] else ", her engines wrecked")
            case state.MADE_SMOKE:
                return f"makes smoke ({counted(facts[0], 'screen')} left)"
            case state.FOUND_THE_RANGE:
                return f"has found the range of {self._engagement.ship_name(event.target)}"
            case state.COMPONENT_HIT:
                total, bonus, hit_count = facts[:3]
                entry = self._entry(COMPONENTS, mechanics.component_entry(total, bonus))
                added = f" + {bonus} for {counted(hit_count, 'hit')}" if bonus else ""
                return f"rolls {total}{added} for component damage: {_outcome(entry)}"
            case state.NOT_PENETRATED:
                entry = self._entry(NON_PENETRATING, facts[0])
                return f"rolls {facts[0]} for a non-penetrating hit: {_outcome(entry)}"
            case state.LOST_GUNS:
                mount, left = self._mount_names[event.mount], facts[1] or "none"
                mount = mount[0].lower() + mount[1:]
                return f"loses {counted(facts[0], 'gun')} at {mount} ({left} left)"
            case state.FOUGHT_FIRE:
                return _repair(facts, "fight a fire", "it is out", "it burns 1 hull")
            case state.TRIED_ENGINES:
                return _repair(
                    facts, "restart her engines", "she is under way", "she stays stopped"
                )
        return _ENDS[Fate(facts[0])]

    def _entry(self, table: str, roll: int) -> Entry:
        return entries_by_roll(self._catalogue, table)[roll]


def _faces(faces: list[int]) -> str:
    return " ".join(map(str, faces))


def _outcome(entry: Entry) -> str:
    return f"{noun(entry)} ({effects_in_words(entry)})"


def _course(turn: int, run: int) -> str:
    side = "starboard" if turn > 0 else "port"
    turning = f"turns {abs(turn) * mechanics.DEGREES_A_STEP}° to {side}"
    return f"{turning if turn else 'holds her course'} and steams {run} cm"


def _repair(facts: list[int], task: str, success: str, failure: str) -> str:
    need, face = facts[:2]
    if need == mechanics.HOPELESS_REPAIR:
        return f"has no crew party left to {task}: {failure}"
    return f"needs {need} to {task}, rolls {face}: {success if face >= need else failure}"
