"""What the service stores, what it does not, and what it says when it cannot."""

import json
import sqlite3
import time
import uuid
from decimal import Decimal

import pytest
import sqlalchemy as sa

from lastlook_hooks.storage.store import Store, tables
from tests.hosts.scenarios import FACTS, POLICY, RIGHT
from tests.service.conftest import POSTGRES
from tests.service.running import KEYS, serve, until

WRONG = "Please pay $86,400."
DIGITS = "12345678901234567.89"
JSON = {"Content-Type": "application/json"}


def stored(server):
    with Store(server.database) as store, store.engine.connect() as connection:
        (everything := sa.MetaData()).reflect(connection)
        rows = str([connection.execute(table.select()).all() for table in everything.sorted_tables])
    return rows + server.log.read_text()


def result_of(api, job):
    return until(lambda: api.get(f"/v1/jobs/{job.json()['id']}").json()["result"])


@pytest.mark.parametrize("as_text", [False, True])
def test_facts_keep_their_digits_and_repeat_no_key(api, as_text):
    def post(route, facts, more='"text": "a"'):
        body = f'{{"policy": "obedient", {more}, "facts": {json.dumps(facts) if as_text else facts}}}'
        return api.post(f"/v1/{route}", content=body, headers=JSON)

    exact, twice = f'{{"total": {DIGITS}}}', '{"paid": 1, "paid": 2}'
    for result in (post("check", exact).json(), result_of(api, post("jobs", exact))):
        assert f"Decimal('{DIGITS}')" in result["attempts"][0]["checks"][0]["reason"]
        edited = api.post(f"/v1/runs/{result['id']}/decision", json={"action": "edit", "text": "b"})
        run = edited.json(parse_float=Decimal)
        assert run["facts"] == {"total": Decimal(DIGITS)}
        assert DIGITS in run["edits"][0]["attempts"][0]["checks"][0]["reason"]
    chat = '"model": "m", "messages": [{"role": "user", "content": "Hi"}]'
    for reply in (post("check", twice), post("jobs", twice), post("chat/completions", twice, chat)):
        assert (reply.status_code, "paid" in reply.text) == (422, True)


def test_keys_and_withheld_texts_reach_neither_the_log_nor_the_store(api, server):
    facts = {**FACTS, "to": "Quentin"}
    private = {"policy": "private", "text": "Pay $77,123, Quentin.", "task": "Quentin", "facts": facts}
    reply = api.post(f"/v1/check?key={KEYS['acme']}", json=private).json()
    assert api.get(f"/v1/runs/{reply['id']}").json()["status"] == "failed"
    job, looping = api.post("/v1/jobs", json=private), {**private, "run_id": uuid.uuid4().hex}
    assert api.post("/v1/before-final-answer", json=looping).json()["action"] == "revise"
    meanwhile = stored(server)
    assert api.post("/v1/before-final-answer", json=looping).json()["stop"] == "repeated"
    assert reply["text"] == result_of(api, job)["text"] == private["text"]
    browser = server.client(None)
    login = browser.post("/review/login", data={"key": KEYS["acme"]}, headers={"Origin": server.url})
    assert "without its texts" in browser.get(f"/review/runs/{reply['id']}").text
    everything = meanwhile + stored(server)
    assert reply["id"] in everything
    for secret in (*KEYS.values(), login.cookies["lastlook"], "Quentin", "77,123"):
        assert secret not in everything


def test_a_secret_that_a_verifier_found_is_not_stored(api, server):
    card = "4539 1488 0343 6467"
    body = {"policy": "obedient", "text": f"Card {card}.", "task": card, "facts": {"secret": card}}
    run = api.post("/v1/check", json=body).json()
    api.post("/v1/before-final-answer", json=body)
    api.post(f"/v1/runs/{run['id']}/decision", json={"action": "edit", "text": "Fine."})
    assert run["text"] == result_of(api, api.post("/v1/jobs", json=body))["text"] == body["text"]
    assert card not in stored(server)


def test_a_run_is_deleted_and_a_user_is_erased(api, server):
    def record(user, client=api):
        body = {"policy": "reminder", "text": f"{WRONG} About {user}-gout.", "facts": FACTS, "user": user}
        client.post("/v1/before-final-answer", json=body)
        return result_of(client, client.post("/v1/jobs", json=body))["id"]

    jo, al, other = f"crm/{uuid.uuid4().hex}", uuid.uuid4().hex, server.client("zenith")
    record(jo), record(al, other)
    id = record(al)
    assert [client.delete(f"/v1/runs/{id}").status_code for client in (other, api, api)] == [404, 200, 404]
    assert api.get(f"/v1/jobs/{id}").status_code == 404
    counts = api.delete(f"/v1/users/{jo}").json()["deleted"]
    assert [counts[name] for name in ("runs", "loops", "jobs")] == [2, 1, 1]
    assert jo not in stored(server)
    api.delete(f"/v1/users/{al}")
    assert [len(one.get("/v1/runs", params={"user": al}).json()) for one in (api, other)] == [0, 2]


def test_a_jobs_text_does_not_outlive_keep_days(api, server):
    job = api.post("/v1/jobs", json={"policy": "obedient", "text": "a"})
    result_of(api, job)
    with Store(server.database) as store, store.engine.connect() as connection:
        row = connection.execute(tables.jobs.select().filter_by(id=job.json()["id"])).one()
    assert (row.request, row.expires <= time.time() + 86400) == (None, True)


@pytest.fixture
def outage(database):
    """Begins and ends a time in which the store takes no write."""
    if database.startswith("sqlite"):
        refuse = "CREATE TRIGGER full BEFORE INSERT ON lastlook_runs BEGIN SELECT RAISE(ABORT, 'full'); END"
        return lambda on: sqlite3.connect(sa.make_url(database).database, 60).execute(
            refuse if on else "DROP TRIGGER full"
        )
    url, name = sa.make_url(POSTGRES).set(drivername="postgresql+psycopg"), sa.make_url(database).database

    def switch(on):
        with sa.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool).connect() as admin:
            admin.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS {not on}")
            if on:
                admin.exec_driver_sql(
                    f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '{name}'"
                )

    return switch


def test_an_id_that_was_given_out_is_stored(tmp_path, database, outage):
    (tmp_path / "reminder.yaml").write_text(POLICY)
    with serve(tmp_path, database) as server:
        api = server.client()

        def check(text):
            return api.post("/v1/check", json={"text": text, "facts": FACTS}).json()

        ids = [check(WRONG)["id"]]
        outage(True)
        lost = check(WRONG)
        assert (lost["status"], lost["id"], lost["waiting"]) == ("failed", None, False)
        assert "not in the history" in lost["warning"]
        assert api.get("/healthz").status_code == 503
        outage(False)
        ids += [result_of(api, api.post("/v1/jobs", json={"text": RIGHT, "facts": FACTS}))["id"]]
        assert api.get("/healthz").status_code == 200
        ids += [check(WRONG)["id"] for _ in range(10)]
        server.process.kill()
    with Store() as store, store.engine.connect() as connection:
        assert sorted(connection.scalars(sa.select(tables.runs.c.id))) == sorted(ids)
