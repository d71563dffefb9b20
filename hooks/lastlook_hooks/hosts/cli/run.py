"""`lastlook run`: write, check and revise. The answer goes to standard output, and the rest beside it."""

import argparse
import sys
from typing import Any

from lastlook import BadInput, Gate, Result
from lastlook_hooks.hosts.cli import _inputs, _report
from lastlook_hooks.hosts.cli._terminal import Terminal, is_terminal, printable, spinner


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("task", metavar="TASK", help="what to write, or - for standard input")
    _inputs.add_policy(parser)
    _inputs.add_facts(parser)
    _inputs.add_tenant(parser)
    parser.add_argument("--user", help="who asks, for the memory and the history")
    _inputs.add_json(parser)


def main(args: argparse.Namespace) -> int:
    policy, facts = _inputs.policy(args), _inputs.facts(args)
    task = _inputs.text("-") if args.task == "-" else args.task
    if not task.strip():
        raise BadInput("the task is empty")
    given: dict[str, Any] = {
        "workspace": _inputs.workspace(policy),
        "context": {"tenant": args.tenant, "user": args.user},
    }
    with Gate.from_policy(policy) as gate:
        with spinner() as progress:
            result = gate.run(task, facts=facts, progress=progress, **given)
        _show(result, args)
        sys.stdout.flush()  # closing waits for what plugins do after the answer
    return _report.exit_code(result)


def _show(result: Result, args: argparse.Namespace) -> None:
    if args.json:
        _report.print_json(result)
    else:
        _report.show(result, Terminal(sys.stderr))
        if result.accepted or result.notice:
            text = f"{result.text}\n\n{result.notice}" if result.notice else result.text
            print(
                printable(text) if is_terminal(sys.stdout) else text, end="" if text.endswith("\n") else "\n"
            )
