"""The facts as rows of named values. The top is a row too, and each list holds rows of its own."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

from lastlook import CannotCheck
from lastlook_verifiers.arithmetic._operations import MAX_DIGITS
from lastlook_verifiers.arithmetic._spelling import short
from lastlook_verifiers.reading import Figure, parse_number

MAX_DEPTH = 30

_DECIMAL = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")


@dataclass(eq=False)
class Row:
    list_name: str = ""
    """invoices"""
    path: str = ""
    """invoices[0]"""
    parent: "Row | None" = None
    depth: int = 0
    fields: dict[str, Any] = field(default_factory=dict)
    """By full name: invoices.total. An item of a list of plain values has the list's name."""
    lists: dict[str, list["Row"]] = field(default_factory=dict)

    def lineage(self) -> list["Row"]:
        return [self, *self.parent.lineage()] if self.parent else [self]


class Facts:
    def __init__(self, given: Mapping[str, Any], locale: str | None) -> None:
        self.top = Row()
        self.rows = [self.top]
        self.marks: list[frozenset[str]] = []
        """The currencies that the values in use were written with, as in "$86,400"."""
        self._locale = locale
        self._lists: set[str] = set()
        self._numbers: dict[tuple[str, Row], Fraction] = {}
        self._add("", given, self.top, 0)

    def _add(self, name: str, value: Any, row: Row, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise CannotCheck(f"the facts are nested more than {MAX_DEPTH} deep, at '{short(name)}'")
        if isinstance(value, Mapping):
            for key, inner in value.items():
                self._add(f"{name}.{key}" if name else str(key), inner, row, depth + 1)
        elif isinstance(value, list | tuple):
            self._lists.add(name)
            items = row.lists[name] = []
            stem = row.path + name.removeprefix(row.list_name)
            for index, inner in enumerate(value):
                items.append(item := Row(name, f"{stem}[{index}]", row, row.depth + 1))
                self.rows.append(item)
                self._add(name, inner, item, depth + 1)
        else:
            row.fields[name] = value

    def number(self, name: str, row: Row) -> Fraction:
        """Raises LookupError, with the end of a sentence that starts "the rule …"."""
        holder = next((each for each in row.lineage() if name in each.fields), None)
        if holder is None:
            raise LookupError(self._missing(name, row))
        if (name, holder) not in self._numbers:
            self._numbers[name, holder] = self._read(name, holder.fields[name])
        return self._numbers[name, holder]

    def define(self, name: str, row: Row, value: Fraction) -> None:
        if row.fields.get(name) is not None and abs(self.number(name, row) - value) > Fraction(1, 200):
            raise ArithmeticError(f"disagrees with the facts, where {name} is {short(row.fields[name])}")
        row.fields[name] = self._numbers[name, row] = value

    def rows_for(self, name: str) -> list[Row]:
        """The rows in which a rule defines this name."""
        return self.rows_of(name, self.top)

    def rows_of(self, name: str, within: Row) -> list[Row]:
        """The rows that hold a name, seen from a row: that row itself, or those of a list below it."""
        home = self._list_of(name)
        start = next(row for row in within.lineage() if _under(home, row.list_name))
        rows = [start]
        while rows and rows[0].list_name != home:
            rows = [i for row in rows for key, items in row.lists.items() if _under(home, key) for i in items]
        return rows

    def scope(self, names: Iterable[str], row: Row) -> Row:
        """The row under which `sum` gathers these names: the nearest one above their list."""
        home = max(map(self._list_of, names), key=len, default="")
        above = (each for each in row.lineage() if each.list_name != home and _under(home, each.list_name))
        return next(above, self.top)

    def _list_of(self, name: str) -> str:
        while name and name not in self._lists:
            name = name.rpartition(".")[0]
        return name

    def _missing(self, name: str, row: Row) -> str:
        from difflib import get_close_matches

        home = self._list_of(name)
        known = sorted({key for each in self.rows for key in each.fields})
        if name in known and all(each.list_name != home for each in row.lineage()):
            return f"uses '{name}' as one number, but it is a list; write sum({name})"
        close = get_close_matches(name, [key for key in known if key != name], n=1, cutoff=0.75)
        hint = f"did you mean '{close[0]}'?" if close else f"they have: {short(', '.join(known), 200)}"
        if name in known:
            return f"needs the fact '{name}', which is missing"
        return f"needs the fact '{name}', which is missing; {hint if known else 'no facts were given'}"

    def _read(self, name: str, value: Any) -> Fraction:
        if isinstance(value, bool):
            return Fraction(value)
        if isinstance(value, int) and abs(value) < 10**MAX_DIGITS:
            return Fraction(value)
        if isinstance(value, int):
            raise LookupError(f"needs '{name}', which has more than {MAX_DIGITS} digits")
        text = "" if value is None else str(value).strip()
        if not text:
            raise LookupError(f"needs the fact '{name}', which is empty")
        # A plain decimal is how programs write numbers, so "12.750" is not twelve thousand.
        if _DECIMAL.fullmatch(text):
            number = Decimal(text)
        elif figure := self._figure(text):
            if figure.value is None:
                raise LookupError(f"needs '{name}', but '{text}' can be read in two ways; set `locale`")
            number = figure.value / 100 if figure.kind == "percent" else figure.value
            self.marks += [figure.currencies] if figure.currencies else []
        else:
            raise LookupError(f"needs '{name}' as a number, but it is '{short(text)}'")
        if abs(number.adjusted()) > MAX_DIGITS or len(text) > 2 * MAX_DIGITS:
            raise LookupError(f"needs '{name}', which has more than {MAX_DIGITS} digits")
        return Fraction(number)

    def _figure(self, text: str) -> Figure | None:
        return parse_number(text, locale=self._locale) if len(text) <= MAX_DIGITS else None

    def number_or_none(self, name: str, row: Row) -> Fraction | None:
        """For a fact that no rule needs, which may be anything."""
        value = row.fields[name]
        if isinstance(value, bool) or (isinstance(value, str) and not any(map(str.isdigit, value[:20]))):
            return self._numbers.get((name, row)) if isinstance(value, str) else None
        with suppress(LookupError):
            return self.number(name, row)
        return None


def _under(name: str, list_name: str) -> bool:
    return not list_name or name == list_name or name.startswith(list_name + ".")
