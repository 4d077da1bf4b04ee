"""The catalogue that ships with the program."""

import tomllib
from typing import Any

from designer.model.catalogue import Catalogue, Entry, Origin, Table
from designer.paths import RESOURCES
from designer.rules.interface import Declaration


def read_stock_catalogue(about: Declaration) -> Catalogue:
    return read_catalogue(about.id, about.tables)


def read_catalogue(name: str, tables: tuple[Table, ...]) -> Catalogue:
    document = tomllib.loads((RESOURCES / "rules" / f"{name}.toml").read_text("utf-8"))
    return Catalogue(
        {
            table.key: {
                entry_id: _entry(table, entry_id, raw)
                for entry_id, raw in document[table.key].items()
            }
            for table in tables
        }
    )


def _entry(table: Table, entry_id: str, raw: dict[str, Any]) -> Entry:
    """Read one stock entry. The file lists an entry's values under the names of their origins."""
    origins = {key: origin for origin in Origin for key in raw.get(origin, {})}
    values = table.read({key: raw[origin][key] for key, origin in origins.items()})
    return Entry(entry_id, raw["name"], values, dict.fromkeys(values, Origin.HOUSE) | origins)
