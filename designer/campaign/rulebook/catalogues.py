"""The campaign's own copy of the rule catalogues."""

import json
from collections.abc import Iterator, Mapping

from sqlmodel import Session, col, select, text

from designer.rules.homebrew import EntryKey, Homebrew, entries_in
from designer.rules.registry import Rulebook
from designer.store.packing import entry_row
from designer.store.row_checks import stored_entry
from designer.store.rulebook import rulebook_of
from designer.store.tables import CatalogueRow

CATALOGUE = str(CatalogueRow.__tablename__)
_AS_STORED = text(
    f"SELECT ruleset, table_key, entry_id, name, numbers, origins FROM {CATALOGUE} ORDER BY id"
)


def key_of(row: CatalogueRow) -> EntryKey:
    return EntryKey(row.ruleset, row.table_key, row.entry_id)


def rows_by_key(session: Session, *ids: str) -> dict[EntryKey, CatalogueRow]:
    """Every row, or with `ids` only those that have one of them, in whatever table."""
    query = select(CatalogueRow).order_by(col(CatalogueRow.id))
    rows = session.exec(query.where(col(CatalogueRow.entry_id).in_(ids)) if ids else query)
    return {key_of(row): row for row in rows}


def read_rulebook(session: Session) -> Rulebook:
    """The campaign's entries, with whatever entries and fields the program has gained since."""
    session.flush()
    rows = session.connection().execute(_AS_STORED)
    return rulebook_of(dict(stored_entry(*row) for row in rows))


def unstored(session: Session, rulebook: Rulebook) -> Homebrew:
    """The entries of the rulebook that the file lacks, wholly or in part."""
    session.flush()
    rows = session.connection().execute(_AS_STORED)
    fields = {EntryKey(*row[:3]): json.loads(row.numbers).keys() for row in rows}
    return {
        key: entry
        for key, entry in entries_in(rulebook).items()
        if fields.get(key) != entry.values.keys()
    }


def store(session: Session, entries: Homebrew) -> list[CatalogueRow]:
    rows = list(_written(rows_by_key(session, *(key.id for key in entries)), entries))
    session.add_all(rows)
    session.flush()
    return rows


def _written(rows: Mapping[EntryKey, CatalogueRow], entries: Homebrew) -> Iterator[CatalogueRow]:
    for key, entry in entries.items():
        fresh = entry_row(key.ruleset, key.table, entry)
        row = rows.get(key, fresh)
        row.name, row.numbers, row.origins = fresh.name, fresh.numbers, fresh.origins
        yield row
