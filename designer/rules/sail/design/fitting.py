"""What a Sail hull can carry."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from designer.model.design import AFT, FORE, Design, Mount
from designer.model.findings import Gauge, Problem, Stat, error, warning
from designer.model.values import Values
from designer.model.words import counted, figure, sentence, spread
from designer.rules.edits import OPPOSITE, set_mount_values
from designer.rules.facets.fitting import Fitting
from designer.rules.layout import lay_out, places_free, places_used
from designer.rules.naming import a_noun, mount_name
from designer.rules.orders import idle_orders
from designer.rules.sail.design import crew_figures, figures
from designer.rules.sail.design.marines import marines_of
from designer.rules.sail.design.ship import Emplacement, design_values, hardpoints, manned
from designer.rules.sail.mechanics import CANNOT_LOAD

#: Name, THAC0 and skill.
QUALITIES = (
    ("raw", 20, False),
    ("green", 18, True),
    ("trained", 16, True),
    ("veteran", 13, True),
    ("elite", 10, True),
)
_ENDS = {FORE: "bow", AFT: "stern"}


def _mounts_only(places: Mapping[str, int]) -> str:
    ends = [f"at the {name}" for end, name in _ENDS.items() if end in places]
    return f"engines mount only {' and '.join(['to port and starboard', *ends])}"


def _allowance(places: Mapping[str, int], position: str) -> str:
    return f"{places[position] or 'none'} {position if position in _ENDS else 'a side'}"


class SailFitting(Fitting):
    meanings: ClassVar[Mapping[str, str]] = {
        "THAC0": "“To hit armour class 0”: the least that a d20 must show. Lower is better.",
        "Surrenders at": "She gives up when her hull is down to this many points.",
        "Speed": "The most that she sails in a round.",
    }

    def places(self, hull: str) -> Mapping[str, int]:
        return hardpoints(self.catalogue, self.catalogue.hulls[hull])

    def width(self, hull: str, weapon: str) -> int:
        return self.catalogue.weapons[weapon].values.whole("hardpoints")

    def refusal(self, design: Design, mount: Mount) -> str | None:
        side = mount.position
        places = self.places(design.hull)
        if side not in places:
            return f"{sentence(_mounts_only(places))}."
        needed, free = self.width(design.hull, mount.weapon), places_free(self, design, side)
        if needed <= free:
            return None
        hull = a_noun(self.catalogue.hulls[design.hull])
        if needed > places[side]:
            reason = f"{hull} has {'only ' if places[side] else ''}{_allowance(places, side)}"
        elif side in OPPOSITE and free == places_free(self, design, OPPOSITE[side]) == 1:
            reason = "the two free hardpoints are on opposite sides"
        else:
            where = _ENDS.get(side, f"{side} side")
            reason = f"the {where} has {f'only {free}' if free else 'none'} free"
        engine = sentence(a_noun(self.catalogue.weapons[mount.weapon]))
        together = "together" if side in _ENDS else "on the same side"
        takes = "a hardpoint" if needed == 1 else f"{needed} hardpoints {together}"
        return f"{engine} takes {takes}, but {reason}."

    def problems(self, design: Design) -> list[Problem]:
        return [
            *self._placing_problems(design),
            *(found for mount in design.mounts for found in self._manning_problems(design, mount)),
            *self._ship_problems(design),
            *self.idle_key_warnings(design),
        ]

    def design_values(self, design: Design) -> Values:
        return design_values(self.catalogue, design).updated(dict.fromkeys(self.idle_keys(design)))

    def idle_keys(self, design: Design) -> Mapping[str, str]:
        values = design_values(self.catalogue, design)
        unarmed = {} if values["marines"] else {"marine_weapon": "she has no marines"}
        return idle_orders(values) | unarmed

    def mount_values(self, design: Design, mount: Mount) -> Values:
        engine = Emplacement(self.catalogue, manned(design, mount))
        return engine.values if engine.throws_stones else engine.values.updated({"shot": None})

    def stats(self, design: Design) -> list[Stat]:
        makers = (
            figures.hull_stat,
            figures.speed_stat,
            figures.crew_stat,
            figures.weight_stat,
            figures.cost_stat,
        )
        stats = [make(self.catalogue, design) for make in makers]
        return stats + crew_figures.marine_stats(self.catalogue, design)

    def gauges(self, design: Design) -> list[Gauge]:
        hull, places = self.catalogue.hulls[design.hull].values, self.places(design.hull)
        used = sum(self.width(design.hull, mount.weapon) for mount in design.mounts)
        crew = figures.crew_stat(self.catalogue, design).value or 0
        tons = figures.weight_stat(self.catalogue, design).value or 0
        return [
            Gauge("Hardpoints", used, sum(places.values())),
            Gauge("Crew", crew, hull.whole("berths")),
            Gauge("Weight", tons, hull.number("cargo_tons"), "t"),
        ]

    def telling_figures(self, design: Design) -> dict[str, str]:
        rolls = (self.mount_values(design, mount).whole("thac0") for mount in design.mounts)
        mark = design_values(self.catalogue, design).whole("strike_at")
        return {
            "THAC0": spread(rolls),
            "Surrenders at": str(mark) if mark else "never",
            "Speed": figures.speed_stat(self.catalogue, design).text,
        }

    def mount_stats(self, design: Design, mount: Mount) -> list[Stat]:
        stats = figures.mount_stats(self.catalogue, Emplacement(self.catalogue, mount))
        engine = Emplacement(self.catalogue, manned(design, mount))
        return stats + crew_figures.engine_stats(self.catalogue, engine)

    def crew_qualities(self, design: Design) -> list[tuple[str, Design]]:
        everyone = [mount.id for mount in design.mounts]
        return [
            (name, set_mount_values(self, design, everyone, {"thac0": thac0, "skilled": skilled}))
            for name, thac0, skilled in QUALITIES
        ]

    def _placing_problems(self, design: Design) -> Iterator[Problem]:
        places, hull = self.places(design.hull), a_noun(self.catalogue.hulls[design.hull])
        for placed in lay_out(self, design):
            if placed.fits:
                continue
            mount, side = placed.mount, placed.mount.position
            reason = _mounts_only(places)
            if side in places:
                used = counted(places_used(self, design, side), "hardpoint")
                reason = (
                    f"the {side} engines take {used}, and {hull} has {_allowance(places, side)}"
                )
            name = mount_name(self.catalogue, design, mount)
            yield error(f"{name}, has no place: {reason}.", mount.id)

    def _manning_problems(self, design: Design, mount: Mount) -> Iterator[Problem]:
        engine = Emplacement(self.catalogue, mount)
        name = mount_name(self.catalogue, design, mount)
        if engine.load_rounds() == CANNOT_LOAD:
            least = counted(engine.kind.whole("least_crew"), "hand")
            yield error(f"{name}, needs at least {least} and has {engine.crew}.", mount.id)
        elif engine.crew < engine.full_crew:
            yield warning(
                f"{name}, has a short crew: with {engine.crew} it loads in "
                f"{engine.load_rounds()} rounds; {engine.full_crew} take "
                f"{engine.load_rounds(engine.full_crew)}.",
                mount.id,
            )
        if engine.shots == 0:
            yield warning(f"{name}, has no shot.", mount.id)
        if engine.values["shot"] == "masonry" and not engine.throws_stones:
            yield warning(f"{name}, shoots bolts; only a catapult throws masonry.", mount.id)

    def _ship_problems(self, design: Design) -> Iterator[Problem]:
        if design.mounts and all(Emplacement(self.catalogue, m).at_crew for m in design.mounts):
            yield warning("Every engine aims at crew, so she can harm no hull.")
        marines = marines_of(self.catalogue, design)
        if marines and marines.count > marines.rail:
            yield warning(
                f"Her rail has room for {marines.rail} of her {marines.count} marines to shoot; "
                "the rest step up as they fall."
            )
        hull = self.catalogue.hulls[design.hull].values
        hands = figures.crew_stat(self.catalogue, design).value or 0
        if hands > hull.whole("berths"):
            yield warning(f"She has {hands} hands and only {hull.whole('berths')} berths.")
        tons = figures.weight_stat(self.catalogue, design).value or 0
        if tons > hull.number("cargo_tons"):
            capacity = figure(hull.number("cargo_tons"))
            yield warning(f"Engines and shot weigh {tons:,.1f} t; she carries {capacity} t.")
        strike_at = design_values(self.catalogue, design).whole("strike_at")
        if strike_at >= hull.whole("hull_points"):
            yield warning(
                f"She surrenders at {strike_at} hull points and has {hull.whole('hull_points')}, "
                "so she will surrender at her first loss of hull."
            )
