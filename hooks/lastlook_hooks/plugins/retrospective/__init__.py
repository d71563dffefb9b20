"""The `retrospective` plugin: a second look at exchanges that have ended."""

import os
import time
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, HttpUrl

from lastlook import BadInput, Result
from lastlook.host import Meter, plain, shorten
from lastlook_hooks.plugins import DEFAULT_TENANT
from lastlook_hooks.plugins._learner import DAY, AnyModel, Learner, Unreadable, user_of
from lastlook_hooks.plugins.retrospective import alerts, exchanges
from lastlook_hooks.plugins.retrospective.exchanges import Exchange, cut
from lastlook_hooks.plugins.retrospective.review import review, written_up

if TYPE_CHECKING:
    from lastlook_hooks.plugins.retrospective.records import Record, Records

__all__ = ["Retrospective"]

_Score = Annotated[float, Field(ge=1, le=5)]
_TRUE_TO_THE_TOOLS = "It claims nothing that the tools' results contradict or do not bear out."


class Retrospective(Learner):
    """Has a model score each finished exchange, and acts on those that score low.

    light: the model for exchanges with no sign of trouble. By default the strong one.
    strong: the model for the others. By default the gate's critic, else its writer.
    below: the mean score under which an answer is written again, a lesson kept and an alert sent.
    rate: the most reviews that start in a second.
    webhook: where alerts are posted.
    webhook_env: the environment variable that holds that address, if it is a secret.
    body: a template for the alert's JSON.
    keep_days: how long a retrospective is kept.
    """

    def __init__(
        self,
        light: AnyModel | None = None,
        strong: AnyModel | None = None,
        below: _Score = 3.5,
        rate: Annotated[float, Field(gt=0)] = 2,
        webhook: HttpUrl | str | None = None,
        webhook_env: str | None = None,
        body: dict[str, Any] | None = None,
        keep_days: Annotated[float, Field(gt=0)] = 90,
    ) -> None:
        super().__init__()
        self._strong = self._speaker(strong or light)
        self._light = self._speaker(light) if strong and light else self._strong
        self._below, self._pause, self._keep_days, self._next = below, 1 / rate, keep_days, 0.0
        if webhook_env and not os.environ.get(webhook_env):
            raise ValueError(f"the environment variable {webhook_env} is not set")
        self._webhook = os.environ[webhook_env] if webhook_env else str(webhook or "")
        if self._webhook and not self._webhook.startswith(("http://", "https://")):
            raise ValueError("the webhook's address starts with http:// or https://")
        self._body = body or alerts.DEFAULT
        alerts.filled(self._body, dict.fromkeys(alerts.NAMES, ""))

    def after_run(
        self,
        result: Result,
        task: str,
        facts: Mapping[str, Any],
        context: Mapping[str, Any],
        messages: Sequence[Any],
    ) -> None:
        # A check that failed may be one round of a loop that its host goes on with.
        if context.get("regenerated") or (result.stop == "checked" and not result.accepted):
            return
        run = {"run_id": str(context.get("run_id") or ""), "user": user_of(context)}
        run |= result.mask(plain({"task": task, "facts": facts, "messages": messages}))
        if found := exchanges.of_run(
            {**run, "result": {"text": result.masked().text, "accepted": result.accepted}}
        ):
            self._later(context, result, found.model_dump())

    def review(self, exchange: Mapping[str, Any], *, tenant: str = DEFAULT_TENANT) -> "Record":
        """The retrospective of an exchange. One that has been done is not done again."""
        return self._work(tenant, exchanges.exchange(exchange).model_dump())

    def _records(self, tenant: str) -> "Records":
        from lastlook_hooks.plugins.retrospective.records import Records

        return Records(self._store(), tenant)

    def _work(self, tenant: str, request: Any) -> "Record":
        request, records = dict(request), self._records(tenant)
        begun = request.pop("at", time.time())
        given = exchanges.exchange(request)
        record = records.get(given.id)
        if record is None:
            record = self._reviewed(given, tenant, begun)
            records.save(record, time.time() + self._keep_days * DAY, begun)
        if record["low"] and self._webhook and not record["alerted"]:
            from lastlook_hooks.storage.jobs import webhooks

            webhooks.post(
                self._webhook, alerts.filled(self._body, alerts.values_of(tenant, record)), given.id
            )
            record["alerted"] = True
            records.save(record, record["created"] + self._keep_days * DAY, begun)
        return record

    def _reviewed(self, given: Exchange, tenant: str, begun: float) -> "Record":
        depth, why = given.depth()
        about = given.model_dump(include={"conversation_id", "user", "question", "answer", "feedback"})
        record = {"id": given.id, "created": time.time(), **about, "depth": depth, "why": why}
        record |= {"outcome": "skipped", "mean": None, "low": False, "alerted": False, "tokens": 0}
        if depth == "skip":
            return record
        model, meter = self._model(self._light if depth == "light" else self._strong), Meter()
        self._wait_for_turn()
        try:
            record |= {"outcome": "reviewed", **review(model, given, meter)}
        except Unreadable as error:
            return record | {"outcome": "unreadable", "error": str(error), "tokens": meter.usage().tokens}
        record |= {"low": record["mean"] < self._below, "tokens": meter.usage().tokens}
        if record["low"]:
            self._act(given, record, tenant, begun)
        return record

    def _act(self, given: Exchange, record: "Record", tenant: str, begun: float) -> None:
        """On a low score. What a model wrote of this exchange waits for a person before others see it."""
        from lastlook_hooks.plugins.lessons.book import MAX_LESSON, Book
        from lastlook_hooks.storage.store.tables import answers, person

        with self._store().holding(person(tenant, given.user), begun) as (connection, _):
            connection.execute(answers.delete().filter_by(tenant=tenant, answer=given.answer))
        record["regenerated"] = self._regenerated(given, record, tenant)
        book, about = Book(self._store(), tenant, self._meaning), given.question[:500]
        whose = given.user, begun, time.time() + self._keep_days * DAY
        record["record_id"] = book.propose(written_up(record), about, "record", *whose, key=given.id)["id"]
        if advice := shorten(record["lesson"].strip(), MAX_LESSON):
            record["lesson_id"] = book.propose(advice, about, "retrospective", *whose)["id"]

    def _wait_for_turn(self) -> None:
        with self._lock:
            turn = max(time.monotonic(), self._next)
            self._next = turn + self._pause
        time.sleep(max(turn - time.monotonic(), 0))

    def _regenerated(self, given: Exchange, record: "Record", tenant: str) -> dict[str, Any]:
        """The same chat, with the review as notes. Verifiers may ignore tools' results, so a critic looks."""
        parts = {
            "An earlier answer, which fell short": given.answer,
            "The user's reaction": given.reaction,
            "What a better answer does": record["answer_fix"],
        }
        notes = [f"{name}:\n{cut(text)}" for name, text in parts.items() if text]
        context = {"tenant": tenant, "user": given.user, "run_id": given.conversation_id, "regenerated": True}
        try:
            if (gate := self._gate) is None:
                raise BadInput("the plugin belongs to no gate")
            if given.results():
                criteria = [*gate.rules.criteria, _TRUE_TO_THE_TOOLS]
                gate = gate.derive(criteria=criteria, critic=gate.models.critics or self._model(self._strong))
            result = gate.run(given.chat(), facts=given.facts, context=context, notes=notes).masked()
        except BadInput as error:
            return {"status": "unverified", "answer": None, "text": "", "reason": str(error)}
        record["tokens"] += result.usage.tokens
        answer = result.text if result.accepted else None
        return {"status": result.status, "answer": answer, "text": result.text, "reason": result.reason}
