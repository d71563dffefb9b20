"""What JSON Schemas and pydantic models have in common here, and what both are run on."""

import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import Any, NamedTuple, Protocol

from lastlook import Finding
from lastlook_verifiers.reading.structured import Broken, Data, Steps, parse_json, parse_yaml, pieces


class Violation(NamedTuple):
    path: Steps
    problem: str
    """The rest of a sentence that begins with the path."""
    code: str
    expected: str | None = None
    found: str | None = None
    at_key: bool = False


class Shape(Protocol):
    name: str
    warnings: list[Finding]

    def schemas(self) -> list[Any]:
        """The JSON Schema, and then those that it refers to."""

    def check(self, document: Data) -> tuple[Iterable[Violation], Any]:
        """The violations, and the value for the caller if there are none."""


class Undecided(Exception):
    """The check cannot be finished on this value. The message is for the writer."""


def shown(value: Any, limit: int = 80) -> str:
    """A value as JSON, cut short without writing out the rest."""
    text = ""
    for piece in pieces(value):
        text += piece
        if len(text) > limit:
            return text[: limit - 1] + "…"
    return text


def read_file(text: str, name: str) -> list[Data | Broken]:
    """Each value in a JSON, JSON Lines or YAML file, by its name. Nothing may be wrapped around it."""
    suffix = PurePath(name).suffix.lower()
    if suffix in (".jsonl", ".ndjson"):
        return [parse_json(text, line.span()) for line in re.finditer(r"[^\s\ufeff].*", text)]
    return parse_yaml(text) if suffix in (".yaml", ".yml") else [parse_json(text)]
