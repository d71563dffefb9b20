"""Invoices as Markdown or HTML tables, with their totals in the table, in another, or in the text below."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lastlook import Finding
from lastlook_verifiers.invoice import _table_layout as layout
from lastlook_verifiers.invoice._informal import MONEY_IN_A_LINE, STEPS, finish, line_of, stated
from lastlook_verifiers.invoice._model import Invoice, Stated, Step
from lastlook_verifiers.invoice._names import Names, says
from lastlook_verifiers.invoice._table_totals import Totals, is_label, is_nothing, quoted
from lastlook_verifiers.reading import Cell, Document, Table, read_figures

_AMOUNTS = frozenset(["line_total", "line_net", "line_gross"])
_PRICES = frozenset(["unit_price", "gross_price"])
_COUNTS = frozenset(["quantity", "measure"])
_CLOSING = ("subtotal", "net", "total", "due", "base")
_CALLED = {"measure": "quantity", "unit_price": "price", "gross_price": "price", "tax_rate": "tax rate"}
_ENDS = re.compile(r"\n|(?<=[\d€])(?:[,;.] (?=[^\W\d])| \| | · |[，;](?=\D))")
_LONGEST_LABEL = 70


class _Header(NamedTuple):
    position: int
    cells: Sequence[Cell]
    roles: dict[int, str]

    @property
    def is_of_taxes(self) -> bool:
        roles = set(self.roles.values())
        return (
            "tax" in roles and self.roles.get(0) in ("tax_rate", "unit_price", "tax") and not roles & _COUNTS
        )


def from_tables(document: Document, names: Names) -> Iterator[Invoice]:
    reader, start = _Reader(document, names), 0
    for table in document.tables:
        reader.text(start, table.span[0])
        header = _header(table, names)
        if header and not header.is_of_taxes and reader.totals.is_complete():
            yield reader.finish()
            reader = _Reader(document, names)
        reader.table(table, header)
        start = max(start, table.span[1])
    if document.tables:
        reader.text(start, len(document.text))
    if reader.invoice.lines or len(reader.invoice.steps) > 2:
        yield reader.finish()


def _header(table: Table, names: Names) -> _Header | None:
    """The row that heads a table of lines, with the role of each column."""
    if _is_sideways(table, names):
        return None
    for index, row in enumerate(table.rows[:-1][:12]):
        roles = {n: role for n, cell in enumerate(row) if cell.text and (role := names.in_a_line(cell.text))}
        found = set(roles.values())
        has_amounts = any(re.search(r"\d[.,]\d\d(?!\s?%)|^\W*\d[\d\W]*$", cell.text) for cell in row)
        if has_amounts or not found & MONEY_IN_A_LINE:
            continue
        if len(totals := [n for n, role in roles.items() if role == "line_total"]) > 1:
            roles[totals[0]] = "line_net"
        prices = [role for role in roles.values() if role == "unit_price"]
        if not found & _AMOUNTS and (len(prices) > 1 or not found & _COUNTS):
            roles[max(n for n, role in roles.items() if role in MONEY_IN_A_LINE)] = "line_total"
        first = next((cell.text for cell in table.rows[index + 1] if cell.text), "")
        if found & _PRICES or "tax" in found or names.in_the_totals(first) not in (*_CLOSING, "brought"):
            return _Header(index, row, roles)
    return None


def _is_sideways(table: Table, names: Names) -> bool:
    """Whether it is one row of labels, such as "Amount due", above one row of their values."""
    headings = [cell.text for cell in table.rows[0]]
    if len(table.rows) != 2 or any(names.in_a_line(text) in _PRICES | _COUNTS for text in headings):
        return False
    labelled = any(names.in_the_totals(text) in ("due", "subtotal") for text in headings)
    return labelled and not any(re.search(r"\d", text) and "%" not in text for text in headings)


class _Reader:
    def __init__(self, document: Document, names: Names) -> None:
        self._document, self._names = document, names
        credit_note = any(says(line, "credit_note") for line in document.text[:600].splitlines())
        self.invoice = Invoice("table", document=document, credit_note=credit_note)
        self.totals = Totals(document, self.invoice, names)
        self._above: list[Step] = []
        self._breakdown: list[Step] = []

    def finish(self) -> Invoice:
        layout.close_last_section(self.invoice)
        layout.place_bases(self.invoice)
        layout.place_breakdown(self.invoice, self._breakdown)
        for step in self._above:  # "Amount due" in the heading must repeat the one below
            same = [n for n, other in enumerate(self.invoice.steps) if other.kind == step.kind]
            if step.kind in ("total", "due"):
                self.invoice.steps.insert(same[-1] + 1 if same else len(self.invoice.steps), step)
        return finish(self.invoice)

    def text(self, start: int, end: int) -> None:
        """Reads the lines between tables, and the clauses of one that gives several totals."""
        for cut in _ENDS.finditer(self._document.text, start, max(start, end)):
            self.totals.text_line((start, cut.start()))
            start = cut.end()
        self.totals.text_line((start, end))

    def table(self, table: Table, header: _Header | None) -> None:
        if not header:
            rows = zip(*table.rows, strict=False) if _is_sideways(table, self._names) else table.rows
            for row in rows:
                self.totals.row(row, guess=bool(self.invoice.steps))
            return
        of_taxes = header.is_of_taxes and bool(self.invoice.lines)
        if not self.invoice.lines:
            self._above, self.invoice.steps = self.invoice.steps, []
        for cell in header.cells:
            marked = read_figures("1 " + re.sub(r".*[(（]|[)）].*", "", cell.text[:80]))
            self.invoice.currencies |= marked[0].currencies if marked else frozenset()
        for row in table.rows[header.position + 1 :]:
            if [cell.text for cell in row] != [cell.text for cell in header.cells]:
                (self._tax_row if of_taxes else self._row)(row, header)

    def _row(self, row: Sequence[Cell], header: _Header) -> None:
        label = " ".join(cell.text for cell in row if is_label(cell))
        role = self._names.in_the_totals(label) if len(label) < _LONGEST_LABEL else None
        cells = [(header.roles[n], cell) for n, cell in enumerate(row) if n in header.roles]
        filled = {
            role for role, cell in cells if re.fullmatch(r"[^%]*\d[^%]*", cell.text) and not is_label(cell)
        }
        whole = len(row) == len(header.cells)
        has_amount = bool(filled & _AMOUNTS) or not _AMOUNTS & set(header.roles.values())
        priced = whole and bool(filled & _PRICES) and has_amount
        closing = role in _CLOSING and not (priced and filled & _COUNTS)
        if closing and whole and len(filled & {*_AMOUNTS, "tax"}) > 1:
            self._column_totals(row, header, label)
        elif closing or (not priced and (self.invoice.steps or self._ends_the_lines(label, role))):
            if not self.totals.row(row, guess=True) and label and not filled and len(self.invoice.steps) == 1:
                self._heading(role)
        elif filled & MONEY_IN_A_LINE or any(is_label(cell) for role, cell in cells if role in _AMOUNTS):
            self._line(row, header, label)

    def _heading(self, role: str | None) -> None:
        """After a subtotal, a row of words alone starts the next section."""
        if role not in STEPS:
            layout.close_section(self.invoice)

    def _ends_the_lines(self, label: str, role: str | None) -> bool:
        """Without a subtotal, "VAT 20%" ends the lines, and "Tax return" is one more of them."""
        if not self.invoice.lines or role not in STEPS or role == "charge":
            return False
        return role != "tax" or "%" in label or says(label, "just_tax")

    def _line(self, row: Sequence[Cell], header: _Header, label: str) -> None:
        layout.close_section(self.invoice)
        name = quoted(label) if label else "this line"
        if len(row) != len(header.cells):
            self._doubt(f"the row of {name} has {len(row)} cells, and the header {len(header.cells)}", row[0])
        noes = {n for n, cell in enumerate(row) if cell.text == "✗" or says(cell.text, "just_no")}
        flags = noes | {n for n, cell in enumerate(row) if cell.text == "✓" or says(cell.text, "just_yes")}
        roles = {n: role for n, role in header.roles.items() if n not in flags}
        line = line_of(name, label, self._figures(row, roles, name))
        line.exempt = any(says(cell.text, "tax|taxable") for n, cell in enumerate(header.cells) if n in noes)
        if line.amount or line.price or line.gross:
            self.invoice.lines.append(line)

    def _figures(self, row: Sequence[Cell], roles: dict[int, str], name: str) -> dict[str, Stated]:
        found: dict[str, Stated] = {}
        for index, role in roles.items():
            if role == "ignore" or index >= len(row) or is_nothing(cell := row[index]):
                continue
            figures, topic = self.totals.figures(cell.span), role.partition("_")[0]
            plain = [figure for figure in figures if figure.kind != "percent"]
            for figure in figures:
                if figure.kind == "percent" and topic in ("tax", "discount"):
                    found[f"{topic}_rate"] = stated(self.invoice, f"the rate of {name}", figure)
            if len(plain) == 2 and role == "unit_price" and ("/" in cell.text or says(cell.text, "per")):
                found["per"] = stated(self.invoice, f"the unit of {name}", plain.pop())
            if len(plain) == 1:
                called = "amount" if role in _AMOUNTS else _CALLED.get(role, role)
                found[role] = stated(self.invoice, f"the {called} of {name}", plain[0])
                self.invoice.stated += [found[role]] if role in MONEY_IN_A_LINE else []
            elif plain or role in _AMOUNTS or (re.search(r"\d", cell.text) and not figures):
                self._doubt(f"{cell.text[:40]!r}, in the row of {name}, cannot be read as one number", cell)
        return found

    def _tax_row(self, row: Sequence[Cell], header: _Header) -> None:
        if "%" in row[0].text:
            found = self._figures(row, {**header.roles, 0: "tax_rate"}, quoted(row[0].text))
            base = found.get("line_net") or found.get("line_total")
            self._breakdown.append(Step("tax", found.get("tax"), rate=found.get("tax_rate"), base=base))

    def _column_totals(self, row: Sequence[Cell], header: _Header, label: str) -> None:
        """A last row that sums the net, tax and gross columns."""
        summed = {n: role for n, role in header.roles.items() if role in (*_AMOUNTS, "tax")}
        found = self._figures(row, summed, quoted(label))
        roles = {"line_net": "subtotal", "tax": "tax", "line_gross": "total", "line_total": "total"}
        if "line_net" not in found and ("line_gross" in found or summed[max(summed)] == "tax"):
            roles = {"line_total": "subtotal", "tax": "tax", "line_gross": "total"}
        for column, role in roles.items():
            if column in found:
                self.totals.add(f"total {role}", role, found[column])

    def _doubt(self, message: str, cell: Cell) -> None:
        self.invoice.doubts.append(Finding(message, span=cell.span))
