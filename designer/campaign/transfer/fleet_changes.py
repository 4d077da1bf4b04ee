"""What would have to change for a campaign's fleet to be as a file gives it."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from designer.campaign.money import money
from designer.campaign.ship import within
from designer.campaign.transfer.sameness import essence
from designer.campaign.transfer.stored_fleets import StoredFleet, StoredShip
from designer.exchange.fleet_text import FleetInFile, ShipInFile
from designer.model.condition import Losses
from designer.model.words import names_in_words
from designer.rules.registry import Rulebook
from designer.sim.progress import Progress


class ShipChange(NamedTuple):
    id: int
    #: As she is to be.
    record: ShipInFile
    #: What differs, in words: "design", "damage".
    aspects: list[str]
    drops_draft: bool


@dataclass
class FleetChanges:
    before: StoredFleet
    #: The file's fleet, for its notes, wages and treasury.
    after: FleetInFile
    changed: list[ShipChange] = field(default_factory=list)
    added: list[ShipInFile] = field(default_factory=list)
    #: Names, by id.
    removed: dict[int, str] = field(default_factory=dict)
    #: The named people of the campaign's fleet whom the file has aboard none of its ships.
    people_lost: list[str] = field(default_factory=list)

    @property
    def payments(self) -> dict[str, int]:
        """What brings the treasury to the file's, in hundredths by currency."""
        old, new = self.before.treasury, self.after.treasury
        gaps = {each: new.get(each, 0) - old.get(each, 0) for each in sorted({*old, *new})}
        return {currency: gap for currency, gap in gaps.items() if gap}

    @property
    def own_changes(self) -> list[str]:
        """Sentences on all but the ships."""
        old, new = self.before, self.after
        treasury = [
            f"Treasury {money(old.treasury.get(each, 0), each)} → "
            f"{money(new.treasury.get(each, 0), each)}."
            for each in self.payments
        ]
        notes = ["Its notes are replaced."] * (old.notes != new.notes)
        notes += ["Its game master's notes are replaced."] * (old.gm_notes != new.gm_notes)
        wages = f"Wages are {'now' if new.pays_wages else 'no longer'} paid."
        return treasury + notes + [wages] * (old.pays_wages != new.pays_wages)

    @property
    def summary(self) -> str:
        ships = (
            f"Ships: {len(self.changed):,} changed, {len(self.added):,} added, "
            f"{len(self.removed):,} removed."
        )
        names = names_in_words(self.people_lost)
        lost = [f"Not in the file, and so removed: {names}."] * bool(names)
        return " ".join((ships, *lost, *self.own_changes))

    @property
    def changes_anything(self) -> bool:
        return bool(self.changed or self.added or self.removed or self.own_changes)


class _Held(NamedTuple):
    row: StoredShip
    record: ShipInFile
    aspects: dict[str, Hashable]


def compare_fleets(
    rulebook: Rulebook, before: StoredFleet, after: FleetInFile
) -> Iterator[Progress[FleetChanges]]:
    """Find what differs between a stored fleet and a file's.

    Ships are paired by name. Among namesakes, those that have not changed are paired first.
    A file usually leaves the game master's notes out, so where it has none the campaign's stay.
    """
    changes = FleetChanges(before, replace(after, gm_notes=after.gm_notes or before.gm_notes))
    steps, text = len(before.ships) + len(after.ships) + 1, f"Comparing {before.name}…"
    by_aspects: dict[Hashable, deque[_Held]] = defaultdict(deque)
    staying = {person.name for ship in after.ships for person in ship.design.company}
    for number, row in enumerate(before.ships):
        record = row.record(before.today)
        changes.people_lost += [p.name for p in record.design.company if p.name not in staying]
        held = _Held(row, record, _aspects(rulebook, record))
        by_aspects[tuple(held.aspects.values())].append(held)
        if number % 50 == 0:
            yield Progress(number / steps, text=text)
    unpaired = []
    for number, ship in enumerate(after.ships, start=len(before.ships)):
        aspects = _aspects(rulebook, ship)
        if unchanged := by_aspects.get(tuple(aspects.values())):
            _pair(changes, unchanged.popleft(), ship, aspects)
        else:
            unpaired.append((ship, aspects))
        if number % 50 == 0:
            yield Progress(number / steps, text=text)
    left = sorted((held for each in by_aspects.values() for held in each), key=lambda h: h.row.id)
    yield Progress(1, _paired_by_name(changes, left, unpaired))


def _paired_by_name(
    changes: FleetChanges,
    left: Sequence[_Held],
    arrived: Sequence[tuple[ShipInFile, dict[str, Hashable]]],
) -> FleetChanges:
    by_name: dict[str, deque[_Held]] = defaultdict(deque)
    for held in left:
        by_name[held.record.design.name.casefold()].append(held)
    for ship, aspects in arrived:
        if not (namesakes := by_name.get(ship.design.name.casefold())):
            changes.added.append(ship)
            continue
        _pair(changes, namesakes.popleft(), ship, aspects)
    changes.removed = {h.row.id: h.record.design.name for each in by_name.values() for h in each}
    return changes


def _pair(
    changes: FleetChanges, held: _Held, ship: ShipInFile, aspects: dict[str, Hashable]
) -> None:
    """Take the file's ship to be this stored one, and note whatever differs."""
    old = held.record
    differing = [aspect for aspect, value in aspects.items() if held.aspects[aspect] != value]
    own, of_design = ship.gm_notes or old.gm_notes, ship.design.gm_notes or old.design.gm_notes
    if (own, of_design) != (old.gm_notes, old.design.gm_notes):
        differing.append("game master's notes")
    if differing:
        rebuilt = "design" in differing
        record = ship if rebuilt else _with_mount_ids(ship, old)
        record = replace(record, gm_notes=own, design=replace(record.design, gm_notes=of_design))
        drops_draft = rebuilt and bool(held.row.has_draft)
        changes.changed.append(ShipChange(held.row.id, record, differing, drops_draft))


def _aspects(rulebook: Rulebook, ship: ShipInFile) -> dict[str, Hashable]:
    """All that a file says of her, in a form that does not depend on her mounts' ids."""
    tracks = rulebook[ship.design.ruleset].upkeep.tracks(ship.design) if ship.losses else []

    def by_track(points: Losses) -> tuple[tuple[int, int], ...]:
        kept = within(tracks, points)
        return tuple((n, kept[track.key]) for n, track in enumerate(tracks) if track.key in kept)

    return {
        "name": ship.design.name,
        "design": essence(rulebook, ship.design),
        "class": ship.class_name,
        "notes": ship.notes,
        "standing": ship.standing,
        "damage": by_track(ship.losses),
        "time in the yard": (ship.days_in_yard, by_track(ship.work)),
    }


def _with_mount_ids(ship: ShipInFile, old: ShipInFile) -> ShipInFile:
    """The file's design, with the stored ship's mount ids.

    She keeps the ids of her mounts, since a refit draft refers to them.
    """
    ids = {new.id: kept.id for new, kept in zip(ship.design.mounts, old.design.mounts, strict=True)}

    def rekeyed(points: Losses) -> Losses:
        parts = ((key.partition("."), lost) for key, lost in points.items())
        return {ids.get(mount, mount) + dot + rest: lost for (mount, dot, rest), lost in parts}

    design = replace(old.design, name=ship.design.name)
    return replace(ship, design=design, losses=rekeyed(ship.losses), work=rekeyed(ship.work))
