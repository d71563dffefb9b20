"""CSV files and workbooks as people save them: any usual separator, a title above the header, decimal commas.

    sheet = read_sheet(Path("ledger.csv"), encoding="cp1252")
    for row in sheet.rows:
        sheet.amount(row, "Brutto"), sheet.date(row, "Fällig am"), row["Beleg"]

A file that cannot be read raises BadInput at once. A cell raises it only when it is asked for, so one
bad row stops no other.
"""

import csv
import datetime
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice, zip_longest
from pathlib import Path

from lastlook import BadInput
from lastlook_verifiers.reading._cell_numbers import Amount, Mark, readings
from lastlook_verifiers.reading._sheet_layout import Record, lay_out
from lastlook_verifiers.reading.dates import Order, date_order, parse_date

__all__ = [
    "Amount",
    "Mark",
    "Row",
    "Sheet",
    "day_in",
    "is_blank",
    "read_sheet",
    "readings",
    "sheet_text",
]

_MAX_BYTES = 50_000_000
_MAX_COLUMNS = 2_000
_MAX_CELLS = 3_000_000
_CELLS_AT_ONCE = 2_000
"""Few enough to be gone before the garbage collector looks at them."""
_OVERFLOW = "it has more cells than the header; put a cell that holds the separator in quotation marks"
_BLANKS = frozenset(["", "-", "--", "–", "—", "..", "n/a", "#n/a", "na", "nan", "null", "none"])
_LIKE_WESTERN = ("Windows-1250", "Windows-1251")
"""A few names do not tell these from Windows-1252, and a wrong guess would misspell a customer's."""
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932", "gb18030")
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    """Where it starts in the file, from 1."""
    cells: Mapping[str, str]
    """By column, without the spaces around them."""
    problem: str = ""
    """Why its cells may be in the wrong columns. `Sheet.amount` and `Sheet.date` refuse such a row."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


class Sheet:
    """The table in a CSV text. `decimal` and `date_order` settle what its columns leave open.

    With `sample`, `rows` come from only that many lines, and `batches` streams them all.
    """

    def __init__(
        self,
        text: str,
        name: str = "the table",
        *,
        decimal: Mark | None = None,
        date_order: Order | None = None,
        sample: int | None = None,
    ) -> None:
        self._text = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
        self._separator, titles, records = lay_out("".join(islice(_lines(self._text), sample)))
        if not records:
            raise BadInput(f"{name} is empty")
        header, *body = records
        if header.problem:
            raise BadInput(f"{name}, line {header.line}: {header.problem}")
        self._places = places = _places(name, header, body)
        self.name = name
        self.titles: tuple[str, ...] = tuple(titles)
        """The lines above the header."""
        self.columns: tuple[str, ...] = tuple(places.values())
        """As the header spells them. A repeated name becomes "Amount (2)", a missing one "column 3"."""
        self.rows: tuple[Row, ...] = tuple(
            _row(record, places) for record in body if record.cells != header.cells
        )
        if not self.rows:
            raise BadInput(f"{name} has no rows below its header, which is line {header.line}")
        self._decimal, self._date_order = decimal, date_order
        self._marks: dict[str, set[Mark]] = {}
        self._orders: dict[str, Order | None] = {}

    def column(self, name: str) -> str | None:
        """The column of this name, whatever its letter case, spaces and punctuation."""
        if name in self.columns:
            return name
        return next((column for column in self.columns if _key(column) == _key(name)), None)

    def batches(self) -> Iterator[tuple[Sequence[int], list[Sequence[str]]]]:
        """Some rows at a time, as they stand: their line numbers, and their cells for each column."""
        above, width = self.rows[0].line - 1, max(self._places) + 1
        lines = islice(_lines(self._text), above, None)
        reader = csv.reader(lines, delimiter=self._separator, skipinitialspace=True)
        done = above
        try:
            while rows := list(islice(reader, max(_CELLS_AT_ONCE // width, 16))):
                numbers: Sequence[int] = range(done + 1, above + reader.line_num + 1)
                if len(numbers) > len(rows):
                    numbers = list(self._starts(rows, done + 1, width))
                done = above + reader.line_num
                cells = [*zip_longest(*rows, fillvalue=""), *[("",) * len(rows)] * width]
                if any("".join(column).strip() for column in cells[width:]):
                    at = next(at for at, row in enumerate(rows) if "".join(row[width:]).strip())
                    raise BadInput(f"{self.name}, line {numbers[at]}: {_OVERFLOW}")
                yield numbers, [cells[place] for place in self._places]
        except csv.Error as error:
            raise BadInput(f"{self.name}, line {above + reader.line_num}: {error}") from None

    def _starts(self, rows: list[list[str]], line: int, width: int) -> Iterator[int]:
        """Where each row starts, when some have several lines."""
        for row in rows:
            yield line
            # An open quotation mark takes in the lines below it, separators and all.
            if any("\n" in cell and cell.count(self._separator) >= 2 * width - 2 for cell in row):
                raise BadInput(f"{self.name}, line {line}: a quotation mark is not closed")
            line += 1 + "".join(row).count("\n")

    def amount(self, row: Row, column: str) -> Amount | None:
        """The number in a cell; None if the cell is blank. Raises BadInput with the line and the cause."""
        if is_blank(cell := self._cell(row, column)):
            return None
        found = readings(cell)
        if not found:
            raise self._error(row, column, f"{_show(cell)} is not a number")
        if not self._decimal and len(set(found.values())) == 1:
            return next(iter(found.values()))
        mark = self.mark(column)
        if mark is None:
            raise self._error(
                row,
                column,
                f"{_show(cell)} can be {found['.'].value} or {found[','].value}, and the other cells do not "
                "settle it; set `decimal` to '.' or ','",
            )
        if mark not in found:
            raise self._error(row, column, f"{_show(cell)} is not a number with the decimal mark '{mark}'")
        return found[mark]

    def date(self, row: Row, column: str) -> datetime.date | None:
        """The date in a cell; None if the cell is blank. Raises BadInput with the line and the cause."""
        if is_blank(cell := self._cell(row, column)):
            return None
        try:
            return day_in(cell, self._date_order)
        except ValueError as error:
            if "day first or month first" not in str(error):
                raise self._error(row, column, str(error)) from None
            if order := self._order(column):
                return parse_date(cell, order=order)
            raise self._error(row, column, f"{error}; set `date_order` to DMY or MDY") from None

    def holds_numbers(self, column: str) -> bool:
        """Whether most of the column's cells that are not blank are numbers."""
        cells = [cell for cell in self._cells(column) if not is_blank(cell)]
        return sum(bool(readings(cell)) for cell in cells) * 2 > len(cells)

    def mark(self, column: str) -> Mark | None:
        """The column's own decimal mark; else the one that the other columns share."""
        if self._decimal:
            return self._decimal
        shown = self._shown(column) or {mark for other in self.columns for mark in self._shown(other)}
        if not shown and self._separator == ",":
            return "."  # where the comma is the decimal mark, programs separate cells with something else
        return next(iter(shown)) if len(shown) == 1 else None

    def _shown(self, column: str) -> set[Mark]:
        if column not in self._marks:
            each = map(readings, set(self._cells(column)) if self.holds_numbers(column) else ())
            self._marks[column] = {mark for found in each if len(found) == 1 for mark in found}
        return self._marks[column]

    def _order(self, column: str) -> Order | None:
        """The order that the column shows; else the one that the whole sheet does."""
        if column not in self._orders:
            everything = (cell for other in self.columns for cell in self._cells(other))
            self._orders[column] = date_order(_dated(self._cells(column))) or date_order(_dated(everything))
        return self._orders[column]

    def _cells(self, column: str) -> Iterable[str]:
        return (row[column] for row in self.rows if not row.problem)

    def _cell(self, row: Row, column: str) -> str:
        if column not in self.columns:
            raise BadInput(f"{self.name} has no column '{column}'")
        if row.problem:
            raise BadInput(f"{self.name}, line {row.line}: {row.problem}")
        return row[column]

    def _error(self, row: Row, column: str, cause: str) -> BadInput:
        return BadInput(f"{self.name}, line {row.line}, column '{column}': {cause}")


def read_sheet(
    path: Path,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    decimal: Mark | None = None,
    date_order: Order | None = None,
) -> Sheet:
    """The table in a CSV file, or in a workbook's `sheet`. Raises BadInput, naming the cause."""
    return Sheet(
        sheet_text(path, sheet, encoding, decimal), path.name, decimal=decimal, date_order=date_order
    )


def sheet_text(path: Path, sheet: str | None, encoding: str | None, decimal: Mark | None) -> str:
    """A CSV file's text, or a workbook's sheet as such a text."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    if len(data) > _MAX_BYTES:
        raise BadInput(f"{path.name} is too large: the limit is {_MAX_BYTES:,} bytes")
    if data.startswith(_WORKBOOKS):
        return _workbook_as_csv(data, path.name, sheet, decimal or ".")
    if not encoding:
        import chardet

        known = _ENCODINGS + _LIKE_WESTERN
        encoding = chardet.detect(data, max_bytes=_MAX_BYTES, include_encodings=known)["encoding"]
        if encoding in _LIKE_WESTERN:
            raise BadInput(f"{path.name} may be in {encoding} or Windows-1252; set `encoding` to say which")
    try:
        return data.decode(encoding or "")
    except (LookupError, UnicodeError):
        raise BadInput(
            f"{path.name} is not {encoding or 'plain'} text; "
            "set `encoding` to the one that it was saved in, such as cp1250 or cp932"
        ) from None


def day_in(cell: str, order: Order | None) -> datetime.date:
    """The date in a cell. Raises ValueError."""
    if re.fullmatch(r"[2-6]\d{4}", cell):  # a spreadsheet's count of days
        return datetime.date(1899, 12, 30) + datetime.timedelta(int(cell))
    return parse_date(cell, order=order)


def _lines(text: str) -> Iterator[str]:
    """StringIO would hold four bytes for each character."""
    data = io.BytesIO(text.encode(errors="surrogatepass"))
    return io.TextIOWrapper(data, "utf-8", "surrogatepass", newline="")


def _workbook_as_csv(data: bytes, name: str, sheet: str | None, decimal: Mark) -> str:
    """The sheet of this name; else the only visible one that holds a table."""
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [
            one.name for one in book.sheets_metadata if one.visible == calamine.SheetVisibleEnum.Visible
        ]
        names = [one for one in book.sheet_names if _key(one) == _key(sheet)] if sheet else visible
        tables = [table for table in map(book.get_sheet_by_name, names) if table.height > 1]
    except calamine.CalamineError as error:
        raise BadInput(f"{name} is not a workbook that can be read: {error}") from None
    if not tables:
        raise BadInput(f"{name} has no sheet {sheet or 'with rows'}; it has {', '.join(visible)}")
    tables = [table for table in tables if table.width > 1] or tables  # a sheet of notes is no table
    if len(tables) > 1:
        raise BadInput(
            f"{name} has several sheets; set `sheet` to one of {', '.join(t.name for t in tables)}"
        )
    if (tables[0].total_height + 1) * (tables[0].total_width + 1) > _MAX_CELLS:
        raise BadInput(f"{name} is too large: the limit is {_MAX_CELLS:,} cells")
    text = io.StringIO()
    rows = tables[0].to_python(skip_empty_area=False)
    csv.writer(text).writerows([_as_text(cell, decimal) for cell in row] for row in rows)
    return text.getvalue()


def _as_text(cell: object, decimal: Mark) -> str:
    if isinstance(cell, float):  # 15 digits are all that a spreadsheet keeps
        text = f"{Decimal(f'{cell:.15g}'):f}"
        # A fourth place keeps 7.125 from being read as thousands.
        return (text + "0" * (text[-4:-3] == ".")).replace(".", decimal)
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell)


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or says that it has no value: a dash, n/a, null."""
    return cell.lower() in _BLANKS


def _places(name: str, header: Record, body: list[Record]) -> dict[int, str]:
    """Each column's name by its position. Past the last name, a few filled cells are rows that overflow."""
    if len(header.cells) > _MAX_COLUMNS:
        raise BadInput(f"{name} has {len(header.cells):,} columns; the limit is {_MAX_COLUMNS:,}")
    used = Counter(index for record in body for index, cell in enumerate(record.cells) if cell)
    last = max(index for index, cell in enumerate(header.cells) if cell)
    places: dict[int, str] = {}
    taken: set[str] = set()
    for index, cell in enumerate(header.cells):
        if cell or used[index] > (0 if index < last else len(body) / 2):
            column = stem = " ".join(cell.split()) or f"column {index + 1}"
            count = 1
            while column in taken:
                count += 1
                column = f"{stem} ({count})"
            places[index] = column
            taken.add(column)
    return places


def _row(record: Record, places: dict[int, str]) -> Row:
    cells = {places[index]: cell for index, cell in enumerate(record.cells) if index in places}
    problem = record.problem
    if not problem and any(cell and index not in places for index, cell in enumerate(record.cells)):
        problem = _OVERFLOW
    return Row(record.line, cells, problem)


def _dated(cells: Iterable[str]) -> Iterable[str]:
    return (cell for cell in cells if re.search(r"\b\d\d?([-/.])\d\d?\1\d\d", cell[:80]))


def _key(name: str) -> str:
    return re.sub(r"[^\w%#]|_", "", unicodedata.normalize("NFKC", name).casefold())


def _show(cell: str) -> str:
    return repr(cell if len(cell) <= 60 else f"{cell[:60]}…")
