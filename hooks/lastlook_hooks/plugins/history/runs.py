"""Writing and reading recorded runs. Every read and change names its tenant."""

import logging
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, wait
from typing import Any, Self

from lastlook._errors import describe
from lastlook_hooks.storage.store import Store, sa
from lastlook_hooks.storage.store.tables import runs

Row = dict[str, Any]

_log = logging.getLogger("lastlook")
_GATHER_SECONDS = 0.05
_PRUNE_SECONDS = 3600
_REWRITTEN = ("expires", "status", "score", "waiting", "task", "facts", "result")


class Runs:
    """One thread writes all that has gathered in one transaction, so a commit's cost is shared."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._gathered: dict[tuple[str, str], Row] = {}
        self._next: Future[None] = _unstoppable()
        self._last: Future[None] | None = None
        self._changed = threading.Condition()
        self._urgent = self._closed = False
        self._writer = threading.Thread(target=self._write, name="lastlook-history", daemon=True)

    def __enter__(self) -> Self:
        self._writer.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._closed = self._urgent = True
            self._changed.notify()
        self._writer.join()

    def add(self, row: Row, *, urgent: bool) -> Future[None]:
        """The future ends with the commit. A run replaces its own record, unless a person has acted."""
        with self._changed:
            if urgent or not self._gathered:
                self._changed.notify()
            self._gathered[row["tenant"], row["id"]] = row
            self._urgent |= urgent
            self._last = self._next
            return self._next

    @property
    def backlog(self) -> int:
        return len(self._gathered)

    def get(self, tenant: str, id: str) -> Row | None:
        return next(self._select(tenant, runs.select().where(runs.c.id == id)), None)

    def newest(
        self, tenant: str, *, waiting: bool | None = None, before: float | None = None, limit: int = 50
    ) -> list[Row]:
        query = runs.select().order_by(runs.c.created.desc()).limit(limit)
        if waiting is not None:
            query = query.where(runs.c.waiting == waiting)
        if before is not None:
            query = query.where(runs.c.created < before)
        return list(self._select(tenant, query))

    def since(self, tenant: str, start: float = 0) -> Iterator[Row]:
        """Oldest first, a few at a time."""
        query = runs.select().where(runs.c.created >= start).order_by(runs.c.created)
        return self._select(tenant, query.execution_options(yield_per=200))

    def amend(self, run: Row, **values: Any) -> Row | None:
        """Record a person's act on the run as they saw it. None if it has changed since, or is decided."""
        same = (runs.c[key] == run[key] for key in ("tenant", "id", "version"))
        change = runs.update().where(*same, runs.c.decision.is_(None)).returning(runs)
        with self._store.engine.begin() as connection:
            row = connection.execute(change.values(version=run["version"] + 1, **values)).mappings().first()
        return dict(row) if row else None

    def _select(self, tenant: str, query: sa.Select[Any]) -> Iterator[Row]:
        if self._last:
            wait([self._last])
        query = query.where(runs.c.tenant == tenant, runs.c.expires > time.time())
        with self._store.engine.connect() as connection:
            yield from map(dict, connection.execute(query).mappings())

    def _write(self) -> None:
        insert = self._store.insert(runs)
        upsert = insert.on_conflict_do_update(
            index_elements=["tenant", "id"],
            set_={**{key: insert.excluded[key] for key in _REWRITTEN}, "version": runs.c.version + 1},
            where=runs.c.decision.is_(None) & runs.c.edits.is_(None),
        )
        due = 0.0
        while not self._closed or self._gathered:
            with self._changed:
                self._changed.wait_for(lambda: self._gathered or self._closed, max(due - time.time(), 0))
                self._changed.wait_for(lambda: self._urgent, _GATHER_SECONDS)
                rows, written = list(self._gathered.values()), self._next
                self._gathered, self._next, self._urgent = {}, _unstoppable(), self._closed
            try:
                if time.time() >= due:
                    due = time.time() + _PRUNE_SECONDS
                    self._store.prune()
                if rows:
                    with self._store.engine.begin() as connection:
                        connection.execute(upsert, rows)
            except Exception as error:
                _log.error("history: %d runs were not recorded: %s", len(rows), describe(error))
                written.set_exception(error)
            else:
                written.set_result(None)


def _unstoppable() -> Future[None]:
    """Many callers wait on one future, so none of them may cancel it."""
    future: Future[None] = Future()
    future.set_running_or_notify_cancel()
    return future
