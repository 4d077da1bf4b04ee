"""A Steel ship's figures as her losses leave them, for her record sheet."""

from designer.model.catalogue import Catalogue
from designer.model.condition import WRECKED, mount_track
from designer.model.design import Mount
from designer.model.printed import Figures, SheetShip, now_and_sound
from designer.rules.printed_orders import orders_figures
from designer.rules.steel import mechanics
from designer.rules.steel.design.figures import dice_text, stat_card
from designer.rules.steel.design.ship import crew_of, design_values, guns_in, profiles
from designer.rules.steel.design.upkeep import ENGINES, FIRE_CONTROL, PARTIES, STEERING


def guns_left(catalogue: Catalogue, ship: SheetShip, mount: Mount) -> int:
    return ship.left(mount_track(mount, WRECKED), guns_in(catalogue, ship.design, mount))


def turn_degrees(steering: int) -> int:
    return mechanics.sharpest_turn(steering) * mechanics.DEGREES_A_STEP


def sheet_figures(catalogue: Catalogue, ship: SheetShip) -> Figures:
    hull, crew = catalogue.hulls[ship.design.hull].values, crew_of(catalogue, ship.design)
    full, parties = hull.whole("parties"), ship.left(PARTIES, hull.whole("parties"))
    speed = mechanics.top_speed(hull.whole("speed"), ship.left(ENGINES, mechanics.ENGINE_BOXES))
    turn = turn_degrees(ship.left(STEERING, mechanics.STEERING_BOXES))
    repair = mechanics.repair_needed(crew.values.whole("repair_need"), parties, full)
    hands = hull.whole("crew") * parties // full
    return {
        "speed": (
            "Speed",
            now_and_sound(f"{speed} cm" if speed else "stopped", f"{hull['speed']} cm"),
        ),
        **_profiles(catalogue, ship),
        "crew": ("Crew", f"{hands:,}, {crew.name.lower()}"),
        "crew_quality": ("", ""),
        "turn": ("Turn", f"{turn}°" if speed else "cannot"),
        "repair": ("Damage control", f"{repair}+" if parties else "none"),
        **orders_figures(ship, design_values(ship.design), " cm"),
    }


def _profiles(catalogue: Catalogue, ship: SheetShip) -> Figures:
    card = {stat.key: stat for stat in stat_card(catalogue, ship.design)}
    can_range = ship.left(FIRE_CONTROL, mechanics.FIRE_CONTROL_BOXES) > 0
    figures: Figures = {}
    for profile in profiles(catalogue, ship.design):
        mounts = (mount for mount in ship.design.mounts if mount.id in profile.mounts)
        guns = sum(guns_left(catalogue, ship, mount) for mount in mounts)
        dice = mechanics.profile_dice(guns, profile.rate_percent, profile.crew_percent)
        stat = card[f"{profile.position}_{profile.entry.id}"]
        now = dice_text(mechanics.salvo_dice(dice, can_range))
        text = now + stat.text.removeprefix(dice_text(profile.dice))
        figures[stat.key] = (stat.label, text if guns else "wrecked")
    if not can_range:
        figures["ranging"] = ("No fire control", "dice already halved")
    return figures
