"""The campaign's own copy of the rule catalogues."""

from collections.abc import Iterator, Mapping

from sqlmodel import Session, col, select

from designer.rules.homebrew import EntryKey, Homebrew, entries_in
from designer.rules.registry import Rulebook
from designer.store.packing import entry_row, unpack_entry
from designer.store.rulebook import checked_entry, rulebook_of
from designer.store.tables import CatalogueRow

CATALOGUE = str(CatalogueRow.__tablename__)


def key_of(row: CatalogueRow) -> EntryKey:
    return EntryKey(row.ruleset, row.table_key, row.entry_id)


def rows_by_key(session: Session) -> dict[EntryKey, CatalogueRow]:
    rows = session.exec(select(CatalogueRow).order_by(col(CatalogueRow.id)))
    return {key_of(row): row for row in rows}


def read_rulebook(session: Session) -> Rulebook:
    """The campaign's entries, with whatever entries and fields the program has gained since."""
    rows = rows_by_key(session)
    return rulebook_of({key: checked_entry(key, unpack_entry(row)) for key, row in rows.items()})


def unstored(session: Session, rulebook: Rulebook) -> Homebrew:
    """The entries of the rulebook that the file lacks, wholly or in part."""
    rows = rows_by_key(session)
    return {
        key: entry
        for key, entry in entries_in(rulebook).items()
        if key not in rows or rows[key].numbers.keys() != entry.values.keys()
    }


def store(session: Session, entries: Homebrew) -> list[CatalogueRow]:
    rows = list(_written(rows_by_key(session), entries))
    session.add_all(rows)
    session.flush()
    return rows


def _written(rows: Mapping[EntryKey, CatalogueRow], entries: Homebrew) -> Iterator[CatalogueRow]:
    for key, entry in entries.items():
        fresh = entry_row(key.ruleset, key.table, entry)
        row = rows.get(key, fresh)
        row.name, row.numbers, row.origins = fresh.name, fresh.numbers, fresh.origins
        yield row
