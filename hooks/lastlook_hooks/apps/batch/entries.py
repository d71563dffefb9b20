"""One row of a ledger as an invoice, a credit or a payment."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache, cached_property

from lastlook import BadInput
from lastlook_hooks.apps.batch.columns import UNIT, WORDS
from lastlook_hooks.apps.batch.settings import Column
from lastlook_verifiers.figures import Amount, Row, Sheet, is_blank, minor_unit, read_figures

NO_CURRENCY = "which currency is it? Say so with --currency CODE, or `currency` in the settings"
_AMOUNTS: tuple[Column, ...] = ("total", "paid", "open")
_LARGEST = 10**15
_NOISE = Decimal("1e-6")  # what a spreadsheet's binary fractions leave behind
_ZERO = Decimal(0)


@dataclass
class Entry:
    line: int
    number: str
    issued: date | None
    due: date | None
    currency: str
    total: Decimal
    paid: Decimal

    @property
    def open(self) -> Decimal:
        return self.total - self.paid


@dataclass
class Entries:
    sheet: Sheet
    columns: dict[Column, str]
    currency: str | None
    """For rows that name none."""

    def text(self, row: Row, role: Column) -> str:
        cell = " ".join(row[self.columns[role]].split()) if role in self.columns else ""
        # Someone may well be called Na or Null.
        return "" if is_blank(cell) and not (role == "customer" and cell.isalpha()) else cell

    def amount(self, row: Row, role: Column) -> Amount | None:
        return self.sheet.amount(row, self.columns[role]) if role in self.columns else None

    def read(self, row: Row) -> Entry | None:
        """None if nothing is owed on the row. Raises BadInput, with the line and the cause."""
        status = self.text(row, "status").casefold()
        amounts = {role: amount for role in _AMOUNTS if (amount := self.amount(row, role))}
        if status in WORDS["closed"] and not any(a.value for role, a in amounts.items() if role != "total"):
            return None
        if not amounts.keys() & ({"total", "paid"} if "total" in self.columns else {"open"}):
            raise self.error(row, f"'{self.columns.get('total') or self.columns['open']}' is empty")
        is_invoice = self.text(row, "due") or row[self.columns.get("total", "")].strip("-–— ")
        if "total" in self.columns and "total" not in amounts and is_invoice:  # else it is a payment
            raise self.error(row, f"'{self.columns['total']}' holds no amount")
        currency = self._currency(row, amounts)
        values = {role: self._exact(row, role, amount.value, currency) for role, amount in amounts.items()}
        zero = self._exact(row, "total", _ZERO, currency)
        if "total" in self.columns:
            total = values.get("total", zero)
            paid = self._paid(row, total, values, amounts) or zero
        else:
            total, paid = values["open"], zero
        if total != paid and status in (*WORDS["closed"], *WORDS["disputed"]):
            raise self.error(row, f"its status is '{status}', and {total - paid} is open")
        number = self.text(row, "invoice")
        if not number and total > paid:
            raise self.error(row, f"'{self.columns['invoice']}' is empty")
        issued, due = (
            self.sheet.date(row, self.columns[role]) if role in self.columns and total != paid else None
            for role in ("issued", "due")
        )
        return Entry(row.line, number, issued, due, currency, total, paid)

    def error(self, row: Row, cause: str) -> BadInput:
        return BadInput(f"{self.sheet.name}, line {row.line}: {cause}")

    def _paid(
        self, row: Row, total: Decimal, values: dict[Column, Decimal], amounts: dict[Column, Amount]
    ) -> Decimal:
        paid = values.get("paid", _ZERO)
        if "open" in values:
            if "paid" not in self.columns or abs(total - values["open"]) == abs(paid):
                return total - values["open"]
            raise self.error(row, f"{total} less {abs(paid)} paid is not the {values['open']} that is open")
        side = amounts["paid"].side if paid else ""
        if not paid or (total < 0 and paid < 0):  # a credit that has been used
            return paid
        if side == "CR" or (paid < 0 and self._payments_are_negative):
            return -paid
        if paid < 0 or side == "DR" or total < 0:
            cell = row[self.columns["paid"]]
            raise self.error(row, f"'{cell}' under '{self.columns['paid']}' may be a payment or a refund")
        return paid

    @cached_property
    def _payments_are_negative(self) -> bool:
        for row in self.sheet.rows:
            with suppress(BadInput):
                total, paid = self.amount(row, "total"), self.amount(row, "paid")
                if paid and paid.value > 0 and not (total and total.value < 0):
                    return False
        return True

    def _exact(self, row: Row, role: Column, value: Decimal, currency: str) -> Decimal:
        """With the currency's own decimals, so that 860 and 860.00 are one fact."""
        if abs(value) < _LARGEST and abs((rounded := round(value, minor_unit(currency))) - value) < _NOISE:
            return rounded
        raise self.error(row, f"'{row[self.columns[role]]}' is no amount in {currency}")

    def _currency(self, row: Row, amounts: dict[Column, Amount]) -> str:
        headings = (UNIT.search(self.columns[role]) for role in amounts)
        marks = {self.text(row, "currency"), *(amount.unit for amount in amounts.values())} - {""}
        marks |= {unit[1] for unit in headings if unit and _currencies(unit[1])}
        fitting = frozenset.intersection(*map(_currencies, marks)) if marks else None
        if fitting is not None and not fitting:
            raise self.error(row, f"{' and '.join(sorted(marks))} cannot be read as one currency")
        if self.currency and (fitting is None or self.currency in fitting):
            return self.currency
        if fitting and len(fitting) == 1:
            return next(iter(fitting))
        raise self.error(row, NO_CURRENCY)


@cache
def _currencies(mark: str) -> frozenset[str]:
    """The codes that a sign, a code or a name can stand for."""
    found = (figure for text in (f"1 {mark}", f"{mark.upper()} 1") for figure in read_figures(text[:40]))
    return next((figure.currencies for figure in found if figure.currencies), frozenset())
