"""The database that plugins and the service share: SQLite or PostgreSQL, migrated when it is opened."""

import math
import os
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Self

from lastlook import BadInput
from lastlook_hooks._extras import extra

with extra("service"):
    import sqlalchemy as sa
    from filelock import FileLock
    from sqlalchemy.dialects import postgresql, sqlite

    from lastlook_hooks.storage.store import tables

__all__ = ["Store", "sa"]

_MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATING = 0x6C6173746C6F6F6B
"""The advisory lock under which one replica migrates while the others wait."""
_alembic = threading.Lock()
"""Alembic keeps its connection in a global, so even different stores must take turns."""


class Store:
    def __init__(self, url: str | None = None) -> None:
        self.url = _address(url or os.environ.get("LASTLOOK_DATABASE_URL"))
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        waiting = {"timeout": 10} if self.file else {"connect_timeout": 5}
        with extra("service"):
            self.engine = sa.create_engine(
                self.url,
                connect_args=waiting,
                max_overflow=3,
                pool_pre_ping=not self.file,
                hide_parameters=True,
            )
        try:
            if self.file:
                self.file.parent.mkdir(parents=True, exist_ok=True)
                if not self.file.exists():
                    self.file.touch(0o600)  # it will hold customers' texts
                sa.event.listen(self.engine, "connect", _tune_sqlite)
            self._migrate()
        except (sa.exc.DBAPIError, OSError) as error:
            cause = " ".join(str(getattr(error, "orig", error)).split())
            raise BadInput(f"cannot open the store at {self.url.set(query={})}: {cause}") from None

    def insert(self, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that has `on_conflict_do_update` and `on_conflict_do_nothing`."""
        return sqlite.insert(table) if self.file else postgresql.insert(table)

    def prune(self) -> None:
        """Delete what has expired, from every table whose rows do. What waits for a person stays."""
        with self.engine.begin() as connection:
            for table in reversed(tables.metadata.sorted_tables):
                if "expires" in table.c:
                    done = ~table.c.waiting if "waiting" in table.c else sa.true()
                    connection.execute(table.delete().where(table.c.expires < time.time(), done))

    def erase(self, tenant: str, user: str) -> dict[str, int]:
        """Delete all that is stored about a user, and say how many rows each table lost."""
        if not (person := tables.person(tenant, user)):
            raise BadInput("a user needs a name or an id")
        # First, so that work which is under way can see that it must store nothing.
        mark = {"forgotten": {"": time.time()}}
        insert = self.insert(tables.people).values(person=person, **mark)
        with self.engine.begin() as connection:
            connection.execute(insert.on_conflict_do_update(index_elements=["person"], set_=mark))
        owned = (
            one for one in tables.metadata.sorted_tables if "person" in one.c and one is not tables.people
        )
        return self.delete({table: table.c.person == person for table in owned})

    @contextmanager
    def holding(
        self, person: str | None, since: float = math.inf
    ) -> Iterator[tuple[sa.Connection, dict[str, float]]]:
        """A transaction that no erasure of the person overlaps, and the times of their forgettings.

        Work that began at `since` is refused if they have been erased meanwhile.
        """
        insert = self.insert(tables.people).values(person=person, forgotten={})
        hold = insert.on_conflict_do_update(index_elements=["person"], set_={"person": person})
        with self.engine.begin() as connection:
            forgotten = connection.execute(hold.returning(tables.people)).one().forgotten if person else {}
            if forgotten.get("", 0) >= since:
                raise BadInput("the user has been forgotten meanwhile")
            yield connection, forgotten

    def delete(self, rows: Mapping[sa.Table, sa.ColumnElement[bool]]) -> dict[str, int]:
        """In one transaction, and on SQLite without a trace in its log or its full-text indexes."""
        counts = {}
        with self.engine.connect() as connection:
            for table, which in rows.items():
                count = connection.execute(table.delete().where(which)).rowcount
                counts[table.name.removeprefix("lastlook_")] = count
                if self.file and count and "terms" in table.c:
                    index = f"{table.name}_search"
                    connection.exec_driver_sql(f"INSERT INTO {index}({index}) VALUES ('optimize')")
            connection.commit()
            if self.file:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        return counts

    def file_lock(self) -> AbstractContextManager[object]:
        """Keeps other processes from changing a SQLite store's schema meanwhile."""
        return FileLock(f"{self.file}.lock") if self.file else nullcontext()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        known = sorted(path.name.partition("_")[0] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
        with self.file_lock(), self.engine.connect() as connection:
            versioned = sa.inspect(connection).has_table(tables.VERSION)
            found = connection.scalar(sa.text(f"SELECT * FROM {tables.VERSION}")) if versioned else None
        if found and found not in known:
            raise BadInput(f"the store has the schema {found} of a newer lastlook; upgrade this one")
        if found != known[-1]:
            from alembic import command, config

            with _alembic, self._alone() as connection:
                settings = config.Config(attributes={"connection": connection})
                settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
                command.upgrade(settings, "head")

    @contextmanager
    def _alone(self) -> Iterator[sa.Connection]:
        """One transaction, which no other process that opens the store overlaps."""
        if self.file:
            with self.file_lock(), self.engine.begin() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                connection.exec_driver_sql("BEGIN IMMEDIATE")  # sqlite3 would commit each CREATE by itself
                yield connection
        else:
            with self.engine.begin() as connection:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATING)))
                yield connection


def _address(given: str | None) -> sa.URL:
    if not given:
        from platformdirs import user_data_path

        return sa.URL.create("sqlite", database=str(user_data_path("lastlook") / "lastlook.db"))
    try:
        url = sa.make_url(given)
    except (sa.exc.ArgumentError, ValueError):
        raise BadInput("the store's URL is not like sqlite:///FILE or postgresql://USER@HOST/NAME") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise BadInput("the store is a SQLite file (sqlite:///FILE) or PostgreSQL (postgresql://...)")
    return sa.URL.create("sqlite", database=str(Path(url.database or "").expanduser().absolute()))


def _tune_sqlite(connection: Any, _: object) -> None:
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute("PRAGMA secure_delete=ON")
