"""A store that the first release wrote opens whole. `store-0002.jsonl` holds the rows that it left."""

import json
import time
from pathlib import Path

import sqlalchemy as sa
from alembic import command, config

from lastlook_hooks.storage import store
from tests.hosts.scenarios import FACTS, POLICY, RIGHT
from tests.service.running import KEYS, serve

SAVED = list(map(json.loads, Path(__file__).with_name("store-0002.jsonl").read_text().splitlines()))
RUNS = {one["row"]["run_id"]: one["row"] for one in SAVED if one["table"] == "lastlook_runs"}


def restore(database):
    """As if it had been written just now, so that nothing has expired."""
    engine = sa.create_engine(database.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool)
    with engine.begin() as connection:
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(Path(store.__file__).with_name("migrations")))
        command.upgrade(settings, "0002")
        for saved in SAVED:
            row = saved["row"] | ({"expires": time.time() + 3600} if saved["row"].get("expires") else {})
            connection.execute(
                sa.Table(saved["table"], sa.MetaData(), autoload_with=connection).insert(), row
            )


def test_a_store_of_the_first_release_opens_whole(tmp_path, database):
    restore(database)
    (tmp_path / "reminder.yaml").write_text(POLICY)
    with serve(tmp_path, database) as server:
        api = server.client()
        api.post("/review/login", data={"key": KEYS["acme"]}, headers={"Origin": server.url})
        for old in RUNS.values():
            run = api.get(f"/v1/runs/{old['id']}").json()
            for column in ("task", "facts", "result", "edits", "decision"):
                assert run[column] == json.loads(old[column] or "null")
            assert api.get(f"/review/runs/{old['id']}").status_code == 200
        endings = {run["run_id"]: run["ending"] for run in api.get("/v1/runs?q=müller").json()}
        assert endings == {
            name: name for name in ("passed", "waiting", "edited", "overridden", "rejected")
        } | {"loop": "held"}
        assert json.loads(api.get("/v1/exports/pairs").text)["chosen"] == RIGHT
        edit = api.post(f"/v1/runs/{RUNS['waiting']['id']}/decision", json={"action": "edit", "text": RIGHT})
        assert edit.json()["edits"][0]["status"] == "verified"

        same = {"text": RIGHT, "facts": FACTS, "user": "jo", "run_id": "job", "policy": "reminder"}
        job = api.post("/v1/jobs", json=same, headers={"Idempotency-Key": "once"}).json()
        assert (job["id"], job["result"]["status"]) == (RUNS["job"]["id"], "verified")
        again = {"text": RIGHT, "facts": json.loads(RUNS["loop"]["facts"]), "run_id": "loop", "user": "jo"}
        assert len(api.post("/v1/before-final-answer", json=again).json()["attempts"]) == 2
        assert api.get("/v1/users/jo/memory").json() == {"fields": {"city": "Lyon"}}
        assert [lesson["text"] for lesson in api.get("/v1/lessons").json()] == ["Name the warranty."]
        assert len(api.get("/v1/retrospectives").json()) == 1
        erased = api.delete("/v1/users/jo").json()["deleted"]
        assert [erased[name] for name in ("runs", "jobs", "fields", "retrospectives")] == [3, 2, 1, 1]
