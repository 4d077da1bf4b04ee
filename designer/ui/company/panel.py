"""A ship's named people in a list, beside a form for the one who is chosen."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from designer.campaign.money import hundredths, money
from designer.model.design import NO_POST, Design, Person
from designer.model.fields import Field, Kind
from designer.model.values import Value
from designer.model.words import unused_name
from designer.rules import company
from designer.rules.common import choice
from designer.rules.interface import Ruleset
from designer.rules.naming import figures_in_words, post_name
from designer.ui.company.dragging import PostDragging
from designer.ui.kit.commands import button
from designer.ui.kit.dialogs import refusals_shown
from designer.ui.kit.forms.form import FieldForm
from designer.ui.kit.layout import column, panel, row, scrolling
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label
from designer.ui.ship_widgets.deck_picture import DeckPicture

_NAME = Field("name", "Name", Kind.TEXT)
_PLAYER = Field("player", "Player's character", Kind.FLAG, help="Waives the price and the wages.")
_POST, _NONE = "post", "none"
_PADDING = 14
_HINT = "Nobody aboard has a name yet. Add a person, then drag the name onto a weapon."
_POSTS_ONLY = "A refit changes only their posts. For the rest, choose Company… in Fleets."


class _People(Table[Person]):
    """Where it is narrow, a name or a post goes on to another line and is not cut."""

    def __init__(self, columns: Sequence[Column[Person]]) -> None:
        super().__init__("Her company", columns, _HINT)
        self._has_figures = True
        self.setAutoScroll(False)
        self.setWordWrap(True)
        self.horizontalHeader().sectionResized.connect(self.resizeRowsToContents)
        self.model().modelReset.connect(self.resizeRowsToContents)

    def sizeHintForColumn(self, column: int) -> int:
        return min(super().sizeHintForColumn(column), self.viewport().width() // 2)

    def sizeHintForRow(self, line: int) -> int:
        """Qt's own measure leaves out the cells' padding, and so misses a line."""
        letters, wrapped = self.fontMetrics(), Qt.TextFlag.TextWordWrap
        rooms = (QRect(0, 0, self.columnWidth(each) - _PADDING, 0) for each in (0, 1))
        tallest = max(
            letters.boundingRect(room, wrapped, self.model().index(line, each).data()).height()
            for each, room in enumerate(rooms)
        )
        return tallest + self.verticalHeader().defaultSectionSize() - letters.height()

    def offer_figures(self, offered: bool) -> None:
        """Leave out the figures, which the form gives too, before names and posts are cut."""
        self._has_figures = offered
        roomy = self.width() >= 48 * self.fontMetrics().horizontalAdvance("0")
        self.setColumnHidden(2, not (offered and roomy))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.offer_figures(self._has_figures)
        super().resizeEvent(event)
        self.resizeColumnToContents(0)
        self.resizeRowsToContents()


class CompanyPanel(QWidget):
    """Proposes changes. Whoever owns the design stores them, and then calls `show_company`."""

    #: The new design, the undo step's name, and a key that merges a run of like edits, or None.
    proposed = Signal(object, str, object)
    #: The chosen person is another, or has changed.
    shown = Signal()

    _rules: Ruleset
    _design: Design

    def __init__(self, deck: DeckPicture) -> None:
        super().__init__()
        self.person: Person | None = None
        self._posts_only = False
        self.dragging = PostDragging(deck)
        self.table = _People(
            [
                Column("Name", lambda each: each.name),
                Column("Post", lambda each: self._post_name(each.post), wide=True),
                Column("Figures", lambda each: figures_in_words(self._rules, each)),
            ]
        )
        self.form, self._price = (
            FieldForm(2, wide=(_NAME.key, _POST)),
            label(role="faint", wrap=True),
        )
        self._add, self._dismiss = (
            button("Add a person", self._sign_on),
            button("Dismiss", self._go),
        )
        #: For the owner's own buttons.
        self.buttons = row(self._add, self._dismiss)
        side = panel(column(row(self.buttons, None), self.form, self._price, None, spacing=4))
        self.setLayout(row((self.table, 1), (scrolling(side), 1), margin=4))
        self.table.viewport().installEventFilter(self)
        self.table.picked.connect(lambda: self.choose(self.table.current()))
        self.form.edited.connect(self._edit)
        self.dragging.picked.connect(self.choose)
        self.dragging.dropped.connect(self._send)

    def show_company(self, rules: Ruleset, design: Design, *, posts_only: bool = False) -> None:
        self._rules, self._design, self._posts_only = rules, design, posts_only
        self.table.show_rows(design.company)
        self.table.offer_figures(bool(rules.about.people.fields))
        last = self.person or next(iter(design.company), Person(""))
        # After an undo she is not quite as she was.
        self.choose(
            max(
                design.company,
                key=lambda each: (each == last, each.name == last.name, each.post == last.post),
                default=None,
            )
        )

    def choose(self, person: Person | None) -> None:
        self.person, rules = person, self._rules
        people = self._design.company
        self.table.select_places([people.index(person)] if person else [])
        self._add.setEnabled(not self._posts_only)
        self._dismiss.setEnabled(bool(person) and not self._posts_only)
        posts = (NO_POST, *company.posts(self._design))
        post = choice(_POST, "Post", {each or _NONE: self._post_name(each) for each in posts})
        values: dict[str, Value] = {}
        if person:
            values = {_NAME.key: person.name, _POST: person.post or _NONE}
            values |= {**rules.crewing.person_values(person), _PLAYER.key: person.player}
        self.form.show_values((_NAME, post, *rules.about.people.fields, _PLAYER), values)
        for key, editor in self.form.editors.items():
            editor.setEnabled(key == _POST or not self._posts_only)
        self._price.setText(_POSTS_ONLY if self._posts_only else self._terms())
        self.shown.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let a row be dragged onto the deck."""
        if not isinstance(event, QMouseEvent):
            return False
        if event.type() in (QEvent.Type.MouseMove, QEvent.Type.MouseButtonRelease):
            return self.dragging.follow(event)
        line = self.table.rowAt(round(event.position().y()))
        if line >= 0 and event.button() == Qt.MouseButton.LeftButton:
            people = self.table.rows
            self.dragging.press(
                people[self.table.sorted_places(people)[line]], event.globalPosition()
            )
        return False

    def _post_name(self, post: str) -> str:
        return post_name(self._rules.catalogue, self._design, post)

    def _terms(self) -> str:
        if not self.person:
            return ""
        skill, catalogue = self._rules.crewing.person_skill(self.person), self._rules.catalogue
        price, wage = (
            money(hundredths(each), self._rules.about.currency)
            for each in (skill.price(catalogue), skill.wage(catalogue))
        )
        if not (skill.price(catalogue) or skill.wage(catalogue)):
            return "Drag the name to a weapon, or off the ship."
        return f"Such skill costs {price}, and {wage} a day (house prices)."

    def _sign_on(self) -> None:
        name = unused_name("Newcomer", (each.name for each in self._design.company))
        design, self.person = company.signed_on(self._design, Person(name)), Person(name)
        self.proposed.emit(design, "add a person", None)
        if editor := self.form.editors.get(_NAME.key):
            editor.setFocus(Qt.FocusReason.TabFocusReason)

    def _go(self) -> None:
        if person := self.person:
            gone = company.dismissed(self._design, person)
            self.proposed.emit(gone, f"dismiss {person.name}", None)

    def _send(self, person: Person, post: str) -> None:
        if post != person.post:
            with refusals_shown(self):
                design = company.posted(self._design, person, post)
                self.person = replace(person, post=post)
                self.proposed.emit(design, f"post {person.name}", None)

    def _edit(self, key: str, value: Value) -> None:
        person = self.person
        assert person
        if key == _POST:
            self._send(person, NO_POST if value == _NONE else str(value))
            return
        if key == _NAME.key:
            self.person = replace(person, name=str(value))
        elif key == _PLAYER.key:
            self.person = replace(person, player=bool(value))
        else:
            self.person = company.with_figures(self._rules, person, {key: value})
        design = company.amended(self._design, person, self.person)
        self.proposed.emit(design, f"change {person.name}", (person.name, key))
