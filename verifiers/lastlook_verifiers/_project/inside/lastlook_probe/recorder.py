"""The plugin that writes down what pytest reports, as it happens."""

from __future__ import annotations

from collections.abc import Generator
from typing import Any

import pytest

from .authors import Authors
from .faults import FAULT, describe
from .journal import Journal

OBSERVER = "lastlook-observer"


class Recorder:
    def __init__(self, journal: Journal, authors: Authors) -> None:
        self.record, self._authors = journal.write, authors
        self._observer: Any = None

    def stopped(self, error: BaseException, importing: bool = False) -> None:
        # With no observer yet, pytest was still loading its plugins.
        fault = describe(error, self._observer.authors if self._observer else self._authors)
        self.record("stopped", fault={**fault, "importing": importing or not self._observer})

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(self, early_config: pytest.Config) -> Generator[None, Any, None]:
        self._observer = early_config.pluginmanager.get_plugin(OBSERVER)
        self.record("root", folder=self._authors.name(str(early_config.rootpath)))
        loaded = yield
        if loaded.excinfo and not isinstance(loaded.excinfo[1], pytest.UsageError):
            self.stopped(loaded.excinfo[1], importing=True)

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if isinstance(collector, pytest.File):
            self.record("importing", test=str(collector.nodeid))

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self._report(report, "error" if report.failed else "skipped")

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.record("expected", tests=[str(item.nodeid) for item in session.items])

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self.record("expected", tests=list(ids))

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.record("started", test=str(nodeid))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed or (report.passed and getattr(report, FAULT, None)):  # a hook turned it
            self._report(report, "failed" if report.when == "call" else "error")
        elif hasattr(report, "context"):
            return  # a subtest speaks for its test only when it fails
        elif hasattr(report, "wasxfail"):
            self._report(report, "xfailed" if report.skipped else "xpassed")
        elif str(report.outcome) in ("skipped", "rerun") or (report.passed and report.when == "call"):
            self._report(report, report.outcome)
        if report.when == "teardown":
            self.record("ended", test=str(report.nodeid))

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        if not isinstance(excinfo.value, pytest.Session.Interrupted):
            self.stopped(excinfo.value)

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.stopped(excinfo.value)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        if testimony := getattr(node, "workeroutput", {}).get(OBSERVER):
            self.record("testimony", **testimony)

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self) -> None:
        if self._observer:
            self.record("testimony", **self._observer.testimony())
        self.record("finished")

    def _report(self, report: pytest.TestReport | pytest.CollectReport, outcome: str) -> None:
        fault = getattr(report, FAULT, None)
        if fault is None and report.failed:
            fault = {"error": report.longreprtext[-2000:] or "failed"}
        self.record("outcome", test=str(report.nodeid), outcome=outcome, fault=fault)
