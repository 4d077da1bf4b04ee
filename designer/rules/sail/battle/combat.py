"""Sail's battles, as the simulator and the replay see them."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from designer.model.design import Design
from designer.model.engagement import Engagement, Fate
from designer.model.fields import CHANCE, defaults
from designer.model.hex_grid import hex_centre
from designer.model.pictures import Chart, Line, ShipState
from designer.model.tactics import Plan
from designer.model.values import Values
from designer.model.words import counted
from designer.rules.battle.dice import BattleDice, Decision
from designer.rules.battle.log import Event
from designer.rules.battle.position import keep_as_start
from designer.rules.battle.referee import Referee
from designer.rules.facets.combat import Combat
from designer.rules.orders import FLEE, PLAIN, SET_RANGE, under_way
from designer.rules.sail.battle import rounds
from designer.rules.sail.battle.damage import hands_at_posts, refresh_ship
from designer.rules.sail.battle.movement import MOVE, adrift, legal_moves
from designer.rules.sail.battle.narration import Narrator
from designer.rules.sail.battle.preparing import Preparer, what_is_left
from designer.rules.sail.battle.sighting import legal_shots
from designer.rules.sail.battle.state import RULES_VERSION, SailBattle
from designer.rules.sail.captain.judgement import reconsider, strongest_range
from designer.rules.sail.captain.lessons import with_lessons
from designer.rules.sail.captain.plans import plans_for
from designer.rules.sail.declaration import COMPASS, SAIL
from designer.rules.sail.design.ship import design_values
from designer.rules.sail.design.upkeep import SailUpkeep
from designer.rules.sail.gunnery import SailGunnery
from designer.rules.sail.hexes import turned
from designer.rules.sail.mechanics import HORIZON
from designer.rules.tracks import losses_from

if TYPE_CHECKING:
    from designer.rules.battle.compiler import Kernel

RANGE_AT_ANCHOR, RANGE_UNDER_WAY = 6, 18


class SailCombat(Combat):
    fate_words: ClassVar[Mapping[Fate, str]] = {
        Fate.ESCAPED: "escaped",
        Fate.SUNK: "sunk",
        Fate.STRUCK: "surrendered",
        Fate.DISARMED: "surrendered, disarmed",
        Fate.CREWLESS: "left without a hand",
    }

    rules_version = RULES_VERSION

    def scenario_values(self, scenario: Values) -> Values:
        values = self._filled_in(scenario)
        if values.flag("anchored"):
            return Values({key: values[key] for key in ("anchored", "range", "rounds", "sides")})
        return under_way(values)

    def prepare(self, engagement: Engagement) -> SailBattle:
        battle = self._preparer.battle(engagement, self._filled_in(engagement.scenario))
        self.refresh(battle)
        for index in range(len(battle.ships)):
            ship = battle.ships[index]
            ship.hands = ship.spare_hands + hands_at_posts(battle, ship)
            ship.began_armed = ship.usable_engines > 0
            ship.bystander = not (ship.began_armed or ship.marines)
        keep_as_start(battle)
        return battle

    def refresh(self, battle: SailBattle) -> None:
        for index in range(len(battle.ships)):
            refresh_ship(battle, battle.ships[index])
            reconsider(battle, index)

    def play(self, battle: SailBattle, dice: BattleDice, referee: Referee, number: int) -> None:
        rounds.play(battle, dice, referee, number)

    def legal_answers(self, battle: SailBattle, decision: Decision) -> list[int]:
        ship = battle.ships[decision.ship]
        if decision.what == MOVE:
            return legal_moves(battle.sea[0], ship)
        return legal_shots(battle, ship, decision.source)

    def plans(self, engagement: Engagement, battle: SailBattle, side: int) -> list[Plan]:
        return plans_for(battle, side)

    def room_to_study(self, battle: SailBattle) -> tuple[SailBattle, int]:
        battle = with_lessons(battle)
        return battle, len(battle.shared_lessons)

    def pieces_for_plan_0(self, battle: SailBattle, count: int) -> int:
        studies = (battle.studies[index] for index in range(len(battle.ships)))
        return 1 + max(int(study.lessons[0]) for study in studies)

    def seats_alike(self, scenario: Values) -> bool:
        return super().seats_alike(scenario) and self._is_unaimed(scenario)

    def broadsides_alike(self, scenario: Values) -> bool:
        return super().broadsides_alike(scenario) and self._is_unaimed(scenario)

    def orders_worth_trying(self, design: Design) -> list[Values]:
        ranges = SailGunnery(self.catalogue).ranges(design)
        ranges += range(len(ranges) + 2, HORIZON + 1, 4)
        return [Values(orders="plain"), *(Values(orders="range", fight_range=n) for n in ranges)]

    def kernel(self) -> "Kernel":
        from designer.rules.sail.battle.kernel import KERNEL

        return KERNEL

    def chart(self, battle: SailBattle) -> Chart:
        sea = battle.sea[0]
        if sea.anchored:
            return Chart("At anchor. A hex is 20 ft.", hexes=True)
        wind = list(COMPASS)[turned(sea.downwind, 3)]
        return Chart(f"Wind from the {wind}. A hex is 20 ft.", hexes=True, wind=sea.downwind * 60.0)

    def states(self, engagement: Engagement, battle: SailBattle) -> list[ShipState]:
        states = []
        for index, combatant in enumerate(engagement.ships):
            ship, design = battle.ships[index], combatant.design
            tracks = SailUpkeep(self.catalogue).tracks(design)
            states.append(
                ShipState(
                    hex_centre(ship.q, ship.r),
                    float(ship.heading * 60),
                    Fate(ship.fate),
                    losses_from(tracks, what_is_left(battle, index, design)),
                    ("adrift",) if adrift(ship) and not battle.sea[0].anchored else (),
                )
            )
        return states

    def narrate(self, engagement: Engagement, events: list[Event]) -> list[Line]:
        narrator = Narrator(self.catalogue, engagement)
        return [narrator.line(event) for event in events]

    @cached_property
    def _preparer(self) -> Preparer:
        return Preparer(self.catalogue)

    def _is_unaimed(self, scenario: Values) -> bool:
        """Whether the ships may lie any way round to the wind and to each other."""
        values = self.scenario_values(scenario)
        return all(
            values.get(key, CHANCE) == CHANCE for key in ("bearing", "heading_a", "heading_b")
        )

    def _filled_in(self, scenario: Values) -> Values:
        distance = RANGE_AT_ANCHOR if scenario.get("anchored") else RANGE_UNDER_WAY
        return Values({**defaults(SAIL.scenario_fields), "range": distance, **scenario})

    def remarks(self, engagement: Engagement, battle: SailBattle, index: int) -> Iterator[str]:
        ship, sea = battle.ships[index], battle.sea[0]
        strike_at = design_values(self.catalogue, engagement.ships[index].design)["strike_at"]
        if ship.hull <= int(strike_at):
            yield f"starts with {ship.hull} hull and will surrender at her next loss of it"
        if not ship.began_armed:
            yield "has no usable siege engine"
            if not ship.marines:
                return
        if sea.anchored:
            distance = sea.set_range
            if distance > 0 and not battle.power[index].at[ship.shown_side, distance]:
                yield "has no engine that can harm a ship on that side at that range"
        elif ship.orders == PLAIN:
            strongest = counted(strongest_range(battle, index), "hex", "hexes")
            yield f"makes for her strongest range, {strongest}, and trades fire"
        elif ship.orders == SET_RANGE:
            yield f"is ordered to fight at {counted(ship.ordered_range, 'hex', 'hexes')}"
        elif ship.orders == FLEE:
            yield "is ordered to flee"
