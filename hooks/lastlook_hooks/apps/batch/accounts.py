"""One customer's account: the facts of a reminder, or the reasons why none can be written."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import accumulate
from typing import Any

from lastlook import BadInput
from lastlook_hooks.apps.batch.columns import Table
from lastlook_hooks.apps.batch.contacts import fold, language_of, mailboxes
from lastlook_hooks.apps.batch.entries import RUNNING, Entries, Entry
from lastlook_hooks.apps.batch.settings import Job
from lastlook_hooks.apps.batch.vocabulary import Column
from lastlook_verifiers.figures import Row


@dataclass
class Customer:
    key: str
    name: str
    rows: list[Row] = field(default_factory=list)
    emails: list[str] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)
    numbers: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Each item that is not chased, and why."""
    deferred: bool = False
    """Some of those are debts."""

    @property
    def owes(self) -> bool:
        return bool(self.problems) or self.facts["amount"] > 0

    def add_up(self, reader: Entries, job: Job) -> None:
        entries: list[Entry] = []
        for row in self.rows:
            try:
                entries.append(reader.read(row))
            except BadInput as error:
                self.problems.append(str(error))
        self.numbers = [entry.number for entry in entries if entry.number]
        self.left_out += dict.fromkeys(
            f"{one.number}: {one.said['ignore']}" for one in entries if "ignore" in one.said
        )
        entries = list(self._documents(entries, reader.table))
        items = [one for one in self._netted(entries, reader.table) if one.open and self._chases(one, job)]
        currencies = sorted({entry.currency for entry in items})
        if len(currencies) > 1 and any(entry.open > 0 for entry in items):
            self.problems.append(f"the open items are in {' and '.join(currencies)}, so they have no one sum")
        if currency := next((entry.currency for entry in items or entries), None):
            self.facts["currency"] = currency
        items.sort(key=lambda entry: (entry.open < 0, str(entry.due), entry.number, entry.open))
        self.facts["invoices"] = [_facts_of(entry, "total" in reader.table.columns) for entry in items]
        self.facts["amount"] = sum(entry.open for entry in items) if items else Decimal("0.00")

    def address(self, rows: list[tuple[Table, Row]]) -> None:
        """The email addresses, the contact and the language, on which all these rows have to agree."""
        given: dict[frozenset[str], list[str]] = {}
        for table, row in _with(rows, "email"):
            if addresses := mailboxes(row[table.columns["email"]]):
                given.setdefault(frozenset(map(str.lower, addresses)), addresses)
            else:
                cell = table.text(row, "email")[:80]
                self.problems.append(str(table.error(row, f"'{cell}' is not an email address")))
        if len(given) == 1:
            (self.emails,) = given.values()
            self.facts["email"] = self.emails[0] if len(self.emails) == 1 else self.emails
        elif given:
            shown = " and ".join(", ".join(addresses) for addresses in given.values())
            self.problems.append(f"the rows give different email addresses: {shown}")
        for table, row in _with(rows, "contact"):
            self.facts.setdefault("contact", table.text(row, "contact"))
        for table, row in _with(rows, "language"):
            try:
                language = language_of(table.text(row, "language"))
                if self.facts.setdefault("language", language) != language:
                    raise ValueError(f"the language is {language} here, and {self.facts['language']} above")
            except ValueError as error:
                self.problems.append(str(table.error(row, str(error))))

    def _chases(self, entry: Entry, job: Job) -> bool:
        if entry.open < 0:
            return True
        is_early = entry.due > job.today if entry.due else "not_due" in entry.said
        if "disputed" in entry.said and "disputed" not in job.chase:
            self.left_out.append(f"{entry.number}: disputed")
        elif is_early and "not_due" not in job.chase:
            self.left_out.append(f"{entry.number}: not due {f'until {entry.due}' if entry.due else 'yet'}")
        else:
            return True
        self.deferred = True
        return False

    def _documents(self, entries: list[Entry], table: Table) -> Iterator[Entry]:
        """Those with an amount, less the rows that repeat one for its next line item."""
        entries = [entry for entry in entries if entry.total or entry.paid]
        sums = accumulate(entry.total for entry in entries)
        runs = all(abs(one.open) == abs(so_far) for one, so_far in zip(entries, sums, strict=True))
        if runs and "open" in table.columns and not table.has_postings and any(one.paid for one in entries):
            self._doubt(table, entries[-1], f"what is open is the sum of the rows so far; {RUNNING}")
        last: dict[str, Entry] = {}
        for entry in entries:
            if not table.has_line_items or last.get(entry.number) != entry:
                yield entry
            elif entry.open and not entry.number:
                self._doubt(table, entry, f"with no number, it may repeat line {last[''].line} or not")
            last[entry.number] = entry

    def _netted(self, entries: list[Entry], table: Table) -> Iterator[Entry]:
        """A credit or a payment that bears an invoice's number is taken off that invoice."""
        groups: dict[object, list[Entry]] = defaultdict(list)
        for entry in entries:
            groups[fold(entry.number) or entry.line].append(entry)
        # The balance beside a posting is that of its invoice, or else a running one.
        runs = bool(entries) and entries[-1].balance == sum(entry.open for entry in entries)
        for group in groups.values():
            first, *rest = sorted(group, key=lambda entry: entry.total <= 0)
            balances = [entry.balance for entry in group if entry.balance is not None]
            is_confirmed = sum(entry.open for entry in group) in (*balances, sum(balances) or None)
            if balances and not (is_confirmed or runs or self.problems):
                self._doubt(table, first, "the debits and credits do not give the balance")
            net = replace(first, said={key: cell for one in group for key, cell in one.said.items()})
            for entry in rest:
                if entry.currency == net.currency and entry.total <= 0 < net.total:
                    net.paid -= entry.open
                elif entry.currency == net.currency and is_confirmed and entry != first:
                    net.total, net.paid = net.total + entry.total, net.paid + entry.paid
                else:
                    self._doubt(table, entry, f"{entry.number} is also on line {first.line}")
            if net.paid != first.paid == -sum(entry.total for entry in rest) and not is_confirmed:
                self._doubt(table, first, f"what is paid may be the payment of line {rest[0].line} again")
            if "partly_paid" in net.said and "total" in table.columns and net.open > 0 and not net.paid:
                self._doubt(table, first, f"it says '{net.said['partly_paid']}', and not how much was paid")
            yield net

    def _doubt(self, table: Table, entry: Entry, cause: str) -> None:
        self.problems.append(f"{table.sheet.name}, line {entry.line}: {cause}")


def _with(rows: list[tuple[Table, Row]], role: Column) -> list[tuple[Table, Row]]:
    return [(table, row) for table, row in rows if table.text(row, role) and not row.problem]


def _facts_of(entry: Entry, has_total: bool) -> dict[str, Any]:
    facts: dict[str, Any] = {"number": entry.number, "issued": entry.issued if entry.number else None}
    facts["due_date"] = entry.due if entry.open > 0 else None
    facts |= {"total": entry.total, "paid": entry.paid} if has_total else {}
    return {name: value for name, value in facts.items() if value not in (None, "")} | {"open": entry.open}
