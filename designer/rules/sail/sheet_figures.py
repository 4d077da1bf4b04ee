"""A Sail ship's figures as her losses leave them, for her record sheet."""

from dataclasses import replace

from designer.model.catalogue import Catalogue
from designer.model.condition import HULL, mount_track
from designer.model.design import AFT, FORE, PORT, Mount
from designer.model.printed import Figures, SheetShip, now_and_sound
from designer.rules.printed_orders import orders_figures
from designer.rules.sail import mechanics
from designer.rules.sail.design.figures import crew_stat, weight_stat
from designer.rules.sail.design.marines import marines_of
from designer.rules.sail.design.ship import Emplacement, design_values, hardpoints, sharpest_turn
from designer.rules.sail.design.upkeep import HANDS, MARINES, SAILORS, SHOT, SPARE_HANDS, mast_track
from designer.rules.sail.reference import DEGREES_AN_EDGE

#: By the hex edges between her heading and straight downwind, the fastest first.
_WINDS = {
    1: f"Wind {DEGREES_AN_EDGE}° off stern",
    0: "Wind dead astern",
    2: f"Wind {DEGREES_AN_EDGE}° off bow",
}


def engine_now(catalogue: Catalogue, ship: SheetShip, mount: Mount) -> Emplacement:
    """The engine with the hands and the shot that it has left."""
    built = Emplacement(catalogue, mount)
    left = {
        "crew": ship.left(mount_track(mount, HANDS), built.crew),
        "shots": ship.left(mount_track(mount, SHOT), built.shots),
    }
    return Emplacement(catalogue, replace(mount, settings=mount.settings.updated(left)))


def sheet_figures(catalogue: Catalogue, ship: SheetShip) -> Figures:
    entry, values = catalogue.hulls[ship.design.hull], design_values(catalogue, ship.design)
    hull = entry.values
    engines = [engine_now(catalogue, ship, mount) for mount in ship.design.mounts]
    marines = ship.left(MARINES, values.whole("marines"))
    hands = ship.left(SAILORS, hull.whole("sailing_crew")) + sum(each.crew for each in engines)
    hands += ship.left(SPARE_HANDS, values.whole("spare_crew")) + marines
    full = crew_stat(catalogue, ship.design)
    laden = ship.design.with_mounts(each.mount for each in engines)
    hull_left = ship.left(HULL, hull.whole("hull_points"))
    mark = max(0, mechanics.striking_point(values.whole("strike_at"), hull_left))
    turn = DEGREES_AN_EDGE * sharpest_turn(catalogue, entry)
    places = hardpoints(catalogue, entry)
    figures = {
        "crew": ("Crew", f"{hands} of {full.value} left" if hands != full.value else full.text),
        "weight": ("Weight", weight_stat(catalogue, laden).text),
        "strike_at": ("Surrenders at hull", str(mark)),
        "hardpoints": ("Hardpoints a side", str(places[PORT])),
        **{end: (f"Hardpoints {end}", str(places[end])) for end in (FORE, AFT) if end in places},
        "length": ("Length, turn", f"{hull['length_ft']} ft, {turn}°"),
        **_speeds(catalogue, ship),
        **orders_figures(ship, values, ""),
        "marine_weapon": ("", ""),
    }
    if party := marines_of(catalogue, ship.design):
        figures["marines"] = ("Marines", f"{marines} · {party.entry.name}")
        figures["rail"] = ("Room at the rail", str(party.rail))
    return figures


def _speeds(catalogue: Catalogue, ship: SheetShip) -> Figures:
    hull = catalogue.hulls[ship.design.hull].values
    full, masts = hull.whole("speed"), hull.whole("masts")
    standing = sum(ship.left(mast_track(n), hull.whole("mast_points")) > 0 for n in range(masts))
    sailors = ship.left(SAILORS, hull.whole("sailing_crew"))
    short = sailors < hull.whole("sailing_crew")
    figures = {"speed": ("Speed", "" if standing and sailors else "adrift")}
    for off, label in _WINDS.items() if standing and sailors else ():
        now = mechanics.sailing_speed(full, off, standing, masts, short)
        sound = mechanics.sailing_speed(full, off, masts, masts, False)
        figures[f"speed_{off}"] = (label, f"speed {now_and_sound(now, sound)}")
    return figures
