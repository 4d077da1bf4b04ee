"""A ship or a fleet as Markdown, for campaign notes."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from designer.exchange.record import FleetRecord, MountRecord, ShipRecord
from designer.model.condition import WRECKED, mount_track
from designer.model.words import counted, sentence

SUFFIX = ".md"

_MARKUP = re.compile(r"[\\`*_\[\]<>|#&~$]")
#: What makes a list, a rule or a heading only where it begins a line.
_LINE_MARKUP = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=:]))")


def ship_markdown(ship: ShipRecord, level: int = 1) -> str:
    """A ship's record as Markdown. `level` is that of her heading."""
    section = "#" * (level + 1)
    parts = [
        f"{'#' * level} {escaped(ship.name)}",
        paragraphs(ship.description),
        ship_figures(ship, section).rstrip("\n"),
    ]
    if ship.all_notes:
        parts += [f"{section} Notes", paragraphs(ship.all_notes)]
    return joined(parts)


def ship_figures(ship: ShipRecord, section: str) -> str:
    """Her problems, figures, condition, weapons and people. `section` begins each heading."""
    parts = [
        "\n".join(f"- {paragraphs(problem)}" for problem in ship.problems),
        table(("Figure", "Value"), ship.figures),
        f"{section} Condition",
        table(("Track", "Left"), ((track.label, ship.left(track)) for track in ship.own_tracks)),
    ]
    if ship.mounts:
        weapon = sentence(ship.rules.about.weapon_word)
        heads = ("Place", weapon, "Details", *ship.ranges, "Condition")
        parts += [f"{section} {weapon}s", table(heads, (_row(ship, m) for m in ship.mounts))]
    shared = [grid.title for grid in ship.rules.handbook.shot_tables()]
    for grid in ship.tables:
        if grid.title not in shared:
            parts += [f"{section} {grid.title}", table(grid.heads, grid.rows), escaped(grid.note)]
    return joined(parts)


def fleet_markdown(fleet: FleetRecord) -> Iterator[str]:
    """The roster, and then a part for each ship. A blank line belongs between them."""
    roster = fleet.roster()
    yield joined(
        [
            f"# {escaped(fleet.name)}",
            paragraphs(fleet.summary()),
            paragraphs(fleet.notes),
            table(roster.heads, roster.rows) if roster.rows else "",
        ]
    )
    for ship in fleet.ships:
        yield ship_markdown(ship, level=2)


def _row(ship: ShipRecord, mount: MountRecord) -> tuple[str, ...]:
    reload = [f"loads in {counted(mount.reload, ship.rules.about.round_word)}"]
    needs = (": ".join(filter(None, mount.needs.get(name, ("–",)))) for name in ship.ranges)
    states = []
    for track in mount.tracks:
        if track.key != mount_track(mount.mount, WRECKED):
            states.append(f"{track.label.lower()} {ship.left(track)}")
        elif lost := track.size - track.left(ship.losses):
            states.append("wrecked" if lost == track.size else f"{lost} of {track.size} wrecked")
    details = " · ".join((*mount.details, *(reload if mount.reload else [])))
    return (mount.place, mount.weapon, details, *needs, sentence(", ".join(states) or "sound"))


def escaped(text: str) -> str:
    return _MARKUP.sub(backslashed, text)


def backslashed(markup: re.Match[str]) -> str:
    """Escape a match. For `re.sub`, a function is several times as quick as a template."""
    return f"\\{markup[0]}"


def table(
    heads: Sequence[str], rows: Iterable[Sequence[str]], escape: Callable[[str], str] = escaped
) -> str:
    lines = (heads, ["---"] * len(heads), *rows)
    return "\n".join(f"| {' | '.join(map(escape, cells))} |" for cells in lines)


def paragraphs(text: str, escape: Callable[[str], str] = escaped) -> str:
    lines = filter(None, (line.strip() for line in text.splitlines()))
    return "\n\n".join(_LINE_MARKUP.sub(lambda at: f"{at[0]}\\", escape(line)) for line in lines)


def joined(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"
