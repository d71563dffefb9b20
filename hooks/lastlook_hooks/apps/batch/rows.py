"""Which of a ledger's rows are items, and under which group's heading each stands."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

from lastlook import BadInput
from lastlook_hooks.apps.batch.columns import Table
from lastlook_hooks.apps.batch.contacts import fold
from lastlook_hooks.apps.batch.vocabulary import Column, says_total, totalled_group
from lastlook_verifiers.figures import Row

Names = tuple[str, ...]
"""A customer's name, then those of the sub-customers that a row belongs to."""


def items(table: Table) -> list[tuple[Row, Names]]:
    """The rows, less headings, notes and sums."""
    numbered = [row for row in table.sheet.rows if table.text(row, "invoice")] or table.sheet.rows
    if any(table.text(row, "customer") or table.text(row, "customer_id") for row in numbered):
        return list(_without_sums(table, _named(table)))
    rows = list(_without_sums(table, _grouped(table)))
    if not any(names for _, names in rows):
        table.need("customer")
    return rows


def _named(table: Table) -> Iterator[tuple[Row, Names]]:
    for row in table.sheet.rows:
        name = table.text(row, "customer")
        yield row, tuple(filter(None, name.split(":") if table.is_quickbooks else [name]))


def _grouped(table: Table) -> Iterator[tuple[Row, Names]]:
    """A report names a customer on a row of its own, and closes the group with "Total for" that name."""
    labels = [_label(table, row) for row in table.sheet.rows]
    alone = (sum(map(bool, row.cells.values())) == 1 for row in table.sheet.rows)
    headings = {label for label, is_alone in zip(labels, alone, strict=True) if label and is_alone}
    closed = [name if (name := totalled_group(label)) in headings else None for label in labels]
    # Only its total shows how far a group reaches, and so which groups are within it.
    within: dict[int, Names] = {}
    around: list[str] = []
    for at in reversed(range(len(labels))):
        if name := closed[at]:
            around += [name] if around[-1:] != [name] else []
            within[at] = tuple(around[:-1])
        elif labels[at] in headings:
            around = around[:-1] if around[-1:] == [labels[at]] else around
            within[at] = (*around, labels[at])
    names: Names = ()
    for at, row in enumerate(table.sheet.rows):
        if at in within:
            names = within[at]
        else:
            yield row, names


def _label(table: Table, row: Row) -> str:
    """The words in the margin of a row that has no invoice's number or kind."""
    column = next((column for column in table.margin if row[column]), "")
    roles: tuple[Column, ...] = ("invoice", "kind")
    is_item = any(table.text(row, role) for role in roles if table.columns.get(role) != column)
    return "" if is_item or row.problem else " ".join(row[column].split())


def _without_sums(table: Table, rows: Iterator[tuple[Row, Names]]) -> Iterator[tuple[Row, Names]]:
    role: Column = "total" if "total" in table.columns else "open"
    sums: dict[str | None, Decimal] = defaultdict(Decimal)
    name = ""
    for row, names in rows:
        value = None
        with suppress(BadInput):
            value = amount.value if (amount := table.amount(row, role)) else None
        number, own = table.text(row, "invoice"), table.text(row, "customer")
        is_item = "@" in table.text(row, "email") or (table.text(row, "kind") and table.text(row, "issued"))
        if not is_item and (not number or says_total(number)):
            labels = list(filter(says_total, row.cells.values()))
            is_note = not any(table.text(row, one) for one in ("total", "paid", "open")) and not row.problem
            is_sum = not (names or table.text(row, "customer_id")) and value in (sums[None], sums[name])
            if is_note or is_sum or (labels and not (own in labels and fold(own) in sums)):
                continue
        name = fold(own) or name
        sums[None] += value or 0
        sums[name] += value or 0
        yield row, names
