"""An open campaign: its transactions, its undo history and its change notices."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

from sqlalchemy import Connection
from sqlmodel import Session, SQLModel

from designer.campaign import catalogues
from designer.campaign.history import Change, Focus, History, Step
from designer.model.errors import Refusal
from designer.rules.registry import Rulebook
from designer.store import images
from designer.store.connection import explained, transaction
from designer.store.opening import open_file
from designer.store.tables import CatalogueRow, Row

R = TypeVar("R", bound=Row)

SUFFIX = ".hardpoint"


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
        self._connection = connection
        self._listeners: list[Callable[[Change], None]] = []
        self._data_version = self._read_data_version()

    @classmethod
    def open(cls, path: Path) -> Self:
        campaign = cls(path.absolute(), open_file(path))
        try:
            campaign._load_rules()
            campaign._gain_missing_rules()
        except BaseException:
            campaign.close()
            raise
        return campaign

    def close(self) -> None:
        self._listeners.clear()
        self._connection.close()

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
            images.apply(session, step.images.reversed() if backward else step.images)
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
            complete = not catalogues.missing_rows(session)
        if not complete:
            with self._session(writing=True) as session:
                session.add_all(catalogues.missing_rows(session))

    def _read_data_version(self) -> int:
        with self.reading():
            return int(self._connection.exec_driver_sql("PRAGMA data_version").scalar_one())


def _tables(recorded: images.Images) -> frozenset[str]:
    return frozenset(table for table, _ in recorded.changed())
