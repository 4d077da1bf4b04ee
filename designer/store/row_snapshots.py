"""Snapshots of the rows that a transaction changes, before and after, for undo and redo."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Table, event, inspect
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, SQLModel

from designer.model.errors import Refusal
from designer.store.tables import WORKED_OUT, Row

#: A row's columns, or None if there is no such row.
Image = dict[str, Any] | None

_RECORDING = "snapshots"
#: Rows to a statement, well within what SQLite allows.
_BATCH = 900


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


def insert_many(session: Session, table: type[Row], rows: Sequence[dict[str, Any]]) -> None:
    """Insert many rows at once.

    Many times quicker than adding row objects, and seen by `record` all the same.

    Each row has every column but its id, and none of them is JSON.
    """
    name, snapshots = str(table.__tablename__), session.info.get(_RECORDING, Snapshots())
    columns = list(rows[0])
    statement = (
        f"INSERT INTO {name} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    )
    connection = session.connection()
    connection.exec_driver_sql(statement, [tuple(row[each] for each in columns) for row in rows])
    # Nobody else can write meanwhile, so the new ids follow one another.
    last = connection.exec_driver_sql("SELECT last_insert_rowid()").scalar_one()
    for row_id, row in enumerate(rows, start=last - len(rows) + 1):
        snapshots.before[name, row_id], snapshots.after[name, row_id] = None, row | {"id": row_id}


def apply(session: Session, snapshots: Snapshots) -> None:
    """Take the rows from their earlier snapshots to their later, unless others have moved on."""
    outside = Refusal("Something else has since changed what it touched.")
    connection, changed = session.connection(), snapshots.changed()
    batches = [
        (table, ids[start : start + _BATCH])
        for table in SQLModel.metadata.sorted_tables
        for ids in [[row_id for name, row_id in changed if name == table.name]]
        for start in range(0, len(ids), _BATCH)
    ]
    if not all(_as_before(connection, table, ids, snapshots) for table, ids in batches):
        raise outside
    try:
        # Parents are written before their children, and deleted after them.
        for table, ids in batches:
            _write(connection, table, ids, snapshots)
        for table, ids in reversed(batches):
            if gone := [each for each in ids if snapshots.after[table.name, each] is None]:
                connection.execute(table.delete().where(table.c.id.in_(gone)))
    except IntegrityError:
        raise outside from None


def _as_before(connection: Connection, table: Table, ids: list[int], snapshots: Snapshots) -> bool:
    rows = connection.execute(table.select().where(table.c.id.in_(ids))).all()
    columns = table.c.keys()
    found = {row.id: dict(zip(columns, row, strict=True)) for row in rows}
    return all(_alike(found.get(each), snapshots.before[table.name, each]) for each in ids)


def _alike(one: Image, other: Image) -> bool:
    if one == other or one is None or other is None:
        return one == other
    return all(one[name] == other[name] for name in one.keys() - WORKED_OUT)


def _write(connection: Connection, table: Table, ids: list[int], snapshots: Snapshots) -> None:
    new = []
    for row_id in ids:
        before, after = snapshots.before[table.name, row_id], snapshots.after[table.name, row_id]
        if before and after:
            connection.execute(table.update().where(table.c.id == row_id), after)
        elif after:
            new.append(after)
    if new:
        connection.execute(table.insert(), new)


def _columns(row: Row) -> dict[str, Any]:
    return {name: getattr(row, name) for name in type(row).model_fields}


def _old_values(row: Row) -> dict[str, Any]:
    state: Any = inspect(row)
    return {each.key: each.history.deleted[0] for each in state.attrs if each.history.deleted}
