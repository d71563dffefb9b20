"""Finding rows by their vectors, alike on SQLite and PostgreSQL.

A vector is a column of its row, so whatever deletes the row deletes the vector. A search reads one owner's
rows only. If they are few they are scanned, and if they are many, usearch indexes them in this process.
"""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lastlook_hooks._extras import extra
from lastlook_hooks.storage.store import Store, sa

with extra("service"):
    import numpy as np

SCANNED = 2000
"""The most rows that are searched without an index."""
_BATCH = 32
_LATE = 10
"""Seconds by which a row may become visible after its time, through a slow commit or another clock."""

Found = list[tuple[Any, float]]
Embed = Callable[[list[str]], tuple[str, Any]]
"""Gives the model's name, and a vector for each text."""


def unembedded() -> dict[str, Any]:
    """The columns of a row whose text is new."""
    return {"model": "", "vector": None, "embedded": time.time()}


def matrix(vectors: Any, count: int) -> Any:
    """An embedder's reply for so many texts. Raises ValueError unless it is one vector for each."""
    given = np.asarray(vectors, "f4")
    if given.ndim != 2 or len(given) != count or not given.size:
        raise ValueError("it did not give one vector for each text")
    return given


@dataclass(frozen=True)
class Shelf:
    """One owner's rows of a table. Of a row, `text` gives what is embedded."""

    store: Store
    table: sa.Table
    owner: tuple[str, ...]
    own: sa.ColumnElement[bool]
    text: Callable[[Any], str]

    def read(self, query: sa.Select[Any]) -> Sequence[Any]:
        with self.store.engine.connect() as connection:
            return connection.execute(query.where(self.own)).all()

    def models(self) -> set[str]:
        """The first and the last of the rows' models, which are one if all rows are up to date."""
        model = self.table.c.model
        ends = (sa.select(model).order_by(order).limit(1) for order in (model, model.desc()))
        return {row.model for end in ends for row in self.read(end)}

    def embedding(self, embed: Embed, model: str | None) -> Iterator[None]:
        """Embeds what this model has not, a batch a step. With no model, only what is new."""
        c = self.table.c
        behind = (c.model < model) | (c.model > model) if model else c.model == ""
        while rows := self.read(self.table.select().where(behind).limit(_BATCH)):
            name, vectors = embed([self.text(row) for row in rows])
            with self.store.engine.begin() as connection:
                for row, vector in zip(rows, _unit(vectors).astype("<f2"), strict=True):
                    same = self.table.update().where(c.id == row.id, c.embedded == row.embedded)
                    connection.execute(same.values(model=name, vector=vector.tobytes(), embedded=time.time()))
            if model and name != model:
                return
            yield

    def vectors(self, model: str) -> sa.Select[Any]:
        return sa.select(self.table.c.id, self.table.c.vector).where(self.table.c.model == model)

    def nearest(self, model: str, vector: Any, among: Sequence[Any], limit: int) -> Found:
        """The whole rows for the closest of these ids and vectors, each with its cosine."""
        if among[limit:]:
            among = [among[at] for at in np.argsort(-(_stored(among) @ _unit(vector)))[:limit]]
        rows = self.rows(model, [row.id for row in among])
        return list(zip(rows, (_stored(rows) @ _unit(vector)).tolist(), strict=True)) if rows else []

    def rows(self, model: str, ids: list[int]) -> Sequence[Any]:
        return self.read(self.table.select().where(self.table.c.model == model, self.table.c.id.in_(ids)))


class Index:
    """It only proposes ids. The store says whether they are still there, and still the owner's."""

    def __init__(self, model: str, size: int) -> None:
        with extra("service"):
            from usearch import index

        self._graph = index.Index(ndim=size, metric="cos", dtype="i8", expansion_search=128)
        self._model, self._lock = model, threading.Lock()
        self.read_at = 0.0
        """Nought until it is built."""

    def building(self, shelf: Shelf) -> Iterator[None]:
        start, id = time.time(), shelf.table.c.id
        ids = [row.id for row in shelf.read(sa.select(id))]
        for at in range(0, len(ids), 500):
            self._add(shelf.read(shelf.vectors(self._model).where(id.in_(ids[at : at + 500]))))
            yield
        self.read_at = start

    def near(self, shelf: Shelf, vector: Any, limit: int) -> Sequence[Any]:
        since, self.read_at = self.read_at - _LATE, time.time()
        self._add(shelf.read(shelf.vectors(self._model).where(shelf.table.c.embedded > since)))
        while True:
            with self._lock:
                ids = self._graph.search(_unit(vector), limit).keys.tolist()
            rows = shelf.rows(self._model, ids)
            if len(rows) == len(ids):
                return rows
            with self._lock:
                self._graph.remove(list({*ids} - {row.id for row in rows}))

    def _add(self, rows: Sequence[Any]) -> None:
        if ids := [row.id for row in rows]:
            with self._lock:
                self._graph.remove(ids)
                self._graph.add(np.array(ids), _stored(rows), threads=1)


def _stored(rows: Sequence[Any]) -> Any:
    return np.frombuffer(b"".join(row.vector for row in rows), "<f2").reshape(len(rows), -1).astype("f4")


def _unit(vectors: Any) -> Any:
    vectors = np.nan_to_num(np.asarray(vectors, "f4"))
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
