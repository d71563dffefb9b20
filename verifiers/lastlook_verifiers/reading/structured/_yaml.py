"""YAML as JSON's data. Plain scalars mean what they do in YAML 1.2, so `no` and `22:22` are text."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import yaml

from lastlook_verifiers.reading.structured._data import MAX_DEPTH, TOO_DEEP, Broken, Data, Node, Refused, Span
from lastlook_verifiers.reading.structured._json import number

_MAX_VALUES = 100_000
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {"": None, "~": None} | {
    spell(word): value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spell in (str.lower, str.title, str.upper)
}
_NUMBER = re.compile(r"[-+]?(?:\.[0-9]++|[0-9]++(?:\.[0-9]*+)?)(?:[eE][-+]?[0-9]++)?")
_RADIX = re.compile(r"0x[0-9a-fA-F]{1,1000}|0o[0-7]{1,1000}")
_NOT_FINITE = re.compile(r"[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)")
_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "map", "seq")}
Members = dict[str | int, tuple[Node, Node]]


def parse_yaml(text: str, plain: Callable[[str], Any] | None = None) -> list[Data | Broken]:
    """The documents that are not empty, or why the text cannot be read.

    A program with a dialect of its own gives `plain`, which reads an unquoted scalar. Any tag is then kept.
    """
    try:
        roots = _Reader(text, plain).documents()
    except Refused as refused:
        problem, (start, end) = refused.args
        start = min(start, max(len(text.rstrip()) - 1, 0))
        if re.match(r" *\t", text[text.rfind("\n", 0, start) + 1 :]):
            problem += "; indent with spaces, not tabs"
        return [Broken(problem, (0, len(text)), (start, min(end, len(text))), "YAML")]
    return [Data(r.value, r.span, partial(lambda root: root, r)) for r in roots if r.span[0] < r.span[1]]


class _Reader:
    def __init__(self, text: str, plain: Callable[[str], Any] | None) -> None:
        if odd := yaml.reader.Reader.NON_PRINTABLE.search(text):
            raise Refused("it holds a control character", odd.span())
        self._offset, self._plain = text.startswith("\ufeff"), plain
        self._events: Iterator[Any] = yaml.parse(text[self._offset :], _LOADER)
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        """Each node with its count of values and its height, which an alias adds again."""
        self._count = self._deepest = 0

    def documents(self) -> list[Node]:
        try:
            return [self._node(event, 0) for event in self._events if isinstance(event, yaml.NodeEvent)]
        except yaml.MarkedYAMLError as error:
            at = self._offset + (error.problem_mark.index if error.problem_mark else 0)
            context = f" ({error.context})" if error.context else ""
            raise Refused(f"{error.problem}{context}", (at, at + 1)) from None

    def _node(self, event: Any, depth: int) -> Node:
        span = self._offset + event.start_mark.index, self._offset + event.end_mark.index
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise Refused(f"the alias *{event.anchor} has no finished anchor before it", span)
            node, size, height = self._anchors[event.anchor]
            self._grow(size, depth + height, span)
            return node
        if event.tag and event.tag not in _TAGS and not self._plain:
            raise Refused(f"the tag {event.tag} has no meaning in JSON", span)
        before, outer, self._deepest = self._count, self._deepest, 0
        if isinstance(event, yaml.ScalarEvent):
            self._grow(1 + len(event.value) // 100, depth, span)
            node = Node(self._scalar(event, span), span)
        else:
            self._grow(1, depth + 1, span)
            node = self._collection(event, span, depth + 1)
        node.tag = event.tag or ""
        if event.anchor:
            self._anchors[event.anchor] = node, self._count - before, self._deepest - depth
        self._deepest = max(outer, self._deepest)
        return node

    def _grow(self, size: int, depth: int, span: Span) -> None:
        self._count += size
        self._deepest = max(self._deepest, depth)
        if self._count > _MAX_VALUES:
            raise Refused(f"it holds more than {_MAX_VALUES:,} values, once its aliases expand", span)
        if depth > MAX_DEPTH:
            raise Refused(TOO_DEEP, span)

    def _collection(self, opening: Any, span: Span, depth: int) -> Node:
        is_list, (start, end) = isinstance(opening, yaml.SequenceStartEvent), span
        own: Members = {}
        merged: Members = {}
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            key = self._node(event, depth)
            child = key if is_list else self._node(next(self._events), depth)
            # JSON's keys are text, so the 200 of an OpenAPI response is "200".
            name = len(own) if is_list else getattr(event, "value", key.value)
            if not is_list and not isinstance(name, str):
                raise Refused("a key must be text; quote a value that starts with {{", key.span)
            if name in own or (name == "<<" and merged):
                advice = "; write one: `<<: [*a, *b]`" * (name == "<<")
                raise Refused(f"the key '{name:.80}' is given twice{advice}", key.span)
            if name == "<<" and not getattr(event, "style", None):
                merged = _merged(key, child)
            else:
                own[name] = key, child
            end = max(end, key.span[1], child.span[1])
        own |= {name: member for name, member in merged.items() if name not in own}
        end = self._offset + getattr(event.end_mark, "index", 0) if opening.flow_style else end
        return Node.holding(own, is_list, (start, end))

    def _scalar(self, event: Any, span: Span) -> Any:
        text = event.value
        if event.tag.endswith(":str") if event.tag in _TAGS else event.style:
            return text
        if text in _WORDS:
            return _WORDS[text]
        if self._plain:
            return self._plain(text)
        if _NOT_FINITE.fullmatch(text):
            raise Refused(f"{text} is not a JSON number", span)
        # A commit's hash such as 12e45678 looks like a number, and no reader could hold it as one.
        with suppress(ValueError):
            return (
                number(text) if _NUMBER.fullmatch(text) else int(text, 0) if _RADIX.fullmatch(text) else text
            )
        return text


def _merged(key: Node, node: Node) -> Members:
    sources = [child for _, child in node.children.values()] if isinstance(node.value, list) else [node]
    if not all(isinstance(source.value, dict) for source in sources):
        raise Refused("`<<` merges a mapping, or a list of mappings", key.span)
    return {name: member for source in reversed(sources) for name, member in source.children.items()}
