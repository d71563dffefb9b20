"""Recording unittest's text runner, which Django's `test` and most `runtests.py` scripts use too."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

_OUTCOMES = {
    "addSuccess": "passed",
    "addFailure": "failed",
    "addError": "error",
    "addSkip": "skipped",
    "addExpectedFailure": "xfailed",
    "addUnexpectedSuccess": "failed",
}


def attach() -> None:
    runner = import_module("unittest.runner").TextTestRunner
    run = runner.run

    def run_and_record(self: Any, suite: Any) -> Any:
        if "lastlook_probe.observer" in sys.modules:
            return run(self, suite)
        runner.run = run  # a runner that the tests themselves start is theirs
        recorder, make = _Recorder(), self._makeResult
        self._makeResult = lambda: recorder.watch(make())
        try:
            return run(self, recorder.narrowed(suite))
        finally:
            runner.run, self._makeResult = run_and_record, make
            recorder.journal.finish()

    runner.run = run_and_record


class _Recorder:
    def __init__(self) -> None:
        from . import authors, faults, journal, startup

        startup.withdraw()
        self._select = set(startup.settings["select"])
        self._authors, self._describe = authors.Authors(startup.settings), faults.describe
        name = f"{os.getpid()}-{len(os.listdir(startup.settings['reports']))}.unittest"  # noqa: PTH208
        self.journal = journal.Journal(f"{startup.settings['reports']}/{name}")
        self.journal.write("ready")

    def narrowed(self, suite: Any) -> Any:
        if self._select and hasattr(suite, "_tests"):
            kept = (test for test in suite._tests if hasattr(test, "_tests") or self._is_chosen(test))
            suite._tests = [self.narrowed(test) for test in kept]
        return suite

    def watch(self, result: Any) -> Any:
        for name in (*_OUTCOMES, "addSubTest", "startTest", "stopTest"):
            setattr(result, name, partial(self._hear, name, getattr(result, name)))
        return result

    def _is_chosen(self, test: Any) -> bool:
        return not hasattr(test, "id") or test.id() in self._select or self._file(test) in self._select

    def _hear(self, name: str, method: Callable[..., Any], test: Any, *details: Any) -> Any:
        try:
            self._note(name, getattr(test, "test_case", test), details[-1] if details else None)
        except Exception as error:
            self.journal.write("stopped", fault={"error": repr(error), "ours": True})
        return method(test, *details)

    def _note(self, name: str, test: Any, raised: Any) -> None:
        if name in ("startTest", "stopTest"):
            self.journal.write("started" if name == "startTest" else "ended", test=test.id())
        elif outcome := _OUTCOMES.get(name, "failed" if raised else None):
            fault: dict[str, Any] | None = None
            if outcome in ("failed", "error"):
                fault = (
                    self._describe(raised[1], self._authors) if raised else {"error": "unexpected success"}
                )
                fault["importing"] = type(test).__name__ == "_FailedTest"
            self.journal.write("outcome", test=test.id(), outcome=outcome, fault=fault, file=self._file(test))

    def _file(self, test: Any) -> str | None:
        file = getattr(sys.modules.get(type(test).__module__), "__file__", None)
        return self._authors.name(file) if file and self._authors.is_own(file) else None
