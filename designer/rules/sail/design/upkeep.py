"""What a Sail ship can lose, and what it costs to put right."""

from designer.model.condition import Service, Track, mount_track
from designer.model.design import Design
from designer.rules.common import YARD
from designer.rules.facets.upkeep import Upkeep
from designer.rules.sail.design.ship import Emplacement, design_values
from designer.rules.tracks import hands_track, hull_track, wreck_track

SAILORS, SPARE_HANDS, MARINES, HANDS, SHOT = "sailors", "spare", "marines", "hands", "shot"

_MAST_NAMES = {
    1: ("Mast",),
    2: ("Mainmast", "Mizzen"),
    3: ("Foremast", "Mainmast", "Mizzen"),
}


def mast_track(index: int) -> str:
    return f"mast-{index + 1}"


def mast_name(index: int, masts: int) -> str:
    return _MAST_NAMES[masts][index] if masts in _MAST_NAMES else f"Mast {index + 1}"


class SailUpkeep(Upkeep):
    def tracks(self, design: Design) -> list[Track]:
        catalogue = self.catalogue
        hull = catalogue.hulls[design.hull].values
        values = design_values(catalogue, design)
        tracks = [
            hull_track(catalogue, design, hull.whole("hull_points")),
            *self._masts(design),
            hands_track(catalogue, SAILORS, "Sailing crew", hull.whole("sailing_crew")),
            hands_track(catalogue, SPARE_HANDS, "Spare hands", values.whole("spare_crew")),
            hands_track(catalogue, MARINES, "Marines", values.whole("marines")),
        ]
        for mount in design.mounts:
            engine = Emplacement(catalogue, mount)
            shot, shot_price = mount_track(mount, SHOT), engine.kind.number("shot_price")
            if engine.throws_masonry:
                shot_price *= catalogue.only(YARD).values.number("masonry_percent") / 100
            tracks += [
                wreck_track(catalogue, mount),
                hands_track(catalogue, mount_track(mount, HANDS), "Hands", engine.crew, mount.id),
                Track(shot, "Shot", engine.shots, Service.RESUPPLY, shot_price, mount_id=mount.id),
            ]
        return [track for track in tracks if track.size]

    def _masts(self, design: Design) -> list[Track]:
        hull, yard = self.catalogue.hulls[design.hull].values, self.catalogue.only(YARD).values
        masts, points = hull.whole("masts"), hull.whole("mast_points")
        price = hull.number("price") * yard.number("rigging_repair_percent") / 100 / masts / points
        days = yard.number("rigging_repair_days")
        return [
            Track(mast_track(index), mast_name(index, masts), points, Service.REPAIR, price, days)
            for index in range(masts)
        ]
