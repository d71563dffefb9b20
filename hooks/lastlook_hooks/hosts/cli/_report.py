"""A result on a terminal: one line a check, and each finding under the text that it points at."""

import difflib
import json
import unicodedata
from itertools import groupby
from typing import Any

from lastlook import Attempt, Draft, Finding, Result
from lastlook.host import shorten
from lastlook_hooks.hosts.cli import ACCEPTED, FAILED, OTHER
from lastlook_hooks.hosts.cli._terminal import Terminal, printable

_STYLES = {
    "passed": "green", "verified": "green", "reviewed": "cyan", "failed": "red", "blocked": "red",
    "skipped": "dim", "waived": "dim",
}  # fmt: skip
_STOPS = {
    "max_revisions": "out of revisions",
    "repeated": "the writer repeated itself",
    "deadline": "out of time",
    "budget": "out of tokens",
    "blocked": "blocked by a plugin",
}
_MOST_FINDINGS = 25
_MARGIN = 40


def exit_code(result: Result) -> int:
    return ACCEPTED if result.accepted else FAILED if result.status == "failed" else OTHER


def print_json(result: Result, **more: Any) -> None:
    print(json.dumps({**more, **result.masked().to_json()}))


def show(result: Result, out: Terminal) -> None:
    result = result.masked()
    attempts = result.attempts
    for index, attempt in enumerate(attempts):
        if attempt.origin == "fix":
            out.line()
            out.line(("fix", "bold"))
            _diff(attempts[index - 1].text, attempt.text, out)
        elif attempt.origin == "revision" and not attempt.error:
            out.line()
            out.line((f"revision {sum(a.origin == 'revision' for a in attempts[: index + 1])}", "bold"))
        _checks(attempt, out)
    _to_read(result, out)
    for line in result.attempt.cut:
        out.line((f"not shown to the critic: {line}", "dim"))

    notes = [_STOPS.get(result.stop, "")]
    if result.status != "failed" or attempts[-1].error:
        notes.append(result.reason)
    if result.score is not None:
        notes.append(f"score {result.score:.2f}")
    if calls := result.usage.model_calls:
        notes.append(f"{calls} model call{'s' * (calls > 1)}, {result.usage.tokens:,} tokens")
    detail = "; ".join(filter(None, notes))
    out.line((result.status, _STYLES.get(result.status, "yellow")), f": {detail}" if detail else "")


def _to_read(result: Result, out: Terminal) -> None:
    """Where something is open, the lines that a person must read, and those that they need not."""
    draft = Draft(result.text)
    for label, spans, style in (("proved", result.proved, "green"), ("open", result.open, "yellow")):
        lines = list(dict.fromkeys(str(draft.line_at(start)) for start, _ in spans))
        if lines and result.open:
            places = f"{len(spans)} place{'s' * (len(spans) > 1)}, in line{'s' * (len(lines) > 1)}"
            out.line((label, style), f": {places} {shorten(', '.join(lines), 200)}")


def _checks(attempt: Attempt, out: Terminal) -> None:
    draft = Draft(attempt.text)
    findings = [finding for finding in attempt.findings if finding.code != "error"]
    for check in attempt.checks:
        own = [finding for finding in findings if finding.verifier == check.name]
        word = "not run" if check.outcome == "waived" else check.outcome
        said = any(finding.message == check.reason for finding in own)
        evidence = "" if said else shorten(" ".join(check.reason.split()), 400)
        style = _STYLES.get(check.outcome, "yellow")
        out.line(f"{check.name} ".ljust(20, "."), " ", (word, style), (f"  {evidence}", "dim"))
        for finding in own[:_MOST_FINDINGS]:
            _finding(finding, draft, out)
        if len(own) > _MOST_FINDINGS:
            out.line(f"    and {len(own) - _MOST_FINDINGS} more (--json lists all)")


def _finding(finding: Finding, draft: Draft, out: Terminal) -> None:
    style = "red" if finding.severity == "error" else "yellow"
    if finding.span and not finding.file:
        start, end = finding.span
        number = draft.line_at(start)
        first, last = draft.line_span(number)
        end = max(start, min(end, last, start + 2 * _MARGIN))
        left, right = max(first, start - _MARGIN), min(last, end + _MARGIN)
        before = "…" * (left > first) + draft.text[left:start]
        marked, after = draft.text[start:end], draft.text[end:right] + "…" * (right < last)
        out.line((f"{number:>5} | ", "dim"), before, (marked, style), after)
        out.line(("      | ", "dim"), " " * _width(before), ("^" * max(_width(marked), 1), style))
    label = "".join(f"{word}: " for word in (finding.severity, finding.file) if word and word != "error")
    for line in f"{label}{finding.message}".splitlines():
        out.line("        ", line)


def _width(text: str) -> int:
    spacing = (char for char in printable(text) if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def _diff(old: str, new: str, out: Terminal) -> None:
    lines = list(difflib.unified_diff(old.splitlines(), new.splitlines(), n=0, lineterm=""))[2:]
    for sign, group in groupby(lines, key=lambda line: line[0]):
        for line in group if sign != "@" else ():
            out.line((f"      {sign} {shorten(line[1:], 2000)}", "red" if sign == "-" else "green"))
