"""What a chart shows at one moment. Ships go by their numbers in the engagement."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from designer.model.condition import Losses, Service, Track
from designer.model.engagement import Fate
from designer.model.pictures import Line, Point, ShipState
from designer.rules.interface import Ruleset


@dataclass(frozen=True)
class Marker:
    """A move on offer: where it would leave the ship, and a few words such as "2 can fire"."""

    place: Point
    heading: float
    caption: str = ""


@dataclass(frozen=True)
class Scene:
    states: Sequence[ShipState] = ()
    #: Lines of the log. Those with a target are drawn as shots.
    shots: Sequence[Line] = ()
    #: Earlier states of all the ships, oldest first, for their wakes.
    earlier: Sequence[Sequence[ShipState]] = ()
    selected: int | None = None
    markers: Sequence[Marker] = ()
    #: The ship whose moves the markers are, and the number of the marker that is picked out.
    mover: int | None = None
    current_marker: int | None = None
    #: By ship, the place and heading of a move that is chosen and not yet made.
    chosen_moves: Mapping[int, tuple[Point, float]] = field(default_factory=dict)
    targets: Sequence[int] = ()
    current_target: int | None = None
    #: Ships whose hull is told by a word, and whose arcs and wrecked weapons are not shown.
    veiled: frozenset[int] = frozenset()
    #: Ships that can be dragged and turned.
    movable: frozenset[int] = frozenset()


_HULL_WORDS = ((1, "unharmed"), (0.75, "scarred"), (0.5, "damaged"), (0.25, "battered"))


def fate_word(rules: Ruleset, fate: Fate) -> str:
    """The word for a fate, even one that only a ruling can bring about in this ruleset."""
    plain = "surrendered" if fate is Fate.STRUCK else fate.name.lower()
    return rules.combat.fate_words.get(fate, plain)


def crew_left(tracks: Iterable[Track], losses: Losses) -> float:
    """The share of her hands that still stand."""
    crews = [track for track in tracks if track.service is Service.HIRE]
    whole = sum(track.size for track in crews)
    return sum(track.left(losses) for track in crews) / whole if whole else 1


def hull_word(share_left: float) -> str:
    """What onlookers would call a hull with this share of its points left."""
    return next((word for least, word in _HULL_WORDS if share_left >= least), "barely holding")
