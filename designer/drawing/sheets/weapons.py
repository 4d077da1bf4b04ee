"""The table of a ship's weapons: what each needs at each range, and its boxes."""

from designer.drawing.ink import PAPER
from designer.drawing.sheets.boxes import mount_tracks
from designer.drawing.sheets.lettering import (
    BODY,
    BOLD,
    FAINT,
    HEADING,
    key_badge,
    line,
    paragraph,
    width_of,
)
from designer.drawing.sheets.marks import Block, padded, rule, stacked, together
from designer.drawing.sheets.tables import PADDING, cells_in_line, shared_out
from designer.exchange.record import MountRecord, ShipRecord
from designer.model.words import sentence

_LEAST_FOR_NAMES, _MOST_FOR_A_RANGE, _MOST_FOR_BOXES, _MOST_AIR = 112, 82, 260, 20


def weapon_rows(
    ship: ShipRecord, width: float, side: float, padding: float, *, even: bool
) -> tuple[Block, list[Block]]:
    """The head and a row for each mount. A heavier rule closes each position.

    If `even`, a description takes one line only if they all can.
    """
    ranges, widths = ship.ranges, _widths(ship, width, side, even)
    rooms = [each - 2 * PADDING for each in widths]
    title = line(f"{sentence(ship.rules.about.weapon_word)}s", HEADING)
    names = cells_in_line([Block(), Block(), *(line(name, BOLD) for name in ranges)], widths)
    head = together([title, names.moved(down=title.height - names.height)])
    short = [_description_line(mount).width <= rooms[1] for mount in ship.mounts]
    rows = []
    for mount, is_short in zip(ship.mounts, short, strict=True):
        on_one_line = all(short) if even else is_short
        cells = [
            key_badge(mount.key).moved(-PADDING),
            _description_line(mount) if on_one_line else _description(mount, rooms[1]),
            *(_need(mount, name, room) for name, room in zip(ranges, rooms[2:], strict=False)),
            mount_tracks(ship, mount, rooms[-1] + PADDING, side),
        ]
        is_last = mount.mount == ship.design.at(mount.mount.position)[-1]
        closing = rule(width, 0.7, PAPER.text) if is_last else rule(width, 0.25)
        rows.append(stacked([padded(cells_in_line(cells, widths), padding), closing]))
    return stacked([head, rule(width, 0.7, PAPER.text)], 0.5), rows


def _widths(ship: ShipRecord, width: float, side: float, even: bool) -> list[float]:
    """The column widths of the key, the description, each range and the boxes."""

    def need_width(name: str) -> float:
        texts = [text for mount in ship.mounts for text in mount.needs.get(name, ())]
        return 2 * PADDING + max(width_of(name, BOLD), *(width_of(text, BODY) for text in texts))

    key = max(key_badge(mount.key).width for mount in ship.mounts) + 1
    needs = [min(need_width(name), _MOST_FOR_A_RANGE) for name in ship.ranges]
    needs = shared_out(needs, min(sum(needs), width / 2))
    rest = width - key - sum(needs)
    room = min(_MOST_FOR_BOXES, rest - _LEAST_FOR_NAMES) - PADDING
    boxes = max(mount_tracks(ship, mount, room, side).width for mount in ship.mounts)
    boxes += PADDING + 0.01
    names = rest - boxes
    # Room that the descriptions do not need sets the ranges further apart.
    wanted = 2 * PADDING + 0.01 + max(_description_line(mount).width for mount in ship.mounts)
    if wanted > names and even:
        wanted = 2 * PADDING + 0.01 + max(_description(mount, names).width for mount in ship.mounts)
    air = min(_MOST_AIR, max(0, names - wanted) / (len(needs) + 1))
    return [key, names - air * len(needs), *(each + air for each in needs), boxes]


def _description_line(mount: MountRecord) -> Block:
    name, details = line(mount.weapon, BOLD), " · ".join((mount.place, *mount.details))
    return together([name, line(details, FAINT).moved(name.width + 5)])


def _description(mount: MountRecord, width: float) -> Block:
    """Set a mount's description. Lines are broken between details rather than inside one."""
    lines = [mount.place]
    for detail in " · ".join(mount.details).split(" · "):
        if width_of(longer := f"{lines[-1]} · {detail}", FAINT) <= width:
            lines[-1] = longer
        else:
            lines.append(detail)
    details = paragraph("\n".join(lines), width, FAINT)
    return stacked([paragraph(mount.weapon, width, BOLD), details])


def _need(mount: MountRecord, name: str, width: float) -> Block:
    span, text = mount.needs.get(name, ("", "–"))
    return stacked([paragraph(text, width), paragraph(span, width, FAINT)])
