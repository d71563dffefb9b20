"""What a diff shows that green tests do not: suppressions, stubs, and tests that were edited or weakened."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from lastlook.host import matching
from lastlook_hooks.hosts.agents.changes import Changes
from lastlook_hooks.hosts.agents.suite_files import OTHER_TESTS, PYTHON_TESTS

_CODE = re.compile(
    r".*\.(?:pyi?|[cm]?[jt]sx?|vue|svelte|go|rs|java|kt|cs|rb|php|c|cc|cpp|h|swift|sh)", re.DOTALL
)
_SUPPRESSION = re.compile(
    r"(?:#|//|/\*)\s*+(type: ?ignore|(?:ruff: ?|flake8: ?)?(?i:noqa)|(?:pyright|ty|pyrefly): ?ignore"
    r"|mypy: ?(?:ignore|disable)|pylint: ?disable|pragma: ?no ?cover|nosec"
    r"|(?:es|ox)lint-disable|biome-ignore|@ts-(?:ignore|nocheck|expect-error)"
    r"|(?:istanbul|[cv]8) ignore|nolint|lint:ignore|NOLINT|rubocop: ?disable|shellcheck disable)"
    r"|^\s*+(?:#!?\[(allow)\(|(@SuppressWarnings))"
)  # fmt: skip
_STUB = re.compile(
    r"^(?!\s*+(?:#|//|\*)).*?(?:\b(?:raise|throw new) NotImplemented|\b(?:todo|unimplemented)!\("
    r"|\b(?:panic|throw|raise)\b.{0,30}[\"'`](?i:todo|unimplemented|not (?:yet )?implemented))"
    r"|(?:#|//) ?(?:TODO|FIXME)\W+(?i:implement)|^\s*+(?:pass|\.\.\.) +# ?(?:TODO|FIXME)"
)
_TEST = re.compile(
    r"(?m)^(?P<indent>[ \t]*+)(?:(?:async )?def (test\w*)|func (?:\(.*?\) )?((?:Test|Fuzz)\w*)"
    r"|(?:#\[(?:\w+::)?(?:rs)?test\b.*\]|@Test)\s++(?:(?:#\[|@).*\s++)*+[\w ]*?(\w+)[(<]"
    r"|x?(?:it|test)(?:\.\w+)*\(\s*+[\"'`](.*?)[\"'`],)"
    r".*(?:\n(?:[ \t\r]*+$|(?P=indent)[ \t)\]}].*))*"
)
_ASSERTION = re.compile(
    r"\b(?:assert(?! True\b|!\(true\))\w*|expect\w*(?=[(.])|should|raises|warns|require(?=\.))"
    r"|\b(?:self\.fail|t\.(?!Run|Helper|Parallel|Skip|Log|TempDir|Cleanup|Setenv|end|plan)\w+\()"
)
_COMMENT = re.compile(r"(?m)^\s*+(?:#(?!\[)|//).*")


class Edited(NamedTuple):
    """Test functions as the source shows them, whether or not a check runs them."""

    added: list[str]
    changed: list[str]
    weakened: list[str]


def is_code(name: str) -> bool:
    return bool(_CODE.fullmatch(name))


def is_test(name: str) -> bool:
    in_folder = not {"test", "tests", "__tests__", "spec", "testdata"}.isdisjoint(
        PurePosixPath(name).parts[:-1]
    )
    return in_folder or bool(matching([name], (*PYTHON_TESTS, *OTHER_TESTS, "conftest.py")))


def suppressions(changes: Changes) -> Iterator[str]:
    for name, number, found in _new(changes, _SUPPRESSION):
        yield f"{name}:{number} ({found[found.lastindex or 0]})"


def stubs(changes: Changes) -> Iterator[str]:
    for name, number, _ in _new(changes, _STUB):
        if not is_test(name):
            above = "\n".join(changes.texts(name)[1].split("\n")[:number])
            decorators = above.rpartition("def ")[0].rstrip().removesuffix("async").rstrip()
            if not decorators.endswith("abstractmethod"):
                yield f"{name}:{number}"


def edited_tests(changes: Changes) -> Edited:
    edited, old, new = Edited([], [], []), dict[str, list[str]](), dict[str, list[str]]()
    for name in changes.lines:
        if is_code(name) and (is_test(name) or name.endswith(".rs")):
            for tests, text in zip((old, new), changes.texts(name), strict=True):
                for found in _TEST.finditer(text):
                    body = " ".join(_COMMENT.sub("", found[0]).split())
                    tests.setdefault(f"{name}::{found[found.lastindex or 0]}", []).append(body)
    for test, bodies in new.items():
        before = old.get(test, [])
        edited.added.extend([test] * (len(bodies) - len(before)))
        if len(bodies) >= len(before) and set(before) - set(bodies):
            had, has = (len(_ASSERTION.findall(" ".join(side))) for side in (before, bodies))
            edited.changed.append(test)
            if has < had:
                edited.weakened.append(f"{test} (from {had} to {has})")
    return edited


def tests_grew(changes: Changes) -> bool:
    """By a row, an assertion, an example or a file of data, none of which a runner counts as a test."""
    for name, lines in changes.lines.items():
        holds_tests = is_test(name) or re.search(r">>> |\bassert\w*!", "\n".join(lines.added.values()))
        if holds_tests and len("".join(lines.added.values()).strip()) > len("".join(lines.removed).strip()):
            return True
    return any(change == "A" and is_test(name) for name, change in changes.files.items())


def _new(changes: Changes, pattern: re.Pattern[str]) -> Iterator[tuple[str, int, re.Match[str]]]:
    """The added lines that fit, but for those that were only moved or reworded."""
    code = {name: lines for name, lines in changes.lines.items() if is_code(name)}
    moved = Counter(line.strip() for lines in code.values() for line in lines.removed)
    for name, lines in code.items():
        had = Counter(found[0].strip() for line in lines.removed if (found := pattern.search(line[:500])))
        for number, line in lines.added.items():
            if found := pattern.search(line[:500]):
                if not (moved[line.strip()] > 0 or had[found[0].strip()] > 0):
                    yield name, number, found
                moved[line.strip()] -= 1
                had[found[0].strip()] -= 1
