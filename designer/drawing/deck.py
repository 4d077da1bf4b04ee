"""Paints a ship's deck plan: hull, places, weapons and damage."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QTransform

from designer.drawing.deck_layout import LEAST_SCALE_FOR_WORDS, DeckLayout, Plate, slot_box
from designer.drawing.ink import LIGHT, Ink, pale_grey, washed
from designer.drawing.strokes import around, cross_out, paint_weapon, pen, polygon, saved, write
from designer.model.condition import HULL, WRECKED, Losses, Service, mount_track
from designer.model.design import PORT, STARBOARD
from designer.model.pictures import Shape
from designer.rules.layout import places_used

PLATE = "#f7efdc"
#: Seams closer than this would be a smear.
_FINEST_PLANK = 1.5
#: A turret turns about a point this share of its icon behind the icon's middle.
_PIVOT = 0.16


class DeckPainter:
    """Paints a ship's deck plan.

    `view` maps deck units to the painter's. Words are drawn unscaled, so they stay crisp.

    On paper it paints in greys and writes nothing: the sheet adds its own keys, in its own type.
    """

    def __init__(
        self,
        painter: QPainter,
        layout: DeckLayout,
        view: QTransform,
        ink: Ink,
        losses: Losses | None = None,
    ) -> None:
        self._painter, self._layout, self._view, self._ink = painter, layout, view, ink
        self._losses = losses or {}
        self._scale = view.m11()
        # The deck is a pale thing in either theme, so what lies on it takes the dark inks.
        self._deck_ink = ink if ink.on_paper else LIGHT
        tracks = layout.rules.upkeep.tracks(layout.design) if self._losses else []
        self._tracks = {track.key: track for track in tracks}

    def paint(
        self, *, inviting: bool = False, under_tags: Callable[[], None] | None = None
    ) -> None:
        """Paint the plan. If `inviting`, each empty place has a plus sign.

        `under_tags` paints whatever goes over the weapons, but must not hide their tags.
        """
        with saved(self._painter):
            self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._hull()
            self._struck_fittings()
            self._empty_places(inviting)
            plates = [p for p in self._outermost_first() if p.aboard or not self._ink.on_paper]
            for plate in plates:
                self._plate(plate)
            if under_tags:
                under_tags()
            for plate in plates:
                self._condition(plate)

    def paint_bare(self, engine_size: float = 1.1) -> None:
        """Paint her as she would be seen from above: no empty places, plates, marks or words."""
        with saved(self._painter):
            self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._hull()
            for plate in self._outermost_first():
                if plate.aboard:
                    self._weapon(plate, self._view.map(plate.box.center()), engine_size)

    def paint_shapes(self, shapes: Iterable[Shape]) -> None:
        with saved(self._painter):
            self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._painter.setTransform(self._view, True)
            for shape in shapes:
                self._shape(shape)

    def captions(self, frame: QRectF, size: float) -> None:
        """Name each position and say how full it is: port and starboard in the frame's corners."""
        rules, design = self._layout.rules, self._layout.design
        corner = QRectF(frame.left(), frame.top(), frame.width(), size * 1.5)
        boxes = {PORT: corner, STARBOARD: corner.translated(0, frame.height() - corner.height())}
        for position, point in self._layout.deck.captions:
            boxes[position] = around(self._view.map(QPointF(*point)), size * 10, size * 1.5)
        for position, places in rules.fitting.places(design.hull).items():
            text = f"{position.upper()} {places_used(rules.fitting, design, position)}/{places}"
            colour, box = self._ink.position(position), boxes[position]
            align = Qt.AlignmentFlag.AlignHCenter
            # About half as wide as the words, which must not run off a small picture.
            half = 0.36 * size * len(text)
            if position not in (PORT, STARBOARD):
                # The words keep their size as the hull shrinks, and so must stand farther off.
                outward = 1 if box.center().x() > frame.center().x() else -1
                box.translate(outward * max(0, half - 0.75 * self._scale), 0)
            if position in (PORT, STARBOARD) or box.center().x() - half < frame.left():
                box.moveLeft(frame.left())
                align = Qt.AlignmentFlag.AlignLeft
            elif box.center().x() + half > frame.right():
                box.moveRight(frame.right())
                align = Qt.AlignmentFlag.AlignRight
            write(self._painter, box, text, colour, size, bold=True, align=align)

    def _hull(self) -> None:
        self.paint_shapes(self._layout.deck.shapes)
        with saved(self._painter):
            self._painter.setTransform(self._view, True)
            self._holes()

    def _outermost_first(self) -> list[Plate]:
        """So that a turret's barrels lie over the one that she fires across."""
        middle = self._layout.hull_bounds.center().x()
        return sorted(self._layout.plates, key=lambda plate: -abs(plate.box.center().x() - middle))

    def _is_wrecked(self, plate: Plate) -> bool:
        return self._share_lost(mount_track(plate.mount, WRECKED)) == 1

    def _share_lost(self, key: str) -> float:
        track = self._tracks.get(key)
        return 1 - track.left(self._losses) / track.size if track else 0

    def _shape(self, shape: Shape) -> None:
        painter, outline, on_paper = self._painter, polygon(shape.points), self._ink.on_paper
        painter.setOpacity(0.25 if self._share_lost(shape.track) == 1 else 1)
        if on_paper:
            painter.setPen(pen(self._ink.faint, min(shape.width, 0.022)))
        else:
            painter.setPen(pen(shape.stroke, shape.width) if shape.stroke else Qt.PenStyle.NoPen)
        if shape.fill:
            painter.setBrush(pale_grey(shape.fill) if on_paper else QColor(shape.fill))
            painter.drawPolygon(outline)
        else:
            painter.drawPolyline(outline)
        if shape.planks * self._scale >= _FINEST_PLANK:
            self._planks(shape)
        painter.setOpacity(1)

    def _planks(self, shape: Shape) -> None:
        """Paint the deck's planking.

        Seams are cut to the outline by hand, because a clip is lost in an SVG picture.
        """
        seam = self._ink.sea_line if self._ink.on_paper else washed("#3a2410", 0.22)
        self._painter.setPen(pen(seam, 0.012))
        edges = list(zip(shape.points, (*shape.points[1:], shape.points[0]), strict=True))
        rows = int(max(abs(y) for _, y in shape.points) / shape.planks) + 1
        for row in range(-rows, rows):
            y = (row + 0.5) * shape.planks
            crossings = sorted(
                x1 + (y - y1) * (x2 - x1) / (y2 - y1)
                for (x1, y1), (x2, y2) in edges
                if (y1 <= y) != (y2 <= y)
            )
            for start, end in zip(crossings[::2], crossings[1::2], strict=True):
                self._painter.drawLine(QPointF(start, y), QPointF(end, y))

    def _holes(self) -> None:
        """Shot holes along her sides, the more the more hull she has lost."""
        share, outline = self._share_lost(HULL), self._layout.deck.outline
        rim = QPainterPath()
        rim.addPolygon(polygon(outline))
        self._painter.setPen(pen("#d9822b" if not self._ink.on_paper else self._ink.text, 0.025))
        self._painter.setBrush(QColor(self._ink.faint if self._ink.on_paper else "#17100a"))
        for hole in range(max(1, round(share * 14)) if share else 0):
            # Steps of the golden ratio spread any number of holes evenly.
            edge = rim.pointAtPercent((0.13 + hole * 0.618) % 1)
            spikes = (
                QTransform()
                .rotate(step * 30 + hole * 17)
                .map(QPointF(0.22 if step % 2 else 0.11, 0))
                for step in range(12)
            )
            self._painter.drawPolygon([edge * 0.95 + spike for spike in spikes])

    def _struck_fittings(self) -> None:
        last_shapes = {shape.track: shape for shape in self._layout.deck.shapes if shape.track}
        for key, shape in last_shapes.items():
            centre = self._view.map(polygon(shape.points).boundingRect().center())
            if self._share_lost(key) == 1:
                box = around(centre, 0.4 * self._scale, 0.4 * self._scale)
                cross_out(self._painter, box, self._deck_ink.bad, 0.08 * self._scale)
            elif self._share_lost(key):
                track = self._tracks[key]
                self._badge(centre, f"{track.left(self._losses)}/{track.size}", self._deck_ink.bad)

    def _empty_places(self, inviting: bool) -> None:
        for slot in self._layout.deck.slots:
            if self._layout.plate_at(QPointF(*slot.centre)):
                continue
            box = self._view.mapRect(slot_box(slot).adjusted(0.06, 0.06, -0.06, -0.06))
            colour = self._deck_ink.position(slot.position)
            self._painter.setPen(pen(colour, max(1, 0.03 * self._scale), Qt.PenStyle.DashLine))
            self._painter.setBrush(washed(self._deck_ink.page, 0.45))
            self._painter.drawRoundedRect(box, 0.12 * self._scale, 0.12 * self._scale)
            if inviting:
                write(self._painter, box, "+", colour, 0.36 * self._scale)

    def _plate(self, plate: Plate) -> None:
        painter, scale, ink, mount = self._painter, self._scale, self._deck_ink, plate.mount
        box, rules = self._view.mapRect(plate.box), self._layout.rules
        if not plate.aboard or rules.looks.bare_size(self._layout.design, mount) is None:
            edge = ink.position(mount.position) if plate.aboard else self._ink.bad
            style = Qt.PenStyle.SolidLine if plate.aboard else Qt.PenStyle.DotLine
            painter.setPen(pen(edge, max(1, 0.045 * scale), style))
            painter.setBrush(QColor(ink.page if ink.on_paper else PLATE))
            painter.drawRoundedRect(box, 0.12 * scale, 0.12 * scale)
        if self._is_named(plate):
            words = box.adjusted(0.94 * scale, 0, -0.03 * scale, 0)
            self._name(words, rules.catalogue.weapons[mount.weapon].name)
        self._weapon(plate, self._icon_centre(plate), 0.88)

    def _is_named(self, plate: Plate) -> bool:
        return plate.is_named(self._scale) and not self._ink.on_paper

    def _icon_centre(self, plate: Plate) -> QPointF:
        centre = plate.box.center()
        if self._is_named(plate):
            centre.setX(plate.box.left() + 0.5)
        return self._view.map(centre)

    def _weapon(self, plate: Plate, centre: QPointF, usual_size: float) -> None:
        painter, rules, aboard = (
            self._painter,
            self._layout.rules,
            (self._layout.design, plate.mount),
        )
        bare = rules.looks.bare_size(*aboard) if plate.aboard else None
        size = (bare or usual_size) * self._scale
        if bare:
            centre += QTransform().rotate(plate.facing).map(QPointF(_PIVOT * size, 0))
        painter.setOpacity(0.35 if self._is_wrecked(plate) else 1)
        icon, grey = around(centre, size, size), self._ink.on_paper
        paint_weapon(
            painter, rules, plate.mount.weapon, icon, plate.facing, grey=grey, aboard=aboard
        )
        painter.setOpacity(1)

    def _condition(self, plate: Plate) -> None:
        """Cross out a wrecked weapon, or write its tag under it."""
        scale, box = self._scale, self._view.mapRect(plate.box)
        if self._is_wrecked(plate):
            cross = around(self._icon_centre(plate), 0.64 * scale, 0.64 * scale)
            cross_out(self._painter, cross, self._deck_ink.bad, 0.08 * scale)
        elif tag := self._tag(plate):
            self._badge(box.center() + QPointF(0, self._drop_to_tag(plate) * scale), *tag)

    def _drop_to_tag(self, plate: Plate) -> float:
        """A tag lies on its plate's lower edge, beside a turret, or beyond guns trained abeam."""
        size = self._layout.rules.looks.bare_size(self._layout.design, plate.mount)
        if not (size and plate.aboard):
            return plate.box.height() / 2 - 0.04
        abeam = {90: 1, 270: -1}.get(round(plate.facing))
        return abeam * min(1, 0.6 * size + 0.16) if abeam else 0.36 * size + 0.16

    def _name(self, box: QRectF, name: str) -> None:
        size, lines = min(13, 0.21 * self._scale), name.rsplit(" ", 1)
        for number, text in enumerate(lines):
            centre = box.center() + QPointF(0, (number - (len(lines) - 1) / 2) * size * 1.25)
            write(self._painter, around(centre, box.width(), size * 1.5), text, LIGHT.text, size)

    def _tag(self, plate: Plate) -> tuple[str, str] | None:
        """The one thing most worth saying of the mount, and its colour."""
        ink = self._deck_ink
        if not plate.aboard:
            return "loose", ink.bad
        for track in self._tracks.values():
            left = track.left(self._losses)
            if track.mount_id != plate.mount.id or left == track.size:
                continue
            if track.service is not Service.RESUPPLY:
                return f"{left}/{track.size}", ink.bad
            if not left:
                return f"no {track.label.lower()}", ink.bad
        tag = self._layout.rules.looks.tag(self._layout.design, plate.mount)
        return (tag, ink.text) if tag and self._scale >= LEAST_SCALE_FOR_WORDS else None

    def _badge(self, centre: QPointF, text: str, colour: str) -> None:
        if self._ink.on_paper:
            return
        size = max(9, min(12, 0.22 * self._scale))
        font = QFont(self._painter.font())
        font.setPixelSize(round(size))
        font.setBold(True)
        # A list goes one under another, to keep clear of the next weapon's badge.
        for line, words in enumerate(text.split(", ")):
            width, height = QFontMetricsF(font).horizontalAdvance(words) + 0.8 * size, size * 1.35
            box = around(centre + QPointF(0, line * (height + 1)), width, height)
            self._painter.setPen(Qt.PenStyle.NoPen)
            self._painter.setBrush(QColor(colour))
            self._painter.drawRoundedRect(box, size / 2, size / 2)
            write(self._painter, box, words, self._deck_ink.page, size, bold=True)
