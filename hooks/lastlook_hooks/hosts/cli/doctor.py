"""`lastlook doctor`: whether the policy loads, its models answer, and each verifier has its tools."""

import argparse
import importlib
import platform
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Literal

from lastlook import CannotCheck, Gate, use
from lastlook.host import describe, find, installed
from lastlook_hooks.hosts.cli import ACCEPTED, FAILED, _inputs
from lastlook_hooks.hosts.cli._terminal import Terminal

Probe = tuple[str, Callable[[], str], bool]
"""A name, a function that describes what it found or raises, and whether the policy needs it."""


def arguments(parser: argparse.ArgumentParser) -> None:
    _inputs.add_policy(parser)


def main(args: argparse.Namespace) -> int:
    out, code = Terminal(sys.stdout), ACCEPTED
    out.line(f"lastlook {metadata.version('lastlook')} on Python {platform.python_version()}")
    for name, probe, needed in _probes(args):
        try:
            word, detail = ("ok", "green"), probe()
        except Exception as error:
            word, detail = ("problem", "red") if needed else ("unavailable", "yellow"), describe(error)
            code = FAILED if needed else code
        out.line(f"{name} ".ljust(24, "."), " ", word, (f"  {detail}", "dim"))
    return code


def _probes(args: argparse.Namespace) -> Iterator[Probe]:
    gates: list[Gate] = []
    used: dict[object, dict[str, object]] = {}

    def load() -> str:
        policy = _inputs.policy(args)
        used.update({entry.target: dict(entry.options) for entry in policy.verifiers})
        gates.append(Gate.from_policy(policy))
        return f"{policy.source.name}: {', '.join(v.name for v in gates[0].verifiers) or 'no verifiers'}"

    yield "policy", load, bool(args.policy) or _inputs.DEFAULT_POLICY.exists()
    for gate in gates:
        with gate:
            models = gate.models
            roles = {"writer": models.writers, "reviser": [models.reviser], "critic": models.critics}
            roles |= {"triage": [models.triage], "embedder": [models.embedder]}
            for role, listed in roles.items():
                yield from ((f"{role} model", model.probe, True) for model in listed if model)
    for kind in ("verifier", "plugin"):
        for name in installed(kind):
            yield f"{kind} {name}", partial(_imports, kind, name), name in used
    confined = "nginx" in used or any("target" in o and o.get("sandbox") != "none" for o in used.values())
    yield "sandbox", _sandbox, confined
    yield "nginx", partial(_program, "nginx"), "nginx" in used


def _imports(kind: Literal["verifier", "plugin"], name: str) -> str:
    find(kind, use(name))
    package = installed(kind)[name][0].dist
    if package and package.name != "lastlook":
        return f"from {package.name} {package.version}"
    if kind == "plugin":
        importlib.import_module("lastlook_hooks.storage.store")  # all of ours need its extra
    return ""


def _sandbox() -> str:
    """Runs something in it: a sandbox that is installed may still be forbidden by the kernel."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Gate(use("command", run=["cat", "draft.txt"], target="draft.txt", project=Path(folder))) as gate,
    ):
        result = gate.check("```\ntext\n```")
    if not result.accepted:
        raise CannotCheck(result.attempt.checks[0].error or result.reason)
    return "it ran a command"


def _program(name: str) -> str:
    if path := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
        return path
    raise CannotCheck(f"not installed; only the {name} verifier needs it")
