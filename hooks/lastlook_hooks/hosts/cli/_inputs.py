"""The arguments and the input that several subcommands share."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from lastlook import Gate, PolicyError
from lastlook.host import Policy, decode, parse_facts, read_text
from lastlook_hooks.plugins import DEFAULT_TENANT

DEFAULT_POLICY = Path("lastlook.yaml")


def add_policy(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--policy", type=Path, metavar="P", help=f"the policy (default: {DEFAULT_POLICY})")


def add_facts(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--facts", type=Path, metavar="F", help="facts from your records, as JSON or YAML")


def add_tenant(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--tenant", default=DEFAULT_TENANT, help="whose records in the store (default: %(default)s)"
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def policy(args: argparse.Namespace) -> Policy:
    if args.policy is None and not DEFAULT_POLICY.exists():
        hint = ", or a verifier with --use" if "use" in args else ""
        raise PolicyError(f"there is no {DEFAULT_POLICY} in this folder: name a policy with --policy{hint}")
    return Policy.read(args.policy or DEFAULT_POLICY)


@contextmanager
def learner(kind: str, args: argparse.Namespace) -> Iterator[Any]:
    """A plugin that learns, with the policy's gate behind it, whether or not the policy names it."""
    from lastlook_hooks.hosts._learners import of_policy

    given = policy(args)
    others = replace(given, plugins=tuple(entry for entry in given.plugins if entry.target != kind))
    with of_policy(kind, given) as plugin, Gate.from_policy(others, plugins=[plugin]):
        yield plugin


def facts(args: argparse.Namespace) -> dict[str, Any]:
    return parse_facts(read_text(args.facts), str(args.facts)) if args.facts else {}


def workspace(policy: Policy) -> Path | None:
    """The policy's folder, if an entry checks files in it."""
    return policy.source.folder if any("files" in entry.options for entry in policy.verifiers) else None


def text(name: str) -> str:
    """A file's text, or standard input's for "-"."""
    if name == "-":
        return decode(sys.stdin.buffer, "standard input")
    return read_text(Path(name))
