"""What is written down about ships, fleets and encounters, on a record sheet or in Markdown."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from designer.model.condition import HULL, Losses, Track
from designer.model.design import Design, Mount
from designer.model.engagement import Engagement
from designer.model.fields import Field
from designer.model.findings import Severity, Stat
from designer.model.printed import Grid, SheetShip, mount_place, now_and_sound
from designer.model.values import NO_VALUES, Value, Values
from designer.model.words import counted, figure, sentence
from designer.rules.interface import Ruleset
from designer.rules.layout import lay_out
from designer.rules.naming import figures_in_words, loadout_in_words, post_name
from designer.rules.summary import COST, hull_track_of, totals


@dataclass(frozen=True)
class MountRecord:
    mount: Mount
    #: "Port 2" is the second mount from the bow on that side, and "P2" its key on the deck plan.
    place: str
    key: str
    weapon: str
    details: tuple[str, ...]
    #: By the name of each range: its span, if it has one, and what is needed there.
    needs: dict[str, tuple[str, str]]
    reload: int
    tracks: tuple[Track, ...]


@dataclass(frozen=True)
class ShipRecord:
    """A design, or with the further fields a ship of a fleet."""

    rules: Ruleset
    design: Design
    losses: Losses = field(default_factory=dict)
    class_name: str = ""
    status: str = ""
    notes: str = ""
    #: False once she is sunk or captured.
    afloat: bool = True
    #: As `SheetShip` has them.
    scenario: Values = NO_VALUES
    side: int = 0

    @cached_property
    def on_sheet(self) -> SheetShip:
        return SheetShip(self.design, self.losses, self.scenario, self.side)

    @property
    def tables(self) -> list[Grid]:
        return [*self.company, *self.rules.handbook.own_tables(self.on_sheet)]

    @property
    def company(self) -> list[Grid]:
        """The table of her named people, if she has any."""
        rules, design = self.rules, self.design
        columns = 3 if rules.about.people.fields else 2
        rows = tuple(
            (
                each.name,
                post_name(rules.catalogue, design, each.post),
                figures_in_words(rules, each),
            )[:columns]
            for each in design.company
        )
        return [Grid("Company", ("Name", "Post", "Figures")[:columns], rows)] if rows else []

    @property
    def name(self) -> str:
        return self.design.name

    @property
    def hull(self) -> str:
        return self.rules.catalogue.hulls[self.design.hull].name

    @property
    def kind(self) -> str:
        """Her hull, and her class if she is not its namesake."""
        has_class = self.class_name not in ("", self.name)
        return f"{self.hull}, {self.class_name} class" if has_class else self.hull

    @property
    def description(self) -> str:
        parts = (self.kind, self.rules.about.name, sentence(self.status))
        return " · ".join(filter(None, parts))

    @property
    def all_notes(self) -> str:
        return "\n".join(filter(None, (self.design.notes.strip(), self.notes.strip())))

    @cached_property
    def tracks(self) -> list[Track]:
        return self.rules.upkeep.tracks(self.design)

    @cached_property
    def hull_track(self) -> Track:
        return hull_track_of(self.rules, self.design)

    @property
    def own_tracks(self) -> list[Track]:
        return [track for track in self.tracks if not track.mount_id]

    @cached_property
    def stats(self) -> dict[str, Stat]:
        return {stat.key: stat for stat in self.rules.fitting.stats(self.design)}

    @property
    def cost_text(self) -> str:
        return self.stats[COST].text

    @cached_property
    def figures(self) -> list[tuple[str, str]]:
        """Her figures as she now is, then each unusual setting that is not shown elsewhere."""
        figures = {key: (stat.label, stat.text) for key, stat in self.stats.items()}
        hull = self.hull_track
        figures[HULL] = (figures[HULL][0], now_and_sound(hull.left(self.losses), hull.size))
        figures |= self.rules.handbook.figures(self.on_sheet)
        counts = {(track.label, track.size) for track in self.own_tracks}
        values = self.rules.fitting.design_values(self.design)
        for each in self.rules.design_fields:
            value = values.get(each.key, each.default)
            if value is not None and value != each.default and (each.label, value) not in counts:
                figures.setdefault(each.key, (each.label, each.show(value)))
        return [(label, text) for label, text in figures.values() if text]

    @cached_property
    def problems(self) -> list[str]:
        warning = "Warning, as built" if any(self.losses.values()) else "Warning"
        words = {Severity.ERROR: "Illegal", Severity.WARNING: warning}
        found = self.rules.fitting.problems(self.design)
        return list(dict.fromkeys(f"{words[each.severity]}: {each.message}" for each in found))

    @cached_property
    def mounts(self) -> list[MountRecord]:
        placed = lay_out(self.rules.fitting, self.design)
        return [self._mount(each.mount, each.fits) for each in placed]

    @property
    def ranges(self) -> list[str]:
        """The name of each range at which any of her weapons fires, nearest first."""
        names: list[str] = []
        for mount in self.mounts:
            place = len(names)
            for name in reversed(mount.needs):
                if name not in names:
                    names.insert(place, name)
                place = names.index(name)
        return names

    def left(self, track: Track) -> str:
        return f"{figure(track.left(self.losses))}/{figure(track.size)}"

    def _mount(self, mount: Mount, fits: bool) -> MountRecord:
        rules, design = self.rules, self.design
        handbook, values = rules.handbook, rules.fitting.mount_values(design, mount)
        people, person = rules.about.people, design.holder(mount.id)
        given = {*mount.settings, *(people.at_weapon if person else ())}
        settings = [
            _setting(each, values[each.key])
            for each in rules.mount_fields
            if values.get(each.key, each.default) != each.default
            and (each.key in given or values[each.key] is True)
            and each.key not in handbook.told_keys
        ]
        details = (
            "" if fits else "No place aboard",
            *handbook.details(self.on_sheet, mount),
            f"{sentence(people.gunner_word)}: {person.name}" if person else "",
            *settings,
        )
        needs = {}
        for heading, text in handbook.needs(self.on_sheet, mount):
            name, _, span = heading.partition(" ")
            needs[name] = (span, text)
        return MountRecord(
            mount,
            *mount_place(design, mount),
            rules.catalogue.weapons[mount.weapon].name,
            tuple(filter(None, details)),
            needs,
            handbook.reload(self.on_sheet, mount),
            tuple(track for track in self.tracks if track.mount_id == mount.id),
        )


@dataclass(frozen=True)
class FleetRecord:
    name: str
    ships: tuple[ShipRecord, ...]
    notes: str = ""

    def roster(self) -> Grid:
        rows = tuple(
            (
                str(number),
                ship.name,
                ship.kind,
                sentence(ship.status),
                ship.left(ship.hull_track),
                loadout_in_words(ship.rules, ship.design),
                ship.cost_text,
            )
            for number, ship in enumerate(self.ships, 1)
        )
        heads = ("No.", "Ship", "Type", "Status", "Hull", "Weapons", "Cost")
        return Grid("Roster", heads, rows)

    def summary(self) -> str:
        costs: Counter[str] = Counter()
        afloat = [ship for ship in self.ships if ship.afloat]
        for ship in afloat:
            costs[ship.rules.about.currency] += round(totals(ship.rules, ship.design).cost)
        cost = " and ".join(f"{figure(total)} {currency}" for currency, total in costs.items())
        lost = len(self.ships) - len(afloat)
        parts = (counted(len(afloat), "ship"), cost, f"{figure(lost)} lost" if lost else "")
        return " · ".join(filter(None, parts))


@dataclass(frozen=True)
class EncounterRecord:
    name: str
    rules: Ruleset
    engagement: Engagement
    #: What her fleet has noted of a ship, by her number in the engagement.
    notes: Mapping[int, str] = field(default_factory=dict)
    #: It draws whatever the scenario leaves to chance.
    seed: int = 0

    @cached_property
    def scenario(self) -> Values:
        return self.rules.combat.scenario_values(self.engagement.scenario)

    @property
    def ships(self) -> list[ShipRecord]:
        return [
            ShipRecord(
                self.rules,
                replace(ship.design, name=self.engagement.ship_name(number)),
                ship.losses,
                notes=self.notes.get(number, ""),
                scenario=self.scenario,
                side=self.engagement.side_of(number),
            )
            for number, ship in enumerate(self.engagement.ships)
        ]


Ships = tuple[ShipRecord, ...]
Printable = Ships | FleetRecord | EncounterRecord


def _setting(setting: Field, value: Value) -> str:
    return setting.label if value is True else f"{setting.label}: {setting.show(value)}"
