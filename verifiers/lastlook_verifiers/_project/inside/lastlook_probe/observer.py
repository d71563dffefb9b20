"""The plugin in each process that runs tests, be it pytest's or an xdist worker. PYTEST_DONT_REWRITE

Its hooks are of the older style, which every pytest that a project may have understands.
"""

from __future__ import annotations

import atexit
import json
import os
import sys
from collections.abc import Generator
from typing import Any

import pytest

from . import SETTINGS, startup
from .authors import Authors
from .faults import FAULT, describe
from .journal import Journal
from .recorder import OBSERVER, Recorder
from .selection import Selection


def pytest_addoption(pluginmanager: Any) -> None:
    # The first hook to be called, before any conftest is loaded.
    if SETTINGS not in os.environ:
        return
    settings = json.loads(os.environ[SETTINGS])
    observer = Observer(settings)
    pluginmanager.register(observer, OBSERVER)
    if "reports" not in settings:  # a copy of the project, which `session` records
        from . import witness

        witness.attach(pluginmanager, observer, settings)
    elif not settings.get("is_worker"):
        journal = Journal(f"{settings['reports']}/{os.getpid()}.pytest")
        journal.write("ready")
        atexit.register(journal.finish)
        pluginmanager.register(Recorder(journal, observer.authors))


class Observer:
    def __init__(self, settings: dict[str, Any]) -> None:
        self.authors = Authors(settings)
        self.lost: list[str] = []
        """The tests that should have been collected, and were not."""
        self._settings, self._environment = settings, startup.withdraw()
        self._uncollected: set[str] = set()
        # Cached bytecode is dated to the second, so ours could stand in for an edit made just after this run.
        sys.dont_write_bytecode = True

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_cmdline_main(self, config: Any) -> Generator[None, Any, None]:
        config._inicache["cache_dir"] = self._settings["cache"]  # or `--lf` would run only some tests
        yield

    @pytest.hookimpl(tryfirst=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        self._selection = Selection(config, self.authors.folder, self._settings["select"])

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_setupnodes(self) -> None:
        os.environ.update({**self._environment, SETTINGS: json.dumps({**self._settings, "is_worker": True})})

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, None]:
        made = yield
        if not made.excinfo and not (report := made.get_result()).passed:
            self._uncollected.add(str(collector.nodeid))
            if report.failed:
                self.annotate(report, getattr(getattr(report, "call", None), "excinfo", None), importing=True)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        if self._settings["select"]:
            items[:] = [item for item in items if self._selection.holds(item.nodeid)]
            self.lost = [test for test in self.lost if self._selection.holds(test)]
            self.lost += self._selection.missing([str(item.nodeid) for item in items], self._uncollected)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: Any) -> Generator[None, Any, None]:
        made = yield
        if not made.excinfo and made.get_result().failed:
            self.annotate(made.get_result(), call.excinfo)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None, Any, None]:
        if hasattr(session.config, "workeroutput"):
            session.config.workeroutput[OBSERVER] = self.testimony()
        yield

    def testimony(self) -> dict[str, Any]:
        return {"lost": self.lost, **self.authors.seen()}

    def annotate(self, report: Any, raised: Any, **more: bool) -> None:
        fault = describe(raised.value, self.authors) if raised else {"error": report.longreprtext[-2000:]}
        setattr(report, FAULT, {**fault, **more})
