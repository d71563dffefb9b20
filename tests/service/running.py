"""A real `lastlook serve`, and a real PostgreSQL, each in a process of its own."""

import os
import re
import signal
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
import sqlalchemy as sa

KEYS = {"acme": "acme-key-8f3a61", "zenith": "zenith-key-27c9d0"}
on_sqlite = pytest.mark.parametrize("server", ["sqlite"], indirect=True)
"""For a test of the shared service in which the kind of store plays no part."""


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    log: Path

    def client(self, tenant="acme"):
        headers = {"Authorization": f"Bearer {KEYS[tenant]}"} if tenant else {}
        return httpx.Client(base_url=self.url, headers=headers, timeout=120, trust_env=False, verify=False)

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(60)


@contextmanager
def serve(folder, database, *words, keys=KEYS, workers=1, **environment):
    """Serves every policy in the folder."""
    log = folder / f"{uuid.uuid4().hex}.log"
    policies = [word for path in sorted(folder.glob("*.yaml")) for word in ("--policy", path)]
    command = [sys.executable, "-m", "lastlook_hooks.hosts.cli", "serve", "--port", "0"]
    command += [*policies, *words, *(["--workers", str(workers)] if workers else [])]
    settings = {
        **{name: value for name, value in os.environ.items() if not name.startswith("OPENAI_")},
        "LASTLOOK_API_KEYS": ",".join(f"{tenant}:{key}" for tenant, key in keys.items()),
        "LASTLOOK_DATABASE_URL": database,
        **environment,
    }
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=settings, stdout=output, stderr=output) as process,
    ):
        try:
            until(lambda: "Serving" in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            yield Server(re.search(r"http://[^\s;]+", log.read_text())[0], process, log)
        finally:
            process.kill()


@contextmanager
def new_postgres(url):
    """An empty database on the server at this URL."""
    address, name = sa.make_url(url).set(drivername="postgresql+psycopg"), f"test_{uuid.uuid4().hex}"
    engine = sa.create_engine(address, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield address.set(drivername="postgresql", database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


def until(holds, seconds=180):
    """The limit only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (value := holds()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return value
