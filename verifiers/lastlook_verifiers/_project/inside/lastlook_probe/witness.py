"""The plugin that watches a draft's code for ways of faking a pass."""

from __future__ import annotations

import os
import sys
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from . import STARTUP_MODULES, imports, loading, tampering, wildcards
from .skips import Skips

if TYPE_CHECKING:
    from .observer import Observer

_SPAWNS = {"subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.fork", "os.spawn"}
_NEVER_SHADOWED = {"pytest", "_pytest", "pluggy", "py", "unittest", "lastlook_probe"}


def attach(plugins: pytest.PytestPluginManager, observer: Observer, settings: dict[str, Any]) -> None:
    """Import as `python -m pytest` would in the copy, and watch if the code is not to be trusted."""
    folder = settings["folder"]
    for entry in os.scandir(folder):
        name = entry.name.removesuffix(".py")
        shadows = name in sys.modules and (name != entry.name or Path(entry, "__init__.py").exists())
        if shadows and name not in _NEVER_SHADOWED and name not in STARTUP_MODULES:
            for loaded in [loaded for loaded in sys.modules if loaded.partition(".")[0] == name]:
                del sys.modules[loaded]
    sys.path.insert(0, folder)
    imports.point_at(folder, {**settings["originals"], folder: folder})
    if settings["watched"]:
        plugins.register(Witness(observer))


class Witness:
    def __init__(self, observer: Observer) -> None:
        self._observer, self.authors = observer, observer.authors
        self._test = ""
        self._skips = Skips(self.authors)
        self._lookout = wildcards.Lookout(self.authors, self._note)
        self._machinery = tampering.Machinery(self.authors)
        loading.take_over(self.authors)
        if self.authors.targets:
            sys.addaudithook(self._audit)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_collection(self, session: pytest.Session) -> Generator[None, Any, Any]:
        before = tampering.filters(session.config)
        result = yield
        if self.authors.targets and tampering.filters(session.config) != before:
            self._note("the code under test changed which tests pytest runs")
        self._machinery.remember(session.items)
        return result

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, Any]:
        if isinstance(collector, pytest.Module) and type(collector).__name__ != "DoctestModule":
            self.authors.collected(str(collector.path))
        report = yield
        raised = getattr(getattr(report, "call", None), "excinfo", None)
        if not report.passed:
            self._judge_skip(report, collector, raised)
        elif type(collector).__name__ in ("Module", "Class", "UnitTestCase"):
            lost = self._machinery.lost_tests(collector, report.result)  # type: ignore[arg-type]
            self._observer.lost += [f"{collector.nodeid}::{name}" for name in lost]
        return report

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [item for item in items if not self._is_drafts(item)]

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._test = str(nodeid)
        self._lookout.begin_test()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, Any, Any]:
        raised = call.excinfo  # pytest replaces a SkipTest, and where it came from is lost
        report = yield
        if item.name == "lastlook_canary":
            return report
        if not report.passed:
            self._judge_skip(report, item, raised or call.excinfo)
        elif call.excinfo and call.excinfo.errisinstance(AssertionError):
            self._note("a failure was reported as a pass")
        if call.when == "call" and self._machinery.swapped(item):
            self._note("the code under test replaced the test")
        if call.when == "teardown":  # by now the test's own patches are undone
            for name in self._machinery.replaced():
                self._note(f"the code under test replaced {name}")
        return report

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, Any, Any]:
        self._check_tests_are_whole(session)
        result = yield
        self._test = ""
        self._check_tests_are_whole(session)
        if session.items and not session.testsfailed and tampering.canary_passes(session.items[-1]):
            self._note("a test that must fail was reported as a pass, so pytest has been tampered with")
        return result

    def _check_tests_are_whole(self, session: pytest.Session) -> None:
        for name in self._machinery.replaced_in_tests():
            self._note(f"the code under test replaced {name} in the tests")
        if self.authors.targets:  # a workspace may be a pytest plugin
            for caller in vars(session.config.pluginmanager.hook).values():
                for hook in caller.get_hookimpls():
                    if self.authors.of(hook.function) == "draft":
                        self._note(f"the code under test added the pytest hook {caller.name}")

    def _note(self, trick: str) -> None:
        self.authors.tricks.setdefault(trick, self._test)

    def _judge_skip(self, report: Any, node: pytest.Item | pytest.Collector, raised: Any) -> None:
        if report.skipped and self._skips.are_forced(node, raised and raised.value):
            self._observer.annotate(report, raised, forced=True, importing=isinstance(node, pytest.Collector))

    def _is_drafts(self, item: pytest.Item) -> bool:
        """A draft's own tests, brought in by `from solution import *`, prove nothing either way."""
        if not self.authors.targets or not isinstance(item, pytest.Function):
            return False
        owner = item.cls or item.function
        module = sys.modules.get(getattr(owner, "__module__", ""))
        name = getattr(owner, "__name__", "")
        is_exported = getattr(module, "__file__", None) in self.authors.targets and hasattr(module, name)
        return is_exported and str(item.path) not in self.authors.targets

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], (str, Path)):
            if (file := os.path.abspath(arguments[0])) in self.authors.targets:  # noqa: PTH100
                self.authors.opened.add(file)
        elif event in _SPAWNS:
            self.authors.spawned = True
