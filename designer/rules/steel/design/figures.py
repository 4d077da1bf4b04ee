"""A Steel design's stat card, each figure with its working."""

from designer.model.catalogue import Catalogue, Entry, Origin
from designer.model.design import AFT, CENTRE, FORE, PORT, STARBOARD, Design, Mount
from designer.model.findings import Stat, Step, cite
from designer.model.words import counted
from designer.rules.skill import Skill, cost_with_skills
from designer.rules.steel import mechanics
from designer.rules.steel.declaration import ARMOURS, BANDS, STEEL
from designer.rules.steel.design.crewing import SteelCrewing
from designer.rules.steel.design.ship import (
    Profile,
    band_spans,
    bore,
    crew_of,
    profile_of,
    profiles,
)

#: For each position, its arcs on the card and in full.
_ARC_WORDS = {
    FORE: ("Front/side", "the front arc and both broadsides"),
    AFT: ("Rear/side", "the rear arc and both broadsides"),
    CENTRE: ("Broadside", "both broadsides"),
    PORT: ("Port", "the port broadside"),
    STARBOARD: ("Starboard", "the starboard broadside"),
}


def dice_text(dice: int) -> str:
    return counted(dice, "die", "dice")


def stat_card(catalogue: Catalogue, design: Design) -> list[Stat]:
    hull, crew = catalogue.hulls[design.hull], crew_of(catalogue, design)
    armament = profiles(catalogue, design)
    bought = [(1, hull), *((profile.guns, profile.entry) for profile in armament)]
    modifiers = (
        Step("1 more at extreme range, and 1 more through smoke", Origin.HOUSE),
        Step("1 less at short range, and 1 less if she is dead in the water", Origin.HOUSE),
    )
    return [
        _quoted(hull, "hull", "Hull", "{}", "{} hull points", field="hull_points"),
        _quoted(
            hull, "target_score", "Target score", "{}+", "hit on a d6 of {} or more", modifiers
        ),
        *(_armour_stat(hull, key, band) for key, band in zip(ARMOURS, BANDS, strict=True)),
        _quoted(hull, "speed", "Speed", "{} cm", "{} cm a turn"),
        *(_profile_stat(profile, crew) for profile in armament),
        _crew_stat(hull, crew),
        _cost_stat(catalogue, bought, SteelCrewing(catalogue).skills(design)),
    ]


def mount_stats(catalogue: Catalogue, design: Design, mount: Mount) -> list[Stat]:
    profile = profile_of(catalogue, design, mount)
    gun, dice = profile.entry, profile.dice_of(mount)
    text = str(dice) if dice == profile.dice else f"{dice} of the battery's {profile.dice}"
    working = (
        *_dice_steps(profile, crew_of(catalogue, design)),
        Step(f"This mount has {profile.mounts[mount.id]} of the guns, and {dice} of the dice"),
    )
    return [
        Stat("dice", "Dice", dice, text, working),
        _quoted(gun, "ap", "AP", "{}", "AP (armour piercing) {}"),
        _quoted(gun, "damage", "Damage", "{}", "{} damage a hit"),
        _quoted(gun, "reach", "Reach", "{} cm", "reaches {} cm", (_bands_step(gun),)),
        _cost_stat(catalogue, [(profile.mounts[mount.id], gun)], []),
    ]


def _quoted(
    entry: Entry,
    key: str,
    label: str,
    text: str,
    citation: str,
    more: tuple[Step, ...] = (),
    field: str = "",
) -> Stat:
    """A figure that comes straight from the catalogue."""
    value = entry.values.whole(field or key)
    return Stat(key, label, value, text.format(value), (cite(entry, field or key, citation), *more))


def _armour_stat(hull: Entry, key: str, band: str) -> Stat:
    rule = (
        Step(f"Met at the gun's {band} range", Origin.HOUSE),
        Step(
            "Each point of damage is saved if d6 + armour reaches the AP, or on a 6", Origin.SOURCE
        ),
    )
    name = ARMOURS[key]
    return _quoted(hull, key, f"{name.capitalize()} armour", "{}", f"{name} armour {{}}", rule)


def _profile_stat(profile: Profile, crew: Entry) -> Stat:
    gun, (arcs, arcs_in_full) = profile.entry, _ARC_WORDS[profile.position]
    values = gun.values
    text = (
        f"{dice_text(profile.dice)}, AP {values['ap']}, damage {values['damage']}, "
        f"{values['reach']} cm"
    )
    working = (
        Step(f"{counted(profile.guns, 'gun')}, firing into {arcs_in_full}"),
        *_dice_steps(profile, crew),
        cite(gun, "ap", "AP {}"),
        cite(gun, "damage", "{} damage a hit"),
        cite(gun, "reach", "reaches {} cm"),
        _bands_step(gun),
    )
    return Stat(f"{profile.position}_{gun.id}", f"{arcs} {bore(gun)}", profile.dice, text, working)


def _dice_steps(profile: Profile, crew: Entry) -> list[Step]:
    steps = [cite(profile.entry, "rate", f"{profile.guns} in the profile × {{}} a gun")]
    if profile.crew_percent != 100:
        steps.append(cite(crew, "rate_percent", "{}% of the usual rate of fire"))
    ranging = mechanics.salvo_dice(profile.dice, False)
    return [
        *steps,
        Step(f"Rounded up, {dice_text(profile.dice)}", Origin.HOUSE),
        Step(f"Half as many, {ranging}, until she has found the range", Origin.SOURCE),
    ]


def _bands_step(gun: Entry) -> Step:
    ends = (f"{band} to {end}" for band, (_, end) in zip(BANDS, band_spans(gun), strict=True))
    return Step(f"Range is {', '.join(ends)} cm", Origin.HOUSE)


def _crew_stat(hull: Entry, crew: Entry) -> Stat:
    hands = hull.values.whole("crew")
    working = (
        cite(hull, "crew", "{} hands"),
        cite(hull, "parties", "crew parties {}"),
        cite(crew, "rate_percent", "{}% of the usual rate of fire"),
        cite(crew, "repair_need", "damage control succeeds on a d6 of {} or more"),
    )
    return Stat("crew", "Crew", hands, f"{hands:,}, {crew.name.lower()}", working)


def _cost_stat(catalogue: Catalogue, items: list[tuple[int, Entry]], skills: list[Skill]) -> Stat:
    total = sum(count * entry.values.whole("price") for count, entry in items)
    working = tuple(
        cite(entry, "price", f"{f'{count} × ' if count > 1 else ''}{{}} {STEEL.currency}")
        for count, entry in items
    )
    return cost_with_skills(catalogue, total, working, skills, STEEL.currency)
