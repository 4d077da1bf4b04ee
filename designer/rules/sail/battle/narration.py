"""A Sail battle's events in the game's words."""

from designer.model.catalogue import Catalogue
from designer.model.engagement import Engagement, Fate
from designer.model.pictures import Line
from designer.model.words import counted
from designer.rules.battle.referee import Event
from designer.rules.naming import mount_names
from designer.rules.sail.battle import state
from designer.rules.sail.declaration import COMPASS, EFFECTS
from designer.rules.sail.design.ship import Emplacement, damage_row
from designer.rules.sail.design.upkeep import mast_name
from designer.rules.sail.mechanics import hits, shown_need

_SIDES = ("port", "starboard")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
_EFFECT_WORDS = dict(zip(EFFECTS, ("hull", "rigging", "crew", "engine"), strict=True))
_ENDS = {
    Fate.SUNK: "sinks",
    Fate.STRUCK: "strikes her colours",
    Fate.DISARMED: "has no usable engine left, and strikes",
    Fate.CREWLESS: "has nobody left aboard",
    Fate.ESCAPED: "has escaped",
}


def effects_in_words(cell: str) -> str:
    """Such as "two hull, one rigging"."""
    counts = ((cell.count(letter), word) for letter, word in _EFFECT_WORDS.items())
    parts = [f"{_NUMBERS[n] if n < len(_NUMBERS) else n} {word}" for n, word in counts if n]
    return ", ".join(parts) or "no effect"


class Narrator:
    def __init__(self, catalogue: Catalogue, engagement: Engagement) -> None:
        self._catalogue = catalogue
        self._engagement = engagement
        self._mounts = mount_names(catalogue, engagement)
        self._engines = [mount for ship in engagement.ships for mount in ship.design.mounts]

    def line(self, event: Event) -> Line:
        name, facts = self._engagement.ship_name(event.ship), event.facts.tolist()
        if event.kind in (state.HIT, state.MISSED):
            text = f"{name}, {self._mount(event)}, {self._shot(event, facts)}."
            return Line(text, int(event.ship), int(event.target), hit=bool(event.kind == state.HIT))
        if event.kind == state.SHOT_AT_CREW:
            text = f"{name}, {self._mount(event)}, {self._shot_at_crew(event, facts)}."
            hit = hits(facts[2], facts[1]) or facts[5] > 0
            return Line(text, int(event.ship), int(event.target), hit)
        if event.kind == state.VOLLEY:
            shots, struck, felled = facts[2:5]
            text = f"{name}, {counted(shots, 'marine')}, {self._aim(event, facts)}; "
            text += f"{counted(struck, 'hit')}, {_felled(felled)}."
            return Line(text, int(event.ship), int(event.target), hit=struck > 0)
        return Line(f"{name} {self._predicate(event, facts)}.", int(event.ship))

    def _mount(self, event: Event) -> str:
        name = self._mounts[event.mount]
        return name[0].lower() + name[1:]

    def _aim(self, event: Event, facts: list[int]) -> str:
        target = self._engagement.ship_name(event.target)
        if event.kind in (state.SHOT_AT_CREW, state.VOLLEY):
            target = f"the crew of {target}"
        return f"at {target}, {counted(facts[0], 'hex', 'hexes')}: needs {shown_need(facts[1])}"

    def _shot_at_crew(self, event: Event, facts: list[int]) -> str:
        needed, d20, damage, in_path, felled = facts[1:6]
        skips = Emplacement(self._catalogue, self._engines[event.mount]).missile.skips
        direct = f"a hit for {damage}" if hits(d20, needed) else "a miss"
        path = f"among {counted(in_path, 'other hand')}" if in_path else "over bare deck"
        onward = f"it {'skips' if skips else 'shatters'} {path}"
        return f"{self._aim(event, facts)}, rolls {d20}: {direct}; {onward}; {_felled(felled)}"

    def _shot(self, event: Event, facts: list[int]) -> str:
        d20, gauge, roll, side = facts[2:6]
        opening = f"{self._aim(event, facts)}, rolls {d20}"
        if event.kind == state.MISSED:
            return f"{opening}: a miss"
        effects = effects_in_words(damage_row(self._catalogue, gauge)[roll])
        return f"{opening}; gauge {gauge}, rolls {roll}: {effects} ({_SIDES[side]} side)"

    def _predicate(self, event: Event, facts: list[int]) -> str:
        match event.kind:
            case state.SAILED:
                return _course(*facts[:3])
            case state.DRIFTED:
                return "drifts downwind" if facts[2] else "lies helpless"
            case state.FOULED:
                return "would foul another ship, and stays where she was"
            case state.LOST_RIGGING:
                hull = self._catalogue.hulls[self._engagement.ships[event.ship].design.hull]
                mast = mast_name(facts[0], hull.values.whole("masts")).lower()
                return f"has her {mast} cut down to {facts[1]}" if facts[1] else f"loses her {mast}"
            case state.LOST_SPARE_HAND:
                return f"loses a spare hand ({facts[0]} left)"
            case state.LOST_MARINE:
                return f"loses a marine ({facts[0]} left)"
            case state.LOST_SAILOR:
                return f"loses one of her sailing crew ({facts[0]} left)"
            case state.LOST_ENGINE_HAND:
                return f"loses a hand at {self._mount(event)} ({facts[0]} left)"
            case state.ENGINE_WRECKED:
                return f"has {self._mount(event)}, wrecked"
            case state.ENGINE_MISSED:
                return "is struck where there is no engine to wreck, and loses one hull"
        return _ENDS[Fate(facts[0])]


def _felled(hands: int) -> str:
    return f"{counted(hands, 'hand')} felled" if hands else "nobody felled"


def _course(old_heading: int, heading: int, run: int) -> str:
    sailing = f"sails {counted(run, 'hex', 'hexes')}" if run else "makes no way, heading"
    text = f"{sailing} {list(COMPASS)[heading]}"
    turn = (heading - old_heading + 3) % 6 - 3
    return f"turns {abs(turn) * 60}° to {_SIDES[turn > 0]} and {text}" if turn else text
