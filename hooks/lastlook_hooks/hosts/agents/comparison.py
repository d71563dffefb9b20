"""The new work, held to the baseline's tests: each of them must still run, and pass as it was written."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from lastlook import Draft, Finding
from lastlook.host import Use
from lastlook_hooks.hosts.agents.changes import Changes
from lastlook_hooks.hosts.agents.git import GitError
from lastlook_hooks.hosts.agents.runs import Run, Runs
from lastlook_hooks.hosts.agents.suite_files import SuiteFiles
from lastlook_hooks.hosts.agents.wording import names

_NO_COPY = "{} changed, and the baseline's tests could not be tried on the new work: {}"
_VARIABLE = re.compile(r"\[.*|\d+|(?<=\w)/[^/ .]*$")


@dataclass
class Comparison:
    before: Run | None = None
    """The baseline's run, if the entry runs tests."""
    files: Collection[str] = ()
    """The tests and settings that changed."""
    changed: set[str] = field(default_factory=set)
    """What runs, and fails as the baseline has it."""
    lost: set[str] = field(default_factory=set)
    """What no longer runs, and is not known to pass."""
    findings: Collection[Finding] = ()
    trouble: str = ""


def compare(entry: Use, draft: Draft, now: Run, runs: Runs, changes: Changes, whole: bool) -> Comparison:
    """`whole` says that the run did not stop at a failure, so that a test which it lacks is really gone."""
    before = _baseline(entry, draft, now, runs, changes)
    if before and before.check.outcome == "error":
        return Comparison(trouble=f"the baseline's tests cannot be run to compare: {before.check.error}")
    suite = SuiteFiles(changes, entry, {*now.files.values(), *(before.files.values() if before else ())})
    gone = missing(before, now, renames=not suite.altered) if before else set()
    found = Comparison(before, lost=gone if whole else gone & now.having("skipped", "xfailed"))
    if suite.altered or (found.lost and suite.added):
        _with_old_tests(entry, draft, now, runs, suite, found, whole)
    if before and (absent := found.lost - _named_by(found.findings)):
        # What is remembered may be of another day, or of the user's earlier edits.
        fresh = runs.run(entry, draft, changes.old)
        found.lost -= absent - fresh.ran if fresh.check.outcome == "passed" else fresh.having("skipped")
    return found


def missing(before: Run, after: Run, *, renames: bool) -> set[str]:
    """The tests that ran before, and no longer do.

    One that was moved, or given other parameters, keeps its name. With `renames`, any new test in the
    same file may stand for one too: where no test was edited, it is the code that gives them their names.
    """
    skipped = before.ran & after.having("skipped", "xfailed")
    gone, fresh = before.ran - after.tests.keys(), after.ran - before.tests.keys()
    files = {**before.files, **after.files}
    for likeness in (_name, files.get) if renames else (_name,):
        gone, fresh = _unmatched(gone, fresh, likeness), _unmatched(fresh, gone, likeness)
    return skipped | gone


def _name(test: str) -> str:
    return re.split(r"::| > |\.(?=\w+$)", _VARIABLE.sub("", test))[-1]


def _unmatched(tests: set[str], others: set[str], likeness: Callable[[str], str | None]) -> set[str]:
    surplus = Counter(map(likeness, tests)) - Counter(filter(None, map(likeness, others)))
    return {test for test in tests if likeness(test) in surplus}


def _baseline(entry: Use, draft: Draft, now: Run, runs: Runs, changes: Changes) -> Run | None:
    """An earlier baseline's run serves for as long as nobody has touched the tests."""
    if exact := runs.recall(entry, changes.old):
        return exact
    tree, kept = runs.kept(entry) or ("", None)
    if not (now.tests or (kept and kept.tests)):
        return None
    if kept and _same_tests(entry, kept, tree, changes):
        return kept
    run = runs.run(entry, draft, changes.old)
    runs.keep(entry, changes.old, run)
    return kept if kept and run.check.outcome == "error" else run


def _same_tests(entry: Use, kept: Run, tree: str, changes: Changes) -> bool:
    try:
        suite = SuiteFiles(Changes(changes.here, tree, changes.old), entry, {*kept.files.values()})
    except GitError:  # the repository has dropped a file of that tree
        return False
    return not (suite.altered or suite.added)


def _with_old_tests(
    entry: Use, draft: Draft, now: Run, runs: Runs, suite: SuiteFiles, found: Comparison, whole: bool
) -> None:
    chosen = _affected(entry, suite, found)
    if chosen == []:
        return
    found.files = [*suite.altered] or suite.added
    old = runs.run(entry, draft, suite.restored(), **({"select": chosen} if chosen else {}))
    if old.check.outcome == "error":
        found.trouble = _NO_COPY.format(names(found.files), old.check.error)
        return
    if found.before:
        found.lost &= missing(found.before, old, renames=True) | old.failing

    # A run may fail with no failing test, as it does below its floor of coverage.
    ended = whole or (now.ran and not now.having("failed", "error", "not run"))
    broken = {t for t in old.failing - now.failing if ended or now.tests.get(t, "not run") != "not run"}
    # A part of a suite may fail as a whole for being a part: too little coverage, or no tests.
    is_part = old.part("tests") is not None and bool(chosen or suite.added or not old.tests)
    if old.check.outcome == "failed" != now.check.outcome and not (old.failing or is_part):
        broken = {now.check.name}
    # The same work under its own tests tells what fails only for being in a copy.
    still_there = chosen and [name for name in chosen if name in now.files.values()]
    if broken and still_there != []:
        control = runs.run(entry, draft, runs.tree, **({"select": still_there} if still_there else {}))
        broken -= control.failing if old.failing or control.check.outcome == now.check.outcome else broken
        if not broken:
            found.trouble = _NO_COPY.format(names(found.files), "they fail in any copy of the workspace")
    found.lost |= broken & missing(old, now, renames=False)
    found.changed = broken - found.lost
    if broken:
        found.findings = [f for f in old.check.findings if not old.failing or _named_by([f]) & broken]


def _affected(entry: Use, suite: SuiteFiles, found: Comparison) -> list[str] | None:
    """The baseline's test files that the changes bear on. None stands for the whole suite."""
    before = found.before
    if entry.target != "pytest" or not before or before.having("error") or not suite.altered:
        return None
    files = {str(suite.project / name): name for name in before.files.values()}
    # A file that gave no test of its own may hold those that others inherit.
    scopes = {
        PurePosixPath(scope).parent if scope == name not in files else PurePosixPath(scope)
        for name, scope in suite.altered.items()
    }
    if suite.project in scopes:
        return None
    chosen = {
        name for path, name in files.items() if scopes & {PurePosixPath(path), *PurePosixPath(path).parents}
    }
    return sorted(chosen | {before.files[test] for test in found.lost if test in before.files})


def _named_by(findings: Collection[Finding]) -> set[str]:
    return {str(test) for f in findings for test in (f.found if isinstance(f.found, list) else [f.path])}
