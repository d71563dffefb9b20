"""`lastlook batch`: one checked reminder for each customer in a ledger."""

import argparse
import asyncio
import json
import sys
import threading
from collections import Counter
from pathlib import Path
from typing import Any, get_args

from lastlook import BadInput, Gate
from lastlook.host import Policy, suggest
from lastlook_hooks.apps.batch.accounts import Customer
from lastlook_hooks.apps.batch.ledger import read_ledger
from lastlook_hooks.apps.batch.outbox import STATE, open_outbox
from lastlook_hooks.apps.batch.reminders import Reminders, marks
from lastlook_hooks.apps.batch.settings import Job, read_job
from lastlook_hooks.apps.batch.template import Templates
from lastlook_hooks.apps.batch.vocabulary import Column, key
from lastlook_hooks.apps.batch.writing import Writer, for_reminders, stem
from lastlook_hooks.hosts.cli import ACCEPTED, FAILED, OTHER, _inputs
from lastlook_hooks.hosts.cli._terminal import Terminal, progress_bar

DEFAULT_SETTINGS = Path("batch.yaml")
_FILES = ("ledger", "contacts", "policy", "settings", "template")
_OVERRULING = ("sheet", "encoding", "currency", "today")
_MAX_JOBS = 64
_MAX_LISTED = 20
_COUNTED = {
    "taken": "taken out of the outbox earlier; --again writes them again",
    "rejected": "rejected",
    "deferred": "with nothing to chase yet",
    "settled": "with nothing to pay",
}


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("ledger", type=Path, nargs="?", metavar="LEDGER", help="a CSV file or a workbook of open items")
    add("--contacts", type=Path, metavar="FILE", help="email addresses, where the ledger has none")
    _inputs.add_policy(parser)
    add("--settings", type=Path, metavar="S", help=f"columns, sender and more (default: {DEFAULT_SETTINGS})")
    add("--column", type=_text, action="append", metavar="ROLE=NAME", help="such as 'due=Pay by'")
    add("--sheet", type=_text, metavar="NAME", help="of a workbook that has several")
    add("--encoding", metavar="E", help="of a CSV file, such as cp1250 (default: detected)")
    add("--currency", type=str.upper, metavar="C", help="of the rows that name none, such as EUR")
    add("--today", metavar="YYYY-MM-DD", help="the date by which an invoice counts as due")
    add("--template", type=Path, metavar="T", help="fill in this text, and call no writer model")
    add("--out", type=Path, default=Path("outbox"), metavar="FOLDER", help="(default: outbox)")
    add("--replace", action="store_true", help="withdraw another ledger's reminders from the folder")
    add("--jobs", type=int, default=4, metavar="N", help="customers at a time (default: 4)")
    add("--retry", action="store_true", help="also redo the customers who were held or rejected")
    add(
        "--again", type=_text, nargs="*", metavar="CUSTOMER", help="also redo these, or all who were sent one"
    )
    add("--review", action="store_true", help="then open the review page; with no LEDGER, on the last batch")
    add("--port", type=int, default=0, metavar="N", help="of the review page (default: any free one)")
    _inputs.add_json(parser)


def main(args: argparse.Namespace) -> int:
    if not 1 <= args.jobs <= _MAX_JOBS:
        raise BadInput(f"--jobs is from 1 to {_MAX_JOBS}")
    options = _complete(args)
    job = _job(args)
    ledger = read_ledger(args.ledger, job, args.contacts)
    policy = for_reminders(Policy.read(args.policy) if args.policy else Policy(), "total" in ledger.roles)
    by_model = not args.template and (policy.models.get("writer") or policy.models.get("reviser"))
    templates = None if by_model else Templates(args.template, [*job.facts, "sender_name", "sender_email"])
    unused: dict[str, Any] = {} if by_model else {"writer": None, "reviser": None}

    with Gate.from_policy(policy, **unused) as gate, open_outbox(args.out) as outbox:
        reminders = Reminders(Writer(gate, policy, job, templates), outbox, ledger.customers)
        again = _again(args.again, reminders)
        outbox.claim(ledger.path, marks(ledger.customers), options, force=args.replace)
        reminders.resume(retry=args.retry, again=again)
        with progress_bar("reminders", len(reminders.owing), len(reminders.records)) as advance:
            reminders.run(args.jobs, advance)
        if args.review:
            _review(reminders, args.port)

    rows = [_row(customer, reminders) for customer in ledger.customers]
    if args.json:
        counts = {"model_calls": reminders.writer.model_calls, "withdrawn": outbox.withdrawn}
        print(json.dumps({"customers": rows, **counts}, indent=2))
    else:
        _summarise(rows, reminders, "due" in ledger.roles)
    statuses = {row["status"] for row in rows}
    return OTHER if "error" in statuses else FAILED if "held" in statuses else ACCEPTED


def _text(argument: str) -> str:
    """As it was typed, under an ASCII locale too."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def _complete(args: argparse.Namespace) -> dict[str, Any]:
    """Fills in the files that were not named. Gives what `--review` needs to repeat this run."""
    if args.ledger is None:
        if args.review and (args.out / STATE).exists():
            with open_outbox(args.out) as outbox:
                for name, value in outbox.last_options().items():
                    if value and not getattr(args, name):
                        setattr(args, name, Path(value) if name in _FILES else value)
        if args.ledger is None:
            raise BadInput(f"name a ledger{f': {args.out} has no batch to review' if args.review else ''}")
    else:
        args.policy = args.policy or (_inputs.DEFAULT_POLICY if _inputs.DEFAULT_POLICY.exists() else None)
        args.settings = args.settings or (DEFAULT_SETTINGS if DEFAULT_SETTINGS.exists() else None)
    files = {name: str(path.absolute()) for name in _FILES if (path := getattr(args, name))}
    return files | {name: getattr(args, name) for name in ("column", *_OVERRULING)}


def _job(args: argparse.Namespace) -> Job:
    columns = {}
    for pair in args.column or ():
        role, equals, name = pair.partition("=")
        if not equals or role not in get_args(Column):
            raise BadInput(f"--column takes ROLE=NAME, not '{pair}'; {suggest(role, get_args(Column))}")
        columns[role] = name
    given = {name: value for name in _OVERRULING if (value := getattr(args, name))}
    return read_job(args.settings, {"columns": columns, **given})


def _again(names: list[str] | None, reminders: Reminders) -> set[str]:
    """The stems of the customers whom `--again` means."""
    if names == []:
        found = (
            reminders.outbox.find(name, reminders.writer.digest(c)) for name, c in reminders.owing.items()
        )
        return {record.stem for record in found if record and record.status == "taken"}
    owing = [customer.name for customer in reminders.owing.values()]
    for name in names or ():
        if key(name) not in map(key, owing):
            raise BadInput(f"--again: '{name}' is no customer who owes; {suggest(name, owing[:50])}")
    return {name for name, one in reminders.owing.items() if key(one.name) in map(key, names or ())}


def _review(reminders: Reminders, port: int) -> None:
    held = {one.id: one for one in reminders.records.values() if one.status in ("held", "error")}
    if not held:
        return
    from lastlook_hooks.hosts.service.local import Held, review

    writer, one_at_a_time = reminders.writer, threading.Lock()
    customers = {id: reminders.owing[record.stem] for id, record in held.items()}

    def shown(id: str, customer: Customer) -> Held:
        result = asyncio.run(writer.check(customer, held[id].text))
        numbers = ", ".join(filter(None, (item.get("number") for item in customer.facts["invoices"])))
        return Held(id, result, writer.facts(customer), user=customer.name, reference=numbers[:200])

    def decided(id: str, decision: dict[str, Any]) -> None:
        with one_at_a_time:
            reminders.decide(held[id].stem, decision)

    review(
        [shown(id, customer) for id, customer in customers.items()],
        check=lambda id, text: writer.check(customers[id], text),
        decided=decided,
        file=reminders.outbox.folder / ".lastlook-review.sqlite",
        port=port,
    )


def _row(customer: Customer, reminders: Reminders) -> dict[str, Any]:
    record = reminders.records.get(stem(customer))
    return {
        "customer": customer.name,
        "status": record.status if record else "deferred" if customer.deferred else "settled",
        "amount": None if customer.problems else str(customer.facts["amount"]),
        "currency": customer.facts.get("currency"),
        "file": str(reminders.outbox.folder / record.file) if record and record.file else None,
        "findings": record.findings if record else [],
        "left_out": customer.left_out,
        "edited": bool(record and record.edited),
        "decision": record and record.decision,
        "unchanged": stem(customer) in reminders.unchanged,
    }


def _summarise(rows: list[dict[str, Any]], reminders: Reminders, has_dates: bool) -> None:
    out, folder = Terminal(sys.stdout), reminders.outbox.folder
    for row in [row for row in rows if row["left_out"]][:_MAX_LISTED]:
        out.line(("left out", "dim"), f"  {row['customer']}: {_first(row['left_out'])}")
    for row in rows:
        if row["decision"] and row["decision"]["override"] and row["status"] == "ready":
            out.line(("override", "yellow"), f"  {row['customer']}: released by {row['decision']['by']}")
    held = [row for row in rows if row["findings"]]
    for row in held[:_MAX_LISTED]:
        out.line((row["status"], "red"), f"  {row['customer']}: {_first(row['findings'])}")
    counts = Counter(row["status"] for row in rows)
    out.line((f"{counts['ready']} ready", "green"), f" in {folder}")
    if held:
        again = f"; {counts['error']} of them after an error, to be tried again" if counts["error"] else ""
        out.line((f"{len(held)} held", "red"), f" in {folder / 'held'}{again}")
    for status in filter(counts.get, _COUNTED):
        out.line(f"{counts[status]} {_COUNTED[status]}")
    if withdrawn := reminders.outbox.withdrawn:
        out.line(f"{withdrawn} from an earlier run no longer stand, and are in {folder / 'withdrawn'}")
    for note in reminders.writer.notes(reminders.owing.values()):
        out.line((note, "yellow"))
    if not has_dates:
        out.line(("No column gives a due date, so all counts as due; --column due=NAME names one", "yellow"))
    if held:
        option = "" if folder == Path("outbox") else f" --out {folder}"
        out.line(f"To correct and release what is held: lastlook batch --review{option}")
    unchanged = sum(row["unchanged"] for row in rows)
    out.line(
        (f"{unchanged} unchanged since the last run; model calls: {reminders.writer.model_calls}", "dim")
    )


def _first(remarks: list[str]) -> str:
    return remarks[0] + (f" (and {len(remarks) - 1} more)" if len(remarks) > 1 else "")
