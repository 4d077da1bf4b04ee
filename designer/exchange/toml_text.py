"""Reading the TOML that people save and paste."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from designer.exchange.chat_text import without_talk
from designer.exchange.files import read_text
from designer.exchange.punctuation import straightened
from designer.exchange.toml_advice import explain, explain_excess
from designer.model.design import MAX_NOTES
from designer.model.errors import Refusal
from designer.model.fields import Field, Kind
from designer.model.words import id_key

FORMAT = 1
MAX_BYTES = 1_000_000
MAX_FLEET_BYTES = 30_000_000
MAX_SHIPS = 10_000

_MAX_DEPTH = 20
_LISTS_SHIPS = re.compile(r"\[\[\W{0,3}ships\W{0,3}\]\]|ships\W{0,3}=\s*\[", re.IGNORECASE)
_SHIP_HEADING = "\n[[ships]]\n"


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_FLEET_BYTES)
    with within(str(path)):
        return parse_toml(text)


def parse_toml(text: str) -> dict[str, Any]:
    """The document in the text. Valid TOML is taken as it is; other text may have been through a
    phone, a chat or a mail."""
    limit = MAX_FLEET_BYTES if _LISTS_SHIPS.search(text) else MAX_BYTES
    if len(text) > limit:
        raise Refusal(f"The text is longer than the limit of {limit // 1_000_000} MB.")
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    # It would take seconds to parse so many, only to count them.
    check_ship_count(text.count(_SHIP_HEADING))
    with suppress(tomllib.TOMLDecodeError):
        return _parse(text)
    with suppress(tomllib.TOMLDecodeError):
        return _parse(straightened(text))
    # If it is all talk, it is the talk that must be explained.
    found = without_talk(text)
    found = straightened(found if found.strip() else text)
    try:
        return _parse(found)
    except tomllib.TOMLDecodeError as error:
        raise Refusal(explain(found, str(error))) from None


@contextmanager
def within(where: str) -> Iterator[None]:
    """Make any refusal from inside say where in the input it arose."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal}") from None


def check_format(raw: Mapping[str, object]) -> None:
    given = next((value for key, value in raw.items() if id_key(key) == "format"), FORMAT)
    version = Field("format", "", least=1, most=10**6).read(given)
    if version != FORMAT:
        raise Refusal(f"This is in format {version}, which needs a newer Hardpoint.")


def check_ship_count(ships: int) -> None:
    if ships > MAX_SHIPS:
        raise Refusal(f"The fleet has {ships:,} ships; the limit is {MAX_SHIPS:,}.")


def text_at(keys: Mapping[str, object], key: str, default: str = "") -> str:
    return str(Field(key, "", Kind.TEXT).read(keys.get(key, default)))


def table_at(keys: Mapping[str, object], key: str) -> Mapping[str, object]:
    table = keys.get(key, {})
    if not isinstance(table, dict):
        raise Refusal(f"{key}: this must be a table, such as {{ name = 1 }}.")
    return table


def notes_at(keys: Mapping[str, object], key: str = "notes") -> str:
    notes = keys.get(key, "")
    if not isinstance(notes, str) or len(notes) > MAX_NOTES:
        raise Refusal(f"{key}: this must be text of at most {MAX_NOTES:,} characters.")
    return notes


def _parse(text: str) -> dict[str, Any]:
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise
    except (RecursionError, ValueError):
        raise Refusal(explain_excess(text)) from None
    _refuse_excess(document, "", 0)
    return document


def _refuse_excess(value: object, key: str, depth: int) -> None:
    """Refuse what Python could not even print in a later message."""
    if depth > _MAX_DEPTH:
        raise Refusal(f"{key[:60]}: this is nested far too deep.")
    if isinstance(value, dict):
        for inner_key, inner in value.items():
            _refuse_excess(inner, inner_key, depth + 1)
    elif isinstance(value, list):
        for inner in value:
            _refuse_excess(inner, key, depth + 1)
    elif isinstance(value, int) and value.bit_length() > 64:
        raise Refusal(f"{key[:60]}: that number is far too large.")
