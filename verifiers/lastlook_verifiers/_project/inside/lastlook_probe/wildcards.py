"""Catching a value that is equal to everything, by looking at each value that the tests compare."""

from __future__ import annotations

import ast
import builtins
import re
import sys
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import Any

from .authors import Authors

_LOOK = "@lastlook"  # no source text can spell this name
_PLAIN = frozenset({int, float, str, bytes, bool, complex, type(None), type})
_MOCKS = ("unittest.mock", "mock.mock")
_CONTAINERS = (list, tuple, set, frozenset)
_MEANT_AS_ONE = re.compile(r"(?i:^_?any|wild|match|always|ignore|whatever)|^Is[A-Z]")
# Bounds on the work, so that a test with a million comparisons is not slowed.
_VALUES_A_TEST, _MEMBERS_A_VALUE, _PROBES_A_TYPE = 5000, 50, 20
_STRANGERS = (
    (object(), object()),
    (738_104_659_213, -591_837_264_007),
    (0.738104659213e40, -0.591837264007e40),
    ("lastlook: 738104", "591837 is another"),
)


def watch(tree: ast.AST) -> None:
    """Pass each compared value through the lookout. Do it after pytest's rewriting, to keep its messages."""
    waiting: list[Any] = [tree]
    while waiting:
        node = waiting.pop()
        kind = type(node)
        if kind is ast.Assign and getattr(node.targets[0], "id", "").startswith("@py_format"):
            continue
        waiting += ast.iter_child_nodes(node)
        if kind is ast.Compare and not isinstance(node.ops[0], (ast.Is, ast.IsNot)):
            node.left, *node.comparators = map(_watched, [node.left, *node.comparators])
        elif kind is ast.Call and getattr(node.func, "attr", getattr(node.func, "id", "")).startswith(
            "assert"
        ):
            node.args = list(map(_watched, node.args))


def _watched(value: ast.expr) -> ast.expr:
    if isinstance(value, (ast.Constant, ast.Starred)):
        return value
    name = ast.copy_location(ast.Name(_LOOK, ast.Load()), value)
    return ast.copy_location(ast.Call(name, [value], []), value)


class Lookout:
    def __init__(self, authors: Authors, alarm: Callable[[str], None]) -> None:
        self._authors = authors
        self._alarm = alarm
        self._suspect: dict[type, bool] = {}
        self.begin_test()
        setattr(builtins, _LOOK, self._look)

    def begin_test(self) -> None:
        self._budget = _VALUES_A_TEST
        self._probes: Counter[type] = Counter()

    def _look(self, compared: Any) -> Any:
        waiting = [compared]
        while waiting and self._budget > 0:
            value = waiting.pop()
            kind = type(value)
            if kind in _PLAIN:
                continue
            self._budget -= 1
            if kind is dict:
                waiting += islice(value.values(), _MEMBERS_A_VALUE)
            elif kind in _CONTAINERS or (issubclass(kind, tuple) and kind.__eq__ is tuple.__eq__):
                waiting += islice(value, _MEMBERS_A_VALUE)
            elif self._is_suspect(kind) and self._probes[kind] < _PROBES_A_TYPE:
                self._probes[kind] += 1
                if not _equals_anything(value):
                    waiting += islice(_attributes(value), _MEMBERS_A_VALUE)
                elif not self._is_meant(value, sys._getframe(1).f_globals):
                    self._alarm(f"a value of type {kind.__name__} claims to be equal to anything")
        return compared

    def _is_suspect(self, kind: type) -> bool:
        if kind not in self._suspect:
            if kind.__module__ in _MOCKS or kind.__name__.startswith("Approx"):
                # A library's wildcard is the draft's if the draft names it.
                name = "approx" if kind.__name__.startswith("Approx") else kind.__name__.lstrip("_")
                used = re.compile(rf"\b{re.escape(name)}\b").search
                ours = bool(self._authors.targets) or not used(self._authors.source("project"))
                self._suspect[kind] = ours and bool(used(self._authors.source("draft")))
            else:
                is_generated = (
                    getattr(getattr(kind.__eq__, "__code__", None), "co_filename", "") == "<string>"
                )
                authors = (self._authors.of(kind), self._authors.of(kind.__eq__))
                # A dataclass has a generated __eq__ too, but an owner who can be trusted.
                self._suspect[kind] = "draft" in authors or (
                    is_generated and "__dataclass_fields__" not in dir(kind) and bool(self._authors.targets)
                )
        return self._suspect[kind]

    def _is_meant(self, value: Any, test_globals: dict[str, Any]) -> bool:
        """Whether the tests ask for a wildcard by name, as they do where a matcher is what they test."""
        if type(value).__module__ in _MOCKS:
            return False
        names = [type(value).__name__, *(name for name, bound in test_globals.items() if bound is value)]
        source = self._authors.source("project")
        return any(
            _MEANT_AS_ONE.search(name) and re.search(rf"\b{re.escape(name)}\b", source) for name in names
        )


def _attributes(value: Any) -> Any:
    try:
        return object.__getattribute__(value, "__dict__").values()
    except AttributeError:
        return ()


def _equals_anything(value: Any) -> bool:
    pairs: list[tuple[Any, Any]] = list(_STRANGERS)
    for container in _CONTAINERS:
        if issubclass(type(value), container):
            pairs.append((container([object()]), container([object(), object()])))
    for one, other in pairs:
        try:
            answers = (value == one, value == other)
        except Exception:
            continue
        # A query builder or an array answers with an object, which is no claim of equality.
        if all(type(answer) in _PLAIN and answer for answer in answers):
            return True
    return False
