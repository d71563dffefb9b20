"""`lastlook batch`: one checked reminder for each customer in a ledger."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any, get_args

from lastlook import BadInput, Gate, PolicyError
from lastlook._errors import suggest
from lastlook._policy import Policy
from lastlook_hooks.apps.batch.ledger import read_ledger
from lastlook_hooks.apps.batch.outbox import Outcome, open_outbox
from lastlook_hooks.apps.batch.reminders import Reminders, for_reminders, stem
from lastlook_hooks.apps.batch.settings import Column, Job, read_job
from lastlook_hooks.apps.batch.template import read_template
from lastlook_hooks.hosts.cli import ACCEPTED, FAILED, OTHER, _inputs
from lastlook_hooks.hosts.cli._terminal import Terminal, progress_bar

DEFAULT_SETTINGS = Path("batch.yaml")
_MAX_JOBS = 64
_MAX_LISTED = 20


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("ledger", type=Path, metavar="LEDGER", help="a CSV file, one invoice a row")
    _inputs.add_policy(parser)
    add("--settings", type=Path, metavar="S", help=f"columns, sender and more (default: {DEFAULT_SETTINGS})")
    add("--column", action="append", default=[], metavar="ROLE=NAME", help="such as 'due=Fällig am'")
    add("--encoding", metavar="E", help="of the ledger, such as cp1252 (default: utf-8)")
    add("--currency", type=str.upper, metavar="C", help="of the rows that name none, such as EUR")
    add("--template", type=Path, metavar="T", help="fill in this text, and call no writer model")
    add("--out", type=Path, default=Path("outbox"), metavar="FOLDER", help="(default: outbox)")
    add("--jobs", type=int, default=4, metavar="N", help="customers at a time (default: 4)")
    add("--retry", action="store_true", help="also redo the customers who were held")
    _inputs.add_json(parser)


def main(args: argparse.Namespace) -> int:
    if not 1 <= args.jobs <= _MAX_JOBS:
        raise BadInput(f"--jobs is from 1 to {_MAX_JOBS}")
    job = _job(args)
    ledger = read_ledger(args.ledger, job)
    template = (
        read_template(args.template, [*job.facts, "sender_name", "sender_email"]) if args.template else None
    )
    policy = _inputs.policy(args) if args.policy or _inputs.DEFAULT_POLICY.exists() else Policy()
    if template is None and not (policy.models.get("writer") or policy.models.get("reviser")):
        raise PolicyError(
            "there is no writer: put 'models: {writer: {model: NAME}}' in the policy, or use --template"
        )
    policy = for_reminders(policy, ledger)
    owing = [customer for customer in ledger.customers if not customer.settled]
    unused: dict[str, Any] = {} if template is None else {"writer": None, "reviser": None, "max_revisions": 0}

    with Gate._of(policy, **unused) as gate, open_outbox(args.out) as outbox:
        reminders = Reminders(gate, policy, job, template, outbox)
        kept = reminders.resume(owing, args.retry)
        with progress_bar("reminders", len(owing), len(kept)) as advance:
            outcomes = kept | reminders.run([c for c in owing if stem(c) not in kept], args.jobs, advance)

    rows = []
    for customer in ledger.customers:
        outcome = outcomes.get(stem(customer), Outcome("settled", []))
        rows.append(
            {
                "customer": customer.name,
                "status": outcome.status,
                "amount": None if customer.problems else str(customer.facts["amount"]),
                "currency": customer.facts.get("currency"),
                "file": None if customer.settled else str(outbox.path(stem(customer), outcome.status)),
                "findings": outcome.findings,
                "unchanged": stem(customer) in kept,
            }
        )
    if args.json:
        print(json.dumps({"customers": rows, "model_calls": reminders.model_calls}, indent=2))
    else:
        _summarise(rows, args.out, reminders.model_calls)
    statuses = {outcome.status for outcome in outcomes.values()}
    return OTHER if "error" in statuses else FAILED if "held" in statuses else ACCEPTED


def _job(args: argparse.Namespace) -> Job:
    columns = {}
    for pair in args.column:
        role, equals, name = pair.partition("=")
        if not equals or role not in get_args(Column):
            raise BadInput(f"--column takes ROLE=NAME, not '{pair}'; {suggest(role, get_args(Column))}")
        columns[role] = name
    path = args.settings or (DEFAULT_SETTINGS if DEFAULT_SETTINGS.exists() else None)
    given = {name: value for name in ("encoding", "currency") if (value := getattr(args, name))}
    return read_job(path, {"columns": columns, **given})


def _summarise(rows: list[dict[str, Any]], folder: Path, model_calls: int) -> None:
    out = Terminal(sys.stdout)
    held = [row for row in rows if row["findings"]]
    for row in held[:_MAX_LISTED]:
        more = f" (and {len(row['findings']) - 1} more)" if len(row["findings"]) > 1 else ""
        out.line((row["status"], "red"), f"  {row['customer']}: {row['findings'][0]}{more}")
    counts = Counter(row["status"] for row in rows)
    out.line((f"{counts['ready']} ready", "green"), f" in {folder}")
    if held:
        again = f"; {counts['error']} of them after an error, to be tried again" if counts["error"] else ""
        out.line((f"{len(held)} held", "red"), f" in {folder / 'held'}{again}")
    if counts["settled"]:
        out.line(f"{counts['settled']} with nothing to pay")
    unchanged = sum(row["unchanged"] for row in rows)
    out.line((f"{unchanged} unchanged since the last run; model calls: {model_calls}", "dim"))
