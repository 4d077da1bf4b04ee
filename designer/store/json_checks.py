"""Whether the JSON in a row means something. Each check raises a refusal that says what is wrong.

A design may be illegal, and losses may outrun their tracks: a change of rules can do both.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any, TypeVar

from designer.model.catalogue import Entry, Origin
from designer.model.design import CAPTAIN, MAX_COMPANY, NO_POST, POSITIONS
from designer.model.engagement import MAX_RUNS, MAX_SEED, MAX_SHIPS_A_SIDE
from designer.model.errors import Refusal
from designer.model.fields import Field, Kind
from designer.model.values import Value, Values
from designer.model.words import quoted
from designer.rules.homebrew import EntryKey
from designer.rules.registry import RULESETS, Rulebook, stock_rulebook
from designer.store.rulebook import checked_entry

T = TypeVar("T")

#: Far past any track or hull, and still within the 32 bits of compiled code.
_MOST = 10**9
_KINDS = {
    str: "text",
    dict: "a table",
    list: "a list",
    int: "a whole number",
    bool: "true or false",
}


def read_entry(key: EntryKey, name: str, numbers: dict[str, Any], origins: dict[str, Any]) -> Entry:
    _known(key.ruleset, RULESETS, "ruleset")
    _known(key.table, stock_rulebook()[key.ruleset].catalogue.tables, "table")
    if not (key.stock or key.declared.extensible):
        raise Refusal(f"the {key.table_name} have no row {quoted(key.id)}")
    read = {field: Origin(_known(each, list(Origin), "origin")) for field, each in origins.items()}
    return checked_entry(key, Entry(key.id, name, Values(numbers), read))


def check_design(rulebook: Rulebook, packed: dict[str, Any]) -> None:
    """Check all of a design but its name and notes, so that sister ships need one check."""
    rules = rulebook[_known(packed.get("ruleset"), rulebook, "ruleset")]
    _known(packed.get("hull"), rules.catalogue.hulls, "hull")
    _check_settings(rules.design_fields, _typed(packed.get("settings"), dict, "settings"))
    _typed(packed.get("gm_notes", ""), str, "gm_notes")
    people, ids = rules.about.people, set()
    mount_fields = (*rules.mount_fields, *people.name_fields)
    for each in _typed(packed.get("mounts"), list, "mounts"):
        mount = _typed(each, dict, "a mount")
        _known(mount.get("weapon"), rules.catalogue.weapons, "weapon")
        _known(mount.get("position"), POSITIONS, "position")
        _whole(mount.get("slot"), 0, _MOST, "a mount's slot")
        _check_settings(mount_fields, _typed(mount.get("settings"), dict, "settings"))
        if _typed(mount.get("id"), str, "a mount's id") in ids:
            raise Refusal(f"two mounts have the id {quoted(mount['id'])}")
        ids.add(mount["id"])
    _check_company(people.fields, _typed(packed.get("company", []), list, "company"), ids)


def _check_company(fields: Iterable[Field], company: list[Any], mount_ids: set[str]) -> None:
    _whole(len(company), 0, MAX_COMPANY, "the size of her company")
    vacant = {CAPTAIN, *mount_ids}
    for each in company:
        person = _typed(each, dict, "a person")
        _typed(person.get("name"), str, "a person's name")
        _typed(person.get("player"), bool, "player")
        _check_settings(fields, _typed(person.get("figures"), dict, "figures"))
        if person.get("post") != NO_POST:
            vacant.remove(_known(person.get("post"), vacant, "vacant post"))


def check_points(what: str, points: dict[str, Any]) -> None:
    """Check a ship's losses, or the yard's work on them."""
    for track, count in points.items():
        _whole(count, 0, _MOST, f"{quoted(track)} in her {what}")


def check_setup(rulebook: Rulebook, packed: dict[str, Any]) -> None:
    sides = _typed(packed.get("sides"), list, "sides")
    if len(sides) != 2:
        raise Refusal("it does not have two sides")
    for side in sides:
        _whole(len(_typed(side, list, "a side")), 0, MAX_SHIPS_A_SIDE, "the size of a side")
        for pick in side:
            match pick:
                case ["design" | "ship", int(row_id), str()]:
                    _whole(row_id, 0, 2**63 - 1, "a ship's id")
                case _:
                    raise Refusal(f"{quoted(pick)} is neither a ship nor a design")
    _whole(packed.get("runs"), 1, MAX_RUNS, "runs")
    if packed.get("seed", "") is not None:
        _whole(packed.get("seed"), 0, MAX_SEED, "seed")
    # An encounter has no ruleset of its own, and its ships may be gone.
    fields = [field for rules in rulebook.values() for field in rules.scenario_fields]
    _check_settings(fields, _typed(packed.get("scenario"), dict, "scenario"))


def check_terms(packed: dict[str, Any]) -> None:
    """Check what a table battle is fought under. The rest is checked when that battle is opened."""
    rules = stock_rulebook()[_known(packed.get("ruleset"), RULESETS, "ruleset")]
    _typed(packed.get("catalogue"), list, "catalogue")
    _check_settings(rules.scenario_fields, _typed(packed.get("scenario"), dict, "scenario"))


def _check_settings(fields: Iterable[Field], settings: dict[str, Any]) -> None:
    for key, value in settings.items():
        named = [field for field in fields if field.key == key]
        if not named:
            raise Refusal(f"there is no setting {quoted(key)}")
        if not (isinstance(value, Value) and any(_holds(field, value) for field in named)):
            raise Refusal(f"{key} cannot be {quoted(value)}")


@lru_cache(maxsize=4096, typed=True)
def _holds(field: Field, value: Value) -> bool:
    """Whether it is a value that the field gives, and not merely one that it would understand."""
    if field.kind is Kind.TEXT:
        return isinstance(value, str)
    try:
        return field.read(value) == value
    except Refusal:
        return False


def _known(value: object, known: Collection[str], what: str) -> str:
    if not (isinstance(value, str) and value in known):
        raise Refusal(f"there is no {what} {quoted(value)}")
    return value


def _typed(value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        found = "missing" if value is None else quoted(value)
        raise Refusal(f"{what} should be {_KINDS[kind]}, but is {found}")
    return value


def _whole(value: object, least: int, most: int, what: str) -> None:
    if not least <= _typed(value, int, what) <= most:
        raise Refusal(f"{what} should be from {least:,} to {most:,}, but is {quoted(value)}")
