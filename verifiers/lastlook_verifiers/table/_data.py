"""A table in SQLite, and the names by which a report can call its rows and columns."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from lastlook_verifiers.reading import LANGUAGES, Token, parse_number, tokenise, words

_LONGEST_NAME = 12
_DATED = re.compile(r"(\d{4})-(\d\d)(?:-(\d\d))?")


@dataclass(eq=False)
class Column:
    name: str
    numeric: bool
    """It measures something. The others, years and ids among them, label the rows."""
    unit: str = ""
    labels: list[str] = field(default_factory=list)
    """The distinct ones, in the file's order; none if there are too many."""

    @property
    def sql(self) -> str:
        return "`" + self.name.replace("`", "``") + "`"

    @cached_property
    def kinds(self) -> frozenset[str]:
        """What its name says of it: "percent", "level", "scale"."""
        return words("table_columns").found(self.name) | ({"percent"} if self.unit == "%" else set())

    @cached_property
    def currencies(self) -> frozenset[str]:
        marks = [self.unit, *re.findall(r"[$€£¥]|(?<![A-Z])[A-Z]{3}(?![A-Z])", self.name.upper())]
        priced = (parse_number(f"{mark} 1") for mark in marks if mark)
        return next((one.currencies for one in priced if one and one.currencies), frozenset[str]())


class Name(NamedTuple):
    """A column or, with labels, some of the rows."""

    column: Column
    labels: tuple[str, ...] = ()


class Mention(NamedTuple):
    start: int
    end: int
    """These count tokens."""
    names: list[Name]
    """More than one, if it is ambiguous."""


@dataclass(eq=False)
class Data:
    name: str
    titles: Sequence[str]
    columns: list[Column]
    database: sqlite3.Connection
    """It has the one table `data`."""
    size: int

    def named(self, tokens: Sequence[Token]) -> list[Mention]:
        """The longest name at each place, left to right."""
        pieces, found, at = [tokenise(token.text) for token in tokens], [], 0
        while at < len(tokens):
            end, names, phrase = at + 1, self._dates(tokens[at]), tuple[str, ...]()
            for last in range(at, min(at + _LONGEST_NAME, len(tokens))):
                phrase += tuple(pieces[last])
                if phrase in self._names:
                    end, names = last + 1, self._names[phrase]
            if names:
                found.append(Mention(at, end, names))
            at = end
        return found

    @cached_property
    def _names(self) -> dict[tuple[str, ...], list[Name]]:
        names = defaultdict[tuple[str, ...], dict[Column, list[str]]](dict)
        for column in self.columns:
            for phrase in _spellings(column):
                names[phrase].setdefault(column, [])
            for label in column.labels:
                # A bare 12 is a figure, and "store 12" a label.
                own = [] if re.fullmatch(r"[\d.,]+", label) and not is_year(label) else [label]
                for spelling in (*own, f"{column.name} {label}", *_periods().get(label.lower(), ())):
                    names[tuple(tokenise(spelling))].setdefault(column, []).append(label)
        months = words("dates", "en").numbered("months", 1)
        for (year, month, day), dated in self._days.items():
            if not year and not day and (name := _of_one_year(dated)):
                for spelling in (one for one, number in months.items() if number == month):
                    names[(spelling,)].setdefault(name.column, list(name.labels))
        return {
            key: [Name(one, tuple(dict.fromkeys(labels))) for one, labels in held.items()]
            for key, held in names.items()
        }

    @cached_property
    def _days(self) -> dict[tuple[int | None, int, int | None], list[tuple[Column, str]]]:
        """The labels that are dates, under each way to write one: with or without its year and its day."""
        days = defaultdict(list)
        for column in self.columns:
            for match in filter(None, map(_DATED.fullmatch, column.labels)):
                year, month, day = (int(part) if part else None for part in match.groups())
                for key in {(y, month or 0, d) for y in (year, None) for d in (day, None)}:
                    days[key].append((column, match[0]))
        return dict(days)

    def _dates(self, token: Token) -> list[Name]:
        if not token.date or len(token.date.readings) != 1:
            return []
        name = _of_one_year(self._days.get(token.date.readings[0], []))
        return [name] if name else []


def _of_one_year(dated: list[tuple[Column, str]]) -> Name | None:
    if len({(column, label[:4]) for column, label in dated}) != 1:
        return None
    return Name(dated[0][0], tuple(label for _, label in dated))


def is_year(text: str) -> bool:
    return bool(re.fullmatch(r"(?:19|20)\d\d", text))


@cache
def _periods() -> dict[str, list[str]]:
    """The other names of a month or a quarter: "March" for "Mar", and "second quarter" for "Q2"."""
    groups = defaultdict[str, list[str]](list)
    for language in LANGUAGES:
        for names in (
            words("dates", language).numbered("months", 1),
            words("table", language).numbered("quarters", 1),
        ):
            for name, number in names.items():
                groups[name] += (other.replace("-", " ") for other in names if names[other] == number)
    return dict(groups)


def _spellings(column: Column) -> Iterator[tuple[str, ...]]:
    """A column's name, also without its currency, and in the singular or the plural."""
    whole = tuple(tokenise(column.name))
    bare = tuple(word for word in whole if word.isalnum() and word.upper() not in column.currencies)
    yield from filter(None, (whole, bare))
    if not column.numeric:  # "the week of 8 September", in a column "week_start"
        yield from ((word,) for word in bare if "period" in words("table_columns").kinds(word))
    if bare:
        yield (*bare[:-1], bare[-1].removesuffix("s") if bare[-1].endswith("s") else f"{bare[-1]}s")
