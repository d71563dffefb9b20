"""The record of a piece of work: a few lines for the user, and data for the verifier `changes`."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import groupby
from typing import Any

from lastlook import CannotCheck, Draft, Finding, Verdict
from lastlook.host import Use
from lastlook_hooks.hosts.agents import comparison, dependencies, shortcuts, wording
from lastlook_hooks.hosts.agents.changes import Changes
from lastlook_hooks.hosts.agents.checks import Checked
from lastlook_hooks.hosts.agents.suite_files import SuiteFiles

_NO_CODE = re.compile(r"\s*(?:(?:#|//|/?\*).*)?")
_LEAVES_OUT = re.compile(
    r"(?:^|(?<!python)(?<!python3) )-(?:[km] |-ignore|-deselect|-lib|-exclude|short|run)"
)
_CHANGE = {"A": "added", "D": "deleted"}


class Receipt:
    """`checked` fills as the checks run, so nothing is read from here until they have."""

    def __init__(self, changes: Changes, checked: Mapping[str, Checked]) -> None:
        self._changes, self._checked = changes, checked

    @cached_property
    def items(self) -> dict[str, list[str]]:
        """What is worth the user's eye, by the kinds in `wording.RECEIPT`."""
        added, removed, skipped = set[str](), set[str](), set[str]()
        for _, now, before in self._checked.values():
            if before and now.part("tests") is not None and not now.having("error", "not run"):
                skipped |= now.having("skipped", "xfailed") - before.having("skipped", "xfailed")
                fresh = comparison.missing(now, before, renames=False) - before.tests.keys()
                # Tests that could not be built or imported before are not new.
                is_whole = before.ran and not before.having("error", "not run")
                added |= fresh if is_whole else set(self._edited.added)
                removed |= comparison.missing(before, now, renames=False) - skipped
        found = {
            "tests_added": sorted(added),
            "tests_changed": self._edited.changed,
            "tests_removed": sorted(removed),
            "tests_skipped": sorted(skipped),
            "lost_assertions": self._edited.weakened,
            "untested": list(self._untested()),
            "unmeasured": self._unmeasured(),
            "stubs": list(shortcuts.stubs(self._changes)),
            "suppressions": list(shortcuts.suppressions(self._changes)),
            "dependencies": list(dict.fromkeys(dependencies.changed(self._changes))),
        }
        return {kind: items for kind, items in found.items() if items}

    def enforce(self, kinds: Collection[str], _: Draft) -> Verdict:
        """The policy's `fail_on`, as a verifier. It can fail the work, and verifies none."""
        if found := [kind for kind in self.items if kind in kinds]:
            told = ((kind, wording.RECEIPT[kind], wording.names(self.items[kind], 30)) for kind in found)
            return Verdict.failed(
                *(
                    Finding(f"{label}, which the policy forbids: {items}", code=kind)
                    for kind, label, items in told
                )
            )
        if "untested" in kinds and "unmeasured" in self.items:
            raise CannotCheck(f"the policy forbids untested lines, and {self.items['unmeasured'][0]}")
        return Verdict.skipped("the receipt holds nothing that the policy forbids")

    def record(self, checked: Mapping[str, Checked], turn: Changes, first: str) -> dict[str, Any]:
        """As docs/verifiers/changes.md describes it. `first` is the conversation's first baseline."""
        earlier = Changes(turn.here, first, turn.old)
        added = max(len(self.items.get("tests_added", ())), len(self._edited.added))
        is_counted = added or any(before for _, _, before in checked.values())
        return {
            "files": {name: _CHANGE.get(change, "changed") for name, change in turn.files.items()},
            "earlier_files": sorted(earlier.files),
            "unchanged_files": sorted(turn.old_files - turn.files.keys()),
            "tests_added": added if is_counted else None,
            "earlier_tests_added": len(shortcuts.edited_tests(earlier).added),
            "tests_grew": any(map(shortcuts.tests_grew, (turn, earlier))),
            "checks": {
                name: {
                    "outcome": now.check.outcome,
                    "command": " ".join(map(str, entry.options.get("run") or [entry.target])),
                    "tests": {} if _runs_a_part(entry) else dict(Counter(now.tests.values())),
                    "tests_by_file": dict(Counter(now.files.values())),
                }
                for name, (entry, now, _) in checked.items()
            },
        }

    @cached_property
    def _edited(self) -> shortcuts.Edited:
        return shortcuts.edited_tests(self._changes)

    @cached_property
    def _code(self) -> dict[str, set[int]]:
        """The changed lines that a test could run."""
        files = {
            n: lines
            for n, lines in self._changes.lines.items()
            if shortcuts.is_code(n) and not shortcuts.is_test(n)
        }
        code = {
            n: {at for at, line in lines.added.items() if not _NO_CODE.fullmatch(line)}
            for n, lines in files.items()
        }
        return {name: lines for name, lines in code.items() if lines}

    @cached_property
    def _coverage(self) -> dict[str, list[Mapping[str, list[int]]]]:
        """For each changed file, what each check that measured it ran and missed."""
        measured: dict[str, list[Mapping[str, list[int]]]] = {}
        for entry, now, _ in self._checked.values():
            project = SuiteFiles(self._changes, entry).project
            for name, lines in (now.part("coverage") or {}).items():
                measured.setdefault(str(project / name), []).append(lines)
        return measured

    def _untested(self) -> Iterator[str]:
        for name, changed in self._code.items():
            run, missed = (
                {n for one in self._coverage.get(name, ()) for n in one[key]} for key in ("run", "missed")
            )
            if untested := (missed - run) & changed:
                # Lines that hold no statement do not interrupt a range.
                stretches = groupby(sorted(run | missed), key=untested.__contains__)
                ranges = (list(lines) for is_untested, lines in stretches if is_untested)
                yield f"{name}:" + ",".join(f"{r[0]}-{r[-1]}" if r[1:] else str(r[0]) for r in ranges)

    def _unmeasured(self) -> list[str]:
        if not (left := self._code.keys() - self._coverage.keys()):
            return []
        reasons = [now.part("unmeasured") for _, now, _ in self._checked.values() if now.tests]
        why = next(filter(None, reasons), "no check reports on " + ("it" if len(left) == 1 else "them"))
        return [f"{wording.names(left, 3)} ({why})"]


def _runs_a_part(entry: Use) -> bool:
    """The agent may then have run more tests than we count."""
    words = " ".join(map(str, entry.options.get("args") or entry.options.get("run") or ()))
    return bool(entry.options.get("select") or _LEAVES_OUT.search(words))
