"""A lock that each worker holds for as long as it lives, and that the system frees when it dies."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lastlook_hooks.storage.store import Store, sa


class _FileLocks:
    def __init__(self, database: Path, worker: str) -> None:
        from filelock import FileLock

        self._folder = Path(f"{database}.workers")
        self._folder.mkdir(exist_ok=True)
        self._own = FileLock(self._folder / worker, thread_local=False)

    def renew(self) -> None:
        if not self._own.is_locked:
            self._own.acquire()

    def has_ended(self, worker: str) -> bool:
        from filelock import FileLock, Timeout

        try:
            FileLock(self._folder / worker, blocking=False).acquire().lock.release()
        except Timeout:
            return False
        (self._folder / worker).unlink(missing_ok=True)
        return True

    def close(self) -> None:
        self._own.release()
        Path(self._own.lock_file).unlink(missing_ok=True)


class _AdvisoryLocks:
    def __init__(self, engine: sa.Engine, worker: str) -> None:
        self._engine, self._worker = engine, worker
        self._connection: sa.Connection | None = None

    def renew(self) -> None:
        """If the connection was lost, so was the lock. Our jobs may then run twice, to one result."""
        if self._connection:
            try:
                self._connection.execute(sa.select(1))
                return
            except sa.exc.DBAPIError:
                self.close()
        connection = self._engine.connect().execution_options(isolation_level="AUTOCOMMIT")
        # Without these, PostgreSQL takes two hours to notice that a worker's machine has gone.
        connection.exec_driver_sql("SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5")
        connection.execute(sa.select(sa.func.pg_advisory_lock(_key(self._worker))))
        self._connection = connection

    def has_ended(self, worker: str) -> bool:
        with self._engine.begin() as connection:
            return bool(connection.scalar(sa.select(sa.func.pg_try_advisory_xact_lock(_key(worker)))))

    def close(self) -> None:
        if self._connection:
            self._connection.invalidate()  # back in the pool, it would keep the lock
            self._connection.close()
        self._connection = None


def _key(worker: str) -> sa.ColumnElement[int]:
    return sa.func.hashtextextended(worker, 0)


@contextmanager
def presence(store: Store, worker: str) -> Iterator[_FileLocks | _AdvisoryLocks]:
    locks = _FileLocks(store.file, worker) if store.file else _AdvisoryLocks(store.engine, worker)
    with closing(locks):
        locks.renew()
        yield locks
