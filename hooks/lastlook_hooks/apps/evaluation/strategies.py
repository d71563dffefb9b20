"""One task under each strategy, all from the same first draft."""

import copy
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

from lastlook import Gate, PolicyError, Result
from lastlook._attempts import Spend
from lastlook._calls import Steps
from lastlook._critic import Critic
from lastlook._endpoint import Endpoint, Message
from lastlook._errors import CannotCheck, ModelError
from lastlook._hooks import Hooks
from lastlook._meter import Meter
from lastlook._models import Models
from lastlook._policy import Policy, Review
from lastlook_hooks.apps.evaluation.tasks import Task


@dataclass(frozen=True)
class Strategy:
    verifiers: bool = False
    critic: bool = False
    feedback: bool = True
    plugins: bool = False


STRATEGIES = {
    "none": Strategy(),
    "resample": Strategy(verifiers=True, feedback=False),
    "critic": Strategy(critic=True),
    "verifiers": Strategy(verifiers=True),
    "full": Strategy(verifiers=True, critic=True, plugins=True),
}


@dataclass(frozen=True)
class Outcome:
    """What one strategy made of one task. Its costs include the first draft's."""

    text: str
    status: str
    stop: str
    delivered: bool
    right: bool
    first_right: bool
    calls: int
    tokens: int
    seconds: float


class _Tape:
    """The replies given for one task. Strategies that ask the same get the same, and each is charged.

    So two strategies differ only where they really act differently, and not by the luck of sampling.
    """

    def __init__(self) -> None:
        self.replies: dict[str, tuple[str | ModelError, Spend]] = {}
        self.asked: dict[str, int] = {}
        self.replayed_seconds = 0.0
        self.outage: ModelError | None = None

    def rewind(self) -> None:
        self.asked, self.replayed_seconds = {}, 0.0


class _Taped(Endpoint):
    def __init__(self, endpoint: Endpoint, tape: _Tape, *, deaf: bool = False) -> None:
        super().__init__(endpoint.model)
        self._endpoint, self._tape, self._deaf = endpoint, tape, deaf

    def complete(
        self, messages: Sequence[Message], schema: Mapping[str, Any] | None, role: str, meter: Meter
    ) -> Steps[str]:
        if self._deaf:
            if schema:
                raise ModelError("resampling makes no edits")
            messages = messages[:-2]  # without the draft and the feedback, it is the first request again
        tape = self._tape
        question = ascii((id(self._endpoint), role, messages, schema))
        tape.asked[question] = tape.asked.get(question, 0) + 1
        key = f"{tape.asked[question]} {question}"
        if key in tape.replies:
            tape.replayed_seconds += tape.replies[key][1].seconds
        else:
            own = Meter(meter.allow(None))
            try:
                answer: str | ModelError = yield from self._endpoint.complete(messages, schema, role, own)
            except ModelError as error:
                answer = error
                tape.outage = tape.outage if own.usage().tokens or own.spent() else error
            tape.replies[key] = answer, own.usage().roles[role]
        reply, spend = tape.replies[key]
        meter.record(role, spend)
        if isinstance(reply, ModelError):
            raise reply
        return reply


def evaluate(task: Task, policy: Policy, names: Sequence[str]) -> dict[str, Outcome]:
    tape = _Tape()
    with Gate._of(replace(policy, verifiers=(*policy.verifiers, *task.verifiers))) as gate:

        def run(strategy: Strategy, draft: str | None) -> tuple[Result, float]:
            tape.rewind()
            result = _variant(gate, strategy, tape).run(task.text, draft=draft, facts=task.facts)
            if tape.outage:  # no result of the model's, so it must not be counted or saved as one
                raise tape.outage
            broken = (c for c in result.attempt.checks if c.kind == "verifier" and c.outcome == "error")
            if check := next(broken, None):
                raise CannotCheck(f"task {task.id}: {check.reason}")
            return result, result.usage.seconds + tape.replayed_seconds

        first, first_seconds = run(Strategy(), task.draft)
        written = not first.attempt.error
        runs = {name: run(STRATEGIES[name], first.text) for name in names if written and name != "none"}

    right = task.judge({first.text, *(result.text for result, _ in runs.values())})
    start = Outcome(
        first.text,
        "unchecked" if written else first.status,
        "accepted" if written else first.stop,
        written,
        right[first.text],
        right[first.text],
        first.usage.model_calls,
        first.usage.tokens,
        first_seconds,
    )
    return dict.fromkeys(names, start) | {
        name: Outcome(
            result.text,
            result.status,
            result.stop,
            result.accepted,
            right[result.text],
            start.first_right,
            start.calls + result.usage.model_calls,
            start.tokens + result.usage.tokens,
            start.seconds + seconds,
        )
        for name, (result, seconds) in runs.items()
    }


def _variant(gate: Gate, strategy: Strategy, tape: _Tape) -> Gate:
    parts = gate._parts
    if parts.models.writer is None:
        raise PolicyError("eval needs a writer: set 'models: {writer: {model: NAME}}'")

    def taped(model: Any, deaf: bool = False) -> Any:
        return _Taped(model, tape, deaf=deaf) if model else None

    given = parts.models
    reviser = taped(given.reviser or given.writer) if strategy.feedback else taped(given.writer, deaf=True)
    models = Models(taped(given.writer), reviser, tuple(map(taped, given.critics)), taped(given.triage))
    variant = copy.copy(gate)
    variant._parts = replace(
        parts,
        verifiers=parts.verifiers if strategy.verifiers else (),
        hooks=parts.hooks if strategy.plugins else Hooks((), ExitStack()),
        models=models,
        critic=Critic(models, parts.rules.review or Review()) if strategy.critic else None,
        rules=parts.rules.model_copy(
            update={
                "criteria": parts.rules.criteria if strategy.critic else (),
                "revision": parts.rules.revision if strategy.feedback else "amend",
                "fix": parts.rules.fix and strategy.feedback,
            }
        ),
    )
    return variant
