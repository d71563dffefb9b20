"""`lastlook hook`: answer one event of a coding agent. Whatever goes wrong, the agent may stop."""

import argparse
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from lastlook_hooks.hosts.agents import turns, wording
from lastlook_hooks.hosts.agents.protocols import HOSTS, Reply, read_event, write_reply
from lastlook_hooks.hosts.agents.workspace import POLICY, Inputs
from lastlook_hooks.hosts.cli import ACCEPTED


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("host", choices=HOSTS, metavar="HOST", help=", ".join(HOSTS))
    parser.add_argument(
        "--policy", type=Path, default=POLICY, metavar="P", help=f"the policy (default: the nearest {POLICY})"
    )
    parser.add_argument(
        "--facts", type=Path, metavar="F", help="facts as JSON or YAML, from the policy's folder"
    )


def main(args: argparse.Namespace) -> int:
    if sys.stdin.isatty():
        print(f"The agent calls this with an event. To set it up: lastlook init {args.host}", file=sys.stderr)
        return ACCEPTED
    with _undisturbed():
        host, reply = _reply(args)
    output, log = write_reply(HOSTS[host], reply)
    print(output)
    if log:
        print(log, file=sys.stderr)
    return ACCEPTED


def _reply(args: argparse.Namespace) -> tuple[str, Reply]:
    """With the host in whose form it is to be written."""
    try:
        event = read_event(args.host, sys.stdin.buffer.read())
    except (ValueError, RecursionError) as error:
        return args.host, Reply(
            notice=wording.unverified(f"Nothing was checked: the event cannot be read: {error}")
        )
    try:
        reply = turns.answer(event, Inputs(args.policy, args.facts)) if event else Reply()
    except Exception as error:
        if os.environ.get("LASTLOOK_DEBUG"):
            raise
        reply = Reply(notice=wording.unverified(f"The hook broke: {type(error).__name__}: {error}"))
    return "copilot" if event and event.borrowed else args.host, reply


@contextmanager
def _undisturbed() -> Iterator[None]:
    """What a verifier prints must not reach the host as our reply, nor its tests outlive us."""
    kept = os.dup(1)
    os.dup2(2, 1)
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        signal.signal(signal.SIGTERM, before)
        os.dup2(kept, 1)
        os.close(kept)
