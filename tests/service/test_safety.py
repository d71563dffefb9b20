import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import pytest

from lastlook_hooks.hosts import cli
from tests.hosts.scenarios import FACTS, POLICY, RIGHT
from tests.service.running import KEYS, on_sqlite, serve

DRAFT = {"policy": "reminder", "text": "Please pay $86,400.", "facts": FACTS}


def test_every_route_but_two_needs_a_key(server):
    stranger = server.client(None)
    paths = stranger.get("/openapi.json").json()["paths"]
    for key in ("", "wrong", "acme"):
        headers = {"Authorization": f"Bearer {key}".strip()}
        codes = {
            path: stranger.request(min(ways), path, headers=headers).status_code
            for path, ways in paths.items()
        }
        assert codes == {**dict.fromkeys(paths, 401), "/healthz": 200}
    assert stranger.get("/review").headers["location"] == "/review/login"


def test_a_tenant_reaches_nothing_of_another(api, server):
    run, job = (
        api.post(path, json={**DRAFT, "task": "for acme"}).json()["id"] for path in ("/v1/check", "/v1/jobs")
    )
    other = server.client("zenith")
    other.post("/review/login", data={"key": KEYS["zenith"]}, headers={"Origin": server.url})
    for path in (f"/v1/runs/{run}", f"/v1/jobs/{job}", f"/v1/jobs/{job}/events", f"/review/runs/{run}"):
        assert other.get(path).status_code == 404
    assert other.post(f"/v1/runs/{run}/decision", json={"action": "reject"}).status_code == 404
    form = {"action": "reject", "version": 0}
    assert other.post(f"/review/runs/{run}", data=form, headers={"Origin": server.url}).status_code == 404
    api.post(f"/v1/runs/{run}/decision", json={"action": "edit", "text": RIGHT})
    assert api.post(f"/v1/runs/{run}/decision", json={"action": "approve"}).status_code == 200
    assert "for acme" in api.get("/v1/exports/tasks").text
    for path in ("/v1/runs", "/v1/exports/tasks", "/review?all=true"):
        assert "for acme" not in other.get(path).raise_for_status().text


@pytest.mark.parametrize(
    "headers", [{}, {"Origin": "http://other.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}]
)
def test_another_site_cannot_use_a_reviewers_login(api, server, headers):
    run = api.post("/v1/check", json=DRAFT).json()["id"]
    browser = server.client(None)
    browser.post("/review/login", data={"key": KEYS["acme"]}, headers={"Origin": server.url})
    assert browser.get(f"/review/runs/{run}").status_code == 200
    assert (
        browser.post(
            f"/review/runs/{run}", data={"action": "reject", "version": 0}, headers=headers
        ).status_code
        == 403
    )
    assert browser.get(f"/v1/runs/{run}").status_code == 401
    assert api.get(f"/v1/runs/{run}").json()["decision"] is None


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        ({"json": {**DRAFT, "policy": "remindr"}}, 404, "did you mean 'reminder'?"),
        ({"json": {**DRAFT, "policy": "../reminder.yaml"}}, 404, "unknown policy"),
        ({"json": {**DRAFT, "policy": {"verifiers": ["command"]}}}, 422, "policy"),
        ({"json": {**DRAFT, "policy": None}}, 422, "name a policy"),
        ({"json": {**DRAFT, "tenant": "zenith"}}, 422, "tenant"),
        ({"json": {**DRAFT, "facts": "{"}}, 422, "not valid JSON"),
        ({"json": {**DRAFT, "facts": "[" * 100_000}}, 422, "nested too deeply"),
        ({"json": {**DRAFT, "text": "a" * 4_000_001}}, 413, "4,000,000 bytes"),
        ({"content": [b" " * 1_000_000] * 5}, 413, "4,000,000 bytes"),
        ({"data": {"text": "a"}}, 422, "Content-Type"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(api, body, code, cause):
    reply = api.post("/v1/check", **body)
    assert reply.status_code == code
    assert cause in reply.json()["error"]["message"]


def test_odd_text_is_kept_whole(api):
    odd = {"text": "nul \0, 合计 😀 '; DROP TABLE x", "run_id": "a\0b", "user": "%_\0"}
    run = api.post("/v1/before-final-answer", json={**DRAFT, **odd}).json()
    assert api.get(f"/v1/runs/{run['id']}").json()["result"]["text"] == odd["text"]


@pytest.mark.parametrize(
    ("words", "environment", "cause"),
    [
        (["--host", "0.0.0.0"], {}, "needs keys"),
        ([], {"LASTLOOK_API_KEYS": "hunter2"}, "entry 1 is not TENANT:KEY"),
        ([], {"LASTLOOK_API_KEYS": "a:hunter2,b:hunter2"}, "another tenant"),
        ([], {"LASTLOOK_DATABASE_URL": "mysql://me:hunter2@localhost/x"}, "SQLite file"),
        ([], {"LASTLOOK_DATABASE_URL": "postgresql://me:hunter2@/x?host=/absent"}, "cannot open the store"),
        (["--policy", "lastlook.yaml"] * 2, {"LASTLOOK_DATABASE_URL": "sqlite:///s.db"}, "two policies"),
    ],
)
def test_it_refuses_to_start(tmp_path, monkeypatch, capsys, words, environment, cause):
    monkeypatch.chdir(tmp_path)
    Path("lastlook.yaml").write_text(POLICY)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert cli.main(["serve", "--port", "0", *words]) == 2
    said = capsys.readouterr().err
    assert cause in said
    assert "hunter2" not in said


def test_with_no_keys_it_serves_this_machine_alone_and_keeps_its_limits(tmp_path):
    wait = f"import os, time\nwhile not os.path.exists({str(tmp_path / 'go')!r}): time.sleep(0.05)"
    (tmp_path / "wait.py").write_text(wait)
    (tmp_path / "slow.yaml").write_text(f"verifiers: [{{use: command, run: [{sys.executable}, wait.py]}}]")
    with serve(tmp_path, f"sqlite:///{tmp_path}/s.db", "--sandboxes", "1", "--rate", "8", keys={}) as server:
        api = server.client(None)
        with ThreadPoolExecutor(6) as pool:
            asked = as_completed(
                [pool.submit(api.post, "/v1/check", json={"text": "done"}) for _ in range(6)]
            )
            refused = next(asked).result()
            (tmp_path / "go").touch()
            assert [future.result().json()["status"] for future in asked] == ["verified"] * 5
        assert (refused.status_code, refused.json()["error"]["code"]) == (429, "sandboxes")
        assert api.get("/v1/runs", headers={"Host": "other.example"}).status_code == 403
        assert (
            api.post("/v1/check", json={"text": ""}, headers={"Origin": "http://other.example"}).status_code
            == 403
        )
        assert any(api.get("/v1/runs").headers.get("retry-after") for _ in range(1000))


@on_sqlite
def test_schemathesis_finds_no_server_error(server, models, tmp_path):
    job = server.client("zenith").post("/v1/jobs", json=DRAFT).json()["id"]  # and its run has the same id
    (tmp_path / "schemathesis.toml").write_text(
        f'[dictionaries.ids]\nvalues = ["{job}"]\n'
        '[dictionaries.policies]\nvalues = ["reminder", "answers", "private"]\n'
        '[parameters]\n"body.policy" = {dictionary = "policies", probability = 0.9}\n'
        '"path.id" = {dictionary = "ids", probability = 0.5}\n'
    )
    command = [
        shutil.which("schemathesis", path=Path(sys.executable).parent),
        "run",
        f"{server.url}/openapi.json",
    ]
    command += ["-H", f"Authorization: Bearer {KEYS['zenith']}", "--seed", "1", "--max-examples", "15"]
    command += ["--phases", "fuzzing", "--checks", "not_a_server_error,response_schema_conformance"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout[-4000:] + ran.stderr[-2000:]
    assert "Traceback" not in server.log.read_text()
