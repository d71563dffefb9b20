"""One user's fields in the store. Every change holds that user's row, so changes cannot interleave."""

import hashlib
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from lastlook import BadInput
from lastlook_hooks.plugins.memory.statements import Statement, expiry, key_of, merged, shortened, value_of
from lastlook_hooks.storage.store import Store, sa, search
from lastlook_hooks.storage.store.tables import fields, jobs, people

MAX_FIELDS = 1000
_EVERYTHING = ""


class Fields:
    def __init__(self, store: Store, tenant: str, user: str) -> None:
        if not str(user).strip():
            raise BadInput("a user needs a name or an id")
        self._store = store
        self.person = _digest(tenant, str(user))
        self._own = fields.c.person == self.person

    def values(self) -> dict[str, Any]:
        with self._store.engine.connect() as connection:
            return _values(connection.execute(fields.select().where(self._own).order_by(fields.c.id)).all())

    def statements(self, name: str) -> list[Statement]:
        with self._store.engine.connect() as connection:
            row = connection.execute(fields.select().where(self._own, fields.c.key == key_of(name))).first()
        return _statements(row) if row and (row.expires is None or row.expires > time.time()) else []

    def relevant(self, about: str, limit: int) -> dict[str, Any]:
        """Those that match the text, then the newest."""
        newest = fields.select().where(self._own).order_by(fields.c.updated.desc()).limit(limit)
        with self._store.engine.begin() as connection:
            found = search.search(connection, fields, search.query(self.person, search.terms(about)), limit)
            return _values(
                [*(row for row in found if row.person == self.person), *connection.execute(newest)]
            )

    def forgotten(self) -> float:
        """When all or a part was last forgotten; 0 if never."""
        with self._store.engine.connect() as connection:
            times = connection.scalar(sa.select(people.c.forgotten).where(people.c.person == self.person))
        return float(max((times or {}).values(), default=0))

    def record(self, said: Mapping[str, Sequence[Statement]]) -> int:
        """Returns how many fields took a statement. What predates a forgetting is dropped."""
        taken = 0
        with self._held() as (connection, person):
            for name, new in said.items():
                key = key_of(name)
                since = max(
                    person.forgotten.get(part, 0) for part in (_EVERYTHING, _digest(self.person, key))
                )
                if new := [one for one in new if one.at > since]:
                    row = connection.execute(fields.select().where(self._own, fields.c.key == key)).first()
                    if (
                        not row
                        and (connection.scalar(sa.select(sa.func.count()).where(self._own)) or 0)
                        >= MAX_FIELDS
                    ):
                        raise BadInput(f"a user has at most {MAX_FIELDS:,} fields")
                    self._write(
                        connection, row.name if row else name, merged(_statements(row) if row else [], new)
                    )
                    taken += 1
        return taken

    def forget(self, name: str | None) -> None:
        with self._held() as (connection, person):
            now = time.time()
            if name is None:
                times, which = {_EVERYTHING: now}, self._own
                ended = jobs.update().where(
                    jobs.c.person == self.person, jobs.c.state.in_(("queued", "running"))
                )
                connection.execute(
                    ended.values(state="failed", request=None, error="forgotten", expires=now + 3600)
                )
            else:
                times = {**person.forgotten, _digest(self.person, key_of(name)): now}
                which = self._own & (fields.c.key == key_of(name))
            connection.execute(fields.delete().where(which))
            connection.execute(people.update().where(people.c.person == self.person).values(forgotten=times))
        search.erase(self._store.engine, fields)

    def consolidate(self, unless_since: float | None = None) -> None:
        """Drop what has expired, and join fields such as `city` and `home_city` that hold the same value."""
        with self._held() as (connection, person):
            if unless_since is not None and person.consolidated > unless_since:
                return
            now = time.time()
            connection.execute(fields.delete().where(self._own, fields.c.expires < now))
            kept: dict[str, list[Any]] = {}
            for row in connection.execute(fields.select().where(self._own).order_by(fields.c.id)).all():
                value, words = value_of(_statements(row), now), set(row.key.split())
                alike = kept.setdefault(repr(value).casefold(), [])
                twin = next((one for one in alike if _nested(words, set(one.key.split()))), None)
                both = merged(_statements(twin), _statements(row)) if twin else []
                if twin and isinstance(value, str | list) and value_of(both, now) == value:
                    connection.execute(fields.delete().where(fields.c.id == row.id))
                    alike[alike.index(twin)] = self._write(connection, twin.name, both)
                else:
                    alike.append(row)
            connection.execute(people.update().where(people.c.person == self.person).values(consolidated=now))

    @contextmanager
    def _held(self) -> Iterator[tuple[sa.Connection, Any]]:
        insert = self._store.insert(people).values(person=self.person, forgotten={}, consolidated=time.time())
        hold = insert.on_conflict_do_update(index_elements=["person"], set_={"person": self.person})
        with self._store.engine.begin() as connection:
            yield connection, connection.execute(hold.returning(people)).one()

    def _write(self, connection: sa.Connection, name: str, statements: list[Statement]) -> Any:
        now = time.time()
        value = value_of(statements, now)
        quotes = [one.quote or "" for one in statements[-1:]]
        words = search.terms(" ".join([key_of(name), str(value), *quotes])) if value is not None else []
        values = {
            "statements": shortened(statements, now),
            "terms": " ".join(search.owned(self.person, words)),
            "updated": statements[-1].at,
            "expires": expiry(statements),
        }
        insert = self._store.insert(fields).values(person=self.person, key=key_of(name), name=name, **values)
        upsert = insert.on_conflict_do_update(index_elements=["person", "key"], set_=values)
        return connection.execute(upsert.returning(fields)).one()


def _statements(row: Any) -> list[Statement]:
    return [Statement(*saved) for saved in row.statements]


def _values(rows: Sequence[Any]) -> dict[str, Any]:
    now = time.time()
    values = {row.name: value_of(_statements(row), now) for row in rows}
    return {name: value for name, value in values.items() if value is not None}


def _nested(first: set[str], second: set[str]) -> bool:
    return first < second or second < first


def _digest(*parts: str) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
