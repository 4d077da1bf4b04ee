"""Sharing a hull's slots, which have sizes, among her weapons."""

from collections.abc import Iterable

from designer.model.catalogue import Catalogue, Entry
from designer.model.design import Mount
from designer.model.words import counted, sentence
from designer.rules.naming import a_noun
from designer.rules.sky.declaration import SIZES


def slot_counts(hull: Entry) -> list[int]:
    return [hull.values.whole(f"{size}_slots") for size in SIZES]


def largest_size(hull: Entry) -> int:
    return max(size for size, count in enumerate(slot_counts(hull)) if count)


def slots_taken(hull: Entry, weapon: Entry) -> tuple[int, int]:
    """The least size of slot that the weapon needs on this hull, and how many of them."""
    size = SIZES.index(weapon.values.text("slot"))
    paired = hull.values.flag("pairs") and size == largest_size(hull) + 1
    return (size - 1, 2) if paired else (size, 1)


def slots_in_words(hull: Entry) -> str:
    """A hull's slots, such as "2 small or 1 medium"."""
    counts, largest = slot_counts(hull), largest_size(hull)
    text = ", ".join(f"{count} {SIZES[size]}" for size, count in enumerate(counts) if count)
    if hull.values.flag("pairs") and largest + 1 < len(SIZES):
        text += f" or {counts[largest] // 2} {SIZES[largest + 1]}"
    return text


def share_out(
    catalogue: Catalogue, hull: Entry, mounts: Iterable[Mount]
) -> tuple[list[int], dict[str, str]]:
    """The slots left free, by size, and by mount id why a weapon got none.

    Each takes the smallest slot that will do, which never shuts out one that could have fitted.
    """
    free, reasons = slot_counts(hull), {}
    for mount in mounts:
        weapon = catalogue.weapons[mount.weapon]
        least, count = slots_taken(hull, weapon)
        size = next((size for size in range(least, len(SIZES)) if free[size] >= count), None)
        if size is None:
            reasons[mount.id] = _why_not(hull, weapon)
        else:
            free[size] -= count
    return free, reasons


def _why_not(hull: Entry, weapon: Entry) -> str:
    least, count = slots_taken(hull, weapon)
    need = f"a {SIZES[least]} slot" if count == 1 else f"two {SIZES[least]} slots"
    opening = f"{sentence(a_noun(weapon))} needs {need}"
    big_enough = sum(slot_counts(hull)[least:])
    if not big_enough:
        return f"{opening}, but {a_hull(hull)} has only {slots_in_words(hull)}."
    state = "is taken" if big_enough == 1 else "are taken" if count == 1 else "are not both free"
    return f"{opening}, but her {counted(big_enough, 'slot')} of that size or more {state}."


def a_hull(hull: Entry) -> str:
    return f"{a_noun(hull)} hull"
