"""`lastlook report`: the week, as Markdown or as HTML with plots."""

import argparse
import sys
from pathlib import Path

from lastlook import BadInput
from lastlook_hooks.apps import report
from lastlook_hooks.hosts.cli import ACCEPTED
from lastlook_hooks.plugins.history.runs import Runs
from lastlook_hooks.storage.store import Store


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--days", type=int, default=7, metavar="N", help="up to today (default: %(default)s)")
    parser.add_argument("--html", type=Path, metavar="FILE", help="also write a page with plots")
    parser.add_argument("--tenant", metavar="NAME", help="default: all of them together")


def main(args: argparse.Namespace) -> int:
    if not 1 <= args.days <= 366:
        raise BadInput("--days is from 1 to 366")
    with Store() as store, Runs(store) as runs:
        week = report.gather(runs, store, args.tenant, args.days)
    if args.html:
        try:
            args.html.write_text(report.html(week), encoding="utf-8", errors="replace")
        except OSError as error:
            raise BadInput(f"cannot write {args.html}: {error.strerror}") from None
    sys.stdout.write(report.markdown(week))
    return ACCEPTED
