"""A run as its page shows it: the last text once, with its marks, and the earlier ones as changes."""

import difflib
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from lastlook import Attempt
from lastlook.host import text_of
from lastlook_hooks.plugins.history import exports
from lastlook_hooks.plugins.history.runs import Row
from lastlook_hooks.storage.store.listing import latest

_MOST_FINDINGS = 100
_MOST_PIECES = 3000
"""difflib takes quadratic time, so longer texts are compared by lines, and the longest not at all."""
_AROUND_A_CHANGE = 40
_MARKS = ("", "proved", "open", "wrong")
"""Where they overlap, the later one shows."""
_TITLES = {"draft": "First draft", "revision": "Revision", "fix": "Mechanical fix"}


class Piece(NamedTuple):
    text: str
    mark: str
    findings: str
    """The numbers of those that end here."""


class Step(NamedTuple):
    title: str
    status: str
    remarks: list[str]
    changes: list[tuple[str, str]]
    """Pieces that are "same", "del" or "ins", against the text before."""


def shown(run: Row) -> dict[str, Any]:
    now = latest(run)
    if run["task"] is None:
        return {"now": now, "why": "", "findings": [], "steps": [], "said": []}
    starts = [0, *(end.end() for end in re.finditer("\n", now["text"]))]
    findings = [
        {**one, "line": one["span"] and not one["file"] and bisect_right(starts, one["span"][0])}
        for one in now["findings"][:_MOST_FINDINGS]
    ]
    messages = run["messages"] or [{"role": "user", "content": run["task"]}]
    return {
        "now": now,
        "why": _why(run, now),
        "findings": findings,
        "lines": _lines(now, starts),
        "steps": list(_steps(run)),
        "said": [(one.get("role"), words) for one in messages if (words := text_of(one.get("content")))],
    }


def _why(run: Row, now: dict[str, Any]) -> str:
    if now["accepted"]:
        low = run["waiting"] and not run["edits"] and run["score"] is not None
        return "It passed its checks, and waits because the critic's score is low." if low else ""
    return "" if now["status"] == "failed" and now["findings"] else str(now["reason"])


def _lines(now: dict[str, Any], starts: list[int]) -> list[list[Piece]]:
    text, ending = now["text"], defaultdict[int, list[str]](list)
    spans = [(_MARKS.index(mark), *span) for mark in ("proved", "open") for span in now.get(mark, ())]
    for number, finding in enumerate(now["findings"], 1):
        if finding["span"] and not finding["file"]:
            spans.append(
                (_MARKS.index("wrong" if finding["severity"] == "error" else "open"), *finding["span"])
            )
            ending[finding["span"][1]] += [str(number)] if number <= _MOST_FINDINGS else []
    marks = bytearray(len(text))
    for mark, start, end in sorted(set(spans)):
        marks[start:end] = bytes([mark]) * len(marks[start:end])
    cuts = {*starts, len(text), *(min(edge, len(text)) for _, *span in spans for edge in span)}
    lines: list[list[Piece]] = [[] for _ in starts]
    for start, end in pairwise(sorted(cuts)):
        piece = Piece(text[start:end].rstrip("\r\n"), _MARKS[marks[start]], ", ".join(ending[end]))
        lines[bisect_right(starts, start) - 1].append(piece)
    return lines


def _steps(run: Row) -> Iterator[Step]:
    looks = [(_TITLES[attempt.origin], attempt, "") for attempt in exports.attempts(run)]
    for edit in run["edits"] or ():
        attempt, note = Attempt.from_json(edit["attempts"][-1]), edit.get("note") and f"Note: {edit['note']}"
        looks.append((f"Edit by {edit['by'] or 'a reviewer'}", attempt, note))
    before: str | None = None
    for title, attempt, note in looks:
        remarks = [attempt.error, *(finding.message for finding in attempt.findings[:5]), note]
        changes = [] if before is None or attempt.error else _changes(before, attempt.text)
        yield Step(title, attempt.status, list(filter(None, remarks)), changes)
        before = before if attempt.error else attempt.text


def _changes(before: str, after: str) -> list[tuple[str, str]]:
    # By words, or by characters in the scripts from U+3000 on, which have no spaces.
    for unit in (r"[!-\u2fff]+|\s+|.", r".+\n?|\n"):
        old, new = re.findall(unit, before), re.findall(unit, after)
        if max(len(old), len(new)) <= _MOST_PIECES:
            break
    else:
        return [("same", "The texts are too long to compare.")]
    pieces = []
    for kind, old_start, old_end, new_start, new_end in difflib.SequenceMatcher(None, old, new).get_opcodes():
        gone, come = "".join(old[old_start:old_end]), "".join(new[new_start:new_end])
        if kind == "equal" and len(come) > 2 * _AROUND_A_CHANGE:
            head, tail = come[:_AROUND_A_CHANGE], come[-_AROUND_A_CHANGE:]
            come = f"{head if old_start + new_start else ''} … {tail if new_end < len(new) else ''}".strip(
                " "
            )
        pieces += [("same", come)] if kind == "equal" else [("del", gone), ("ins", come)]
    return [piece for piece in pieces if piece[1]]
