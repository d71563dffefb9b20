"""A sheet as records, and the sets of them that a report can name."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from lastlook import BadInput
from lastlook_verifiers.figures import read_figures
from lastlook_verifiers.reading.sheets import Sheet, is_blank
from lastlook_verifiers.table import _columns as columns
from lastlook_verifiers.table import _words as words
from lastlook_verifiers.table._columns import Measure
from lastlook_verifiers.table._periods import GRAINS, Period

TIME = ""
"""The axis of periods. The others are named by their columns."""


@dataclass(frozen=True)
class Pick:
    """The records that one name stands for: "North", "Q2"."""

    axis: str
    name: str
    records: frozenset[int] = field(repr=False, compare=False)
    period: Period | None = None


Scope = Mapping[str, tuple[Pick, ...]]
"""By axis. A record is in a scope if, on each axis, one of the picks has it."""


class Data:
    """A row is one record; in a sheet with a column for each period, one record for each."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        rows = columns.without_totals(sheet)
        periods, timed = columns.times(sheet, rows)
        rest = [column for column in sheet.columns if column not in timed]
        numbers = [
            column for column in rest if sheet.holds_numbers(column) and not columns.is_key(sheet, column)
        ]
        if not numbers:
            raise BadInput(f"{sheet.name} has no column of numbers")
        parts = {column: (column, None) if timed else columns.split_name(column) for column in numbers}
        slots = list(dict.fromkeys(period for _, period in parts.values() if period))
        if len(slots) < 2:
            parts, slots = {column: (column, None) for column in numbers}, []
        width = len(slots) or 1
        self.described = words.name_of(" ".join(sheet.titles))
        said = " ".join((*sheet.titles, *sheet.columns)).replace("_", " ").replace("-", " ")
        self.units = {figure.value for figure in read_figures(said)}
        self.everything = frozenset(range(len(rows) * width))
        self.periods: list[Period | None] = [*slots] * len(rows) if slots else periods

        measures: dict[str, Measure] = {}
        for column, (name, period) in parts.items():
            if slots and not period and column.lower() in words.listed("total_rows"):
                continue
            amounts = {i: amount for i, row in enumerate(rows) if (amount := sheet.amount(row, column))}
            unit = next((amount.unit for amount in amounts.values() if amount.unit), "")
            measure = measures.setdefault(name, Measure(name, self.described, unit))
            slot = slots.index(period) if period else width - 1
            measure.values.update((i * width + slot, amount.value) for i, amount in amounts.items())
        self.measures = tuple(measures.values())

        self.labels: dict[str, list[Pick]] = {}
        for column in (column for column in rest if column not in numbers):
            spelt: dict[str, str] = {}
            held = defaultdict[str, list[int]](list)
            for i, row in enumerate(rows):
                if not is_blank(cell := row[column]):
                    held[spelt.setdefault(cell.casefold(), cell)] += range(i * width, (i + 1) * width)
            self.labels[column] = [Pick(column, name, frozenset(records)) for name, records in held.items()]

        known = set(filter(None, self.periods))
        self.years = {period.year for period in known} - {0}
        self.grain = max((period.grain for period in known), key=GRAINS.index, default="")
        self.timeline = cache(self._timeline)

    def _timeline(self, grain: str) -> dict[Period, Pick]:
        """The periods of one grain that have records, in order."""
        held = defaultdict[Period, list[int]](list)
        for record, period in enumerate(self.periods):
            if period and (coarse := period.at(grain)):
                held[coarse].append(record)
        return {period: Pick(TIME, str(period), frozenset(held[period]), period) for period in sorted(held)}

    def when(self, period: Period) -> Pick:
        """The records of a period; of one without a year, those of every year."""
        timeline = self.timeline(period.grain)
        if not self.years:
            period = period._replace(year=0)
        elif not period.year and len(self.years) == 1:
            period = period._replace(year=min(self.years))
        if period.year or not self.years:
            return timeline.get(period) or Pick(TIME, str(period), frozenset(), period)
        same = [pick for year in self.years if (pick := timeline.get(period._replace(year=year)))]
        return same[0] if len(same) == 1 else Pick(TIME, str(period), union(same), period)

    def during(self, first: Pick | None, last: Pick | None, name: str) -> Pick:
        """From the start of one period to the end of another. None leaves that end open."""
        start, end = (min(self._periods(first), default=None), max(self._periods(last), default=None))
        picks = self.timeline(self.grain).items()
        return Pick(TIME, name, union(pick for at, pick in picks if (start or at) <= at <= (end or at)))

    def _periods(self, pick: Pick | None) -> Iterable[Period]:
        return filter(None, (self.periods[record] for record in pick.records)) if pick else ()

    def along(self, axis: str, grain: str = "") -> list[Pick]:
        return list(self.timeline(grain or self.grain).values()) if axis == TIME else self.labels[axis]

    def select(self, scope: Scope) -> frozenset[int]:
        sets = sorted((union(picks) for picks in scope.values()), key=len)
        return sets[0].intersection(*sets[1:]) if sets else self.everything


def union(picks: Iterable[Pick]) -> frozenset[int]:
    sets = [pick.records for pick in picks]
    return sets[0] if len(sets) == 1 else frozenset[int]().union(*sets)


def describe(scope: Scope) -> str:
    """The end of a phrase such as "revenue for North, Q1"."""
    axes = sorted(scope, key=lambda axis: axis == TIME)
    named = ", ".join(" + ".join(pick.name for pick in scope[axis]) for axis in axes)
    return f" for {named}" if named else ""
