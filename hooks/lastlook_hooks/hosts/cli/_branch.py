"""`lastlook check --base REF`: the coding gate's verdict and receipt, as text, JSON or Markdown."""

import argparse
import re
import sys
from pathlib import Path

from lastlook import BadInput
from lastlook_hooks.hosts.agents import branch, wording
from lastlook_hooks.hosts.agents.workspace import POLICY, Inputs
from lastlook_hooks.hosts.cli import _inputs, _report
from lastlook_hooks.hosts.cli._terminal import Terminal


def main(args: argparse.Namespace) -> int:
    if args.files[1:] or args.use or args.fix:
        raise BadInput("--base takes at most one FILE, the account of the work, and neither --use nor --fix")
    account = _inputs.text(args.files[0]) if args.files else None
    inputs = Inputs(Path(args.policy or POLICY), args.facts and Path(args.facts).absolute())
    ruling = branch.check(Path.cwd(), args.base, inputs, args.task, account)
    assert ruling.result
    if args.json:
        _report.print_json(ruling.result, receipt=ruling.receipt, notes=list(ruling.notes))
    elif args.markdown:
        receipt = wording.receipt(ruling.receipt, _code)
        notes = (f"- {_code(note)}" for note in ruling.notes)
        print(
            f"## lastlook: {ruling.result.status}", "", _block(ruling.notice), "", *receipt, *notes, sep="\n"
        )
    else:
        for line in (*ruling.notice.split("\n"), *wording.receipt(ruling.receipt), *ruling.notes):
            Terminal(sys.stdout).line(line)
    return _report.exit_code(ruling.result)


def _code(text: str) -> str:
    return f"{_fence(text, 1)} {' '.join(text.split())} {_fence(text, 1)}"


def _block(text: str) -> str:
    return f"{_fence(text, 3)}text\n{text}\n{_fence(text, 3)}"


def _fence(text: str, least: int) -> str:
    """Names and messages come from the branch, so they stand between marks that they cannot close."""
    return "`" * max(least, *(len(run) + 1 for run in re.findall("`*", text)))
