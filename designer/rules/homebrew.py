"""Catalogue entries that differ from the stock ones: making them, finding them, applying them."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

from designer.model.catalogue import HULLS, WEAPONS, Catalogue, Entry, Origin, Table
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.model.fields import Field, match_keys
from designer.model.values import Value
from designer.model.words import clean_name, id_key, slug
from designer.rules.registry import RULESETS, Rulebook, stock_rulebook

#: Holds a place open in a design file, so no entry may have it for an id.
EMPTY = "empty"
MAX_ENTRIES = 500


class EntryKey(NamedTuple):
    ruleset: str
    table: str
    id: str

    @property
    def declared(self) -> Table:
        tables = RULESETS[self.ruleset].about.tables
        return next(table for table in tables if table.key == self.table)

    @property
    def table_name(self) -> str:
        """The entry's ruleset and table, in words: "Sail engines"."""
        return f"{RULESETS[self.ruleset].about.name} {self.declared.label.lower()}"

    @property
    def stock(self) -> Entry | None:
        return self.find(stock_rulebook())

    def find(self, rulebook: Rulebook) -> Entry | None:
        return self.siblings(rulebook).get(self.id)

    def siblings(self, rulebook: Rulebook) -> Mapping[str, Entry]:
        return rulebook[self.ruleset].catalogue.tables[self.table]


Homebrew = Mapping[EntryKey, Entry]


def entries_in(rulebook: Rulebook) -> Homebrew:
    return {
        EntryKey(ruleset, table, entry.id): entry
        for ruleset, rules in rulebook.items()
        for table, entries in rules.catalogue.tables.items()
        for entry in entries.values()
    }


def alike(one: Entry | None, other: Entry) -> bool:
    return one is not None and (one.name, one.values) == (other.name, other.values)


def homebrew_in(rulebook: Rulebook) -> Homebrew:
    return {key: e for key, e in entries_in(rulebook).items() if not alike(key.stock, e)}


def homebrew_for(rulebook: Rulebook, designs: Iterable[Design]) -> Homebrew:
    """What these designs are built from that the stock rules lack, or give otherwise."""
    used = {key for design in designs for key in relied_on(rulebook, design)}
    entries = {key: key.siblings(rulebook)[key.id] for key in sorted(used)}
    return {key: entry for key, entry in entries.items() if not alike(key.stock, entry)}


def relied_on(rulebook: Rulebook, design: Design) -> set[EntryKey]:
    """What she names, and what she takes by default in the fields that apply to her."""
    rules = rulebook[design.ruleset]
    chosen = set(chosen_by(rules.design_fields, rules.fitting.design_values(design)))
    for mount in design.mounts if any(field.table for field in rules.mount_fields) else ():
        chosen |= set(chosen_by(rules.mount_fields, rules.fitting.mount_values(design, mount)))
    return named_by(design) | {EntryKey(design.ruleset, *each) for each in chosen}


def named_by(design: Design) -> set[EntryKey]:
    """Her hull, her weapons, and each entry that one of her fields or a mount's chooses."""
    about = RULESETS[design.ruleset].about
    used = {(HULLS, design.hull), *chosen_by(about.design_fields, design.settings)}
    for mount in design.mounts:
        used |= {(WEAPONS, mount.weapon), *chosen_by(about.mount_fields, mount.settings)}
    return {EntryKey(design.ruleset, table, entry_id) for table, entry_id in used}


def chosen_by(fields: Iterable[Field], values: Mapping[str, Value]) -> Iterator[tuple[str, str]]:
    """The table and id of each entry that these fields name."""
    for field in fields:
        if field.table and (chosen := values.get(field.key)):
            yield field.table, str(chosen)


def revised(key: EntryKey, old: Entry | None, name: str, changes: Mapping[str, object]) -> Entry:
    """The entry with these changes, checked. A number is the user's own unless it was not
    touched, or is the stock one again."""
    table, stock = key.declared, key.stock
    changes = match_keys(changes, (field.key for field in table.fields), "field")
    values = table.read({**(old.values if old else {}), **changes})

    def origin(field: str) -> Origin:
        same = (each for each in (old, stock) if each and each.values[field] == values[field])
        return next((each.origins[field] for each in same), Origin.OWN)

    return Entry(key.id, clean_name(name), values, {field: origin(field) for field in values})


def fresh_id(name: str, taken: Iterable[str]) -> str:
    """An id made from the name, which no typed id can confuse with one that is taken."""
    used, stem = {id_key(each) for each in (*taken, EMPTY)}, slug(name)
    candidates = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(each for each in candidates if id_key(each) not in used)


def with_homebrew(rulebook: Rulebook, homebrew: Homebrew) -> Rulebook:
    catalogues: dict[str, Catalogue] = {}
    for key, entry in homebrew.items():
        before = catalogues.get(key.ruleset, rulebook[key.ruleset].catalogue)
        catalogues[key.ruleset] = after = before.with_entry(key.table, entry)
        if len(after.tables[key.table]) > max(MAX_ENTRIES, len(before.tables[key.table])):
            raise Refusal(f"There can be at most {MAX_ENTRIES} {key.table_name}.")
    return {**rulebook, **{each: RULESETS[each](made) for each, made in catalogues.items()}}


def differences(key: EntryKey, old: Entry, new: Entry) -> str:
    """What differs between two entries, such as "Hull points 15 → 18; Berths 90 → 100"."""

    def shown(field: Field, entry: Entry) -> str:
        return field.show(entry.values[field.key]) or "nothing"

    changed = [
        f"{field.label} {shown(field, old)} → {shown(field, new)}"
        for field in key.declared.fields
        if old.values[field.key] != new.values[field.key]
    ]
    return "; ".join([f"Name {old.name} → {new.name}"] * (old.name != new.name) + changed)
