"""A game's own calendar, which gives a date to each of a campaign's numbered days."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from designer.model.errors import Refusal
from designer.model.words import clean_name, counted, quoted

MAX_MONTHS = 100
MAX_MONTH_DAYS = 1000
MAX_YEAR = 999_999
MAX_LEAP_YEARS = 1000

_MARKS = " \t,;:=–—-()"
_NAME_FIRST = re.compile(r"(?P<name>.*[ \t,;:=–—(-])(?P<days>[0-9]{1,6})(?: days?)?\)?", re.I)
_DAYS_FIRST = re.compile(r"(?P<days>[0-9]{1,6})(?P<name>[ \t,;:].*)")
_LIST_NUMBER = re.compile(r"^[0-9]{1,3}[.)] +(?=\D.*\d)")
_LONGEST_LINE = 200


class Month(NamedTuple):
    name: str
    days: int


class OwnDate(NamedTuple):
    year: int
    #: A place in the calendar's months, from 0.
    month: int
    #: From 1.
    day: int


@dataclass(frozen=True)
class OwnCalendar:
    months: tuple[Month, ...]
    #: What follows the year's number, such as "AR".
    era: str = ""
    #: The month that gains a day in each year that `leap_years` divides. With 0, no year does.
    leap_month: int = 0
    leap_years: int = 0
    #: The days from the start of year 0 to the campaign's day 0.
    offset: int = 0

    def __post_init__(self) -> None:
        if not 1 <= len(self.months) <= MAX_MONTHS:
            raise Refusal(f"A calendar has 1 to {MAX_MONTHS} months.")
        if not (0 <= self.leap_month < len(self.months) and 0 <= self.leap_years <= MAX_LEAP_YEARS):
            raise Refusal(
                f"A leap day comes in one of the months, every 1 to {MAX_LEAP_YEARS:,} years."
            )
        for place, (name, days) in enumerate(self.months):
            clean_name(name, "month's name")
            # A festival that comes only in leap years has no days in the others.
            only_leaps = self.leap_years and place == self.leap_month and len(self.months) > 1
            if not (0 if only_leaps else 1) <= days <= MAX_MONTH_DAYS:
                raise Refusal(
                    f"{name} must have 1 to {MAX_MONTH_DAYS:,} days. "
                    "Only the month with the leap day may have 0."
                )
        if self.era:
            clean_name(self.era, "era")

    @cached_property
    def year_days(self) -> int:
        """The length of a year without a leap day."""
        return sum(month.days for month in self.months)

    def date_of(self, day: int) -> OwnDate:
        count, every = day + self.offset, self.leap_years
        year = count * every // (self.year_days * every + 1) if every else count // self.year_days
        # The mean year's length can miss by one, beside a leap day.
        year += (count >= self._days_before(year + 1)) - (count < self._days_before(year))
        left, month = count - self._days_before(year), 0
        while left >= (days := self._month_days(year, month)):
            left, month = left - days, month + 1
        return OwnDate(year, month, left + 1)

    def day_of(self, date: OwnDate) -> int:
        """The campaign's day that has this date, or a refusal if there is no such date."""
        year, month, day = date
        if not 1 <= day <= (days := self._month_days(year, month)):
            raise Refusal(
                f"{self.months[month].name} has {counted(days, 'day')} in the year {year}."
            )
        earlier = sum(self._month_days(year, each) for each in range(month))
        return self._days_before(year) + earlier + day - 1 - self.offset

    def pinned(self, day: int, date: OwnDate) -> "OwnCalendar":
        """The same calendar, moved so that this day of the campaign has this date."""
        return replace(self, offset=self.offset + self.day_of(date) - day)

    def in_words(self, day: int) -> str:
        """A day's date, such as "3 Frostmonth 412 AR".

        A festival of one day goes by its name alone.
        """
        date = self.date_of(day)
        number = str(date.day) if self._month_days(date.year, date.month) > 1 else ""
        year = str(date.year).replace("-", "−")
        return " ".join(filter(None, (number, self.months[date.month].name, year, self.era)))

    def _month_days(self, year: int, month: int) -> int:
        leaps = month == self.leap_month and self.leap_years > 0 and year % self.leap_years == 0
        return self.months[month].days + leaps

    def _days_before(self, year: int) -> int:
        return year * self.year_days + (-(-year // self.leap_years) if self.leap_years else 0)


def day_in_words(own: OwnCalendar | None, day: int) -> str:
    """A day in words: "day 61", or where there is a calendar "day 61 (3 Thaw 412)"."""
    return f"day {day:,}" + (f" ({own.in_words(day)})" if own else "")


def read_months(text: str) -> tuple[Month, ...]:
    """Months as they are typed or pasted from a spreadsheet: a name and its days on each line."""
    lines = [
        (number, kept)
        for number, line in enumerate(text.splitlines(), 1)
        for part in _months_on(line)
        if (kept := part.strip(_MARKS))
    ]
    if len(lines) > MAX_MONTHS + 1:
        raise Refusal(f"A calendar has at most {MAX_MONTHS} months.")
    if lines and re.fullmatch(r"(months?|names?)\W+(days|length)", lines[0][1], re.I):
        del lines[0]
    months = []
    for number, line in lines:
        line = _LIST_NUMBER.sub("", line[:_LONGEST_LINE])
        found = _NAME_FIRST.fullmatch(line) or _DAYS_FIRST.fullmatch(line)
        if not found or not (name := found["name"].strip(" \t,;:=–—-(").replace("\t", " ")):
            raise Refusal(
                f"Line {number}, {quoted(line)}: give a name and its days, as in “Thaw 30”."
            )
        months.append(Month(name, int(found["days"])))
    return tuple(months)


def _months_on(line: str) -> list[str]:
    """The parts of a line such as "Frost 30, Thaw 28". Any other line is one month."""
    parts = [part for each in re.split("[,;]", line) if (part := each.strip(" ."))]
    several = len(parts) > 1 and all(_NAME_FIRST.fullmatch(part[:_LONGEST_LINE]) for part in parts)
    return parts if several else [line]


def write_months(months: Sequence[Month]) -> str:
    return "\n".join(f"{name} {days}" for name, days in months)


def month_named_in(label: str, months: Sequence[Month]) -> int | None:
    """The place of the month that a free label names, such as "3 Frostmonth 412"."""
    named = [
        place
        for place, month in enumerate(months)
        if re.search(rf"(?<!\w){re.escape(month.name)}(?!\w)", label, re.I)
    ]
    return max(named, key=lambda place: len(months[place].name), default=None)


def pack_calendar(own: OwnCalendar | None) -> dict[str, Any]:
    return asdict(own) | {"months": [list(month) for month in own.months]} if own else {}


def unpack_calendar(packed: Mapping[str, Any]) -> OwnCalendar | None:
    """The calendar that a row holds, if it holds one. Anything else is refused."""
    match packed:
        case {
            "months": list(months),
            "era": str(era),
            "leap_month": int(leap_month),
            "leap_years": int(leap_years),
            "offset": int(offset),
        } if all(isinstance(m, list) and list(map(type, m)) == [str, int] for m in months):
            return OwnCalendar(
                tuple(Month(*m) for m in months), era, leap_month, leap_years, offset
            )
    if packed:
        raise Refusal("its months are garbled")
    return None
