"""The events of `go test -json`."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from lastlook_verifiers._project.record import Case

_EVENT = re.compile(r'(?m)^\{"(?:Time|Action|ImportPath)":.*\}$')
_UNBUILT = re.compile(r"(?m)^FAIL\t(\S+) \[(?:build|setup) failed\]$")  # no event, before Go 1.20
_OUTCOMES = {"pass": "passed", "fail": "failed", "skip": "skipped", "run": "failed"}  # it never ended
_FRAMING = re.compile(r"(?m)^\s*+(?:=== \w+ |--- \w+: |(?:FAIL|PASS|ok|exit status|coverage:)\b).*\n")


def read(output: str, folder: Path) -> Iterator[Case] | None:
    return _cases(output, folder) if _EVENT.search(output) or _UNBUILT.search(output) else None


def module(folder: Path) -> str:
    with suppress(OSError):
        if name := re.search(r'(?m)^module\s+"?([^\s"]+)', (folder / "go.mod").read_text("utf-8", "replace")):
            return name[1]
    return ""


def _cases(output: str, folder: Path) -> Iterator[Case]:
    outcomes = {(package, ""): "fail" for package in _UNBUILT.findall(output)}
    printed: dict[tuple[str, str], list[str]] = defaultdict(list)
    built = [_EVENT.sub("", output)]  # before Go 1.24, the compiler's errors are plain text
    for line in _EVENT.findall(output):
        with suppress(ValueError, KeyError):
            event = json.loads(line)
            test = event.get("Package", ""), event.get("Test", "")
            (printed[test] if test[0] else built).append(event.get("Output", ""))
            if event["Action"] in _OUTCOMES and outcomes.get(test) != "fail":
                outcomes[test] = event["Action"]
    failing = {package for (package, test), action in outcomes.items() if test and action in ("fail", "run")}
    files = cache(lambda package: _files(folder, package))
    for (package, name), action in outcomes.items():
        said = _FRAMING.sub("", "".join(printed[package, name]))
        if name:
            file = files(package).get(name.partition("/")[0])
            yield Case(f"{package}::{name}", _OUTCOMES[action], said, file)
        elif action == "fail" and package not in failing:
            yield Case(package, "error", said or "".join(built))


def _files(folder: Path, package: str) -> dict[str, str]:
    """The file of each test function in a package."""
    place = folder / package.removeprefix(module(folder)).lstrip("/")
    return {
        name: file.relative_to(folder).as_posix()
        for file in place.glob("*_test.go")
        if file.is_file()
        for name in re.findall(r"(?m)^func (\w+)\(", file.read_text("utf-8", "replace"))
    }
