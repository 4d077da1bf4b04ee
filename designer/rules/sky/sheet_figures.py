"""A Sky ship's figures as her losses and the scenario leave them, for her record sheet."""

from designer.model.catalogue import Catalogue
from designer.model.printed import Figures, SheetShip, now_and_sound
from designer.model.words import counted, figure, signed
from designer.rules.sky import mechanics
from designer.rules.sky.declaration import ORDERS
from designer.rules.sky.design.ship import Craft, Emplacement
from designer.rules.sky.design.upkeep import CAPTAIN, CREW, MARINES, RESISTANCE


class Readiness:
    """Her hands, captain and parts as a round finds them, with nobody told off to a fire."""

    def __init__(self, catalogue: Catalogue, ship: SheetShip) -> None:
        self.ship = ship
        self.craft = craft = Craft(catalogue, ship.design)
        self.hands = sum(ship.left(key, craft.values.whole(key)) for key in (CREW, MARINES))
        self.penalty = craft.penalty_with(self.hands)
        self.has_captain = bool(ship.left(CAPTAIN, 1))
        self.captain = craft.values.whole("captain_level") if self.has_captain else 0

    def works(self, job: str) -> bool:
        part = next(part for part in self.craft.parts if job in part.jobs)
        return not part.hits or self.ship.left(part.key, part.hits) > 0

    def captain_for(self, option: str) -> int:
        return self.captain if self.ship.scenario.get(option) else 0

    def to_hit(self, gun: Emplacement) -> int:
        level, aim = gun.values.whole("crew_level"), self.captain_for("captain_to_hit")
        return mechanics.attack_bonus(level, aim, self.penalty, gun.by_captain and self.has_captain)


def sheet_figures(catalogue: Catalogue, ship: SheetShip) -> Figures:
    now = Readiness(catalogue, ship)
    craft, hull, general = now.craft, now.craft.hull, now.craft.general
    armour, resistance = hull.whole("armour_class"), hull.whole("resistance")
    level = craft.values.whole("crew_level")
    a_level = mechanics.agility_a_level(bool(ship.scenario.get("captain_class")))
    ram = signed(
        mechanics.attack_bonus(level, now.captain_for("captain_to_hit"), now.penalty, False)
    )

    def with_hit_dice(level: int, die: str) -> str:
        return f"{level}, hp {level or 1}d{general[die if level else 'pressed_die']}"

    figures = {
        "armour_class": ("Armour class", figure(armour + now.captain_for("captain_armour"))),
        "resistance": ("Resistance", now_and_sound(ship.left(RESISTANCE, resistance), resistance)),
        "agility": (
            "Agility",
            figure(mechanics.agility(armour, now.captain, a_level) - now.penalty),
        ),
        "initiative": ("Initiative", signed(mechanics.initiative_bonus(now.captain, level))),
        "crew": ("Crew", f"{now.hands}, needs {hull['crew']}"),
        "penalty": ("Short-handed", _penalties(now)),
        "fire_team": ("Fire team", counted(hull.whole("fire_team"), "hand")),
        "crew_level": ("Crew level", with_hit_dice(level, "crew_die")),
        "captain_level": (
            "Captain level",
            with_hit_dice(now.captain, "captain_die") if now.has_captain else "lost",
        ),
        "tail": ("Dog-tail", counted(hull.whole("tail_rounds"), "round")),
        "prow": ("Ram", f"d20{ram}, prow ×{craft.prow.values['multiplier']}"),
        "material": ("Material", craft.material.name),
        "orders": ("Orders", _orders(now)),
    }
    if not now.works("propulsion"):
        figures["range_rounds"] = ("Range change", "no propulsion")
        figures["prow"] = ("Ram", f"no propulsion; prow ×{craft.prow.values['multiplier']}")
    if not now.works("steering"):
        figures["altitude_rounds"] = ("Climb or dive", "no steering")
        figures["tail"] = ("Dog-tail", "no steering")
    volatile = [part.volatile for part in craft.parts]
    if any(volatile) or any(gun.values.flag("volatile") for gun in craft.emplacements):
        figures["blast"] = ("A part's blast", f"{hull['size_class']}d{general['blast_die']}")
    return figures


def _penalties(now: Readiness) -> str:
    """The most hands at which each penalty is taken, or the one that her figures already have."""
    needed = now.craft.hull.whole("crew")
    most = {now.craft.penalty_with(hands): hands for hands in range(1, needed + 1)}
    steps = [
        f"−{penalty} {'now' if penalty == now.penalty else f'at {hands} left'}"
        for penalty, hands in reversed(most.items())
        if penalty and (penalty == now.penalty or hands < now.hands)
    ]
    return ", ".join(steps)


def _orders(now: Readiness) -> str:
    scenario = now.ship.scenario
    orders = str(scenario.get(f"orders_{'ab'[now.ship.side]}", "own"))
    orders = now.craft.values.text("orders") if orders == "own" else orders
    words = "Trade fire" if orders == "plain" else ORDERS[orders].removeprefix("Fight at ")
    return "" if scenario.get("anchored") else words
