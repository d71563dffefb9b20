"""One row of a ledger as an invoice, a credit or a payment."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cache, cached_property

from lastlook import BadInput
from lastlook_hooks.apps.batch.columns import UNIT, Table
from lastlook_hooks.apps.batch.settings import Job
from lastlook_hooks.apps.batch.states import State, States
from lastlook_hooks.apps.batch.vocabulary import Column, Meaning
from lastlook_verifiers.figures import Amount, Row, minor_unit, read_figures

NO_CURRENCY = "which currency is it? Say so with --currency CODE, or `currency` in the settings"
RUNNING = "if that column is a running balance, say that there is none with --column open="
_CONVERTED = (
    "QuickBooks shows its amount in the home currency; add the column Foreign Open Balance to the report, "
    "or name the home currency with --currency"
)
_AMOUNTS: tuple[Column, ...] = ("total", "paid", "open")
_LARGEST = 10**15
_NOISE = Decimal("1e-6")  # what a spreadsheet's binary fractions leave behind
_ZERO = Decimal(0)


@dataclass
class Entry:
    line: int = field(compare=False)
    number: str
    currency: str = ""
    total: Decimal = _ZERO
    paid: Decimal = _ZERO
    issued: date | None = None
    due: date | None = None
    said: dict[Meaning, str] = field(default_factory=dict)
    balance: Decimal | None = None
    """On a posting: what the ledger says is open after it."""

    @property
    def open(self) -> Decimal:
        return self.total - self.paid


class Entries:
    def __init__(self, table: Table, job: Job) -> None:
        self.table, self._states = table, States(table, job)
        self._default_currency = job.currency

    def read(self, row: Row) -> Entry:
        """Raises BadInput, with the line and the cause."""
        table, state = self.table, self._states.of(row)
        entry = Entry(row.line, table.text(row, "invoice"), said=state.said)
        if "ignore" in state.said and not row.problem:
            return entry
        amounts = {role: amount for role in _AMOUNTS if (amount := table.amount(row, role))}
        if "paid" in state.said and not any(a.value for role, a in amounts.items() if role != "total"):
            return entry
        self._refuse_gaps(row, amounts)
        amounts = self._as_billed(row, amounts)
        entry.currency = self._currency(row, amounts)
        values = {role: self._exact(row, role, one.value, entry.currency) for role, one in amounts.items()}
        zero = self._exact(row, "total", _ZERO, entry.currency)
        total, paid = self._total_and_paid(row, values, amounts, state)
        entry.total, entry.paid = total or zero, paid or zero
        if table.has_postings and "open" in values:
            is_credit = "credit" in state.said or (
                "side" not in table.columns and entry.open == -values["open"]
            )
            entry.balance = -abs(values["open"]) if is_credit else values["open"]
        if entry.open:
            self._refuse_doubts(row, entry, state)
            entry.issued, entry.due = (
                table.sheet.date(row, table.columns[role]) if role in table.columns else None
                for role in ("issued", "due")
            )
        return entry

    def _refuse_gaps(self, row: Row, amounts: dict[Column, Amount]) -> None:
        table, columns = self.table, self.table.columns
        if "open" in columns and "open" not in amounts and not columns.keys() >= {"total", "paid"}:
            raise table.error(row, f"'{columns['open']}' is empty")
        if "total" in columns and "total" not in amounts:
            if "paid" not in amounts:
                raise table.error(row, f"'{columns['total']}' is empty")
            if row[columns["total"]].strip("-–— ") or (table.text(row, "due") and not table.has_postings):
                raise table.error(row, f"'{columns['total']}' holds no amount")  # else it is a payment

    def _as_billed(self, row: Row, amounts: dict[Column, Amount]) -> dict[Column, Amount]:
        """QuickBooks converts its usual columns to the home currency, whatever `Currency` says."""
        table, currency = self.table, self.table.text(row, "currency")
        foreign = next((table.sheet.amount(row, column) for column in table.headed("foreign")), None)
        if foreign and "open" in amounts and foreign.value != amounts["open"].value:
            if not currency:
                raise table.error(row, "it is in a foreign currency; add the column Currency to the report")
            return {"total": foreign, "open": foreign}
        if self._is_converted and currency != self._default_currency:
            raise table.error(row, _CONVERTED)
        return amounts

    @cached_property
    def _is_converted(self) -> bool:
        table = self.table
        currencies = {table.text(row, "currency") for row in table.sheet.rows} - {""}
        return table.is_quickbooks and len(currencies) > 1 and not table.headed("foreign")

    def _refuse_doubts(self, row: Row, entry: Entry, state: State) -> None:
        table = self.table
        for meaning, doubt in state.doubts.items():
            if entry.open > 0 or meaning not in ("credit", "disputed"):
                raise table.error(row, doubt)
        if "paid" in state.said:
            raise table.error(row, f"its status is '{state.said['paid']}', and {entry.open} is open")
        if not entry.number and entry.open > 0:
            raise table.error(row, f"'{table.columns['invoice']}' is empty")
        for column in () if "open" in table.columns else table.headed("deduction") + table.headed("paid"):
            if (amount := table.sheet.amount(row, column)) and amount.value:
                raise table.error(
                    row, f"'{column}' may lessen the debt; add a column 'Open' that allows for it"
                )

    def _total_and_paid(
        self, row: Row, values: dict[Column, Decimal], amounts: dict[Column, Amount], state: State
    ) -> tuple[Decimal, Decimal]:
        table = self.table
        total = values.get("total" if "total" in table.columns else "open", _ZERO)
        if table.has_postings:
            paid = self._paid(row, total, values, amounts)
            if "credit" in state.said and "open" not in values and total > paid:
                raise table.error(row, f"it is marked '{state.said['credit']}', and has a debit")
            return (total, paid) if total else (-paid, _ZERO)
        if "open" in values:
            return self._by_balance(row, total, values, "credit" in state.said)
        paid = self._paid(row, total, values, amounts)
        return (-total, -paid) if "credit" in state.said and total > max(paid, _ZERO) else (total, paid)

    def _by_balance(
        self, row: Row, total: Decimal, values: dict[Column, Decimal], is_credit: bool
    ) -> tuple[Decimal, Decimal]:
        table, left, paid = self.table, values["open"], abs(values.get("paid", _ZERO))
        if is_credit:
            total, left = -abs(total), -abs(left)
        if table.columns.keys() >= {"total", "paid"}:
            # Xero sets credit notes off against invoices, and has no column for that.
            is_set_off = table.has_line_items and total * left >= 0 and abs(left) < abs(total) - paid
            is_set_off |= any(map(row.cells.get, table.headed("deduction"))) and 0 <= left < total - paid
            if (abs(total - left) != paid or left > total > 0) and not is_set_off:
                raise table.error(row, f"{total} less {paid} paid is not the {left} that is open")
        elif abs(left) > abs(total) or total < 0 < left:
            raise table.error(row, f"{left} cannot be open of {total}; {RUNNING}")
        return total, total - left

    def _paid(
        self, row: Row, total: Decimal, values: dict[Column, Decimal], amounts: dict[Column, Amount]
    ) -> Decimal:
        paid = values.get("paid", _ZERO)
        side = amounts["paid"].side if paid else ""
        if not paid or (total < 0 and paid < 0):  # a credit that has been used
            return paid
        if side == "CR" or (paid < 0 and self._payments_are_negative):
            return -paid
        if paid < 0 or side == "DR" or total < 0:
            column = self.table.columns["paid"]
            raise self.table.error(row, f"'{row[column]}' under '{column}' may be a payment or a refund")
        return paid

    @cached_property
    def _payments_are_negative(self) -> bool:
        for row in self.table.sheet.rows:
            with suppress(BadInput):
                total, paid = self.table.amount(row, "total"), self.table.amount(row, "paid")
                if paid and paid.value > 0 and not (total and total.value < 0):
                    return False
        return True

    def _exact(self, row: Row, role: Column, value: Decimal, currency: str) -> Decimal:
        """With the currency's own decimals, so that 860 and 860.00 are one fact."""
        places = minor_unit(currency) if currency.isalpha() else 2
        if abs(value) < _LARGEST and abs((rounded := round(value, places)) - value) < _NOISE:
            return rounded
        cell = row[self.table.columns[role]]
        raise self.table.error(row, f"'{cell}' is no amount in {currency or 'any currency'}")

    def _currency(self, row: Row, amounts: dict[Column, Amount]) -> str:
        """A code. A report of QuickBooks names none, so its amounts are written as it shows them."""
        table = self.table
        headings = (UNIT.search(table.columns[role]) for role in amounts)
        marks = {table.text(row, "currency"), *(amount.unit for amount in amounts.values())} - {""}
        marks |= {unit[1] for unit in headings if unit and _currencies(unit[1])}
        marks = marks or self._reports_signs
        fitting = frozenset.intersection(*map(_currencies, marks)) if marks else None
        if fitting is not None and not fitting:
            raise table.error(row, f"{' and '.join(sorted(marks))} cannot be read as one currency")
        default = self._default_currency or ("EUR" if table.is_datev else None)
        if default and (fitting is None or default in fitting):
            return default
        if fitting and len(fitting) == 1:
            return next(iter(fitting))
        if table.is_quickbooks and not default and len(marks) < 2:
            return "".join(marks)
        raise table.error(row, NO_CURRENCY)

    @cached_property
    def _reports_signs(self) -> set[str]:
        """QuickBooks puts the sign on its totals alone."""
        signs = set()
        for row in self.table.sheet.rows if self.table.is_quickbooks else ():
            with suppress(BadInput):
                signs |= {amount.unit} if (amount := self.table.amount(row, "open")) else set()
        return signs - {""}


@cache
def _currencies(mark: str) -> frozenset[str]:
    """The codes that a sign, a code or a name can stand for."""
    found = (figure for text in (f"1 {mark}", f"{mark.upper()} 1") for figure in read_figures(text[:40]))
    return next((figure.currencies for figure in found if figure.currencies), frozenset())
