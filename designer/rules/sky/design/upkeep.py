"""What a Sky ship can lose, and what it costs to put right."""

from dataclasses import replace

from designer.model.condition import Service, Track, mount_track
from designer.model.design import Design
from designer.model.words import sentence
from designer.rules.common import YARD
from designer.rules.facets.upkeep import Upkeep
from designer.rules.sky.design.figures import part_price
from designer.rules.sky.design.ship import Craft, Emplacement, surcharge
from designer.rules.tracks import hands_track, hull_track, wreck_track

RESISTANCE, CREW, MARINES, CAPTAIN = "resistance", "crew", "marines", "captain"
#: The one shot that a weapon still has once the ammo store is gone.
READY_SHOT = "shot"


class SkyUpkeep(Upkeep):
    def tracks(self, design: Design) -> list[Track]:
        catalogue, craft = self.catalogue, Craft(self.catalogue, design)
        tracks = [
            hull_track(catalogue, design, craft.hull.whole("hit_points")),
            self._mended(RESISTANCE, RESISTANCE, craft.hull.whole("resistance"), part_price(craft)),
        ]
        for part in craft.parts:
            price = part_price(craft) + surcharge(part.build, part_price(craft))
            tracks.append(self._mended(part.key, part.name, part.hits, price))
        tracks += [
            hands_track(catalogue, CREW, "Crew", craft.values.whole("crew")),
            hands_track(catalogue, MARINES, "Marines", craft.values.whole("marines")),
            hands_track(catalogue, CAPTAIN, "Captain", 1),
            *(track for gun in craft.emplacements for track in self._weapon_tracks(gun)),
        ]
        return [track for track in tracks if track.size]

    def _mended(self, key: str, name: str, size: int, price: int) -> Track:
        yard = self.catalogue.only(YARD).values
        each = price * yard.number("weapon_repair_percent") / 100 / max(1, size)
        days = yard.number("part_repair_days")
        return Track(key, sentence(name), size, Service.REPAIR, each, days)

    def _weapon_tracks(self, gun: Emplacement) -> tuple[Track, Track]:
        wreck = wreck_track(self.catalogue, gun.mount, gun.hits_to_wreck)
        price = self.catalogue.only(YARD).values.number("shot_price")
        shot = mount_track(gun.mount, READY_SHOT)
        return (
            replace(wreck, price=wreck.price / wreck.size),
            Track(shot, "Shot", 1, Service.RESUPPLY, price, mount_id=gun.mount.id),
        )
