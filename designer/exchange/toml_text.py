"""Reading the TOML that people save and paste."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from designer.model.design import MAX_NOTES
from designer.model.errors import Refusal
from designer.model.fields import Field, Kind
from designer.model.words import id_key

FORMAT = 1
MAX_BYTES = 1_000_000

_FENCE = re.compile(r"^[ \t]*```[\w+-]*[ \t]*\n(.*?)```[ \t]*$", re.DOTALL | re.MULTILINE)


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise Refusal(f"{path} is larger than the limit of {limit // 1_000_000} MB.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None


def parse_toml(text: str, limit: int = MAX_BYTES) -> dict[str, Any]:
    """The document in the text, which may stand in a Markdown code fence amid other words."""
    if len(text) > limit:
        raise Refusal(f"The text is longer than the limit of {limit // 1_000_000} MB.")
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    try:
        return _parse(text)
    except Refusal:
        fenced = _FENCE.findall(text) if text.count("```") <= 20 else []
        if len(fenced) > 1:
            raise Refusal(f"The text holds {len(fenced)} code blocks; use one at a time.") from None
        if not fenced:
            raise
        return _parse(fenced[0])


@contextmanager
def within(where: str) -> Iterator[None]:
    """A refusal from inside says where in the input it arose."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal}") from None


def check_format(raw: Mapping[str, object]) -> None:
    given = next((value for key, value in raw.items() if id_key(key) == "format"), FORMAT)
    version = Field("format", "", least=1, most=10**6).read(given)
    if version != FORMAT:
        raise Refusal(f"This is in format {version}, which needs a newer Hardpoint.")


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
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if "\xa0" in text:
            # Web pages and chats turn the spaces of code into no-break spaces.
            return _parse(text.replace("\xa0", " "))
        raise Refusal(f"This is not valid TOML: {error}.{_culprit(text, str(error))}") from None
    except (RecursionError, ValueError):
        raise Refusal("This is not valid TOML: a value is far too long or too deep.") from None


def _culprit(text: str, message: str) -> str:
    found = re.search(r"at line (\d+)", message)
    if not found:
        return ""
    line = text.split("\n")[int(found[1]) - 1].strip()[:80]
    hint = " Use straight quotes." if re.search("[“”‘’]", line) else ""
    return f" The line reads: {line}{hint}"
