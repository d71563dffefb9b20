"""A Compose file's values, each with its line in the draft."""

import re
from collections.abc import Callable
from typing import Any

from lastlook import Draft
from lastlook_verifiers.reading.structured import Broken, Node, parse_yaml

MOST_CHARACTERS = 100_000

_WHOLE = re.compile(r"[-+]?(?:0[xX][0-9a-fA-F]{1,16}|0[oO][0-7]{1,22}|0[bB][01]{1,64}|[0-9]{1,20})")
_FRACTION = re.compile(r"[-+]?(?:\.[0-9]++|[0-9]++(?:\.[0-9]*+)?)(?:[eE][-+]?[0-9]++)?")


class Text(str):
    """A string or a key, with its line in the draft."""

    line = 0
    tag = ""
    """On a key: the `!reset` or `!override` of its value."""
    written: str | None = None
    """As it stood before interpolation. Findings quote this, since a variable may hold a secret."""
    unset: tuple[str, ...] = ()


class Whole(int):
    line = 0


class Unreadable(Exception):
    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


def text_at(value: str, line: int, tag: str = "") -> Text:
    text = Text(value)
    text.line, text.tag = line, tag
    return text


def read(text: str, place: Callable[[int], int]) -> list[Any]:
    """The documents. `place` turns a line of `text`, from 0, into the draft's."""
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(f"the file is longer than {MOST_CHARACTERS:,} characters", place(0))
    lines = Draft(text)

    def placed(node: Node) -> Any:
        if isinstance(node.value, list):
            return [placed(item) for _, item in node.children.values()]
        if isinstance(node.value, dict):
            return {name(key, child): placed(child) for key, child in node.children.values()}
        if type(node.value) not in (str, int):
            return node.value
        value = Text(node.value) if isinstance(node.value, str) else Whole(node.value)
        value.line = line_of(node.span)
        return value

    def name(key: Node, child: Node) -> Text:
        if not isinstance(key.value, str):
            written = text[slice(*key.span)]
            raise Unreadable(f'the key {written} must be text: write "{written}"', line_of(key.span))
        return text_at(key.value, line_of(key.span), child.tag)

    def line_of(span: tuple[int, int]) -> int:
        return place(lines.line_at(span[0]) - 1)

    documents = []
    for document in parse_yaml(text, _plain):
        if isinstance(document, Broken):
            raise Unreadable(f"not valid YAML: {document.problem}", line_of(document.at))
        documents.append(placed(document.root))
    return documents


def _plain(text: str) -> Any:
    """Go's YAML library also takes 1_000, and 0755 as octal."""
    digits = text.replace("_", "") if text[0] in "+-.0123456789" else ""
    if _WHOLE.fullmatch(digits):
        octal = re.fullmatch(r"[-+]?0[0-7]+", digits)
        return int(digits, 8 if octal else 10 if digits.lstrip("+-").isdigit() else 0)
    return float(digits) if _FRACTION.fullmatch(digits) else text
