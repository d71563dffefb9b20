"""`lastlook check`: one look at each draft."""

import argparse
import codecs
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from lastlook import BadInput, Gate, use
from lastlook.host import Policy
from lastlook_hooks.hosts.cli import ACCEPTED, BAD_INPUT, FAILED, OTHER, _inputs, _report
from lastlook_hooks.hosts.cli._terminal import Terminal, complain, spinner


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="a draft, or - for standard input")
    _inputs.add_policy(parser)
    parser.add_argument(
        "--use",
        action="append",
        default=[],
        metavar="NAME",
        help="run this verifier; adds to --policy, if given",
    )
    _inputs.add_facts(parser)
    parser.add_argument("--task", default="", metavar="TEXT", help="what the draft answers")
    parser.add_argument("--fix", action="store_true", help="repair FILE, if the repaired text is accepted")
    parser.add_argument(
        "--base", metavar="REF", help="check the work since the merge base with REF; FILE is its account"
    )
    parser.add_argument("--markdown", action="store_true", help="with --base, print Markdown")
    _inputs.add_json(parser)


def main(args: argparse.Namespace) -> int:
    if args.base is not None:
        from lastlook_hooks.hosts.cli import _branch

        return _branch.main(args)
    if args.markdown:
        raise BadInput("--markdown is for the work on a branch, and needs --base")
    if not args.files:
        raise BadInput("name a FILE to check, or - for standard input, or give --base for a branch")
    policy = Policy() if args.use and not args.policy else _inputs.policy(args)
    listed = {entry.target for entry in policy.verifiers if isinstance(entry.target, str)}
    added = (use(name) for name in args.use if name not in listed)
    policy = replace(policy, verifiers=(*policy.verifiers, *added))
    given = {"facts": _inputs.facts(args), "workspace": _inputs.workspace(policy), "digest": ""}
    codes = set()
    # The policy's own `fix` would accept a repaired text and leave the wrong one in the file.
    with Gate.from_policy(policy, fix=args.fix) as gate:
        for name in args.files:
            try:
                codes.add(_check(gate, name, args, given))
            except BadInput as error:
                codes.add(complain(error))
    return next(code for code in (BAD_INPUT, FAILED, OTHER, ACCEPTED) if code in codes)


def _check(gate: Gate, name: str, args: argparse.Namespace, given: dict[str, Any]) -> int:
    text = _inputs.text(name)
    with spinner() as progress:
        result = gate.check(text, task=args.task, progress=progress, **given)
    repaired = result.accepted and result.text != text and name != "-"
    if repaired:
        _rewrite(Path(name), text, result.text)

    several, filtering = len(args.files) > 1, args.fix and name == "-"
    if args.json:
        _report.print_json(result, **({"file": name} if several else {}))
    else:
        out = Terminal(sys.stderr if filtering else sys.stdout)
        if several:
            out.line((name, "bold"))
        _report.show(result, out)
        if repaired:
            out.line(f"rewrote {name}")
        elif not args.fix and any(f.edit and f.severity == "error" for f in result.findings):
            out.line(("--fix can make this repair", "dim"))
        if filtering and result.accepted:
            sys.stdout.buffer.write(result.answer.encode())
    return _report.exit_code(result)


def _rewrite(path: Path, old: str, new: str) -> None:
    """In place, so that the file keeps its owner, its links and its byte-order mark."""
    try:
        if not path.stat().st_mode & 0o222:  # root could write it all the same
            raise BadInput(f"{path} is read-only, and was left as it is")
        with path.open("r+b", buffering=0) as file:
            before = file.read()
            if before.removeprefix(codecs.BOM_UTF8) != old.encode():
                raise BadInput(f"{path} changed while it was checked, and was left as it is")
            after = before.removesuffix(old.encode()) + new.encode()
            try:
                _overwrite(file, after)
            except BaseException:  # a full disk still has room for what was there
                _overwrite(file, before)
                raise
    except OSError as error:
        raise BadInput(f"cannot rewrite {path}: {error.strerror}") from None


def _overwrite(file: BinaryIO, data: bytes) -> None:
    position = file.seek(0)
    while position < len(data):
        position += file.write(data[position:])
    file.truncate()
