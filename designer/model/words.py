"""Matching the ids that people type, and wording the answers."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping

from designer.model.errors import Refusal

MAX_NAME = 120
_MOST_OFFERED = 14
_MOST_NAMED = 8


def id_key(text: str) -> str:
    """The form in which ids are compared: no case, spaces, hyphens or underscores."""
    return re.sub(r"[\s_]|(?<=\w)-", "", unicodedata.normalize("NFKC", text).strip().casefold())


def match_id(typed: str, known: Iterable[str], what: str) -> str:
    """The known id that `typed` means, or a refusal that offers the nearest one."""
    by_key = {id_key(name): name for name in known}
    key = id_key(typed)
    if key in by_key:
        return by_key[key]
    raise Refusal(f"Unknown {what} {quoted(typed)}.{_hint(key[:MAX_NAME], by_key)}")


def _hint(key: str, by_key: Mapping[str, str]) -> str:
    """The nearest id; and all of them, if they are few and that one is no likely meaning."""
    nearest = difflib.get_close_matches(key, by_key, n=1, cutoff=0)
    if not nearest:
        return ""
    hint = f" The nearest known one is '{by_key[nearest[0]]}'."
    if len(by_key) > _MOST_OFFERED or difflib.get_close_matches(key, nearest):
        return hint
    return f"{hint} Choose from {', '.join(map(quoted, by_key.values()))}."


def quoted(value: object) -> str:
    """A value as a message shows it, cut short if it would flood the screen."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}…"


def clean_name(typed: str, what: str = "name") -> str:
    name = typed.strip()
    if not name:
        raise Refusal(f"The {what} cannot be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"The {what} is longer than {MAX_NAME} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refusal(f"The {what} {quoted(name)} must be one line of plain text.")
    return name


def unused_name(name: str, taken: Iterable[str]) -> str:
    """`name` itself, or if it is taken the next free number: Gunboat 2, then Gunboat 3."""
    folded = {other.casefold() for other in taken}
    stem, digits = name, "1"
    # A long number is a year or a type, unless it is seen to count copies of another name.
    if (numbered := re.fullmatch(r"(.+) ([0-9]{1,5})", name)) and (
        len(numbered[2]) <= 3 or numbered[1].casefold() in folded
    ):
        stem, digits = numbered.groups()
    candidate, number = name, int(digits)
    while candidate.casefold() in folded:
        number += 1
        candidate = f"{stem[: MAX_NAME - 7]} {number:0{len(digits)}}"
    return candidate


def slug(name: str) -> str:
    """A name made safe to use as an id or a file name."""
    return re.sub(r"[\W_]+", "-", name.casefold())[:60].strip("-") or "unnamed"


def counted(number: float, one: str, many: str = "") -> str:
    return f"{figure(number)} {one if number == 1 else many or one + 's'}"


def figure(number: float) -> str:
    """A number with thousands marked and at most two decimals."""
    if isinstance(number, int):
        return f"{number:,}"
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def signed(number: float) -> str:
    return f"{'−' if number < 0 else '+'}{figure(abs(number))}"


def sentence(text: str) -> str:
    """The text with a capital, and the rest of its letters left alone."""
    return text[:1].upper() + text[1:]


def spread(numbers: Iterable[int]) -> str:
    """The least and the greatest, as "13 to 16"; one number if they are alike; a dash for none."""
    ordered = sorted(numbers)
    return " to ".join(map(str, dict.fromkeys(ordered[:1] + ordered[-1:]))) or "–"


def names_in_words(names: Iterable[str]) -> str:
    """Names in a sentence, as "Mirelle, Odo and Pip". A long list ends "and 12 more"."""
    said = list(names)
    if len(said) > _MOST_NAMED:
        said[_MOST_NAMED - 1 :] = [f"{len(said) - _MOST_NAMED + 1:,} more"]
    return " and ".join(filter(None, (", ".join(said[:-1]), *said[-1:])))
