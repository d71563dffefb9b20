"""The `lessons` plugin: mistakes that were made and repaired, told to the writer of the next like task."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from lastlook import Result
from lastlook.host import plain
from lastlook_hooks.plugins import DEFAULT_TENANT
from lastlook_hooks.plugins._learner import Learner, tenant_of, within

if TYPE_CHECKING:
    from lastlook_hooks.plugins.lessons.book import Book, Lesson

__all__ = ["Lessons"]

_FITS = 0.35
_FROM_ONE_RUN = 3


class Lessons(Learner):
    """Keeps a lesson from each run that failed a verifier and then passed, and offers those that fit.

    budget: tokens of lessons in a prompt.
    most: how many lessons at most.
    """

    def __init__(
        self, budget: Annotated[int, Field(gt=0)] = 200, most: Annotated[int, Field(gt=0)] = 3
    ) -> None:
        super().__init__()
        self._budget, self._most = budget, most

    def before_draft(self, task: str, facts: Mapping[str, Any], context: Mapping[str, Any]) -> str:
        found = self.search(" ".join([task, *map(str, facts)]), tenant=tenant_of(context))
        fitting = [lesson["text"] for lesson in found if lesson["score"] >= _FITS]
        return within(self._budget, "Lessons from earlier answers to tasks like this:", fitting[: self._most])

    def after_run(
        self, result: Result, task: str, facts: Mapping[str, Any], context: Mapping[str, Any]
    ) -> None:
        repaired = result.values.keys() if result.accepted else ()
        failed = [
            check
            for attempt in result.attempts
            for check in attempt.checks
            if check.outcome == "failed" and check.kind == "verifier" and check.name in repaired
        ]
        faults = {
            (check.name, finding.code, finding.path): (check.name, finding.message, finding.path or "")
            for check in reversed(failed)
            for finding in reversed(check.findings)
            if finding.severity == "error"
        }
        if faults:
            texts = [task, str(context.get("user") or ""), *(attempt.text for attempt in result.attempts)]
            request = {
                "faults": list(faults.values())[-_FROM_ONE_RUN:],
                "texts": texts,
                "facts": plain(facts),
            }
            self._later(tenant_of(context), request)

    def all(self, *, limit: int = 1000, offset: int = 0, tenant: str = DEFAULT_TENANT) -> "list[Lesson]":
        """The commonest first. Each has `id`, `text`, `origin`, `seen` and `updated`."""
        return self._book(tenant).all(limit, offset)

    def search(self, task: str, *, tenant: str = DEFAULT_TENANT) -> "list[Lesson]":
        """Those that share words with a task, each with a `score` from 0 to 1, the best first."""
        return self._book(tenant).fitting(_topic(task))

    def add(self, text: str, *, about: str = "", tenant: str = DEFAULT_TENANT) -> "Lesson":
        """A lesson of your own, kept as it is. `about` describes the tasks that it is for."""
        return self._book(tenant).add(text, _topic(about), "person")

    def edit(self, id: int, text: str, *, tenant: str = DEFAULT_TENANT) -> "Lesson | None":
        """None if the tenant has no such lesson."""
        return self._book(tenant).edit(id, text)

    def delete(self, id: int, *, tenant: str = DEFAULT_TENANT) -> bool:
        return self._book(tenant).delete(id)

    def _book(self, tenant: str) -> "Book":
        from lastlook_hooks.plugins.lessons.book import Book

        return Book(self._store(), tenant)

    def _work(self, tenant: str, request: Any) -> None:
        from lastlook_hooks.plugins.lessons.scrubbing import says_something, scrub

        texts, facts = request["texts"], request["facts"]
        topic = _topic(" ".join([texts[0], *facts]))
        lessons = [
            (f"The {name} check rejected an answer: {told}", "run")
            for name, message, path in request.get("faults", ())
            if says_something(told := scrub(message.partition("\n")[0], texts, facts, [path]))
        ]
        if says_something(advice := scrub(request.get("advice", ""), texts, facts)):
            lessons.append((advice, "retrospective"))
        for text, origin in dict.fromkeys(lessons):
            self._book(tenant).add(text, topic, origin)


def _topic(task: str) -> list[str]:
    from lastlook_hooks.storage.store.search import terms

    return [term for term in terms(task) if not re.search(r"\d", term)]
