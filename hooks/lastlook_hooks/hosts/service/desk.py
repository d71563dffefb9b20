"""What the service does with a draft, apart from HTTP: for a route, and for a job."""

import asyncio
import hashlib
import time
import uuid
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fastapi.concurrency import run_in_threadpool

from lastlook import Attempt, BadInput, Result
from lastlook.host import Circumstances, plain
from lastlook_hooks.hosts.service import bodies
from lastlook_hooks.hosts.service.policies import Served
from lastlook_hooks.plugins.history.runs import WRITE_SECONDS
from lastlook_hooks.storage.jobs import Job
from lastlook_hooks.storage.store import exact
from lastlook_hooks.storage.store.tables import loops, person

if TYPE_CHECKING:
    from lastlook_hooks.hosts.service.service import Service

Json = dict[str, Any]

_LOOP_SECONDS = 86400
_NOT_STORED = "the store could not be written, so this run is not in the history and does not wait for review"


@dataclass
class Desk:
    """One caller's request, under one policy."""

    service: "Service"
    served: Served
    tenant: str
    job: Job | None = None
    _secret: bool = False

    async def brief(self, body: bodies.Task) -> Json:
        return {"text": await self.served.gate.start(body.conversation(), **self.given(body)).abrief()}

    async def check(self, body: bodies.Check) -> Json:
        result = await self.served.gate.acheck(body.text, task=body.conversation(), **self.given(body))
        return await self.record(result, body)

    async def before_final_answer(self, body: bodies.Check) -> Json:
        """The caller owns the loop, and we keep its attempts. Other facts make it another run."""
        body = body.model_copy(update={"run_id": body.run_id or uuid.uuid4().hex})
        whose = exact.dumps([self.served.name, body.run_id, body.facts], sort_keys=True)
        gate, key = self.served.gate, hashlib.sha256(whose.encode()).hexdigest()
        id, earlier = await run_in_threadpool(self._recall, key)
        result = await gate.acheck(body.text, task=body.conversation(), earlier=earlier, **self.given(body))

        # A run that was held stays as it is for its reviewer, and its attempts still count against the caps.
        held = bool(earlier) and gate.next_step(earlier) != "revise"
        going_on = {"waiting": False} if result.action == "revise" else {}
        id = uuid.uuid4().hex if held else id
        saved = await self.record(result, body, id=id, **going_on)
        if result.action == "send":
            if earlier:
                await run_in_threadpool(self._forget, key)
        elif going_on or (not held and (earlier or result.attempt.faults)):
            await run_in_threadpool(self._keep, key, id, result, body.user)
        stop = {} if going_on else {"stop": result.step}
        return {**saved, "run_id": body.run_id, "instruction": result.instruction, **stop}

    async def reflect(self, body: bodies.Reflect) -> Json:
        gate = self.served.reflecting(body.dimensions, body.rounds)
        if sources := [document.model_dump(exclude_none=True) for document in body.documents]:
            body = body.model_copy(update={"facts": {**body.facts, "sources": sources}})
        if body.draft and not (gate.models.writer or gate.models.reviser):
            result = await gate.acheck(body.draft, task=body.conversation(), **self.given(body))
        else:
            result = await gate.arun(body.conversation(), draft=body.draft, **self.given(body))
        findings = [
            {**plain(finding), "attempt": index}
            for index, attempt in enumerate(result.attempts)
            for finding in attempt.findings
        ]
        saved, answer = await self.record(result, body), result.text if result.accepted else None
        return {**saved, "first_draft": result.attempts[0].text, "findings": findings, "answer": answer}

    def given(self, body: bodies.About) -> Circumstances:
        context = {
            "tenant": self.tenant,
            "policy": self.served.name,
            "user": body.user,
            "run_id": body.run_id,
        }
        return {"facts": body.facts, "context": context, "progress": self.job.progress if self.job else None}

    async def record(self, result: Result, body: bodies.About, **columns: Any) -> Json:
        """The result as JSON, with its id once that is stored. A failing store changes no verdict."""
        service, history, context = self.service, self.served.history, self.given(body)["context"] or {}
        service.metrics.result(self.tenant, self.served.name, result)
        row = history.row(result, body.asked(), body.facts, context, body.conversation()) | columns
        self._secret = result.masked() is not result
        saved = row["result"] if history.texts and not self._secret else result.to_json()
        if self.job:
            row["id"] = self.job.id
            if not await run_in_threadpool(service.jobs.get, self.tenant, self.job.id):
                raise BadInput("the job has been deleted")
        try:
            async with asyncio.timeout(WRITE_SECONDS):
                await asyncio.wrap_future(service.runs.add(row))
        except Exception:  # the writer has logged it
            if self.job:
                raise
            return {"id": None, **saved, "waiting": False, "warning": _NOT_STORED}
        return {"id": row["id"], **saved, "waiting": row["waiting"]}

    def storable(self, value: Any) -> Any:
        """Sealed, if it may hold what the history leaves out."""
        private = self._secret or not self.served.history.texts
        return self.service.keys.seal(self.tenant, value) if private else value

    def _recall(self, key: str) -> tuple[str, list[Attempt]]:
        query = loops.select().filter_by(tenant=self.tenant, key=key).where(loops.c.expires > time.time())
        with self.service.store.engine.connect() as connection:
            row = connection.execute(query).first()
        if row and (attempts := self.service.keys.unseal(self.tenant, row.attempts)):
            return row.record, list(map(Attempt.from_json, attempts))
        return uuid.uuid4().hex, []

    def _keep(self, key: str, id: str, result: Result, user: str | None) -> None:
        values = {
            "record": id,
            "attempts": self.storable(plain(result.attempts)),
            "expires": time.time() + min(_LOOP_SECONDS, self.served.history.keep_seconds),
            "person": person(self.tenant, user),
        }
        insert = self.service.store.insert(loops).values(tenant=self.tenant, key=key, **values)
        with self.service.store.engine.begin() as connection:
            connection.execute(insert.on_conflict_do_update(index_elements=["tenant", "key"], set_=values))

    def _forget(self, key: str) -> None:
        with self.service.store.engine.begin() as connection:
            connection.execute(loops.delete().filter_by(tenant=self.tenant, key=key))
