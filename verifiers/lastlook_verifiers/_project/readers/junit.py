"""The JUnit XML that one run wrote. A report left by an earlier run counts for nothing."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from lastlook_verifiers._project.record import Case

MAX_BYTES = 64 * 2**20
_OUTCOMES = {"failure": "failed", "error": "error", "skipped": "skipped"}
_NOT_SEARCHED = {".git", "node_modules", ".venv", "venv", "__pycache__"}
_ROOTS = ("testsuites", "testsuite")
_PRINTED = re.compile(r"(?m)^<(testsuites?)\b")


def read(output: str, folder: Path, pattern: str | None, since: int) -> list[Case] | None:
    """The cases of the files written after `since`, else of a printed report. None if neither."""
    files = [f for f in _candidates(folder, pattern) if is_within(f, folder) and f.stat().st_ctime_ns > since]
    reports = [cases for file in sorted(files) if (cases := _read_file(file, folder, pattern)) is not None]
    if not reports and not pattern and (start := _PRINTED.search(output)):
        body, end, _ = output[start.start() :].rpartition(f"</{start[1]}>")
        reports = [_parse((body + end).encode(), "the printed report")] if end else []
    return [case for cases in reports for case in cases] if reports else None


def is_within(file: Path, folder: Path) -> bool:
    return file.is_file() and file.resolve().is_relative_to(folder) and os.access(file, os.R_OK)


def _read_file(file: Path, folder: Path, pattern: str | None) -> list[Case] | None:
    with file.open("rb") as stream:
        head = stream.read(4096)
        if not pattern and "<testsuite" not in head.replace(b"\0", b"").decode("latin-1"):
            return None
        return _parse(head + stream.read(MAX_BYTES), file.relative_to(folder).as_posix())


def _candidates(folder: Path, pattern: str | None) -> Iterator[Path]:
    if pattern:
        for path in folder.glob(pattern):
            yield from path.rglob("*.xml") if path.is_dir() else [path]
        return
    for parent, folders, names in os.walk(folder):
        folders[:] = set(folders) - _NOT_SEARCHED
        yield from (Path(parent, name) for name in names if name.lower().endswith(".xml"))


def _parse(content: bytes, name: str) -> list[Case]:
    """A report that cannot be read may have held a failure, so it counts as one."""
    if len(content) > MAX_BYTES:
        return [Case(name, "error", f"the report is over {MAX_BYTES >> 20} MB")]
    try:
        root = ElementTree.fromstring(content.lstrip(b" \t\r\n"))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        return [Case(name, "error", f"the report is not valid XML: {error}")]
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag not in _ROOTS:
        return [Case(name, "error", f"the report is not JUnit XML: it begins with <{root.tag[:50]}>")]
    cases = [_case(element) for element in root.iter("testcase")]
    if all(case.outcome in ("passed", "skipped") for case in cases):
        # A suite that could not be loaded or torn down may have no case to say so.
        suites = (element for element in root.iter() if element.tag in _ROOTS)
        cases += [_case(suite, "error") for suite in suites if _admits_failure(suite)][-1:]
    return cases


def _admits_failure(suite: ElementTree.Element) -> bool:
    counted = any(suite.get(count, "").strip("0 ") for count in ("failures", "errors"))
    return counted or any(child.tag in ("failure", "error") for child in suite)


def _case(element: ElementTree.Element, otherwise: str = "passed") -> Case:
    name = "::".join(dict.fromkeys(filter(None, map(element.get, ("classname", "name"))))) or element.tag
    for tag, outcome in _OUTCOMES.items():
        if (note := element.find(tag)) is not None:
            message, text = note.get("message", "").strip(), "".join(note.itertext()).strip()
            return Case(name, outcome, text if text.startswith(message) else f"{message}\n{text}".strip())
    return Case(name, "skipped" if element.get("status") in ("notrun", "disabled", "skipped") else otherwise)
