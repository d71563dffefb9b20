"""Work that outlives a request and a process. DBOS queues and recovers it; the store holds what it is.

DBOS is told only a job's id. So texts stay under our retention rules, and no stored call can go stale.
"""

import asyncio
import hashlib
import logging
import threading
import time
import uuid
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Self

from lastlook import BadInput
from lastlook.host import describe
from lastlook_hooks._extras import extra
from lastlook_hooks.storage.jobs._presence import presence
from lastlook_hooks.storage.store import Store, exact, sa
from lastlook_hooks.storage.store.tables import jobs

with extra("service"):
    from dbos import DBOS, DBOSPortableJSONSerializer, SetEnqueueOptions, SetWorkflowID

_log = logging.getLogger("lastlook")
_ENGINE_VERSION = "1"
"""DBOS runs a job only under the version that queued it. Changing this strands queued jobs."""
_TRIES = 8
KEEP_SECONDS = 7 * 86400
_TENANTS_AT_ONCE = 4
"""A queue has places for this many tenants' shares. Beyond that, DBOS lets the tenants take turns."""
_PROGRESS_SECONDS = 0.2
_DRAIN_SECONDS = 10
_TAKEOVER_SECONDS = 2
_OPEN = ("queued", "running")


@dataclass(frozen=True)
class Job:
    id: str
    tenant: str
    request: Any
    progress: Callable[[str], None]


@dataclass(frozen=True)
class Kind:
    """A kind of job, with its own queue.

    `work` gives the result as JSON. It runs again after an interruption, or any error but BadInput.
    """

    name: str
    work: Callable[[Job], Coroutine[Any, Any, Any]]
    share: int = 8
    """How many of one tenant's run at once in a process."""


class Conflict(BadInput):
    """An idempotency key came again with another request."""


class _Abandoned(BaseException):
    """Not an Exception, which DBOS would record as the job's end."""


class Jobs:
    """DBOS is one to a process, and so is this."""

    def __init__(self, store: Store, kinds: Sequence[Kind], loop: asyncio.AbstractEventLoop) -> None:
        self._store, self._kinds, self._loop = store, {kind.name: kind for kind in kinds}, loop
        self._id = uuid.uuid4().hex
        self._closing = threading.Event()
        self._closed: Future[Any] = Future()

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self._presence = stack.enter_context(presence(self._store, self._id))
            stack.callback(self._closed.set_result, None)
            stack.callback(
                DBOS.destroy, destroy_registry=True, workflow_completion_timeout_sec=_DRAIN_SECONDS
            )
            with self._store.file_lock():
                self._launch()
            watch = threading.Thread(target=self._take_over, name="lastlook-jobs", daemon=True)
            watch.start()
            stack.callback(watch.join)
            stack.callback(self._closing.set)
            self._resources = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    def submit(
        self,
        tenant: str,
        kind: str,
        request: Any,
        *,
        key: str | None = None,
        person: str | None = None,
        keep: float = KEEP_SECONDS,
        sealed: Any = None,
    ) -> str:
        """The job's id, once it is safely stored. The same key gives the same job.

        Erasing the `person` deletes it. `sealed` is stored in place of the request.
        """
        id = _digest([tenant, kind, key])[:32] if key else uuid.uuid4().hex
        digest = _digest(request)
        row = {"id": id, "tenant": tenant, "kind": kind, "digest": digest, "request": sealed or request}
        row |= {"person": person, "keep": min(keep, KEEP_SECONDS)}
        insert = self._store.insert(jobs).values(**row, state="queued", tries=0, progress=[])
        with self._store.engine.begin() as connection:
            connection.execute(insert.on_conflict_do_nothing())
            if connection.scalar(sa.select(jobs.c.digest).where(jobs.c.id == id)) != digest:
                raise Conflict("this idempotency key was used for another request")
        with SetWorkflowID(id), SetEnqueueOptions(queue_partition_key=tenant):
            DBOS.enqueue_workflow(kind, self._workflow, id)
        return id

    def get(self, tenant: str, id: str) -> dict[str, Any] | None:
        shown = (jobs.c[key] for key in ("id", "state", "progress", "result", "error"))
        kept = jobs.c.expires.is_(None) | (jobs.c.expires > time.time())
        query = sa.select(*shown).where(jobs.c.tenant == tenant, jobs.c.id == id, kept)
        with self._store.engine.connect() as connection:
            row = connection.execute(query).first()
        return row._asdict() if row else None

    def unfinished(self, tenant: str) -> int:
        with self._store.engine.connect() as connection:
            query = sa.select(sa.func.count()).where(jobs.c.tenant == tenant, jobs.c.state.in_(_OPEN))
            return connection.scalar(query) or 0

    def _launch(self) -> None:
        DBOS(
            config={
                "name": "lastlook",
                "system_database_url": self._store.url.render_as_string(hide_password=False),
                "application_version": _ENGINE_VERSION,
                "executor_id": self._id,
                "serializer": DBOSPortableJSONSerializer(),
                "sys_db_pool_size": 5,
                "log_level": "ERROR",
            }
        )

        # `_work` counts the tries. DBOS's own count matters only while the store is out of reach.
        @DBOS.step(
            name="work", retries_allowed=True, max_attempts=1000, backoff_rate=3, max_interval_seconds=300
        )
        def work(id: str) -> None:
            self._work(id)

        @DBOS.workflow(name="job")
        def job(id: str) -> None:
            work(id)

        self._workflow = job
        DBOS.listen_queues(list(self._kinds))
        DBOS.launch()
        for kind in self._kinds.values():
            DBOS.register_queue(
                kind.name,
                worker_concurrency=kind.share * _TENANTS_AT_ONCE,
                partition_worker_concurrency=kind.share,
                polling_interval_sec=0.25,
            )

    def _work(self, id: str) -> None:
        row = self._change(id, state="running", tries=jobs.c.tries + 1, progress=[])
        if row is None:
            return
        try:
            if row.tries > _TRIES:
                raise BadInput(f"given up after {_TRIES} tries: {row.error or 'the worker died each time'}")
            result = self._attend(row)
        except BadInput as error:
            self._end(id, state="failed", error=str(error))
        except Exception as error:
            _log.warning("job %s (%s) will be tried again: %s", id, row.kind, describe(error))
            self._change(id, error=describe(error))
            raise
        else:
            self._end(id, state="done", result=result, error=None)

    def _attend(self, row: Any) -> Any:
        """Run the job on the service's loop, and store its progress.

        One that is cut short by our shutdown has no result: another replica does it again.
        """
        steps: list[str] = []
        job, stored = Job(row.id, row.tenant, row.request, steps.append), 0
        outcome = asyncio.run_coroutine_threadsafe(self._kinds[row.kind].work(job), self._loop)
        try:
            while True:
                ended = wait([outcome, self._closed], _PROGRESS_SECONDS, FIRST_COMPLETED).done
                if self._closed.done():
                    raise _Abandoned
                if len(steps) > stored:
                    stored = len(steps)
                    self._change(row.id, progress=steps[:stored])
                if ended:
                    return outcome.result()
        finally:
            outcome.cancel()

    def _end(self, id: str, **values: Any) -> None:
        self._change(id, request=None, expires=time.time() + jobs.c.keep, **values)

    def _change(self, id: str, **values: Any) -> Any:
        """Only an open job changes, so the first result is the only one."""
        change = jobs.update().where(jobs.c.id == id, jobs.c.state.in_(_OPEN)).values(**values)
        with self._store.engine.begin() as connection:
            return connection.execute(change.returning(jobs)).first()

    def _take_over(self) -> None:
        """DBOS leaves a dead worker's jobs alone. An owner is dead when its lock is free."""
        tidied = 0.0
        while not self._closing.wait(_TAKEOVER_SECONDS):
            try:
                self._presence.renew()
                running = DBOS.list_workflows(status="PENDING", load_input=False, load_output=False)
                for owner in {workflow.executor_id for workflow in running} - {self._id, None}:
                    if owner and self._presence.has_ended(owner):
                        DBOS.recover_workflows([owner])
                        tidied = 0
                if time.time() - tidied > 60:
                    tidied = time.time()
                    _tidy()
            except Exception as error:
                _log.warning("jobs: cannot look for abandoned work: %s", describe(error))


def _tidy() -> None:
    ended = DBOS.list_workflows(status="SUCCESS", limit=10_000, load_input=False, load_output=False)
    DBOS.delete_workflows([workflow.workflow_id for workflow in ended])
    # A store of format 0002 may hold jobs that are in no tenant's partition, where DBOS would never look.
    for one in DBOS.list_workflows(status="ENQUEUED", load_input=False, load_output=False):
        if one.queue_partition_key is None:
            DBOS.resume_workflow(one.workflow_id, queue_name=one.queue_name, queue_partition_key="*")


def _digest(value: Any) -> str:
    return hashlib.sha256(exact.dumps(value, sort_keys=True).encode()).hexdigest()
