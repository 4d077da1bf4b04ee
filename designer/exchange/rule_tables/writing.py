"""A table's entries as rows of cells, which read back as the same entries."""

from designer.exchange.rule_tables.headings import NAME
from designer.exchange.spreadsheet import csv_bytes
from designer.model.fields import Field, Kind
from designer.model.numbers import Notation, write_number
from designer.model.values import Value
from designer.rules.homebrew import EntryKey
from designer.rules.registry import Rulebook


def table_csv(table: EntryKey, rulebook: Rulebook, notation: Notation) -> bytes:
    fields = table.declared.fields
    rows = (
        [entry.name, *(cell_for(field, entry.values[field.key], notation) for field in fields)]
        for entry in table.siblings(rulebook).values()
    )
    return csv_bytes([[NAME.label, *(field.label for field in fields)], *rows], notation)


def cell_for(field: Field, value: Value, notation: Notation) -> Value:
    """A value as a cell: a choice by its label, and a number in full."""
    if field.kind in (Kind.FLAG, Kind.CHOICE):
        return field.show(value)
    if isinstance(value, float) and notation.point == ",":
        # This never writes 1,125, which would read back as either a fraction or a thousand.
        return write_number(value, notation)
    return value
