"""Which of a sheet's columns plays which role."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

from lastlook import BadInput
from lastlook.host import suggest
from lastlook_hooks.apps.batch.vocabulary import Column, headings, key
from lastlook_verifiers.figures import Amount, Row, Sheet, is_blank, read_sheet

UNIT = re.compile(r"[\s(\[]+(?:in )?([A-Z]{3}|[€£$¥])[)\]]?\Z")
"""The currency at the end of a heading: "Amount (EUR)"."""

_UNNAMED = re.compile(r"column \d+")


@dataclass
class Table:
    """A sheet whose cells are asked for by role."""

    sheet: Sheet
    columns: dict[Column, str]
    _headed: dict[str, list[str]] = field(default_factory=dict)

    def text(self, row: Row, role: Column) -> str:
        cell = " ".join(row[self.columns[role]].split()) if role in self.columns else ""
        # Someone may well be called Na or Null.
        return "" if is_blank(cell) and not (role == "customer" and cell.isalpha()) else cell

    def amount(self, row: Row, role: Column) -> Amount | None:
        return self.sheet.amount(row, self.columns[role]) if role in self.columns else None

    def error(self, row: Row, cause: str) -> BadInput:
        return BadInput(f"{self.sheet.name}, line {row.line}: {cause}")

    def need(self, *roles: Column, advice: str = "") -> None:
        if not self.columns.keys() & roles:
            advice = advice or f"Say so with --column {roles[0]}=NAME, or under `columns` in the settings"
            found = ", ".join(self.sheet.columns[:30])
            raise BadInput(
                f"{self.sheet.name}: which column is the {roles[0]}? {advice}. The columns are: {found}"
            )

    def headed(self, name: str) -> list[str]:
        """The columns without a role whose headings are in this list of the language files."""
        if name not in self._headed:
            self._headed[name] = [one for one in self.others if _key(one) in headings(name)]
        return self._headed[name]

    @cached_property
    def others(self) -> list[str]:
        """The columns that have no role."""
        return [column for column in self.sheet.columns if column not in self.columns.values()]

    @cached_property
    def margin(self) -> list[str]:
        """The columns in which a report may name its groups: the first, the customer's, and the unnamed."""
        named = (self.sheet.columns[0], self.columns.get("customer"))
        return [one for one in self.sheet.columns if one in named or _UNNAMED.fullmatch(one)]

    @cached_property
    def has_postings(self) -> bool:
        """Whether a row is a debit or a credit to an account, as DATEV's are."""
        return "paid" in self.columns and _key(self.columns.get("total", "")) in headings("debit")

    @cached_property
    def has_line_items(self) -> bool:
        """Whether each line of an invoice has a row that repeats the invoice's figures, as in Xero."""
        return bool(self.headed("line")) or self._has("invoiceamountdue", "invoiceamountpaid")

    @cached_property
    def is_datev(self) -> bool:
        return self._has("konto") and self._has(
            "beschriftung", "kontobeschriftung", "gegenkonto", "belegfeld1"
        )

    @cached_property
    def is_quickbooks(self) -> bool:
        return self._has("openbalance") and self._has("transactiontype", "type", "num")

    def _has(self, *keys: str) -> bool:
        return any(_key(column) in keys for column in self.sheet.columns)


def read_table(path: Path, named: Mapping[Column, str], **reading: Any) -> Table:
    """`named` are the user's own columns; an empty name says that no column has that role."""
    sheet = read_sheet(path, **reading)
    columns: dict[Column, str] = {}
    for role, name in named.items():
        if name and (column := sheet.column(name)) and column not in columns.values():
            columns[role] = column
        elif name:
            cause = "it has another role" if sheet.column(name) else suggest(name, sheet.columns)
            raise BadInput(f"{sheet.name} has no column '{name}' for {role}; {cause}")
    free = {_key(one): one for one in reversed(sheet.columns) if one not in columns.values()}
    for role in get_args(Column):
        if role not in named and (heading := next(filter(free.__contains__, headings(role)), None)):
            columns[role] = free.pop(heading)
    if "customer" not in columns and "contact" in columns and "contact" not in named:
        columns["customer"] = columns.pop("contact")  # Xero calls a customer a contact
    return Table(sheet, columns)


def _key(heading: str) -> str:
    """Without its currency, or the count that the reader adds to a repeated heading."""
    return key(UNIT.sub("", re.sub(r" \(\d\)\Z", "", heading)))
