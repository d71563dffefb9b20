"""Tables in Markdown, in HTML, and in columns that are aligned with spaces or tabs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from lastlook_verifiers.reading.characters import Changed, Span
from lastlook_verifiers.reading.lazy import regex

_WIDEST = 50
_LINE = regex(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_BAR = regex(r"(?<!\\)\|")
_RULE = regex(r"[\s|:+]*+[-–—=][-–—=\s|:+]*+")
_SPANS = regex(r"""\b(col|row)span\s*=\s*["']?([0-9]{1,4})""", re.IGNORECASE)
_SPREAD = regex(r"\S(?:\t| {2})[ \t]*+\S[^\n]*?(?:\t| {2})[ \t]*+\S")
_COLUMN = regex(r"\S+(?: \S+)*")


@dataclass(frozen=True, slots=True)
class Cell:
    span: Span
    """Its content in the text, without the space and markup around it."""
    text: str
    """What a reader sees: no markup, and single spaces."""
    header: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    span: Span
    rows: tuple[tuple[Cell, ...], ...]
    """The header too. Empty cells follow a merged one, so that a cell's index is its column."""


class Place(NamedTuple):
    """Where a cell is in its table."""

    table: Table
    row: int
    column: int

    @property
    def head(self) -> str:
        """The column's heading. Empty in the first row."""
        first = self.table.rows[0]
        return (
            first[self.column].text
            if self.row and self.column < len(first) and first[self.column].header
            else ""
        )

    @property
    def label(self) -> str:
        """The first cell to its left that is not empty."""
        return next((cell.text for cell in self.table.rows[self.row][: self.column] if cell.text), "")


class Grid(NamedTuple):
    """A table in a source, before its markup is gone: each cell's span, and whether it is a header."""

    span: Span
    rows: list[list[tuple[Span, bool]]]

    def table(self, shown: Changed) -> Table:
        rows = (tuple(_cell(shown, span, header) for span, header in row) for row in self.rows)
        return Table(shown.from_source(self.span), tuple(row for row in rows if row))


def _cell(shown: Changed, span: Span, header: bool) -> Cell:
    start, end = shown.from_source(span)
    text = shown.text[start:end]
    start += len(text) - len(text.lstrip()) if text.strip() else 0
    return Cell((start, start + len(text.strip())), " ".join(text.split()), header)


def drawn_grids(text: str) -> Iterator[Grid]:
    """The tables that are drawn with bars, or with spaces."""
    if "|" not in text and "  " not in text and "\t" not in text:
        return
    for has_bars, group in groupby(_LINE.finditer(text), lambda line: "|" in line[0] or "-+-" in line[0]):
        lines = list(group)
        yield from _with_bars(text, lines) if has_bars else _aligned(text, lines)


def _with_bars(text: str, lines: list[re.Match[str]]) -> Iterator[Grid]:
    rules = [n for n, line in enumerate(lines) if _RULE.fullmatch(line[0])]
    header = next((n - 1 for n in rules if n), None)
    if len(lines) > 1 and (header is not None or all(line[0].lstrip().startswith("|") for line in lines)):
        first = header or 0
        ruled = {n for n in rules if n - 1 == header or "--" in lines[n][0]}  # "| - | - |" is a row
        rows = [_row(text, lines[n], n == header) for n in range(first, len(lines)) if n not in ruled]
        yield Grid((lines[first].start(), lines[-1].start() + len(lines[-1][0].rstrip())), rows)


def _row(text: str, line: re.Match[str], header: bool) -> list[tuple[Span, bool]]:
    bars = [bar.start() for bar in _BAR.finditer(text, *line.span())]
    spans = list(zip([line.start(), *(bar + 1 for bar in bars)], [*bars, line.end()], strict=True))
    if not text[slice(*spans[-1])].strip():
        spans.pop()
    if spans and not text[slice(*spans[0])].strip(" \t>\ufeff"):
        spans.pop(0)
    return [(span, header) for span in spans]


def _aligned(text: str, lines: list[re.Match[str]]) -> Iterator[Grid]:
    """A header of three columns or more, with no digit in it, and the rows below it."""
    rows: list[list[tuple[Span, bool]]] = []
    for line in [*(line for line in lines if not _RULE.fullmatch(line[0])), None]:
        cells = [cell.span() for cell in _COLUMN.finditer(text, *line.span())] if line else []
        if line and len(cells) >= (2 if rows else 3) and (rows or not any(map(str.isdigit, line[0]))):
            rows.append([(cell, not rows) for cell in cells])
            continue
        if len(rows) > 1:
            yield Grid((rows[0][0][0][0], rows[-1][-1][0][1]), rows)
        rows = []


@dataclass
class _OpenTable:
    """An HTML table while it is read. End tags of rows and cells are optional."""

    start: int
    rows: list[list[tuple[Span, bool]]] = field(default_factory=lambda: [[]])
    cell: re.Match[str] | None = None
    in_head: bool = False
    merged_until: dict[int, int] = field(default_factory=dict)
    """By column, the count of rows that a cell above reaches."""

    def close_cell(self, end: int) -> None:
        if self.cell is None:
            return
        row, header = self.rows[-1], self.in_head or self.cell["name"].lower() == "th"
        while self.merged_until.get(len(row), 0) >= len(self.rows):
            row.append(((self.cell.start(),) * 2, header))
        spans = {axis.lower(): int(count) for axis, count in _SPANS.findall(self.cell["attributes"])}
        column, width = len(row), min(spans.get("col", 1), _WIDEST)
        row += [((self.cell.end(), end), header), *[((end, end), header)] * (width - 1)]
        for merged in range(column, min(len(row), _WIDEST)):
            self.merged_until[merged] = len(self.rows) + spans.get("row", 1) - 1
        self.cell = None


class HtmlGrids:
    """Gathers tables from the tags that it is shown."""

    def __init__(self) -> None:
        self._nest: list[_OpenTable] = []
        self._done: list[Grid] = []

    def see(self, name: str, tag: re.Match[str]) -> None:
        table = self._nest[-1] if self._nest else None
        if table and name in ("table", "thead", "tbody", "tfoot", "tr", "td", "th"):
            table.close_cell(tag.start())  # a cell that holds a table ends where that table starts
        if name == "table" and not tag["closes"]:
            self._nest.append(_OpenTable(tag.start()))
        elif table and name == "table":
            self._done.append(Grid((table.start, tag.end()), self._nest.pop().rows))
        elif table and name in ("thead", "tbody"):
            table.in_head = name == "thead" and not tag["closes"]
        elif table and name == "tr" and not tag["closes"]:
            table.rows.append([])
        elif table and name in ("td", "th") and not tag["closes"]:
            table.cell = tag

    def finish(self, end: int) -> list[Grid]:
        for table in self._nest:
            table.close_cell(end)
        return self._done + [Grid((table.start, end), table.rows) for table in self._nest]
