"""What a Steel ship can lose, and what it costs to put right."""

from dataclasses import replace

from designer.model.condition import Service, Track
from designer.model.design import Design
from designer.rules.common import YARD
from designer.rules.facets.upkeep import Upkeep
from designer.rules.steel.design.ship import guns_in
from designer.rules.steel.mechanics import ENGINE_BOXES, FIRE_CONTROL_BOXES, STEERING_BOXES
from designer.rules.tracks import hands_track, hull_track, wreck_track

#: Each is also the name of a field of `state.Ship`.
ENGINES, STEERING, FIRE_CONTROL = "engines", "steering", "fire_control"
PARTIES, SMOKE = "parties", "smoke"

_COMPONENTS = (
    (ENGINES, "Engines", ENGINE_BOXES),
    (STEERING, "Steering", STEERING_BOXES),
    (FIRE_CONTROL, "Fire control", FIRE_CONTROL_BOXES),
)


class SteelUpkeep(Upkeep):
    def tracks(self, design: Design) -> list[Track]:
        catalogue = self.catalogue
        hull, yard = catalogue.hulls[design.hull].values, catalogue.only(YARD).values
        price = hull.number("price") * yard.number("component_repair_percent") / 100
        days = yard.number("component_repair_days")
        crew = hands_track(catalogue, PARTIES, "Crew parties", hull.whole("parties"))
        smoke_price = yard.number("smoke_price")
        tracks = [
            hull_track(catalogue, design, hull.whole("hull_points")),
            *(Track(*component, Service.REPAIR, price, days) for component in _COMPONENTS),
            replace(crew, price=crew.price * hull.whole("crew") / crew.size),
            Track(SMOKE, "Smoke screens", hull.whole("smoke"), Service.RESUPPLY, smoke_price),
            *(wreck_track(catalogue, m, guns_in(catalogue, design, m)) for m in design.mounts),
        ]
        return [track for track in tracks if track.size]
