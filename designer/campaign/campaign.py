"""An open campaign: its transactions, its undo history and its change notices."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

from sqlalchemy import Connection
from sqlmodel import Session, SQLModel

from designer.campaign import catalogues, usage
from designer.campaign.history import Change, Focus, History, Step
from designer.model.errors import Refusal
from designer.rules.registry import Rulebook
from designer.store import images
from designer.store.backups import back_up
from designer.store.connection import NOTHING_CHANGED, explained, transaction
from designer.store.opening import open_file
from designer.store.shelf import Occasion
from designer.store.tables import CatalogueRow, Row

R = TypeVar("R", bound=Row)

SUFFIX = ".hardpoint"

_log = logging.getLogger(__name__)


def require(session: Session, table: type[R], row_id: int) -> R:
    row = session.get(table, row_id)
    if row is None:
        raise Refusal(f"That {table.__tablename__} is no longer in the campaign.")
    return row


@dataclass
class Action:
    """One transaction in the making. Change rows through the session, so that undo sees them."""

    session: Session
    #: As the Edit menu gives it, after "Undo": "rename Resolute".
    name: str
    focus: Focus | None = None

    def add(self, row: R) -> R:
        """Add the row and give it its id."""
        self.session.add(row)
        self.session.flush()
        return row

    def about(self, row: R) -> R:
        """Say which row an undo should show."""
        self.focus = Focus(str(row.__tablename__), row.id)
        return row


class Campaign:
    rulebook: Rulebook

    def __init__(self, path: Path, connection: Connection) -> None:
        self.path = path
        self.history = History()
        #: How many changes have been stored since it was opened, and how many a backup holds.
        self.changes = self.changes_backed_up = 0
        self._identity = path.stat()
        self._connection = connection
        self._listeners: list[Callable[[Change], None]] = []
        self._data_version = 0

    @classmethod
    def open(cls, path: Path) -> Self:
        campaign = cls(path.absolute(), open_file(path))
        try:
            campaign._data_version = campaign._read_data_version()
            campaign._load_rules()
            campaign._gain_missing_rules()
        except BaseException:
            campaign.close()
            raise
        return campaign

    def close(self, warn: Callable[[str], object] = _log.warning) -> None:
        """Any changes are backed up. They are stored already, so a failure is only a warning."""
        backup_due = self.changes != self.changes_backed_up
        self.close_without_backup()
        if backup_due:
            try:
                back_up(self.path, Occasion.CLOSING)
            except Refusal as refusal:
                reason = str(refusal).removesuffix(NOTHING_CHANGED)
                warn(f"Your changes were stored, but no backup was made. {reason}")

    def close_without_backup(self) -> None:
        self.changes_backed_up = self.changes
        self._listeners.clear()
        self._connection.close()

    def is_the_file_at(self, path: Path) -> bool:
        """False for its own path, too, once something else has replaced the file there."""
        with suppress(OSError):
            same_place = self.path.resolve() == path.resolve()
            return same_place and os.path.samestat(self._identity, path.stat())
        return False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def subscribe(self, listener: Callable[[Change], None]) -> None:
        self._listeners.append(listener)

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with self._session(writing=False) as session:
            yield session

    @contextmanager
    def action(self, name: str, run_key: object = None) -> Iterator[Action]:
        """All that is done inside is stored at once, or not at all, and is one undo step."""
        with self._session(writing=True) as session:
            recorded = images.record(session)
            action = Action(session, name)
            yield action
        if recorded.changed():
            self.changes += 1
            self.history.add(Step(action.name, recorded, action.focus, run_key))
            self._announce(Change(_tables(recorded)))

    def undo(self) -> None:
        self._travel(self.history.done, self.history.undone, backward=True)

    def redo(self) -> None:
        self._travel(self.history.undone, self.history.done, backward=False)

    def look_for_outside_changes(self) -> None:
        """Give notice of whatever another program, such as the command line, has written."""
        version = self._read_data_version()
        if version != self._data_version:
            self._data_version = version
            self._announce(Change(frozenset(SQLModel.metadata.tables)))

    def _travel(self, source: list[Step], destination: list[Step], backward: bool) -> None:
        if not source:
            return
        step = source[-1]
        with self._session(writing=True) as session:
            journey = step.images.reversed() if backward else step.images
            images.apply(session, journey)
            usage.require_nothing_stranded(session, journey)
        self.changes += 1
        destination.append(source.pop())
        self.history.end_run()
        self._announce(Change(_tables(step.images), step.focus))

    @contextmanager
    def _session(self, *, writing: bool) -> Iterator[Session]:
        with (
            explained(self.path, "save to" if writing else "read"),
            transaction(self._connection, writing=writing),
            Session(self._connection, expire_on_commit=False) as session,
        ):
            yield session
            session.flush()

    def _announce(self, change: Change) -> None:
        if change.touches(str(CatalogueRow.__tablename__)):
            self._load_rules()
        for listener in list(self._listeners):
            listener(change)

    def _load_rules(self) -> None:
        with self.reading() as session:
            self.rulebook = catalogues.read_rulebook(session)

    def _gain_missing_rules(self) -> None:
        with self.reading() as session:
            complete = not catalogues.unstored(session, self.rulebook)
        if not complete:
            with self._session(writing=True) as session:
                # Read again under the lock, in case another program has just done the same.
                self.rulebook = catalogues.read_rulebook(session)
                catalogues.store(session, catalogues.unstored(session, self.rulebook))

    def _read_data_version(self) -> int:
        with self.reading():
            return int(self._connection.exec_driver_sql("PRAGMA data_version").scalar_one())


def _tables(recorded: images.Images) -> frozenset[str]:
    return frozenset(table for table, _ in recorded.changed())
