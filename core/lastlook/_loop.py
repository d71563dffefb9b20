"""The one loop: brief, write, check, revise. A host that has its own writer steps through the same run."""

import copy
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from lastlook import _rules, _verifiers, _workspace, _writing
from lastlook._attempts import Attempt, Check, Result, Spend, Step, Stop
from lastlook._calls import Call, Steps, adrive, drive, together
from lastlook._errors import BadInput, ModelError
from lastlook._hooks import Hooks
from lastlook._meter import Meter, estimate_tokens
from lastlook._models import Models, Request, Speaker
from lastlook._policy import Rules
from lastlook._prompts import defused, prompt, tagged_facts
from lastlook._records import Draft, Span
from lastlook._replies import Message
from lastlook._results import conclude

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
class Run:
    """One task's way through the gate, from `gate.start`. It is for one thread or task at a time.

    Tell your writer `brief()`, and `check` each draft until the result's action is not "revise".
    """

    _parts: Parts
    _messages: list[Message]
    _facts: Mapping[str, Any]
    _context: Mapping[str, Any]
    meter: Meter
    attempts: list[Attempt]
    _workspace: Path | None = None
    _changed: Collection[str] | None = None
    _notes: list[str] = field(default_factory=list)
    _brief: str | None = None

    def __post_init__(self) -> None:
        self._task = _writing.question(self._messages)

    def brief(self) -> str:
        """What to put after the user's words: the facts, what the verifiers ask for, and plugins' notes."""
        return drive(self.briefing())

    async def abrief(self) -> str:
        return await adrive(self.briefing())

    def check(self, text: str) -> Result:
        return drive(self.checking(text))

    async def acheck(self, text: str) -> Result:
        return await adrive(self.checking(text))

    def briefing(self) -> Steps[str]:
        """`brief`, as steps for either driver."""
        if self._brief is None:
            added = yield from self._parts.hooks.tell("before_draft", self.meter, **self._for_hooks())
            self._notes += [note for note in added if note and isinstance(note, str)]
            parts = [
                self._facts and prompt("facts", facts=tagged_facts(self._facts)),
                self._notes and _writing.noted(self._notes),
                (yield from self._advice()),
            ]
            self._brief = "\n\n".join(str(part) for part in parts if part)
        return self._brief

    def checking(self, text: str | ModelError) -> Steps[Result]:
        """`check`, as steps for either driver. An error stands for a draft that the writer did not give."""
        sent = estimate_tokens(f"{self._messages}{self._brief or ''}")
        self.meter.record(
            "reviser" if self.attempts else "writer", Spend(1, sent, estimate_tokens(str(text)))
        )
        return (yield from self._advance(text))

    def _look(self, text: str, digest: str | None, trusted: Sequence[Span]) -> Steps[Result]:
        """One look. If fixes do not make the text acceptable, the result is about the text as given."""
        yield from self._judge(text, digest, trusted)
        return (yield from self._finish(self._result("checked")))

    def _loop(self, write: Speaker | None, text: str | None) -> Steps[Result]:
        """The whole run. A caller's `write` both writes and revises, and always returns whole text."""
        models, rules = self._parts.models, self._parts.rules
        writers = [write] if write else models.writers or [models.reviser]
        first = _writing.first_request(
            self._messages, self._facts, (yield from self.briefing()), rules.system
        )
        if text is None:
            offers = yield from self._parts.hooks.tell("first_draft", self.meter, **self._for_hooks())
            text = next((offer for offer in offers if offer and isinstance(offer, str)), None)
        author, result = yield from self._open([one for one in writers if one], first, text)
        reviser, afresh = write or models.reviser or author, rules.revision == "afresh"
        while result.action == "revise":
            draft = yield from _writing.revise(
                reviser, first, result, self.meter, afresh=afresh, by_edits=write is None
            )
            result = yield from self._advance(draft)
        return result

    def _open(
        self, writers: Sequence[Speaker], first: Request, text: str | None
    ) -> Steps[tuple[Speaker, Result]]:
        """The first result, and whose draft it is about."""
        if text is not None or len(writers) == 1:
            draft = (yield from _writing.write(writers[0], first, self.meter)) if text is None else text
            return writers[0], (yield from self._advance(draft))

        drafts = yield together([_writing.write(writer, first, self.meter) for writer in writers])
        rivals: dict[Speaker, Attempt] = {}
        for writer, draft in zip(writers, drafts, strict=True):
            if problem := self._unusable(draft):
                rivals[writer] = Attempt("", error=problem)
            elif all(draft != other.text for other in rivals.values()):
                rivals[writer] = yield from self._verified(Attempt(draft, digest=(yield from self._digest())))
        lead = max(_rules.merit(attempt)[:3] for attempt in rivals.values())
        for writer, attempt in rivals.items():
            if _rules.merit(attempt)[:3] == lead:
                rivals[writer] = yield from self._reviewed(attempt)

        def merit(writer: Speaker) -> tuple[object, ...]:
            attempt = rivals[writer]  # a hook's veto ends the run, whichever draft it is about
            return (
                _rules.blocked(attempt),
                _rules.merit(attempt),
                sum(attempt.scores.values()),
                -len(attempt.findings),
            )

        ranked = sorted(rivals, key=merit, reverse=True)[::-1]  # the best last; of equals, the first listed
        for writer in ranked:
            yield from self._add(rivals[writer])
        yield from self._fix()
        return ranked[-1], (yield from self._outcome())

    def _advance(self, draft: str | ModelError) -> Steps[Result]:
        if problem := self._unusable(draft):
            self.attempts.append(Attempt("", origin=self._origin(), error=problem))
        else:
            yield from self._judge(str(draft))
        return (yield from self._outcome())

    def _outcome(self) -> Steps[Result]:
        step = self._next_step()
        if step == "revise":
            return self._result("checked")
        # A workspace holds the last attempt only, so an earlier one cannot be handed back.
        last = step in ("accepted", "blocked", "undecided") or self._workspace
        return (yield from self._finish(self._result(step, None if last else _rules.best(self.attempts))))

    def _unusable(self, draft: str | ModelError) -> str:
        if isinstance(draft, ModelError):
            return str(draft)
        return _too_large(draft) or ("" if draft.strip() or self._workspace else "the draft is empty")

    def _judge(self, text: str, digest: str | None = None, trusted: Sequence[Span] = ()) -> Steps[None]:
        """Add an attempt for this text, and one for each round of mechanical fixes."""
        if problem := _too_large(text):
            raise BadInput(problem)
        digest = (yield from self._digest()) if digest is None else digest
        yield from self._try(Attempt(text, (), self._origin(), digest), trusted)
        yield from self._fix()

    def _fix(self) -> Steps[None]:
        accept = self._parts.rules.accept
        for _ in range(_MAX_FIXES if self._parts.rules.fix else 0):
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
        parts, draft = self._parts, self._draft(attempt.text, trusted)
        critic = next(iter(parts.models.critics), None)
        checks: list[Check] = []
        for verifier in parts.verifiers:
            if verifier.slow and not parts.rules.exhaustive and any(c.outcome == "failed" for c in checks):
                checks.append(Check(verifier.name, "verifier", "waived", "another check failed first"))
            else:
                checks.append(
                    (yield from _verifiers.check(verifier, draft, self._changed, self.meter, critic))
                )
        if parts.hooks:
            arguments = self._for_hooks()
            seen = replace(draft, facts=arguments["facts"], messages=arguments["messages"])
            checks += yield from parts.hooks.objections(
                self.meter, draft=seen, checks=tuple(checks), **arguments
            )
        return replace(attempt, checks=tuple(checks), criteria=parts.rules.criteria)

    def _reviewed(self, attempt: Attempt) -> Steps[Attempt]:
        """The attempt, with the critic's check if it needs one."""
        if not (self._parts.critic and attempt.left_open):
            return attempt
        told = {"briefing": (yield from self._advice()), "notes": "\n\n".join(self._notes)}
        draft = self._draft(attempt.text)
        return (yield from self._parts.critic.review(draft, [*self.attempts, attempt], told, self.meter))

    def _add(self, attempt: Attempt) -> Steps[None]:
        self.attempts.append(attempt)
        if self._parts.hooks:
            seen = {"attempt": attempt, "status": attempt.status}
            yield from self._parts.hooks.tell("after_attempt", None, **seen, **self._for_hooks())

    def _finish(self, result: Result) -> Steps[Result]:
        if self._parts.hooks:
            yield from self._parts.hooks.tell("after_run", None, result=result, **self._for_hooks())
        return result

    def _result(self, stop: Stop, index: int | None = None) -> Result:
        rules = self._parts.rules
        attempt = self.attempts[_rules.standing(self.attempts, rules.accept) if index is None else index]
        return conclude(self.attempts, attempt, stop, self._next_step(), rules, self.meter.usage())

    def _next_step(self) -> Step:
        rules = self._parts.rules
        return _rules.next_step(
            self.attempts, max_revisions=rules.max_revisions, accept=rules.accept, spent=self.meter.spent()
        )

    def _advice(self) -> Steps[str]:
        return defused((yield from _verifiers.briefing(self._parts.verifiers, self._draft(""), self.meter)))

    def _digest(self) -> Steps[str]:
        return (yield Call(partial(_workspace.digest, self._workspace))) if self._workspace else ""

    def _draft(self, text: str, trusted: Sequence[Span] = ()) -> Draft:
        about: dict[str, Any] = {"task": self._task, "facts": self._facts, "messages": self._messages}
        return Draft(text, workspace=self._workspace, trusted=tuple(trusted), **about)

    def _origin(self) -> Literal["draft", "revision"]:
        return "revision" if self.attempts else "draft"

    def _for_hooks(self) -> dict[str, Any]:
        """Plugins get copies, so that nothing that they add becomes a fact or a tool's result."""
        shared = {"facts": self._facts, "messages": self._messages, "notes": self._notes}
        own = copy.deepcopy(shared) if self._parts.hooks else shared
        return {**own, "task": self._task, "context": self._context, "ask": self._ask}

    def _ask(self, question: str) -> str:
        models = self._parts.models
        if model := next(iter([*models.critics, *models.writers]), None):
            return str(model.ask(question, meter=self.meter))
        raise ModelError("a plugin asked for a model, and the gate has neither a critic nor a writer")


def _too_large(text: str) -> str:
    over = len(text) > MAX_DRAFT
    return f"the draft is too large: {len(text):,} characters, and the limit is {MAX_DRAFT:,}" if over else ""
