"""Reading a text file however it was saved, and replacing a file whole or not at all."""

import shutil
from pathlib import Path

from charset_normalizer import from_bytes

from designer.model.errors import Refusal
from designer.store.atomic_file import put_in_place, scratch_in


def read_text(path: Path, limit: int) -> str:
    """The text of a file of at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > limit:
        raise Refusal(f"{path} is larger than the limit of {limit // 1_000_000} MB.")
    # A design is too short to be judged by how much it looks like language. So few encodings are
    # tried, none is dropped for looking odd, and Unicode wins wherever the bytes allow it.
    readings = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100, preemptive_behaviour=False
    )
    reading = min(readings, key=lambda each: each.encoding == "cp1252", default=None)
    if reading is None or "\0" in str(reading):
        raise Refusal(f"{path} is not plain text. Save it as text, in UTF-8.")
    return str(reading)


def write_file(path: Path, content: str | bytes) -> None:
    target = path.resolve()
    try:
        with scratch_in(target.parent) as scratch:
            scratch.write_bytes(content.encode() if isinstance(content, str) else content)
            if target.exists():
                shutil.copymode(target, scratch)
            put_in_place(scratch, target)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
