"""The forms under the deck plan: the selected mount, all mounts, the ship, her people, notes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from designer.model.design import CAPTAIN, Mount
from designer.model.fields import Field, Kind
from designer.model.values import Value
from designer.model.words import sentence
from designer.rules import company, edits
from designer.rules.interface import Ruleset
from designer.rules.naming import manned_mount_name
from designer.ui.company.panel import CompanyPanel
from designer.ui.kit.dialogs import refusals_shown
from designer.ui.kit.forms.editors import NotesBox
from designer.ui.kit.forms.form import FieldForm
from designer.ui.kit.layout import Item, column, panel, row, scrolling
from designer.ui.kit.objects import timer
from designer.ui.kit.plots.plot import Plot
from designer.ui.kit.text import label, restate
from designer.ui.ship_widgets.damage_plot import against, damage_of_mount
from designer.ui.ship_widgets.deck_picture import DeckPicture
from designer.ui.ship_widgets.stat_grid import StatGrid
from designer.ui.shipyard.draft import Draft
from designer.ui.shipyard.sparring import Sparring

_COLUMNS = 3
#: In letters. A wider form would scatter its boxes.
_WIDEST_PAGE = 86
_LETTERS_FOR_PLOT, _LINES_FOR_PLOT = 105, 14
#: After the editor's own plots, so that the three are not drawn in one turn.
_PLOT_MILLISECONDS = 120
_PERSON = "person"
_UNARMED = "She is unarmed. Drag a weapon from the list onto the deck."


class Details(QTabWidget):
    def __init__(self, draft: Draft, sparring: Sparring, deck: DeckPicture) -> None:
        super().__init__()
        self._draft, self._sparring = draft, sparring
        self._selected_id = ""
        self.mount_form, self.all_form = FieldForm(_COLUMNS), FieldForm(_COLUMNS)
        # Its labels are longer, and three abreast would not fit a small laptop.
        self.ship_form = FieldForm(2)
        self.mount_stats = StatGrid(_COLUMNS)
        self.mount_stats.setContentsMargins(0, 4, 0, 0)
        self.company = CompanyPanel(deck)
        self.notes = NotesBox("Notes on this design")
        self.gm_notes = NotesBox("Game master's notes, which players never see")
        self._mount_title, self._all_title = label(wrap=True), label(role="faint", wrap=True)
        self.tabBar().setAccessibleName("What to edit")
        self.mount_plot = Plot("This weapon's damage, exact")
        self.mount_plot.hide()
        # It hides itself when room is short, so it must not stop the window from shrinking.
        self.mount_plot.setMinimumSize(1, 1)
        self._plot_soon = timer(self, _PLOT_MILLISECONDS, self._plot_selected, once=True)
        form = _page(self._mount_title, self.mount_form, row(self.mount_stats, None))
        selected = row((form, 3), (self.mount_plot, 2), spacing=2)
        selected.setContentsMargins(0, 2, 2, 2)
        self.addTab(panel(selected), "Selected")
        self.addTab(_page(self._all_title, self.all_form), "All weapons")
        self.addTab(_page(self.ship_form), "Ship and orders")
        self.addTab(self.company, "Company")
        self.addTab(panel(row(self.notes, self.gm_notes, margin=4)), "Notes")
        self.mount_form.edited.connect(self._edit_selected)
        self.all_form.edited.connect(self._edit_all)
        self.ship_form.edited.connect(self._edit_ship)
        self.notes.edited.connect(self._edit_notes)
        self.gm_notes.edited.connect(self._edit_gm_notes)
        self.company.proposed.connect(draft.propose)
        self.company.dragging.picked.connect(lambda: self.setCurrentWidget(self.company))
        draft.changed.connect(self._show_company)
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._plot_soon.start()

    def _refresh(self) -> None:
        """Fill in the page on show, and no other."""
        pages = (self._show_selected, self._show_all, self._show_ship, None, self._show_notes)
        if show := pages[self.currentIndex()]:
            show()

    def _show_company(self) -> None:
        """Whatever page is on show, since people are dragged on the deck too."""
        draft = self._draft
        self.company.show_company(draft.rules, draft.design, posts_only=draft.is_refit)

    def _show_selected(self) -> None:
        rules, design = self._draft.rules, self._draft.design
        mount = design.mount(self._selected_id)
        stats = rules.fitting.mount_stats(design, mount) if mount else []
        target = self._sparring.partner.design if self._sparring.partner else None
        if mount:
            aimed = f", {against(target)}" if any(stat.against for stat in stats) else ""
            restate(
                self._mount_title,
                manned_mount_name(rules.catalogue, design, mount) + aimed,
                "heading",
            )
        else:
            hint = "Click a weapon on the deck to see and set it." if design.mounts else _UNARMED
            restate(self._mount_title, hint, "faint")
        values: Mapping[str, Value] = rules.fitting.mount_values(design, mount) if mount else {}
        if mount:
            person = design.holder(mount.id)
            values = {**values, _PERSON: person.name if person else ""}
        self.mount_form.show_values((*rules.mount_fields, _person_field(rules)), values)
        self.mount_stats.show_stats(
            [stat.against(target) if stat.against and target else stat for stat in stats]
        )
        self._plot_soon.start()

    def _plot_selected(self) -> None:
        """In a large window, plot the selected weapon's own damage beside its form."""
        draft, partner, metrics = self._draft, self._sparring.partner, self.fontMetrics()
        roomy = (
            self.width() >= _LETTERS_FOR_PLOT * metrics.horizontalAdvance("0")
            and self.height() >= _LINES_FOR_PLOT * metrics.height()
        )
        mount = draft.design.mount(self._selected_id) if roomy and self._selected_id else None
        self.mount_plot.setVisible(bool(mount))
        if mount:
            target = partner.design if partner else None
            self.mount_plot.show_data(damage_of_mount(draft.rules, draft.design, mount, target))

    def _show_all(self) -> None:
        rules, design = self._draft.rules, replace(self._draft.design, company=())
        shared: dict[str, Value | None] = {}
        for mount in design.mounts:
            for key, value in rules.fitting.mount_values(design, mount).items():
                shared[key] = value if shared.get(key, value) == value else None
        named = " Named people keep their own figures." * bool(self._draft.design.company)
        self._all_title.setText(
            f"What you set here goes to every {rules.about.weapon_word} aboard.{named}"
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
        mount = self._draft.design.mount(self._selected_id)
        if mount and key == _PERSON:
            with refusals_shown(self):
                self._name_gunner(mount, str(value))
        elif mount and not self._edit_person(mount.id, key, value):
            self._edit_mounts([mount], key, value, "")

    def _name_gunner(self, mount: Mount, name: str) -> None:
        people, design = self._draft.rules.about.people, self._draft.design
        changed = company.with_name_at(people, design, name, mount.id)
        self._draft.propose(changed, f"name the {people.gunner_word}")

    def _edit_person(self, post: str, key: str, value: Value) -> bool:
        """Set the figure of whoever holds the post, if it is hers that the form shows."""
        rules, design = self._draft.rules, self._draft.design
        person, own_key = design.holder(post), rules.about.people.keys_at(post).get(key)
        if not (person and own_key):
            return False
        now = company.with_figures(rules, person, {own_key: value})
        changed = company.amended(design, person, now)
        self._draft.propose(changed, f"change {person.name}", (person.name, own_key))
        return True

    def _edit_all(self, key: str, value: Value) -> None:
        self._edit_mounts(self._draft.design.mounts, key, value, " for all weapons")

    def _edit_mounts(self, mounts: Sequence[Mount], key: str, value: Value, scope: str) -> None:
        draft, ids = self._draft, tuple(mount.id for mount in mounts)
        changed = edits.set_mount_values(draft.rules.fitting, draft.design, ids, {key: value})
        draft.propose(changed, _step_name(draft.rules.mount_fields, key) + scope, (ids, key))

    def _edit_ship(self, key: str, value: Value) -> None:
        if self._edit_person(CAPTAIN, key, value):
            return
        draft = self._draft
        changed = edits.set_design_values(draft.rules.fitting, draft.design, {key: value})
        draft.propose(changed, _step_name(draft.rules.design_fields, key), key)

    def _edit_notes(self, notes: str) -> None:
        self._draft.propose(replace(self._draft.design, notes=notes), "edit notes", "notes")

    def _edit_gm_notes(self, notes: str) -> None:
        changed = replace(self._draft.design, gm_notes=notes)
        self._draft.propose(changed, "edit the game master's notes", "gm_notes")


def _person_field(rules: Ruleset) -> Field:
    hint = "Type a name to put that person here. See the Company tab."
    return Field(
        _PERSON, sentence(rules.about.people.gunner_word), Kind.TEXT, optional=True, help=hint
    )


def _step_name(fields: Sequence[Field], key: str) -> str:
    return f"set “{next(field.label for field in fields if field.key == key)}”"


def _page(*items: Item) -> QWidget:
    page = panel(column(*items, None, margin=6))
    page.setMaximumWidth(_WIDEST_PAGE * page.fontMetrics().horizontalAdvance("0"))
    return scrolling(page)
