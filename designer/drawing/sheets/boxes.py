"""Condition tracks as boxes to tick, a box a point, in fives."""

from designer.drawing.sheets.lettering import BODY, BOLD, FAINT, line
from designer.drawing.sheets.marks import Block, Boxes, packed, stacked, together
from designer.exchange.record import MountRecord, ShipRecord
from designer.model.condition import Track
from designer.model.words import figure

_BETWEEN, _BETWEEN_FIVES = 1.0, 2.0


def ship_tracks(ship: ShipRecord, width: float, side: float) -> Block:
    """Lay out the ship's tracks, each under its name and its count. `side` is that of one box."""

    def captioned(track: Track) -> Block:
        lost = _lost(ship, track)
        count = f"{ship.left(track)} left" if lost else figure(track.size)
        name = line(track.label, BOLD)
        caption = together([name, line(count, FAINT).moved(name.width + 3)])
        return stacked([caption, _boxes(track.key, track.size, lost, width, side)], 1)

    return packed(map(captioned, ship.own_tracks), width, 14, 3)


def mount_tracks(ship: ShipRecord, mount: MountRecord, width: float, side: float) -> Block:
    """Lay out a mount's reload track and then its others, each beside its name."""

    def named(label: str, key: str, size: int, lost: int) -> Block:
        name = line(label, BODY)
        boxes = _boxes(key, size, lost, width - name.width - 3, side)
        return together([name, boxes.moved(name.width + 3, max(0, (name.height - side) / 2))])

    reload = [named("Reload", "", mount.reload, 0)] if mount.reload else []
    own = [named(track.label, track.key, track.size, _lost(ship, track)) for track in mount.tracks]
    return packed([*reload, *own], width, 7, 1)


def _lost(ship: ShipRecord, track: Track) -> int:
    return track.size - track.left(ship.losses)


def _boxes(key: str, size: int, lost: int, width: float, side: float) -> Block:
    pitch = side + _BETWEEN
    five = 5 * pitch + _BETWEEN_FIVES
    per_line = 5 * max(1, int((width + _BETWEEN + _BETWEEN_FIVES) / five))
    marks: list[Boxes] = []
    for first in range(0, size, per_line):
        count = min(per_line, size - first)
        offsets = tuple(n // 5 * five + n % 5 * pitch for n in range(count))
        y, struck = len(marks) * (pitch + 0.5), max(0, min(count, lost - first))
        marks.append(Boxes(0, y, offsets[-1] + side, side, key, offsets, struck))
    return Block(tuple(marks), marks[-1].bottom)
