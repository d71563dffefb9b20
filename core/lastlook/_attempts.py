"""The record of a run: checks, attempts, usage and the result."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, Literal

from lastlook._masks import masked
from lastlook._records import Edit, Finding, Span

Status = Literal["verified", "reviewed", "failed", "unverified", "unchecked"]
Stop = Literal[
    "accepted", "checked", "max_revisions", "deadline", "budget", "repeated", "blocked", "undecided",
    "model_error",
]  # fmt: skip
Step = Stop | Literal["revise"]
Outcome = Literal["passed", "failed", "unsure", "skipped", "waived", "blocked", "error"]


@dataclass(frozen=True)
class Check:
    """What one verifier, hook or the critic made of one draft, after `strict` and `optional`.

    `waived` means that it was not run. `value` is not saved.
    """

    name: str
    kind: Literal["verifier", "hook", "critic"]
    outcome: Outcome
    reason: str = ""
    findings: tuple[Finding, ...] = ()
    seconds: float = 0.0
    value: Any = field(default=None, repr=False, compare=False)
    proved: tuple[Span, ...] = ()
    asked: bool = False
    """The verifier asked a model, so its pass rests on that model's word."""
    error: str = ""
    """What went wrong, in the words of whatever broke."""


@dataclass(frozen=True)
class Attempt:
    """One draft and its checks."""

    text: str
    checks: tuple[Check, ...] = ()
    origin: Literal["draft", "revision", "fix"] = "draft"
    digest: str = ""
    """Of the workspace, if there is one. With the text, it is the draft's identity."""
    criteria: tuple[str, ...] = ()
    scores: Mapping[str, float] = field(default_factory=dict)
    cut: tuple[str, ...] = ()
    """What the critic was not shown of the sources."""
    error: str = ""
    """Why the writer gave no draft."""

    @property
    def status(self) -> Status:
        """The first row that fits gives it."""
        verifiers, critic = self.outcomes("verifier"), self.outcomes("critic")
        objective = verifiers | self.outcomes("hook")
        if objective & {"blocked", "failed"}:
            return "failed"
        if "error" in objective or self.error:
            return "unverified"
        if "passed" in verifiers and "unsure" not in verifiers and not self.criteria:
            return "reviewed" if any(check.asked for check in self.checks) else "verified"
        if "waived" in critic and not self.applied:
            return "unchecked"
        if "failed" in critic:
            return "failed"
        return "reviewed" if "passed" in critic else "unverified"

    @property
    def applied(self) -> bool:
        """Whether any verifier found something to check."""
        return bool(self.outcomes("verifier") - {"skipped", "waived"})

    @property
    def faults(self) -> list[Finding]:
        """What a writer can put right: what failed or, where only doubts stand in the way, those."""
        unsettled = not (self.outcomes("critic") or self.criteria) and self.left_open
        return self._found("unsure") if unsettled else self._found("failed", "blocked")

    @property
    def findings(self) -> list[Finding]:
        """All that a person should see: faults, then errors, then doubts and warnings."""
        errors = [
            Finding(c.reason, code="error", verifier=c.name) for c in self.checks if c.outcome == "error"
        ]
        return self._found("failed", "blocked") + errors + self._found("unsure") + self._found("passed")

    @property
    def left_open(self) -> bool:
        """Whether this is one for the critic: nothing is wrong or broken, and nothing settles it."""
        return self.status == "unverified" and not (
            self.error or any(c.outcome == "error" for c in self.checks)
        )

    def outcomes(self, kind: str) -> set[str]:
        return {check.outcome for check in self.checks if check.kind == kind}

    def _found(self, *outcomes: str) -> list[Finding]:
        return [finding for check in self.checks if check.outcome in outcomes for finding in check.findings]

    def to_json(self) -> dict[str, Any]:
        return _fields(self)

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "Attempt":
        checks = tuple(map(_check, saved["checks"]))
        return cls(**{**saved, "checks": checks, **{key: tuple(saved[key]) for key in ("criteria", "cut")}})


@dataclass(frozen=True)
class Spend:
    """What one role used. Tokens are estimated where a model does not report them."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0.0


@dataclass(frozen=True)
class Usage:
    """Model calls by role, failed ones included, and the time of the whole run."""

    roles: Mapping[str, Spend] = field(default_factory=dict)
    seconds: float = 0.0

    @property
    def model_calls(self) -> int:
        return sum(spend.calls for spend in self.roles.values())

    @property
    def tokens(self) -> int:
        return sum(spend.input_tokens + spend.output_tokens for spend in self.roles.values())


@dataclass(frozen=True)
class Result:
    """How a check or a run ended. Status, text, findings and values describe `attempt`."""

    status: Status
    stop: Stop
    accepted: bool
    attempt: Attempt = field(repr=False)
    findings: tuple[Finding, ...]
    attempts: tuple[Attempt, ...] = field(repr=False)
    usage: Usage
    feedback: str = field(default="", repr=False)
    """What a writer should be told. Empty unless a revision could help."""
    reason: str = ""
    """One line on why it was not accepted."""
    notice: str = field(default="", repr=False)
    """The open findings, for a host to show below the text, if the policy asks for that."""
    step: Step = "checked"
    """ "revise", or why there is no further revision. Unlike `stop`, it says that of a single look too."""
    instruction: str = field(default="", repr=False)
    """The whole message for the writer, with `feedback` in it."""

    @property
    def action(self) -> Literal["send", "revise", "hold"]:
        return "send" if self.accepted else "revise" if self.step == "revise" else "hold"

    @property
    def proved(self) -> list[Span]:
        """The parts of the text that a verifier found right, and no other check has a word against."""
        questioned = [f.span for f in self.findings if f.span and not f.file]
        spans = {span for check in self.attempt.checks for span in check.proved}
        return sorted(span for span in spans if not any(_overlap(span, other) for other in questioned))

    @property
    def open(self) -> list[Span]:
        """The parts of the text that a verifier could not decide."""
        return sorted({f.span for f in self.attempt._found("unsure") if f.span and not f.file})

    def masked(self) -> "Result":
        """This result with each secret that a verifier found blotted out. Store and print this one."""
        return self.mask(self)  # type: ignore[no-any-return]

    def mask(self, value: Any) -> Any:
        """Anything else of the run, such as its task, with the same secrets blotted out."""
        return masked(value, {secret for attempt in self.attempts for secret in _secrets(attempt)})

    @property
    def text(self) -> str:
        """The draft, accepted or not. To send it, use `answer`."""
        return self.attempt.text

    @property
    def answer(self) -> str:
        if not self.accepted:
            raise NotAccepted(self)
        return self.text

    @property
    def values(self) -> dict[str, Any]:
        """What each verifier that passed had checked (the parsed JSON, the code), by its id."""
        passed = (check for check in self.attempt.checks if check.outcome == "passed")
        return {check.name: check.value for check in passed if check.kind == "verifier"}

    @property
    def score(self) -> float | None:
        """The mean of the critic's scores, from 0 to 1, if it gave any."""
        scores = self.attempt.scores
        return sum(scores.values()) / len(scores) if scores else None

    def to_json(self) -> dict[str, Any]:
        saved = _fields(self, "attempt", "instruction")
        saved["usage"].update(model_calls=self.usage.model_calls, tokens=self.usage.tokens)
        about: dict[str, Any] = {
            "score": self.score,
            "scores": dict(self.attempt.scores),
            "cut": list(self.attempt.cut),
        }
        about |= {"action": self.action, "proved": plain(self.proved), "open": plain(self.open)}
        return {"status": self.status, "stop": self.stop, "text": self.text, **saved, **about}


class NotAccepted(Exception):
    """The answer was asked for, and the gate did not accept it. `result` has the draft and the findings."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return f"the answer is {self.result.status} (stop: {self.result.stop}): {self.result.reason}"


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _secrets(attempt: Attempt) -> Iterator[str]:
    """Each secret, and each part of one that another finding points at, and so may quote."""
    yield from (f.found for f in attempt.findings if f.secret and isinstance(f.found, str) and f.found)
    spans = [(f.span, f.secret) for f in attempt.findings if f.span and not f.file]
    for start, end in (span for span, is_secret in spans if is_secret):
        parts = (attempt.text[max(start, one[0]) : min(end, one[1])] for one, _ in spans)
        yield from (part for part in parts if len(part.strip()) > 3)


def _fields(record: Any, *but: str) -> dict[str, Any]:
    return {f.name: plain(getattr(record, f.name)) for f in fields(record) if f.name not in ("value", *but)}


def plain(value: Any) -> Any:
    """The same value in JSON's types. Decimals, dates and the like become their text."""
    if value is None or isinstance(value, str | int) or (isinstance(value, float) and value - value == 0):
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, Edit):
        return plain(value._asdict())
    if isinstance(value, list | tuple | set | frozenset):
        return [plain(item) for item in value]
    return _fields(value) if is_dataclass(value) and not isinstance(value, type) else str(value)


def _check(saved: Mapping[str, Any]) -> Check:
    findings, proved = map(_finding, saved["findings"]), map(tuple, saved.get("proved", ()))
    return Check(**{**saved, "findings": tuple(findings), "proved": tuple(proved)})


def _finding(saved: Mapping[str, Any]) -> Finding:
    span, edit = saved["span"], saved["edit"]
    places = {"span": span and tuple(span), "edit": edit and Edit(tuple(edit["span"]), edit["replacement"])}
    return Finding(**{**saved, **places})
