"""The one loop: brief, write, check, revise. A host that has its own writer steps through the same run."""

from collections.abc import Sequence

from lastlook import _rules, _writing
from lastlook._attempts import Attempt, Result, Spend, Step, Stop
from lastlook._calls import Steps, adrive, drive, together
from lastlook._errors import ModelError
from lastlook._judge import Judge
from lastlook._meter import estimate_tokens
from lastlook._models import Request, Speaker
from lastlook._prompts import prompt, tagged_facts
from lastlook._records import Span
from lastlook._results import conclude


class Run:
    """One task's way through the gate, from `gate.start`. It is for one thread or task at a time.

    Tell your writer `brief()`, and `check` each draft until the result's action is not "revise".
    """

    def __init__(self, judge: Judge) -> None:
        self._judge, self._parts = judge, judge.parts
        self.attempts, self.meter = judge.attempts, judge.meter
        self._brief: str | None = None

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
            added = yield from self._parts.hooks.tell("before_draft", self.meter, **self._judge.for_hooks())
            self._judge.notes += [note for note in added if note and isinstance(note, str)]
            parts = [
                self._judge.facts and prompt("facts", facts=tagged_facts(self._judge.facts)),
                self._judge.notes and _writing.noted(self._judge.notes),
                (yield from self._judge.advice()),
            ]
            self._brief = "\n\n".join(str(part) for part in parts if part)
        return self._brief

    def checking(self, text: str | ModelError) -> Steps[Result]:
        """`check`, as steps for either driver. An error stands for a draft that the writer did not give."""
        sent = estimate_tokens(f"{self._judge.messages}{self._brief or ''}")
        self.meter.record(
            "reviser" if self.attempts else "writer", Spend(1, sent, estimate_tokens(str(text)))
        )
        return (yield from self._advance(text))

    def _look(self, text: str, digest: str | None, trusted: Sequence[Span]) -> Steps[Result]:
        """One look. If fixes do not make the text acceptable, the result is about the text as given."""
        yield from self._judge.look(text, digest, trusted)
        return (yield from self._finish(self._result("checked")))

    def _loop(self, write: Speaker | None, text: str | None) -> Steps[Result]:
        """The whole run. A caller's `write` both writes and revises, and always returns whole text."""
        models, rules = self._parts.models, self._parts.rules
        writers = [write] if write else models.writers or [models.reviser]
        first = _writing.first_request(
            self._judge.messages, self._judge.facts, (yield from self.briefing()), rules.system
        )
        if text is None:
            offers = yield from self._parts.hooks.tell("first_draft", self.meter, **self._judge.for_hooks())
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
        return writers[(yield from self._judge.choose(drafts))], (yield from self._outcome())

    def _advance(self, draft: str | ModelError) -> Steps[Result]:
        if problem := self._judge.unusable(draft):
            self.attempts.append(Attempt("", origin=self._judge.origin(), error=problem))
        else:
            yield from self._judge.look(str(draft))
        return (yield from self._outcome())

    def _outcome(self) -> Steps[Result]:
        step = self._next_step()
        if step == "revise":
            return self._result("checked")
        # A workspace holds the last attempt only, so an earlier one cannot be handed back.
        last = step in ("accepted", "blocked", "undecided") or self._judge.workspace
        return (
            yield from self._finish(
                self._result(step, None if last else _rules.best(self.attempts, self._parts.rules.accept))
            )
        )

    def _finish(self, result: Result) -> Steps[Result]:
        if self._parts.hooks:
            yield from self._parts.hooks.tell("after_run", None, result=result, **self._judge.for_hooks())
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
