"""`lastlook verifiers`: what is installed, with each one's options and help."""

import argparse
import inspect
import json
import re
import sys
import textwrap
from typing import Any, get_type_hints

from lastlook import PolicyError, use
from lastlook.host import Policy, find, installed
from lastlook_hooks.hosts.cli import ACCEPTED
from lastlook_hooks.hosts.cli._terminal import Terminal


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="show the whole help of these")
    parser.add_argument(
        "--schema", action="store_true", help="print a JSON Schema of the policy, for editors"
    )


def main(args: argparse.Namespace) -> int:
    if args.schema:
        print(json.dumps(Policy.schema(), indent=1))
        return ACCEPTED
    out = Terminal(sys.stdout)
    for name in args.names or installed("verifier"):
        try:
            _describe(name, bool(args.names), out)
        except Exception as error:
            if args.names:
                raise
            out.line(
                (name, "bold"), (f"  {error}" if isinstance(error, PolicyError) else f"  {error!r}", "red")
            )
        out.line()
    if not args.names:
        out.line(("`lastlook verifiers NAME` explains the options.", "dim"))
    return ACCEPTED


def _describe(name: str, whole: bool, out: Terminal) -> None:
    factory = find("verifier", use(name))
    summary, _, rest = (inspect.getdoc(factory) or "").partition("\n\n")
    out.line((name, "bold"), "  ", " ".join(summary.split()))
    plain = get_type_hints(factory.__init__ if inspect.isclass(factory) else factory)  # without constraints
    for option in inspect.signature(factory).parameters.values():
        kind = re.sub(r"\b(?:\w+\.)+", "", inspect.formatannotation(plain.get(option.name, Any)))
        default = "  (required)" if option.default is option.empty else f" = {option.default}"
        out.line("    ", (option.name, "cyan"), (f": {kind}{default}", "dim"))
    if whole and rest:
        out.line("\n", textwrap.indent(rest, "    "))
