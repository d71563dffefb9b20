"""TAP, as node:test, tape, node-tap, AVA and Bats print it, and node:test's `spec` form."""

import re
from collections.abc import Iterator
from pathlib import Path

from lastlook_verifiers._project.record import Case

_IS_TAP = re.compile(r"(?m)^(?:TAP version \d+|1\.\.\d+)$")
_PLAN = re.compile(r"(?m)^1\.\.\d+$")
_LINE = re.compile(
    r"(?m)^(?P<indent> *+)(?:\# (?P<subtest>Subtest: )?(?P<heading>.*)"
    r"|(?P<bad>not )?ok \d+(?: -)? ?(?P<point>.*)"
    r"(?P<detail>\n(?P=indent) ++---\n(?:(?P=indent) .*\n|\n)*?(?P=indent) ++\.\.\.$)?)"
)
_DIRECTIVE = re.compile(r"(?i)(?:^| )\# (?:(skip|todo)|time=).*")
_BOOKKEEPING = re.compile(r"(?m)^ *+(?:---|\.\.\.|(?:duration_ms|failureType|type|code|name|operator):.*)$")
_CRASH = re.compile(r"\nNode\.js v\d")
_SCRIPT = re.compile(r"\S+\.[cm]?[jt]sx?")
_SPEC = re.compile(
    r"(?m)^( *+)([▶✔✖﹣⚠]) (.*?)( \([\d.]+ms\))?( # .*)?$((?:\n(?! *+[▶✔✖﹣⚠ℹ] |test at ).*)*)"
)


def read(output: str, folder: Path) -> Iterator[Case] | None:
    return _cases(output) if _IS_TAP.search(output) else None


def read_spec(output: str, folder: Path) -> Iterator[Case] | None:
    """Put into TAP. The errors come last, in a list of their own."""
    tests, counted, failures = output.partition("\nℹ tests ")
    errors = {found[3]: found[6] for found in _SPEC.finditer(failures)}
    lines, suites = [], set()
    for indent, mark, name, took, note, said in _SPEC.findall(tests) if counted else ():
        if (indent, name) not in suites:
            lines.append(f"{indent}# Subtest: {name}")
        suites.discard((indent, name))
        if mark == "▶" and not took:
            suites.add((indent, name))
            continue
        detail = "".join(f"{indent}  {line}\n" for line in errors.get(name, said).strip().splitlines())
        result = f"{'not ' * (mark == '✖')}ok 1 - {name}{' # SKIP' * bool(note)}"
        lines.append(f"{indent}{result}\n{indent}  ---\n{detail}{indent}  ...")
    return _cases("\n".join(lines)) if counted else None


def _cases(output: str) -> Iterator[Case]:
    """A point is a subtest's result, or an assertion of the test around it, or else a test of its own."""
    within: list[tuple[int, str, list[Case]]] = []
    headed: dict[str, Case] = {}
    heading, end = "", 0
    for line in _LINE.finditer(output):
        depth, end = len(line["indent"]), line.end()
        if line["subtest"]:
            within.append((depth, _DIRECTIVE.sub("", line["heading"]), []))
        elif line["point"] is None:
            heading = line["heading"]
        elif within and depth <= within[-1][0]:
            yield from _close(within, _case(line), is_suite="type: 'suite'" in (line["detail"] or ""))
        elif within:
            within[-1][2].append(_case(line)._replace(file="assertion"))
        elif not heading:
            yield _case(line)
        elif heading not in headed or headed[heading].outcome != "failed":  # tape
            headed[heading] = _case(line)._replace(name=heading)
    if heading and not _PLAN.search(output) and (crash := _CRASH.search(output, end)):
        headed[heading] = Case(heading, "failed", output[end : crash.start()])  # tape catches no exception
    yield from headed.values()


def _close(within: list[tuple[int, str, list[Case]]], result: Case, *, is_suite: bool) -> Iterator[Case]:
    name = " > ".join(name for _, name, _ in within)
    parts = within.pop()[2]
    failures = [part for part in parts if part.outcome == "failed"]
    if within:
        within[-1][2].append(result)
    # node:test counts a file without tests as a test that passed.
    is_group = is_suite or any(not part.file for part in parts) or (not parts and _SCRIPT.fullmatch(name))
    if not is_group or (result.outcome == "failed" and all(part.file for part in failures)):
        yield Case(name, result.outcome, (failures or [result])[0].detail)


def _case(line: re.Match[str]) -> Case:
    directive = _DIRECTIVE.search(line["point"])
    outcome = "skipped" if directive and directive[1] else "failed" if line["bad"] else "passed"
    return Case(_DIRECTIVE.sub("", line["point"]), outcome, _BOOKKEEPING.sub("", line["detail"] or ""))
