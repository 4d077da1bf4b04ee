"""Writing a file so that it is replaced whole or not at all."""

import os
import secrets
import shutil
from pathlib import Path

from designer.model.errors import Refusal


def write_file(path: Path, content: str | bytes) -> None:
    target = path.resolve()
    scratch = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        try:
            with scratch.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
