"""A design that shows off one hull or one weapon."""

from contextlib import suppress

from designer.model.catalogue import HULLS, WEAPONS
from designer.model.design import Design
from designer.model.errors import Refusal
from designer.rules import edits
from designer.rules.homebrew import EntryKey
from designer.rules.interface import Ruleset

PICTURED = (HULLS, WEAPONS)


def preview_design(rules: Ruleset, key: EntryKey) -> tuple[Design | None, str]:
    """A design that shows the entry, and a caption.

    A weapon goes on the first hull that takes it.
    """
    if key.table == HULLS:
        places = rules.fitting.places(key.id)
        listed = ", ".join(f"{count} {position}" for position, count in places.items() if count)
        caption = f"{rules.about.place_word.capitalize()}s: {listed or 'none'}."
        return Design("", key.ruleset, key.id), caption
    for hull in rules.catalogue.hulls.values():
        for position in rules.fitting.places(hull.id):
            with suppress(Refusal):
                bare = Design("", key.ruleset, hull.id)
                armed = edits.place(rules.fitting, bare, key.id, position, 0)
                return armed, f"{rules.looks.blurb(key.id)}\nHull shown: {hull.name}"
    return None, rules.looks.blurb(key.id)
