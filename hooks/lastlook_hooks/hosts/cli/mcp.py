"""`lastlook mcp`: the policy's checks as tools, over standard input and output."""

import argparse
import sys
from contextlib import redirect_stdout

from lastlook import Gate
from lastlook_hooks.hosts.cli import ACCEPTED, _inputs


def arguments(parser: argparse.ArgumentParser) -> None:
    _inputs.add_policy(parser)
    _inputs.add_facts(parser)
    parser.add_argument("--task", default="", metavar="TEXT", help="what the drafts answer")


def main(args: argparse.Namespace) -> int:
    # Read once: an agent that can write files must not be able to change them under a running server.
    policy, facts = _inputs.policy(args), _inputs.facts(args)
    from lastlook_hooks.hosts.mcp import server

    with redirect_stdout(sys.stderr):  # standard output is the protocol's, whatever a plugin prints
        gate = Gate.from_policy(policy)
    with gate:
        server(gate, args.task, facts=facts, workspace=_inputs.workspace(policy)).run()
    return ACCEPTED
