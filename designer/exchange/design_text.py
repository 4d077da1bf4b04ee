"""A design as the keys and TOML of a `.ship.toml` file, which also serve for the clipboard."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit

from designer.exchange.company_text import COMPANY, company_keys, mount_keys, with_listed_people
from designer.exchange.homebrew_text import homebrew_keys, homebrew_toml
from designer.exchange.punctuation import plain, plain_id, plain_values
from designer.exchange.toml_text import (
    FORMAT,
    check_format,
    notes_at,
    read_toml,
    text_at,
    within,
)
from designer.exchange.weapon_counts import read_weapon
from designer.model.design import MAX_MOUNTS, POSITIONS, Design, Mount
from designer.model.errors import Refusal
from designer.model.fields import match_keys, read_fields
from designer.model.words import id_key, match_id, quoted
from designer.rules.company import with_mounts_people
from designer.rules.homebrew import EMPTY, homebrew_for
from designer.rules.interface import Ruleset
from designer.rules.layout import lay_out, settled
from designer.rules.registry import DEFAULT_RULESET, Rulebook

SUFFIX = ".ship.toml"

_OWN_KEYS = ("format", "name", "ruleset", "hull", "notes", "gm_notes", COMPANY, *POSITIONS)
_WORDS_FOR_WEAPONS = ("weapons", "weapon", "guns", "mounts", "armament", "arms")


def read_design(path: Path, rulebook: Rulebook) -> Design:
    """Read a design that carries no homebrew. Users' files are read by `incoming`."""
    raw = read_toml(path)
    with within(str(path)):
        return design_from_keys(raw, rulebook)


def design_from_keys(raw: Mapping[str, object], rulebook: Rulebook) -> Design:
    """Make a design from a file's keys.

    Mounts are given the ids m1, m2… in the order in which they are listed.
    """
    if not raw:
        raise Refusal("There is no design here: it needs at least a hull.")
    # The format and the ruleset decide what the other keys may be.
    check_format(raw)
    first = {id_key(key): value for key, value in raw.items()}
    ruleset = plain(text_at(first, "ruleset", DEFAULT_RULESET))
    rules = rulebook[match_id(ruleset, rulebook, "ruleset")]

    _refuse_foreign_hull(plain(text_at(first, "hull")) if "hull" in first else "", rules, rulebook)
    _refuse_unplaced_weapons(first, rules)

    keys = match_keys(raw, (*_OWN_KEYS, *(field.key for field in rules.design_fields)))
    if "hull" not in keys:
        raise Refusal(f"The design has no hull. Add one of: {', '.join(rules.catalogue.hulls)}.")
    hulls, typed = rules.catalogue.hulls, text_at(keys, "hull")
    hull = typed if typed in hulls else match_id(plain_id(typed, hulls), hulls, "hull")
    mounts = [
        mount
        for position in POSITIONS
        for mount in _mounts(rules, hull, position, keys.get(position))
    ]
    if len(mounts) > MAX_MOUNTS:
        raise Refusal(f"The design has {len(mounts)} weapons; the limit is {MAX_MOUNTS}.")
    own = {key: value for key, value in keys.items() if key not in _OWN_KEYS}
    design = Design(
        name=text_at(keys, "name", hulls[hull].name),
        ruleset=rules.about.id,
        hull=hull,
        settings=read_fields(plain_values(own, rules.design_fields), rules.design_fields),
        mounts=tuple(replace(mount, id=f"m{n}") for n, mount in enumerate(mounts, start=1)),
        notes=notes_at(keys),
        gm_notes=notes_at(keys, "gm_notes"),
    )
    design = with_mounts_people(rules.about.people, settled(rules.fitting, design))
    return with_listed_people(rules, design, keys.get(COMPANY))


def design_keys(rules: Ruleset, design: Design, *, gm_notes: bool = False) -> dict[str, Any]:
    """All that her file holds, with the homebrew that she needs."""
    homebrew = homebrew_for({design.ruleset: rules}, [design])
    own = own_keys(rules, design, gm_notes=gm_notes)
    return {"format": FORMAT, **own, **homebrew_keys(homebrew)}


def own_keys(rules: Ruleset, design: Design, *, gm_notes: bool = False) -> dict[str, Any]:
    keys: dict[str, Any] = {
        "name": design.name,
        "ruleset": design.ruleset,
        "hull": design.hull,
        **({"notes": design.notes} if design.notes else {}),
        **({"gm_notes": design.gm_notes} if gm_notes and design.gm_notes else {}),
        **design.settings,
    }
    next_free: dict[str, int] = {}
    for placed in lay_out(rules.fitting, design):
        mount, position = placed.mount, placed.mount.position
        listed = keys.setdefault(position, [])
        listed += [EMPTY] * (placed.start - next_free.get(position, 0))
        own = mount_keys(rules, design, mount)
        listed.append({"weapon": mount.weapon, **own} if own else mount.weapon)
        next_free[position] = placed.start + placed.width
    return keys | company_keys(rules, design)


def design_toml(rules: Ruleset, design: Design, *, gm_notes: bool = False) -> str:
    homebrew = homebrew_for({design.ruleset: rules}, [design])
    own = own_keys(rules, design, gm_notes=gm_notes)
    return keys_toml({"format": FORMAT, **own}) + homebrew_toml(homebrew)


def keys_toml(keys: Mapping[str, object]) -> str:
    return tomlkit.dumps({key: _laid_out(value) for key, value in keys.items()})


def _laid_out(value: object) -> object:
    """Lay keys out as TOML.

    Tables inline, and a position's mounts as one array, a line each if any has settings.
    """
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(value)
        return table
    if not isinstance(value, list):
        return value
    array = tomlkit.array()
    for item in value:
        array.append(_laid_out(item))
    return array.multiline(any(isinstance(item, dict) for item in value))


def _refuse_foreign_hull(hull: str, rules: Ruleset, rulebook: Rulebook) -> None:
    """Refuse a hull of another ruleset.

    The likely cause is a forgotten `ruleset` line, which no nearest id would point to.
    """
    if hull in rules.catalogue.hulls:
        return
    owners = [
        each for each in rulebook.values() if id_key(hull) in map(id_key, each.catalogue.hulls)
    ]
    if owners and rules not in owners:
        other = owners[0].about
        raise Refusal(
            f"Unknown hull {quoted(hull)} in {rules.about.name}. It is a {other.name} hull: "
            f'write ruleset = "{other.id}", or use one of {", ".join(rules.catalogue.hulls)}.'
        )


def _refuse_unplaced_weapons(keys: Mapping[str, object], rules: Ruleset) -> None:
    own = {id_key(field.key) for field in rules.design_fields}
    for word in _WORDS_FOR_WEAPONS:
        if word in keys and word not in own:
            places = [rules.fitting.places(hull) for hull in rules.catalogue.hulls]
            positions = [each for each in POSITIONS if any(hull.get(each) for hull in places)]
            raise Refusal(
                f"Unknown key '{word}'. List each weapon under the place where it stands "
                f"({', '.join(positions)}), such as {positions[0]} = "
                f'["{next(iter(rules.catalogue.weapons))}"].'
            )


def _mounts(rules: Ruleset, hull: str, position: str, listed: object) -> list[Mount]:
    items = [] if listed is None else listed if isinstance(listed, list) else [listed]
    if len(items) > 2 * MAX_MOUNTS:
        raise Refusal(f"{position} lists {len(items)} places; the limit is {2 * MAX_MOUNTS}.")
    mounts, slot = [], 0
    for number, item in enumerate(items, start=1):
        with within(f"{position}, entry {number}"):
            count, mount = _mount(rules, item, position)
        for _ in range(count):
            mounts += [replace(mount, slot=slot)] if mount else []
            slot += rules.fitting.width(hull, mount.weapon) if mount else 1
    return mounts


def _mount(rules: Ruleset, item: object, position: str) -> tuple[int, Mount | None]:
    """How many the entry stands for, and the mount unless it is an empty place."""
    if not isinstance(item, str | dict):
        raise Refusal(f"{quoted(item)} is neither a weapon's id nor a table with a weapon key.")
    raw = {"weapon": item} if isinstance(item, str) else item
    fields = (*rules.mount_fields, *rules.about.people.name_fields)
    keys = match_keys(raw, ("weapon", *(field.key for field in fields)))
    if "weapon" not in keys:
        raise Refusal("it has no weapon key.")
    count, weapon = read_weapon(text_at(keys, "weapon"), rules.catalogue.weapons)
    del keys["weapon"]
    if weapon != EMPTY:
        settings = read_fields(plain_values(keys, fields), fields)
        return count, Mount(weapon, position, settings=settings)
    if keys:
        raise Refusal(f"an empty place cannot have {', '.join(keys)}.")
    return count, None
