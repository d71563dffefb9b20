"""The `lessons` plugin: mistakes that were made and repaired, told to the writer of the next like task."""

import time
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from lastlook import Result
from lastlook.host import shorten
from lastlook_hooks.plugins import DEFAULT_TENANT
from lastlook_hooks.plugins._learner import DAY, Learner, tenant_of, user_of, within
from lastlook_hooks.plugins.lessons import trial

if TYPE_CHECKING:
    from lastlook_hooks.plugins.lessons.book import Book, Lesson

__all__ = ["Lessons"]

State = Literal["shared", "waiting", "retired"]

_ADVICE = tomllib.loads(Path(__file__).with_name("advice.toml").read_text(encoding="utf-8"))
_HEADING = "Lessons from earlier answers to tasks like this:"
_ON_TRIAL = "lessons_on_trial"
"""The key of a run's context under which `before_draft` leaves word for `after_run`."""
_FROM_ONE_RUN = 3


class Lessons(Learner):
    """Keeps a lesson from each run that failed a verifier and then passed, and offers those that fit.

    budget: tokens of lessons in a prompt.
    most: how many lessons at most.
    fit: the score from which a lesson fits a task.
    keep_days: how long a lesson waits for approval.
    """

    def __init__(
        self,
        budget: Annotated[int, Field(gt=0)] = 200,
        most: Annotated[int, Field(gt=0)] = 3,
        fit: Annotated[float, Field(gt=0, le=1)] = 0.3,
        keep_days: Annotated[float, Field(gt=0)] = 90,
    ) -> None:
        super().__init__()
        self._budget, self._most, self._fit, self._keep_days = budget, most, fit, keep_days

    def before_draft(self, task: str, facts: Mapping[str, Any], context: dict[str, Any]) -> str:
        tenant = tenant_of(context)
        found = self.search(" ".join([task, *map(str, facts)]), user=user_of(context), tenant=tenant)
        fitting = [
            one for one in found if one["score"] >= self._fit and one["origin"] not in ("check", "record")
        ]
        names = [one.name for one in self._gate.verifiers] if self._gate else []
        fitting += self._book(tenant).keyed(
            [f"{name} {code}" for name in names for code in _ADVICE.get(name, ())]
        )
        room = within(self._budget, _HEADING, (one["text"] for one in fitting[: self._most]))
        chosen = [one for one in fitting[: self._most] if " ".join(one["text"].split()) in room]
        given = {one["id"]: trial.is_given(one) for one in chosen}
        context[_ON_TRIAL] = {one["id"]: given[one["id"]] for one in chosen if trial.is_running(one)}
        return within(self._budget, _HEADING, (one["text"] for one in chosen if given[one["id"]]))

    def after_run(self, result: Result, task: str, context: dict[str, Any]) -> None:
        repaired = result.values.keys() if result.accepted else ()
        faults = {
            (check.name, finding.code): (check.name, finding.message, finding.code)
            for attempt in result.masked().attempts
            for check in attempt.checks
            if check.outcome == "failed" and check.kind == "verifier" and check.name in repaired
            for finding in check.findings
            if finding.severity == "error"
        }
        # A first draft that came from elsewhere, or never came, says nothing of a lesson.
        written = "writer" in result.usage.roles and not result.attempts[0].error
        given = context.pop(_ON_TRIAL, {}) if written else {}
        if faults or given:
            request = {"faults": list(faults.values())[:_FROM_ONE_RUN], "task": result.mask(task)[:500]}
            passed = result.accepted and result.attempt.origin == "draft"
            self._later(context, result, request | {"given": given, "passed": passed})

    def all(
        self, *, state: State | None = None, limit: int = 1000, offset: int = 0, tenant: str = DEFAULT_TENANT
    ) -> "list[Lesson]":
        """The commonest first."""
        return self._book(tenant).all(limit, offset, state)

    def search(self, task: str, *, user: str | None = None, tenant: str = DEFAULT_TENANT) -> "list[Lesson]":
        """The shared ones and this user's own that match, each with a `score` from 0 to 1, best first."""
        return self._book(tenant).fitting(task, user, self._fit)

    def add(self, text: str, *, about: str = "", tenant: str = DEFAULT_TENANT) -> "Lesson":
        """A lesson of your own, for all users. `about` describes the tasks that it is for."""
        lesson = self._book(tenant).share(text, about, "person")
        if about not in (before := lesson["about"] or ""):
            return self.edit(lesson["id"], about=f"{before}\n{about}", tenant=tenant) or lesson
        return lesson

    def edit(
        self, id: int, text: str | None = None, *, about: str | None = None, tenant: str = DEFAULT_TENANT
    ) -> "Lesson | None":
        """None if the tenant has no such lesson."""
        return self._book(tenant).change(id, text, about, approve=False)

    def approve(self, id: int, *, tenant: str = DEFAULT_TENANT) -> "Lesson | None":
        """Share a lesson that waits or has been retired. Its trial starts anew."""
        return self._book(tenant).change(id, None, None, approve=True)

    def delete(self, id: int, *, tenant: str = DEFAULT_TENANT) -> bool:
        return self._book(tenant).delete(id)

    def _book(self, tenant: str) -> "Book":
        from lastlook_hooks.plugins.lessons.book import Book

        return Book(self._store(), tenant, self._meaning)

    def _work(self, tenant: str, request: Any) -> None:
        book, expires = self._book(tenant), time.time() + self._keep_days * DAY
        book.count(request.get("given", {}), request.get("passed", False))
        faults = request["faults"]
        ours = {
            (name, code if code in _ADVICE[name].keys() - {"about"} else "any")
            for name, _, code in faults
            if name in _ADVICE
        }
        for name, code in sorted(ours):
            book.share(_ADVICE[name][code], _ADVICE[name]["about"], "check", f"{name} {code}")
        for name, message, code in (fault for fault in faults if fault[0] not in _ADVICE):
            text = shorten(f"The {name} check rejected an answer: {' '.join(message.split())}", 300)
            whose = request.get("user"), request.get("at", time.time())
            book.propose(text, request.get("task", ""), "run", *whose, expires, key=code and (name, code))
