"""A copy in memory of the open campaign, which outlives whatever is done to its file."""

import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import datetime
from itertools import zip_longest
from pathlib import Path
from typing import Any

from designer.model.words import unused_name
from designer.store.atomic_file import put_in_place, scratch_in
from designer.store.connection import explained, raw_connection

#: SQL and its parameters: a list of them if it was run once for each.
Statement = tuple[str, Any]
_KEPT_BEFORE = re.compile(r" \(kept \d{4}-\d\d-\d\d \d{4}\)( \d+)?$")


class Mirror:
    def __init__(self, source: sqlite3.Connection) -> None:
        self._memory = sqlite3.connect(":memory:", isolation_level=None)
        source.backup(self._memory)

    def close(self) -> None:
        self._memory.close()

    def repeat(self, statements: Iterable[Statement]) -> None:
        """Keep up with a commit, at the cost of what changed and not of the whole file."""
        with self._memory as memory:
            memory.execute("BEGIN")
            for sql, parameters in statements:
                run = memory.executemany if isinstance(parameters, list) else memory.execute
                run(sql, parameters).fetchall()

    def matches(self, other: sqlite3.Connection) -> bool:
        """Whether both have the same tables and rows."""
        tables = self._memory.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        queries = [
            "SELECT name, sql FROM sqlite_master ORDER BY name",
            *(f'SELECT * FROM "{name}" ORDER BY rowid' for (name,) in tables),
        ]
        return all(self._agree(other, query) for query in queries)

    def save(self, folder: Path, like: Path, mode: int) -> Path:
        """Write it as a new campaign file that is named after `like`, and give its path."""
        with explained(folder, "write in"):
            stem = _KEPT_BEFORE.sub("", like.stem)
            wanted = f"{stem[:60]} (kept {datetime.now():%Y-%m-%d %H%M})"
            name = unused_name(wanted, (each.stem for each in folder.iterdir()))
            path = folder / f"{name}.hardpoint"
            with scratch_in(folder) as scratch:
                # Some file systems have no modes to set.
                with suppress(OSError):
                    scratch.chmod(mode)
                with closing(raw_connection(scratch)) as copy:
                    self._memory.backup(copy)
                put_in_place(scratch, path)
        return path

    def _agree(self, other: sqlite3.Connection, query: str) -> bool:
        with closing(self._memory.execute(query)) as ours, closing(other.execute(query)) as theirs:
            return all(one == another for one, another in zip_longest(ours, theirs))
