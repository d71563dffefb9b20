"""What the service does with a draft, apart from HTTP. A route drives these steps, and so does a job."""

import asyncio
import hashlib
import json
import time
import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from lastlook import Attempt, Result, _rules
from lastlook._attempts import plain
from lastlook._calls import Call, Steps
from lastlook._gate import Circumstances
from lastlook_hooks.hosts.service import bodies
from lastlook_hooks.hosts.service.metrics import Metrics
from lastlook_hooks.hosts.service.policies import Served
from lastlook_hooks.storage.store import Store
from lastlook_hooks.storage.store.tables import loops

Json = dict[str, Any]

_LOOP_SECONDS = 86400
_MOST_UNWRITTEN = 2000


@dataclass(frozen=True)
class Desk:
    """One caller's request, under one policy."""

    served: Served
    tenant: str
    store: Store
    metrics: Metrics
    job: str | None = None
    progress: Callable[[str], None] | None = None

    def check(self, body: bodies.Check) -> Steps[Json]:
        given = self.circumstances(body)
        result = yield from self.served.gate._check(body.text, body.task, (), given)
        return (yield from self.record(result, body.task, given))

    def before_final_answer(self, body: bodies.Check) -> Steps[Json]:
        """The caller owns the loop, and we keep its attempts. Other facts make it another run."""
        body = body.model_copy(update={"run_id": body.run_id or uuid.uuid4().hex})
        gate, given = self.served.gate, self.circumstances(body)
        whose = json.dumps([self.served.name, body.run_id, body.facts], sort_keys=True)
        key = hashlib.sha256(whose.encode()).hexdigest()
        record, earlier = yield Call(partial(self._recall, key))
        result = yield from gate._check(body.text, body.task, earlier, given)

        held = bool(earlier) and gate.next_step(earlier) != "revise"
        step = gate.next_step(result.attempts[: result.attempts.index(result.attempt, len(earlier)) + 1])
        action = "send" if result.accepted else "revise" if step == "revise" and not held else "hold"
        going_on = {"waiting": False} if action == "revise" else {}
        record = uuid.uuid4().hex if held else record
        saved = yield from self.record(result, body.task, given, id=record, **going_on)
        # After a hold the attempts stay as they were, so that calling again buys no more revisions.
        if action == "send" and earlier:
            yield Call(partial(self._forget, key))
        elif action != "send" and not held and (result.status == "failed" or earlier):
            yield Call(partial(self._keep, key, record, result))
        stop = {} if step == "revise" else {"stop": step}
        return {"action": action, "run_id": body.run_id, **saved, **stop}

    def reflect(self, body: bodies.Reflect) -> Steps[Json]:
        gate = self.served.reflecting(body.dimensions, body.rounds)
        sources = [document.model_dump(exclude_none=True) for document in body.documents]
        given = self.circumstances(body)
        given["facts"] = {**body.facts, "sources": sources} if sources else body.facts
        models = gate._parts.models
        if body.draft and not (models.writer or models.reviser):
            result = yield from gate._check(body.draft, body.question, (), given)
        else:
            result = yield from gate._run(body.question, None, body.draft, given)
        attempts = result.attempts
        findings = [
            {**plain(finding), "attempt": index}
            for index in range(len(attempts))
            for finding in _rules.findings(attempts[: index + 1])
        ]
        saved = yield from self.record(result, body.question, given)
        answer = result.text if result.accepted else None
        return {**saved, "first_draft": attempts[0].text, "findings": findings, "answer": answer}

    def circumstances(self, body: bodies.About) -> Circumstances:
        context = {
            "tenant": self.tenant,
            "user": body.user,
            "run_id": body.run_id,
            "policy": self.served.name,
        }
        return {"facts": body.facts, "context": context, "progress": self.progress}

    def record(self, result: Result, task: str, given: Mapping[str, Any], **columns: Any) -> Steps[Json]:
        """The result as JSON, with its place in the history. A failing store changes no verdict."""
        history = self.served.history
        self.metrics.result(self.served.name, result)
        row = history.row(result, task, given["facts"], given["context"]) | columns
        row["id"] = self.job or row["id"]
        saved = row["result"] if history.texts else result.to_json()
        # Somebody will come asking for a run that waits, perhaps at another replica.
        urgent = bool(row["waiting"] or self.job) or history.runs.backlog > _MOST_UNWRITTEN
        written = history.runs.add(row, urgent=urgent)

        async def commit() -> None:
            await asyncio.wrap_future(written)

        try:
            if urgent:
                yield Call(commit)
        except Exception:  # the writer has logged it
            return {"id": None, **saved, "waiting": False}
        return {"id": row["id"], **saved, "waiting": row["waiting"]}

    def _recall(self, key: str) -> tuple[str, list[Attempt]]:
        query = loops.select().filter_by(tenant=self.tenant, key=key).where(loops.c.expires > time.time())
        with self.store.engine.connect() as connection:
            row = connection.execute(query).first()
        return (row.record, list(map(Attempt.from_json, row.attempts))) if row else (uuid.uuid4().hex, [])

    def _keep(self, key: str, record: str, result: Result) -> None:
        values = {
            "record": record,
            "attempts": plain(result.attempts),
            "expires": time.time() + _LOOP_SECONDS,
        }
        insert = self.store.insert(loops).values(tenant=self.tenant, key=key, **values)
        with self.store.engine.begin() as connection:
            connection.execute(insert.on_conflict_do_update(index_elements=["tenant", "key"], set_=values))

    def _forget(self, key: str) -> None:
        with self.store.engine.begin() as connection:
            connection.execute(loops.delete().filter_by(tenant=self.tenant, key=key))
