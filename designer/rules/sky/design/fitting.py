"""What a Sky hull can carry."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import ClassVar

from designer.model.catalogue import Origin
from designer.model.design import AFT, FORE, PORT, STARBOARD, Design, Mount
from designer.model.findings import Gauge, Problem, Stat, Step, error, warning
from designer.model.values import NO_VALUES, Values
from designer.model.words import counted, sentence, spread
from designer.rules.edits import set_design_values
from designer.rules.facets.fitting import Fitting
from designer.rules.layout import lay_out, places_free, places_used
from designer.rules.naming import a_noun, mount_name
from designer.rules.sky.declaration import CREW_LEVELS, PROWS, SIZES
from designer.rules.sky.design import figures
from designer.rules.sky.design.ship import Craft, Emplacement
from designer.rules.sky.design.slots import a_hull, share_out, slot_counts, slots_taken

_PLACE_KEYS = {PORT: "side", STARBOARD: "side", FORE: "fore", AFT: "aft"}


class SkyFitting(Fitting):
    meanings: ClassVar[Mapping[str, str]] = {
        "Gunners": "Their level, which is added to the d20 to hit.",
        "AC": "Armour class: what an enemy's d20 + level must reach.",
        "Resistance": "It comes off the damage of each hit on her.",
        "Agility": "It is added to her d20 in a contest, such as a dog-tail.",
    }

    def places(self, hull: str) -> Mapping[str, int]:
        values = self.catalogue.hulls[hull].values
        counts = {facing: values.whole(f"{key}_places") for facing, key in _PLACE_KEYS.items()}
        return {facing: count for facing, count in counts.items() if count}

    def width(self, hull: str, weapon: str) -> int:
        return slots_taken(self.catalogue.hulls[hull], self.catalogue.weapons[weapon])[1]

    def refusal(self, design: Design, mount: Mount) -> str | None:
        craft = Craft(self.catalogue, design)
        if mount.position not in self.places(design.hull):
            return f"{sentence(self._no_such_facing(craft, mount.position))}."
        _, unslotted = share_out(self.catalogue, craft.entry, (*design.mounts, mount))
        return (
            unslotted.get(mount.id)
            or self._no_room(design, mount)
            or _too_many_below(craft, mount, len(craft.marked_below))
            or _no_pots(Emplacement(craft, mount))
        )

    def variants(self, design: Design, position: str, weapon: str) -> Iterable[Values]:
        takes_pots = self.catalogue.weapons[weapon].values.flag("takes_pots")
        return (NO_VALUES, Values(fire_pots=True)) if takes_pots else (NO_VALUES,)

    def problems(self, design: Design) -> list[Problem]:
        craft = Craft(self.catalogue, design)
        return [
            *self._mount_problems(craft),
            *_ship_problems(craft),
            *self.idle_key_warnings(design),
        ]

    def design_values(self, design: Design) -> Values:
        return Craft(self.catalogue, design).values.updated(dict.fromkeys(self.idle_keys(design)))

    def idle_keys(self, design: Design) -> Mapping[str, str]:
        idle: dict[str, str] = {}
        for part in Craft(self.catalogue, design).parts:
            shared = f"her {part.name} are one part, built as '{part.key}' says"
            idle |= {key: shared for job in part.jobs[1:] for key in (job, f"{job}_volatile")}
            if not part.hits:
                idle[f"{part.key}_volatile"] = f"her {part.name} cannot be hit"
        return idle

    def mount_values(self, design: Design, mount: Mount) -> Values:
        # An edit asks what the defaults would be for a mount that differs from the design's own.
        mounts = (mount if other.id == mount.id else other for other in design.mounts)
        gun = Emplacement(Craft(self.catalogue, design.with_mounts(mounts)), mount)
        # Pots that it cannot throw stay on show, so that they can be taken off.
        if gun.kind.flag("takes_pots") or gun.values.flag("fire_pots"):
            return gun.values
        return gun.values.updated({"fire_pots": None})

    def stats(self, design: Design) -> list[Stat]:
        return figures.ship_stats(Craft(self.catalogue, design))

    def gauges(self, design: Design) -> list[Gauge]:
        craft = Craft(self.catalogue, design)
        free, _ = share_out(self.catalogue, craft.entry, design.mounts)
        slots = [
            Gauge(f"{sentence(size)} slots", count - left, count)
            for size, count, left in zip(SIZES, slot_counts(craft.entry), free, strict=True)
            if count
        ]
        return [*slots, Gauge("Crew needed", craft.hull.whole("crew"), craft.hands)]

    def telling_figures(self, design: Design) -> dict[str, str]:
        texts = {stat.key: stat.text for stat in self.stats(design)}
        levels = (self.mount_values(design, mount).whole("crew_level") for mount in design.mounts)
        return {
            "Gunners": spread(levels),
            "AC": texts["armour_class"],
            "Resistance": texts["resistance"],
            "Agility": texts["agility"],
        }

    def mount_stats(self, design: Design, mount: Mount) -> list[Stat]:
        gun = Emplacement(Craft(self.catalogue, design), mount)
        return [_with_captains_relief(gun, stat) for stat in figures.mount_stats(gun)]

    def crew_qualities(self, design: Design) -> list[tuple[str, Design]]:
        one_crew = design.with_mounts(
            replace(mount, settings=mount.settings.updated({"crew_level": None}))
            for mount in design.mounts
        )
        return [
            (name, set_design_values(self, one_crew, {"crew_level": level}))
            for level, name in enumerate(CREW_LEVELS)
        ]

    def other_improvements(self, design: Design) -> list[tuple[str, Design]]:
        own = Craft(self.catalogue, design).prow.values.whole("multiplier")
        return [
            (a_noun(prow), set_design_values(self, design, {"prow": prow.id}))
            for prow in self.catalogue.tables[PROWS].values()
            if prow.values.whole("multiplier") > own
        ]

    def _no_such_facing(self, craft: Craft, position: str) -> str:
        facings = ", ".join(self.places(craft.design.hull))
        return f"{a_hull(craft.entry)} has no {position} hardpoints, only {facings}"

    def _no_room(self, design: Design, mount: Mount) -> str | None:
        needed = self.width(design.hull, mount.weapon)
        free = places_free(self, design, mount.position)
        if needed <= free:
            return None
        weapon = sentence(a_noun(self.catalogue.weapons[mount.weapon]))
        takes = "a hardpoint" if needed == 1 else "two hardpoints of one facing on this hull"
        left = f"only {free}" if free else "none"
        return f"{weapon} takes {takes}, but the {mount.position} facing has {left} free."

    def _mount_problems(self, craft: Craft) -> Iterator[Problem]:
        design = craft.design
        placements = lay_out(self, design)
        aboard = [placed.mount for placed in placements if placed.fits]
        _, unslotted = share_out(self.catalogue, craft.entry, aboard)
        marked = 0
        for placed in placements:
            mount = placed.mount
            name = mount_name(self.catalogue, design, mount)
            if not placed.fits:
                yield error(f"{name}, has no place: {self._why_no_place(craft, mount)}.", mount.id)
            elif mount.id in unslotted:
                yield error(f"{name}, has no slot. {unslotted[mount.id]}", mount.id)
            if reason := _too_many_below(craft, mount, marked):
                yield error(f"{name}, cannot cover below. {reason}", mount.id)
            gun = Emplacement(craft, mount)
            if reason := _no_pots(gun):
                yield error(f"{name}, has the wrong shot. {reason}", mount.id)
            if gun.values.flag("volatile") and not gun.build.values["hits"]:
                yield warning(f"{name}, cannot be hit, so 'volatile' has no effect.", mount.id)
            marked += bool(mount.settings.get("below"))

    def _why_no_place(self, craft: Craft, mount: Mount) -> str:
        places, facing = self.places(craft.design.hull), mount.position
        if facing not in places:
            return self._no_such_facing(craft, facing)
        used = counted(places_used(self, craft.design, facing), "hardpoint")
        return f"the {facing} weapons take {used}, and {a_hull(craft.entry)} has {places[facing]}"


def _with_captains_relief(gun: Emplacement, stat: Stat) -> Stat:
    if stat.key != "to_hit" or not (gun.by_captain and gun.craft.penalty):
        return stat
    relief = Step(f"+{gun.craft.penalty}: the captain fires it, not the crew", Origin.SOURCE)
    return replace(stat, working=(*stat.working[:-1], relief, stat.working[-1]))


def _too_many_below(craft: Craft, mount: Mount, already_marked: int) -> str | None:
    allowed = craft.hull.whole("cover_below")
    if not mount.settings.get("below") or already_marked < allowed:
        return None
    return f"{sentence(a_hull(craft.entry))} lets only {counted(allowed, 'weapon')} cover below."


def _no_pots(gun: Emplacement) -> str | None:
    if gun.values.flag("fire_pots") and not gun.has_pots:
        return f"{sentence(a_noun(gun.entry))} cannot throw fire pots."
    return None


def _ship_problems(craft: Craft) -> Iterator[Problem]:
    if craft.penalty:
        spared = any(gun.by_captain for gun in craft.emplacements)
        yield warning(
            f"She needs {counted(craft.hull.whole('crew'), 'hand')} and has {craft.hands}, so "
            f"her attacks and agility checks are at −{craft.penalty}"
            f"{', but for the weapons that her captain fires' if spared else ''}."
        )
