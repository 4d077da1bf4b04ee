"""A Sky design's figures, each with its working."""

from functools import partial

from designer.model.catalogue import Origin
from designer.model.design import Design
from designer.model.findings import Stat, Step, cite
from designer.model.words import counted, figure, sentence, signed
from designer.rules.common import YARD
from designer.rules.naming import noun
from designer.rules.skill import cost_with_skills, priced
from designer.rules.sky import mechanics
from designer.rules.sky.declaration import GENERAL, SIZES
from designer.rules.sky.design.crewing import SkyCrewing, gunner
from designer.rules.sky.design.ship import Craft, Emplacement, surcharge
from designer.rules.sky.design.slots import share_out, slot_counts, slots_in_words
from designer.rules.sky.gunnery import damage_a_hit, shortcut_a_hit
from designer.rules.working import merged


def ship_stats(craft: Craft) -> list[Stat]:
    resistance = cite(craft.entry, "resistance", "{} comes off the damage of each hit")
    prow = cite(craft.prow, "multiplier", "× {} in a ram")
    return [
        _listed(craft, "hull", "Hull", "hit_points", "{} hull points"),
        _listed(craft, "armour_class", "Armour class", "armour_class", "d20 + level must reach {}"),
        _whole("resistance", "Resistance", craft.hull.whole("resistance"), resistance, prow),
        _agility(craft),
        _initiative(craft),
        _pace(craft, "range", "Range change", "band"),
        _pace(craft, "altitude", "Climb or dive", "altitude"),
        _slots(craft),
        _crew(craft),
        _cost(craft),
    ]


def mount_stats(gun: Emplacement) -> list[Stat]:
    price = [cite(gun.entry, "price", "{} gp")]
    if gun.build.values["price_percent"]:
        price.append(cite(gun.build, "price_percent", "{}% more"))
    if gun.pot_price:
        price.append(cite(gun.entry, "pot_price", "{} gp for fire pots"))
    for_skill, skill_steps = priced(gun.craft.catalogue, [gunner(gun.mount)], "gp")
    cost = gun.price + for_skill
    reach = (
        cite(gun.entry, "reach", "{} range"),
        Step("And every nearer band", Origin.HOUSE),
        cite(gun.entry, "slot", "a {} slot"),
    )
    return [
        _to_hit(gun),
        _damage(gun),
        _mean_a_hit(gun),
        _shortcut(gun),
        Stat("reach", "Reach", gun.reach, gun.kind.text("reach"), reach),
        Stat("cost", "Cost", cost, f"{cost:,} gp", (*price, *skill_steps)),
    ]


def part_price(craft: Craft) -> int:
    """Of a plain part, which the hull's price includes."""
    percent = craft.catalogue.only(YARD).values.whole("part_percent")
    return craft.hull.whole("price") * percent // 100


def _whole(key: str, label: str, value: int, *working: Step) -> Stat:
    return Stat(key, label, value, figure(value), working)


def _listed(craft: Craft, key: str, label: str, field: str, template: str) -> Stat:
    return _whole(key, label, craft.hull.whole(field), cite(craft.entry, field, template))


def _penalty_steps(craft: Craft) -> list[Step]:
    return [Step(f"−{craft.penalty} for a short crew", Origin.SOURCE)] if craft.penalty else []


def _agility(craft: Craft) -> Stat:
    captain = craft.values.whole("captain_level")
    return _whole(
        "agility",
        "Agility",
        mechanics.agility(craft.hull.whole("armour_class"), captain, 1) - craft.penalty,
        cite(craft.entry, "armour_class", "armour class {}"),
        Step(f"+{captain}, her captain's level"),
        *_penalty_steps(craft),
        cite(craft.entry, "tail_rounds", "rounds to try a dog-tail: {}"),
    )


def _initiative(craft: Craft) -> Stat:
    captain, crew = craft.values.whole("captain_level"), craft.values.whole("crew_level")
    bonus = mechanics.initiative_bonus(captain, crew)
    working = (
        Step(f"The mean of captain's level {captain} and crew level {crew}", Origin.SOURCE),
        Step("Rounded down, and added to a d20", Origin.HOUSE),
    )
    return Stat("initiative", "Initiative", bonus, signed(bonus), working)


def _pace(craft: Craft, key: str, label: str, unit: str) -> Stat:
    rounds, steps = craft.hull.whole(f"{key}_rounds"), craft.hull.whole(f"{key}_steps")
    text = counted(rounds, "round")
    working = (cite(craft.entry, f"{key}_rounds", f"{text} to change {counted(steps, unit)}"),)
    shown = text if steps == 1 else f"{steps} in {text}"
    return Stat(f"{key}_rounds", label, rounds / steps, shown, working)


def _slots(craft: Craft) -> Stat:
    free, _ = share_out(craft.catalogue, craft.entry, craft.design.mounts)
    total = sum(slot_counts(craft.entry))
    left = ", ".join(f"{n} {size}" for n, size in zip(free, SIZES, strict=True) if n) or "none"
    working = (
        cite(craft.entry, "small_slots", slots_in_words(craft.entry)),
        Step("A lighter weapon may stand in a larger slot", Origin.HOUSE),
        Step(f"Free: {left}"),
        cite(craft.entry, "cover_below", "{} may cover below"),
    )
    return Stat("slots", "Slots used", total - sum(free), f"{total - sum(free)} / {total}", working)


def _crew(craft: Craft) -> Stat:
    crew, marines = craft.values.whole("crew"), craft.values.whole("marines")
    working = (
        cite(craft.entry, "crew", "needs {}"),
        Step(f"{crew} crew and {counted(marines, 'marine')}, besides her captain"),
        *_penalty_steps(craft),
        cite(craft.entry, "fire_team", "{} to a fire team"),
    )
    return Stat("crew", "Crew", craft.hands, f"{craft.hands}, needs {craft.hull['crew']}", working)


def _cost(craft: Craft) -> Stat:
    total = price = craft.hull.whole("price")
    steps = [cite(craft.entry, "price", "{} gp")]
    extras = [(entry, price, entry.name) for entry in (craft.material, craft.prow)]
    extras += [(p.build, part_price(craft), f"{p.build.name} {p.name}") for p in craft.parts]
    for entry, base, name in extras:
        if extra := surcharge(entry, base):
            total += extra
            steps.append(Step(f"{name}: {extra:,} gp", entry.origins["price_percent"]))
    total += sum(gun.price for gun in craft.emplacements)
    steps += merged(map(_price_step, craft.emplacements))
    skills = SkyCrewing(craft.catalogue).skills(craft.design)
    return cost_with_skills(craft.catalogue, total, steps, skills, "gp")


def _price_step(gun: Emplacement) -> Step:
    name = noun(gun.entry) if gun.build.id == "plain" else f"{gun.build.id} {noun(gun.entry)}"
    name += " with fire pots" * gun.has_pots
    return Step(f"{sentence(name)}: {gun.price:,} gp", gun.entry.origins["price"])


def _to_hit(gun: Emplacement) -> Stat:
    whose = "Its gunners'" if "crew_level" in gun.mount.settings else "The ship's crew"
    source = f"{gun.gunner.name}'s own" if gun.gunner else f"{whose} level"
    working = (
        Step(f"{source}, {gun.values['crew_level']}"),
        *_penalty_steps(gun.craft),
        Step("Added to a d20, to reach the target's armour class", Origin.HOUSE),
    )
    return Stat("to_hit", "To hit", gun.bonus, signed(gun.bonus), working)


def _damage(gun: Emplacement) -> Stat:
    general = gun.craft.catalogue.only(GENERAL)
    a_die = signed(-general.values.whole("pot_penalty"))
    working = (
        cite(gun.entry, "damage", "{}"),
        cite(general, "pot_penalty", f"fire pots do fire damage at {a_die} a die")
        if gun.has_pots
        else cite(gun.entry, "damage_type", "{} damage"),
    )
    return Stat("damage", "Damage", gun.damage.mean, f"{gun.damage} {gun.damage_type}", working)


def _resistance_met(gun: Emplacement, target: Design | None) -> tuple[int, Step]:
    hull = gun.craft.catalogue.hulls[(target or gun.craft.design).hull]
    step = cite(hull, "resistance", "against resistance {}")
    whose = f"that of {target.name}" if target else "like her own"
    return hull.values.whole("resistance"), Step(f"{step.text}, {whose}", step.origin)


def _mean_a_hit(gun: Emplacement, target: Design | None = None) -> Stat:
    resistance, met = _resistance_met(gun, target)
    mean = damage_a_hit(gun.damage, resistance)
    working = (met, Step(f"The mean over every roll of {gun.damage}, none below 0; no criticals"))
    again = partial(_mean_a_hit, gun)
    return Stat("damage_a_hit", "Mean a hit", mean, figure(mean), working, again)


def _shortcut(gun: Emplacement, target: Design | None = None) -> Stat:
    resistance, met = _resistance_met(gun, target)
    rough = shortcut_a_hit(gun.damage, resistance)
    working = (
        met,
        Step(
            f"The text's shortcut: the average, {figure(gun.damage.mean)}, less resistance",
            Origin.SOURCE,
        ),
        Step("It runs low when a roll can fall short of the resistance"),
    )
    again = partial(_shortcut, gun)
    return Stat("shortcut_a_hit", "Rough mean", rough, figure(rough), working, again)
