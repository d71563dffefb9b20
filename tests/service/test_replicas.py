"""Jobs outlive the process that took them."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import sqlalchemy as sa

import lastlook_hooks
from lastlook.testing import ScriptedModel
from lastlook_hooks.storage.store import Store, tables
from tests.hosts.scenarios import FACTS, POLICY, RIGHT
from tests.service.running import serve, until


def submit(api, number):
    body = {"question": f"job {number}", "facts": FACTS}
    return (
        api.post("/v1/jobs", json=body, headers={"Idempotency-Key": str(number)})
        .raise_for_status()
        .json()["id"]
    )


def rows(store, *columns):
    with store.engine.connect() as connection:
        return connection.execute(sa.select(*columns)).all()


def all_done(store):
    return set(rows(store, tables.jobs.c.state)) == {("done",)}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "reminder.yaml").write_text(POLICY + "models: {writer: m}")
    return tmp_path


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_of_two_replicas_the_survivor_ends_each_of_200_jobs_once(folder, database):
    killed, held = threading.Event(), []

    def write(body):
        if len(model.requests) > 100 and not killed.is_set():
            held.append(body)
            killed.wait(300)
        return RIGHT

    model = ScriptedModel(write)
    with (
        model.serve() as url,
        serve(folder, database, OPENAI_BASE_URL=url) as doomed,
        serve(folder, database, OPENAI_BASE_URL=url) as survivor,
        Store() as store,
    ):
        clients = doomed.client(), survivor.client()
        with ThreadPoolExecutor(4) as pool:
            ids = list(pool.map(lambda number: submit(clients[number % 2], number), range(200)))
        until(lambda: len(held) == 16)  # all the workers of both are in the middle of a job
        doomed.process.kill()
        doomed.process.wait()
        killed.set()
        until(lambda: all_done(store), 400)
        results = dict(rows(store, tables.jobs.c.id, tables.jobs.c.result))
        assert {id: result["answer"] for id, result in results.items()} == dict.fromkeys(ids, RIGHT)
        assert len(results) == 200
        assert sorted(id for (id,) in rows(store, tables.runs.c.id)) == sorted(ids)
        assert len(model.requests) == 208


def test_jobs_queued_before_an_upgrade_finish_after_it(folder, database):
    # DBOS would take a change of the workflow's source for a new version, and strand the old one's jobs.
    upgraded = folder / "upgraded" / "lastlook_hooks"
    shutil.copytree(Path(lastlook_hooks.__file__).parent, upgraded)
    source = upgraded / "storage" / "jobs" / "__init__.py"
    source.write_text(
        source.read_text().replace("    work(id)", "    work(id); print('upgraded', flush=True)")
    )
    stopped = threading.Event()
    model = ScriptedModel(lambda _: stopped.wait(300) and RIGHT)
    with model.serve() as url, Store() as store:
        with serve(folder, database, OPENAI_BASE_URL=url) as old:
            ids = [submit(old.client(), number) for number in range(12)]
            until(lambda: len(model.requests) == 8)
            last = old.client().post("/v1/check", json={"text": RIGHT, "facts": FACTS}).json()["id"]
            assert old.stop() == 0
        assert "Traceback" not in old.log.read_text()
        assert rows(store, tables.runs.c.id) == [(last,)]
        with store.engine.begin() as connection:  # the first release had one queue for all tenants
            schema = "" if store.file else "dbos."
            connection.exec_driver_sql(f"UPDATE {schema}workflow_status SET queue_partition_key = NULL")
        stopped.set()
        with serve(folder, database, OPENAI_BASE_URL=url, PYTHONPATH=str(upgraded.parent)) as new:
            until(lambda: all_done(store) and "upgraded" in new.log.read_text())
            assert [new.client().get(f"/v1/jobs/{id}").json()["result"]["answer"] for id in ids] == [
                RIGHT
            ] * 12
