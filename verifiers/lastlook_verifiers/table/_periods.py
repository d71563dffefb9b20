"""Years, quarters, months and days, as cells hold them and as reports name them."""

import calendar
import re
from collections.abc import Iterator
from typing import NamedTuple

from lastlook_verifiers.reading.dates import read_dates

Span = tuple[int, int]
GRAINS = ("year", "half", "quarter", "month", "day")

_MONTHS_IN = {"half": 6, "quarter": 3, "month": 1}
# Not calendar.month_name, which follows the locale.
_NAMES = re.findall(
    r"\w+", "January February March April May June July August September October November December"
)
_MONTH = {form.lower(): number for number, name in enumerate(_NAMES, 1) for form in (name, name[:3])}
_MONTH["sept"] = 9
_ORDINALS = ("first 1st 一 上", "second 2nd 二 下", "third 3rd 三", "fourth 4th 四")
_ORDINAL = {word: number for number, words in enumerate(_ORDINALS, 1) for word in words.split()}
_YEAR = r"(?:19|20)\d\d"
_PART = re.compile(
    rf"(?<![0-9a-z])(?:(?:fy ?)?(?P<before>{_YEAR})(?:年|[-/ ]?))?"
    r"(?:(?P<letter>[qh])(?P<number>[1-4])(?![0-9a-z])|quarter (?P<quarter>[1-4])\b(?![.,]\d)"
    r"|(?P<ordinal>first|second|third|fourth|1st|2nd|3rd|4th)[- ](?P<word>quarter|half)\b"
    r"|第?(?P<han>[一二三四1-4上下])(?P<unit>季度|半年)|(?P<moon>1[0-2]|[1-9])月(?!\d{1,2}[日号])份?"
    rf"|(?P<month>{'|'.join(_MONTH)})\b)"
    rf"(?:(?:,? |[-/]| of )(?:fy ?)?(?P<after>{_YEAR})(?![0-9]|[.,]\d)"
    r"|(?: ?['’]|-)(?P<short>\d\d)\b(?![.,]\d))?",
    re.IGNORECASE,
)
_YEARS = re.compile(
    rf"(?<![0-9a-z])(?:(?P<decade>{_YEAR})['’]?s\b|fy ?(?P<fiscal>(?:20)?\d\d)\b|(?P<han>{_YEAR})年度?)",
    re.IGNORECASE,
)


class Period(NamedTuple):
    """A part that is not known is 0."""

    year: int = 0
    month: int = 0
    """The first."""
    day: int = 0
    grain: str = "year"

    def at(self, grain: str) -> "Period | None":
        """The period of this grain that holds this one. None if the grain is finer."""
        if grain == self.grain:
            return self
        if grain == "decade":
            return Period(self.year // 10 * 10, grain=grain)
        if self.grain == "decade" or GRAINS.index(grain) > GRAINS.index(self.grain):
            return None
        if grain == "year":
            return Period(self.year)
        size = _MONTHS_IN[grain]
        return Period(self.year, (self.month - 1) // size * size + 1, 0, grain)

    def __str__(self) -> str:
        year = str(self.year or "")
        if self.grain in ("year", "decade"):
            return year + "s" * (self.grain == "decade")
        if self.grain in ("half", "quarter"):
            return f"{self.grain[0].upper()}{(self.month - 1) // _MONTHS_IN[self.grain] + 1} {year}".strip()
        return f"{self.day or ''} {_NAMES[self.month - 1]} {year}".strip()

    @property
    def exists(self) -> bool:
        return self.day <= calendar.monthrange(self.year or 2000, self.month or 1)[1]


def read_periods(text: str) -> list[tuple[Span, tuple[Period, ...]]]:
    """Each period's span and readings, left to right. Not bare years, which may be amounts."""
    found = sorted([*_dates(text), *_parts(text), *_years(text)], key=lambda one: (one[0][0], -one[0][1]))
    kept: list[tuple[Span, tuple[Period, ...]]] = []
    for span, readings in found:
        if not kept or span[0] >= kept[-1][0][1]:
            kept.append((span, readings))
    return kept


def period_in(cell: str) -> Period | None:
    """The period that a cell or a column's name consists of."""
    if re.fullmatch(_YEAR, cell):
        return Period(int(cell))
    if month := re.fullmatch(rf"(?P<y>{_YEAR})[-/.](?P<m>\d\d?)|(?P<n>\d\d?)[-/.](?P<z>{_YEAR})", cell):
        number = int(month["m"] or month["n"])
        return Period(int(month["y"] or month["z"]), number, 0, "month") if 1 <= number <= 12 else None
    match read_periods(cell.title()) if len(cell) < 40 else []:
        case [(span, (period,))] if span == (0, len(cell)):
            return period
    return None


def numbered(grain: str, number: int) -> Period | None:
    """The third quarter, the twelfth month."""
    month = (number - 1) * _MONTHS_IN[grain] + 1
    return Period(0, month, 0, grain) if 1 <= month <= 12 else None


def _dates(text: str) -> Iterator[tuple[Span, tuple[Period, ...]]]:
    for date in read_dates(text, months=True):
        if date.readings and (not date.doubtful or re.fullmatch(rf"{_YEAR}-\d\d", date.text)):
            readings = (Period(y or 0, m, d or 0, "day" if d else "month") for y, m, d in date.readings)
            yield date.span, tuple(readings)


def _parts(text: str) -> Iterator[tuple[Span, tuple[Period, ...]]]:
    for match in _PART.finditer(text):
        if name := match["month"]:
            period = numbered("month", _MONTH[name.lower()]) if name[0].isupper() else None
        elif match["moon"]:
            period = numbered("month", int(match["moon"]))
        else:
            half = (match["letter"] or match["word"] or match["unit"] or "q")[0] in "hH半"
            nth = (match["number"] or match["quarter"] or match["ordinal"] or match["han"]).lower()
            period = numbered("half" if half else "quarter", _ORDINAL.get(nth) or int(nth))
        if period:
            year = match["before"] or match["after"] or (match["short"] and f"20{match['short']}")
            yield match.span(), (period._replace(year=int(year or 0)),)


def _years(text: str) -> Iterator[tuple[Span, tuple[Period, ...]]]:
    for match in _YEARS.finditer(text):
        year = int(match["decade"] or match["fiscal"] or match["han"])
        yield (
            match.span(),
            (Period(year + 2000 * (year < 100), grain="decade" if match["decade"] else "year"),),
        )
