"""Snapshots of the rows that a transaction changes, before and after, for undo and redo."""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Table, event, inspect
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, SQLModel

from designer.model.errors import Refusal
from designer.store import bulk_rows
from designer.store.bulk_rows import Columns, parsed
from designer.store.tables import WORKED_OUT, Row

#: A row's columns, or None if there is no such row. One written in bulk may hold `JsonText`.
Image = Columns | None

_RECORDING = "snapshots"


@dataclass
class Snapshots:
    #: Both by table name and row id.
    before: dict[tuple[str, int], Image] = field(default_factory=dict)
    after: dict[tuple[str, int], Image] = field(default_factory=dict)

    def changed(self) -> list[tuple[str, int]]:
        return [key for key in self.after if self.before[key] != self.after[key]]

    def followed_by(self, later: "Snapshots") -> "Snapshots":
        return Snapshots(later.before | self.before, self.after | later.after)

    def reversed(self) -> "Snapshots":
        return Snapshots(self.after, self.before)


def record(session: Session) -> Snapshots:
    """Start snapshots that fill as the session flushes. They see only changes to row objects."""
    snapshots = session.info[_RECORDING] = Snapshots()

    @event.listens_for(session, "after_flush")
    def note(*_: object) -> None:
        # Each of these is a fresh set whenever it is asked for.
        new, deleted = session.new, session.deleted
        for row in (*new, *session.dirty, *deleted):
            key, columns = (row.__tablename__, row.id), _columns(row)
            if key not in snapshots.before:
                snapshots.before[key] = None if row in new else columns | _old_values(row)
            snapshots.after[key] = None if row in deleted else columns

    return snapshots


def table_of(kind: type[Row]) -> Table:
    return SQLModel.metadata.tables[str(kind.__tablename__)]


def insert_many(session: Session, kind: type[Row], rows: Sequence[Columns]) -> None:
    """Insert rows that have every column but their id.

    Many times quicker than adding row objects, and seen by `record` all the same.
    """
    if not rows:
        return
    table, snapshots = table_of(kind), session.info.get(_RECORDING, Snapshots())
    bulk_rows.insert(session.connection(), table, rows)
    # Nobody else can write meanwhile, so the new ids follow one another.
    last = session.connection().exec_driver_sql("SELECT last_insert_rowid()").scalar_one()
    for row_id, row in enumerate(rows, start=last - len(rows) + 1):
        key = table.name, row_id
        snapshots.before[key], snapshots.after[key] = None, row | {"id": row_id}


def delete_many(session: Session, kind: type[Row], ids: Set[int]) -> None:
    """Delete rows, as quickly as `insert_many` adds them."""
    table, snapshots = table_of(kind), session.info.get(_RECORDING, Snapshots())
    session.flush()
    for loaded in [row for row in session if isinstance(row, kind) and row.id in ids]:
        session.expunge(loaded)
    for row_id, row in bulk_rows.read(session.connection(), table, ids).items():
        snapshots.before.setdefault((table.name, row_id), row)
        snapshots.after[table.name, row_id] = None
    bulk_rows.delete(session.connection(), table, ids)


def apply(session: Session, snapshots: Snapshots) -> None:
    """Take the rows from their earlier snapshots to their later, unless others have moved on."""
    outside = Refusal("Something else has since changed what it touched.")
    connection, changed = session.connection(), defaultdict[str, list[int]](list)
    for name, row_id in snapshots.changed():
        changed[name].append(row_id)
    batches = [(t, changed[t.name]) for t in SQLModel.metadata.sorted_tables if t.name in changed]
    if not all(_as_before(connection, table, ids, snapshots) for table, ids in batches):
        raise outside
    try:
        # Parents are written before their children, and deleted after them.
        for table, ids in batches:
            _write(connection, table, ids, snapshots)
        for table, ids in reversed(batches):
            if gone := [each for each in ids if snapshots.after[table.name, each] is None]:
                bulk_rows.delete(connection, table, gone)
    except IntegrityError:
        raise outside from None


def _as_before(connection: Connection, table: Table, ids: list[int], snapshots: Snapshots) -> bool:
    found = bulk_rows.read(connection, table, ids)
    return all(_alike(found.get(each), snapshots.before[table.name, each]) for each in ids)


def _alike(one: Image, other: Image) -> bool:
    if one == other or one is None or other is None:
        return one == other
    one, other = parsed(one), parsed(other)
    return all(one[name] == other[name] for name in one.keys() - WORKED_OUT)


def _write(connection: Connection, table: Table, ids: list[int], snapshots: Snapshots) -> None:
    altered: list[Columns] = []
    new: list[Columns] = []
    for row_id in ids:
        if after := snapshots.after[table.name, row_id]:
            (altered if snapshots.before[table.name, row_id] else new).append(after)
    if altered:
        bulk_rows.update(connection, table, altered)
    if new:
        bulk_rows.insert(connection, table, new)


def _columns(row: Row) -> dict[str, Any]:
    return {name: getattr(row, name) for name in type(row).model_fields}


def _old_values(row: Row) -> dict[str, Any]:
    state: Any = inspect(row)
    touched = type(row).model_fields.keys() - state.unmodified
    return {name: old for name in touched for old in state.attrs[name].history.deleted}
