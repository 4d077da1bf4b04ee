"""The dialog in which the game master gives her own months, leap day and year."""

import re

from PySide6.QtWidgets import QFormLayout, QPlainTextEdit, QWidget

from designer.campaign.books import calendar
from designer.campaign.campaign import Campaign
from designer.model.errors import Refusal
from designer.model.own_calendar import (
    MAX_LEAP_YEARS,
    MAX_MONTH_DAYS,
    MAX_YEAR,
    Month,
    OwnCalendar,
    OwnDate,
    month_named_in,
    read_months,
    write_months,
)
from designer.model.words import counted
from designer.ui.kit.commands import button
from designer.ui.kit.dialogs import FormDialog, name_box
from designer.ui.kit.forms.editors import ChoiceBox
from designer.ui.kit.forms.number_box import NumberBox, require_numbers
from designer.ui.kit.layout import column, row
from designer.ui.kit.text import label, restate

_EARTH = OwnCalendar(
    (
        *(Month("January", 31), Month("February", 28), Month("March", 31), Month("April", 30)),
        *(Month("May", 31), Month("June", 30), Month("July", 31), Month("August", 31)),
        *(Month("September", 30), Month("October", 31), Month("November", 30)),
        Month("December", 31),
    ),
    leap_month=1,
    leap_years=4,
)
_HINT = (
    "A name and its days on each line, typed or pasted:\n\nFrostmonth 30\nMidwinter 1\nThaw 30\n\n"
    "A festival is a month of one day."
)


class OwnCalendarDialog(FormDialog):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        body = column()
        super().__init__(parent, "Your own calendar", "Use it", self._store, (body, 1))
        self._campaign, self._today = campaign, calendar.today(campaign)
        self.months = QPlainTextEdit()
        self.months.setAccessibleName("Months")
        self.months.setPlaceholderText(_HINT)
        self.months.setTabChangesFocus(True)
        self._day, self._month = NumberBox("Day", 1, MAX_MONTH_DAYS + 1), ChoiceBox("Month")
        self._year, self._era = NumberBox("Year", -MAX_YEAR, MAX_YEAR), name_box("Era")
        self._era.setPlaceholderText("Era, if any")
        self._leap_month = ChoiceBox("Month with the leap day")
        self._leap_years = NumberBox("Years between leap days", 1, MAX_LEAP_YEARS)
        self._leap_years.setValue(4)
        self.preview, form = label(wrap=True), QFormLayout()
        form.addRow(
            "Today is",
            row(self._day, (self._month, 2), label("of year"), self._year, (self._era, 1)),
        )
        leap = row((self._leap_month, 1), label("every"), self._leap_years, label("years"))
        form.addRow("Leap day in", leap)
        earth = button("Start from Earth's", lambda: self._show_months(_EARTH))
        heading = row(label("Months, in order"), None, earth)
        body.addLayout(column(heading, (self.months, 1), form, self.preview))
        self._year.setValue(1)
        self.months.textChanged.connect(self._follow_months)
        self._follow_months()
        if own := calendar.own_calendar(campaign):
            self._show_months(own)
            self._era.setText(own.era)
            self._show_date(own.date_of(self._today.day))
        # Until there is a calendar, today's date is guessed from the free label.
        self._guessing = own is None
        self._month.activated.connect(lambda: setattr(self, "_guessing", False))
        for box in (self._day, self._year, self._leap_years):
            box.valueChanged.connect(self._show_preview)
        for choice in (self._month, self._leap_month):
            choice.currentIndexChanged.connect(self._show_preview)
        self._era.textChanged.connect(self._show_preview)
        self.months.textChanged.connect(self._guess_today)
        self._show_preview()
        self.resize(520, 500)
        self.months.setFocus()

    def _show_months(self, own: OwnCalendar) -> None:
        self.months.setPlainText(write_months(own.months))
        self._leap_month.setCurrentIndex(own.leap_month + 1 if own.leap_years else 0)
        self._leap_years.setValue(own.leap_years or 4)

    def _show_date(self, date: OwnDate) -> None:
        self._day.setValue(date.day)
        self._month.setCurrentIndex(date.month)
        self._year.setValue(date.year)

    def _typed_months(self) -> tuple[Month, ...] | None:
        try:
            return read_months(self.months.toPlainText())
        except Refusal:
            return None

    def _follow_months(self) -> None:
        """Offer the months as they now stand. A choice stays with its name, or else its place."""
        if (months := self._typed_months()) is not None:
            names = [month.name for month in months]
            for box, offered in ((self._month, names), (self._leap_month, ["No month", *names])):
                name, place = box.currentText(), box.currentIndex()
                if name in offered and offered[place : place + 1] != [name]:
                    place = offered.index(name)
                box.clear()
                box.addItems(offered)
                box.setCurrentIndex(max(0, min(place, len(offered) - 1)))
        self._show_preview()

    def _guess_today(self) -> None:
        month = month_named_in(self._today.label, self._typed_months() or ())
        if self._guessing and month is not None:
            self._guessing = False
            day, year, *_ = *map(int, re.findall(r"[0-9]{1,6}", self._today.label)), 1, 1
            self._show_date(OwnDate(year, month, day))

    def _calendar(self) -> OwnCalendar | None:
        months = read_months(self.months.toPlainText())
        if not months:
            return None
        leap = self._leap_month.currentIndex()
        every = round(self._leap_years.value()) if leap > 0 else 0
        own = OwnCalendar(months, self._era.text().strip(), max(0, leap - 1), every)
        month = min(max(0, self._month.currentIndex()), len(months) - 1)
        date = OwnDate(round(self._year.value()), month, round(self._day.value()))
        return own.pinned(self._today.day, date)

    def _show_preview(self) -> None:
        self._leap_years.setEnabled(self._leap_month.currentIndex() > 0)
        try:
            own, day = self._calendar(), self._today.day
        except Refusal as refusal:
            restate(self.preview, str(refusal), "caution")
            return
        text = "With no months, days go by their numbers alone."
        if own:
            text = (
                f"A year has {counted(own.year_days, 'day')}. Day {day:,} is {own.in_words(day)}, "
                f"and 60 days later it is {own.in_words(day + 60)}."
            )
        restate(self.preview, text, "faint")

    def _store(self) -> None:
        require_numbers(self)
        calendar.set_own_calendar(self._campaign, self._calendar())
