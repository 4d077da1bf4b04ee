"""Fitting homebrew that arrives into the rules in force, where the two may disagree."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from designer.exchange.incoming import Incoming, all_homebrew
from designer.model.catalogue import HULLS, WEAPONS, Entry
from designer.model.design import Design
from designer.model.fields import Field
from designer.model.values import Values
from designer.model.words import MAX_NAME, unused_name
from designer.rules.homebrew import EntryKey, Homebrew, alike, fresh_id, revised
from designer.rules.registry import RULESETS, Rulebook


class OnClash(StrEnum):
    """What to do with an entry that the campaign already has, with other numbers."""

    BOTH = "keep-both"
    MINE = "keep-mine"
    THEIRS = "take-theirs"


@dataclass(frozen=True)
class Merger:
    #: The entries to store, whether new or in place of old ones.
    stored: Homebrew
    #: Those that arrived with other numbers than the campaign's, as they arrived.
    clashes: Homebrew
    #: For a clash where both are kept, the id under which the newcomer is.
    new_ids: Mapping[EntryKey, str]


def merge(rulebook: Rulebook, arrivals: Sequence[Incoming], on_clash: OnClash) -> Merger:
    arrived = {k: e for k, e in all_homebrew(arrivals).items() if not alike(k.find(rulebook), e)}
    clashes = {key: entry for key, entry in arrived.items() if key.find(rulebook)}
    stored = {k: e for k, e in arrived.items() if on_clash is OnClash.THEIRS or k not in clashes}
    new_ids = {}
    for key, entry in clashes.items():
        if on_clash is OnClash.BOTH and key.declared.extensible:
            arriving = {k.id: e for k, e in stored.items() if k[:2] == key[:2]}
            siblings = {**key.siblings(rulebook), **arriving}
            twin = _kept_apart(key, entry, siblings)
            new_ids[key] = twin.id
            if twin.id not in siblings:
                stored[key._replace(id=twin.id)] = twin
    return Merger(stored, clashes, new_ids)


def repointed(design: Design, incoming: Incoming, merger: Merger) -> Design:
    """The design, built from her own file's entries under whatever ids they were given."""
    about = RULESETS[design.ruleset].about

    def new_id(table: str, old: str) -> str:
        key = EntryKey(design.ruleset, table, old)
        return merger.new_ids.get(key, old) if key in incoming.homebrew else old

    def settings(fields: Iterable[Field], values: Values) -> Values:
        chosen = ((f.key, f.table, str(values.get(f.key, f.default))) for f in fields if f.table)
        return values.updated({k: new_id(t, old) for k, t, old in chosen if new_id(t, old) != old})

    mounts = tuple(
        replace(
            m, weapon=new_id(WEAPONS, m.weapon), settings=settings(about.mount_fields, m.settings)
        )
        for m in design.mounts
    )
    own = settings(about.design_fields, design.settings)
    return replace(design, hull=new_id(HULLS, design.hull), settings=own, mounts=mounts)


def _kept_apart(key: EntryKey, entry: Entry, siblings: Mapping[str, Entry]) -> Entry:
    """The arriving entry under an id of its own.

    An entry from an earlier import serves again, so that copies do not pile up.
    """
    name = f"{entry.name[: MAX_NAME - 20]} (imported)"
    for other in siblings.values():
        if other.values == entry.values and (other.id == key.id or other.name.startswith(name)):
            return other
    name = unused_name(name, (other.name for other in siblings.values()))
    return revised(key._replace(id=fresh_id(name, siblings)), None, name, entry.values)
