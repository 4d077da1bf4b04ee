"""The forms under the deck plan: the selected mount, all mounts, the ship, and notes."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QTabWidget, QWidget

from designer.model.design import Mount
from designer.model.fields import Field
from designer.model.values import Value
from designer.rules import edits
from designer.rules.naming import mount_name
from designer.ui.kit.forms.editors import NotesBox
from designer.ui.kit.forms.form import FieldForm
from designer.ui.kit.layout import Item, column, panel, row, scrolling
from designer.ui.kit.text import label, restate
from designer.ui.ship_widgets.damage_plot import against
from designer.ui.ship_widgets.stat_grid import StatGrid
from designer.ui.shipyard.draft import Draft
from designer.ui.shipyard.sparring import Sparring

_COLUMNS = 3
_UNARMED = "She is unarmed. Drag a weapon from the list onto the deck."


class Details(QTabWidget):
    def __init__(self, draft: Draft, sparring: Sparring) -> None:
        super().__init__()
        self._draft, self._sparring = draft, sparring
        self._selected_id = ""
        self.mount_form, self.all_form, self.ship_form = (FieldForm(_COLUMNS) for _ in range(3))
        self.mount_stats = StatGrid(_COLUMNS)
        self.notes = NotesBox("Notes on this design")
        self.gm_notes = NotesBox("Game master's notes, which players never see")
        self._mount_title, self._all_title = label(wrap=True), label(role="faint", wrap=True)
        self.tabBar().setAccessibleName("What to edit")
        self.addTab(_page(self._mount_title, self.mount_form, row(self.mount_stats)), "Selected")
        self.addTab(_page(self._all_title, self.all_form), "All weapons")
        self.addTab(_page(self.ship_form), "Ship and orders")
        self.addTab(panel(row(self.notes, self.gm_notes, margin=4)), "Notes")
        self.mount_form.edited.connect(self._edit_selected)
        self.all_form.edited.connect(self._edit_all)
        self.ship_form.edited.connect(self._edit_ship)
        self.notes.edited.connect(self._edit_notes)
        self.gm_notes.edited.connect(self._edit_gm_notes)
        self.currentChanged.connect(self._refresh)
        draft.changed.connect(self._refresh)
        sparring.changed.connect(self._refresh)

    def show_mount(self, mount_id: str) -> None:
        self._selected_id = mount_id
        if mount_id:
            self.setCurrentIndex(0)
        self._refresh()

    def show_ship_page(self) -> None:
        self.setCurrentIndex(2)

    def _refresh(self) -> None:
        """Fill in the page on show, and no other."""
        pages = (self._show_selected, self._show_all, self._show_ship, self._show_notes)
        pages[self.currentIndex()]()

    def _show_selected(self) -> None:
        rules, design = self._draft.rules, self._draft.design
        mount = design.mount(self._selected_id)
        stats = rules.fitting.mount_stats(design, mount) if mount else []
        target = self._sparring.partner.design if self._sparring.partner else None
        if mount:
            aimed = f", {against(target)}" if any(stat.against for stat in stats) else ""
            restate(
                self._mount_title, mount_name(rules.catalogue, design, mount) + aimed, "heading"
            )
        else:
            hint = "Click a weapon on the deck to see and set it." if design.mounts else _UNARMED
            restate(self._mount_title, hint, "faint")
        values = rules.fitting.mount_values(design, mount) if mount else {}
        self.mount_form.show_values(rules.mount_fields, values)
        self.mount_stats.show_stats(
            [stat.against(target) if stat.against and target else stat for stat in stats]
        )

    def _show_all(self) -> None:
        rules, design = self._draft.rules, self._draft.design
        shared: dict[str, Value | None] = {}
        for mount in design.mounts:
            for key, value in rules.fitting.mount_values(design, mount).items():
                shared[key] = value if shared.get(key, value) == value else None
        self._all_title.setText(
            f"What you set here goes to every {rules.about.weapon_word} aboard."
            if design.mounts
            else _UNARMED
        )
        self.all_form.show_values(rules.mount_fields, shared)

    def _show_ship(self) -> None:
        rules, design = self._draft.rules, self._draft.design
        self.ship_form.show_values(rules.design_fields, rules.fitting.design_values(design))

    def _show_notes(self) -> None:
        self.notes.show_notes(self._draft.design.notes)
        self.gm_notes.show_notes(self._draft.design.gm_notes)

    def _edit_selected(self, key: str, value: Value) -> None:
        if mount := self._draft.design.mount(self._selected_id):
            self._edit_mounts([mount], key, value, "")

    def _edit_all(self, key: str, value: Value) -> None:
        self._edit_mounts(self._draft.design.mounts, key, value, " for all weapons")

    def _edit_mounts(self, mounts: Sequence[Mount], key: str, value: Value, scope: str) -> None:
        draft, ids = self._draft, tuple(mount.id for mount in mounts)
        changed = edits.set_mount_values(draft.rules.fitting, draft.design, ids, {key: value})
        draft.propose(changed, _step_name(draft.rules.mount_fields, key) + scope, (ids, key))

    def _edit_ship(self, key: str, value: Value) -> None:
        draft = self._draft
        changed = edits.set_design_values(draft.rules.fitting, draft.design, {key: value})
        draft.propose(changed, _step_name(draft.rules.design_fields, key), key)

    def _edit_notes(self, notes: str) -> None:
        self._draft.propose(replace(self._draft.design, notes=notes), "edit notes", "notes")

    def _edit_gm_notes(self, notes: str) -> None:
        changed = replace(self._draft.design, gm_notes=notes)
        self._draft.propose(changed, "edit the game master's notes", "gm_notes")


def _step_name(fields: Sequence[Field], key: str) -> str:
    return f"set “{next(field.label for field in fields if field.key == key)}”"


def _page(*items: Item) -> QWidget:
    return scrolling(panel(column(*items, None, margin=8)))
