"""Reading and writing rows by the thousand, with no row objects and with their JSON unparsed."""

import json
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from sqlalchemy import JSON, Connection, Table

#: A row's values by the names of its columns.
Columns = dict[str, Any]

_AMONG = "id IN (SELECT value FROM json_each(?))"


class JsonText(str):
    """The value of a JSON column, as the file holds it."""


def parsed(row: Columns) -> Columns:
    return {
        name: json.loads(value) if isinstance(value, JsonText) else value
        for name, value in row.items()
    }


def as_stored(table: Table, row: Columns) -> Columns:
    return row | {
        name: JsonText(json.dumps(row[name], allow_nan=False))
        for name in _json_columns(table)
        if not isinstance(row[name], JsonText)
    }


def read(connection: Connection, table: Table, ids: Collection[int]) -> dict[int, Columns]:
    names = table.c.keys()
    query = f"SELECT {_listed(names)} FROM {table.name} WHERE {_AMONG}"
    found = connection.exec_driver_sql(query, (json.dumps(list(ids)),)).all()
    rows = [dict(zip(names, each, strict=True)) for each in found]
    for name in _json_columns(table):
        for row in rows:
            row[name] = JsonText(row[name])
    return {row["id"]: row for row in rows}


def insert(connection: Connection, table: Table, rows: Sequence[Columns]) -> None:
    names = list(rows[0])
    marks = ", ".join("?" * len(names))
    statement = f"INSERT INTO {table.name} ({_listed(names)}) VALUES ({marks})"
    connection.exec_driver_sql(statement, _values(table, rows, names))


def update(connection: Connection, table: Table, rows: Sequence[Columns]) -> None:
    names = [name for name in rows[0] if name != "id"]
    marks = ", ".join("?" * len(names))
    statement = f"UPDATE {table.name} SET ({_listed(names)}) = ({marks}) WHERE id = ?"
    connection.exec_driver_sql(statement, _values(table, rows, [*names, "id"]))


def delete(connection: Connection, table: Table, ids: Collection[int]) -> None:
    connection.exec_driver_sql(f"DELETE FROM {table.name} WHERE {_AMONG}", (json.dumps(list(ids)),))


def _values(table: Table, rows: Sequence[Columns], names: Sequence[str]) -> list[tuple[Any, ...]]:
    return [tuple(map(as_stored(table, row).__getitem__, names)) for row in rows]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


@cache
def _json_columns(table: Table) -> list[str]:
    return [column.name for column in table.c if isinstance(column.type, JSON)]
