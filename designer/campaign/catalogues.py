"""The campaign's own copy of the rule catalogues."""

from collections.abc import Iterator
from dataclasses import replace

from sqlmodel import Session, col, select

from designer.model.catalogue import Catalogue, Entry, Table
from designer.model.errors import Refusal
from designer.rules.registry import RULESETS, Rulebook, stock_rulebook
from designer.store.packing import entry_row, unpack_entry
from designer.store.tables import CatalogueRow


def missing_rows(session: Session) -> list[CatalogueRow]:
    """Stock entries that the campaign lacks. What it already has is never changed."""
    present = {(row.ruleset, row.table_key, row.entry_id) for row in _rows(session)}
    return [
        entry_row(ruleset, table, entry)
        for ruleset, table, entry in _stock_entries()
        if (ruleset, table, entry.id) not in present
    ]


def read_rulebook(session: Session) -> Rulebook:
    """Each entry is checked as it is read, since its numbers will index compiled code's arrays."""
    stored: dict[tuple[str, str], dict[str, Entry]] = {}
    for row in _rows(session):
        stored.setdefault((row.ruleset, row.table_key), {})[row.entry_id] = unpack_entry(row)
    rulebook = {}
    for key, ruleset in RULESETS.items():
        tables = {}
        for table in ruleset.about.tables:
            stock, own = (
                stock_rulebook()[key].catalogue.tables[table.key],
                stored.get((key, table.key), {}),
            )
            tables[table.key] = dict(stock) | {
                entry.id: entry if entry == stock.get(entry.id) else _checked(table, entry)
                for entry in own.values()
            }
        rulebook[key] = ruleset(Catalogue(tables))
    return rulebook


def _checked(table: Table, entry: Entry) -> Entry:
    try:
        return replace(entry, values=table.read(entry.values))
    except Refusal as refusal:
        raise Refusal(f"The campaign's rules for {entry.name} are not valid. {refusal}") from None


def _rows(session: Session) -> list[CatalogueRow]:
    return list(session.exec(select(CatalogueRow).order_by(col(CatalogueRow.id))))


def _stock_entries() -> Iterator[tuple[str, str, Entry]]:
    for ruleset, rules in stock_rulebook().items():
        for table, entries in rules.catalogue.tables.items():
            for entry in entries.values():
                yield ruleset, table, entry
