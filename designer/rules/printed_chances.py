"""How to draw evenly with real dice, in words, for what a scenario leaves to chance."""

from collections.abc import Sequence
from itertools import product

from designer.model.fields import CHANCE
from designer.model.values import Values
from designer.rules.common import CHANCE_ROUNDS

_DICE = (4, 6, 8, 10, 12, 20)


def even_roll(least: int, most: int) -> str:
    """A roll that gives each of these whole numbers alike, such as "d20 + 1, again if over 14"."""
    count = most - least + 1
    if count <= _DICE[-1]:
        faces = next(die for die in _DICE if die >= count)
        dice, lowest = f"d{faces}", 1
    else:
        faces, units, tens = min((a * b, a, b) for a, b in product(_DICE, _DICE) if a * b >= count)
        dice, lowest = f"{units} × d{tens} + d{units}", units + 1
    shift = least - lowest
    added = f" {'−' if shift < 0 else '+'} {abs(shift)}" if shift else ""
    return f"{dice}{added}{f', again if over {most}' if faces > count else ''}"


def lot(options: Sequence[str]) -> str:
    """A roll that picks among choices, such as "d6: 1–2 low, 3–4 middle, 5–6 high"."""
    die = next(die for die in _DICE if die % len(options) == 0)
    each = die // len(options)
    spans = (f"{n + 1}–{n + each}" if each > 1 else f"{n + 1}" for n in range(0, die, each))
    return f"d{die}: " + ", ".join(f"{a} {b}" for a, b in zip(spans, options, strict=True))


def by_chance(scenario: Values, *keys: str) -> bool:
    """Whether any of these is left to chance."""
    return any(scenario.get(key) == CHANCE for key in keys)


#: How the referee judges a fight that ends with an escape.
QUITTING_IN_WORDS = (
    "A side that quits the field is beaten if it has lost more ships, and otherwise draws. "
)


def limit_in_words(scenario: Values, round_word: str) -> str:
    rolled = f", which is {even_roll(*CHANCE_ROUNDS)}" if by_chance(scenario, "rounds") else ""
    return f"It is a draw at the {round_word} limit{rolled}."
