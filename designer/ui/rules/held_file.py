"""The file in which a campaign's held rule changes wait between starts.

They may be unsound, so they stay out of the campaign, in the program's home folder.
"""

import hashlib
import json
import logging
import os
from collections.abc import Mapping
from pathlib import Path

from designer import paths
from designer.exchange.files import write_file
from designer.model.errors import Refusal
from designer.model.values import Value
from designer.rules.homebrew import EntryKey

_log = logging.getLogger(__name__)


def read_held(campaign: Path) -> dict[EntryKey, dict[str, Value]]:
    try:
        listed = json.loads(_file_of(campaign).read_bytes())
        return {EntryKey(*key): dict(typed) for key, typed in listed}
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, TypeError) as error:
        _log.warning("The held rule changes cannot be read: %s", error)
        return {}


def write_held(campaign: Path, held: Mapping[EntryKey, Mapping[str, Value]]) -> None:
    file = _file_of(campaign)
    try:
        if held:
            file.parent.mkdir(parents=True, exist_ok=True)
            write_file(file, json.dumps(list(held.items())))
        else:
            file.unlink(missing_ok=True)
    except (OSError, Refusal) as error:
        _log.warning("The held rule changes cannot be kept: %s", error)


def _file_of(campaign: Path) -> Path:
    name = hashlib.sha256(os.fsencode(campaign.resolve())).hexdigest()[:16]
    return paths.home() / "held" / f"{name}.json"
