"""Searching by meaning. If the embedder is slow or down, nothing is found and nothing fails."""

import logging
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from lastlook.host import Call, Speaker, Steps, describe, drive
from lastlook_hooks._extras import extra
from lastlook_hooks.storage.store.vectors import SCANNED, Found, Index, Shelf, matrix

_log = logging.getLogger("lastlook")
_PATIENCE = 6.0
"""Seconds that a run waits for its query's vector, and then for the rows that have none yet."""
_REST = 30.0
"""Seconds for which an embedder that failed is left alone."""
_HALF = 250
"""Characters that are embedded from each end of a long text. Small models refuse more."""


class Meaning:
    def __init__(self, embedder: Speaker) -> None:
        self._name, self._function = embedder.name, embedder.embed
        self._pool = ThreadPoolExecutor(2, "lastlook-vectors")
        self._busy: dict[object, threading.Event] = {}
        self._indexes: dict[object, Index] = {}
        self._resting_until = 0.0
        if self._name == "builtin":
            with extra("embeddings"):
                from lastlook_hooks.plugins import _builtin
            self._name, self._function = _builtin.MODEL, _builtin.embed
            try:
                _builtin.load()  # now, since the first time is a download that no run would wait for
            except Exception as error:
                self._failed(error)

    def close(self) -> None:
        """Background work stops after its step. The next search takes it up again."""
        self._pool.shutdown()

    def nearest(self, text: str, limit: int, *shelves: Shelf) -> Found:
        """Rows with their cosines, the closest first."""
        held = [(shelf, models) for shelf in shelves if (models := shelf.models())]
        if not (held and text.strip()) or time.monotonic() < self._resting_until:
            return []
        try:
            model, (vector,) = self._embed([text], _PATIENCE)
        except Exception as error:
            self._failed(error)
            return []
        found = []
        for shelf, models in held:
            if models != {model}:
                self._begin((shelf.table, shelf.owner), shelf.embedding(self._embed, model))
            found += shelf.nearest(model, vector, self._candidates(shelf, model, vector, limit), limit)
        return sorted(found, key=lambda one: -one[1])[:limit]

    def embed_new(self, shelf: Shelf) -> None:
        if time.monotonic() >= self._resting_until:
            self._begin((shelf.table, shelf.owner), shelf.embedding(self._embed, None))

    def _candidates(self, shelf: Shelf, model: str, vector: Any, limit: int) -> Any:
        key = shelf.table, shelf.owner, model
        if (index := self._indexes.get(key)) and index.read_at:
            return index.near(shelf, vector, limit)
        if len(rows := shelf.read(shelf.vectors(model))) > SCANNED:
            index = self._indexes.setdefault(key, Index(model, len(vector)))
            self._begin(key, index.building(shelf), wait=0)
        return rows

    def _embed(self, texts: list[str], seconds: float = 120) -> tuple[str, Any]:
        cut = (text if len(text) <= 2 * _HALF else f"{text[:_HALF]} {text[-_HALF:]}" for text in texts)

        def asking() -> Steps[Any]:
            sent = [text.encode(errors="replace").decode() for text in cut]
            return (yield Call(partial(self._function, sent), seconds))

        vectors = matrix(drive(asking()), len(texts))
        return f"{self._name} ({len(vectors[0])})", vectors

    def _failed(self, error: Exception) -> None:
        self._resting_until = time.monotonic() + _REST
        _log.warning("searching by words alone, since the embedder failed: %s", describe(error))

    def _begin(self, key: object, steps: Iterator[None], wait: float = _PATIENCE) -> None:
        """Take the steps in the background, unless they are under way. Whoever begins waits a while."""

        def step(first: bool = False) -> None:
            try:
                for _ in [None] if first else steps:
                    with suppress(RuntimeError):  # the pool is closed, or the program is ending
                        self._pool.submit(step)
                        return
                    break
            except Exception as error:
                self._failed(error)
            self._busy.pop(key).set()

        if self._busy.setdefault(key, done := threading.Event()) is done:
            step(first=True)
            done.wait(wait)
