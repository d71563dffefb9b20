"""The task file, and judging an answer by the truth that it gives."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lastlook import BadInput, CannotCheck, Draft, Gate
from lastlook._files import parse_json, read_text
from lastlook._policy import Policy, Settings, Several, Source, Use, entries, validate


class Truth(Settings):
    """A right answer meets all that is given."""

    equals: str | None = None
    matches: Several[re.Pattern[str]] = ()
    excludes: Several[re.Pattern[str]] = ()
    json_equals: Any = None
    verifiers: list[Any] = []  # noqa: RUF012 - pydantic copies it


class _Line(Settings):
    id: str | int | None = None
    task: str
    facts: dict[str, Any] = {}  # noqa: RUF012
    draft: str | None = None
    verifiers: list[Any] = []  # noqa: RUF012
    truth: Truth


@dataclass(frozen=True)
class Task:
    id: str
    text: str
    facts: dict[str, Any]
    draft: str | None
    verifiers: tuple[Use, ...]
    """Added to the policy's."""
    truth: Truth
    judges: tuple[Use, ...]
    """The truth's own verifiers, which no strategy sees."""
    line: str

    def judge(self, answers: set[str]) -> dict[str, bool]:
        """Whether each answer is right."""
        with Gate._of(Policy(self.judges)) as gate:
            return {answer: self._fits(answer) and self._passes(gate, answer) for answer in answers}

    def _fits(self, answer: str) -> bool:
        truth = self.truth
        return (
            truth.equals in (None, answer.strip())
            and all(pattern.search(answer) for pattern in truth.matches)
            and not any(pattern.search(answer) for pattern in truth.excludes)
            and (truth.json_equals is None or any(_same(v, truth.json_equals) for v in _values(answer)))
        )

    def _passes(self, gate: Gate, answer: str) -> bool:
        if not self.judges:
            return True
        result = gate.check(answer, task=self.text, facts=self.facts)
        if any(check.outcome == "error" for check in result.attempt.checks):
            raise CannotCheck(f"task {self.id}: the truth is unknown: {result.reason}")
        return result.status == "verified"


def read_tasks(path: Path) -> list[Task]:
    tasks = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        source = Source(path.absolute().parent, str(path), {("task",): number}, ("task",))
        given = validate(_Line, parse_json(line, f"{path}:{number}"), source)
        truth = given.truth
        if truth == Truth():
            raise source.error(f"the truth needs one of {', '.join(Truth.model_fields)}")
        # Options are read as a policy's are, with floats; facts keep their exact decimals.
        options = json.loads(line)
        own, judges = (entries(o.get("verifiers", []), source) for o in (options, options["truth"]))
        name = str(number if given.id is None else given.id)
        tasks.append(Task(name, given.task, given.facts, given.draft, own, truth, judges, line.strip()))
    if not tasks:
        raise BadInput(f"{path} holds no tasks")
    return tasks


def _values(answer: str) -> Iterator[Any]:
    """The JSON in an answer, found without the `schema` verifier, which may be the one on trial."""
    outermost = re.search(r"[{\[].*[}\]]", answer, re.DOTALL)
    for text in (answer, *Draft(answer).blocks(), outermost[0] if outermost else ""):
        try:
            yield parse_json(text, "the answer")
        except BadInput:
            continue


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other))
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)
