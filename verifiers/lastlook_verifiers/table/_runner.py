"""Runs a model's queries on a copy of the table, in a process of its own.

SQLite's cap on memory holds for a whole process, so it cannot be set in the one that hosts the gate.
Standard input has a line of JSON and then the database. Each result is a line of JSON on standard output.
"""

import json
import sqlite3
import sys
import time
from typing import Any

MEMORY = 256_000_000
SECONDS_FOR_ONE = 3
_HARMLESS = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
_SCHEMA_TABLES = ("sqlite_", "pragma_", "dbstat")


def main() -> None:
    queries = json.loads(sys.stdin.buffer.readline())
    database = sqlite3.connect(":memory:", cached_statements=0)
    size = int(sys.argv[1])
    database.deserialize(sys.stdin.buffer.read(size))
    database.executescript(
        f"PRAGMA hard_heap_limit = {size + MEMORY}; PRAGMA temp_store = MEMORY; PRAGMA query_only = ON"
    )
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 1_000_000)
    for sql, given in queries:
        print(json.dumps(_result(database, sql, given)), flush=True)


def _result(database: sqlite3.Connection, sql: str, given: dict[str, float]) -> dict[str, Any]:
    read: set[str] = set()

    def authorise(action: int, table: str | None, name: str | None, *_: object) -> int:
        if action == sqlite3.SQLITE_READ and not (table or "").lower().startswith(_SCHEMA_TABLES):
            if table == "data":
                read.add("column" if name else "rows")
            return sqlite3.SQLITE_OK
        if action == sqlite3.SQLITE_FUNCTION and name == "count":
            read.add("count")
        return sqlite3.SQLITE_OK if action in _HARMLESS else sqlite3.SQLITE_DENY

    deadline = time.monotonic() + SECONDS_FOR_ONE
    database.set_authorizer(authorise)
    database.set_progress_handler(lambda: time.monotonic() > deadline, 10_000)
    try:
        rows = database.execute(sql, given).fetchmany(2)
    except MemoryError:
        return {"problem": "it needs too much memory"}
    except (sqlite3.Error, ValueError) as error:
        return {"problem": "it takes too long" if time.monotonic() > deadline else str(error)[:200]}
    if "column" not in read and not read >= {"rows", "count"}:
        return {"problem": "it does not read the table"}
    if len(rows) != 1 or len(rows[0]) != 1 or not isinstance(rows[0][0], int | float):
        return {"problem": "its result is not one number"}
    return {"value": rows[0][0]}


if __name__ == "__main__":
    main()
