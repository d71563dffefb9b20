"""One task under each strategy, all from the same first draft."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lastlook import CannotCheck, Gate, PolicyError, Request, Result
from lastlook.host import Meter, ModelError, Policy, Speaker, Spend, Steps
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


class _Taped(Speaker):
    def __init__(self, model: Speaker, tape: _Tape, *, deaf: bool = False) -> None:
        self._speaker, self._tape, self._deaf = model, tape, deaf

    def asking(
        self, request: Request, role: str, meter: Meter, schema: Mapping[str, Any] | None = None
    ) -> Steps[str]:
        if self._deaf:
            if schema:
                raise ModelError("resampling makes no edits")
            # Without the draft and the feedback, it is the first request again.
            request = replace(request, messages=request.messages[:-2])
        tape = self._tape
        question = ascii((id(self._speaker), role, request.messages, schema))
        tape.asked[question] = tape.asked.get(question, 0) + 1
        key = f"{tape.asked[question]} {question}"
        if key in tape.replies:
            tape.replayed_seconds += tape.replies[key][1].seconds
        else:
            own = Meter(meter.allow(None))
            try:
                answer: str | ModelError = yield from self._speaker.asking(request, role, own, schema)
            except ModelError as error:
                answer = error
                tape.outage = tape.outage if own.usage().tokens or own.spent() else error
            tape.replies[key] = answer, own.usage().roles.get(role, Spend())
        reply, spend = tape.replies[key]
        meter.record(role, spend)
        if isinstance(reply, ModelError):
            raise reply
        return reply


def evaluate(task: Task, policy: Policy, names: Sequence[str]) -> dict[str, Outcome]:
    tape = _Tape()
    with Gate.from_policy(replace(policy, verifiers=(*policy.verifiers, *task.verifiers))) as gate:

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
    models, rules = gate.models, gate.rules
    if models.writer is None:
        raise PolicyError("eval needs a writer: set 'models: {writer: {model: NAME}}'")
    judged = strategy.critic
    return gate.derive(
        verifiers=None if strategy.verifiers else (),
        plugins=gate.plugins if strategy.plugins else (),
        writer=_Taped(models.writer, tape),
        reviser=_Taped(
            (strategy.feedback and models.reviser) or models.writer, tape, deaf=not strategy.feedback
        ),
        critic=[_Taped(critic, tape) for critic in models.critics if judged],
        triage=_Taped(models.triage, tape) if judged and models.triage else None,
        review=rules.review.model_dump() if judged and rules.review else None,
        criteria=rules.criteria if judged else (),
        revision=rules.revision if strategy.feedback else "amend",
        fix=rules.fix and strategy.feedback,
    )
