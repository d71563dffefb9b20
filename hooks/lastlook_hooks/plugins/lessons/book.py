"""One tenant's lessons in the store, and whom each serves."""

import math
import time
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from lastlook import BadInput
from lastlook_hooks.plugins._learner import digest, particulars
from lastlook_hooks.plugins._meaning import Meaning
from lastlook_hooks.plugins.lessons import trial
from lastlook_hooks.storage.store import Store, sa, search
from lastlook_hooks.storage.store.tables import lessons, person
from lastlook_hooks.storage.store.vectors import Shelf, unembedded

Lesson = dict[str, Any]

MAX_LESSON, MAX_RECORD = 600, 10_000
_MOST_TERMS = 300
_ALIKE = 0.75
"""The share of their words that two lessons must have in common to be one."""
_CANDIDATES = 20
_FULL_MATCH = 8
"""Shared terms from which a lesson fits, however long the task is."""
_NOBODY = ""


class Book:
    def __init__(self, store: Store, tenant: str, meaning: Meaning | None) -> None:
        self._store, self._tenant, self._meaning = store, tenant, meaning
        alive = lessons.c.expires.is_(None) | (lessons.c.expires > time.time())
        self._own = (lessons.c.tenant == tenant) & alive

    def all(self, limit: int, offset: int, state: str | None) -> list[Lesson]:
        query = lessons.select().where(self._own).order_by(lessons.c.seen.desc(), lessons.c.id)
        query = query.filter_by(state=state) if state else query
        with self._store.engine.connect() as connection:
            return [_shown(row) for row in connection.execute(query.limit(limit).offset(offset))]

    def share(self, text: str, about: str, origin: str, key: str | None = None) -> Lesson:
        """For every user at once, so neither `text` nor `about` may come from a run."""
        key = key or self._key(self._tenant, _checked(text, origin))
        return self._add(self._tenant, key, text, about, origin=origin, state="shared")

    def propose(
        self,
        text: str,
        about: str,
        origin: str,
        user: str | None,
        at: float,
        expires: float,
        key: object = None,
    ) -> Lesson:
        """What a run or a model has worded. It serves that run's user alone, until a person approves it."""
        whose = person(self._tenant, user)
        scope = whose or _NOBODY
        key = digest(scope, key) if key else self._key(scope, text)
        return self._add(
            scope, key, text, about, at, origin=origin, state="waiting", person=whose, expires=expires
        )

    def change(self, id: int, text: str | None, about: str | None, approve: bool) -> Lesson | None:
        """It keeps its key, so the same mistake again does not bring the old text back."""
        this = self._own & (lessons.c.id == id)
        with self._store.engine.begin() as connection:
            row = connection.execute(
                lessons.update().where(this).values(updated=time.time()).returning(lessons)
            ).first()
            if row is None:
                return None
            scope, about = self._tenant if approve else row.scope, row.about if about is None else about
            values = _wording(scope, _checked(row.text if text is None else text, row.origin), about)
            if about is None:  # an earlier release kept a lesson's tasks only as these terms
                values["terms"] = " ".join(dict.fromkeys(f"{values['terms']} {row.terms}".split()))
            if approve:
                values |= {"state": "shared", "expires": None, **dict.fromkeys(trial.COUNTS, 0)}
            row = connection.execute(lessons.update().where(this).values(values).returning(lessons)).one()
        return self._embedded(row)

    def delete(self, id: int) -> bool:
        return bool(self._store.delete({lessons: self._own & (lessons.c.id == id)})["lessons"])

    def fitting(self, task: str, user: str | None, close: float) -> list[Lesson]:
        """Each with a `score` from 0 to 1. Of those that fit alike, the commoner mistake comes first."""
        scopes, topic = [self._tenant, *filter(None, [person(self._tenant, user)])], _topic(task)
        near = self._meaning.nearest(task, _CANDIDATES, *map(self._shelf, scopes)) if self._meaning else []
        scored = [(row, cosine) for row, cosine in near if cosine >= close]
        for scope in scopes:
            wanted = search.query(scope, topic)
            for row in search.search(self._shelf(scope), wanted, _CANDIDATES):
                held = set(row.terms.split())
                scored.append(
                    (row, len(held.intersection(wanted)) / min(len(wanted), len(held), _FULL_MATCH))
                )
        scored.sort(key=lambda one: one[1])
        best = {row.id: {**_shown(row), "score": round(min(score, 1), 2)} for row, score in scored}
        return sorted(best.values(), key=lambda lesson: (-lesson["score"], -lesson["seen"]))

    def keyed(self, keys: Collection[str]) -> list[Lesson]:
        """The shared lessons with these keys, the commonest first."""
        query = lessons.select().where(self._own, lessons.c.key.in_(keys), lessons.c.state == "shared")
        with self._store.engine.connect() as connection:
            return sorted(map(_shown, connection.execute(query)), key=lambda lesson: -lesson["seen"])

    def count(self, given: Mapping[Any, bool], passed: bool) -> None:
        """For each lesson that fitted a run: whether the writer was given it, and how the first try went."""
        for id, shown in given.items():
            arm = "with" if shown else "without"
            runs, passes = lessons.c[f"runs_{arm}"], lessons.c[f"passes_{arm}"]
            this = lessons.update().where(self._own, lessons.c.id == int(id))
            with self._store.engine.begin() as connection:
                counted = this.values({runs: runs + 1, passes: passes + int(passed)}).returning(lessons)
                if (row := connection.execute(counted).first()) and trial.has_failed(_shown(row)):
                    connection.execute(this.values(state="retired", scope=_NOBODY))

    def _shelf(self, scope: str) -> Shelf:
        own = self._own & (lessons.c.scope == scope)
        return Shelf(
            self._store, lessons, (self._tenant, scope), own, lambda row: f"{row.about or ''}\n{row.text}"
        )

    def _key(self, scope: str, text: str) -> str:
        """That of a like lesson, if there is one, so that it is counted again and not repeated."""
        words, exact = search.terms(text), particulars(text)
        for row in search.search(self._shelf(scope), search.query(scope, words), _CANDIDATES):
            theirs = search.terms(row.text)
            alike = len({*words} & {*theirs}) >= _ALIKE * len({*words, *theirs})
            if alike and particulars(row.text) == exact:
                return str(row.key)
        return digest(scope, sorted(words) or text, exact)

    def _add(
        self, scope: str, key: str, text: str, about: str, at: float = math.inf, **columns: Any
    ) -> Lesson:
        new = {
            "tenant": self._tenant,
            "key": key,
            "seen": 1,
            **_wording(scope, text.strip(), about),
            **columns,
        }
        again: dict[str, Any] = {"seen": lessons.c.seen + 1, "updated": time.time()}
        if "expires" in new:
            again["expires"] = sa.case((lessons.c.state != "shared", new["expires"]))
        insert = self._store.insert(lessons).values(**new, updated=time.time())
        upsert = insert.on_conflict_do_update(index_elements=["tenant", "key"], set_=again)
        with self._store.holding(columns.get("person"), at) as (connection, _):
            row = connection.execute(upsert.returning(lessons)).one()
        return self._embedded(row)

    def _embedded(self, row: Any) -> Lesson:
        if self._meaning and row.scope and not row.model:
            self._meaning.embed_new(self._shelf(row.scope))
        return _shown(row)


def _wording(scope: str, text: str, about: str | None) -> dict[str, Any]:
    words: Sequence[str] = list(dict.fromkeys([*_topic(about or ""), *search.terms(text)]))[:_MOST_TERMS]
    terms = " ".join(search.owned(scope, words))
    return {
        "scope": scope,
        "text": text,
        "about": about and about[:MAX_RECORD],
        "terms": terms,
        **unembedded(),
    }


def _topic(task: str) -> list[str]:
    return [term for term in search.terms(task) if not any(map(str.isdigit, term))]


def _checked(text: str, origin: str) -> str:
    most = MAX_RECORD if origin == "record" else MAX_LESSON
    if not 0 < len(text := text.strip()) <= most:
        raise BadInput(f"a lesson has from 1 to {most:,} characters")
    return text


def _shown(row: Any) -> Lesson:
    shown = ("id", "text", "about", "origin", "state", "seen", "updated", *trial.COUNTS)
    return {name: getattr(row, name) for name in shown}
