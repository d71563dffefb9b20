"""Reading policies and facts: YAML that keeps a value's spelling, and knows each key's line."""

import json
import re
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any, BinaryIO

from lastlook._errors import BadInput

Place = tuple[str | int, ...]

MAX_BYTES = 16_000_000
_MAX_NODES = 1_000_000
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,99}")
_FRACTION = re.compile(r"-?(?:0|[1-9][0-9]*)\.[0-9]+")


def read_text(path: Path) -> str:
    """A file's exact text, line ends included."""
    try:
        with path.open("rb") as file:
            return decode(file, str(path))
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None


def decode(given: bytes | BinaryIO, name: str) -> str:
    data = given if isinstance(given, bytes) else given.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise BadInput(f"{name} is too large: the limit is {MAX_BYTES:,} bytes")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{name}:{line}: this is not UTF-8 text; save it as UTF-8") from None


def parse_facts(text: str, name: str) -> dict[str, Any]:
    """Facts from the text of a JSON or YAML file of this name."""
    suffix = Path(name).suffix.lower()
    is_json = suffix == ".json" or (not suffix and text.lstrip().startswith("{"))
    facts = parse_json(text, name) if is_json else parse_yaml(text, name, Decimal)[0]
    if not isinstance(facts, dict):
        raise BadInput(f"{name}: facts are names with values, such as 'total: 86400'")
    return facts


def parse_json(text: str, name: str) -> Any:
    """JSON with exact decimals, and no repeated keys."""

    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        built: dict[str, Any] = {}
        for key, value in pairs:
            if key in built:
                raise ValueError(f"the key '{key}' is repeated")
            built[key] = value
        return built

    try:
        return json.loads(text, parse_float=Decimal, object_pairs_hook=mapping)
    except ValueError as error:
        raise BadInput(f"{name}: not valid JSON: {error}") from None
    except RecursionError:
        raise BadInput(f"{name} is nested too deeply") from None


def parse_yaml(text: str, name: str, fraction: Callable[[str], Any]) -> tuple[Any, dict[Place, int]]:
    """The document, and the line of each key and item.

    PyYAML's own types would turn `00417` into 271, `no` into false and `12:30` into 750.
    """
    import yaml

    lines: dict[Place, int] = {}

    def build(node: yaml.Node, place: Place) -> Any:
        if len(lines) > _MAX_NODES:
            raise BadInput(f"{name} holds more than {_MAX_NODES:,} values, once its aliases are expanded")
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.style else _scalar(node.value, fraction)
        if isinstance(node, yaml.SequenceNode):
            lines.update({(*place, i): item.start_mark.line + 1 for i, item in enumerate(node.value)})
            return [build(item, (*place, i)) for i, item in enumerate(node.value)]
        built: dict[str, Any] = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise BadInput(f"{name}:{line}: a key must be plain text")
            if key.value in built:
                first = lines[*place, key.value]
                raise BadInput(f"{name}:{line}: the key '{key.value}' is repeated (first on line {first})")
            lines[*place, key.value] = line
            built[key.value] = build(value, (*place, key.value))
        merged = built.pop("<<", [])
        for defaults in merged if isinstance(merged, list) else [merged]:
            if not isinstance(defaults, dict):
                raise BadInput(f"{name}:{lines[*place, '<<']}: '<<' merges mappings only")
            built = {**defaults, **built}
        return built

    try:
        root = yaml.compose(text, yaml.BaseLoader)
        return (build(root, ()) if root else None), lines
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        problem = ", ".join(filter(None, [error.context, error.problem]))
        raise BadInput(f"{name}{line}: not valid YAML: {problem}") from None
    except yaml.YAMLError as error:
        raise BadInput(f"{name}: not valid YAML: {str(error).splitlines()[0]}") from None
    except RecursionError:
        raise BadInput(f"{name} is nested too deeply") from None


def _scalar(text: str, fraction: Callable[[str], Any]) -> Any:
    if _INTEGER.fullmatch(text):
        return int(text)
    return fraction(text) if _FRACTION.fullmatch(text) else _WORDS.get(text.lower(), text)
