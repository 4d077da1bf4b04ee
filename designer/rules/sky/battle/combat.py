"""Sky's battles, as the simulator and the replay see them."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar

from designer.model.engagement import Engagement, Fate
from designer.model.fields import defaults
from designer.model.pictures import Chart, Line, ShipState
from designer.model.values import Values
from designer.rules.battle.referee import NOBODY, Event
from designer.rules.battle.rolling import BY_CHANCE
from designer.rules.interface import Combat
from designer.rules.sky.battle import side_view
from designer.rules.sky.battle.bearing import firepower_now, reckon_firepower
from designer.rules.sky.battle.captain import best_station, choose_quarry
from designer.rules.sky.battle.narration import Narrator
from designer.rules.sky.battle.preparing import prepare, what_is_left
from designer.rules.sky.battle.rounds import is_armed
from designer.rules.sky.battle.state import (
    OWN_JUDGEMENT,
    PROPULSION,
    RAM_HER,
    SkyBattle,
    in_action,
    works,
)
from designer.rules.sky.declaration import ALTITUDES, BANDS, SKY
from designer.rules.sky.design.upkeep import SkyUpkeep
from designer.rules.sky.mechanics import LONG, MIDDLE
from designer.rules.tracks import losses_from

if TYPE_CHECKING:
    from designer.rules.battle.compiler import Kernel


class SkyCombat(Combat):
    fate_words: ClassVar[Mapping[Fate, str]] = {
        Fate.SUNK: "brought down",
        Fate.DISARMED: "disarmed",
        Fate.CREWLESS: "left without crew",
    }

    def scenario_values(self, scenario: Values) -> Values:
        values = self._filled_in(scenario)
        # Nobody checks agility while the ships hold station.
        return values.updated({"captain_class": None}) if values.flag("anchored") else values

    def prepare(self, engagement: Engagement) -> SkyBattle:
        return prepare(self.catalogue, engagement, self._filled_in(engagement.scenario))

    def kernel(self) -> "Kernel":
        from designer.rules.sky.battle.kernel import KERNEL

        return KERNEL

    def briefing(self, engagement: Engagement) -> list[str]:
        battle, everyone = self.prepare(engagement), range(len(engagement.ships))
        air = battle.air[0]
        for number in range(len(battle.pairs)):
            battle.pairs[number].band = LONG if air.set_range == BY_CHANCE else air.set_range
        for index in everyone:
            altitude = air.set_altitude[engagement.side_of(index)]
            battle.ships[index].altitude = MIDDLE if altitude == BY_CHANCE else altitude
            reckon_firepower(battle, index)
        return [
            f"{engagement.ship_name(index)} {remark}."
            for index in everyone
            for remark in _remarks(engagement, battle, index)
        ]

    def chart(self, battle: SkyBattle) -> Chart:
        return side_view.chart(battle)

    def states(self, engagement: Engagement, battle: SkyBattle) -> list[ShipState]:
        upkeep = SkyUpkeep(self.catalogue)
        return [
            ShipState(
                side_view.place(battle, index),
                side_view.heading(battle, index),
                Fate(battle.ships[index].fate),
                losses_from(upkeep.tracks(ship.design), what_is_left(battle, index, ship.design)),
                tuple(side_view.badges(battle, index)),
            )
            for index, ship in enumerate(engagement.ships)
        ]

    def narrate(self, engagement: Engagement, events: list[Event]) -> list[Line]:
        narrator = Narrator(self.catalogue, engagement)
        return [narrator.line(event) for event in events]

    def _filled_in(self, scenario: Values) -> Values:
        values = Values({**defaults(SKY.scenario_fields), **scenario})
        outermost = values["range"] in (BANDS[0], BANDS[-1])
        return values.updated({"five_bands": True}) if outermost else values


def _remarks(engagement: Engagement, battle: SkyBattle, index: int) -> Iterator[str]:
    ship, air = battle.ships[index], battle.air[0]
    enemy = choose_quarry(battle, index)
    if not in_action(ship):
        yield "has no crew, and is beaten before she starts"
    elif enemy == NOBODY:
        return
    elif not is_armed(battle, ship):
        can_ram = works(ship, PROPULSION) and not air.anchored
        yield "has no usable weapon" + (", and can only ram" if can_ram else "")
    elif air.anchored:
        if air.set_range != BY_CHANCE and not firepower_now(battle, index, enemy):
            yield f"has no weapon that bears at {BANDS[air.set_range]} range"
    elif not works(ship, PROPULSION):
        yield "has no propulsion, and cannot change the range"
    elif ship.orders == RAM_HER:
        yield "is ordered to ram"
    elif ship.orders == OWN_JUDGEMENT:
        band, altitude, _ = best_station(battle, index, enemy)
        station = f"{BANDS[band]} range and {ALTITUDES[altitude]} altitude"
        yield f"shoots to best advantage at {station} against {engagement.ship_name(enemy)}"
    else:
        yield f"is ordered to fight at {BANDS[ship.orders]} range"
