"""Exact damage by range, as a plot's data."""

from collections.abc import Sequence
from dataclasses import replace

from designer.model.design import Design, Mount
from designer.model.values import Value
from designer.rules.interface import Ruleset
from designer.rules.summary import damage_curves
from designer.ui.kit.plots.series import PlotData, Series

_SIDE_COLOURS = {"Port": "port", "Starboard": "starboard"}
#: So that a line of hands felled has the same colour in her plot and in her opponent's.
_HANDS_COLOURS = {"Port": "caution", "Starboard": "text", "Port or starboard": "caution"}


def damage_by_side(rules: Ruleset, design: Design, target: Design | None) -> PlotData:
    ranges = rules.gunnery.ranges(design)
    series = _lines(ranges, damage_curves(rules, design, ranges, target))
    felled = [rules.gunnery.hands_felled(design, distance) for distance in ranges]
    if not felled[0]:
        return _damage_plot(rules, series, target)
    hands = {who: [at[who] for at in felled] for who in felled[0]}
    series += [
        replace(
            line, name=f"{line.name}, hands felled", colour=_HANDS_COLOURS.get(line.name, "faint")
        )
        for line in _lines(ranges, hands)
    ]
    return _damage_plot(rules, series, target, "Damage, hands")


def damage_of_mount(
    rules: Ruleset, design: Design, mount: Mount, target: Design | None
) -> PlotData:
    ranges = rules.gunnery.ranges(design)
    curve = [rules.gunnery.per_round(design, mount, distance, target) for distance in ranges]
    name = rules.catalogue.weapons[mount.weapon].name
    return _damage_plot(rules, [Series(name, ranges, curve)], target)


def damage_by_design(
    rules: Ruleset, named: Sequence[tuple[str, Design]], target: Design
) -> PlotData:
    """Each design's stronger side at each range, against one target."""
    ranges = max((rules.gunnery.ranges(design) for _, design in named), key=len)
    series = []
    for name, design in named:
        curves = damage_curves(rules, design, ranges, target).values()
        series.append(
            Series(name, ranges, [max(at) for at in zip([0.0] * len(ranges), *curves, strict=True)])
        )
    return _damage_plot(rules, series, target)


def _lines(ranges: Sequence[Value], curves: dict[str, list[float]]) -> list[Series]:
    """One line for each curve. Sides that fire alike share one, since one would hide the other."""
    sides: dict[tuple[float, ...], list[str]] = {}
    for side, curve in curves.items():
        sides.setdefault(tuple(round(each, 9) for each in curve), []).append(side)
    lines = []
    for first, *others in sides.values():
        name = " or ".join([first, *map(str.lower, others)])
        lines.append(Series(name, ranges, curves[first], colour=_SIDE_COLOURS.get(name, "")))
    return lines


def against(target: Design | None) -> str:
    return f"against {target.name if target else 'her own twin'}"


def _damage_plot(
    rules: Ruleset, series: list[Series], target: Design | None, measure: str = "Damage"
) -> PlotData:
    axes = rules.about.range_field.label, f"{measure} a {rules.about.round_word}"
    return PlotData(*axes, series, condition=against(target))
