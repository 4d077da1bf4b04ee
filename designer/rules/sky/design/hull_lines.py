"""A Sky hull's measurements and colours, which her deck plan and her profile share."""

from collections.abc import Iterator
from dataclasses import dataclass

from designer.model.design import AFT, FORE, PORT, STARBOARD
from designer.model.pictures import Point, Slot
from designer.rules.outlines import both_sides, curve
from designer.rules.sky.design.ship import Craft

DARK, BRASS, STEEL, GLOW, BLUR = "#2a1d14", "#d2a63f", "#aab4bd", "#74d6ea", "#55a9c4d8"
#: From one hardpoint's centre to the next.
PITCH = 1.12


@dataclass(frozen=True)
class Livery:
    side: str
    deck: str
    wing: str
    trim: str
    planks: float


LIVERIES = {
    "wood": Livery("#6b4226", "#dcb983", "#f6ead0", "#b5452f", 0.2),
    "live-wood": Livery("#4d5a2a", "#cfc58c", "#bfe09a", "#5b9444", 0.2),
    "meat": Livery("#7d3340", "#e2b0a4", "#eec3bd", "#a8505e", 0),
    "metal": Livery("#47525d", "#bcc6ce", "#e6edf2", "#35689c", 0.45),
    "stone": Livery("#5e5a55", "#cfc9bd", "#e4dcf0", "#75589e", 0.6),
}


class Lines:
    """Her measurements. The ends' hardpoints lie along the keel unless she has broadsides."""

    def __init__(self, craft: Craft) -> None:
        self.fore, self.side, self.aft = (
            craft.hull.whole(f"{key}_places") for key in ("fore", "side", "aft")
        )
        self.size = min(6, craft.hull.whole("size_class"))
        if self.side:
            self.beam = max(1.5 + 0.07 * self.size, max(self.fore, self.aft) * PITCH / 2 + 0.5)
            self.waist = max(self.side, 2) * PITCH / 2
            ahead, astern = 1.25, 1.25
        else:
            self.beam, self.waist = 0.72 + 0.1 * self.size, 0.35 + 0.17 * self.size
            ahead, astern = self.fore * PITCH, self.aft * PITCH
        #: Where the straight of her sides ends.
        self.shoulder, self.quarter = self.waist + ahead - 0.45, -self.waist - astern + 0.3
        self.stem = self.shoulder + 0.7 + 0.85 * self.beam
        self.stern = self.quarter - 0.6 - 0.35 * self.beam

    def outline(self, inset: float) -> tuple[Point, ...]:
        beam, stern, stem = self.beam - inset, self.stern + inset, self.stem - 1.6 * inset
        bow_pull = (self.shoulder + (stem - self.shoulder) * 0.55, beam)
        return both_sides(
            (
                *curve((stern, beam * 0.35), (stern + 0.15, beam), (self.quarter, beam)),
                *curve((self.shoulder, beam), bow_pull, (stem, 0), 24),
            )
        )

    def slots(self) -> Iterator[Slot]:
        for position, sign, facing in ((PORT, -1, 270.0), (STARBOARD, 1, 90.0)):
            for index in range(self.side):
                centre = (((self.side - 1) / 2 - index) * PITCH, sign * (self.beam - 0.7))
                yield Slot(position, index, centre, facing)
        for position, sign, count in ((FORE, 1, self.fore), (AFT, -1, self.aft)):
            for index in range(count):
                if self.side:
                    centre = (sign * (self.waist + 0.68), (index - (count - 1) / 2) * PITCH)
                else:
                    outward = count - 1 - index if sign > 0 else index
                    centre = (sign * (self.waist + (outward + 0.5) * PITCH), 0)
                yield Slot(position, index, centre, 0.0 if sign > 0 else 180.0)
