"""What reading JSON or YAML gives: a value with the place of each part, or the reason why there is none."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

from lastlook import Draft, Finding

Span = tuple[int, int]
Steps = tuple[str | int, ...]

MAX_DEPTH = 100
TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"


class Refused(Exception):
    """Its arguments are the problem and its span."""


@dataclass(slots=True)
class Node:
    value: Any
    span: Span
    children: Mapping[str | int, tuple["Node", "Node"]] = field(default_factory=dict)
    """Each with its key. An item of a list stands for its own key."""
    tag: str = ""

    @classmethod
    def holding(
        cls, children: Mapping[str | int, tuple["Node", "Node"]], is_list: bool, span: Span
    ) -> "Node":
        values = {step: child.value for step, (_, child) in children.items()}
        return cls(list(values.values()) if is_list else values, span, children)


@dataclass(frozen=True)
class Broken:
    """Text that is meant as JSON or YAML and is not. `problem` says why, and `at` where."""

    problem: str
    span: Span
    at: Span
    syntax: str = "JSON"

    def finding(self, draft: Draft) -> Finding:
        line = draft.line_at(self.at[0])
        column = self.at[0] - draft.line_span(line)[0] + 1
        message = f"line {line}, column {column}: the {self.syntax} is not valid: {self.problem}"
        return Finding(message, code=f"invalid-{self.syntax.lower()}", span=self.at)


@dataclass(frozen=True)
class Data:
    """A valid value. Whole numbers are `int`; those with a point or an exponent are `Decimal`."""

    value: Any
    span: Span
    _tree: Callable[[], Node] = field(repr=False)
    _json: str = field(default="", repr=False)

    @cached_property
    def root(self) -> Node:
        return self._tree()

    @cached_property
    def source(self) -> str:
        """The value as JSON: its own text, if it was written so."""
        return self._json or "".join(pieces(self.value))

    def span_of(self, path: Sequence[str | int]) -> Span:
        """Where the value at this path is (with its quotes), or its nearest ancestor that exists."""
        return self._member(path)[1].span

    def key_span_of(self, path: Sequence[str | int]) -> Span:
        """Where the key of the member at this path is; for anything else, as `span_of`."""
        return self._member(path)[0].span

    def leaves(self) -> Iterator[tuple[Steps, Any]]:
        """Each string, number, boolean and null with its path, in the text's order."""
        return _leaves(self.value, ())

    def _member(self, path: Sequence[str | int]) -> tuple[Node, Node]:
        key = node = self.root
        for step in path:
            if step not in node.children:
                return node, node
            key, node = node.children[step]
        return key, node


def path_text(path: Sequence[str | int]) -> str:
    """A path as JSONPath: `$.items[0].price`."""
    steps = (f".{step}" if str(step).isidentifier() else f"[{written(step)}]" for step in path)
    return "$" + "".join(steps)


def pieces(value: Any) -> Iterator[str]:
    """A value as JSON, with its decimals exact."""
    if not isinstance(value, dict | list):
        yield written(value)
        return
    is_list = isinstance(value, list)
    yield "[" if is_list else "{"
    for index, item in enumerate(value):
        yield ", " * bool(index) + ("" if is_list else f"{written(str(item))}: ")
        yield from pieces(item if is_list else value[item])
    yield "]" if is_list else "}"


def written(scalar: Any) -> str:
    text = str(scalar) if isinstance(scalar, Decimal) else json.dumps(scalar, ensure_ascii=False, default=str)
    # Half of a surrogate pair is legal in a JSON string, and cannot be printed.
    return text.encode(errors="backslashreplace").decode()


def _leaves(value: Any, path: Steps) -> Iterator[tuple[Steps, Any]]:
    if isinstance(value, dict | list):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(child, (*path, step))
    else:
        yield path, value
