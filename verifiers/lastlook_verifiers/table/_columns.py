"""What each column of a sheet is: a time, a label, or something measured."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from lastlook import BadInput
from lastlook_verifiers.figures import parse_number
from lastlook_verifiers.reading.dates import read_dates
from lastlook_verifiers.reading.sheets import Row, Sheet, is_blank
from lastlook_verifiers.table import _words as words
from lastlook_verifiers.table._periods import GRAINS, Period, numbered, period_in, read_periods


@dataclass(eq=False)
class Measure:
    """A column of numbers. One that is only called "value" is described by the lines above the header."""

    name: str
    described: words.Phrase
    unit: str = ""
    values: dict[int, Decimal] = field(default_factory=dict)

    def __post_init__(self) -> None:
        own = words.column_words(self.name)
        self.generic = all(words.has((word,), "generic_columns") for word in own)
        self.words = self.described if self.generic and self.described else own
        self.percent = self.unit == "%" or "%" in self.name or words.has(self.words, "percent_columns")
        self.rate = self.percent or words.has(self.words, "rate_columns")
        self.stock = words.has(self.words, "stock_columns")
        self.counts = words.has(self.words, "count_columns")
        self.scale = next((words.SCALES[word] for word in own[1:] if word in words.SCALES), Decimal(1))
        marks = [
            self.unit,
            *re.findall(r"[$€£¥]|\b(?:USD|EUR|GBP|JPY|CNY)\b", self.name.upper().replace("_", " ")),
        ]
        priced = (parse_number(f"{mark} 1") for mark in marks if mark)
        self.currencies = next((one.currencies for one in priced if one and one.currencies), frozenset[str]())


def without_totals(sheet: Sheet) -> list[Row]:
    """The rows of data. One of totals would be counted twice."""
    totals = words.listed("total_rows")
    rows = [
        row
        for row in sheet.rows
        if not any(cell.lower().rstrip(":") in totals for cell in row.cells.values())
    ]
    while len(rows) > 1 and len(sheet.columns) > 2 and not any(rows[-1][name] for name in sheet.columns[1:]):
        rows.pop()  # a note below the table
    for row in rows:
        if row.problem:
            raise BadInput(f"{sheet.name}, line {row.line}: {row.problem}")
    return rows or list(sheet.rows)


def is_key(sheet: Sheet, column: str) -> bool:
    """Whether a column of numbers names its rows, as "week" or "store_id" does."""
    name = words.column_words(column)
    if not name or column.lower().endswith("s") or not words.has(name[-1:], "key_columns") or "per" in name:
        return False
    return all(row[column].isdigit() or is_blank(row[column]) for row in sheet.rows[:-1])


def times(sheet: Sheet, rows: Sequence[Row]) -> tuple[list[Period | None], list[str]]:
    """Each row's period, and the columns that give it: one of dates, or a year beside a part of the year."""
    found = {column: each for column in sheet.columns if (each := _periods(sheet, rows, column))}
    if not found:
        return [None] * len(rows), []
    sample = {column: next(filter(None, each)) for column, each in found.items()}
    finest = max(found, key=lambda column: GRAINS.index(sample[column].grain))
    year = next((column for column in found if sample[column].grain == "year" and column != finest), None)
    if year is None:
        return found[finest], [finest]
    pairs = zip(found[finest], found[year], strict=True)
    return [part and part._replace(year=part.year or (of.year if of else 0)) for part, of in pairs], [
        finest,
        year,
    ]


def _periods(sheet: Sheet, rows: Sequence[Row], column: str) -> list[Period | None] | None:
    grain = next(
        (words.GRAINS[(word,)] for word in words.column_words(column) if (word,) in words.GRAINS), ""
    )
    known: dict[str, Period | None] = {}
    for row in rows:
        if (cell := row[column]) in known:
            continue
        known[cell] = period = None if is_blank(cell) else _period(sheet, row, column, grain)
        if not is_blank(cell) and (period is None or period.grain == "decade"):
            return None
    return [known[row[column]] for row in rows] if any(known.values()) else None


def _period(sheet: Sheet, row: Row, column: str, grain: str) -> Period | None:
    cell = row[column]
    if cell.isdecimal() and len(cell) != 8 and (grain, len(cell)) != ("day", 5):
        if grain in ("quarter", "month") and len(words.column_words(column)) == 1:
            return numbered(grain, int(cell)) if len(cell) < 3 else None
        return period_in(cell) if grain == "year" or column.lower() in ("date", "period", "time") else None
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", cell) and (period := period_in(cell)):
        return period if grain or not re.fullmatch(r"[\d.]+", cell) or period.day else None
    if grain != "day" and all(one.doubtful for one in read_dates(cell[:80])):
        return None
    try:
        day = sheet.date(row, column)
    except BadInput as error:
        if "date_order" in str(error):
            raise
        return None
    return Period(day.year, day.month, day.day, "day") if day else None


def split_name(column: str) -> tuple[str, Period | None]:
    """A column such as "Q1" or "revenue_2024" holds one period of what it measures."""
    spaced = column.replace("_", " ")
    if period := period_in(spaced):
        return "value", period
    spans = [span for span, _ in read_periods(spaced.title())]
    spans = spans or [year.span() for year in re.finditer(r"\b(?:19|20)\d\d\b", spaced)]
    if len(spans) == 1 and (period := period_in(spaced[slice(*spans[0])])):
        return " ".join((spaced[: spans[0][0]] + spaced[spans[0][1] :]).replace("()", "").split()), period
    return column, None
