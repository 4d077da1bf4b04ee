"""What a ship can lose, and a ship as she enters a battle."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from designer.model.design import Design, Mount

#: Points lost, by track key. A ship fresh from the yard has none.
Losses = Mapping[str, int]

HULL = "hull"
WRECKED = "wrecked"


def mount_track(mount: Mount, part: str) -> str:
    return f"{mount.id}.{part}"


class Service(StrEnum):
    """What puts a track right."""

    REPAIR = "repair"
    RESUPPLY = "resupply"
    HIRE = "hire"


@dataclass(frozen=True)
class Track:
    """A row of boxes on a record sheet: hull points, a mast, an engine's hands or its shot."""

    key: str
    #: For a mount's track, without the mount's name: "Hands", "Shot".
    label: str
    size: int
    service: Service
    #: The price, and the days, of putting one point right.
    price: float
    days: float = 0
    mount_id: str = ""

    def left(self, losses: Losses) -> int:
        return max(0, self.size - losses.get(self.key, 0))


@dataclass(frozen=True)
class Combatant:
    """A design in some condition. She goes by her design's name."""

    design: Design
    losses: Losses = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.design.name

    def left(self, key: str, size: int) -> int:
        return max(0, size - self.losses.get(key, 0))
