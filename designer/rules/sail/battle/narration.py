"""A Sail battle's events in the game's words."""

from designer.model.catalogue import Catalogue
from designer.model.engagement import Engagement, Fate
from designer.model.pictures import Line
from designer.model.words import counted
from designer.rules.battle.log import Event, LeftTheFight
from designer.rules.naming import mount_names
from designer.rules.sail.battle import events
from designer.rules.sail.declaration import COMPASS, EFFECTS
from designer.rules.sail.design.ship import Emplacement, damage_row
from designer.rules.sail.design.upkeep import mast_name

_SIDES = ("port", "starboard")
_STRUCK = ("port side", "starboard side", "bow", "stern")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
_EFFECT_WORDS = dict(zip(EFFECTS, ("hull", "rigging", "crew", "engine"), strict=True))
_ENDS = {
    Fate.SUNK: "sinks",
    Fate.STRUCK: "surrenders",
    Fate.DISARMED: "has no usable engine left, and surrenders",
    Fate.CREWLESS: "has nobody left aboard",
    Fate.ESCAPED: "has escaped",
}

Shot = events.Missed | events.Hit | events.ShotAtCrew | events.Volley


def effects_in_words(cell: str) -> str:
    """Such as "two hull, one rigging"."""
    counts = ((cell.count(letter), word) for letter, word in _EFFECT_WORDS.items())
    parts = [f"{_NUMBERS[n] if n < len(_NUMBERS) else n} {word}" for n, word in counts if n]
    return ", ".join(parts) or "no effect"


def course_in_words(old_heading: int, heading: int, run: int) -> str:
    sailing = f"sails {counted(run, 'hex', 'hexes')}" if run else "makes no way, heading"
    text = f"{sailing} {list(COMPASS)[heading]}"
    turn = (heading - old_heading + 3) % 6 - 3
    return f"turns {abs(turn) * 60}° to {_SIDES[turn > 0]} and {text}" if turn else text


class Narrator:
    def __init__(self, catalogue: Catalogue, engagement: Engagement) -> None:
        self._catalogue = catalogue
        self._engagement = engagement
        self._names = [name[0].lower() + name[1:] for name in mount_names(catalogue, engagement)]
        self._mounts = [mount for ship in engagement.ships for mount in ship.design.mounts]

    def line(self, event: Event) -> Line:
        ship = event[0]
        name = self._engagement.ship_name(ship)
        if isinstance(event, Shot):
            outcome, hit = self._outcome(event)
            return Line(f"{name}, {self._aim(event)}{outcome}.", ship, event.target, hit)
        return Line(f"{name} {self._predicate(event)}.", ship)

    def _aim(self, shot: Shot) -> str:
        volley = isinstance(shot, events.Volley)
        target = self._engagement.ship_name(shot.target)
        if volley or isinstance(shot, events.ShotAtCrew):
            target = f"the crew of {target}"
        if isinstance(shot, events.Volley):
            source = counted(shot.shots, "marine")
        else:
            source = self._names[shot.engine]
        distance = counted(shot.distance, "hex", "hexes")
        return f"{source}, at {target}, {distance}: needs {shot.needed}"

    def _outcome(self, shot: Shot) -> tuple[str, bool]:
        """What came of the shot, and whether it counts as a hit."""
        match shot:
            case events.Missed():
                return f", rolls {shot.d20}: a miss", False
            case events.Hit():
                effects = effects_in_words(damage_row(self._catalogue, shot.gauge)[shot.roll])
                damage = f"gauge {shot.gauge}, rolls {shot.roll}: {effects}"
                return f", rolls {shot.d20}; {damage} ({_STRUCK[shot.struck_side]})", True
            case events.Volley():
                return f"; {counted(shot.hits, 'hit')}, {_felled(shot.felled)}", shot.hits > 0
        hit, others = shot.d20 >= shot.needed, shot.hands_in_path
        skips = Emplacement(self._catalogue, self._mounts[shot.engine]).missile.skips
        direct = f"a hit for {shot.damage}" if hit else "a miss"
        path = f"among {counted(others, 'other hand')}" if others else "over bare deck"
        onward = f"it {'skips' if skips else 'shatters'} {path}"
        text = f", rolls {shot.d20}: {direct}; {onward}; {_felled(shot.felled)}"
        return text, hit or shot.felled > 0

    def _predicate(self, event: Event) -> str:
        match event:
            case events.Sailed() if event.astray:
                hexes = counted(event.run, "hex", "hexes")
                return f"is moved {hexes}, and heads {list(COMPASS)[event.heading]}"
            case events.Sailed():
                return course_in_words(event.old_heading, event.heading, event.run)
            case events.Drifted():
                return "drifts downwind" if event.run else "lies helpless"
            case events.Fouled():
                return "would foul another ship, and stays where she was"
            case events.LostRigging(left=left):
                hull = self._catalogue.hulls[self._engagement.ships[event.ship].design.hull]
                mast = mast_name(event.mast, hull.values.whole("masts")).lower()
                return f"has her {mast} cut down to {left}" if left else f"loses her {mast}"
            case events.LostSpareHand():
                return f"loses a spare hand ({event.left} left)"
            case events.LostMarine():
                return f"loses a marine ({event.left} left)"
            case events.LostSailor():
                return f"loses one of her sailing crew ({event.left} left)"
            case events.LostEngineHand():
                return f"loses a hand at {self._names[event.engine]} ({event.left} left)"
            case events.EngineWrecked():
                return f"has {self._names[event.engine]}, wrecked"
            case events.EngineMissed():
                return "is hit where there is no engine to wreck, and loses one hull"
        assert isinstance(event, LeftTheFight)
        return _ENDS[Fate(event.fate)]


def _felled(hands: int) -> str:
    return f"{counted(hands, 'hand')} felled" if hands else "nobody felled"
