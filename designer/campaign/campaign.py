"""An open campaign: its transactions, its undo history and its change notices."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

from sqlmodel import Session, SQLModel

from designer.campaign import undo_checks
from designer.campaign.history import Change, Focus, History, Step
from designer.campaign.rulebook import catalogues
from designer.model.errors import Refusal
from designer.rules.registry import Rulebook
from designer.store import row_snapshots
from designer.store.backup_folder import Occasion
from designer.store.backups import back_up
from designer.store.connection import NOTHING_CHANGED
from designer.store.tables import CatalogueRow, Row
from designer.store.watched_file import Replaced, WatchedFile

R = TypeVar("R", bound=Row)

SUFFIX = ".hardpoint"

_log = logging.getLogger(__name__)


def require(session: Session, table: type[R], row_id: int) -> R:
    row = session.get(table, row_id)
    if row is None:
        raise Refusal(f"That {table.__tablename__} is no longer in the campaign.")
    return row


def back_up_closed(path: Path) -> str:
    """Back up a campaign that has just been closed, on any thread. The answer is any warning."""
    try:
        back_up(path, Occasion.CLOSING)
    except Refusal as refusal:
        reason = str(refusal).removesuffix(NOTHING_CHANGED)
        return f"Your changes were stored, but no backup was made. {reason}"
    return ""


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

    def __init__(self, file: WatchedFile, history: History) -> None:
        self.history = history
        #: How many changes have been stored since it was opened, and how many a backup holds.
        self.changes = self.changes_backed_up = 0
        #: If set, a file that is replaced stops nothing: work goes on in the copy that was kept
        #: of it, and this is told so. Otherwise all further work is refused.
        self.on_replaced: Callable[[Replaced], None] | None = None
        self._file = file
        self._listeners: list[Callable[[Change], None]] = []
        self._outside_writes_seen = 0

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def ruleset(self) -> str:
        """The id of the ruleset that it was started in, which every list offers first."""
        return next(iter(self.rulebook))

    @classmethod
    def open(cls, path: Path, clock: Callable[[], float] = time.monotonic) -> Self:
        """Open a campaign's file.

        The clock, in seconds, decides which edits are close enough to be one undo step.
        """
        campaign = cls(WatchedFile(path.absolute()), History(clock))
        try:
            campaign._load_rules()
            campaign._gain_missing_rules()
        except BaseException:
            campaign.close()
            raise
        return campaign

    def close(self, warn: Callable[[str], object] = _log.warning) -> None:
        """Close the file.

        Any changes are backed up. They are stored already, so a failure is only a warning.
        """
        if self.close_for_backup(warn) and (warning := back_up_closed(self.path)):
            warn(warning)

    def close_for_backup(self, warn: Callable[[str], object]) -> bool:
        """Close the file, and say whether `back_up_closed` is due."""
        backup_due = self.changes != self.changes_backed_up
        try:
            if not self._file.connection.closed:
                self.check_file()
        except Refusal as refusal:
            backup_due = False
            warn(str(refusal))
        finally:
            self.close_without_backup()
        return backup_due

    def close_without_backup(self) -> None:
        self.changes_backed_up = self.changes
        self._listeners.clear()
        self._file.close()

    def is_the_file_at(self, path: Path) -> bool:
        """Whether the path leads to this campaign's open file.

        False for its own path, too, once something else has been renamed into its place.
        """
        return self._file.is_at(path) and self.path.resolve() == path.resolve()

    def check_file(self) -> None:
        """Make sure that `path` still holds this campaign, as is needed before it is copied."""
        with self.reading():
            pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: object, _trace: object) -> None:
        if isinstance(error, Replaced):
            self.close_without_backup()
        else:
            self.close()

    def subscribe(self, listener: Callable[[Change], None]) -> None:
        self._listeners.append(listener)

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with self._session(writing=False) as session:
            yield session

    @contextmanager
    def action(self, name: str, run_key: object = None) -> Iterator[Action]:
        """Open a transaction.

        All that is done inside is stored at once, or not at all, and is one undo step.
        """
        with self._session(writing=True) as session:
            recorded = row_snapshots.record(session)
            action = Action(session, name)
            yield action
            session.flush()
            ties = undo_checks.ties_of(session, recorded)
        if recorded.changed():
            self.changes += 1
            self.history.add(
                Step(action.name, recorded, self.rulebook, action.focus, run_key, ties)
            )
            self._announce(Change(_tables(recorded)))

    def undo(self) -> None:
        self._travel(self.history.done, self.history.undone, backward=True)

    def redo(self) -> None:
        self._travel(self.history.undone, self.history.done, backward=False)

    def look_for_outside_changes(self) -> None:
        """Give notice of whatever another program, such as the command line, has written."""
        self.check_file()
        if self._outside_writes_seen != self._file.outside_writes:
            self._outside_writes_seen = self._file.outside_writes
            self.history.end_run()
            self._announce(Change(frozenset(SQLModel.metadata.tables)))

    def _travel(self, source: list[Step], destination: list[Step], backward: bool) -> None:
        if not source:
            return
        step = source[-1]
        self.history.end_run()
        try:
            with self._session(writing=True) as session:
                undo_checks.travel(session, step, backward=backward)
        except undo_checks.Overtaken as reason:
            # Left in the history, it would bar the way to every step beyond it.
            source.pop()
            self._announce(Change(frozenset()))
            verb, fate = ("Undo", "must stand") if backward else ("Redo", "stays undone")
            onward = f" {verb} goes on with “{source[-1].name}”." if source else ""
            raise Refusal(
                f"Cannot {verb.lower()} “{step.name}”. {reason} So that step {fate}.{onward}"
            ) from None
        self.changes += 1
        destination.append(source.pop())
        self._announce(Change(_tables(step.snapshots), step.focus))

    @contextmanager
    def _session(self, *, writing: bool) -> Iterator[Session]:
        with ExitStack() as stack:
            try:
                stack.enter_context(self._file.writing() if writing else self._file.reading())
            except Replaced as replaced:
                self._move_to_kept_copy(replaced)
                stack.enter_context(self._file.writing() if writing else self._file.reading())
            session = stack.enter_context(Session(self._file.connection, expire_on_commit=False))
            yield session
            session.flush()

    def _move_to_kept_copy(self, replaced: Replaced) -> None:
        if not self.on_replaced:
            raise replaced
        old, self._file = self._file, WatchedFile(replaced.kept)
        self._file.outside_writes = old.outside_writes
        old.close()
        self.on_replaced(replaced)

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


def _tables(recorded: row_snapshots.Snapshots) -> frozenset[str]:
    return frozenset(table for table, _ in recorded.changed())
