"""One tenant's lessons in the store."""

import hashlib
import time
from collections.abc import Sequence
from typing import Any

from lastlook import BadInput
from lastlook_hooks.plugins.lessons.scrubbing import MAX_LESSON
from lastlook_hooks.storage.store import Store, sa, search
from lastlook_hooks.storage.store.tables import lessons

Lesson = dict[str, Any]

_MOST_TERMS = 150
_ALIKE = 0.75
"""The share of their words that two lessons must have in common to be one."""
_CANDIDATES = 20
_FULL_MATCH = 8
"""Shared terms from which a lesson fits, however long the task is."""


class Book:
    def __init__(self, store: Store, tenant: str) -> None:
        self._store, self._tenant = store, tenant
        self._own = lessons.c.tenant == tenant

    def all(self, limit: int, offset: int = 0) -> list[Lesson]:
        query = lessons.select().where(self._own).order_by(lessons.c.seen.desc(), lessons.c.id)
        with self._store.engine.connect() as connection:
            return [_shown(row) for row in connection.execute(query.limit(limit).offset(offset))]

    def add(self, text: str, topic: Sequence[str], origin: str) -> Lesson:
        """`topic` are the terms of the tasks that it is for. A like lesson is counted again, not repeated."""
        words = search.terms(text := _checked(text))
        own = search.owned(self._tenant, [*topic[:_MOST_TERMS], *words])
        with self._store.engine.begin() as connection:
            near = self._search(connection, search.query(self._tenant, words))
        twin = next((row for row in near if _likeness(words, search.terms(row.text)) >= _ALIKE), None)
        key = twin.key if twin else hashlib.sha256(ascii(sorted(words) or text).encode()).hexdigest()[:32]
        new = {"tenant": self._tenant, "key": key, "text": text, "origin": origin, "seen": 1, "terms": ""}
        insert = self._store.insert(lessons).values(**new, updated=time.time())
        again = {"seen": lessons.c.seen + 1, "updated": time.time()}
        with self._store.engine.begin() as connection:
            upsert = insert.on_conflict_do_update(index_elements=["tenant", "key"], set_=again)
            row = connection.execute(upsert.returning(lessons)).one()
            connection.execute(
                lessons.update().where(lessons.c.id == row.id).values(terms=_joined(own, row.terms))
            )
        return _shown(row)

    def edit(self, id: int, text: str) -> Lesson | None:
        """It keeps its key, so the same mistake again does not bring the old text back."""
        own = search.owned(self._tenant, search.terms(text := _checked(text)))
        change = lessons.update().where(self._own, lessons.c.id == id)
        with self._store.engine.begin() as connection:
            row = connection.execute(change.values(text=text, updated=time.time()).returning(lessons)).first()
            if row:
                connection.execute(change.values(terms=_joined(own, row.terms)))
        return _shown(row) if row else None

    def delete(self, id: int) -> bool:
        with self._store.engine.begin() as connection:
            return bool(connection.execute(lessons.delete().where(self._own, lessons.c.id == id)).rowcount)

    def fitting(self, topic: Sequence[str]) -> list[Lesson]:
        """Each with a `score` from 0 to 1. Of those that fit alike, the commoner mistake comes first."""
        wanted = search.query(self._tenant, topic)
        with self._store.engine.begin() as connection:
            rows = self._search(connection, wanted)
        found = []
        for row in rows:
            held = set(row.terms.split())
            score = len(held.intersection(wanted)) / min(len(wanted), len(held), _FULL_MATCH)
            found.append({**_shown(row), "score": round(min(score, 1), 2)})
        return sorted(found, key=lambda lesson: (-lesson["score"], -lesson["seen"]))

    def _search(self, connection: sa.Connection, wanted: Sequence[str]) -> list[Any]:
        return [
            row
            for row in search.search(connection, lessons, wanted, _CANDIDATES)
            if row.tenant == self._tenant
        ]


def _checked(text: str) -> str:
    if not 0 < len(text := " ".join(text.split())) <= 2 * MAX_LESSON:
        raise BadInput(f"a lesson has from 1 to {2 * MAX_LESSON} characters")
    return text


def _joined(new: Sequence[str], old: str) -> str:
    return " ".join(list(dict.fromkeys([*new, *old.split()]))[: 2 * _MOST_TERMS])


def _likeness(first: Sequence[str], second: Sequence[str]) -> float:
    return len({*first} & {*second}) / (len({*first, *second}) or 1)


def _shown(row: Any) -> Lesson:
    return {name: getattr(row, name) for name in ("id", "text", "origin", "seen", "updated")}
