"""The entries of the two damage tables, and what each does in words."""

from designer.model.catalogue import Catalogue, Entry
from designer.model.words import counted
from designer.rules.steel.declaration import COMPONENTS, NON_PENETRATING
from designer.rules.steel.mechanics import LEAST_COMPONENT, WORST_COMPONENT

ROLLS = {COMPONENTS: range(LEAST_COMPONENT, WORST_COMPONENT + 1), NON_PENETRATING: range(1, 7)}


def entries_by_roll(catalogue: Catalogue, table: str) -> dict[int, Entry]:
    return {roll: catalogue.tables[table][f"roll-{roll}"] for roll in ROLLS[table]}


def effects_in_words(entry: Entry) -> str:
    """What an entry does, such as "−1 hull, −1 engines, dead in the water"."""
    amount = entry.values.whole
    phrases = {
        "hull": f"−{amount('hull')} hull",
        "damage_again": "the salvo's damage again",
        "main_mounts": f"{counted(amount('main_mounts'), 'main mount')} wrecked",
        "light_guns": f"{counted(amount('light_guns'), 'light gun')} wrecked",
        "engines": f"−{amount('engines')} engines",
        "stops": "dead in the water",
        "steering": f"−{amount('steering')} steering",
        "fire_control": f"−{amount('fire_control')} fire control",
        "loses_range": "loses the range",
        "fires": counted(amount("fires"), "fire"),
        "parties": f"−{counted(amount('parties'), 'crew party', 'crew parties')}",
    }
    return ", ".join(text for key, text in phrases.items() if amount(key)) or "no effect"
