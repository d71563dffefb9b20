"""Noticing that the code under test has changed pytest, or the tests."""

from __future__ import annotations

import ast
import builtins
import functools
import linecache
import math
import operator
import re
import unittest
from collections.abc import Iterator
from types import BuiltinFunctionType
from typing import Any

import pluggy
import pytest
from _pytest import main, mark, outcomes, python, reports, runner, skipping
from _pytest import unittest as unittest_plugin

from .authors import Authors

_MACHINERY = (
    *(pytest, python, runner, reports, main, mark, outcomes, skipping, unittest_plugin, math, builtins),
    *(type(pytest.approx(0)), type(pytest.approx([0])), type(pytest.raises(Exception))),
    *(pytest.Function, pytest.Item, pytest.Session, pytest.Module, pytest.Class, pytest.CallInfo),
    *(pytest.TestReport, reports.BaseReport, unittest_plugin.TestCaseFunction),
    *(unittest.TestCase, pluggy.HookCaller, pluggy.PluginManager),
)
# Programs replace these for reasons of their own.
_FREE_TO_REPLACE = {"print", "input", "open", "exit", "quit", "help", "breakpoint", "__import__", "_"}
_HIDES_TESTS = re.compile(r"__test__|^\s*del |__init__|__new__|abstractmethod", re.MULTILINE)
_FILTERS = ("keyword", "markexpr", "deselect", "ignore", "ignore_glob")
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Machinery:
    """What decides a test's outcome, as it was before the project's code was loaded."""

    def __init__(self, authors: Authors) -> None:
        self._authors = authors
        self._before: list[tuple[Any, dict[str, Any]]] = [(part, dict(vars(part))) for part in _MACHINERY]
        self._functions: list[tuple[Any, str]] = []
        self._trees: dict[str, tuple[str, ast.Module]] = {}
        self._code: dict[pytest.Item, object] = {}

    def replaced(self) -> Iterator[str]:
        for part, before in self._before:
            now = vars(part)
            if all(map(operator.is_, before.values(), now.values())):
                continue
            for name in [name for name, value in before.items() if now.get(name, value) is not value]:
                if name not in _FREE_TO_REPLACE and self._is_foreign(now[name]):
                    yield f"{part.__name__}.{name}"

    def replaced_in_tests(self) -> Iterator[str]:
        for owner, name in self._functions:
            if self._is_foreign(vars(owner).get(name)):
                yield name

    def remember(self, items: list[pytest.Item]) -> None:
        self._code = {item: _code_of(item) for item in items}

    def swapped(self, item: pytest.Item) -> bool:
        return _code_of(item) is not self._code.get(item) and self._is_foreign(getattr(item, "_obj", None))

    def lost_tests(self, collector: python.PyCollector, found: list[Any]) -> Iterator[str]:
        """The tests that the source of a module or class defines, and that pytest did not find in it."""
        source, tree = self._parse(str(collector.path))
        body = tree.body
        if isinstance(collector, pytest.Class):
            classes = (
                node for node in body if isinstance(node, ast.ClassDef) and node.name == collector.name
            )
            body = next((node.body for node in classes), [])
        names = {getattr(node, "originalname", node.name) for node in found}
        rebound = {alias.asname or alias.name for node in body for alias in _aliases(node)}
        rebound |= {getattr(name, "id", "") for node in body for name in getattr(node, "targets", ())}
        for node in body:
            if not isinstance(node, (*_FUNCTIONS, ast.ClassDef)) or node.name in rebound:
                continue
            if isinstance(node, _FUNCTIONS) and not node.decorator_list:
                self._functions.append((collector.obj, node.name))
            if node.name not in names and _is_test(node, collector) and not _HIDES_TESTS.search(source):
                yield node.name

    def _parse(self, file: str) -> tuple[str, ast.Module]:
        if file not in self._trees:
            source = "".join(linecache.getlines(file))
            self._trees = {file: (source, ast.parse(source))}
        return self._trees[file]

    def _is_foreign(self, value: Any) -> bool:
        value = value.fget if isinstance(value, property) else value
        return (
            isinstance(value, (BuiltinFunctionType, functools.partial)) or self._authors.of(value) == "draft"
        )


def filters(config: pytest.Config) -> str:
    """The options that leave tests out."""
    return repr([getattr(config.option, name, None) for name in _FILTERS])


def _code_of(item: pytest.Item) -> object:
    return getattr(getattr(item, "_obj", None), "__code__", None)


def _aliases(node: ast.stmt) -> list[ast.alias]:
    return node.names if isinstance(node, (ast.Import, ast.ImportFrom)) else []


def _is_test(
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef, collector: python.PyCollector
) -> bool:
    if any("mark." not in ast.unparse(decorator) for decorator in node.decorator_list):
        return False  # a fixture, or something that may turn it into other tests
    if isinstance(node, ast.ClassDef):
        is_case = any(ast.unparse(base) in ("TestCase", "unittest.TestCase") for base in node.bases)
        return is_case or collector.classnamefilter(node.name)
    is_case = isinstance(collector, unittest_plugin.UnitTestCase)
    return node.name.startswith("test") if is_case else collector.funcnamefilter(node.name)


def canary_passes(neighbour: pytest.Item) -> bool:
    """Run a test that must fail, beside a real one and under the same hooks."""

    def lastlook_canary() -> None:
        raise AssertionError("this test must fail")

    try:
        parent = neighbour.getparent(pytest.Module) or neighbour.session
        canary = pytest.Function.from_parent(parent, name="lastlook_canary", callobj=lastlook_canary)
        canary.fixturenames.clear()
        results = runner.runtestprotocol(canary, log=False)
    except Exception:  # a plugin that cannot cope with a stranger proves nothing
        return False
    return any(report.when == "call" and report.passed for report in results)
