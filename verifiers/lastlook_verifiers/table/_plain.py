"""Decides, with no model, the statements whose row and column are named. It leaves the rest open."""

from decimal import Decimal
from math import inf

from lastlook_verifiers.reading import Document, Fit, Sentence, compare, words
from lastlook_verifiers.table._data import Column, Data
from lastlook_verifiers.table._ledger import Ledger, exact, fits_if_scaled
from lastlook_verifiers.table._statements import (
    Part,
    Scope,
    Statement,
    cell_parts,
    parts,
    scope_of,
    statements,
)

_MOST_ROWS_SCANNED = 30_000_000
_LONGEST_SENTENCE = 600
_WIDEST_TABLE = 40


def read_plain(doc: Document, data: Data, ledger: Ledger) -> None:
    reader = _Reader(doc, data, ledger)
    for sentence in doc.sentences:
        reader.read(sentence)


class _Reader:
    def __init__(self, doc: Document, data: Data, ledger: Ledger) -> None:
        self._doc, self._data, self._ledger = doc, data, ledger
        self._labelling = [column for column in data.columns if not column.numeric]
        self._scaled = "scale" in words("table_columns").found(" ".join([data.name, *data.titles]))
        self._scans = _MOST_ROWS_SCANNED // max(data.size, 1)
        self._heading: Scope = {}
        """The rows that the last heading names."""
        self._named: dict[Column, set[str]] = {}
        """The labels that the report has named so far. A total may be of those alone."""
        self._in_prose: set[Column] = set()
        self._in_headings: set[Column] = set()
        """The columns whose labels were named there. A later sentence may still mean those rows."""
        self._clear = True
        """Every word so far was read, so none can have narrowed the rows: "last week", "in Europe"."""
        self._elsewhere = -1.0
        """Up to this paragraph, a word such as "forecast" may make the figures other than the table's."""
        self._under_title = False
        """The report's title said so, and that holds to its end."""

    def read(self, sentence: Sentence) -> None:
        cell = sentence.cell
        if len(sentence.text) > _LONGEST_SENTENCE or (
            cell and len(cell.table.rows[cell.row]) > _WIDEST_TABLE
        ):
            self._clear = False
            return
        read = (
            cell_parts(self._doc, self._data, sentence)
            if cell
            else parts(self._doc, self._data, sentence.span)
        )
        if any(part.figure for part in read):
            found = statements(read, self._data, bool(cell))
            decided = [self._decide(one) for one in found or () if sentence.paragraph > self._elsewhere]
            settled = bool(decided) and all(decided)
        else:
            settled = self._says_nothing(sentence, read)
        if settled:
            self._ledger.settle(sentence)
        elif not cell:
            self._clear, self._heading = False, {}
        if not cell:
            self._follow(sentence, read)
        for column, labels in (part.name for part in read if part.name and part.name.labels):
            self._named.setdefault(column, set()).update(labels)
            if not cell:
                self._in_prose.add(column)

    def _follow(self, sentence: Sentence, read: list[Part]) -> None:
        """Such a word reaches from a heading to the next, and from prose through the next paragraph."""
        is_heading = sentence.kind in ("heading", "subject")
        if is_heading and not self._under_title and not any(part.name for part in read):
            self._elsewhere = -1
        if any(part.kind == "elsewhere" for part in read):
            self._under_title |= sentence is self._doc.sentences[0] and not sentence.text.endswith(".")
            reach = (
                inf
                if is_heading or self._under_title or sentence.text.endswith(":")
                else sentence.paragraph + 1
            )
            self._elsewhere = max(self._elsewhere, reach)

    def _says_nothing(self, sentence: Sentence, read: list[Part]) -> bool:
        """Whether a sentence with no figure is a courtesy, or only names what follows."""
        if "courtesy" in words("table").kinds(sentence.text.strip(" ,.!:")):
            return True
        titles = sentence.kind in ("heading", "subject") or sentence.text.endswith(":")
        scope = scope_of(read)
        if titles:
            self._heading = scope or {}
            self._in_headings.update(self._heading)
        names_only = all(part.kind in ("name", "total", "mean", "joint") for part in read)
        self._clear &= not (titles and any(part.kind == "mean" for part in read))
        return names_only and (titles or sentence.kind == "cell") and (scope is not None or not titles)

    def _decide(self, statement: Statement) -> bool:
        """Whether it is certainly right or certainly wrong. Either is noted."""
        figure, scope = statement.figure, self._heading | statement.scope
        if self._scaled or not _units_agree(statement):
            return False
        value = self._value(statement, scope)
        if value is None:
            return False
        found = compare(figure, value, self._doc.hedge(figure))
        if found == Fit.YES:
            self._ledger.proved[figure.span] = "figure"
        elif found == Fit.NO and not self._fits_otherwise(statement, scope, value):
            self._ledger.refute(figure, value, _described(statement, scope))
        else:
            return False
        return True

    def _value(self, statement: Statement, scope: Scope) -> Decimal | None:
        end = self._amount(statement, scope)
        if not statement.start or end is None:
            return end
        start = self._amount(statement, scope | statement.start)
        if start is None or start <= 0:
            return None
        change = (end - start) * (1 if statement.how == "rose" else -1)
        return change * 100 / start if statement.figure.kind == "percent" else change

    def _amount(self, statement: Statement, scope: Scope) -> Decimal | None:
        """The cell; or the total or mean of the rows, where nothing may have narrowed them."""
        measure, free = statement.measure, {one for one in self._labelling if one not in scope}
        rows = self._select(f"sum({measure.sql}), count({measure.sql}), count(*)", scope)
        if not rows or rows[0][0] is None:
            return None
        total, filled, count = rows[0]
        if count == 1 and (self._clear or statement.scope or self._heading):
            return exact(total)
        if not self._clear or free & (self._in_headings if statement.how == "total" else self._in_prose):
            return None
        if any(
            words("table_columns").found(label) & {"all", "total"}
            for one in free
            for label in one.labels[:200]
        ):
            return None
        if statement.how == "mean":
            # An average of the North may be one of its rows, or one of its months.
            return exact(total / filled) if len(free) < 2 or not scope else None
        return None if measure.kinds & {"percent", "level"} else exact(total)

    def _fits_otherwise(self, statement: Statement, scope: Scope, value: Decimal) -> bool:
        """Whether the figure may be right of something near: some of the rows, a share of 1, another mean."""
        figure, measure = statement.figure, statement.measure
        if fits_if_scaled(figure, value, self._doc.hedge(figure)):
            return True
        if statement.start:
            return False
        near = [abs(value), value * 100 if figure.kind == "percent" else value]
        ((rows,),) = self._select("count(*)", scope) or [(2,)]
        free = [column for column in self._labelling if column not in scope and rows > 1]
        some = any(0 < len(self._named.get(column, ())) < len(column.labels) for column in free)
        if (
            some
            or (rows > 1 and not scope and not statement.how)
            or (rows > 1 and (statement.how == "mean" or self._scans < len(free)))
        ):
            return True
        for column in free:
            groups = self._select(f"sum({measure.sql})", scope, f"GROUP BY {column.sql} LIMIT 500")
            near += (exact(total) for (total,) in groups if total is not None)
        return any(compare(figure, other, self._doc.hedge(figure)) == Fit.YES for other in near)

    def _select(self, what: str, scope: Scope, rest: str = "") -> list[tuple[float, ...]]:
        """Nothing, once a long report on a large table has used up its share of time."""
        if not self._scans:
            return []
        self._scans -= 1
        tests = [f"{column.sql} IN ({', '.join('?' * len(labels))})" for column, labels in scope.items()]
        query = f"SELECT {what} FROM data WHERE {' AND '.join(tests) or 1} {rest}"
        return self._data.database.execute(
            query, [one for labels in scope.values() for one in labels]
        ).fetchall()


def _units_agree(statement: Statement) -> bool:
    figure, measure = statement.figure, statement.measure
    if "scale" in measure.kinds or figure.sign in ("parentheses", "credit", "debit"):
        return False
    if figure.currencies and measure.currencies and not figure.currencies & measure.currencies:
        return False
    if statement.start:
        return "percent" not in measure.kinds and not figure.sign
    return (figure.kind == "percent") == ("percent" in measure.kinds)


def _described(statement: Statement, scope: Scope) -> str:
    """Such as "revenue for South, Q1"."""
    rows = ", ".join(labels[0] + f" to {labels[-1]}" * (len(labels) > 1) for labels in scope.values())
    what = statement.measure.name + f" for {rows}" * bool(rows)
    for first, *_ in statement.start.values():
        return f"the {'rise' if statement.how == 'rose' else 'fall'} in {what} against {first}"
    return what
