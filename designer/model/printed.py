"""Rules as they are printed for play at the table."""

from dataclasses import dataclass

from designer.model.condition import Combatant
from designer.model.design import Design, Mount
from designer.model.values import NO_VALUES, Values
from designer.model.words import sentence


@dataclass(frozen=True)
class Grid:
    title: str
    heads: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


@dataclass(frozen=True)
class Passage:
    title: str
    text: str


@dataclass(frozen=True)
class SheetShip(Combatant):
    """A ship as her sheet finds her: with her losses, and in an encounter if it is for one."""

    #: With every field that applies filled in; empty outside an encounter.
    scenario: Values = NO_VALUES
    side: int = 0


#: A label and its text, by the key of the stat or design field that it stands in for, or a new key.
#: One with no text is left out.
Figures = dict[str, tuple[str, str]]


def mount_place(design: Design, mount: Mount) -> tuple[str, str]:
    """A mount's place and key: "Port 2" and "P2" for the second from the bow on that side."""
    position, number = sentence(mount.position), design.at(mount.position).index(mount) + 1
    return f"{position} {number}", f"{position[0]}{number}"


def now_and_sound(now: object, sound: object) -> str:
    """A figure that damage may have changed, such as "2 (sound: 3)"."""
    return f"{now}" if now == sound else f"{now} (sound: {sound})"
