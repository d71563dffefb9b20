"""Which lines of some files the tests ran, from the reports of coverage.py, Jest, Vitest, Go and V8."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from lastlook_verifiers._project.readers import go, written

Hit = tuple[str, int, bool]
_BLOCK = re.compile(r"(?m)^(.+):(\d+)\.\d+,(\d+)\.\d+ \d+ (\d+)$")
_NO_STATEMENT = re.compile(r"\s*(?:$|//|/?\*|[\]})][\]});,\s]*$|\} else \{$)")
_SCRIPTS = (".js", ".cjs", ".mjs")


def read(reports: Path, folder: Path, names: list[str]) -> dict[str, dict[str, list[int]]]:
    """A line ran if any process ran it. Files of which no report tells are left out."""
    lines: dict[str, dict[int, bool]] = {}
    with suppress(OSError, ValueError, LookupError):
        hits = [*_lcov(reports, folder), *_go(reports, folder, names), *_v8(reports, folder, names)]
        for name, line, ran in hits:
            of_file = lines.setdefault(name, {})
            of_file[line] = ran or of_file.get(line, False)
    return {
        name: {
            key: sorted(n for n, ran in lines[name].items() if ran == (key == "run"))
            for key in ("run", "missed")
        }
        for name in names
        if name in lines
    }


def _lcov(reports: Path, folder: Path) -> Iterator[Hit]:
    for report in written(reports, "**/*.info"):
        for section in report.read_text("utf-8", "replace").split("SF:")[1:]:
            name = Path(os.path.relpath(folder / section.partition("\n")[0].strip(), folder)).as_posix()
            yield from ((name, int(n), count != "0") for n, count in re.findall(r"DA:(\d+),(\d+)", section))


def _go(reports: Path, folder: Path, names: list[str]) -> Iterator[Hit]:
    for report in written(reports, "go.cover"):
        prefix = f"{go.module(folder)}/"
        sources = {prefix + name: _lines(folder / name) for name in names}
        for file, first, last, count in _BLOCK.findall(report.read_text("utf-8", "replace")):
            for line, text in enumerate(sources.get(file, [])[int(first) - 1 : int(last)], int(first)):
                if not _NO_STATEMENT.match(text):
                    yield file.removeprefix(prefix), line, count != "0"


def _v8(reports: Path, folder: Path, names: list[str]) -> Iterator[Hit]:
    """V8 gives nested ranges of UTF-16 units. They fit the file only if nothing transformed it."""
    wanted = {(folder / name).as_posix().lstrip("/"): name for name in names if name.endswith(_SCRIPTS)}
    for report in written(reports, "coverage-*.json"):
        for script in json.loads(report.read_bytes())["result"]:
            if name := wanted.get(unquote(script["url"]).removeprefix("file:///")):
                ranges = [tuple(span.values()) for part in script["functions"] for span in part["ranges"]]
                yield from _within_ranges(
                    name, _lines(folder / name), sorted(ranges, key=lambda r: r[1] - r[0])
                )


def _within_ranges(name: str, lines: list[str], ranges: list[tuple[int, ...]]) -> Iterator[Hit]:
    lengths = [len(text.encode("utf-16-le")) // 2 + 1 for text in lines]
    start = 0
    for line, text in enumerate(lines if ranges[-1][1] == sum(lengths) - 1 else (), 1):
        if not _NO_STATEMENT.match(text):
            at = start + len(text) - len(text.lstrip())
            yield name, line, next(count for first, end, count in ranges if first <= at < end) > 0
        start += lengths[line - 1]


def _lines(file: Path) -> list[str]:
    return file.read_bytes().decode("utf-8-sig", "replace").split("\n")
