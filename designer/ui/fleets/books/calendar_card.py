"""The campaign's date, and the dialogs that advance and overrule it."""

from PySide6.QtWidgets import QFormLayout, QLabel, QLineEdit, QWidget

from designer.campaign.books import calendar
from designer.campaign.books.bookkeeper import Payment
from designer.campaign.books.calendar import Date
from designer.campaign.campaign import Campaign
from designer.campaign.fleet.fleets import Fleet
from designer.campaign.money import hundredths, money
from designer.model.errors import Refusal
from designer.model.own_calendar import day_in_words
from designer.model.words import counted, names_in_words
from designer.store.tables import MAX_DAY
from designer.ui.fleets.books.own_calendar_dialog import OwnCalendarDialog
from designer.ui.fleets.terms import HOUSE_PRICES, MoneyBox
from designer.ui.kit.commands import button_for, command
from designer.ui.kit.dialogs import FormDialog, name_box
from designer.ui.kit.forms.number_box import NumberBox, require_numbers
from designer.ui.kit.layout import card, column, row
from designer.ui.kit.tables.table import Column, Table
from designer.ui.kit.text import label
from designer.ui.workspace import Workspace


class CalendarCard(QWidget):
    def __init__(self, workspace: Workspace, fleet_table: Table[Fleet]) -> None:
        super().__init__()
        campaign = self._campaign = workspace.campaign
        self._workspace, self._fleet_table = workspace, fleet_table
        self.day, self.own_date = label(role="figure"), label(role="heading", wrap=True)
        self.free_label = label(role="faint", wrap=True)
        self.advance = command(
            self, "A&dvance the calendar…", lambda: AdvanceDialog(self, campaign).open(), "Ctrl+T"
        )
        self.set_date = command(self, "Set the da&te…", self._ask_date)
        self.wait_for_yard = command(
            self, "Advance &until the yard finishes", self._wait_for_yard, "Ctrl+Shift+T"
        )
        self.edit_calendar = command(
            self, "Your &own calendar…", lambda: OwnCalendarDialog(self, campaign).open()
        )
        buttons = row(button_for(self.advance, "Advance…"), button_for(self.set_date, "Set date…"))
        self._wait = button_for(self.wait_for_yard, "Until the yard finishes")
        self._offer = button_for(self.edit_calendar)
        # Or else one long word would widen the window.
        self.own_date.setMinimumWidth(1)
        self.free_label.setMinimumWidth(1)
        words = self.day, self.own_date, self.free_label
        self.setLayout(column(card(*words, buttons, self._wait, self._offer)))

    def refresh(self) -> None:
        date = calendar.today(self._campaign)
        self.day.setText(str(Date(date.day)))
        for words, text in ((self.own_date, date.own), (self.free_label, date.label)):
            words.setText(text)
            words.setVisible(bool(text))
        self._offer.setVisible(not date.own)
        self._wait.setVisible(calendar.days_until_ready(self._campaign, None) is not None)

    def _wait_for_yard(self) -> None:
        fleet, date = self._fleet_table.current(), calendar.today(self._campaign)
        days = calendar.days_until_ready(self._campaign, fleet.id if fleet else None)
        if days is None:
            raise Refusal("No ship is in the yard.")
        if date.label and not date.own:
            # The label is her only date, and nobody else can say what it becomes.
            AdvanceDialog(self, self._campaign, days).open()
            return
        calendar.advance(self._campaign, days)
        arrival = calendar.today(self._campaign)
        self._workspace.said.emit(f"{arrival}: the yard has finished, {counted(days, 'day')} on.")

    def _ask_date(self) -> None:
        date, form = calendar.today(self._campaign), QFormLayout()
        day, own = NumberBox("Day", -MAX_DAY, MAX_DAY), _label_box(date)
        day.setValue(date.day)
        form.addRow("Day", row(day, date_beside(day, self._campaign), None))
        form.addRow("&Label", own)
        note = "No time passes: no wages are paid, and repairs have as long to go as before."

        def store() -> None:
            calendar.set_date(self._campaign, Date(day.whole(), own.text()))

        FormDialog(self, "Set the date", "Set", store, form, label(note, "faint", wrap=True)).open()


class AdvanceDialog(FormDialog):
    def __init__(self, parent: QWidget, campaign: Campaign, days: int = 1) -> None:
        body = column()
        super().__init__(parent, "Advance the calendar", "Advance", self._advance, (body, 1))
        self._campaign, self._today = campaign, calendar.today(campaign)
        self._own = calendar.own_calendar(campaign)
        self._overruled: dict[tuple[int, str], int] = {}
        self.days = NumberBox("Days", 1, calendar.MAX_DAYS)
        self.days.setValue(days)
        self.days.setKeyboardTracking(True)
        self._own_date, self._arrival = _label_box(self._today), label(role="faint")
        self.wages = Table[Payment](
            "Wages",
            [
                Column("Fleet", lambda each: each.fleet_name, wide=True),
                Column("Wages", lambda each: money(each.amount, each.currency), numeric=True),
                Column("Overruled to", self._overruling, numeric=True),
            ],
            "No fleet has wages to pay.",
        )
        self._instead = MoneyBox("Wages to pay instead", signed=False)
        self._currency, self.finished_work = label(), label(wrap=True)
        form = QFormLayout()
        form.addRow("Days", row(self.days, self._arrival, None))
        form.addRow("That day's &label", self._own_date)
        instead = row(None, label("The chosen fleet pays"), self._instead, self._currency)
        note = label(HOUSE_PRICES, "faint", wrap=True)
        body.addLayout(column(form, (self.wages, 1), instead, self.finished_work, note))
        self.days.valueChanged.connect(self._look_ahead)
        self.wages.picked.connect(self._show_wages)
        self._instead.valueChanged.connect(self._overrule)
        self._look_ahead()
        self.resize(560, 210 + self.wages.height_for(min(max(3, len(self.wages.rows)), 10)))
        self.days.setFocus()
        self.days.selectAll()

    def _overruling(self, wages: Payment) -> str:
        paid = self._overruled.get((wages.fleet_id, wages.currency), wages.amount)
        return "" if paid == wages.amount else money(paid, wages.currency)

    def _look_ahead(self) -> None:
        days = round(self.days.value())
        outlook = calendar.outlook(self._campaign, days)
        self._arrival.setText(f"to {day_in_words(self._own, self._today.day + days)}")
        self.wages.show_rows(outlook.wages, lambda each: each is outlook.wages[0])
        listed = names_in_words(ship.name for ship in outlook.finished)
        self.finished_work.setText(
            f"Leaving the yard: {listed}." if listed else "No ship leaves the yard."
        )
        self._show_wages()

    def _show_wages(self) -> None:
        wages = self.wages.current()
        self._instead.setEnabled(bool(wages))
        if wages:
            self._instead.units = [wages.currency]
            self._currency.setText(wages.currency)
            self._instead.blockSignals(True)
            paid = self._overruled.get((wages.fleet_id, wages.currency), wages.amount)
            self._instead.show_amount(paid)
            self._instead.blockSignals(False)

    def _overrule(self) -> None:
        if wages := self.wages.current():
            self._overruled[wages.fleet_id, wages.currency] = hundredths(self._instead.value())
            self.wages.show_rows(self.wages.rows, lambda each: each is wages)

    def _advance(self) -> None:
        require_numbers(self)
        calendar.advance(self._campaign, self.days.whole(), self._own_date.text(), self._overruled)


def date_beside(day: NumberBox, campaign: Campaign) -> QLabel:
    """A label that follows a box for a day, with its date in the game's own calendar."""
    words = label(role="faint")
    if own := calendar.own_calendar(campaign):
        day.setKeyboardTracking(True)
        day.valueChanged.connect(lambda: words.setText(own.in_words(round(day.value()))))
        words.setText(own.in_words(round(day.value())))
    return words


def _label_box(date: Date) -> QLineEdit:
    box = name_box("Label for the date", date.label)
    box.setPlaceholderText("Such as Market day" if date.own else "Such as 3 Frostmonth 412")
    return box
