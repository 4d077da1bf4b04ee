"""Before- and after-images of the rows that a transaction changes, for undo and redo."""

from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Table, event, inspect
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, SQLModel

from designer.model.errors import Refusal
from designer.store.tables import Row

#: A row's columns, or None if there is no such row.
Image = dict[str, Any] | None


@dataclass
class Images:
    #: Both by table name and row id.
    before: dict[tuple[str, int], Image] = field(default_factory=dict)
    after: dict[tuple[str, int], Image] = field(default_factory=dict)

    def changed(self) -> list[tuple[str, int]]:
        return [key for key in self.after if self.before[key] != self.after[key]]

    def followed_by(self, later: "Images") -> "Images":
        return Images(later.before | self.before, self.after | later.after)

    def reversed(self) -> "Images":
        return Images(self.after, self.before)


def record(session: Session) -> Images:
    """Images that fill as the session flushes. Only changes made through row objects are seen."""
    images = Images()

    @event.listens_for(session, "after_flush")
    def note(*_: object) -> None:
        for row in (*session.new, *session.dirty, *session.deleted):
            key, columns = (row.__tablename__, row.id), _columns(row)
            if key not in images.before:
                images.before[key] = None if row in session.new else columns | _old_values(row)
            images.after[key] = None if row in session.deleted else columns

    return images


def apply(session: Session, images: Images) -> None:
    """Take the rows from their before-images to their after-images, unless others have moved on."""
    outside = Refusal("Something else has changed the campaign since, so that step must stand.")
    order = [table.name for table in SQLModel.metadata.sorted_tables]
    keys = sorted(images.changed(), key=lambda key: order.index(key[0]))
    # Parents are written before their children, and deleted after them.
    writes = [key for key in keys if images.after[key] is not None]
    deletions = [key for key in reversed(keys) if images.after[key] is None]
    try:
        for key in (*writes, *deletions):
            if not _move(session, SQLModel.metadata.tables[key[0]], key[1], images):
                raise outside
    except IntegrityError:
        raise outside from None


def _move(session: Session, table: Table, row_id: int, images: Images) -> bool:
    connection, this_row = session.connection(), table.c.id == row_id
    before, after = images.before[table.name, row_id], images.after[table.name, row_id]
    found = connection.execute(table.select().where(this_row)).mappings().first()
    if (dict(found) if found else None) != before:
        return False
    if after is None:
        connection.execute(table.delete().where(this_row))
    elif before is None:
        connection.execute(table.insert().values(after))
    else:
        connection.execute(table.update().where(this_row).values(after))
    return True


def _columns(row: Row) -> dict[str, Any]:
    return {name: getattr(row, name) for name in type(row).model_fields}


def _old_values(row: Row) -> dict[str, Any]:
    state: Any = inspect(row)
    return {each.key: each.history.deleted[0] for each in state.attrs if each.history.deleted}
