"""The commands that mount and remove weapons, and the line that says what is going on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, QPointF, Qt
from PySide6.QtWidgets import QMenu

from designer.model.design import Design, Mount
from designer.model.errors import Refusal
from designer.model.pictures import Slot
from designer.model.words import sentence
from designer.rules import edits
from designer.rules.naming import noun
from designer.ui.kit.commands import add_commands, add_item, command, lazy_menu
from designer.ui.kit.text import label, no_mnemonic, restate
from designer.ui.shipyard.deck_view import DeckView
from designer.ui.shipyard.draft import Draft
from designer.ui.shipyard.edit_preview import change_in_words
from designer.ui.shipyard.holding import Drop
from designer.ui.shipyard.weapon_list import WeaponList

_HINT = "Drag a weapon onto the deck, or click it and then a place. Right-click for more."


class Arming(QObject):
    def __init__(self, draft: Draft, deck: DeckView, weapons: WeaponList) -> None:
        super().__init__(deck)
        self._draft, self._deck, self._weapons = draft, deck, weapons
        #: Whom the previewed damage is reckoned against.
        self.target: Design | None = None
        self.line = label(_HINT, "faint", wrap=True)
        self.line.setFixedHeight(2 * self.line.fontMetrics().height() + 2)
        self._remove = command(deck, "&Remove weapon", self._remove_selected, "Del", local=True)
        for number in range(1, 10):
            command(
                deck, "Mount weapon", partial(self._mount_nth, number - 1), str(number), local=True
            )
        self._context_menu = lazy_menu(deck, "", self._fill_context_menu)
        deck.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        deck.customContextMenuRequested.connect(self._open_context_menu)
        deck.dropped.connect(self._drop)
        deck.refused.connect(self._refuse)
        deck.hovered.connect(self._preview)
        deck.hold_changed.connect(self._show_hold)
        deck.thrown_overboard.connect(self._remove_mount)
        weapons.taken.connect(deck.hold)
        weapons.let_go.connect(partial(deck.hold, None))
        weapons.taken_by_keyboard.connect(deck.take_to_keyboard)
        weapons.double_clicked.connect(self._mount_anywhere)
        weapons.dragged.connect(self._drag)
        weapons.released.connect(self._end_drag)
        draft.changed.connect(self._show_hold)

    def fill_menu(self, menu: QMenu) -> None:
        """Add the edits that work on a whole side."""
        rules, design = self._draft.rules, self._draft.design
        positions = list(rules.fitting.places(design.hull))
        for position in positions:
            menu.addMenu(
                lazy_menu(menu, f"Fill {position} with", partial(self._fill_fillers, position))
            )
        menu.addSeparator()
        for source, target in edits.OPPOSITE.items():
            if source in positions:
                item = add_item(menu, f"Mirror {source} to {target}", partial(self._mirror, source))
                # To mirror a bare side would only strip the other.
                item.setEnabled(bool(design.at(source)))
        menu.addSeparator()
        for position in dict.fromkeys(mount.position for mount in design.mounts):
            clear = partial(self._draft.propose, edits.clear(design, position), f"clear {position}")
            add_item(menu, f"Clear {position}", clear)

    def _open_context_menu(self, point: QPoint) -> None:
        self._context_menu.popup(self._deck.mapToGlobal(point))

    def _fill_context_menu(self, menu: QMenu) -> None:
        if (place := self._deck.place) and not self._deck.missed:
            mount_here = menu.addMenu("Replace with" if self._deck.selected else "Mount here")
            for weapon, entry in self._draft.rules.catalogue.weapons.items():
                add_item(mount_here, no_mnemonic(entry.name), partial(self._mount, weapon, place))
        add_commands(menu, *([self._remove] if self._deck.selected else []), None)
        self.fill_menu(menu)

    def _fill_fillers(self, position: str, menu: QMenu) -> None:
        for weapon, entry in self._draft.rules.catalogue.weapons.items():
            add_item(menu, no_mnemonic(entry.name), partial(self._fill, weapon, position))

    def _fill(self, weapon: str, position: str) -> None:
        self._try(f"fill {position}", edits.fill, weapon, position)

    def _mirror(self, source: str) -> None:
        self._try(f"mirror {source}", edits.mirror, source)

    def _try(self, what: str, edit: Callable[..., Design], *arguments: str) -> None:
        draft = self._draft
        try:
            draft.propose(edit(draft.rules.fitting, draft.design, *arguments), what)
        except Refusal as refusal:
            self._refuse(str(refusal))

    def _mount(self, weapon: str, place: Slot) -> None:
        self._deck.hold(weapon)
        self._deck.drop_on(place)

    def _mount_nth(self, index: int) -> None:
        weapons = self._weapons.listed()
        if index < len(weapons) and self._deck.place:
            self._mount(weapons[index], self._deck.place)

    def _mount_anywhere(self, weapon: str) -> None:
        self._deck.hold(weapon)
        assert self._deck.holding
        if place := self._deck.holding.first_free_place():
            self._deck.drop_on(place)
        else:
            self._refuse(self._deck.holding.why_nowhere())

    def _drag(self, point: QPointF) -> None:
        self._deck.point_at(self._deck.mapFromGlobal(point))

    def _end_drag(self, point: QPointF) -> None:
        self._deck.drop_at(self._deck.mapFromGlobal(point))

    def _drop(self, drop: Drop) -> None:
        self._draft.propose(drop.design, drop.what)
        self._deck.select(drop.mount_id)

    def _remove_selected(self) -> None:
        if self._deck.selected:
            self._remove_mount(self._deck.selected)

    def _remove_mount(self, mount: Mount) -> None:
        name = noun(self._draft.rules.catalogue.weapons[mount.weapon])
        person = self._draft.design.holder(mount.id)
        stays = f" {person.name} stays aboard, with no post." if person else ""
        self._draft.propose(self._draft.design.without(mount.id), f"remove {name}")
        restate(self.line, f"Removed the {name}. Undo brings it back.{stays}")

    def _refuse(self, reason: str) -> None:
        self._deck.hold(None)
        restate(self.line, f"✖ {reason}", "bad")

    def _show_hold(self) -> None:
        holding = self._deck.holding
        if not holding:
            restate(self.line, _HINT, "faint")
            return
        name = noun(self._draft.rules.catalogue.weapons[holding.weapon])
        if holding.lifted:
            restate(
                self.line,
                f"Moving the {name}. Drop it on another to swap, or in the sea to remove it.",
            )
        elif holding.first_free_place():
            restate(
                self.line,
                f"{sentence(name)} in hand: choose a lit place. Shift mounts several; Esc lets go.",
            )
        else:
            restate(self.line, holding.why_nowhere(), "caution")

    def _preview(self, outcome: Drop | str | None) -> None:
        draft = self._draft
        if isinstance(outcome, Drop):
            restate(
                self.line, change_in_words(draft.rules, draft.design, outcome.design, self.target)
            )
        elif outcome:
            restate(self.line, outcome, "caution")
        else:
            self._show_hold()
