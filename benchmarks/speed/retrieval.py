"""Recalling memory and finding lessons among 100,000 stored items, beside 10,000.

Words are drawn by Zipf's law, so a query has common and rare ones. A text's vector is the sum of its words'
random vectors, so no model's time hides the search's. Memory is 50 fields for each user; the lessons all
belong to one tenant. Set TEST_POSTGRES_URL to measure PostgreSQL too.
"""

import itertools
import os
import random
import tempfile
import time
from contextlib import ExitStack

import numpy as np

from benchmarks.timing import medians
from lastlook import Gate
from lastlook_hooks.plugins.lessons import Lessons
from lastlook_hooks.plugins.memory import Memory
from lastlook_hooks.storage.store import Store, search, tables
from tests.service.running import new_postgres

WORDS = [
    "".join(letters) + "k"
    for letters in itertools.product("bdgmnprtvz", "aiou", "bdgmnprtvz", "aiou", "lmnrt")
]
WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
SIZES = (10_000, 100_000)
DIRECTIONS = dict(zip(WORDS, np.random.default_rng(0).standard_normal((len(WORDS), 384), "f4"), strict=True))


def embed(texts):
    sums = np.array([sum(DIRECTIONS[word] for word in set(text.split())) for text in texts])
    return sums / np.linalg.norm(sums, axis=1, keepdims=True)


def words(draw):
    return " ".join(draw.choices(WORDS, cum_weights=WEIGHTS, k=10))


def fill(store, size, model):
    """Returns the lessons' vectors."""
    draw, fields, book = random.Random(0), [], []
    texts = [words(draw) for _ in range(size)]
    vectors = embed(texts)
    for number, (text, vector) in enumerate(zip(texts, vectors.astype("<f2"), strict=True)):
        person = tables.person("default", str(number // 50))
        row = {"key": str(number), "updated": number, "model": model, "vector": vector.tobytes()}
        field = {"person": person, "name": str(number), "statements": [[number, "set", text]]}
        lesson = {
            "tenant": "default",
            "scope": "default",
            "state": "shared",
            "text": text,
            "origin": "person",
        }
        fields.append(row | field | {"terms": " ".join(search.owned(person, text.split()))})
        book.append(row | lesson | {"seen": 1, "terms": " ".join(search.owned("default", text.split()))})
    with store.engine.begin() as connection:
        connection.execute(tables.fields.insert(), fields)
        connection.execute(tables.lessons.insert(), book)
        connection.exec_driver_sql("ANALYZE")
    return vectors


def jobs(stack, store, size, embedder):
    draw = random.Random(1)
    memory, lessons = (stack.enter_context(kind()._serve(store)) for kind in (Memory, Lessons))
    gate = stack.enter_context(Gate(embedder=embedder, plugins=[memory, lessons]))
    if embedder:
        vectors = fill(store, size, f"{gate.models.embedder.name} (384)")
        assert lessons.search(words(draw))
        while lessons._meaning._busy:
            time.sleep(0.5)
        queries = [words(draw) for _ in range(100)]
        nearest = (vectors @ embed(queries).T).argmax(axis=0) + 1
        found = [[one["id"] for one in lessons.search(query)] for query in queries]
        hits = sum(id in ids for id, ids in zip(nearest, found, strict=True))
        print(f"  among {size:,}, the nearest lesson was found for {hits} of 100 queries", flush=True)
    assert memory.recall("7", "")
    how = "with vectors" if embedder else "by words"
    return {
        (f"memory {how}", size): lambda: memory.recall(str(draw.randrange(size // 50)), words(draw)),
        (f"lessons {how}", size): lambda: lessons.search(words(draw)),
    }


def main():
    postgres = os.environ.get("TEST_POSTGRES_URL")
    for database in ["SQLite", *(["PostgreSQL"] if postgres else [])]:
        with ExitStack() as stack:
            folder, timed = stack.enter_context(tempfile.TemporaryDirectory()), {}
            for size in SIZES:
                local = database == "SQLite"
                url = (
                    f"sqlite:///{folder}/{size}.db" if local else stack.enter_context(new_postgres(postgres))
                )
                store = stack.enter_context(Store(url))
                timed |= jobs(stack, store, size, embed) | jobs(stack, store, size, None)
            seconds = medians(timed, 100)
        for kind in dict.fromkeys(kind for kind, _ in timed):
            small, large = (seconds[kind, size] * 1000 for size in SIZES)
            print(
                f"{database}, {kind}: {small:.2f} ms, then {large:.2f} ms; ratio {large / small:.2f}",
                flush=True,
            )
