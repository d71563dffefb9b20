"""A first policy: each check that a project has, run once to see whether it belongs there."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, NamedTuple

from lastlook import Check, Gate
from lastlook.host import Policy, shorten
from lastlook_hooks.hosts.agents import entries, state
from lastlook_hooks.hosts.agents.discovery import Entry, Found
from lastlook_hooks.hosts.agents.workspace import POLICY

_HEAD = "# What a coding agent's work must pass before it may say that it is done.\nverifiers:\n"
_STATES = ("passed", "already fails", "left out")
_NOTHING = """\
  # No tests were found. Name a check, such as:
  # - use: command
  #   run: [make, test]
"""
_CHANGES = "  - use: changes       # what the agent says of its work must be so\n"
_TAIL = """
max_revisions: 2       # how often the agent is sent back
deadline: {}         # seconds for all checks; after raising it, run `lastlook init` again
mode: enforce          # report: tell the user, and never hold the agent
tests: editable        # frozen: work that is green only because tests changed is a failure
known_failures: {}  # block or allow: whether failures that were there before the agent started hold it
"""


class Trial(NamedTuple):
    entry: Entry
    state: Literal["passed", "already fails", "left out", "not tried"] = "not tried"
    detail: str = ""
    check: Check | None = None

    def having(self, *outcomes: str) -> list[str]:
        value = self.check and self.check.value
        tests = value.get("tests", {}) if isinstance(value, dict) else {}
        return [test for test, outcome in tests.items() if outcome in outcomes]


def prove(found: Found, root: Path, starting: Callable[[Entry], None]) -> Trial:
    """Try the ways until one passes. It gives way to an earlier one in which more tests passed."""
    trials = []
    for entry in found.ways:
        starting(entry)
        trials.append(_try(entry, found.runs_tests, root))
        if trials[-1].state == "passed":
            break
    return max(trials, key=lambda trial: (len(trial.having("passed")), -_STATES.index(trial.state)))


def policy(trials: list[Trial]) -> str:
    listed = "".join(
        f"  # Left out: {trial.detail}\n" + _lines(trial.entry, "  # ")
        if trial.state == "left out"
        else _lines(trial.entry)
        for trial in trials
    )
    has_check = any(trial.state != "left out" for trial in trials)
    known = "allow" if any(trial.state == "already fails" for trial in trials) else "block"
    return _HEAD + (listed or _NOTHING) + _CHANGES * has_check + _TAIL.format(entries.DEADLINE, known)


def mark(root: Path, text: str | None) -> Path:
    """A file that exists if it was `init` that wrote this text as the policy of this folder."""
    return state.folder("starters") / state.key(str(root), text)


def _try(entry: Entry, runs_tests: bool, root: Path) -> Trial:
    parsed = Policy.parse(_HEAD + _lines(entry), str(POLICY), root)
    with Gate.from_policy(parsed, deadline=entries.DEADLINE, fix=False) as gate:
        checks = gate.check("", workspace=root, digest="").attempt.checks
    check = next((check for check in checks if check.outcome != "passed"), checks[0])
    trial = Trial(entry, check=check)
    if trial.having("passed") and entry["use"] == "command":
        trial = trial._replace(entry={**entry, "needs_tests": True})
    if check.outcome == "passed":
        return trial._replace(state="passed", detail=check.reason)
    said = shorten(" ".join((check.error or _first(check) or check.reason).split()), 240)
    if check.outcome != "failed":
        return trial._replace(state="left out", detail=said)
    if failing := trial.having("failed", "error"):
        said = f"{len(failing):,} of {len(check.value['tests']):,} tests: {shorten(', '.join(failing), 200)}"
    # A linter's old complaints could not be told from new ones, and would leave all work unverified.
    if runs_tests and all(finding.code != "no-tests" for finding in check.findings):
        return trial._replace(state="already fails", detail=said)
    return trial._replace(state="left out", detail=f"it already fails: {said}")


def _first(check: Check) -> str:
    return check.findings[0].message if check.findings else ""


def _lines(entry: Entry, margin: str = "  ") -> str:
    return "".join(
        f"{margin}{' ' if index else '-'} {key}: {_yaml(value)}\n"
        for index, (key, value) in enumerate(entry.items())
    )


def _yaml(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_yaml, value))}]"
    is_plain = isinstance(value, str) and re.fullmatch(
        r"(?:[A-Za-z/]|\./|--?[A-Za-z])[\w./= -]*(?<! )", value
    )
    is_word = is_plain and value.lower() not in ("true", "false", "null")
    return value if is_word else json.dumps(value, ensure_ascii=False)
