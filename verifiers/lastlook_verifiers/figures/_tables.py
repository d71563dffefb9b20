"""Markdown and HTML tables, as rows of cells that know their place in the text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lastlook_verifiers.figures._markup import ATTRIBUTES, JOINER, mask_markup

_WIDEST = 50
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_PIPE = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"[\s|:+]*+[-–—=][-–—=\s|:+]*+")
_TAG = re.compile(
    rf"<!--.*?(?:-->|\Z)|<(?P<closes>/)?(?P<name>table|thead|tr|td|th)(?P<attributes>{ATTRIBUTES})>",
    re.IGNORECASE | re.DOTALL,
)
_SPANS = re.compile(r"""\b(col|row)span\s*=\s*["']?([0-9]{1,4})""", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Cell:
    span: tuple[int, int]
    """Its content in the text, without the space and markup around it."""
    text: str
    """What a reader sees: no markup, and single spaces."""
    header: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    span: tuple[int, int]
    rows: tuple[tuple[Cell, ...], ...]
    """The header too. Empty cells follow a merged one, so that a cell's index is its column."""


def read_tables(text: str) -> list[Table]:
    """The Markdown and HTML tables of a text, in the order in which they start."""
    tables = [*(_markdown(text) if "|" in text else ()), *(_html(text) if "<" in text else ())]
    return sorted(tables, key=lambda table: table.span)


def _cell(text: str, start: int, end: int, header: bool) -> Cell:
    # The bar keeps a cell that starts with "#" or ">" from being read as a heading or a quotation.
    masked = mask_markup("|" + text[start:end])[1:]
    content = masked.strip()
    start += len(masked) - len(masked.lstrip()) if content else 0
    return Cell((start, start + len(content)), " ".join(content.replace(JOINER, "").split()), header)


def _markdown(text: str) -> Iterator[Table]:
    lines: list[re.Match[str]] = []
    for line in _LINE.finditer(text):  # the last match is empty, and closes a table at the end
        if _PIPE.search(line[0]) or (lines and "+" in line[0] and _RULE.fullmatch(line[0])):
            lines.append(line)
            continue
        if len(lines) > 1 and (table := _markdown_table(text, lines)):
            yield table
        lines = []


def _markdown_table(text: str, lines: list[re.Match[str]]) -> Table | None:
    rules = [n for n, line in enumerate(lines) if _RULE.fullmatch(line[0])]
    header = next((n - 1 for n in rules if n), None)
    if header is None and not all(line[0].lstrip().startswith("|") for line in lines):
        return None
    first = header or 0
    ruled = {n for n in rules if n - 1 == header or "--" in lines[n][0]}  # "| - | - |" is a row
    rows = tuple(_row(text, lines[n], n == header) for n in range(first, len(lines)) if n not in ruled)
    return (
        Table((lines[first].start(), lines[-1].start() + len(lines[-1][0].rstrip())), rows) if rows else None
    )


def _row(text: str, line: re.Match[str], header: bool) -> tuple[Cell, ...]:
    bars = [bar.start() for bar in _PIPE.finditer(text, *line.span())]
    spans = list(zip([line.start(), *(bar + 1 for bar in bars)], [*bars, line.end()], strict=True))
    if not text[slice(*spans[-1])].strip():
        spans.pop()
    if not text[slice(*spans[0])].strip(" \t>\ufeff"):
        spans.pop(0)
    return tuple(_cell(text, start, end, header) for start, end in spans)


@dataclass
class _OpenTable:
    """An HTML table while it is read. End tags of rows and cells are optional."""

    text: str
    start: int
    rows: list[list[Cell]] = field(default_factory=list)
    cell: re.Match[str] | None = None
    in_head: bool = False
    merged_until: dict[int, int] = field(default_factory=dict)
    """By column, the count of rows that a cell above reaches."""

    def close_cell(self, end: int) -> None:
        if self.cell is None:
            return
        if not self.rows:
            self.rows.append([])
        row, header = self.rows[-1], self.in_head or self.cell["name"].lower() == "th"
        while self.merged_until.get(len(row), 0) >= len(self.rows):
            row.append(Cell((self.cell.start(),) * 2, "", header))
        spans = {axis.lower(): int(count) for axis, count in _SPANS.findall(self.cell["attributes"])}
        column, width = len(row), min(spans.get("col", 1), _WIDEST)
        row += [_cell(self.text, self.cell.end(), end, header), *[Cell((end, end), "", header)] * (width - 1)]
        for merged in range(column, min(len(row), _WIDEST)):
            self.merged_until[merged] = len(self.rows) + spans.get("row", 1) - 1
        self.cell = None

    def close(self, end: int) -> Iterator[Table]:
        if rows := tuple(tuple(row) for row in self.rows if row):
            yield Table((self.start, end), rows)


def _html(text: str) -> Iterator[Table]:
    nest: list[_OpenTable] = []
    for tag in _TAG.finditer(text):
        name = (tag["name"] or "").lower()
        if name and nest:
            nest[-1].close_cell(tag.start())  # a cell that holds a table ends where that table starts
        if name == "table" and not tag["closes"]:
            nest.append(_OpenTable(text, tag.start()))
        elif not nest:
            continue
        elif name == "table":
            yield from nest.pop().close(tag.end())
        elif name == "thead":
            nest[-1].in_head = not tag["closes"]
        elif name == "tr" and not tag["closes"]:
            nest[-1].rows.append([])
        elif name and not tag["closes"]:
            nest[-1].cell = tag
    for table in nest:
        table.close_cell(len(text))
        yield from table.close(len(text))
