"""Rules as they are printed for play at the table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Grid:
    title: str
    heads: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


@dataclass(frozen=True)
class Passage:
    title: str
    text: str
