"""What a Steel hull can carry."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from designer.model.design import AFT, CENTRE, FORE, PORT, STARBOARD, Design, Mount
from designer.model.findings import Gauge, Problem, Stat, cite, error, warning
from designer.model.values import NO_VALUES, Values
from designer.model.words import counted, figure, sentence
from designer.rules.edits import set_design_values
from designer.rules.facets.fitting import Fitting
from designer.rules.naming import a_noun, mount_name
from designer.rules.orders import idle_orders
from designer.rules.steel.declaration import ARMOURS_MET, CREWS, LIMITS_OF
from designer.rules.steel.design import figures
from designer.rules.steel.design.ship import calibre, design_values, guns_in, limits, named_armour
from designer.rules.steel.mechanics import BY_RANGE

_WHERE = {
    FORE: "forward",
    AFT: "aft",
    CENTRE: "amidships",
    PORT: "to port",
    STARBOARD: "to starboard",
}
#: No real turret held more, so no more are offered unless the hull's own share is larger.
_LARGEST_TURRET = 4


class SteelFitting(Fitting):
    meanings: ClassVar[Mapping[str, str]] = {
        "Skill": "The quality of her crew.",
        "Hit on": "What an enemy's d6 must show to hit her.",
        "Belt": "The armour that a shell meets at medium range.",
        "Deck": "The armour that a shell meets at extreme range.",
        "Speed": "The most that she steams in a turn.",
    }

    def places(self, hull: str) -> Mapping[str, int]:
        counts = {position: limits(self.catalogue, hull, position).mounts for position in LIMITS_OF}
        return {position: count for position, count in counts.items() if count}

    def width(self, hull: str, weapon: str) -> int:
        return 1

    def refusal(self, design: Design, mount: Mount) -> str | None:
        reason = self._objection(design, mount, design.at(mount.position))
        return f"{sentence(reason)}." if reason else None

    def variants(self, design: Design, position: str, weapon: str) -> Iterable[Values]:
        allowed = limits(self.catalogue, design.hull, position)
        spare = allowed.guns - self._guns(design, design.at(position))
        most = min(spare, max(_LARGEST_TURRET, allowed.usual_guns))
        others = [Values(guns=guns) for guns in range(most, 0, -1) if guns != allowed.usual_guns]
        return [NO_VALUES, *others] if allowed.usual_guns <= spare or not others else others

    def problems(self, design: Design) -> list[Problem]:
        return [
            *self._mount_problems(design),
            *self._ship_problems(design),
            *self.idle_key_warnings(design),
        ]

    def design_values(self, design: Design) -> Values:
        return design_values(design).updated(dict.fromkeys(self.idle_keys(design)))

    def idle_keys(self, design: Design) -> Mapping[str, str]:
        return idle_orders(design_values(design))

    def mount_values(self, design: Design, mount: Mount) -> Values:
        return Values(guns=guns_in(self.catalogue, design, mount))

    def stats(self, design: Design) -> list[Stat]:
        return figures.stat_card(self.catalogue, design)

    def gauges(self, design: Design) -> list[Gauge]:
        return [
            Gauge(
                f"{sentence(position)} guns",
                self._guns(design, design.at(position)),
                limits(self.catalogue, design.hull, position).guns,
            )
            for position in self.places(design.hull)
        ]

    def telling_figures(self, design: Design) -> dict[str, str]:
        texts = {stat.key: stat.text for stat in self.stats(design)}
        crew = self.catalogue.tables[CREWS][design_values(design).text("crew_quality")]
        return {
            "Skill": crew.name,
            "Hit on": texts["target_score"],
            "Belt": texts["belt"],
            "Deck": texts["deck"],
            "Speed": texts["speed"],
        }

    def mount_stats(self, design: Design, mount: Mount) -> list[Stat]:
        stats = figures.mount_stats(self.catalogue, design, mount)
        gun = self.catalogue.weapons[mount.weapon]
        if named_armour(gun) == BY_RANGE:
            return stats
        met = ARMOURS_MET[gun.values.text("armour")].lower()
        working = (cite(gun, "armour", f"meets {met} armour at every range"),)
        return [*stats[:-1], Stat("armour", "Armour met", None, met, working), stats[-1]]

    def crew_qualities(self, design: Design) -> list[tuple[str, Design]]:
        return [
            (crew.name.lower(), set_design_values(self, design, {"crew_quality": crew.id}))
            for crew in self.catalogue.tables[CREWS].values()
        ]

    def _guns(self, design: Design, mounts: Iterable[Mount]) -> int:
        return sum(guns_in(self.catalogue, design, mount) for mount in mounts)

    def _objection(self, design: Design, mount: Mount, others: tuple[Mount, ...]) -> str | None:
        """Why the mount cannot stand in its position beside these others."""
        allowed, where = limits(self.catalogue, design.hull, mount.position), _WHERE[mount.position]
        hull = a_noun(self.catalogue.hulls[design.hull])
        weapon = self.catalogue.weapons[mount.weapon]
        if not allowed.mounts:
            return f"{hull} has no mounting {where}"
        if calibre(weapon) > allowed.calibre:
            most = counted(allowed.calibre, "inch", "inches")
            return f"{hull} takes guns of up to {most} {where}, not {figure(calibre(weapon))}"
        if len(others) >= allowed.mounts:
            return f"{hull} has only {counted(allowed.mounts, 'mounting')} {where}"
        total = self._guns(design, (*others, mount))
        if total > allowed.guns:
            return f"{hull} takes {counted(allowed.guns, 'gun')} {where}, and this makes {total}"
        return None

    def _mount_problems(self, design: Design) -> Iterator[Problem]:
        for position in LIMITS_OF:
            mounts = design.at(position)
            for number, mount in enumerate(mounts):
                if reason := self._objection(design, mount, mounts[:number]):
                    name = mount_name(self.catalogue, design, mount)
                    yield error(f"{name}, does not fit: {reason}.", mount.id)

    def _ship_problems(self, design: Design) -> Iterator[Problem]:
        if not design.mounts:
            yield warning("She has no guns, so she is beaten in the first turn of any fight.")
            return
        values = design_values(design)
        reach = max(self.catalogue.weapons[m.weapon].values.whole("reach") for m in design.mounts)
        if values["orders"] == "range" and values.whole("fight_range") > reach:
            yield warning(
                f"She is ordered to fight at {values['fight_range']} cm, "
                f"and her guns reach only {reach} cm."
            )
