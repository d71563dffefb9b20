"""Tests that lie in the same file as the code: Rust's test items and examples, and Python's doctests."""

import re
from collections import Counter
from collections.abc import Iterator

Section = tuple[str, int, int]
"""A name, and where it starts and ends."""

_RUST_ITEM = re.compile(
    r"(?m)^[ \t]*+(?:#\[.*\]\s*+)*?#\[(?:cfg\((?:all\()?test\b.*|(?:\w+::)?(?:rs)?test\b.*)\]\s*+"
    r"(?:(?:#\[.*\]|//.*)\s*+)*+(?P<name>[^({;=<]+)"
)
_RUST_TOKEN = re.compile(
    r"""//.*|(?s:/\*.*?\*/|\bb?r(#*)".*?"\1|"(?:[^"\\]|\\.)*+")|'(?:[^'\\]|\\.[^']*+)'|[][(){};]"""
)
_RUST_DOCS = re.compile(r"(?m)(?P<docs>(?:^[ \t]*+//[/!].*\n)++)(?:\s*+#\[.*)*+\s*+(?P<name>[\w ]*)")
_DOCSTRING = re.compile(
    r"""(?ms)(?:\A(?:\s|\#[^\n]*+)*+|^[ \t]*+(?:async\ )?(?:def|class)\ (?P<name>\w+)[^\n]*+\n"""
    r"""(?:(?![ \t]*+(?:async\ |def\ |class\ |[rR]?["']{3}))[^\n]*+\n){0,30}+[ \t]*+)"""
    r"""(?P<docs>[rR]?(?P<quote>"{3}|'{3}).*?(?P=quote))"""
)
_PYTHON_EXAMPLE = re.compile(r"(?m)^[ \t]*+>>>.*(?:\n(?![ \t]*+[\"']{3})[ \t]*+\S.*)*")
_RUST_EXAMPLE = re.compile(r"(?s)```.*?```")


def restored(name: str, old: str, new: str) -> str:
    """The new code with the old tests. It equals `new` unless one of those was changed or removed."""
    if name.endswith(".py"):
        return _with_examples(old, new, _DOCSTRING, _PYTHON_EXAMPLE)
    return _with_items(old, _with_examples(old, new, _RUST_DOCS, _RUST_EXAMPLE))


def _with_items(old: str, new: str) -> str:
    before, after = _numbered(_rust_items(old)), _numbered(_rust_items(new))
    items = {key: old[start:end] for key, (start, end) in before.items()}
    if all(key in after and new[slice(*after[key])] == item for key, item in items.items()):
        return new
    for key, (start, end) in reversed(after.items()):
        new = new[:start] + items.pop(key, "") + new[end:]
    return "\n".join([new, *items.values()])


def _with_examples(old: str, new: str, documented: re.Pattern[str], example: re.Pattern[str]) -> str:
    before, after = (
        _numbered((found["name"] or "", *found.span("docs")) for found in documented.finditer(text))
        for text in (old, new)
    )
    for key, (start, end) in reversed(after.items()):
        docs = old[slice(*before[key])] if key in before else ""
        if not {*example.findall(docs)} <= {*example.findall(new[start:end])}:
            new = new[:start] + docs + new[end:]
    return new


def _rust_items(text: str) -> Iterator[Section]:
    end = 0
    while item := _RUST_ITEM.search(text, end):
        depth, end = 0, len(text)
        for token in _RUST_TOKEN.finditer(text, item.end()):
            depth += (token[0] in "([{") - (token[0] in ")]}")
            if depth == 0 and token[0] in ";}":
                end = token.end()
                break
        yield item["name"].strip(), item.start(), end


def _numbered(sections: Iterator[Section]) -> dict[tuple[str, int], tuple[int, int]]:
    seen: Counter[str] = Counter()
    places = {}
    for name, start, end in sections:
        seen[name] += 1
        places[name, seen[name]] = start, end
    return places
