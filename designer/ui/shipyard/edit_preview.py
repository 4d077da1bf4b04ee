"""What an edit would change, in a line."""

from designer.model.design import Design
from designer.model.words import signed
from designer.rules.interface import Ruleset
from designer.rules.summary import damage_curves, stat_values


def change_in_words(rules: Ruleset, before: Design, after: Design, target: Design | None) -> str:
    old, new = stat_values(rules, before), stat_values(rules, after)
    units = {"crew": "", "weight": " t", "cost": f" {rules.about.currency}"}
    parts = [
        f"{key} {signed(new[key] - old[key])}{unit}" for key, unit in units.items() if key in new
    ]
    return " · ".join([_damage_change(rules, before, after, target), *parts])


def _damage_change(rules: Ruleset, before: Design, after: Design, target: Design | None) -> str:
    """The greatest gain and the greatest loss, at whatever side and range they fall."""
    ranges = rules.gunnery.ranges(after)
    old, new = (damage_curves(rules, design, ranges, target) for design in (before, after))
    changes = [
        (now - then, side, distance)
        for side in new
        for distance, then, now in zip(
            ranges, old.get(side, [0] * len(ranges)), new[side], strict=True
        )
    ]
    telling = [each for each in changes if abs(each[0]) >= 0.005]
    telling.sort(key=lambda each: -abs(each[0]))
    gains, losses = ([each for each in telling if sign * each[0] > 0] for sign in (1, -1))
    parts = [
        f"{signed(change)} ({side.lower()}, range {distance})"
        for change, side, distance in gains[:1] + losses[:1]
    ]
    return f"Damage a {rules.about.round_word} {' and '.join(parts) or 'unchanged'}"
