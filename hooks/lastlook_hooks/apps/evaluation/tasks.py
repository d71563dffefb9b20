"""The task file, and judging an answer by the truth that it gives."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationError

from lastlook import BadInput, CannotCheck, Draft, Gate
from lastlook.host import Policy, Settings, Use, parse_json, read_text, suggest

_Patterns = Annotated[
    tuple[re.Pattern[str], ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)
]


class Truth(Settings):
    """A right answer meets all that is given."""

    equals: str | None = None
    matches: _Patterns = ()
    excludes: _Patterns = ()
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
        with Gate.from_policy(Policy(self.judges)) as gate:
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
        place = f"{path}:{number}"
        try:
            given = _Line.model_validate(parse_json(line, place))
        except ValidationError as invalid:
            error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
            *within, key = map(str, error["loc"] or ["task"])
            if error["type"] == "extra_forbidden":
                hint = suggest(key, (Truth if within else _Line).model_fields)
                raise BadInput(f"{place}: unknown key '{key}'; {hint}") from None
            raise BadInput(f"{place}: {'.'.join([*within, key])}: {error['msg']}") from None
        truth = given.truth
        if truth == Truth():
            raise BadInput(f"{place}: the truth needs one of {', '.join(Truth.model_fields)}")
        # Options are read as a policy's are, with floats; facts keep their exact decimals.
        options, folder = json.loads(line), path.absolute().parent
        listed = (
            json.dumps({"verifiers": one.get("verifiers")}, ensure_ascii=False)
            for one in (options, options["truth"])
        )
        own, judges = (Policy.parse(text, place, folder).verifiers for text in listed)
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
