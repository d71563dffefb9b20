"""A run's faults as findings: short, in the user's own code, and with like ones together."""

import re
from pathlib import PurePath

from lastlook import Finding
from lastlook_verifiers._project import python
from lastlook_verifiers._project.code import Code
from lastlook_verifiers._project.excerpts import clip, excerpt, listed
from lastlook_verifiers._project.record import BAD, Fault, Frame, Record

_MAX_GROUPS = 8
_FULL_GROUPS = 3
_NO_TESTS = 5
_STACK_LINE = re.compile(r'(?m)^  File "(.+)", line (\d+) in (.+)$')
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_NOISE = re.compile(
    r"\s*(?:Use -v to get more diff|\.\.\.Full output truncated.*|\?.*|\+\s+where .* = <?\w+>?|)"
)


def of(record: Record, code: Code, name: str = "pytest") -> list[Finding]:
    """Empty only if every expected test has reported, and none has failed."""
    findings = [
        Finding(f"{test}: {trick}" if test else trick, code="tampering", path=test or None)
        for trick, test in list(record.tricks.items())[:_FULL_GROUPS]
    ]
    if record.forged:
        findings.append(Finding("the code under test wrote to the record of the tests", code="tampering"))
    elif ending := _early_ending(record, code, name):
        findings.append(ending)
    findings += _failures(record.faults, code)
    if findings:
        return findings
    if record.exit_code and not (record.exit_code == _NO_TESTS and "pytest" in record.runners):
        # After a run of tests, the end of the output says what else was wrong.
        said = excerpt(record.output[-1000:] if record.tests else record.output, 1200)
        head = f"{'no test failed, but ' * bool(record.tests)}{name} exited with code {record.exit_code}"
        return [Finding(f"{head}:\n{said}" if said else head, code="exit-code", span=_pointed_at(said, code))]
    if absent := [test for test, outcome in record.tests.items() if outcome in BAD]:
        message = f"{listed(absent)} did not run, and every test must report a pass"
        return [Finding(message, code="not-run", path=absent[0], found=absent)]
    return []


def of_hidden(record: Record, code: Code) -> list[Finding]:
    """They hold no text from the run: a test's id, an error's type and its message can all carry values."""
    failed = sum(outcome in ("failed", "error") for outcome in record.tests.values())
    if record.exceeded:
        what = f"a hidden test {record.exceeded}"
    elif record.tricks or record.forged:
        what = "the code under test interfered with the hidden tests"
    elif any(fault.importing for fault in record.faults.values()):
        what = "the hidden tests cannot import what they need from the code"
    else:
        what = (
            f"{failed} of {len(record.tests)} hidden tests failed"
            if failed
            else "the hidden tests did not finish"
        )
    advice = "Solve the task in general, edge cases included, and not only for the tests that you can see."
    return _syntax_errors(code) or [Finding(f"no visible test fails, but {what}. {advice}", code="hidden")]


def _syntax_errors(code: Code) -> list[Finding]:
    """These can be told without the run, where no visible test imports the file."""
    errors = {name: python.syntax_error(text) for name, text in code.files.items() if name.endswith(".py")}
    return [
        Finding(
            f"{name}:{error.lineno}: SyntaxError: {error.msg}",
            code="import-error",
            span=code.span(name, error.lineno or 1),
        )
        for name, error in errors.items()
        if error
    ]


def _early_ending(record: Record, code: Code, name: str) -> Finding | None:
    test = record.running[0] if record.running else ""
    subject = f"importing {test}" if test.endswith(".py") else listed(record.running) or name
    if record.exceeded:
        frames = _stack(record.output, code)
        kind = "timeout" if record.timed_out else "limit"
        last = [] if test else excerpt(record.output[-600:], 600).splitlines()
        return _finding(f"{subject} {record.exceeded}", frames, code, kind, record.running, last)
    if fault := record.stopped:
        head = "the tests cannot be loaded" if fault.importing else f"{subject} stopped the tests early"
        return _finding(f"{head}: {_error(fault, 500)}", fault.frames, code, "stopped", record.running)
    if not record.finished:
        head = (
            f"{subject} ended the Python process (exit code {record.exit_code}) before the tests had reported"
        )
        return _finding(head, _stack(record.output, code), code, "stopped", record.running)
    return None


def _stack(output: str, code: Code) -> tuple[Frame, ...]:
    """Where the run was when it was killed or crashed, as far as faulthandler printed it."""
    frames = []
    for file, line, function in _STACK_LINE.findall(output.rpartition("Current thread")[2]):
        if not PurePath(file).is_absolute() and not file.startswith("<"):
            source = code.files.get(file, "").split("\n")[int(line) - 1 : int(line)]
            frames.append(Frame(file, int(line), function, "".join(source).strip()[:200]))
    return tuple(reversed(list(dict.fromkeys(frames))[:4]))


def alike(faults: dict[str, Fault]) -> list[list[str]]:
    """The failing tests, with those that failed in the same way together."""
    groups: dict[object, list[str]] = {}
    for test, fault in sorted(faults.items(), key=lambda item: not item[1].error):  # those with words first
        # The same kind of error from the same line is one fault, whatever the values.
        kind = re.split(r"[:\s]", fault.error, maxsplit=1)[0]
        is_shared = fault.importing and not fault.through_draft
        where = fault.frames[-1][:2] if fault.frames and not is_shared else _error(fault, 200)
        groups.setdefault((kind, where), []).append(test)
    return list(groups.values())


def _failures(faults: dict[str, Fault], code: Code) -> list[Finding]:
    groups, findings = alike(faults), []
    for number, tests in enumerate(groups[:_MAX_GROUPS]):
        findings.append(_group(tests, faults, code, in_full=number < _FULL_GROUPS))
    if rest := [test for tests in groups[_MAX_GROUPS:] for test in tests]:
        findings.append(Finding(f"also failed: {listed(rest)}", code="test-failed", path=rest[0], found=rest))
    return findings


def _group(tests: list[str], faults: dict[str, Fault], code: Code, *, in_full: bool) -> Finding:
    fault = faults[tests[0]]
    if fault.forced:
        kind, verb = "forced-skip", "was skipped or marked to fail by the code under test, which is no pass"
    else:
        kind, verb = ("import-error", "cannot be imported") if fault.importing else ("test-failed", "failed")
    head = f"{clip(tests[0], 200)} {verb}: {_error(fault, 500 if in_full else 160)}".removesuffix(": ")
    tail = []
    if others := tests[1:]:
        tail.append(f"{len(others):,} more failed in the same way" + (":" if in_full else ""))
        for test in others[:2] if in_full else ():
            error = _error(faults[test], 120).partition("\n")[0]
            tail.append(f"  {clip(test, 120)}" + (f": {error}" if error not in head else ""))
    return _finding(head, fault.frames if in_full else fault.frames[-1:], code, kind, tests, tail)


def _error(fault: Fault, limit: int) -> str:
    # An address differs from run to run, and would hide from the gate that a fault has come back.
    lines = _ADDRESS.sub("", fault.error).splitlines()
    return clip("\n".join(clip(line, 240) for line in lines if not _NOISE.fullmatch(line)), limit)


def _finding(
    head: str,
    frames: tuple[Frame, ...],
    code: Code,
    kind: str,
    tests: list[str],
    tail: list[str] | None = None,
) -> Finding:
    places = [f"{f.file}:{f.line} in {f.function}" + (f": {f.source}" if f.source else "") for f in frames]
    spans = (code.span(frame.file, frame.line) for frame in reversed(frames))
    return Finding(
        "\n  ".join([head, *places, *(tail or ())]),
        code=kind,
        path=tests[0] if tests else None,
        found=tests or None,
        span=next(filter(None, spans), None) or _pointed_at(head, code),
    )


def _pointed_at(text: str, code: Code) -> tuple[int, int] | None:
    """The line of the draft that the text points to, as "app.py:3", "app.ts(3," or '"app.py", line 3'."""
    for name in code.pieces:
        if place := re.search(rf"(?<![\w.-]){re.escape(name)}(?:[:(]|\"?[,:] line )(\d{{1,7}})", text):
            return code.span(name, int(place[1]))
    return None
