"""The log of a ship, a fleet or the whole campaign."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from designer.campaign.books import calendar, log
from designer.campaign.books.bookkeeper import Topic
from designer.campaign.books.log import LogEntry, Scope
from designer.campaign.campaign import Campaign
from designer.campaign.fleet.fleets import Fleet
from designer.campaign.ship import Ship
from designer.model.design import MAX_NOTES
from designer.model.words import MAX_NAME
from designer.store.tables import MAX_DAY
from designer.ui.fleets.books.calendar_card import date_beside
from designer.ui.fleets.books.dated_table import DatedTable, EarlierButton
from designer.ui.kit.commands import button_for, command
from designer.ui.kit.dialogs import FormDialog, refusals_shown
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.forms.notes_tabs import GM_NOTES, KEPT_SECRET, gm_notes_box
from designer.ui.kit.forms.number_box import NumberBox
from designer.ui.kit.layout import Item, column, row
from designer.ui.kit.tables.table import Column
from designer.ui.kit.text import label

_SHIP, _FLEET, _CAMPAIGN = "ship", "fleet", "campaign"
#: How much of an entry goes in its row. The whole of it shows under the table.
_GIST = 400


class LogPage(QWidget):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._scopes = {_CAMPAIGN: Scope()}
        self._wanted = _FLEET
        self.whose = ChoiceBox("Whose log")
        self.whose.setMinimumContentsLength(22)
        self.search = QLineEdit()
        self.search.setAccessibleName("Search the log")
        self.search.setPlaceholderText("Search")
        self.search.setMaxLength(MAX_NAME)
        self.search.setClearButtonEnabled(True)
        self.table = DatedTable[LogEntry](
            "Log",
            [
                Column("Ship", lambda each: each.ship_name),
                Column("About", lambda each: each.topic.value, colour=lambda _: "faint"),
                Column("Entry", _gist, wide=True),
            ],
            "No entry to show. Clear the search, or choose Write to add your own.",
        )
        self.text = _text_box("The chosen entry")
        self.text.setReadOnly(True)
        self.text.setPlaceholderText("Choose an entry to read it whole.")
        self.gm_notes = gm_notes_box("entry")
        below = row()
        for title, box in (("Entry", self.text), (GM_NOTES, self.gm_notes)):
            box.setFixedHeight(5 * self.fontMetrics().height())
            below.addLayout(column(label(title, "faint"), box, spacing=2))
        self._earlier = EarlierButton(self._read)
        write = command(self, "Write…", self._ask_new, "Ctrl+L")
        self._edit = command(self.table, "Edit…", self._ask_edit, "F2", local=True)
        self._delete = command(self.table, "Delete", self._delete_chosen, "Del", local=True)
        tools = row(
            self.whose, (self.search, 1), *map(button_for, (write, self._edit, self._delete))
        )
        self.setLayout(column(tools, (self.table, 1), self._earlier, below, margin=6))
        self.gm_notes.edited.connect(self._store_gm_notes)
        self.whose.activated.connect(self._choose_scope)
        self.search.textChanged.connect(self._earlier.start_over)
        self.table.picked.connect(self._show_entry)
        self.table.opened.connect(lambda: self._edit.trigger())

    def show_subjects(self, fleet: Fleet | None, ship: Ship | None) -> None:
        offered = {}
        if ship:
            offered[_SHIP] = f"Ship: {ship.name}", Scope(ship_id=ship.id)
        if fleet:
            offered[_FLEET] = f"Fleet: {fleet.name}", Scope(fleet.id)
        offered[_CAMPAIGN] = "The whole campaign", Scope()
        self._scopes = {key: scope for key, (_, scope) in offered.items()}
        self.whose.clear()
        for key, (text, _) in offered.items():
            self.whose.addItem(text, key)
        self.whose.setCurrentIndex(max(0, self.whose.findData(self._wanted)))
        self._read()

    def reveal_entry(self, entry_id: int) -> None:
        """Select an entry.

        An entry that is not in the log on show is looked for in the whole campaign's.
        """
        if all(each.id != entry_id for each in self.table.rows):
            self.whose.choose(_CAMPAIGN)
            self.search.clear()
            self._choose_scope()
        self._select(entry_id)

    def _scope(self) -> Scope:
        return self._scopes.get(self.whose.currentData(), Scope())

    def _choose_scope(self) -> None:
        self._wanted = self.whose.currentData()
        self._earlier.start_over()

    def _read(self) -> None:
        chosen, scope = self.table.current(), self._scope()
        rows = log.entries(self._campaign, scope, self.search.text(), self._earlier.limit)
        own = calendar.own_calendar(self._campaign)
        self.table.show_entries(rows, own, one_fleet=scope.fleet_id is not None)
        self._earlier.follow(len(rows))
        self._select(chosen.id if chosen else None)

    def _select(self, entry_id: int | None) -> None:
        self.table.select(lambda each: each.id == entry_id)
        self._show_entry()

    def _show_entry(self) -> None:
        entry = self.table.current()
        self.text.setPlainText(entry.text if entry else "")
        self.gm_notes.show_notes(entry.gm_notes if entry else "")
        self.gm_notes.setEnabled(bool(entry))
        for action in (self._edit, self._delete):
            action.setEnabled(bool(entry and entry.topic is Topic.NOTE))

    def _store_gm_notes(self, notes: str) -> None:
        if entry := self.table.current():
            with refusals_shown(self):
                log.set_gm_notes(self._campaign, entry.id, notes)

    def _ask_new(self) -> None:
        scope = self._scope()

        secret, today = gm_notes_box("entry"), calendar.today(self._campaign).day
        secret.setPlaceholderText(KEPT_SECRET)

        def write(text: str, day: int) -> None:
            self._select(log.write_note(self._campaign, scope, text, day, secret.toPlainText()))

        self._ask(self.whose.currentText(), "", today, write, label(GM_NOTES), (secret, 1))

    def _ask_edit(self) -> None:
        if entry := self.table.current():
            edit = partial(log.edit_note, self._campaign, entry.id)
            self._ask(entry.ship_name or entry.fleet_name, entry.text, entry.day, edit)

    def _ask(
        self, whose: str, text: str, day: int, then: Callable[[str, int], None], *more: Item
    ) -> None:
        box, when = _text_box("Entry"), NumberBox("Day", -MAX_DAY, MAX_DAY)
        box.setPlainText(text)
        box.moveCursor(QTextCursor.MoveOperation.End)
        when.setValue(day)
        box.setPlaceholderText("What happened")
        hint = label("An earlier day back-dates it.", "faint")
        dated = row(label("Day"), when, date_beside(when, self._campaign), hint, None)
        dialog = FormDialog(
            self,
            "Log entry",
            "Write",
            lambda: then(box.toPlainText(), when.whole()),
            label(whose, "heading", wrap=True),
            (box, 2),
            *more,
            dated,
        )
        dialog.rescue = lambda: self._rescue(box.toPlainText(), when.whole(), then)
        dialog.resize(560, 380 if more else 300)
        dialog.open()

    def _rescue(self, text: str, day: int, then: Callable[[str, int], None]) -> None:
        """Store the note that is being typed.

        What Write would refuse is made to fit: dated today, or run on into further entries.
        """
        day = min(day, calendar.today(self._campaign).day)
        then(text[:MAX_NOTES], day)
        for start in range(MAX_NOTES, len(text), MAX_NOTES):
            log.write_note(self._campaign, self._scope(), text[start : start + MAX_NOTES], day)

    def _delete_chosen(self) -> None:
        if entry := self.table.current():
            log.delete_note(self._campaign, entry.id)


def _gist(entry: LogEntry) -> str:
    """Its words on one line. A secret is only marked, since the players may see the list."""
    words = entry.text[:_GIST] + "…" * (len(entry.text) > _GIST)
    return " ".join((words + " [with GM's notes]" * bool(entry.gm_notes)).split())


def _text_box(name: str) -> QPlainTextEdit:
    box = QPlainTextEdit()
    box.setAccessibleName(name)
    box.setTabChangesFocus(True)
    return box
