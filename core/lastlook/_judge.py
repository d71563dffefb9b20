"""From a draft to an attempt: the verifiers, the hooks, the critic and mechanical fixes, in that order."""

import copy
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from lastlook import _rules, _verifiers, _workspace, _writing
from lastlook._attempts import Attempt, Check
from lastlook._calls import Call, Steps
from lastlook._errors import BadInput, ModelError
from lastlook._hooks import Hooks
from lastlook._meter import Meter
from lastlook._models import Models
from lastlook._policy import Rules
from lastlook._prompts import defused
from lastlook._records import Draft, Span
from lastlook._replies import Message

if TYPE_CHECKING:
    from lastlook._critic import Critic

MAX_DRAFT = 4_000_000
_MAX_FIXES = 3
"""Rounds of mechanical fixes on one draft. One fix may uncover the next, but two may also undo each other."""


@dataclass(frozen=True)
class Parts:
    """What a gate is made of. Nothing in it changes during a run."""

    verifiers: tuple[_verifiers.Loaded, ...]
    hooks: Hooks
    models: Models
    critic: "Critic | None"
    rules: Rules


@dataclass
class Judge:
    """All that one run knows, and its attempts so far."""

    parts: Parts
    messages: list[Message]
    facts: Mapping[str, Any]
    context: Mapping[str, Any]
    meter: Meter
    attempts: list[Attempt]
    workspace: Path | None
    changed: Collection[str] | None
    notes: list[str]

    @property
    def task(self) -> str:
        return _writing.question(self.messages)

    def choose(self, drafts: Sequence[str | ModelError]) -> Steps[int]:
        """Add an attempt for each of several first drafts, the best last, and give that one's index."""
        rivals: dict[int, Attempt] = {}
        for index, draft in enumerate(drafts):
            if problem := self.unusable(draft):
                rivals[index] = Attempt("", error=problem)
            elif all(draft != other.text for other in rivals.values()):
                rivals[index] = yield from self._verified(
                    Attempt(str(draft), digest=(yield from self._digest()))
                )
        lead = max(_rules.merit(attempt)[:3] for attempt in rivals.values())
        for index, attempt in rivals.items():
            if _rules.merit(attempt)[:3] == lead:
                rivals[index] = yield from self._reviewed(attempt)

        def merit(index: int) -> tuple[object, ...]:
            attempt = rivals[index]  # a hook's veto ends the run, whichever draft it is about
            return (
                _rules.blocked(attempt),
                _rules.merit(attempt),
                sum(attempt.scores.values()),
                -len(attempt.findings),
            )

        ranked = sorted(rivals, key=merit, reverse=True)[::-1]  # the best last; of equals, the first listed
        for index in ranked:
            yield from self._add(rivals[index])
        yield from self._fix()
        return ranked[-1]

    def unusable(self, draft: str | ModelError) -> str:
        if isinstance(draft, ModelError):
            return str(draft)
        return _too_large(draft) or ("" if draft.strip() or self.workspace else "the draft is empty")

    def look(self, text: str, digest: str | None = None, trusted: Sequence[Span] = ()) -> Steps[None]:
        """Add an attempt for this text, and one for each round of mechanical fixes."""
        if problem := _too_large(text):
            raise BadInput(problem)
        digest = (yield from self._digest()) if digest is None else digest
        yield from self._try(Attempt(text, (), self.origin(), digest), trusted)
        yield from self._fix()

    def _fix(self) -> Steps[None]:
        accept = self.parts.rules.accept
        for _ in range(_MAX_FIXES if self.parts.rules.fix else 0):
            last = self.attempts[-1]
            fixed = _rules.apply_edits(last.text, (one.edit for one in last.findings if one.edit))
            if _rules.blocked(last) or fixed == last.text:
                return
            yield from self._try(Attempt(fixed, (), "fix", last.digest))
            if last.status in accept and self.attempts[-1].status not in accept:
                self.attempts.pop()  # the fix of a mere warning must not spoil an accepted text
                return

    def _try(self, attempt: Attempt, trusted: Sequence[Span] = ()) -> Steps[None]:
        for earlier in self.attempts:
            if (earlier.text, earlier.digest) == (
                attempt.text,
                attempt.digest,
            ) and earlier.status == "failed":
                # Asking again until a flaky check or a critic gives in would be no check.
                return (yield from self._add(replace(earlier, origin=attempt.origin)))
        attempt = yield from self._verified(attempt, trusted)
        return (yield from self._add((yield from self._reviewed(attempt))))

    def _verified(self, attempt: Attempt, trusted: Sequence[Span] = ()) -> Steps[Attempt]:
        """The attempt, with the checks of the verifiers and the hooks."""
        parts, draft = self.parts, self._draft(attempt.text, trusted)
        critic = next(iter(parts.models.critics), None)
        checks: list[Check] = []
        for verifier in parts.verifiers:
            if verifier.slow and not parts.rules.exhaustive and any(c.outcome == "failed" for c in checks):
                checks.append(Check(verifier.name, "verifier", "waived", "another check failed first"))
            else:
                checks.append(
                    (yield from _verifiers.check(verifier, draft, self.changed, self.meter, critic))
                )
        if parts.hooks:
            arguments = self.for_hooks()
            seen = replace(draft, facts=arguments["facts"], messages=arguments["messages"])
            checks += yield from parts.hooks.objections(
                self.meter, draft=seen, checks=tuple(checks), **arguments
            )
        return replace(attempt, checks=tuple(checks), criteria=parts.rules.criteria)

    def _reviewed(self, attempt: Attempt) -> Steps[Attempt]:
        """The attempt, with the critic's check if it needs one."""
        if not (self.parts.critic and attempt.left_open):
            return attempt
        told = {"briefing": (yield from self.advice()), "notes": "\n\n".join(self.notes)}
        draft = self._draft(attempt.text)
        return (yield from self.parts.critic.review(draft, [*self.attempts, attempt], told, self.meter))

    def _add(self, attempt: Attempt) -> Steps[None]:
        self.attempts.append(attempt)
        if self.parts.hooks:
            seen = {"attempt": attempt, "status": attempt.status}
            yield from self.parts.hooks.tell("after_attempt", None, **seen, **self.for_hooks())

    def advice(self) -> Steps[str]:
        return defused((yield from _verifiers.briefing(self.parts.verifiers, self._draft(""), self.meter)))

    def _digest(self) -> Steps[str]:
        return (yield Call(partial(_workspace.digest, self.workspace))) if self.workspace else ""

    def _draft(self, text: str, trusted: Sequence[Span] = ()) -> Draft:
        about: dict[str, Any] = {"task": self.task, "facts": self.facts, "messages": self.messages}
        return Draft(text, workspace=self.workspace, trusted=tuple(trusted), **about)

    def origin(self) -> Literal["draft", "revision"]:
        return "revision" if self.attempts else "draft"

    def for_hooks(self) -> dict[str, Any]:
        """Plugins get copies, so that nothing that they add becomes a fact or a tool's result."""
        shared = {"facts": self.facts, "messages": self.messages, "notes": self.notes}
        own = copy.deepcopy(shared) if self.parts.hooks else shared
        return {**own, "task": self.task, "context": self.context, "ask": self._ask}

    def _ask(self, question: str) -> str:
        models = self.parts.models
        if model := next(iter([*models.critics, *models.writers]), None):
            return str(model.ask(question, meter=self.meter))
        raise ModelError("a plugin asked for a model, and the gate has neither a critic nor a writer")


def _too_large(text: str) -> str:
    over = len(text) > MAX_DRAFT
    return f"the draft is too large: {len(text):,} characters, and the limit is {MAX_DRAFT:,}" if over else ""
