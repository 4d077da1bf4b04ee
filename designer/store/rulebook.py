"""Building the rules in force from a campaign's stored catalogue entries."""

from collections.abc import Mapping
from dataclasses import replace

from designer.model.catalogue import Catalogue, Entry, Origin, Table
from designer.model.errors import Refusal
from designer.model.words import id_key
from designer.rules.homebrew import EntryKey, Homebrew
from designer.rules.registry import RULESETS, Rulebook, stock_rulebook


def rulebook_of(stored: Homebrew) -> Rulebook:
    """These entries, with whatever entries and fields the program has gained since.

    The rulesets are in the order in which they were stored, so a campaign's own comes first.
    """
    own: dict[tuple[str, str], dict[str, Entry]] = {}
    for key, entry in stored.items():
        own.setdefault((key.ruleset, key.table), {})[key.id] = entry
    rulebook = {}
    stored_first = [name for name, _ in own if name in RULESETS]
    for name in dict.fromkeys([*stored_first, *RULESETS]):
        ruleset, stock = RULESETS[name], stock_rulebook()[name].catalogue.tables
        tables = {
            table.key: _merged(stock[table.key], own.get((name, table.key), {}))
            for table in ruleset.about.tables
        }
        rulebook[name] = ruleset(Catalogue(tables))
    return rulebook


def checked_entry(key: EntryKey, entry: Entry) -> Entry:
    """The entry, with any field that it lacks. Its numbers will index compiled code's arrays."""
    stock = key.siblings(stock_rulebook())
    return entry if entry == stock.get(entry.id) else _completed(key.declared, stock, entry)


def _merged(stock: Mapping[str, Entry], own: dict[str, Entry]) -> dict[str, Entry]:
    # A new stock entry gives way to one of the user's whose id could not be told from its own.
    taken = {id_key(each) for each in own}
    kept = {each: e for each, e in stock.items() if each in own or id_key(each) not in taken}
    return kept | own


def _completed(table: Table, stock: Mapping[str, Entry], entry: Entry) -> Entry:
    if entry.id in stock:
        model, origins = stock[entry.id], stock[entry.id].origins
    else:
        # The user's own entry takes a new field from the stock entry that is most like it.
        model = max(stock.values(), key=lambda each: _likeness(each, entry))
        origins = dict.fromkeys(model.values, Origin.HOUSE)
    former = {field.key: field.formerly for field in table.fields if field.formerly is not None}
    try:
        values = table.read({**model.values, **former, **entry.values})
    except Refusal as refusal:
        raise Refusal(f"The campaign's rules for {entry.name} are not valid. {refusal}") from None
    return replace(entry, values=values, origins={**origins, **entry.origins})


def _likeness(one: Entry, other: Entry) -> int:
    return sum(other.values.get(key) == value for key, value in one.values.items())
