"""A ship in a fleet: a snapshot of a design, and the condition that she is in."""

import json
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field, replace
from enum import StrEnum

from sqlalchemy import ColumnElement
from sqlmodel import Session, String, cast, col, func, or_, select

from designer.model.condition import WRECKED, Combatant, Losses, Service, Track
from designer.model.design import Design
from designer.model.engagement import Fate
from designer.rules.interface import Ruleset
from designer.rules.registry import RULESETS, stock_rulebook
from designer.store.packing import unpack_design
from designer.store.tables import ShipRow

SHIPS = str(ShipRow.__tablename__)


class Standing(StrEnum):
    """Whether she is still her fleet's."""

    AFLOAT = "afloat"
    CAPTURED = "captured"
    SUNK = "sunk"


class Status(StrEnum):
    READY = "ready"
    DAMAGED = "damaged"
    UNDER_REPAIR = "under repair"
    CAPTURED = "captured"
    SUNK = "sunk"


@dataclass(frozen=True)
class Ship:
    id: int
    fleet_id: int
    design: Design
    class_name: str
    losses: Losses
    notes: str
    standing: Standing = Standing.AFLOAT
    #: The day that she leaves the yard, and the points that are put right then.
    ready_day: int | None = None
    work: Losses = field(default_factory=dict)
    gm_notes: str = ""

    @property
    def name(self) -> str:
        return self.design.name

    @property
    def all_gm_notes(self) -> str:
        """The game master's notes on her design, and then on her."""
        return "\n".join(filter(None, (self.design.gm_notes.strip(), self.gm_notes.strip())))

    @property
    def combatant(self) -> Combatant:
        return Combatant(self.design, self.losses)

    @property
    def afloat(self) -> bool:
        return self.standing is Standing.AFLOAT

    @property
    def status(self) -> Status:
        if not self.afloat:
            return Status(self.standing.value)
        if self.ready_day is not None:
            return Status.UNDER_REPAIR
        return Status.DAMAGED if self.losses else Status.READY

    @property
    def standing_word(self) -> str:
        """Her standing as her own game says it: a flying ship is not sunk."""
        if self.standing is Standing.SUNK:
            return stock_rulebook()[self.design.ruleset].combat.fate_words[Fate.SUNK]
        return self.standing.value

    @property
    def losses_after_work(self) -> Losses:
        left = {key: points - self.work.get(key, 0) for key, points in self.losses.items()}
        return {key: points for key, points in left.items() if points > 0}


def ship_from(row: ShipRow) -> Ship:
    return Ship(
        row.id,
        row.fleet_id,
        unpack_design(row.design),
        row.class_name,
        row.losses,
        row.notes,
        Standing(row.standing),
        row.ready_day,
        row.work,
        row.gm_notes,
    )


def status_word(rules: Ruleset, ship: Ship) -> str:
    """Her status for people to read. One that wants no repair is not called damaged."""
    if not ship.afloat:
        return ship.standing_word
    if ship.status is Status.DAMAGED:
        wanted = {t.service for t in rules.upkeep.tracks(ship.design) if t.key in ship.losses}
        if wanted and Service.REPAIR not in wanted:
            return "short-handed" if Service.HIRE in wanted else "needs stores"
    return ship.status.value


def ships_with_people(session: Session, ids: Set[int]) -> list[Ship]:
    """Those of these ships that have named people aboard, found without reading the others."""
    rows = (session.get_one(ShipRow, each) for each in _may_have_people(session, ids))
    return [ship for ship in map(ship_from, rows) if ship.design.company]


def _may_have_people(session: Session, ids: Set[int]) -> Sequence[int]:
    """A row from an older campaign names its people on their mounts."""
    keys = {"company", *(rules.about.people.name_key for rules in RULESETS.values())} - {""}
    text = cast(col(ShipRow.design), String)
    named = or_(*(func.instr(text, f'"{key}"') > 0 for key in keys))
    return session.exec(select(ShipRow.id).where(is_among(ids), named)).all()


def is_among(ids: Iterable[int]) -> ColumnElement[bool]:
    """SQL that is true of these ships. They may be more than a statement can have parameters."""
    listed = func.json_each(json.dumps(sorted(ids))).table_valued("value")
    return col(ShipRow.id).in_(select(listed.c.value))


def within(tracks: Iterable[Track], losses: Losses) -> dict[str, int]:
    """The losses that these tracks have room for. A change of rules can shorten a track."""
    return {t.key: min(t.size, losses[t.key]) for t in tracks if losses.get(t.key, 0) > 0}


def unpaid_losses(rules: Ruleset, ship: Ship) -> Losses:
    """The losses that her tracks have room for, less any that the yard has in hand."""
    lost = within(rules.upkeep.tracks(ship.design), ship.losses)
    return replace(ship, losses=lost).losses_after_work


def counts_wrecks(track: Track) -> bool:
    """Whether the track counts wrecked weapons.

    Such a track is spoken of by what is lost; every other, by what is left.
    """
    return track.key.endswith(f".{WRECKED}")
