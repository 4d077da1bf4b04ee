"""One entry: its form, picture and rules, and what stands between a change and the campaign."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from designer.campaign.campaign import Campaign
from designer.model.catalogue import Entry
from designer.model.fields import Field, Kind
from designer.model.values import Value
from designer.rules.homebrew import EntryKey, with_homebrew
from designer.ui.kit.commands import button
from designer.ui.kit.forms.editors import editor_for
from designer.ui.kit.jobs import JobBar
from designer.ui.kit.layout import card, column, panel, row, scrolling
from designer.ui.kit.text import label, restate
from designer.ui.rules.amendments import NAME, Amendment, Amendments
from designer.ui.rules.entry_form import EntryForm
from designer.ui.rules.preview_design import PICTURED, preview_design
from designer.ui.rules.rule_text import RuleText
from designer.ui.ship_widgets.deck_picture import DeckPicture
from designer.ui.ship_widgets.harm_table import harm_in_words, harm_table

#: A narrower editor has no room for a picture and the rules in words together.
_LEAST_WIDTH_FOR_BOTH = 1350
#: In a lower one the picture stands beside the form, and not under it.
_LEAST_HEIGHT_TO_STACK = 420


class EntryEditor(QWidget):
    key: EntryKey
    form: EntryForm

    def __init__(self, campaign: Campaign, amendments: Amendments) -> None:
        super().__init__()
        self._campaign, self._amendments = campaign, amendments
        self._forms: dict[tuple[str, str], EntryForm] = {}
        self._name_shown: object = None
        self.name = editor_for(Field(NAME, "Name", Kind.TEXT))
        self.name.edited.connect(partial(self._amend, NAME))
        self._id = label(role="faint")
        self._id.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._form_room = column()
        self.picture = DeckPicture("No hull can carry it yet.", captions=False)
        self.caption = label(role="faint", wrap=True)
        self._showcase = panel(column((self.picture, 1), self.caption))

        self.verdict = label(wrap=True)
        self.harm = harm_table()
        self.harm.setFixedHeight(self.harm.height_for(3))
        self.apply_button = button("Apply", lambda: amendments.apply(self.key), primary=True)
        self.discard_button = button("Discard", lambda: amendments.discard(self.key))
        decision = row((self.verdict, 1), self.apply_button, self.discard_button)
        self._held = card(decision, JobBar(amendments.job), self.harm)
        self.name.setMaximumWidth(280)
        naming = row(label("Name"), (self.name, 9), self._id, None)
        self._legend = label(role="faint", wrap=True)
        form = scrolling(panel(self._form_room), snug=True)
        self._fields = card(naming, form, self._legend, None)
        self._entry = row(self._fields, self._showcase, spacing=8)
        self.text = RuleText()
        self._reading = panel(
            column((self.text, 1), label("From the manual, with the stock numbers.", "faint"))
        )
        # It takes what the form leaves.
        self._reading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._reading.setMinimumHeight(4 * self.fontMetrics().height())
        self._body = row(self._entry, self._reading, spacing=8)
        self.setLayout(column(self._held, (self._body, 1)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def show_entry(self, key: EntryKey) -> None:
        self.key, stored = key, key.siblings(self._campaign.rulebook)[key.id]
        amendment = self._amendments.held.get(key)
        typed = amendment.typed if amendment else {}
        name = key, typed.get(NAME, stored.name)
        if name != self._name_shown:
            self._name_shown = name
            self.name.show_value(name[1])
        self._id.setText(f"id in files: {key.id if len(key.id) <= 30 else key.id[:29] + '…'}")
        fault = amendment.fault if amendment else ""
        self._turn_to_form().show_entry(stored, key.stock, typed, fault)
        self._show_picture(amendment.entry if amendment else None)
        # What is said of every field alike is the key to the whole table.
        helps = {field.help for field in key.declared.fields}
        self._legend.setText(helps.pop() if len(helps) == 1 else "")
        self._legend.setVisible(bool(self._legend.text()))
        self.text.show_table(key._replace(id=""))
        self._share_room()
        self._held.setVisible(amendment is not None)
        if amendment:
            self._show_held(amendment)

    def _share_room(self) -> None:
        """Put the picture, or else the rules in words, next to the form; if there is room, both."""
        pictured, ways = not self._showcase.isHidden(), QBoxLayout.Direction
        both = pictured and self.width() >= _LEAST_WIDTH_FOR_BOTH
        self._reading.setVisible(both or not pictured)
        stacked = both or self.height() >= _LEAST_HEIGHT_TO_STACK
        self._entry.setDirection(ways.TopToBottom if stacked else ways.LeftToRight)
        self._entry.setStretchFactor(self._fields, 0 if stacked else 7)
        self._entry.setStretchFactor(self._showcase, 3)
        self._body.setDirection(ways.LeftToRight if pictured else ways.TopToBottom)
        self._body.setStretchFactor(self._entry, int(pictured))
        self._body.setStretchFactor(self._reading, 1)

    def _amend(self, field_key: str, typed: Value) -> None:
        if field_key == NAME:
            self._name_shown = None
        self._amendments.amend(self.key, field_key, typed)

    def _turn_to_form(self) -> EntryForm:
        table_key = self.key.ruleset, self.key.table
        if table_key not in self._forms:
            form = self._forms[table_key] = EntryForm(self.key.declared)
            form.edited.connect(self._amend)
            self._form_room.addWidget(form)
        self.form = self._forms[table_key]
        for each in self._forms.values():
            each.setVisible(each is self.form)
        return self.form

    def _show_picture(self, proposed: Entry | None) -> None:
        self._showcase.setVisible(self.key.table in PICTURED)
        if self.key.table not in PICTURED:
            return
        rulebook = with_homebrew(self._campaign.rulebook, {self.key: proposed} if proposed else {})
        design, caption = preview_design(rulebook[self.key.ruleset], self.key)
        self.caption.setText(caption)
        if design:
            self.picture.show_ship(rulebook[self.key.ruleset], design)
        else:
            self.picture.show_nothing()

    def _show_held(self, amendment: Amendment) -> None:
        if amendment.fault:
            restate(
                self.verdict,
                f"✖ Not applied. {self.key.declared.with_label(amendment.fault)}",
                "bad",
            )
        elif amendment.harm:
            restate(self.verdict, harm_in_words(amendment.harm), "caution")
        elif amendment.harm is None:
            restate(self.verdict, "Not applied, until the campaign's ships have been checked.")
        else:
            restate(self.verdict, "Not yet applied. It makes no design or ship illegal.")
        self.apply_button.setText("Apply" if amendment.harm == [] else "Apply anyway")
        self.apply_button.setVisible(amendment.entry is not None)
        self.harm.show_rows(amendment.harm or [])
        self.harm.setVisible(bool(amendment.harm))
