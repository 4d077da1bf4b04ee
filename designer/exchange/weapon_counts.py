"""Reading a weapon as people list it: "heavy-catapult", "2 heavy catapults", "Onager x3"."""

import re
from collections.abc import Mapping

from designer.exchange.punctuation import plain, plain_id
from designer.model.catalogue import Entry
from designer.model.design import MAX_MOUNTS
from designer.model.errors import Refusal
from designer.model.words import MAX_NAME, id_key, match_id, quoted
from designer.rules.homebrew import EMPTY

_COUNTED = (
    re.compile(r"(?P<count>\d+) ?[x×*] ?(?P<weapon>.+)", re.IGNORECASE),
    re.compile(r"(?P<count>\d+) +(?P<weapon>.+)"),
    re.compile(r"(?P<weapon>.+?) ?\(?[x×*] ?(?P<count>\d+)\)?", re.IGNORECASE),
    re.compile(r"(?P<weapon>.+?) ?\((?P<count>\d+)\)"),
)


def read_weapon(typed: str, weapons: Mapping[str, Entry]) -> tuple[int, str]:
    """How many there are, and the weapon's id or `EMPTY`."""
    if typed in weapons:
        return 1, typed
    whole = _named(typed, weapons)
    splits = [found for each in _COUNTED if (found := each.fullmatch(plain(typed)[:MAX_NAME]))]
    for split in splits:
        weapon, count = _named(split["weapon"], weapons), int(split["count"])
        # Spaces do not count in an id, so "1 6-inch" also spells the id 16-inch.
        if weapon and whole and split["weapon"][0].isdigit():
            raise Refusal(f'{quoted(typed)} is ambiguous. Write "{count}x {weapon}" or "{whole}".')
        if weapon and not whole:
            if not 1 <= count <= MAX_MOUNTS:
                raise Refusal(f"the count in {quoted(typed)} must be from 1 to {MAX_MOUNTS}.")
            return count, weapon
    unknown = splits[0]["weapon"] if splits else plain(typed)
    return 1, whole or match_id(unknown, (*weapons, EMPTY), "weapon")


def _named(typed: str, weapons: Mapping[str, Entry]) -> str | None:
    """The weapon with this id, or else the only one with this name. Either may be plural."""
    ids = {id_key(each): each for each in (*weapons, EMPTY)}
    key = id_key(plain_id(typed, weapons))
    for spelling in (key, key.removesuffix("s"), key.removesuffix("es"), key.removesuffix("e")):
        if spelling in ids:
            return ids[spelling]
        named = [each.id for each in weapons.values() if id_key(each.name) == spelling]
        if len(named) == 1:
            return named[0]
    return None
