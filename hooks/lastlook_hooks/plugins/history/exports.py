"""Recorded runs as tasks for `lastlook eval`, and as pairs of rejected and accepted drafts."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lastlook import Attempt
from lastlook.host import summarise
from lastlook_hooks.plugins.history.runs import Row
from lastlook_hooks.storage.store import exact

_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*")


def answer(run: Row) -> str | None:
    """The text to learn from. One that failed its checks is none, even if a person let it out."""
    if decision := run["decision"]:
        return None if decision["text_status"] == "failed" else decision["text"]
    return run["result"].get("text") if run["result"]["accepted"] and not run["waiting"] else None


def attempts(run: Row) -> list[Attempt]:
    return [] if run["task"] is None else [Attempt.from_json(saved) for saved in run["result"]["attempts"]]


def _tasks(run: Row, right: str) -> Iterator[dict[str, Any]]:
    written = [attempt.text for attempt in attempts(run) if not attempt.error]
    truth = _truth(right, [text for text, _ in _rejected(run, right)])
    draft = next(iter(written), None)
    yield {"id": run["id"], "task": run["task"], "facts": run["facts"], "draft": draft, "truth": truth}


def _truth(right: str, wrong: list[str]) -> dict[str, Any]:
    """Another right answer would be worded otherwise, but hold the same data or the same numbers."""
    try:
        if isinstance(value := json.loads(right), dict | list):
            return {"json_equals": value}
    except (ValueError, RecursionError):
        pass
    numbers = dict.fromkeys(_NUMBER.findall(right))
    if not numbers:
        return {"equals": right.strip()}
    excludes = []
    for text in wrong:
        dropped = [_alone(number) for number in _NUMBER.findall(text) if number not in numbers]
        excludes += dropped or [rf"\A\s*{re.escape(text.strip())}\s*\Z"]
    return {"matches": [_alone(number) for number in numbers], "excludes": list(dict.fromkeys(excludes))}


def _alone(number: str) -> str:
    return rf"(?<![0-9])(?<![0-9][.,]){re.escape(number)}(?![.,]?[0-9])"


def _pairs(run: Row, right: str) -> Iterator[dict[str, Any]]:
    about = {"id": run["id"], "prompt": run["task"], "facts": run["facts"], "chosen": right}
    for text, feedback in _rejected(run, right):
        yield {**about, "rejected": text, "feedback": feedback}


def _rejected(run: Row, right: str) -> Iterable[tuple[str, str]]:
    faults = {one.text: summarise(one.faults) if one.status == "failed" else "" for one in attempts(run)}
    edited = run["decision"] and run["result"]["text"]
    return [
        (text, told) for text, told in faults.items() if text != right and (told or (text and text == edited))
    ]


EXPORTS: dict[str, Callable[[Row, str], Iterator[dict[str, Any]]]] = {"tasks": _tasks, "pairs": _pairs}


def export(kind: str, runs: Iterable[Row]) -> Iterator[str]:
    """JSON Lines, from the runs that have texts and an answer."""
    for run in runs:
        if (right := answer(run)) is not None:
            yield from (exact.dumps(line) + "\n" for line in EXPORTS[kind](run, right))
