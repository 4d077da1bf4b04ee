"""A Steel battle's events in the game's words."""

from collections.abc import Iterator

from designer.model.catalogue import Catalogue, Entry
from designer.model.engagement import Engagement, Fate
from designer.model.pictures import Line
from designer.model.words import counted
from designer.rules.battle.log import Event, LeftTheFight
from designer.rules.naming import mount_names, noun
from designer.rules.steel import mechanics
from designer.rules.steel.battle import events as happened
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
            match event:
                case happened.RolledToHit(face):
                    to_hit.append(face)
                case happened.RolledToSave(face):
                    to_save.append(face)
                case happened.Fired(ship, target):
                    yield Line(self._fire(event, to_hit, to_save), ship, target, hit=bool(to_save))
                    to_hit, to_save = [], []
                case happened.WonTheLot(side):
                    name, flagship = (
                        self._engagement.side_name(side),
                        side * len(self._engagement.sides[0]),
                    )
                    yield Line(f"{name} wins the lot and activates first.", flagship)
                case (ship, *_):
                    yield Line(
                        f"{self._engagement.ship_name(ship)} {self._predicate(event)}.", ship
                    )

    def _fire(self, event: happened.Fired, to_hit: list[int], to_save: list[int]) -> str:
        mount, name = self._mounts[event.turret], self._engagement.ship_name
        gun = self._catalogue.weapons[mount.weapon]
        circumstances = {
            f"{BANDS[event.band]} range": True,
            "ranging shots": not event.range_found,
            "smoke": event.smoke,
            "target dead in the water": event.target_stopped,
        }
        listed = ", ".join(text for text, holds in circumstances.items() if holds)
        text = (
            f"{name(event.ship)}, {mount.position} {bore(gun)} guns, at {name(event.target)}, "
            f"{event.distance} cm ({listed}): needs {event.need}, rolls {_faces(to_hit)}: "
        )
        if not event.hits:
            return f"{text}no hit."
        hull = self._catalogue.hulls[self._engagement.ships[event.target].design.hull].values
        met = armour_key(gun, event.band)
        armour, ap = hull.whole(met), gun.values.whole("ap")
        return (
            f"{text}{counted(event.hits, 'hit')}. AP {ap} against {ARMOURS[met]} "
            f"armour {armour} is saved on {mechanics.save_needed(armour, ap)}+, rolls "
            f"{_faces(to_save)}: {f'{event.damage} hull lost' if event.damage else 'all saved'}."
        )

    def _predicate(self, event: Event) -> str:
        match event:
            case happened.Steamed(_, turn, run):
                return _course(turn, run)
            case happened.LayStopped(_, engines):
                return "lies dead in the water" + ("" if engines else ", her engines wrecked")
            case happened.MadeSmoke(_, screens_left):
                return f"makes smoke ({counted(screens_left, 'screen')} left)"
            case happened.FoundTheRange(_, target):
                return f"has found the range of {self._engagement.ship_name(target)}"
            case happened.ComponentHit(_, total, bonus, hits):
                entry = self._entry(COMPONENTS, mechanics.component_entry(total, bonus))
                added = f" + {bonus} for {counted(hits, 'hit')}" if bonus else ""
                return f"rolls {total}{added} for component damage: {_outcome(entry)}"
            case happened.NotPenetrated(_, face):
                entry = self._entry(NON_PENETRATING, face)
                return f"rolls {face} for a non-penetrating hit: {_outcome(entry)}"
            case happened.LostGuns(_, turret, lost, left):
                mount = self._mount_names[turret]
                mount = mount[0].lower() + mount[1:]
                return f"loses {counted(lost, 'gun')} at {mount} ({left or 'none'} left)"
            case happened.FoughtFire(_, need, face):
                return _repair(need, face, "fight a fire", "it is out", "it burns 1 hull")
            case happened.TriedEngines(_, need, face):
                task = "restart her engines"
                return _repair(need, face, task, "she is under way", "she stays stopped")
        assert isinstance(event, LeftTheFight)
        return _ENDS[Fate(event.fate)]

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


def _repair(need: int, face: int, task: str, success: str, failure: str) -> str:
    if need == mechanics.HOPELESS_REPAIR:
        return f"has no crew party left to {task}: {failure}"
    return f"needs {need} to {task}, rolls {face}: {success if face >= need else failure}"
