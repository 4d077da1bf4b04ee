"""Catalogue entries as TOML: a rule pack, or the homebrew that a design or a fleet carries."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

import tomlkit

from designer.exchange.punctuation import plain, plain_id, plain_values
from designer.exchange.toml_text import FORMAT, text_at, within
from designer.model.catalogue import Entry, MissingValue
from designer.model.errors import Refusal
from designer.model.fields import NUMBERS, match_keys
from designer.model.words import clean_name, id_key, match_id, quoted
from designer.rules.homebrew import EMPTY, MAX_ENTRIES, EntryKey, Homebrew, revised
from designer.rules.registry import Rulebook

HOMEBREW = "homebrew"
PACK_SUFFIX = ".rules.toml"


def homebrew_keys(homebrew: Homebrew) -> dict[str, Any]:
    """The keys that a file holds for these entries.

    Entries are written whole, so they mean the same whatever the reader's own rules are.
    """
    nested: dict[str, Any] = {}
    for key, entry in homebrew.items():
        values = {field.key: entry.values[field.key] for field in key.declared.fields}
        table = nested.setdefault(key.ruleset, {}).setdefault(key.table, {})
        table[key.id] = {"name": entry.name, **values}
    return {HOMEBREW: nested} if nested else {}


def homebrew_toml(homebrew: Homebrew) -> str:
    """The homebrew as TOML, to end a file with."""
    return f"\n{tomlkit.dumps(homebrew_keys(homebrew))}" if homebrew else ""


def require_house_rules(homebrew: Homebrew) -> None:
    if not homebrew:
        raise Refusal("There are no house rules to export: every number is the stock one.")


def pack_toml(homebrew: Homebrew) -> str:
    require_house_rules(homebrew)
    return f"format = {FORMAT}\n{homebrew_toml(homebrew)}"


def is_pack(raw: Mapping[str, object]) -> bool:
    """Whether the document is homebrew alone, with no design or fleet."""
    return set(map(id_key, raw)) - {"format"} == {HOMEBREW}


def read_homebrew(raw: object, rulebook: Rulebook) -> Homebrew:
    """Read a document's homebrew. What an entry leaves out stays as the rulebook has it."""
    found: dict[EntryKey, Entry] = {}
    for ruleset, tables in match_keys(_section(raw, HOMEBREW), rulebook, "ruleset").items():
        known = rulebook[ruleset].catalogue.tables
        where = f"{HOMEBREW}.{ruleset}"
        for table, entries in match_keys(_section(tables, where), known, "table").items():
            table_key = EntryKey(ruleset, table, "")
            found |= _read_table(table_key, _section(entries, f"{where}.{table}"), known[table])
    return found


def _read_table(
    table_key: EntryKey, raw: Mapping[str, object], known: Mapping[str, Entry]
) -> Homebrew:
    if len(raw) > MAX_ENTRIES:
        raise Refusal(f"There can be at most {MAX_ENTRIES} {table_key.table_name}.")
    found: dict[EntryKey, Entry] = {}
    ids = {id_key(each): each for each in known}
    for typed, values in raw.items():
        where = f"{HOMEBREW}.{table_key.ruleset}.{table_key.table}.{typed[:60]}"
        section = _section(values, where)
        spelt = plain(typed) if id_key(typed) not in ids and id_key(plain(typed)) in ids else typed
        with within(where):
            if table_key.declared.extensible:
                entry_id = ids.setdefault(id_key(spelt), _new_id(spelt))
            else:
                entry_id = match_id(spelt, known, "row")
            key = table_key._replace(id=entry_id)
            if key in found:
                raise Refusal(f"'{entry_id}' is given twice.")
            found[key] = _read_entry(key, section, known)
    return found


def _read_entry(key: EntryKey, raw: Mapping[str, object], known: Mapping[str, Entry]) -> Entry:
    keys = match_keys(raw, ("name", "like", *(field.key for field in key.declared.fields)), "field")
    old = known.get(key.id)
    own = {field: value for field, value in keys.items() if field not in ("name", "like")}
    values = plain_values(own, key.declared.fields)
    if "like" in keys:
        like = match_id(plain_id(text_at(keys, "like"), known), known, "entry")
        values = {**known[like].values, **values}
    elif old is None:
        _require_whole(key, values, known)
    return revised(key, old, text_at(keys, "name", old.name if old else key.id), values)


def _require_whole(key: EntryKey, values: Mapping[str, object], known: Mapping[str, Entry]) -> None:
    """Refuse a new entry that lacks a field which its table cannot fill in.

    A new entry with few fields is most often an old one misspelt.
    """
    try:
        key.declared.read(values)
    except MissingValue:
        needed = (f for f in key.declared.fields if not (f.optional and f.kind in NUMBERS))
        missing = [each.key for each in needed if each.key not in values]
        (nearest,) = get_close_matches(key.id.casefold(), known, n=1, cutoff=0)
        raise Refusal(
            f"{quoted(key.id)} is not among the {key.table_name}. The nearest known one is "
            f"'{nearest}'. For a new one, add like = \"{nearest}\" to take the rest from that, "
            f"or give what is missing: {', '.join(missing)}."
        ) from None


def _new_id(typed: str) -> str:
    if id_key(typed) in ("", EMPTY):
        raise Refusal(f"{quoted(typed)} cannot be an id; choose another.")
    return clean_name(typed, "id")


def _section(raw: object, where: str) -> Mapping[str, object]:
    if not isinstance(raw, dict):
        raise Refusal(
            f"{where}: this must be a table, under a heading [{HOMEBREW}.RULESET.TABLE.ID]."
        )
    return raw
