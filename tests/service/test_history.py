"""The `history` plugin and the store, with no service."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from lastlook import BadInput, Gate, use
from lastlook.testing import ScriptedModel
from lastlook_hooks.apps.evaluation.tasks import read_tasks
from lastlook_hooks.hosts import cli
from lastlook_hooks.plugins.history.runs import Runs
from lastlook_hooks.storage.store import Store, tables
from tests.hosts.scenarios import FACTS, POLICY, RIGHT, TASK

WRONG = "Please pay $86,400."


def recording(**options):
    return Gate(use("arithmetic", rules=["amount = total - paid"]), plugins=[use("history", **options)])


def recorded(tenant="default"):
    with Store() as store, Runs(store) as runs:
        return list(runs.since(tenant))


def test_a_run_is_recorded_whole(database):
    facts = {**FACTS, "rate": Decimal("7.125"), "id": "00417", "odd": "\0\ud800"}
    with recording() as gate:
        result = gate.run(
            TASK, write=ScriptedModel(WRONG, RIGHT), facts=facts, context={"tenant": "t", "user": 7}
        )
    (run,) = recorded("t")
    assert (run["task"], run["user"], run["status"], run["facts"]) == (TASK, "7", "verified", facts)
    assert run["result"] == result.to_json()
    assert recorded() == []


def test_a_host_that_owns_its_loop_leaves_one_record_for_each_run(database):
    given = {"facts": FACTS, "context": {"run_id": "session"}}
    with recording() as gate:
        for _ in range(2):
            gate.check(RIGHT, earlier=gate.check(WRONG, **given).attempts, **given)
    assert [(len(run["result"]["attempts"]), run["waiting"]) for run in recorded()] == [(2, False)] * 2


def test_old_runs_are_deleted_unless_they_wait_for_a_person(database, monkeypatch):
    with recording(keep_days=1) as brief, recording(keep_days=3) as longer:
        brief.check(WRONG, facts=FACTS)
        brief.check(RIGHT, facts=FACTS)
        longer.check(RIGHT, facts=FACTS)
    later = time.time() + 2 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    assert [run["status"] for run in recorded()] == ["failed", "verified"]
    with Store() as store, store.engine.connect() as connection:
        store.prune()
        assert len(connection.execute(tables.runs.select()).all()) == 2


def test_a_broken_store_changes_no_verdict(database, caplog):
    with recording() as gate, Store() as store:
        tables.runs.drop(store.engine)
        assert gate.check(RIGHT, facts=FACTS).status == "verified"
    assert "not recorded" in caplog.text
    assert RIGHT not in caplog.text


def test_exports(database, tmp_path, capsys):
    with recording() as gate:
        gate.run(TASK, write=ScriptedModel(WRONG, RIGHT), facts=FACTS)
        gate.check("Please pay $1.", facts=FACTS)
    assert cli.main(["history", "--export", "pairs"]) == 0
    pair = json.loads(capsys.readouterr().out)
    assert (pair["prompt"], pair["rejected"], pair["chosen"]) == (TASK, WRONG, RIGHT)
    assert cli.main(["history", "--export", "tasks"]) == 0
    (tmp_path / "tasks.jsonl").write_text(capsys.readouterr().out)
    (task,) = read_tasks(tmp_path / "tasks.jsonl")
    truth = {RIGHT: True, "You owe $46,400, thanks.": True, WRONG: False, "Pay $146,400.": False}
    assert (task.draft, task.facts, task.judge(set(truth))) == (WRONG, FACTS, truth)
    assert cli.main(["history", "--waiting"]) == 0
    assert [line.split()[3] for line in capsys.readouterr().out.splitlines()] == ["failed"]


def test_the_migrations_give_the_tables_however_many_open_the_store_at_once(database):
    with ThreadPoolExecutor(4) as pool:
        stores = list(pool.map(Store, [database] * 4))
    for store in stores:
        with store, store.engine.connect() as connection:
            context = MigrationContext.configure(connection, opts={"version_table": tables.VERSION})
            differences = compare_metadata(context, tables.metadata)
        assert [one for one in differences if "_search" not in getattr(one[1], "name", "")] == []


def test_a_newer_store_is_left_alone(database):
    with Store() as store, store.engine.begin() as connection:
        connection.exec_driver_sql(f"UPDATE {tables.VERSION} SET version_num = '9999'")
    with pytest.raises(BadInput, match="newer lastlook"):
        Store()


def test_a_check_gives_its_verdict_while_the_store_is_down(tmp_path, monkeypatch, capsys, caplog):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LASTLOOK_DATABASE_URL", f"postgresql:///absent?host={tmp_path}")
    Path("lastlook.yaml").write_text(POLICY + "plugins: [history]\n")
    Path("facts.json").write_text(json.dumps(FACTS))
    Path("draft.txt").write_text(RIGHT)
    assert cli.main(["check", "draft.txt", "--facts", "facts.json", "--json"]) == 0
    said = capsys.readouterr()
    assert json.loads(said.out)["status"] == "verified"
    assert "not recorded" in caplog.text + said.err


def test_the_command_finds_deletes_and_erases(database, capsys):
    with recording() as gate:
        for user in ("jo", "jo", "al"):
            gate.check(WRONG, facts=FACTS, context={"tenant": "t", "user": user})
    assert cli.main(["history"]) == 0
    assert "With --tenant, see those of: t" in capsys.readouterr().err
    assert cli.main(["history", "--tenant", "t", "--user", "al", "--search", "86,400", "--json"]) == 0
    id = json.loads(capsys.readouterr().out)["id"]
    assert [cli.main(["history", "--tenant", "t", "--delete", id]) for _ in range(2)] == [0, 2]
    assert [run["user"] for run in recorded("t")] == ["jo", "jo"]
    assert cli.main(["history", "--tenant", "t", "--erase-user", "jo"]) == 0
    assert recorded("t") == []


def test_the_report_counts_named_tenants_decisions_and_what_could_not_be_checked(database, capsys):
    with recording() as gate:
        gate.check(WRONG, facts=FACTS, context={"tenant": "a"})
        gate.check(RIGHT, facts={"total": 1}, context={"tenant": "b"})
    with Store() as store, Runs(store) as runs:
        runs.amend(recorded("a")[0], decision={"action": "approve"}, waiting=False)
    assert cli.main(["report"]) == 0
    report = capsys.readouterr().out
    for row in ("(a, b)", "| Runs | 2 |", "| Waiting | 1 |", "| Approved by an override | 1 |"):
        assert row in report
    assert "| arithmetic | it broke, or ran out of time | 1 |" in report
