"""What in a campaign is built from which catalogue entries."""

import json
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from sqlmodel import Session, select

from designer.campaign.rulebook.catalogues import CATALOGUE, key_of
from designer.model.catalogue import HULLS, WEAPONS
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.rules.homebrew import EntryKey, chosen_by, named_by
from designer.rules.registry import RULESETS
from designer.store.packing import unpack_design
from designer.store.row_snapshots import Snapshots
from designer.store.tables import CatalogueRow, EncounterRow

_NAMES_GIVEN = 4
_EVERY_DESIGN = """
    SELECT place, json_extract(design, '$.ruleset'), design, losses FROM (
        SELECT 'the library' AS place, design, '{}' AS losses FROM design
        UNION ALL
        SELECT fleet.name, design, CASE standing WHEN 'sunk' THEN '{}' ELSE losses END
        FROM ship JOIN fleet ON fleet.id = fleet_id
        UNION ALL
        SELECT 'a refit draft', design, '{}' FROM refit
    )
"""


class Holder(NamedTuple):
    """A design, ship or refit draft, left as JSON so that thousands are quick to fetch."""

    place: str
    ruleset: str
    packed: str
    #: None for a sunk ship, whom a smaller hull can do no more harm.
    packed_losses: str

    @property
    def design(self) -> Design:
        return unpack_design(json.loads(self.packed))


def holders(session: Session) -> list[Holder]:
    return [Holder(*row) for row in session.connection().exec_driver_sql(_EVERY_DESIGN).all()]


def concerned(everything: list[Holder], keys: Collection[EntryKey]) -> list[Holder]:
    """The holders that a change to these entries might bear on, by a glance at their text."""
    marks: dict[str, set[str]] = {}
    for key in keys:
        mark = json.dumps(key.id) if key.table in (HULLS, WEAPONS) else ""
        marks.setdefault(key.ruleset, set()).add(mark)
    return [e for e in everything if any(mark in e.packed for mark in marks.get(e.ruleset, ()))]


def require_unused(session: Session, row: CatalogueRow) -> None:
    if users := list(islice(_users(session, key_of(row)), _NAMES_GIVEN + 1)):
        listed = ", ".join(users[:_NAMES_GIVEN]) + " and more" * (len(users) > _NAMES_GIVEN)
        raise Refusal(f"{row.name} cannot be removed while it is in use, by {listed}.")


def require_nothing_stranded(session: Session, applied: Snapshots) -> None:
    """Refuse an undo or redo that would remove an entry from which a ship has since been built."""
    for (table, row_id), before in applied.before.items():
        if table == CATALOGUE and before and applied.after[table, row_id] is None:
            require_unused(session, CatalogueRow(**before))


def _users(session: Session, key: EntryKey) -> Iterator[str]:
    mark = json.dumps(key.id)
    for holder in holders(session):
        if mark in holder.packed and key in named_by(design := holder.design):
            yield f"{design.name} (in {holder.place})"
    fields = RULESETS[key.ruleset].about.scenario_fields
    for encounter in session.exec(select(EncounterRow)):
        if (key.table, key.id) in chosen_by(fields, encounter.setup["scenario"]):
            yield f"{encounter.name} (an encounter)"
