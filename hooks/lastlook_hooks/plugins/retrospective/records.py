"""One tenant's retrospectives in the store."""

import time
from collections.abc import Iterator
from typing import Any

from lastlook_hooks.storage.store import Store, sa
from lastlook_hooks.storage.store.tables import person, retrospectives

Record = dict[str, Any]


class Records:
    def __init__(self, store: Store, tenant: str) -> None:
        self._store, self._tenant = store, tenant

    def get(self, id: str) -> Record | None:
        return next(self._select(retrospectives.select().where(retrospectives.c.id == id)), None)

    def newest(
        self, since: float = 0, before: float | None = None, limit: int | None = None
    ) -> Iterator[Record]:
        created = retrospectives.c.created
        query = retrospectives.select().where(created >= since).order_by(created.desc()).limit(limit)
        return self._select(query if before is None else query.where(created < before))

    def save(self, record: Record, expires: float, begun: float) -> None:
        """Raises BadInput if its user has been erased since the work was begun."""
        whose = person(self._tenant, record["user"])
        values = {"created": record["created"], "expires": expires, "record": record, "person": whose}
        insert = self._store.insert(retrospectives).values(tenant=self._tenant, id=record["id"], **values)
        with self._store.holding(whose, begun) as (connection, _):
            connection.execute(insert.on_conflict_do_update(index_elements=["tenant", "id"], set_=values))

    def _select(self, query: sa.Select[Any]) -> Iterator[Record]:
        query = query.where(retrospectives.c.tenant == self._tenant, retrospectives.c.expires > time.time())
        with self._store.engine.connect() as connection:
            yield from (row.record for row in connection.execute(query.execution_options(yield_per=200)))
