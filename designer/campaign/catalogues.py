"""The campaign's own copy of the rule catalogues."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from sqlmodel import Session, col, select

from designer.model.catalogue import Catalogue, Entry, Origin, Table
from designer.model.errors import Refusal
from designer.model.words import id_key
from designer.rules.homebrew import EntryKey, Homebrew, entries_in
from designer.rules.registry import RULESETS, Rulebook, stock_rulebook
from designer.store.packing import entry_row, unpack_entry
from designer.store.tables import CatalogueRow

CATALOGUE = str(CatalogueRow.__tablename__)


def key_of(row: CatalogueRow) -> EntryKey:
    return EntryKey(row.ruleset, row.table_key, row.entry_id)


def rows_by_key(session: Session) -> dict[EntryKey, CatalogueRow]:
    rows = session.exec(select(CatalogueRow).order_by(col(CatalogueRow.id)))
    return {key_of(row): row for row in rows}


def read_rulebook(session: Session) -> Rulebook:
    """The campaign's entries, with whatever entries and fields the program has gained since."""
    stored: dict[tuple[str, str], list[Entry]] = {}
    for key, row in rows_by_key(session).items():
        stored.setdefault((key.ruleset, key.table), []).append(unpack_entry(row))
    rulebook = {}
    for name, ruleset in RULESETS.items():
        stock = stock_rulebook()[name].catalogue.tables
        tables = {
            table.key: _entries(table, stock[table.key], stored.get((name, table.key), []))
            for table in ruleset.about.tables
        }
        rulebook[name] = ruleset(Catalogue(tables))
    return rulebook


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


def _entries(table: Table, stock: Mapping[str, Entry], stored: list[Entry]) -> dict[str, Entry]:
    own = {
        entry.id: entry if entry == stock.get(entry.id) else _checked(table, stock, entry)
        for entry in stored
    }
    # A new stock entry gives way to one of the user's whose id could not be told from its own.
    taken = {id_key(each) for each in own}
    kept = {each: e for each, e in stock.items() if each in own or id_key(each) not in taken}
    return kept | own


def _checked(table: Table, stock: Mapping[str, Entry], entry: Entry) -> Entry:
    """Its numbers will index compiled code's arrays, so nothing in the file is taken on trust."""
    if entry.id in stock:
        model, origins = stock[entry.id], stock[entry.id].origins
    else:
        # The user's own entry takes a new field from the stock entry that is most like it.
        model = max(stock.values(), key=lambda each: _likeness(each, entry))
        origins = dict.fromkeys(model.values, Origin.HOUSE)
    try:
        values = table.read({**model.values, **entry.values})
    except Refusal as refusal:
        raise Refusal(f"The campaign's rules for {entry.name} are not valid. {refusal}") from None
    return replace(entry, values=values, origins={**origins, **entry.origins})


def _likeness(one: Entry, other: Entry) -> int:
    return sum(other.values.get(key) == value for key, value in one.values.items())
