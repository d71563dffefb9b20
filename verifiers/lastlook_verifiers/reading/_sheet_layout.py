"""Where the table is in a CSV file: its separator and its header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

_SEPARATORS = "\t;|,"  # the comma comes last: a file that holds one of the others has commas in its cells
_SAMPLE = 200
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_COMMENT = re.compile(r"#[^,;\t|]*:|#\s*\Z")
_VALUE = re.compile(r"\W*\d[\d\W]*")


class Record(NamedTuple):
    line: int
    cells: list[str]
    problem: str = ""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


class Layout(NamedTuple):
    separator: str
    titles: list[str]
    records: list[Record]
    """The header and the rows below it, without empty ones."""


def lay_out(text: str) -> Layout:
    lines = io.StringIO(text, newline="").readlines()
    declared = _DECLARED.fullmatch(lines[0]) if lines else None
    start = 1 if declared else 0
    titles = []
    while start < len(lines) and (not lines[start].strip() or _COMMENT.match(lines[start].lstrip('"'))):
        titles.append(lines[start].strip('#",;\t\r\n '))
        start += 1
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda mark: _fit(lines, start, mark))
    records = list(_records(lines, start, separator))
    header = _header(records[:_SAMPLE]) if records else 0
    titles += [" ".join(filter(None, record.cells)) for record in records[:header]]
    return Layout(separator, list(filter(None, titles)), records[header:])


def _records(lines: Sequence[str], start: int, separator: str) -> Iterator[Record]:
    """After a line whose quotes are broken, reading starts again on the next one."""
    while start < len(lines):
        first = start
        rest = (lines[index] for index in range(first, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=separator != " ", strict=True)
        try:
            for cells in reader:
                if any(cells := [cell.strip() for cell in cells]):
                    yield Record(start + 1, cells)
                start = first + reader.line_num
        except csv.Error as error:
            yield _alone(start + 1, lines[start], separator, error)
            start += 1


def _alone(number: int, line: str, separator: str, error: csv.Error) -> Record:
    if "limit" in str(error):
        problem = f"a cell is longer than {csv.field_size_limit():,} characters, or a quotation mark is open"
        return Record(number, [cell.strip() for cell in line[:1000].split(separator)], problem)
    cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True))
    problem = "a quotation mark is not closed" if line.count('"') % 2 else ""
    return Record(number, [cell.strip() for cell in cells], problem)


def _fit(lines: Sequence[str], start: int, separator: str) -> tuple[int, int]:
    """How many rows this separator cuts cleanly into cells, from the header on; then, how evenly."""
    sample = list(islice(_records(lines[: start + _SAMPLE], start, separator), _SAMPLE))
    if not sample:
        return 0, 0
    table = sample[_header(sample) :]
    width = len(table[0].cells)
    if width < 2:
        return 0, 0
    for mark in _SEPARATORS[: _SEPARATORS.index(separator)]:
        # A row left whole that another separator cuts, as it does the next, is that separator's header.
        for row, below in pairwise(table):
            if len(row.cells) == 1 and mark in row.cells[0] and mark in "".join(below.cells):
                return 0, 0
    clean = [row for row in table if len(row.cells) > 1 and not any(row.cells[width:])]
    return len(clean), Counter(len(row.cells) for row in table)[width]


def _header(records: Sequence[Record]) -> int:
    """The fullest row above the first row of data. A title is narrower, or is a label with its value."""
    widest = max(record.filled for record in records)
    best = 0
    for index, record in enumerate(records[1:], 1):
        above = records[best]
        if _has_values(record):
            if _could_head(above, widest):
                break
            if _could_head(record, widest):
                best = index
        elif record.filled > above.filled or (
            record.filled == above.filled and _gives_way(records, best, index)
        ):
            best = index
    return best


def _could_head(record: Record, widest: int) -> bool:
    # The corner of a table with named rows and columns is often left empty.
    cornered = not record.cells[0] and record.filled == widest - 1
    return (record.filled * 2 > widest or cornered) and not record.cells[0].endswith(":")


def _gives_way(records: Sequence[Record], upper: int, lower: int) -> bool:
    """Whether, of two rows that are equally full, the lower one is the header."""
    if records[upper].cells[0].endswith(":") or _has_values(records[upper]):
        return True
    apart = records[lower].line > records[lower - 1].line + 1
    return apart and lower + 1 < len(records) and _has_values(records[lower + 1])


def _has_values(record: Record) -> bool:
    return any(_VALUE.fullmatch(cell[:40]) for cell in record.cells) or any(
        sum(map(str.isdigit, cell[:40])) * 3 > len(cell) > 4 for cell in record.cells
    )
