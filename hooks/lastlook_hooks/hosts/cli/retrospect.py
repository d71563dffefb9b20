"""`lastlook retrospect`: review the exchanges of a file, or the recorded runs. A second run resumes."""

import argparse
import json
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from lastlook import BadInput
from lastlook.host import ModelError, parse_json, shorten
from lastlook_hooks.hosts.cli import ACCEPTED, BAD_INPUT, OTHER, _inputs
from lastlook_hooks.hosts.cli._terminal import Terminal, progress_bar
from lastlook_hooks.plugins._learner import DAY
from lastlook_hooks.plugins.history.runs import Runs
from lastlook_hooks.plugins.retrospective.exchanges import of_run
from lastlook_hooks.storage.store import Store

_AT_ONCE = 8


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="exchanges as JSON or JSON Lines; - for standard input"
    )
    parser.add_argument(
        "--days", type=float, default=7, metavar="N", help="with no FILE: how much of the history"
    )
    _inputs.add_policy(parser)
    _inputs.add_tenant(parser)
    _inputs.add_json(parser)


def main(args: argparse.Namespace) -> int:
    given = _read(args.file) if args.file else _recorded(args.tenant, args.days)
    if not given:
        raise BadInput(
            f"{args.file} holds no exchanges" if args.file else "the history has no runs with texts"
        )
    with (
        _inputs.learner("retrospective", args) as retrospective,
        progress_bar("exchanges", len(given)) as advance,
    ):
        retrospective._model(retrospective._strong)

        def review(exchange: Any) -> Any:
            try:
                return (
                    exchange
                    if isinstance(exchange, BadInput)
                    else retrospective.review(exchange, tenant=args.tenant)
                )
            except (BadInput, ModelError, ConnectionError) as error:
                return error
            finally:
                advance()

        pool = ThreadPoolExecutor(_AT_ONCE)
        try:
            outcomes = dict(zip(given, pool.map(review, given.values()), strict=True))
        finally:
            pool.shutdown(cancel_futures=True)
    return _tell(outcomes, args.json)


def _read(name: str) -> dict[str, Any]:
    """By its place, each exchange, or why it cannot be read: one bad line stops no other."""
    text = _inputs.text(name)
    try:
        whole = json.loads(text)
        return {
            f"{name}, exchange {n}": one
            for n, one in enumerate(whole if isinstance(whole, list) else [whole], 1)
        }
    except (ValueError, RecursionError):
        lines = {f"{name}:{number}": line for number, line in enumerate(text.split("\n"), 1) if line.strip()}
    return {place: _parsed(line) for place, line in lines.items()}


def _parsed(line: str) -> Any:
    try:
        parse_json(line, "the line")
        return json.loads(line)
    except BadInput as error:
        return error


def _recorded(tenant: str, days: float) -> dict[str, Any]:
    with Store() as store, Runs(store) as runs:
        found = ((run["id"], of_run(run)) for run in runs.since(tenant, time.time() - days * DAY))
        return {f"run {id}": exchange.model_dump() for id, exchange in found if exchange}


def _tell(outcomes: dict[str, Any], as_json: bool) -> int:
    out, err, counts = Terminal(sys.stdout), Terminal(sys.stderr), Counter[str]()
    for place, record in outcomes.items():
        if isinstance(record, Exception):
            counts["refused" if isinstance(record, BadInput) else "to be tried again"] += 1
            err.line((f"{place}: ", "red"), str(record))
            continue
        counts["low" if record["low"] else record["outcome"]] += 1
        if as_json:
            print(json.dumps(record))
        elif record["low"]:
            again = f"  written again: {record['regenerated']['status']}"
            out.line(
                (f"{record['mean']:.1f}  ", "red"),
                shorten(" ".join(record["question"].split()), 70),
                (again, "dim"),
            )
    err.line(", ".join(f"{count} {name}" for name, count in counts.items()))
    return (
        BAD_INPUT
        if counts["refused"]
        else OTHER
        if counts["to be tried again"] + counts["unreadable"]
        else ACCEPTED
    )
