"""Writing and reading recorded runs. Every read and change names its tenant."""

import logging
import queue
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Self

from pydantic import BaseModel, Field

from lastlook.host import Status, describe
from lastlook_hooks.storage.store import Store, sa
from lastlook_hooks.storage.store.listing import Ending, listing
from lastlook_hooks.storage.store.tables import jobs, loops, runs

Row = dict[str, Any]

WRITE_SECONDS = 15
"""The longest that anybody waits for a run to be stored."""
_log = logging.getLogger("lastlook")
_PRUNE_SECONDS = 300
_AFTER_A_DECISION = 86400
"""A run that has waited past its time is kept this much longer, so that its caller can learn the decision."""
_KEPT = ("tenant", "id", "created", "version", "edits", "decision")
_LISTED = (
    "id", "run_id", "user", "policy", "created", "status", "score", "waiting", "ending", "version", "summary",
)  # fmt: skip
_WHOLE = [column for column in runs.c if column.name not in ("person", "words")]


class Search(BaseModel):
    """Which runs to list, the newest first."""

    q: str = Field("", max_length=200, description="Words that all occur in the names, facts, task or text.")
    user: str | None = Field(None, description="The end user, exactly.")
    waiting: bool | None = None
    status: Status | None = None
    ending: Ending | None = None
    since: float | None = Field(default=None, description="The earliest `created`, in seconds since 1970.")
    before: float | None = Field(default=None, description="For the next page: this page's last `created`.")
    limit: int = Field(default=50, ge=1, le=200)


class Runs:
    """One thread writes all that has gathered in one transaction, so a commit's cost is shared."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._unwritten: queue.SimpleQueue[tuple[Row, Future[None]] | None] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write, name="lastlook-history", daemon=True)
        insert = store.insert(runs)
        rewritten = {column.name: column for column in insert.excluded if column.name not in _KEPT}
        self._upsert = insert.on_conflict_do_update(
            index_elements=["tenant", "id"],
            set_={**rewritten, "version": runs.c.version + 1},
            where=runs.c.decision.is_(None) & runs.c.edits.is_(None),
        )
        self._failed_at = 0.0

    def __enter__(self) -> Self:
        self._writer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._unwritten.put(None)
        self._writer.join(WRITE_SECONDS)

    def add(self, row: Row) -> Future[None]:
        """The future ends with the commit. A run replaces its own record, unless a person has acted."""
        written: Future[None] = Future()
        self._unwritten.put(({**row, **listing(row)}, written))
        return written

    def probe(self) -> None:
        """Raises unless a run can be stored. This one is no tenant's, and is deleted at once."""
        row = {"tenant": "", "id": "probe", "created": 0, "expires": 0, "status": "", "waiting": False}
        with self._store.engine.begin() as connection:
            connection.execute(self._upsert, {**row, "result": " " * 10_000, "version": 0})
            connection.execute(runs.delete().filter_by(tenant="", id="probe"))

    def get(self, tenant: str, id: str) -> Row | None:
        return next(self._select(tenant, sa.select(*_WHOLE).where(runs.c.id == id)), None)

    def find(self, tenant: str, search: Search) -> list[Row]:
        """Each run in brief, without its drafts and facts."""
        query = sa.select(*(runs.c[name] for name in _LISTED)).order_by(runs.c.created.desc())
        exactly = search.model_dump(include={"user", "waiting", "status", "ending"}, exclude_none=True)
        words = (runs.c.words.contains(word, autoescape=True) for word in search.q.casefold().split())
        query = query.filter_by(**exactly).where(*words).limit(search.limit)
        if search.since is not None:
            query = query.where(runs.c.created >= search.since)
        if search.before is not None:
            query = query.where(runs.c.created < search.before)
        return list(self._select(tenant, query))

    def since(self, tenant: str, start: float = 0) -> Iterator[Row]:
        """Whole runs, the oldest first. A slow reader holds only a few of them, and no connection."""
        listed = sa.select(runs.c.id).where(runs.c.created >= start).order_by(runs.c.created)
        ids = [run["id"] for run in self._select(tenant, listed)]
        for first in range(0, len(ids), 20):
            some = sa.select(*_WHOLE).where(runs.c.id.in_(ids[first : first + 20]))
            yield from sorted(self._select(tenant, some), key=lambda run: run["created"])

    def count_waiting(self, tenant: str) -> int:
        query = sa.select(sa.func.count().label("count")).where(runs.c.waiting)
        return int(next(self._select(tenant, query))["count"])

    def tenants(self) -> list[str]:
        with self._store.engine.connect() as connection:
            return sorted(connection.scalars(sa.select(runs.c.tenant).distinct()))

    def amend(self, run: Row, **values: Any) -> Row | None:
        """Record a person's act on the run as they saw it. None if it has changed since, or is decided."""
        values |= {"version": run["version"] + 1, **listing({**run, **values})}
        values["expires"] = max(run["expires"], time.time() + _AFTER_A_DECISION)
        same = (runs.c[key] == run[key] for key in ("tenant", "id", "version"))
        change = runs.update().where(*same, runs.c.decision.is_(None)).values(values).returning(*_WHOLE)
        with self._store.engine.begin() as connection:
            row = connection.execute(change).mappings().first()
        return dict(row) if row else None

    def delete(self, tenant: str, *ids: str) -> int:
        """With the job or the unfinished loop that holds a run's texts too. Returns how many there were."""
        links = (runs.c.id, jobs.c.id, loops.c.record)
        rows = {link.table: (link.table.c.tenant == tenant) & link.in_(ids) for link in links}
        return self._store.delete(rows)["runs"]

    def _select(self, tenant: str, query: sa.Select[Any]) -> Iterator[Row]:
        query = query.where(runs.c.tenant == tenant, runs.c.waiting | (runs.c.expires > time.time()))
        with self._store.engine.connect() as connection:
            yield from map(dict, connection.execute(query).mappings())

    def _write(self) -> None:
        pruned, closed = 0.0, False
        while not closed:
            with suppress(queue.Empty):
                batch = [self._unwritten.get(timeout=_PRUNE_SECONDS)]
                batch += [self._unwritten.get() for _ in range(self._unwritten.qsize())]
                closed = None in batch
                # Whoever has given up waiting was told that the run is not stored.
                self._commit([item for item in batch if item and item[1].set_running_or_notify_cancel()])
            if time.time() - max(pruned, self._failed_at) >= _PRUNE_SECONDS:
                pruned = time.time()
                with suppress(sa.exc.SQLAlchemyError):  # the next write tells of a store that fails
                    self._store.prune()

    def _commit(self, batch: list[tuple[Row, Future[None]]]) -> None:
        rows = [row for row, _ in batch]
        try:
            if rows:
                with self._store.engine.begin() as connection:
                    connection.execute(self._upsert, rows)
        except Exception as error:
            self._failed_at = time.time()
            cause = describe(getattr(error, "orig", error))
            _log.error("history: %d runs were not recorded: %s", len(rows), cause)
            for _, written in batch:
                written.set_exception(error)
        else:
            for _, written in batch:
                written.set_result(None)
