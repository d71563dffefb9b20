"""The `cache` plugin: an answer that was accepted becomes the first draft for a question that is close."""

import re
import time
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from lastlook import Result
from lastlook.host import estimate_tokens, plain
from lastlook_hooks.plugins._learner import DAY, Learner, digest, particulars, tenant_of, user_of

if TYPE_CHECKING:
    from lastlook_hooks.storage.store.vectors import Shelf

__all__ = ["Cache"]

_SHORT = 100
"""Tokens. Two longer questions may differ in what matters and yet have nearly one vector."""
_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w+|[\w.+-]+@[\w.-]+\w")
_OFFERED = "cached_answer"
"""The key of a run's context under which `first_draft` leaves word for `after_run`."""
Values = Mapping[str, Any]


class Cache(Learner):
    """Starts a run from the accepted answer to a close question. That draft is checked like any other.

    similarity: the cosine from which two questions are close. With no embedder they must be the same.
    share: true lets an answer that drew on nothing but its question serve other users too.
    keep_days: how long an answer is kept.
    """

    def __init__(
        self,
        similarity: Annotated[float, Field(gt=0, le=1)] = 0.92,
        share: bool = False,
        keep_days: Annotated[float, Field(gt=0)] = 7,
    ) -> None:
        super().__init__()
        self._similarity, self._share, self._keep_days = similarity, share, keep_days

    def first_draft(
        self,
        task: str,
        facts: Values,
        context: dict[str, Any],
        messages: Sequence[Values],
        notes: Sequence[str],
    ) -> str | None:
        from lastlook_hooks.storage.store.search import terms
        from lastlook_hooks.storage.store.tables import answers, person

        if context.get("regenerated"):
            return None
        shelf = self._shelf(self._scope(facts, context, messages, notes))
        rows = list(shelf.read(answers.select().filter_by(key=_key(task))))
        if self._meaning and not rows and estimate_tokens(task) <= _SHORT:
            rows = [
                row for row, cosine in self._meaning.nearest(task, 10, shelf) if cosine >= self._similarity
            ]
        today = {*_NAME.findall(task), *_numbers(facts)}
        for row in rows:
            own = row.person == person(tenant_of(context), user_of(context))
            # Another user's answer may reflect any word of their question, so this one must have them all.
            if (
                (own or {*terms(row.question)} <= {*terms(task)})
                and particulars(row.question) == particulars(task)
                and today.issuperset(row.needs)
            ):
                context[_OFFERED] = row.id
                return str(row.answer)
        return None

    def after_run(
        self,
        result: Result,
        task: str,
        facts: Values,
        context: dict[str, Any],
        messages: Sequence[Values],
        notes: Sequence[str],
    ) -> None:
        from lastlook_verifiers.figures import read_figures

        offered, new = context.pop(_OFFERED, None), {}
        checked = result.stop == "accepted" and result.status in ("verified", "reviewed")
        written = result.usage.roles.keys() & {"writer", "reviser"}
        unfit = result.masked() is not result or result.attempt.digest or context.get("regenerated")
        if written and checked and task.strip() and not unfit:
            # No verifier may notice that an answer repeats another question's name, or yesterday's number.
            stated = {reading for figure in read_figures(result.text) for reading in figure.readings}
            needs = [name for name in _NAME.findall(task) if name in result.text]
            needs += [fact for fact, number in _numbers(facts).items() if abs(number) in stated]
            new = {"question": task, "answer": result.text, "needs": needs}
        stale = offered if written or not checked else None
        if new or stale:
            scope = self._scope(facts, context, messages, notes)
            self._later(context, result, {"scope": scope, "stale": stale, **new})

    def _scope(self, facts: Values, context: Values, messages: Sequence[Values], notes: Sequence[str]) -> str:
        """Runs share answers only if this is the same: the asker, and all else that the writer was told."""
        asked = max((at for at, one in enumerate(messages) if one["role"] == "user"), default=None)
        rest = [
            one for at, one in enumerate(messages) if at != asked or not isinstance(one.get("content"), str)
        ]
        impersonal = not (facts or notes or any(one["role"] not in ("system", "developer") for one in rest))
        user = None if self._share and impersonal else user_of(context)
        # Runs that name no user may be anybody's, and then facts are all that tells them apart.
        told = plain([rest, sorted("\n".join(notes).splitlines()), None if user else facts])
        # Verifiers can tell that an amount has changed, but not that a name, a status or a source has.
        words = sorted((place, repr(value)) for place, value in _leaves(facts) if not _is_number(value))
        gate = self._gate and (self._gate.rules.system, [one.name for one in self._gate.verifiers])
        return digest(tenant_of(context), context.get("policy"), gate, user, told, words)

    def _shelf(self, scope: str) -> "Shelf":
        from lastlook_hooks.storage.store.tables import answers
        from lastlook_hooks.storage.store.vectors import Shelf

        own = (answers.c.scope == scope) & (answers.c.expires > time.time())
        return Shelf(self._store(), answers, (scope,), own, lambda row: row.question)

    def _work(self, tenant: str, request: Any) -> None:
        from lastlook_hooks.storage.store.tables import answers, person
        from lastlook_hooks.storage.store.vectors import unembedded

        if request["stale"]:
            with self._store().engine.begin() as connection:
                connection.execute(answers.delete().filter_by(id=request["stale"], scope=request["scope"]))
        if "answer" not in request:
            return
        values = {name: request[name] for name in ("scope", "question", "answer", "needs")} | unembedded()
        values |= {"person": person(tenant, request["user"]), "expires": time.time() + self._keep_days * DAY}
        insert = self._store().insert(answers).values(tenant=tenant, key=_key(request["question"]), **values)
        with self._store().holding(values["person"]) as (connection, forgotten):
            if all(when < request["at"] for when in forgotten.values()):
                connection.execute(insert.on_conflict_do_update(index_elements=["scope", "key"], set_=values))
        if self._meaning:
            self._meaning.embed_new(self._shelf(request["scope"]))


def _key(question: str) -> str:
    return digest(question.strip())


def _numbers(facts: Values) -> dict[str, Decimal]:
    found = ((place, Decimal(str(value))) for place, value in _leaves(facts) if _is_number(value))
    return {f"{place}={number}": number for place, number in found}


def _is_number(value: Any) -> bool:
    return type(value) in (int, float, Decimal)


def _leaves(value: Any, place: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, Mapping | list | tuple):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _leaves(item, f"{place}/{key}")
    else:
        yield place, value
