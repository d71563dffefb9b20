"""`lastlook history`: list recorded runs, or export them."""

import argparse
import json
import sys
from datetime import datetime

from lastlook._feedback import shorten
from lastlook_hooks.hosts.cli import ACCEPTED, _inputs
from lastlook_hooks.hosts.cli._terminal import Terminal
from lastlook_hooks.plugins.history.exports import EXPORTS, export
from lastlook_hooks.plugins.history.runs import Runs
from lastlook_hooks.storage.store import Store


def arguments(parser: argparse.ArgumentParser) -> None:
    _inputs.add_tenant(parser)
    parser.add_argument("--waiting", action="store_true", help="only runs that wait for a person")
    parser.add_argument("--export", choices=EXPORTS, help="print tasks for eval, or pairs of drafts")
    _inputs.add_json(parser)


def main(args: argparse.Namespace) -> int:
    with Store() as store, Runs(store) as runs:
        if args.export:
            sys.stdout.writelines(export(args.export, runs.since(args.tenant)))
            return ACCEPTED
        listed = runs.newest(args.tenant, waiting=args.waiting or None)
    out = Terminal(sys.stdout)
    for run in listed:
        if args.json:
            print(json.dumps(run))
            continue
        about = " ".join((run["result"].get("reason") or run["task"] or "").split())
        when = f"{datetime.fromtimestamp(run['created']):%Y-%m-%d %H:%M}"
        out.line((f"{when}  {run['id']}  ", "dim"), f"{run['status']:<10}  ", shorten(about, 80))
    if not listed:
        print(f"No runs of the tenant '{args.tenant}' in {store.url}.", file=sys.stderr)
    return ACCEPTED
