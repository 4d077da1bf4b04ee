"""Telling what an existing file is, so that a command replaces only one of its own kind."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from designer.exchange.files import read_text
from designer.exchange.fleet_text import FLEET_SUFFIX, is_fleet
from designer.exchange.homebrew_text import PACK_SUFFIX, is_pack
from designer.exchange.rule_tables.headings import find_header, likeliest_table
from designer.exchange.rule_tables.sheet import MAX_BYTES
from designer.exchange.spreadsheet import CSV_SUFFIX
from designer.exchange.toml_text import read_toml
from designer.model.errors import Refusal


class FileKind(NamedTuple):
    #: With its article: "a PDF".
    name: str
    suffix: str
    #: Goes by what the file holds, whatever it is called.
    matches: Callable[[Path], bool]


_MAX_MAP_BYTES = 200_000_000


def _starts_with(signature: bytes, path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(signature)) == signature


def _is_universal_vtt(path: Path) -> bool:
    if not _starts_with(b"{", path) or path.stat().st_size > _MAX_MAP_BYTES:
        return False
    try:
        return {"format", "resolution", "image"} <= set(json.loads(path.read_bytes()))
    except (ValueError, RecursionError):
        return False


def _is_rule_table(path: Path) -> bool:
    """Whether it starts with the headings of a table, and no others, as an export does."""
    text = read_text(path, MAX_BYTES)
    header = find_header(text, likeliest_table(text))
    return header.row == 0 and header.known == len(header.fields) > 1


PDF = FileKind("a PDF", ".pdf", partial(_starts_with, b"%PDF-"))
PNG = FileKind("a PNG picture", ".png", partial(_starts_with, b"\x89PNG\r\n\x1a\n"))
UNIVERSAL_VTT = FileKind("a Universal VTT map", ".dd2vtt", _is_universal_vtt)
FLEET_FILE = FileKind("a fleet file", FLEET_SUFFIX, lambda path: is_fleet(read_toml(path)))
RULE_PACK = FileKind("a rule pack", PACK_SUFFIX, lambda path: is_pack(read_toml(path)))
RULE_TABLE = FileKind("a table of rules", CSV_SUFFIX, _is_rule_table)


def require_replaceable(path: Path, kind: FileKind) -> None:
    """Refuse if anything but a file of this kind stands at the path."""
    if path.exists() and not (path.is_file() and _is_of_kind(path, kind)):
        raise Refusal(
            f"Writing would replace {path}, which is not {kind.name}. "
            f"Nothing was changed. Give another name, ending in {kind.suffix}."
        )


def _is_of_kind(path: Path, kind: FileKind) -> bool:
    if not path.stat().st_size:
        return path.name.lower().endswith(kind.suffix)
    try:
        return kind.matches(path)
    except Refusal:
        return False
