"""Steel's battles, as the simulator and the replay see them."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar

from designer.model.design import Design
from designer.model.engagement import Engagement, Fate
from designer.model.fields import defaults
from designer.model.pictures import Chart, Line, ShipState
from designer.model.tactics import Plan
from designer.model.values import Values
from designer.rules.battle.dice import DECLINED, BattleDice, Decision
from designer.rules.battle.log import Event
from designer.rules.battle.position import keep_as_start
from designer.rules.battle.referee import Referee
from designer.rules.facets.combat import Combat
from designer.rules.orders import FLEE, PLAIN, SET_RANGE, under_way
from designer.rules.steel import mechanics
from designer.rules.steel.battle import rounds
from designer.rules.steel.battle.activation import ACTIVATE, may_activate
from designer.rules.steel.battle.damage import count_dice
from designer.rules.steel.battle.movement import MAKE_SMOKE, MOVE, SMOKE, legal_moves
from designer.rules.steel.battle.narration import Narrator
from designer.rules.steel.battle.preparing import prepare, what_is_left
from designer.rules.steel.battle.ship_sets import members
from designer.rules.steel.battle.sighting import GUNS, JOIN_SALVO, TARGET, legal_targets
from designer.rules.steel.battle.state import RULES_VERSION, SteelBattle
from designer.rules.steel.bearings import UNITS_A_CM
from designer.rules.steel.captain.firepower import firepower, forget_tables, mark_zones
from designer.rules.steel.captain.plans import plans_for
from designer.rules.steel.captain.priorities import rate_guns, size_up
from designer.rules.steel.captain.study import with_studies
from designer.rules.steel.declaration import STEEL
from designer.rules.steel.design.ship import band_spans
from designer.rules.steel.design.upkeep import SteelUpkeep
from designer.rules.steel.gunnery import SteelGunnery
from designer.rules.tracks import losses_from

if TYPE_CHECKING:
    from designer.rules.battle.compiler import Kernel

RANGE_AT_ANCHOR, RANGE_UNDER_WAY = 36, 100
GRID_CM, SHIP_CM = 10, 10


class SteelCombat(Combat):
    fate_words: ClassVar[Mapping[Fate, str]] = {
        Fate.ESCAPED: "escaped",
        Fate.SUNK: "sunk",
        Fate.DISARMED: "left with no gun",
    }

    rules_version = RULES_VERSION

    def scenario_values(self, scenario: Values) -> Values:
        values = _filled_in(scenario)
        if values.flag("anchored"):
            kept = ("anchored", "range", "rounds", "range_found", "sides")
            return Values({key: values[key] for key in kept})
        return under_way(values)

    def prepare(self, engagement: Engagement) -> SteelBattle:
        battle = prepare(self.catalogue, engagement, _filled_in(engagement.scenario))
        _count_guns(battle)
        for index in range(len(battle.ships)):
            battle.ships[index].bystander = battle.ships[index].guns == 0
        mark_zones(battle)
        rate_guns(battle)
        _size_up_afresh(battle)
        keep_as_start(battle)
        return battle

    def refresh(self, battle: SteelBattle) -> None:
        _count_guns(battle)
        _size_up_afresh(battle)

    def room_to_study(self, battle: SteelBattle) -> tuple[SteelBattle, int]:
        battle = with_studies(battle)
        return battle, len(battle.studies)

    def pieces_for_plan_0(self, battle: SteelBattle, count: int) -> int:
        return count // 2

    def play(self, battle: SteelBattle, dice: BattleDice, referee: Referee, number: int) -> None:
        rounds.play(battle, dice, referee, number)

    def legal_answers(self, battle: SteelBattle, decision: Decision) -> list[int]:
        ship = battle.ships[decision.ship]
        if decision.what == ACTIVATE:
            return members(may_activate(battle))
        if decision.what == MOVE:
            return legal_moves(ship)
        if decision.what == TARGET:
            return [*members(legal_targets(battle, ship)), DECLINED]
        return [{SMOKE: MAKE_SMOKE, GUNS: JOIN_SALVO}[decision.what], DECLINED]

    def plans(self, engagement: Engagement, battle: SteelBattle, side: int) -> list[Plan]:
        return plans_for(battle, side)

    def orders_worth_trying(self, design: Design) -> list[Values]:
        guns = {mount.weapon for mount in design.mounts}
        ends = {end for gun in guns for _, end in band_spans(self.catalogue.weapons[gun])}
        ranges = sorted({*ends, *map(int, SteelGunnery(self.catalogue).ranges(design))})
        return [Values(orders="plain"), *(Values(orders="range", fight_range=n) for n in ranges)]

    def kernel(self) -> "Kernel":
        from designer.rules.steel.battle.kernel import KERNEL

        return KERNEL

    def remarks(self, engagement: Engagement, battle: SteelBattle, index: int) -> Iterator[str]:
        ship = battle.ships[index]
        sea, flagship = battle.sea[0], 0 if ship.side else len(engagement.sides[0])
        enemy, enemy_name = battle.ships[flagship], engagement.ship_name(flagship)
        if not ship.guns:
            yield "has no gun, and is beaten in the first turn"
            return
        if not ship.fire_control:
            yield "has no fire control, and can fire only ranging shots"
        heaviest_ap = max(
            battle.profiles[number].ap
            for number in range(ship.first_profile, ship.end_profile)
            if battle.profiles[number].dice
        )
        if mechanics.saves(1, min(enemy.armour), heaviest_ap):
            yield f"has no gun that can pierce the armour of {enemy_name}"
        if ship.stopped:
            yield "has no engines, and lies dead in the water"
        if sea.anchored:
            if not firepower(battle, ship, enemy, ship.shown_arc, sea.set_range, False):
                yield "has no gun that reaches so far on that side"
        elif ship.orders == FLEE:
            yield "is ordered to flee"
        elif ship.orders == SET_RANGE:
            yield f"is ordered to fight at {ship.ordered_range} cm"
        elif ship.orders == PLAIN:
            yield "is ordered to close and trade fire"

    def chart(self, battle: SteelBattle) -> Chart:
        sea = battle.sea[0]
        held = f"The range is held at {sea.starting_range} cm. " if sea.anchored else ""
        return Chart(f"{held}A square is {GRID_CM} cm.", grid=GRID_CM, ship_length=SHIP_CM)

    def states(self, engagement: Engagement, battle: SteelBattle) -> list[ShipState]:
        upkeep = SteelUpkeep(self.catalogue)

        def state(index: int) -> ShipState:
            ship, design = battle.ships[index], engagement.ships[index].design
            badges = {
                "in smoke": ship.in_smoke,
                "on fire": ship.fires,
                "dead in the water": ship.stopped,
            }
            return ShipState(
                (float(ship.x / UNITS_A_CM), float(ship.y / UNITS_A_CM)),
                float(ship.heading * mechanics.DEGREES_A_STEP),
                Fate(ship.fate),
                losses_from(upkeep.tracks(design), what_is_left(battle, index, design)),
                tuple(badge for badge, shown in badges.items() if shown),
            )

        return [state(index) for index in range(len(engagement.ships))]

    def narrate(self, engagement: Engagement, events: list[Event]) -> list[Line]:
        return list(Narrator(self.catalogue, engagement).lines(events))


def _count_guns(battle: SteelBattle) -> None:
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        ship.guns = sum(battle.turrets[n].guns for n in range(ship.first_turret, ship.end_turret))
        ship.stopped |= ship.engines == 0
        for number in range(ship.first_profile, ship.end_profile):
            count_dice(battle, ship, battle.profiles[number])


def _size_up_afresh(battle: SteelBattle) -> None:
    forget_tables(battle)
    for index in range(len(battle.ships)):
        battle.minds[index].sized_up_at = -1
        battle.minds[index].harm_at[:] = 0
        size_up(battle, index)


def _filled_in(scenario: Values) -> Values:
    distance = RANGE_AT_ANCHOR if scenario.get("anchored") else RANGE_UNDER_WAY
    return Values({**defaults(STEEL.scenario_fields), "range": distance, **scenario})
