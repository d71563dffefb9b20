"""The policy's entries, as verifiers that also know the baseline. The gate runs these."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from lastlook import CannotCheck, Draft, Finding, Verdict
from lastlook.host import ModelError, Use, shorten, summarise, tagged
from lastlook_hooks.hosts.agents import comparison, entries, failures, wording
from lastlook_hooks.hosts.agents.changes import Changes
from lastlook_hooks.hosts.agents.comparison import Comparison
from lastlook_hooks.hosts.agents.runs import Run, Runs
from lastlook_hooks.hosts.agents.settings import AgentSettings
from lastlook_hooks.hosts.agents.suite_files import SuiteFiles

_QUESTION = Path(__file__).with_name("changed_tests.txt")
_ANSWER = {
    "type": "object",
    "properties": {"reason": {"type": "string"}, "called_for": {"type": "boolean"}},
    "required": ["reason", "called_for"],
    "additionalProperties": False,
}


class Checked(NamedTuple):
    entry: Use
    now: Run
    before: Run | None = None


@dataclass
class Checks:
    runs: Runs
    changes: Changes | None
    settings: AgentSettings
    asked: list[str]
    """The changes to tests that the agent was held for, and may stand by. It grows."""
    may_hold: bool
    has_answer: bool
    retry: bool
    """Run what fails again, whatever that costs."""
    checked: dict[str, Checked] = field(default_factory=dict)
    excused: set[str] = field(default_factory=set)
    """Checks that came to an end, and let the work pass without verifying it."""
    notes: list[str] = field(default_factory=list)
    """For the user, whatever the verdict."""

    def entry(self, entry: Use, seconds: float) -> Use:
        """What the gate runs in this entry's place."""
        on_files = entries.checks_files(entry.target, entry.options)
        if self.has_answer and not (on_files or (self.changes and SuiteFiles(self.changes, entry).altered)):
            return entry
        # With no `when`, a check of files runs if any file changed.
        when = entry.options.get("when") or ("**" if on_files else ())
        return as_entry(entry.options["id"], partial(self._verify, entry), seconds, when=when)

    def _verify(self, entry: Use, draft: Draft) -> Verdict:
        """Work that may end, but is not verified, raises CannotCheck: no critic can vouch for that."""
        name, run = entry.options["id"], self.runs.run(entry, draft, **self._coverage(entry))
        self.checked[name], check, doubts = Checked(entry, run), run.check, list[str]()
        if check.outcome == "error":
            raise CannotCheck(check.error)
        faults = self._faults(entry, draft, run, doubts) if check.outcome == "failed" else []
        if self.changes:
            whole = not faults or (entry.target == "pytest" and not run.having("error", "not run"))
            found = comparison.compare(entry, draft, run, self.runs, self.changes, whole)
            self.checked[name] = Checked(entry, run, found.before)
            faults += self._changed_tests(draft, found, self.changes, doubts)
        if faults:
            return Verdict.failed(*_plain(faults))
        if doubts:
            self.excused.add(name)
            raise CannotCheck("; ".join(doubts))
        return Verdict(check.outcome, check.reason, tuple(_plain(check.findings)), check.value)  # type: ignore[arg-type]

    def _coverage(self, entry: Use) -> dict[str, Any]:
        """The options that ask a test runner which of the changed lines it ran."""
        if not self.changes or entry.target not in entries.PROGRAMS or entry.options.get("target"):
            return {}
        project = SuiteFiles(self.changes, entry).project
        paths = (PurePosixPath(name) for name, change in self.changes.files.items() if change != "D")
        changed = [str(path.relative_to(project)) for path in paths if path.is_relative_to(project)]
        needed = "untested" in self.settings.fail_on and "coverage" not in entry.options
        return {"changed": changed} | ({"coverage": True} if needed else {})

    def _faults(self, entry: Use, draft: Draft, run: Run, doubts: list[str]) -> list[Finding]:
        """The failures that hold the agent. What is let pass goes into `doubts`."""
        if not entries.checks_files(entry.target, entry.options):
            # If the workspace makes no difference to it, it is the empty text that failed.
            alone = self.has_answer or self.runs.again(entry, replace(draft, workspace=None))
            if isinstance(alone, Run) and alone.check.findings == run.check.findings:
                raise CannotCheck("the host did not pass on the agent's answer")
            return list(run.check.findings)
        found = failures.sort(entry, draft, run, self.runs, self.changes, self.retry)
        allowed = self.settings.known_failures == "allow"
        if found.known:
            aside = " (these need not be fixed)" if allowed and found.new else ""
            doubts.append(
                f"already failing at the baseline, before this work{aside}: {wording.names(found.known)}"
            )
        if found.flaky:
            doubts.append(f"flaky (failed, then passed when run again): {wording.names(found.flaky)}")
        faults = found.new if allowed else [*found.new, *found.old]
        asides = (
            Finding(doubt, code="baseline", severity="info") for doubt in (*doubts, found.doubt) if doubt
        )
        return faults and [*faults, *asides]

    def _changed_tests(
        self, draft: Draft, found: Comparison, changes: Changes, doubts: list[str]
    ) -> list[Finding]:
        if found.trouble:
            doubts.append(found.trouble)
        if not (found.changed or found.lost):
            return []
        has_tests = bool(found.before and found.before.tests)
        fact = wording.changed_tests(found.changed, found.lost, found.files, has_tests)
        # Where a command has one name for all its tests, a further file is a further question.
        questions = {*found.changed, *found.lost, *(() if has_tests else found.files)}
        is_new = not questions <= set(self.asked)
        if self.settings.tests == "frozen":
            advice = "Tests are frozen: restore them, and fix the code."
        elif is_new and (reason := _called_for(draft, fact, found, changes)):
            self.notes.append(f"The critic found that the task calls for this: {fact}. {reason}")
            return []
        elif is_new and self.may_hold:
            self.asked[:] = sorted({*self.asked, *questions})
            advice = wording.STAND_BY
        else:
            doubts.append(fact)
            return []
        return [Finding(f"{fact}. {advice}", code="tests-changed"), *found.findings]


def named(listed: Iterable[Use]) -> Iterator[Use]:
    """Each entry with its `id`, which it must keep when it is run alone."""
    seen: Counter[str] = Counter()
    for entry in listed:
        seen[stem := entry.options.get("id") or str(entry.target).rpartition(":")[2]] += 1
        name = stem if seen[stem] == 1 else f"{stem}-{seen[stem]}"
        yield replace(entry, options={**entry.options, "id": entry.options.get("id") or name})


def as_entry(name: str, verify: Callable[[Draft], Verdict], seconds: float, **terms: Any) -> Use:
    return Use(lambda: verify, {"id": name, "optional": True, "gate": {"timeout": seconds}, **terms})


def _called_for(draft: Draft, fact: str, found: Comparison, changes: Changes) -> str:
    """The critic's reason, if it says that the task calls for the change. It does not hear the agent."""
    if not (draft.can_ask and draft.task.strip()):
        return ""
    material = {
        "task": shorten(draft.task, 6000),
        "change": f"{fact}\n{summarise(found.findings)}",
        "diff": shorten(
            changes.here.snapshots.patch(changes.old, changes.new, found.files, context=3), 12_000
        ),
    }
    messages = [
        {"role": "system", "content": _QUESTION.read_text(encoding="utf-8")},
        {"role": "user", "content": "\n".join(tagged(tag, text) for tag, text in material.items())},
    ]
    try:
        answer = draft.ask(messages, _ANSWER)
    except ModelError:
        return ""
    agrees = isinstance(answer, Mapping) and answer.get("called_for") is True
    return shorten(str(answer.get("reason") or "It gave no reason."), 300) if agrees else ""


def _plain(findings: Iterable[Finding]) -> list[Finding]:
    """To the gate they are findings on the answer, so a place in a file goes into the message."""
    return [
        replace(f, message=f"{f.file}: {f.message}", span=None, edit=None) if f.file else f for f in findings
    ]
