"""Whether each weapon fits a design, and the figures that weapons can be sorted by."""

from collections.abc import Callable
from functools import partial

from designer.model.catalogue import WEAPONS
from designer.model.design import Design, Mount
from designer.model.fields import NUMBERS
from designer.rules.facets.fitting import Fitting
from designer.rules.interface import Ruleset
from designer.rules.layout import places_free

#: Gives a weapon's figure, by its id, or None if it has none.
Figure = Callable[[str], float | None]


def why_no_room(fitting: Fitting, design: Design, weapon: str) -> str:
    """Why no free place of hers will take the weapon, or "" if one will."""
    reason = "She has no free place."
    for position in fitting.places(design.hull):
        if places_free(fitting, design, position) <= 0:
            continue
        for settings in fitting.variants(design, position, weapon):
            refusal = fitting.refusal(design, Mount(weapon, position, 0, settings))
            if refusal is None:
                return ""
            reason = refusal
    return reason


def misfits(rules: Ruleset, design: Design) -> dict[str, str]:
    """The weapons that do not fit, each with the reason.

    On a full ship any weapon must replace another, so these are the ones that her hull never takes.
    """
    weapons = rules.catalogue.weapons
    for ship in (design, design.with_mounts(())):
        reasons = {each: why for each in weapons if (why := why_no_room(rules.fitting, ship, each))}
        if len(reasons) < len(weapons):
            break
    return reasons


def weapon_figures(rules: Ruleset, hull: str) -> dict[str, Figure]:
    """By heading: the damage that one does on this hull, and each number of the weapons' table."""
    table = next(each for each in rules.about.tables if each.key == WEAPONS)
    listed = {
        field.label: partial(_listed, rules, field.key)
        for field in table.fields
        if field.kind in NUMBERS and not field.optional
    }
    return {f"Damage a {rules.about.round_word}": partial(_best_damage, rules, hull), **listed}


def _listed(rules: Ruleset, key: str, weapon: str) -> float:
    return rules.catalogue.weapons[weapon].values.number(key)


def _best_damage(rules: Ruleset, hull: str, weapon: str) -> float | None:
    """One mount's mean damage at its best range, against a hull like her own."""
    position = next(iter(rules.fitting.places(hull)), None)
    if position is None:
        return None
    mount = Mount(weapon, position)
    ship, gunnery = Design("", rules.about.id, hull, mounts=(mount,)), rules.gunnery
    return round(max(gunnery.per_round(ship, mount, at, None) for at in gunnery.ranges(ship)), 2)
