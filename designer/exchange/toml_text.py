"""Reading the TOML that people save and paste."""

import re
import tomllib
from pathlib import Path
from typing import Any

from designer.model.errors import Refusal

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


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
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
