"""A folder of notes that is written again and again, and that its reader edits in between.

Each file that Hardpoint writes says what it is about and holds a checksum of itself, so nothing
else has to be kept or synced. A file whose checksum no longer fits has been edited, and is left.
"""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import NamedTuple

from designer.exchange.files import write_file
from designer.exchange.markdown import SUFFIX
from designer.exchange.obsidian.markup import Link, Property, note_name, properties
from designer.model.errors import Refusal

CAMPAIGN, FLEET, SHIP = "campaign", "fleet", "ship"
#: The property of a note that has the game master's notes in it.
HAS_GM_NOTES = "gm_notes"

_PLACES = {CAMPAIGN: "", FLEET: "Fleets", SHIP: "Ships"}
_PICTURES = "Deck plans"
_LATEST = " (latest)"
# Obsidian drops the quotes when it rewrites a note's properties.
_SUBJECT = re.compile(r'^hardpoint: "?(campaign|fleet|ship) ([^"\n]+)"?$', re.M)
_CHECKSUM_KEY = "hardpoint_checksum: "
_CHECKSUM = re.compile(r'"?([0-9a-f]{16})"?')
_BLANK = '"' + "0" * 16 + '"'
_SECRET = re.compile(rf"^{HAS_GM_NOTES}: true$", re.M)
#: Far more than any note that is written here. No more of a file than this is read.
_LONGEST = 64_000_000


class Subject(NamedTuple):
    kind: str
    #: A row's id, or the campaign's name.
    id: str

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"


class _Found(NamedTuple):
    #: None if the note is the user's own.
    subject: Subject | None
    checksum: str
    edited: bool
    secret: bool


@dataclass
class Exported:
    """What an export did."""

    notes: int = 0
    #: Files that were left as the user edited them, and those that have her secrets in them.
    kept: list[Path] = field(default_factory=list)
    secret: list[Path] = field(default_factory=list)


class NoteFolder:
    def __init__(self, root: Path) -> None:
        if root.exists() and not root.is_dir():
            raise Refusal(f"{root} is a file. Name a folder to write the notes into.")
        self.root, self.tally = root, Exported()
        self._found: dict[Path, _Found] = {}
        self._paths: dict[Subject, Path] = {}
        self._written: set[Path] = set()

    def survey(self) -> Iterator[float]:
        """Read what is there already, giving the share of it that has been read."""
        there = [path for place in _PLACES.values() for path in (self.root / place).glob("*.md")]
        for done, path in enumerate(there):
            self._found[path] = _read(path)
            yield done / len(there)

    def choose_names(self, names: Mapping[Subject, str]) -> None:
        """Give each subject a note, under a name that no other has: a link goes by name alone.

        A subject keeps the note that it has, unless it has been renamed.
        """
        holders: dict[str, list[Path]] = defaultdict(list)
        for path, found in self._found.items():
            holders[_folded(path.stem)].append(path)
            if found.subject and found.subject.kind == CAMPAIGN and found.subject not in names:
                raise Refusal(
                    f"{self.root} holds the notes of another campaign, {found.subject.id}. "
                    f"Choose another folder, or move {path.name} out of it to replace them."
                )
        for subject, name in names.items():
            offered = _names_for(subject, name)
            own = [
                path
                for _ in range(3)
                for path in holders.get(_folded(next(offered)), ())
                if self._found[path].subject == subject
            ]
            if own:
                self._paths[subject] = own[0]
        taken = {_folded(path.stem) for path in self._paths.values()}
        for subject in (each for each in names if each not in self._paths):
            for name in _names_for(subject, names[subject]):
                path = self.root / _PLACES[subject.kind] / f"{name}{SUFFIX}"
                there = holders.get(_folded(name), [])
                spare = not there or (there == [path] and not self._found[path].edited)
                if spare and _folded(name) not in taken:
                    break
            self._paths[subject] = path
            taken.add(_folded(name))

    def link(self, subject: Subject) -> Link:
        return Link(self._paths[subject].stem)

    def write_note(self, subject: Subject, values: Mapping[str, Property], body: str) -> None:
        """Write a subject's note. If the user has edited it, any news goes in another beside it."""
        path, content = self._paths[subject], _note(subject, values, body)
        self.tally.notes += 1
        found = self._found.get(path)
        if found and found.edited:
            self.tally.kept.append(path)
            if found.checksum == _checksum(path, content):
                return
            path = path.with_stem(path.stem + _LATEST)
        self._write(path, content)

    def write_picture(self, subject: Subject, svg: bytes) -> str:
        """Write a subject's picture, and give the markup that shows it."""
        path = self._picture_of(self._paths[subject])
        content = svg.decode().replace("\r\n", "\n")
        self._write(path, f"{content}<!-- {_CHECKSUM_KEY}{_BLANK} -->\n")
        return f"!{Link(path.name)}"

    def retire_the_rest(self) -> None:
        """Empty the unedited notes that are out of use. They stay, as others may link to them."""
        for path, found in self._found.items():
            if path in self._written or found.subject is None:
                continue
            if found.edited:
                self.tally.secret += [path] * found.secret
                continue
            moved = found.subject in self._paths
            body = f"See {self.link(found.subject)}." if moved else "No longer in the campaign."
            self._write(path, _note(found.subject, {}, f"{body}\n"))
            picture = self._picture_of(path)
            if picture not in self._written and picture.is_file() and not _read(picture).edited:
                picture.unlink()

    def _picture_of(self, note: Path) -> Path:
        return self.root / _PICTURES / f"{note.stem} deck.svg"

    def _write(self, path: Path, content: str) -> None:
        # Read again, since she may be typing in it while a long export runs.
        found, checksum = _read(path) if path.exists() else None, _checksum(path, content)
        if found and found.edited:
            self.tally.kept.append(path)
            return
        self._written.add(path)
        if not found or found.checksum != checksum:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_file(path, _with_checksum(content, f'"{checksum}"'))


def _note(subject: Subject, values: Mapping[str, Property], body: str) -> str:
    own = f"{properties({'hardpoint': str(subject)})}{_CHECKSUM_KEY}{_BLANK}\n"
    return f"---\n{properties(values)}{own}---\n{body}"


def _names_for(subject: Subject, name: str) -> Iterator[str]:
    plain = note_name(name)
    if not plain.casefold().endswith(_LATEST):
        yield plain
    told_apart = f"{plain} ({CAMPAIGN if subject.kind == CAMPAIGN else subject})"
    yield told_apart
    yield from (f"{told_apart} {number}" for number in count(2))


def _read(path: Path) -> _Found:
    if not path.is_file():
        return _Found(None, "", True, False)
    # Line ends are left out of account, since syncing may change them.
    with path.open(encoding="utf-8", errors="replace") as file:
        content = file.read(_LONGEST)
    note = content if path.suffix == SUFFIX else ""
    subject, checksum = _SUBJECT.search(note), _own_checksum(content)
    return _Found(
        Subject(*subject.groups()) if subject else None,
        checksum[1] if checksum else "",
        not checksum or checksum[1] != _checksum(path, content),
        bool(_SECRET.search(note)),
    )


def _own_checksum(content: str) -> re.Match[str] | None:
    """The checksum that ends a picture or a note's properties, and not one that a name mimics."""
    head = content.partition("\n---\n")[0] if content.startswith("---") else content
    start = head.rfind(_CHECKSUM_KEY)
    return _CHECKSUM.match(head, start + len(_CHECKSUM_KEY)) if start >= 0 else None


def _with_checksum(content: str, checksum: str) -> str:
    old = _own_checksum(content)
    return content[: old.start()] + checksum + content[old.end() :] if old else content


def _checksum(path: Path, content: str) -> str:
    """The checksum of a note.

    The name counts too, so that a note which the user has copied or renamed is hers.
    """
    whole = f"{_folded(path.name)}\n{_with_checksum(content, _BLANK)}"
    return hashlib.sha256(whole.encode(errors="replace")).hexdigest()[:16]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
