"""Reads a table into SQLite. Its first rows say what each column holds; the rest are streamed."""

import csv
import io
import re
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, repeat
from math import isfinite

from lastlook import BadInput
from lastlook_verifiers.reading import Order, date_order, tokenise, words
from lastlook_verifiers.reading.sheets import Mark, Row, Sheet, day_in, is_blank, readings
from lastlook_verifiers.table._data import Column, Data, is_year

_SAMPLE = 40_000
"""Characters, or 40 lines if those are more."""
_MOST_LABELS = 60_000
"""Shared evenly among the columns of labels, of which none gets more than a third."""
_MOST_ROWS_IN_A_FACT = 200_000
_ISO_DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*"
_AS_ONES = bytes.maketrans(b"023456789", b"1" * 9)
_NO_DIGITS = bytes(byte for byte in range(1, 256) if byte not in b"0123456789")
_TIME = re.compile(r"[ T]\d\d?:\d\d.*")


def rows_as_text(rows: object) -> str:
    """The fact `table` as CSV text."""
    if not isinstance(rows, list | tuple) or not rows:
        raise BadInput("there is no table: set `file`, or give the fact 'table', a list of rows")
    if len(rows) > _MOST_ROWS_IN_A_FACT:
        raise BadInput(f"the fact 'table' has {len(rows):,} rows, and the limit is {_MOST_ROWS_IN_A_FACT:,}")
    if all(isinstance(row, Mapping) for row in rows):
        names = list(dict.fromkeys(chain.from_iterable(rows)))
        rows = [names, *([row.get(name) for name in names] for row in rows)]
    if not all(isinstance(row, list | tuple) for row in rows):
        raise BadInput("the rows of the fact 'table' must all be mappings, or all be lists below a header")
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return f"sep=,\n{text.getvalue()}"


def load(text: str, name: str, decimal: Mark | None, order: Order | None) -> Data:
    sheet = Sheet(
        text, name, decimal=decimal, date_order=order, sample=max(text.count("\n", 0, _SAMPLE) + 1, 40)
    )
    columns = [_column(sheet, one) for one in sheet.columns]
    if len(columns) == 1 and not columns[0].numeric:
        raise BadInput(f"{name} has only one column, and no number in it")
    database = sqlite3.connect(":memory:", check_same_thread=False)
    database.execute("PRAGMA journal_mode = OFF")
    types = (f"{one.sql} {'REAL' if one.numeric else 'TEXT COLLATE NOCASE'}" for one in columns)
    try:
        database.execute(f"CREATE TABLE data ({', '.join(types)})")
    except sqlite3.OperationalError as error:
        raise BadInput(f"{name} cannot be read: {error}") from None
    readers = {column: _Numbers(sheet, column) for column in columns if column.numeric}
    slots = ", ".join("?" if one.numeric else "nullif(?, '')" for one in columns)
    for lines, batch in sheet.batches():
        typed = (
            readers[column].read(cells, lines) if column.numeric else map(str.strip, cells)
            for column, cells in zip(columns, batch, strict=True)
        )
        values = list(chain.from_iterable(zip(*typed, strict=True)))
        database.execute(f"INSERT INTO data VALUES {','.join([f'({slots})'] * len(lines))}", values)
    labelling = [column for column in columns if not column.numeric]
    most = _MOST_LABELS // max(len(labelling), 3)
    for column in labelling:
        if _holds_dates(sheet, column):
            _unify_dates(database, name, column, order)
        column.labels = _distinct(database, column, most)
    if _drop_totals(database, columns):
        for column in labelling:
            column.labels = _distinct(database, column, most)
    database.commit()
    return Data(
        name, sheet.titles, columns, database, database.execute("SELECT count(*) FROM data").fetchone()[0]
    )


def _column(sheet: Sheet, name: str) -> Column:
    cells = [row[name] for row in sheet.rows if any(map(str.isdigit, row[name]))]
    amounts = [amount for cell in cells for amount in list(readings(cell).values())[:1]]
    filled = sum(not is_blank(row[name]) for row in sheet.rows)
    numeric = len(amounts) * 2 > len(cells) and len(amounts) * 4 > filled
    if numeric and all(cell.isdecimal() for cell in cells):
        numeric = not _is_key(name, cells, name == sheet.columns[0])
    units = {amount.unit for amount in amounts} - {""}
    if numeric and len(units) > 1 and len({Column(unit, True, unit).currencies for unit in units}) > 1:
        raise BadInput(
            f"{sheet.name}, column '{name}' mixes {' and '.join(sorted(units))}; give each a column"
        )
    return Column(name, numeric, min(units, default="") if numeric else "")


def _is_key(name: str, cells: list[str], is_first: bool) -> bool:
    """Whether whole numbers label the rows, as in "store_id" and "week", and not in "sales_last_week"."""
    said, lists = tokenise(name), words("table_columns")
    if "period" in lists.kinds(name) or (said and lists.kinds(said[-1]) & {"key", "date"}):
        return True
    if all(map(is_year, cells)):
        return is_first or "period" in lists.found(name)
    return any(cell.startswith("0") and len(cell) > 1 for cell in cells)


class _Numbers(dict[bytes, float | None]):
    """Reads a column's cells quickly. "($1,204.50)" has the shape "($1,111.11)", which is parsed once.

    For each shape, it holds what the bare digits must be divided by.
    """

    def __init__(self, sheet: Sheet, column: Column) -> None:
        self._sheet, self._column, self._mark = sheet, column, sheet.mark(column.name)

    def __missing__(self, shape: bytes) -> float | None:
        value = None
        with suppress(BadInput):
            value = _number(self._sheet, self._column, shape.decode(errors="replace").strip(), 0)
        divisor = round(int("1" * shape.count(b"1") or 0) / value, 3) if value else 0
        return self.setdefault(shape, divisor if re.fullmatch(r"-?10*\.0", str(divisor)) else None)

    def read(self, cells: Sequence[str], lines: Sequence[int]) -> Sequence[float | None]:
        if self._mark == "." or "".join(cells).isdecimal():
            with suppress(ValueError):
                if isfinite(sum(numbers := list(map(float, cells)))):
                    return numbers
        joined = "\0".join(cells).encode(errors="replace")
        shapes, digits = (
            joined.translate(_AS_ONES).split(b"\0"),
            joined.translate(None, _NO_DIGITS).split(b"\0"),
        )
        divisors = map(self.__getitem__, shapes) if len(shapes) == len(cells) else repeat(None)
        return [
            int(bare) / divisor if divisor else _number(self._sheet, self._column, cell.strip(), line)
            for divisor, bare, cell, line in zip(divisors, digits, cells, lines, strict=False)
        ]


def _number(sheet: Sheet, column: Column, cell: str, line: int) -> float | None:
    """A word such as "pending" is an empty cell. What holds a digit must be a number."""
    if cell == column.name or not any(map(str.isdigit, cell)):
        return None
    amount = sheet.amount(Row(line, {column.name: cell}), column.name)
    return float(amount.value) if amount else None


def _holds_dates(sheet: Sheet, column: Column) -> bool:
    cells = [row[column.name] for row in sheet.rows[:20] if any(map(str.isdigit, row[column.name]))]
    return sum(bool(_day(cell, "DMY", column) or _day(cell, "MDY", column)) for cell in cells) * 2 > len(
        cells
    )


def _day(cell: str, order: Order | None, column: Column) -> str | None:
    if cell.isdecimal() and "date" not in column.kinds:
        return None
    try:
        return str(day_in(cell, order))
    except ValueError:
        return None


def _unify_dates(database: sqlite3.Connection, name: str, column: Column, order: Order | None) -> None:
    """Write each date as YYYY-MM-DD, before any time of day."""
    others = f"FROM data WHERE {column.sql} NOT GLOB '{_ISO_DAY}'"
    days = {_TIME.sub("", cell) for (cell,) in database.execute(f"SELECT DISTINCT {column.sql} {others}")}
    order = order or date_order(days)
    spelt = {day: _day(day, order, column) for day in days}
    if open_ := next((day for day in sorted(days) if not spelt[day] and _day(day, "DMY", column)), None):
        raise BadInput(
            f"{name}, column '{column.name}': '{open_}' may have its day or its month first; "
            "set `date_order` to DMY or MDY"
        )

    @lru_cache(maxsize=10_000)
    def unified(cell: str) -> str:
        day = _TIME.sub("", cell)
        return (spelt[day] or day) + cell[len(day) :]

    database.create_function("unified", 1, unified)
    database.execute(
        f"UPDATE data SET {column.sql} = unified({column.sql}) {others.removeprefix('FROM data')}"
    )


def _distinct(database: sqlite3.Connection, column: Column, most: int) -> list[str]:
    query = f"SELECT DISTINCT {column.sql} FROM data WHERE {column.sql} NOTNULL LIMIT {most + 1}"
    labels = [label for (label,) in database.execute(query)]
    return labels if len(labels) <= most else []


def _drop_totals(database: sqlite3.Connection, columns: list[Column]) -> int:
    """Delete the rows that are no data: totals, empty rows, notes, repeated headers. Returns how many."""
    before, labelling = database.total_changes, [column for column in columns if not column.numeric]
    totals = words("table_columns").phrases("total")
    for column in labelling:
        known = ["", *(label.lower() for label in column.labels)]
        titles = {
            f"{a} {b}".strip() for word in totals for one in known for a, b in ((word, one), (one, word))
        }
        doomed = [label for label in column.labels or totals if label.lower().strip(" :") in titles]
        if len(doomed) != len(column.labels):
            doomed += [column.name] * (column is labelling[0])
            database.execute(
                f"DELETE FROM data WHERE {column.sql} IN ({', '.join('?' * len(doomed))})", doomed
            )
    if labelling and len(columns) > 1:
        measured, labelled = (
            f"coalesce({', '.join(column.sql for column in group[:100])}, NULL)"
            for group in (columns[1:], labelling)
        )
        is_note = f"{measured} ISNULL" if len(columns) > 2 else "0"
        is_sum = f"{labelled} ISNULL AND (rowid = (SELECT max(rowid) FROM data) OR {measured} ISNULL)"
        database.execute(f"DELETE FROM data WHERE {is_note} OR {is_sum}")
    return database.total_changes - before
