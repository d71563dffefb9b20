"""A ledger's customers, each with the facts of a reminder or the reasons why none can be written."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from lastlook import BadInput
from lastlook_hooks.apps.batch.columns import WORDS, find_columns
from lastlook_hooks.apps.batch.entries import NO_CURRENCY, Entries, Entry
from lastlook_hooks.apps.batch.letters import mailboxes
from lastlook_hooks.apps.batch.settings import Column, Job
from lastlook_verifiers.figures import Row, read_sheet

_TOTAL = re.compile(rf"(?:\A|\s)(?:{WORDS['totals']})\W*\Z|\A\W*(?:{WORDS['totals']})(?!\w)", re.IGNORECASE)


@dataclass
class Customer:
    key: str
    name: str
    rows: list[Row] = field(default_factory=list)
    emails: list[str] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    @property
    def settled(self) -> bool:
        return not self.problems and self.facts["amount"] <= 0


class Ledger(NamedTuple):
    columns: dict[Column, str]
    customers: list[Customer]


def read_ledger(path: Path, job: Job) -> Ledger:
    sheet = read_sheet(path, encoding=job.encoding, decimal=job.decimal, date_order=job.date_order)
    reader = Entries(sheet, find_columns(sheet, job.columns), job.currency)
    customers = _group(reader)
    if not customers:
        raise BadInput(f"{sheet.name} has no row with a customer")
    for customer in customers:
        _gather(customer, reader)
    if all(any(NO_CURRENCY in problem for problem in one.problems) for one in customers):
        raise BadInput(f"{sheet.name}: {NO_CURRENCY}")
    return Ledger(reader.columns, customers)


def _fold(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _group(reader: Entries) -> list[Customer]:
    rows = list(_items(reader))
    ids: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        ids[_fold(reader.text(row, "customer"))] |= {_fold(reader.text(row, "customer_id"))} - {""}
    ids.pop("", None)

    customers: dict[str, Customer] = {}
    by_address: dict[str, Customer] = {}
    strays: list[tuple[Row, Customer | None]] = []
    customer = None
    for row in rows:
        name, own_id = reader.text(row, "customer"), _fold(reader.text(row, "customer_id"))
        if not (name or own_id):
            strays.append((row, customer))
            continue
        # A row without an id may be that of any customer of its name.
        keys = [f"#{one}" for one in ([own_id] if own_id else sorted(ids[_fold(name)]))] or [_fold(name)]
        for key in keys:
            customer = customers.setdefault(key, Customer(key, name))
            customer.name = customer.name or name
            if len(keys) > 1:
                customer.problems.append(str(reader.error(row, f"several customers are called {name}")))
            else:
                customer.rows.append(row)
                by_address.setdefault(reader.text(row, "email").lower(), customer)
    by_address.pop("", None)
    for row, above in strays:
        owner = by_address.get(reader.text(row, "email").lower())
        # With an address that no customer has, the row is a stranger's, and holds nobody else.
        owner = owner or (None if reader.text(row, "email") else above)
        owner = owner or customers.setdefault("", Customer("", "(no customer)"))
        owner.problems.append(str(reader.error(row, "it names no customer")))
    return list(customers.values())


def _items(reader: Entries) -> Iterator[Row]:
    """The rows, less headings of groups, notes at the foot and sums."""
    role: Column = "total" if "total" in reader.columns else "open"
    sums: dict[str | None, Decimal] = defaultdict(Decimal)
    name = ""
    for row in reader.sheet.rows:
        value = None
        with suppress(BadInput):
            value = amount.value if (amount := reader.amount(row, role)) else None
        number, own = reader.text(row, "invoice"), reader.text(row, "customer")
        if "@" not in reader.text(row, "email") and (not number or _TOTAL.search(number[:200])):
            labels = [cell for cell in row.cells.values() if _TOTAL.search(cell[:200])]
            is_note = not any(reader.text(row, one) for one in ("total", "paid", "open")) and not row.problem
            is_sum = not own and value in (sums[None], sums[name])
            if is_note or is_sum or (labels and not (own in labels and _fold(own) in sums)):
                continue
        name = _fold(own) or name
        sums[None] += value or 0
        sums[name] += value or 0
        yield row


def _gather(customer: Customer, reader: Entries) -> None:
    entries: list[Entry] = []
    for row in customer.rows:
        try:
            entries += filter(None, [reader.read(row)])
        except BadInput as error:
            customer.problems.append(str(error))
    items = [entry for entry in _netted(entries, customer, reader.sheet.name) if entry.open]
    currencies = sorted({entry.currency for entry in items})
    if len(currencies) > 1 and any(entry.open > 0 for entry in items):
        customer.problems.append(f"the open items are in {' and '.join(currencies)}, so they have no one sum")
    facts = customer.facts
    for role in ("customer", "customer_id", "contact"):
        if value := next(filter(None, (reader.text(row, role) for row in customer.rows)), None):
            facts[role] = value
    if shown := items or entries:
        facts["currency"] = shown[0].currency
    items.sort(key=lambda entry: (entry.open < 0, str(entry.due), entry.number, entry.open))
    facts["invoices"] = [_facts_of(entry, "total" in reader.columns) for entry in items]
    facts["amount"] = sum(entry.open for entry in items) if items else Decimal("0.00")
    if not customer.settled and customer.rows:
        _address(customer, reader)
    customer.name = customer.name or customer.key


def _netted(entries: list[Entry], customer: Customer, ledger: str) -> list[Entry]:
    """A credit or a payment that bears an invoice's number is taken off that invoice."""
    first: dict[str, Entry] = {}
    items = []
    for entry in sorted(entries, key=lambda entry: entry.total <= 0):
        other = first.setdefault(_fold(entry.number), entry) if entry.number else entry
        if other is entry:
            items.append(entry)
        elif entry.total <= 0 < other.total and entry.currency == other.currency:
            other.paid -= entry.open
        else:
            customer.problems.append(
                f"{ledger}, line {entry.line}: {entry.number} is also on line {other.line}"
            )
    return items


def _facts_of(entry: Entry, has_total: bool) -> dict[str, Any]:
    facts: dict[str, Any] = {"number": entry.number, "issued": entry.issued}
    facts["due_date"] = entry.due if entry.open > 0 else None
    facts |= {"total": entry.total, "paid": entry.paid} if has_total else {}
    return {name: value for name, value in facts.items() if value not in (None, "")} | {"open": entry.open}


def _address(customer: Customer, reader: Entries) -> None:
    given: dict[frozenset[str], list[str]] = {}
    for row in customer.rows:
        if row.problem or not reader.text(row, "email"):
            continue
        if addresses := mailboxes(row[reader.columns["email"]]):
            given.setdefault(frozenset(map(str.lower, addresses)), addresses)
        else:
            cell = reader.text(row, "email")[:80]
            customer.problems.append(str(reader.error(row, f"'{cell}' is not an email address")))
    if len(given) == 1:
        (customer.emails,) = given.values()
        customer.facts["email"] = customer.emails[0] if len(customer.emails) == 1 else customer.emails
    elif given:
        shown = " and ".join(", ".join(addresses) for addresses in given.values())
        customer.problems.append(f"the rows give different email addresses: {shown}")
    elif not customer.problems:
        customer.problems.append(f"{reader.sheet.name} gives no email address")
