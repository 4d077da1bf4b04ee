"""Sky's battles, as the simulator and the replay see them."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from designer.model.design import Design
from designer.model.engagement import Engagement, Fate
from designer.model.fields import defaults
from designer.model.pictures import Chart, Line, ShipState
from designer.model.tactics import Plan
from designer.model.values import Values
from designer.rules.battle.dice import BY_CHANCE, BattleDice, Decision
from designer.rules.battle.log import Event
from designer.rules.battle.position import keep_as_start
from designer.rules.battle.referee import Referee
from designer.rules.facets.combat import Combat
from designer.rules.sky.battle import rounds, side_view
from designer.rules.sky.battle.crew import refresh_figures
from designer.rules.sky.battle.decisions import answers_on_offer
from designer.rules.sky.battle.fates import is_armed, is_harmless
from designer.rules.sky.battle.narration import Narrator
from designer.rules.sky.battle.preparing import prepare, what_is_left
from designer.rules.sky.battle.state import (
    AT_BAND,
    PROPULSION,
    RAM_HER,
    RULES_VERSION,
    TRADE_FIRE,
    SkyBattle,
    in_action,
    is_foe,
    works,
)
from designer.rules.sky.captain.firepower import firepower_now, take_stock
from designer.rules.sky.captain.plans import plans_for
from designer.rules.sky.declaration import BANDS, ORDERS, SKY
from designer.rules.sky.design.upkeep import SkyUpkeep
from designer.rules.sky.mechanics import CLOSE, LONG, MIDDLE
from designer.rules.tracks import losses_from

if TYPE_CHECKING:
    from designer.rules.battle.compiler import Kernel


class SkyCombat(Combat):
    fate_words: ClassVar[Mapping[Fate, str]] = {
        Fate.SUNK: "brought down",
        Fate.DISARMED: "disarmed",
        Fate.CREWLESS: "left without crew",
    }

    rules_version = RULES_VERSION

    def scenario_values(self, scenario: Values) -> Values:
        values = self._filled_in(scenario)
        # Ships that hold station follow no orders, and nobody checks agility.
        idle = ("captain_class", "orders_a", "orders_b") if values.flag("anchored") else ()
        return values.updated(dict.fromkeys(idle))

    def prepare(self, engagement: Engagement) -> SkyBattle:
        battle = prepare(self.catalogue, engagement, self._filled_in(engagement.scenario))
        self.refresh(battle)
        for index in range(len(battle.ships)):
            battle.ships[index].bystander = is_harmless(battle, battle.ships[index])
        keep_as_start(battle)
        return battle

    def refresh(self, battle: SkyBattle) -> None:
        air, bands = battle.air[0], np.asarray(battle.gaps)["band"]
        bands[:] = bands.clip(air.nearest, air.farthest)
        for index in range(len(battle.ships)):
            refresh_figures(air, battle.ships[index])
            battle.ships[index].must_reckon = True
        take_stock(battle)

    def play(self, battle: SkyBattle, dice: BattleDice, referee: Referee, number: int) -> None:
        rounds.play(battle, dice, referee, number)

    def legal_answers(self, battle: SkyBattle, decision: Decision) -> list[int]:
        return answers_on_offer(battle.air[0], decision.what)

    def plans(self, engagement: Engagement, battle: SkyBattle, side: int) -> list[Plan]:
        return plans_for(battle, side)

    def orders_worth_trying(self, design: Design) -> list[Values]:
        return [Values(orders=orders) for orders in ORDERS if orders != "best"]

    def kernel(self) -> "Kernel":
        from designer.rules.sky.battle.kernel import KERNEL

        return KERNEL

    def likely_start(self, engagement: Engagement) -> SkyBattle:
        battle = self.prepare(engagement)
        air = battle.air[0]
        np.asarray(battle.gaps)["band"] = LONG if air.set_range == BY_CHANCE else air.set_range
        for index in range(len(battle.ships)):
            altitude = air.set_altitude[engagement.side_of(index)]
            battle.ships[index].altitude = MIDDLE if altitude == BY_CHANCE else altitude
        return battle

    def remarks(self, engagement: Engagement, battle: SkyBattle, index: int) -> Iterator[str]:
        ship, air = battle.ships[index], battle.air[0]
        foes = [other for other in range(len(battle.ships)) if is_foe(ship, battle.ships[other])]
        if not in_action(ship):
            yield "has no crew, and is beaten before she starts"
        elif not foes:
            return
        elif not is_armed(battle, ship):
            can_ram = works(ship, PROPULSION) and not air.anchored
            yield "has no usable weapon" + (", and can only ram" if can_ram else "")
        elif air.anchored:
            bears = any(firepower_now(battle, index, other) for other in foes)
            if air.set_range != BY_CHANCE and not bears:
                yield f"has no weapon that bears at {BANDS[air.set_range]} range"
        elif not works(ship, PROPULSION):
            yield "has no propulsion, and cannot change the range"
        elif ship.orders == RAM_HER:
            yield "is ordered to ram"
        elif ship.orders == TRADE_FIRE:
            yield "is ordered to close and trade fire"
        elif ship.orders >= AT_BAND:
            yield f"is ordered to fight at {BANDS[ship.orders - AT_BAND]} range"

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
        start = {"range": BANDS[CLOSE]} if scenario.get("anchored") else {}
        values = Values({**defaults(SKY.scenario_fields), **start, **scenario})
        outermost = values["range"] in (BANDS[0], BANDS[-1])
        return values.updated({"five_bands": True}) if outermost else values
