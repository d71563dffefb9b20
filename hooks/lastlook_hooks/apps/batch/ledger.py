"""From a ledger, and a file of contacts, to its customers."""

from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from lastlook import BadInput
from lastlook_hooks.apps.batch.accounts import Customer
from lastlook_hooks.apps.batch.columns import Table, read_table
from lastlook_hooks.apps.batch.contacts import Contacts, fold
from lastlook_hooks.apps.batch.entries import NO_CURRENCY, Entries
from lastlook_hooks.apps.batch.rows import Names, items
from lastlook_hooks.apps.batch.settings import Job
from lastlook_verifiers.figures import Row


class Ledger(NamedTuple):
    path: Path
    roles: Collection[str]
    customers: list[Customer]


def read_ledger(path: Path, job: Job, contacts_file: Path | None = None) -> Ledger:
    reading = job.model_dump(include={"sheet", "encoding", "decimal", "date_order"}, exclude_none=True)
    table = read_table(path, job.columns, **reading)
    encoding = job.model_dump(include={"encoding"}, exclude_none=True)
    contacts = Contacts(read_table(contacts_file, {}, **encoding)) if contacts_file else None
    _refuse_missing_columns(table, job)
    customers = _group(table, [(row, _billed(names, contacts)) for row, names in items(table)])
    if not customers:
        raise BadInput(f"{table.sheet.name} has no row with a customer")
    if not contacts:
        table.need("email", advice="Say so with --column email=NAME, or give a file of them with --contacts")
    reader = Entries(table, job)
    for customer in customers:
        _describe(customer, reader, contacts, job)
    if all(any(NO_CURRENCY in problem for problem in one.problems) for one in customers):
        raise BadInput(f"{table.sheet.name}: {NO_CURRENCY}")
    return Ledger(path, table.columns.keys(), customers)


def _refuse_missing_columns(table: Table, job: Job) -> None:
    table.need("invoice", advice="Say so with --column invoice=NAME; a summary report will not do")
    table.need("total", "open")
    if (table.columns.keys() | job.columns.keys()) & {"paid", "open", "side"}:
        return
    # To overlook such a column would ask every customer for what they have already paid.
    unknown = (column for column in table.others if column not in table.headed("harmless"))
    for column in filter(table.sheet.holds_numbers, unknown):
        raise BadInput(
            f"{table.sheet.name}: does the column '{column}' hold payments? Name the one that does with "
            "--column paid=NAME, or say that there is none with --column paid="
        )


def _billed(names: Names, contacts: Contacts | None) -> str:
    """A sub-customer is reminded with its parent, unless it has an address of its own."""
    while len(names) > 1:
        own, parents = (contacts and contacts.addresses(":".join(one)) for one in (names, names[:-1]))
        if own and own != parents:
            break
        names = names[:-1]
    return ":".join(names)


def _group(table: Table, rows: list[tuple[Row, str]]) -> list[Customer]:
    ids: dict[str, set[str]] = defaultdict(set)
    for row, name in rows:
        ids[fold(name)] |= {fold(table.text(row, "customer_id"))} - {""}
    ids.pop("", None)

    customers: dict[str, Customer] = {}
    by_address: dict[str, Customer] = {}
    strays: list[tuple[Row, Customer | None]] = []
    customer = None
    for row, name in rows:
        own_id = fold(table.text(row, "customer_id"))
        if not (name or own_id):
            strays.append((row, customer))
            continue
        # A row without an id may be that of any customer of its name.
        keys = [f"#{one}" for one in ([own_id] if own_id else sorted(ids[fold(name)]))] or [fold(name)]
        for key in keys:
            customer = customers.setdefault(key, Customer(key, name))
            customer.name = customer.name or name
            if len(keys) > 1:
                customer.problems.append(str(table.error(row, f"several customers are called {name}")))
            else:
                customer.rows.append(row)
                by_address.setdefault(table.text(row, "email").lower(), customer)
    by_address.pop("", None)
    for row, above in strays:
        owner = by_address.get(table.text(row, "email").lower())
        # With an address that no customer has, the row is a stranger's, and holds nobody else.
        owner = owner or (None if table.text(row, "email") else above)
        owner = owner or customers.setdefault("", Customer("", "(no customer)"))
        owner.problems.append(str(table.error(row, "it names no customer")))
    return list(customers.values())


def _describe(customer: Customer, reader: Entries, contacts: Contacts | None, job: Job) -> None:
    table = reader.table
    own_id = next(filter(None, (table.text(row, "customer_id") for row in customer.rows)), "")
    listed = [(contacts.table, row) for row in contacts.find(customer.name, own_id)] if contacts else []
    names = [customer.name, *(name for _, row in listed if contacts for name in contacts.names(row))]
    customer.name = next(filter(None, names), customer.key)
    customer.facts["customer"] = customer.name.rpartition(":")[2] if table.is_quickbooks else customer.name
    if own_id:
        customer.facts["customer_id"] = own_id
    customer.add_up(reader, job)
    if not (customer.owes and customer.rows):
        return
    if not any(names):
        customer.problems.append(f"nothing gives the name of customer {own_id}")
    customer.address([*((table, row) for row in customer.rows), *listed])
    if not (customer.emails or customer.problems):
        customer.problems.append(
            f"{(contacts.table if contacts else table).sheet.name} gives no email address"
        )
