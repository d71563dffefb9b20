"""The runs that make up one verdict: the last failures, then all the tests, then the hidden ones."""

import os
from collections import Counter
from pathlib import Path
from typing import Any

from lastlook import CannotCheck, Draft, Finding, Verdict
from lastlook_verifiers._project import blame, findings
from lastlook_verifiers._project.code import Code, find_code
from lastlook_verifiers._project.command import Command
from lastlook_verifiers._project.excerpts import tally
from lastlook_verifiers._project.folders import workspace_folder
from lastlook_verifiers._project.pool import Pool
from lastlook_verifiers._project.record import BAD, Record
from lastlook_verifiers.pytest import _interpreter
from lastlook_verifiers.pytest._plan import Plan
from lastlook_verifiers.pytest._runner import Runner
from lastlook_verifiers.sandbox import Sandbox

# Below this, a run of the last failures alone saves little, and its feedback says less.
_SLOW_SECONDS = 1.0


class Suite:
    def __init__(self, plan: Plan, sandbox: Sandbox) -> None:
        self._plan, self._sandbox = plan, sandbox
        self._runners = Pool(self._runner)
        self._last: tuple[str, Record] | None = None
        """The task of the last draft, and its run of all the tests."""

    def verify(self, draft: Draft) -> Verdict:
        plan = self._plan
        code = find_code(draft, plan.targets, plan.project) if plan.targets else Code(draft, {})
        if isinstance(code, Verdict):
            return code
        source = plan.project if plan.targets else workspace_folder(draft, plan.project)
        if self._sandbox.kind == "none" and not plan.targets and not plan.hidden:
            return self._own_command(source).verify(draft)
        # A workspace's runner is not kept: the agent may have made a virtual environment by the next check.
        with self._runners.borrow(source, keep=bool(plan.targets)) as runner:
            return self._judge(runner, code)

    def close(self) -> None:
        self._sandbox.close()
        self._runners.close()

    def _own_command(self, source: Path) -> Command:
        """An agent's workspace is tested as its developers test it. We only listen."""
        plan = self._plan
        python = _interpreter.for_workspace(plan.python, [source, plan.project])
        path = os.pathsep.join([str(Path(python).parent), os.environ.get("PATH", os.defpath)])
        return Command(
            # Laying out a traceback costs more than most tests do, and the probe records its own.
            args=[python, "-m", "pytest", "--tb=no", "--continue-on-collection-errors", *plan.args],
            name="pytest",
            project=plan.project,
            sandbox=self._sandbox,
            env={"PATH": path, **plan.env},
            select=plan.select,
            changed=plan.changed,
            coverage=plan.coverage,
            needs_tests=True,
        )

    def _judge(self, runner: Runner, code: Code) -> Verdict:
        plan = self._plan
        record = self._failing_again(runner, code) or runner.run(code, plan.select)
        self._last = code.draft.task, record
        blame.raise_if_environment(record, runner.setting)
        value: dict[str, Any] = record.value() | ({"files": code.files} if plan.targets else {})
        if found := findings.of(record, code):
            return Verdict.failed(*found, value=value)

        records = [record]
        if plan.hidden:
            # In a run of their own, so that no process that has seen them writes any feedback.
            records.append(secret := runner.run(code, plan.hidden.tests(), plan.hidden.read()))
            blame.raise_if_environment(secret, runner.setting, hidden=True)
            value["hidden"] = dict(Counter(secret.tests.values()))
            if secret.finished and not secret.outcomes and not any("::" in test for test in secret.tests):
                raise CannotCheck(f"pytest found no hidden tests in {', '.join(plan.hidden.places)}")
            if findings.of(secret, code):
                return Verdict.failed(*findings.of_hidden(secret, code), value=value)
        return self._conclude(records, code, value)

    def _conclude(self, records: list[Record], code: Code, value: dict[str, Any]) -> Verdict:
        """Nothing failed. That is a pass only if something was tested."""
        outcomes = [outcome for record in records for outcome in record.tests.values()]
        if "passed" not in outcomes and "xpassed" not in outcomes:
            reason = "every test was skipped or expected to fail" if outcomes else "pytest found no tests"
            if self._plan.targets:
                raise CannotCheck(f"{reason} in {self._plan.project}")
            return Verdict.failed(Finding(f"{reason}, so nothing was checked", code="no-tests"), value=value)
        unread = [name for name in code.files if not any(name in record.opened for record in records)]
        if unread and len(unread) == len(code.files):
            raise CannotCheck(f"the tests pass, but never load {' or '.join(unread)}; check `target`")
        if unread:
            return Verdict.unsure(f"the tests pass, but never load {' or '.join(unread)}")
        if code.doubt:
            return Verdict.unsure(code.doubt.message, span=code.doubt.span)
        hidden = f" ({len(records[1].tests):,} hidden)" if self._plan.hidden else ""
        return Verdict.passed(tally(outcomes) + hidden, value=value)

    def _failing_again(self, runner: Runner, code: Code) -> Record | None:
        """A run of the last draft's failures, if this draft fails there too."""
        task, last = self._last or ("", None)
        if not (last and self._plan.targets and task == code.draft.task and last.seconds > _SLOW_SECONDS):
            return None
        if not 0 < len(first := _up_to_failures(last.tests)) < len(last.tests):
            return None
        record = runner.run(code, first)
        if not record.faults and not record.timed_out:
            return None
        record.expected, record.seconds = list(last.tests), last.seconds
        return record

    def _runner(self, source: Path) -> Runner:
        return Runner(self._plan, self._sandbox, source, self._interpreter(source))

    def _interpreter(self, source: Path) -> _interpreter.Interpreter:
        plan, kind = self._plan, self._sandbox.kind
        if kind == "docker":
            return _interpreter.in_image(plan.python)
        # Finding out about an interpreter runs it, so a sandboxed workspace may not supply its own.
        folders = [source, plan.project] if kind == "none" else [plan.project]
        return _interpreter.for_copy(plan.python, folders)


def _up_to_failures(tests: dict[str, str]) -> list[str]:
    """The failures, and the tests before them in their files, on which they may depend."""
    files, kept = set(), []
    for test, outcome in reversed(tests.items()):
        file = test.partition("::")[0]
        if outcome in BAD and outcome != "not run":
            files.add(file)
        if file in files:
            kept.append(test)
    return kept
