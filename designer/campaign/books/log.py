"""Reading the log, and the user's own entries in it."""

from dataclasses import dataclass

from sqlalchemy import LargeBinary, case, cast
from sqlmodel import col, func, select

from designer.campaign.books.bookkeeper import Bookkeeper, Topic, keeping_books, search_words
from designer.campaign.books.calendar import check_day
from designer.campaign.campaign import Campaign, require
from designer.model.collation import search_key, search_terms
from designer.model.design import MAX_NOTES
from designer.model.errors import Refusal
from designer.store.tables import LogRow

LOG = str(LogRow.__tablename__)

#: An entry's `search_key`. SQLite works out that of plain ASCII itself, which is far quicker.
_SEARCHED = case(
    (
        func.length(LogRow.words) == func.length(cast(LogRow.words, LargeBinary)),
        func.replace(LogRow.words, "'", ""),
    ),
    else_=func.search_key(LogRow.words),
)


@dataclass(frozen=True)
class Scope:
    """Whose log is meant.

    A ship's log follows her from fleet to fleet. With neither id, the whole campaign's.
    """

    fleet_id: int | None = None
    ship_id: int | None = None


@dataclass(frozen=True)
class LogEntry:
    id: int
    day: int
    #: The names are those that they had at the time.
    fleet_name: str
    ship_name: str
    topic: Topic
    #: Empty if the whole entry is the game master's secret.
    text: str
    gm_notes: str
    #: Whose logs it is in.
    fleet_id: int | None
    ship_id: int | None


def entries(
    campaign: Campaign, scope: Scope, search: str = "", limit: int | None = None
) -> list[LogEntry]:
    """The log's entries, the latest day first. A search keeps those that have all of its words."""
    query = select(LogRow).order_by(col(LogRow.day).desc(), col(LogRow.id).desc()).limit(limit)
    if scope.ship_id is not None:
        query = query.where(LogRow.ship_id == scope.ship_id)
    elif scope.fleet_id is not None:
        query = query.where(LogRow.fleet_id == scope.fleet_id)
    for word in set(search_terms(search)):
        query = query.where(func.instr(_SEARCHED, word) > 0)
    with campaign.reading() as session:
        session.connection().connection.create_function("search_key", 1, search_key)
        return [
            LogEntry(
                row.id,
                row.day,
                row.fleet_name,
                row.ship_name,
                Topic(row.kind),
                row.text,
                row.gm_notes,
                row.fleet_id,
                row.ship_id,
            )
            for row in session.connection().execute(query)
        ]


def has_entry(campaign: Campaign, entry_id: int) -> bool:
    with campaign.reading() as session:
        return session.get(LogRow, entry_id) is not None


def write_note(
    campaign: Campaign, scope: Scope, text: str, day: int | None = None, gm_notes: str = ""
) -> int:
    with keeping_books(campaign, "write in the log") as bookkeeper:
        if scope.ship_id is not None:
            entry = bookkeeper.log(Topic.NOTE, "", bookkeeper.ship(scope.ship_id))
        else:
            fleet = None if scope.fleet_id is None else bookkeeper.fleet(scope.fleet_id)
            entry = bookkeeper.log(Topic.NOTE, "", fleet)
        entry.gm_notes = _within_limit(gm_notes).strip()
        _fill(bookkeeper, entry, text, entry.day if day is None else day)
        return bookkeeper.action.about(bookkeeper.action.add(entry)).id


def edit_note(campaign: Campaign, entry_id: int, text: str, day: int) -> None:
    with keeping_books(campaign, "edit a log entry") as bookkeeper:
        _fill(bookkeeper, _own_entry(bookkeeper, entry_id), text, day)


def set_gm_notes(campaign: Campaign, entry_id: int, notes: str) -> None:
    """Put the game master's notes on any entry, her own or not."""
    with campaign.action("edit your notes on a log entry", (LOG, entry_id, "gm_notes")) as action:
        entry = action.about(require(action.session, LogRow, entry_id))
        entry.gm_notes = _within_limit(notes)
        entry.words = search_words(entry)


def delete_note(campaign: Campaign, entry_id: int) -> None:
    with keeping_books(campaign, "delete a log entry") as bookkeeper:
        bookkeeper.session.delete(_own_entry(bookkeeper, entry_id))


def _own_entry(bookkeeper: Bookkeeper, entry_id: int) -> LogRow:
    entry = bookkeeper.action.about(require(bookkeeper.session, LogRow, entry_id))
    if entry.kind != Topic.NOTE:
        raise Refusal("Only your own entries can be changed. The rest record what was done.")
    return entry


def _fill(bookkeeper: Bookkeeper, entry: LogRow, text: str, day: int) -> None:
    if not (_within_limit(text).strip() or entry.gm_notes):
        raise Refusal("The entry cannot be empty.")
    if check_day(day) > max(bookkeeper.calendar.day, entry.day):
        raise Refusal(f"Day {day:,} has not come yet: it is day {bookkeeper.calendar.day:,}.")
    entry.text, entry.day = text.strip(), day
    entry.words = search_words(entry)


def _within_limit(text: str) -> str:
    if len(text) > MAX_NOTES:
        raise Refusal(f"An entry holds at most {MAX_NOTES:,} characters.")
    return text
