"""Which failures are not the agent's: those that pass on a second run, and those that the baseline had."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from lastlook import Draft, Finding
from lastlook.host import Use
from lastlook_hooks.hosts.agents.changes import Changes
from lastlook_hooks.hosts.agents.entries import PROGRAMS
from lastlook_hooks.hosts.agents.runs import Run, Runs
from lastlook_hooks.hosts.agents.suite_files import SuiteFiles

_FEW = 5
_MOST_SELECTED = 200
_TIME = re.compile(
    r"\d+(?:\.\d+)? ?(?:ms|s|sec|seconds)\b|duration_ms:? [\d.]+|0x[0-9a-f]+"
    r"|\d{4}[-/]\d\d[-/]\d\d(?:[T ][\d:_.,]+)?|\d\d:\d\d:\d\d"
)
_PLACE = re.compile(r"(?<=\w)[:(]\d+(?:[:,]\d+)?")


class Failures(NamedTuple):
    new: list[Finding]
    old: list[Finding]
    known: Collection[str] = ()
    """The names of what the baseline failed too."""
    flaky: Collection[str] = ()
    doubt: str = ""


def sort(entry: Use, draft: Draft, run: Run, runs: Runs, changes: Changes | None, retry: bool) -> Failures:
    """A second run may double the wait. Unless it is cheap, it is made only where `retry` asks for it."""
    # The failures of a run that was measured have already been seen twice.
    cheap = entry.target == "pytest" and 0 < len(run.failing) <= _FEW and not run.part("coverage")
    timed_out = any(finding.code == "timeout" for finding in run.check.findings)
    retry = (retry or cheap) and entry.target in PROGRAMS and not timed_out
    if not run.failing:
        if retry and runs.again(entry, draft).check.outcome == "passed":
            return Failures([], [], flaky=[run.check.name])
        before = (runs.recall(entry, changes.old) or runs.run(entry, draft, changes.old)) if changes else None
        return _by_wording(run, before)

    flaky = _flaky(entry, draft, run, runs) if retry else set()
    known = _known(entry, draft, run, runs, changes) - flaky if changes else set()
    sorted_ = Failures([], [], known, flaky)
    for finding in run.check.findings:
        tests = set(map(str, finding.found if isinstance(finding.found, list) else [finding.path]))
        if not tests or not tests <= flaky:
            (sorted_.old if tests and tests <= known | flaky else sorted_.new).append(finding)
    return sorted_


def _flaky(entry: Use, draft: Draft, run: Run, runs: Runs) -> set[str]:
    second = runs.again(entry, draft, **_selecting(run.failing))
    flaky = run.failing & second.having("passed")
    # Alone, a test also passes when another one is what breaks it. Only the same company tells.
    if flaky and len(second.ran) < len(run.ran):
        flaky &= runs.again(entry, draft).having("passed")
    return flaky


def _known(entry: Use, draft: Draft, run: Run, runs: Runs, changes: Changes) -> set[str]:
    if before := runs.recall(entry, changes.old):
        return run.failing & before.failing
    project = SuiteFiles(changes, entry).project
    files = run.files
    old = {test for test in run.failing if changes.files.get(str(project / files.get(test, ""))) != "A"}
    if not old:
        return set()
    # Whole files, since a test that is new cannot be selected at the baseline.
    wanted = {files.get(test, test) for test in old} if entry.target == "pytest" else old
    return old & runs.run(entry, draft, changes.old, **_selecting(wanted)).failing


def _by_wording(run: Run, before: Run | None) -> Failures:
    check = run.check
    had = set(map(_likeness, before.check.findings)) if before and before.check.outcome == "failed" else set()
    old = [finding for finding in check.findings if _likeness(finding) in had]
    new = [finding for finding in check.findings if _likeness(finding) not in had]
    doubt = f"{check.name} failed at the baseline too, but in another way" if had and not old else ""
    return Failures(new, old, {finding.file or check.name for finding in old}, doubt=doubt)


def _selecting(tests: Collection[str]) -> dict[str, Any]:
    return {"select": sorted(tests)} if len(tests) <= _MOST_SELECTED else {}


def _likeness(finding: Finding) -> tuple[str | None, str]:
    """Without times, and without line numbers, which an edit higher up moves."""
    return finding.file, _PLACE.sub("", _TIME.sub("", finding.message))
