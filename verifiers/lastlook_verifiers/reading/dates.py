"""Dates in prose and in cells.

A general date parser picks one reading and fills in
what is missing; a checker needs every reading, and to know what was left out.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from typing import Literal, NamedTuple

from lastlook_verifiers.reading import _date_forms as forms
from lastlook_verifiers.reading.characters import fold
from lastlook_verifiers.reading.language import Prose
from lastlook_verifiers.reading.lazy import regex
from lastlook_verifiers.reading.lexicon import words

Order = Literal["DMY", "MDY", "YMD"]

_LEAP_YEAR = 2000
_FIRST_YEAR = 1970  # of the hundred that a two-digit year can mean
_COMPACT = regex(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_ISO = regex(r"\d{4}-\d\d-\d\d")
_TIME = regex(
    r"(?:T|,?\s(?:at\s|um\s)?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[ap]\.?m\.?)?"
    r"(?:\s?(?:Z|UTC|GMT|Uhr))?(?:\s?[+-]\d\d(?::?\d\d)?)?\Z",
    re.IGNORECASE,
)
_SHORT_YEAR = regex(r"(?<=[^\W\d]|\.) (?=\d\d\Z)|(?<=\d), (?=\d\d\Z)")


class Reading(NamedTuple):
    """One thing that a written date can mean. A part that was not written is None."""

    year: int | None
    month: int
    day: int | None

    def fits(self, day: date) -> bool:
        return self.month == day.month and self.year in (None, day.year) and self.day in (None, day.day)

    def as_date(self) -> date | None:
        return None if self.year is None or self.day is None else date(self.year, self.month, self.day)


@dataclass(frozen=True)
class WrittenDate:
    """A date in a text. `span` and `text` leave out the weekday."""

    span: tuple[int, int]
    text: str
    readings: tuple[Reading, ...]
    """Two for 03/04/2027, day first and then month first. None for 31 February."""
    weekday: int | None = None
    """The weekday written beside it. Monday is 0."""
    weekday_span: tuple[int, int] | None = None
    doubtful: bool = False
    """It may be no date at all: 3/4, 24/7, 1.2.10."""

    @property
    def is_month(self) -> bool:
        return bool(self.readings) and self.readings[0].day is None

    def fits(self, day: date) -> bool:
        """Whether any reading is this day."""
        return any(reading.fits(day) for reading in self.readings)


def read_dates(text: str, *, order: Order | None = None, months: bool = False) -> list[WrittenDate]:
    """The dates in a text, left to right.

    `order` settles 03/04/2027. With `months`, "March 2027" is a date too, whose day is None.
    """
    return [one for one in dates_of(Prose(text), order) if months or not one.is_month]


def dates_of(prose: Prose, order: Order | None = None) -> list[WrittenDate]:
    found: list[WrittenDate] = []
    text = prose.seen
    for form, match in forms.matches(prose):
        parts = match.groupdict()
        readings = _readings(parts, order)
        doubtful = form.doubtful or _like_a_version(parts)
        if doubtful and not readings:
            continue
        start, end = match.span()
        weekday, weekday_span = forms.weekday_beside(prose, start, end, parts.get("name"))
        doubtful = doubtful and weekday is None
        found.append(WrittenDate((start, end), text[start:end], readings, weekday, weekday_span, doubtful))
    return found


def parse_date(value: object, *, order: Order | None = None) -> date:
    """The date that one cell or fact holds; a time of day is dropped.

    Raises ValueError, naming the cause, if it is no date, has no year, or can be read in two ways.
    """
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    readings = _cell_readings(str(value), order)
    if readings is None:
        raise ValueError(f"{str(value)!r} is not a date; write it as 2027-01-15")
    if not readings:
        how = f" in the order {order}" if order else ""
        raise ValueError(f"{str(value)!r} is not a day of the calendar{how}")
    days = [day for reading in readings if (day := reading.as_date())]
    if not days:
        raise ValueError(f"{str(value)!r} has no {'year' if readings[0].year is None else 'day'}")
    if len(days) > 1:
        raise ValueError(f"{str(value)!r} can be {days[0]} or {days[1]}: day first or month first")
    return days[0]


def date_order(values: Iterable[object]) -> Order | None:
    """The order of day and month that a column's dates show. None if none shows it, or they disagree."""
    shown: set[Order] = set()
    orders: tuple[Order, ...] = ("DMY", "MDY")
    for value in set(map(str, values)):
        possible = [order for order in orders if _cell_readings(value, order)]
        if len(possible) == 1:
            shown.add(possible[0])
    return shown.pop() if len(shown) == 1 else None


@cache
def calendar_words() -> frozenset[str]:
    return frozenset(name for kind in ("months", "weekdays") for name in forms.names(kind) if name[1:])


@cache
def weekday_names(language: str) -> dict[str, int]:
    """The full names, in lower case, in this language and in English. Monday is 0."""
    names = forms.names("weekdays").items()
    return {name: day.number for name, day in names if len(name) > 4 and day.languages & {language, "en"}}


def _cell_readings(cell: str, order: Order | None) -> tuple[Reading, ...] | None:
    if len(cell) > 80:
        return None
    text = _TIME.sub("", " ".join(fold(cell).split()))
    if compact := _COMPACT.fullmatch(text):
        text = "-".join(compact.groups())
    if _ISO.fullmatch(text):  # by far the commonest, and needs no names loaded
        return _real([Reading(int(text[:4]), int(text[5:7]), int(text[8:]))])
    text = _SHORT_YEAR.sub(" '", text)
    for written in read_dates(text, order=order, months=True):
        start, end = written.span
        if written.weekday_span:
            start, end = min(start, written.weekday_span[0]), max(end, written.weekday_span[1])
        if not (text[:start] + text[end:]).strip(" .,()"):
            return written.readings
    return None


def _readings(parts: dict[str, str | None], order: Order | None) -> tuple[Reading, ...]:
    year = _year(parts.get("year"), parts.get("era"))
    if (first := parts.get("first")) is None:
        name, day = parts.get("name"), parts.get("day")
        month = forms.names("months")[name.lower()].number if name else forms.number(parts["month"] or "")
        return _real([Reading(year, month, forms.number(day) if day else None)])
    a, b = int(first), int(parts["second"] or "")
    if order == "YMD" and len(last := parts.get("year") or "") == 2:
        return _real([Reading(_year(first, None), b, int(last))])
    day_first, month_first = _real([Reading(year, b, a)]), _real([Reading(year, a, b)])
    if order == "DMY":
        return day_first
    if order == "MDY":
        return month_first
    if parts["mark"] == ".":  # no locale that writes dots puts the month first
        return day_first or month_first
    return tuple(dict.fromkeys(day_first + month_first))


def _year(written: str | None, era: str | None) -> int | None:
    if not written:
        return None
    year = forms.number(written)
    if era:
        return int(words("dates").data["eras"][era.upper()]) + year
    return year if year > 99 else _FIRST_YEAR + (year - _FIRST_YEAR) % 100


def _like_a_version(parts: dict[str, str | None]) -> bool:
    lengths = [len(parts.get(part) or "") for part in ("first", "second", "year")]
    return parts.get("mark") in (".", "-") and lengths[2] == 2 and min(lengths) == 1


def _real(readings: list[Reading]) -> tuple[Reading, ...]:
    return tuple(reading for reading in readings if _exists(reading))


def _exists(reading: Reading) -> bool:
    try:
        date(
            _LEAP_YEAR if reading.year is None else reading.year,
            reading.month,
            1 if reading.day is None else reading.day,
        )
    except ValueError:
        return False
    return True
