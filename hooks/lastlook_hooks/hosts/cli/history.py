"""`lastlook history`: find recorded runs, export them, or delete them."""

import argparse
import sys
from datetime import datetime

from lastlook import BadInput
from lastlook.host import shorten
from lastlook_hooks.hosts.cli import ACCEPTED, _inputs
from lastlook_hooks.hosts.cli._terminal import Terminal
from lastlook_hooks.plugins.history.exports import EXPORTS, export
from lastlook_hooks.plugins.history.runs import Runs, Search
from lastlook_hooks.storage.store import Store, exact
from lastlook_hooks.storage.store.listing import ENDINGS


def arguments(parser: argparse.ArgumentParser) -> None:
    _inputs.add_tenant(parser)
    parser.add_argument("--waiting", action="store_true", help="only runs that wait for a person")
    parser.add_argument("--user", help="only this end user's runs")
    parser.add_argument("--search", default="", metavar="WORDS", help="only runs that hold all these words")
    _inputs.add_json(parser)
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--export", choices=EXPORTS, help="print tasks for eval, or pairs of drafts")
    instead("--delete", metavar="ID", help="delete one run")
    instead("--erase-user", metavar="USER", help="delete all that the store holds about a user")


def main(args: argparse.Namespace) -> int:
    with Store() as store, Runs(store) as runs:
        if args.export:
            sys.stdout.writelines(export(args.export, runs.since(args.tenant)))
        elif args.erase_user is not None:
            counts = store.erase(args.tenant, args.erase_user)
            listed = ", ".join(f"{name}: {count}" for name, count in counts.items())
            print(exact.dumps(counts) if args.json else f"Erased from the tenant '{args.tenant}': {listed}.")
        elif args.delete is not None:
            if not runs.delete(args.tenant, args.delete):
                raise BadInput(f"the tenant '{args.tenant}' has no run '{args.delete}'")
            print(f"Deleted {args.delete}.")
        else:
            _list(runs, args)
    return ACCEPTED


def _list(runs: Runs, args: argparse.Namespace) -> None:
    search = Search(q=args.search[:200], user=args.user, waiting=args.waiting or None)
    listed, out = runs.find(args.tenant, search), Terminal(sys.stdout)
    for run in listed:
        if args.json:
            print(exact.dumps(runs.get(args.tenant, run["id"])))
            continue
        summary, when = run["summary"], f"{datetime.fromtimestamp(run['created']):%Y-%m-%d %H:%M}"
        ending = ENDINGS[run["ending"]] + (f" ({summary['by']})" if summary["by"] else "")
        about = shorten(summary["reason"] or summary["task"], 80)
        out.line((f"{when}  {run['id']}  ", "dim"), f"{run['status']:<10}  {ending}  ", about)
    if not listed:
        others = ", ".join(tenant for tenant in runs.tenants() if tenant != args.tenant)
        hint = f" With --tenant, see those of: {others}." if others else ""
        print(f"No such runs of the tenant '{args.tenant}'.{hint}", file=sys.stderr)
