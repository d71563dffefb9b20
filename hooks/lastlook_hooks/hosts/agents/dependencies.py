"""The packages that a project's manifests ask for, and how a change alters them."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Any

from lastlook_hooks.hosts.agents.changes import Changes

_REQUIREMENT = re.compile(r"\s*(\w[\w.-]*)(.*?)\s*(?:[#\\].*)?")


def changed(changes: Changes) -> Iterator[str]:
    for name in changes.files:
        for read in (read for glob, read in _MANIFESTS.items() if PurePosixPath(name).match(glob)):
            try:
                old, new = (dict(read(text)) if text else {} for text in changes.texts(name))
            except ValueError:
                yield f"{name} cannot be read"
                continue
            for package in sorted(old.keys() | new.keys()):
                if old.get(package) != new.get(package):
                    verb = "added" if package not in old else "changed" if package in new else "removed"
                    yield f"{package} {verb}" + (f" ({new[package]})" if new.get(package) else "")


def _requirements(lines: list[Any]) -> Iterator[tuple[str, str]]:
    found = (_REQUIREMENT.fullmatch(line) for line in lines if isinstance(line, str))
    return ((line[1].lower(), line[2].strip()) for line in found if line)


def _tables(part: Any, listing: bool = False) -> Iterator[tuple[str, str]]:
    """What stands under any key about dependencies, as a list of requirements or a table of versions."""
    for key, value in part.items() if isinstance(part, dict) else ():
        if (about := listing or "dependenc" in key.lower()) and isinstance(value, list):
            yield from _requirements(value)
        elif listing:
            yield key, value if isinstance(value, str) else json.dumps(value, default=str)
        else:
            yield from _tables(value, about)


_MANIFESTS: dict[str, Callable[[str], Iterator[tuple[str, str]]]] = {
    **dict.fromkeys(("pyproject.toml", "Cargo.toml"), lambda text: _tables(tomllib.loads(text))),
    **dict.fromkeys(("*requirements*.txt", "requirements/*"), lambda text: _requirements(text.splitlines())),
    "package.json": lambda text: _tables(json.loads(text)),
    "go.mod": lambda text: iter(re.findall(r"(?m)^(?:require )?\s*(\S+) (v\d\S*)", text)),
}
