"""`lastlook memory`: read, set and forget what is remembered of a user."""

import argparse
import json
import sys
from datetime import datetime
from typing import Any

from lastlook_hooks.hosts.cli import ACCEPTED, _inputs
from lastlook_hooks.hosts.cli._terminal import Terminal
from lastlook_hooks.plugins.memory import Memory


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("user", metavar="USER")
    action = parser.add_mutually_exclusive_group().add_argument
    action("--set", nargs=2, metavar=("FIELD", "VALUE"), help="VALUE is JSON, or else text")
    action("--learn", metavar="TEXT", help="have the policy's model extract from the user's words")
    action("--history", metavar="FIELD", help="each value that it has had")
    action("--forget", metavar="FIELD")
    action("--forget-all", action="store_true", help="all the user's fields, with their history")
    _inputs.add_policy(parser)
    _inputs.add_tenant(parser)
    _inputs.add_json(parser)


def main(args: argparse.Namespace) -> int:
    user, tenant, out = args.user, args.tenant, Terminal(sys.stdout)
    with _inputs.learner("memory", args) if args.learn else Memory() as memory:
        if args.set:
            memory.set(user, args.set[0], _value(args.set[1]), tenant=tenant)
        elif args.learn:
            for one in memory.learn(user, args.learn, tenant=tenant)["refused"]:
                Terminal(sys.stderr).line(f"Not kept: {one['field']}, since {one['why']}.")
        elif args.forget is not None or args.forget_all:
            memory.forget(user, args.forget, tenant=tenant)
        history = memory.history(user, args.history, tenant=tenant) if args.history else []
        fields = {} if args.history else memory.fields(user, tenant=tenant)
    if args.json:
        print(json.dumps({"history": history} if args.history else {"fields": fields}))
        return ACCEPTED
    for one in history:
        when, quote = f"{datetime.fromtimestamp(one['at']):%Y-%m-%d %H:%M}  ", one["quote"] or "set by hand"
        out.line((when, "dim"), json.dumps(one["value"], ensure_ascii=False), (f"  ({quote})", "dim"))
    for name, value in fields.items():
        out.line((name, "cyan"), f": {json.dumps(value, ensure_ascii=False)}")
    if not (history or fields):
        print("Nothing is remembered.", file=sys.stderr)
    return ACCEPTED


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
