"""Steel's battles, as the simulator and the replay see them."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar

from designer.model.engagement import Engagement, Fate
from designer.model.fields import defaults
from designer.model.pictures import Chart, Line, ShipState
from designer.model.values import Values
from designer.rules.battle.referee import Event
from designer.rules.interface import Combat
from designer.rules.orders import FLEE, SET_RANGE, under_way
from designer.rules.steel import mechanics
from designer.rules.steel.battle.captain import best_range
from designer.rules.steel.battle.narration import Narrator
from designer.rules.steel.battle.preparing import prepare, what_is_left
from designer.rules.steel.battle.sighting import firepower
from designer.rules.steel.battle.state import Ship, SteelBattle
from designer.rules.steel.bearings import UNITS_A_CM
from designer.rules.steel.declaration import STEEL
from designer.rules.steel.design.upkeep import SteelUpkeep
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

    def scenario_values(self, scenario: Values) -> Values:
        values = _filled_in(scenario)
        if values.flag("anchored"):
            kept = ("anchored", "range", "rounds", "range_found", "sides")
            return Values({key: values[key] for key in kept})
        return under_way(values)

    def prepare(self, engagement: Engagement) -> SteelBattle:
        return prepare(self.catalogue, engagement, _filled_in(engagement.scenario))

    def kernel(self) -> "Kernel":
        from designer.rules.steel.battle.kernel import KERNEL

        return KERNEL

    def briefing(self, engagement: Engagement) -> list[str]:
        battle = self.prepare(engagement)
        return [
            f"{engagement.ship_name(index)} {remark}."
            for index in range(len(engagement.ships))
            for remark in _remarks(engagement, battle, battle.ships[index])
        ]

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


def _filled_in(scenario: Values) -> Values:
    distance = RANGE_AT_ANCHOR if scenario.get("anchored") else RANGE_UNDER_WAY
    return Values({**defaults(STEEL.scenario_fields), "range": distance, **scenario})


def _remarks(engagement: Engagement, battle: SteelBattle, ship: Ship) -> Iterator[str]:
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
        if battle.profiles[number].guns
    )
    if mechanics.saves(1, min(enemy.armour), heaviest_ap):
        yield f"has no gun that can pierce the armour of {enemy_name}"
    if ship.stopped:
        yield "has no engines, and lies dead in the water"
    if sea.anchored:
        if not firepower(battle, ship, enemy, ship.shown_arc, sea.set_range, False):
            yield "has no gun that reaches so far on that side"
    elif not ship.stopped:
        yield _intention(battle, ship, enemy, enemy_name)


def _intention(battle: SteelBattle, ship: Ship, enemy: Ship, enemy_name: str) -> str:
    if ship.orders == FLEE:
        return "is ordered to flee"
    if ship.orders == SET_RANGE:
        return f"is ordered to fight at {ship.wanted_range} cm"
    return f"seeks her best range against {enemy_name}, {best_range(battle, ship, enemy)} cm"
