"""The deck plan that weapons are mounted on, by mouse or by keyboard."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from designer.drawing.deck_layout import slot_box
from designer.drawing.ink import LIGHT
from designer.drawing.reach import paint_reach
from designer.model.condition import Losses
from designer.model.design import Design, Mount
from designer.model.pictures import Slot
from designer.rules.interface import Ruleset
from designer.rules.naming import manned_mount_name
from designer.ui.kit.keyboard.keys import ARROWS, ENTER
from designer.ui.kit.text import tip
from designer.ui.kit.theme import ink
from designer.ui.ship_widgets.deck_picture import DeckPicture
from designer.ui.ship_widgets.weapon_names import Callout, callouts, paint_callouts
from designer.ui.shipyard import deck_marks
from designer.ui.shipyard.holding import Drop, Holding


class DeckView(DeckPicture):
    dropped = Signal(object)
    refused = Signal(str)
    #: With what a drop here would give: a `Drop`, the reason against it, or None.
    hovered = Signal(object)
    hold_changed = Signal()
    selection_changed = Signal()
    #: A mount was dragged off the ship.
    thrown_overboard = Signal(object)
    _takes_weapons = True

    def __init__(self) -> None:
        super().__init__(margin=54)
        self.holding: Holding | None = None
        self.selected_id = ""
        #: The place that the keyboard acts on.
        self.place: Slot | None = None
        #: Whether the last click, with no key since, was on none of her places.
        self.missed = False
        self._over: Slot | None = None
        self._pointer: QPointF | None = None
        self._pressed_at: QPointF | None = None
        self._by_keyboard = False
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def selected(self) -> Mount | None:
        return self.plan.design.mount(self.selected_id) if self.plan else None

    def show_ship(self, rules: Ruleset, design: Design, losses: Losses | None = None) -> None:
        before = self.plan
        super().show_ship(rules, design, losses)
        assert self.plan
        if self.plan is not before:
            self.hold(None)
            self.setToolTip("")
        if self.place not in self.plan.deck.slots:
            self.place = next(iter(self.plan.deck.slots), None)

    def select(self, mount_id: str) -> None:
        self.selected_id = mount_id
        if self.plan and (plate := self.plan.plate_of(mount_id)):
            under = [s for s in self.plan.deck.slots if plate.box.contains(QPointF(*s.centre))]
            if under and self.place not in under:
                self.place = under[0]
        self._describe()
        self.selection_changed.emit()
        self.update()

    def hold(self, held: str | Mount | None) -> None:
        """Take up a weapon by its id, lift a mount, or let go."""
        if held or self.holding:
            plan = self.plan
            self.holding = Holding(plan.rules, plan.design, held) if held and plan else None
            self._over = self._pointer = None
            self.hold_changed.emit()
            self.update()

    def take_to_keyboard(self, weapon: str) -> None:
        self.hold(weapon)
        self.setFocus()
        self._by_keyboard = True
        if self.holding:
            self.place = self.holding.first_free_place() or self.place
            self._hover(self.place)

    def point_at(self, point: QPointF) -> None:
        """Follow the pointer. Also called while a weapon is dragged from the list."""
        self._pointer = point
        self._hover(self._slot_at(point))

    def drop_at(self, point: QPointF) -> None:
        """End a drag."""
        if slot := self._slot_at(point):
            self.drop_on(slot)
        self.hold(None)

    def drop_on(self, slot: Slot) -> None:
        outcome = self.holding.outcomes[slot] if self.holding else None
        if isinstance(outcome, Drop):
            self.place = slot
            self.hold(None)
            self.dropped.emit(outcome)
        elif outcome:
            self.refused.emit(outcome)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.plan:
            return
        slot, left = self._slot_at(event.position()), event.button() == Qt.MouseButton.LeftButton
        self._by_keyboard, self.missed = False, slot is None
        if self.holding and slot and left:
            weapon = self.holding.weapon
            self.drop_on(slot)
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.hold(weapon)
            return
        self.hold(None)
        plate = self.plan.plate_at(self._on_deck(event.position()))
        self.place = slot or self.place
        self._pressed_at = event.position() if plate and left else None
        self.select(plate.mount.id if plate else "")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at and not self.holding:
            travel = (event.position() - self._pressed_at).manhattanLength()
            if travel >= QApplication.startDragDistance():
                self.hold(self.selected)
        if self.holding:
            self.point_at(event.position())
        elif self.plan:
            plan, plate = self.plan, self.plan.plate_at(self._on_deck(event.position()))
            catalogue = plan.rules.catalogue
            name = manned_mount_name(catalogue, plan.design, plate.mount) if plate else ""
            self.setToolTip(tip(name))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._pressed_at = self._pressed_at and self.holding, None
        if dragged and self.plan:
            self.drop_at(event.position())
            if not self.plan.bounds.contains(self._on_deck(event.position())):
                self.thrown_overboard.emit(dragged.lifted)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        if not self._by_keyboard:
            self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, self.missed = Qt.Key(event.key()), False
        if key == Qt.Key.Key_Escape and self.holding:
            self._pressed_at = None
            self.hold(None)
        elif key in ARROWS and self.place:
            self._by_keyboard = True
            self._step(*ARROWS[key])
        elif key in (*ENTER, Qt.Key.Key_Space) and self.place:
            self._by_keyboard = True
            if self.holding:
                self.drop_on(self.place)
            else:
                self.hold(self.selected)
        else:
            super().keyPressEvent(event)

    def paint_under(self, painter: QPainter) -> None:
        plan, mount, view = self.plan, self.selected, self.view()
        if plan and mount and (plate := plan.plate_of(mount.id)) and plate.aboard:
            reach = plan.rules.gunnery.reach(plan.design, mount)
            centre, hull = view.map(plate.box.center()), view.mapRect(plan.hull_bounds)
            frame = QRectF(self.rect()).adjusted(2, 2, -2, -2)
            paint_reach(painter, reach, centre, hull, frame, ink(), ink().position(mount.position))

    def weapon_names(self) -> list[Callout]:
        assert self.plan
        frame, tags = QRectF(self.rect()).adjusted(4, 0, -4, 0), list(self.name_tags().values())
        return callouts(self.plan, self.view(), frame, self.selected, tags)

    def paint_among(self, painter: QPainter) -> None:
        paint_callouts(painter, self.weapon_names())
        if self.plan and not self.holding and (plate := self.plan.plate_of(self.selected_id)):
            # A large plate has a thick edge, which the ring must stand outside.
            edge = 0.02 * self.view().m11()
            box = self.view().mapRect(plate.box).adjusted(-edge, -edge, edge, edge)
            deck_marks.paint_ring(painter, box, LIGHT.accent)

    def paint_over(self, painter: QPainter) -> None:
        assert self.plan
        view, plate = self.view(), self.plan.plate_of(self.selected_id)
        if self.holding:
            deck_marks.paint_offers(painter, view, self.holding)
            deck_marks.paint_ghost(
                painter, view, self.plan, self.holding, self._over, self._pointer
            )
        if self.place and self.hasFocus() and (self._by_keyboard or not (plate or self.holding)):
            box = view.mapRect(slot_box(self.place))
            deck_marks.paint_ring(painter, box, LIGHT.text, Qt.PenStyle.DotLine)

    def _on_deck(self, point: QPointF) -> QPointF:
        return self.view().inverted()[0].map(point)

    def _slot_at(self, point: QPointF) -> Slot | None:
        return self.plan.slot_at(self._on_deck(point)) if self.plan else None

    def _hover(self, slot: Slot | None) -> None:
        if self.holding and slot != self._over:
            self._over = slot
            self.hovered.emit(self.holding.outcomes[slot] if slot else None)
        self.update()

    def _step(self, dx: int, dy: int) -> None:
        """Go to the nearest place in that direction, keeping as straight as may be."""
        assert self.plan
        assert self.place
        x, y = self.place.centre
        offsets = {slot: (slot.centre[0] - x, slot.centre[1] - y) for slot in self.plan.deck.slots}
        costs = {
            slot: ahead + 3 * abs(ox * dy + oy * dx)
            for slot, (ox, oy) in offsets.items()
            if (ahead := ox * dx + oy * dy) > 0.1
        }
        self.place = min(costs, key=costs.__getitem__, default=self.place)
        if self.holding:
            self._hover(self.place)
            self._describe()
        else:
            plate = self.plan.plate_at(QPointF(*self.place.centre))
            self.select(plate.mount.id if plate else "")

    def _describe(self) -> None:
        """Tell a screen reader where the keyboard is."""
        if self.plan and self.place:
            rules, plate = self.plan.rules, self.plan.plate_at(QPointF(*self.place.centre))
            there = rules.catalogue.weapons[plate.mount.weapon].name if plate else "empty"
            where = f"{self.place.position} {rules.about.place_word} {self.place.index + 1}"
            self.setAccessibleName(f"Deck plan, {where}: {there}")
