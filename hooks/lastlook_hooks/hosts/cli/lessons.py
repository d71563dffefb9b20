"""`lastlook lessons`: list, add, edit, approve and delete."""

import argparse
import json
import sys
from typing import Any

from lastlook import BadInput
from lastlook_hooks.hosts.cli import ACCEPTED, _inputs
from lastlook_hooks.hosts.cli._terminal import Terminal
from lastlook_hooks.plugins.lessons import Lessons


def arguments(parser: argparse.ArgumentParser) -> None:
    action = parser.add_mutually_exclusive_group().add_argument
    action("--add", metavar="TEXT", help="a lesson of your own")
    action("--edit", nargs=2, metavar=("ID", "TEXT"))
    action("--approve", metavar="ID", help="share one that waits, or has been retired")
    action("--waiting", action="store_true", help="list only those that wait for approval")
    action("--delete", metavar="ID")
    parser.add_argument("--about", metavar="TASK", help="list those for this task, or add or edit one for it")
    _inputs.add_policy(parser)
    _inputs.add_tenant(parser)
    _inputs.add_json(parser)


def main(args: argparse.Namespace) -> int:
    # A policy matters only to a search, for its embedder.
    with _inputs.learner("lessons", args) if args.policy else Lessons() as lessons:
        listed = _act(lessons, args)
    out = Terminal(sys.stdout)
    for one in listed:
        if args.json:
            print(json.dumps(one))
            continue
        state = "" if one["state"] == "shared" else f"({one['state']}) "
        out.line((f"{one['id']:>4}  {one['seen']:>3}×  ", "dim"), (state, "yellow"), one["text"])
        if one["about"] and one["origin"] not in ("check", "record"):
            out.line((f"{'':12}for: {one['about']}", "dim"))
        if one["runs_with"]:
            tries = "{passes_with} of {runs_with} with it, {passes_without} of {runs_without} without"
            out.line((f"{'':12}first tries passed: {tries.format(**one)}", "dim"))
    if not listed:
        print(f"Deleted lesson {args.delete}." if args.delete else "No lessons.", file=sys.stderr)
    return ACCEPTED


def _act(lessons: Lessons, args: argparse.Namespace) -> list[Any]:
    tenant = args.tenant
    if args.add is not None:
        return [lessons.add(args.add, about=args.about or "", tenant=tenant)]
    if id := args.delete or args.approve or (args.edit and args.edit[0]):
        number = int(id) if id.isdecimal() and len(id) < 10 else -1
        if args.delete and lessons.delete(number, tenant=tenant):
            return []
        if args.approve and (lesson := lessons.approve(number, tenant=tenant)):
            return [lesson]
        if args.edit and (lesson := lessons.edit(number, args.edit[1], about=args.about, tenant=tenant)):
            return [lesson]
        raise BadInput(f"there is no lesson {id}")
    if args.about:
        return lessons.search(args.about, tenant=tenant)
    return lessons.all(state="waiting" if args.waiting else None, tenant=tenant)
