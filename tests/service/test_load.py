"""One tenant cannot hold up another, and work that is past its time ends. No test here takes a time."""

import json
import shutil
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.service.running import serve, until


@pytest.fixture(scope="module")
def dripping():
    """An endpoint that sends a byte now and then, for ever. `hung_up` is set once its caller has left."""

    def drip():
        with suppress(OSError), listener.accept()[0] as connection:
            connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n")
            while True:
                connection.sendall(b" ")
                time.sleep(0.1)
        hung_up.set()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        hung_up = threading.Event()
        threading.Thread(target=drip, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/v1", hung_up


@pytest.fixture(scope="module")
def busy(tmp_path_factory, dripping):
    """Two workers on SQLite, with two places for slow checks."""
    folder = tmp_path_factory.mktemp("load")
    shutil.copy(Path(__file__).with_name("served.py"), folder)
    patient = {"verifiers": [{"use": "served:obedient", "gate": {"timeout": 600}}]}
    policies = {
        "hasty": {"verifiers": [{"use": "served:obedient", "gate": {"timeout": 2}}]},
        "patient": patient,
        "slow": {"verifiers": ["served:slowly"]},
        "drip": {**patient, "models": {"writer": {"model": "m", "base_url": dripping[0], "timeout": 1}}},
    }
    for name, policy in policies.items():
        (folder / f"{name}.yaml").write_text(json.dumps(policy))
    with serve(folder, f"sqlite:///{folder}/store.db", "--sandboxes", "2", workers=2) as server:
        yield server
        processes = psutil.Process(server.process.pid).children(recursive=True)
        server.process.kill()
        until(lambda: not any(map(alive, (process.pid for process in processes))))


@pytest.fixture
def hang(tmp_path):
    """Facts that make a check hang until the test ends, and leave the ids of its two processes here."""
    (folder := tmp_path / "pids").mkdir()
    yield folder
    (tmp_path / "go").touch()


def check(server, tenant, policy, text="Hello.", route="check", **facts):
    with server.client(tenant) as api:
        return api.post(f"/v1/{route}", json={"policy": policy, "text": text, "facts": facts}).json()


def alive(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    return False


def test_a_check_past_its_time_ends_with_all_that_it_started(busy, hang):
    result = check(busy, "acme", "hasty", hang=str(hang))
    assert (result["status"], result["waiting"]) == ("unverified", True)
    assert "no answer within 2 s" in result["reason"]
    until(lambda: not any(alive(path.name) for path in hang.iterdir()))
    assert "its process ended" in check(busy, "acme", "patient", die=True)["reason"]
    assert check(busy, "acme", "patient")["status"] == "verified"


@pytest.mark.parametrize(
    ("policy", "text", "places"),
    [("patient", "Hello.", 4), ("patient", "large " * 50_000, 1), ("slow", "Hello.", 1)],
    ids=["small", "large", "slow"],
)
def test_a_tenants_hung_checks_leave_places_for_another(busy, hang, policy, text, places):
    with ThreadPoolExecutor(9) as pool:
        hung = [pool.submit(check, busy, "acme", policy, text, hang=str(hang)) for _ in range(9)]
        try:
            until(lambda: len(list(hang.iterdir())) >= 2 * places)
            assert check(busy, "zenith", policy, text)["status"] == "verified"
        finally:
            (hang.parent / "go").touch()
    assert {future.result()["status"] for future in hung} == {"verified"}


def test_a_tenants_job_does_not_wait_behind_anothers(busy, hang):
    many = [check(busy, "acme", "patient", route="jobs", hang=str(hang))["id"] for _ in range(40)]
    until(lambda: list(hang.iterdir()))
    id = check(busy, "zenith", "patient", route="jobs")["id"]
    assert "event: done" in busy.client("zenith").get(f"/v1/jobs/{id}/events").text
    assert busy.client().get(f"/v1/jobs/{many[-1]}").json()["state"] == "queued"


def test_an_upstream_that_drips_is_left_at_the_timeout(busy, dripping):
    reply = busy.client().post(
        "/v1/chat/completions", json={"model": "drip", "messages": [{"role": "user", "content": "Hi"}]}
    )
    assert (reply.status_code, "no answer within 1 s" in reply.text) == (502, True)
    assert dripping[1].wait(120)


def test_metrics_count_all_the_workers_and_one_tenant(busy):
    for _ in range(10):
        check(busy, "zenith", "hasty", secret="Hello")
    counted = 'lastlook_results_total{policy="hasty",status="failed"}'
    assert f"{counted} 10.0" in busy.client("zenith").get("/metrics").text
    assert counted not in busy.client("acme").get("/metrics").text


def test_a_list_of_large_runs_is_small(busy):
    check(busy, "zenith", "patient", "word " * 200_000, note="fact " * 100_000)
    assert len(busy.client("zenith").get("/v1/runs?limit=1").content) < 3000
