"""One user's fields in the store. Every change holds that user's row, so changes cannot interleave."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from lastlook import BadInput
from lastlook_hooks.plugins._learner import digest
from lastlook_hooks.plugins._meaning import Meaning
from lastlook_hooks.plugins.memory.statements import Statement, expiry, key_of, merged, shortened, value_of
from lastlook_hooks.storage.store import Store, sa, search
from lastlook_hooks.storage.store.tables import answers, fields, jobs, people, person
from lastlook_hooks.storage.store.vectors import Shelf, unembedded

MAX_FIELDS = 1000
_EVERYTHING = ""


class Fields:
    def __init__(self, store: Store, tenant: str, user: str, meaning: Meaning | None) -> None:
        if not str(user).strip():
            raise BadInput("a user needs a name or an id")
        self._store, self._meaning, self.person = store, meaning, str(person(tenant, str(user)))
        self._own = fields.c.person == self.person
        self._shelf = Shelf(
            store, fields, (self.person,), self._own, lambda row: _text(row.name, _statements(row))
        )

    def values(self) -> dict[str, Any]:
        return _values(self._shelf.read(fields.select().order_by(fields.c.id)))

    def statements(self, name: str) -> list[Statement]:
        rows = self._shelf.read(fields.select().where(fields.c.key == key_of(name)))
        return _statements(rows[0]) if rows and (rows[0].expires or float("inf")) > time.time() else []

    def relevant(self, about: str, limit: int) -> dict[str, Any]:
        """Those that match the text by meaning or by words, then the newest."""
        by_words = search.search(self._shelf, search.query(self.person, search.terms(about)), limit)
        by_meaning = self._meaning.nearest(about, limit, self._shelf) if self._meaning else []
        # Reciprocal rank fusion. Words count for less, since a common one matches many fields by chance.
        scores, rows = defaultdict[int, float](float), {}
        for weight, ranked in ((1, by_words), (2, [row for row, _ in by_meaning])):
            for rank, row in enumerate(ranked):
                scores[row.id] += weight / (3 + rank)
                rows[row.id] = row
        matching = sorted(rows.values(), key=lambda row: -scores[row.id])[:limit]
        newest = fields.select().order_by(fields.c.updated.desc()).limit(limit)
        return _values([*matching, *self._shelf.read(newest)])

    def forgotten(self) -> bool:
        """Whether all or a part has ever been forgotten."""
        with self._store.engine.connect() as connection:
            return bool(connection.scalar(sa.select(people.c.forgotten).filter_by(person=self.person)))

    def record(self, said: Mapping[str, Sequence[Statement]], same: Sequence[Sequence[str]] = ()) -> int:
        """Returns how many fields took a statement. What predates a forgetting is dropped.

        Then each group of names in `same` becomes one field, under the name that was used first.
        """
        taken = 0
        with self._store.holding(self.person) as (connection, forgotten):
            for name, new in said.items():
                since = max(
                    forgotten.get(part, 0) for part in (_EVERYTHING, digest(self.person, key_of(name)))
                )
                if new := [one for one in new if one.at > since]:
                    self._join(connection, [name], new)
                    taken += 1
            for names in same:
                self._join(connection, names, [])
            if taken and (connection.scalar(sa.select(sa.func.count()).where(self._own)) or 0) > MAX_FIELDS:
                raise BadInput(f"a user has at most {MAX_FIELDS:,} fields")
        if self._meaning:
            self._meaning.embed_new(self._shelf)
        return taken

    def forget(self, name: str | None, at: float) -> None:
        """What was said up to that time, of one field or of all, and cached answers, which may repeat it."""
        which = self._own if name is None else self._own & (fields.c.key == key_of(name))
        mark = _EVERYTHING if name is None else digest(self.person, key_of(name))
        with self._store.holding(self.person) as (connection, forgotten):
            times = {**forgotten, mark: max(at, forgotten.get(mark, 0))}
            connection.execute(people.update().filter_by(person=self.person).values(forgotten=times))
            for row in connection.execute(fields.select().where(which, fields.c.updated > at)).all():
                self._write(connection, row.name, [one for one in _statements(row) if one.at > at])
        self._store.delete(
            {fields: which & (fields.c.updated <= at), answers: answers.c.person == self.person}
        )

    def end_jobs(self) -> None:
        own = jobs.update().filter_by(person=self.person, kind="memory")
        ended = {"state": "failed", "request": None, "error": "forgotten", "expires": time.time() + 3600}
        with self._store.engine.begin() as connection:
            connection.execute(own.where(jobs.c.state.in_(("queued", "running"))).values(ended))
            connection.execute(own.values(result=None))

    def _join(self, connection: sa.Connection, names: Sequence[str], new: Sequence[Statement]) -> None:
        query = fields.select().where(self._own, fields.c.key.in_(map(key_of, names))).order_by(fields.c.id)
        rows = connection.execute(query).all()
        if rows[1:]:
            connection.execute(fields.delete().where(fields.c.id.in_(row.id for row in rows[1:])))
        if rows[1:] or new:
            self._write(connection, rows[0].name if rows else names[0], merged(*map(_statements, rows), new))

    def _write(self, connection: sa.Connection, name: str, statements: list[Statement]) -> None:
        values = {
            "statements": shortened(statements, time.time()),
            "terms": " ".join(search.owned(self.person, search.terms(_text(name, statements)))),
            "updated": statements[-1].at,
            "expires": expiry(statements),
            **unembedded(),
        }
        insert = self._store.insert(fields).values(person=self.person, key=key_of(name), name=name, **values)
        connection.execute(insert.on_conflict_do_update(index_elements=["person", "key"], set_=values))


def _text(name: str, statements: Sequence[Statement]) -> str:
    """What a field is found by."""
    return f"{key_of(name)}: {value_of(statements, time.time())}. {statements[-1].quote or ''}"


def _statements(row: Any) -> list[Statement]:
    return [Statement(*saved) for saved in row.statements]


def _values(rows: Sequence[Any]) -> dict[str, Any]:
    now = time.time()
    values = {row.name: value_of(_statements(row), now) for row in rows}
    return {name: value for name, value in values.items() if value is not None}
