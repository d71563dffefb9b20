"""One JSON value, read strictly. The places of its parts are found only when someone asks for them."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from functools import partial
from typing import Any

from lastlook_verifiers.reading.structured._data import (
    MAX_DEPTH,
    TOO_DEEP,
    Broken,
    Data,
    Node,
    Refused,
    Span,
    written,
)

_MAX_DIGITS = 1000
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_BRACKETS = re.compile(rf"{_STRING}|[\[\]{{}}]")
_TOKENS = re.compile(rf'{_STRING}|[\[\]{{}}]|[^\s,:"\[\]{{}}]++')
_HINTS = (
    (r"/[/*]|#", "JSON has no comments"),
    (r"['‘’“”]", 'JSON strings take plain double quotes (")'),
    (r"True|False|None|undefined", "JSON has true, false and null"),
    (r"\.\.\.|…", "write the value in full"),
)


def parse_json(text: str, span: Span | None = None) -> Data | Broken:
    """The text, or this part of it, as exactly one JSON value."""
    start, end = span = trimmed(text, span or (0, len(text)))
    source = text[start:end]
    may_be_deep = source.count("[") + source.count("{") > MAX_DEPTH
    if may_be_deep and any(depth > MAX_DEPTH for depth, _ in depths(text, start, end)):
        return Broken(TOO_DEEP, span, (start, start + 1))
    tree = partial(_tree, text, span)
    try:
        return Data(_DECODER.decode(source), span, tree, source)
    except json.JSONDecodeError as error:
        at = min(start + error.pos, max(start, end - 1))
        return Broken(_explain(error), span, (at, min(at + 1, end)))
    except ValueError as error:
        problem, place = str(error), span
    # The decoder does not say where a repeated key or a refused number is. The slower way does.
    try:
        tree()
    except Refused as refused:
        problem, place = refused.args
    return Broken(problem, span, place)


def number(token: str) -> int | Decimal:
    """Raises ValueError for one that other programs could not hold."""
    if token.endswith(("NaN", "Infinity")):
        raise ValueError(f"{token} is not a JSON number")
    if len(token) > _MAX_DIGITS:
        raise ValueError(f"a number has more than {_MAX_DIGITS} digits")
    if token.lstrip("+-").isdigit():
        return int(token)
    with suppress(InvalidOperation):
        if abs((value := Decimal(token)).adjusted()) <= _MAX_DIGITS and math.isfinite(value):
            return value
    raise ValueError(f"the number {token[:40]} is out of range")


def trimmed(text: str, span: Span) -> Span:
    """The span without the white space and byte-order mark around it."""
    part = text[span[0] : span[1]]
    rest = part.lstrip().lstrip("\ufeff").lstrip()
    start = span[0] + len(part) - len(rest)
    return start, start + len(rest.rstrip())


def depths(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """After each bracket: how many are open, and the offset."""
    depth = 0
    for match in _BRACKETS.finditer(text, start, end):
        if match[0][0] != '"':
            depth += 1 if match[0] in "[{" else -1
            yield depth, match.end()


def _explain(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not error.doc:
        return "it is empty"
    if not rest or error.msg.startswith("Unterminated"):
        return "it is cut off before its end"
    if "trailing comma" in error.msg or (before.endswith(",") and rest[0] in "]}"):
        return "there is a comma before a closing bracket"
    if error.msg.startswith("Invalid control"):
        return r"a string holds a raw line break or control character; close the string, or write \n"
    said = "more text follows the end of the value" if error.msg == "Extra data" else error.msg
    return next((hint for pattern, hint in _HINTS if re.match(pattern, rest)), said[0].lower() + said[1:])


def _tree(text: str, span: Span) -> Node:
    tokens = _TOKENS.finditer(text, *span)

    def node(first: re.Match[str]) -> Node:
        if first[0] not in ("{", "["):
            try:
                return Node(_DECODER.raw_decode(first[0])[0], first.span())
            except ValueError as error:
                raise Refused(str(error), first.span()) from None
        children: dict[str | int, tuple[Node, Node]] = {}
        while (token := next(tokens))[0] not in ("}", "]"):
            key = node(token)
            if first[0] == "[":
                children[len(children)] = key, key
            elif key.value in children:
                raise Refused(f"the key {written(key.value[:80])} is given twice", key.span)
            else:
                children[key.value] = key, node(next(tokens))
        return Node.holding(children, first[0] == "[", (first.start(), token.end()))

    return node(next(tokens))


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return members


_DECODER = json.JSONDecoder(
    object_pairs_hook=_members, parse_float=number, parse_int=number, parse_constant=number
)
