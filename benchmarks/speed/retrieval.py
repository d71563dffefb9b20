"""Recalling memory and finding lessons among 100,000 stored items, beside 10,000.

Words are drawn by Zipf's law, so a query has common and rare ones. Memory is 50 fields for each user; the
lessons all belong to one tenant. Set TEST_POSTGRES_URL to measure PostgreSQL too.
"""

import itertools
import os
import random
import tempfile
from contextlib import ExitStack

from benchmarks.timing import medians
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


def jobs(store, size):
    draw, memory, lessons = random.Random(0), Memory()._serve(store), Lessons()._serve(store)

    def words():
        return draw.choices(WORDS, cum_weights=WEIGHTS, k=10)

    def item(owner, number):
        said = words()
        return " ".join(said), {
            "key": str(number),
            "terms": " ".join(search.owned(owner, said)),
            "updated": number,
        }

    fields, book = [], []
    for number in range(size):
        person = memory._of(number // 50, "default").person
        text, row = item(person, number)
        fields.append(row | {"person": person, "name": str(number), "statements": [[number, "set", text]]})
        text, row = item("default", number)
        book.append(row | {"tenant": "default", "text": text, "origin": "run", "seen": 1})
    with store.engine.begin() as connection:
        connection.execute(tables.fields.insert(), fields)
        connection.execute(tables.lessons.insert(), book)
        connection.exec_driver_sql("ANALYZE")
    assert memory.recall(7, "")
    assert lessons.search(" ".join(words()))
    return {
        ("memory", size): lambda: memory.recall(draw.randrange(size // 50), " ".join(words())),
        ("lessons", size): lambda: lessons.search(" ".join(words())),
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
                timed |= jobs(stack.enter_context(Store(url)), size)
            seconds = medians(timed, 300)
        for kind in ("memory", "lessons"):
            small, large = (seconds[kind, size] * 1000 for size in SIZES)
            print(f"{database}, {kind}: {small:.2f} ms, then {large:.2f} ms; ratio {large / small:.2f}")
