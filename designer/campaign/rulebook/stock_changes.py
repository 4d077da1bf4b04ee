"""Where a campaign's entries differ from this version's stock ones, and taking those instead."""

from collections.abc import Iterable
from typing import NamedTuple

from designer.exchange.incoming import Incoming
from designer.exchange.rule_tables.headings import NAME
from designer.model.catalogue import Entry, Origin
from designer.model.errors import Refusal
from designer.model.fields import Field
from designer.model.values import Value
from designer.rules.homebrew import EntryKey, homebrew_in, revised
from designer.rules.registry import Rulebook


class Difference(NamedTuple):
    key: EntryKey
    #: The entry's, in the campaign.
    name: str
    field: Field
    ours: Value
    stock: Value
    #: Whether the user set it. If not, it is the stock value of an earlier version.
    own: bool

    @property
    def why(self) -> str:
        return "You set it" if self.own else "The stock number is newer"


def differences_from_stock(rulebook: Rulebook) -> list[Difference]:
    found = []
    for key, entry in homebrew_in(rulebook).items():
        if stock := key.stock:
            ours, theirs = _cells(entry), _cells(stock)
            for field in (NAME, *key.declared.fields):
                if ours[field.key] != theirs[field.key]:
                    own = entry.origins.get(field.key, Origin.OWN) is Origin.OWN
                    values = ours[field.key], theirs[field.key]
                    found.append(Difference(key, entry.name, field, *values, own))
    return found


def taking_stock(rulebook: Rulebook, taken: Iterable[Difference]) -> Incoming:
    """The entries with these values set to the stock ones, ready to import."""
    changes: dict[EntryKey, dict[str, Value]] = {}
    for each in taken:
        changes.setdefault(each.key, {})[each.field.key] = each.stock
    entries = {}
    for key, values in changes.items():
        old = key.siblings(rulebook)[key.id]
        try:
            entries[key] = revised(key, old, str(values.pop(NAME.key, old.name)), values)
        except Refusal as refusal:
            raise Refusal(
                f"{old.name} would be unsound with only some of its stock numbers. "
                f"{key.declared.with_label(str(refusal))}"
            ) from None
    return Incoming("the stock rules", entries)


def _cells(entry: Entry) -> dict[str, Value]:
    return {NAME.key: entry.name, **entry.values}
