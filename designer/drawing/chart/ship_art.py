"""One ship as a chart draws her: her deck or her profile, rimmed in her side's colour."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from designer.drawing.chart.scene import crew_left
from designer.drawing.deck import DeckPainter
from designer.drawing.deck_layout import DeckLayout
from designer.drawing.ink import Ink
from designer.drawing.strokes import pen, polygon, saved
from designer.model.condition import HULL, WRECKED, Losses, mount_track
from designer.model.design import Design, Mount
from designer.model.engagement import MAX_SHIPS_A_SIDE
from designer.model.pictures import Reach
from designer.rules.interface import Ruleset

#: The rim's width, as a share of her length.
_RIM = 0.05
#: The lengths in pixels at which pictures of her are kept.
_SMALLEST, _LARGEST = 64, 1024
#: Enough for the largest battle of sisters, each with other damage.
_MOST_KEPT = 2 * MAX_SHIPS_A_SIDE


class ShipArt:
    def __init__(self, rules: Ruleset, design: Design, *, from_the_side: bool) -> None:
        self._layout = DeckLayout(rules, design)
        self._profile = rules.looks.profile(design) if from_the_side else ()
        self._tracks = {track.key: track for track in rules.upkeep.tracks(design)}
        self._weapons = [(mount, rules.gunnery.reach(design, mount)) for mount in design.mounts]
        shapes = self._profile or self._layout.deck.shapes
        self._shown_tracks = {shape.track for shape in shapes if shape.track}
        self._shown_tracks |= {mount_track(mount, WRECKED) for mount in design.mounts}
        self._bounds = polygon(point for shape in shapes for point in shape.points).boundingRect()
        self._outline = polygon(shapes[0].points if self._profile else self._layout.deck.outline)
        self._hull = self._outline.boundingRect()
        #: Her length, as a multiple of the chart's `ship_length`.
        self.size = rules.looks.chart_size(design)
        #: The breadth of her picture, as a share of her length.
        self.breadth = self._bounds.height() / self._hull.width()
        self._kept: dict[object, QImage] = {}

    def hull_left(self, losses: Losses) -> float:
        hull = self._tracks[HULL]
        return hull.left(losses) / hull.size

    def crew_left(self, losses: Losses) -> float:
        return crew_left(self._tracks.values(), losses)

    def working_weapons(self, losses: Losses) -> list[tuple[Mount, Reach]]:
        return [
            (mount, reach)
            for mount, reach in self._weapons
            if self._tracks[mount_track(mount, WRECKED)].left(losses)
        ]

    def paint(self, painter: QPainter, length: float, rim: str, ink: Ink, losses: Losses) -> None:
        """Paint her about the painter's origin, with her bow along +x."""
        lost = {
            key: points
            for key, points in losses.items()
            if key in self._shown_tracks and key in self._tracks
            if not self._tracks[key].left(losses)
        }
        scale, middle = length / self._hull.width(), self._hull.center()
        view = QTransform().scale(scale, scale).translate(-middle.x(), -middle.y())
        if ink.on_paper:
            self._paint_afresh(painter, view, rim, ink, lost)
            return
        margin = 2 * _RIM * self._hull.width()
        bounds = self._bounds.adjusted(-margin, -margin, margin, margin)
        pixels = length * painter.device().devicePixelRatioF()
        kept_length = min(_LARGEST, max(_SMALLEST, 2 ** math.ceil(math.log2(1.1 * pixels))))
        key = (kept_length, rim, frozenset(lost))
        if key not in self._kept:
            if len(self._kept) >= _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
            self._kept[key] = self._image(bounds, kept_length, rim, ink, lost)
        painter.drawImage(view.mapRect(bounds), self._kept[key])

    def _image(self, bounds: QRectF, length: int, rim: str, ink: Ink, lost: Losses) -> QImage:
        scale = length / self._hull.width()
        image = QImage((bounds.size() * scale).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        view = QTransform().scale(scale, scale).translate(-bounds.left(), -bounds.top())
        with QPainter(image) as painter:
            self._paint_afresh(painter, view, rim, ink, lost)
        return image

    def _paint_afresh(
        self, painter: QPainter, view: QTransform, rim: str, ink: Ink, lost: Losses
    ) -> None:
        length = view.map(QPointF(self._hull.width(), 0)).x() - view.dx()
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(rim, 2 * _RIM * length * (0.6 if length > 200 else 1)))
            painter.setBrush(QColor(rim))
            painter.drawPolygon(view.map(self._outline))
        deck = DeckPainter(painter, self._layout, view, ink, lost)
        if self._profile:
            deck.paint_shapes(self._profile)
        else:
            deck.paint_bare()
